//! A source's rate and size.

use headroom_flow::measurement::{Load, Volume};
use headroom_flow::{
    Arrivals, Bytes, Figure, Origin, Pattern, Period, Processor, Strategy,
    types::{Outside, Role},
};

use super::{Evidence, mean_size, measured, routing, set_property, step};

/// We take a held source to have this many times as much to read as it was allowed to.
const HIDDEN_DEMAND: f64 = 1.25;

/// Says whether back pressure hid its real rate.
pub(super) fn fit(source: &mut Processor, evidence: &Evidence, load: Option<&Load>) -> bool {
    let made = made(evidence);
    // A reply counts FlowFiles, and does not say how many messages they hold.
    if source.workload.origin(Figure::Arrivals) != Origin::Entered {
        source.workload.joins_messages = false;
    }
    let tasks = evidence.work.tasks as f64;
    let size = mean_size(made).map(|size| Bytes((size.min(1e15) + 0.5) as u64));
    if let Some(size) = size {
        if !set_property(source, Role::FileSize, &size) {
            source.workload.size = size;
        }
        measured(source, Figure::Size);
        routing::fit(source, evidence, made.count as f64);
    }

    // A batch of the same size on every trigger is the schedule's doing, not that of arrivals.
    let spec = source.spec();
    let regular = tasks > 0.0 && made.count > 0 && made.count.is_multiple_of(evidence.work.tasks);
    let generates = spec.name.starts_with("Generate");
    if generates || (regular && spec.outside == Outside::None && evidence.interval >= 0.1) {
        if made.count > 0 && tasks > 0.0 {
            scheduled(source, evidence, made.count as f64);
        }
        return false;
    }
    if made.count == 0 && (evidence.held || evidence.interval > evidence.seconds) {
        // It had no chance to show its rate.
        return evidence.held;
    }
    arriving(source, evidence, made.count as f64, load);
    evidence.held
}

/// `Out` counts clones, so each relationship is counted once where the connections show it.
fn made(evidence: &Evidence) -> Volume {
    let mut distinct: Vec<&Vec<String>> = Vec::new();
    let mut made = Volume::default();
    for (names, entry) in &evidence.outputs {
        if !distinct.contains(&names) {
            distinct.push(names);
            let input = entry.traffic.input.unwrap_or_default();
            made.count = made.count.saturating_add(input.count);
            made.bytes = made.bytes.saturating_add(input.bytes);
        }
    }
    if evidence.outputs.is_empty() {
        evidence.work.output
    } else {
        made
    }
}

fn scheduled(source: &mut Processor, evidence: &Evidence, made: f64) {
    let tasks = evidence.work.tasks as f64;
    let batch = (made / tasks + 0.5).clamp(1.0, 1e9) as u64;
    if !set_property(source, Role::Batch, &batch) {
        source.workload.batch = batch;
    }
    source.workload.arrivals = None;
    step::time(source, evidence, made);
    measured(source, Figure::Arrivals);

    // Fewer triggers can mean back pressure or a young flow. More mean that the schedule is not ours.
    let each = evidence.seconds * evidence.tasks / tasks;
    let batching = source.spec().batching && source.schedule.run_duration.nanos() > 0;
    if source.schedule.strategy == Strategy::Timer
        && !batching
        && tasks > 2.0 * evidence.tasks
        && each * 1.3 < evidence.interval
    {
        source.schedule.period = Period::about((each - evidence.work.seconds / tasks).max(0.0));
    }
}

fn arriving(source: &mut Processor, evidence: &Evidence, made: f64, load: Option<&Load>) {
    // A rare trigger reads what has gathered over its whole period.
    let allowed = made / evidence.seconds.max(evidence.interval.min(1e9));
    let rate = (allowed * if evidence.held { HIDDEN_DEMAND } else { 1.0 }).min(1e9);
    let workload = &mut source.workload;
    let known = workload.origin(Figure::Arrivals);
    let arrivals = workload.arrivals.get_or_insert_with(Arrivals::default);
    arrivals.backlog = 0;
    // A held source shows only a lower bound, which leaves an earlier measurement above it standing.
    let stands = evidence.held && known == Origin::Measured && arrivals.rate >= allowed;
    // Its history counts clones, as `Out` does.
    let distinct = match evidence.work.output.count {
        0 => 1.0,
        output => (made / output as f64).min(1.0),
    };
    let load = load.map(|it| &it.arrivals);
    if let Some(load) =
        load.filter(|it| !evidence.held || it.rate.max(it.peak_rate) * distinct > allowed)
    {
        *arrivals = Arrivals {
            rate: load.rate * distinct,
            peak_rate: load.peak_rate * distinct,
            random: arrivals.random,
            buffer: arrivals.buffer,
            ..load.clone()
        };
        workload.origins.insert(Figure::Arrivals, Origin::Measured);
    } else if !stands && known != Origin::Entered {
        (arrivals.rate, arrivals.pattern) = ((rate * 1e6).round() / 1e6, Pattern::Steady);
        let origin = if evidence.held {
            Origin::Assumed
        } else {
            Origin::Measured
        };
        workload.origins.insert(Figure::Arrivals, origin);
    }
    let rate = match arrivals.pattern {
        Pattern::Steady => rate.max(arrivals.rate),
        _ => rate.max(arrivals.rate).max(arrivals.peak_rate),
    };
    if made == 0.0 {
        return;
    }

    // Its time includes polls that found nothing, so it is only an upper bound. It did keep up.
    let seen = made / (evidence.work.tasks as f64).max(evidence.seconds);
    let needed = 2.0 * rate * evidence.interval.max(0.01) / evidence.tasks;
    workload.batch = workload.batch.max(seen.max(needed).ceil().min(1e9) as u64);
    let each = workload.seconds_for(workload.records as f64, workload.size.0 as f64)
        + workload.task_time.secs() / workload.batch as f64;
    let excess = 2.0 * each * rate / evidence.tasks;
    if excess > 1.0 {
        for time in workload.times_mut() {
            *time = Period::from_nanos((time.nanos() as f64 / excess) as u64);
        }
    }
    measured(source, Figure::ServiceTime);
}
