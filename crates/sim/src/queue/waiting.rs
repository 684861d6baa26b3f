//! The FlowFiles that wait in a queue, in the order of `SwappablePriorityQueue`.

use std::collections::VecDeque;

use super::swap::Swap;
use crate::{Amount, Availability, NEVER, flowfiles::Run, plan::Link};

/// FlowFiles in a swap file.
const SWAP_FILE: u64 = 10_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Waiting {
    /// In the order of the prioritizers.
    ready: VecDeque<Run>,
    /// In the order in which their penalties end.
    penalized: VecDeque<Run>,
    /// FlowFiles in those two.
    active: u64,
    pub swap: Swap,
}

impl Waiting {
    /// Queues one run of a commit that brings `batch` FlowFiles from this run on.
    #[inline(always)]
    pub fn put(&mut self, run: &Run, batch: u64, link: &Link) {
        if self.swap.count > 0 || self.active.saturating_add(batch) >= link.swap_threshold {
            self.swap.push(run);
        } else {
            self.activate(run, link);
        }
    }

    #[inline(always)]
    fn activate(&mut self, run: &Run, link: &Link) {
        self.active += run.count;
        if run.traits.penalty == 0 {
            return self.make_ready(run, link);
        }
        if !self
            .penalized
            .back_mut()
            .is_some_and(|last| last.absorb(run))
        {
            let place = self
                .penalized
                .partition_point(|it| it.traits.penalty <= run.traits.penalty);
            self.penalized.insert(place, *run);
        }
    }

    #[inline(always)]
    fn make_ready(&mut self, run: &Run, link: &Link) {
        match self.ready.back_mut() {
            Some(last) if last.order(run, &link.prioritizers).is_gt() => self.insert(run, link),
            Some(last) => {
                if !last.absorb(run) {
                    self.ready.push_back(*run);
                }
            }
            None => self.ready.push_back(*run),
        }
    }

    #[inline(never)]
    fn insert(&mut self, run: &Run, link: &Link) {
        let place = self
            .ready
            .partition_point(|it| it.order(run, &link.prioritizers).is_le());
        if place == 0 || !self.ready[place - 1].absorb(run) {
            self.ready.insert(place, *run);
        }
    }

    /// Puts back in order what is ready, for when the prioritizers have changed.
    pub fn reorder(&mut self, link: &Link) {
        for run in std::mem::take(&mut self.ready) {
            self.make_ready(&run, link);
        }
    }

    #[inline(always)]
    pub fn availability(&self, now: u64) -> Availability {
        if !self.ready.is_empty() {
            return Availability::FlowFileAvailable;
        }
        match self.penalized.front() {
            Some(head) if head.traits.penalty > now => Availability::HeadOfQueuePenalized,
            None if self.swap.count == 0 => Availability::ActiveQueueEmpty,
            _ => Availability::FlowFileAvailable,
        }
    }

    /// When the first penalty ends.
    pub fn penalized_until(&self) -> u64 {
        self.penalized
            .front()
            .map_or(NEVER, |head| head.traits.penalty)
    }

    /// The run that a read meets next.
    #[inline(always)]
    pub fn head(&mut self, now: u64, link: &Link) -> Option<&Run> {
        if self.active == 0 || !self.penalized.is_empty() {
            self.refresh(now, link);
        }
        self.ready.front()
    }

    /// Swaps in if nothing is active, and lifts the penalties that have ended.
    #[inline(never)]
    fn refresh(&mut self, now: u64, link: &Link) {
        if self.active == 0 {
            let file = SWAP_FILE.min(link.swap_threshold);
            while let Some(run) = self.swap.pop(file - self.active) {
                self.activate(&run, link);
            }
        }
        while let Some(mut run) = self
            .penalized
            .pop_front_if(|head| head.traits.penalty <= now)
        {
            run.traits.penalty = 0;
            self.make_ready(&run, link);
        }
    }

    /// Takes up to `most` from the ready run at `place`, which must exist.
    #[inline(always)]
    pub fn take(&mut self, place: usize, most: u64) -> Run {
        let rest = &mut self.ready[place];
        let run = rest.take(most);
        if rest.count == 0 {
            match place {
                // Clearing also rewinds the ring, so a short queue keeps to the same memory.
                0 if self.ready.len() == 1 => self.ready.clear(),
                0 => _ = self.ready.pop_front(),
                _ => _ = self.ready.remove(place),
            }
        }
        self.active -= run.count;
        run
    }

    /// Takes the first ready run, which has expired, and any whole swap files of like FlowFiles that
    /// would follow it one by one.
    #[inline(never)]
    pub fn take_expired(&mut self, now: u64, link: &Link) -> Amount {
        let mut expired = self.take(0, u64::MAX).amount();
        let file = SWAP_FILE.min(link.swap_threshold);
        let next = self.swap.iter().next();
        let follows = |run: &&Run| {
            self.active == 0 && run.traits.penalty <= now && link.has_expired(run, now)
        };
        let count = next
            .filter(follows)
            .map_or(0, |run| run.count / file * file);
        expired += self.swap.pop(count).unwrap_or_default().amount();
        expired
    }

    pub fn ready(&self, place: usize) -> Option<&Run> {
        self.ready.get(place)
    }

    /// Drops every active FlowFile that has expired, penalised or not.
    pub fn sweep(&mut self, now: u64, link: &Link) -> Amount {
        let mut dropped = Amount::default();
        for runs in [&mut self.ready, &mut self.penalized] {
            runs.retain(|run| {
                let expired = link.has_expired(run, now);
                if expired {
                    dropped += run.amount();
                }
                !expired
            });
        }
        self.active -= dropped.count;
        dropped
    }

    /// The active runs, then the swapped ones.
    pub fn iter(&self) -> impl Iterator<Item = &Run> {
        self.ready
            .iter()
            .chain(&self.penalized)
            .chain(self.swap.iter())
    }

    pub fn active_runs(&mut self) -> [&mut VecDeque<Run>; 2] {
        [&mut self.ready, &mut self.penalized]
    }

    pub fn count(&self) -> u64 {
        self.active + self.swap.count
    }

    pub fn penalized_count(&self, now: u64) -> u64 {
        let still = self
            .penalized
            .iter()
            .rev()
            .take_while(|run| run.traits.penalty > now);
        still.map(|run| run.count).sum()
    }

    pub fn runs(&self) -> usize {
        self.ready.len() + self.penalized.len() + self.swap.runs
    }

    pub fn memory(&self) -> usize {
        (self.ready.len() + self.penalized.len()) * size_of::<Run>() + self.swap.memory()
    }
}
