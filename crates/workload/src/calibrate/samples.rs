//! All the stretches of five minutes in which a step was seen at work.

use headroom_flow::{
    Document, Id, LimitKind, Processor,
    measurement::{WINDOW, Work},
};

use super::{Figures, contention, cores, mean_size, routing};

/// Sizes, batches or loads that differ by this factor are told apart.
pub(super) const APART: f64 = 1.2;
/// A window with fewer FlowFiles says little about their mean time.
const FEWEST: u64 = 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    /// FlowFiles a second.
    pub rate: f64,
    /// The mean number of its tasks that were running.
    pub busy: f64,
    /// Its concurrent tasks over all nodes.
    pub slots: f64,
    /// These three are for each FlowFile.
    pub tasks: f64,
    pub bytes: f64,
    pub records: Option<f64>,
}

impl Sample {
    pub fn seconds_each(&self) -> f64 {
        self.busy / self.rate
    }

    /// Whether its FlowFiles and batches were like those of another.
    pub fn is_like(&self, other: &Self) -> bool {
        let near = |a: f64, b: f64| a.max(b) <= APART * a.min(b);
        near(self.bytes, other.bytes) && near(self.tasks, other.tasks)
    }
}

/// One measurement, with what has been worked out from it.
pub(super) struct Seen<'a> {
    pub figures: &'a Figures<'a>,
    /// By connection.
    pub records: Vec<u64>,
    /// See [`cores::wanted`].
    pub wanted: f64,
}

impl<'a> Seen<'a> {
    pub fn new(figures: &'a Figures<'a>, document: &Document) -> Self {
        Self {
            records: super::records::in_connections(document, figures),
            wanted: cores::wanted(document, figures),
            figures,
        }
    }

    /// The records in what a step works on, where they are known.
    pub fn records_at(&self, at: usize, step: &Processor) -> Option<f64> {
        let (index, figures) = (self.figures.index, self.figures);
        let traffic = |&it: &usize| {
            figures.connections[it]
                .and_then(|it| it.traffic.input)
                .map(|it| it.count)
        };
        let ways = if step.spec().fetches {
            &index.outputs[at]
        } else {
            &index.inputs[at]
        };
        let records = self.records[ways.iter().copied().max_by_key(traffic)?];
        (records > 0).then_some(records as f64)
    }

    /// The reply's own window, whatever the step waited for in it.
    pub fn sample(&self, at: usize, step: &Processor) -> Option<Sample> {
        let evidence = self.figures.evidence(at)?;
        let mut sample = sample(step, &evidence.work, evidence.seconds, evidence.tasks)?;
        // `Out` also counts what failed, at the size that it came in.
        if only_fetches(step) {
            let fetched = routing::made(step, &evidence).and_then(mean_size);
            sample.bytes = fetched.unwrap_or(step.workload.size.0 as f64);
        }
        sample.records = self.records_at(at, step);
        if step.workload.cpu_bound {
            sample.busy /= cores::crowding(&evidence, self.figures, self.wanted);
        }
        Some(sample)
    }

    /// Those in which it waited for no limit that we know of, the reply's own last.
    pub fn unhindered(&self, id: &Id, step: &Processor) -> Vec<Sample> {
        let figures = self.figures;
        let Some(&at) = figures.index.components.get(id) else {
            return Vec::new();
        };
        let (Some(measured), Some(evidence)) = (figures.components[at], figures.evidence(at))
        else {
            return Vec::new();
        };
        let limits = figures.flow.components[at].processor.iter().flat_map(|it| {
            [LimitKind::Pool, LimitKind::Server].map(|kind| figures.flow.limit_of(it, kind))
        });
        let limits = Vec::from_iter(
            limits
                .flatten()
                .filter_map(|it| contention::Use::of(figures, it.1)),
        );
        // A history does not say what the others were doing, with a limit or with the cores.
        let is_clear = |it: &Sample| {
            !step.workload.cpu_bound && limits.iter().all(|limit| limit.is_alone_within(it.busy))
        };
        // Nor does it say how large a pool was then, so no wait in it is put down to the server.
        let slots = if limits.is_empty() {
            evidence.tasks
        } else {
            f64::INFINITY
        };
        let now = self.sample(at, step);
        let earlier = (measured.earlier.iter())
            .filter(|it| it.input.count >= FEWEST)
            .filter_map(|it| sample(step, it, WINDOW, slots))
            .filter(|it| !only_fetches(step) || now.is_some_and(|now| it.is_like(&now)));
        let own = now.filter(|_| {
            evidence.work.input.count >= FEWEST && !limits.iter().any(|it| it.is_contended())
        });
        earlier.filter(is_clear).chain(own).collect()
    }
}

fn only_fetches(step: &Processor) -> bool {
    step.spec().fetches && !step.spec().reads
}

fn sample(step: &Processor, work: &Work, window: f64, slots: f64) -> Option<Sample> {
    let count = work.input.count as f64;
    let spec = step.spec();
    let sent = work.input.bytes as f64 / count;
    let bytes = match (spec.fetches, spec.reads) {
        (false, _) => sent,
        (true, true) => sent + step.workload.size.0 as f64,
        (true, false) if work.output.count > 0 => {
            work.output.bytes as f64 / work.output.count as f64
        }
        (true, false) => step.workload.size.0 as f64,
    };
    (count > 0.0 && work.seconds > 0.0 && work.tasks > 0).then(|| Sample {
        rate: count / window,
        busy: work.seconds / window,
        slots,
        // More tasks than FlowFiles are those that found nothing.
        tasks: (work.tasks as f64 / count).min(1.0),
        bytes,
        records: None,
    })
}
