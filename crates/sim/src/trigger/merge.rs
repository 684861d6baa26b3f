//! MergeContent and JoinEnrichment (`BinFiles`), and MergeRecord.
//!
//! A binned FlowFile is unacknowledged, so it goes on counting in its input queue.

use headroom_flow::Attribute;

use super::bins::{Bin, Bins};
use crate::{
    Activity, Amount, BinReason, ClosedBins, Time,
    flowfiles::{Batch, Traits},
    identity::{Identity, UNCOUNTED},
    ledger::Fate,
    plan::{Merge, Merger},
    scheduler::MIN_TRIGGER_TIME,
    session::Session,
    sleep::{Idle, Poll},
    world::{Site, World},
};

/// FlowFiles in one read.
const CONTENT_READ: u64 = 1_000;
const RECORD_READ: u64 = 250;

/// One trigger of MergeRecord stops after this many reads, which bounds its cost.
const MAX_RECORD_READS: u64 = 100_000;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct MergeState {
    pub bins: Bins,
    /// For each [`BinReason`].
    pub closed: [ClosedBins; BinReason::ALL.len()],
}

/// One trigger's closing of bins.
struct Closing<'a, 'b> {
    site: Site<'a>,
    merge: &'a Merge,
    now: Time,
    session: &'b mut Session,
    closed: &'b mut [ClosedBins],
    bins: u64,
    /// The bundles made, and what they were made of.
    made: Amount,
    used: Amount,
}

impl Closing<'_, '_> {
    fn close(&mut self, (bin, reason): (Bin, BinReason)) {
        let (site, unfinished) = (self.site, bin.is_unfinished());
        self.closed[reason as usize] += ClosedBins {
            bins: 1,
            flowfiles: bin.amount.count,
            unfinished: unfinished.into(),
        };
        // Bundles are made one after another, and queue in that order.
        let entry = self.now + self.bins.min(MIN_TRIGGER_TIME);
        self.bins += 1;

        let failure = match self.merge.merger {
            Merger::Join { .. } if unfinished && reason == BinReason::Evicted => {
                for (connection, batch) in bin.batches {
                    self.session.keep(site, self.now, connection, batch);
                }
                return;
            }
            Merger::Join { timeout } if unfinished => Some(timeout),
            _ => site
                .component
                .failure
                .filter(|_| unfinished || site.component.outage),
        };
        let bundle = failure
            .is_none()
            .then(|| bundle(site, self.merge, entry, &bin));
        for (connection, mut batch) in bin.batches {
            self.session.consume(site, connection, &mut batch);
            match failure.or(site.component.original) {
                Some(relationship) => self.session.send(site, relationship, &batch),
                None => self.session.record(Fate::Replaced, &batch),
            }
        }
        if let Some(bundle) = bundle {
            self.made += bundle.amount();
            self.used += bin.amount;
            self.session.write(site, &bundle);
            self.session.record(Fate::Derived, &bundle);
            self.session.send(site, site.component.routes[0].0, &bundle);
        }
    }
}

fn bundle(site: Site, merge: &Merge, entry: Time, bin: &Bin) -> Batch {
    let first = bin.batches[0].1;
    let mut traits = Traits {
        entry,
        size: (bin.amount.bytes as f64 * site.component.content.size_factor + 0.5) as u64,
        lineage: Time::NEVER,
        group: first.traits.group,
        identity: Identity {
            known: true,
            ..Identity::default()
        },
        ..Traits::default()
    };
    for (_, batch) in &bin.batches {
        if batch.traits.lineage < traits.lineage {
            (traits.lineage, traits.lag_millis) = (batch.traits.lineage, batch.traits.lag_millis);
        }
        let records = batch
            .count
            .saturating_mul(batch.traits.records.max(1).into());
        traits.records = traits
            .records
            .saturating_add(u32::try_from(records).unwrap_or(u32::MAX));
    }
    let mut bundle = Batch {
        key: site.component.draws.key(first.draw_index()),
        count: 1,
        traits,
    };

    // It keeps the attributes that its FlowFiles have in common, and so stands for what they came of.
    let (theirs, ours) = (first.traits.identity, &mut bundle.traits.identity);
    match merge.correlation {
        Attribute::FlowFile => (*ours, bundle.traits.records) = (theirs, first.traits.records),
        Attribute::Split if theirs.own_fragment => {
            (ours.whole, ours.known) = (theirs.whole, theirs.known)
        }
        Attribute::Split => ours.known = first.value_of(Attribute::Split) != 0,
        _ => return bundle,
    }
    match first.value_of(merge.correlation) {
        0 => bundle,
        serial => bundle.with_serial(serial),
    }
}

