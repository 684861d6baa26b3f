//! Processors, ports, funnels and labels, laid out as NiFi's managers lay them out.

use std::time::Duration;

use headroom_engine::protocol::{Activity, ComponentFrame};
use headroom_flow::{Component, Execution};
use headroom_text::tr;
use kurbo::{Point, Rect, Vec2};

use super::{
    brush::{Brush, Pill, font},
    figures::{table, threads, traffic_rows},
    group, summary,
};
use crate::{
    Align, Colour, Detail, Node, Shape,
    describe::{idle_icon, outside},
    icons,
};

pub(super) fn paint(brush: &mut Brush, node: &Node) {
    let document = &brush.picture.scene.document;
    let full = brush.camera.detail() == Detail::Full;
    let held = brush.picture.is_held(node);
    if node.shape == Shape::Group {
        brush.card(node.rect, None, held);
        return if full {
            group::paint(brush, node)
        } else {
            summary::group(brush, node)
        };
    }
    let component = &document.components[node.index];
    let figures = brush.picture.component(node.index);
    brush.card(node.rect, Colour::parse(component.colour.as_deref()), held);
    match node.shape {
        Shape::Funnel => brush.icon(icons::FUNNEL, node.rect.center(), 34.0, brush.theme.value),
        _ if !full => summary::component(brush, node, component, &figures),
        Shape::Processor => processor(brush, node, component, &figures),
        _ => port(brush, node, component, &figures),
    }

    let height = brush.pixels(16.0).max(18.0);
    if held && node.shape == Shape::Funnel {
        let pill = Pill {
            icon: Some(icons::HELD),
            text: "",
            fill: brush.theme.red,
            height,
        };
        brush.pill(&pill, node.rect.origin(), Align::Middle, 3.0 * height);
    }
    if brush.camera.scale > 0.2 {
        outside_badge(brush, node, &figures, height);
    }
}

fn outside_badge(brush: &mut Brush, node: &Node, figures: &ComponentFrame, height: f64) {
    let Some(whole) = outside(brush.lang, figures) else {
        return;
    };
    let (fill, brief) = match figures.lost {
        0 => (
            brush.theme.banner,
            brush.lang.count(figures.waiting_outside),
        ),
        lost => (
            brush.theme.red,
            tr!(brush.lang, "canvas-lost", count = lost),
        ),
    };
    let pill = Pill {
        icon: Some(icons::OUTSIDE),
        text: &whole,
        fill,
        height,
    };
    let pill = brush.shortened(pill, &brief, node.rect.width());
    let above = node.rect.origin() - Vec2::new(0.0, height / 2.0 + 6.0);
    brush.pill(&pill, above, Align::Start, f64::MAX);
}

fn tile(brush: &mut Brush, component: &Component, tile: Rect) {
    let tint = Colour::parse(component.colour.as_deref());
    tint.inspect(|&it| brush.fill(tile, it));
    brush.icon(
        icons::of_kind(component.kind),
        tile.center(),
        34.0,
        tint.map_or(brush.theme.value, Colour::contrasting),
    );
}

/// Says why a component is idle, and returns whether there was anything to say.
pub(super) fn idle_reason(
    brush: &mut Brush,
    figures: &ComponentFrame,
    at: Point,
    height: f64,
    width: f64,
) -> bool {
    let Some(icon) = idle_icon(figures.activity) else {
        return false;
    };
    let fill = if icon == icons::HELD {
        brush.theme.red
    } else {
        brush.theme.banner
    };
    let whole = brush
        .lang
        .text(&format!("activity-{}", figures.activity.code()));
    let brief = match figures.activity {
        Activity::Held => &brush.lang.text("canvas-held"),
        Activity::DiskFull => &brush.lang.text("canvas-disk-full"),
        _ => &whole,
    };
    let pill = Pill {
        icon: Some(icon),
        text: &whole,
        fill,
        height,
    };
    let pill = brush.shortened(pill, brief, width);
    brush.pill(&pill, at, Align::Start, width);
    true
}

