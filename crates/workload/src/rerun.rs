//! Running the five minutes of a measurement again, from the levels that they began with.

use std::sync::Arc;

use headroom_flow::{
    Bytes, Document, Index, Measurement, Pattern, Period, Processor, Strategy, Time,
    types::Behaviour,
};
use headroom_sim::{History, Progress, Simulation};

use crate::{assume::processor_mut, calibrate::Figures};

/// For each of the runs that a fit tries. A flood shows its rates long before they are used up.
const TRIAL_EVENTS: u64 = 1_000_000;

pub(crate) struct Rerun {
    simulation: Simulation,
    until: Time,
}

impl Rerun {
    /// `flow` has the settings of the measurement, and starts where that ended.
    pub fn new(flow: &Document, measurement: &Measurement) -> Self {
        let (index, seconds) = (Index::new(flow), measurement.seconds());
        let figures = Figures::new(flow, &index, measurement);
        let mut earlier = flow.clone();
        earlier.start_millis = (flow.start_millis - (seconds * 1e3) as i64).max(0);
        for (at, connection) in earlier.connections.iter_mut().enumerate() {
            if let Some(count) = first_level(&figures, at) {
                let seen = figures.connections[at]
                    .map(|it| it.traffic)
                    .unwrap_or_default();
                let like = [seen.queued, seen.output]
                    .into_iter()
                    .flatten()
                    .find(|it| it.count > 0);
                let size = like.map_or(0, |it| it.bytes / it.count);
                let backlog = &mut Arc::make_mut(connection).backlog;
                (backlog.count, backlog.size) = (count, Bytes(size.saturating_mul(count)));
            }
        }
        for (at, measured) in figures.components.iter().enumerate() {
            if let Some(work) = measured.and_then(|it| it.work)
                && let Some(processor) = processor_mut(&mut earlier, at)
            {
                turn_back(processor, seconds, work.tasks);
            }
        }
        Self {
            simulation: Simulation::new(&earlier),
            until: Period::about(seconds).into(),
        }
    }

    pub fn trial(flow: &Document, measurement: &Measurement) -> Self {
        let mut run = Self::new(flow, measurement);
        run.advance(TRIAL_EVENTS);
        run
    }

    /// Says whether it can go no further.
    pub fn advance(&mut self, events: u64) -> bool {
        (self.simulation).advance(self.until, events, &mut History::default())
            != Progress::OutOfBudget
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn seconds(&self) -> f64 {
        self.simulation.now().secs().max(1e-9)
    }

    pub fn is_whole(&self) -> bool {
        self.simulation.now() >= self.until
    }
}

/// Whether a component takes the same FlowFiles again and again, so that NiFi counts each look.
pub(crate) fn looks_again(flow: &Document, at: usize) -> bool {
    let processor = flow.components[at].processor.as_ref();
    processor.is_some_and(|it| {
        matches!(
            it.spec().behaviour,
            Behaviour::Wait | Behaviour::EnforceOrder
        )
    })
}

/// What a connection held when the window began.
pub(crate) fn first_level(figures: &Figures, at: usize) -> Option<u64> {
    let (seen, (from, to)) = (figures.connections[at]?, figures.index.ends[at]);
    let [queued, input, output] = [
        seen.traffic.queued?,
        seen.traffic.input?,
        seen.traffic.output?,
    ]
    .map(|it| it.count);
    let loops = |&it: &usize| figures.index.ends[it].1 == to;
    let output = if from != to
        && looks_again(figures.flow, to)
        && !figures.index.outputs[to].iter().any(loops)
    {
        let onward = figures.index.outputs[to]
            .iter()
            .filter_map(|&it| figures.connections[it]?.traffic.input);
        onward
            .map(|it| it.count)
            .fold(0, u64::saturating_add)
            .min(output)
    } else {
        output
    };
    // Whatever expired or was emptied also left it, and is in neither count.
    Some(queued.saturating_add(output).saturating_sub(input))
}

fn turn_back(processor: &mut Processor, seconds: f64, tasks: u64) {
    let (period, workload) = (processor.schedule.period.secs(), &mut processor.workload);
    if processor.schedule.strategy == Strategy::Timer {
        // A long timer fires as often as it did.
        let firings = (tasks as f64).min((seconds / period.max(1e-9)).ceil());
        workload.first_run = match tasks {
            0 if period > seconds => Period::about(period),
            _ if period >= 10.0 => {
                Period::about(((seconds - (firings - 1.0) * period) / 2.0).min(period * 0.99))
            }
            _ => workload.first_run,
        };
    }
    if let Some(arrivals) = &mut workload.arrivals {
        let period = arrivals.period.secs().max(1.0);
        match arrivals.pattern {
            Pattern::Ramp => {
                arrivals.rate = (arrivals.rate
                    - (arrivals.peak_rate - arrivals.rate) * seconds / period)
                    .max(0.0);
                arrivals.period = Period::about(period + seconds);
            }
            Pattern::Bursts | Pattern::Wave => {
                arrivals.offset =
                    Period::about((arrivals.offset.secs() - seconds).rem_euclid(period));
            }
            Pattern::Steady | Pattern::Table => {}
        }
    }
}
