//! Follows full and growing queues downstream to their root cause.

use std::collections::BTreeMap;

use headroom_flow::{Figure, Kind, Origin, Processor, types::Role};
use headroom_sim::{Activity, Availability, RunStatus};

use crate::{
    Cause,
    risks::expires,
    runner::MINUTE,
    window::{Trend, Window},
};

/// A component is said to be doing something if it does so for this share of its time.
pub(crate) const MUCH: f64 = 0.3;
/// The least share of time that counts, where any wait is a loss.
const NOTABLE: f64 = 0.05;

#[derive(Clone)]
pub(crate) struct Jam {
    pub cause: Cause,
    /// The component at which the trail ends.
    pub culprit: usize,
    /// The troubled connections that lead to it, nearest first. For a locked loop, the loop first.
    pub queues: Vec<usize>,
    /// The connections of a locked loop.
    pub cycle: Vec<usize>,
}

impl Jam {
    /// The culprit is not meant to read, or cannot.
    pub fn is_unread(&self) -> bool {
        matches!(
            self.cause,
            Cause::Stopped | Cause::Disabled | Cause::Invalid | Cause::DeadEnd
        )
    }

    /// Whether a component has to wait for one of its queues.
    pub fn holds(&self, window: &Window, at: usize) -> bool {
        let ends = &window.graph.index.ends;
        self.queues.iter().any(|&it| ends[it].0 == at)
    }

    /// Whether anyone should do something about it.
    pub fn is_fault(&self) -> bool {
        !matches!(
            self.cause,
            Cause::Draining | Cause::Throttle | Cause::WaitsForSignal
        )
    }
}

/// Where a trail ends.
#[derive(Clone)]
struct Root {
    at: usize,
    cycle: Vec<usize>,
}

struct Trails {
    /// For each component on a trail, where that ends.
    roots: Vec<Option<Root>>,
    /// For each connection, whether a trail runs through it.
    followed: Vec<bool>,
}

pub(crate) fn jams(window: &Window) -> Vec<Jam> {
    let Window { graph, .. } = window;
    let mut trails = Trails {
        roots: vec![None; window.steps.len()],
        followed: vec![false; window.queues.len()],
    };
    let mut found: BTreeMap<usize, (Vec<usize>, Vec<usize>)> = BTreeMap::new();
    for &at in &graph.order {
        let held_by = (!graph.index.is_fed(at))
            .then(|| window.held_by(at))
            .flatten();
        for &queue in &graph.index.outputs[at] {
            if window.is_troubled(queue) || held_by == Some(queue) {
                trails.followed[queue] = true;
                window.follow(graph.index.ends[queue].1, &mut trails);
            }
        }
        if held_by.is_none() && window.lags(at) {
            found.entry(at).or_default();
        }
    }
    for &queue in graph
        .order
        .iter()
        .rev()
        .flat_map(|&at| &graph.index.inputs[at])
    {
        let root = trails.roots[graph.index.ends[queue].1].as_ref();
        if let Some(Root { at, cycle }) = root.filter(|_| trails.followed[queue]) {
            let (queues, _) = found
                .entry(*at)
                .or_insert_with(|| (cycle.clone(), cycle.clone()));
            queues.extend((!cycle.contains(&queue)).then_some(queue));
        }
    }
    let jam = |(culprit, (queues, cycle)): (usize, (Vec<usize>, Vec<usize>))| {
        let cause = if cycle.is_empty() {
            window.cause(culprit, &queues)?
        } else {
            Cause::Locked
        };
        Some(Jam {
            cause,
            culprit,
            queues,
            cycle,
        })
    };
    found.into_iter().filter_map(jam).collect()
}

