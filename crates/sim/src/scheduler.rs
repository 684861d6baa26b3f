//! When a task runs: NiFi's checks, timers and thread pool (`ConnectableTask`, `TimerDrivenSchedulingAgent`).

use headroom_flow::Cron;

use crate::{
    Activity, Availability, RunStatus, Time, Waits,
    agenda::{Kind, Rank},
    limits::Waiter,
    plan::{Behaviour, Plan},
    session::Session,
    sleep::Idle,
    world::{Phase, Site, World},
};

/// No trigger takes less, so that the clock moves in any loop.
pub(crate) const MIN_TRIGGER_TIME: u64 = 1_000;

/// The first firing later than `time`.
pub(crate) fn next_firing(plan: &Plan, cron: &Cron, time: Time) -> Time {
    let start = plan.document.start_millis;
    let second = (start + time.millis() as i64) / 1_000;
    let after_start = |second: i64| Time::from_millis((second * 1_000 - start) as u64);
    cron.next_after(second).map_or(Time::NEVER, after_start)
}

#[inline(never)]
fn stretched(nanos: u64, factor: f64) -> u64 {
    (nanos as f64 * factor) as u64
}

impl Session {
    /// How long its trigger takes where `crowding` tasks share each core.
    #[inline(never)]
    fn share_cores(&mut self, now: Time, slowness: f64, crowding: f64) -> u64 {
        let busy = stretched(self.busy, slowness * crowding);
        let waited = busy - stretched(self.busy, slowness);
        self.waits.core_nanos = self.waits.core_nanos.wrapping_add(waited);
        self.has_core_at = now + waited;
        busy
    }
}

impl World {
    #[inline(always)]
    pub fn wake(&mut self, plan: &Plan, unit: usize, task: usize) {
        let site = self.site(plan, unit);
        let granted = match self.units[unit].tasks[task].phase {
            Phase::Due(time) if time == self.now => false,
            Phase::Granted => true,
            _ => return,
        };

        let it = &self.units[unit];
        if it.yield_until > self.now || !(it.running || it.tasks[task].once) {
            let label = it.yielded_for.unwrap_or(Activity::Yielded);
            self.rest(site, task, label);
        } else if let Some(idle) = self.check(site) {
            self.idle(site.copied(), task, idle);
        } else {
            let node = &mut self.nodes[site.node];
            if granted || node.threads.take() {
                return self.begin(site, task);
            }
            node.threads.line.push_back(Waiter {
                unit,
                task,
                since: self.now,
            });
            self.units[unit].tasks[task].enter(self.now, Phase::Queued, Activity::WaitingForThread);
        }
        if granted {
            self.release_thread(site.node);
        }
    }

    /// Why a trigger would not happen now, or would find nothing to do.
    #[inline(always)]
    fn check(&mut self, site: Site) -> Option<Idle> {
        let component = site.component;
        let inputs = component.inputs();
        if !component.self_starting && !self.has_readable(site, inputs) {
            return Some(Idle::bored(self.why_unreadable(site.copied(), inputs)));
        }
        if self.units[site.unit].full_outputs > 0 && !self.tolerates_full_outputs(site.copied()) {
            return Some(Idle::bored((Activity::Held, Time::NEVER)));
        }
        if !component.never_idles
            && let Some(idle) = self.finds_nothing(site.copied())
        {
            return Some(idle);
        }
        // Only a trigger that has something to write meets a full disk.
        if component.content.writes && self.nodes[site.node].queued.bytes >= site.plan.content_disk
        {
            let node = &mut self.nodes[site.node];
            if !node.waiting_for_disk.contains(&site.unit) {
                node.waiting_for_disk.push(site.unit);
            }
            return Some(Idle::bored((Activity::DiskFull, Time::NEVER)));
        }
        None
    }

    #[inline(always)]
    pub fn has_readable(&self, site: Site, connections: &[usize]) -> bool {
        connections.iter().any(|&connection| {
            let waiting = &self.queues[site.queue(connection)].waiting;
            waiting.availability(self.now) == Availability::FlowFileAvailable
        })
    }

