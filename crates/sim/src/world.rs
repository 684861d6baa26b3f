//! Everything that changes during a run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Activity, Amount, Time, Waits, Work,
    agenda::{Agenda, Kind, Rank},
    flowfiles::{Batch, Traits},
    heap::Heap,
    ledger::{Fate, Ledger},
    limits::{LimitState, Slots},
    meter::Meter,
    outside::Outside,
    plan::{Behaviour, Component, Plan, Scope},
    queue::{Place, Queue, SWEEP_PERIOD},
    recorder::Recorder,
    session::Session,
    signals::Signals,
    sleep::{Polling, Spins},
    trigger::{GateState, ProcessorState},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// Concurrent Tasks is set too low for it to exist.
    #[default]
    Retired,
    Off,
    Due(Time),
    /// In line for a thread.
    Queued,
    /// It has been given a thread, and wakes at this instant.
    Granted,
    Running,
    Asleep(Polling),
}

/// One of a unit's concurrent tasks: a timer of its own.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Task {
    pub phase: Phase,
    pub since: Time,
    /// While it runs.
    #[serde(skip)]
    pub session: Option<Box<Session>>,
    pub activity: Activity,
    /// It runs this once, although its processor is stopped.
    pub once: bool,
    /// It is counted among those that need a core.
    pub on_core: bool,
    /// It may have to wait for a core or a limit, which has to be settled when it ends.
    pub shares: bool,
    pub nanos_in: [u64; Activity::ALL.len()],
}

impl Task {
    /// Holds the session until the trigger ends. The field is always `None` here, so no drop is compiled.
    #[inline(always)]
    pub fn keep(&mut self, session: Box<Session>) {
        std::mem::forget(self.session.replace(session));
    }

    #[inline]
    pub fn enter(&mut self, now: Time, phase: Phase, activity: Activity) {
        if !matches!(self.phase, Phase::Retired) {
            self.nanos_in[self.activity as usize] += now - self.since;
        }
        (self.phase, self.activity, self.since) = (phase, activity, now);
    }
}

/// A component on one node.
///
/// A large flow spends most of its time waiting for memory, so what every event touches comes first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[repr(C, align(64))]
pub(crate) struct Unit {
    pub component: usize,
    pub node: usize,
    pub yield_until: Time,
    pub alarm: Time,
    pub tasks: Vec<Task>,
    /// How many of them are scheduled: none while it does not run, and no more than it has partitions.
    pub timers: usize,
    /// Its full connections, kept as they change.
    pub full_outputs: u32,
    pub full_loops: u32,
    /// Its sleeping tasks, and those of them that spin.
    pub sleepers: u32,
    pub spinners: u32,
    pub running: bool,
    /// It sleeps because of a full connection.
    pub held: bool,
    /// The activity to show during its present yield, if not `Yielded`.
    pub yielded_for: Option<Activity>,
    /// The same between its tasks, if not `WaitingForSchedule`.
    pub waits_for: Option<Activity>,
    pub meter: Meter<Work>,
    /// The last connection that held it, and when it was last seen to.
    pub last_hold: Option<(usize, Time)>,
    /// The input whose turn it is.
    pub turn: usize,
    pub spins: Spins,
    pub waits: Meter<Waits>,
    /// The most FlowFiles that one of its tasks has made before a commit.
    pub largest_session: u64,
    pub state: ProcessorState,
}

impl Unit {
    /// `unit` is its own index.
    #[inline]
    pub fn site<'a>(&self, plan: &'a Plan, unit: usize) -> Site<'a> {
        Site {
            plan,
            component: &plan.components[self.component],
            node: self.node,
            unit,
            first_queue: self.node * plan.connections.len(),
        }
    }

    /// Whether it is all there when it is serialised.
    pub fn is_plain(&self) -> bool {
        self.state.is_plain() && self.tasks.iter().all(|task| task.session.is_none())
    }

    /// Roughly, in bytes.
    pub fn memory(&self) -> usize {
        let sessions = self.tasks.iter().filter_map(|task| task.session.as_deref());
        size_of::<Self>()
            + size_of_val(&self.tasks[..])
            + sessions.map(Session::memory).sum::<usize>()
            + self.state.memory()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    /// Tasks wait for one in the order in which they fell due.
    pub threads: Slots,
    pub cores: u32,
    pub busy_cores: u32,
    pub slowness: f64,

    pub waiting_for_disk: Vec<usize>,
    pub queued: Amount,
    pub gates: Vec<GateState>,
    pub heap: Heap,
}

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub now: Time,
    /// How far the events of this instant have got.
    pub rank: Rank,
    pub agenda: Agenda,
    /// Node by node, in the order of the document.
    pub units: Vec<Unit>,
    pub queues: Vec<Queue>,
    pub nodes: Vec<Node>,
    pub outsides: Vec<Outside>,
    pub limits: Vec<LimitState>,
    /// One for each signal word.
    pub signals: Vec<Signals>,
    /// Empty sessions to reuse. The last put back is taken first, while it is still in the cache.
    #[expect(clippy::vec_box, reason = "a task takes one without copying it")]
    pub spare_sessions: Vec<Box<Session>>,
    pub ledger: Ledger,
    pub recorder: Recorder,
    pub runaway: Option<usize>,
    /// Events handled, and other work of like cost.
    pub effort: u64,
}

