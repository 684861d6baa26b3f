//! Queues that NiFi shows full or growing, followed to the step that holds them.

use std::collections::BTreeMap;

use headroom_flow::{
    Kind,
    measurement::{MeasuredState, Stuck, Work},
    types::Behaviour,
};

use super::Seen;
use crate::{Cause, Evidence, Finding, Severity, Statement, load::schedule_period, risks::expires};

/// In percent. A queue that hovers at its threshold is often caught just under it.
const FULL: f64 = 90.0;
/// A step whose tasks ran for so much of the time had none to spare.
const BUSY: f64 = 0.8;
/// The same, to within what a task at either end of the five minutes makes.
const NO_PAUSE: f64 = 0.98;
/// A node with so much of a queue holds all of it.
const ONE_NODE: f64 = 0.9;
/// A node that takes so many times as long as another is slower by more than chance.
const SLOWER: f64 = 1.35;

impl Seen<'_> {
    pub(super) fn jams(&self) -> Vec<Finding> {
        let ends = &self.graph.index.ends;
        let mut jams: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let mut found = Vec::new();
        let nearest_first = self
            .graph
            .order
            .iter()
            .rev()
            .flat_map(|&at| &self.graph.index.inputs[at]);
        for &queue in nearest_first {
            let reader = ends[queue].1;
            let waits = self.counts(queue)[2] > 0.0 && !expires(&self.document.connections[queue]);
            let unread =
                waits && (self.not_running(reader).is_some() || self.stuck(reader).is_some());
            if self.is_full(queue) || self.growth(queue).is_some() || unread {
                jams.entry(self.root(reader)).or_default().push(queue);
            } else {
                found.extend(self.pulses(queue));
            }
        }
        found.extend(jams.iter().filter_map(|(&at, queues)| self.jam(at, queues)));
        found
    }

    fn percent(&self, queue: usize) -> f64 {
        self.queues[queue].map_or(0.0, |it| it.traffic.percent)
    }

    fn is_full(&self, queue: usize) -> bool {
        // A source that missed its turns shows that the queue is mostly full, wherever it was caught.
        let source = self.steps[self.graph.index.ends[queue].0];
        let holds_source = source.is_some_and(|it| it.learnt.capped);
        self.percent(queue) >= if holds_source { FULL / 2.0 } else { FULL }
    }

    /// FlowFiles a second, if neither chance, a batch nor a cycle explains them.
    fn growth(&self, queue: usize) -> Option<f64> {
        let (measured, [input, output, queued]) = (self.queues[queue]?, self.counts(queue));
        let (source, reader) = self.graph.index.ends[queue];
        let batch = self
            .work(source)
            .map_or(0.0, |it| input / it.tasks.max(1) as f64);
        let gained = input - output;
        // Chance does not explain a backlog before a step that has had no pause.
        let chance = if self.busy(reader) >= Some(NO_PAUSE) {
            1.0
        } else {
            libm::sqrt(input)
        };
        let explained = (0.03 * input).max(2.0 * batch).max(3.0 * chance);
        let lasts = measured
            .levels
            .is_none_or(|it| it.drained == 0 && it.slope > 0.0);
        let holds_by_design = self.holds_by_design(reader) && !self.is_busy(reader);
        (gained > explained
            && queued >= 0.8 * gained
            && lasts
            && !measured.penalized
            && !holds_by_design)
            .then(|| gained / self.measurement.seconds())
    }

    /// A merge, a Wait, or a step whose turn may not have come in the time that the reply covers.
    fn holds_by_design(&self, at: usize) -> bool {
        let Some(processor) = self.processor(at) else {
            return self.document.components[at].kind != Kind::Funnel && !self.is_dead_end(at);
        };
        let period = schedule_period(self.document, processor).unwrap_or(f64::MAX);
        let gathers = matches!(
            processor.spec().behaviour,
            Behaviour::Merge | Behaviour::MergeRecords | Behaviour::Join | Behaviour::Wait
        );
        self.not_running(at).is_none() && (gathers || period * 3.0 > self.measurement.seconds())
    }

    fn is_dead_end(&self, at: usize) -> bool {
        self.processor(at).is_none() && self.graph.index.outputs[at].is_empty()
    }

    /// The share of the time for which its tasks ran, on the node where that is highest.
    fn busy(&self, at: usize) -> Option<f64> {
        let (measured, processor) = (self.steps[at]?, self.processor(at)?);
        let nodes = self.document.cluster.nodes.len() as f64;
        let busiest = measured.nodes.iter().map(|it| it.seconds).reduce(f64::max);
        let tasks = if processor.spec().serial {
            1
        } else {
            processor.schedule.concurrent_tasks
        };
        let seconds = busiest.unwrap_or(measured.work?.seconds / nodes);
        Some((seconds / self.measurement.seconds() / tasks as f64).min(1.0))
    }

    fn is_busy(&self, at: usize) -> bool {
        self.busy(at) >= Some(BUSY)
    }

    fn not_running(&self, at: usize) -> Option<Cause> {
        match self.steps[at].and_then(|it| it.state) {
            _ if self.is_dead_end(at) => Some(Cause::DeadEnd),
            Some(MeasuredState::Stopped) => Some(Cause::Stopped),
            Some(MeasuredState::Disabled) => Some(Cause::Disabled),
            Some(MeasuredState::Invalid) => Some(Cause::Invalid),
            _ => None,
        }
    }

    fn held_by(&self, at: usize) -> Option<usize> {
        let least = if self.is_busy(at) { 100.0 } else { FULL };
        let holds = |&it: &usize| self.percent(it) >= least;
        self.graph
            .exits(at)
            .find(holds)
            .filter(|_| self.not_running(at).is_none())
    }

    /// Round a locked loop, the trail ends anywhere in it.
    fn root(&self, start: usize) -> usize {
        let next = |&at: &usize| Some(self.graph.index.ends[self.held_by(at)?].1);
        let trail = std::iter::successors(Some(start), next).take(2 * self.steps.len());
        let mut last = start;
        for (walked, at) in trail.enumerate() {
            last = if walked > self.steps.len() {
                last.min(at)
            } else {
                at
            };
        }
        last
    }

    /// A step that took nothing is stuck until shown otherwise.
    fn stuck(&self, at: usize) -> Option<Cause> {
        let (measured, processor) = (self.steps[at]?, self.processor(at)?);
        let work = measured.work?;
        let inputs = || self.graph.index.inputs[at].iter().copied();
        let passed_on: f64 = self.graph.exits(at).map(|it| self.counts(it)[0]).sum();
        if processor.spec().behaviour == Behaviour::EnforceOrder && work.input.count > 0 {
            let connected = self
                .graph
                .exits(at)
                .any(|it| self.document.connections[it].carries("success"));
            let holds = inputs().any(|it| self.graph.is_self_loop(it) && self.counts(it)[2] > 0.0);
            return (connected && holds && passed_on == 0.0).then_some(Cause::AwaitsOrder);
        }
        // What a source has only just handed over may simply not have been read yet.
        let had_time = |it: usize| {
            let [input, _, queued] = self.counts(it);
            let commits = self
                .work(self.graph.index.ends[it].0)
                .map_or(0, |it| it.tasks);
            let is_ready = self.queues[it].is_some_and(|it| !it.penalized);
            is_ready && queued > 0.0 && (queued > input || commits > 2)
        };
        let idle = work.input.count == 0 && inputs().any(had_time) && !self.holds_by_design(at);
        match measured.learnt.stuck {
            Some(Stuck::Hung) => Some(Cause::Hung),
            Some(Stuck::RollsBack) => Some(Cause::RollsBack),
            Some(Stuck::ReleasesNothing) => Some(Cause::WaitBlocked),
            None => (idle && self.held_by(at).is_none()).then_some(Cause::Stuck),
        }
    }

    fn jam(&self, at: usize, queues: &[usize]) -> Option<Finding> {
        let full = queues.iter().any(|&it| self.is_full(it));
        let grows = queues.iter().any(|&it| self.growth(it).is_some());
        let drains = queues
            .iter()
            .all(|&it| self.counts(it)[1] > 1.1 * self.counts(it)[0]);
        let behaviour = self.processor(at).map(|it| it.spec().behaviour);
        let (cause, severity) = match (self.not_running(at).or_else(|| self.stuck(at)), behaviour) {
            (Some(Cause::AwaitsOrder), _) => (Cause::AwaitsOrder, Severity::Warning),
            (Some(Cause::DeadEnd), _) if !full => (Cause::DeadEnd, Severity::Warning),
            (Some(cause), _) if full || grows || cause.is_stuck() => (cause, Severity::Error),
            (Some(cause), _) => (cause, Severity::Info),
            (None, Some(Behaviour::ControlRate)) => (Cause::Throttle, Severity::Info),
            (None, Some(Behaviour::Wait)) => (Cause::WaitsForSignal, Severity::Info),
            _ if drains => (Cause::Draining, Severity::Info),
            _ if full && self.is_busy(at) => (Cause::Backlog, Severity::Error),
            _ if grows || self.held_by(at).is_some() => (Cause::Backlog, Severity::Warning),
            // It may only have been caught with a batch before it.
            _ => (Cause::Backlog, Severity::Info),
        };
        let first = *queues
            .iter()
            .find(|&&it| self.graph.index.ends[it].1 == at)
            .or(queues.first())?;
        let mut evidence = vec![self.level(first)];
        evidence.extend(self.one_node(first));
        evidence.extend(self.effort(at, cause));
        let slow = self
            .slow_node(at)
            .filter(|_| cause == Cause::Backlog && severity != Severity::Info);
        evidence.extend(slow.map(|(node, times)| {
            self.evidence(Evidence::SlowNode, self.id(at), node as f64 + 1.0, times)
        }));
        let cause = slow.map_or(cause, |_| Cause::SlowNode);
        let others = queues.iter().copied().filter(|&it| it != first);
        let queues = [first].into_iter().chain(others);
        Some(Finding {
            queues: queues
                .map(|it| self.document.connections[it].id.clone())
                .collect(),
            evidence,
            node: slow.map(|it| it.0),
            ..Finding::new(cause, severity, vec![self.id(at).clone()])
        })
    }

    fn level(&self, queue: usize) -> Statement<Evidence> {
        let (id, queued) = (&self.document.connections[queue].id, self.counts(queue)[2]);
        match self.growth(queue) {
            _ if self.is_full(queue) => {
                self.evidence(Evidence::Full, id, queued, self.percent(queue) / 100.0)
            }
            Some(growth) => self.evidence(Evidence::Growing, id, queued, growth),
            None => self.evidence(Evidence::Queued, id, queued, 0.0),
        }
    }

    fn one_node(&self, queue: usize) -> Option<Statement<Evidence>> {
        let measured = self.queues[queue].filter(|it| it.nodes.len() > 1)?;
        let levels = measured
            .nodes
            .iter()
            .map(|it| it.queued.unwrap_or_default().count);
        let (node, most) = levels.enumerate().max_by_key(|it| it.1)?;
        let share = most as f64 / self.counts(queue)[2];
        (share >= ONE_NODE)
            .then(|| self.evidence(Evidence::OneNode, &measured.id, node as f64 + 1.0, share))
    }

    /// The busiest node, if it takes much longer for a FlowFile than another, and how many times.
    fn slow_node(&self, at: usize) -> Option<(usize, f64)> {
        let nodes = &self.steps[at]?.nodes;
        let pace = |it: &Work| (it.input.count >= 20).then(|| it.seconds / it.input.count as f64);
        let quickest = nodes.iter().filter_map(pace).reduce(f64::min)?;
        let busiest =
            (0..nodes.len()).max_by(|&a, &b| nodes[a].seconds.total_cmp(&nodes[b].seconds))?;
        let times = pace(&nodes[busiest])? / quickest;
        (times >= SLOWER).then_some((busiest, times))
    }

    /// What the step at the root did meanwhile.
    fn effort(&self, at: usize, cause: Cause) -> Option<Statement<Evidence>> {
        let work = self.work(at).filter(|_| self.not_running(at).is_none())?;
        let taken = work.input.count as f64;
        let (kind, has, needs) = match cause {
            Cause::WaitBlocked | Cause::AwaitsOrder => (Evidence::ReleasedNothing, taken, 0.0),
            _ if taken == 0.0 => (
                Evidence::TookNothing,
                work.tasks as f64,
                work.threads as f64,
            ),
            _ => (
                Evidence::Busy,
                taken / self.measurement.seconds(),
                self.busy(at)?,
            ),
        };
        Some(self.evidence(kind, self.id(at), has, needs))
    }

    /// A queue that its history shows building up and draining again, by more than a batch or a moment brings.
    fn pulses(&self, queue: usize) -> Option<Finding> {
        let (measured, (source, reader)) = (self.queues[queue]?, self.graph.index.ends[queue]);
        let levels = measured
            .levels
            .filter(|it| it.drained > 0 && it.highest >= 100)?;
        let batch = self.counts(queue)[0] / self.work(source)?.tasks.max(1) as f64;
        // A backlog that an earlier change of settings has cleared is no cycle.
        let is_news = self.document.measurements.len() <= 1 || self.steps[source]?.load.is_some();
        let outside = self.processor(source)?.workload.arrivals.is_some();
        let (highest, rate) = (
            levels.highest as f64,
            self.measurement.rate(measured.traffic.input),
        );
        (highest > (5.0 * batch).max(30.0 * rate)
            && outside
            && is_news
            && !self.holds_by_design(reader))
        .then(|| Finding {
            queues: vec![measured.id.clone()],
            evidence: vec![self.evidence(Evidence::Pulses, &measured.id, highest, 0.0)],
            ..Finding::new(Cause::Pulses, Severity::Info, vec![self.id(reader).clone()])
        })
    }
}
