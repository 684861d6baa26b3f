//! The FlowFiles that wait in a queue, in the order of `SwappablePriorityQueue`.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::swap::Swap;
use crate::{Amount, Availability, Time, flowfiles::Batch, plan::Connection};

/// FlowFiles in a swap file.
const SWAP_FILE: u64 = 10_000;

/// Only its count is serialised: see [`Waiting::is_plain`].
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Waiting {
    /// In the order of the prioritizers.
    #[serde(skip)]
    ready: VecDeque<Batch>,
    /// In the order in which their penalties end.
    #[serde(skip)]
    penalized: VecDeque<Batch>,
    /// FlowFiles that are not swapped.
    active: u64,
    #[serde(skip)]
    pub swap: Swap,
    /// What Wait passes over for now, with the earliest end first. NiFi's filter would reject each of
    /// them again on every trigger.
    #[serde(skip)]
    passed_over: VecDeque<(Time, Batch)>,
}

impl Waiting {
    /// Queues one batch of a commit that brings `committed` FlowFiles from this batch on.
    #[inline(always)]
    pub fn put(&mut self, batch: &Batch, committed: u64, connection: &Connection) {
        if self.swap.count > 0 || self.active.saturating_add(committed) >= connection.swap_threshold
        {
            self.swap.push(batch);
        } else {
            self.activate(batch, connection);
        }
    }

    #[inline(always)]
    fn activate(&mut self, batch: &Batch, connection: &Connection) {
        self.active += batch.count;
        if batch.traits.penalty == 0 {
            return self.make_ready(batch, connection);
        }
        if !self
            .penalized
            .back_mut()
            .is_some_and(|last| last.absorb(batch))
        {
            let place = self
                .penalized
                .partition_point(|it| it.traits.penalty <= batch.traits.penalty);
            self.penalized.insert(place, *batch);
        }
    }

    #[inline(always)]
    fn make_ready(&mut self, batch: &Batch, connection: &Connection) {
        match self.ready.back_mut() {
            Some(last) if last.order(batch, &connection.prioritizers).is_gt() => {
                self.insert(batch, connection)
            }
            Some(last) => {
                if !last.absorb(batch) {
                    self.ready.push_back(*batch);
                }
            }
            None => {
                // Most queues of a large flow never hold a second.
                self.ready.reserve_exact(1);
                self.ready.push_back(*batch);
            }
        }
    }

    #[inline(never)]
    fn insert(&mut self, batch: &Batch, connection: &Connection) {
        let place = self
            .ready
            .partition_point(|it| it.order(batch, &connection.prioritizers).is_le());
        if place == 0 || !self.ready[place - 1].absorb(batch) {
            self.ready.insert(place, *batch);
        }
    }

    /// Puts back in order what is ready, for when the prioritizers have changed.
    pub fn reorder(&mut self, connection: &Connection) {
        for batch in std::mem::take(&mut self.ready) {
            self.make_ready(&batch, connection);
        }
    }

    #[inline(always)]
    pub fn availability(&self, now: Time) -> Availability {
        if !self.ready.is_empty() {
            return Availability::FlowFileAvailable;
        }
        match self.penalized.front() {
            None if self.active == 0 && self.swap.count == 0 => Availability::ActiveQueueEmpty,
            Some(head) if head.traits.penalized_until() > now && self.passed_over.is_empty() => {
                Availability::HeadOfQueuePenalized
            }
            _ => Availability::FlowFileAvailable,
        }
    }

    /// When the first penalty ends.
    pub fn penalized_until(&self) -> Time {
        self.penalized
            .front()
            .map_or(Time::NEVER, |head| head.traits.penalized_until())
    }

    /// The batch that a read meets next.
    #[inline(always)]
    pub fn head(&mut self, now: Time, connection: &Connection) -> Option<&Batch> {
        if self.active == 0 || !self.penalized.is_empty() {
            self.refresh(now, connection);
        }
        self.ready.front()
    }

    /// Swaps in if nothing is active, and lifts the penalties that have ended.
    #[inline(never)]
    fn refresh(&mut self, now: Time, connection: &Connection) {
        if self.active == 0 {
            let file = SWAP_FILE.min(connection.swap_threshold);
            while let Some(batch) = self.swap.pop(file - self.active) {
                self.activate(&batch, connection);
            }
        }
        while let Some(mut batch) = self
            .penalized
            .pop_front_if(|head| head.traits.penalized_until() <= now)
        {
            batch.traits.penalty = 0;
            self.make_ready(&batch, connection);
        }
    }

