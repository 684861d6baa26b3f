//! Reading a run's figures, for one node or merged over all as `StatusMerger` does.

use std::ops::Range;

use headroom_flow::LimitKind;

use crate::{
    Activity, ComponentStatus, ConnectionStatus, Demand, LimitStatus, ListedFlowFile, NodeStatus,
    Simulation, Snapshot, Time, Totals, Waits,
    meter::window_start,
    percent_used,
    plan::{Behaviour, Distribution, Plan},
    sleep::spin_work,
    world::{Phase, Unit},
};

/// List Queue shows no more.
const MAX_LISTED: usize = 100;

impl Plan {
    /// A stateless group takes in data for its input ports and sources, so they show what its
    /// runner is doing. Any other component shows its own tasks.
    pub fn acting_for(&self, component: usize) -> usize {
        let takes_in = |&runner: &usize| {
            matches!(&self.components[runner].behaviour, Behaviour::Stateless(group)
                if group.input_ports.contains(&component) || group.sources.contains(&component))
        };
        let runner = self.components[component].runner;
        runner.filter(takes_in).unwrap_or(component)
    }
}

impl Unit {
    /// Adds the time that its tasks have spent on each activity. `waited` is what those that have
    /// ended waited for cores and limits.
    pub fn add_seconds(
        &self,
        plan: &Plan,
        now: Time,
        mut waited: Waits,
        seconds_in: &mut [f64; Activity::COUNT],
    ) {
        let site = self.site(plan, plan.unit(self.node, self.component));
        for task in &self.tasks {
            for (sum, nanos) in seconds_in.iter_mut().zip(task.nanos_in) {
                *sum += nanos as f64 / 1e9;
            }
            if task.phase != Phase::Retired {
                seconds_in[task.activity as usize] += (now - task.since) as f64 / 1e9;
            }
            if let Some(session) = &task.session {
                waited += session.waits_until(site, now).0;
            }
        }
        // A task's own clock counts its waits as work.
        for (activity, nanos) in waited.by_activity() {
            let (seconds, working) = (nanos as f64 / 1e9, Activity::Working as usize);
            seconds_in[activity as usize] += seconds;
            seconds_in[working] = (seconds_in[working] - seconds).max(0.0);
        }
    }
}

impl Simulation {
    pub(crate) fn nodes(&self, node: Option<usize>) -> Range<usize> {
        let count = self.world.nodes.len();
        node.map_or(0..count, |node| node..count.min(node + 1))
    }

    pub fn connection(&self, index: usize, node: Option<usize>) -> ConnectionStatus {
        let now = self.now();
        let connection = &self.plan.document.connections[index];
        let mut status = ConnectionStatus::default();
        for node in self.nodes(node) {
            let at = self.plan.place(node, index).index;
            let queue = &self.world.queues[at];
            let traffic = self.world.recorder.traffic.read(at, &queue.meter);
            let balancing = queue
                .outbox
                .as_ref()
                .map_or(0, |outbox| outbox.amount.count);
            let percent = |used, threshold| {
                percent_used(used, threshold)
                    .filter(|_| !self.plan.connections[index].transactional)
            };
            let percent_count = percent(queue.size.count, connection.object_threshold);
            let percent_bytes = percent(queue.size.bytes, connection.size_threshold.0);
            let full_since = queue.changed_at.filter(|_| queue.full);
            status.queued += queue.size;
            status.percent_count = status.percent_count.max(percent_count);
            status.percent_bytes = status.percent_bytes.max(percent_bytes);
            status.full |= queue.full;
            status.availability = status.availability.max(queue.waiting.availability(now));
            status.recent += traffic.recent;
            status.total += traffic.total;
            status.in_flight += queue.size.count - queue.waiting.count() - balancing;
            status.swapped += queue.waiting.swap.count;
            status.penalized += queue.waiting.penalized_count(now);
            status.balancing += balancing;
            status.expired += queue.expired;
            status.emptied += queue.emptied;
            status.peak.count = status.peak.count.max(queue.peak.count);
            status.peak.bytes = status.peak.bytes.max(queue.peak.bytes);
            let full_nanos = queue.full_nanos + full_since.map_or(0, |it| now - it);
            status.full_nanos = status.full_nanos.max(full_nanos);
            status.pressured_nanos = status
                .pressured_nanos
                .max(full_nanos + queue.hovering_nanos);
            status.last_full = status.last_full.max(if queue.full {
                Some(now)
            } else {
                queue.changed_at
            });
        }
        status
    }

    /// When NiFi's analytics last read the five-minute sums, as it does every 15 seconds.
    pub fn last_refresh(&self) -> Time {
        self.world.recorder.last_refresh
    }

    /// A connection on one node, as it stood then.
    pub fn at_last_refresh(&self, connection: usize, node: usize) -> Snapshot {
        let at = self.plan.place(node, connection).index;
        let (queued, recent) = self.world.recorder.notes[at].refreshed;
        let time = self.last_refresh();
        Snapshot {
            time,
            queued,
            recent,
        }
    }

    pub fn component(&self, index: usize, node: Option<usize>) -> ComponentStatus {
        let component = &self.plan.components[index];
        let mut status = ComponentStatus {
            run_status: component.status,
            activity: Activity::NotPrimary,
            ..ComponentStatus::default()
        };
        for node in self.nodes(node) {
            self.add_unit(&mut status, self.plan.unit(node, index));
        }
        if component.cpu_bound {
            status.recent_cpu_nanos = status
                .recent
                .task_nanos
                .saturating_sub(status.recent_waits.nanos());
            status.total_cpu_nanos = status
                .total
                .task_nanos
                .saturating_sub(status.total_waits.nanos());
        }
        let actor = self.plan.acting_for(index);
        if actor != index {
            let group = self.component(actor, node);
            (status.activity, status.seconds_in) = (group.activity, group.seconds_in);
            (status.held_by, status.last_held) = (group.held_by, group.last_held);
        }
        if let Behaviour::Source(source) = &component.behaviour {
            status.outside = source
                .outside
                .as_ref()
                .map(|it| self.world.outsides[it.0].status);
        }
        status
    }

