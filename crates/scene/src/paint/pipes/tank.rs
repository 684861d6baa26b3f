//! A queue as a tank of FlowFiles.

use headroom_engine::protocol::Contents;
use headroom_forecast::Measure;
use headroom_text::tr;
use kurbo::{Point, Rect, Vec2};

use super::{
    super::{
        brush::{Brush, Pill, font},
        connections,
    },
    Line, flow, height, ink,
};
use crate::{
    Align, Colour, Connection, Stroke, Theme,
    pipes::{
        Tank,
        reading::{RateReading, Sort, TankReading},
    },
};

/// The level at a tank's brim, where 1 is its threshold.
const BRIM: f64 = 1.2;
/// Between a tank's wall and its FlowFiles.
const WALL: f64 = 3.0;
/// A longer rate is written smaller.
const RATE_WIDTH: f64 = 46.0;

/// The height on the picture of a level.
fn level_height(vessel: Rect, level: f64) -> f64 {
    vessel.y1 - WALL - (vessel.height() - 2.0 * WALL) * level / BRIM
}

pub(super) fn threshold_height(vessel: Rect) -> f64 {
    level_height(vessel, 1.0)
}

/// Places for FlowFiles in rows, from the bottom up.
pub(super) struct Bricks {
    area: Rect,
    columns: usize,
    rows: usize,
}

impl Bricks {
    /// As many as look right in an area.
    pub fn filling(area: Rect) -> Self {
        Self {
            area,
            columns: ((area.width() / 13.0) as usize).clamp(1, 5),
            rows: match area.height() {
                110.0.. => 20,
                50.0.. => 10,
                _ => 5,
            },
        }
    }

    /// One for each FlowFile, if they are so few and make whole rows.
    fn or_exactly(self, count: u64) -> Self {
        let suits = |&it: &u64| count.is_multiple_of(it) && count / it <= self.rows as u64;
        match (1..=self.columns as u64).find(suits) {
            Some(columns) => Self {
                columns: columns as usize,
                rows: (count / columns) as usize,
                ..self
            },
            None => self,
        }
    }

    /// How many show a level. Any FlowFile at all shows.
    pub fn at(&self, level: f64) -> usize {
        let count = (level * (self.columns * self.rows) as f64).round() as usize;
        count.max(usize::from(level > 0.0))
    }

    pub fn places(&self, range: std::ops::Range<usize>) -> Vec<Rect> {
        let width = self.area.width() / self.columns as f64;
        let height = self.area.height() / self.rows as f64;
        let place = |at: usize| {
            let x = self.area.x0 + (at % self.columns) as f64 * width;
            let y = self.area.y1 - (at / self.columns + 1) as f64 * height;
            Rect::new(x, y, x + width, y + height).inflate(-0.7, -0.7)
        };
        range.map(place).collect()
    }
}

/// The sorts differ in shape too, so that they are not told by colour alone.
pub(super) fn flowfiles(brush: &mut Brush, places: &[Rect], sort: Option<Sort>, colour: Colour) {
    let theme = brush.theme;
    let Some(first) = places.first() else {
        return;
    };
    let thickness = first.height().min(first.width());
    let (colour, thickness, length) = match sort {
        None => (colour, thickness, 1.0),
        Some(Sort::InWork) => (theme.blue, thickness, 1.0),
        Some(Sort::Binned) => (theme.highlight, thickness, 1.0),
        Some(Sort::Penalized) => (theme.wary, thickness, 0.0),
        Some(Sort::Swapped) => (colour.alpha(0x90), thickness * 0.45, 1.0),
    };
    if (thickness > 9.0 && length > 0.0) || sort == Some(Sort::Binned) {
        let radius = if sort == Some(Sort::Binned) { 0.5 } else { 4.0 };
        return places
            .iter()
            .for_each(|&it| brush.rounded(it, radius, colour));
    }
    let reach = Vec2::new(((first.width() - thickness) / 2.0 * length).max(0.01), 0.0);
    let ends: Vec<_> = places
        .iter()
        .map(|it| [it.center() - reach, it.center() + reach])
        .collect();
    let lines: Vec<&[Point]> = ends.iter().map(|it| &it[..]).collect();
    brush
        .painter
        .lines(&lines, Stroke::solid(colour, thickness));
}

