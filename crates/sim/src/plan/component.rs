//! A compiled component.

use std::sync::Arc;

use headroom_flow::{
    Backoff, Cron, Execution, Id, Incident, Kind, LimitKind, OnFailure, Period, Processor,
    RunState, Spread, problems,
    types::{self, Role},
};

use super::{Behaviour, Context, Target};
use crate::{MILLISECOND, RunStatus, Time, draw::Draws, ledger::Fate};

/// What a funnel or a port takes to move one batch.
const HANDOVER_TIME: u64 = 50_000;

/// A relationship.
#[derive(Clone, Debug)]
pub(crate) struct Relationship {
    pub connections: Vec<usize>,
    /// What becomes of its FlowFiles if it has no connection.
    pub fate: Fate,
    pub retried: bool,
}

/// What a component makes of a FlowFile.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Content {
    /// The FlowFile leaves as it came.
    pub unchanged: bool,
    pub reads: bool,
    pub writes: bool,
    /// Its output has `size` and `records`, whatever came in.
    pub replaces: bool,
    pub size: u64,
    pub size_spread: Spread,
    pub size_factor: f64,
    pub records: u64,
    /// 0 if it is not set.
    pub records_per_part: u64,
    pub bytes_per_part: u64,
    /// Its parts are committed before their number is known, and get no `fragment.count`.
    pub uncounted: bool,
    /// The parts of a split, and whether that is only assumed, in which case records decide.
    pub parts: Option<(f64, bool)>,
}

/// What every trigger reads comes first, as in [`Unit`](crate::world::Unit).
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Component {
    pub draws: Draws,
    /// The Run Schedule.
    pub period: u64,
    pub run_duration: u64,
    pub batch_size: u64,
    pub batch_bytes: u64,
    pub service_time: u64,
    pub task_time: u64,
    pub slow_down: f64,
    pub tasks: usize,
    pub cron: Option<Arc<Cron>>,
    /// Set where `inputs` has just one, to save a look at the list.
    pub only_input: Option<usize>,
    /// The same for the connections of the first route.
    pub only_output: Option<usize>,
    /// In a stateless group, the component that runs the group's transactions.
    pub runner: Option<usize>,
    pub service_spread: Spread,
    /// A FlowFile's time depends on its records or its size.
    pub weighs: bool,
    pub cpu_bound: bool,
    /// It needs a core, a pool or a server.
    pub shares: bool,
    /// It is triggered with nothing queued.
    pub self_starting: bool,
    /// A trigger that passes NiFi's checks always finds work.
    pub never_idles: bool,
    /// Nothing has to be decided about a FlowFile: it goes, as it is, to the one route.
    pub passes_through: bool,
    pub content: Content,

    pub behaviour: Behaviour,
    pub status: RunStatus,
    pub first_run: Time,
    pub primary_only: bool,
    pub penalty: u64,
    pub yield_duration: u64,

    pub inputs: Vec<usize>,
    pub self_loops: Vec<usize>,
    /// Apart from self-loops.
    pub outputs: Vec<usize>,
    /// The processor's relationships, and last an auto-terminated one for a processor that has none.
    pub relationships: Vec<Relationship>,
    /// Relationships with the running sum of their shares, which ends at 1 or more.
    pub routes: Vec<(usize, f64)>,
    pub original: Option<usize>,
    pub failure: Option<usize>,
    pub failure_rate: f64,
    pub on_failure: OnFailure,
    pub outage: bool,
    pub retry_attempts: u64,
    pub backoff: Backoff,
    pub max_backoff: u64,
    /// A FlowFile that fails does so every time.
    pub failures_repeat: bool,
    pub first_is_bad: bool,
    pub record_time: u64,
    pub megabyte_time: u64,
    /// The pool and the server that each trigger needs, in that order.
    pub needs: Vec<usize>,
    /// Where a FlowFile goes whose task has given up waiting for one of them.
    pub timed_out: Option<usize>,
    /// The context map in which it registers or answers requests.
    pub requests: Option<usize>,

    pub(super) partitions: Option<usize>,
}

