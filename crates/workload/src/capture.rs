//! What one NiFi said at one moment, before it is matched to a flow. Ids are NiFi's live ones,
//! as in the status reply.

use std::collections::BTreeSet;

use headroom_flow::Document;
use headroom_sim::Amount;

use crate::reply::{Reply, Tally};

/// Only the status is sure to be there.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    /// The settings under which it was measured. Without them, they are those of the flow that
    /// it is added to.
    pub definition: Option<Document>,
    pub status: Reply,
    pub processors: Vec<History<ProcessorSnapshot>>,
    pub connections: Vec<History<ConnectionSnapshot>>,
    pub diagnostics: Option<Diagnostics>,
    /// The Maximum Timer Driven Thread Count, which holds for each node.
    pub threads: Option<u32>,
    pub version: Option<String>,
    /// Oldest first.
    pub bulletins: Vec<Bulletin>,
}

impl Capture {
    /// The last warning or error of each component, newest first.
    pub fn newest_bulletins(&self) -> Vec<&Bulletin> {
        let mut sources = BTreeSet::new();
        let grave = self
            .bulletins
            .iter()
            .rev()
            .filter(|it| it.level > Level::Info);
        grave.filter(|it| sources.insert(&it.source_id)).collect()
    }
}

impl From<Reply> for Capture {
    fn from(status: Reply) -> Self {
        Self {
            status,
            ..Self::default()
        }
    }
}

/// A component's status history, summed over the nodes.
#[derive(Clone, Debug)]
pub struct History<S> {
    pub id: String,
    /// Oldest first, each with its time in milliseconds since 1970.
    pub snapshots: Vec<(i64, S)>,
    /// How many nodes the reply lists. Only a cluster lists any.
    pub nodes: usize,
}

/// The five minutes before a snapshot.
#[derive(Clone, Copy, Debug)]
pub struct ProcessorSnapshot {
    pub tally: Tally,
    /// FlowFiles that it dropped or sent to an auto-terminated relationship.
    pub removed: u64,
}

/// The level at a snapshot, and the five minutes before it.
#[derive(Clone, Copy, Debug)]
pub struct ConnectionSnapshot {
    pub queued: Amount,
    pub input: Amount,
    pub output: Amount,
}

/// NiFi's system diagnostics.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    /// A cluster adds up its nodes' cores, load, heap and disks here.
    pub total: Machine,
    /// Empty unless a cluster was asked nodewise. Each has the name that the status gives it.
    pub nodes: Vec<(String, Machine)>,
}

#[derive(Clone, Debug, Default)]
pub struct Machine {
    pub cores: Option<u32>,
    pub load_average: Option<f64>,
    pub heap: Option<Space>,
    pub flowfile_repository: Option<Space>,
    pub content_repositories: Vec<Space>,
    pub uptime_seconds: Option<u64>,
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    pub used: u64,
    pub total: u64,
}

#[derive(Clone, Debug)]
pub struct Bulletin {
    /// Of a processor, a controller service or a group. Empty for NiFi itself.
    pub source_id: String,
    pub source_name: String,
    pub level: Level,
    /// On NiFi's own clock, as in the status reply.
    pub second_of_day: Option<i64>,
    /// It can quote data. Show it to the user who opened it, and never put it in a document.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Info,
    Warning,
    Error,
}
