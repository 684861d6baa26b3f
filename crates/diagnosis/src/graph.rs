//! The shape of a flow: its order, its loops, and how far assumptions reach.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use headroom_flow::strong_components;
use headroom_flow::{
    Attribute, Component, Document, Figure, Id, Index, LoadBalance, Processor, RunState, Strategy,
    types::{Behaviour, Role},
};

pub(crate) struct Graph {
    pub index: Index,
    /// Components, each before those that it feeds unless they share a loop.
    pub order: Vec<usize>,
}

/// Which assumptions decide what reaches a component.
#[derive(Clone, Copy, Default)]
pub(crate) struct Doubts {
    /// Whether anything reaches it at all.
    pub routing: bool,
    pub rates: bool,
    pub sizes: bool,
}

/// Whether a bin of it is of no use unless it is whole.
pub(crate) fn rejoins(merge: &Processor) -> bool {
    merge.defragments() || merge.spec().behaviour == Behaviour::Join
}

impl Graph {
    pub fn new(document: &Document) -> Self {
        let index = Index::new(document);
        let order = strong_components(&index, &|_| true).concat();
        Self { index, order }
    }

    pub fn is_self_loop(&self, connection: usize) -> bool {
        let (source, destination) = self.index.ends[connection];
        source == destination
    }