fn only(connections: &[usize]) -> Option<usize> {
    connections
        .first()
        .copied()
        .filter(|_| connections.len() == 1)
}

/// NiFi keeps penalties and yields in whole milliseconds.
fn whole_millis(period: Period) -> u64 {
    period.millis() * MILLISECOND
}

impl Component {
    /// A funnel or a port without connections.
    pub(super) fn handover(seed: u32, id: &Id, kind: Kind, group: usize) -> Self {
        Self {
            behaviour: Behaviour::Handover { kind, group },
            status: RunStatus::Running,
            runner: None,
            draws: Draws::new(seed, id.as_str()),
            tasks: 1,
            period: 1,
            cron: None,
            first_run: Time::ZERO,
            run_duration: 0,
            primary_only: false,
            penalty: 0,
            yield_duration: 0,
            inputs: Vec::new(),
            self_loops: Vec::new(),
            outputs: Vec::new(),
            self_starting: false,
            relationships: vec![Relationship {
                connections: Vec::new(),
                fate: Fate::Delivered,
                retried: false,
            }],
            routes: vec![(0, 1.0)],
            original: None,
            failure: None,
            failure_rate: 0.0,
            on_failure: OnFailure::Route,
            outage: false,
            passes_through: false,
            never_idles: false,
            only_input: None,
            only_output: None,
            retry_attempts: 0,
            backoff: Backoff::Penalize,
            max_backoff: 0,
            failures_repeat: false,
            first_is_bad: false,
            weighs: false,
            record_time: 0,
            megabyte_time: 0,
            needs: Vec::new(),
            timed_out: None,
            requests: None,
            partitions: None,
            batch_size: 1_000,
            batch_bytes: 0,
            service_time: 0,
            service_spread: Spread::Fixed,
            task_time: HANDOVER_TIME,
            slow_down: 1.0,
            cpu_bound: false,
            shares: false,
            content: Content {
                unchanged: true,
                ..Content::default()
            },
        }
    }

    pub(super) fn new(context: &mut Context, at: usize) -> Self {
        let (document, index) = (context.document, context.index);
        let written = &document.components[at];
        let is_loop = |connection: &usize| index.ends[*connection].0 == index.ends[*connection].1;
        let (self_loops, outputs): (Vec<_>, Vec<_>) = index.outputs[at]
            .iter()
            .partition(|connection| is_loop(connection));
        let status = match written.state {
            RunState::Disabled => RunStatus::Disabled,
            _ if !problems(document, index, at).is_empty() => RunStatus::Invalid,
            RunState::Stopped if written.kind != Kind::Funnel => RunStatus::Stopped,
            _ => RunStatus::Running,
        };
        let mut component = Self {
            status,
            inputs: index.inputs[at].clone(),
            self_loops,
            outputs,
            only_input: only(&index.inputs[at]),
            ..Self::handover(
                document.seed,
                &written.id,
                written.kind,
                index.groups[&written.group],
            )
        };
        component.relationships[0].connections = index.outputs[at].clone();
        if let Some(processor) = &written.processor {
            component.schedule(processor);
            component.route(processor, context, at);
            component.work(processor);
            component.share_limits(processor, context);
            let burst = component.apply_incidents(processor, context, at);
            component.behaviour = Behaviour::new(processor, context, at, burst);
            component.self_starting = matches!(
                component.behaviour,
                Behaviour::Source(_) | Behaviour::Merge(_)
            );
            let plain = matches!(component.behaviour, Behaviour::Process);
            component.never_idles = plain && component.self_loops.is_empty();
            component.passes_through = plain
                && component.needs.is_empty()
                && component.requests.is_none()
                && component.content.unchanged
                && component.failure_rate == 0.0
                && !component.first_is_bad
                && component.original.is_none()
                && component.routes[..] == [(component.routes[0].0, 1.0)]
                && !component.relationships[component.routes[0].0].retried;
        }
        component.only_output = only(&component.relationships[component.routes[0].0].connections);
        if !context.fast_paths {
            (component.only_input, component.only_output) = (None, None);
            (component.never_idles, component.passes_through) = (false, false);
        }
        component
    }