    /// Why none of these queues can be read, and when the first penalty in them ends.
    #[inline(never)]
    pub fn why_unreadable(&self, site: Site, connections: &[usize]) -> (Activity, Time) {
        let end = |&connection: &usize| {
            self.queues[site.queue(connection)]
                .waiting
                .penalized_until()
        };
        match connections.iter().map(end).min() {
            None | Some(Time::NEVER) => (Activity::Starved, Time::NEVER),
            Some(end) => (Activity::Penalized, end),
        }
    }

    /// `@TriggerWhenAnyDestinationAvailable`.
    pub fn tolerates_full_outputs(&self, site: Site) -> bool {
        let Behaviour::DistributeLoad(_, rotation) = &site.component.behaviour else {
            return false;
        };
        rotation
            .iter()
            .any(|&relationship| self.is_available(site, relationship, false))
    }

    /// Whether no connection of a relationship is full.
    pub fn is_available(&self, site: Site, relationship: usize, counting_loops: bool) -> bool {
        site.component.relationships[relationship]
            .connections
            .iter()
            .all(|&connection| {
                let at = site.place(connection);
                !self.queues[at.index].full || (at.connection.is_self_loop() && !counting_loops)
            })
    }

    #[inline(always)]
    pub fn begin(&mut self, site: Site, task: usize) {
        let it = &mut self.units[site.unit].tasks[task];
        it.enter(self.now, Phase::Running, Activity::Working);
        it.on_core = site.component.cpu_bound;
        it.shares = site.component.shares;
        if it.on_core {
            self.nodes[site.node].busy_cores += 1;
        }
        let session = self.spare_sessions.pop().unwrap_or_default();
        self.run_trigger(site, task, session, site.component.task_time);
    }

    /// Fills the session at once, and lets the time pass afterwards.
    #[inline(always)]
    fn run_trigger(&mut self, site: Site, task: usize, mut session: Box<Session>, overhead: u64) {
        session.work.tasks += 1;
        session.busy = overhead;
        if self.trigger(site, task, &mut session) {
            self.let_time_pass(site, task, session);
        } else {
            self.keep_running(site, task, session);
        }
    }

    /// Ends a trigger whose session is filled, once its work has taken its time.
    #[inline(always)]
    pub fn let_time_pass(&mut self, site: Site, task: usize, mut session: Box<Session>) {
        let node = &self.nodes[site.node];
        let factor = node.slowness * site.component.slow_down;
        let busy = if site.component.cpu_bound && node.busy_cores > node.cores {
            let crowding = f64::from(node.busy_cores) / f64::from(node.cores);
            // It may have come to need a core since it began.
            self.units[site.unit].tasks[task].shares = true;
            session.share_cores(self.now, factor, crowding)
        } else if factor == 1.0 {
            session.busy
        } else {
            stretched(session.busy, factor)
        };
        let end = self.now + busy.max(MIN_TRIGGER_TIME);
        self.agenda
            .add(end, Rank::new(Kind::Commit, site.unit, task));
        self.keep_running(site, task, session);
    }

    #[inline(always)]
    fn keep_running(&mut self, site: Site, task: usize, session: Box<Session>) {
        let unit = &mut self.units[site.unit];
        unit.tasks[task].keep(session);
        if unit.spinners > 0 {
            self.wake_sleepers(site.plan, site.unit);
        }
    }

    /// A trigger has ended. The task either triggers again or commits.
    #[inline(always)]
    pub fn finish(&mut self, plan: &Plan, unit: usize, task: usize) {
        let site = self.site(plan, unit);
        let it = &mut self.units[unit].tasks[task];
        let Some(mut session) = it.session.take() else {
            return;
        };
        if let Some(runner) = site.component.runner {
            return self.continue_transaction(site.copied(), runner, task, session);
        }
        let elapsed = self.now - it.since;
        if elapsed <= site.component.run_duration
            && session.yield_for == 0
            && self.may_go_on(site.copied(), elapsed, &mut session)
        {
            self.runaway = self.runaway.or(session.overflowed());
            return self.run_trigger(site, task, session, 0);
        }
        self.end_task(site, task, session);
    }

    #[inline(always)]
    pub fn end_task(&mut self, site: Site, task: usize, session: Box<Session>) {
        self.commit_task(site, task, session);
        let it = &self.units[site.unit];
        let label = it.yielded_for.unwrap_or(Activity::Yielded);
        if !it.running {
            self.let_go(site.copied());
        }
        self.rest(site, task, label);
        self.release_thread(site.node);
    }

