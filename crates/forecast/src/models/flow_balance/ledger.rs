//! Recovers what went in and out between snapshots from the five-minute sums and the level.

use super::echo;
use crate::reason::was_emptied;
use crate::stats::median;
use crate::{MINUTE, Measure, Millis, Observation, SUM_WINDOW, Sample};

/// The most steps that are learned from.
pub(super) const MOST_STEPS: usize = 120;

/// The FlowFiles that moved in one step of time: from one snapshot, or minute, to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Interval {
    pub input: f64,
    /// All that left, by expiry too, and not counting retries.
    pub output: f64,
    pub before: f64,
    pub after: f64,
    /// The queue ended the step at a threshold.
    pub full: bool,
    /// False across a long gap or an emptying, where the step says nothing about either side.
    pub known: bool,
    /// A snapshot is missing, so some of its FlowFiles may belong to the step beside it.
    pub blurred: bool,
}

/// Equal steps, oldest first, that end at the latest snapshot.
pub(super) struct Ledger {
    pub steps: Vec<Interval>,
    pub step_millis: f64,
    pub end: Millis,
}

/// A snapshot, real or interpolated, at the end of a step.
#[derive(Clone, Copy, Default)]
struct Point {
    queued: f64,
    input: f64,
    output: f64,
    /// The fuller measure's share of its threshold.
    fill: f64,
    emptied: bool,
    /// Its snapshot is missing.
    guessed: bool,
}

impl Ledger {
    pub fn new(seen: &Observation) -> Self {
        let history = seen.history;
        let [.., _, last] = history else {
            return Self::from_sums(seen);
        };
        let gaps = history.windows(2).rev().take(20);
        let mut gaps: Vec<_> = gaps
            .map(|w| (w[1].timestamp - w[0].timestamp) as f64)
            .collect();
        let period = crate::stats::quantile(&mut gaps, 0.3).max(1.0);
        // Frequent snapshots are thinned, to a minute once there is enough history.
        let span = (last.timestamp - history[0].timestamp) as f64;
        let stride = (f64::min(span / 8.0, MINUTE as f64) / period + 0.05).max(1.0) as usize;
        let divides = |stride: &usize| whole_lag(*stride as f64 * period).is_some();
        let stride = (stride.div_ceil(2)..=stride)
            .rev()
            .find(divides)
            .unwrap_or(stride);
        let step_millis = stride as f64 * period;

        let points = resample(seen, history, step_millis);
        let mut steps = Vec::with_capacity(points.len());
        for (index, stretch) in points.split(Option::is_none).enumerate() {
            let mut stretch: Vec<Point> = stretch.iter().flatten().copied().collect();
            if index > 0 {
                // A missing point costs the step before it, and the last of them the one after.
                steps.resize(
                    steps.len() + 1 + usize::from(!stretch.is_empty()),
                    Interval::default(),
                );
            }
            let from_rest =
                index == 0 && !seen.levels_only && reach_rest(&mut stretch, step_millis);
            steps.extend(unroll(&stretch, step_millis, from_rest, seen.levels_only));
        }
        if !steps.iter().any(|step| step.known) {
            return Self::from_sums(seen);
        }
        drop_padding(&mut steps);
        Self {
            steps,
            step_millis,
            end: last.timestamp,
        }
    }

    /// Before there are two snapshots, the sums are all there is.
    fn from_sums(seen: &Observation) -> Self {
        let reading = seen.current.count;
        let (input, output) = (reading.input as f64, reading.output as f64);
        let age = seen
            .started
            .map_or(SUM_WINDOW, |started| seen.now() - started);
        let share = MINUTE as f64 / age.clamp(1000, SUM_WINDOW) as f64;
        let after = reading.queued as f64;
        let step = Interval {
            input: input * share,
            output: output * share,
            before: after,
            after,
            full: fill(seen, &seen.current) >= 1.0,
            known: true,
            blurred: false,
        };
        Self {
            steps: vec![step],
            step_millis: MINUTE as f64,
            end: seen.now(),
        }
    }
}

