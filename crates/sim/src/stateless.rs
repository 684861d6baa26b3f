//! The transactions of a stateless group (`StatelessFlowTask`, `StandardStatelessFlowCurrent`).
//!
//! A task of the group's runner holds a thread, and triggers one member after another on it, each as
//! that member's task of the same number. Every transaction has queues and bins of its own, which are
//! put in place only for the moment of a trigger or a commit.

use std::collections::BTreeMap;

use crate::{
    Activity, RunStatus, SECOND, Time, TransactionStatus,
    agenda::{Kind, Rank},
    flowfiles::{Batch, append},
    plan::{Behaviour, Source, StatelessGroup},
    queue::Waiting,
    session::Session,
    sleep::Idle,
    trigger::Bins,
    world::{Site, World},
};

/// The penalty for the input of a transaction that fails. No setting changes it.
const FAILURE_PENALTY: u64 = 30 * SECOND;

#[derive(Clone, Debug, Default, Hash)]
struct Transaction {
    started: Time,
    /// By connection: what it took from outside the group, which stays queued there until it ends.
    inputs: Vec<(usize, Batch)>,
    /// By connection: what its sources read, and have not acknowledged.
    received: Vec<(usize, Batch)>,
    /// By connection, and by component. Neither holds an empty one.
    queues: BTreeMap<usize, Waiting>,
    bins: BTreeMap<usize, Bins>,
    /// How many of the sources are yet to be triggered.
    due_sources: usize,
    /// The place of the member whose turn it is.
    turn: usize,
    /// The last trigger moved nothing, so NiFi brings in more data.
    stalled: bool,
    /// How many times in a row there was none to bring in.
    empty_polls: u32,
    failed: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct StatelessState {
    /// One for each task.
    transactions: Vec<Transaction>,
    /// What sources read for transactions that failed. The other system sends it again.
    unacknowledged: Vec<(usize, Batch)>,
    pub status: TransactionStatus,
}

impl StatelessState {
    pub fn memory(&self) -> usize {
        let transaction = |it: &Transaction| {
            size_of::<Transaction>()
                + (it.inputs.len() + it.received.len()) * size_of::<(usize, Batch)>()
                + it.queues.values().map(Waiting::memory).sum::<usize>()
                + it.bins.values().map(Bins::memory).sum::<usize>()
        };
        self.transactions.iter().map(transaction).sum()
    }
}

/// A transaction at the moment when its task acts.
struct Turn<'a> {
    runner: Site<'a>,
    group: &'a StatelessGroup,
    task: usize,
    transaction: Transaction,
}

impl<'a> Turn<'a> {
    fn holds_data_for(&self, member: usize) -> bool {
        let mut inputs = self.runner.plan.components[member].inputs.iter();
        self.transaction.bins.contains_key(&member)
            || inputs.any(|it| self.transaction.queues.contains_key(it))
    }
}