fn processor(brush: &mut Brush, node: &Node, component: &Component, figures: &ComponentFrame) {
    let Some(processor) = &component.processor else {
        return;
    };
    let (theme, lang) = (brush.theme, brush.lang);
    let at = |x, y| node.rect.origin() + Vec2::new(x, y);
    tile(
        brush,
        component,
        Rect::from_points(at(0.0, 0.0), at(50.0, 50.0)),
    );
    if processor.schedule.execution == Execution::Primary {
        brush.disc(at(38.0, 36.0), 9.0, theme.accent);
        brush.write(
            "P",
            "",
            at(38.0, 40.0),
            Align::Middle,
            font(11.0, theme.surface),
        );
    }
    brush.run_status(figures.run_status, at(61.0, 17.0), 15.0);
    // Long names often differ only at their ends, so a name shrinks before it is cut.
    let size = (14.0 * 244.0 / brush.width(&component.name, 14.0, false)).clamp(11.0, 14.0);
    brush.line(
        "",
        &component.name,
        at(75.0, 18.0),
        246.0,
        font(size, theme.ink),
    );
    let kind = format!("{} {}", processor.type_name, processor.version);
    brush.line("", &kind, at(75.0, 31.0), 246.0, font(12.0, theme.accent));
    if !idle_reason(brush, figures, at(73.0, 42.0), 15.0, 240.0) {
        brush.line(
            "",
            &processor.bundle,
            at(75.0, 45.0),
            236.0,
            font(10.0, theme.muted),
        );
    }
    if !brush.picture.assumed(node).is_empty() {
        brush.icon(icons::ASSUMED, at(337.0, 20.0), 14.0, theme.muted);
    }
    threads(brush, figures.active_threads, at(344.0, 46.0), theme.accent);

    let work = figures.recent;
    let time = Duration::from_nanos(work.task_nanos);
    let [input, read_write, output] = traffic_rows(lang, work);
    let rows = [
        input,
        read_write,
        output,
        (
            "canvas-tasks-time",
            lang.tasks_time(work.tasks, time),
            String::new(),
            true,
        ),
    ];
    table(
        brush,
        Rect {
            y0: node.rect.y0 + 51.0,
            ..node.rect
        },
        &rows,
    );
}

fn port(brush: &mut Brush, node: &Node, component: &Component, figures: &ComponentFrame) {
    let (theme, mut rect) = (brush.theme, node.rect);
    if node.shape == Shape::PublicPort {
        rect.y0 += 28.0;
        let (banner, at) = (
            Rect {
                y1: rect.y0,
                ..node.rect
            },
            node.rect.origin(),
        );
        brush.fill(banner, theme.banner);
        brush.icon(
            icons::REMOTE,
            at + Vec2::new(24.0, 14.0),
            18.0,
            theme.accent,
        );
        let caption = brush.lang.text("canvas-site-to-site");
        brush.line(
            "",
            &caption,
            at + Vec2::new(53.0, 18.0),
            180.0,
            font(12.0, theme.accent),
        );
    }
    let at = |x, y| Point::new(rect.x0 + x, rect.center().y + y);
    tile(
        brush,
        component,
        Rect {
            x1: rect.x0 + 48.0,
            ..rect
        },
    );
    let lift = if idle_reason(brush, figures, at(52.0, 12.0), 15.0, 182.0) {
        9.0
    } else {
        0.0
    };
    brush.run_status(figures.run_status, at(60.0, -lift), 15.0);
    brush.line(
        "",
        &component.name,
        at(73.0, 5.0 - lift),
        160.0,
        font(14.0, theme.ink),
    );
}

pub(super) fn label(brush: &mut Brush, node: &Node) {
    let label = &brush.picture.scene.document.labels[node.index];
    let fill = Colour::parse(label.colour.as_deref()).unwrap_or(brush.theme.note);
    brush.fill(node.rect, fill);
    brush.ring(node.rect, 1.0, brush.theme.track);
    let size = label.font_size.unwrap_or(12.0);
    if size < brush.pixels(4.0) {
        return;
    }
    let (width, step) = (node.rect.width() - 14.0, size * 1.2);
    let most = (((node.rect.height() - 4.0) / step) as usize).max(1);
    let mut at = node.rect.origin() + Vec2::new(8.0, 4.0 + size);
    for line in brush.wrap(&label.text, size, false, width, most) {
        brush.write("", &line, at, Align::Start, font(size, fill.contrasting()));
        at.y += step;
    }
}
