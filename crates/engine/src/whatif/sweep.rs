//! A sweep: one setting over a range of values and several seeds, and what comes of it.

use headroom_flow::{Bytes, Id, Period, Time, fields::Input, fields::Key};
use serde::{Deserialize, Serialize};

use super::{Measure, Summary};
use crate::Usage;

/// Values times seeds.
pub const MAX_SWEEP_RUNS: usize = 2_000;

/// Each value holds from time 0 to the end: timed changes of the same field are left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub owner: Id,
    pub field: Key,
    /// As they would be typed. See [`sweep_values`].
    pub values: Vec<String>,
    /// How many, counting up from the document's.
    pub seeds: u32,
    /// Where each run ends.
    pub until: Time,
    pub scope: Scope,
}

/// How much of the flow each run holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    Whole,
    /// The part that the setting bears on, if that is a small one of a large flow. The rest is run
    /// once to see that it leaves room, and this engine runs the `share`th of `shares` of it.
    Part {
        share: usize,
        shares: usize,
    },
}

impl Default for Scope {
    fn default() -> Self {
        Self::Part {
            share: 0,
            shares: 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepPoint {
    pub value: String,
    /// The value as a count, bytes or seconds.
    pub magnitude: Option<f64>,
    /// One for each seed that is done. A run that outgrew the simulation ends early.
    pub runs: Vec<Summary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepProgress {
    /// The share of the work that is done.
    pub done: f32,
    pub finished: bool,
    pub points: Vec<SweepPoint>,
    /// The runs and their figures are of one part of the flow.
    pub alone: Option<Alone>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Alone {
    pub components: usize,
    /// The most that any of its runs has asked for.
    pub(super) own: Usage,
    pub(super) rest: Usage,
    pub(super) rest_is_run: bool,
    /// A queue in the rest outgrew the simulation, which would have ended a whole run.
    pub(super) rest_ran_away: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted = Vec::new();
        for value in values {
            sorted.insert(sorted.partition_point(|&it| it < value), value);
        }
        let last = sorted.len().checked_sub(1)?;
        Some(Self {
            low: sorted[0],
            median: sorted[last / 2].midpoint(sorted[last.div_ceil(2)]),
            high: sorted[last],
        })
    }
}

impl Sweep {
    /// Shares the values out, in order, among at most `engines` sweeps that can run side by side.
    pub fn split(&self, engines: usize) -> Vec<Self> {
        let each = self.values.len().div_ceil(engines.max(1)).max(1);
        let shares = self.values.len().div_ceil(each);
        let part = |(share, values): (usize, &[String])| Self {
            values: values.to_vec(),
            scope: match self.scope {
                Scope::Whole => Scope::Whole,
                Scope::Part { .. } => Scope::Part { share, shares },
            },
            ..self.clone()
        };
        self.values.chunks(each).enumerate().map(part).collect()
    }
}

impl SweepProgress {
    /// That of a whole sweep, from that of each engine. There is none if the parts of the flow get in
    /// one another's way, and the sweep must then begin again with [`Scope::Whole`].
    pub fn join(shares: Vec<Self>) -> Option<Self> {
        let done: f32 = (shares.iter())
            .map(|it| it.done * it.points.len() as f32)
            .sum();
        let finished = shares.iter().all(|it| it.finished);
        let (alone, points): (Vec<_>, Vec<_>) =
            shares.into_iter().map(|it| (it.alone, it.points)).unzip();
        let (alone, mut points) = (
            alone.into_iter().flatten().reduce(Alone::join),
            points.concat(),
        );
        match &alone {
            Some(it) if it.is_crowded() => return None,
            // Until the rest has been run, nobody knows whether these stand.
            Some(it) if !it.rest_is_run => points.iter_mut().for_each(|it| it.runs.clear()),
            _ => {}
        }
        Some(Self {
            done: done / points.len().max(1) as f32,
            finished,
            points,
            alone,
        })
    }
}

impl Alone {
    fn join(mut self, other: Self) -> Self {
        self.own.merge(&other.own, u64::max);
        self.rest.merge(&other.rest, u64::saturating_add);
        self.rest_is_run &= other.rest_is_run;
        self.rest_ran_away |= other.rest_ran_away;
        self
    }

    fn is_crowded(&self) -> bool {
        let mut all = self.rest.clone();
        all.merge(&self.own, u64::saturating_add);
        self.rest_ran_away || all.crowding(1.0) > 0.0
    }
}

impl SweepPoint {
    /// Over the seeds that are done.
    pub fn spread(&self, measure: Measure) -> Option<Spread> {
        Spread::of(self.runs.iter().filter_map(|run| run.get(measure)))
    }
}

/// Whether a sweep's range is spaced, and drawn, on a log scale: if it spans a factor of 100 or more.
pub fn is_geometric(from: f64, to: f64) -> bool {
    from > 0.0 && to / from >= 100.0
}

/// Up to `steps` values from one magnitude to another, as text for a field of that kind. They are
/// evenly spaced, on a log scale where [`is_geometric`].
pub fn sweep_values(input: Input, from: f64, to: f64, steps: u32) -> Vec<String> {
    let geometric = is_geometric(from, to);
    let value = |step: u32| {
        let share = f64::from(step) / f64::from(steps.max(2) - 1);
        let magnitude = if geometric {
            from * libm::pow(to / from, share)
        } else {
            from + (to - from) * share
        };
        let digits = |value: f64| format!("{value:.3e}").parse().unwrap_or(value);
        match input {
            Input::Count => (libm::round(magnitude) as u64).to_string(),
            Input::Size => Bytes(libm::round(magnitude) as u64).to_string(),
            Input::Period => {
                Period::from_nanos(libm::round(digits(magnitude) * 1e9) as u64).to_string()
            }
            _ => f64::to_string(&digits(magnitude)),
        }
    };
    let mut values: Vec<String> = (0..steps).map(value).collect();
    values.dedup();
    values
}
