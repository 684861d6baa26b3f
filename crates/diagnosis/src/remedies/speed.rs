//! Remedies that make a step pass more.

use headroom_flow::{LimitKind, LoadBalance, Period, Strategy, fields::Name};

use super::{Adviser, Remedy, each, together};
use crate::{Assumption, Setting, Statement, assumptions::size_is_unknown, window::Window};

/// Beyond this, more tasks are not advice that anyone should follow.
const MAX_TASKS: u64 = 64;

/// 1, 2 or 5 times a power of ten, at or below `seconds`.
fn round_period(seconds: f64) -> String {
    let nanos = (seconds * 1e9) as u64;
    let power = 10_u64.pow(nanos.max(1).ilog10());
    let digit = [5, 2, 1]
        .into_iter()
        .find(|it| nanos / power >= *it)
        .unwrap_or(0);
    Period::from_nanos(digit * power).to_string()
}

impl Adviser<'_> {
    /// How many times as fast the culprit has to be.
    fn load(&self) -> f64 {
        self.window.load(self.jam.culprit).clamp(1.0, 1e6)
    }

    /// Counts around the one that arithmetic asks for, and then larger ones.
    fn counts(&self, now: f64, most: u64) -> Vec<u64> {
        let needed = libm::ceil(now * self.load() * 0.97).max(now + 1.0) as u64;
        let mut counts = vec![needed, needed + 1, needed + needed / 2 + 1, needed * 2 + 2];
        counts.retain(|&it| it > now as u64 && it <= most);
        counts.dedup();
        counts
    }

    /// With the threads, the pool and the room that they need, and no more than the other system serves.
    pub fn tasks(&self) -> Remedy {
        let (window, at) = (self.window, self.jam.culprit);
        let (owner, field) = match window.stateless_group(at) {
            Some(group) => (&window.document.groups[group].id, Name::MaxConcurrentTasks),
            None if window.processor(at).is_some_and(|it| it.spec().serial) => {
                return Remedy::default();
            }
            None => (self.id(), Name::ConcurrentTasks),
        };
        let root = &window.document.root().id;
        let Some((tasks, threads)) = self
            .magnitude(owner, field)
            .zip(self.magnitude(root, Name::Threads))
        else {
            return Remedy::default();
        };
        let busy = window.busy_threads() + self.threads_elsewhere;
        // A task that waits for its schedule holds no thread meanwhile.
        let duty = match window.is_on_schedule(at) {
            true => window.steps[at].busy(),
            false => 1.0,
        };
        let step = |count: u64| {
            let extra = libm::round((count as f64 - tasks) * duty);
            let threads = (busy + extra > threads - 1.0)
                .then(|| self.set(root, Name::Threads, &((threads + extra) as u64).to_string()));
            let room = self.room_for_tasks(count).filter(|_| duty > 0.5);
            (self.set(owner, field, &count.to_string()).into_iter())
                .chain(self.connections(count - tasks as u64))
                .chain(room)
                .chain(threads.flatten())
                .collect()
        };
        let ceiling = self.most_useful_tasks().filter(|&it| it > tasks as u64);
        let mut counts = self.counts(tasks, ceiling.unwrap_or(MAX_TASKS).min(MAX_TASKS));
        counts.extend(ceiling.filter(|it| counts.is_empty() && *it <= MAX_TASKS));
        Remedy {
            steps: counts.into_iter().map(step).collect(),
            ..Remedy::default()
        }
    }

    /// The tasks on each node that a server, the partitions or the cores have work for.
    fn most_useful_tasks(&self) -> Option<u64> {
        let (window, at) = (self.window, self.jam.culprit);
        let processor = window
            .processor(at)
            .filter(|_| !window.is_on_schedule(at))?;
        let limits = [LimitKind::Server, LimitKind::Partitions]
            .map(|it| window.document.limit_of(processor, it));
        let nodes = if window.steps[at].idles_elsewhere {
            1
        } else {
            window.nodes_running(at)
        };
        let shares = limits
            .into_iter()
            .flatten()
            .map(|it| it.1.capacity.div_ceil(nodes));
        let cores = window.document.cluster.nodes[0].cores;
        shares
            .chain(processor.workload.cpu_bound.then_some(cores))
            .min()
    }

    /// A connection for each task that uses the culprit's pool, once there are `more` of them.
    fn connections(&self, more: u64) -> Option<Setting> {
        let processor = self.window.processor(self.jam.culprit)?;
        let (_, pool) = self.window.document.limit_of(processor, LimitKind::Pool)?;
        let tasks = Some(self.window.tasks_on(&pool.id) + more).filter(|&it| it > pool.capacity)?;
        self.set(&pool.id, Name::MaxTotalConnections, &tasks.to_string())
    }

    /// A larger pool, and then more tasks with it.
    pub fn pool(&self) -> Remedy {
        let mut remedy = together([self.connections(0)]);
        remedy.steps.extend(self.tasks().steps);
        remedy
    }

    /// A FlowFile in work still counts in its queue, so a low threshold would leave tasks idle.
    fn room_for_tasks(&self, tasks: u64) -> impl Iterator<Item = Setting> {
        let Window {
            graph, document, ..
        } = self.window;
        let feeds = graph
            .feeds(self.jam.culprit)
            .map(|it| &document.connections[it]);
        let tight = feeds.filter(move |it| (1..=tasks).contains(&it.object_threshold));
        tight
            .filter_map(move |it| self.set(&it.id, Name::ObjectThreshold, &(2 * tasks).to_string()))
    }

    /// A Run Duration saves only the cost of the commit.
    pub fn run_duration(&self) -> Remedy {
        let (window, at) = (self.window, self.jam.culprit);
        let unknown = size_is_unknown(window, at);
        let saves = window.processor(at).is_some_and(|it| {
            let (fitted, each) = (
                it.workload.task_time.secs(),
                it.workload.service_time.secs(),
            );
            // One measurement cannot tell the commit from the work, so only the usual cost of one counts.
            let commit = if unknown {
                fitted.min(it.spec().task_micros as f64 / 1e6)
            } else {
                fitted
            };
            it.schedule.run_duration.nanos() == 0 && commit * 10.0 > each
        });
        let durations = ["25 ms", "100 ms"].into_iter().filter(|_| saves);
        Remedy {
            assumes: unknown.then(|| Statement::new(Assumption::Size, self.id())),
            ..each(durations.map(|to| self.set(self.id(), Name::RunDuration, to)))
        }
    }

    pub fn schedule(&self) -> Remedy {
        let Some(schedule) = self
            .window
            .processor(self.jam.culprit)
            .map(|it| &it.schedule)
        else {
            return Remedy::default();
        };
        if schedule.strategy == Strategy::Cron {
            return each([self.set(self.id(), Name::SchedulingStrategy, "TIMER_DRIVEN")]);
        }
        let needed = schedule.period.secs() / self.load();
        let periods = [needed * 0.99, needed / 4.0, 0.0]
            .into_iter()
            .filter(|&it| it >= 0.001 || it == 0.0);
        let mut periods: Vec<_> = periods.map(round_period).collect();
        periods.dedup();
        each(
            periods
                .iter()
                .map(|to| self.set(self.id(), Name::RunSchedule, to)),
        )
    }

    pub fn threads(&self) -> Remedy {
        let root = &self.window.document.root().id;
        let now = self.magnitude(root, Name::Threads).unwrap_or(1.0);
        let counts = [1.25, 1.5, 2.0, 3.0, 5.0, 10.0]
            .map(|times| (libm::ceil(now * times) as u64).min(10_000));
        let mut counts = counts.to_vec();
        counts.dedup();
        each(
            counts
                .iter()
                .map(|count| self.set(root, Name::Threads, &count.to_string())),
        )
    }

    pub fn repair_node(&self) -> Remedy {
        let document = self.window.document;
        let fastest = document
            .cluster
            .nodes
            .iter()
            .fold(0.0, |speed, it| it.speed.max(speed));
        let field = Name::Speed.of(&(self.window.steps[self.jam.culprit].node + 1).to_string());
        each([Setting::of(
            document,
            &document.root().id,
            field,
            &fastest.to_string(),
        )])
    }

    pub fn stop_balancing(&self) -> Remedy {
        let connections = &self.window.document.connections;
        let balanced = self
            .jam
            .queues
            .iter()
            .filter(|&&it| connections[it].load_balance == LoadBalance::RoundRobin);
        together(
            balanced.map(|&it| self.set(self.queue(it), Name::LoadBalance, "DO_NOT_LOAD_BALANCE")),
        )
    }
}
