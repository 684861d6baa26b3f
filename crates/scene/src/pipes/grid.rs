//! Gives each part of an excerpt a cell. The flow runs along the stages, and branches take lanes.
//!
//! Components are in the odd stages. A tank is in the stage after its source, so that it is close
//! to the gate that it shuts.

use std::collections::BTreeSet;

use headroom_engine::protocol::Excerpt;
use headroom_flow::{Document, Index, LimitKind};

/// What a cell holds, by its index in the document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Component(usize),
    Tank(usize),
    /// What waits outside NiFi for this source.
    Outside(usize),
    /// A pool or a server.
    Limit(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub stage: usize,
    pub lane: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub items: Vec<(Item, Cell)>,
    /// The first lane of each part of the flow that is not joined to an earlier one.
    parts: Vec<usize>,
}

impl Grid {
    pub fn new(document: &Document, index: &Index, excerpt: &Excerpt) -> Self {
        let mut placer = Placer {
            document,
            index,
            excerpt,
            onward: Vec::new(),
            grid: Self::default(),
            kept_clear: Vec::new(),
        };
        placer.place_all();
        placer.grid
    }

    pub fn cell(&self, item: Item) -> Option<Cell> {
        self.items.iter().find(|it| it.0 == item).map(|it| it.1)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.items.iter().all(|it| it.1 != cell)
    }

    pub fn stages(&self) -> usize {
        (self.items.iter()).fold(0, |most, it| most.max(it.1.stage + 1))
    }

    pub fn lanes(&self) -> usize {
        (self.items.iter()).fold(0, |most, it| most.max(it.1.lane + 1))
    }

    /// Broken like lines of text, after every so many components and their tanks. Each part of
    /// the flow keeps its lines together.
    pub fn wrapped(&self, components: usize) -> Self {
        let (lanes, stages, length) = (self.lanes(), self.stages(), 2 * components);
        self.moved(&|Cell { stage, lane }| {
            let line = stage.saturating_sub(1) / length;
            let part = self.parts.partition_point(|&first| first <= lane);
            Cell {
                stage: stage - line * length,
                lane: lane + (line + part * stages) * lanes,
            }
        })
    }

    /// In at most so many lanes. A stage that has more in it becomes several.
    pub fn narrowed(&self, most: usize) -> Self {
        let lanes = self.lanes();
        self.moved(&|cell| {
            let beside = || self.items.iter().filter(|it| it.1.stage == cell.stage);
            let place = match beside().all(|it| it.1.lane < most) {
                true => cell.lane,
                false => beside().filter(|it| it.1.lane < cell.lane).count(),
            };
            Cell {
                stage: cell.stage * lanes + place / most,
                lane: place % most,
            }
        })
    }

    /// With every item moved, and the stages and lanes that are then empty taken out.
    fn moved(&self, to: &dyn Fn(Cell) -> Cell) -> Self {
        let cells: Vec<Cell> = self.items.iter().map(|it| to(it.1)).collect();
        let rank = |cell: &Cell, of: fn(&Cell) -> usize| {
            let before: BTreeSet<usize> =
                cells.iter().map(of).filter(|&it| it < of(cell)).collect();
            before.len()
        };
        let items = self.items.iter().zip(&cells).map(|(&(item, _), cell)| {
            let (stage, lane) = (rank(cell, |it| it.stage), rank(cell, |it| it.lane));
            (item, Cell { stage, lane })
        });
        Self {
            items: items.collect(),
            parts: Vec::new(),
        }
    }
}

struct Placer<'a> {
    document: &'a Document,
    index: &'a Index,
    excerpt: &'a Excerpt,
    /// The connections that close no loop.
    onward: Vec<usize>,
    grid: Grid,
    /// Empty cells through which a pipe runs.
    kept_clear: Vec<Cell>,
}

