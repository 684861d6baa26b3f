//! What a run reports. Lengths of time are nanoseconds; indexes are those of the document.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use crate::Time;

/// So many FlowFiles, and their content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Amount {
    pub count: u64,
    pub bytes: u64,
}

/// What passed through a connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Traffic {
    pub input: Amount,
    pub output: Amount,
}

/// What a component did: the four rows of its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Work {
    pub input: Amount,
    pub output: Amount,
    pub bytes_read: u64,
    pub bytes_written: u64,
    pub tasks: u64,
    pub task_nanos: u64,
    /// FlowFiles that ended here.
    pub removed: u64,
    /// The ages of those and of its output at their commit, summed.
    pub lineage_millis: u64,
}

impl Work {
    pub fn average_lineage_millis(&self) -> u64 {
        let count = self.output.count.saturating_add(self.removed);
        self.lineage_millis.checked_div(count).unwrap_or(0)
    }
}

/// What a component's tasks have waited for while they held a thread. It is part of their task time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Waits {
    pub pool_nanos: u64,
    pub server_nanos: u64,
    pub core_nanos: u64,
    /// FlowFiles that failed because a wait ran out. For a source, tasks.
    pub timed_out: u64,
}

/// Sums wrap, so that the difference of two running totals stays right however long the run.
macro_rules! sums {
    ($($name:ident { $($number:ident),* ; $($nested:ident),* })*) => {$(
        sums!($name, Add add, AddAssign add_assign, wrapping_add, $($number),* ; $($nested),*);
        sums!($name, Sub sub, SubAssign sub_assign, wrapping_sub, $($number),* ; $($nested),*);
    )*};
    ($name:ident, $op:ident $call:ident, $assign:ident $assign_call:ident, $wrapping:ident,
        $($number:ident),* ; $($nested:ident),*) => {
        impl $op for $name {
            type Output = Self;

            #[inline]
            fn $call(self, other: Self) -> Self {
                Self {
                    $($number: self.$number.$wrapping(other.$number),)*
                    $($nested: self.$nested.$call(other.$nested),)*
                }
            }
        }

        impl $assign for $name {
            #[inline]
            fn $assign_call(&mut self, other: Self) {
                *self = self.$call(other);
            }
        }
    };
}

sums! {
    Amount { count, bytes; }
    Traffic { ; input, output }
    Waits { pool_nanos, server_nanos, core_nanos, timed_out; }
    Work { bytes_read, bytes_written, tasks, task_nanos, removed, lineage_millis; input, output }
}

/// NiFi's `flowFileAvailability`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Availability {
    #[default]
    ActiveQueueEmpty,
    HeadOfQueuePenalized,
    FlowFileAvailable,
}

/// A connection on one node, or on all of them merged as `StatusMerger` does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConnectionStatus {
    pub queued: Amount,
    /// Of the fullest node. There is none while that threshold is off.
    pub percent_count: Option<u8>,
    pub percent_bytes: Option<u8>,
    /// Back pressure is applied on some node. The bar shows 100% slightly earlier.
    pub full: bool,
    pub availability: Availability,
    /// The last five minutes.
    pub recent: Traffic,
    /// The whole run.
    pub total: Traffic,
    /// Of those queued: taken by the destination, which has not committed yet.
    pub in_flight: u64,
    /// Of those queued: swapped out, penalised, and waiting to go to another node.
    pub swapped: u64,
    pub penalized: u64,
    pub balancing: u64,
    pub expired: Amount,
    pub emptied: Amount,
    /// The most that it has held, on one node.
    pub peak: Amount,
    /// How long it has been full in all, on the node where that is longest.
    pub full_nanos: u64,
    /// The same, with the moments of room that a queue has while it hovers at its threshold.
    pub pressured_nanos: u64,
    /// The last moment at which it was full.
    pub last_full: Option<Time>,
}