fn colour_at(theme: &Theme, reading: &TankReading, level: f64) -> Colour {
    match reading.limit {
        Some(_) => theme.bar((level * 100.0).round().min(100.0) as u8),
        None => theme.blue,
    }
}

pub(super) fn paint(brush: &mut Brush, connection: &Connection, down: bool) {
    let Some(tank) = connection.tank.as_deref() else {
        return;
    };
    let (reading, vessel) = (brush.picture.read_tank(connection), tank.vessel);
    let nodes = reading.levels.len() as f64;
    let gap = (vessel.width() / nodes / 8.0).min(5.0);
    let step = (vessel.width() + gap) / nodes;
    for (at, &(level, contents)) in reading.levels.iter().enumerate() {
        let x0 = vessel.x0 + at as f64 * step;
        let own = Rect::new(x0, vessel.y0, x0 + step - gap, vessel.y1);
        one_tank(brush, own, &reading, level, contents);
        if nodes > 1.0 && step > 14.0 && !down {
            let (number, below) = (
                (at + 1).to_string(),
                Point::new(own.center().x, own.y1 + 12.0),
            );
            brush.write(
                "",
                &number,
                below,
                Align::Middle,
                font(10.0, brush.theme.muted),
            );
        }
    }
    if reading.limit.is_some() {
        scale(brush, vessel, &reading);
        let queue = brush.picture.connection(connection.index);
        connections::bars(brush, &queue, tank.bars);
    }
    rates(brush, tank, &reading.rates, down);
    let written = &brush.picture.scene.document.connections[connection.index];
    let title = Some(written.title()).filter(|it| !it.is_empty() && it != "success");
    // Bare, a name such as "waiting" would read as a state.
    let title = title.map(|name| tr!(brush.lang, "pipes-named", name = name));
    words(brush, tank, &reading, title, down);
}

fn one_tank(
    brush: &mut Brush,
    vessel: Rect,
    reading: &TankReading,
    level: f64,
    contents: Contents,
) {
    let theme = brush.theme;
    let edge = if contents.full { theme.red } else { theme.edge };
    let radius = (vessel.width() / 4.0).min(7.0);
    brush.panel(vessel, radius, theme.surface, Stroke::solid(edge, 1.5));
    let inside = vessel.inflate(-WALL.min(vessel.width() / 6.0), -WALL);
    let (bricks, brim) = match reading.limit {
        Some((measure, threshold)) => {
            let y0 = threshold_height(vessel);
            let bricks = Bricks::filling(Rect { y0, ..inside });
            for (band, colour) in bands(vessel, theme) {
                let band = Rect::new(vessel.x0 + 1.0, band.0, vessel.x1 - 1.0, band.1);
                brush.fill(band, colour.alpha(0x16));
            }
            match measure {
                Measure::Count => (bricks.or_exactly(threshold), BRIM),
                Measure::Bytes => (bricks, BRIM),
            }
        }
        None => (Bricks::filling(inside), 1.0),
    };

    // From the bottom, where they leave: those taken, those that wait, and those set aside.
    let room = (bricks.rows as f64 * brim + 0.01) as usize * bricks.columns;
    let shown = bricks.at(level).min(room);
    let part = |count: u64| {
        (shown as f64 * count as f64 / contents.queued.count.max(1) as f64).round() as usize
    };
    let taken = part(contents.in_flight);
    let swapped = (shown - part(contents.swapped)).max(taken);
    let penalized = swapped.saturating_sub(part(contents.penalized)).max(taken);
    let colour = colour_at(theme, reading, level);
    for (range, sort) in [
        (0..taken, Some(reading.taken)),
        (taken..penalized, None),
        (penalized..swapped, Some(Sort::Penalized)),
        (swapped..shown, Some(Sort::Swapped)),
    ] {
        flowfiles(brush, &bricks.places(range), sort, colour);
    }
    if level > 1.25 && reading.limit.is_some() && vessel.width() > 36.0 {
        let times = format!("×{}", brush.lang.number(level, usize::from(level < 10.0)));
        let pill = Pill {
            icon: None,
            text: &times,
            fill: theme.ink,
            height: 17.0,
        };
        brush.pill(
            &pill,
            Point::new(vessel.center().x, vessel.y0 + 9.0),
            Align::Middle,
            90.0,
        );
    }
}

