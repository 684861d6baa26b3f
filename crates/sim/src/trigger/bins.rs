//! The bins of a merge (`Bin`, `BinManager`, `RecordBin`).

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Amount, BinReason, Time,
    flowfiles::{Batch, append},
    plan::{Merge, Merger},
};

/// A bin that meets its minimums counts as full once it has refused more than this in a row.
const MAX_REFUSALS: u64 = 5;

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Bin {
    key: u64,
    created: Time,
    /// By connection.
    pub batches: Vec<(usize, Batch)>,
    pub amount: Amount,
    /// FlowFiles, or for MergeRecord their records.
    entries: u64,
    /// How many FlowFiles make it whole, under the Defragment strategy or in a join.
    parts: Option<u64>,
    refusals: u64,
}

impl Merge {
    /// What the first FlowFile of a batch adds to a bin's entries.
    fn weight(&self, batch: &Batch) -> u64 {
        match self.merger {
            Merger::Record => batch.traits.records.max(1).into(),
            _ => 1,
        }
    }

    /// A FlowFile whose fragment attributes we do not know is a whole by itself.
    fn parts(&self, batch: &Batch) -> Option<u64> {
        match self.merger {
            Merger::Join { .. } => Some(2),
            _ => self
                .defragment
                .then(|| batch.traits.identity.fragments.max(1).into()),
        }
    }

    fn key(&self, batch: &Batch) -> u64 {
        let traced = !batch.is_untraceable(self.correlation);
        let value = if traced {
            batch.value_of(self.correlation)
        } else {
            0
        };
        self.parts(batch).unwrap_or(0) << 32 | u64::from(value)
    }
}

impl Bin {
    pub fn is_unfinished(&self) -> bool {
        self.parts.is_some_and(|parts| self.amount.count < parts)
    }

    fn is_enough(&self, merge: &Merge) -> bool {
        match self.parts {
            Some(_) => !self.is_unfinished(),
            None => self.entries >= merge.min_entries && self.amount.bytes >= merge.min_size,
        }
    }

    fn is_full(&self, merge: &Merge) -> bool {
        let at_maximum = self.entries >= merge.max_entries || self.amount.bytes >= merge.max_size;
        match (self.parts, merge.merger) {
            (Some(_), _) => self.is_enough(merge),
            (None, Merger::Record) => at_maximum && self.is_enough(merge),
            _ => at_maximum || (self.refusals > MAX_REFUSALS && self.is_enough(merge)),
        }
    }

    /// The first moment at which it is older than Max Bin Age.
    fn deadline(&self, merge: &Merge) -> Time {
        self.created + merge.max_age + 1
    }

    /// The minimums are enough only in a trigger that binned nothing new, which is `relaxed`.
    fn readiness(&self, merge: &Merge, now: Time, relaxed: bool) -> Option<BinReason> {
        if self.is_full(merge) {
            Some(BinReason::Full)
        } else if relaxed && self.is_enough(merge) {
            Some(BinReason::Minimum)
        } else {
            (now >= self.deadline(merge)).then_some(BinReason::Age)
        }
    }

    /// How many FlowFiles like these it takes. MergeRecord takes them until it is full, and so may
    /// pass its maximums. For MergeContent, only an empty bin takes one that is too large.
    fn room(&self, merge: &Merge, batch: &Batch) -> u64 {
        let size = batch.traits.size;
        let to_entries = |entries: u64| {
            entries
                .saturating_sub(self.entries)
                .div_ceil(merge.weight(batch))
        };
        let to_bytes = |bytes: u64| match bytes.saturating_sub(self.amount.bytes) {
            0 => 0,
            _ if size == 0 => u64::MAX,
            left => left.div_ceil(size),
        };
        match (self.parts, merge.merger) {
            (Some(parts), _) => parts - self.amount.count,
            (None, Merger::Record) => (to_entries(merge.max_entries).min(to_bytes(merge.max_size)))
                .max(to_entries(merge.min_entries))
                .max(to_bytes(merge.min_size))
                .max(1),
            _ => {
                let left = merge.max_size.saturating_sub(self.amount.bytes);
                let fit =
                    to_entries(merge.max_entries).min(left.checked_div(size).unwrap_or(u64::MAX));
                fit.max(self.batches.is_empty().into())
            }
        }
    }

    /// Takes as much of a batch as fits, up to `most`.
    fn offer(&mut self, merge: &Merge, connection: usize, batch: &mut Batch, most: u64) {
        let taken = batch.take(self.room(merge, batch).min(most));
        if taken.count > 0 {
            append(&mut self.batches, connection, &taken);
            self.amount += taken.amount();
            self.entries += taken.count * merge.weight(&taken);
            self.refusals = 0;
        }
        self.refusals += batch.count;
    }
}

