//! Carrying out the timed script, and bringing the world in line with a changed plan.

use std::sync::Arc;

use headroom_flow::{Action, Entry, Id, Incident, Processor};

use crate::{
    Activity, RunStatus, Time,
    agenda::{Kind, Rank},
    limits::Waiter,
    plan::{Behaviour, Plan, Target},
    scheduler::next_firing,
    world::{Phase, Site, Task, World},
};

/// In events, for each component and connection.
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

    /// Ends the incidents that are `over`, and returns whether there were any.
    fn end_incidents(&mut self, over: impl Fn(Target, Time) -> bool) -> bool {
        let before = self.ends.len();
        for at in (0..before).rev() {
            if over(self.incidents[at].0, self.ends[at]) {
                self.incidents.remove(at);
                self.ends.remove(at);
            }
        }
        self.ends.len() < before
    }

    /// Does all that is due, and returns the new plan.
    pub fn run(&mut self, world: &mut World, old: &Arc<Plan>) -> Arc<Plan> {
        let now = world.now;
        let entries = self.entries.clone();
        let due = &entries[self.done.min(entries.len())..];
        let due = &due[..due.partition_point(|entry| entry.time() <= now)];
        // An alarm set before the script was replaced may find nothing.
        if !self.end_incidents(|_, end| end <= now) && due.is_empty() {
            return old.clone();
        }
        self.done += due.len();

        let mut document = old.document.clone();
        for entry in due {
            document.apply(entry);
            let component = old
                .index
                .components
                .get(&entry.target)
                .map(|&at| Target::Component(at));
            let limit = old
                .index
                .limits
                .get(&entry.target)
                .map(|&at| Target::Limit(at));
            match (&entry.action, component.or(limit)) {
                (Action::Incident { incident, lasting }, Some(target)) => {
                    self.incidents.push((target, *incident));
                    self.ends
                        .push(lasting.map_or(Time::NEVER, |it| now + it.nanos()));
                }
                (Action::Recover, Some(target)) => {
                    self.end_incidents(|it, _| it == target);
                }
                _ => {}
            }
        }
        let plan = Arc::new(Plan::new(
            document,
            old.index.clone(),
            &self.incidents,
            old.fast_paths,
        ));
        world.effort += COMPILING_EFFORT * (plan.components.len() + plan.connections.len()) as u64;
        world.adopt(&plan, Some(old));
        for entry in due {
            match entry.action {
                Action::Empty => world.empty_all(&plan, &entry.target),
                Action::RunOnce => world.run_once(&plan, &entry.target),
                _ => {}
            }
        }
        self.set_alarm(world);
        plan
    }
}

fn same_timers(old: &Plan, new: &Plan, component: usize) -> bool {
    fn timers(it: &Processor) -> impl PartialEq {
        let schedule = &it.schedule;
        (
            schedule.strategy,
            schedule.period,
            &schedule.cron,
            schedule.cron_dialect,
        )
    }
    let [old, new] = [old, new].map(|plan| {
        // The runner of a stateless group is not in the document.
        let written = plan.document.components.get(component);
        let timers = written.and_then(|it| it.processor.as_ref()).map(timers);
        (plan.components[component].period, timers)
    });
    old == new
}

impl World {
    /// Starts on a plan, or goes over to it from one with the same structure.
    pub fn adopt(&mut self, plan: &Plan, old: Option<&Plan>) {
        self.effort += self.units.len() as u64;
        if let Some(old) = old {
            (0..self.units.len()).for_each(|unit| self.wake_sleepers(old, unit));
        }
        for index in 0..self.queues.len() {
            let at = plan.place_of(index);
            let queue = &mut self.queues[index];
            if old.is_some_and(|old| {
                old.connections[at.connection.index].prioritizers != at.connection.prioritizers
            }) {
                queue.waiting.reorder(at.connection);
            }
            if queue.full != at.connection.is_full(queue.size) {
                let full = !queue.full;
                self.set_full(plan, at, full);
            }
        }
        if let Some(old) = old {
            self.rebalance(old, plan);
        }
        for component in &plan.components {
            if let Behaviour::Source(source) = &component.behaviour
                && let Some((outside, arrivals)) = &source.outside
            {
                self.outsides[*outside].set_overflow(self.now, source.overflow);
                self.outsides[*outside].configure(self.now, arrivals, source.burst);
            }
        }
        for unit in 0..self.units.len() {
            let restart =
                old.is_some_and(|old| !same_timers(old, plan, self.units[unit].component));
            self.adopt_component(self.site(plan, unit), restart, old.is_none());
        }
        for component in 0..plan.components.len() {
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
        let group = plan.index.groups.get(target);
        for (connection, written) in plan.document.connections.iter().enumerate() {
            let inside = |&group| plan.index.ancestry(&written.group).any(|at| at == group);
            if written.id == *target || group.is_some_and(inside) {
                (0..self.nodes.len())
                    .for_each(|node| self.empty(plan, plan.place(node, connection)));
            }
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
