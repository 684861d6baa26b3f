//! What each queue and component did over a stretch of a run.

use headroom_flow::{Document, Time};
use headroom_sim::{Activity, ComponentStatus, ConnectionStatus, History, Simulation, Work};

use crate::{graph::Graph, runner::Watched, sample::Sample};
use headroom_engine::{Usage, shares};

/// A trend is not followed further ahead than this, in seconds.
const FURTHEST_PROJECTION: f64 = 365.0 * 86_400.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trend {
    Rising,
    /// It may swing, but it goes nowhere.
    Level,
    Falling,
}

/// The lowest and the highest level in each third of the window.
struct Course([(u64, u64); 3]);

impl Course {
    /// Each of `points` holds until the next, and `first` until the first.
    fn of(from: Time, to: Time, first: u64, points: &mut dyn Iterator<Item = (Time, u64)>) -> Self {
        let mut thirds = [(first, first); 3];
        let (mut at, mut held) = (0, first);
        for (time, level) in points {
            let third = ((time - from) / ((to - from) / 3 + 1)).min(2) as usize;
            thirds[at + 1..third.max(at) + 1].fill((held, held));
            (at, held) = (third, level);
            thirds[at] = (thirds[at].0.min(level), thirds[at].1.max(level));
        }
        thirds[at + 1..].fill((held, held));
        Self(thirds)
    }

    /// Troughs tell growth from swinging. Chance alone moves a level by the root of its `inflow`.
    fn trend(&self, inflow: u64) -> Trend {
        let [(low1, high1), (low2, _), (low3, high3)] = self.0;
        let chance = libm::sqrt(inflow as f64) / 2.0;
        if low1 < low2 && low2 < low3 && high1 < high3 && (low3 - low1) as f64 >= chance.max(2.0) {
            Trend::Rising
        } else if high3 < low1 {
            Trend::Falling
        } else {
            Trend::Level
        }
    }
}

/// Lag is known only at the samples, of which a short trial has two. So it is judged by rates: what
/// was read, against what arrived.
fn lag_trend(before: u64, now: u64, arrived: u64) -> Trend {
    let chance = (libm::sqrt(arrived as f64) as u64).max(2);
    if now >= before + chance {
        Trend::Rising
    } else if before >= now + chance {
        Trend::Falling
    } else {
        Trend::Level
    }
}

/// Rates are FlowFiles a second.
pub(crate) struct Queue {
    pub end: ConnectionStatus,
    pub inflow: f64,
    /// Taken for good by the destination: neither retried nor expired.
    pub passed: f64,

    pub expired: u64,
    /// The share of the time for which it was full.
    pub full: f64,
    pub trend: Trend,
    pub low: u64,
    pub high: u64,
    /// It has been full, and of late has not fallen below half of that.
    pub stays_high: bool,
    /// It is full, and nothing has left it since the last sample.
    pub frozen: bool,
    /// When it first filled, or when it will if it goes on like this.
    pub fills_at: Option<Time>,
}

pub(crate) struct Component {
    pub end: ComponentStatus,
    /// The share of its time in each activity, on the node where it idles least.
    shares: [f64; Activity::COUNT],
    pub node: usize,
    /// The share of its time for which it was held, on the node where that is highest.
    pub held: f64,
    /// It has nothing to do for much of the time on some other node.
    pub idles_elsewhere: bool,
    /// Of what waits outside NiFi.
    pub lag: Trend,
    pub lost: u64,
    /// What it would have to take for everything upstream to keep up, backlogs aside. For a source,
    /// what arrives, or what it would make if nothing held it.
    pub offered: f64,
    /// A backlog somewhere before it is shrinking.
    pub catches_up: bool,
}

impl Component {
    /// The share of its time for which a task holds a thread, at work or waiting for a shared limit.
    pub fn busy(&self) -> f64 {
        let busy = Activity::ALL.into_iter().filter(|it| it.holds_thread());
        busy.map(|it| self.share(it)).sum()
    }

    pub fn share(&self, activity: Activity) -> f64 {
        self.shares[activity as usize]
    }
}

pub(crate) struct Window<'a> {
    pub graph: &'a Graph,
    /// These two are as they stand at the end.
    pub document: &'a Document,
    pub simulation: &'a Simulation,
    pub samples: &'a [Sample],
    pub usage: &'a Usage,
    pub seconds: f64,
    pub queues: Vec<Queue>,
    pub steps: Vec<Component>,
}

impl<'a> Window<'a> {
    pub fn new(graph: &'a Graph, watched: &'a Watched) -> Self {
        let (samples, document) = (&watched.samples[..], watched.end.document());
        let mut window = Self {
            graph,
            document,
            simulation: &watched.end,
            samples,
            usage: &watched.usage,
            seconds: (watched.end.now() - samples[0].now()).max(1) as f64 / 1e9,
            queues: Vec::new(),
            steps: Vec::new(),
        };
        let queues = (0..document.connections.len()).map(|at| window.queue(at, &watched.history));
        window.queues = queues.collect();
        window.steps = (0..document.components.len())
            .map(|at| window.step(at))
            .collect();
        for fill in watched.history.fills().iter().rev() {
            window.queues[fill.connection].fills_at = Some(fill.time);
        }
        window.spread_demand();
        window
    }

