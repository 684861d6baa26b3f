//! Forecasts a side that works all the time. Several simple rules are replayed over its history,
//! and each counts for as much as it would have been right.

use crate::stats::{mean, median, quantile};

/// What one step showed of a side's rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Evidence {
    Exactly(f64),
    /// The consumer ran out of work.
    AtLeast(f64),
    Nothing,
}

impl Evidence {
    pub fn exactly(self) -> Option<f64> {
        match self {
            Self::Exactly(value) => Some(value),
            _ => None,
        }
    }
}

/// Rules are judged on their total over this many steps.
pub(super) const JUDGED_STEPS: usize = 3;
/// The steps that are forecast one by one. The rate is held from there on.
pub(super) const AHEAD: usize = 40;

pub(super) struct Rate {
    /// FlowFiles in each coming step.
    pub ahead: [f64; AHEAD],
    /// The standard deviation of the total over [`JUDGED_STEPS`].
    pub spread: f64,
    /// The rate over the long run.
    pub usual: f64,
}

/// Each rule is a mean in which an observation keeps this much of its weight each step.
const KEEPS: [f64; 4] = [0.98, 0.88, 0.7, 0.5];
/// How much of the latest surprise lasts from one step to the next.
const CARRIES: [f64; 2] = [0.0, 0.6];
const RULES: usize = KEEPS.len() * CARRIES.len();

/// A surprise this many times the noise is not noise.
const OUTLIER: f64 = 4.5;
/// Traffic is quiet while its noise is under this share of its rate.
const QUIET: f64 = 0.1;
/// A spike counts for at most this many times the noise.
const SPIKE_LIMIT: f64 = 3.0;
/// How fast, per step of evidence, the better rules outweigh the worse.
const SHARPNESS: f64 = 0.4;
/// Turns the mean miss of the best rule into a standard deviation. It is above the normal 1.25,
/// because that rule was chosen with hindsight.
const SPREAD: f64 = 1.7;
/// How much of its weight a past miss keeps each step.
const MISS_KEEP: f64 = 0.92;
/// The changes from which the noise is judged.
const CHANGES: usize = 15;

/// All the rules, as they stand after the observations so far.
#[derive(Default)]
struct Ensemble {
    means: [f64; KEEPS.len()],
    weights: [f64; KEEPS.len()],
    /// The last observation, and what it counted for.
    last: f64,
    counted: f64,
    /// What is still to come of a jump that the last step showed only in part.
    rest_of_jump: f64,
    /// The sizes of the latest changes from one step to the next.
    changes: [f64; CHANGES],
    observed: usize,
    /// The latest observations in a row that were far above the rate, or below it if negative.
    outliers: i32,
}

impl Ensemble {
    /// One rule's forecast for each coming step: its mean, and a surprise that fades.
    fn ahead(&self, rule: usize) -> impl Iterator<Item = f64> {
        let mean = self.means[rule / CARRIES.len()];
        (0..).scan(self.counted - mean, move |surprise, _| {
            *surprise *= CARRIES[rule % CARRIES.len()];
            Some((mean + self.rest_of_jump + *surprise).max(0.0))
        })
    }

    fn expected(&self) -> f64 {
        (self.means[2] + self.rest_of_jump).max(0.0)
    }

    /// The usual change from one step to the next, once there are a few to judge by.
    fn noise(&self) -> Option<f64> {
        let mut recent = self.changes;
        let recent = &mut recent[..self.observed.min(CHANGES + 1).checked_sub(1)?];
        let floor = (0.002 * self.expected()).max(0.5);
        (recent.len() >= 2).then(|| quantile(recent, 0.7).max(floor))
    }

    fn observe(&mut self, value: f64, bursts: bool) {
        let (expected, noise) = (self.expected(), self.noise().unwrap_or(f64::INFINITY));
        let surprise = value - expected;
        let far = surprise.abs() > OUTLIER * noise;
        let side = if far { surprise.signum() as i32 } else { 0 };
        self.outliers = side
            + if side * self.outliers > 0 {
                self.outliers
            } else {
                0
            };
        let quiet = noise < QUIET * expected || expected < 1.0;
        let burst = value > 3.0 * expected.max(1.0);
        (self.counted, self.rest_of_jump) = (value, 0.0);
        if far && (!bursts || (quiet && !burst) || self.outliers.abs() >= 3) {
            // The rate has changed, most likely part of the way through this step.
            if self.outliers.abs() == 1 && self.weights[0] > 1.0 {
                self.rest_of_jump = 0.4 * surprise;
            }
            self.weights = Default::default();
        } else {
            // One spike in noisy traffic must not drag the mean along.
            self.counted = value.min(expected + SPIKE_LIMIT * noise);
        }
        if self.observed > 0 {
            self.changes[(self.observed - 1) % CHANGES] = (value - self.last).abs();
        }
        self.observed += 1;
        self.last = value;
        for ((mean, weight), keep) in self.means.iter_mut().zip(&mut self.weights).zip(KEEPS) {
            *weight = *weight * keep + 1.0;
            *mean += (self.counted - *mean) / *weight;
        }
    }
}

