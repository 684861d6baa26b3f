//! The queue as it stands at the refresh.

use super::FURTHEST;
use super::ledger::Ledger;
use crate::{Both, Measure, Observation};

/// The queue at the start of every future. Times are in steps from the start of the ledger.
pub(super) struct Start {
    pub time: f64,
    /// The end of the ledger, from which the rates are forecast.
    pub known_until: f64,
    pub level: Both<f64>,
    /// Infinite where a threshold is off.
    pub threshold: Both<f64>,
    /// The bytes in an arriving FlowFile.
    pub file_size: f64,
}

impl Start {
    pub fn new(seen: &Observation, ledger: &Ledger) -> Self {
        let known_until = ledger.steps.len() as f64;
        let since = ((seen.now() - ledger.end) as f64 / ledger.step_millis).min(FURTHEST);
        let level = Both::from_fn(|measure| seen.current[measure].queued as f64);
        let threshold = Both::from_fn(|measure| match seen.thresholds[measure] {
            0 => f64::INFINITY,
            threshold => threshold as f64,
        });
        let recent = || std::iter::once(&seen.current).chain(seen.history.iter().rev().take(30));
        let arrived = Both::from_fn(|measure| {
            let readings = recent().map(|sample| sample[measure]);
            let amounts = readings.map(|it| {
                if seen.levels_only {
                    it.queued
                } else {
                    it.input
                }
            });
            amounts.map(|amount| amount as f64).sum::<f64>()
        });
        let sized = if arrived.count > 0.0 { arrived } else { level };
        let file_size = sized.bytes / sized.count.max(1.0);
        Self {
            time: known_until + since,
            known_until,
            level,
            threshold,
            file_size,
        }
    }

    /// The FlowFiles that still fit.
    pub fn room(&self) -> f64 {
        let room = |it: Measure| (self.threshold[it] - self.level[it]) / self.each(it);
        room(Measure::Count).min(room(Measure::Bytes)).max(0.0)
    }

    /// What one FlowFile adds to a measure.
    pub fn each(&self, measure: Measure) -> f64 {
        Both {
            count: 1.0,
            bytes: self.file_size,
        }[measure]
    }
}
