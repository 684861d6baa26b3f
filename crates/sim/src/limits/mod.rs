//! Shared limits. A task takes its FlowFiles, waits in line for a pool's connection and then for the
//! server while it holds its thread, and only then does its work.

mod requests;
mod slots;

use headroom_flow::LimitKind;

use requests::Requests;
pub(crate) use slots::{Slots, Waiter};

use crate::{
    Activity, LimitStatus, Time, Waits,
    agenda::{Kind, Rank},
    draw::{Draws, Purpose},
    flowfiles::Batch,
    plan::{Limit, Plan},
    session::Session,
    world::{Site, World},
};

/// A pool signals a waiting thread when a connection comes back, and a running thread can take the
/// connection before that one wakes (`GenericObjectPool` without fairness). This share of waiters
/// wakes too late for a task that comes straight back, going by recordings of NiFi.
const LATE_SHARE: f64 = 0.5;
/// How long those take to wake.
const LATE_WAKE: u64 = 200_000;

fn is_late(draws: Draws, returned: u64) -> bool {
    draws.uniform(Purpose::Race, returned) < LATE_SHARE
}

/// For tests: whether the waiter wakes late when a pool gets a connection back for the nth time.
pub fn wakes_late(seed: u32, pool: &str, nth: u64) -> bool {
    is_late(Draws::new(seed, pool), nth)
}

/// The events of a limit, which stand where a task's number does in a [`Rank`].
const WAKE: usize = 0;
const DEADLINE: usize = 1;

/// A limit on one node. Of one that the cluster shares, only the first node's is used.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct LimitState {
    slots: Slots,
    requests: Requests,
    /// When its deadlines are next looked at.
    deadline: Option<Time>,
    /// When `used_nanos` and `waited_nanos` were brought up to date.
    counted_at: Time,
    used_nanos: u128,
    waited_nanos: u128,
    served: u64,
    returned: u64,
    timed_out: u64,
    refused: u64,
}

impl LimitState {
    /// Call before the number in use or in line changes.
    fn count_until(&mut self, now: Time) -> &mut Slots {
        (self.used_nanos, self.waited_nanos) = self.nanos_until(now);
        self.counted_at = now;
        &mut self.slots
    }

    fn nanos_until(&self, now: Time) -> (u128, u128) {
        let passed = u128::from(now - self.counted_at);
        (
            self.used_nanos + passed * u128::from(self.slots.used),
            self.waited_nanos + passed * self.slots.line.len() as u128,
        )
    }

    pub fn add_to(&self, status: &mut LimitStatus, now: Time) {
        let (used, waited) = self.nanos_until(now);
        status.capacity += u64::from(self.slots.capacity);
        status.used += u64::from(self.slots.used);
        status.waiting += self.slots.line.len() as u64;
        status.used_seconds += used as f64 / 1e9;
        status.waited_seconds += waited as f64 / 1e9;
        status.served += self.served;
        status.timed_out += self.timed_out;
        status.refused += self.refused;
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.slots.line.len() * size_of::<Waiter>() + self.requests.memory()
    }
}

/// A trigger's dealings with the limits that its processor needs.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Call {
    /// By connection: what it has read, and has yet to work on.
    pub taken: Vec<(usize, Batch)>,
    /// How many of its processor's `needs` it holds.
    held: usize,
    /// Since when it has waited for the next of them.
    waiting_since: Option<Time>,
}

fn activity(limit: &Limit) -> Activity {
    match limit.kind {
        LimitKind::Pool => Activity::WaitingForPool,
        _ => Activity::WaitingForServer,
    }
}

impl Session {
    /// What it has waited so far, and for what it is waiting now.
    pub fn waits_until(&self, site: Site, now: Time) -> (Waits, Option<Activity>) {
        let mut waits = self.waits;
        waits.core_nanos -= self.has_core_at.since(now);
        let mut waiting = (self.has_core_at > now).then_some(Activity::WaitingForCore);
        if let Some(since) = self.call.waiting_since {
            let limit = &site.plan.limits[site.component.needs[self.call.held]];
            *waits.nanos_of(limit.kind) += now - since;
            waiting = Some(activity(limit));
        }
        (waits, waiting)
    }
}

impl Waits {
    pub fn by_activity(self) -> [(Activity, u64); 3] {
        [
            (Activity::WaitingForPool, self.pool_nanos),
            (Activity::WaitingForServer, self.server_nanos),
            (Activity::WaitingForCore, self.core_nanos),
        ]
    }

    pub fn nanos(self) -> u64 {
        self.by_activity()
            .iter()
            .fold(0, |sum, it| sum.saturating_add(it.1))
    }

    fn nanos_of(&mut self, kind: LimitKind) -> &mut u64 {
        match kind {
            LimitKind::Pool => &mut self.pool_nanos,
            _ => &mut self.server_nanos,
        }
    }
}

impl Plan {
    /// The index of the state of a limit that the tasks of a node meet.
    pub fn limit_state(&self, limit: usize, node: usize) -> usize {
        let node = if self.limits[limit].kind.is_service() {
            node
        } else {
            0
        };
        node * self.limits.len() + limit
    }

