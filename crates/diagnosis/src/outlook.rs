//! When the queues fill under other seeds, and how much load the flow can take.

use std::{collections::BTreeSet, sync::Arc};

use headroom_flow::{Action, Backlog, Document, Entry, Incident, Period, Strategy, Time};

use crate::{
    Cause, Filling, Headroom,
    jams::{Jam, jams},
    runner::{Extent, MINUTE},
    trials::{HARD_LIMIT, LEAST_TRIAL, Trials},
    window::{Trend, Window},
};
use headroom_engine::Trial;

const SEEDS: u32 = 5;
const MAX_FILLINGS: usize = 20;
/// The search for headroom ends at this many times the load, or this part of it.
const MAX_LOAD: f64 = 100.0;

impl Trials<'_> {
    /// When the first queues fill, and over how many seeds that was tried.
    pub async fn fillings(&self) -> (Vec<Filling>, u32) {
        let mut fillings = first_fillings(self.base, self.jams);
        let connections = &self.base.graph.index.connections;
        let last = fillings.last().map_or(Time::ZERO, |it| it.at);
        // Twice as long as this seed needs shows the others too. What fills later is projected.
        let until = (last + last.nanos())
            .max(self.limit.settled + LEAST_TRIAL)
            .min(self.base.end().now());
        let limit = Extent {
            until,
            soft: HARD_LIMIT,
            hard: 2 * HARD_LIMIT,
            ..self.limit
        };
        let mut seeds = 1;
        while !fillings.is_empty() && seeds < SEEDS && self.may_start() {
            let document = Document {
                seed: self.document.seed.wrapping_add(seeds),
                ..self.document.clone()
            };
            let watched = self.runner.watch(Trial::new(&document), limit).await;
            if watched.end.now() < until.min(self.limit.settled + 10 * MINUTE) {
                break;
            }
            let other = Window::new(self.base.graph, &watched);
            for filling in &mut fillings {
                if let Some(at) = other.queues[connections[&filling.connection]].fills_at {
                    (filling.earliest, filling.latest) =
                        (filling.earliest.min(at), filling.latest.max(at));
                    filling.seeds += 1;
                }
            }
            seeds += 1;
        }
        (fillings, seeds)
    }

    /// Searches for the load at which the flow just keeps up. A flow that stalls, or whose source
    /// has no rate, has none.
    pub async fn headroom(&self) -> Option<Headroom> {
        let (document, graph) = (self.base.document, self.base.graph);
        let components = || 0..document.components.len();
        let flows = |&at: &usize| graph.is_source(document, at) && self.base.throughput(at) > 0.0;
        let stalls = |it: &Jam| {
            let blocked = |&it: &usize| {
                self.base.queues[it].end.full || self.base.queues[it].trend == Trend::Rising
            };
            self.base.throughput(it.culprit) == 0.0 && it.queues.iter().any(blocked)
        };
        if components().any(|at| graph.floods(document, at)) || self.jams.iter().any(stalls) {
            return None;
        }
        components().find(flows)?;

        let mut failed = limit_of(self.base, self.jams).map(|at| (1.0, at));
        let mut kept_up = failed.is_none().then_some(1.0);
        loop {
            let factor = match (kept_up, failed) {
                (Some(low), Some((high, _))) if high / low > 1.04 => libm::sqrt(low * high),
                (Some(low), None) if low < MAX_LOAD => {
                    (low * if low < 4.0 { 2.0 } else { 5.0 }).min(MAX_LOAD)
                }
                (None, Some((high, _))) if high > 1.0 / MAX_LOAD => {
                    high / if high > 0.25 { 2.0 } else { 5.0 }
                }
                _ => break,
            };
            let Some(watched) = self.run(Trial::new(&self.loaded(factor)), Time::ZERO).await else {
                // Too busy to simulate: what is known is a lower bound.
                return kept_up.filter(|&it| it > 1.0).map(|factor| Headroom {
                    factor,
                    limit: None,
                });
            };
            let window = Window::new(graph, &watched);
            match limit_of(&window, &jams(&window)) {
                Some(at) => failed = Some((factor, at)),
                None => kept_up = Some(factor),
            }
        }
        Some(Headroom {
            factor: kept_up.unwrap_or(0.0),
            limit: failed.map(|(_, at)| document.components[at].id.clone()),
        })
    }

    /// The flow as the script leaves it, from empty queues, with every source at `factor` times its rate.
    fn loaded(&self, factor: f64) -> Document {
        let mut document = as_left(self.document, self.base.end().now());
        let mut script = std::mem::take(&mut document.script);
        for connection in &mut document.connections {
            Arc::make_mut(connection).backlog = Backlog::default();
        }
        for at in (0..document.components.len())
            .filter(|&at| self.base.graph.is_source(self.base.document, at))
        {
            let component = Arc::make_mut(&mut document.components[at]);
            let Some(source) = &mut component.processor else {
                continue;
            };
            // A batch is a whole number, so a generator is hurried rather than given larger batches.
            if source.workload.arrivals.is_none() && source.schedule.strategy == Strategy::Timer {
                source.schedule.period =
                    Period::from_nanos((source.schedule.period.nanos() as f64 / factor) as u64);
            } else {
                let action = Action::Incident {
                    incident: Incident::Burst(factor),
                    lasting: None,
                };
                script.push(Entry {
                    at: Period::ZERO,
                    target: component.id.clone(),
                    action,
                });
            }
            source
                .workload
                .arrivals
                .iter_mut()
                .for_each(|it| it.backlog = 0);
        }
        Document { script, ..document }
    }
}

