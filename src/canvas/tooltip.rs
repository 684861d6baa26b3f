//! The tooltip of a bar, or of the marks on a box: on hover, on a tap, or where the keyboard is.

use headroom_flow::problems;
use headroom_forecast::Measure;
use headroom_scene::{Connection, Hit, Node, Picture, Rect, Shape, Zone};
use leptos::prelude::*;

use super::stage;
use crate::{
    app::app,
    t,
    ui::{Text, live, when, words},
};

/// The widest that it gets. `canvas.css` has the same width.
const WIDTH: f64 = 366.0;

#[derive(Clone, PartialEq)]
struct Tip {
    /// What it is about, in the flow.
    anchor: Rect,
    /// The first line of each part is its heading.
    parts: Vec<Vec<String>>,
}

fn bar(picture: &Picture, connection: &Connection, measure: Measure) -> Vec<String> {
    let (level, configured) = picture.bar_level(connection, measure);
    let mut lines = vec![level];
    match picture
        .connection(connection.index)
        .forecast
        .filter(|_| configured)
    {
        Some(forecast) => lines.extend(crate::forecast::tooltip_lines(
            picture.lang,
            &forecast,
            measure,
        )),
        None if configured && !picture.scene.document.settings.predict_enabled => {
            lines.extend([t!("canvas-prediction-off"), t!("why-analytics-off")])
        }
        None => {}
    }
    lines
}

/// Why a box is invalid, and what its marks mean.
fn notes(picture: &Picture, node: &Node) -> Vec<String> {
    let mut notes = invalidity(picture, node);
    notes.extend(picture.notes(node));
    notes
}

pub(super) fn invalidity(picture: &Picture, node: &Node) -> Vec<String> {
    if !node.is_component() || node.shape == Shape::Funnel {
        return Vec::new();
    }
    let found = problems(&picture.scene.document, &picture.scene.index, node.index);
    found
        .iter()
        .map(|it| words::problem(picture.lang, it))
        .collect()
}

fn tip(picture: &Picture, hit: &Hit) -> Option<Tip> {
    let (anchor, mut parts) = if let Some(connection) = picture.scene.connection(&hit.id) {
        let mut parts = match hit.zone {
            Zone::Bar(measure) => vec![bar(picture, connection, measure)],
            Zone::Marks => Measure::ALL.map(|it| bar(picture, connection, it)).to_vec(),
            Zone::Label => Vec::new(),
            _ => return None,
        };
        parts.extend(
            picture
                .connection_notes(connection)
                .into_iter()
                .map(|it| vec![it]),
        );
        (connection.label, parts)
    } else {
        let node = picture
            .scene
            .node(&hit.id)
            .filter(|_| hit.zone == Zone::Marks)?;
        (
            node.rect,
            notes(picture, node)
                .into_iter()
                .map(|it| vec![it])
                .collect(),
        )
    };
    parts.retain(|it| !it.is_empty());
    (!parts.is_empty()).then_some(Tip { anchor, parts })
}

pub(super) fn view() -> AnyView {
    let (app, stage) = (app(), stage());
    let target = Memo::new(move |_| {
        let gestures = stage.gestures.read();
        let at_cursor = stage.cursor.get().map(|id| Hit {
            id,
            zone: Zone::Marks,
        });
        let calm = gestures.is_idle() && app.menu.read().is_none() && app.dialog.read().is_none();
        gestures.pointed.clone().or(at_cursor).filter(|_| calm)
    });
    let tip = Memo::new(move |_| {
        let (hit, scene, frame, marks) = (
            target.get()?,
            stage.scene.get(),
            app.figures.get(),
            stage.findings(),
        );
        tip(
            &Picture {
                marks: Some(&marks),
                ..stage.picture(&scene, &frame)
            },
            &hit,
        )
    });

    // Beside what it is about, where there is room: its left edge,
    // the height at which it hangs or stands, and whether it stands.
    let place = move || {
        let camera = stage.camera.get();
        let anchor = camera.rect_on_screen(tip.read().as_ref().map_or(Rect::ZERO, |it| it.anchor));
        let low = anchor.y0 > camera.screen.height / 2.0;
        if anchor.x1 + WIDTH + 18.0 < camera.screen.width {
            let top = if low {
                anchor.y1.min(camera.screen.height - 8.0)
            } else {
                anchor.y0.max(8.0)
            };
            return (anchor.x1 + 14.0, top, low);
        }
        let left = anchor.x0.min(camera.screen.width - WIDTH - 8.0).max(8.0);
        let above = low && anchor.y1 > camera.screen.height - 190.0;
        (
            left,
            if above {
                anchor.y0 - 14.0
            } else {
                anchor.y1 + 12.0
            },
            above,
        )
    };
    let transform = Text::from(move || {
        let (left, top, above) = place();
        let top = format!("{top:.0}px - {}%", if above { 100 } else { 0 });
        // On a low canvas it may cover its subject, but it is never cut off.
        format!("translate({left:.0}px, clamp(4px, {top}, 100cqh - 100% - 4px))")
    });
    let body = move || {
        let line = |text: String| view! { <li>{text}</li> };
        let part = |lines: Vec<String>| view! { <ul>{lines.into_iter().map(line).collect::<Vec<_>>()}</ul> };
        tip.get()
            .into_iter()
            .flat_map(|it| it.parts)
            .map(part)
            .collect::<Vec<_>>()
            .into_any()
    };
    when(
        move || tip.read().is_some(),
        move || {
            let transform = transform.clone();
            view! { <div class="canvas-tooltip" role="tooltip" style:transform=move || transform.get()>{live(body)}</div> }.into_any()
        },
    )
}