    /// Takes up to `most` from the ready batch at `place`, which must exist.
    #[inline(always)]
    pub fn take(&mut self, place: usize, most: u64) -> Batch {
        let rest = &mut self.ready[place];
        let batch = rest.take(most);
        if rest.count == 0 {
            match place {
                // Clearing also rewinds the ring, so a short queue keeps to the same memory.
                0 if self.ready.len() == 1 => self.ready.clear(),
                0 => _ = self.ready.pop_front(),
                _ => _ = self.ready.remove(place),
            }
        }
        self.active -= batch.count;
        batch
    }

    /// Takes the first ready batch, which has expired, and any whole swap files of like FlowFiles that
    /// would follow it one by one.
    #[inline(never)]
    pub fn take_expired(&mut self, now: Time, connection: &Connection) -> Amount {
        let mut expired = self.take(0, u64::MAX).amount();
        let file = SWAP_FILE.min(connection.swap_threshold);
        let next = self.swap.spool().front();
        let follows = |batch: &&Batch| {
            self.active == 0
                && batch.traits.penalized_until() <= now
                && connection.has_expired(batch, now)
        };
        let count = next
            .filter(follows)
            .map_or(0, |batch| batch.count / file * file);
        expired += self.swap.pop(count).unwrap_or_default().amount();
        expired
    }

    pub fn ready(&self, place: usize) -> Option<&Batch> {
        self.ready.get(place)
    }

    /// Sets up to `most` of the first ready batch aside until `end`. They still count as available.
    pub fn pass_over(&mut self, most: u64, end: Time) {
        let batch = self.take(0, most);
        self.active += batch.count;
        let place = self.passed_over.partition_point(|it| it.0 <= end);
        self.passed_over.insert(place, (end, batch));
    }

    pub fn passed_over_until(&self) -> Time {
        self.passed_over.front().map_or(Time::NEVER, |it| it.0)
    }

    /// Puts back in their places those that were passed over until `now`.
    pub fn recall(&mut self, now: Time, connection: &Connection) {
        while let Some((_, batch)) = self.passed_over.pop_front_if(|it| it.0 <= now) {
            self.make_ready(&batch, connection);
        }
    }

    /// Drops every active FlowFile that has expired, penalised or not.
    pub fn sweep(&mut self, now: Time, connection: &Connection) -> Amount {
        let mut dropped = Amount::default();
        let mut stays = |batch: &Batch| {
            let expired = connection.has_expired(batch, now);
            if expired {
                dropped += batch.amount();
            }
            !expired
        };
        self.ready.retain(&mut stays);
        self.penalized.retain(&mut stays);
        self.passed_over.retain(|(_, batch)| stays(batch));
        self.active -= dropped.count;
        dropped
    }

    fn active_batches(&self) -> impl Iterator<Item = &Batch> {
        (self.passed_over.iter().map(|(_, batch)| batch))
            .chain(&self.ready)
            .chain(&self.penalized)
    }

    /// The active batches, then the swapped ones.
    pub fn iter(&self) -> impl Iterator<Item = Batch> {
        (self.active_batches().copied()).chain(self.swap.spool().iter())
    }

    /// As [`Batch::seen_waiting`].
    pub fn seen_waiting(&self) -> u64 {
        let active: u64 = self.active_batches().map(Batch::seen_waiting).sum();
        active + self.swap.seen_waiting
    }

    /// The lists that a checkpoint packs.
    pub fn lists(&self) -> [&VecDeque<Batch>; 2] {
        [&self.ready, &self.penalized]
    }

    pub fn lists_mut(&mut self) -> [&mut VecDeque<Batch>; 2] {
        [&mut self.ready, &mut self.penalized]
    }

    /// Whether those lists are all that it holds.
    pub fn is_plain(&self) -> bool {
        self.swap.count == 0 && self.passed_over.is_empty()
    }

    pub fn without_lists(&self) -> Self {
        Self {
            ready: VecDeque::new(),
            penalized: VecDeque::new(),
            active: self.active,
            swap: self.swap.clone(),
            passed_over: self.passed_over.clone(),
        }
    }

    pub fn count(&self) -> u64 {
        self.active + self.swap.count
    }

    pub fn penalized_count(&self, now: Time) -> u64 {
        let still = self
            .penalized
            .iter()
            .rev()
            .take_while(|batch| batch.traits.penalized_until() > now);
        still.map(|batch| batch.count).sum()
    }

    /// Roughly what a clone takes, in bytes.
    pub fn memory(&self) -> usize {
        (self.ready.len() + self.penalized.len() + self.passed_over.len()) * size_of::<Batch>()
            + self.swap.spool().memory()
    }
}