/// A join can have ten thousand open, so no trigger looks at them all.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Bins {
    /// By number, which is by age.
    open: BTreeMap<u64, Bin>,
    /// Each bin's key and number.
    by_key: BTreeSet<(u64, u64)>,
    /// Those that are full or meet their minimums.
    filled: BTreeSet<u64>,
    opened: u64,
}

impl Bins {
    pub fn len(&self) -> usize {
        self.open.len()
    }

    pub fn batches(&self) -> impl Iterator<Item = &(usize, Batch)> {
        self.open.values().flat_map(|bin| &bin.batches)
    }

    pub fn memory(&self) -> usize {
        self.len() * size_of::<Bin>() + self.batches().count() * size_of::<(usize, Batch)>()
    }

    /// For when the minimums or maximums have changed.
    pub fn reconsider(&mut self, merge: &Merge) {
        let filled = self
            .open
            .iter()
            .filter(|(_, bin)| bin.is_enough(merge) || bin.is_full(merge));
        self.filled = filled.map(|(&number, _)| number).collect();
    }

    /// The oldest bin for a key from the number `from` on, or else a new one.
    fn bin_for(&mut self, merge: &Merge, now: Time, batch: &Batch, from: u64) -> u64 {
        let key = merge.key(batch);
        if let Some(&(_, number)) = self.by_key.range((key, from)..=(key, u64::MAX)).next() {
            return number;
        }
        self.opened += 1;
        let bin = Bin {
            key,
            created: now,
            parts: merge.parts(batch),
            ..Bin::default()
        };
        self.open.insert(self.opened, bin);
        self.by_key.insert((key, self.opened));
        self.opened
    }

    fn offer(
        &mut self,
        number: u64,
        merge: &Merge,
        connection: usize,
        batch: &mut Batch,
        most: u64,
    ) {
        if let Some(bin) = self.open.get_mut(&number) {
            bin.offer(merge, connection, batch, most);
            if bin.is_enough(merge) || bin.is_full(merge) {
                self.filled.insert(number);
            }
        }
    }

    fn remove(&mut self, number: u64) -> Option<Bin> {
        let bin = self.open.remove(&number)?;
        self.by_key.remove(&(bin.key, number));
        self.filled.remove(&number);
        Some(bin)
    }

    pub(super) fn remove_oldest(&mut self) -> Option<Bin> {
        self.remove(*self.open.first_key_value()?.0)
    }

    /// Bins FlowFiles of one key as `BinManager` does, which closes nothing meanwhile.
    pub(super) fn add(&mut self, merge: &Merge, now: Time, connection: usize, mut batch: Batch) {
        let mut from = 0;
        while batch.count > 0 {
            let number = self.bin_for(merge, now, &batch, from);
            self.offer(number, merge, connection, &mut batch, u64::MAX);
            from = number + 1;
        }
    }

    /// Bins some FlowFiles of one key as `RecordBinManager` does, and returns a bin that this closes.
    pub(super) fn add_records(
        &mut self,
        merge: &Merge,
        now: Time,
        connection: usize,
        batch: &mut Batch,
    ) -> Option<(Bin, BinReason)> {
        let number = self.bin_for(merge, now, batch, 0);
        // The first FlowFile decides whether the oldest bin must go, and one more closes an old bin.
        let bin = &self.open[&number];
        let is_new = bin.batches.is_empty();
        let most = if is_new || now >= bin.deadline(merge) {
            1
        } else {
            u64::MAX
        };
        self.offer(number, merge, connection, batch, most);
        match self.open[&number].readiness(merge, now, false) {
            Some(reason) => Some((self.remove(number)?, reason)),
            None if is_new && self.len() > merge.max_bins => {
                Some((self.remove_oldest()?, BinReason::Evicted))
            }
            None => None,
        }
    }

    /// When the oldest is older than Max Bin Age.
    pub(super) fn deadline(&self, merge: &Merge) -> Option<Time> {
        Some(self.open.first_key_value()?.1.deadline(merge))
    }

    /// Whether a trigger that binned nothing would close one.
    pub(super) fn any_ready(&self, merge: &Merge, now: Time) -> bool {
        !self.filled.is_empty() || self.deadline(merge).is_some_and(|deadline| now >= deadline)
    }

    /// Oldest first.
    pub(super) fn remove_ready(
        &mut self,
        merge: &Merge,
        now: Time,
        relaxed: bool,
    ) -> Vec<(Bin, BinReason)> {
        let old = self
            .open
            .iter()
            .take_while(|(_, bin)| now >= bin.deadline(merge));
        let mut numbers: Vec<u64> = old.map(|(&number, _)| number).collect();
        numbers.extend(
            self.filled
                .range(numbers.last().map_or(0, |last| last + 1)..),
        );
        let ready = |number| {
            let reason = self.open[&number].readiness(merge, now, relaxed)?;
            Some((self.remove(number)?, reason))
        };
        numbers.into_iter().filter_map(ready).collect()
    }
}
