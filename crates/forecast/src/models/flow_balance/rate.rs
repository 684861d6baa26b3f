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

/// How much of its weight an observation keeps each step, and whether a slope is fitted.
const RULES: [(f64, bool); 7] = [
    (0.98, false),
    (0.88, false),
    (0.7, false),
    (0.5, false),
    (0.96, true),
    (0.88, true),
    (0.75, true),
];
/// How much of the latest surprise lasts from one step to the next.
const CARRIES: [f64; 2] = [0.0, 0.6];

/// A surprise this many times the noise is not noise.
const OUTLIER: f64 = 4.5;
/// Traffic is quiet while its noise is under this share of its rate.
const QUIET: f64 = 0.1;
/// A spike counts for at most this many times the noise.
const SPIKE_LIMIT: f64 = 3.0;
/// How fast, per step of evidence, the better rules outweigh the worse.
const SHARPNESS: f64 = 0.4;
/// The weight of a rule with a slope, beside one without, before any evidence.
const SLOPE_PRIOR: f64 = 0.3;
/// Turns the mean miss of the best rule into a standard deviation. It is above the normal 1.25,
/// because that rule was chosen with hindsight.
const SPREAD: f64 = 1.55;
/// How much of its weight a past miss keeps each step.
const MISS_KEEP: f64 = 0.92;

/// A mean or a line, fitted with fading weights. Age is in steps before the latest.
#[derive(Clone, Copy, Default)]
struct Smoother {
    weight: f64,
    age: f64,
    age_squared: f64,
    value: f64,
    value_by_age: f64,
}

impl Smoother {
    fn grow_older(&mut self, keep: f64) {
        self.age_squared += 2.0 * self.age + self.weight;
        self.age += self.weight;
        self.value_by_age += self.value;
        let sums = [
            &mut self.weight,
            &mut self.age,
            &mut self.age_squared,
            &mut self.value,
            &mut self.value_by_age,
        ];
        sums.into_iter().for_each(|sum| *sum *= keep);
    }

    /// The rate at the latest step, and its change per step.
    fn line(&self, sloped: bool) -> (f64, f64) {
        let (age, value) = (self.age / self.weight, self.value / self.weight);
        // The constant holds the slope back until a few steps support it.
        let variance = self.age_squared - self.age * age + 2.0;
        let slope = if sloped {
            (self.age * value - self.value_by_age) / variance
        } else {
            0.0
        };
        (value + slope * age, slope)
    }
}

/// One rule's forecast: a line, and a surprise that fades.
#[derive(Clone, Copy, Default)]
struct RuleForecast {
    level: f64,
    slope: f64,
    surprise: f64,
    carry: f64,
}

impl RuleForecast {
    fn steps(self) -> impl Iterator<Item = f64> {
        (0..).scan(self, |forecast, _| {
            forecast.level += forecast.slope;
            forecast.slope *= 0.985;
            forecast.surprise *= forecast.carry;
            Some((forecast.level + forecast.surprise).max(0.0))
        })
    }
}

/// The changes from which the noise is judged.
const CHANGES: usize = 15;
const RULE_FORECASTS: usize = RULES.len() * CARRIES.len();

/// All the rules, each with its forecast and its record of misses.
#[derive(Default)]
struct Ensemble {
    smoothers: [Smoother; RULES.len()],
    forecasts: [RuleForecast; RULE_FORECASTS],
    losses: [f64; RULE_FORECASTS],
    /// The sizes of the latest changes from one step to the next.
    changes: [f64; CHANGES],
    observed: usize,
    /// The side has leapt and fallen straight back before.
    spiky: bool,
    outliers_in_a_row: usize,
    last: f64,
    /// The last observation's distance from the expected rate, if it was far outside the noise.
    outlier: f64,
    /// Steps since the rate last jumped.
    since_jump: usize,
}

impl Ensemble {
    fn is_empty(&self) -> bool {
        self.smoothers[0].weight == 0.0
    }

    fn weights(&self) -> [f64; RULE_FORECASTS] {
        let best = self.losses.iter().copied().fold(f64::INFINITY, f64::min) + 1e-9;
        let mut weights: [f64; RULE_FORECASTS] = std::array::from_fn(|i| {
            let prior = if RULES[i / CARRIES.len()].1 {
                SLOPE_PRIOR
            } else {
                1.0
            };
            prior
                * libm::pow(
                    best / (self.losses[i] + 1e-9),
                    SHARPNESS * (self.observed as f64).min(20.0),
                )
        });
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        weights
    }

    fn expected(&self) -> f64 {
        self.forecasts[2 * CARRIES.len()].level
    }

    /// The usual change from one step to the next, once there are a few to judge by.
    fn noise(&self) -> Option<f64> {
        let mut recent = self.changes;
        let recent = &mut recent[..self.observed.min(CHANGES + 1).checked_sub(1)?];
        let floor = (0.002 * self.expected()).max(0.5);
        (recent.len() >= 2).then(|| quantile(recent, 0.7).max(floor))
    }