impl Placer<'_> {
    fn shown(&self, connections: &[usize]) -> Vec<usize> {
        let shown = self.excerpt.connections.iter().copied();
        shown.filter(|it| connections.contains(it)).collect()
    }

    fn place_all(&mut self) {
        let mut roots = self.excerpt.components.clone();
        roots.sort_by_key(|&at| !self.shown(&self.index.inputs[at]).is_empty());
        let mut seen = Vec::new();
        for &root in &roots {
            self.find_onward(root, &mut seen, &mut Vec::new());
        }
        let stages = self.stages();
        let stage_of = |at| stages[self.place_of(at)];
        let roots: Vec<_> = roots.into_iter().map(|at| (at, stage_of(at))).collect();
        for (root, stage) in roots {
            if self.grid.cell(Item::Component(root)).is_none() {
                let outputs = self.shown(&self.index.outputs[root]);
                let joins = |&it: &usize| self.grid.cell(Item::Component(self.index.ends[it].1));
                let first = outputs.iter().find_map(joins);
                let lanes = self.grid.lanes();
                self.grid.parts.extend(first.is_none().then_some(lanes));
                let first = first.map_or(lanes, |it| it.lane);
                let lane = self.free_lane(first, stage - 1, stage + 1);
                self.place(root, lane, &stages);
            }
        }
    }

    fn place_of(&self, component: usize) -> usize {
        (self.excerpt.components).partition_point(|&it| it < component)
    }

    /// `way` is how the search came to `component`. A connection back into it closes a loop.
    fn find_onward(&mut self, component: usize, seen: &mut Vec<usize>, way: &mut Vec<usize>) {
        if seen.contains(&component) {
            return;
        }
        seen.push(component);
        way.push(component);
        for connection in self.outputs(component) {
            let destination = self.index.ends[connection].1;
            if !way.contains(&destination) {
                self.find_onward(destination, seen, way);
                self.onward.push(connection);
            }
        }
        way.pop();
    }

    /// Those for failures come last, so that the usual way of a FlowFile is a straight line.
    fn outputs(&self, component: usize) -> Vec<usize> {
        let processor = self.document.components[component].processor.as_ref();
        let failures = processor.map_or(&[][..], |it| it.spec().failures);
        let mut outputs = self.shown(&self.index.outputs[component]);
        outputs.sort_by_key(|&at| {
            let carried = &self.document.connections[at].relationships;
            carried.iter().all(|it| failures.contains(&it.as_str()))
        });
        outputs
    }

    /// For each component of the excerpt, the stage after all that feed it.
    fn stages(&self) -> Vec<usize> {
        let ends = |&connection: &usize| {
            let (source, destination) = self.index.ends[connection];
            (self.place_of(source), self.place_of(destination))
        };
        let ends: Vec<_> = self.onward.iter().map(ends).collect();
        let mut stages = vec![1; self.excerpt.components.len()];
        // The search listed each connection after all those beyond it.
        for &(from, to) in ends.iter().rev() {
            stages[to] = stages[to].max(stages[from] + 2);
        }
        // A source stands just before the first that it feeds.
        for source in (0..stages.len()).filter(|&at| ends.iter().all(|it| it.1 != at)) {
            let fed = ends.iter().filter(|it| it.0 == source);
            stages[source] = fed.map(|it| stages[it.1] - 2).min().unwrap_or(1);
        }
        stages
    }

    /// The first lane from `lane` on in which these stages are all free.
    fn free_lane(&self, mut lane: usize, first: usize, last: usize) -> usize {
        let is_free = |cell| self.grid.is_free(cell) && !self.kept_clear.contains(&cell);
        while !(first..=last).all(|stage| is_free(Cell { stage, lane })) {
            lane += 1;
        }
        lane
    }

    fn place(&mut self, component: usize, lane: usize, stages: &[usize]) {
        let stage = stages[self.place_of(component)];
        let mut put = |item, stage| self.grid.items.push((item, Cell { stage, lane }));
        put(Item::Component(component), stage);
        let processor = self.document.components[component].processor.as_ref();
        if processor.is_some_and(|it| it.workload.arrivals.is_some())
            && self.index.inputs[component].is_empty()
        {
            put(Item::Outside(component), stage - 1);
        }

        let mut outputs = self.outputs(component);
        outputs.sort_by_key(|it| !self.onward.contains(it));
        for connection in outputs {
            let destination = self.index.ends[connection].1;
            let is_new = self.grid.cell(Item::Component(destination)).is_none();
            let last = match is_new {
                true => stages[self.place_of(destination)].max(stage + 1),
                false => stage + 1,
            };
            let lane = self.free_lane(lane, stage + 1, last);
            let cell = |stage| Cell { stage, lane };
            (self.grid.items).push((Item::Tank(connection), cell(stage + 1)));
            if is_new && self.onward.contains(&connection) {
                self.kept_clear.extend((stage + 2..last).map(cell));
                self.place(destination, lane, stages);
            }
        }

        let mut limits = called(self.document, component);
        limits.retain(|&it| self.grid.cell(it).is_none());
        let lane = self.free_lane(lane, stage + 1, stage + limits.len());
        for (limit, stage) in limits.into_iter().zip(stage + 1..) {
            self.grid.items.push((limit, Cell { stage, lane }));
        }
    }
}

/// The pool and the server that a component's calls go through, in that order.
pub(super) fn called(document: &Document, component: usize) -> Vec<Item> {
    let processor = document.components[component].processor.as_ref();
    let limit = |kind| Some(Item::Limit(document.limit_of(processor?, kind)?.0));
    [LimitKind::Pool, LimitKind::Server]
        .into_iter()
        .filter_map(limit)
        .collect()
}