    /// The connections into a component from others.
    pub fn feeds(&self, component: usize) -> impl Iterator<Item = usize> + Clone + use<'_> {
        let inputs = self.index.inputs[component].iter().copied();
        inputs.filter(|&it| !self.is_self_loop(it))
    }

    /// The connections from a component to others.
    pub fn exits(&self, component: usize) -> impl Iterator<Item = usize> + Clone + use<'_> {
        let outputs = self.index.outputs[component].iter().copied();
        outputs.filter(|&it| !self.is_self_loop(it))
    }

    /// The connections on the ways to a component, nearest first. A way ends at what `stops` it.
    pub fn before(&self, at: usize, stops: &dyn Fn(usize) -> bool) -> Vec<usize> {
        self.walk(at, &self.index.inputs, &|it| self.index.ends[it].0, stops)
    }

    /// The same for the ways from it.
    pub fn after(&self, at: usize, stops: &dyn Fn(usize) -> bool) -> Vec<usize> {
        self.walk(at, &self.index.outputs, &|it| self.index.ends[it].1, stops)
    }

    fn walk(
        &self,
        start: usize,
        ways: &[Vec<usize>],
        far_end: &dyn Fn(usize) -> usize,
        stops: &dyn Fn(usize) -> bool,
    ) -> Vec<usize> {
        let (mut found, mut reached) = (ways[start].clone(), BTreeSet::from([start]));
        let mut done = 0;
        while let Some(&connection) = found.get(done) {
            let next = far_end(connection);
            if reached.insert(next) && !stops(next) {
                found.extend(&ways[next]);
            }
            done += 1;
        }
        found
    }

    /// The nearest component before this one that is `wanted`.
    pub fn nearest_before(&self, at: usize, wanted: &dyn Fn(usize) -> bool) -> Option<usize> {
        let ways = self.before(at, wanted).into_iter();
        ways.map(|it| self.index.ends[it].0)
            .find(|&it| it != at && wanted(it))
    }

    /// The connection that sends the fragments for a Defragment or a join to different nodes.
    pub fn spreads_fragments(&self, document: &Document, at: usize) -> Option<usize> {
        let merge = document.components[at].processor.as_ref()?;
        if document.cluster.nodes.len() == 1 || !rejoins(merge) {
            return None;
        }
        let fragments = |at: usize| {
            document.components[at]
                .processor
                .as_ref()
                .is_some_and(|it| {
                    it.spec().behaviour == Behaviour::Split
                        || it.workload.attributes.fragment_count > 0
                        || it.type_name == "ForkEnrichment"
                })
        };
        let mut ways = self.before(at, &fragments).into_iter();
        let last = ways.find(|&it| document.connections[it].load_balance != LoadBalance::None)?;
        let connection = &document.connections[last];
        let gathers = match connection.load_balance {
            LoadBalance::PartitionByAttribute => connection.partitions_by() != Attribute::FlowFile,
            strategy => strategy == LoadBalance::SingleNode,
        };
        (!gathers).then_some(last)
    }

    /// Whether a relationship of it that means failure is auto-terminated.
    pub fn drops_failures(&self, document: &Document, at: usize) -> bool {
        let outputs = || {
            self.index.outputs[at]
                .iter()
                .map(|&it| &document.connections[it])
        };
        document.components[at]
            .processor
            .as_ref()
            .is_some_and(|it| {
                let is_dropped = |name: &String| {
                    it.spec().is_failure(name) && !outputs().any(|it| it.carries(name))
                };
                it.auto_terminated.iter().any(is_dropped)
            })
    }

    pub fn is_source(&self, document: &Document, at: usize) -> bool {
        let processor = document.components[at].processor.as_ref();
        processor.is_some_and(|it| it.spec().is_source(self.index.is_fed(at)))
    }

    /// Whether it makes FlowFiles as fast as it can, so that no step could keep up.
    pub fn floods(&self, document: &Document, at: usize) -> bool {
        let component = &document.components[at];
        let unbounded = |it: &Processor| {
            it.workload.arrivals.is_none()
                && it.schedule.strategy == Strategy::Timer
                && it.schedule.period.nanos() <= 1
                && it.spec().light
                && it.spec().behaviour != Behaviour::DebugFlow
                && it.workload.service_time.millis() == 0
        };
        component.state == RunState::Running
            && self.is_source(document, at)
            && component.processor.as_ref().is_some_and(unbounded)
    }

    /// One loop of each knot of `usable` connections, as its connections in order. It is the
    /// shortest through a component at which FlowFiles enter, and begins there.
    pub fn loops(&self, usable: &dyn Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let usable = |connection: usize| !self.is_self_loop(connection) && usable(connection);
        let mut knot_of = vec![usize::MAX; self.order.len()];
        let mut loops = Vec::new();
        for (knot, members) in strong_components(&self.index, &usable).iter().enumerate() {
            members.iter().for_each(|&it| knot_of[it] = knot);
            let inside = |it: usize| usable(it) && knot_of[self.index.ends[it].1] == knot;
            loops.extend(self.way_back(members[0], &inside));
        }
        loops
    }

    /// The components of a loop in order, beginning with a processor if it has one.
    pub fn members(&self, document: &Document, way: &[usize]) -> Vec<Id> {
        let mut members: Vec<_> = way
            .iter()
            .map(|&it| &document.components[self.index.ends[it].0])
            .collect();
        let first = members.iter().position(|it| it.processor.is_some());
        members.rotate_left(first.unwrap_or(0));
        members.iter().map(|it| it.id.clone()).collect()
    }

    fn way_back(&self, start: usize, usable: &dyn Fn(usize) -> bool) -> Option<Vec<usize>> {
        let mut came_by = BTreeMap::new();
        let mut waiting = VecDeque::from([start]);
        while !came_by.contains_key(&start) {
            for exit in self.exits(waiting.pop_front()?).filter(|&it| usable(it)) {
                let next = self.index.ends[exit].1;
                came_by.entry(next).or_insert_with(|| {
                    waiting.push_back(next);
                    exit
                });
            }
        }
        let earlier = |&connection: &usize| {
            let source = self.index.ends[connection].0;
            (source != start).then(|| came_by[&source])
        };
        let mut way: Vec<_> = std::iter::successors(Some(came_by[&start]), earlier).collect();
        way.reverse();
        Some(way)
    }

    /// For each component, the doubts about its input. Only connections that are `used` count.
    pub fn doubts(&self, document: &Document, used: &dyn Fn(usize) -> bool) -> Vec<Doubts> {
        let mut inputs = vec![Doubts::default(); self.order.len()];
        let mut outputs: Vec<Option<Doubts>> = vec![None; self.order.len()];
        for &at in &self.order {
            let feeds = self.feeds(at).filter(|&it| used(it));
            let mut upstream = feeds.filter_map(|it| outputs[self.index.ends[it].0]);
            let first = upstream.next().unwrap_or_default();
            let input = upstream.fold(first, |sum, it| Doubts {
                routing: sum.routing && it.routing,
                rates: sum.rates || it.rates,
                sizes: sum.sizes || it.sizes,
            });
            let own = self.assumed(document, at);
            // A source reads what arrives, unless it is itself too slow.
            let reads = document.components[at]
                .processor
                .as_ref()
                .is_some_and(|it| it.workload.arrivals.is_some());
            let reads = reads && !self.index.is_fed(at);
            let decides_rate =
                |&it: &Figure| it != Figure::Size && !(reads && it == Figure::ServiceTime);
            inputs[at] = input;
            outputs[at] = Some(Doubts {
                routing: input.routing || own.contains(&Figure::Routing),
                rates: input.rates || own.iter().any(decides_rate),
                sizes: input.sizes || own.contains(&Figure::Size),
            });
        }
        inputs
    }

    pub fn assumed(&self, document: &Document, at: usize) -> Vec<Figure> {
        document.assumed_figures(&self.index, at)
    }

    /// The most FlowFiles that a component's tasks can commit at once, if the file says.
    pub fn largest_commit(&self, component: &Component) -> Option<u64> {
        let Some(processor) = &component.processor else {
            return Some(1_000);
        };
        let each = match processor.spec().behaviour {
            Behaviour::Split => return None,
            _ if processor.schedule.run_duration.nanos() > 0 => return None,
            Behaviour::Duplicate => processor.count(Role::Copies)? + 1,
            Behaviour::ControlRate => 1_000,
            _ => processor.batch(),
        };
        Some(each.saturating_mul(processor.schedule.concurrent_tasks))
    }
}
