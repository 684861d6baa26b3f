//! The single sentences of a report: what was seen, assumed or left out.

use headroom_flow::Id;
use serde::{Deserialize, Serialize};

/// Each kind says what its figures are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement<K> {
    pub kind: K,
    pub about: Id,
    pub has: f64,
    pub needs: f64,
    pub seconds: f64,
}

impl<K> Statement<K> {
    pub fn new(kind: K, about: &Id) -> Self {
        Self {
            kind,
            about: about.clone(),
            has: 0.0,
            needs: 0.0,
            seconds: 0.0,
        }
    }

    pub(crate) fn with(self, has: f64, needs: f64) -> Self {
        Self { has, needs, ..self }
    }

    pub(crate) fn lasting(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }
}

/// A kind of [`Statement`]. Its sentence is `<PREFIX>-<code>`.
pub trait Kind: Copy + 'static {
    const PREFIX: &'static str;
    const ALL: &'static [Self];

    /// A stable word.
    fn code(self) -> &'static str;
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $prefix:literal {
        $($(#[$case_doc:meta])* $case:ident = $code:literal,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $kind {
            $($(#[$case_doc])* $case,)*
        }

        impl Kind for $kind {
            const PREFIX: &'static str = $prefix;
            const ALL: &'static [Self] = &[$(Self::$case),*];

            fn code(self) -> &'static str {
                [$($code),*][self as usize]
            }
        }
    )*};
}

kinds! {
    /// What NiFi's replies show. Counts are those of the time that the reply covers.
    Evidence "seen" {
        /// The FlowFiles queued, and their share of the threshold.
        Full = "full",
        /// The FlowFiles queued, and their growth a second.
        Growing = "growing",
        /// The FlowFiles queued.
        Queued = "queued",
        /// The highest level of its history.
        Pulses = "pulses",
        /// The node, from 1, and its share of the queue.
        OneNode = "one-node",
        /// The node, from 1, and its time for a FlowFile over that of the quickest.
        SlowNode = "slow-node",
        /// The FlowFiles a second, and the share of the time for which its tasks ran.
        Busy = "busy",
        /// The tasks that ended, and the active threads.
        TookNothing = "took-nothing",
        /// The FlowFiles that it looked at.
        ReleasedNothing = "released-nothing",
        /// The FlowFiles taken, and the bundles made.
        Merged = "merged",
        /// These two have the FlowFiles that went that way, and those that left in all.
        Failed = "failed",
        Expired = "expired",
        /// The rest are bulletins.
        Error = "error",
        PoolTimeout = "pool-timeout",
        MissingFragments = "missing-fragments",
        RolledBack = "rolled-back",
        OutOfMemory = "out-of-memory",
        DiskFull = "disk-full",
        Unreachable = "unreachable",
        Timeout = "timeout",
    }

    /// What a finding or a report adds to its own sentences.
    Remark "remark" {
        /// These three have what there is, and what the load needs.
        NeedsCalls = "needs-calls",
        NeedsPartitions = "needs-partitions",
        NeedsCores = "needs-cores",
        /// These two have the number that was assumed.
        AssumedThreads = "assumed-threads",
        AssumedCores = "assumed-cores",
        /// What the step after a merge passes.
        SlowsNext = "slows-next",
        /// When the first caller gets a 503.
        FirstRefusal = "first-refusal",
        /// For how long its queue was full.
        AtPeak = "at-peak",
        /// It comes only if a measured trend goes on.
        Foreseen = "foreseen",
        /// These two have the rates from and to, and the period.
        Trend = "trend",
        Cycle = "cycle",
        /// The measured rate, and the simulated one.
        Differs = "differs",
        /// It comes from a run that is off where it matters.
        Unreliable = "unreliable",
        /// NiFi showed it under other settings, and the run with the new ones does not.
        Gone = "gone",
        /// The same, where the run cannot tell.
        MayBeGone = "may-be-gone",
        /// The threads that it keeps busy, and the share of its time for which it waits.
        Waits = "waits",
        /// The threads that the steps for its parts keep busy.
        PartsCost = "parts-cost",
    }

    /// What must hold for a fix to do what it did in the run.
    Assumption "assumes" {
        /// The calls at once that were seen, and those that it needs.
        Calls = "calls",
        /// The same, where none were seen.
        UnseenCalls = "unmeasured-calls",
        /// The connections that the database has had, and those that it would get.
        Connections = "connections",
        /// The consumers now, and then.
        Partitions = "partitions",
        /// That a larger FlowFile or batch takes no more than the model says.
        Size = "size",
        /// The most values of the correlation attribute.
        Values = "values",
        /// That single FlowFiles fail, and not the other system.
        BadFlowFile = "bad-flowfile",
        /// The rate of a source that back pressure held.
        Load = "load",
        /// These two have the number that was assumed, and the number in use.
        Threads = "threads",
        Cores = "cores",
        Rates = "rates",
    }

    /// What was not worked out.
    Omission "omitted" {
        FixesTooBusy = "fixes-too-busy",
        FixesTooMany = "fixes-too-many",
        FixesNotReproduced = "fixes-not-reproduced",
        HeadroomTooBusy = "headroom-too-busy",
        HeadroomPartly = "headroom-partly",
        HeadroomStalled = "headroom-stalled",
        HeadroomFlooded = "headroom-flooded",
        HeadroomUnknownLoad = "headroom-unknown-load",
        HeadroomNotReproduced = "headroom-not-reproduced",
        Seeds = "seeds",
        /// All that follows the first run.
        Runaway = "runaway",
        /// The rest leave faults unseen.
        Timeline = "timeline",
        Cycle = "cycle",
        Nodes = "not-nodewise",
        Groups = "not-recursive",
        Young = "young",
        Unmatched = "unmatched",
    }
}

impl Omission {
    /// Whether a fault may have been missed for it.
    pub fn hides_faults(self) -> bool {
        self as usize >= Self::Timeline as usize
    }
}