/// A unit with its node and its part of the plan, looked up once for an event.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub plan: &'a Plan,
    pub component: &'a Component,
    pub node: usize,
    pub unit: usize,
    first_queue: usize,
}

impl<'a> Site<'a> {
    /// A copy for a rare call that is not inlined. Passing the original would keep it in memory, and
    /// every event would pay for copying it about.
    #[inline(always)]
    pub fn copied(self) -> Self {
        Self {
            first_queue: self.node * self.plan.connections.len(),
            ..self
        }
    }

    /// The queue of a connection on this unit's node.
    #[inline(always)]
    pub fn place(self, connection: usize) -> Place<'a> {
        Place {
            connection: &self.plan.connections[connection],
            node: self.node,
            index: self.queue(connection),
        }
    }

    #[inline(always)]
    pub fn queue(self, connection: usize) -> usize {
        self.first_queue + connection
    }
}

impl World {
    pub fn new(plan: &Plan) -> Self {
        let nodes = plan.document.cluster.nodes.len();
        let components = plan.components.len();
        let unit = |at| Unit {
            component: at % components,
            node: at / components,
            alarm: Time::NEVER,
            ..Unit::default()
        };
        let outside = |component: &Arc<Component>| match &component.behaviour {
            Behaviour::Source(source) => source
                .outside
                .as_ref()
                .map(|it| Outside::new(component.draws, &it.1)),
            _ => None,
        };
        let mut world = Self {
            now: Time::ZERO,
            rank: Rank::FIRST,
            agenda: Agenda::default(),
            units: (0..nodes * components).map(unit).collect(),
            queues: vec![Queue::default(); nodes * plan.connections.len()],
            nodes: vec![
                Node {
                    gates: vec![GateState::default(); plan.gates.len()],
                    ..Node::default()
                };
                nodes
            ],
            outsides: plan.components.iter().filter_map(outside).collect(),
            limits: vec![LimitState::default(); nodes * plan.limits.len()],
            signals: vec![Signals::default(); plan.numbering.signal_words.len()],
            spare_sessions: Vec::new(),
            ledger: Ledger::default(),
            recorder: Recorder::new(nodes * components, nodes * plan.connections.len()),
            runaway: None,
            effort: 0,
        };
        world
            .agenda
            .add(Time::ZERO + SWEEP_PERIOD, Rank::new(Kind::Sweep, 0, 0));
        world.load_backlogs(plan);
        world.adopt(plan, &Scope::whole(plan), None);
        world
    }

    #[inline]
    pub fn site<'a>(&self, plan: &'a Plan, unit: usize) -> Site<'a> {
        self.units[unit].site(plan, unit)
    }

    fn load_backlogs(&mut self, plan: &Plan) {
        let (nodes, spread) = (self.nodes.len(), on_all_nodes(plan));
        for (connection, written) in plan.connections.iter().zip(&plan.document.connections) {
            let count = if connection.transactional {
                0
            } else {
                written.backlog.count
            };
            let size = written.backlog.size.0.checked_div(count).unwrap_or(0);
            let traits = Traits {
                size,
                records: u32::try_from(written.backlog.records).unwrap_or(u32::MAX),
                ..Traits::default()
            };
            let mut backlog = Batch {
                key: connection.draws.key(u64::MAX),
                count,
                traits,
            };
            let holders = if spread[connection.index] { nodes } else { 1 };
            for node in 0..holders {
                let batch = backlog.take(backlog.count.div_ceil((holders - node) as u64));
                if batch.count > 0 {
                    let at = plan.place(node, connection.index);
                    self.ledger.book(Fate::Created, batch.amount());
                    self.grow(plan, at, batch.amount());
                    self.offer(plan, at, &batch, batch.count);
                }
            }
        }
    }

    /// Roughly, in bytes, leaving out what it shares with a copy made at `shared_until`.
    pub fn memory(&self, shared_until: Time) -> usize {
        self.units.iter().map(Unit::memory).sum::<usize>()
            + self.queues.iter().map(Queue::memory).sum::<usize>()
            + self.outsides.iter().map(Outside::memory).sum::<usize>()
            + self.limits.iter().map(LimitState::memory).sum::<usize>()
            + self.signals.iter().map(Signals::memory).sum::<usize>()
            + self.agenda.memory()
            + self.recorder.memory(shared_until)
            + size_of::<Self>()
    }
}

/// For each connection, whether FlowFiles reach it on every node. What a primary-only source made
/// stays on the primary node until it is balanced.
fn on_all_nodes(plan: &Plan) -> Vec<bool> {
    let (index, mut spread) = (&plan.index, vec![false; plan.connections.len()]);
    let is_everywhere = |at: usize| !plan.components[at].primary_only;
    let spreads = |&at: &usize| {
        let source = index.ends[at].0;
        plan.connections[at].balance != headroom_flow::LoadBalance::None
            || (is_everywhere(source) && !index.is_fed(source))
    };
    let mut open: Vec<_> = (0..index.ends.len()).filter(spreads).collect();
    while let Some(at) = open.pop() {
        let reader = index.ends[at].1;
        if !std::mem::replace(&mut spread[at], true) && is_everywhere(reader) {
            open.extend(index.outputs[reader].iter().filter(|&&it| !spread[it]));
        }
    }
    spread
}