/// The top and the bottom of each of NiFi's colours.
fn bands(vessel: Rect, theme: &Theme) -> [((f64, f64), Colour); 3] {
    [(0, 60), (60, 85), (85, 100)].map(|(low, high): (u8, u8)| {
        let [top, bottom] = [high, low].map(|it| level_height(vessel, f64::from(it) / 100.0));
        ((top, bottom), theme.bar(high))
    })
}

/// The bands, the threshold and the forecast.
fn scale(brush: &mut Brush, vessel: Rect, reading: &TankReading) {
    let (theme, x) = (brush.theme, vessel.x1 + 5.0);
    for ((top, bottom), colour) in bands(vessel, theme) {
        brush.segment(
            (x, top + 2.5),
            (x, bottom - 2.5),
            Stroke::solid(colour, 3.5),
        );
    }
    let y = threshold_height(vessel);
    brush.segment(
        (vessel.x0 - 5.0, y),
        (x + 2.0, y),
        Stroke::solid(theme.ink, 2.0),
    );
    if let Some((level, when)) = &reading.forecast {
        // At the threshold it would hide behind the line.
        let y = level_height(vessel, *level) - if *level < 1.0 { 0.0 } else { 4.0 };
        brush.segment((vessel.x0 + 3.0, y), (x + 3.0, y), forecast_stroke(theme));
        // There the words above the tank say when, and a second time would only confuse.
        if holds_pill(vessel) && *level < 1.0 {
            let pill = Pill {
                icon: None,
                text: when,
                fill: theme.working,
                height: 14.5,
            };
            let at = Point::new(vessel.center().x, y - 8.0);
            brush.pill(&pill, at, Align::Middle, vessel.width() + 16.0);
        }
    }
}

fn holds_pill(vessel: Rect) -> bool {
    vessel.width() > 70.0
}

fn forecast_stroke(theme: &Theme) -> Stroke {
    Stroke::dashed(theme.working, 2.0, 4.0, 4.5)
}

pub(super) fn write_rate(
    brush: &mut Brush,
    RateReading { per_second, text }: &RateReading,
    at: Point,
    align: Align,
) {
    let colour = if *per_second > 0.0 {
        brush.theme.ink
    } else {
        brush.theme.muted
    };
    let size = (RATE_WIDTH / brush.width(text, 1.0, true)).clamp(9.5, 13.0);
    brush.write(text, "", at, align, font(size, colour));
}

fn rates(brush: &mut Brush, tank: &Tank, [entering, leaving]: &[RateReading; 2], down: bool) {
    let (vessel, middle) = (tank.vessel, tank.pipes[1][0]);
    if down {
        let x = middle.x
            + (flow::bore(brush, entering.per_second.max(leaving.per_second)) / 2.0).max(8.0)
            + 8.0;
        write_rate(
            brush,
            entering,
            Point::new(x, vessel.y0 - 7.5),
            Align::Start,
        );
        write_rate(
            brush,
            leaving,
            Point::new(x, vessel.y1 + 19.0),
            Align::Start,
        );
    } else {
        for (rate, x, align) in [
            (entering, vessel.x0 - 7.0, Align::End),
            (leaving, vessel.x1 + 9.0, Align::Start),
        ] {
            // Between a tank and a card there is room for one word on a line.
            for (line, word) in (0..).zip(rate.text.split(' ')) {
                let (per_second, text) = (rate.per_second, word.into());
                let at = Point::new(x, middle.y + 32.0 + 13.0 * f64::from(line));
                write_rate(brush, &RateReading { per_second, text }, at, align);
            }
        }
    }
}