    fn limit_of(&self, state: usize) -> &Limit {
        &self.limits[state % self.limits.len()]
    }
}

impl World {
    /// Takes the limits that a trigger still needs. Returns false if it has to wait for one.
    pub fn acquire(&mut self, site: Site, task: usize, session: &mut Session) -> bool {
        let (now, call) = (self.now, &mut session.call);
        while let Some(&limit) = site.component.needs.get(call.held) {
            let state = site.plan.limit_state(limit, site.node);
            let slots = self.limits[state].count_until(now);
            if !slots.take() {
                slots.line.push_back(Waiter {
                    unit: site.unit,
                    task,
                    since: now,
                });
                call.waiting_since = Some(now);
                self.nodes[site.node].busy_cores -=
                    u32::from(self.units[site.unit].tasks[task].on_core);
                self.set_deadline(state, now + site.plan.limits[limit].max_wait);
                return false;
            }
            self.limits[state].served += 1;
            call.held += 1;
        }

        true
    }

    /// Gives back the limits that a trigger holds.
    pub fn release(&mut self, site: Site, call: &mut Call) {
        for &limit in &site.component.needs[..std::mem::take(&mut call.held)] {
            let state = site.plan.limit_state(limit, site.node);
            let (limit, it) = (&site.plan.limits[limit], &mut self.limits[state]);
            it.count_until(self.now).used -= 1;
            it.returned += 1;
            let waited_for = limit.kind == LimitKind::Pool && !it.slots.line.is_empty();
            if waited_for && is_late(limit.draws, it.returned) {
                self.agenda
                    .add(self.now + LATE_WAKE, Rank::new(Kind::Limit, state, WAKE));
            } else {
                self.serve(site.plan, state);
            }
        }
    }

    /// Lets the first in line go on, if there is room. Returns whether there was.
    fn serve(&mut self, plan: &Plan, state: usize) -> bool {
        let Some(waiter) = self.limits[state].count_until(self.now).serve() else {
            return false;
        };
        self.limits[state].served += 1;
        let (site, mut session) = self.end_wait(plan, waiter);
        session.call.held += 1;
        if self.acquire(site, waiter.task, &mut session) {
            self.work_on_taken(site, &mut session);
            self.let_time_pass(site, waiter.task, session);
        } else {
            self.units[site.unit].tasks[waiter.task].keep(session);
        }
        true
    }

    fn end_wait<'a>(&mut self, plan: &'a Plan, waiter: Waiter) -> (Site<'a>, Box<Session>) {
        let site = self.site(plan, waiter.unit);
        let task = &mut self.units[waiter.unit].tasks[waiter.task];
        let mut session = task.session.take().expect("a task in line is running");
        self.nodes[site.node].busy_cores += u32::from(task.on_core);
        session.waits = session.waits_until(site, self.now).0;
        session.call.waiting_since = None;
        (site, session)
    }

    fn set_deadline(&mut self, state: usize, time: Time) {
        let deadline = &mut self.limits[state].deadline;
        if time < deadline.unwrap_or(Time::NEVER) {
            *deadline = Some(time);
            self.agenda
                .add(time.max(self.now), Rank::new(Kind::Limit, state, DEADLINE));
        }
    }

    pub fn handle_limit(&mut self, plan: &Plan, state: usize, event: usize) {
        let now = self.now;
        if event == WAKE {
            // One that finds the connection gone waits again, behind all the others.
            if !self.serve(plan, state) {
                let line = &mut self.limits[state].slots.line;
                line.rotate_left(line.len().min(1));
            }
        } else if self.limits[state]
            .deadline
            .take_if(|it| *it <= now)
            .is_some()
        {
            self.time_out(plan, state);
            self.expire_requests(plan.limit_of(state), state);
        }
    }

    /// Fails the tasks that have waited too long.
    fn time_out(&mut self, plan: &Plan, state: usize) {
        let (now, max_wait) = (self.now, plan.limit_of(state).max_wait);
        let line = &mut self.limits[state].count_until(now).line;
        let (late, rest): (Vec<Waiter>, _) =
            line.drain(..).partition(|it| it.since + max_wait <= now);
        line.extend(rest);
        if let Some(longest) = line.iter().map(|it| it.since).min() {
            self.set_deadline(state, longest + max_wait);
        }
        for waiter in late {
            let (site, mut session) = self.end_wait(plan, waiter);
            self.limits[state].timed_out += session.time_out(site);
            self.let_time_pass(site, waiter.task, session);
        }
    }

    /// Brings the limits in line with a plan.
    pub fn adopt_limits(&mut self, plan: &Plan) {
        for (state, limit) in (0..self.limits.len()).map(|at| (at, plan.limit_of(at))) {
            self.limits[state].slots.capacity = limit.capacity;
            while self.serve(plan, state) {}
            // The longest wait may have changed.
            self.set_deadline(state, self.now);
        }
    }
}
