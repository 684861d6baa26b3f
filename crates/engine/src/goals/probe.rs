//! One check's gauge, followed through a replay.

use std::collections::VecDeque;

use headroom_flow::{
    Index, Period, Time,
    lesson::{Check, Gauge, Subject},
};
use headroom_forecast::REFRESH_INTERVAL;
use headroom_sim::{SECOND, Simulation};

use super::pager::Pager;
use crate::{Run, forecasts::Forecasts};

const REFRESH: u64 = REFRESH_INTERVAL as u64 * SECOND / 1_000;

pub(super) struct Probe {
    gauge: Gauge,
    /// The index of its connection or component, unless that is missing.
    of: Option<usize>,
    pub from: Time,
    pub until: Time,
    /// The highest level so far, a total as it stood at `from`, or a sum over `samples`.
    held: f64,
    samples: u32,
    /// Predicted counts, with the moments that they are for.
    predictions: VecDeque<(Time, u64)>,
    /// FlowFiles that were delivered before `from`.
    delivered: u64,
    pager: Pager,
    /// Set at `until`.
    pub reading: Option<f64>,
}

impl Probe {
    pub fn new(check: &Check, until: Period, index: &Index) -> Self {
        let of = match check.gauge.subject() {
            Subject::Connection => index.connections.get(&check.of).copied(),
            Subject::Component => index.components.get(&check.of).copied(),
            Subject::Flow => Some(0),
        };
        Self {
            gauge: check.gauge,
            of,
            from: check.from.into(),
            until: check.end(until).into(),
            held: 0.0,
            samples: 0,
            predictions: VecDeque::new(),
            delivered: 0,
            pager: Pager::default(),
            reading: None,
        }
    }

    /// It must be called at `from`, at `until` and at each whole second up to then.
    pub fn read(&mut self, run: &Run, forecasts: &mut Forecasts) {
        let now = run.now();
        let Some(of) = self.of.filter(|_| now <= self.until) else {
            return;
        };
        // An alert may be pending or firing since before the check began.
        if matches!(self.gauge, Gauge::Pages | Gauge::Warning) {
            self.pager.watch(run, forecasts, of, self.from);
        }
        if now < self.from {
            return;
        }
        let figure = || figure(self.gauge, run.simulation(), of);
        let so_far = match self.gauge {
            Gauge::ForecastShare | Gauge::ForecastError => {
                self.judge_forecast(run, forecasts, of);
                (self.samples > 0).then(|| self.held / f64::from(self.samples))
            }
            Gauge::Queued | Gauge::QueuedSize | Gauge::Lag | Gauge::Disk => {
                self.held = self.held.max(figure());
                Some(self.held)
            }
            Gauge::Peak | Gauge::PeakSize | Gauge::History | Gauge::Tasks => Some(figure()),
            Gauge::Pages => Some(self.pager.pages.into()),
            Gauge::Warning => self.pager.warning,
            Gauge::Latency => self.mean_latency(run),
            _ => {
                let total = figure();
                // What happens at the first instant of the run belongs to a check from 0.
                if now == self.from && now > Time::ZERO {
                    self.held = total;
                }
                Some(total - self.held)
            }
        };
        if now == self.until {
            self.reading = so_far;
        }
    }

    /// Of what has been delivered since `from`.
    fn mean_latency(&mut self, run: &Run) -> Option<f64> {
        let totals = run.simulation().totals();
        let count = totals.delivered.count;
        let sum = totals.latency.mean * count as f64;
        if run.now() == self.from && self.from > Time::ZERO {
            (self.held, self.delivered) = (sum, count);
        }
        (count > self.delivered).then(|| (sum - self.held) / (count - self.delivered) as f64)
    }

    fn judge_forecast(&mut self, run: &Run, forecasts: &mut Forecasts, connection: usize) {
        let (now, simulation) = (run.now(), run.simulation());
        let queued = simulation.connection(connection, None).queued.count;
        let configured = simulation.document();
        let threshold = configured.connections[connection].object_threshold;
        if now.nanos().is_multiple_of(REFRESH) {
            let forecast = forecasts.of(run, connection);
            let level = forecast.and_then(|it| it.outlooks.count.level.ok());
            if self.gauge == Gauge::ForecastShare {
                return self.add(f64::from(u8::from(level.is_some())));
            }
            let due = now + configured.settings.predict_interval.nanos();
            self.predictions.push_back((due, level.unwrap_or(queued)));
        }
        while let Some((_, level)) = self.predictions.pop_front_if(|(due, _)| *due <= now) {
            if threshold > 0 {
                let miss = level.min(threshold).abs_diff(queued.min(threshold));
                self.add(miss as f64 / threshold as f64);
            }
        }
    }

    fn add(&mut self, share: f64) {
        self.held += 100.0 * share;
        self.samples += 1;
    }
}

/// A level now, or a total since the run began.
fn figure(gauge: Gauge, simulation: &Simulation, of: usize) -> f64 {
    let connection = || simulation.connection(of, None);
    let component = || simulation.component(of, None);
    let configured = simulation.document();
    let count = match gauge {
        Gauge::Queued => connection().queued.count,
        Gauge::QueuedSize => connection().queued.bytes,
        Gauge::Peak => connection().peak.count,
        Gauge::PeakSize => connection().peak.bytes,
        Gauge::TimeFull => return connection().full_nanos as f64 / SECOND as f64,
        Gauge::Entered => connection().total.input.count,
        Gauge::Processed => component().total.input.count,
        Gauge::ProcessedSize => component().total.input.bytes,
        Gauge::Lag => component().outside.map_or(0, |it| it.waiting),
        Gauge::Delivered => simulation.totals().delivered.count,
        Gauge::Lost => {
            let totals = simulation.totals();
            (totals.expired + totals.emptied + totals.discarded).count + totals.outside.lost
        }
        Gauge::Disk => (0..configured.cluster.nodes.len())
            .map(|node| simulation.node(node).content_bytes)
            .fold(0, u64::max),
        Gauge::History => {
            let settings = &configured.settings;
            return settings.snapshot_buffer_size as f64 * settings.snapshot_frequency.secs();
        }
        Gauge::Tasks => (configured.components.iter())
            .filter_map(|it| Some(it.processor.as_ref()?.schedule.concurrent_tasks))
            .sum(),
        Gauge::ForecastShare
        | Gauge::ForecastError
        | Gauge::Pages
        | Gauge::Warning
        | Gauge::Latency => 0,
    };
    count as f64
}
