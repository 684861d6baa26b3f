//! Headroom's own model. It forecasts the producer and the consumer apart, and rolls the queue
//! forward between empty and full along a spread of possible futures.

mod batches;
mod echo;
mod holds;
mod ledger;
mod rate;
mod roll;
mod sides;
mod start;

use self::holds::Hold;
use self::ledger::{Ledger, MOST_STEPS};
use self::rate::AHEAD;
use self::roll::{FUTURES, Future};
use self::sides::{Side, Sides};
use self::start::Start;
use crate::stats::quantile;
use crate::{
    Both, MINUTE, Measure, Millis, Model, Observation, Options, Pace, PathPoint, Projection,
    Reason, Sample, Thresholds, Workings,
};

pub struct FlowBalance;

/// The queue is followed for at most this many steps.
const FURTHEST: f64 = 1500.0;
const PATH_POINTS: u16 = 240;

impl Model for FlowBalance {
    fn name(&self) -> &str {
        "FlowBalance"
    }

    fn window(&self, options: &Options) -> Millis {
        options
            .snapshot_interval
            .max(MINUTE)
            .saturating_mul(MOST_STEPS as Millis)
    }

    fn reads_neighbours(&self) -> bool {
        true
    }

    fn project(
        &self,
        seen: &Observation,
        options: &Options,
        explain: bool,
    ) -> Both<Result<Projection, Reason>> {
        let window = self.window(options);
        if seen.current.count.queued > 0 || seen.current.bytes.queued == 0 {
            return project(&Queue::new(seen, window), options, explain);
        }
        // A table may give bytes alone. Each byte then stands for a FlowFile.
        let by_bytes = |sample: &Sample| Sample {
            count: sample.bytes,
            ..*sample
        };
        let history: Vec<Sample> = seen.window(window).iter().map(by_bytes).collect();
        let thresholds = Thresholds {
            count: 0,
            ..seen.thresholds
        };
        let seen = Observation {
            history: &history,
            current: by_bytes(&seen.current),
            thresholds,
            ..*seen
        };
        Both {
            count: Err(Reason::NoInput),
            ..project(&Queue::new(&seen, window), options, explain)
        }
    }
}

/// What the snapshots in the `window` say of one queue.
struct Queue<'a> {
    seen: Observation<'a>,
    window: Millis,
    ledger: Ledger,
    sides: Sides,
    start: Start,
}

impl<'a> Queue<'a> {
    fn new(seen: &Observation<'a>, window: Millis) -> Self {
        let history = seen.window(window);
        let seen = Observation { history, ..*seen };
        let ledger = Ledger::new(&seen);
        Self {
            sides: Sides::new(&ledger.steps),
            start: Start::new(&seen, &ledger),
            seen,
            window,
            ledger,
        }
    }
}

fn project(queue: &Queue, options: &Options, explain: bool) -> Both<Result<Projection, Reason>> {
    let Queue {
        seen,
        ledger,
        sides,
        start,
        ..
    } = queue;
    let hold = queue.hold();
    let step = ledger.step_millis;
    let interval = (options.predict_interval as f64 / step).min(FURTHEST);
    let horizon = interval.max(AHEAD as f64);

    let mut spread = Spread::new(start, sides, hold);
    let levels = spread.levels_after(interval);
    let last = spread.levels_after(horizon);
    let mut paths =
        explain.then(|| Spread::new(start, sides, hold).paths(horizon, seen.now(), step));

    Both::from_fn(|measure| {
        let [level, low, high] = levels[measure];
        let change = level - start.level[measure];
        let noticeable = change.abs() >= start.each(measure).max(1.0);
        let per_minute = if noticeable {
            change * MINUTE as f64 / (interval * step)
        } else {
            0.0
        };
        let steps = match spread.steps_until_full(measure, horizon, last[measure][0]) {
            _ if seen.is_full(measure) => Ok(0.0),
            Some(steps) => Ok(steps),
            None if sides.has_batches() => Err(Reason::StaysBelow),
            None => Err(Reason::not_rising(per_minute).unwrap_or(Reason::StaysBelow)),
        };
        let workings = paths.as_mut().map(|paths| {
            let pace = |side| pace(side, start.time, step, start.each(measure));
            Box::new(Workings {
                path: std::mem::take(&mut paths[measure]),
                rates: Some([&sides.producer, &sides.consumer].map(pace)),
                held: queue.held(hold, measure),
                ..Workings::default()
            })
        });
        Ok(Projection {
            level,
            band: Some([low, high]),
            time: steps.map(|steps| steps * step),
            quality: None,
            workings,
        })
    })
}

