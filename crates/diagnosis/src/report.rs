//! What a diagnosis says, as data. [`crate::words`] turns it into sentences.

use std::collections::BTreeMap;

pub use headroom_flow::Severity;
use headroom_flow::{Action, Document, Entry, Id, Index, Period, RunState, Time, fields::Key};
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
    SplitMayOvershoot = "split-overshoot" "split-unknown",
    /// Nothing, and the sum of the size thresholds.
    DiskUnknown = "disk-unknown" "disk-unknown",
    NothingRuns = "nothing-runs" "nothing-runs",
    SourcesStopped = "nothing-runs" "sources-stopped",
}

impl Cause {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub cause: Cause,
    pub severity: Severity,
    /// The one to fix comes first. It can be a group, and the root group stands for the settings.
    pub subjects: Vec<Id>,
    /// The connections in which it shows, nearest first.
    pub queues: Vec<Id>,
    /// It rests on a rate, a share or a size that nobody has confirmed.
    pub assumed: bool,
    pub has: f64,
    pub needs: f64,
    /// From 0.
    pub node: Option<usize>,
    /// When the first of its queues fills. Past the end of the run, this follows the trend.
    pub fills_at: Option<Time>,
    /// Those that work come first.
    pub fixes: Vec<Fix>,
}

impl Finding {
    pub(crate) fn new(cause: Cause, severity: Severity, subjects: Vec<Id>) -> Self {
        Self {
            cause,
            severity,
            subjects,
            queues: Vec::new(),
            assumed: false,
            has: 0.0,
            needs: 0.0,
            node: None,
            fills_at: None,
            fixes: Vec::new(),
        }
    }

    pub(crate) fn add_fix(&mut self, fix: Fix) {
        let place = self.fixes.partition_point(|it| it.rank() <= fix.rank());
        self.fixes.insert(place, fix);
    }

    /// What carries its mark: the one to fix, or each of a list. A note marks nothing.
    pub fn marked(&self) -> &[Id] {
        match self.cause {
            _ if self.severity == Severity::Info => &[],
            cause if cause.is_list() => &self.subjects,
            // The root group stands first only for the settings.
            Cause::TooFewThreads | Cause::DiskFull => self.subjects.get(1..2).unwrap_or_default(),
            Cause::DiskOvercommitted => &[],
            _ => &self.subjects[..1],
        }
    }

    /// All that it is about, beginning with the one to fix.
    pub fn components(&self) -> impl Iterator<Item = &Id> {
        self.subjects.iter().chain(&self.queues)
    }
}

/// One field's new value, or the start of a component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub owner: Id,
    /// There is none for a start.
    pub field: Option<Key>,
    pub from: String,
    pub to: String,
}

impl Setting {
    /// Nothing, if the owner has no such field or already has that value.
    pub(crate) fn of(document: &Document, owner: &Id, field: Key, to: &str) -> Option<Self> {
        let from = document.field(owner, &field)?.value;
        (from != to).then(|| Self {
            owner: owner.clone(),
            field: Some(field),
            from,
            to: to.into(),
        })
    }

    /// The field's key, or `start`.
    pub fn code(&self) -> String {
        self.field.as_ref().map_or("start".into(), Key::to_string)
    }

    pub fn action(&self) -> Action {
        match self.field.clone() {
            None => Action::State(RunState::Running),
            Some(field) => Action::Set {
                field,
                value: self.to.clone(),
            },
        }
    }

    pub fn entry(&self, at: Period) -> Entry {
        Entry {
            at,
            target: self.owner.clone(),
            action: self.action(),
        }
    }
}

/// A change that was simulated, from the jammed state on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub settings: Vec<Setting>,
    pub outcome: Outcome,
    /// FlowFiles a second through the jam, before and after.
    pub rates: (f64, f64),
    /// It works by throwing FlowFiles away.
    pub discards: bool,
    /// It prevents the trouble and cannot end it, so it was in place from time 0.
    pub from_start: bool,
    pub caveat: Option<Caveat>,
    /// For a fix of loss before a listener, how many messages were lost with it in place.
    pub still_lost: Option<u64>,
}

/// The price of a fix that works.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Caveat {
    /// A queue is left without thresholds.
    NoLimit,
    /// It frees a locked loop, but leaves it able to lock.
    CanRecur,
    /// More waits in a listener's buffer, which is not on disk.
    InMemory,
}

impl Fix {
    pub(crate) fn new(settings: Vec<Setting>, outcome: Outcome) -> Self {
        Self {
            settings,
            outcome,
            rates: (0.0, 0.0),
            discards: false,
            from_start: false,
            caveat: None,
            still_lost: None,
        }
    }

    /// The better is the lower.
    fn rank(&self) -> (bool, bool, u8) {
        let outcome = match self.outcome {
            Outcome::Cures(_) => 0,
            Outcome::MovesTo(_) => 1,
            Outcome::BuysTime(_) => 2,
            Outcome::NoHelp => 3,
        };
        (!self.outcome.works(), self.discards, outcome)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// With how long the queues stayed full, unless they were still draining at the end.
    Cures(Option<u64>),
    /// This cause is gone, and that component is the next limit. The root group stands for the threads.
    MovesTo(Id),
    /// The queue fills this much later.
    BuysTime(u64),
    NoHelp,
}

impl Outcome {
    pub fn works(&self) -> bool {
        matches!(self, Self::Cures(_) | Self::MovesTo(_))
    }
}

/// When a queue first fills, over several seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filling {
    pub connection: Id,
    /// With the document's own seed.
    pub at: Time,
    pub earliest: Time,
    pub latest: Time,
    /// It is full only for moments, as when it takes a batch.
    pub brief: bool,
    /// In how many of [`Report::seeds`] it fills.
    pub seeds: u32,
}

/// The load that the flow can take, as a multiple of what its sources get now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Headroom {
    /// The highest that was tried and kept up with. 0 if none was.
    pub factor: f64,
    /// What gives way just above that. There is none if the search ended first.
    pub limit: Option<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    /// Until this ends, the findings are those from the file alone.
    #[default]
    Running,
    TryingFixes,
    OtherSeeds,
    AddingLoad,
    Finished,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub stage: Stage,
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// The soonest first.
    pub fillings: Vec<Filling>,
    pub seeds: u32,
    pub headroom: Option<Headroom>,
    /// How long the run was meant to be, and how far it has got. A very busy flow is cut short.
    pub length: Time,
    pub ran: Time,
    /// Some rate in the flow is assumed, and with it the times and the headroom.
    pub assumed: bool,
}

impl Report {
    /// The gravest fault of each thing to fix, and of each group around it.
    pub fn marks(&self, document: &Document, index: &Index) -> BTreeMap<Id, Severity> {
        let mut marks = BTreeMap::new();
        for finding in &self.findings {
            for id in finding.marked() {
                let component = index
                    .components
                    .get(id)
                    .map(|&at| &document.components[at].group);
                let connection = index
                    .connections
                    .get(id)
                    .map(|&at| &document.connections[at].group);
                let around = index.ancestry(component.or(connection).unwrap_or(id));
                for id in around.map(|at| &document.groups[at].id).chain([id]) {
                    marks.entry(id.clone()).or_insert(finding.severity);
                }
            }
        }
        marks
    }
}
