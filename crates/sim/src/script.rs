//! Carrying out the timed script, and bringing the world in line with a changed plan.

use std::sync::Arc;

use headroom_flow::{Action, Entry, Id, Incident, Schedule};

use crate::{
    Activity, RunStatus, Time,
    agenda::{Kind, Rank},
    limits::Waiter,
    plan::{Behaviour, Connection, Plan, Scope, Target},
    scheduler::next_firing,
    world::{Phase, Site, Task, World},
};

/// In events, for each component and connection that is compiled.
const COMPILING_EFFORT: u64 = 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub entries: Arc<[Entry]>,
    done: usize,
    /// The incidents in force, each with its target, and when each ends.
    incidents: Vec<(Target, Incident)>,
    ends: Vec<Time>,
}

impl Script {
    pub fn set_alarm(&self, world: &mut World) {
        let next = self.entries.get(self.done).map(Entry::time);
        let due = next
            .iter()
            .chain(&self.ends)
            .min()
            .copied()
            .unwrap_or(Time::NEVER);
        world
            .agenda
            .add(due.max(world.now), Rank::new(Kind::Script, 0, 0));
    }

    /// Ends the incidents that are `over`, and returns their targets.
    fn end_incidents(&mut self, over: impl Fn(Target, Time) -> bool) -> Vec<Target> {
        let mut ended = Vec::new();
        for at in (0..self.ends.len()).rev() {
            if over(self.incidents[at].0, self.ends[at]) {
                ended.push(self.incidents.remove(at).0);
                self.ends.remove(at);
            }
        }
        ended
    }

    /// Does all that is due.
    pub fn run(&mut self, world: &mut World, plan: &mut Arc<Plan>) {
        let now = world.now;
        let entries = self.entries.clone();
        let due = &entries[self.done.min(entries.len())..];
        let due = &due[..due.partition_point(|entry| entry.time() <= now)];
        let ended = self.end_incidents(|_, end| end <= now);
        // An alarm set before the script was replaced may find nothing.
        if ended.is_empty() && due.is_empty() {
            return;
        }
        self.done += due.len();

        let mut scope = Scope::default();
        ended.into_iter().for_each(|it| scope.add(plan, it));
        due.iter().for_each(|entry| scope.add_entry(plan, entry));
        let scope = scope.complete(plan);
        let before = Before::new(plan, &scope);
        world.wake_scope(plan, &scope);

        let plan = Arc::make_mut(plan);
        for entry in due {
            plan.document.apply_with(&plan.index, entry);
            match (&entry.action, plan.target(&entry.target)) {
                (Action::Incident { incident, lasting }, Some(target)) => {
                    self.incidents.push((target, *incident));
                    self.ends
                        .push(lasting.map_or(Time::NEVER, |it| now + it.nanos()));
                }
                (Action::Recover, Some(target)) => _ = self.end_incidents(|it, _| it == target),
                _ => {}
            }
        }
        plan.revise(&scope, &self.incidents);
        world.effort +=
            COMPILING_EFFORT * (scope.components.len() + scope.connections.len()) as u64;
        world.adopt(plan, &scope, Some(&before));
        for entry in due {
            match entry.action {
                Action::Empty => world.empty_all(plan, &entry.target),
                Action::RunOnce => world.run_once(plan, &entry.target),
                _ => {}
            }
        }
        self.set_alarm(world);
    }
}

/// What a component's timers go by.
#[derive(PartialEq)]
struct Timers(u64, Option<Schedule>);

impl Timers {
    fn of(plan: &Plan, component: usize) -> Self {
        // The runner of a stateless group is not in the document.
        let written = plan.document.components.get(component);
        let schedule = written
            .and_then(|it| it.processor.as_ref())
            .map(|it| Schedule {
                strategy: it.schedule.strategy,
                period: it.schedule.period,
                cron: it.schedule.cron.clone(),
                cron_dialect: it.schedule.cron_dialect,
                ..Schedule::default()
            });
        Self(plan.components[component].period, schedule)
    }
}

/// A scope as it was until a change.
pub(crate) struct Before {
    /// By component, in ascending order.
    timers: Vec<(usize, Timers)>,
    connections: Vec<Connection>,
}

impl Before {
    fn new(plan: &Plan, scope: &Scope) -> Self {
        let timers = |&at: &usize| (at, Timers::of(plan, at));
        let connection = |&at: &usize| plan.connections[at].clone();
        Self {
            timers: scope.components.iter().map(timers).collect(),
            connections: scope.connections.iter().map(connection).collect(),
        }
    }

    fn had_other_timers(&self, plan: &Plan, component: usize) -> bool {
        let place = self.timers.binary_search_by_key(&component, |it| it.0);
        place.is_ok_and(|place| self.timers[place].1 != Timers::of(plan, component))
    }
}

