//! Scores a model on a history whose outcome is known.

use serde::{Deserialize, Serialize};

use crate::{
    Both, MINUTE, Measure, Millis, Model, Neighbours, Observation, Options, Reason, Refreshes,
    Sample, Thresholds, predict,
};

/// A model warns when it expects back pressure within this time.
pub const WARNING: Millis = 10 * MINUTE;

/// The recorded past of one connection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// Oldest first.
    pub samples: Vec<Sample>,
    pub thresholds: Thresholds,
    /// Thresholds that have been changed since, oldest first, each with the instant of the change.
    pub former_thresholds: Vec<(Millis, Thresholds)>,
    /// See [`Observation::levels_only`].
    pub levels_only: bool,
}

impl Trace {
    pub(crate) fn thresholds_at(&self, time: Millis) -> Thresholds {
        let former = &self.former_thresholds;
        let in_force = former.get(former.partition_point(|&(changed, _)| changed <= time));
        in_force.map_or(self.thresholds, |&(_, thresholds)| thresholds)
    }

    /// What a refresh at a snapshot sees, NiFi having refreshed since the first.
    pub fn observation(&self, index: usize) -> Observation<'_> {
        Observation {
            levels_only: self.levels_only,
            earlier: Refreshes::Since(self.samples[0].timestamp),
            ..Observation::new(
                &self.samples[..=index],
                self.samples[index],
                self.thresholds_at(self.samples[index].timestamp),
            )
        }
    }

    /// The options with the snapshots that this history really has.
    pub fn options(&self, mut options: Options) -> Options {
        options.snapshots_kept = usize::MAX;
        let mut gaps: Vec<f64> = self
            .samples
            .windows(2)
            .map(|w| (w[1].timestamp - w[0].timestamp) as f64)
            .collect();
        match crate::stats::quantile(&mut gaps, 0.3) as Millis {
            0 => options,
            snapshot_interval => Options {
                snapshot_interval,
                ..options
            },
        }
    }

    /// The snapshots that found the queue full after one that did not.
    pub fn fills(&self) -> Vec<Millis> {
        let fills = (1..self.samples.len()).filter(|&at| self.is_full(at) && !self.is_full(at - 1));
        fills.map(|at| self.samples[at].timestamp).collect()
    }

    fn is_full(&self, index: usize) -> bool {
        let seen = self.observation(index);
        Measure::ALL
            .into_iter()
            .any(|measure| seen.looks_full(measure))
    }

    /// The fuller measure as a percentage of its threshold at `time`, at most 100.
    fn percent(&self, time: Millis, level: impl Fn(Measure) -> f64) -> f64 {
        let thresholds = self.thresholds_at(time);
        let limited = Measure::ALL
            .into_iter()
            .filter(|&measure| thresholds[measure] > 0);
        let shares = limited.map(|measure| level(measure) / thresholds[measure] as f64);
        100.0 * shares.fold(0.0, f64::max).min(1.0)
    }

    /// Between snapshots the level is taken to change evenly.
    pub fn level_at(&self, time: Millis) -> Option<Both<u64>> {
        crate::sample::level_at(&self.samples, time)
    }
}

/// How a model did, summed over any number of traces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The snapshots whose outcome is known, and those of them at which it gave a level.
    pub moments: u32,
    pub answered: u32,
    /// Moments for which a model in the host page has still to answer.
    pub waiting: u32,
    error: f64,
    /// Fills that it warned of, and those that it did not.
    pub warned: u32,
    pub missed: u32,
    lead: Millis,
    /// Spells of warning after which the queue did not fill in time.
    pub false_alarms: u32,
}

impl Tally {
    /// The mean error one predict interval ahead, in percent of the threshold. No answer is
    /// scored as "the queue stays as it is".
    pub fn mean_error(&self) -> Option<f64> {
        (self.moments > 0).then(|| self.error / f64::from(self.moments))
    }

    /// How long before a fill its unbroken warning began, on average over the fills it warned of.
    pub fn warning_time(&self) -> Option<Millis> {
        self.lead.checked_div(Millis::from(self.warned))
    }

    /// Adds the last `most` snapshots of a trace. `fills` are the times at which its queue filled.
    pub fn add(
        &mut self,
        model: &dyn Model,
        options: &Options,
        trace: &Trace,
        neighbours: &Neighbours,
        fills: &[Millis],
        most: usize,
    ) {
        let samples = &trace.samples;
        let Some(end) = samples.last().map(|last| last.timestamp) else {
            return;
        };
        // The first and the latest snapshot of the present spell of warning.
        let mut spell: Option<(Millis, Millis)> = None;
        for index in samples.len().saturating_sub(most)..samples.len() {
            let (sample, now) = (&samples[index], samples[index].timestamp);
            let seen = Observation {
                neighbours,
                ..trace.observation(index)
            };
            let forecast = predict(model, &seen, options);
            self.waiting += u32::from(forecast.outlooks.count.level == Err(Reason::Waiting));
            if let Some(truth) = trace.level_at(now.saturating_add(options.predict_interval)) {
                let level = |measure: Measure| forecast.outlooks[measure].level;
                let guess = |measure| level(measure).unwrap_or(sample[measure].queued) as f64;
                self.moments += 1;
                self.answered += u32::from(level(Measure::Count).is_ok());
                self.error += (trace.percent(now, guess)
                    - trace.percent(now, |measure| truth[measure] as f64))
                .abs();
            }

            let full = trace.is_full(index);
            // Of a fill and a snapshot at one instant, either may have come first.
            let is_past = |&fill: &Millis| fill < now || (fill == now && full);
            let next_fill = fills.get(fills.partition_point(is_past)).copied();
            if !full && forecast.soonest().is_some_and(|(_, time)| time <= WARNING) {
                spell = Some((spell.map_or(now, |(first, _)| first), now));
            } else if let Some((_, latest)) = spell.take() {
                let came = next_fill.is_some_and(|fill| fill <= latest + WARNING);
                self.false_alarms += u32::from(!came && latest + WARNING <= end);
            }

            let next_snapshot = samples.get(index + 1).map_or(now, |next| next.timestamp);
            // A queue can look full at a snapshot a moment before it is.
            let looks_full_next = index + 1 < samples.len() && trace.is_full(index + 1);
            let due = next_snapshot
                + if looks_full_next {
                    next_snapshot - now
                } else {
                    0
                };
            if let Some(fill) = next_fill.filter(|&fill| fill < due && !full) {
                match spell.take() {
                    Some((first, _)) => {
                        self.warned += 1;
                        self.lead += fill - first;
                    }
                    None => self.missed += 1,
                }
            }
        }
    }
}
