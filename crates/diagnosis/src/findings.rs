//! Weighs a jam: how grave it is, and whether it rests on a guess.

use headroom_flow::{
    Figure, Id, LimitKind, Origin,
    types::{Behaviour, Role},
};

use crate::{
    Cause, Finding, Remark, Severity, Statement,
    graph::Doubts,
    jams::Jam,
    window::{Trend, Window},
};

pub(crate) struct Judge<'a> {
    pub window: &'a Window<'a>,
    pub doubts: Vec<Doubts>,
}

impl<'a> Judge<'a> {
    pub fn new(window: &'a Window<'a>) -> Self {
        let used = |at: usize| window.queues[at].end.peak.count > 0;
        Self {
            window,
            doubts: window.graph.doubts(window.document, &used),
        }
    }

    pub fn id(&self, component: usize) -> Id {
        self.window.document.components[component].id.clone()
    }

    pub fn queue_ids(&self, queues: &[usize]) -> Vec<Id> {
        queues
            .iter()
            .map(|&it| self.window.document.connections[it].id.clone())
            .collect()
    }

    /// Whether a component's own pace is a guess. A light step's is known only roughly.
    fn pace_is_guessed(&self, at: usize) -> bool {
        self.window.processor(at).is_some_and(|it| {
            it.workload.origin(Figure::ServiceTime) == Origin::Assumed
                && it
                    .period(Role::Pause)
                    .is_none_or(|pause| pause.nanos() == 0)
        })
    }

    /// The source that floods a jam, if one does.
    pub fn flood(&self, jam: &Jam) -> Option<usize> {
        let Window {
            graph, document, ..
        } = self.window;
        let mut sources = jam.queues.iter().map(|&it| graph.index.ends[it].0);
        sources.find(|&it| graph.floods(document, it))
    }

    /// The size of the machine, where the jam rests on it and nobody has given it.
    fn assumed_machine(&self, jam: &Jam) -> Option<Statement<Remark>> {
        let document = self.window.document;
        let (origins, node) = (document.cluster_origins(), &document.cluster.nodes[0]);
        let (remark, origin, count) = match jam.cause {
            Cause::TooFewThreads => (Remark::AssumedThreads, origins.threads, node.threads),
            Cause::TooFewCores => (Remark::AssumedCores, origins.cores, node.cores),
            _ => return None,
        };
        let statement = Statement::new(remark, &document.root().id);
        (origin == Origin::Assumed).then(|| statement.with(count as f64, 0.0))
    }

    /// The limit of this kind that a component uses.
    pub fn limit(&self, at: usize, kind: LimitKind) -> Option<Id> {
        let (_, limit) = self
            .window
            .document
            .limit_of(self.window.processor(at)?, kind)?;
        Some(limit.id.clone())
    }

    /// What the other system, or the machine, would have to be for the flow to keep up.
    fn needed_outside(&self, jam: &Jam) -> Option<Statement<Remark>> {
        let (window, at) = (self.window, jam.culprit);
        let capacity = |kind| {
            let (_, limit) = window.document.limit_of(window.processor(at)?, kind)?;
            Some((
                limit.capacity as f64,
                limit.capacity as f64 * window.load(at),
            ))
        };
        let (remark, (has, needs)) = match jam.cause {
            _ if self.flood(jam).is_some() => return None,
            Cause::OutsideLimit => (Remark::NeedsCalls, capacity(LimitKind::Server)?),
            Cause::TooFewPartitions => (Remark::NeedsPartitions, capacity(LimitKind::Partitions)?),
            Cause::TooFewCores => {
                let more = window.cores(at) * (window.load(at) - 1.0) / window.nodes() as f64;
                let cores = window.document.cluster.nodes[0].cores as f64;
                (Remark::NeedsCores, (cores, window.busy_cores() + more))
            }
            _ => return None,
        };
        let needs = libm::ceil(needs * 0.98).max(has + 1.0);
        Some(Statement::new(remark, &self.id(at)).with(has, needs))
    }

    pub fn is_assumed(&self, jam: &Jam) -> bool {
        let (at, doubts) = (jam.culprit, self.doubts[jam.culprit]);
        let ends = &self.window.graph.index.ends;
        let assumes = |at: usize, figure| {
            self.window
                .graph
                .assumed(self.window.document, at)
                .contains(&figure)
        };
        match jam.cause {
            Cause::Stopped | Cause::Disabled | Cause::Invalid | Cause::DeadEnd => doubts.routing,
            Cause::Locked => {
                doubts.routing
                    || jam
                        .cycle
                        .iter()
                        .any(|&it| assumes(ends[it].0, Figure::Routing))
            }
            Cause::MergeStalled => {
                let merge = self.window.processor(at);
                let by_size = merge
                    .and_then(|it| it.size(Role::MinSize))
                    .is_some_and(|it| it.0 > 0);
                let by_bytes = jam
                    .queues
                    .iter()
                    .any(|&it| self.window.queues[it].end.percent_bytes == Some(100));
                let by_parts = merge.is_some_and(|it| {
                    it.spec().behaviour == Behaviour::MergeRecords
                        || it.text(Role::MergeStrategy) == Some("Defragment")
                });
                doubts.routing
                    || (doubts.sizes && (by_size || by_bytes))
                    || (by_parts && (doubts.rates || doubts.sizes))
            }
            _ if self.assumed_machine(jam).is_some() => true,
            Cause::FragmentsApart | Cause::SomeFragmentsApart => doubts.routing,
            Cause::BinsEvict | Cause::BinsTimeOut | Cause::WaitExpires => {
                let before = self.window.graph.before(at, &|_| false);
                doubts.rates || before.iter().any(|&it| self.pace_is_guessed(ends[it].0))
            }
            Cause::SlowWork
            | Cause::PoolExhausted
            | Cause::PoolTimeouts
            | Cause::OutsideLimit
            | Cause::TooFewCores
            | Cause::StatelessTasks
            | Cause::ShortOfRoom
            | Cause::SlowNode
            | Cause::UnevenLoad
            | Cause::GroupGate
            | Cause::TooFewThreads => {
                doubts.rates || (self.pace_is_guessed(at) && !self.window.is_on_schedule(at))
            }
            Cause::SlowSource | Cause::TooFewPartitions => {
                assumes(at, Figure::Arrivals) || assumes(at, Figure::ServiceTime)
            }
            Cause::DiskFull => doubts.rates || doubts.sizes || assumes(at, Figure::Size),
            Cause::Retrying => doubts.rates || assumes(at, Figure::Routing),
            _ => doubts.rates,
        }
    }