/// `min(100, round(used / threshold * 100))`, as in `DtoFactory`.
pub fn percent_used(used: u64, threshold: u64) -> Option<u8> {
    (threshold > 0)
        .then(|| libm::floor(used as f64 / threshold as f64 * 100.0 + 0.5).min(100.0) as u8)
}

/// NiFi's `runStatus`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunStatus {
    #[default]
    Running,
    Stopped,
    Disabled,
    Invalid,
}

/// What a component is doing, or why it is doing nothing. Earlier variants say more.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Activity {
    /// By back pressure; [`ComponentStatus::held_by`] says which connection.
    Held,
    /// The content disk is full, and it writes content.
    DiskFull,
    WaitingForThread,
    /// These three hold a thread.
    WaitingForPool,
    WaitingForServer,
    WaitingForCore,
    Working,
    /// All that waits for it is penalised.
    Penalized,
    /// ControlRate has let out all that it may for now.
    Throttled,
    /// A merge holds FlowFiles in bins that are not ready.
    Binning,
    /// Wait has not had its signal.
    WaitingForSignal,
    /// A port, by its group's FlowFile concurrency or outbound policy.
    Gated,
    Yielded,
    WaitingForSchedule,
    /// There is nothing to read.
    Starved,
    /// A consumer has more tasks than there are partitions.
    NoPartition,
    #[default]
    Stopped,
    Invalid,
    Disabled,
    NotPrimary,
}

impl Activity {
    pub const COUNT: usize = 20;
    pub const ALL: [Self; Self::COUNT] = [
        Self::Held,
        Self::DiskFull,
        Self::WaitingForThread,
        Self::WaitingForPool,
        Self::WaitingForServer,
        Self::WaitingForCore,
        Self::Working,
        Self::Penalized,
        Self::Throttled,
        Self::Binning,
        Self::WaitingForSignal,
        Self::Gated,
        Self::Yielded,
        Self::WaitingForSchedule,
        Self::Starved,
        Self::NoPartition,
        Self::Stopped,
        Self::Invalid,
        Self::Disabled,
        Self::NotPrimary,
    ];

    /// Whether a task that does this has a thread, and so counts in NiFi's Tasks/Time.
    pub fn holds_thread(self) -> bool {
        (Self::WaitingForPool..=Self::Working).contains(&self)
    }

    /// A stable word.
    pub fn code(self) -> &'static str {
        [
            "held",
            "disk-full",
            "waiting-for-thread",
            "waiting-for-pool",
            "waiting-for-server",
            "waiting-for-core",
            "working",
            "penalized",
            "throttled",
            "binning",
            "waiting-for-signal",
            "gated",
            "yielded",
            "waiting-for-schedule",
            "starved",
            "no-partition",
            "stopped",
            "invalid",
            "disabled",
            "not-primary",
        ][self as usize]
    }
}

/// What a source has not read yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OutsideStatus {
    pub arrived: u64,
    /// Lag, or the fill of a listener's buffer. With TCP, also what its sender is holding back.
    pub waiting: u64,
    /// All that never got in.
    pub lost: u64,
    /// Of those lost: answered with HTTP 503, so that the caller knows.
    pub refused: u64,
}

/// A component on one node, or on all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ComponentStatus {
    pub run_status: RunStatus,
    pub activity: Activity,
    /// The full connection that holds it now, or that last did.
    pub held_by: Option<usize>,
    /// The last moment at which it was held. At a threshold, that comes and goes many times a second.
    pub last_held: Option<Time>,
    pub active_threads: u32,
    /// The last five minutes.
    pub recent: Work,
    /// The whole run.
    pub total: Work,
    /// Seconds spent in each of [`Activity::ALL`], summed over its tasks. The share of an activity is
    /// its part of the sum; subtract an earlier status for the shares of an interval.
    pub seconds_in: [f64; Activity::COUNT],
    /// Of the tasks in `recent` and `total`.
    pub recent_waits: Waits,
    pub total_waits: Waits,
    /// The part of their task time that was spent on a core.
    pub recent_cpu_nanos: u64,
    pub total_cpu_nanos: u64,
    /// The most FlowFiles that one task has made, and so held in the heap, before a commit.
    pub largest_session: u64,
    /// The cluster shares it.
    pub outside: Option<OutsideStatus>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeStatus {
    pub active_threads: u32,
    pub waiting_tasks: u32,
    /// On its content disk.
    pub content_bytes: u64,
    pub heap: HeapStatus,
}

