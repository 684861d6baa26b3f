//! Boxes and labels from further away: a name large enough to read, and the one thing that matters about it.

use headroom_engine::protocol::{ComponentFrame, ConnectionFrame};
use headroom_flow::Component;
use headroom_text::tr;
use kurbo::{Point, Rect, Vec2};

use super::{
    boxes::idle_reason,
    brush::{Brush, font},
    connections::bar,
};
use crate::{Align, Colour, Connection, Detail, Node, Shape, icons};

const LEADING: f64 = 1.15;

/// The size of a name: 14 pixels on the screen where that fits, and no less than about 8.
fn name_size(brush: &Brush) -> f64 {
    brush
        .pixels(14.0)
        .min(30.0)
        .max(brush.pixels(10.0))
        .min(50.0)
}

/// A name on as many lines as an area has room for.
fn name_lines(brush: &mut Brush, name: &str, area: Rect, size: f64) -> Vec<String> {
    let most = (area.height() / (size * LEADING)) as usize;
    brush.wrap(name, size, true, area.width(), most.clamp(1, 3))
}

/// Writes a name in the middle of the height of an area.
fn name(brush: &mut Brush, name: &str, area: Rect, size: f64) {
    let (step, lines) = (size * LEADING, name_lines(brush, name, area, size));
    let mut at = Point::new(
        area.x0,
        area.center().y - step * (lines.len() as f64 - 1.0) / 2.0 + size * 0.36,
    );
    for line in lines {
        brush.write(&line, "", at, Align::Start, font(size, brush.theme.ink));
        at.y += step;
    }
}

pub(super) fn component(
    brush: &mut Brush,
    node: &Node,
    component: &Component,
    figures: &ComponentFrame,
) {
    let rect = node.rect;
    let size = name_size(brush).min(rect.height() * 0.7);
    let mut area = rect.inflate(-12.0, -4.0);
    if let Some(tint) = Colour::parse(component.colour.as_deref()) {
        brush.fill(
            Rect {
                x1: rect.x0 + 8.0,
                ..rect
            },
            tint,
        );
    }
    let mut held = brush.picture.is_held(node);
    if node.shape == Shape::Processor && size <= 42.0 {
        let foot = Point::new(area.x0, rect.y1 - 10.0 - size * 0.55);
        let (above, kind) = (
            foot.y - size * 0.6,
            component.processor.as_ref().map_or("", |it| &it.type_name),
        );
        // The type gives way to a name that needs its line.
        let rest = Rect::new(area.x0 + size * 1.05, area.y0, area.x1, above);
        let lines = name_lines(brush, &component.name, rest, size);
        let name_fits = !lines.last().is_some_and(|it| it.ends_with('…'));
        held = false;
        if idle_reason(brush, figures, foot, size * 1.15, area.width()) {
            area.y1 = above;
        } else if name_fits && kind != component.name {
            area.y1 = above;
            brush.line(
                "",
                kind,
                foot + Vec2::new(0.0, size * 0.3),
                area.width(),
                font(size * 0.82, brush.theme.accent),
            );
        }
    } else if node.shape != Shape::Processor {
        area.x1 -= size;
        brush.icon(
            icons::of_kind(component.kind),
            Point::new(area.x1 + size * 0.6, area.center().y),
            size,
            brush.theme.value,
        );
    }
    let state = Point::new(area.x0 + size * 0.4, area.center().y);
    if held {
        brush.icon(icons::HELD, state, size, brush.theme.red);
    } else {
        brush.run_status(figures.run_status, state, size * 0.85);
    }
    name(
        brush,
        &component.name,
        Rect {
            x0: area.x0 + size * 1.05,
            ..area
        },
        size,
    );
}

pub(super) fn group(brush: &mut Brush, node: &Node) {
    let (theme, rect, size) = (brush.theme, node.rect, name_size(brush));
    let group = &brush.picture.scene.document.groups[node.index];
    let figures = brush.picture.group(node.index);
    let banner = Rect {
        y1: rect.y0 + 96.0,
        ..rect
    };
    brush.fill(banner, theme.banner);
    let (icon, colour) = match (figures.held, group.remote) {
        (1.., _) => (icons::HELD, theme.red),
        (_, true) => (icons::REMOTE, theme.accent),
        (_, false) => (icons::GROUP, theme.accent),
    };
    brush.icon(
        icon,
        Point::new(rect.x0 + 12.0 + size / 2.0, banner.center().y),
        size,
        colour,
    );
    name(
        brush,
        &group.name,
        Rect {
            x0: rect.x0 + 20.0 + size,
            x1: rect.x1 - 12.0,
            ..banner
        },
        size,
    );
    let text = match group.remote {
        true => brush.lang.text("canvas-site-to-site"),
        false => tr!(
            brush.lang,
            "canvas-queued-count",
            count = figures.queued.count
        ),
    };
    let at = Point::new(rect.x0 + 12.0, banner.y1 + 28.0 + size * 0.32);
    brush.line(
        "",
        &text,
        at,
        rect.width() - 24.0,
        font(size * 0.9, theme.value),
    );
    if !group.remote {
        let track = Rect::new(
            rect.x0 + 12.0,
            rect.y1 - 22.0,
            rect.x1 - 12.0,
            rect.y1 - 10.0,
        );
        bar(brush, track, Some(figures.fullest_percent));
    }
}

/// The count, then the level at the right, then the connection's name in what room is left.
pub(super) fn queue(
    brush: &mut Brush,
    connection: &Connection,
    queue: &ConnectionFrame,
    level: Option<&str>,
) {
    let (theme, rect, size) = (
        brush.theme,
        connection.label_at(Detail::Summary),
        brush.pixels(13.0).min(38.0),
    );
    let (middle, small) = (rect.y0 + 22.0, size * 0.85);
    let at = |x| Point::new(x, middle + size * 0.36);
    let count = brush.lang.count(queue.queued.count);
    brush.line(
        &count,
        "",
        at(rect.x0 + 8.0),
        rect.width() - 16.0,
        font(size, theme.value),
    );

    let (left, mut right) = (
        rect.x0 + 20.0 + brush.width(&count, size, true),
        rect.x1 - 8.0,
    );
    let colour = if queue.full { theme.red } else { theme.ink };
    let width = level.map_or(0.0, |it| brush.width(it, small, true));
    if width <= right - left {
        brush.write(
            level.unwrap_or_default(),
            "",
            at(right),
            Align::End,
            font(small, colour),
        );
    } else if queue.full && small <= right - left {
        brush.icon(
            icons::FULL,
            Point::new(right - small / 2.0, middle),
            small,
            colour,
        );
    }
    right -= width + 6.0;
    if right - left > 3.5 * small && brush.camera.scale > 0.25 {
        let title = brush.picture.scene.document.connections[connection.index].title();
        brush.line("", &title, at(left), right - left, font(small, theme.muted));
    }
}
