//! What a reply cannot show, going by how it was asked for and when.

use headroom_flow::{
    Document, Execution, Index, Processor, Strategy,
    measurement::{Gap, MeasuredState, Measurement, WINDOW, Work},
};

use super::{history::Histories, matching::Matches};
use crate::{calibrate::Figures, capture::Capture};

/// A timer that fired less often than this share of its schedule did not run for the whole window.
const SHORT: f64 = 0.85;

pub(super) fn note(
    measurement: &mut Measurement,
    flow: &Document,
    index: &Index,
    capture: &Capture,
    histories: &Histories,
    matches: &Matches,
) {
    let figures = Figures::new(flow, index, measurement);
    let nodes = (measurement.nodes).unwrap_or(flow.cluster.nodes.len() as u64);
    let clustered = nodes > 1 || (measurement.nodes.is_none() && outdoes_one_node(&figures));
    let uptime = (capture.diagnostics.as_ref()).and_then(|it| it.total.uptime_seconds);
    let age = (age_by_timers(&figures, nodes).or(histories.age()))
        .or(uptime.map(|it| it as f64))
        .filter(|&age| age < WINDOW - 10.0);
    let gaps = [
        (Gap::NotNodewise, clustered && capture.status.nodes == 0),
        (Gap::NotRecursive, !capture.status.is_recursive()),
        (Gap::Young, age.is_some()),
        (Gap::ByNames, matches.by_names),
    ];
    measurement.gaps = gaps.iter().filter(|it| it.1).map(|it| it.0).collect();
    measurement.age = age.map(|it| it.round().max(1.0));
}

/// Each running processor whose own schedule is in force, with its place and what it did.
fn scheduled<'a>(figures: &'a Figures) -> impl Iterator<Item = (usize, &'a Processor, Work)> {
    let (flow, index) = (figures.flow, figures.index);
    (flow.components.iter().enumerate()).filter_map(move |(at, component)| {
        let measured = figures.components[at]?;
        let runs = measured.state == Some(MeasuredState::Running)
            && flow.stateless_group(index, &component.group).is_none()
            && !figures.is_unresolved(at);
        runs.then_some((at, component.processor.as_ref()?, measured.work?))
    })
}

/// The seconds between a timer's triggers, for a source that fires whether or not there is data.
fn beat(figures: &Figures, at: usize, processor: &Processor) -> Option<f64> {
    let (spec, schedule) = (processor.spec(), &processor.schedule);
    let regular = spec.is_source(figures.index.is_fed(at))
        && (!spec.yields_when_idle || schedule.yield_duration <= schedule.period)
        && schedule.strategy == Strategy::Timer
        && schedule.run_duration.nanos() == 0;
    Some(schedule.period.secs()).filter(|period| regular && (0.1..=30.0).contains(period))
}

fn outdoes_one_node(figures: &Figures) -> bool {
    scheduled(figures).any(|(at, processor, work)| {
        let tasks = processor.schedule.concurrent_tasks as f64;
        let longest = work.seconds / work.tasks.max(1) as f64;
        let fired = |period: f64| work.tasks as f64 > 1.5 * tasks * (WINDOW / period + 1.0);
        work.threads as f64 > tasks
            || work.seconds > 1.1 * tasks * (WINDOW + 2.0 * longest)
            || beat(figures, at, processor).is_some_and(fired)
    })
}

/// Timers count the seconds. They also fall behind when they are held or lack a thread, so this
/// goes by them only if every queue holds just what the window put there.
fn age_by_timers(figures: &Figures, nodes: u64) -> Option<f64> {
    let from_empty = figures.connections.iter().flatten().all(|it| {
        let [input, output, queued] = [it.traffic.input, it.traffic.output, it.traffic.queued]
            .map(|it| it.unwrap_or_default().count as f64);
        (input - output - queued).abs() <= 2.0 + 0.002 * input
    });
    let ages = scheduled(figures).filter_map(|(at, processor, work)| {
        let period = beat(figures, at, processor).filter(|_| !figures.is_held(at))?;
        let timers = processor.schedule.concurrent_tasks
            * match processor.schedule.execution {
                Execution::All => nodes,
                Execution::Primary => 1,
            };
        (work.tasks > 0).then(|| (work.tasks as f64 * period + work.seconds) / timers as f64)
    });
    ages.reduce(f64::max)
        .filter(|&age| from_empty && age < SHORT * WINDOW)
}
