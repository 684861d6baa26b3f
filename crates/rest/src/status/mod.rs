//! NiFi's recursive process-group status reply, from a simulation.

mod object;
mod snapshots;

use headroom_flow::{Component, Document, Index, Kind};
use headroom_forecast::Statistics;
use headroom_sim::{Amount, Simulation, Work};

use object::Object;

/// The prediction for a connection, on one node or merged. `None` when analytics is off.
pub type Predictions<'a> = &'a dyn Fn(usize, Option<usize>) -> Option<Statistics>;

/// As NiFi's `TimeAdapter` writes it: `14:03:27 UTC`.
pub fn time_of_day(epoch_millis: i64) -> String {
    let second = epoch_millis.div_euclid(1_000).rem_euclid(86_400);
    format!(
        "{:02}:{:02}:{:02} UTC",
        second / 3_600,
        second / 60 % 60,
        second % 60
    )
}

/// What is directly in a group.
#[derive(Clone, Default)]
struct Members {
    groups: Vec<usize>,
    components: Vec<usize>,
    connections: Vec<usize>,
}

/// A group's figures that include those of the groups in it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sums {
    pub queued: Amount,
    pub transferred: Amount,
    received: Amount,
    sent: Amount,
    pub work: Work,
    cpu_nanos: u64,
    pub threads: u64,
}

pub struct StatusReply<'a> {
    simulation: &'a Simulation,
    document: &'a Document,
    predictions: Predictions<'a>,
    index: Index,
    members: Vec<Members>,
}

impl<'a> StatusReply<'a> {
    pub fn new(simulation: &'a Simulation, predictions: Predictions<'a>) -> Self {
        Self::named(simulation.document(), simulation, predictions)
    }

    /// With the names of `document`. A rename does not rebuild a simulation, so its own can be old.
    pub fn named(
        document: &'a Document,
        simulation: &'a Simulation,
        predictions: Predictions<'a>,
    ) -> Self {
        let index = Index::new(document);
        let mut members = vec![Members::default(); document.groups.len()];
        for (at, parent) in index.parents.iter().enumerate() {
            parent
                .iter()
                .for_each(|&parent| members[parent].groups.push(at));
        }
        for (at, component) in document.components.iter().enumerate() {
            members[index.groups[&component.group]].components.push(at);
        }
        for (at, connection) in document.connections.iter().enumerate() {
            members[index.groups[&connection.group]]
                .connections
                .push(at);
        }
        Self {
            simulation,
            document,
            predictions,
            index,
            members,
        }
    }

    /// The JSON reply for the group at this index, where 0 is the root. A cluster's is nodewise.
    pub fn of_group(&self, at: usize) -> String {
        let group = &self.document.groups[at];
        let now = self.document.instant(self.simulation.now());
        let mut status = Object::default();
        status
            .text("id", group.id.as_str())
            .text("name", &group.name)
            .text("statsLastRefreshed", &time_of_day(now));
        status.raw(
            "aggregateSnapshot",
            &self.group(at, None, &mut Sums::default()),
        );
        let nodes = self.document.cluster.nodes.len();
        if nodes > 1 {
            let share = |node: usize| {
                Object::default()
                    .text("nodeId", &format!("node-{}", node + 1))
                    .text("address", &format!("node-{}", node + 1))
                    .raw("apiPort", &8443)
                    .raw(
                        "statusSnapshot",
                        &self.group(at, Some(node), &mut Sums::default()),
                    )
                    .end()
            };
            status.list("nodeSnapshots", &(0..nodes).map(share).collect::<Vec<_>>());
        }
        Object::default()
            .raw("processGroupStatus", &status.end())
            .raw("canRead", &true)
            .end()
    }