impl World {
    pub(super) fn merge_idles(&self, site: Site, merge: &Merge) -> Option<Idle> {
        let bins = self.units[site.unit].state.bins();
        let inputs = self.pollable(site);
        // MergeRecord looks at the number of bins only when it opens one.
        let evicts = |bins: &Bins| bins.len() > merge.max_bins && merge.merger != Merger::Record;
        if bins.is_some_and(|bins| evicts(bins) || bins.any_ready(merge, self.now))
            || self.has_readable(site, inputs)
        {
            return None;
        }
        let (why, until) = self.why_unreadable(site, inputs);
        let deadline = bins.and_then(|bins| bins.deadline(merge));
        let binning = deadline.map(|deadline| (Activity::Binning, deadline.min(until)));
        Some(Idle::new(Poll::Yield, binning.unwrap_or((why, until))))
    }

    pub(super) fn merge(&mut self, site: Site, session: &mut Session, merge: &Merge) {
        let mut state = self.units[site.unit].state.merge.take().unwrap_or_default();
        let mut closing = Closing {
            site,
            merge,
            now: self.now,
            session,
            closed: &mut state.closed,
            bins: 0,
            made: Amount::default(),
            used: Amount::default(),
        };
        match merge.merger {
            Merger::Record => self.merge_records(&mut state.bins, &mut closing),
            _ => self.bin_files(&mut state.bins, &mut closing),
        }
        self.units[site.unit].state.merge = Some(state);
    }

    /// It reads until it has too many bins, and evicts one only if none is ready.
    fn bin_files(&mut self, bins: &mut Bins, closing: &mut Closing) {
        let (site, merge) = (closing.site, closing.merge);
        let mut binned = false;
        while bins.len() <= merge.max_bins && self.has_readable(site, self.pollable(site)) {
            let mut reading = self.start_reading(site, CONTENT_READ);
            while let Some((connection, batch)) = self.read(site, &mut reading) {
                closing.session.spend(site.component, &batch);
                for alike in batch.by_value(merge.correlation) {
                    bins.add(merge, self.now, connection, alike);
                }
                binned = true;
            }
            self.effort += 1;
        }
        let mut ready = bins.remove_ready(merge, self.now, !binned);
        if ready.is_empty() && bins.len() > merge.max_bins {
            ready.extend(bins.remove_oldest().map(|bin| (bin, BinReason::Evicted)));
        }
        ready.into_iter().for_each(|it| closing.close(it));
    }

    /// It closes bins as it goes, and reads until nothing is left, however rarely it is scheduled.
    fn merge_records(&mut self, bins: &mut Bins, closing: &mut Closing) {
        let (site, merge) = (closing.site, closing.merge);
        let mut reads = 0;
        while reads < MAX_RECORD_READS && self.goes_on_reading(closing) {
            let mut reading = self.start_reading(site, RECORD_READ);
            while let Some((connection, batch)) = self.read(site, &mut reading) {
                closing.session.spend(site.component, &batch);
                // Unlike MergeContent, it does not wait for another fragment to bring the count.
                let uncounted = merge.defragment && batch.traits.identity.fragments == UNCOUNTED;
                if let Some(failure) = site.component.failure.filter(|_| uncounted) {
                    closing.session.forward(site, connection, batch, failure);
                    continue;
                }
                for mut alike in batch.by_value(merge.correlation) {
                    while alike.count > 0 {
                        if let Some(closed) =
                            bins.add_records(merge, self.now, connection, &mut alike)
                        {
                            closing.close(closed);
                        }
                    }
                }
            }
            reads += 1;
        }
        self.effort += reads;
        let ready = bins.remove_ready(merge, self.now, reads == 0);
        ready.into_iter().for_each(|it| closing.close(it));
        if reads == 0 {
            let why = if bins.len() == 0 {
                Activity::Starved
            } else {
                Activity::Binning
            };
            closing.session.yield_for = site.component.yield_duration;
            closing.session.yield_reason = Some(why);
        }
    }

    /// NiFi commits each bundle at once, and reads nothing once that has filled a connection. We commit
    /// at the end of a task, so where the next follows at once, it ends after a few bundles.
    fn goes_on_reading(&self, closing: &Closing) -> bool {
        let (site, component) = (closing.site, closing.site.component);
        let fills = |relationship: usize, pending: Amount| {
            let mut connections = component.relationships[relationship].connections.iter();
            pending.count > 0
                && connections.any(|&connection| {
                    let at = site.place(connection);
                    at.connection.is_full(self.queues[at.index].size + pending)
                })
        };
        self.has_readable(site, self.pollable(site))
            && (component.is_scheduled() || closing.bins <= closing.merge.max_bins as u64)
            && !fills(component.routes[0].0, closing.made)
            && !component.original.is_some_and(|it| fills(it, closing.used))
    }

    /// Stopping a merge returns what it has binned to the queues.
    pub(super) fn release_bins(&mut self, site: Site) {
        let Some(state) = &mut self.units[site.unit].state.merge else {
            return;
        };
        for (connection, batch) in std::mem::take(&mut state.bins).batches() {
            self.offer(site.plan, site.place(*connection), batch, batch.count);
        }
    }
}