impl World {
    fn member<'a>(&self, runner: Site<'a>, component: usize) -> Site<'a> {
        self.site(runner.plan, runner.plan.unit(runner.node, component))
    }

    fn stateless_state(&mut self, runner: Site) -> &mut StatelessState {
        self.units[runner.unit]
            .state
            .stateless
            .get_or_insert_default()
    }

    fn with_transaction(
        &mut self,
        runner: Site,
        task: usize,
        act: impl FnOnce(&mut Self, &mut Turn),
    ) {
        let Behaviour::Stateless(group) = &runner.component.behaviour else {
            return;
        };
        let transactions = &mut self.stateless_state(runner).transactions;
        if transactions.len() <= task {
            transactions.resize_with(task + 1, Transaction::default);
        }
        let transaction = std::mem::take(&mut transactions[task]);
        let mut turn = Turn {
            runner,
            group,
            task,
            transaction,
        };
        act(self, &mut turn);
        self.stateless_state(runner).transactions[task] = turn.transaction;
    }

    /// Lets a member act on the queues and bins of one transaction.
    fn within<T>(&mut self, turn: &mut Turn, member: Site, act: impl FnOnce(&mut Self) -> T) -> T {
        let (component, transaction) = (self.units[member.unit].component, &mut turn.transaction);
        let connections = member
            .component
            .inputs
            .iter()
            .chain(&member.component.outputs);
        let inside = connections.filter(|&&it| member.plan.connections[it].transactional);
        for connection in inside.clone() {
            if let Some(waiting) = transaction.queues.remove(connection) {
                self.queues[member.queue(*connection)].waiting = waiting;
            }
        }
        if let Some(bins) = transaction.bins.remove(&component) {
            self.units[member.unit]
                .state
                .merge
                .get_or_insert_default()
                .bins = bins;
        }

        let result = act(self);

        for &connection in inside {
            let waiting = &mut self.queues[member.queue(connection)].waiting;
            if waiting.count() > 0 {
                transaction
                    .queues
                    .insert(connection, std::mem::take(waiting));
            }
        }
        if let Some(state) = &mut self.units[member.unit].state.merge
            && state.bins.len() > 0
        {
            transaction
                .bins
                .insert(component, std::mem::take(&mut state.bins));
        }
        result
    }

    /// A group without input runs when one of its sources would.
    pub(crate) fn stateless_idles(&mut self, runner: Site, group: &StatelessGroup) -> Option<Idle> {
        if !runner.component.self_starting
            || !self.stateless_state(runner).unacknowledged.is_empty()
        {
            return None;
        }
        let mut first = None::<Idle>;
        for &source in &group.sources {
            let idle = self.member_idles(self.member(runner, source))?;
            first = first.filter(|it| it.until <= idle.until).or(Some(idle));
        }
        first.or(Some(Idle::bored((Activity::Starved, Time::NEVER))))
    }

    fn member_idles(&mut self, member: Site) -> Option<Idle> {
        match member.component.status {
            RunStatus::Disabled => Some(Idle::bored((Activity::Starved, Time::NEVER))),
            _ => self.finds_nothing(member),
        }
    }

    /// The trigger of a runner.
    pub(crate) fn begin_transaction(&mut self, runner: Site, task: usize) {
        let received = std::mem::take(&mut self.stateless_state(runner).unacknowledged);
        self.with_transaction(runner, task, |world, turn| {
            turn.transaction = Transaction {
                started: world.now,
                ..Transaction::default()
            };
            if received.is_empty() {
                world.bring_in(turn);
            }
            for (connection, batch) in &received {
                let at = runner.place(*connection);
                world.ledger.book_copy_for_transaction(batch.amount());
                world.grow(runner.plan, at, batch.amount());
                let waiting = turn.transaction.queues.entry(*connection).or_default();
                waiting.put(batch, batch.count, at.connection);
            }
            turn.transaction.received = received;
        });
    }

    /// Takes one FlowFile at each input port, or else has the sources triggered. Says whether there is any.
    fn bring_in(&mut self, turn: &mut Turn) -> bool {
        let mut any = false;
        for &port in &turn.group.input_ports {
            let port = self.member(turn.runner, port);
            let Some((connection, batch)) = self.read_one(port) else {
                continue;
            };
            append(&mut turn.transaction.inputs, connection, &batch);
            let mut session = self.spare_sessions.pop().unwrap_or_default();
            session.work.tasks += 1;
            session.work.input += batch.amount();
            self.ledger.book_copy_for_transaction(batch.amount());
            session.send(port, 0, &batch);
            self.within(turn, port, |world| world.commit(port, &mut session, 0));
            self.spare_sessions.push(session);
            any = true;
        }
        let mut sources = turn.group.sources.iter();
        if !any && sources.any(|&it| self.member_idles(self.member(turn.runner, it)).is_none()) {
            (turn.transaction.due_sources, any) = (turn.group.sources.len(), true);
        }
        any
    }

    /// A trigger of a member has ended, or a pause of the runner.
    #[inline(never)]
    pub(crate) fn continue_transaction(
        &mut self,
        site: Site,
        runner: usize,
        task: usize,
        mut session: Box<Session>,
    ) {
        let runner = self.member(site, runner);
        self.with_transaction(runner, task, |world, turn| {
            let timed_out = world.now - turn.transaction.started > turn.group.timeout;
            if site.unit == runner.unit {
                world.units[site.unit].tasks[task].keep(session);
            } else {
                let transaction = &mut turn.transaction;
                transaction.failed = session.threw;
                transaction.stalled = session.work.input.count + session.work.output.count == 0;
                if let Behaviour::Source(Source {
                    outside: Some(_), ..
                }) = site.component.behaviour
                {
                    transaction.received.extend(session.outputs());
                }
                if timed_out {
                    world.ledger.book_rollback(session.cancel_deliveries());
                }
                world.within(turn, site, |world| world.commit_task(site, task, session));
                world.switch_off(site, task);
            }
            if timed_out || turn.transaction.failed {
                world.roll_back_transaction(turn);
            } else {
                world.trigger_next(turn);
            }
        });
    }

    fn trigger_next(&mut self, turn: &mut Turn) {
        let (members, task) = (&turn.group.members, turn.task);
        while turn.transaction.due_sources > 0 {
            turn.transaction.due_sources -= 1;
            let source = self.member(
                turn.runner,
                turn.group.sources[turn.transaction.due_sources],
            );
            if self.member_idles(source).is_none() {
                return self.within(turn, source, |world| world.begin(source, task));
            }
        }
        // A member is triggered for as long as it has data and moves some.
        if std::mem::take(&mut turn.transaction.stalled) {
            turn.transaction.turn += 1;
        } else {
            for place in (turn.transaction.turn..)
                .take(members.len())
                .map(|it| it % members.len())
            {
                let member = self.member(turn.runner, members[place]);
                let begin = |world: &mut Self| {
                    let idles = world.member_idles(member).is_some()
                        || !(member.component.self_starting
                            || world.has_readable(member, member.component.inputs()));
                    (!idles).then(|| world.begin(member, task))
                };
                if turn.holds_data_for(members[place]) && self.within(turn, member, begin).is_some()
                {
                    turn.transaction.turn = place;
                    return;
                }
            }
        }
        if !members.iter().any(|&member| turn.holds_data_for(member)) {
            return self.commit_transaction(turn);
        }

        let brought = self.bring_in(turn);
        let empty_polls = &mut turn.transaction.empty_polls;
        *empty_polls = if brought {
            0
        } else {
            empty_polls.saturating_add(1)
        };
        let rest = if *empty_polls > 1 {
            turn.runner.plan.bored_yield
        } else {
            0
        };
        let end = self.now + rest.max(turn.runner.component.task_time);
        self.agenda
            .add(end, Rank::new(Kind::Commit, turn.runner.unit, task));
    }

    /// What has reached the output ports leaves, all at once, and the input is acknowledged.
    fn commit_transaction(&mut self, turn: &mut Turn) {
        for &port in &turn.group.output_ports {
            let port = self.member(turn.runner, port);
            let mut session = self.spare_sessions.pop().unwrap_or_default();
            for &connection in &port.component.inputs {
                let waiting = turn
                    .transaction
                    .queues
                    .remove(&connection)
                    .unwrap_or_default();
                for mut batch in waiting.iter() {
                    batch.traits.penalty = batch.traits.penalty.saturating_sub(self.now.nanos());
                    session.consume(port, connection, &mut batch);
                    session.send(port, 0, &batch);
                }
            }
            session.work.tasks += u64::from(session.work.input.count > 0);
            self.commit(port, &mut session, 0);
            self.spare_sessions.push(session);
        }
        self.stateless_state(turn.runner).status.committed += 1;
        for (_, batch) in &turn.transaction.inputs {
            self.ledger.book_acknowledged(batch.amount());
        }
        self.end_transaction(turn, |session, runner, connection, mut batch| {
            session.consume(runner, connection, &mut batch);
        });
    }

    /// All that is inside is dropped, and the input goes back to where it came from.
    fn roll_back_transaction(&mut self, turn: &mut Turn) {
        let (runner, transaction) = (turn.runner, &mut turn.transaction);
        let queues = transaction.queues.iter();
        let queued = queues
            .flat_map(|(&connection, waiting)| waiting.iter().map(move |it| (connection, it)));
        for (connection, batch) in
            queued.chain(transaction.bins.values().flat_map(Bins::batches).copied())
        {
            self.ledger.book_rollback(batch.amount());
            self.shrink(runner.plan, runner.place(connection), batch.amount());
        }
        let state = self.stateless_state(runner);
        state.unacknowledged.append(&mut transaction.received);
        if transaction.failed {
            state.status.failed += 1;
        } else {
            state.status.timed_out += 1;
        }
        self.end_transaction(turn, |session, _, connection, batch| {
            session.roll_back(connection, batch, FAILURE_PENALTY);
        });
    }

    fn end_transaction(
        &mut self,
        turn: &mut Turn,
        settle: impl Fn(&mut Session, Site, usize, Batch),
    ) {
        let inputs = std::mem::take(&mut turn.transaction).inputs;
        if let Some(mut session) = self.units[turn.runner.unit].tasks[turn.task].session.take() {
            for (connection, batch) in inputs {
                settle(&mut session, turn.runner, connection, batch);
            }
            self.end_task(turn.runner, turn.task, session);
        }
    }
}
