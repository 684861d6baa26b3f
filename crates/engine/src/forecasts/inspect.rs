//! One connection's forecast beside its samples, its fit and its true future.

use headroom_flow::{Settings, Time};
use headroom_forecast::{
    Both, Explanation, Forecast, MINUTE, MODELS, Measure, Millis, Model, Observation, Options,
    Reason, Sample, Thresholds, Trace, between, explain, looks_full, predict,
};
use headroom_sim::{Level, Progress, Snapshot};
use serde::{Deserialize, Serialize};

use super::{
    Forecasts,
    nodes::worst_off,
    observe::{Moment, nanos},
};
use crate::{Run, Trial, pressure};

/// The lines of a chart are thinned to about twice this many points.
const BUCKETS: usize = 200;
const HOUR: Millis = 60 * MINUTE;

/// The level that a queue really had, or will have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TruePoint {
    pub timestamp: Millis,
    pub queued: Both<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    pub model: String,
    pub explanation: Explanation,
    /// What NiFi itself would show, where that differs.
    pub nifi: Option<Forecast>,
    /// Those at the playhead, and all that are known, each with the instant from which it holds.
    pub thresholds: Thresholds,
    pub thresholds_since: Vec<(Millis, Thresholds)>,
    /// The node that is shown: in a cluster, the one that is worst off.
    pub node: Option<usize>,
    /// The start of the run or of the history, the playhead, and the stretch to draw.
    pub start: Millis,
    pub now: Millis,
    pub from: Millis,
    pub to: Millis,
    pub snapshots: Vec<Sample>,
    pub past: Vec<TruePoint>,
    /// As far as it is known. It is empty where it is hidden.
    pub future: Vec<TruePoint>,
    /// Asking again will give more of the future.
    pub unfinished: bool,
    /// The true level one predict interval after the refresh, and when the queue next fills.
    pub true_level: Option<Both<u64>>,
    pub true_fill: Option<Millis>,
}

/// The run taken ahead from `from`. It serves every request until the playhead leaves it.
pub(super) struct Ahead {
    revision: u64,
    from: Time,
    trial: Trial,
}

impl Inspection {
    fn new(
        model: &str,
        forecast: Forecast,
        thresholds: Thresholds,
        start: Millis,
        now: Millis,
    ) -> Self {
        Self {
            model: model.into(),
            explanation: Explanation {
                forecast,
                window: 0,
                workings: Both::default(),
            },
            nifi: None,
            thresholds,
            thresholds_since: vec![(start, thresholds)],
            node: None,
            start,
            now,
            from: start,
            to: now,
            snapshots: Vec::new(),
            past: Vec::new(),
            future: Vec::new(),
            unfinished: false,
            true_level: None,
            true_fill: None,
        }
    }

    /// The measure that comes nearer to its threshold, in the past or in the future.
    pub fn tighter_measure(&self) -> Measure {
        let share = |measure: Measure| {
            let levels = self.past.iter().chain(&self.future);
            let highest = levels.map(|point| point.queued[measure]).max();
            let threshold = self.thresholds[measure];
            (threshold > 0).then(|| highest.unwrap_or(0) as f64 / threshold as f64)
        };
        match share(Measure::Bytes) > share(Measure::Count) {
            true => Measure::Bytes,
            false => Measure::Count,
        }
    }

    /// The model gives a time, and the true future is known to pass it without the queue filling.
    pub fn is_false_alarm(&self) -> bool {
        let forecast = &self.explanation.forecast;
        let due = (forecast.soonest()).map(|(_, time)| forecast.refreshed.saturating_add(time));
        let known_until = self.future.last().map(|point| point.timestamp);
        // A queue that fills again within half a minute has no fill of its own.
        let full = |point: &TruePoint| {
            let at_threshold = |it| looks_full(point.queued[it], self.thresholds[it]);
            Measure::ALL.into_iter().any(at_threshold)
        };
        let fills = self.true_fill.is_some() || self.future.iter().any(full);
        due.is_some() && known_until > due && !self.unfinished && !fills
    }

    /// The model expects room, and in the true future the queue fills. Or it expects no rise at all,
    /// and the queue climbs a tenth of a threshold above all that it has held.
    pub fn misses_growth(&self) -> bool {
        let forecast = &self.explanation.forecast;
        let reason = forecast.main_reason().map(|it| it.1);
        let climbs = |it: Measure| {
            let most = |points: &[TruePoint]| points.iter().map(|point| point.queued[it]).max();
            let margin = self.thresholds[it] / 10;
            margin > 0 && most(&self.future) > most(&self.past).map(|held| held + margin)
        };
        let rises = reason != Some(Reason::StaysBelow) && Measure::ALL.into_iter().any(climbs);
        forecast.soonest().is_none()
            && reason.is_some_and(|it| it.expects_room())
            && (self.true_fill.is_some() || rises)
    }

