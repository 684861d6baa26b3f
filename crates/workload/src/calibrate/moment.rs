//! Starting the run where NiFi stood: its machines, clock, queues and run states.

use std::sync::Arc;

use headroom_flow::{
    Backlog, Bytes, Document, Index, Measurement, Origin, Period, Problem, Processor, RunState,
    Strategy, measurement::MeasuredState, problems,
};

use super::{Evidence, Figures, speeds};

/// Of threads, and of cores.
const MOST: u64 = 10_000;

pub(super) fn machines(document: &mut Document, measurement: &Measurement) {
    fn takes<T>(origin: &mut Origin, figure: Option<T>) -> Option<T> {
        let figure = figure.filter(|_| *origin != Origin::Entered)?;
        *origin = Origin::Measured;
        Some(figure)
    }
    let cluster = &mut document.cluster;
    if let Some(nodes) = takes(&mut cluster.origins.nodes, measurement.nodes) {
        cluster.resize(nodes as usize);
    }
    // A pool that is not known is larger than what was seen at work.
    let all = || measurement.components.iter().filter_map(|it| it.work);
    let busy = all().map(|it| it.seconds).sum::<f64>() / measurement.seconds();
    let seen = busy.max(all().map(|it| it.threads as f64).sum()) / cluster.nodes.len() as f64;

    let on_cores = all().filter_map(|it| it.cpu_seconds).sum::<f64>() / measurement.seconds();
    let on_cores = (on_cores / cluster.nodes.len() as f64).ceil() as u64;

    let origins = &mut cluster.origins;
    for (at, node) in cluster.nodes.iter_mut().enumerate() {
        if let Some(threads) = takes(&mut origins.threads, measurement.threads) {
            node.threads = threads.clamp(1, MOST);
        } else if origins.threads != Origin::Entered && seen > node.threads as f64 * 1.02 {
            node.threads = ((seen * 1.5 + 1.0) as u64).min(MOST);
            origins.threads = Origin::Assumed;
        }
        let machine = (measurement.machines.get(at)).or(measurement.machines.first());
        if let Some(cores) = takes(&mut origins.cores, machine.and_then(|it| it.cores)) {
            node.cores = cores.clamp(1, MOST);
        } else if origins.cores == Origin::Assumed {
            node.cores = node.cores.max(on_cores.min(MOST));
        }
        if let Some(heap) = takes(&mut origins.heap, machine.and_then(|it| it.heap)) {
            node.heap = Bytes(heap.max(1));
        }
    }
}

/// What a measurement is read against. An entered figure holds for the run, but NiFi had this one.
pub(crate) fn own_machines(document: &mut Document, measurement: &Measurement) {
    let origins = &mut document.cluster.origins;
    let machine = measurement.machines.first();
    for (origin, measured) in [
        (&mut origins.nodes, measurement.nodes),
        (&mut origins.threads, measurement.threads),
        (&mut origins.cores, machine.and_then(|it| it.cores)),
    ] {
        *origin = measured.map_or(*origin, |_| Origin::Measured);
    }
    machines(document, measurement);
    let index = Index::new(document);
    let speeds = speeds::measured(&Figures::new(document, &index, measurement));
    for (node, speed) in document
        .cluster
        .nodes
        .iter_mut()
        .zip(speeds.into_iter().flatten())
    {
        node.speed = speed;
    }
}

pub(super) fn start_from(document: &mut Document, figures: &Figures) {
    // CRON is read on NiFi's clock.
    if let Some(second) = figures.measurement.second_of_day {
        document.start_millis += i64::from(second) * 1_000 - document.start_millis % 86_400_000;
    }
    for (connection, measured) in document.connections.iter_mut().zip(&figures.connections) {
        if let Some(queued) = measured.and_then(|it| it.traffic.queued) {
            Arc::make_mut(connection).backlog = Backlog {
                count: queued.count,
                size: Bytes(queued.bytes),
                records: 0,
            };
        }
    }
    states(document, figures);
}

fn states(document: &mut Document, figures: &Figures) {
    for (at, measured) in figures.components.iter().enumerate() {
        let Some(state) = measured.and_then(|it| it.state) else {
            continue;
        };
        let faults = problems(document, figures.index, at);
        let component = Arc::make_mut(&mut document.components[at]);
        component.state_assumed = false;
        component.state = match state {
            MeasuredState::Running => RunState::Running,
            // Most of what makes a processor invalid, such as a missing password, is not kept here.
            MeasuredState::Stopped | MeasuredState::Invalid => RunState::Stopped,
            MeasuredState::Disabled => RunState::Disabled,
        };
        // NiFi finds it valid, so it lacks a relationship that our table gave it.
        if let Some(processor) = &mut component.processor
            && matches!(state, MeasuredState::Running | MeasuredState::Stopped)
        {
            for fault in faults {
                if let Problem::LooseRelationship(name) = fault {
                    processor.auto_terminated.push(name);
                }
            }
        }
    }
}

/// A timer is somewhere in its period. The reply says only whether it fired within the window.
pub(super) fn phase(processor: &mut Processor, evidence: &Evidence) {
    let (period, window) = (processor.schedule.period.secs(), evidence.seconds);
    if processor.schedule.strategy == Strategy::Timer {
        processor.workload.first_run = Period::about(match evidence.work.tasks {
            _ if period <= window => period / 2.0,
            0 => (period - window) / 2.0,
            _ => period - window / 2.0,
        });
    }
}
