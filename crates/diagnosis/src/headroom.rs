//! How much load the flow can take.

use std::{collections::BTreeMap, sync::Arc};

use headroom_engine::Trial;
use headroom_flow::{
    Action, Backlog, Document, Entry, Incident, Origin, Parts, Pattern, Period, Strategy, Time,
};
use headroom_sim::Activity;

use crate::{
    Cause, Headroom, Omission,
    graph::Graph,
    jams::{Jam, jams},
    load::{as_left, held_at, peak},
    trials::{MOST_CROWDING, Trials},
    window::{Trend, Window},
};

/// The search ends at this many times the load, or this part of it.
const MAX_LOAD: f64 = 100.0;
/// It also ends once a load that is kept up with and one that is not are this close.
const CLOSE: f64 = 1.04;

/// What gives way, and how many times as fast it would have to be.
type Limit = (usize, f64);

impl Trials<'_> {
    /// Searches for the load at which the flow just keeps up. A flow with no load has none.
    pub async fn headroom(&self, parts: &Parts) -> Result<Option<Headroom>, Omission> {
        let (base, graph) = (self.base, self.base.graph);
        let components = || 0..base.steps.len();
        let stalls = |it: &Jam| {
            let blocked =
                |&it: &usize| base.queues[it].end.full || base.queues[it].trend == Trend::Rising;
            it.cause.is_stuck()
                || (base.throughput(it.culprit) == 0.0 && it.queues.iter().any(blocked))
        };
        let loses = |it: &Jam| !matches!(it.cause, Cause::SmallBundles | Cause::WaitExpires);
        if components().any(|at| graph.floods(base.document, at)) {
            return Err(Omission::HeadroomFlooded);
        } else if self.jams.iter().any(stalls) || base.harms().iter().any(loses) {
            return Err(Omission::HeadroomStalled);
        }
        let flows = |&at: &usize| {
            graph.is_source(base.document, at) && base.steps[at].end.total.output.count > 0
        };
        if !components().any(|at| flows(&at)) {
            return Ok(None);
        }

        let left = as_left(self.document, base.end().now());
        // A measured trend starts from today's load. Other loads that end are judged at their worst.
        let is_trend = |pattern, origin| pattern == Pattern::Ramp && origin == Origin::Measured;
        let today = held_at(&left, &|it, origin| {
            is_trend(it.pattern, origin).then_some(it.rate)
        });
        let ends = |pattern| matches!(pattern, Pattern::Ramp | Pattern::Table);
        let worst = held_at(today.as_ref().unwrap_or(&left), &|it, _| {
            peak(it).filter(|_| ends(it.pattern))
        });
        let of_peak = worst.is_some();
        let headroom = match worst.or(today) {
            Some(held) => self.search(&held, None, MAX_LOAD).await,
            None => match self.by_parts(&left, parts).await {
                Some(headroom) => Some(headroom),
                None => {
                    self.search(&left, Some(limit_of(base, self.jams)), MAX_LOAD)
                        .await
                }
            },
        };
        let headroom = headroom.ok_or(Omission::HeadroomTooBusy)?;
        Ok(Some(Headroom {
            of_peak,
            ..headroom
        }))
    }

    /// The parts are tried alone, the most strained first, up to the load that the machines have room
    /// for. If the first takes that much, the machines may be the limit, and only a whole run can tell.
    async fn by_parts(&self, document: &Document, parts: &Parts) -> Option<Headroom> {
        let base = self.base;
        let factors = std::iter::successors(Some(1.0), |&it| {
            (it < MAX_LOAD).then(|| f64::min(it * CLOSE, MAX_LOAD))
        });
        let roomy = (factors.take_while(|&it| base.usage.crowding(it) <= MOST_CROWDING)).last()?;
        let mut strains: BTreeMap<usize, f64> = BTreeMap::new();
        for (at, step) in base.steps.iter().enumerate() {
            let jammed = self
                .jams
                .iter()
                .any(|it| it.culprit == at && !it.is_unread());
            let strain = match jammed {
                true => 1.0 + base.load(at),
                false => step.busy() + step.share(Activity::Throttled),
            };
            let most = strains.entry(parts.of(at)).or_default();
            *most = most.max(strain);
        }
        let ranked = strains.into_iter().filter(|it| it.1 > 0.0);
        let ranked: BTreeMap<_, _> = ranked
            .map(|(part, it)| ((!it.to_bits(), part), (part, it)))
            .collect();
        if !parts.is_worth_running_alone(ranked.values().next()?.0) {
            return None;
        }

        let mut least = Headroom {
            factor: roomy,
            limit: None,
            of_peak: false,
        };
        for (tried, &(part, strain)) in ranked.values().enumerate() {
            // A part with no jam is known to take the load as it is.
            if tried > 0 && least.factor <= 1.0 && strain < 1.0 {
                break;
            }
            let excerpt = parts.excerpt(document, &base.graph.index, &|it| it == part);
            match self.search(&excerpt, None, least.factor).await {
                Some(found) if found.limit.is_some() => least = found,
                Some(_) if tried == 0 && roomy < MAX_LOAD => return None,
                Some(found) if found.factor >= least.factor => {}
                found if tried == 0 => return found,
                _ => {
                    self.runner
                        .omit(Omission::HeadroomPartly, &document.root().id);
                    break;
                }
            }
            if least.factor == 0.0 {
                break;
            }
        }
        Some(least)
    }

    /// `known` is what the load as it is has shown. There is no answer if the flow is too busy to run.
    async fn search(
        &self,
        document: &Document,
        known: Option<Option<Limit>>,
        most: f64,
    ) -> Option<Headroom> {
        let graph = Graph::new(document);
        let mut failed = known.flatten().map(|it| (1.0, it));
        let mut kept_up = (known == Some(None)).then_some(1.0);
        // Where the rates of the last failure say that it would have kept up.
        let estimate =
            |failed: Option<(f64, Limit)>| failed.map(|(factor, (_, load))| factor / load);
        loop {
            let (low, high) = (kept_up.unwrap_or(0.0), failed.map_or(f64::MAX, |it| it.0));
            let near = estimate(failed).filter(|&it| it * CLOSE < high && it * MAX_LOAD >= 1.0);
            let mut near = near.into_iter().flat_map(|it| [it * 0.985, it * 1.02]);
            let factor = match (kept_up, failed) {
                _ if high / low <= CLOSE || low >= most || high * MAX_LOAD <= 1.0 => break,
                _ if let Some(near) = near.find(|&it| it > low * 1.001) => near,
                (None, None) if most < MAX_LOAD => most,
                (None, None) => 1.0,
                (Some(_), Some(_)) => libm::sqrt(low * high),
                (Some(_), None) => (low * if low < 4.0 { 2.0 } else { 5.0 }).min(most),
                (None, Some(_)) => high / if high > 0.25 { 2.0 } else { 5.0 },
            };
            let trial = Trial::new(&loaded(document, &graph, factor));
            let Some(watched) = self.run(trial, Time::ZERO).await else {
                match failed {
                    Some(_) if kept_up.is_some() || estimate(failed) < Some(high / CLOSE) => break,
                    None if low > 1.0 => break,
                    _ => return None,
                }
            };
            let window = Window::new(&graph, &watched);
            match limit_of(&window, &jams(&window)) {
                Some(limit) => failed = Some((factor, limit)),
                None => kept_up = Some(factor),
            }
        }
        let (low, high) = (kept_up.unwrap_or(0.0), failed.map_or(0.0, |it| it.0));
        let is_within = |&it: &f64| it > low && it * 1.005 < high && high * MAX_LOAD > 1.0;
        Some(Headroom {
            factor: estimate(failed)
                .map(|it| it * 0.998)
                .filter(is_within)
                .unwrap_or(low),
            limit: failed.map(|(_, (at, _))| {
                let component = &document.components[at];
                let group = document.stateless_group(&graph.index, &component.group);
                group
                    .map_or(&component.id, |it| &document.groups[it].id)
                    .clone()
            }),
            of_peak: false,
        })
    }
}