    /// `seen_in_nifi` differs from `seen` on a load-balanced connection.
    fn explain(
        &mut self,
        model: &dyn Model,
        seen: &Observation,
        seen_in_nifi: &Observation,
        options: &Options,
    ) {
        self.model = model.name().into();
        self.explanation = explain(model, seen, options);
        let in_nifi = if model.nifi_class().is_some() {
            model
        } else {
            MODELS[0]
        };
        let nifi = predict(
            in_nifi,
            seen_in_nifi,
            &Options {
                exact_nifi: true,
                ..options.clone()
            },
        );
        self.nifi = (nifi.statistics() != self.explanation.forecast.statistics()).then_some(nifi);
    }

    /// Back over two training windows, and ahead past the predicted back pressure.
    fn frame(&mut self, snapshot_interval: Millis) {
        let Explanation {
            forecast, window, ..
        } = self.explanation;
        let most = HOUR.max(snapshot_interval.saturating_mul(30));
        let back = window
            .saturating_mul(2)
            .min(window.min(most / 2).max(10 * MINUTE))
            .max(3 * forecast.interval);
        let until_full = forecast
            .soonest()
            .map(|(_, time)| time)
            .filter(|&time| time <= most);
        // Whole intervals keep the axis from trembling with every refresh.
        let intervals = until_full.map_or(3, |time| time / forecast.interval.max(1) + 2);
        self.from = self.start.max(self.now - back);
        self.to = self
            .now
            .saturating_add(forecast.interval.saturating_mul(intervals));
    }

    /// Takes the whole course of the queue, in which each level holds until the next.
    fn set_truth(&mut self, course: &[TruePoint], known_until: Millis) {
        let at = |timestamp: Millis| {
            let before = &course[..course.partition_point(|point| point.timestamp <= timestamp)];
            TruePoint {
                timestamp,
                queued: before.last().map_or(Both::default(), |point| point.queued),
            }
        };
        let stretch = |from: Millis, to: Millis| {
            let inside = course
                .iter()
                .filter(|point| from < point.timestamp && point.timestamp < to);
            let inside: Vec<TruePoint> = inside.copied().collect();
            [&[at(from)], &thinned(&inside)[..], &[at(to)]].concat()
        };
        self.past = stretch(self.from, self.now);
        if known_until > self.now {
            self.future = stretch(self.now, known_until.min(self.to));
        }
        let forecast = &self.explanation.forecast;
        let next = forecast.refreshed.saturating_add(forecast.interval);
        self.true_level = (next <= known_until && known_until > self.now).then(|| at(next).queued);
    }
}

/// Keeps the lowest and the highest point of each bucket, so that no swing is lost.
fn thinned(points: &[TruePoint]) -> Vec<TruePoint> {
    let mut kept = Vec::new();
    for bucket in points.chunks(points.len().div_ceil(BUCKETS).max(1)) {
        let level = |point: &&TruePoint| point.queued.count;
        let (low, high) = (
            bucket.iter().min_by_key(level),
            bucket.iter().max_by_key(level),
        );
        kept.extend(
            bucket
                .iter()
                .filter(|point| [low, high].contains(&Some(point))),
        );
    }
    kept
}

fn point_of(sample: &Sample) -> TruePoint {
    TruePoint {
        timestamp: sample.timestamp,
        queued: Both::from_fn(|measure| sample[measure].queued),
    }
}