    /// Whether a component, once started, runs on a node.
    pub fn runs_on(&self, component: usize, node: usize) -> bool {
        self.plan.components[component].runs_on(node)
    }

    /// Whether a full queue on this node keeps it from running there. One that can send to any of
    /// several relationships goes on while another has room.
    pub fn stops_for_full_output(&self, component: usize, node: usize) -> bool {
        let site = self.world.site(&self.plan, self.plan.unit(node, component));
        let needs_all = matches!(
            site.component.behaviour,
            Behaviour::DistributeLoad(Distribution::RoundRobin, _)
        );
        self.runs_on(component, node) && (needs_all || !self.world.tolerates_full_outputs(site))
    }

    fn add_unit(&self, status: &mut ComponentStatus, index: usize) {
        let (now, unit) = (self.now(), &self.world.units[index]);
        let work = self.world.recorder.work.read(index, &unit.meter);
        let from = window_start(now);
        let waits = self.world.recorder.waits.read(index, &unit.waits);
        let site = self.world.site(&self.plan, index);
        status.recent_waits += waits.recent;
        status.total_waits += waits.total;
        status.largest_session = status.largest_session.max(unit.largest_session);
        unit.add_seconds(&self.plan, now, waits.total, &mut status.seconds_in);
        status.recent += work.recent + spin_work(unit.spins.since(from));
        status.total += work.total + spin_work(unit.spins.total);
        let mut held = false;
        for task in &unit.tasks {
            match task.phase {
                Phase::Retired => continue,
                Phase::Running => status.active_threads += 1,
                Phase::Asleep(polling) => {
                    status.recent += spin_work(polling.spins(from, now));
                    status.total += spin_work(polling.spins(Time::ZERO, now));
                }
                _ => {}
            }
            let waiting = (task.session.as_ref()).and_then(|it| it.waits_until(site, now).1);
            status.activity = status.activity.min(waiting.unwrap_or(task.activity));
            held |= task.activity == Activity::Held;
        }
        if let Some((connection, seen)) = unit.last_hold {
            let seen = Some(if held { now } else { seen });
            if seen > status.last_held {
                (status.held_by, status.last_held) = (Some(connection), seen);
            }
        }
    }

    pub fn limit(&self, index: usize, node: Option<usize>) -> LimitStatus {
        let (plan, mut status) = (&self.plan, LimitStatus::default());
        let limit = &plan.limits[index];
        if limit.kind == LimitKind::Partitions {
            status.capacity = limit.capacity.into();
            for user in plan.document.users(&plan.document.limits[index].id) {
                let units = self.nodes(None).map(|node| {
                    &self.world.units[plan.unit(node, plan.components[user].runner.unwrap_or(user))]
                });
                for unit in units.filter(|it| it.running) {
                    status.used = status.capacity;
                    status.waiting += (plan.components[user].tasks - unit.timers) as u64;
                }
            }
            return status;
        }
        self.counted_limit(index, node)
    }

    pub(crate) fn counted_limit(&self, index: usize, node: Option<usize>) -> LimitStatus {
        let (plan, mut status) = (&self.plan, LimitStatus::default());
        for node in self.nodes(if plan.limits[index].kind.is_service() {
            node
        } else {
            Some(0)
        }) {
            self.world.limits[plan.limit_state(index, node)].add_to(&mut status, self.now());
        }
        status
    }

    pub fn node(&self, index: usize) -> NodeStatus {
        let node = &self.world.nodes[index];
        NodeStatus {
            active_threads: node.threads.used,
            waiting_tasks: node.threads.line.len() as u32,
            content_bytes: node.queued.bytes,
            heap: self.heap(index),
        }
    }

    pub fn demand(&self, node: usize) -> Demand {
        let node = &self.world.nodes[node];
        Demand {
            threads: u64::from(node.threads.used) + node.threads.line.len() as u64,
            cores: node.busy_cores.into(),
            disk: node.queued.bytes,
        }
    }

    pub fn totals(&self) -> Totals {
        let mut totals = self.world.ledger.totals();
        totals.outside = self.world.outside_total();
        self.world
            .nodes
            .iter()
            .for_each(|node| totals.queued += node.queued);
        totals
    }

    /// NiFi's List Queue: the first active FlowFiles, with the nodes taking turns.
    pub fn list_queue(&self, connection: usize) -> Vec<ListedFlowFile> {
        let now = self.now();
        let nodes = self.world.nodes.len();
        let mut places = vec![None; MAX_LISTED * nodes];
        for node in 0..nodes {
            let at = self.plan.place(node, connection);
            let mut waiting = self.world.queues[at.index].waiting.clone();
            waiting.head(now, at.connection);
            let active = (waiting.count() - waiting.swap.count).min(MAX_LISTED as u64) as usize;
            let flowfiles = waiting
                .iter()
                .flat_map(|batch| (0..batch.count).map(move |it| (batch.key + it, batch.traits)));
            for (position, (key, traits)) in flowfiles.take(active).enumerate() {
                places[position * nodes + node] = Some(ListedFlowFile {
                    position: position as u32 + 1,
                    node: node as u32,
                    key,
                    size: traits.size,
                    age: now - traits.entry,
                    lineage_duration: now - traits.lineage,
                    penalty_left: traits.penalized_until().since(now),
                    urgent: traits.urgent,
                });
            }
        }
        places.into_iter().flatten().take(MAX_LISTED).collect()
    }
}
