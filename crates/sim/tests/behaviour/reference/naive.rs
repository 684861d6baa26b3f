//! A deliberately naive NiFi: every task really polls, every FlowFile is apart, and nothing is indexed.
//! It shares no code with the engine, but for the toss that decides a race for a pool.

mod flow_control;

pub use flow_control::Control;

const MS: u64 = 1_000_000;
const BORED_YIELD: u64 = 10 * MS;
/// What a trigger that finds nothing takes.
const EMPTY_TRIGGER: u64 = 18_000;
const LATE_WAKE: u64 = 200_000;
const SWEEP: u64 = 30_000 * MS;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Role {
    Generate {
        batch: usize,
        size: u64,
    },
    /// Succeeds so many times, then fails once, then rolls back once with a penalty.
    Debug {
        successes: u64,
    },
    #[default]
    Pass,
    Merge {
        least: usize,
        most: usize,
        age: Option<u64>,
    },
    Funnel,
    Control(Control),
}

impl Role {
    fn merges(&self) -> bool {
        matches!(
            self,
            Self::Merge { .. } | Self::Control(Control::Pair { .. } | Control::Records { .. })
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Processor {
    pub role: Role,
    pub tasks: usize,
    pub period: u64,
    pub run_duration: u64,
    pub task_time: u64,
    pub service_time: u64,
    pub penalty: u64,
    pub yield_time: u64,
    /// Attempts of built-in retry on success.
    pub retries: u32,
    /// These three are only for [`Role::Pass`].
    pub record_time: u64,
    pub megabyte_time: u64,
    pub limited: bool,
}

/// A pool or a server.
#[derive(Clone, Debug)]
pub struct Limit {
    pub is_pool: bool,
    pub free: usize,
    pub max_wait: u64,
}

#[derive(Clone, Debug)]
pub struct Connection {
    pub from: usize,
    pub to: usize,
    /// It carries `failure`, or for Wait and EnforceOrder `wait`.
    pub failure: bool,
    pub max_count: usize,
    pub max_bytes: u64,
    pub expiration: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
struct FlowFile {
    size: u64,
    records: u64,
    entry: u64,
    serial: usize,
    penalized_until: u64,
    waiting_since: Option<u64>,
    retries: u32,
}

#[derive(Default)]
struct Session {
    started: u64,
    triggers: u64,
    overhead: u64,
    holds_limit: bool,
    consumed: Vec<(usize, FlowFile)>,
    /// With the penalty that each gets.
    returned: Vec<(usize, FlowFile, u64)>,
    sent: Vec<(bool, FlowFile)>,
    /// Transferred to the queue that they came from.
    kept: Vec<(usize, FlowFile)>,
    yields: bool,
}

enum Task {
    Due(u64),
    InLine(u64),
    Granted,
    Running(u64, Session),
    /// For the limit, with the FlowFile that it has taken.
    Waiting(Session, (usize, FlowFile)),
}

#[derive(Default)]
struct Unit {
    tasks: Vec<Task>,
    yield_until: u64,
    turn: usize,
    responses: u64,
    control: flow_control::State,
    bins: Vec<(u64, Vec<(usize, FlowFile)>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub input: u64,
    pub output: u64,
    pub tasks: u64,
}

pub struct Nifi {
    pub processors: Vec<Processor>,
    pub connections: Vec<Connection>,
    pub limit: Limit,
    /// Processors and tasks, each with when it gives up.
    line: Vec<(usize, usize, u64)>,
    returned: u64,
    late_wakes: Vec<u64>,
    now: u64,
    next_sweep: u64,
    free_threads: usize,
    tickets: u64,
    made: usize,
    /// The serials that Notify has counted.
    signals: Vec<usize>,
    units: Vec<Unit>,
    waiting: Vec<Vec<FlowFile>>,
    /// The count and bytes of each connection, unacknowledged FlowFiles included.
    pub sizes: Vec<(usize, u64)>,
    pub figures: Vec<Figures>,
}

impl Nifi {
    pub fn new(
        processors: Vec<Processor>,
        connections: Vec<Connection>,
        threads: usize,
        limit: Limit,
    ) -> Self {
        let unit = |it: &Processor| Unit {
            tasks: (0..it.tasks).map(|_| Task::Due(0)).collect(),
            ..Unit::default()
        };
        Self {
            limit,
            line: Vec::new(),
            returned: 0,
            late_wakes: Vec::new(),
            now: 0,
            next_sweep: SWEEP,
            free_threads: threads,
            tickets: 0,
            made: 0,
            signals: Vec::new(),
            units: processors.iter().map(unit).collect(),
            waiting: vec![Vec::new(); connections.len()],
            sizes: vec![(0, 0); connections.len()],
            figures: vec![Figures::default(); processors.len()],
            processors,
            connections,
        }
    }

    pub fn run(&mut self, until: u64) {
        loop {
            // At one instant: commits, a pool's late waiters, waits that run out, the sweep, then wake-ups.
            let mut next = (self.next_sweep, 3, 0, 0);
            next = self
                .late_wakes
                .iter()
                .fold(next, |next, &it| next.min((it, 1, 0, 0)));
            next = self
                .line
                .iter()
                .fold(next, |next, &(p, t, end)| next.min((end, 2, p, t)));
            for (p, unit) in self.units.iter().enumerate() {
                for (t, task) in unit.tasks.iter().enumerate() {
                    next = next.min(match task {
                        Task::Running(end, _) => (*end, 0, p, t),
                        Task::Due(time) => (*time, 4, p, t),
                        Task::Granted => (self.now, 4, p, t),
                        Task::InLine(_) | Task::Waiting(..) => continue,
                    });
                }
            }
            let (time, kind, p, t) = next;
            if time > until {
                return;
            }
            self.now = time;
            match kind {
                0 => self.end_trigger(p, t),
                1 => self.wake_late(),
                2 => self.give_up(p, t),
                3 => self.sweep(),
                _ => self.wake(p, t),
            }
        }
    }

    fn full(&self, c: usize) -> bool {
        self.sizes[c].0 >= self.connections[c].max_count
            || self.sizes[c].1 >= self.connections[c].max_bytes
    }

    fn select(&self, test: impl Fn(usize, &Connection) -> bool) -> Vec<usize> {
        (0..self.connections.len())
            .filter(|&c| test(c, &self.connections[c]))
            .collect()
    }

    fn readable(&self, connections: &[usize]) -> bool {
        connections.iter().any(|&c| {
            self.waiting[c]
                .iter()
                .any(|it| it.penalized_until <= self.now)
        })
    }

    fn pollable(&self, p: usize) -> Vec<usize> {
        let restricted = !self.select(|c, it| it.from == p && self.full(c)).is_empty();
        self.select(|_, it| it.to == p && (!restricted || it.from == p))
    }

    fn passes_checks(&self, p: usize) -> bool {
        let role = &self.processors[p].role;
        let always = matches!(role, Role::Generate { .. }) || role.merges();
        let has_way_out = self.processors[p].role != Role::Funnel
            || !self.select(|_, it| it.from == p).is_empty();
        has_way_out
            && (always || self.readable(&self.select(|_, it| it.to == p)))
            && self
                .select(|c, it| it.from == p && it.to != p && self.full(c))
                .is_empty()
    }

    fn bin_is_ready(
        &self,
        p: usize,
        (created, bin): &(u64, Vec<(usize, FlowFile)>),
        relaxed: bool,
    ) -> bool {
        let Role::Merge { least, most, age } = self.processors[p].role else {
            unreachable!()
        };
        bin.len() >= most
            || (relaxed && bin.len() >= least)
            || age.is_some_and(|age| self.now - created > age)
    }

    fn finds_work(&self, p: usize) -> bool {
        if let Role::Control(control) = self.processors[p].role {
            return self.control_finds_work(p, control);
        }
        matches!(self.processors[p].role, Role::Generate { .. })
            || self.readable(&self.pollable(p))
            || self.units[p]
                .bins
                .iter()
                .any(|bin| self.bin_is_ready(p, bin, true))
    }

    fn wake(&mut self, p: usize, t: usize) {
        let it = self.processors[p].clone();
        let granted = matches!(self.units[p].tasks[t], Task::Granted);
        self.units[p].tasks[t] = if self.units[p].yield_until > self.now {
            Task::Due((self.now + it.period.max(1)).max(self.units[p].yield_until))
        } else if !self.passes_checks(p) {
            Task::Due(self.now + BORED_YIELD)
        } else if !self.finds_work(p) {
            self.figures[p].tasks += 1;
            if it.role.merges() {
                self.units[p].yield_until = self.now + it.yield_time;
            }
            Task::Due((self.now + EMPTY_TRIGGER + it.period.max(1)).max(self.units[p].yield_until))
        } else if granted || self.free_threads > 0 {
            self.free_threads -= usize::from(!granted);
            return self.trigger(
                p,
                t,
                Session {
                    started: self.now,
                    ..Session::default()
                },
                it.task_time,
            );
        } else {
            self.tickets += 1;
            Task::InLine(self.tickets)
        };
        if granted {
            self.release_thread();
        }
    }

    fn release_thread(&mut self) {
        let in_line = self.units.iter_mut().flat_map(|unit| &mut unit.tasks);
        let first = in_line.filter_map(|task| match *task {
            Task::InLine(ticket) => Some((ticket, task)),
            _ => None,
        });
        match first.min_by_key(|(ticket, _)| *ticket) {
            Some((_, task)) => *task = Task::Granted,
            None => self.free_threads += 1,
        }
    }

    fn expired(&self, c: usize, flowfile: &FlowFile) -> bool {
        self.connections[c]
            .expiration
            .is_some_and(|period| self.now > flowfile.entry + period)
    }

    fn forget(&mut self, c: usize, flowfile: &FlowFile) {
        self.sizes[c] = (self.sizes[c].0 - 1, self.sizes[c].1 - flowfile.size);
    }

    fn sweep(&mut self) {
        self.next_sweep += SWEEP;
        for c in 0..self.connections.len() {
            for flowfile in std::mem::take(&mut self.waiting[c]) {
                if self.expired(c, &flowfile) {
                    self.forget(c, &flowfile)
                } else {
                    self.waiting[c].push(flowfile)
                }
            }
        }
    }

    /// The oldest that is not penalised.
    fn poll(&mut self, c: usize) -> Option<FlowFile> {
        loop {
            let ready = self.waiting[c]
                .iter()
                .enumerate()
                .filter(|(_, it)| it.penalized_until <= self.now);
            let (place, _) = ready.min_by_key(|(_, it)| (it.entry, it.serial))?;
            let flowfile = self.waiting[c].remove(place);
            if !self.expired(c, &flowfile) {
                return Some(flowfile);
            }
            self.forget(c, &flowfile);
        }
    }

    fn get(&mut self, p: usize, most: usize) -> Vec<(usize, FlowFile)> {
        let (inputs, turn) = (self.pollable(p), self.units[p].turn);
        for tried in 0..inputs.len() {
            let c = inputs[(turn + tried) % inputs.len()];
            let taken: Vec<_> = std::iter::from_fn(|| self.poll(c))
                .take(most)
                .map(|it| (c, it))
                .collect();
            if !taken.is_empty() {
                let moved = if most == 1 { tried + 1 } else { 1 };
                self.units[p].turn = (turn + moved) % self.select(|_, it| it.to == p).len();
                return taken;
            }
        }
        Vec::new()
    }

    fn trigger(&mut self, p: usize, t: usize, mut session: Session, overhead: u64) {
        let it = self.processors[p].clone();
        let fresh = FlowFile {
            size: 0,
            records: 1,
            entry: self.now,
            serial: 0,
            penalized_until: 0,
            waiting_since: None,
            retries: 0,
        };
        session.triggers += 1;
        let handled = match it.role {
            Role::Generate { batch, size } => {
                let first = self.made;
                self.made += batch;
                session.sent.extend((first..first + batch).map(|serial| {
                    (
                        false,
                        FlowFile {
                            size,
                            serial,
                            ..fresh
                        },
                    )
                }));
                batch
            }
            Role::Control(control) => self.control(p, control, &mut session),
            Role::Merge { most, .. } => self.merge(p, most, &mut session, fresh),
            Role::Pass => match self.get(p, 1).pop() {
                Some(taken) => {
                    self.units[p].tasks[t] = Task::Waiting(
                        Session {
                            overhead,
                            ..session
                        },
                        taken,
                    );
                    if !it.limited || self.limit.free > 0 {
                        return self.call(p, t);
                    }
                    return self.line.push((p, t, self.now + self.limit.max_wait));
                }
                None => 0,
            },
            _ => {
                let taken = self.get(p, if it.role == Role::Funnel { 1_000 } else { 1 });
                taken
                    .iter()
                    .for_each(|&(c, flowfile)| self.work(p, &mut session, c, flowfile));
                taken.len()
            }
        };
        let end = self.now + (overhead + it.service_time * handled as u64).max(1_000);
        self.units[p].tasks[t] = Task::Running(end, session);
    }

    fn end_wait(&mut self, p: usize, t: usize) -> (Session, (usize, FlowFile)) {
        self.line.retain(|it| (it.0, it.1) != (p, t));
        match std::mem::replace(&mut self.units[p].tasks[t], Task::Granted) {
            Task::Waiting(session, taken) => (session, taken),
            _ => unreachable!(),
        }
    }

    fn call(&mut self, p: usize, t: usize) {
        let (mut session, (c, flowfile)) = self.end_wait(p, t);
        self.work(p, &mut session, c, flowfile);
        let it = &self.processors[p];
        session.holds_limit = it.limited;
        self.limit.free -= usize::from(it.limited);
        let content =
            it.record_time * flowfile.records + it.megabyte_time * flowfile.size / (1 << 20);
        let end = self.now + session.overhead + it.service_time + content;
        self.units[p].tasks[t] = Task::Running(end, session);
    }

    fn give_up(&mut self, p: usize, t: usize) {
        let (mut session, taken) = self.end_wait(p, t);
        session.consumed.push(taken);
        self.units[p].tasks[t] = Task::Running(self.now + session.overhead.max(1_000), session);
    }

    fn return_limit(&mut self) {
        self.limit.free += 1;
        self.returned += 1;
        match self.line.first() {
            Some(_)
                if self.limit.is_pool && headroom_sim::wakes_late(1, "limit", self.returned) =>
            {
                self.late_wakes.push(self.now + LATE_WAKE);
            }
            Some(&(p, t, _)) => self.call(p, t),
            None => {}
        }
    }

    fn wake_late(&mut self) {
        self.late_wakes.remove(0);
        match self.line.first() {
            Some(&(p, t, _)) if self.limit.free > 0 => self.call(p, t),
            Some(_) => self.line.rotate_left(1),
            None => {}
        }
    }

    fn work(&mut self, p: usize, session: &mut Session, c: usize, flowfile: FlowFile) {
        let it = &self.processors[p];
        let past_successes = match it.role {
            Role::Debug { successes } => {
                (self.units[p].responses % (successes + 2)).checked_sub(successes)
            }
            _ => None,
        };
        self.units[p].responses += 1;
        if past_successes == Some(1) {
            session.returned.push((c, flowfile, it.penalty));
        } else if past_successes.is_none() && flowfile.retries < it.retries {
            let again = FlowFile {
                retries: flowfile.retries + 1,
                ..flowfile
            };
            session
                .returned
                .push((c, again, it.penalty << flowfile.retries));
        } else {
            session.consumed.push((c, flowfile));
            session.sent.push((
                past_successes.is_some(),
                FlowFile {
                    retries: 0,
                    ..flowfile
                },
            ));
        }
    }

    fn merge(&mut self, p: usize, most: usize, session: &mut Session, fresh: FlowFile) -> usize {
        let mut binned = 0;
        while self.units[p].bins.len() <= 5 && self.readable(&self.pollable(p)) {
            for taken in self.get(p, 1_000) {
                binned += 1;
                match self.units[p]
                    .bins
                    .iter_mut()
                    .find(|(_, bin)| bin.len() < most)
                {
                    Some((_, bin)) => bin.push(taken),
                    None => self.units[p].bins.push((self.now, vec![taken])),
                }
            }
        }
        for bin in std::mem::take(&mut self.units[p].bins) {
            if self.bin_is_ready(p, &bin, binned == 0) {
                session.sent.push((
                    false,
                    FlowFile {
                        size: bin.1.iter().map(|it| it.1.size).sum(),
                        records: bin.1.iter().map(|it| it.1.records).sum(),
                        entry: self.now + session.sent.len() as u64,
                        ..fresh
                    },
                ));
                session.consumed.extend(bin.1);
            } else {
                self.units[p].bins.push(bin);
            }
        }
        binned
    }

    fn end_trigger(&mut self, p: usize, t: usize) {
        let it = self.processors[p].clone();
        let due = (self.now + it.period.max(1)).max(self.units[p].yield_until);
        let Task::Running(_, mut session) =
            std::mem::replace(&mut self.units[p].tasks[t], Task::Due(due))
        else {
            unreachable!()
        };
        if std::mem::take(&mut session.holds_limit) {
            self.return_limit();
        }
        let elapsed = self.now - session.started;
        let loop_is_full = !self
            .select(|c, it| it.from == p && it.to == p && self.full(c))
            .is_empty();
        let limit = if loop_is_full {
            it.run_duration / 25
        } else {
            it.run_duration
        };
        if elapsed <= limit && self.passes_checks(p) && self.finds_work(p) {
            return self.trigger(p, t, session, 0);
        }

        self.figures[p].tasks += session.triggers;
        self.commit_control(p, &mut session);
        if session.yields {
            self.units[p].yield_until = self.now + it.yield_time;
            self.units[p].tasks[t] = Task::Due(due.max(self.now + it.yield_time));
        }
        for (c, flowfile) in session.consumed {
            self.forget(c, &flowfile);
            self.figures[p].input += 1;
        }
        for (c, flowfile, penalty) in session.returned {
            self.waiting[c].push(FlowFile {
                penalized_until: self.now + penalty,
                ..flowfile
            });
        }
        for (failed, flowfile) in session.sent {
            for c in self.select(|_, it| it.from == p && it.failure == failed) {
                self.waiting[c].push(flowfile);
                self.sizes[c] = (self.sizes[c].0 + 1, self.sizes[c].1 + flowfile.size);
                self.figures[p].output += 1;
            }
        }
        self.release_thread();
    }
}
