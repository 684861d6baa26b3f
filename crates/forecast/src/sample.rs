//! What a model may see: the figures that NiFi keeps about a connection.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Neighbours;

/// A length of time, or an instant counted from the Unix epoch, in milliseconds.
pub type Millis = i64;

pub const MINUTE: Millis = 60_000;
/// NiFi's input and output sums always cover the last five minutes.
pub const SUM_WINDOW: Millis = 5 * MINUTE;
/// NiFi refits every connection this often.
pub const REFRESH_INTERVAL: Millis = 15_000;

/// The two ways in which a queue is measured, each with its own threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Count,
    Bytes,
}

impl Measure {
    pub const ALL: [Self; 2] = [Self::Count, Self::Bytes];
}

/// One value for each [`Measure`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Both<T> {
    pub count: T,
    pub bytes: T,
}

impl<T> Both<T> {
    pub fn from_fn(mut value: impl FnMut(Measure) -> T) -> Self {
        Self {
            count: value(Measure::Count),
            bytes: value(Measure::Bytes),
        }
    }
}

impl<T> Index<Measure> for Both<T> {
    type Output = T;

    fn index(&self, measure: Measure) -> &T {
        match measure {
            Measure::Count => &self.count,
            Measure::Bytes => &self.bytes,
        }
    }
}

impl<T> IndexMut<Measure> for Both<T> {
    fn index_mut(&mut self, measure: Measure) -> &mut T {
        match measure {
            Measure::Count => &mut self.count,
            Measure::Bytes => &mut self.bytes,
        }
    }
}

/// The back pressure thresholds. Zero turns one off.
pub type Thresholds = Both<u64>;

/// A queue's level at one instant, and what went in and out in the five minutes before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reading {
    pub queued: u64,
    pub input: u64,
    pub output: u64,
}

impl Reading {
    /// Output over input: NaN without traffic, and infinite for output alone.
    pub fn ratio(&self) -> f64 {
        self.output as f64 / self.input as f64
    }
}

/// A status snapshot of one connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sample {
    pub timestamp: Millis,
    pub count: Reading,
    pub bytes: Reading,
}

impl Index<Measure> for Sample {
    type Output = Reading;

    fn index(&self, measure: Measure) -> &Reading {
        match measure {
            Measure::Count => &self.count,
            Measure::Bytes => &self.bytes,
        }
    }
}

impl IndexMut<Measure> for Sample {
    fn index_mut(&mut self, measure: Measure) -> &mut Reading {
        match measure {
            Measure::Count => &mut self.count,
            Measure::Bytes => &mut self.bytes,
        }
    }
}

/// The part of a history, oldest first, from `from` to `to` inclusive.
pub fn between(history: &[Sample], from: Millis, to: Millis) -> &[Sample] {
    let history = &history[..history.partition_point(|sample| sample.timestamp <= to)];
    &history[history.partition_point(|sample| sample.timestamp < from)..]
}

/// When the models were refreshed before now. Only "exactly as NiFi" depends on it.
#[derive(Clone, Copy, Debug, Default)]
pub enum Refreshes<'a> {
    #[default]
    None,
    /// Every [`REFRESH_INTERVAL`] from this instant on.
    Since(Millis),
    /// At these instants, oldest first.
    At(&'a [Millis]),
}

impl Refreshes<'_> {
    /// How many fell from `from` to `to` inclusive, and the last of them.
    pub(crate) fn within(self, from: Millis, to: Millis) -> Option<(usize, Millis)> {
        match self {
            Self::None => None,
            Self::Since(start) => {
                let first =
                    (from.saturating_sub(start).max(0) + REFRESH_INTERVAL - 1) / REFRESH_INTERVAL;
                let last = (to - start).div_euclid(REFRESH_INTERVAL);
                (last >= first)
                    .then(|| ((last - first + 1) as usize, start + last * REFRESH_INTERVAL))
            }
            Self::At(times) => {
                let times = &times[..times.partition_point(|&time| time <= to)];
                let times = &times[times.partition_point(|&time| time < from)..];
                Some((times.len(), *times.last()?))
            }
        }
    }
}

/// Everything known about one connection at one refresh.
#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    /// Snapshots up to the refresh, oldest first. [`crate::Model::lookback`] says how many matter.
    pub history: &'a [Sample],
    /// The level and the sums at the refresh itself.
    pub current: Sample,
    pub thresholds: Thresholds,
    /// When NiFi started, if known. It dates the first snapshot while there is none.
    pub started: Option<Millis>,
    pub earlier: Refreshes<'a>,
    /// No FlowFile has ever passed, so NiFi has nothing recorded and predicts nothing.
    pub untouched: bool,
    /// The history has levels but no sums, as in a CSV file of time and queue size.
    pub levels_only: bool,
    /// NiFi's random additions to each snapshot's ratio, in units of 1e-7, to replay one answer.
    pub jitter: Option<Both<&'a [u16]>>,
    pub neighbours: &'a Neighbours,
}

impl<'a> Observation<'a> {
    /// Snapshots later than `current` are left out, so no model can see the future.
    pub fn new(history: &'a [Sample], current: Sample, thresholds: Thresholds) -> Self {
        Self {
            history: between(history, Millis::MIN, current.timestamp),
            current,
            thresholds,
            started: None,
            earlier: Refreshes::None,
            untouched: false,
            levels_only: false,
            jitter: None,
            neighbours: Neighbours::NONE,
        }
    }

    pub fn now(&self) -> Millis {
        self.current.timestamp
    }

    /// The snapshots of the last `length` milliseconds.
    pub fn window(&self, length: Millis) -> &'a [Sample] {
        between(self.history, self.now().saturating_sub(length), self.now())
    }

    pub fn is_full(&self, measure: Measure) -> bool {
        (1..=self.current[measure].queued).contains(&self.thresholds[measure])
    }

    /// The bar shows 100%. A queue that back pressure holds is often a FlowFile short of full.
    pub fn looks_full(&self, measure: Measure) -> bool {
        looks_full(self.current[measure].queued, self.thresholds[measure])
    }
}

/// Whether a bar shows 100%, as it does from 99.5%.
pub fn looks_full(level: u64, threshold: u64) -> bool {
    threshold > 0 && level >= threshold - threshold / 200
}

/// The level at `time`, if the history covers it. Between snapshots it is taken to change evenly.
pub(crate) fn level_at(history: &[Sample], time: Millis) -> Option<Both<u64>> {
    let after = between(history, time, Millis::MAX).first()?;
    let before = between(history, Millis::MIN, time).last()?;
    let part =
        (time - before.timestamp) as f64 / (after.timestamp - before.timestamp).max(1) as f64;
    Some(Both::from_fn(|measure| {
        let (before, after) = (before[measure].queued as f64, after[measure].queued as f64);
        (before + (after - before) * part + 0.5) as u64
    }))
}