impl Window<'_> {
    pub(crate) fn processor(&self, at: usize) -> Option<&Processor> {
        self.document.components[at].processor.as_ref()
    }

    fn is_troubled(&self, at: usize) -> bool {
        let queue = &self.queues[at];
        let reader = self.graph.index.ends[at].1;
        let step = &self.steps[reader];
        let unread = step.end.run_status != RunStatus::Running || self.is_dead_end(reader);
        let parked =
            unread && queue.end.queued.count > 0 && !expires(&self.document.connections[at]);
        let goes_round = queue.low > 0
            && queue.low == queue.high
            && queue.end.availability == Availability::HeadOfQueuePenalized
            && self.throughput(reader) == 0.0;
        let backlog = queue.trend == Trend::Falling
            && queue.end.percent_count.max(queue.end.percent_bytes) > Some(9);
        queue.trend == Trend::Rising
            || queue.full >= 0.9
            || (queue.stays_high && queue.full >= 0.1)
            || queue.frozen
            || parked
            || goes_round
            || backlog
    }

    pub(crate) fn is_dead_end(&self, at: usize) -> bool {
        self.processor(at).is_none() && self.graph.index.outputs[at].is_empty()
    }

    /// A source is slowed by any wait, since its schedule counts from the end of its last task.
    pub(crate) fn lacks_threads(&self, at: usize) -> bool {
        let much = if self.graph.index.is_fed(at) {
            MUCH
        } else {
            0.1
        };
        self.steps[at].share(Activity::WaitingForThread) >= much
    }

    /// A source that is free to run and still falls behind, at a rate that is no guess.
    fn lags(&self, at: usize) -> bool {
        let step = &self.steps[at];
        if step.end.outside.is_none() || step.end.run_status != RunStatus::Running {
            return self.graph.is_source(self.document, at)
                && self.lacks_threads(at)
                && !self.graph.floods(self.document, at);
        }
        let guessed = |it: &Processor| it.workload.origin(Figure::Arrivals) == Origin::Assumed;
        step.lost > 0 || (self.falls_behind(at) && !self.processor(at).is_some_and(guessed))
    }

    /// Ever more waits outside NiFi. A source that takes all there is whenever its schedule comes
    /// round is not behind.
    pub(crate) fn falls_behind(&self, at: usize) -> bool {
        let (step, work) = (&self.steps[at], self.work(at));
        let (Some(outside), Some(before)) =
            (step.end.outside, self.start().component(at, None).outside)
        else {
            return false;
        };
        let arrived = (outside.arrived - before.arrived) as f64;
        let polling = self
            .processor(at)
            .and_then(|it| it.period(Role::PollingInterval));
        let between_reads = (1.0 / work.tasks.max(6) as f64)
            .max(polling.map_or(0.0, |it| it.secs() / self.seconds / 2.0));
        let is_far = outside.waiting as f64 > 3.0 * arrived * between_reads;
        let has_no_time = step.busy() > 0.98 || (is_far && step.share(Activity::Starved) < MUCH);
        step.lag == Trend::Rising && work.tasks >= 3 && has_no_time
    }

    /// The output that keeps a component from doing more, or soon will.
    fn held_by(&self, at: usize) -> Option<usize> {
        let step = &self.steps[at];
        let soon = self.end().now() + self.end().now().nanos().max(60 * MINUTE);
        let goes_on = self.processor(at).is_some_and(|it| it.skips_full_outputs());
        // A generator never makes up for a wait, and a step that otherwise idles only hands it on.
        let is_generator = !self.graph.index.is_fed(at) && step.end.outside.is_none();
        let only_waits = step.held + step.share(Activity::Starved) >= 0.9;
        let too_long = match is_generator || (only_waits && self.graph.index.is_fed(at)) {
            true => NOTABLE,
            false => MUCH,
        };
        let holds = |&exit: &usize| {
            let queue = &self.queues[exit];
            let will_fill =
                queue.trend == Trend::Rising && queue.fills_at.is_some_and(|it| it < soon);
            (step.held >= too_long && queue.full > 0.0)
                || (step.held > 0.005 && queue.stays_high)
                || (!goes_on && (queue.frozen || queue.full >= 0.9 || will_fill))
        };
        let pressure = |exit: usize| self.queues[exit].full + f64::from(self.queues[exit].frozen);
        let exits = self.graph.exits(at).filter(holds);
        exits.max_by(|&a, &b| pressure(a).total_cmp(&pressure(b)))
    }

    /// For a port that a gate keeps shut, the queue inside its group that is not moving.
    fn shut_by(&self, at: usize) -> Option<usize> {
        let port = &self.document.components[at];
        let blocks_itself =
            port.kind == Kind::OutputPort && self.graph.feeds(at).any(|it| self.queues[it].frozen);
        if !self.is_gated(at) || self.throughput(at) > 0.0 || blocks_itself {
            return None;
        }
        let (index, group) = (&self.graph.index, self.graph.index.groups[&port.group]);
        let stuck = |&it: &usize| {
            let queue = &self.queues[it];
            queue.end.queued.count > 0
                && queue.passed == 0.0
                && index.ends[it].1 != at
                && index
                    .ancestry(&self.document.connections[it].group)
                    .any(|it| it == group)
        };
        let before_exit =
            |&it: &usize| self.document.components[index.ends[it].1].kind == Kind::OutputPort;
        (0..self.queues.len()).filter(stuck).min_by_key(before_exit)
    }

    pub(crate) fn is_gated(&self, at: usize) -> bool {
        let step = &self.steps[at];
        step.share(Activity::Gated) >= MUCH || step.end.activity == Activity::Gated
    }

    fn follow(&self, start: usize, trails: &mut Trails) {
        let ends = &self.graph.index.ends;
        let mut trail: Vec<(usize, usize)> = Vec::new();
        let mut on_trail = BTreeMap::new();
        let mut at = start;
        let root = loop {
            if let Some(root) = &trails.roots[at] {
                break root.clone();
            }
            if let Some(&first) = on_trail.get(&at) {
                break self.root_of_cycle(&trail[first..]);
            }
            let running = self.steps[at].end.run_status == RunStatus::Running;
            let Some(next) = running
                .then(|| self.held_by(at).or_else(|| self.shut_by(at)))
                .flatten()
            else {
                break Root {
                    at,
                    cycle: Vec::new(),
                };
            };
            on_trail.insert(at, trail.len());
            trail.push((at, next));
            at = ends[next].1;
        };
        for (at, queue) in trail {
            trails.roots[at] = Some(root.clone());
            trails.followed[queue] = true;
        }
        trails.roots[at] = Some(root);
    }

    /// `cycle` has each component with the queue that it waits for.
    fn root_of_cycle(&self, cycle: &[(usize, usize)]) -> Root {
        let ends = &self.graph.index.ends;
        let locked = cycle
            .iter()
            .all(|&(at, queue)| ends[queue].0 == at && self.queues[queue].end.full);
        if !locked {
            let busy = |at: usize| {
                self.steps[at].busy()
                    + self.steps[at].share(Activity::Penalized)
                    + self.steps[at].share(Activity::Gated)
            };
            let busiest = cycle
                .iter()
                .map(|it| it.0)
                .max_by(|&a, &b| busy(a).total_cmp(&busy(b)));
            return Root {
                at: busiest.unwrap_or(cycle[0].0),
                cycle: Vec::new(),
            };
        }
        let outside = |input: usize| cycle.iter().all(|it| it.0 != ends[input].0);
        let entrance = cycle
            .iter()
            .position(|it| self.graph.feeds(it.0).any(outside));
        let mut queues: Vec<_> = cycle.iter().map(|it| it.1).collect();
        queues.rotate_left(entrance.unwrap_or(0));
        Root {
            at: ends[queues[0]].0,
            cycle: queues,
        }
    }
}