/// NiFi pads a new connection's history with zeros. They say nothing of a producer that has
/// worked ever since, but they are real rests of one that has stopped again.
fn drop_padding(steps: &mut Vec<Interval>) {
    let zeros = steps
        .iter()
        .take_while(|step| step.input + step.before == 0.0)
        .count();
    let mut most = 0.0;
    let stopped = steps[zeros..]
        .iter()
        .filter(|step| step.known && !step.full)
        .any(|step| {
            most = step.input.max(most);
            step.input < 0.5 * most
        });
    if zeros > 0 && zeros < steps.len() && !stopped {
        steps.drain(..zeros);
        // The connection came to life part of the way through a step.
        if let [first, second, ..] = &mut steps[..] {
            first.known &= first.input > second.input || second.full || !second.known;
        }
    }
}

fn fill(seen: &Observation, sample: &Sample) -> f64 {
    let share = |measure: Measure| match seen.thresholds[measure] {
        0 => 0.0,
        threshold => sample[measure].queued as f64 / threshold as f64,
    };
    share(Measure::Count).max(share(Measure::Bytes))
}

/// The steps in five minutes, if that is a whole number.
fn whole_lag(step_millis: f64) -> Option<usize> {
    let lag = SUM_WINDOW as f64 / step_millis;
    let whole = libm::round(lag);
    (whole >= 1.0 && (lag / whole - 1.0).abs() < 0.01).then_some(whole as usize)
}

/// One point a step, oldest first. Short gaps are interpolated and long ones left as None.
fn resample(seen: &Observation, history: &[Sample], step_millis: f64) -> Vec<Option<Point>> {
    let mut points = Vec::new();
    let mut index = history.len() - 1;
    let mut time = history[index].timestamp as f64;
    let slack = 0.1 * step_millis;
    let at = |index: usize| history[index].timestamp as f64;
    while points.len() <= MOST_STEPS && time >= at(0) - slack {
        while index > 0 && at(index - 1) >= time {
            index -= 1;
        }
        let (mut from, mut to) = (index.saturating_sub(1), index);
        // NiFi's timer drifts, so a snapshot close to the step's end is taken as its end.
        let near = if at(to) - time <= time - at(from) {
            to
        } else {
            from
        };
        if (at(near) - time).abs() <= slack {
            (from, to, time) = (near, near, at(near));
        }
        let part = if from == to {
            0.0
        } else {
            (time - at(from)) / (at(to) - at(from))
        };
        let (a, b) = (&history[from], &history[to]);
        let mix = |a: f64, b: f64| a + (b - a) * part;
        let first = history.partition_point(|s| s.timestamp as f64 <= time - step_millis + slack);
        let mut pairs = history[first.saturating_sub(1).min(to)..=to].windows(2);
        points.push((at(to) - at(from) <= 3.5 * step_millis).then(|| Point {
            queued: mix(a.count.queued as f64, b.count.queued as f64),
            input: mix(a.count.input as f64, b.count.input as f64),
            output: mix(a.count.output as f64, b.count.output as f64),
            fill: mix(fill(seen, a), fill(seen, b)),
            guessed: from != to,
            emptied: !seen.levels_only && pairs.any(|w| was_emptied(history, &w[0], &w[1])),
        }));
        time -= step_millis;
    }
    points.reverse();
    points
}

/// Whether nothing moved before the first step. At start-up the sums hold all that ever moved,
/// so they explain the whole change in level, and a point for the start itself can be added.
fn reach_rest(points: &mut Vec<Point>, step_millis: f64) -> bool {
    let early = &points[..points
        .len()
        .min((SUM_WINDOW as f64 / step_millis + 0.05) as usize)];
    let (Some(&first), Some(last)) = (early.first(), early.last()) else {
        return false;
    };
    if first.input + first.output == 0.0 {
        return true;
    }
    let Some(second) = early.get(1) else {
        return false;
    };
    let start = |point: &Point| point.queued - point.input + point.output;
    let slack = 0.002 * last.input + 1.0;
    // A first sum that is well above the next step's covers more than one step.
    let is_one_step = |sum: fn(&Point) -> f64| sum(&first) < 1.6 * (sum(second) - sum(&first));
    let rested = (is_one_step(|point| point.input) || is_one_step(|point| point.output))
        && early
            .iter()
            .all(|point| point.guessed || (start(point) - start(&first)).abs() <= slack)
        && early
            .windows(2)
            .all(|w| w[1].input >= w[0].input && w[1].output >= w[0].output);
    if rested {
        let queued = start(&first).max(0.0);
        points.insert(
            0,
            Point {
                queued,
                ..Point::default()
            },
        );
    }
    rested
}