    fn schedule(&mut self, processor: &Processor) {
        let (spec, schedule) = (processor.spec(), &processor.schedule);
        self.tasks = if spec.serial {
            1
        } else {
            schedule.concurrent_tasks as usize
        };
        self.period = schedule.period.nanos().max(1);
        self.cron = schedule.parsed_cron().map(Arc::new);
        self.first_run = processor.workload.first_run.into();
        self.run_duration = if spec.batching {
            schedule.run_duration.nanos()
        } else {
            0
        };
        self.primary_only = schedule.execution == Execution::Primary;
        self.penalty = whole_millis(schedule.penalty_duration);
        self.yield_duration = whole_millis(schedule.yield_duration);
        self.retry_attempts = processor.retry.attempts;
        self.backoff = processor.retry.backoff;
        self.max_backoff = whole_millis(processor.retry.max_backoff);
    }

    fn route(&mut self, processor: &Processor, context: &Context, at: usize) {
        let spec = processor.spec();
        let names = &processor.relationships;
        let find = |name: &str| names.iter().position(|it| it == name);
        let connections = |name: &str| -> Vec<usize> {
            let outputs = context.index.outputs[at].iter().copied();
            outputs
                .filter(|&connection| context.document.connections[connection].carries(name))
                .collect()
        };
        self.original = spec.original.and_then(find);
        let failure = spec.failures.iter().find_map(|name| find(name));
        self.failure = failure.or_else(|| names.iter().position(|name| spec.is_failure(name)));

        // Of a FlowFile and what was made of it, only one counts as delivered.
        let original_goes_on = spec
            .original
            .is_some_and(|name| !connections(name).is_empty());
        let made = if original_goes_on {
            Fate::Replaced
        } else {
            Fate::Delivered
        };
        let relationship = |name: &String| Relationship {
            connections: connections(name),
            fate: match name {
                _ if spec.is_failure(name) || name == types::RATE_EXCEEDED => Fate::Discarded,
                _ if spec.original == Some(name) => Fate::Replaced,
                _ => made,
            },
            retried: processor.retry.relationships.contains(name),
        };
        self.relationships = names.iter().map(relationship).collect();
        self.relationships.push(Relationship {
            connections: Vec::new(),
            fate: made,
            retried: false,
        });

        let shares = processor.shares();
        let scale = shares.iter().map(|(_, share)| share).sum::<f64>().min(1.0);
        let mut sum = 0.0;
        self.routes.clear();
        for (name, share) in shares.iter().filter(|(_, share)| *share > 0.0) {
            sum += share / scale;
            self.routes
                .extend(find(name).map(|relationship| (relationship, sum)));
        }
        match self.routes.last_mut() {
            // Rounding must neither lose a FlowFile nor copy one.
            Some(last) if last.1 < 1.0 + 1e-9 => last.1 = 1.0,
            Some(_) => {}
            None => self.routes.push((names.len(), 1.0)),
        }
        self.timed_out = names
            .iter()
            .position(|it| it.eq_ignore_ascii_case("failure"))
            .or(self.failure);
        self.failure_rate = processor.workload.failure_rate;
        self.failures_repeat = processor.workload.failures_repeat;
        self.first_is_bad = processor.workload.first_is_bad;
        self.on_failure = processor.on_failure();
    }

