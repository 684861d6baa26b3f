//! What NiFi measured, beside what the fitted run makes of it.

use headroom_flow::{Document, Id, Index, Time};
use headroom_sim::{History, Simulation};
use serde::{Deserialize, Serialize};

/// Enough for five minutes of all but a flood, which shows its rates much sooner.
const EVENTS: u64 = 5_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub rows: Vec<Compared>,
}

/// A connection. Each pair is what was measured, and then what was simulated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub connection: Id,
    /// FlowFiles a second.
    pub input: [f64; 2],
    pub output: [f64; 2],
    /// At the measurement, and five minutes into the run.
    pub queued: [u64; 2],
    /// By more than a fifth, and by more than chance explains.
    pub differs: bool,
}

/// The five minutes before the newest measurement as measured, and the five after it as simulated.
pub fn compare(document: &Document) -> Comparison {
    let Some(measurement) = document.measurements.last() else {
        return Comparison::default();
    };
    let flow = document.as_measured(measurement);
    let index = Index::new(&flow);
    let mut simulation = Simulation::new(&flow);
    simulation.advance(Time::from_secs(300), EVENTS, &mut History::default());
    let seconds = simulation.now().secs().max(1e-9);
    let apart = |[one, other]: [f64; 2]| {
        let (gap, most) = (300.0 * (one - other).abs(), 300.0 * one.max(other));
        gap > most / 5.0 && gap > 4.0 * most.sqrt()
    };
    let rows = measurement.connections.iter().filter_map(|it| {
        let status = simulation.connection(*index.connections.get(&it.id)?, None);
        let input = [
            measurement.rate(it.traffic.input),
            status.total.input.count as f64 / seconds,
        ];
        let output = [
            measurement.rate(it.traffic.output),
            status.total.output.count as f64 / seconds,
        ];
        Some(Compared {
            connection: it.id.clone(),
            input,
            output,
            queued: [
                it.traffic.queued.unwrap_or_default().count,
                status.queued.count,
            ],
            differs: apart(input) || apart(output),
        })
    });
    Comparison {
        rows: rows.collect(),
    }
}
