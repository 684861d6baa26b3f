//! The fix for a content disk that fills.

use std::sync::Arc;

use headroom_flow::{Bytes, Connection, fields::Name};
use headroom_sim::{Activity, Simulation};

use crate::{Fix, Outcome, Setting, trials::Trials, window::Window};

/// Size thresholds that add up to half the disk, for the queues that took much of it and for those
/// into which their backlog would move.
fn thresholds(window: &Window) -> Option<Vec<Setting>> {
    let Window {
        document,
        graph,
        queues,
        ..
    } = window;
    let disk = document.cluster.content_disk?.0;
    let mut chosen = vec![false; graph.order.len()];
    let mut limited = Vec::new();
    for &at in graph.order.iter().rev() {
        for &input in &graph.index.inputs[at] {
            let peak = queues[input].end.peak.bytes;
            if peak > disk / 20 || (chosen[at] && peak > 0) {
                chosen[graph.index.ends[input].0] = true;
                limited.push(&document.connections[input]);
            }
        }
    }
    let each = Bytes(
        1 << (disk / 2)
            .checked_div(limited.len() as u64)?
            .checked_ilog2()?,
    );
    limited.retain(|it| it.size_threshold > each || it.size_threshold.0 == 0);
    let setting = |it: &&Arc<Connection>| Setting {
        owner: it.id.clone(),
        field: Some(Name::SizeThreshold.key()),
        from: it.size_threshold.to_string(),
        to: each.to_string(),
    };
    Some(limited.iter().rev().map(setting).collect()).filter(|_| !limited.is_empty())
}

impl Trials<'_> {
    /// Thresholds cannot empty a disk that is already full, so this runs again from the start.
    pub async fn spare_disk(&self) -> Option<Fix> {
        let settings = thresholds(self.base)?;
        let watched = self.with_from_start(&settings, self.limit).await;
        let blocked =
            |at| watched.end.component(at, None).seconds_in[Activity::DiskFull as usize] > 0.0;
        let delivered = |end: &Simulation| {
            end.totals().delivered.count as f64 * 1e9 / end.now().nanos().max(1) as f64
        };
        let outcome = match (0..self.document.components.len()).any(blocked) {
            true => Outcome::NoHelp,
            false => Outcome::Cures(Some(0)),
        };
        Some(Fix {
            rates: (delivered(self.base.simulation), delivered(&watched.end)),
            from_start: true,
            ..Fix::new(settings, outcome)
        })
    }
}