    fn work(&mut self, processor: &Processor) {
        let (spec, workload) = (processor.spec(), &processor.workload);
        let pause = processor.period(Role::Pause).map_or(0, whole_millis);
        self.batch_size = processor.batch();
        self.batch_bytes = spec.batch_bytes;
        self.service_time = workload.service_time.nanos().saturating_add(pause);
        self.record_time = workload.record_time.nanos();
        self.megabyte_time = workload.megabyte_time.nanos();
        self.weighs = self.record_time > 0 || self.megabyte_time > 0;
        self.service_spread = workload.service_spread;
        self.task_time = workload.task_time.nanos();
        self.cpu_bound = workload.cpu_bound && pause == 0;

        let overwrites = processor.overwrites();
        let size = processor.size(if overwrites {
            Role::ContentSize
        } else {
            Role::FileSize
        });
        let assumed =
            workload.origin(headroom_flow::Figure::Parts) == headroom_flow::Origin::Assumed;
        let parts =
            (spec.behaviour == types::Behaviour::Split).then_some((workload.parts, assumed));
        let replaces = spec.fetches || overwrites;
        self.content = Content {
            unchanged: !replaces && parts.is_none() && workload.size_factor == 1.0,
            reads: spec.reads,
            writes: spec.writes || overwrites,
            replaces,
            size: size.unwrap_or(workload.size).0,
            size_spread: workload.size_spread,
            size_factor: workload.size_factor,
            records: processor.count(Role::Records).unwrap_or(workload.records),
            records_per_part: processor.count(Role::RecordsPerPart).unwrap_or(0),
            bytes_per_part: processor.size(Role::BytesPerPart).map_or(0, |it| it.0),
            uncounted: processor
                .count(Role::OutputBatch)
                .is_some_and(|size| size > 0),
            parts,
        };
    }

    fn share_limits(&mut self, processor: &Processor, context: &Context) {
        let used = |kind| Some(context.document.limit_of(processor, kind)?.0);
        self.needs.extend(
            [LimitKind::Pool, LimitKind::Server]
                .into_iter()
                .filter_map(used),
        );
        self.shares = self.cpu_bound || !self.needs.is_empty();
        self.requests = used(LimitKind::Requests);
        self.partitions =
            used(LimitKind::Partitions).map(|at| context.limits[at].capacity as usize);
    }

    /// Applies the incidents in force, and returns the factor on arrivals.
    fn apply_incidents(&mut self, processor: &Processor, context: &Context, at: usize) -> f64 {
        let mut burst = 1.0;
        for &(target, incident) in context.incidents {
            let applies = match target {
                Target::Component(component) => component == at,
                // A limit's outage is its own capacity of 0.
                Target::Limit(limit) => {
                    incident != Incident::Outage
                        && processor
                            .limits
                            .contains(&context.document.limits[limit].id)
                }
            };
            match incident {
                _ if !applies => {}
                Incident::Outage => (self.outage, self.failure_rate) = (true, 1.0),
                Incident::SlowDown(factor) => self.slow_down *= factor,
                Incident::Burst(factor) => burst *= factor,
            }
        }
        burst.min(1e6)
    }

    #[inline(always)]
    pub fn inputs(&self) -> &[usize] {
        self.only_input
            .as_ref()
            .map_or(&self.inputs[..], std::slice::from_ref)
    }

    /// How many of its tasks on a node have a partition. Those are dealt out over the nodes in turn.
    pub fn tasks_on(&self, node: usize, nodes: usize) -> usize {
        let dealt = |partitions: usize| {
            partitions
                .saturating_sub(node)
                .div_ceil(self.running_nodes(nodes))
        };
        self.partitions
            .map_or(self.tasks, |it| dealt(it).min(self.tasks))
    }

    /// The most partitions that one of its tasks reads.
    pub fn partitions_each(&self, nodes: usize) -> u64 {
        let consumers = self.tasks * self.running_nodes(nodes);
        self.partitions.unwrap_or(1).div_ceil(consumers).max(1) as u64
    }

    fn running_nodes(&self, nodes: usize) -> usize {
        if self.primary_only { 1 } else { nodes }
    }

    /// Whether time passes between its tasks.
    pub fn is_scheduled(&self) -> bool {
        self.cron.is_some() || self.period > 1
    }

    /// Whether it is in a stateless group, and so has no timers of its own.
    pub fn is_run_by_group(&self) -> bool {
        self.runner.is_some() && !matches!(self.behaviour, Behaviour::Stateless(_))
    }

    pub fn runs_on(&self, node: usize) -> bool {
        node == 0 || !self.primary_only
    }
}
