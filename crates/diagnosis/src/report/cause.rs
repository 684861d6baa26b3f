//! The kinds of finding.

use serde::{Deserialize, Serialize};

macro_rules! causes {
    ($($(#[$doc:meta])* $name:ident = $code:literal $key:literal,)*) => {
        /// Where it helps, a cause names its finding's `has` and then its `needs`. Those found by
        /// following full queues have the FlowFiles a second that pass, and those that should.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Cause {
            $($(#[$doc])* $name,)*
        }

        impl Cause {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// A stable word. Causes that differ only in their explanation share one.
            pub fn code(self) -> &'static str {
                [$($code),*][self as usize]
            }

            /// Its sentences are `finding-<key>` and `finding-<key>-title`.
            pub(crate) fn key(self) -> &'static str {
                [$($key),*][self as usize]
            }
        }
    };
}

// In the order in which findings of one severity are listed.
causes! {
    Runaway = "runaway" "runaway",
    /// Fewer than all the FlowFiles can be simulated.
    TooLarge = "too-large" "too-large",
    Hung = "stuck-step" "hung",
    RollsBack = "stuck-step" "rolls-back",
    /// The first FlowFile has no signal, and those behind it have theirs.
    WaitBlocked = "stuck-step" "wait-blocked",
    AwaitsOrder = "stuck-step" "awaits-order",
    /// It took nothing, and nothing says why.
    Stuck = "stuck-step" "stuck",
    /// These four have the share of their FlowFiles that were never merged.
    FragmentsApart = "nothing-delivered" "apart",
    SomeFragmentsApart = "data-discarded" "apart",
    BinsEvict = "too-few-bins" "evicts",
    BinsTimeOut = "data-discarded" "bins-time-out",
    NothingDelivered = "nothing-delivered" "undelivered",
    Locked = "loop-can-lock" "locked",
    BatchDeadlock = "group-deadlock" "batch-deadlock",
    MergeStalled = "merge-starved" "merge-stalled",
    Stopped = "stopped-step" "stopped",
    Disabled = "stopped-step" "disabled",
    Invalid = "stopped-step" "invalid",
    DeadEnd = "dead-end" "dead-end",
    /// The disk's size.
    DiskFull = "disk-full" "disk-full",
    TooFewThreads = "too-few-threads" "threads",
    TooFewCores = "too-few-cores" "cores",
    PoolExhausted = "pool-exhausted" "pool",
    /// The share of its FlowFiles that failed.
    PoolTimeouts = "pool-exhausted" "pool-timeouts",
    OutsideLimit = "outside-limit" "server",
    TooFewPartitions = "outside-limit" "partitions",
    /// The FlowFiles in a bundle.
    SmallBundles = "too-few-bins" "small-bundles",
    StatelessTasks = "slow-step" "stateless",
    /// NiFi shows a jam that the run does not explain.
    Backlog = "slow-step" "backlog",
    SlowNode = "slow-node" "slow-node",
    SlowWork = "slow-step" "slow-work",
    /// It idles for lack of input, and yet its queue fills.
    ShortOfRoom = "slow-step" "short-of-room",
    SlowSchedule = "slow-step" "slow-schedule",
    Yielding = "slow-step" "yielding",
    UnevenLoad = "slow-step" "uneven-load",
    SlowSource = "slow-step" "slow-source",
    Retrying = "penalized-queue" "retrying",
    Penalized = "penalized-queue" "penalized",
    NoSignal = "no-signal" "no-signal",
    MergeWaits = "merge-waits" "merge-waits",
    GroupGate = "group-gate" "group-gate",
    /// What passes and what is allowed, as shares of 1.
    ThrottleUnderRate = "throttle-under-rate" "under-rate",
    /// How many were lost.
    DataLost = "data-lost" "lost",
    /// How many were answered with 503.
    Refused = "data-lost" "refused",
    /// The same, in the context map.
    RequestsExpire = "data-lost" "requests",
    /// The share of its FlowFiles that expired.
    WaitExpires = "data-expired" "wait-expires",
    /// These two have the share of its FlowFiles that failed.
    Failures = "data-discarded" "failures",
    RetriedFailures = "penalized-queue" "retried",
    /// These three are what a bulletin says.
    NoAnswer = "outside-limit" "no-answer",
    OutOfMemory = "too-large" "out-of-memory",
    DiskReported = "disk-full" "disk-reported",
    NotReproduced = "not-reproduced" "not-reproduced",
    /// The heap, and what the FlowFiles took of it.
    HeapFull = "too-large" "heap",
    /// How many expired.
    DataExpired = "data-expired" "expired",
    /// How many failed into an auto-terminated relationship.
    DataDiscarded = "data-discarded" "discarded",
    Flood = "flooding-source" "flood",
    /// The FlowFiles that the queues admit, and those that a bin needs.
    MergeNeedsCount = "merge-starved" "merge-count",
    /// The same in bytes.
    MergeNeedsSize = "merge-starved" "merge-size",
    /// The FlowFiles that the queues admit, and the records that a bin needs.
    MergeNeedsRecords = "merge-starved" "merge-records",
    /// The FlowFiles that the queues admit, and those that unfinished bins can hold.
    MergeManyBins = "merge-starved" "merge-bins",
    /// The FlowFiles of a bin, and the bytes that they take of the heap.
    HugeBin = "too-large" "huge-bin",
    /// The requests a second.
    NeverAnswered = "data-lost" "unanswered",
    LoopCanLock = "loop-can-lock" "loop",
    /// The threshold, and the parts of one FlowFile.
    SplitOvershoots = "split-overshoot" "split",
    IdleDeadEnds = "dead-end" "dead-ends",
    UnlimitedQueues = "unlimited-queue" "unlimited",
    /// The disk's size, and the sum of the size thresholds.
    DiskOvercommitted = "disk-overcommitted" "disk",
    Throttle = "throttle" "throttle",
    WaitsForSignal = "waits-for-signal" "waits",
    Draining = "draining" "draining",
    /// The seconds for which a queue was full.
    PassingJam = "passing-jam" "passing",
    /// The same, for one that was still filling and emptying at the end of the run.
    RecurringJam = "passing-jam" "recurring",
    /// NiFi's history shows a queue that builds and drains.
    Pulses = "passing-jam" "pulses",
    /// The FlowFiles in a bundle, and its minimum.
    AgedBundles = "merge-waits" "aged-bundles",
    /// The FlowFiles and the bytes a second that are sent again.
    BalancedTwice = "slow-step" "balanced-twice",
    /// The FlowFiles a second that come in, and those that are made of them.
    NeedlessSplit = "slow-step" "needless-split",
    /// The threads, and its tasks.
    TasksOverThreads = "too-few-threads" "over-threads",
    /// The connections, and its users' tasks.
    TasksOverPool = "pool-exhausted" "over-pool",
    /// Its listings a second.
    UnscheduledList = "flooding-source" "list",
    SplitMayOvershoot = "split-overshoot" "split-unknown",
    /// Nothing, and the sum of the size thresholds.
    DiskUnknown = "disk-unknown" "disk-unknown",
    NothingRuns = "nothing-runs" "nothing-runs",
    SourcesStopped = "nothing-runs" "sources-stopped",
}

impl Cause {
    /// It is judged by the share of FlowFiles that come to harm, and needs no jam.
    pub(crate) fn is_harm(self) -> bool {
        matches!(
            self,
            Self::FragmentsApart
                | Self::SomeFragmentsApart
                | Self::BinsEvict
                | Self::BinsTimeOut
                | Self::SmallBundles
                | Self::PoolTimeouts
                | Self::WaitExpires
        )
    }

    pub(crate) fn is_stuck(self) -> bool {
        self.code() == Self::Stuck.code()
    }

    /// No setting of NiFi lifts it.
    pub(crate) fn is_ceiling(self) -> bool {
        matches!(
            self,
            Self::OutsideLimit | Self::TooFewPartitions | Self::TooFewCores
        )
    }

    /// Its subjects are alike, and each of them is one to fix.
    pub(crate) fn is_list(self) -> bool {
        matches!(
            self,
            Self::Flood
                | Self::IdleDeadEnds
                | Self::SplitMayOvershoot
                | Self::UnlimitedQueues
                | Self::DataDiscarded
        )
    }
}
