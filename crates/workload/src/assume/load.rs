//! The steady rates of a flow in which nothing is held back, worked out without running it.

use std::collections::BTreeMap;

use headroom_flow::{
    Document, Index, Processor,
    types::{Behaviour, Role},
};

use super::interval;

/// Enough for a loop that keeps up to two thirds of its FlowFiles to settle.
const SWEEPS: usize = 16;

/// For each second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rate {
    pub count: f64,
    pub bytes: f64,
}

impl Rate {
    fn times(self, count: f64, bytes: f64) -> Self {
        Self {
            count: (self.count * count).min(1e15),
            bytes: (self.bytes * bytes).min(1e24),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            bytes: self.bytes + other.bytes,
        }
    }
}

pub(super) struct Load {
    /// What each component takes in, or makes if it is a source.
    pub components: Vec<Rate>,
    pub connections: Vec<Rate>,
    /// The sets whose FlowFiles go round for too long, or for ever.
    pub unsettled: Vec<usize>,
}

impl Load {
    pub fn new(document: &Document, index: &Index, sets: &[Vec<usize>]) -> Self {
        let mut load = Self {
            components: vec![Rate::default(); document.components.len()],
            connections: vec![Rate::default(); document.connections.len()],
            unsettled: Vec::new(),
        };
        for (number, set) in sets.iter().enumerate() {
            let mut before = 0.0;
            let settled = (0..SWEEPS).any(|_| {
                let sum: f64 = set.iter().map(|&at| load.visit(document, index, at)).sum();
                sum <= std::mem::replace(&mut before, sum) * 1.001 && sum < 1e15
            });
            load.unsettled.extend((!settled).then_some(number));
        }
        load
    }

    fn visit(&mut self, document: &Document, index: &Index, at: usize) -> f64 {
        let mut input = index.inputs[at]
            .iter()
            .fold(Rate::default(), |sum, &it| sum.plus(self.connections[it]));
        let component = &document.components[at];
        let Some(processor) = &component.processor else {
            index.outputs[at]
                .iter()
                .for_each(|&it| self.connections[it] = input);
            self.components[at] = input;
            return input.count;
        };
        if processor.spec().is_source(index.is_fed(at)) {
            input = made(document, processor);
        }
        let outputs = outputs(processor, input);
        for &connection in &index.outputs[at] {
            let names = &document.connections[connection].relationships;
            self.connections[connection] = match names.as_slice() {
                [] => input,
                _ => names
                    .iter()
                    .filter_map(|it| outputs.get(it))
                    .fold(Rate::default(), |sum, it| sum.plus(*it)),
            };
        }
        self.components[at] = input;
        input.count
    }
}

pub fn batch(processor: &Processor) -> f64 {
    processor.batch() as f64
}

/// A source that floods is left out: it fills its queue whatever we assume.
fn made(document: &Document, source: &Processor) -> Rate {
    let count = match (&source.workload.arrivals, interval(document, source)) {
        (Some(arrivals), _) => arrivals.rate,
        (None, seconds) if seconds > 0.0 => {
            // A task triggers again and again for as long as its Run Duration.
            let each = batch(source) * source.workload.service_time.secs().max(1e-6);
            let triggers = if source.spec().batching {
                (source.schedule.run_duration.secs() / each).ceil().max(1.0)
            } else {
                1.0
            };
            triggers * batch(source) * source.schedule.concurrent_tasks as f64 / seconds
        }
        _ => 0.0,
    };
    let size = source.size(Role::FileSize).unwrap_or(source.workload.size);
    Rate {
        count,
        bytes: count * size.0 as f64,
    }
}

/// How many FlowFiles come out for each that goes in.
pub(super) fn gain(processor: &Processor) -> f64 {
    match processor.spec().behaviour {
        Behaviour::Split => processor.workload.parts,
        Behaviour::Duplicate => processor.count(Role::Copies).unwrap_or(0) as f64 + 1.0,
        Behaviour::Join => 0.5,
        Behaviour::Merge | Behaviour::MergeRecords => {
            1.0 / processor.count(Role::MinEntries).unwrap_or(1).max(1) as f64
        }
        _ => 1.0,
    }
}

fn outputs(processor: &Processor, input: Rate) -> BTreeMap<String, Rate> {
    let spec = processor.spec();
    let gain = match processor.size(Role::BytesPerPart) {
        Some(each) if input.count > 0.0 => (input.bytes / input.count / each.0.max(1) as f64)
            .ceil()
            .max(1.0),
        _ => gain(processor),
    };
    let mut output = input.times(
        gain,
        if spec.behaviour == Behaviour::Duplicate {
            gain
        } else {
            1.0
        },
    );
    if spec.fetches {
        output.bytes = output.count * processor.workload.size.0 as f64;
    }
    let mut shares = processor.shares();
    if !spec.routes() && spec.behaviour != Behaviour::DistributeLoad {
        shares = spec
            .relationships
            .iter()
            .take(1)
            .map(|name| (name.to_string(), 1.0))
            .collect();
    }
    let sum: f64 = shares.iter().map(|(_, share)| share).sum();
    let whole = if spec.behaviour == Behaviour::DistributeLoad {
        sum
    } else {
        sum.min(1.0)
    };
    let routed = shares
        .into_iter()
        .map(|(name, share)| (name, output.times(share / whole, share / whole)));
    routed
        .chain(spec.original.map(|name| (name.into(), input)))
        .collect()
}
