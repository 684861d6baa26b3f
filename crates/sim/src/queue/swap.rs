//! The swapped part of a queue.

use crate::{flowfiles::Batch, spool::Spool};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Swap {
    spool: Spool,
    pub count: u64,
    /// As [`Batch::seen_waiting`], so that a report need not unpack them all.
    pub seen_waiting: u64,
}

impl Swap {
    #[inline(never)]
    pub fn push(&mut self, batch: &Batch) {
        self.count += batch.count;
        self.seen_waiting += batch.seen_waiting();
        self.spool.push(batch);
    }

    /// Takes up to `most` of the oldest batch.
    pub fn pop(&mut self, most: u64) -> Option<Batch> {
        let batch = self.spool.pop(most)?;
        self.count -= batch.count;
        self.seen_waiting -= batch.seen_waiting();
        Some(batch)
    }

    pub fn spool(&self) -> &Spool {
        &self.spool
    }
}