    /// Also adds the group's sums to those of its parent, `outer`.
    fn group(&self, at: usize, node: Option<usize>, outer: &mut Sums) -> String {
        let (group, members) = (&self.document.groups[at], &self.members[at]);
        let mut sums = Sums::default();
        let [
            mut connections,
            mut processors,
            mut groups,
            mut remotes,
            mut inputs,
            mut outputs,
        ]: [Vec<String>; 6] = Default::default();
        let (mut input, mut output) = (Amount::default(), Amount::default());
        let entry = |id: &headroom_flow::Id, key: &str, snapshot: String| {
            Object::default()
                .text("id", id.as_str())
                .raw(key, &snapshot)
                .raw("canRead", &true)
                .end()
        };

        for &at in &members.connections {
            sums.add_connection(&self.simulation.connection(at, node));
            connections.push(entry(
                &self.document.connections[at].id,
                "connectionStatusSnapshot",
                self.connection(at, node),
            ));
        }
        for &at in &members.components {
            let (component, status) = (
                &self.document.components[at],
                self.simulation.component(at, node),
            );
            sums.add(component, &status);
            let (list, key) = match component.kind {
                Kind::Funnel => continue,
                Kind::Processor => (&mut processors, "processorStatusSnapshot"),
                Kind::InputPort => {
                    input += status.recent.output;
                    (&mut inputs, "portStatusSnapshot")
                }
                Kind::OutputPort => {
                    output += status.recent.input;
                    (&mut outputs, "portStatusSnapshot")
                }
            };
            list.push(entry(
                &component.id,
                key,
                snapshots::component(component, &status),
            ));
        }
        for &at in &members.groups {
            let child = &self.document.groups[at];
            match child.remote {
                true => remotes.push(entry(
                    &child.id,
                    "remoteProcessGroupStatusSnapshot",
                    self.remote_group(at, node, &mut sums),
                )),
                false => groups.push(entry(
                    &child.id,
                    "processGroupStatusSnapshot",
                    self.group(at, node, &mut sums),
                )),
            }
        }
        outer.include(&sums);

        let mut snapshot = Object::default();
        snapshot
            .text("id", group.id.as_str())
            .text("name", &group.name)
            .list("connectionStatusSnapshots", &connections)
            .list("processorStatusSnapshots", &processors)
            .list("processGroupStatusSnapshots", &groups)
            .list("remoteProcessGroupStatusSnapshots", &remotes)
            .list("inputPortStatusSnapshots", &inputs)
            .list("outputPortStatusSnapshots", &outputs)
            .raw("statelessActiveThreadCount", &0)
            .amount("In", "input", input)
            .queued(sums.queued);
        snapshots::content(&mut snapshot, &sums.work)
            .amount("Out", "output", output)
            .amount("Transferred", "transferred", sums.transferred)
            .amount("Received", "received", sums.received)
            .amount("Sent", "sent", sums.sent)
            .raw("processingNanos", &sums.work.task_nanos);
        snapshots::threads(
            &mut snapshot,
            group.id.as_str(),
            sums.threads,
            sums.cpu_nanos,
        )
        .end()
    }

    fn remote_group(&self, at: usize, node: Option<usize>, outer: &mut Sums) -> String {
        let group = &self.document.groups[at];
        let (mut sums, mut transmitting) = (Sums::default(), false);
        for &port in &self.members[at].components {
            let status = self.simulation.component(port, node);
            transmitting |= status.run_status == headroom_sim::RunStatus::Running;
            sums.add(&self.document.components[port], &status);
        }
        outer.include(&sums);
        Object::default()
            .text("id", group.id.as_str())
            .text(
                "groupId",
                group.parent.as_ref().map_or("", |id| id.as_str()),
            )
            .text("name", &group.name)
            .text("targetUri", "")
            .text(
                "transmissionStatus",
                if transmitting {
                    "Transmitting"
                } else {
                    "NotTransmitting"
                },
            )
            .raw("activeThreadCount", &sums.threads)
            .amount("Sent", "sent", sums.sent)
            .amount("Received", "received", sums.received)
            .end()
    }
}

impl Sums {
    pub fn add_connection(&mut self, status: &headroom_sim::ConnectionStatus) {
        self.queued += status.queued;
        self.transferred += status.recent.input + status.recent.output;
    }

    pub fn add(&mut self, component: &Component, status: &headroom_sim::ComponentStatus) {
        self.threads += u64::from(status.active_threads);
        if component.processor.is_none() {
            return;
        }
        self.work += status.recent;
        self.cpu_nanos = self.cpu_nanos.saturating_add(status.recent_cpu_nanos);
        if status.outside.is_some() {
            self.received += status.recent.output;
        } else if component.kind != Kind::Processor {
            self.sent += status.recent.input;
        }
    }

    fn include(&mut self, inner: &Self) {
        self.queued += inner.queued;
        self.transferred += inner.transferred;
        self.received += inner.received;
        self.sent += inner.sent;
        self.work += inner.work;
        self.cpu_nanos = self.cpu_nanos.saturating_add(inner.cpu_nanos);
        self.threads += inner.threads;
    }
}
