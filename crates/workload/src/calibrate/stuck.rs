//! Steps that run, have FlowFiles before them and room after them, and get nothing done. Such a step
//! is stuck until it is shown otherwise, and so it is in the run.

use headroom_flow::{
    Attribute, Figure, OnFailure, Origin, Period, Processor, Workload,
    measurement::{Cause, MeasuredState, Stuck},
    types::{Behaviour, Role},
};

use super::{Evidence, Figures, cost::exactly, measured};

/// Stands for a task that never ends.
const FOR_EVER: u64 = 365 * 86_400;

/// A signal that no Notify sends.
const NO_SIGNAL: &str = "(never sent)";

/// Whether more than its first FlowFile keeps a Wait from releasing, where the file does not tie it
/// to a Notify: it looks past that one, or no Notify has sent anything.
fn gets_no_signal(step: &Processor, figures: &Figures) -> bool {
    let sends = (figures.flow.components.iter().zip(&figures.components)).any(|(it, seen)| {
        let notifies = |it: &Processor| it.spec().behaviour == Behaviour::Notify;
        it.processor.as_ref().is_some_and(notifies)
            && seen
                .and_then(|it| it.work)
                .is_some_and(|it| it.input.count > 0)
    });
    step.spec().behaviour == Behaviour::Wait
        && ["", NO_SIGNAL].contains(&step.workload.signal.as_str())
        && (step.period(Role::WaitPenalty).is_some() || !sends)
}

/// The FlowFiles that a Wait or an EnforceOrder let go, if the reply shows any of its ways out.
fn released(step: &Processor, evidence: &Evidence) -> Option<u64> {
    let onward = evidence
        .outputs
        .iter()
        .filter(|(names, _)| names.iter().all(|it| it != "wait"));
    let shows_success = onward
        .clone()
        .any(|(names, _)| names.iter().any(|it| it == "success"));
    let count = onward.map(|(_, it)| it.traffic.input.unwrap_or_default().count);
    (shows_success
        && matches!(
            step.spec().behaviour,
            Behaviour::Wait | Behaviour::EnforceOrder
        ))
    .then(|| count.fold(0, u64::saturating_add))
}

/// Whether what waits for a step has been there for a while.
fn has_waited(figures: &Figures, at: usize) -> bool {
    let mut inputs = figures.index.inputs[at]
        .iter()
        .filter_map(|&it| figures.connections[it]);
    inputs.any(|it| {
        let [queued, input] =
            [it.traffic.queued, it.traffic.input].map(|it| it.unwrap_or_default().count);
        let just_came = it
            .levels
            .is_some_and(|it| it.lowest == 0 && it.growing < 120.0)
            && queued <= input;
        queued > 0 && !just_came
    })
}

pub(super) fn find(
    step: &Processor,
    evidence: &Evidence,
    figures: &Figures,
    at: usize,
) -> Option<Stuck> {
    let (work, seen) = (evidence.work, figures.components[at]?);
    if seen.state != Some(MeasuredState::Running) || !has_waited(figures, at) {
        return None;
    }
    let idle = work.input.count == 0;
    // Its history may show that its tasks are only long.
    let slow =
        (seen.earlier.iter()).any(|it| it.seconds > evidence.seconds / 2.0 * it.tasks as f64);
    let plain = step.spec().routes();
    let pauses = step
        .period(Role::Pause)
        .is_some_and(|it| it.secs() > evidence.seconds / 2.0);
    if idle && work.tasks == 0 && work.threads > 0 && !slow && !pauses {
        Some(Stuck::Hung)
    } else if evidence.held {
        None
    } else if idle && work.tasks >= 2 && plain {
        Some(Stuck::RollsBack)
    } else {
        (work.tasks >= 2 && released(step, evidence) == Some(0)).then_some(Stuck::ReleasesNothing)
    }
}

pub(super) fn model(
    step: &mut Processor,
    stuck: Stuck,
    evidence: &Evidence,
    figures: &Figures,
    at: usize,
) {
    let (work, id) = (evidence.work, &figures.flow.components[at].id);
    match stuck {
        Stuck::Hung => {
            step.workload.service_time = Period::from_secs(FOR_EVER);
            step.workload.cpu_bound = false;
            measured(step, Figure::ServiceTime);
        }
        Stuck::RollsBack => {
            if step.on_failure().routes() {
                // Without a penalty it tries again as soon as its yield is over.
                let pause = step.schedule.yield_duration.secs();
                let yields = work.tasks as f64 * pause <= 1.5 * evidence.seconds * evidence.tasks;
                step.workload.on_failure = if yields {
                    OnFailure::Yield
                } else {
                    OnFailure::Rollback
                };
            }
            let mut bulletins = figures
                .measurement
                .bulletins
                .iter()
                .filter(|it| it.source.as_ref() == Some(id));
            let outage = bulletins.any(|it| {
                matches!(
                    it.cause,
                    Some(Cause::Unreachable | Cause::Timeout | Cause::PoolTimeout)
                )
            });
            // One bad FlowFile blocks the rest only if it is first again at once, and no other task gets by.
            if outage || step.on_failure().penalizes() || evidence.tasks > evidence.nodes {
                step.workload.failure_rate = 1.0;
            } else {
                step.workload.first_is_bad = true;
            }
            if step.workload.origin(Figure::ServiceTime) == Origin::Assumed {
                step.workload.service_time =
                    exactly(work.seconds / work.tasks as f64 / step.batch() as f64);
            }
        }
        Stuck::ReleasesNothing if gets_no_signal(step, figures) => {
            step.workload.signal = NO_SIGNAL.into();
            step.workload.attributes.signal_identifier = Attribute::Constant;
        }
        Stuck::ReleasesNothing => {
            step.workload.first_is_bad = true;
            if step.spec().behaviour == Behaviour::EnforceOrder {
                let fed = figures.index.inputs[at]
                    .iter()
                    .filter(|&&it| figures.index.ends[it].0 != at);
                let arrived: f64 = fed
                    .filter_map(|&it| figures.connections[it]?.traffic.input)
                    .map(|it| it.count as f64)
                    .sum();
                // What comes next waits too, so a number is missing within seconds.
                let attributes = &mut step.workload.attributes;
                (attributes.numbered, attributes.gap_share) = (true, (100.0 / arrived).min(1.0));
            }
        }
    }
}

/// Undoes [`model`] if a step that was stuck has moved since, or has nothing left to do.
pub(super) fn release(step: &mut Processor, was: Stuck, evidence: &Evidence, waiting: f64) {
    let moved = released(step, evidence).unwrap_or(evidence.work.input.count);
    if moved == 0 && waiting > 0.0 {
        return;
    }
    let (assumed, workload) = (Workload::assumed(step.spec()), &mut step.workload);
    workload.first_is_bad = false;
    match was {
        Stuck::Hung => {
            (workload.service_time, workload.cpu_bound) = (assumed.service_time, assumed.cpu_bound);
            workload.origins.remove(&Figure::ServiceTime);
        }
        Stuck::RollsBack => {
            (workload.failure_rate, workload.on_failure) = (0.0, assumed.on_failure)
        }
        Stuck::ReleasesNothing if workload.signal == NO_SIGNAL => workload.signal.clear(),
        Stuck::ReleasesNothing => workload.attributes.gap_share = 0.0,
    }
}
