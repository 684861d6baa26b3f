//! What lies outside the flow: lag and loss before a source, and what all components share.

use headroom_flow::LimitKind;
use headroom_text::tr;
use kurbo::{Point, Rect};

use super::{
    super::brush::{Brush, font},
    Line, card, height, ink,
    tank::{Bricks, flowfiles, write_rate},
};
use crate::{
    Align, Stroke,
    pipes::{
        Fixture, FixtureKind,
        reading::{FixtureReading, Mood, RateReading},
    },
};

pub(super) fn paint(brush: &mut Brush, fixture: &Fixture, down: bool) {
    let reading = brush.picture.read_fixture(fixture.kind);
    match fixture.kind {
        FixtureKind::Outside(source) => outside(brush, fixture, source, reading, down),
        FixtureKind::Limit(at) => limit(brush, fixture.rect, at, reading),
        _ => gauge(brush, fixture.rect, reading),
    }
}

fn limit(brush: &mut Brush, rect: Rect, at: usize, reading: FixtureReading) {
    let (theme, lang) = (brush.theme, brush.lang);
    let limit = &brush.picture.scene.document.limits[at];
    brush.panel(
        rect,
        24.0,
        theme.surface,
        Stroke::solid(ink(theme, reading.mood), 1.5),
    );
    brush.rounded(rect, 24.0, theme.working.alpha(0x12));
    let slots = reading.as_slots(lang, limit.capacity);
    let size = match limit.kind {
        LimitKind::Pool => tr!(lang, "pipes-connections", count = limit.capacity),
        _ => tr!(lang, "pipes-calls", count = limit.capacity),
    };
    card::contents(brush, rect, &reading.title, Some(&size), &slots);
}

/// Lag piles up in a tray with no lid. A buffer has one, and spills.
fn outside(
    brush: &mut Brush,
    fixture: &Fixture,
    source: usize,
    reading: FixtureReading,
    down: bool,
) {
    let (theme, rect, cell) = (brush.theme, fixture.rect, fixture.cell);
    let is_spilling = reading.mood == Mood::Alarmed;
    let edge = match brush.picture.buffer(source) {
        Some(_) => Stroke::solid(if is_spilling { theme.red } else { theme.edge }, 1.5),
        None => Stroke::dashed(theme.edge, 1.5, 3.0, 4.0),
    };
    brush.panel(rect, 6.0, theme.background, edge);
    let bricks = Bricks::filling(rect.inflate(-3.0, -3.0));
    let shown = bricks.at(reading.level.min(1.0));
    flowfiles(brush, &bricks.places(0..shown), None, theme.blue);
    if is_spilling {
        let fallen = brush.picture.motion.map_or(0.0, |it| it.steady());
        let (from, length) = match down {
            true => (Point::new(rect.x0 - 7.0, rect.y0 + 4.0), 48.0),
            false => (Point::new(rect.center().x, rect.y1 + 5.0), 20.0),
        };
        let drop = |at: u8| {
            let y = (fallen / 2.0 + f64::from(at) * length / 3.0) % length;
            let x = if down {
                0.0
            } else {
                f64::from(at) * 11.0 - 11.0
            };
            Rect::from_center_size(from + (x, y), (5.0, 5.0))
        };
        flowfiles(brush, &[0, 1, 2].map(drop), None, theme.red);
    }

    let width = if down {
        cell.x1 - rect.x1 - 14.0
    } else {
        cell.width() - 8.0
    };
    let mut lines = Vec::new();
    let colour = ink(theme, reading.mood);
    brush.add_lines(
        &mut lines,
        Line::plain(reading.title, 11.5, theme.muted),
        width,
        1,
    );
    brush.add_lines(
        &mut lines,
        Line::bold(reading.figure, 13.5, colour),
        width,
        1,
    );
    let mut note = Vec::new();
    if let Some(text) = reading.note {
        brush.add_lines(&mut note, Line::bold(text, 12.0, theme.red), width, 1);
    }
    let (arriving, middle) = (brush.picture.arriving(source), fixture.pipes[0][0]);
    if down {
        lines.append(&mut note);
        brush.write_lines(
            &lines,
            Point::new(rect.x1 + 14.0, rect.y0 + 2.0),
            Align::Start,
        );
        write_rate(
            brush,
            &RateReading::new(brush.lang, arriving, None),
            Point::new(middle.x + 19.0, rect.y0 - 6.0),
            Align::Start,
        );
    } else {
        brush.write_lines(
            &lines,
            Point::new(middle.x, rect.y0 - height(&lines) - 4.0),
            Align::Middle,
        );
        brush.write_lines(&note, Point::new(middle.x, rect.y1 + 27.0), Align::Middle);
        write_rate(
            brush,
            &RateReading::new(brush.lang, arriving, None),
            Point::new(rect.x0 - 5.0, middle.y + 32.0),
            Align::End,
        );
    }
}

fn gauge(brush: &mut Brush, rect: Rect, reading: FixtureReading) {
    let (theme, colour) = (brush.theme, ink(brush.theme, reading.mood));
    let figure = match reading.note {
        Some(note) => format!("{} · {note}", reading.figure),
        None => reading.figure,
    };
    let y = rect.y0 + 20.0;
    brush.write(
        &figure,
        "",
        Point::new(rect.x1, y),
        Align::End,
        font(12.5, colour),
    );
    let room = rect.width() - brush.width(&figure, 12.5, true) - 8.0;
    brush.line(
        "",
        &reading.title,
        Point::new(rect.x0, y),
        room,
        font(12.5, theme.muted),
    );
    let track = Rect::new(rect.x0, y + 7.0, rect.x1, y + 19.0);
    brush.panel(track, 6.0, theme.surface, Stroke::solid(theme.edge, 1.3));
    if reading.level > 0.0 {
        let x1 = track.x0 + (track.width() * reading.level.min(1.0)).max(4.0);
        brush.rounded(Rect { x1, ..track }, 6.0, colour);
    }
}
