//! What a reply cannot show, going by how it was asked for and when.

use headroom_flow::{
    Document, Execution, Index, Processor, Strategy,
    measurement::{Gap, MeasuredState, Measurement, WINDOW, Work},
    types::Behaviour,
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

/// A timer counts the seconds unless it is held, and so does a step that never runs out of work.
/// Both fall behind when they lack a thread, so this goes by them only if every queue holds just
/// what the window put there.
fn age_by_timers(figures: &Figures, nodes: u64) -> Option<f64> {
    let all = figures.connections.iter().zip(&figures.flow.connections);
    let from_empty = all
        .filter_map(|(seen, it)| Some((seen.as_ref()?.traffic, it)))
        .all(|(it, connection)| {
            let [input, output, queued] =
                [it.input, it.output, it.queued].map(|it| it.unwrap_or_default().count as f64);
            connection.expiration.nanos() > 0
                || (input - output - queued).abs() <= 2.0 + 0.002 * input
        });
    let (mut by_timers, mut counted) = (None, None);
    for (at, processor, work) in scheduled(figures).filter(|it| it.2.tasks > 0) {
        let schedule = &processor.schedule;
        let nodes = if schedule.execution == Execution::All {
            nodes
        } else {
            1
        };
        let seconds = (work.tasks as f64 * schedule.period.secs() + work.seconds)
            / (schedule.concurrent_tasks * nodes) as f64;
        let raise = |most: &mut Option<f64>| *most = Some(seconds.max(most.unwrap_or(0.0)));
        let is_timer = beat(figures, at, processor).is_some();
        let is_behind = matches!(
            processor.spec().behaviour,
            Behaviour::Step | Behaviour::DebugFlow
        ) && schedule.strategy == Strategy::Timer
            && figures.index.inputs[at]
                .iter()
                .any(|&it| figures.is_full(it));
        if is_timer {
            raise(&mut by_timers);
        }
        if (is_timer || is_behind) && !figures.is_held(at) {
            raise(&mut counted);
        }
    }
    // A timer that fired for longer than the step was busy shows an old flow with a new jam.
    let least = by_timers?;
    counted.filter(|&age| from_empty && age >= least && age < SHORT * WINDOW)
}