/// The component that does not keep up with the load. One that reads nothing is not a matter of load.
fn limit_of(window: &Window, jams: &[Jam]) -> Option<usize> {
    let gives_way = |jam: &&Jam| match jam.cause {
        _ if jam.is_unread() => false,
        Cause::Draining => false,
        _ => {
            window.throughput(jam.culprit) > 0.0
                || jam.queues.iter().any(|&it| window.queues[it].end.full)
        }
    };
    let reader = |queue: usize| window.graph.index.ends[queue].1;
    let expires = |&it: &usize| window.queues[it].expired > 0 && window.queues[it].passed > 0.0;
    let jammed = jams.iter().find(gives_way).map(|it| it.culprit);
    jammed.or_else(|| (0..window.queues.len()).find(expires).map(reader))
}

/// With the document's own seed alone. A rise is followed ahead only if it has a lasting cause.
pub(crate) fn first_fillings(window: &Window, jams: &[Jam]) -> Vec<Filling> {
    let lasting = jams.iter().filter(|it| it.cause != Cause::Draining);
    let rising: BTreeSet<_> = lasting.flat_map(|it| &it.queues).collect();
    let times = window
        .queues
        .iter()
        .enumerate()
        .filter_map(|(queue, it)| Some((it.fills_at?, queue)));
    let is_brief = |queue: &usize| !rising.contains(queue) && !window.was_full(*queue);
    // Those that matter must not be crowded out by those that only take a batch.
    let mut ranked = BTreeSet::new();
    for (at, queue) in times.filter(|it| it.0 <= window.end().now() || rising.contains(&it.1)) {
        ranked.insert((is_brief(&queue), at, queue));
    }
    let mut soonest = BTreeSet::new();
    soonest.extend(ranked.iter().take(MAX_FILLINGS).map(|it| (it.1, it.2)));
    let filling = |(at, queue): (Time, usize)| Filling {
        connection: window.document.connections[queue].id.clone(),
        at,
        earliest: at,
        latest: at,
        brief: is_brief(&queue),
        seeds: 1,
    };
    soonest.into_iter().map(filling).collect()
}

/// A flow that starts as the script leaves this one at `time`, with the incidents that have no end.
pub(crate) fn as_left(document: &Document, time: Time) -> Document {
    let mut script: Vec<Entry> = Vec::new();
    for entry in document.script.iter().filter(|it| it.time() <= time) {
        match entry.action {
            Action::Incident { lasting: None, .. } => script.push(Entry {
                at: Period::ZERO,
                ..entry.clone()
            }),
            Action::Recover => script.retain(|it| it.target != entry.target),
            _ => {}
        }
    }
    Document {
        script,
        ..document.at(time)
    }
}
