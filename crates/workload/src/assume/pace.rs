//! Guessing how much arrives and how long work takes, so that every step keeps up.

use headroom_flow::{
    Arrivals, Bytes, Document, Index, Period, Processor, Strategy,
    types::{Behaviour, Outside, Role},
};

use super::{
    load::{Load, Rate, batch},
    processor_mut,
};

/// The share of its capacity that we let a step use.
const UTILISATION: f64 = 0.5;
/// FlowFiles a second that assumed arrivals may cause anywhere. It keeps large flows quick to run.
const BUSIEST: f64 = 10.0;
/// How many FlowFiles may gather between two runs of a source.
const BURST: f64 = 60.0;

/// The mean time between a processor's triggers, in seconds.
pub fn interval(document: &Document, processor: &Processor) -> f64 {
    let schedule = &processor.schedule;
    if schedule.strategy == Strategy::Timer {
        return schedule.period.secs();
    }
    let Some(cron) = schedule.parsed_cron() else {
        return f64::INFINITY;
    };
    let first = cron.next_after(document.start_millis / 1_000);
    let firings: Vec<i64> = std::iter::successors(first, |&last| cron.next_after(last))
        .take(7)
        .collect();
    match firings.as_slice() {
        [first, .., last] => (last - first) as f64 / (firings.len() - 1) as f64,
        _ => f64::INFINITY,
    }
}

/// Decides which sources follow their schedule, and which wait for data to arrive.
pub(super) fn sources(document: &mut Document, index: &Index) {
    for at in 0..document.components.len() {
        let Some(processor) = &document.components[at].processor else {
            continue;
        };
        let (spec, seconds) = (processor.spec(), interval(document, processor));
        let source = spec.is_source(index.is_fed(at));
        let Some(processor) = processor_mut(document, at) else {
            continue;
        };
        let generates = spec.name.starts_with("Generate") || spec.behaviour == Behaviour::DebugFlow;
        if !source {
            processor.workload.arrivals = None;
        } else if spec.outside == Outside::None && !generates && seconds < 1.0 {
            processor.workload.arrivals = Some(Arrivals::default());
        }
        let polling = processor
            .period(Role::PollingInterval)
            .map_or(0.0, Period::secs);
        let most = (UTILISATION * batch(processor) / seconds).min(BURST / seconds.max(polling));
        if let Some(arrivals) = &mut processor.workload.arrivals {
            arrivals.rate = rounded(arrivals.rate.min(most));
        }
    }
}

/// Down to one significant digit, so that a guess looks like one.
fn rounded(value: f64) -> f64 {
    let mut scale = 1.0;
    while value * scale < 1.0 && scale < 1e9 {
        scale *= 10.0;
    }
    (value * scale).floor() / scale
}

