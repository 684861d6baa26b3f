//! The order in which a flow is fitted to its newest measurement, with what the earlier ones add.

use std::sync::Arc;

use headroom_flow::{
    Document, Figure, Id, Index, LimitKind, Measurement, Origin,
    measurement::{Learnt, Stuck},
    types::Behaviour,
};

use super::{
    Figures, bins, contention, cores, cost, moment, records,
    samples::{Sample, Seen},
    server, source, speeds, step, stuck,
};
use crate::assume::processor_mut;

/// `document` has the settings of `measurement`, and `in_nifi` holds the earlier ones. Returns what
/// was learnt of each component.
pub(super) fn fit(
    document: &mut Document,
    measurement: &Measurement,
    in_nifi: &Document,
) -> Vec<Learnt> {
    moment::machines(document, measurement);
    let mut cluster = document.cluster.clone();
    moment::own_machines(document, measurement);
    server::forget(document);
    let (flow, index) = (document.clone(), Index::new(document));
    let figures = Figures::new(&flow, &index, measurement);
    moment::start_from(document, &figures);
    let speeds = speeds::measured(&figures).into_iter().flatten();
    for (node, speed) in cluster.nodes.iter_mut().zip(speeds) {
        if node.speed_origin != Origin::Entered {
            (node.speed, node.speed_origin) = (speed, Origin::Measured);
        }
    }

    let past = Vec::from_iter(in_nifi.measurements.iter().map(|it| {
        let mut flow = in_nifi.as_measured(it);
        moment::own_machines(&mut flow, it);
        (Index::new(&flow), flow, it)
    }));
    let past = Vec::from_iter(
        past.iter()
            .map(|(index, flow, it)| Figures::new(flow, index, it)),
    );
    let known = |id: &Id| {
        let last = past.last()?;
        Some(&last.components[*last.index.components.get(id)?]?.learnt)
    };

    let load = cores::load(&figures);
    let all = 0..flow.components.len();
    let mut learnt = Vec::from_iter(all.clone().map(|at| {
        let stuck = known(&flow.components[at].id).and_then(|it| it.stuck);
        alone(document, &figures, at, stuck, load).unwrap_or_default()
    }));
    for at in all.clone() {
        records::from_split(document, &figures, at);
    }

    let mut seen = Vec::from_iter(past.iter().map(|it| Seen::new(it, it.flow)));
    let newest = Seen::new(&figures, document);
    for (connection, &records) in document.connections.iter_mut().zip(&newest.records) {
        let records = if connection.backlog.count > 0 {
            records.min(1_000_000_000)
        } else {
            0
        };
        if connection.backlog.records != records {
            Arc::make_mut(connection).backlog.records = records;
        }
    }
    seen.push(newest);
    for at in all.clone() {
        own_time(document, &seen, at, &mut learnt[at]);
    }
    for (at, share) in contention::settle(document, &seen) {
        let busy = figures
            .evidence(at)
            .map_or(0.0, |it| it.work.seconds / it.seconds);
        note_calls(&mut learnt[at], busy * share);
    }
    let mut tried = 0;
    for at in all {
        let earlier = known(&flow.components[at].id);
        learnt[at].values = earlier.and_then(|it| it.values);
        if tried < bins::MOST_MERGES && bins::are_small(document, &figures, at) {
            learnt[at].values = bins::values(document, &figures, at, learnt[at].values);
            tried += 1;
        }
        if let (Some(calls), None) = (earlier.and_then(|it| it.calls_seen), learnt[at].ceiling) {
            note_calls(&mut learnt[at], calls);
        }
    }
    document.cluster = cluster;
    learnt
}

fn note_calls(learnt: &mut Learnt, calls: f64) {
    let calls = (calls * 10.0).round() / 10.0;
    learnt.calls_seen = Some(learnt.calls_seen.unwrap_or(0.0).max(calls));
}

/// What one processor's own figures say. Its time still holds all that it waited for.
fn alone(
    document: &mut Document,
    figures: &Figures,
    at: usize,
    was_stuck: Option<Stuck>,
    load: f64,
) -> Option<Learnt> {
    let (evidence, processor) = (figures.evidence(at)?, processor_mut(document, at)?);
    let (before, mut learnt) = (processor.workload.clone(), Learnt::default());
    if processor.spec().is_source(figures.index.is_fed(at)) {
        let load = figures.components[at].and_then(|it| it.load.as_ref());
        learnt.capped = source::fit(processor, &evidence, load);
    } else {
        if let Some(was) = was_stuck {
            stuck::release(processor, was, &evidence, figures.waiting(at));
        }
        step::fit(processor, &evidence);
        learnt.stuck = stuck::find(processor, &evidence, figures, at);
    }
    if before.origin(Figure::ServiceTime) != Origin::Entered {
        cores::classify(processor, &evidence, figures, load);
    }
    if let Some(stuck) = learnt.stuck {
        stuck::model(processor, stuck, &evidence, figures, at);
    }
    processor.workload.keep_entered(&before);
    moment::phase(processor, &evidence);
    Some(learnt)
}

/// Takes the waits for a core and for a server out of a processor's time, and shares out the rest.
fn own_time(document: &mut Document, seen: &[Seen], at: usize, learnt: &mut Learnt) -> Option<()> {
    let (newest, id) = (seen.last()?, document.components[at].id.clone());
    let evidence = newest.figures.evidence(at)?;
    let processor = document.components[at].processor.clone()?;
    let (spec, workload) = (processor.spec(), &processor.workload);
    let makes = workload.arrivals.is_none()
        && !newest.figures.index.is_fed(at)
        && evidence.work.output.count > 0;
    if workload.origin(Figure::ServiceTime) != Origin::Measured
        || !(makes || evidence.work.input.count > 0)
    {
        return None;
    }
    let mut share = cores::own_share(&processor, &evidence, newest.figures, newest.wanted);

    // The microseconds of a light step are mostly noise, until large FlowFiles keep it busy.
    let is_busy = spec.reads && evidence.work.seconds > 0.05 * evidence.seconds;
    let weighed = spec.behaviour == Behaviour::Step && (!spec.light || is_busy);
    if let Some(now) = newest.sample(at, &processor).filter(|_| weighed) {
        let mut samples = Vec::from_iter(seen.iter().flat_map(|it| it.unhindered(&id, &processor)));
        if !workload.cpu_bound {
            let given = document.limit_of(&processor, LimitKind::Server).is_some();
            learnt.ceiling =
                server::ceiling(&samples).filter(|&it| !given && server::attach(document, at, it));
            let ceiling = learnt.ceiling.map_or(f64::INFINITY, |it| it as f64);
            if let Some(ceiling) = learnt.ceiling {
                share = server::own_share(&now, &samples, ceiling);
                note_calls(learnt, ceiling as f64);
            }
            for Sample { busy, .. } in &mut samples {
                *busy = busy.min(ceiling);
                note_calls(learnt, *busy);
            }
        }
        learnt.cost = cost::apportion(processor_mut(document, at)?, &now, &samples);
    }
    share *= speeds::own_share(document, newest.figures, at);
    cost::scale(&mut processor_mut(document, at)?.workload, share);
    Some(())
}
