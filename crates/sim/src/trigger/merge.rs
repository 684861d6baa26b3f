//! MergeContent and MergeRecord (`BinFiles`, `BinManager`, `Bin`).
//!
//! A binned FlowFile is unacknowledged, so it goes on counting in its input queue.

use crate::{
    Activity, Amount, Time,
    flowfiles::{Batch, Traits, append},
    ledger::Fate,
    plan::Merge,
    scheduler::MIN_TRIGGER_TIME,
    session::Session,
    sleep::{Idle, Poll},
    world::{Site, World},
};

/// A bin that meets its minimums counts as full once it has refused more than this in a row.
const MAX_REFUSALS: u64 = 5;

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Bin {
    key: u32,
    created: Time,
    /// By connection.
    batches: Vec<(usize, Batch)>,
    amount: Amount,
    /// FlowFiles, or for MergeRecord their records.
    entries: u64,
    /// `fragment.count`, under the Defragment strategy.
    fragments: Option<u64>,
    refusals: u64,
}

impl Bin {
    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.batches.len() * size_of::<(usize, Batch)>()
    }

    fn is_enough(&self, merge: &Merge) -> bool {
        match self.fragments {
            Some(fragments) => self.amount.count >= fragments,
            None => self.entries >= merge.min_entries && self.amount.bytes >= merge.min_size,
        }
    }

    fn is_full(&self, merge: &Merge) -> bool {
        match self.fragments {
            Some(_) => self.is_enough(merge),
            None => {
                self.entries >= merge.max_entries
                    || self.amount.bytes >= merge.max_size
                    || (self.refusals > MAX_REFUSALS && self.is_enough(merge))
            }
        }
    }

    /// The first moment at which it is older than Max Bin Age.
    fn deadline(&self, merge: &Merge) -> Time {
        self.created + merge.max_age + 1
    }

    /// The minimums are enough only in a trigger that binned nothing new.
    fn is_ready(&self, merge: &Merge, now: Time, relaxed: bool) -> bool {
        self.is_full(merge) || (relaxed && self.is_enough(merge)) || now >= self.deadline(merge)
    }

    /// Takes as much of a batch as fits. An empty bin takes one FlowFile of any size.
    fn offer(&mut self, merge: &Merge, connection: usize, batch: &mut Batch) {
        let weight = if merge.by_records {
            batch.traits.records.max(1).into()
        } else {
            1
        };
        let room = merge.max_size.saturating_sub(self.amount.bytes);
        let by_size = match batch.traits.size {
            0 => u64::MAX,
            size if merge.by_records => room.div_ceil(size),
            size => room / size,
        };
        let fit = match self.fragments {
            Some(fragments) => fragments - self.amount.count,
            None => merge
                .max_entries
                .saturating_sub(self.entries)
                .div_ceil(weight)
                .min(by_size),
        };
        let taken = batch.take(fit.max(self.batches.is_empty().into()));
        if taken.count > 0 {
            append(&mut self.batches, connection, &taken);
            self.amount += taken.amount();
            self.entries += taken.count * weight;
            self.refusals = 0;
        }
        self.refusals += batch.count;
    }
}

fn place(bins: &mut Vec<Bin>, merge: &Merge, now: Time, connection: usize, mut batch: Batch) {
    let key = match batch.traits {
        traits if merge.defragment => traits.fragment,
        traits if merge.grouped => traits.group.into(),
        _ => 0,
    };
    for bin in bins.iter_mut().filter(|bin| bin.key == key) {
        bin.offer(merge, connection, &mut batch);
        if batch.count == 0 {
            return;
        }
    }
    while batch.count > 0 {
        let fragments = merge
            .defragment
            .then(|| batch.traits.fragments.max(1).into());
        let mut bin = Bin {
            key,
            created: now,
            fragments,
            ..Bin::default()
        };
        bin.offer(merge, connection, &mut batch);
        bins.push(bin);
    }
}

impl Session {
    fn bundle(&mut self, site: Site, now: Time, bin: Bin) {
        let component = site.component;
        let incomplete = bin
            .fragments
            .is_some_and(|fragments| bin.amount.count < fragments);
        let failure = component.failure.filter(|_| incomplete || component.outage);
        let first = bin.batches[0].1;
        let mut bundle = Batch {
            key: component.draws.key(first.draw_index()),
            count: 1,
            traits: Traits {
                entry: now,
                size: (bin.amount.bytes as f64 * component.content.size_factor + 0.5) as u64,
                lineage: Time::NEVER,
                group: first.traits.group,
                ..Traits::default()
            },
        };
        for (connection, mut batch) in bin.batches {
            let made = &mut bundle.traits;
            if batch.traits.lineage < made.lineage {
                (made.lineage, made.lag_millis) = (batch.traits.lineage, batch.traits.lag_millis);
            }
            let records = batch
                .count
                .saturating_mul(batch.traits.records.max(1).into());
            made.records = made
                .records
                .saturating_add(u32::try_from(records).unwrap_or(u32::MAX));
            self.consume(site, connection, &mut batch);
            match failure.or(component.original) {
                Some(relationship) => self.send(site, relationship, &batch),
                None => self.record(Fate::Replaced, &batch),
            }
        }
        if failure.is_none() {
            self.write(site, &bundle);
            self.record(Fate::Derived, &bundle);
            self.send(site, component.routes[0].0, &bundle);
        }
    }
}

impl World {
    pub(super) fn merge_idles(&self, site: Site, merge: &Merge) -> Option<Idle> {
        let bins = &self.units[site.unit].state.bins;
        let inputs = self.pollable(site);
        let due = bins.len() > merge.max_bins
            || bins.iter().any(|bin| bin.is_ready(merge, self.now, true));
        if due || self.has_readable(site, inputs) {
            return None;
        }
        let (why, until) = self.why_unreadable(site, inputs);
        let oldest = bins
            .first()
            .map(|bin| (Activity::Binning, bin.deadline(merge).min(until)));
        Some(Idle::new(Poll::Yield, oldest.unwrap_or((why, until))))
    }

    pub(super) fn merge(&mut self, site: Site, session: &mut Session, merge: &Merge) {
        let mut bins = std::mem::take(&mut self.units[site.unit].state.bins);
        let mut binned = false;
        while bins.len() <= merge.max_bins && self.has_readable(site, self.pollable(site)) {
            let mut reading = self.start_reading(site, if merge.by_records { 250 } else { 1_000 });
            while let Some((connection, batch)) = self.read(site, &mut reading) {
                session.spend(site.component, &batch);
                place(&mut bins, merge, self.now, connection, batch);
                binned = true;
            }
            self.effort += 1;
        }

        let count = bins.len();
        let ready = bins.extract_if(.., |bin| bin.is_ready(merge, self.now, !binned));
        // Bundles are made one after another, and queue in that order.
        for (bin, turn) in ready.zip(0..) {
            session.bundle(site, self.now + turn.min(MIN_TRIGGER_TIME), bin);
        }
        if bins.len() == count && count > merge.max_bins {
            session.bundle(site, self.now, bins.remove(0));
        } else if merge.by_records && !binned {
            session.yield_for = site.component.yield_duration;
            session.yield_reason = Some(if bins.is_empty() {
                Activity::Starved
            } else {
                Activity::Binning
            });
        }
        self.units[site.unit].state.bins = bins;
    }

    /// Stopping a merge returns what it has binned to the queues.
    pub fn release_bins(&mut self, site: Site) {
        for bin in std::mem::take(&mut self.units[site.unit].state.bins) {
            for (connection, batch) in bin.batches {
                self.offer(site.plan, site.place(connection), &batch, batch.count);
            }
        }
    }
}
