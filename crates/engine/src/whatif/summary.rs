//! The figures by which two runs are compared.

use headroom_flow::{Id, Time};
use headroom_sim::{History, Latency, Simulation};
use serde::{Deserialize, Serialize};

/// A run from its start up to `time`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub time: Time,
    pub delivered: u64,
    pub latency: Latency,
    /// The most FlowFiles that one queue has held on one node, and which queue that was.
    pub peak_queue: u64,
    pub peak_connection: Option<Id>,
    /// How long the queue that was full longest has been full.
    pub back_pressure: u64,
    pub first_fill: Option<Time>,
    pub queued: u64,
    /// What waits outside NiFi.
    pub lag: u64,
    /// Dropped before a listener, expired in a queue, or auto-terminated as failed.
    pub lost: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// FlowFiles delivered a second.
    Throughput,
    /// The mean, in seconds.
    Latency,
    PeakQueue,
    /// In seconds.
    BackPressure,
    Lag,
    Lost,
}

impl Measure {
    pub const ALL: [Self; 6] = [
        Self::Throughput,
        Self::Latency,
        Self::PeakQueue,
        Self::BackPressure,
        Self::Lag,
        Self::Lost,
    ];

    /// A stable word.
    pub fn code(self) -> &'static str {
        [
            "throughput",
            "latency",
            "peak-queue",
            "back-pressure",
            "lag",
            "lost",
        ][self as usize]
    }
}

impl Summary {
    pub fn of(simulation: &Simulation, history: &History) -> Self {
        let (time, totals) = (simulation.now(), simulation.totals());
        let first_fill = history.fills().first().map(|fill| fill.time);
        let mut summary = Self {
            time,
            delivered: totals.delivered.count,
            latency: totals.latency,
            first_fill: first_fill.filter(|&filled| filled <= time),
            queued: totals.queued.count,
            lag: totals.outside.waiting,
            lost: totals.outside.lost + totals.expired.count + totals.discarded.count,
            ..Self::default()
        };
        for (at, connection) in simulation.document().connections.iter().enumerate() {
            let status = simulation.connection(at, None);
            summary.back_pressure = summary.back_pressure.max(status.pressured_nanos);
            if status.peak.count > summary.peak_queue {
                summary.peak_queue = status.peak.count;
                summary.peak_connection = Some(connection.id.clone());
            }
        }
        summary
    }

    /// There is no latency while nothing has been delivered.
    pub fn get(&self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Throughput => {
                Some(self.delivered as f64 * 1e9 / self.time.nanos().max(1) as f64)
            }
            Measure::Latency => (self.delivered > 0).then_some(self.latency.mean),
            Measure::PeakQueue => Some(self.peak_queue as f64),
            Measure::BackPressure => Some(self.back_pressure as f64 / 1e9),
            Measure::Lag => Some(self.lag as f64),
            Measure::Lost => Some(self.lost as f64),
        }
    }
}
