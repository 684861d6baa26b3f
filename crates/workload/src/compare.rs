//! What NiFi measured, beside what the simulation makes of it.

use headroom_flow::{Document, Index, Measured, Time};
use headroom_sim::{History, Simulation};

/// Enough for five minutes of all but a flood, which shows its rates much sooner.
const EVENTS: u64 = 5_000_000;

/// The five minutes before the newest measurement as measured, and the five after it as simulated.
pub fn compare(document: &Document) -> Vec<[Measured; 2]> {
    let index = Index::new(document);
    let mut simulation = Simulation::new(document);
    simulation.advance(Time::from_secs(300), EVENTS, &mut History::default());
    let seconds = simulation.now().secs().max(1e-9);
    let pair = |measured: &Measured| {
        let status = simulation.connection(*index.connections.get(&measured.connection)?, None);
        let simulated = Measured {
            connection: measured.connection.clone(),
            input: status.total.input.count as f64 / seconds,
            output: status.total.output.count as f64 / seconds,
            queued: status.queued.count,
        };
        Some([measured.clone(), simulated])
    };
    let newest = document.measurements.last().into_iter();
    newest
        .flat_map(|it| &it.connections)
        .filter_map(pair)
        .collect()
}
