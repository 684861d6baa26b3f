//! Copies of the simulation from which any moment can be replayed.
//!
//! They are spaced by events rather than by time, because events are what a replay costs.

use std::sync::Arc;

use headroom_flow::Time;
use headroom_sim::{Checkpoint, Simulation};

const FIRST_SPACING: u64 = 50_000;
/// So many events replay too quickly to notice. Up to this spacing, a few checkpoints are enough.
const QUICK_SPACING: u64 = 400_000;
const FEW: usize = 64;
const MAX_COUNT: usize = 2_048;
/// A larger checkpoint is taken more rarely, so that packing stays a twentieth of the work. Where
/// that would slow a seek, packing may take up to most of it.
const EVENTS_PER_BYTE: u64 = 4;
const MOST_BYTES_PER_EVENT: u64 = 32;

#[derive(Clone)]
pub(super) struct Checkpoints {
    /// In order of time, each with what it adds to the one before. A ghost shares them with its run.
    kept: Vec<(Arc<Checkpoint>, usize)>,
    bytes: usize,
    budget: usize,
    spacing: u64,
    /// The count of events at which the next one should be taken.
    due: u64,
}

impl Checkpoints {
    pub fn new(budget: usize) -> Self {
        Self {
            kept: Vec::new(),
            bytes: 0,
            budget,
            spacing: FIRST_SPACING,
            due: FIRST_SPACING,
        }
    }

    pub fn memory(&self) -> usize {
        self.bytes
    }

    /// The last one at or before `time`.
    pub fn before(&self, time: Time) -> Option<&Arc<Checkpoint>> {
        let count = self.kept.partition_point(|(it, _)| it.now() <= time);
        self.kept[..count].last().map(|(it, _)| it)
    }

    pub fn due(&self) -> u64 {
        self.due
    }

    /// Sets when the next is due, after one of so many bytes that was taken at so many events.
    fn follow(&mut self, events: u64, size: usize) {
        let earned = (size as u64 * EVENTS_PER_BYTE).min(QUICK_SPACING);
        let gap = self.spacing.max(earned);
        self.due = events.saturating_add(gap.max(size as u64 / MOST_BYTES_PER_EVENT));
    }

    /// Keeps a copy if one is due.
    pub fn offer(&mut self, simulation: &Simulation) {
        if simulation.events() >= self.due() {
            let checkpoint = simulation.checkpoint();
            let size = checkpoint.memory(self.kept.last().map(|(it, _)| &**it));
            self.kept.push((Arc::new(checkpoint), size));
            self.bytes += size;
            self.limit(self.budget);
            self.follow(simulation.events(), size);
        }
    }

    /// Spaces them twice as far apart until they fit in `budget` bytes.
    pub fn limit(&mut self, budget: usize) {
        self.budget = budget;
        let most = |spacing| {
            if spacing < QUICK_SPACING {
                FEW
            } else {
                MAX_COUNT
            }
        };
        while self.bytes > budget || self.kept.len() > most(self.spacing) {
            self.spacing = self.spacing.saturating_mul(2);
            let (spacing, mut last) = (self.spacing, 0);
            self.retain(&mut |it| {
                let apart = it.events().saturating_sub(last) >= spacing;
                if apart {
                    last = it.events();
                }
                apart
            });
        }
    }

    /// Forgets `time` and all that follows.
    pub fn truncate(&mut self, time: Time) {
        self.retain(&mut |it| it.now() < time);
        if self.kept.is_empty() {
            self.spacing = FIRST_SPACING;
        }
        let last = self.kept.last().map(|(it, size)| (it.events(), *size));
        let (events, size) = last.unwrap_or_default();
        self.follow(events, size);
    }

    fn retain(&mut self, keep: &mut dyn FnMut(&Checkpoint) -> bool) {
        self.kept.retain(|(it, _)| keep(it));
        let mut earlier = None;
        for (checkpoint, size) in &mut self.kept {
            *size = checkpoint.memory(earlier);
            earlier = Some(&**checkpoint);
        }
        self.bytes = self.kept.iter().map(|(_, size)| size).sum();
    }
}
