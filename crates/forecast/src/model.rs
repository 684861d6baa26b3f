//! The trait that every model implements.

use serde::{Deserialize, Serialize};

use crate::{Both, Check, Millis, Observation, Options, Quality, Reason, SUM_WINDOW, Score};

/// A way to forecast a queue. Rounding, percentages, the score gate and the cases that all
/// models share (already full, no threshold) are applied afterwards, by [`crate::predict`].
pub trait Model {
    /// The value of `nifi.analytics.connection.model.implementation` that picks it.
    fn name(&self) -> &str;

    /// NiFi's class for it, if NiFi has this model.
    fn nifi_class(&self) -> Option<&'static str> {
        None
    }

    /// The scores that can gate it. A model without any is never refused.
    fn scores(&self) -> &'static [Score] {
        &[]
    }

    /// The stretch of history that it learns from.
    fn window(&self, options: &Options) -> Millis {
        options.query_interval
    }

    /// The fewest snapshots in its window with which it can answer.
    fn needs(&self, _options: &Options) -> usize {
        0
    }

    /// How much history it needs to be given.
    fn lookback(&self, options: &Options) -> Millis {
        with_margin(self.window(options), options)
    }

    /// Whether it is worth gathering [`Observation::neighbours`] for it.
    fn reads_neighbours(&self) -> bool {
        false
    }

    /// Forecasts both measures. [`Projection::workings`] is wanted only when `explain` is set.
    fn project(
        &self,
        seen: &Observation,
        options: &Options,
        explain: bool,
    ) -> Both<Result<Projection, Reason>>;
}

/// A window and the five minutes before it, which are needed to tell that a queue was emptied.
pub(crate) fn with_margin(window: Millis, options: &Options) -> Millis {
    let margin = SUM_WINDOW.saturating_add(options.snapshot_interval.saturating_mul(2));
    window.saturating_add(margin)
}

/// A model's raw answer for one measure.
#[derive(Clone, Debug, PartialEq)]
pub struct Projection {
    /// The level one predict interval from now. NaN from a model that gives only a time.
    pub level: f64,
    /// An 80% interval for that level.
    pub band: Option<[f64; 2]>,
    /// Milliseconds from now until the threshold is reached.
    pub time: Result<f64, Reason>,
    /// Given by models that have scores.
    pub quality: Option<Quality>,
    pub workings: Option<Box<Workings>>,
}

/// How a model came to its answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Workings {
    /// The fitted or expected level, in order of time.
    pub path: Vec<PathPoint>,
    /// The level is the sum of these terms, with time in minutes from now.
    pub equation: Vec<Term>,
    /// What the model takes the producer and the consumer to be doing.
    pub rates: Option<[Pace; 2]>,
    /// The back pressure that it expects from further down.
    pub held: Option<Held>,
    /// Every score that the model has. Filled in by [`crate::explain`].
    pub scores: Vec<(Score, f64)>,
    /// What the gate asked of the fit. Filled in by [`crate::explain`].
    pub checks: Vec<Check>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathPoint {
    pub timestamp: Millis,
    pub level: f64,
    pub band: Option<[f64; 2]>,
}

/// A coefficient and what it multiplies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub coefficient: f64,
    pub variable: Variable,
    /// The value at which the variable is held for the forecast. None for time and the constant.
    pub held_at: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variable {
    Constant,
    /// Minutes from now, to this power.
    Time(u8),
    Ratio,
    Input,
    Output,
}

/// The next queue is full `after` so long, and the consumer is then held to a pace.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    pub connection: usize,
    pub after: Millis,
    pub per_minute: f64,
}

/// How fast one side of a queue works.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    Steady {
        per_minute: f64,
    },
    Batches {
        /// None for a consumer that takes all that waits.
        size: Option<f64>,
        period: Millis,
        next: Millis,
    },
    /// A consumer that has had no backlog to show its capacity on.
    KeepsUp,
}
