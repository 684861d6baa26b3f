//! The pipes view: a [`Scene`] that lays itself out, in which queues are tanks.
//!
//! 1. [`excerpt`] chooses what to show. Put it in the engine's `View::pipes`.
//! 2. [`Scene::pipes`] lays that out for a [`Room`].
//! 3. [`Scene::camera_for`] gives the camera for a width, and with it the height that it wants.
//!
//! It is painted, hit, described and exported like any other scene.

mod choice;
mod excerpt;
mod framing;
mod grid;
pub(crate) mod layout;
pub(crate) mod reading;
mod route;

use std::sync::Arc;

pub use excerpt::{excerpt, jam};
use grid::{Grid, Item, called};
use headroom_engine::protocol::Excerpt;
use headroom_flow::{Document, Id, Index};
use kurbo::{Insets, Point, Rect, Vec2};

use crate::{Camera, Connection, Node, Scene, Shape};

/// Around it all, for the rings of a selection.
const MARGIN: f64 = 8.0;
const GAUGE_HEIGHT: f64 = 42.0;

/// The space to lay out for, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    pub width: f64,
    /// Without one it takes the height that it needs.
    pub height: Option<f64>,
}

/// A connection's tanks, one for each node.
#[derive(Clone, Debug, PartialEq)]
pub struct Tank {
    pub vessel: Rect,
    pub cell: Rect,
    pub words: Rect,
    /// NiFi's two bars.
    pub bars: [Rect; 2],
    /// Into it, and out of it.
    pub pipes: [Vec<Point>; 2],
}

/// Something drawn that is neither a component nor a connection.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub kind: FixtureKind,
    /// A pool or a server can be selected.
    pub id: Option<Id>,
    pub rect: Rect,
    /// With its words.
    pub cell: Rect,
    pub pipes: Vec<Vec<Point>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixtureKind {
    /// The lag or the buffer before this source.
    Outside(usize),
    /// A pool or a server, by its index in the document's limits.
    Limit(usize),
    /// Any other limit.
    Quota(usize),
    Disk,
    Threads,
}

/// What a scene of the pipes view has beyond its boxes and connections.
#[derive(Clone, Debug, PartialEq)]
pub struct Pipes {
    pub excerpt: Excerpt,
    /// The flow runs down, and not across.
    pub down: bool,
    pub fixtures: Vec<Fixture>,
    /// For each box, the point in it where its pipes meet.
    pub(crate) junctions: Vec<Point>,
}

impl Scene {
    pub fn pipes(
        document: Arc<Document>,
        index: Arc<Index>,
        group: &Id,
        excerpt: Excerpt,
        room: Room,
    ) -> Self {
        let grid = Grid::new(&document, &index, &excerpt);
        let mut ends = Vec::new();
        for &at in &excerpt.connections {
            let (source, destination) = index.ends[at];
            ends.push((Item::Component(source), Item::Tank(at)));
            ends.push((Item::Tank(at), Item::Component(destination)));
        }
        for &(item, _) in &grid.items {
            if let Item::Outside(at) = item {
                ends.push((item, Item::Component(at)));
            }
        }
        let mut gauges = gauges(&document, &excerpt);
        for &at in &excerpt.components {
            let mut caller = Item::Component(at);
            for limit in called(&document, at) {
                ends.extend((!ends.contains(&(caller, limit))).then_some((caller, limit)));
                caller = limit;
            }
            let used = document.components[at]
                .processor
                .iter()
                .flat_map(|it| &it.limits);
            for limit in used.map(|id| index.limits[id]) {
                let gauge = FixtureKind::Quota(limit);
                let is_new = grid.cell(Item::Limit(limit)).is_none() && !gauges.contains(&gauge);
                gauges.extend(is_new.then_some(gauge));
            }
        }
        let shelf = if gauges.is_empty() { 0.0 } else { GAUGE_HEIGHT };
        let layout = choice::best(&document, &grid, &ends, room, shelf);
        let pipe = |at: usize| layout.pipe(at, ends[at]);

        let node = |&at: &usize| Node {
            id: document.components[at].id.clone(),
            shape: Shape::of_component(&document.components[at]),
            index: at,
            rect: layout.place(Item::Component(at)).0,
            gives: false,
            takes: false,
        };
        let connection = |(place, &at): (usize, &usize)| {
            let tank = layout.tank(at, [pipe(2 * place), pipe(2 * place + 1)]);
            let [from, to] = <[usize; 2]>::from(index.ends[at])
                .map(|end| excerpt.components.partition_point(|&it| it < end));
            let points = tank.pipes.concat();
            Connection {
                id: document.connections[at].id.clone(),
                index: at,
                from,
                to,
                label_bend: None,
                label: tank.vessel + Insets::new(3.0, 0.0, 6.0, 0.0),
                bounds: points.iter().fold(tank.cell, |all, &it| all.union_pt(it)),
                points,
                tank: Some(Box::new(tank)),
            }
        };
        let mut fixtures = Vec::new();
        for &(item, _) in &grid.items {
            let (kind, id) = match item {
                Item::Outside(source) => (FixtureKind::Outside(source), None),
                Item::Limit(at) => (FixtureKind::Limit(at), Some(document.limits[at].id.clone())),
                _ => continue,
            };
            let is_own = |&at: &usize| {
                if id.is_some() {
                    ends[at].1 == item
                } else {
                    ends[at].0 == item
                }
            };
            let pipes = (0..ends.len()).filter(is_own).map(pipe).collect();
            let (rect, cell) = layout.place(item);
            fixtures.push(Fixture {
                kind,
                id,
                rect,
                cell,
                pipes,
            });
        }
        let mut bounds = layout.size.to_rect();
        shelve(&gauges, &mut bounds, &mut fixtures);
        Self {
            group: document.group(group).unwrap_or(document.root()).id.clone(),
            nodes: excerpt.components.iter().map(node).collect(),
            connections: (excerpt.connections.iter().enumerate().map(connection)).collect(),
            bounds: bounds.inflate(MARGIN, MARGIN),
            pipes: Some(Pipes {
                down: layout.down,
                junctions: (excerpt
                    .components
                    .iter()
                    .map(|&at| layout.centre(Item::Component(at))))
                .collect(),
                excerpt,
                fixtures,
            }),
            document,
            index,
        }
    }