/// None if no step showed the rate. A side that `bursts` may leap for a step without having changed.
pub(super) fn forecast(series: &[Evidence], bursts: bool) -> Option<Rate> {
    let first = series.iter().position(|it| it.exactly().is_some())?;
    let mut ensemble = Ensemble::default();
    let mut losses = [1e-9; RULES];
    let best =
        |losses: &[f64]| (1..RULES).fold(0, |a, b| if losses[b] < losses[a] { b } else { a });
    let (mut misses, mut judged) = (0.0, 0.0);
    for (index, &evidence) in series.iter().enumerate().skip(first) {
        match evidence {
            Evidence::Exactly(value) => ensemble.observe(value, bursts),
            Evidence::AtLeast(value) if value > ensemble.expected() => {
                ensemble.observe(value, bursts)
            }
            _ => {}
        }
        let next = series[index + 1..]
            .iter()
            .take(JUDGED_STEPS)
            .map_while(|evidence| evidence.exactly());
        let (steps, total) =
            next.fold((0, 0.0), |(steps, total), value| (steps + 1, total + value));
        if steps == 0 {
            continue;
        }
        let error = |rule| (ensemble.ahead(rule).take(steps).sum::<f64>() - total).abs();
        // A jump surprises every rule alike, and says nothing of the next few steps.
        let limit = ensemble.noise().map_or(f64::INFINITY, |noise| 10.0 * noise);
        let miss = error(best(&losses)) * libm::sqrt(JUDGED_STEPS as f64 / steps as f64);
        misses = misses * MISS_KEEP + miss.min(limit);
        judged = judged * MISS_KEEP + 1.0;
        for (rule, loss) in losses.iter_mut().enumerate() {
            let error = error(rule).min(limit);
            *loss += error * error;
        }
    }

    let sharpness = SHARPNESS * (ensemble.observed as f64).min(20.0);
    let weights = losses.map(|loss| libm::pow(losses[best(&losses)] / loss, sharpness));
    let total: f64 = weights.iter().sum();
    let mut ahead = [0.0; AHEAD];
    for (rule, weight) in weights.into_iter().enumerate() {
        for (sum, rate) in ahead.iter_mut().zip(ensemble.ahead(rule)) {
            *sum += weight / total * rate;
        }
    }
    // With little to judge by, a tenth of the rate stands in for the error.
    let doubt = 0.1 * JUDGED_STEPS as f64 * ahead[0];
    let mut rate = Rate {
        ahead,
        spread: SPREAD * (misses + 0.15 * doubt / (1.0 + judged)) / (judged + 0.15),
        usual: (ensemble.means[0] + ensemble.rest_of_jump).max(0.0),
    };
    if rate.spread > 0.03 * rate.usual {
        follow_cycle(series, &mut rate);
    }
    Some(rate)
}

/// Replaces the forecast with the last cycles, if the series repeats itself clearly enough.
fn follow_cycle(series: &[Evidence], rate: &mut Rate) {
    let values: Vec<Option<f64>> = series.iter().map(|evidence| evidence.exactly()).collect();
    let usual = median(values.iter().flatten().copied());
    let earlier = |at: usize, lag: usize| {
        let mut cycles = (1..=at / lag).filter_map(|back| *values.get(at - back * lag)?);
        let (a, b, c) = (cycles.next()?, cycles.next(), cycles.next());
        Some(match (b, c) {
            (Some(b), Some(c)) => a.max(b).min(a.min(b).max(c)),
            _ => a,
        })
    };
    // A cycle's error, against the better of "as usual" and "as in the step before".
    let trial = |lag: usize| {
        let (mut error, mut flat, mut held, mut steps) = (0.0, 0.0, 0.0, 0.0);
        for at in values.len().saturating_sub(48).max(lag)..values.len() {
            if let (Some(value), Some(forecast)) = (values[at], earlier(at, lag)) {
                error += (value - forecast).abs();
                flat += (value - usual).abs();
                held += (value - values[at - 1].unwrap_or(usual)).abs();
                steps += 1.0;
            }
        }
        let share = error / f64::min(flat, held) + 3.0 / steps;
        (share < 0.75).then_some((share + 0.002 * lag as f64, lag, error / steps))
    };
    let trials = (2..=AHEAD.min(values.len())).filter_map(trial);
    let Some((_, lag, error)) = trials.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return;
    };
    for (step, ahead) in rate.ahead.iter_mut().enumerate() {
        *ahead = earlier(values.len() + step, lag).unwrap_or(usual);
    }
    rate.spread = 3.0 * error;
    rate.usual = mean(rate.ahead.iter().take(lag).copied()).unwrap_or(usual);
}
