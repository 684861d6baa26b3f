//! The box of a process group (`ProcessGroupManager`).

use headroom_engine::protocol::RunStatus;
use headroom_text::tr;
use kurbo::{Point, Rect, Vec2};

use super::{
    brush::{Brush, font, status_icon},
    connections::bar,
    figures::{amount_row, table, threads, traffic_rows},
};
use crate::{
    Align, Colour, Node,
    icons::{self, Icon},
};

/// Icons with a count each, from a point on. A count of zero is dimmed.
fn counts(brush: &mut Brush, mut at: Point, counts: &[((Icon, Colour), u32)]) {
    for &((icon, colour), count) in counts {
        let (colour, ink) = if count > 0 {
            (colour, brush.theme.value)
        } else {
            (brush.theme.edge, brush.theme.muted)
        };
        let text = brush.lang.count(count.into());
        brush.icon(icon, at + Vec2::new(7.0, 0.0), 14.0, colour);
        brush.write(
            &text,
            "",
            at + Vec2::new(18.0, 4.5),
            Align::Start,
            font(12.0, ink),
        );
        at.x += brush.width(&text, 12.0, true) + 34.0;
    }
}

pub(super) fn paint(brush: &mut Brush, node: &Node) {
    let (theme, lang, rect) = (brush.theme, brush.lang, node.rect);
    let group = &brush.picture.scene.document.groups[node.index];
    let figures = brush.picture.group(node.index);
    let at = |x, y| rect.origin() + Vec2::new(x, y);
    brush.fill(
        Rect {
            y1: rect.y0 + 32.0,
            ..rect
        },
        theme.banner,
    );
    brush.icon(
        if group.remote {
            icons::REMOTE
        } else {
            icons::GROUP
        },
        at(19.0, 16.0),
        20.0,
        theme.accent,
    );
    brush.line(
        &group.name,
        "",
        at(36.0, 21.0),
        330.0,
        font(14.0, theme.ink),
    );

    let state = |status| status_icon(status, theme);
    let states = [
        ((icons::REMOTE, theme.blue), figures.transmitting),
        (
            (icons::NOT_TRANSMITTING, theme.stopped),
            figures.not_transmitting,
        ),
        (state(RunStatus::Running), figures.running),
        (state(RunStatus::Stopped), figures.stopped),
        (state(RunStatus::Invalid), figures.invalid),
        (state(RunStatus::Disabled), figures.disabled),
    ];
    counts(
        brush,
        at(10.0, 46.0),
        &states[..if group.remote { 2 } else { 6 }],
    );
    threads(brush, figures.active_threads, at(374.0, 50.5), theme.accent);

    let queued = amount_row(lang, "canvas-queued", figures.queued, false);
    let [input, read_write, output] = traffic_rows(lang, figures.recent);
    let rows = [queued, input, read_write, output];
    table(
        brush,
        Rect {
            y0: rect.y0 + 62.0,
            ..rect
        },
        &rows,
    );

    // Where NiFi has version states, this shows the pressure that would otherwise be hidden inside.
    brush.fill(
        Rect {
            y0: rect.y0 + 138.0,
            ..rect
        },
        theme.stripe,
    );
    if !group.remote {
        let text = match figures.full {
            0 => tr!(
                lang,
                "canvas-group-fullest",
                percent = lang.percent(figures.fullest_percent.into())
            ),
            full => tr!(lang, "canvas-group-full", full = full, held = figures.held),
        };
        brush.line("", &text, at(10.0, 157.0), 364.0, font(12.0, theme.ink));
        let track = Rect::from_points(at(10.0, 165.0), at(374.0, 168.0));
        bar(brush, track, Some(figures.fullest_percent));
    }
}
