//! What NiFi's files do not hold: how long work takes, what arrives and where it goes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Attributes, Bytes, Period, RateTable,
    types::{Outside, ProcessorType},
};

choice! {
    /// Where a figure came from.
    Origin {
        Assumed = "assumed",
        Imported = "imported",
        Measured = "measured",
        Entered = "entered",
    }
}

choice! {
    /// The parts of a workload that each have their own origin.
    Figure {
        ServiceTime = "serviceTime",
        Arrivals = "arrivals",
        Size = "size",
        Routing = "routing",
        Parts = "parts",
    }
}

choice! {
    /// How values vary around their mean.
    Spread {
        Fixed = "fixed",
        /// From half the mean to one and a half times it.
        Uniform = "uniform",
        Exponential = "exponential",
        /// Log-normal with a sigma of 1.5: mostly small, now and then huge.
        HeavyTail = "heavyTail",
    }
}

choice! {
    /// What a processor does with a FlowFile that it fails on.
    OnFailure {
        Route = "route",
        /// Routes it to the failure relationship, penalised.
        Penalize = "penalize",
        /// Leaves it in its queue and yields.
        Yield = "yield",
        /// A `ProcessException`: it returns to its queue, penalised.
        Rollback = "rollback",
        /// Any other exception: the same, and the administrative yield.
        Exception = "exception",
        RouteAndYield = "routeAndYield",
        PenalizeAndYield = "penalizeAndYield",
    }
}

impl OnFailure {
    /// Whether the FlowFile goes to the failure relationship, and not back to its queue.
    pub fn routes(self) -> bool {
        !matches!(self, Self::Yield | Self::Rollback | Self::Exception)
    }

    pub fn penalizes(self) -> bool {
        !matches!(self, Self::Route | Self::RouteAndYield | Self::Yield)
    }

    /// Whether the processor pauses for its own Yield Duration.
    pub fn yields(self) -> bool {
        matches!(
            self,
            Self::Yield | Self::RouteAndYield | Self::PenalizeAndYield
        )
    }
}

choice! {
    /// How the rate of arrivals moves.
    Pattern {
        Steady = "steady",
        /// From `rate` to `peakRate` over `period`, and then it stays there.
        Ramp = "ramp",
        /// `peakRate` for the last `length` of every `period`.
        Bursts = "bursts",
        /// From `rate` up to `peakRate` and back, once a `period`.
        Wave = "wave",
        Table = "table",
    }
}

/// Data that turns up outside NiFi, on its own clock, whether or not the source runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Arrivals {
    /// FlowFiles a second, for the whole cluster.
    pub rate: f64,
    /// Poisson arrivals, in place of evenly spaced ones.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub random: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub pattern: Pattern,
    pub peak_rate: f64,
    pub period: Period,
    pub length: Period,
    /// How far into the period of its bursts or its wave the run starts.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub offset: Period,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub table: RateTable,
    /// How many can wait before more are lost. Without it they wait as lag, without limit.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub buffer: Option<u64>,
    /// How many are waiting when the run starts.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub backlog: u64,
}

impl Default for Arrivals {
    fn default() -> Self {
        Self {
            rate: 1.0,
            random: false,
            pattern: Pattern::Steady,
            peak_rate: 10.0,
            period: Period::from_secs(600),
            length: Period::from_secs(60),
            offset: Period::ZERO,
            table: RateTable::default(),
            buffer: None,
            backlog: 0,
        }
    }
}

/// The defaults here belong to the file format and never change; [`Workload::assumed`] may.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Workload {
    /// For each FlowFile.
    pub service_time: Period,
    /// Once for each task: mostly the commit, which a Run Duration shares among many FlowFiles.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub task_time: Period,
    /// For each record of a FlowFile, and for each megabyte of it, on top of `serviceTime`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub record_time: Period,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub megabyte_time: Period,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub service_spread: Spread,
    /// It needs a core, and slows down when such tasks outnumber the cores.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub cpu_bound: bool,
    /// FlowFiles a trigger, where no property says.
    pub batch: u64,
    /// A source without this makes a batch on every trigger.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub arrivals: Option<Arrivals>,
    /// A consumer with a record reader or a demarcator. The arrivals and `size` are then of messages.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub joins_messages: bool,
    /// When the timers first fire. It stands for a long schedule that is part of the way through.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub first_run: Period,
    /// Of the FlowFiles that it makes or fetches.
    pub size: Bytes,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub size_spread: Spread,
    /// Records or lines in each FlowFile that it makes or fetches. 0 is unknown, and counts as 1.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub records: u64,
    /// How many values the grouping attribute takes, as a source or UpdateAttribute sets it.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub groups: u64,
    /// The share of its FlowFiles that have the urgent `priority`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub urgent_share: f64,
    /// Output size over input size.
    pub size_factor: f64,
    /// Parts a FlowFile is split into, on average, unless its records and a property say.
    pub parts: f64,
    /// The share of FlowFiles for each relationship. A sum above 1 makes copies, and a sum below is
    /// scaled up. With none, everything takes the type's first outcome. DistributeLoad's weights.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub shares: BTreeMap<String, f64>,
    /// Each share is set by itself, so that they may add up to more than 1. Otherwise setting one moves
    /// the others.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub copies: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub failure_rate: f64,
    /// The fault is in the FlowFile, as with a row that the database refuses, so it fails every time.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub failures_repeat: bool,
    /// The first FlowFile that it takes on each node always fails, or waits for what never comes.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub first_is_bad: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub on_failure: OnFailure,
    /// Ties a Wait to the Notify processors with the same word. A Wait without one holds nothing.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub signal: String,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub attributes: Attributes,
    /// A figure that is not listed is assumed, unless it was typed into the file: see `assumed`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub origins: BTreeMap<Figure, Origin>,
    /// Only in a file: each assumed figure again. One that has been typed over counts as entered.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub assumed: BTreeMap<Figure, String>,
}

