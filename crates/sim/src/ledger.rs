//! The account of where FlowFiles came from and went.

use crate::{
    Amount, Latency, Remade, Totals, Transacted,
    plan::{Behaviour, Component},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fate {
    Created,
    Copied,
    Derived,
    Delivered,
    Discarded,
    Replaced,
    Expired,
    Emptied,
}

/// Each doubling of latency has `2^PRECISION` buckets.
const PRECISION: u32 = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub amounts: [Amount; 8],
    merged: Remade,
    split: Remade,
    transacted: Transacted,
    buckets: Vec<u64>,
    /// In nanoseconds.
    pub latency_sum: f64,
    latency_max: u64,
}

fn bucket(nanos: u64) -> usize {
    let shift = (nanos | 1 << PRECISION).ilog2() - PRECISION;
    ((shift as usize) << PRECISION) + (nanos >> shift) as usize
}

fn middle(bucket: usize) -> f64 {
    let shift = (bucket >> PRECISION).saturating_sub(1);
    ((bucket - (shift << PRECISION)) as f64 + 0.5) * (1u64 << shift) as f64
}

impl Ledger {
    pub fn book(&mut self, fate: Fate, amount: Amount) {
        self.amounts[fate as usize] += amount;
    }

    /// Notes which of the derived and replaced FlowFiles are the work of a merge or a split.
    pub fn book_remaking(&mut self, by: &Component, fate: Fate, amount: Amount) {
        let remade = match by.behaviour {
            Behaviour::Merge(_) => &mut self.merged,
            _ if by.content.parts.is_some() => &mut self.split,
            _ => return,
        };
        match fate {
            Fate::Derived => remade.made += amount,
            Fate::Replaced => remade.replaced += amount,
            _ => {}
        }
    }

    pub fn book_copy_for_transaction(&mut self, amount: Amount) {
        self.book(Fate::Derived, amount);
        self.transacted.copied += amount;
    }

    pub fn book_acknowledged(&mut self, amount: Amount) {
        self.book(Fate::Replaced, amount);
        self.transacted.acknowledged += amount;
    }

    pub fn book_rollback(&mut self, amount: Amount) {
        self.book(Fate::Replaced, amount);
        self.transacted.dropped += amount;
    }

    pub fn of(&self, fate: Fate) -> Amount {
        self.amounts[fate as usize]
    }

    pub fn book_latency(&mut self, nanos: u64, count: u64) {
        let bucket = bucket(nanos);
        if self.buckets.len() <= bucket {
            self.buckets.resize(bucket + 1, 0);
        }
        self.buckets[bucket] = self.buckets[bucket].saturating_add(count);
        self.latency_sum += nanos as f64 * count as f64;
        self.latency_max = self.latency_max.max(nanos);
    }

    fn latency(&self) -> Latency {
        let count = self.of(Fate::Delivered).count.max(1) as f64;
        let max = self.latency_max as f64;
        let percentile = |share: f64| {
            let mut seen = 0.0;
            let reached = self.buckets.iter().position(|&inside| {
                seen += inside as f64;
                seen >= share * count
            });
            reached.map_or(max, middle).min(max) / 1e9
        };
        let mean = self.latency_sum / count / 1e9;
        Latency {
            mean,
            median: percentile(0.5),
            p95: percentile(0.95),
            max: max / 1e9,
        }
    }

    pub fn totals(&self) -> Totals {
        let [
            created,
            copied,
            derived,
            delivered,
            discarded,
            replaced,
            expired,
            emptied,
        ] = self.amounts;
        let latency = self.latency();
        Totals {
            created,
            derived: derived + copied,
            copied,
            merged: self.merged,
            split: self.split,
            transacted: self.transacted,
            delivered,
            discarded,
            replaced,
            expired,
            emptied,
            latency,
            ..Totals::default()
        }
    }
}
