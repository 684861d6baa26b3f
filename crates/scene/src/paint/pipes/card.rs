//! A component, with a slot for each of its tasks.

use headroom_engine::protocol::{Load, RunStatus};
use kurbo::{Point, Rect};

use super::{super::brush::Brush, Line, height, ink};
use crate::{
    Align, Colour, Node, Shape, Stroke, icons,
    pipes::{
        layout::WIDE_CARD,
        reading::{Mood, TasksReading},
    },
};

const PADDING: f64 = 8.0;
const SLOT_HEIGHT: f64 = 14.0;
const WIDEST_SLOT: f64 = 24.0;
const NARROWEST_SLOT: f64 = 6.0;

pub(super) fn paint(brush: &mut Brush, node: &Node) {
    let (picture, theme, rect) = (brush.picture, brush.theme, node.rect);
    let (document, reading) = (&picture.scene.document, picture.read_tasks(node));
    let component = &document.components[node.index];
    let is_running = picture.component(node.index).run_status == RunStatus::Running;
    let edge = match reading.mood {
        Mood::Alarmed => Stroke::solid(theme.red, 2.0),
        _ if is_running => Stroke::solid(theme.edge, 1.5),
        _ => Stroke::dashed(theme.edge, 1.5, 4.0, 4.0),
    };
    let radius = if node.shape == Shape::Processor {
        11.0
    } else {
        22.0
    };
    brush.rounded(
        rect.inflate(1.0, 0.5) + kurbo::Vec2::new(0.0, 2.5),
        radius + 1.0,
        Colour::rgb(0).alpha(0x10),
    );
    brush.panel(rect, radius, theme.surface, edge);
    if node.shape == Shape::Funnel {
        return brush.icon(icons::FUNNEL, rect.center(), 20.0, theme.accent);
    }

    let group = document
        .group(&component.group)
        .filter(|it| it.id != picture.scene.group);
    let name = picture.name(node);
    let Some(processor) = component
        .processor
        .as_ref()
        .filter(|_| node.shape == Shape::Processor)
    else {
        let (mut names, width) = (Vec::new(), rect.width() - 2.0 * PADDING);
        brush.add_lines(&mut names, Line::bold(name, 12.5, theme.ink), width, 2);
        let below = match reading.mood {
            Mood::Alarmed | Mood::Wary => Line::bold(reading.state, 11.0, ink(theme, reading.mood)),
            _ => {
                let kind = || brush.lang.text(&format!("kind-{}", picture.kind(node)));
                Line::plain(
                    group.map_or_else(kind, |it| it.name.clone()),
                    11.0,
                    theme.muted,
                )
            }
        };
        brush.add_lines(&mut names, below, width, 1);
        brush.write_lines(
            &names,
            rect.center() - (0.0, height(&names) / 2.0),
            Align::Middle,
        );
        return;
    };

    let kind = processor
        .type_name
        .rsplit('.')
        .next()
        .filter(|it| *it != component.name);
    let below = kind.or(group.map(|it| it.name.as_str()));
    contents(brush, rect, &name, below, &reading);
}

/// A name with a small line below it, and slots with their state below them.
pub(super) fn contents(
    brush: &mut Brush,
    rect: Rect,
    name: &str,
    below: Option<&str>,
    reading: &TasksReading,
) {
    let (theme, inside) = (brush.theme, rect.inflate(-PADDING, 0.0));
    let is_wide = rect.width() >= WIDE_CARD;
    let width = if is_wide {
        inside.width() / 2.0 - 4.0
    } else {
        inside.width()
    };
    let mut names = Vec::new();
    brush.add_lines(&mut names, Line::bold(name, 14.0, theme.ink), width, 2);
    if let Some(below) = below {
        brush.add_lines(&mut names, Line::plain(below, 11.0, theme.muted), width, 1);
    }
    let mut state = Vec::new();
    let line = Line::bold(&reading.state, 12.0, ink(theme, reading.mood));
    brush.add_lines(&mut state, line, width, 2);
    let tasks_height = SLOT_HEIGHT + 3.0 + height(&state);

    let middle = rect.center();
    let tasks_top = if is_wide {
        let start = Point::new(inside.x0 + 4.0, middle.y - height(&names) / 2.0);
        brush.write_lines(&names, start, Align::Start);
        Point::new(inside.x1 - width / 2.0, middle.y - tasks_height / 2.0 + 1.0)
    } else {
        let top = middle.y - (height(&names) + 5.0 + tasks_height) / 2.0;
        let below = brush.write_lines(&names, Point::new(middle.x, top), Align::Middle);
        Point::new(middle.x, below + 5.0)
    };
    slots(brush, reading, tasks_top, width);
    brush.write_lines(&state, tasks_top + (0.0, SLOT_HEIGHT + 3.0), Align::Middle);
}

/// A row of slots for each node, side by side, hanging from a point. They fill from the left with
/// the time spent working, and then with that spent waiting. Too many to draw become one long slot.
fn slots(brush: &mut Brush, reading: &TasksReading, top: Point, width: f64) {
    let nodes = reading.nodes.len() as f64;
    let apart = (width / nodes / 5.0).min(7.0);
    let each = (width + apart) / nodes - apart;
    let (count, step) = match each / reading.slots as f64 {
        ..NARROWEST_SLOT => (1, each),
        step => (reading.slots, step.min(WIDEST_SLOT)),
    };
    let gap = (step / 6.0).min(3.0);
    let mut x = top.x - (nodes * (count as f64 * step + apart) - apart - gap) / 2.0;
    for &Load { working, waiting } in &reading.nodes {
        for at in 0..count {
            let rect = Rect::new(x, top.y, x + step - gap, top.y + SLOT_HEIGHT);
            let within = |share: f64| (share * count as f64 - at as f64).clamp(0.0, 1.0);
            slot(
                brush,
                rect,
                within(working),
                within(working + waiting),
                reading.mood,
            );
            x += step;
        }
        x += apart;
    }
}

/// It is solid up to one share of its width, and hatched from there up to another.
fn slot(brush: &mut Brush, rect: Rect, working: f64, waiting: f64, mood: Mood) {
    let theme = brush.theme;
    let hatching = ink(
        theme,
        if mood == Mood::Active {
            Mood::Wary
        } else {
            mood
        },
    );
    let edge = match () {
        _ if waiting - working > 0.5 => hatching,
        _ if working > 0.0 => theme.working,
        _ => theme.edge,
    };
    brush.panel(rect, 4.0, theme.surface, Stroke::solid(edge, 1.3));
    let x = |share: f64| rect.x0 + rect.width() * share;
    let mut left = x(working) + 2.0;
    while left + 3.0 < x(waiting) - 1.0 {
        brush.segment(
            (left, rect.y1 - 3.0),
            (left + 3.0, rect.y0 + 3.0),
            Stroke::solid(hatching, 1.5),
        );
        left += 4.5;
    }
    if working >= 0.02 {
        let x1 = x(working).max(rect.x0 + 3.0);
        brush.rounded(Rect { x1, ..rect }, 4.0, theme.working);
    }
}
