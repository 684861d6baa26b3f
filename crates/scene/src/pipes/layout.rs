//! Turns a grid and its routes into places, across or down.

use headroom_flow::{Document, Kind};
use kurbo::{Insets, Point, Rect, Size, Vec2};

use super::{
    Tank,
    grid::{Grid, Item},
    route::{Route, Routes, Track, abreast},
};

/// From the middle of one pipe to that of the next beside it.
const TRACK: f64 = 26.0;
const BEND: f64 = 13.0;
/// After a component, for its gate.
pub(crate) const GATE_ROOM: f64 = 22.0;
/// Going down, a lane holds a tank and the words beside it.
pub(super) const NARROWEST_LANE: f64 = 148.0;
const WIDEST_LANE: f64 = 400.0;
/// A card at least this wide has its name beside its slots, and not above them.
pub(crate) const WIDE_CARD: f64 = 250.0;

/// The height of a tank where room is short.
pub(super) const SHORT_TANK: f64 = 102.0;
/// The same in a squat layout. Three lines of words fit beside it.
const SQUAT_TANK: f64 = 68.0;

#[derive(Clone, Copy)]
pub(super) enum Course {
    /// With tanks of this height.
    Across { tank: f64 },
    /// The lanes share this width. Squat, it takes a fifth less height, if its lanes are wide.
    Down { width: f64, squat: bool },
}

/// An item around the point where its pipes meet.
struct Outline {
    body: Rect,
    /// With its words, and the ends of pipe on which rates are written.
    cell: Rect,
}

pub(super) struct Layout<'a> {
    document: &'a Document,
    pub grid: Grid,
    routes: Routes,
    /// The items that a pipe leaves.
    givers: Vec<Item>,
    pub down: bool,
    pub squat: bool,
    lane_width: f64,
    tank_height: f64,
    /// Where each gutter and each channel begins.
    gutters: Vec<f64>,
    channels: Vec<f64>,
    /// Where the cells of each stage are centred, and where the pipes of each lane run.
    stages: Vec<f64>,
    lanes: Vec<f64>,
    pub size: Size,
}

impl<'a> Layout<'a> {
    pub fn new(document: &'a Document, grid: Grid, pipes: &[(Item, Item)], course: Course) -> Self {
        let (width, tank_height, squat) = match course {
            Course::Across { tank } => (None, tank, false),
            Course::Down { width, squat } => (Some(width), SHORT_TANK, squat),
        };
        let routes = Routes::new(&grid, pipes);
        let breadth = |tracks, gap| abreast(tracks, gap) as f64 * TRACK;
        let lanes = grid.lanes();
        let spacing = |lane| breadth(&routes.channels, lane) + f64::from(lane + 1 < lanes) * 8.0;
        let channels: Vec<f64> = (0..lanes).map(spacing).collect();
        let gutters = (0..=grid.stages()).map(|gap| breadth(&routes.gutters, gap));
        let gutters: Vec<f64> = gutters.collect();
        let shared = |width: f64| (width - channels.iter().sum::<f64>()) / lanes.max(1) as f64;
        let lane_width = (width.map_or(0.0, shared).floor()).clamp(NARROWEST_LANE, WIDEST_LANE);
        let squat = squat && lane_width >= WIDE_CARD;
        let mut layout = Self {
            document,
            grid,
            routes,
            givers: pipes.iter().map(|it| it.0).collect(),
            down: width.is_some(),
            squat,
            tank_height: if squat { SQUAT_TANK } else { tank_height },
            lane_width,
            gutters: vec![0.0],
            channels: Vec::new(),
            stages: Vec::new(),
            lanes: Vec::new(),
            size: Size::ZERO,
        };

        let mut along = gutters[0];
        for (stage, gutter) in gutters[1..].iter().enumerate() {
            let cell = layout.cells(&|it| it.stage == stage);
            layout.stages.push(along - cell.x0);
            layout.gutters.push(along + cell.width());
            along += cell.width() + gutter;
        }
        let mut aside = 0.0;
        for (lane, channel) in channels.iter().enumerate() {
            let cell = layout.cells(&|it| it.lane == lane);
            layout.lanes.push(aside - cell.y0);
            layout.channels.push(aside + cell.height() + 4.0);
            aside += cell.height() + channel;
        }
        layout.size = layout.turned(along, aside).to_vec2().to_size();
        layout
    }

    /// A point so far along the flow and so far across it.
    fn turned(&self, along: f64, aside: f64) -> Point {
        match self.down {
            true => Point::new(aside, along),
            false => Point::new(along, aside),
        }
    }

    /// Around some cells laid on one another, with x along the flow.
    fn cells(&self, chosen: &dyn Fn(super::grid::Cell) -> bool) -> Rect {
        let items = self.grid.items.iter().filter(|it| chosen(it.1));
        let all = items.fold(Rect::ZERO, |all, it| all.union(self.outline(it.0).cell));
        Rect::from_points(self.turned(all.x0, all.y0), self.turned(all.x1, all.y1))
    }

    /// The size of a connection's tanks, side by side.
    fn vessel(&self) -> Size {
        let nodes = self.document.cluster.nodes.len() as f64;
        let (one, most) = match (self.down, self.lane_width) {
            (false, _) => (76.0 + (self.tank_height - 150.0).max(0.0) / 8.0, 190.0),
            (true, ..WIDE_CARD) => (42.0, 54.0),
            (true, _) => (76.0, 116.0),
        };
        Size::new(
            (one * (0.6 + 0.4 * nodes)).min(most).round(),
            self.tank_height,
        )
    }

