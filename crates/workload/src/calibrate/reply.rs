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
    /// On NiFi's own clock.
    pub second_of_day: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct GroupEntry {
    pub id: String,
    pub name: String,
    pub parent: Option<usize>,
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
    pub tally: Option<Tally>,
}

/// A processor's last five minutes.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub input: Amount,
    pub output: Amount,
    pub tasks: u64,
    pub nanos: u64,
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
}
