//! The tooltip of a bar, or of the marks on a box: on hover, on a tap, or where the keyboard is.

use headroom_flow::problems;
use headroom_scene::{Hit, Node, Picture, Rect, Shape, Zone, beside};
use leptos::{html, prelude::*};
use web_sys::HtmlElement;

use super::{rect_in_window, stage};
use crate::{
    app::app,
    forecast::advises,
    ui::{live, when, words},
};

/// How far it keeps from the edges of the canvas and the window.
const MARGIN: f64 = 4.0;

#[derive(Clone, PartialEq)]
struct Tip {
    /// What it is about, in the flow.
    anchor: Rect,
    /// The first line of each part is its heading.
    parts: Vec<Vec<String>>,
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
    let (anchor, parts) = if let Some(connection) = picture.scene.connection(&hit.id) {
        (
            connection.label,
            picture.queue_tooltip(connection, hit.zone, advises()),
        )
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

    let element = NodeRef::<html::Div>::new();
    Effect::new(move || {
        let (anchor, element) = (tip.read().as_ref().map(|it| it.anchor), element.get());
        if let Some((anchor, element)) = anchor.zip(element) {
            let subject = stage.camera.get().marked_on_screen(anchor);
            // Its size is known once its text is in the page.
            request_animation_frame(move || _ = untrack(|| place(&element, subject)));
        }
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
            view! { <div class="canvas-tooltip" role="tooltip" node_ref=element>{live(body)}</div> }
                .into_any()
        },
    )
}

/// Where the canvas is too small to hold it beside its subject, it goes over the panels.
fn place(element: &HtmlElement, subject: Rect) -> Option<()> {
    let corner = stage().corner().to_vec2();
    let canvas = stage().camera.get().screen.to_rect() + corner;
    let page = rect_in_window(&document().query_selector(".app").ok()??);
    let rooms = [canvas, page].map(|it| it.inset(-MARGIN));
    let at = beside(subject + corner, rect_in_window(element).size(), &rooms);
    let translate = format!("{:.0}px {:.0}px", at.x, at.y);
    element.style().set_property("translate", &translate).ok()
}