impl World {
    /// Wakes all whose checks depend on a scope. Call before it changes, as they slept by the old plan.
    fn wake_scope(&mut self, plan: &Plan, scope: &Scope) {
        for node in 0..self.nodes.len() {
            for &component in &scope.components {
                self.wake_sleepers(plan, plan.unit(node, component));
            }
        }
    }

    /// Starts on a plan, or brings a scope in line with one that has changed.
    pub fn adopt(&mut self, plan: &Plan, scope: &Scope, before: Option<&Before>) {
        let nodes = 0..self.nodes.len();
        self.effort += (nodes.len() * scope.components.len()) as u64;
        let changed = before.map_or(&[][..], |it| &it.connections);
        for node in nodes.clone() {
            for old in changed {
                let at = plan.place(node, old.index);
                if old.prioritizers != at.connection.prioritizers {
                    self.queues[at.index].waiting.reorder(at.connection);
                }
            }
            for &connection in &scope.connections {
                let at = plan.place(node, connection);
                let full = at.connection.is_full(self.queues[at.index].size);
                if self.queues[at.index].full != full {
                    self.set_full(plan, at, full);
                }
            }
        }
        changed.iter().for_each(|old| self.rebalance(plan, old));
        for &component in &scope.components {
            if let Behaviour::Source(source) = &plan.components[component].behaviour
                && let Some((outside, arrivals)) = &source.outside
            {
                self.outsides[*outside].set_overflow(self.now, source.overflow);
                self.outsides[*outside].configure(self.now, arrivals, source.burst);
            }
        }
        for node in nodes {
            for &component in &scope.components {
                let restart = before.is_some_and(|it| it.had_other_timers(plan, component));
                let site = self.site(plan, plan.unit(node, component));
                self.adopt_component(site, restart, before.is_none());
            }
        }
        for &component in &scope.components {
            self.open_or_close_listener(plan, component);
        }
        for (at, spec) in plan.document.cluster.nodes.iter().enumerate() {
            let node = &mut self.nodes[at];
            (node.threads.capacity, node.cores) = (spec.threads as u32, spec.cores as u32);
            node.slowness = 1.0 / spec.speed;
            let is_in_line =
                |it: &Waiter| self.units[it.unit].tasks[it.task].phase == Phase::Queued;
            node.threads.line.retain(is_in_line);
            self.grant_threads(at);
        }
        self.adopt_limits(plan);
        self.plan_snapshot(plan);
    }

    /// A changed schedule starts afresh, as the stop and start that NiFi needs for it would.
    fn adopt_component(&mut self, site: Site, restart: bool, first: bool) {
        let component = site.component;
        let unit = &mut self.units[site.unit];
        let running = component.status == RunStatus::Running
            && component.runs_on(site.node)
            && !component.is_run_by_group();
        let changed = std::mem::replace(&mut unit.running, running) != running;

        let timers = if running {
            component.tasks_on(site.node, self.nodes.len())
        } else {
            0
        };
        unit.timers = timers;
        if unit.tasks.len() < component.tasks {
            unit.tasks.reserve_exact(component.tasks - unit.tasks.len());
            unit.tasks.resize(component.tasks, Task::default());
        }
        unit.state.adopt(&component.behaviour);
        if changed && !running {
            self.let_go(site);
        }

        for task in 0..self.units[site.unit].tasks.len() {
            let it = &mut self.units[site.unit].tasks[task];
            it.once &= !running;
            let afresh = match it.phase {
                // These end by themselves, and see the new plan when they do.
                Phase::Running | Phase::Granted => false,
                Phase::Off | Phase::Retired => true,
                _ => !it.once && (changed || restart || task >= timers),
            };
            if afresh {
                let start = if first { component.first_run } else { self.now };
                let due = component
                    .cron
                    .as_ref()
                    .map_or(start, |cron| next_firing(site.plan, cron, self.now));
                self.set_timer(site, task, due, Activity::WaitingForSchedule);
            }
        }
    }

    fn empty_all(&mut self, plan: &Plan, target: &Id) {
        for connection in plan.connections_of(target) {
            (0..self.nodes.len()).for_each(|node| self.empty(plan, plan.place(node, connection)));
        }
    }

    /// One attempt, under all the usual checks.
    fn run_once(&mut self, plan: &Plan, target: &Id) {
        let Some(&component) = plan.index.components.get(target) else {
            return;
        };
        for node in 0..self.nodes.len() {
            let unit = plan.unit(node, component);
            let able = plan.components[component].status == RunStatus::Stopped
                && plan.components[component].runs_on(node)
                && !plan.components[component].is_run_by_group();
            let task = &mut self.units[unit].tasks[0];
            if able && task.phase == Phase::Off {
                task.once = true;
                task.enter(self.now, Phase::Due(self.now), Activity::WaitingForSchedule);
                self.agenda.add(self.now, Rank::new(Kind::Wake, unit, 0));
            }
        }
    }
}