    fn observe(&mut self, value: f64, bursts: bool) {
        let (mut counted, mut rest_of_jump) = (value, 0.0);
        let expected = self.expected();
        let surprise = value - expected;
        if let Some(noise) = self.noise() {
            let far = surprise.abs() > OUTLIER * noise;
            let quiet = noise < QUIET * expected || expected < 1.0;
            let lasted = far && surprise * self.outlier > 0.0;
            self.spiky |= bursts && self.outlier > 0.0 && surprise < noise;
            let burst = bursts && surprise > 0.0 && (self.spiky || value > 3.0 * expected.max(1.0));
            let changed = !bursts || (quiet && !burst) || (lasted && self.outliers_in_a_row >= 2);
            if far && changed {
                // The rate has changed, most likely part of the way through this step.
                self.smoothers = Default::default();
                rest_of_jump = if self.since_jump > 1 && !lasted {
                    0.4 * surprise
                } else {
                    0.0
                };
                self.since_jump = 0;
            } else {
                // One spike in noisy traffic must not drag the mean along.
                counted = value.min(expected + SPIKE_LIMIT * noise);
            }
            self.outlier = if far { surprise } else { 0.0 };
            self.outliers_in_a_row = if lasted {
                self.outliers_in_a_row + 1
            } else {
                1
            };
        }
        if self.observed > 0 {
            self.changes[(self.observed - 1) % CHANGES] = (value - self.last).abs();
        }
        self.observed += 1;
        self.last = value;
        self.since_jump += 1;
        for (rule, (smoother, (keep, sloped))) in self.smoothers.iter_mut().zip(RULES).enumerate() {
            smoother.grow_older(keep);
            smoother.weight += 1.0;
            smoother.value += counted;
            let (level, slope) = smoother.line(sloped);
            for (i, carry) in CARRIES.into_iter().enumerate() {
                let surprise = counted + 0.3 * (value - counted) - level;
                self.forecasts[rule * CARRIES.len() + i] = RuleForecast {
                    level: (level + rest_of_jump).max(0.0),
                    slope,
                    surprise,
                    carry,
                };
            }
        }
    }

    /// A step that showed nothing: surprises and slopes fade.
    fn wait(&mut self) {
        for (smoother, (keep, _)) in self.smoothers.iter_mut().zip(RULES) {
            smoother.grow_older(keep.max(0.9));
        }
        let long_run = self.forecasts[0].level;
        for forecast in &mut self.forecasts {
            forecast.level += forecast.slope + 0.05 * (long_run - forecast.level);
            forecast.slope *= 0.9;
            forecast.surprise *= forecast.carry;
        }
    }
}

/// None if no step showed the rate. A side that `bursts` may leap for a step without having changed.
pub(super) fn forecast(series: &[Evidence], bursts: bool) -> Option<Rate> {
    let mut ensemble = Ensemble::default();
    let (mut misses, mut judged) = (0.0, 0.0);
    for (index, &evidence) in series.iter().enumerate() {
        match evidence {
            Evidence::Exactly(value) => ensemble.observe(value, bursts),
            Evidence::AtLeast(value) if !ensemble.is_empty() && value > ensemble.expected() => {
                ensemble.observe(value, bursts);
            }
            _ => ensemble.wait(),
        }
        let next = series[index + 1..]
            .iter()
            .take(JUDGED_STEPS)
            .map_while(|evidence| evidence.exactly());
        let (steps, total) =
            next.fold((0, 0.0), |(steps, total), value| (steps + 1, total + value));
        if ensemble.is_empty() || steps == 0 {
            continue;
        }
        let errors = ensemble
            .forecasts
            .map(|forecast| forecast.steps().take(steps).sum::<f64>() - total);
        // A jump surprises every rule alike, and says nothing of the next few steps.
        let scale = libm::sqrt(JUDGED_STEPS as f64 / steps as f64);
        let limit = ensemble.noise().map_or(f64::INFINITY, |noise| 10.0 * noise);
        let miss: f64 = errors[(0..RULE_FORECASTS)
            .min_by(|&a, &b| ensemble.losses[a].total_cmp(&ensemble.losses[b]))
            .unwrap_or(0)];
        misses = misses * MISS_KEEP + (miss.abs() * scale).min(limit);
        judged = judged * MISS_KEEP + 1.0;
        for (loss, error) in ensemble.losses.iter_mut().zip(errors) {
            *loss = *loss * 0.99 + (error * error).min(limit * limit);
        }
    }
    if ensemble.is_empty() {
        return None;
    }

    let mut ahead = [0.0; AHEAD];
    let usual = ensemble.forecasts[0].level;
    for (forecast, weight) in ensemble.forecasts.iter().zip(ensemble.weights()) {
        ahead
            .iter_mut()
            .zip(forecast.steps())
            .for_each(|(sum, rate)| *sum += weight * rate);
    }
    // With little to judge by, a tenth of the rate stands in for the error.
    let doubt = 0.1 * JUDGED_STEPS as f64 * ahead[0];
    let mut spread = SPREAD * (misses + 0.15 * doubt / (1.0 + judged)) / (judged + 0.15);
    if ensemble.since_jump == 1 {
        spread += ensemble.outlier.abs();
    }
    let mut rate = Rate {
        ahead,
        spread,
        usual,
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