/// What a node is asked for: by the tasks that run or wait for a thread, and by queued content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demand {
    pub threads: u64,
    pub cores: u64,
    pub disk: u64,
}

/// What FlowFiles take of a node's heap. The run goes on however much that is, where NiFi would fail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeapStatus {
    /// In active queues, bins and sessions.
    pub flowfiles: u64,
    pub bytes: u64,
    pub peak_bytes: u64,
    pub capacity: u64,
}

/// A shared limit on one node, or on all of them. One that the cluster shares is the same on each.
///
/// Subtract an earlier status for an interval. Who waits is in each user's [`ComponentStatus`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LimitStatus {
    /// 0 in an outage.
    pub capacity: u64,
    /// Connections, calls or requests under way, or partitions that are being read.
    pub used: u64,
    /// Tasks in line, or consumers that have no partition.
    pub waiting: u64,
    /// `used` and `waiting` summed over the seconds of the run. Not counted for partitions.
    pub used_seconds: f64,
    pub waited_seconds: f64,
    /// Tasks that have had their turn, or requests that were answered.
    pub served: u64,
    /// As [`Waits::timed_out`], or requests that expired with a 503.
    pub timed_out: u64,
    /// Requests that got a 503 at once, because the context map was full.
    pub refused: u64,
}

/// From a FlowFile's arrival outside NiFi, or else its making, to its delivery. In seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Latency {
    pub mean: f64,
    /// The percentiles are within 7%.
    pub median: f64,
    pub p95: f64,
    pub max: f64,
}

/// The FlowFiles that merges, or splits, have used up, and those that they made of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remade {
    pub replaced: Amount,
    pub made: Amount,
}

/// A stateless transaction works on a copy of its input, which stays queued until it commits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transacted {
    /// Of the derived FlowFiles.
    pub copied: Amount,
    /// Of the replaced ones: the inputs of those that committed, and what was inside those that did not.
    pub acknowledged: Amount,
    pub dropped: Amount,
}

/// Where the FlowFiles of the whole run came from and went.
///
/// `created + derived = queued + delivered + discarded + replaced + expired + emptied`, for both
/// FlowFiles and bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// By sources, and the backlogs that the run began with.
    pub created: Amount,
    /// Clones, parts, bundles and rewritten FlowFiles.
    pub derived: Amount,
    pub queued: Amount,
    /// Auto-terminated at the end of their way.
    pub delivered: Amount,
    /// Auto-terminated by a relationship that means failure.
    pub discarded: Amount,
    /// Gone because something was made of them: split, merged or rewritten.
    pub replaced: Amount,
    /// These three are parts of `derived` and `replaced`.
    pub copied: Amount,
    pub merged: Remade,
    pub split: Remade,
    pub transacted: Transacted,
    pub expired: Amount,
    pub emptied: Amount,
    pub outside: OutsideStatus,
    pub latency: Latency,
}

/// A line of NiFi's List Queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedFlowFile {
    /// From 1, in the order in which its node will read them.
    pub position: u32,
    pub node: u32,
    /// Stays with it along the flow.
    pub key: u64,
    pub size: u64,
    pub age: u64,
    pub lineage_duration: u64,
    /// 0 if it is not penalised.
    pub penalty_left: u64,
    pub urgent: bool,
}

/// Why [`crate::Simulation::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    Reached,
    /// The budget of events ran out first. Call again to go on.
    OutOfBudget,
    /// This connection holds more than can be simulated, so the run goes no further.
    Runaway(usize),
}