/// Unrolls the sums of one side. The other side is then whatever balances the level.
fn unroll(points: &[Point], step_millis: f64, from_rest: bool, levels_only: bool) -> Vec<Interval> {
    let rises: Vec<f64> = points
        .windows(2)
        .map(|w| w[1].queued - w[0].queued)
        .collect();
    let inputs = if levels_only {
        let usual = median(rises.iter().copied());
        rises
            .iter()
            .map(|rise| if usual >= 0.0 { usual } else { rise - usual })
            .collect()
    } else {
        let lag = whole_lag(step_millis);
        let by_output = lag.is_none_or(|lag| balances(points, lag)) && output_is_steadier(points);
        let sums: Vec<f64> = points
            .iter()
            .map(|p| if by_output { p.output } else { p.input })
            .collect();
        let mut inputs = unroll_sums(
            &sums,
            lag.map_or(SUM_WINDOW as f64 / step_millis, |lag| lag as f64),
        );
        if by_output {
            inputs
                .iter_mut()
                .zip(&rises)
                .for_each(|(moved, rise)| *moved += rise);
        }
        if let Some(lag) = lag.filter(|&lag| lag > 1 && !from_rest) {
            echo::remove(&mut inputs, &rises, lag);
        }
        inputs
    };
    let mut was_full = false;
    let steps = points.windows(2).zip(inputs).map(|(ends, input)| {
        let (before, after) = (ends[0].queued, ends[1].queued);
        let input = input.max(after - before).max(0.0);
        // A held queue hovers just under its threshold.
        was_full = ends[1].fill >= if was_full { 0.98 } else { 0.998 };
        let output = input - (after - before);
        let blurred = ends[0].guessed || ends[1].guessed;
        Interval {
            input,
            output,
            before,
            after,
            full: was_full,
            known: !ends[1].emptied,
            blurred,
        }
    });
    steps.collect()
}

/// Whether output accounts for what leaves. Retries, expiry and emptying break that.
fn balances(points: &[Point], lag: usize) -> bool {
    let misses = points
        .iter()
        .zip(points.iter().skip(lag))
        .map(|(then, now)| {
            (then.queued + now.input - now.output - now.queued).abs()
                / (now.input + now.output + 1.0)
        });
    median(misses) < 0.01
}

/// Errors in unrolling come back every five minutes, so the side that makes the fewest is used.
fn output_is_steadier(points: &[Point]) -> bool {
    let bends = |sum: fn(&Point) -> f64| -> f64 {
        points
            .windows(3)
            .map(|w| (sum(&w[0]) - 2.0 * sum(&w[1]) + sum(&w[2])).abs())
            .sum()
    };
    bends(|point| point.output) < bends(|point| point.input)
}

/// The running total at a snapshot is its sum plus the total `lag` steps earlier. The first sum
/// is taken to have built up evenly.
fn unroll_sums(sums: &[f64], lag: f64) -> Vec<f64> {
    let mut totals = vec![0.0];
    for (index, sum) in sums.iter().enumerate().skip(1) {
        let then = index as f64 - lag;
        totals.push(if lag <= 1.0 {
            totals[index - 1] + sum / lag
        } else if then <= 0.0 {
            sum + sums[0] * then / lag
        } else {
            let (below, part) = (then as usize, then % 1.0);
            sum + totals[below] + part * (totals[(below + 1).min(index - 1)] - totals[below])
        });
    }
    totals.windows(2).map(|w| w[1] - w[0]).collect()
}
