//! A recursive status reply, before it is matched to a flow. Any figure may be missing.

use headroom_sim::{Amount, RunStatus};

/// What NiFi said about a flow at one moment.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The first is the group that was asked about.
    pub groups: Vec<GroupEntry>,
    pub components: Vec<ComponentEntry>,
    pub connections: Vec<ConnectionEntry>,
    /// 0 unless the reply is nodewise.
    pub nodes: usize,
    /// The address and port of each node, in the order of every entry's `nodes`.
    pub node_names: Vec<String>,
    /// On NiFi's own clock.
    pub second_of_day: Option<i64>,
}

impl Reply {
    /// Without `recursive=true`, NiFi lists nothing inside the child groups.
    pub fn is_recursive(&self) -> bool {
        self.groups.iter().skip(1).all(|group| group.listed)
    }
}

#[derive(Clone, Debug)]
pub struct GroupEntry {
    pub id: String,
    pub name: String,
    pub parent: Option<usize>,
    /// The reply says what is inside it.
    pub listed: bool,
    /// Those that a stateless group is using.
    pub stateless_threads: u64,
}

#[derive(Clone, Debug)]
pub struct ComponentEntry {
    pub id: String,
    pub name: String,
    pub group: usize,
    pub kind: headroom_flow::Kind,
    pub type_name: String,
    pub status: Option<RunStatus>,
    pub threads: u64,
    /// Threads that were told to end, and have not.
    pub terminated_threads: u64,
    pub tally: Option<Tally>,
    pub performance: Option<Performance>,
    /// Each node's own entry. Empty unless the reply is nodewise and every node lists it.
    pub nodes: Vec<ComponentEntry>,
}

/// A processor's last five minutes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub input: Amount,
    pub output: Amount,
    pub tasks: u64,
    pub nanos: u64,
    /// The part of `nanos` that was spent on a core, where NiFi tracks performance.
    pub cpu_nanos: Option<u64>,
    pub bytes_read: u64,
    pub bytes_written: u64,
}

/// Where else the time of a [`Tally`] went, in nanoseconds. NiFi tracks it only if
/// `nifi.performance.tracking.percentage` is above 0.
#[derive(Clone, Copy, Debug)]
pub struct Performance {
    pub content_read: u64,
    pub content_write: u64,
    pub session_commit: u64,
    pub garbage_collection: u64,
}

#[derive(Clone, Debug)]
pub struct ConnectionEntry {
    pub id: String,
    pub name: String,
    pub group: usize,
    pub source: String,
    pub destination: String,
    pub input: Option<Amount>,
    pub output: Option<Amount>,
    pub queued: Option<Amount>,
    /// Of the nearer threshold, on the fullest node.
    pub percent: f64,
    pub penalized: bool,
    /// Each node's own entry. Empty unless the reply is nodewise and every node lists it.
    pub nodes: Vec<ConnectionEntry>,
}