    /// Commits, and gives back all that the task holds but its thread.
    #[inline(always)]
    pub fn commit_task(&mut self, site: Site, task: usize, mut session: Box<Session>) {
        let it = &self.units[site.unit].tasks[task];
        let shares = it.shares;
        self.commit(site, &mut session, self.now - it.since);
        if shares {
            self.stop_sharing(site, task, &mut session);
        }
        self.spare_sessions.push(session);
    }

    /// Gives back a task's core and limits, and books how long it waited for them.
    #[inline(always)]
    fn stop_sharing(&mut self, site: Site, task: usize, session: &mut Session) {
        self.nodes[site.node].busy_cores -= u32::from(self.units[site.unit].tasks[task].on_core);
        if !site.component.needs.is_empty() {
            self.release(site.copied(), &mut session.call);
        }
        if session.waits != Waits::default() {
            self.book_waits(site.unit, std::mem::take(&mut session.waits));
        }
    }

    /// Whether a task goes on within its Run Duration. Each trigger takes its limits afresh.
    #[inline(never)]
    fn may_go_on(&mut self, site: Site, elapsed: u64, session: &mut Session) -> bool {
        self.release(site, &mut session.call);
        let unit = &self.units[site.unit];
        unit.running
            && unit.yield_until <= self.now
            && (unit.full_loops == 0 || elapsed <= site.component.run_duration / 25)
            && self.check(site).is_none()
    }

    /// Waits for the Run Schedule and any yield, which count from now: a fixed delay.
    #[inline(always)]
    pub fn rest(&mut self, site: Site, task: usize, while_yielded: Activity) {
        let unit = &self.units[site.unit];
        let due = match &site.component.cron {
            None => (self.now + site.component.period).max(unit.yield_until),
            Some(cron) => next_firing(site.plan, cron, self.now),
        };
        let activity = if due > unit.yield_until {
            unit.waits_for.unwrap_or(Activity::WaitingForSchedule)
        } else {
            while_yielded
        };
        self.set_timer(site, task, due, activity);
    }

    /// Sets a task's next wake-up, or ends it if its unit no longer wants it.
    #[inline(always)]
    pub fn set_timer(&mut self, site: Site, task: usize, due: Time, activity: Activity) {
        let unit = &mut self.units[site.unit];
        if task >= unit.timers {
            return self.switch_off(site.copied(), task);
        }
        unit.tasks[task].enter(self.now, Phase::Due(due), activity);
        self.agenda.add(due, Rank::new(Kind::Wake, site.unit, task));
    }

    #[inline(never)]
    pub fn switch_off(&mut self, site: Site, task: usize) {
        let activity = match site.component.status {
            RunStatus::Running if site.component.is_run_by_group() => Activity::Starved,
            RunStatus::Running if site.component.runs_on(site.node) => Activity::NoPartition,
            RunStatus::Running => Activity::NotPrimary,
            RunStatus::Stopped => Activity::Stopped,
            RunStatus::Disabled => Activity::Disabled,
            RunStatus::Invalid => Activity::Invalid,
        };
        let phase = if task < site.component.tasks {
            Phase::Off
        } else {
            Phase::Retired
        };
        let it = &mut self.units[site.unit].tasks[task];
        it.once = false;
        it.enter(self.now, phase, activity);
    }

    #[inline(always)]
    fn release_thread(&mut self, node: usize) {
        let threads = &mut self.nodes[node].threads;
        threads.used -= 1;
        if !threads.line.is_empty() {
            self.grant_threads(node);
        }
    }

    #[inline(never)]
    pub fn grant_threads(&mut self, node: usize) {
        while let Some(Waiter { unit, task, .. }) = self.nodes[node].threads.serve() {
            self.units[unit].tasks[task].phase = Phase::Granted;
            self.agenda.add(self.now, Rank::new(Kind::Wake, unit, task));
        }
    }

    /// Holds back all of a unit's tasks. A new yield only ever ends later.
    #[inline(never)]
    pub fn yield_for(&mut self, site: Site, duration: u64, reason: Option<Activity>) {
        self.wake_sleepers(site.plan, site.unit);
        let unit = &mut self.units[site.unit];
        unit.yield_until = unit.yield_until.max(self.now + duration);
        unit.yielded_for = reason;
    }
}
