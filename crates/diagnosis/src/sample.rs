//! The figures of one moment. A copy of the simulation would be many times larger.

use headroom_flow::Time;
use headroom_sim::{ComponentStatus, ConnectionStatus, FlowControl, LimitStatus, Simulation};

/// Each list has the merged figures, and in a cluster those of each node after them.
pub(crate) struct Sample {
    now: Time,
    layers: usize,
    components: Vec<ComponentStatus>,
    connections: Vec<ConnectionStatus>,
    /// These two are only merged.
    pub controls: Vec<FlowControl>,
    pub limits: Vec<LimitStatus>,
}

impl Sample {
    pub fn of(simulation: &Simulation) -> Self {
        let document = simulation.document();
        let layers = match document.cluster.nodes.len() {
            1 => 1,
            nodes => nodes + 1,
        };
        let places = |count| {
            (0..count * layers).map(move |it: usize| (it / layers, (it % layers).checked_sub(1)))
        };
        Self {
            now: simulation.now(),
            layers,
            components: places(document.components.len())
                .map(|(at, node)| simulation.component(at, node))
                .collect(),
            connections: places(document.connections.len())
                .map(|(at, node)| simulation.connection(at, node))
                .collect(),
            controls: (0..document.components.len())
                .map(|at| simulation.flow_control(at, None))
                .collect(),
            limits: (0..document.limits.len())
                .map(|at| simulation.limit(at, None))
                .collect(),
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    fn place(&self, at: usize, node: Option<usize>) -> usize {
        at * self.layers + node.map_or(0, |node| (node + 1) % self.layers)
    }

    pub fn component(&self, at: usize, node: Option<usize>) -> ComponentStatus {
        self.components[self.place(at, node)]
    }

    pub fn connection(&self, at: usize, node: Option<usize>) -> ConnectionStatus {
        self.connections[self.place(at, node)]
    }
}