    pub fn start(&self) -> &'a Sample {
        &self.samples[0]
    }

    pub fn end(&self) -> &'a Sample {
        &self.samples[self.samples.len() - 1]
    }

    pub fn nodes(&self) -> usize {
        self.document.cluster.nodes.len()
    }

    pub fn work(&self, at: usize) -> Work {
        self.steps[at].end.total - self.start().component(at, None).total
    }

    /// The mean number of threads that a component holds, over all the nodes.
    pub fn threads(&self, at: usize) -> f64 {
        self.work(at).task_nanos as f64 / 1e9 / self.seconds
    }

    /// The same for cores.
    pub fn cores(&self, at: usize) -> f64 {
        let before = self.start().component(at, None).total_cpu_nanos;
        self.steps[at].end.total_cpu_nanos.saturating_sub(before) as f64 / 1e9 / self.seconds
    }

    /// The mean number of threads in use on a node.
    pub fn busy_threads(&self) -> f64 {
        (0..self.steps.len())
            .map(|at| self.threads(at))
            .sum::<f64>()
            / self.nodes() as f64
    }

    pub fn busy_cores(&self) -> f64 {
        (0..self.steps.len()).map(|at| self.cores(at)).sum::<f64>() / self.nodes() as f64
    }

    fn queue(&self, at: usize, history: &History) -> Queue {
        let (start, end) = (
            self.start().connection(at, None),
            self.end().connection(at, None),
        );
        let (from, to) = (self.start().now(), self.end().now());
        let levels = history.levels(at);
        let levels = &levels[levels.partition_point(|it| it.time <= from)..];
        let points = levels.iter().map(|it| (it.time, it.queued.count));
        let course = Course::of(
            from,
            to,
            start.queued.count,
            &mut points.chain([(to, end.queued.count)]),
        );
        let entered = (end.total.input - start.total.input).count;
        let expired = (end.expired - start.expired).count;
        let dropped = expired + (end.emptied - start.emptied).count;
        let passed = (entered + start.queued.count).saturating_sub(end.queued.count + dropped);
        // However slowly it is fed, a queue from which nothing leaves is rising.
        let trend = match course.trend(entered) {
            Trend::Level if entered > 0 && passed + dropped == 0 && !end.full => Trend::Rising,
            trend => trend,
        };
        let just_before = || self.samples[self.samples.len() - 2].connection(at, None);
        Queue {
            end,
            inflow: entered as f64 / self.seconds,
            passed: passed as f64 / self.seconds,

            expired,
            full: end.full_nanos.saturating_sub(start.full_nanos) as f64 / 1e9 / self.seconds,
            trend,
            low: course.0.iter().fold(u64::MAX, |low, it| low.min(it.0)),
            high: course.0.iter().fold(0, |high, it| high.max(it.1)),
            stays_high: end.full_nanos > start.full_nanos
                && course.0[2].0 * 2 >= course.0[2].1.max(1),
            frozen: end.full
                && just_before().full
                && just_before().total.output == end.total.output,
            fills_at: (trend == Trend::Rising)
                .then(|| self.projection(at))
                .flatten(),
        }
    }

    /// The first node to reach either threshold decides.
    fn projection(&self, at: usize) -> Option<Time> {
        let connection = &self.document.connections[at];
        let left = |threshold: u64, before: u64, now: u64| {
            let growth = now
                .checked_sub(before)
                .filter(|&it| it > 0 && threshold > 0)?;
            Some(threshold.saturating_sub(now) as f64 / growth as f64 * self.seconds)
        };
        let on_node = |node| {
            let before = self.start().connection(at, Some(node)).queued;
            let now = self.end().connection(at, Some(node)).queued;
            [
                left(connection.object_threshold, before.count, now.count),
                left(connection.size_threshold.0, before.bytes, now.bytes),
            ]
        };
        let seconds = (0..self.nodes())
            .flat_map(on_node)
            .flatten()
            .reduce(f64::min)?;
        (seconds < FURTHEST_PROJECTION).then(|| self.end().now() + (seconds * 1e9) as u64)
    }

    fn step(&self, at: usize) -> Component {
        let status = |sample: &Sample, node| sample.component(at, node);
        let on = |node| shares(&status(self.start(), node), &status(self.end(), node));
        let idle = |it: &[f64; Activity::COUNT]| {
            it[Activity::Starved as usize] + it[Activity::NotPrimary as usize]
        };
        let nodes: Vec<_> = (0..self.nodes()).map(|node| on(Some(node))).collect();
        let node = (0..nodes.len()).min_by(|&a, &b| idle(&nodes[a]).total_cmp(&idle(&nodes[b])));
        let node = node.unwrap_or(0);
        let end = status(self.end(), None);
        let mut step = Component {
            end,
            shares: nodes[node],
            node,
            held: nodes
                .iter()
                .fold(0.0, |held, it| it[Activity::Held as usize].max(held)),
            idles_elsewhere: nodes.iter().any(|it| idle(it) > idle(&nodes[node]) + 0.25),
            lag: Trend::Level,
            lost: 0,
            offered: 0.0,
            catches_up: false,
        };
        if let Some((before, now)) = status(self.start(), None).outside.zip(end.outside) {
            let arrived = now.arrived - before.arrived;
            step.lag = lag_trend(before.waiting, now.waiting, arrived);
            step.lost = now.lost - before.lost;
            step.offered = arrived as f64 / self.seconds;
        } else if !self.graph.index.is_fed(at) {
            // A generator never makes up for the runs that it missed.
            let merged = on(None);
            let present = 1.0 - merged[Activity::NotPrimary as usize];
            let missed =
                merged[Activity::Held as usize] + merged[Activity::WaitingForThread as usize];
            step.offered = match self.throughput(at) {
                0.0 if missed > 0.0 => self.scheduled_rate(at).unwrap_or(0.0) * present,
                made => made * present / (present - missed).max(1e-6),
            };
        }
        step
    }
}
