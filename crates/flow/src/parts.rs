//! The parts of a flow that bear on one another, so that a trial need run only one of them.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Action, Concurrency, Document, Entry, Id, Index, OutboundPolicy};

/// A flow with no more components is always run whole.
const SMALL: usize = 20;

/// Components share a part through a connection, a limit, a signal, or a group that works as one.
///
/// A part runs alone exactly as it does in the flow, as long as the threads, the cores and the disk
/// are enough for all. Only a run can tell whether they are.
pub struct Parts {
    /// For each component, the first of its part.
    firsts: Vec<usize>,
    /// A component of each limit and each group that ties some together.
    users: BTreeMap<Id, usize>,
}

impl Parts {
    pub fn new(document: &Document, index: &Index) -> Self {
        let mut parts = Self {
            firsts: (0..document.components.len()).collect(),
            users: BTreeMap::new(),
        };
        // A timed change can make a group work as one. The root's stand for the settings.
        let changes = (document.script.iter()).filter(|it| {
            matches!(it.action, Action::Set { .. }) && it.target != document.root().id
        });
        let changed = BTreeSet::from_iter(changes.map(|it| &it.target));
        let mut signals = BTreeMap::new();
        for (at, component) in document.components.iter().enumerate() {
            let groups = (index.ancestry(&component.group)).map(|it| &document.groups[it]);
            let groups = groups.filter(|it| {
                it.stateless.is_some()
                    || it.concurrency != Concurrency::default()
                    || it.outbound_policy != OutboundPolicy::default()
                    || changed.contains(&it.id)
            });
            let limits = component.processor.iter().flat_map(|it| &it.limits);
            for id in groups.map(|it| &it.id).chain(limits) {
                let first = *parts.users.entry(id.clone()).or_insert(at);
                parts.join(at, first);
            }
            let signal = component.processor.as_ref().map(|it| &it.workload.signal);
            if let Some(signal) = signal.filter(|it| !it.is_empty()) {
                parts.join(at, *signals.entry(signal).or_insert(at));
            }
        }
        for &(one, other) in &index.ends {
            parts.join(one, other);
        }
        parts.firsts = (0..parts.firsts.len()).map(|at| parts.find(at)).collect();
        parts
    }

    fn find(&mut self, mut at: usize) -> usize {
        while self.firsts[at] != at {
            self.firsts[at] = self.firsts[self.firsts[at]];
            at = self.firsts[at];
        }
        at
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.firsts[one.max(other)] = one.min(other);
    }

    /// The part that a component is in. A part goes by the place of its first component.
    pub fn of(&self, component: usize) -> usize {
        self.firsts[component]
    }

    /// The one part that the settings of something bear on, if there is one.
    pub fn of_owner(&self, index: &Index, owner: &Id) -> Option<usize> {
        let component = index.components.get(owner).copied();
        let source = index.connections.get(owner).map(|&it| index.ends[it].0);
        let user = self.users.get(owner).copied();
        let is_root = index.groups.get(owner) == Some(&0);
        Some(self.of(component.or(source).or(user).filter(|_| !is_root)?))
    }

    /// Each part once, in the order of the document.
    pub fn all(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.firsts.len()).filter(|&it| self.of(it) == it)
    }

    /// In components.
    pub fn size(&self, part: usize) -> usize {
        self.firsts.iter().filter(|&&it| it == part).count()
    }

    /// Whether running a part alone would save much.
    pub fn is_worth_running_alone(&self, part: usize) -> bool {
        self.firsts.len() > SMALL && self.size(part) * 2 <= self.firsts.len()
    }

    /// A flow to run, with only the parts that are `wanted`.
    pub fn excerpt(
        &self,
        document: &Document,
        index: &Index,
        wanted: &dyn Fn(usize) -> bool,
    ) -> Document {
        let components = document.components.iter().zip(&self.firsts);
        let connections = document.connections.iter().zip(&index.ends);
        let is_kept = |it: &&Entry| self.of_owner(index, &it.target).is_none_or(wanted);
        Document {
            components: (components.filter(|it| wanted(*it.1)))
                .map(|it| it.0.clone())
                .collect(),
            connections: (connections.filter(|it| wanted(self.of(it.1.0))))
                .map(|it| it.0.clone())
                .collect(),
            script: document.script.iter().filter(is_kept).cloned().collect(),
            ..document.bare()
        }
    }
}
