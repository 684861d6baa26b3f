//! Lines, their labels and the back pressure bars (`ConnectionManager`).

use headroom_engine::protocol::ConnectionFrame;
use headroom_flow::{LoadBalance, Period};
use headroom_forecast::Measure;
use kurbo::{Point, Rect, Vec2};

use super::{
    brush::{Brush, Pill, font},
    figures::amount,
    fullest, looks_full, summary,
};
use crate::{
    Align, Colour, Connection, Dash, Detail, Shape, Stroke, connection::ROW_HEIGHT,
    describe::percent, icons,
};

const DOT_SPACING: f64 = 15.0;

pub(super) fn arrowhead(brush: &mut Brush, from: Point, tip: Point, length: f64, colour: Colour) {
    if from != tip {
        let back = (from - tip).normalize() * length;
        let side = Vec2::new(-back.y, back.x) * 0.5;
        brush.painter.polygon(
            &[tip, tip + back + side, tip + back * 0.72, tip + back - side],
            colour,
        );
    }
}

pub(super) fn lines(brush: &mut Brush, connections: &[&Connection]) {
    let (picture, theme) = (brush.picture, brush.theme);
    let unit = brush.pixels(0.65).max(1.0);
    for connection in connections {
        let colour = if looks_full(&picture.connection(connection.index)) {
            theme.red
        } else {
            theme.ink
        };
        let several = picture.scene.document.connections[connection.index]
            .relationships
            .len()
            > 1;
        let stroke = Stroke::solid(colour, unit * if several { 3.0 } else { 2.0 });
        let (last, head) = (connection.points.len() - 1, 12.0 * unit);
        let before = connection.points[last - 1];
        // The line and its dots stop under the arrowhead, so that its tip stays sharp.
        let mut points = connection.points.clone();
        points[last] = connection.end().lerp(
            before,
            (0.8 * head / before.distance(connection.end())).min(1.0),
        );
        brush.painter.lines(&[&points], stroke);

        let streams = picture
            .motion
            .and_then(|it| it.of(connection.index))
            .filter(|_| brush.camera.shows_movement());
        for (stream, half) in streams
            .into_iter()
            .flat_map(|it| it.iter().zip(connection.halves(points[last])))
        {
            if stream.opacity() > 0.0 {
                let dash = Dash {
                    length: 0.01,
                    gap: DOT_SPACING * unit,
                    shift: stream.travelled % DOT_SPACING * unit,
                };
                let colour = theme.blue.alpha((stream.opacity() * 255.0) as u8);
                brush.painter.lines(
                    &[&half],
                    Stroke {
                        colour,
                        width: 7.0 * unit,
                        dash: Some(dash),
                    },
                );
            }
        }
        arrowhead(brush, before, connection.end(), head, colour);
    }
}

/// The part of a track that a percentage fills.
pub(super) fn filled(track: Rect, percent: u8) -> Rect {
    Rect {
        x1: track.x0 + track.width() * f64::from(percent.min(100)) / 100.0,
        ..track
    }
}

/// A threshold that is off has no track, only a mark at each end.
pub(super) fn bar(brush: &mut Brush, track: Rect, percent: Option<u8>) {
    let Some(percent) = percent else {
        let ends = [
            Rect {
                x1: track.x0 + 1.0,
                ..track
            },
            Rect {
                x0: track.x1 - 1.0,
                ..track
            },
        ];
        return brush.painter.rects(&ends, brush.theme.muted);
    };
    brush.fill(track, brush.theme.track);
    if percent > 0 {
        brush.fill(filled(track, percent), brush.theme.bar(percent));
    }
}

/// As NiFi 1 draws it: dark ahead of the fill and light within it. It also stands out below the bar.
fn tick(brush: &mut Brush, track: Rect, now: u8, predicted: u8) {
    let width = brush.pixels(1.5).max(1.5);
    let x = (filled(track, predicted).x1 - width / 2.0).clamp(track.x0, track.x1 - width);
    let mark = Rect {
        x0: x,
        x1: x + width,
        ..track
    };
    brush.fill(
        Rect {
            y0: track.y0 - width,
            y1: track.y1 + 2.0 * width,
            ..mark
        },
        brush.theme.ink,
    );
    if predicted < now {
        brush.fill(mark, brush.theme.surface);
    }
}