    /// The finding for a jam, without fixes.
    pub fn finding(&self, jam: &Jam) -> Finding {
        let window = self.window;
        let (at, step) = (jam.culprit, &window.steps[jam.culprit]);
        let queues = || jam.queues.iter().map(|&it| &window.queues[it]);
        let bites = queues().any(|it| it.full > 0.0) || step.lost > 0 || window.falls_behind(at);
        let grows = queues().any(|it| it.trend == Trend::Rising);
        let assumed = self.is_assumed(jam);
        let severity = match jam.cause {
            _ if !jam.is_fault() => Severity::Info,
            Cause::Stopped | Cause::Disabled | Cause::Invalid if !(bites || grows) => {
                Severity::Info
            }
            Cause::MergeWaits
            | Cause::ThrottleUnderRate
            | Cause::GroupGate
            | Cause::AwaitsOrder
            | Cause::WaitExpires
            | Cause::SmallBundles => Severity::Warning,
            _ if assumed => Severity::Warning,
            Cause::Stopped | Cause::Disabled | Cause::Invalid => Severity::Error,
            cause if bites || cause.is_harm() || cause.is_stuck() => Severity::Error,
            _ => Severity::Warning,
        };
        let component = &window.document.components[at];
        let subjects = match jam.cause {
            Cause::Locked => window.graph.members(window.document, &jam.cycle),
            Cause::TooFewThreads | Cause::DiskFull => {
                vec![window.document.root().id.clone(), self.id(at)]
            }
            Cause::GroupGate => vec![component.group.clone(), self.id(at)],
            Cause::StatelessTasks => {
                let group = window
                    .stateless_group(at)
                    .map(|it| window.document.groups[it].id.clone());
                group.into_iter().chain([self.id(at)]).collect()
            }
            Cause::PoolExhausted | Cause::PoolTimeouts => {
                let pool = self.limit(at, LimitKind::Pool);
                pool.into_iter().chain([self.id(at)]).collect()
            }
            _ => vec![self.id(at)],
        };
        let passes = window.throughput(at);
        let (has, needs) = match jam.cause {
            Cause::ThrottleUnderRate => (window.share_of_rate(at).unwrap_or(0.0), 1.0),
            Cause::DiskFull => (self.disk(), 0.0),
            Cause::SmallBundles => (window.bundle(at), 0.0),
            Cause::FragmentsApart => (1.0, 0.0),
            cause if cause.is_harm() => (window.harm(cause, at), 0.0),
            _ if self.flood(jam).is_some() => (passes, 0.0),
            _ => (passes, step.offered),
        };
        let mut finding = Finding {
            queues: self.queue_ids(&jam.queues),
            assumed,
            remarks: (self
                .needed_outside(jam)
                .into_iter()
                .chain(self.assumed_machine(jam)))
            .collect(),
            has,
            needs,
            node: step.idles_elsewhere.then_some(step.node),
            fills_at: queues().filter_map(|it| it.fills_at).min(),
            ..Finding::new(jam.cause, severity, subjects)
        };
        // No step could keep up with a flood, so one whose pace is a guess is not worth blaming.
        let merely_slow = matches!(
            jam.cause,
            Cause::SlowWork | Cause::ShortOfRoom | Cause::TooFewThreads | Cause::TooFewCores
        );
        if let Some(source) = self
            .flood(jam)
            .filter(|_| merely_slow && self.pace_is_guessed(at))
        {
            finding.cause = Cause::Flood;
            finding.severity = Severity::Warning;
            finding.subjects = vec![self.id(source)];
            finding.remarks.clear();
        } else if let Some(merge) = window
            .evicting_merge(at)
            .filter(|_| jam.cause == Cause::SlowWork)
        {
            // The step is slow only because it gets many small bundles.
            finding
                .remarks
                .push(Statement::new(Remark::SlowsNext, &self.id(at)).with(has, 0.0));
            (finding.cause, finding.has) = (Cause::SmallBundles, window.bundle(merge));
            finding.subjects.insert(0, self.id(merge));
        }
        finding
    }

    pub fn disk(&self) -> f64 {
        self.window
            .document
            .cluster
            .content_disk
            .map_or(0.0, |it| it.0 as f64)
    }
}
