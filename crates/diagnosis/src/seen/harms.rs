//! FlowFiles that NiFi shows failing, vanishing in a merge, or leaving it too early.

use headroom_flow::{
    Id, LimitKind, Processor, measurement,
    types::{Behaviour, Role},
};

use super::Seen;
use crate::{Cause, Evidence, Finding, Severity, graph::rejoins};

/// From this share on, FlowFiles that fail for good are a warning and no note.
const MANY_FAIL: f64 = 0.01;

impl Seen<'_> {
    pub(super) fn pool(&self, at: usize) -> Option<Id> {
        let (_, pool) = self
            .document
            .limit_of(self.processor(at)?, LimitKind::Pool)?;
        Some(pool.id.clone())
    }

    /// The most that any one connection got of a relationship. Nothing, if it has no connection.
    fn sent(&self, at: usize, relationship: &str) -> Option<f64> {
        let outputs = self.graph.index.outputs[at].iter();
        let carrying = outputs.filter(|&&it| self.document.connections[it].carries(relationship));
        carrying.map(|&it| self.counts(it)[0]).reduce(f64::max)
    }

    pub(super) fn bundles(&self, at: usize) -> Option<Finding> {
        let merge = self.processor(at)?;
        let behaviour = merge.spec().behaviour;
        if !matches!(
            behaviour,
            Behaviour::Merge | Behaviour::MergeRecords | Behaviour::Join
        ) {
            return None;
        }
        let taken = Some(self.work(at)?.input.count as f64).filter(|&it| it > 0.0)?;
        let made = self.sent(at, merge.spec().relationships.first()?)?;
        let (cause, severity, has, needs) = if rejoins(merge) {
            let lost = self.unmerged(at, taken, made)?;
            let cause = match self.graph.spreads_fragments(self.document, at) {
                Some(_) if made == 0.0 => Cause::FragmentsApart,
                Some(_) => Cause::SomeFragmentsApart,
                None if behaviour == Behaviour::Join
                    || self.age_explains(merge, made + taken * lost) =>
                {
                    Cause::BinsTimeOut
                }
                None => Cause::BinsEvict,
            };
            (cause, Severity::Error, lost, 0.0)
        } else {
            // The minimum of MergeRecord is in records, which NiFi does not count here.
            let least = merge
                .count(Role::MinEntries)
                .filter(|_| behaviour == Behaviour::Merge)? as f64;
            let bundle = Some(taken / made).filter(|&it| it < least / 2.0)?;
            match merge.text(Role::Grouping) {
                Some(_) if !self.age_explains(merge, made) => {
                    (Cause::SmallBundles, Severity::Warning, bundle, least)
                }
                _ => (Cause::AgedBundles, Severity::Info, bundle, least),
            }
        };
        Some(Finding {
            has,
            needs,
            evidence: vec![self.evidence(Evidence::Merged, self.id(at), taken, made)],
            ..Finding::new(cause, severity, vec![self.id(at).clone()])
        })
    }

    /// Whether Max Bin Age could have closed so many bins.
    fn age_explains(&self, merge: &Processor, closed: f64) -> bool {
        let bins =
            merge.count(Role::MaxBins).unwrap_or(1) * self.document.cluster.nodes.len() as u64;
        let rounds = |age: f64| self.measurement.seconds() / age.max(1.0) + 1.0;
        (merge.period(Role::MaxBinAge))
            .is_some_and(|age| closed <= bins as f64 * rounds(age.secs()))
    }

    /// The share of what a Defragment or a join took that is in no bundle, if that is beyond doubt.
    fn unmerged(&self, at: usize, taken: f64, made: f64) -> Option<f64> {
        let numbered = |it| {
            self.processor(it)
                .map_or(0, |it| it.workload.attributes.fragment_count)
        };
        let splits = |it| {
            self.processor(it)
                .is_some_and(|it| it.spec().behaviour == Behaviour::Split)
        };
        let origin = self
            .graph
            .nearest_before(at, &|it| numbered(it) > 0 || splits(it));
        let fragments = match origin {
            _ if !self.processor(at)?.defragments() => Some(2.0),
            Some(it) if splits(it) => {
                let parts = self.sent(it, self.processor(it)?.spec().relationships.first()?);
                parts
                    .zip(self.work(it))
                    .map(|(parts, work)| parts / work.input.count.max(1) as f64)
            }
            it => it.map(|it| numbered(it) as f64),
        };
        let reported = self.has_bulletin(at, measurement::Cause::MissingFragments);
        let lost = match fragments.filter(|&it| it >= 1.0) {
            _ if made == 0.0 => 1.0,
            Some(fragments) => 1.0 - (made + 1.0) * fragments / taken,
            None => 0.0,
        };
        // Files differ in their number of parts, so without a bulletin only a large gap counts.
        (reported || lost > 0.3).then_some(lost.max(1.0 / taken))
    }

    pub(super) fn failures(&self, at: usize) -> Option<Finding> {
        let (processor, work) = (self.processor(at)?, self.work(at)?);
        let spec = processor.spec();
        let only_fails = |&it: &usize| {
            let names = &self.document.connections[it].relationships;
            !names.is_empty() && names.iter().all(|it| spec.is_failure(it))
        };
        let outputs = self.graph.index.outputs[at].iter().copied();
        let worst = outputs
            .filter(only_fails)
            .max_by_key(|&it| self.counts(it)[0] as u64);
        let worst = worst.filter(|&it| self.counts(it)[0] > 0.0);
        let failed = worst
            .map(|it| self.counts(it)[0])
            .or_else(|| self.vanished(at))?;
        let all = match spec.behaviour {
            Behaviour::Wait => failed + self.sent(at, "success")?,
            // Each attempt passes a RetryFlowFile, so its own count says little of how many are given up.
            Behaviour::RetryFlowFile => self.first_attempts(at).unwrap_or(work.input.count as f64),
            _ => work.input.count as f64,
        }
        .max(failed);
        let returns = |queue: usize| {
            let next = self.graph.index.ends[queue].1;
            let ways = self.graph.after(next, &|_| false);
            next == at || ways.iter().any(|&it| self.graph.index.ends[it].1 == at)
        };
        let severity = if failed / all >= MANY_FAIL {
            Severity::Warning
        } else {
            Severity::Info
        };
        let pool = self
            .pool(at)
            .filter(|_| self.has_bulletin(at, measurement::Cause::PoolTimeout));
        let (cause, severity, kind) = match spec.behaviour {
            Behaviour::Wait => (Cause::WaitExpires, severity, Evidence::Expired),
            _ if pool.is_some() => (Cause::PoolTimeouts, Severity::Error, Evidence::Failed),
            _ if worst.is_some_and(returns) => {
                (Cause::RetriedFailures, Severity::Info, Evidence::Failed)
            }
            _ => (Cause::Failures, severity, Evidence::Failed),
        };
        Some(Finding {
            has: failed / all,
            queues: worst
                .map(|it| self.document.connections[it].id.clone())
                .into_iter()
                .collect(),
            evidence: vec![self.evidence(kind, self.id(at), failed, all)],
            ..Finding::new(
                cause,
                severity,
                pool.into_iter().chain([self.id(at).clone()]).collect(),
            )
        })
    }

    /// The FlowFiles that the step before a RetryFlowFile took, without those that came round again.
    fn first_attempts(&self, retry: usize) -> Option<f64> {
        let step = self.graph.index.ends[self.graph.feeds(retry).next()?].0;
        Some(self.work(step)?.input.count as f64 - self.sent(retry, "retry")?)
    }

    /// What a step took and sent nowhere, where only its failures are auto-terminated.
    fn vanished(&self, at: usize) -> Option<f64> {
        let (processor, work) = (self.processor(at)?, self.work(at)?);
        let spec = processor.spec();
        let outcomes = processor.outcomes().map(|name| self.sent(at, name));
        let passed: f64 = outcomes.sum::<Option<f64>>()?;
        let passed = passed.max(work.output.count as f64);
        // A step that takes a batch may make one FlowFile of it.
        let one_for_one =
            spec.is_known() && spec.behaviour == Behaviour::Step && work.tasks >= work.input.count;
        let gap = work.input.count as f64 - passed;
        let is_clear = gap > (0.02 * passed).max(3.0 * processor.schedule.concurrent_tasks as f64);
        (one_for_one && is_clear && self.graph.drops_failures(self.document, at)).then_some(gap)
    }
}
