//! The document, compiled into the numbers and indexes that the run reads.

mod behaviour;
mod component;
mod connection;
mod limit;
mod scope;
mod stateless;

use std::sync::Arc;

use headroom_flow::{Concurrency, Document, Id, Incident, Index, Kind, OutboundPolicy};

pub(crate) use behaviour::{
    Behaviour, Distribution, Merge, Merger, Notify, Order, Source, Throttle, Update, Wait,
};
pub(crate) use component::{Component, Content};
pub(crate) use connection::Connection;
pub(crate) use limit::Limit;
pub(crate) use scope::Scope;
pub(crate) use stateless::StatelessGroup;

/// What an incident befalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Component(usize),
    Limit(usize),
}

/// The FlowFile concurrency and outbound policy of a group.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gate {
    pub concurrency: Concurrency,
    pub batch_output: bool,
    pub ports: Vec<usize>,
    /// The connections into its input ports.
    pub entries: Vec<usize>,
    /// The connections in it and its subgroups, and whether each ends at one of its output ports.
    pub inside: Vec<(usize, bool)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub document: Document,
    pub index: Arc<Index>,
    /// Those of the document, and then a runner for each stateless group.
    pub components: Vec<Arc<Component>>,
    pub connections: Vec<Connection>,
    pub limits: Vec<Limit>,
    /// One for each group.
    pub gates: Vec<Gate>,
    /// The connections with an expiration.
    pub expiring: Vec<usize>,
    pub numbering: Numbering,
    pub bored_yield: u64,
    pub administrative_yield: u64,
    pub content_disk: u64,
    /// Off only in tests, which compare the results.
    pub fast_paths: bool,
}

/// What the world keeps a list of. No timed change adds to these.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbering {
    pub signal_words: Vec<String>,
    /// The sources with arrivals, in ascending order.
    outsides: Vec<usize>,
}

/// What the components of a plan are compiled against.
struct Context<'a> {
    document: &'a Document,
    index: &'a Index,
    incidents: &'a [(Target, Incident)],
    limits: &'a [Limit],
    numbering: &'a mut Numbering,
    fast_paths: bool,
}

impl Plan {
    /// `incidents` are those in force, each with its target.
    pub fn new(
        document: Document,
        index: Arc<Index>,
        incidents: &[(Target, Incident)],
        fast_paths: bool,
    ) -> Self {
        let limits = limit::compile(&document, incidents);
        let mut numbering = Numbering::default();
        let mut context = Context {
            document: &document,
            index: &index,
            incidents,
            limits: &limits,
            numbering: &mut numbering,
            fast_paths,
        };
        let mut components: Vec<_> = (0..document.components.len())
            .map(|at| Arc::new(Component::new(&mut context, at)))
            .collect();

        let mut connections = connection::compile(&document, &index);
        stateless::compile(&document, &index, &mut components, &mut connections);
        let gates = gates(&document, &index, &mut connections);
        let expiring = connections
            .iter()
            .filter(|connection| connection.expires())
            .map(|connection| connection.index)
            .collect();
        Self {
            components,
            connections,
            limits,
            gates,
            expiring,
            numbering,
            bored_yield: document.settings.bored_yield.nanos(),
            administrative_yield: document.settings.administrative_yield.nanos(),
            content_disk: document
                .cluster
                .content_disk
                .map_or(u64::MAX, |disk| disk.0),
            fast_paths,
            document,
            index,
        }
    }

    /// Compiles again the `scope` of a document that has changed.
    pub fn revise(&mut self, scope: &Scope, incidents: &[(Target, Incident)]) {
        let (document, index) = (&self.document, &self.index);
        if scope.whole {
            *self = Self::new(document.clone(), index.clone(), incidents, self.fast_paths);
            return;
        }
        self.limits = limit::compile(document, incidents);
        for &at in &scope.connections {
            let connection = &mut self.connections[at];
            connection.configure(document);
            match (self.expiring.binary_search(&at), connection.expires()) {
                (Ok(place), false) => _ = self.expiring.remove(place),
                (Err(place), true) => self.expiring.insert(place, at),
                _ => {}
            }
        }
        let mut context = Context {
            document,
            index,
            incidents,
            limits: &self.limits,
            numbering: &mut self.numbering,
            fast_paths: self.fast_paths,
        };
        // Runners come last, after all that they run.
        for &at in &scope.components {
            self.components[at] = Arc::new(match &self.components[at].behaviour {
                Behaviour::Stateless(it) => {
                    let (group, all) = (it.group, it.all.clone());
                    let (components, connections) = (&mut self.components, &mut self.connections);
                    stateless::runner(document, index, (group, all), at, components, connections)
                }
                _ => Component::new(&mut context, at),
            });
        }
    }

    pub fn target(&self, id: &Id) -> Option<Target> {
        let component = self.index.components.get(id).copied();
        let limit = || self.index.limits.get(id).copied().map(Target::Limit);
        component.map(Target::Component).or_else(limit)
    }

    /// The connection with this id, or all that are inside the group with it.
    pub fn connections_of(&self, id: &Id) -> Vec<usize> {
        let index = &self.index;
        let Some(&group) = index.groups.get(id) else {
            return Vec::from_iter(index.connections.get(id).copied());
        };
        let all = self.document.connections.iter().enumerate();
        let inside = all.filter(|(_, it)| index.ancestry(&it.group).any(|at| at == group));
        inside.map(|it| it.0).collect()
    }

    /// The index of a component's unit on a node.
    #[inline]
    pub fn unit(&self, node: usize, component: usize) -> usize {
        node * self.components.len() + component
    }
}

fn gates(document: &Document, index: &Index, connections: &mut [Connection]) -> Vec<Gate> {
    let mut gates = vec![Gate::default(); document.groups.len()];
    // The root's ports have no group to be gated from.
    for (gate, group) in gates.iter_mut().zip(&document.groups).skip(1) {
        // A stateless group admits data in its own way.
        if group.concurrency == Concurrency::Unbounded
            || document.stateless_group(index, &group.id).is_some()
        {
            continue;
        }
        gate.concurrency = group.concurrency;
        gate.batch_output = group.outbound_policy == OutboundPolicy::Batch;
    }
    if gates
        .iter()
        .all(|gate| gate.concurrency == Concurrency::Unbounded)
    {
        return gates;
    }

    for (at, component) in document.components.iter().enumerate() {
        let gate = &mut gates[index.groups[&component.group]];
        if matches!(component.kind, Kind::InputPort | Kind::OutputPort) {
            gate.ports.push(at);
        }
        if component.kind == Kind::InputPort {
            gate.entries.extend(&index.inputs[at]);
        }
    }
    for (connection, written) in connections.iter_mut().zip(&document.connections) {
        let destination = &document.components[index.ends[connection.index].1];
        for group in index.ancestry(&written.group) {
            if gates[group].concurrency != Concurrency::Unbounded {
                let leaves = destination.kind == Kind::OutputPort
                    && destination.group == document.groups[group].id;
                gates[group].inside.push((connection.index, leaves));
                connection.gates.push(group);
            }
        }
    }
    gates
}