/// Lowers assumed arrivals and times, and raises assumed sizes, until no guess causes a jam.
pub(super) fn ease(document: &mut Document, index: &Index, sets: &[Vec<usize>]) -> Load {
    let load = Load::new(document, index, sets);
    let mut needs: Vec<Need> = (0..document.components.len())
        .map(|at| Need::of(document, index, at, &load))
        .collect();
    // The rates of a loop that never settles say nothing, and no pace would cure it.
    load.unsettled
        .iter()
        .flat_map(|&number| &sets[number])
        .for_each(|&at| needs[at] = Need::default());
    for set in sets.iter().rev() {
        let outputs = set
            .iter()
            .flat_map(|&at| &index.outputs[at])
            .filter(|&&it| load.connections[it].count > 0.0);
        let all = set
            .iter()
            .copied()
            .chain(outputs.map(|&it| index.ends[it].1));
        let need = all.fold(Need::default(), |need, at| need.and(needs[at]));
        set.iter().for_each(|&at| needs[at] = need);
    }
    for (at, need) in needs.iter().enumerate() {
        let Some(processor) = processor_mut(document, at) else {
            continue;
        };
        let spec = processor.spec();
        let waits = processor.schedule.period.secs() > 1.0
            || processor.text(Role::PollingInterval).is_some();
        let own_size = processor.text(Role::FileSize).is_some();
        let workload = &mut processor.workload;
        if let Some(arrivals) = &mut workload.arrivals {
            arrivals.rate = rounded(arrivals.rate / need.slower.max(1.0));
            // A source that finds nothing at first would look dead until its next turn.
            arrivals.backlog = u64::from(arrivals.rate < 1.0 || waits);
        }
        if (spec.is_source(index.is_fed(at)) || spec.fetches) && !own_size {
            if need.larger > 1.0 {
                workload.size = Bytes(
                    ((workload.size.0 as f64 * need.larger).min(1e12) as u64).next_power_of_two(),
                );
            }
            if need.records > 1.0 {
                workload.records = need.records.min(1e9).ceil() as u64;
            }
        }
    }

    let load = Load::new(document, index, sets);
    for (at, rate) in load.components.iter().enumerate() {
        let Some(processor) = processor_mut(document, at).filter(|it| !it.spec().light) else {
            continue;
        };
        let busy = rate.count
            * processor
                .workload
                .seconds_for(1.0, rate.bytes / rate.count.max(1e-12))
            + rate.count / batch(processor) * processor.workload.task_time.secs();
        let excess = busy / (UTILISATION * processor.schedule.concurrent_tasks as f64);
        if excess > 1.0 && rate.count < 1e6 {
            for time in processor.workload.times_mut() {
                *time = Period::from_micros((time.secs() * 1e6 / excess) as u64);
            }
        }
    }
    load
}

/// What a component asks of the sources that feed it.
#[derive(Clone, Copy, Default)]
struct Need {
    /// How many times fewer FlowFiles, and how many times larger ones.
    slower: f64,
    larger: f64,
    /// Records in each.
    records: f64,
}

impl Need {
    fn of(document: &Document, index: &Index, at: usize, load: &Load) -> Self {
        let Rate { count, bytes } = load.components[at];
        let mut need = Self {
            slower: count / BUSIEST,
            ..Self::default()
        };
        let Some(processor) = document.components[at]
            .processor
            .as_ref()
            .filter(|_| index.is_fed(at) && count > 0.0)
        else {
            return need;
        };
        let seconds = interval(document, processor);
        match processor.spec().behaviour {
            Behaviour::ControlRate => {
                let (most, most_bytes) = processor.throttle_limits().unwrap_or_default();
                let window = processor
                    .period(Role::TimeDuration)
                    .map_or(0.0, Period::secs)
                    / UTILISATION;
                let excess = |rate: f64, limit: Option<u64>| {
                    limit.map_or(0.0, |it| rate * window / it.max(1) as f64)
                };
                need.slower = need
                    .slower
                    .max(excess(count, most))
                    .max(excess(bytes, most_bytes));
            }
            // A bin has to fill before the queue that it is held in does.
            behaviour @ (Behaviour::Merge | Behaviour::MergeRecords) => {
                let thresholds = index.inputs[at]
                    .iter()
                    .map(|&it| document.connections[it].object_threshold);
                if let Some(room) = thresholds
                    .filter(|&it| it > 0)
                    .min()
                    .map(|it| it as f64 * UTILISATION)
                {
                    let least = processor.size(Role::MinSize).unwrap_or_default().0 as f64;
                    need.larger = least / room / (bytes / count).max(1.0);
                    if behaviour == Behaviour::MergeRecords {
                        need.records = processor.count(Role::MinEntries).unwrap_or(1) as f64 / room;
                    }
                }
            }
            // Below a FlowFile in ten minutes a flow looks dead, so a rarer schedule shows as it is.
            _ if seconds <= 300.0 => {
                let each_trigger = batch(processor) * processor.schedule.concurrent_tasks as f64;
                need.slower = need
                    .slower
                    .max(count * seconds / each_trigger / UTILISATION);
            }
            _ => {}
        }
        need
    }

    fn and(self, other: Self) -> Self {
        Self {
            slower: self.slower.max(other.slower),
            larger: self.larger.max(other.larger),
            records: self.records.max(other.records),
        }
    }
}
