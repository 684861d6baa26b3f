//! The parts of a flow that bear on one another, so that a trial need run only one of them.

use std::collections::BTreeMap;

use headroom_flow::{Concurrency, Document, OutboundPolicy};

use crate::graph::Graph;

/// A flow with no more components is always run whole.
const SMALL: usize = 20;

/// Components share a part through a connection, a limit, a signal, or a group that works as one.
/// All parts share the threads, the cores and the disk.
pub(crate) struct Parts(Vec<usize>);

impl Parts {
    pub fn new(document: &Document, graph: &Graph) -> Self {
        let mut parts = Self((0..document.components.len()).collect());
        let mut first_users = BTreeMap::new();
        for (at, component) in document.components.iter().enumerate() {
            let groups = graph
                .index
                .ancestry(&component.group)
                .map(|it| &document.groups[it]);
            let groups = groups.filter(|it| {
                it.stateless.is_some()
                    || it.concurrency != Concurrency::default()
                    || it.outbound_policy != OutboundPolicy::default()
            });
            let mut shared: Vec<_> = groups.map(|it| it.id.as_str()).collect();
            if let Some(processor) = &component.processor {
                shared.extend(processor.limits.iter().map(|it| it.as_str()));
                shared.extend(Some(&*processor.workload.signal).filter(|it| !it.is_empty()));
            }
            for name in shared {
                parts.join(at, *first_users.entry(name).or_insert(at));
            }
        }
        graph
            .index
            .ends
            .iter()
            .for_each(|&(one, other)| parts.join(one, other));
        Self((0..parts.0.len()).map(|at| parts.find(at)).collect())
    }

    fn find(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }

    /// The first component of the part that this one is in.
    pub fn of(&self, component: usize) -> usize {
        self.0[component]
    }

    pub fn members(&self, component: usize) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.0.len()).filter(move |&it| self.of(it) == self.of(component))
    }

    /// Whether running its parts alone would save much.
    pub fn are_worth_parting(&self) -> bool {
        self.0.len() > SMALL && self.0.iter().any(|&it| it != 0)
    }

    /// The flow with only the part that a component is in.
    pub fn excerpt(&self, document: &Document, graph: &Graph, component: usize) -> Document {
        let is_in = |at: usize| self.of(at) == self.of(component);
        let connections = document.connections.iter().zip(&graph.index.ends);
        let mut excerpt = Document {
            components: self
                .members(component)
                .map(|it| document.components[it].clone())
                .collect(),
            connections: connections
                .filter(|it| is_in(it.1.0))
                .map(|it| it.0.clone())
                .collect(),
            ..document.clone()
        };
        let index = &graph.index;
        excerpt.script.retain(|entry| {
            let queue = index
                .connections
                .get(&entry.target)
                .map(|&it| index.ends[it].0);
            (index.components.get(&entry.target).copied().or(queue)).is_none_or(is_in)
        });
        excerpt
    }
}
