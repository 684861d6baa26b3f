//! Runs one setting over a range of values and several seeds.

use headroom_flow::{Bytes, Document, Id, Period, Time, fields::Input, fields::Key};
use headroom_sim::Progress;
use serde::{Deserialize, Serialize};

use super::{Measure, Summary};
use crate::{Trial, refusal::Refusal};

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
        let part = |values: &[String]| Self {
            values: values.to_vec(),
            ..self.clone()
        };
        self.values.chunks(each).map(part).collect()
    }
}

impl SweepProgress {
    /// That of a whole sweep, from those of its parts.
    pub fn join(parts: Vec<Self>) -> Self {
        let done: f32 = parts
            .iter()
            .map(|it| it.done * it.points.len() as f32)
            .sum();
        let finished = parts.iter().all(|it| it.finished);
        let points: Vec<_> = parts.into_iter().flat_map(|it| it.points).collect();
        Self {
            done: done / points.len().max(1) as f32,
            finished,
            points,
        }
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

pub(super) struct Job {
    /// One for each value.
    documents: Vec<Document>,
    points: Vec<SweepPoint>,
    seeds: usize,
    until: Time,
    /// Every value gets its first seed before any gets its second, so the shape shows early.
    runs_done: usize,
    trial: Option<Trial>,
}

impl Job {
    pub fn new(document: &Document, sweep: Sweep) -> Result<Self, Refusal> {
        let seeds = sweep.seeds.max(1) as usize;
        if sweep.values.len().saturating_mul(seeds) > MAX_SWEEP_RUNS {
            return Err(Refusal::TooManyRuns);
        }
        let (mut documents, mut points) = (Vec::new(), Vec::new());
        for value in sweep.values {
            let mut document = document.clone();
            if let Err(error) = document.hold(&sweep.owner, &sweep.field, &value) {
                return Err(Refusal::BadValue(value, error));
            }
            let field = document.field(&sweep.owner, &sweep.field);
            points.push(SweepPoint {
                value,
                magnitude: field.and_then(|it| it.magnitude),
                runs: Vec::new(),
            });
            documents.push(document);
        }
        Ok(Self {
            documents,
            points,
            seeds,
            until: sweep.until,
            runs_done: 0,
            trial: None,
        })
    }

    pub fn work(&mut self, mut left: u64) -> SweepProgress {
        let values = self.points.len();
        while left > 0 && self.runs_done < values * self.seeds {
            let (value, seed) = (self.runs_done % values, self.runs_done / values);
            let trial = self.trial.get_or_insert_with(|| {
                let mut document = self.documents[value].clone();
                document.seed = document.seed.wrapping_add(seed as u32);
                // Setting a flow up is work too, however idle it then is.
                left = left.saturating_sub(Trial::setup_cost(&document));
                Trial::new(&document)
            });
            if trial.advance(self.until, &mut left) != Progress::OutOfBudget {
                let summary = Summary::of(&trial.simulation, &trial.history);
                self.points[value].runs.push(summary);
                self.runs_done += 1;
                self.trial = None;
            }
        }
        let now = self
            .trial
            .as_ref()
            .map_or(0, |it| it.simulation.now().nanos());
        let runs = self.runs_done as f32 + now as f32 / self.until.nanos().max(1) as f32;
        let finished = self.runs_done == values * self.seeds;
        SweepProgress {
            done: if finished {
                1.0
            } else {
                runs / (values * self.seeds) as f32
            },
            finished,
            points: self.points.clone(),
        }
    }
}