fn words(brush: &mut Brush, tank: &Tank, reading: &TankReading, title: Option<String>, down: bool) {
    let (theme, area, width) = (brush.theme, tank.words, tank.words.width());
    let (level, limit) = (&reading.headline.0, format!(" {}", reading.headline.1));
    let size = 15.0;
    let is_one_line = brush.width(level, size, true) + brush.width(&limit, size, false) <= width;
    let mut lines = Vec::new();
    if !is_one_line {
        brush.add_lines(
            &mut lines,
            Line::plain(limit.trim(), 12.0, theme.ink),
            width,
            1,
        );
    }
    if let Some(detail) = &reading.detail {
        brush.add_lines(&mut lines, Line::plain(detail, 11.5, theme.muted), width, 1);
    }
    if let Some((state, mood)) = &reading.state {
        let is_long = brush.width(state, 12.5, true) > 1.6 * width;
        let state = reading
            .brief_state
            .as_ref()
            .filter(|_| is_long)
            .unwrap_or(state);
        let line = Line::bold(state, 12.5, ink(theme, *mood));
        brush.add_lines(&mut lines, line, width, if down { 3 } else { 2 });
    }
    let (start, align) = match down {
        true => (Point::new(area.x0, area.y0 + 2.0), Align::Start),
        // The headline stays where it is while the line of the state comes and goes.
        false => (
            Point::new(
                tank.vessel.center().x,
                area.y1 - height(&lines).max(16.0) - 19.0,
            ),
            Align::Middle,
        ),
    };
    let beside = if is_one_line { &limit } else { "" };
    brush.write(
        level,
        beside,
        start + (0.0, size),
        align,
        font(size, theme.ink),
    );
    let below = brush.write_lines(&lines, start + (0.0, 19.0), align);

    // What is left of the room goes to the key of what is in the tank.
    let (mut y, bottom, width) = match down {
        true => (below + 1.0, area.y1 + 3.0, width),
        false => (tank.bars[0].y1 + 3.0, tank.cell.y1 + 2.0, tank.cell.width()),
    };
    let highest = reading.levels.iter().map(|it| it.0).fold(0.0, f64::max);
    let colour = colour_at(theme, reading, highest);
    let sorts = reading.sorts.iter().map(|it| (Key::Sort(it.0), &it.1));
    let forecast = reading
        .forecast
        .iter()
        .filter(|it| it.0 < 1.0 && !holds_pill(tank.vessel))
        .map(|it| (Key::Forecast, &it.1));
    let title = title.iter().map(|it| (Key::Title, it));
    for (key, text) in sorts.chain(forecast).chain(title) {
        if y + 14.0 > bottom {
            break;
        }
        let lead = if matches!(key, Key::Title) { 0.0 } else { 17.0 };
        let needed = (brush.width(text, 11.5, false) + lead).min(width);
        let x = start.x - if down { 0.0 } else { needed / 2.0 };
        let swatch = Rect::new(x, y + 4.0, x + 12.0, y + 10.0);
        match key {
            Key::Sort(sort) => flowfiles(brush, &[swatch], Some(sort), colour),
            Key::Forecast => {
                brush.segment((x, y + 7.0), (x + 13.0, y + 7.0), forecast_stroke(theme))
            }
            Key::Title => {}
        }
        let mut line = Vec::new();
        brush.add_lines(
            &mut line,
            Line::plain(text, 11.5, theme.muted),
            width - lead,
            1,
        );
        brush.write_lines(&line, Point::new(x + lead, y), Align::Start);
        y += 14.0;
    }
}

/// What a small line beside a tank is about.
enum Key {
    Sort(Sort),
    Forecast,
    Title,
}