/// The flow from empty queues, with every source at `factor` times its rate.
fn loaded(document: &Document, graph: &Graph, factor: f64) -> Document {
    let mut loaded = document.clone();
    for connection in &mut loaded.connections {
        Arc::make_mut(connection).backlog = Backlog::default();
    }
    for at in (0..document.components.len()).filter(|&at| graph.is_source(document, at)) {
        let component = Arc::make_mut(&mut loaded.components[at]);
        let Some(source) = &mut component.processor else {
            continue;
        };
        // A batch is a whole number, so a generator is hurried rather than given larger batches.
        if source.workload.arrivals.is_none() && source.schedule.strategy == Strategy::Timer {
            let period = source.schedule.period.nanos() as f64;
            source.schedule.period = Period::from_nanos((period / factor) as u64);
        } else {
            loaded.script.push(Entry {
                at: Period::ZERO,
                target: component.id.clone(),
                action: Action::Incident {
                    incident: Incident::Burst(factor),
                    lasting: None,
                },
            });
        }
        source
            .workload
            .arrivals
            .iter_mut()
            .for_each(|it| it.backlog = 0);
    }
    loaded
}

/// The component that does not keep up with the load: a queue grows before it, data lags or is lost
/// outside it, or FlowFiles expire or fail for it. One that reads nothing is not a matter of load.
fn limit_of(window: &Window, jams: &[Jam]) -> Option<Limit> {
    let gives_way = |jam: &&Jam| match jam.cause {
        _ if jam.is_unread() => false,
        Cause::Draining => false,
        Cause::WaitsForSignal => jam.queues.iter().any(|&it| window.queues[it].end.full),
        _ => {
            window.throughput(jam.culprit) > 0.0
                || jam.queues.iter().any(|&it| window.queues[it].end.full)
        }
    };
    let components = || 0..window.steps.len();
    let jammed = jams.iter().filter(gives_way).map(|it| it.culprit);
    let lagging =
        components().filter(|&at| window.falls_behind(at) && window.steps[at].held == 0.0);
    let behind = jammed.chain(lagging).map(|at| (at, window.load(at)));
    let worst = behind.reduce(|one, other| if other.1 > one.1 { other } else { one });

    let reader = |queue: usize| window.graph.index.ends[queue].1;
    let expires = |&it: &usize| window.queues[it].expired > 0 && window.queues[it].passed > 0.0;
    let hurts = |&at: &usize| {
        matches!(
            window.harm_at(at),
            Some(Cause::PoolTimeouts | Cause::BinsEvict)
        )
    };
    let mut losing = (0..window.queues.len())
        .filter(expires)
        .map(reader)
        .chain(components().filter(hurts));
    worst.or_else(|| losing.next().map(|at| (at, 1.0)))
}