    fn outline(&self, item: Item) -> Outline {
        let vessel = self.vessel();
        let gate = if self.givers.contains(&item) {
            GATE_ROOM
        } else {
            8.0
        };
        let kind = match item {
            Item::Component(at) => Some(self.document.components[at].kind),
            Item::Limit(_) => Some(Kind::Processor),
            _ => None,
        };
        let centred =
            |width: f64, height: f64| Rect::from_center_size(Point::ZERO, (width, height));
        if self.down {
            let left = -vessel.width / 2.0 - 12.0;
            let right = left + self.lane_width;
            let row = |height: f64| Rect::new(left, -height / 2.0, right, height / 2.0);
            let air = if self.squat { 0.0 } else { 4.0 };
            let (body, before, after) = match (item, kind) {
                (Item::Tank(_), _) => (centred(vessel.width, vessel.height), 18.0, 24.0 + air),
                (Item::Outside(_), _) => (centred(vessel.width, 40.0), 20.0 + air, 12.0 + air),
                (_, Some(Kind::Funnel)) => (centred(36.0, 36.0), 0.0, gate),
                (_, Some(Kind::Processor)) if self.lane_width < WIDE_CARD => (row(96.0), 0.0, gate),
                (_, Some(Kind::Processor)) => (row(52.0 + 2.0 * air), 0.0, gate),
                _ => (row(48.0), 0.0, gate),
            };
            let cell = Rect::new(left, body.y0 - before, right, body.y1 + after);
            return Outline { body, cell };
        }
        let standing =
            |Size { width, height }| Rect::new(-width / 2.0, 18.0 - height, width / 2.0, 18.0);
        let gated = Insets::new(0.0, 6.0, gate, 6.0);
        let (body, around) = match (item, kind) {
            (Item::Tank(_), _) => (standing(vessel), Insets::new(46.0, 64.0, 58.0, 56.0)),
            (Item::Outside(_), _) => (
                standing(Size::new(48.0, 66.0)),
                Insets::new(52.0, 42.0, 22.0, 44.0),
            ),
            (_, Some(Kind::Funnel)) => (centred(36.0, 36.0), gated),
            (_, Some(Kind::Processor)) => (centred(140.0, 104.0), gated),
            _ => (centred(104.0, 60.0), gated),
        };
        let cell = body + around;
        Outline { body, cell }
    }

    pub fn centre(&self, item: Item) -> Point {
        let cell = self.grid.cell(item).expect("every item is placed");
        self.turned(self.stages[cell.stage], self.lanes[cell.lane])
    }

    /// The body of an item, and its cell.
    pub fn place(&self, item: Item) -> (Rect, Rect) {
        let (Outline { body, cell }, centre) = (self.outline(item), self.centre(item).to_vec2());
        (body + centre, cell + centre)
    }

    /// A tank, with the two pipes at these indexes.
    pub fn tank(&self, connection: usize, pipes: [Vec<Point>; 2]) -> Tank {
        let (vessel, cell) = self.place(Item::Tank(connection));
        let (words, bars) = if self.down {
            let words = Rect::new(vessel.x1 + 15.0, vessel.y0, cell.x1, vessel.y1 - 10.0);
            let right = words.x1.min(words.x0 + 130.0);
            (
                words,
                Rect::new(words.x0, vessel.y1 - 5.0, right, vessel.y1),
            )
        } else {
            let words = Rect::new(cell.x0 - 12.0, cell.y0, cell.x1, vessel.y0 - 8.0);
            let bars = Rect::new(vessel.x0, vessel.y1 + 17.0, vessel.x1, vessel.y1 + 22.0);
            (words, bars)
        };
        let bar = Rect::from_origin_size(bars.origin(), (bars.width() / 2.0 - 3.0, bars.height()));
        Tank {
            vessel,
            cell,
            words,
            bars: [bar, bar + Vec2::new(bars.width() / 2.0 + 3.0, 0.0)],
            pipes,
        }
    }

    /// The line of the pipe at an index, from the middle of one item to that of the other.
    pub fn pipe(&self, at: usize, (from, to): (Item, Item)) -> Vec<Point> {
        let [start, end] = [from, to].map(|it| self.centre(it));
        let [first, last] = [start, end].map(|it| self.turned(it.x, it.y).y);
        let middle = |gaps: &[f64], it: Track| gaps[it.gap] + (it.place as f64 + 0.5) * TRACK;
        let gutter = |at: usize| middle(&self.gutters, self.routes.gutters[at]);
        let turns = match self.routes.routes[at] {
            Route::Straight => Vec::new(),
            Route::Sidestep(at) => vec![(gutter(at), first), (gutter(at), last)],
            Route::Around(out, channel, back) => {
                let aside = middle(&self.channels, self.routes.channels[channel]);
                let (out, back) = (gutter(out), gutter(back));
                vec![(out, first), (out, aside), (back, aside), (back, last)]
            }
        };
        let turns = turns.into_iter().map(|it| self.turned(it.0, it.1));
        let corners: Vec<Point> = [start].into_iter().chain(turns).chain([end]).collect();
        let bends = corners
            .windows(3)
            .flat_map(|it| bend(it[0], it[1], it[2], BEND));
        [start].into_iter().chain(bends).chain([end]).collect()
    }
}

/// The points that round off a corner.
pub(crate) fn bend(before: Point, corner: Point, after: Point, radius: f64) -> [Point; 7] {
    let toward = |it: Point| corner.lerp(it, (radius / corner.distance(it)).min(0.5));
    let (start, end) = (toward(before), toward(after));
    std::array::from_fn(|at| {
        let (sin, cos) = (at as f64 / 6.0 * std::f64::consts::FRAC_PI_2).sin_cos();
        corner + (start - corner) * (1.0 - sin) + (end - corner) * (1.0 - cos)
    })
}
