//! FlowFiles, held as batches of like ones.

use std::cmp::Ordering;

use headroom_flow::Prioritizer;

use crate::{Amount, MILLISECOND, Time, identity::Identity};

/// A batch whose FlowFiles draw separately is cut into at most this many pieces, to bound the cost.
const MAX_PIECES: u64 = 4_096;

/// What the FlowFiles of a batch have in common. Content and other attributes are not modelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Traits {
    /// When it was created.
    pub entry: Time,
    pub size: u64,
    /// When its oldest ancestor was created.
    pub lineage: Time,
    /// Nanoseconds until its penalty ends: in a queue from time 0, in a session from the commit.
    pub penalty: u64,
    /// When it joined its queue. Set only where a prioritizer reads it, since it keeps batches apart.
    pub enqueued: Time,
    /// How long it waited outside NiFi.
    pub lag_millis: u32,
    pub records: u32,
    pub identity: Identity,
    /// The second by which Wait or EnforceOrder first saw it, or 0.
    pub waiting_since: u32,
    /// How often it has gone round a loop or been tried again, so that each time has fresh draws.
    pub pass: u16,
    pub group: u16,
    /// Made by built-in retry.
    pub retries: u16,
    /// Counted by RetryFlowFile.
    pub attempts: u16,
    pub urgent: bool,
}

impl Traits {
    /// Where its latency counts from.
    pub fn arrived(&self) -> Time {
        self.lineage - u64::from(self.lag_millis) * MILLISECOND
    }

    /// When the penalty of a queued FlowFile ends.
    #[inline(always)]
    pub fn penalized_until(&self) -> Time {
        Time::from_nanos(self.penalty)
    }
}

/// The FlowFiles with the lineage keys from `key` to `key + count`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Batch {
    pub key: u64,
    pub count: u64,
    pub traits: Traits,
}

impl Batch {
    #[inline]
    pub fn amount(&self) -> Amount {
        let size = self.traits.size;
        let bytes = if self.count == 1 {
            size
        } else {
            size.saturating_mul(self.count)
        };
        Amount {
            count: self.count,
            bytes,
        }
    }

    /// How many of its FlowFiles a Wait or an EnforceOrder has looked at, and not let through.
    pub fn seen_waiting(&self) -> u64 {
        self.count * u64::from(self.traits.waiting_since > 0)
    }

    /// What the draws for its first FlowFile depend on.
    #[inline]
    pub fn draw_index(&self) -> u64 {
        self.key ^ u64::from(self.traits.pass) << 48
    }

    /// Splits off the first `count`, or all if there are no more.
    #[inline(always)]
    pub fn take(&mut self, count: u64) -> Self {
        let front = Self {
            count: count.min(self.count),
            ..*self
        };
        self.key += front.count;
        self.count -= front.count;
        front
    }

    /// Single FlowFiles, unless there are very many.
    pub fn pieces(mut self) -> impl Iterator<Item = Self> {
        let each = self.count.div_ceil(MAX_PIECES);
        std::iter::from_fn(move || (self.count > 0).then(|| self.take(each)))
    }

    /// Takes in `next` if it continues this batch.
    #[inline(always)]
    pub fn absorb(&mut self, next: &Self) -> bool {
        // Most neighbours differ in their age, so that is compared first.
        let continues = self.traits.entry == next.traits.entry
            && self.key + self.count == next.key
            && self.traits == next.traits;
        if continues {
            self.count += next.count;
        }
        continues
    }

    /// The order of a queue (`QueuePrioritizer`). NiFi leaves ties unspecified; we take the oldest.
    #[inline(always)]
    pub fn order(&self, other: &Self, prioritizers: &[Prioritizer]) -> Ordering {
        let (ours, theirs) = (&self.traits, &other.traits);
        for prioritizer in prioritizers {
            let order = match prioritizer {
                Prioritizer::FirstInFirstOut => ours.enqueued.cmp(&theirs.enqueued),
                Prioritizer::OldestFirst => ours.lineage.cmp(&theirs.lineage),
                Prioritizer::NewestFirst => theirs.lineage.cmp(&ours.lineage),
                Prioritizer::PriorityAttribute => theirs.urgent.cmp(&ours.urgent),
            };
            if order.is_ne() {
                return order;
            }
        }
        (ours.entry, self.key).cmp(&(theirs.entry, other.key))
    }
}

/// Adds a batch, bound for or taken from the queue `place`, to a list.
#[inline(always)]
pub(crate) fn append(list: &mut Vec<(usize, Batch)>, place: usize, batch: &Batch) {
    if let Some((at, last)) = list.last_mut()
        && *at == place
        && last.absorb(batch)
    {
        return;
    }
    list.push((place, *batch));
}