    /// Shows all of it in a width, no larger than life. The camera's screen has the height that it needs.
    pub fn camera_for(&self, width: f64) -> Camera {
        Camera::across(self.bounds, (width / self.bounds.width()).min(1.0), width)
    }

    pub fn fixtures(&self) -> &[Fixture] {
        self.pipes.as_ref().map_or(&[], |it| &it.fixtures)
    }

    pub fn fixture(&self, id: &Id) -> Option<&Fixture> {
        self.fixtures().iter().find(|it| it.id.as_ref() == Some(id))
    }

    /// The fixtures that can be selected.
    pub(crate) fn limits(&self) -> impl Iterator<Item = (&Id, Rect)> {
        (self.fixtures().iter()).filter_map(|it| Some((it.id.as_ref()?, it.rect)))
    }

    /// How many connections into a component, and out of it, are not shown.
    pub fn unshown(&self, component: usize) -> [usize; 2] {
        let Some(Pipes { excerpt, .. }) = &self.pipes else {
            return [0, 0];
        };
        [&self.index.inputs, &self.index.outputs].map(|all| {
            let is_unshown = |it: &&usize| !excerpt.connections.contains(it);
            all[component].iter().filter(is_unshown).count()
        })
    }
}

/// What all components share, if it can run out. A frame counts the threads of its own components only.
fn gauges(document: &Document, excerpt: &Excerpt) -> Vec<FixtureKind> {
    let processors = (document.components.iter()).filter_map(|it| it.processor.as_ref());
    let tasks: u64 = processors.map(|it| it.schedule.concurrent_tasks).sum();
    let few_threads = document.cluster.nodes.iter().any(|it| it.threads < tasks);
    let disk = document.cluster.content_disk.map(|_| FixtureKind::Disk);
    let threads = (few_threads && excerpt.components.len() == document.components.len())
        .then_some(FixtureKind::Threads);
    disk.into_iter().chain(threads).collect()
}

/// Puts gauges in rows below all else.
fn shelve(gauges: &[FixtureKind], bounds: &mut Rect, fixtures: &mut Vec<Fixture>) {
    const WIDTH: f64 = 280.0;
    const GAP: f64 = 24.0;
    let in_a_row = (((bounds.width() + GAP) / (WIDTH + GAP)) as usize).max(1);
    for row in gauges.chunks(in_a_row) {
        let left = bounds.center().x - (row.len() as f64 * (WIDTH + GAP) - GAP) / 2.0;
        let mut rect = Rect::from_origin_size((left, bounds.y1), (WIDTH, GAUGE_HEIGHT));
        for &kind in row {
            *bounds = bounds.union(rect);
            fixtures.push(Fixture {
                kind,
                id: None,
                rect,
                cell: rect,
                pipes: Vec::new(),
            });
            rect = rect + Vec2::new(WIDTH + GAP, 0.0);
        }
    }
}
