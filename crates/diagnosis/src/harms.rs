//! What goes on hurting FlowFiles, though no queue need show it.

use headroom_flow::{LimitKind, types::Behaviour};
use headroom_sim::{BinReason, ClosedBins};

use crate::{Cause, graph::rejoins, jams::Jam, window::Window};

/// A share of the FlowFiles below this is left to the count of what was discarded.
pub(crate) const NOTABLE_HARM: f64 = 0.005;

impl Window<'_> {
    /// Each is a jam with no queues.
    pub(crate) fn harms(&self) -> Vec<Jam> {
        let harm = |at| {
            Some(Jam {
                cause: self.harm_at(at)?,
                culprit: at,
                queues: Vec::new(),
                cycle: Vec::new(),
            })
        };
        (0..self.steps.len()).filter_map(harm).collect()
    }

    pub(crate) fn harm_at(&self, at: usize) -> Option<Cause> {
        let processor = self.processor(at)?;
        let hurts = |cause: &Cause| self.harm(*cause, at) >= NOTABLE_HARM;
        if !rejoins(processor) {
            let evicts = self.harm(Cause::SmallBundles, at) > 0.5;
            let others = [Cause::PoolTimeouts, Cause::WaitExpires]
                .into_iter()
                .find(hurts);
            return evicts.then_some(Cause::SmallBundles).or(others);
        }
        let unfinished = [Cause::BinsEvict, Cause::BinsTimeOut]
            .into_iter()
            .find(hurts)?;
        Some(match self.graph.spreads_fragments(self.document, at) {
            Some(_) if self.harm(Cause::FragmentsApart, at) >= 1.0 => Cause::FragmentsApart,
            Some(_) => Cause::SomeFragmentsApart,
            None => unfinished,
        })
    }

    /// The share of a component's FlowFiles that a cause hurts.
    pub(crate) fn harm(&self, cause: Cause, at: usize) -> f64 {
        let share = |hurt: u64, all: u64| hurt as f64 / all.max(1) as f64;
        let closed = |reason| self.closed(at, reason);
        let binned = || BinReason::ALL.map(|it| closed(it).flowfiles).iter().sum();
        let unfinished = |reason| match closed(reason) {
            // A join puts what it evicts back in the queue.
            _ if reason == BinReason::Evicted && self.behaviour(at) == Some(Behaviour::Join) => 0,
            bins if bins.unfinished > 0 => bins.flowfiles,
            _ => 0,
        };
        match cause {
            Cause::BinsEvict => share(unfinished(BinReason::Evicted), binned()),
            Cause::BinsTimeOut => share(unfinished(BinReason::Age), binned()),
            Cause::FragmentsApart | Cause::SomeFragmentsApart => share(
                unfinished(BinReason::Evicted) + unfinished(BinReason::Age),
                binned(),
            ),
            Cause::SmallBundles => share(closed(BinReason::Evicted).bins, self.bundles(at)),
            Cause::PoolTimeouts => {
                let waits =
                    self.steps[at].end.total_waits - self.start().component(at, None).total_waits;
                let pool = self
                    .processor(at)
                    .and_then(|it| self.document.limit_of(it, LimitKind::Pool));
                let ran_out = pool.map_or(0, |(place, _)| {
                    self.end().limits[place].timed_out - self.start().limits[place].timed_out
                });
                let work = self.work(at);
                share(
                    waits.timed_out.min(ran_out),
                    work.input.count.max(work.tasks),
                )
            }
            Cause::WaitExpires => {
                let [before, now] =
                    [self.start(), self.end()].map(|it| it.controls[at].wait.unwrap_or_default());
                let expired = now.expired - before.expired;
                share(expired, expired + now.released - before.released)
            }
            _ => 0.0,
        }
    }

    fn closed(&self, at: usize, reason: BinReason) -> ClosedBins {
        let [before, now] = [self.start(), self.end()]
            .map(|it| it.controls[at].bins.unwrap_or_default().closed[reason as usize]);
        ClosedBins {
            bins: now.bins.saturating_sub(before.bins),
            flowfiles: now.flowfiles.saturating_sub(before.flowfiles),
            unfinished: now.unfinished.saturating_sub(before.unfinished),
        }
    }

    fn bundles(&self, at: usize) -> u64 {
        BinReason::ALL
            .map(|it| self.closed(at, it).bins)
            .iter()
            .sum()
    }

    /// The mean number of FlowFiles in a merge's bundles.
    pub(crate) fn bundle(&self, at: usize) -> f64 {
        let flowfiles: u64 = BinReason::ALL
            .map(|it| self.closed(at, it).flowfiles)
            .iter()
            .sum();
        flowfiles as f64 / self.bundles(at).max(1) as f64
    }

    /// The nearest split or merge before a step, which decides how many FlowFiles it gets.
    pub(crate) fn shaper(&self, at: usize) -> Option<usize> {
        let shapes = |it| {
            matches!(
                self.behaviour(it),
                Some(Behaviour::Split | Behaviour::Merge | Behaviour::MergeRecords)
            )
        };
        self.graph.nearest_before(at, &shapes)
    }

    /// The merge before a step, if it sends small bundles for lack of bins.
    pub(crate) fn evicting_merge(&self, at: usize) -> Option<usize> {
        (self.shaper(at)).filter(|&it| self.harm_at(it) == Some(Cause::SmallBundles))
    }
}