impl Default for Workload {
    fn default() -> Self {
        Self {
            service_time: Period::from_millis(1),
            task_time: Period::ZERO,
            record_time: Period::ZERO,
            megabyte_time: Period::ZERO,
            service_spread: Spread::Fixed,
            cpu_bound: false,
            batch: 1,
            arrivals: None,
            joins_messages: false,
            first_run: Period::ZERO,
            size: Bytes::KB,
            size_spread: Spread::Fixed,
            records: 0,
            groups: 0,
            urgent_share: 0.0,
            size_factor: 1.0,
            parts: 10.0,
            shares: BTreeMap::new(),
            copies: false,
            failure_rate: 0.0,
            failures_repeat: false,
            first_is_bad: false,
            on_failure: OnFailure::Route,
            signal: String::new(),
            attributes: Attributes::default(),
            origins: BTreeMap::new(),
            assumed: BTreeMap::new(),
        }
    }
}

impl Workload {
    /// What we take a processor of this type to do until someone says otherwise.
    pub fn assumed(spec: &ProcessorType) -> Self {
        let buffer = match spec.outside {
            Outside::None => None,
            Outside::Pull => Some(None),
            Outside::Push(buffer) => Some(Some(buffer)),
        };
        Self {
            service_time: Period::from_micros(spec.service_micros),
            task_time: Period::from_micros(spec.task_micros),
            record_time: Period::from_nanos(spec.record_nanos),
            megabyte_time: Period::from_micros(spec.megabyte_micros),
            cpu_bound: spec.needs_core,
            batch: spec.batch,
            joins_messages: spec.can_join_messages() && spec.name.contains("Record"),
            arrivals: buffer.map(|buffer| Arrivals {
                buffer,
                ..Arrivals::default()
            }),
            size: if spec.lists { Bytes(0) } else { Bytes::KB },
            on_failure: spec.on_failure,
            parts: spec.parts.into(),
            ..Self::default()
        }
    }

    /// The mean seconds for a FlowFile with so many records and bytes, without the time for the task.
    pub fn seconds_for(&self, records: f64, bytes: f64) -> f64 {
        self.service_time.secs()
            + self.record_time.secs() * records.max(1.0)
            + self.megabyte_time.secs() * bytes / Bytes::MB.0 as f64
    }

    /// All the parts of its time.
    pub fn times_mut(&mut self) -> [&mut Period; 4] {
        [
            &mut self.task_time,
            &mut self.service_time,
            &mut self.record_time,
            &mut self.megabyte_time,
        ]
    }

    /// Puts back the figures that were entered in `earlier`, since they outrank any that are fitted.
    pub fn keep_entered(&mut self, earlier: &Self) {
        let entered = (Figure::ALL.iter()).filter(|&&it| earlier.origin(it) == Origin::Entered);
        for &figure in entered {
            match figure {
                Figure::ServiceTime => {
                    (self.service_time, self.task_time) = (earlier.service_time, earlier.task_time);
                    (self.record_time, self.megabyte_time) =
                        (earlier.record_time, earlier.megabyte_time);
                }
                Figure::Arrivals => self.arrivals.clone_from(&earlier.arrivals),
                Figure::Size => (self.size, self.size_factor) = (earlier.size, earlier.size_factor),
                Figure::Routing => self.shares.clone_from(&earlier.shares),
                Figure::Parts => self.parts = earlier.parts,
            }
            self.origins.insert(figure, Origin::Entered);
        }
    }

    pub fn origin(&self, figure: Figure) -> Origin {
        self.origins.get(&figure).copied().unwrap_or_default()
    }
}
