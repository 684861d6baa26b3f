//! Weighs a jam: how grave it is, and whether it rests on a guess.

use headroom_flow::{
    Figure, Id, Origin,
    types::{Behaviour, Role},
};

use crate::{
    Cause, Finding, Severity,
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
            Cause::SlowWork
            | Cause::ShortOfRoom
            | Cause::SlowNode
            | Cause::UnevenLoad
            | Cause::GroupGate
            | Cause::TooFewThreads => {
                doubts.rates || (self.pace_is_guessed(at) && !self.window.is_on_schedule(at))
            }
            Cause::SlowSource => assumes(at, Figure::Arrivals) || assumes(at, Figure::ServiceTime),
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
        let bites = queues().any(|it| it.full > 0.0) || step.lost > 0;
        let grows = queues().any(|it| it.trend == Trend::Rising);
        let assumed = self.is_assumed(jam);
        let severity = match jam.cause {
            _ if !jam.is_fault() => Severity::Info,
            Cause::Stopped | Cause::Disabled | Cause::Invalid if !(bites || grows) => {
                Severity::Info
            }
            Cause::MergeWaits | Cause::ThrottleUnderRate | Cause::GroupGate => Severity::Warning,
            _ if assumed => Severity::Warning,
            Cause::Stopped | Cause::Disabled | Cause::Invalid => Severity::Error,
            _ if bites => Severity::Error,
            _ => Severity::Warning,
        };
        let component = &window.document.components[at];
        let subjects = match jam.cause {
            Cause::Locked => window.graph.members(window.document, &jam.cycle),
            Cause::TooFewThreads | Cause::DiskFull => {
                vec![window.document.root().id.clone(), self.id(at)]
            }
            Cause::GroupGate => vec![component.group.clone(), self.id(at)],
            _ => vec![self.id(at)],
        };
        let passes = window.throughput(at);
        let (has, needs) = match jam.cause {
            Cause::ThrottleUnderRate => (window.share_of_rate(at).unwrap_or(0.0), 1.0),
            Cause::DiskFull => (self.disk(), 0.0),
            _ if self.flood(jam).is_some() => (passes, 0.0),
            _ => (passes, step.offered),
        };
        let mut finding = Finding {
            queues: self.queue_ids(&jam.queues),
            assumed,
            has,
            needs,
            node: step.idles_elsewhere.then_some(step.node),
            fills_at: queues().filter_map(|it| it.fills_at).min(),
            ..Finding::new(jam.cause, severity, subjects)
        };
        // No step could keep up with a flood, so one whose pace is a guess is not worth blaming.
        let merely_slow = matches!(
            jam.cause,
            Cause::SlowWork | Cause::ShortOfRoom | Cause::TooFewThreads
        );
        if let Some(source) = self
            .flood(jam)
            .filter(|_| merely_slow && self.pace_is_guessed(at))
        {
            finding.cause = Cause::Flood;
            finding.severity = Severity::Warning;
            finding.subjects = vec![self.id(source)];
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