pub(super) fn label(brush: &mut Brush, connection: &Connection) {
    let (theme, detail) = (brush.theme, brush.camera.detail());
    let queue = brush.picture.connection(connection.index);
    let rect = connection.label_at(detail);
    brush.card(rect, None, looks_full(&queue));

    // The level in figures, so that it is not told by colour alone.
    let level = fullest(&queue)
        .filter(|&it| it > 0 || queue.full)
        .map(|percent| match queue.full {
            true => (100, brush.lang.text("canvas-full")),
            false => (percent, brush.lang.percent(percent.into())),
        });
    if detail == Detail::Full {
        rows(brush, connection, &queue);
        if let Some((percent, text)) = level {
            let fill = if percent > 60 {
                theme.bar(percent)
            } else {
                theme.banner
            };
            let pill = Pill {
                icon: queue.full.then_some(icons::FULL),
                text: &text,
                fill,
                height: 16.0,
            };
            brush.pill(
                &pill,
                Point::new(rect.x1 - 14.0, rect.y0 - 5.0),
                Align::End,
                120.0,
            );
        }
    } else {
        summary::queue(
            brush,
            connection,
            &queue,
            level.as_ref().map(|it| it.1.as_str()),
        );
    }
    bars(
        brush,
        &queue,
        Measure::ALL.map(|it| connection.bar(it, detail)),
    );
}

/// The count bar and the size bar, each with its forecast.
pub(super) fn bars(brush: &mut Brush, queue: &ConnectionFrame, tracks: [Rect; 2]) {
    for (measure, track) in Measure::ALL.into_iter().zip(tracks) {
        let now = percent(queue, measure);
        bar(brush, track, now);
        if let Some((now, predicted)) =
            now.zip(queue.forecast.and_then(|it| it.outlooks[measure].percent))
        {
            tick(brush, track, now, predicted);
        }
    }
}

fn rows(brush: &mut Brush, connection: &Connection, queue: &ConnectionFrame) {
    let (theme, scene, rect) = (brush.theme, brush.picture.scene, connection.label);
    let written = &scene.document.connections[connection.index];
    let (source, destination) = scene.index.ends[connection.index];
    let mut top = rect.y0;
    let mut row = |brush: &mut Brush, key, bold: &str, plain: &str, kept_clear: f64| {
        if top > rect.y0 {
            brush.fill(
                Rect {
                    y0: top,
                    y1: top + 1.0,
                    ..rect
                },
                theme.track.alpha(0xa0),
            );
        }
        let caption = brush.lang.text(key);
        let at = Point::new(rect.x0 + 5.0, top + 14.0);
        brush.write("", &caption, at, Align::Start, font(12.0, theme.ink));
        let x = at.x + brush.width(&caption, 12.0, false) + 6.0;
        brush.line(
            bold,
            plain,
            Point::new(x, at.y),
            rect.x1 - 4.0 - kept_clear - x,
            font(12.0, theme.value),
        );
        top += ROW_HEIGHT;
        Point::new(rect.x1 - 11.0, at.y - 4.5)
    };

    for (key, node, port) in [
        ("canvas-from", connection.from, source),
        ("canvas-to", connection.to, destination),
    ] {
        if scene.nodes[node].shape == Shape::Group {
            let corner = row(brush, key, &scene.document.components[port].name, "", 16.0);
            brush.run_status(brush.picture.component(port).run_status, corner, 11.0);
        }
    }
    let title = written.title();
    if !title.is_empty() {
        row(brush, "canvas-name", &title, "", 0.0);
    }

    let balance = if queue.balancing {
        (icons::BALANCING, theme.blue)
    } else {
        (icons::BALANCE, theme.accent)
    };
    let signs = [
        (
            written.expiration > Period::ZERO,
            (icons::CLOCK, theme.accent),
        ),
        (
            brush.picture.is_retried(connection),
            (icons::RETRY, theme.accent),
        ),
        (written.load_balance != LoadBalance::None, balance),
        (queue.penalized, (icons::HOURGLASS, theme.accent)),
    ];
    let shown = || signs.iter().filter(|it| it.0);
    let (count, size) = amount(brush.lang, queue.queued);
    let mut corner = row(
        brush,
        "canvas-queued",
        &count,
        &size,
        16.0 * shown().count() as f64,
    );
    for &(_, (icon, colour)) in shown() {
        brush.icon(icon, corner, 14.0, colour);
        corner.x -= 16.0;
    }
}