impl Forecasts {
    /// `budget` is the most events to spend on the true future, which is hidden without one.
    /// Without a `stretch` of the run, it takes one that suits the forecast.
    pub fn inspect(
        &mut self,
        run: &Run,
        connection: usize,
        stretch: Option<[Time; 2]>,
        budget: Option<u64>,
    ) -> Inspection {
        let moment = Moment::new(run);
        let (settings, options) = (moment.settings, moment.options());
        let worst = (moment.nodes() > 1)
            .then(|| worst_off(&moment, connection, &self.by_node(&moment, connection)));
        let node = worst.unwrap_or(0);

        let reason = if settings.predict_enabled {
            Reason::UnknownModel
        } else {
            Reason::AnalyticsOff
        };
        let (start, now) = (moment.millis(Time::ZERO), moment.millis(run.now()));
        let thresholds = moment.thresholds(connection);
        let mut it = Inspection::new(
            &settings.model,
            moment.without_forecast(reason),
            thresholds,
            start,
            now,
        );
        it.node = worst;
        let id = run.document().connections[connection].id.as_str();
        if settings.predict_enabled {
            let records = moment.by_node(connection, Millis::MAX);
            let in_nifi = moment.by_node_in_nifi(connection, Millis::MAX);
            self.with_model(settings, &settings.model, id, |model| {
                let around = &moment.neighbours_for(model, connection, &options)[node];
                let [seen, in_nifi] = [&records, &in_nifi].map(|it| it[node].observation(around));
                it.explain(model, &seen, &in_nifi, &options)
            });
        }
        if it.explanation.forecast.reason() == Some(Reason::Waiting) {
            it.explanation.forecast = self.latest(run, connection);
        }
        let full = pressure::looks_full(&pressure::connection(run, connection, None));
        let refreshed = it.explanation.forecast;
        it.explanation.forecast = refreshed.beside(full);
        if it.explanation.forecast != refreshed {
            it.nifi.get_or_insert(refreshed);
        }
        match stretch {
            Some([from, to]) => {
                it.from = moment.millis(from).min(now);
                it.to = moment.millis(to).max(now);
            }
            None => it.frame(options.snapshot_interval),
        }

        let (from, to) = (
            Time::ZERO + nanos(it.from - start),
            Time::ZERO + nanos(it.to - start),
        );
        let sample = |it: &Snapshot| moment.sample(it.time, it.queued, it.recent);
        it.snapshots = moment
            .snapshots(connection, Some(node), from, run.now())
            .iter()
            .map(sample)
            .collect();
        if stretch.is_some() && !settings.predict_enabled {
            it.snapshots.clear();
        }
        let ahead = budget.map(|budget| self.run_ahead(run, to, budget));
        it.unfinished = ahead.is_some_and(|(_, progress)| progress == Progress::OutOfBudget);
        let known_until = ahead.map_or(run.now(), |(trial, _)| trial.simulation.now());

        it.thresholds_since = moment.thresholds_until(connection, known_until.max(run.now()));

        let mut course = Vec::new();
        let parts = [
            Some((run.history(), Time::ZERO, run.now())),
            ahead.map(|(trial, _)| (&trial.history, run.now() + 1, to)),
        ];
        for (history, after, until) in parts.into_iter().flatten() {
            if worst.is_some() {
                // Between snapshots, only the sum over the nodes is recorded.
                let snapshots = history.snapshots(connection, worst, after, until);
                course.extend(snapshots.iter().map(|it| point_of(&sample(it))));
                continue;
            }
            let levels = history.levels(connection);
            let first = levels.partition_point(|level| level.time < after.max(from));
            let levels = levels[first.saturating_sub(usize::from(after == Time::ZERO))..].iter();
            for &Level { time, queued } in levels.take_while(|level| level.time <= until) {
                let point = point_of(&moment.sample(time, queued, Default::default()));
                // A level is stored on change, so a rest before it has to be drawn flat.
                let empty = TruePoint {
                    timestamp: start,
                    queued: Both::default(),
                };
                let last = course.last().copied().unwrap_or(empty);
                let rest = Some(last).filter(|last| last.timestamp + 2_000 < point.timestamp);
                course.extend(rest.map(|last| TruePoint {
                    timestamp: point.timestamp - 1_000,
                    ..last
                }));
                course.push(point);
            }
        }
        it.set_truth(&course, moment.millis(known_until));
        let fills = ahead.map_or(&[][..], |(trial, _)| trial.history.fills());
        let since_refresh = run.fills().iter().take_while(|fill| fill.time <= run.now());
        let fill = (since_refresh.chain(fills))
            .find(|fill| fill.connection == connection && fill.time > moment.refresh);
        it.true_fill = fill.map(|fill| moment.millis(fill.time));
        it
    }

    fn run_ahead(&mut self, run: &Run, to: Time, mut budget: u64) -> (&Trial, Progress) {
        let serves = |ahead: &Ahead| {
            let reach = ahead
                .trial
                .simulation
                .now()
                .min(ahead.from + nanos(4 * HOUR));
            ahead.revision == run.revision() && (ahead.from..=reach).contains(&run.now())
        };
        let kept = self.ahead.take().filter(serves);
        let fresh = || Ahead {
            revision: run.revision(),
            from: run.now(),
            trial: run.fork(),
        };
        let trial = &mut self.ahead.insert(kept.unwrap_or_else(fresh)).trial;
        let progress = match to > trial.simulation.now() {
            true => trial.advance(to, &mut budget),
            false => Progress::Reached,
        };
        (trial, progress)
    }

    pub(super) fn study(
        &self,
        settings: &Settings,
        trace: &Trace,
        snapshot: usize,
        model: &str,
    ) -> Inspection {
        let options = trace.options(super::options(settings));
        let seen = trace.observation(snapshot);
        let none = Forecast::none(Reason::UnknownModel, seen.now(), options.predict_interval);
        let (start, end) = (
            trace.samples[0].timestamp,
            trace.samples[trace.samples.len() - 1].timestamp,
        );
        let mut it = Inspection::new(model, none, trace.thresholds, start, seen.now());
        self.with_model(settings, model, "", |model| {
            it.explain(model, &seen, &seen, &options)
        });
        it.frame(options.snapshot_interval);
        it.snapshots = between(seen.history, it.from, it.now).to_vec();
        it.from = it.snapshots[0].timestamp;
        let course: Vec<TruePoint> = trace.samples.iter().map(point_of).collect();
        let last_shown = between(&trace.samples, it.now, it.to)
            .last()
            .map_or(end, |last| last.timestamp);
        it.set_truth(&course, last_shown);
        it.true_level = trace.level_at(it.now.saturating_add(options.predict_interval));
        it.true_fill = trace.fills().into_iter().find(|&fill| fill > it.now);
        it
    }
}
