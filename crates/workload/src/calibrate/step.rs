//! A step's time, batch, limit and sizes.

use headroom_flow::{
    Bytes, Figure, Period, Processor,
    types::{Behaviour, Role},
};

use super::{Evidence, cost::exactly, mean_size, measured, routing, set_property};

pub(super) fn fit(step: &mut Processor, evidence: &Evidence) {
    let taken = evidence.work.input.count as f64;
    if taken == 0.0 || evidence.work.tasks == 0 {
        return;
    }
    let each_trigger = taken / evidence.work.tasks as f64;
    let behaviour = step.spec().behaviour;
    if behaviour == Behaviour::Step
        && step.text(Role::Batch).is_none()
        && each_trigger > 1.02 * step.workload.batch as f64
    {
        // With a queue behind it, it took all that it can. Otherwise it took only what was there.
        let most = if evidence.backed_up {
            each_trigger.round()
        } else {
            (2.0 * each_trigger).ceil()
        };
        step.workload.batch = most.min(1e9) as u64;
    }

    let made = routing::made(step, evidence);
    let gain = made.map_or(1.0, |it| it.count as f64 / taken);
    match behaviour {
        Behaviour::Split if made.is_some() => {
            step.workload.parts = ((gain * 1e4).round() / 1e4).min(1e9);
            measured(step, Figure::Parts);
        }
        Behaviour::Duplicate if gain >= 1.5 => {
            _ = set_property(step, Role::Copies, &((gain - 0.5) as u64))
        }
        Behaviour::ControlRate => throttle(step, evidence),
        _ => {}
    }
    let parts = match behaviour {
        Behaviour::Split => step.workload.parts.max(1.0),
        Behaviour::Duplicate => step.count(Role::Copies).unwrap_or(1) as f64,
        _ => 1.0,
    };
    time(step, evidence, taken * parts);
    match behaviour {
        Behaviour::Split => routing::fit(step, evidence, taken * step.workload.parts),
        Behaviour::Step => routing::fit(step, evidence, taken),
        _ => {}
    }

    let before = mean_size(evidence.work.input).unwrap_or(0.0);
    let Some(after) = made.and_then(mean_size).filter(|_| step.spec().routes()) else {
        return;
    };
    if step.spec().fetches {
        step.workload.size = Bytes((after.min(1e15) + 0.5) as u64);
    } else if before > 0.0 {
        step.workload.size_factor = ((after * parts / before * 1e4).round() / 1e4).min(1e6);
    }
    measured(step, Figure::Size);
}

/// Shares the measured time among `items` FlowFiles. A held step's time still gives its capacity.
pub(super) fn time(processor: &mut Processor, evidence: &Evidence, items: f64) {
    let tasks = evidence.work.tasks as f64;
    // More than its tasks had means nodes that we do not know of, which added to its capacity.
    let total = (evidence.work.seconds)
        .min((evidence.seconds + 0.5).max(evidence.work.seconds / tasks) * evidence.tasks);
    let pause = processor.period(Role::Pause).unwrap_or_default().secs();
    if pause * items > total * 1.05 {
        set_property(
            processor,
            Role::Pause,
            &Period::from_millis((total / items * 1e3) as u64),
        );
    }
    let total = (total - processor.period(Role::Pause).unwrap_or_default().secs() * items).max(0.0);

    // Triggers within one Run Duration share a commit.
    let duration = if processor.spec().batching {
        processor.schedule.run_duration.secs()
    } else {
        0.0
    };
    let commits = if duration > 0.0 {
        tasks.min(total / duration)
    } else {
        tasks
    };
    let light = processor.spec().light;
    let workload = &mut processor.workload;
    let bytes = evidence.work.input.bytes.max(evidence.work.output.bytes) as f64;
    let each = workload.seconds_for(1.0, bytes / items);
    // The time for records and bytes is taken out of the service time later.
    (workload.record_time, workload.megabyte_time) = (Period::ZERO, Period::ZERO);
    let (service, commit) = (each * items, workload.task_time.secs() * commits);
    // Within NiFi both parts scale with the machine. Elsewhere the other system takes the rest.
    let commit = if light || commit > total / 2.0 {
        total * commit / (service + commit).max(1e-12)
    } else {
        commit
    };
    if commits > 0.0 {
        workload.task_time = Period::about(commit / commits);
    }
    workload.service_time = exactly((total - commit) / items);
    measured(processor, Figure::ServiceTime);
}

/// A limit that the file did not give, or that counts an attribute, shows in what was let through.
fn throttle(step: &mut Processor, evidence: &Evidence) {
    let (Some((count, bytes)), Some(duration)) =
        (step.throttle_limits(), step.period(Role::TimeDuration))
    else {
        return;
    };
    let Some(passed) = routing::made(step, evidence)
        .filter(|it| it.count > 0 && duration.secs() <= evidence.seconds / 4.0)
    else {
        return;
    };
    // A true limit can pass as little as half of its rate.
    let binding = evidence.backed_up && !evidence.held && (count.is_none() || bytes.is_none());
    let seen = |total: u64, limit: Option<u64>| {
        let seen = total as f64 * duration.secs() / evidence.seconds / evidence.nodes;
        let ratio = seen / limit? as f64;
        (ratio > 1.3 || (binding && ratio < 0.4))
            .then_some((seen * if binding { 1.0 } else { 2.0 }).ceil() as u64)
    };
    let both = count.is_some() && bytes.is_some();
    let role = |own| if both { own } else { Role::MaxRate };
    if let Some(count) = seen(passed.count, count) {
        set_property(step, role(Role::MaxCountRate), &count);
    }
    if let Some(bytes) = seen(passed.bytes, bytes) {
        set_property(step, role(Role::MaxDataRate), &Bytes(bytes));
    }
}
