//! How long a run to judge a flow by.

use headroom_flow::{Action, Document, Time};
use serde::{Deserialize, Serialize};

use crate::{
    graph::Graph,
    load::{cycle, last_change},
    runner::{Extent, MINUTE},
    trials::CYCLES,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Length {
    /// An hour or six cycles of the load, beyond the last change in the script or in a rate. It is
    /// less if the flow is very busy.
    Usual,
    Exactly(Time),
}

impl Length {
    pub(crate) fn extent(self, document: &Document, graph: &Graph) -> Extent {
        let moments = document.script.iter().flat_map(|entry| {
            let lasting = match entry.action {
                Action::Incident {
                    lasting: Some(it), ..
                } => it.nanos(),
                _ => 0,
            };
            [entry.time(), entry.time() + lasting]
        });
        let cycle = cycle(document, &|at| graph.is_source(document, at));
        let least = (10 * MINUTE).max(CYCLES * cycle);
        match self {
            Self::Usual => {
                let moments = moments.chain([last_change(document)]);
                let settled = moments.filter(|&it| it.nanos() < u64::MAX / 2).max();
                let settled = settled.unwrap_or_default();
                Extent {
                    settled,
                    until: settled + least.max(60 * MINUTE),
                    cycle,
                    least,
                    soft: 10_000_000,
                    hard: 40_000_000,
                }
            }
            Self::Exactly(until) => Extent {
                settled: moments.filter(|&it| it < until).max().unwrap_or_default(),
                until,
                cycle,
                least,
                soft: u64::MAX,
                hard: u64::MAX,
            },
        }
    }
}
