//! What the page shows of one moment.

use headroom_flow::Time;
use headroom_forecast::Forecast;
use headroom_sim::{
    Activity, Amount, ComponentStatus, ConnectionStatus, Fill, FlowControl, LimitStatus,
    ListedFlowFile, NodeStatus, RunStatus, Totals, Work,
};
use serde::{Deserialize, Serialize};

use crate::run::Stop;

/// One group's canvas, the clock and the selection. Each list is in order of `index`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub now: Time,
    /// How far this run has ever been played.
    pub furthest: Time,
    pub stop: Stop,
    /// The events that the request took.
    pub spent: u64,
    /// Those in the group, and the ports of child groups that its connections reach.
    pub components: Vec<ComponentFrame>,
    pub connections: Vec<ConnectionFrame>,
    /// The child groups.
    pub groups: Vec<GroupFrame>,
    /// The full connections of the whole flow.
    pub full: Vec<usize>,
    /// How many of them hold their source, or were the last to do so.
    pub holding: usize,
    /// The root group.
    pub whole: GroupFrame,
    pub totals: Totals,
    pub nodes: Vec<NodeStatus>,
    /// One for each limit of the document.
    pub limits: Vec<super::LimitLoad>,
    /// When queues filled, up to `furthest`. Of very many, an even choice.
    pub fills: Vec<Fill>,
    /// From when an earlier future is kept as a ghost.
    pub ghost_from: Option<Time>,
    /// How far the ghost has been played.
    pub ghost_until: Time,
    pub detail: Option<Detail>,
    /// Empty unless the view asks for it.
    pub pipes: super::PipesFrame,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ComponentFrame {
    pub index: usize,
    pub run_status: RunStatus,
    /// It stays `Held` while a queue hovers at its threshold.
    pub activity: Activity,
    /// The connection that holds it, while it is `Held`.
    pub held_by: Option<usize>,
    pub active_threads: u32,
    /// The last five minutes.
    pub recent: Work,
    /// Lag or buffered messages before a source, and what it has lost.
    pub waiting_outside: u64,
    pub lost: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ConnectionFrame {
    pub index: usize,
    pub queued: Amount,
    /// Of the fullest node. There is none while that threshold is off.
    pub percent_count: Option<u8>,
    pub percent_bytes: Option<u8>,
    /// It stays set while the queue hovers at its threshold.
    pub full: bool,
    pub pressure: Option<Pressure>,
    /// The head of the queue is penalised.
    pub penalized: bool,
    /// FlowFiles are on their way to another node.
    pub balancing: bool,
    /// FlowFiles in and out over the whole run. Two frames give the movement between them.
    pub entered: u64,
    pub left: u64,
    /// There is none while prediction is off.
    pub forecast: Option<Forecast>,
}

/// What a full queue does to its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pressure {
    /// The source is not scheduled on any node.
    Holds,
    /// The queue is full on so many nodes, and the source goes on running on others.
    OnSomeNodes(usize),
    /// The queue is full on so many nodes, and the source runs on none of them.
    OnOtherNodes(usize),
    /// The source sends to its other queues.
    Bypassed,
    /// The source is also the destination.
    Loop,
}

/// Sums over a group and all the groups in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupFrame {
    pub index: usize,
    pub queued: Amount,
    /// The last five minutes. In and Out are what crossed its ports.
    pub recent: Work,
    pub active_threads: u32,
    pub running: u32,
    pub stopped: u32,
    pub invalid: u32,
    pub disabled: u32,
    /// The ports of remote groups.
    pub transmitting: u32,
    pub not_transmitting: u32,
    pub held: u32,
    pub full: u32,
    /// The highest bar inside.
    pub fullest_percent: u8,
}

/// The selection. `nodes` is empty unless the flow runs on a cluster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    Component(Box<ComponentDetail>),
    Connection(Box<ConnectionDetail>),
    Group(GroupFrame),
    Limit(Box<LimitDetail>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LimitDetail {
    pub index: usize,
    pub status: LimitStatus,
    /// Empty too for a limit that the cluster shares.
    pub nodes: Vec<LimitStatus>,
    pub load: super::LimitLoad,
    /// In the order of the document.
    pub users: Vec<LimitUser>,
    /// How far back `load` and `users` reach.
    pub covers: u64,
}

/// The mean numbers of a processor's tasks that have their turn at a limit, and that lack one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LimitUser {
    pub holding: f64,
    pub waiting: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComponentDetail {
    pub index: usize,
    /// Its `activity` and `held_by` are as steady as those of [`ComponentFrame`].
    pub status: ComponentStatus,
    pub nodes: Vec<ComponentStatus>,
    pub flow_control: FlowControl,
    /// The share of its time in each of [`Activity::ALL`] from `since` until now.
    pub shares: [f32; Activity::COUNT],
    pub since: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConnectionDetail {
    pub index: usize,
    /// Its `full` is as steady as that of [`ConnectionFrame`].
    pub status: ConnectionStatus,
    pub pressure: Option<Pressure>,
    pub nodes: Vec<ConnectionStatus>,
    pub listing: Vec<ListedFlowFile>,
}

impl Frame {
    pub fn component(&self, index: usize) -> Option<&ComponentFrame> {
        let found = self.components.binary_search_by_key(&index, |it| it.index);
        found.ok().map(|at| &self.components[at])
    }

    pub fn connection(&self, index: usize) -> Option<&ConnectionFrame> {
        let found = self.connections.binary_search_by_key(&index, |it| it.index);
        found.ok().map(|at| &self.connections[at])
    }

    pub fn group(&self, index: usize) -> Option<&GroupFrame> {
        let found = self.groups.binary_search_by_key(&index, |it| it.index);
        found.ok().map(|at| &self.groups[at])
    }
}
