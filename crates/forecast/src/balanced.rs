//! The input of each node's part of a load-balanced connection.
//!
//! NiFi counts a balanced FlowFile as input on the node that sends it, and as output on the node
//! that receives it. A node's own sums then say nothing of how its queue moves.

use crate::{Measure, SUM_WINDOW, Sample, sample::level_at};

/// Replaces each node's input with what stayed on that node or reached it: its output plus its
/// change in level. The histories must have the same timestamps. The total input does not change.
pub fn input_by_node(histories: &mut [Vec<Sample>]) {
    for at in 0..histories.first().map_or(0, Vec::len) {
        let start = histories[0][at].timestamp - SUM_WINDOW;
        let before: Vec<_> = (histories.iter())
            .map(|history| level_at(history, start).unwrap_or_default())
            .collect();
        for measure in Measure::ALL {
            let (mut unexplained, mut all_held) = (0.0, 0.0);
            let mut parts = Vec::with_capacity(histories.len());
            for (history, before) in histories.iter().zip(&before) {
                let (now, before) = (history[at][measure], before[measure] as f64);
                let received = now.output as f64 + now.queued as f64 - before;
                let held = now.queued as f64 + before + 1.0;
                unexplained += now.input as f64 - received;
                all_held += held;
                parts.push((received, held));
            }
            // The rest was emptied or expired, which happens where FlowFiles wait.
            for (history, (received, held)) in histories.iter_mut().zip(parts) {
                history[at][measure].input =
                    (received + unexplained * held / all_held + 0.5) as u64;
            }
        }
    }
}
