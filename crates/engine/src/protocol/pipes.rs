//! What the pipes view shows beyond NiFi's figures.

use headroom_sim::{Activity, Amount};
use serde::{Deserialize, Serialize};

/// A few components and the connections between them, by their indexes, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub components: Vec<usize>,
    pub connections: Vec<usize>,
    /// The flow is too large to show whole.
    pub is_partial: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PipesFrame {
    pub tanks: Vec<TankFrame>,
    pub tasks: Vec<TasksFrame>,
    /// As far as the components of the frame use them.
    pub threads: LimitLoad,
}

/// The means of the last half minute or so, over the whole cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LimitLoad {
    /// 0 in an outage.
    pub capacity: u64,
    pub used: f64,
    pub waiting: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TankFrame {
    /// Of the connection.
    pub index: usize,
    /// FlowFiles a second, over the last few seconds in which any moved.
    pub entering: f64,
    pub leaving: f64,
    /// For each of the two that is between bursts just now, its mean.
    pub lulls: [Option<f64>; 2],
    /// All that has ever entered, which tells how large its FlowFiles are while it is empty.
    pub entered: Amount,
    pub nodes: Vec<Contents>,
}

/// A queue on one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub queued: Amount,
    pub full: bool,
    /// Parts of `queued`.
    pub in_flight: u64,
    pub penalized: u64,
    pub swapped: u64,
}

/// How a component's tasks have spent the last half minute or so.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TasksFrame {
    /// Of the component.
    pub index: usize,
    /// What they have mostly waited for, other than input.
    pub waits_for: Option<Activity>,
    /// For each node on which it runs.
    pub nodes: Vec<Load>,
    /// The FlowFiles a second that arrive outside NiFi for it.
    pub arriving: Option<f64>,
}

/// Shares of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Load {
    pub working: f64,
    /// For [`TasksFrame::waits_for`].
    pub waiting: f64,
}
