//! Following FlowFiles upstream, to tell which of them come of one and the same FlowFile.

use std::collections::{BTreeMap, BTreeSet};

use headroom_flow::{
    Attribute, Document, Figure, Index, Origin, Processor,
    types::{Behaviour, Role},
};

use super::load::Load;

pub(super) struct Paths<'a> {
    pub document: &'a Document,
    pub index: &'a Index,
    pub load: &'a Load,
    /// Each component's place in the order in which data reaches them.
    rank: Vec<usize>,
}

/// The ways from one component to some others, which get nothing from anywhere else.
pub(super) struct Ways {
    pub origin: usize,
    /// For each component on them, how many splits its FlowFiles have been through since the origin.
    pub splits: BTreeMap<usize, u32>,
    /// A share that we guessed decides how many FlowFiles get through.
    pub guessed: bool,
}

/// Whether two rates are equal but for rounding.
pub(super) fn same_rate(one: f64, other: f64) -> bool {
    (one / other - 1.0).abs() < 1e-3
}

impl<'a> Paths<'a> {
    pub fn new(
        document: &'a Document,
        index: &'a Index,
        load: &'a Load,
        sets: &[Vec<usize>],
    ) -> Self {
        let mut rank = vec![0; document.components.len()];
        for (place, &at) in sets.iter().flatten().enumerate() {
            rank[at] = place;
        }
        Self {
            document,
            index,
            load,
            rank,
        }
    }

    pub fn processor(&self, at: usize) -> Option<&'a Processor> {
        self.document.components[at].processor.as_ref()
    }

    pub fn is(&self, at: usize, behaviour: Behaviour) -> bool {
        self.processor(at)
            .is_some_and(|it| it.spec().behaviour == behaviour)
    }

    /// FlowFiles a second.
    pub fn rate(&self, at: usize) -> f64 {
        self.load.components[at].count
    }

    /// The connections that bring a component data, apart from those that close a loop, and their sources.
    fn feeds(&self, at: usize) -> impl Iterator<Item = (usize, usize)> {
        let inputs = self.index.inputs[at].iter();
        inputs
            .map(|&it| (it, self.index.ends[it].0))
            .filter(move |&(it, from)| {
                self.load.connections[it].count > 0.0 && self.rank[from] < self.rank[at]
            })
    }

    /// What lies downstream of a component, up to and including those at which `stops` holds.
    pub fn downstream(&self, from: usize, stops: impl Fn(usize) -> bool) -> BTreeSet<usize> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![from]);
        while let Some(at) = pending.pop() {
            for &output in &self.index.outputs[at] {
                let to = self.index.ends[output].1;
                if found.insert(to) && !stops(to) {
                    pending.push(to);
                }
            }
        }
        found
    }

    /// From the nearest component that `fits` and through which all data to the `ends` passes. There
    /// are none if a FlowFile loses its identity on the way, or if one end feeds another.
    pub fn ways_to(&self, ends: &[usize], fits: impl Fn(usize) -> bool) -> Option<Ways> {
        let ranked = |at: usize| (self.rank[at], at);
        let mut frontier: BTreeSet<_> = ends.iter().map(|&at| ranked(at)).collect();
        let mut members = Vec::new();
        let origin = loop {
            let (_, at) = frontier.pop_last()?;
            if frontier.is_empty() && !ends.contains(&at) && fits(at) {
                break at;
            }
            self.feeds(at).next()?;
            for (_, from) in self.feeds(at) {
                if ends.contains(&from) {
                    return None;
                }
                frontier.insert(ranked(from));
            }
            members.push(at);
        };

        let mut ways = Ways {
            origin,
            splits: BTreeMap::from([(origin, 0)]),
            guessed: false,
        };
        for &at in members.iter().rev() {
            for (connection, from) in self.feeds(at) {
                let splits = self.splits_after(connection, ways.splits[&from], from == origin)?;
                if *ways.splits.entry(at).or_insert(splits) != splits {
                    return None;
                }
                ways.guessed |= self.processor(from).is_some_and(|it| {
                    it.workload.shares.len() > 1
                        && it.workload.origin(Figure::Routing) == Origin::Assumed
                });
            }
        }
        Some(ways)
    }

    /// The splits behind what a connection carries, given those behind what its source takes in.
    fn splits_after(&self, connection: usize, before: u32, at_origin: bool) -> Option<u32> {
        let Some(source) = self.processor(self.index.ends[connection].0) else {
            return Some(before);
        };
        let spec = source.spec();
        let names = &self.document.connections[connection].relationships;
        match spec.behaviour {
            _ if spec.original.is_some_and(|name| *names == [name]) => Some(before),
            Behaviour::Split => Some(before + 1),
            _ if at_origin => Some(before),
            Behaviour::Merge | Behaviour::MergeRecords => before
                .checked_sub(1)
                .filter(|_| source.defragments() || source.correlation() == Attribute::Split),
            Behaviour::Duplicate => None,
            _ if source
                .count(Role::RecordsPerPart)
                .is_some_and(|rows| rows > 0) =>
            {
                None
            }
            _ => Some(before),
        }
    }
}
