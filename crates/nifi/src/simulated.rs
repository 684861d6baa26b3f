//! A capture of a simulation, for tests of all that reads one. Its status goes through the reader
//! of NiFi's own replies.

use headroom_flow::{Document, Time};
use headroom_rest::StatusReply;
use headroom_sim::{History, Progress, Simulation};
use headroom_workload::{
    capture::{self, Capture, ConnectionSnapshot, Diagnostics, Machine, ProcessorSnapshot, Space},
    reply::Tally,
};

use crate::read_status;

/// Runs a flow and takes a snapshot of it every minute, as NiFi does.
pub struct SimulatedNifi {
    pub simulation: Simulation,
    processors: Vec<Vec<(i64, ProcessorSnapshot)>>,
    connections: Vec<Vec<(i64, ConnectionSnapshot)>>,
}

impl SimulatedNifi {
    /// `real` has the true workload, and may change its settings by its script.
    pub fn new(real: &Document) -> Self {
        Self {
            simulation: Simulation::new(real),
            processors: vec![Vec::new(); real.components.len()],
            connections: vec![Vec::new(); real.connections.len()],
        }
    }

    /// Runs on until so many seconds from the start. The capture has no definition and no bulletins.
    ///
    /// # Panics
    /// If the run cannot get there.
    pub fn capture_at(&mut self, seconds: u64) -> Capture {
        let until = Time::from_secs(seconds);
        while self.simulation.now() < until {
            let minute = Time::from_secs((self.simulation.now().whole_secs() / 60 + 1) * 60);
            let progress =
                (self.simulation).advance(minute.min(until), u64::MAX, &mut History::default());
            assert_eq!(progress, Progress::Reached);
            if minute <= until {
                self.take_snapshots();
            }
        }

        let (run, document) = (&self.simulation, self.simulation.document());
        let status = StatusReply::new(run, &|_, _| None).of_group(0);
        let status = read_status(status.as_bytes()).expect("our own reply is read");
        let nodes = &document.cluster.nodes;
        let listed = if nodes.len() > 1 { nodes.len() } else { 0 };
        let processors = (document.components.iter().zip(&self.processors))
            .filter(|(it, _)| it.processor.is_some())
            .map(|(it, snapshots)| history(it.id.as_str(), snapshots, listed));
        let connections = (document.connections.iter().zip(&self.connections))
            .map(|(it, snapshots)| history(it.id.as_str(), snapshots, listed));
        let total = Machine {
            cores: Some(nodes.iter().map(|it| it.cores as u32).sum()),
            heap: Some(Space {
                used: (0..nodes.len()).map(|at| run.node(at).heap.bytes).sum(),
                total: nodes.iter().map(|it| it.heap.0).sum(),
            }),
            uptime_seconds: Some(seconds),
            ..Machine::default()
        };
        Capture {
            processors: processors.collect(),
            connections: connections.collect(),
            diagnostics: Some(Diagnostics {
                total,
                nodes: Vec::new(),
            }),
            threads: Some(nodes[0].threads as u32),
            ..status.into()
        }
    }

    fn take_snapshots(&mut self) {
        let run = &self.simulation;
        let time = run.document().instant(run.now());
        for (at, snapshots) in self.processors.iter_mut().enumerate() {
            let status = run.component(at, None);
            let work = status.recent;
            let tally = Tally {
                input: work.input,
                output: work.output,
                tasks: work.tasks,
                nanos: work.task_nanos,
                cpu_nanos: Some(status.recent_cpu_nanos),
                bytes_read: work.bytes_read,
                bytes_written: work.bytes_written,
            };
            let removed = work.removed;
            snapshots.push((time, ProcessorSnapshot { tally, removed }));
        }
        for (at, snapshots) in self.connections.iter_mut().enumerate() {
            let status = run.connection(at, None);
            let snapshot = ConnectionSnapshot {
                queued: status.queued,
                input: status.recent.input,
                output: status.recent.output,
            };
            snapshots.push((time, snapshot));
        }
    }
}

/// NiFi keeps a day of them.
fn history<S: Clone>(id: &str, snapshots: &[(i64, S)], nodes: usize) -> capture::History<S> {
    capture::History {
        id: id.into(),
        snapshots: snapshots[snapshots.len().saturating_sub(1_440)..].to_vec(),
        nodes,
    }
}
