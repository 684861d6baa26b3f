//! Telling work from waiting, and a task's own time from its wait for a core.

use headroom_flow::{Document, Processor, types::Role};

use super::{Evidence, Figures};

/// NiFi samples the time on a core, so that of a step with little to do is mostly chance.
const LEAST_SECONDS: f64 = 15.0;

fn cores(document: &Document) -> f64 {
    document
        .cluster
        .nodes
        .iter()
        .map(|it| it.cores as f64)
        .sum()
}

fn needs_core(processor: &Processor) -> bool {
    processor.workload.cpu_bound
        && processor
            .period(Role::Pause)
            .is_none_or(|it| it.nanos() == 0)
}

/// The share of the cores' time that all the measured tasks took.
pub(super) fn load(figures: &Figures) -> f64 {
    let all = figures
        .components
        .iter()
        .filter_map(|it| (*it)?.work?.cpu_seconds);
    all.sum::<f64>() / figures.measurement.seconds() / cores(figures.flow)
}

/// What the time on a core says outranks what the type does.
pub(super) fn classify(
    processor: &mut Processor,
    evidence: &Evidence,
    figures: &Figures,
    load: f64,
) {
    let seconds = evidence.work.seconds;
    // NiFi reports 0 where it does not track performance.
    let Some(on_core) = evidence
        .work
        .cpu_seconds
        .filter(|_| seconds >= LEAST_SECONDS && load > 0.0)
    else {
        return;
    };
    if on_core >= 0.5 * seconds.min(cores(figures.flow) * evidence.seconds) {
        processor.workload.cpu_bound = true;
    } else if on_core < 0.2 * seconds && load < 0.5 {
        processor.workload.cpu_bound = false;
    }
}

/// The mean number of tasks that wanted a core, over all nodes.
pub(super) fn wanted(document: &Document, figures: &Figures) -> f64 {
    let all = document.components.iter().zip(&figures.components);
    let on_cores = all.filter(|(it, _)| it.processor.as_ref().is_some_and(needs_core));
    let seconds = on_cores.filter_map(|(_, it)| Some((*it)?.work?.seconds));
    seconds.sum::<f64>() / figures.measurement.seconds()
}

/// How many times as long a processor's tasks took as they would have with a core each. One that
/// seldom runs is still a whole task more while it does.
pub(super) fn crowding(evidence: &Evidence, figures: &Figures, wanted: f64) -> f64 {
    let own = evidence.work.seconds / evidence.seconds;
    ((wanted - own + own.max(evidence.nodes)) / cores(figures.flow)).max(1.0)
}

/// The share of a processor's task time that was its own work.
pub(super) fn own_share(
    processor: &Processor,
    evidence: &Evidence,
    figures: &Figures,
    wanted: f64,
) -> f64 {
    let crowding = crowding(evidence, figures, wanted);
    let (work, cores) = (evidence.work, cores(figures.flow));
    if !needs_core(processor) {
        return 1.0;
    }
    // Tasks that all run at once, now and then, crowd each other more than the mean shows.
    let in_bursts =
        evidence.tasks > cores && work.seconds < 0.85 * evidence.tasks * evidence.seconds;
    match work
        .cpu_seconds
        .filter(|&it| in_bursts && it > 0.0 && work.seconds >= LEAST_SECONDS)
    {
        Some(on_core) => (on_core / work.seconds)
            .max(cores / evidence.tasks)
            .min(1.0 / crowding),
        None => 1.0 / crowding,
    }
}