/// All the futures, run side by side.
struct Spread<'a> {
    start: &'a Start,
    sides: &'a Sides,
    hold: Option<Hold>,
    futures: Vec<Future<'a>>,
}

impl<'a> Spread<'a> {
    fn new(start: &'a Start, sides: &'a Sides, hold: Option<Hold>) -> Self {
        let futures = (0..FUTURES)
            .map(|index| Future::new(index, start, sides, hold))
            .collect();
        Self {
            start,
            sides,
            hold,
            futures,
        }
    }

    /// The median level and its 80% interval, so many steps after the start.
    fn levels_after(&mut self, steps: f64) -> Both<[f64; 3]> {
        self.futures
            .iter_mut()
            .for_each(|future| future.run_to(self.start.time + steps));
        let fed = self.sides.producer.rate.ahead[0] > 0.0;
        Both::from_fn(|measure| {
            let mut levels: Vec<f64> = self
                .futures
                .iter()
                .map(|future| future.level[measure])
                .collect();
            std::array::from_fn(|i| {
                let least = if fed {
                    self.sides.in_passing[i] * self.start.each(measure)
                } else {
                    0.0
                };
                quantile(&mut levels, [0.5, 0.1, 0.9][i]).max(least)
            })
        })
    }

    fn paths(mut self, horizon: f64, now: Millis, step_millis: f64) -> Both<Vec<PathPoint>> {
        let mut paths: Both<Vec<PathPoint>> = Both::default();
        for point in 0..=PATH_POINTS {
            let steps = horizon * f64::from(point) / f64::from(PATH_POINTS);
            let timestamp = now.saturating_add((steps * step_millis) as Millis);
            let levels = self.levels_after(steps);
            for measure in Measure::ALL {
                let [level, low, high] = levels[measure];
                paths[measure].push(PathPoint {
                    timestamp,
                    level,
                    band: Some([low, high]),
                });
            }
        }
        paths
    }

    /// The median over the futures, once they have run to the `horizon` and stand at `end`.
    fn steps_until_full(&self, measure: Measure, horizon: f64, end: f64) -> Option<f64> {
        let reached = |future: &Future| future.reached[measure].unwrap_or(f64::INFINITY);
        let median = quantile(
            &mut self.futures.iter().map(reached).collect::<Vec<_>>(),
            0.5,
        );
        if median.is_finite() {
            return Some(median - self.start.time);
        }
        // Beyond the futures, and past the other threshold, a rise is taken to go on.
        let arriving = self.sides.producer.long_run();
        let drift = arriving - self.sides.consumer.long_run();
        let held = self.futures[0]
            .reached
            .count
            .or(self.futures[0].reached.bytes);
        let from = held.map_or(horizon, |held| held - self.start.time);
        let each = self.start.each(measure);
        let steps = from + (self.start.threshold[measure] - end).max(0.0) / (drift * each);
        let rising = drift > 0.0 && end > self.start.level[measure] + each;
        let room = (self.start.threshold[measure] - self.start.level[measure]) / each;
        let by_hold = (self.hold).map(|hold| (room + hold.room) / (arriving - hold.pace));
        let steps = rising
            .then_some(steps)
            .into_iter()
            .chain(by_hold.map(|it| it.max(from)));
        steps.filter(|it| it.is_finite()).reduce(f64::min)
    }
}

fn pace(side: &Side, now: f64, step_millis: f64, each: f64) -> Pace {
    let timetable = side
        .batches
        .as_ref()
        .map(|batches| (batches, batches.pick(0.5, 0.5)));
    match timetable {
        Some((batches, timetable)) if timetable.period < FURTHEST => {
            let wait = timetable.period - (now - timetable.start) % timetable.period;
            Pace::Batches {
                size: (!batches.takes_all).then_some(batches.size * each),
                period: (timetable.period * step_millis) as Millis,
                next: (wait * step_millis) as Millis,
            }
        }
        _ if side.unseen => Pace::KeepsUp,
        _ => Pace::Steady {
            per_minute: side.rate.ahead[0] * each * MINUTE as f64 / step_millis,
        },
    }
}
