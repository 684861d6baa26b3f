//! A measurement, by the places that its parts have in a flow.

use headroom_flow::{
    Document, Execution, Index, Kind,
    measurement::{MeasuredComponent, MeasuredConnection, Measurement, Work},
};

use crate::assume::interval;

/// A queue this full has held its source back, or is about to.
pub(crate) const NEARLY_FULL: f64 = 90.0;

pub(crate) struct Figures<'a> {
    /// With the settings under which it was measured.
    pub flow: &'a Document,
    pub index: &'a Index,
    pub measurement: &'a Measurement,
    pub components: Vec<Option<&'a MeasuredComponent>>,
    pub connections: Vec<Option<&'a MeasuredConnection>>,
}

/// What a measurement shows of one processor and its surroundings.
pub(super) struct Evidence<'a> {
    pub work: Work,
    /// The time that the counts cover.
    pub seconds: f64,
    /// Each outgoing connection that is in the reply, with its relationships.
    pub outputs: Vec<(Vec<String>, &'a MeasuredConnection)>,
    /// The relationships of those that are not.
    pub unseen: Vec<String>,
    /// Some output is full.
    pub held: bool,
    /// More waits for it than it took in a tenth of the window.
    pub backed_up: bool,
    /// Between triggers, in seconds.
    pub interval: f64,
    /// Its concurrent tasks over all the nodes that run it.
    pub tasks: f64,
    pub nodes: f64,
}

impl<'a> Figures<'a> {
    pub fn new(flow: &'a Document, index: &'a Index, measurement: &'a Measurement) -> Self {
        let mut components = vec![None; flow.components.len()];
        for it in &measurement.components {
            if let Some(&at) = index.components.get(&it.id) {
                components[at] = Some(it);
            }
        }
        let mut connections = vec![None; flow.connections.len()];
        for it in &measurement.connections {
            if let Some(&at) = index.connections.get(&it.id) {
                connections[at] = Some(it);
            }
        }
        Self {
            flow,
            index,
            measurement,
            components,
            connections,
        }
    }

    pub fn is_held(&self, at: usize) -> bool {
        self.index.outputs[at].iter().any(|&it| self.is_full(it))
    }

    pub fn is_full(&self, connection: usize) -> bool {
        self.connections[connection].is_some_and(|it| it.traffic.percent >= NEARLY_FULL)
    }

    /// Whether the file does not give one of a component's settings.
    pub fn is_unresolved(&self, at: usize) -> bool {
        let mut all = self.flow.source.iter().flat_map(|it| &it.unresolved);
        all.any(|it| it.owner == self.flow.components[at].id)
    }

    /// The FlowFiles in a component's incoming connections.
    pub fn waiting(&self, at: usize) -> f64 {
        let inputs = self.index.inputs[at].iter();
        let queued = inputs.filter_map(|&it| self.connections[it]?.traffic.queued);
        queued.map(|it| it.count as f64).sum()
    }

    pub(super) fn evidence(&self, at: usize) -> Option<Evidence<'a>> {
        let (flow, component) = (self.flow, &self.flow.components[at]);
        let processor = component.processor.as_ref()?;
        let (mut outputs, mut unseen) = (Vec::new(), Vec::new());
        for &output in &self.index.outputs[at] {
            let names = flow.connections[output].relationships.clone();
            match self.connections[output].filter(|it| it.traffic.input.is_some()) {
                Some(entry) => outputs.push((names, entry)),
                None => unseen.extend(names),
            }
        }
        let work = match component.kind {
            Kind::Processor => self.components[at]?.work?,
            // A port reports no tasks, and a remote one nothing, but its connection shows its rate.
            _ => Work {
                output: outputs.first()?.1.traffic.input?,
                ..Work::default()
            },
        };
        let nodes = match processor.schedule.execution {
            Execution::All => (self.measurement.nodes).unwrap_or(flow.cluster.nodes.len() as u64),
            Execution::Primary => 1,
        } as f64;
        let stateless = (flow.stateless_group(self.index, &component.group))
            .and_then(|group| flow.groups[group].stateless.as_ref());
        let each = match stateless {
            Some(group) => group.max_concurrent_tasks,
            None if processor.spec().serial => 1,
            None => processor.schedule.concurrent_tasks,
        };
        Some(Evidence {
            held: self.is_held(at),
            backed_up: self.waiting(at) > work.input.count as f64 / 10.0,
            interval: interval(flow, processor),
            tasks: nodes * each as f64,
            seconds: self.measurement.seconds(),
            work,
            outputs,
            unseen,
            nodes,
        })
    }
}
