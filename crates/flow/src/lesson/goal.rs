//! What a run must show for a goal to be met.

use serde::{Deserialize, Serialize};

use super::Words;
use crate::{Id, Period, fields::Input};

choice! {
    /// A figure of a run, over the time that a check covers.
    Gauge {
        /// The most FlowFiles in a queue at a whole second, over all nodes.
        Queued = "queued",
        QueuedSize = "queuedSize",
        /// The most FlowFiles in a queue at any instant since the run began, on one node.
        Peak = "peak",
        PeakSize = "peakSize",
        /// How long a queue applied back pressure.
        TimeFull = "timeFull",
        /// FlowFiles that entered a queue.
        Entered = "entered",
        /// The percentage of refreshes that predicted the count.
        ForecastShare = "forecastShare",
        /// The mean miss of the predicted count, as a percentage of the threshold. A missing
        /// prediction counts as "it stays as it is".
        ForecastError = "forecastError",
        /// How often the flow's alert began to fire for a queue.
        Pages = "pages",
        /// How long that alert had been firing when the queue first filled.
        Warning = "warning",
        /// FlowFiles that a processor took from its queues.
        Processed = "processed",
        ProcessedSize = "processedSize",
        /// The most that waited outside NiFi for a source.
        Lag = "lag",
        /// FlowFiles that reached the end of their way.
        Delivered = "delivered",
        /// The mean time that those took, from their arrival outside NiFi.
        Latency = "latency",
        /// FlowFiles that expired, were emptied or discarded, or were dropped by a listener.
        Lost = "lost",
        /// The most content on the disk of one node, at a whole second.
        Disk = "disk",
        /// How far back the status history can reach: its size times the snapshot frequency.
        History = "history",
        /// The Concurrent Tasks of all processors together.
        Tasks = "tasks",
    }
}

/// What a gauge is read on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Connection,
    Component,
    Flow,
}

impl Gauge {
    pub fn subject(self) -> Subject {
        match self {
            Self::Processed | Self::ProcessedSize | Self::Lag => Subject::Component,
            Self::Delivered
            | Self::Latency
            | Self::Lost
            | Self::Disk
            | Self::History
            | Self::Tasks => Subject::Flow,
            _ => Subject::Connection,
        }
    }

    /// How its limits are written. `Number` is a percentage.
    pub fn unit(self) -> Input {
        match self {
            Self::QueuedSize | Self::PeakSize | Self::ProcessedSize | Self::Disk => Input::Size,
            Self::TimeFull | Self::Warning | Self::Latency | Self::History => Input::Period,
            Self::ForecastShare | Self::ForecastError => Input::Number,
            _ => Input::Count,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Check {
    pub gauge: Gauge,
    /// The connection or component, unless the gauge is of the whole flow.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub of: Id,
    /// The check covers the time from here to `to`, or else to the end of its goal.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub from: Period,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub to: Option<Period>,
    /// A number, a size or a period. Empty for no limit.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub min: String,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub max: String,
}

impl Check {
    /// Where it ends, in a goal that runs to `until`.
    pub fn end(&self, until: Period) -> Period {
        self.to.map_or(until, |to| to.min(until))
    }

    /// A gauge that could not be read never passes.
    pub fn passes(&self, reading: Option<f64>) -> bool {
        reading.is_some() && super::within(reading, &self.min, &self.max)
    }
}

/// It is met when a replay up to `until` passes every check.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Goal {
    pub text: Words,
    pub until: Period,
    pub checks: Vec<Check>,
    /// Shown one at a time.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub hints: Vec<Words>,
    /// Shown once it is met.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub explanation: Words,
}
