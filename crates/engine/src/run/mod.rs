//! One document's run, in which any moment can be visited.

mod checkpoints;
mod difference;
mod trial;
mod usage;

use std::sync::Arc;

use checkpoints::Checkpoints;
pub use difference::{Change, difference};
use headroom_flow::{Document, Index, Time};
use headroom_sim::{Checkpoint, Fill, History, Progress, SECOND, Simulation};
use serde::{Deserialize, Serialize};
pub use trial::Trial;
pub use usage::Usage;

/// With the history and a ghost, this keeps a run under 256 MB.
const CHECKPOINT_BYTES: usize = 128 << 20;
/// The recent past begins at a multiple of this, between one and two of them ago.
const STRIDE: u64 = 30 * SECOND;

/// Why a seek ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    #[default]
    Reached,
    /// Send the request again to go on.
    OutOfBudget,
    /// This connection has just filled.
    Filled(usize),
    /// This connection holds more than can be simulated, so the run goes no further.
    Runaway(usize),
}

#[derive(Clone)]
pub struct Run {
    document: Document,
    index: Index,
    simulation: Simulation,
    history: History,
    checkpoints: Checkpoints,
    /// Copies at the last multiples of [`STRIDE`], oldest first.
    trail: Vec<Arc<Checkpoint>>,
    furthest: Time,
    revision: u64,
}

impl Run {
    /// The document must pass [`Document::check`].
    pub fn new(document: Document) -> Self {
        Self {
            index: Index::new(&document),
            simulation: Simulation::new(&document),
            document,
            history: History::default(),
            checkpoints: Checkpoints::new(CHECKPOINT_BYTES),
            trail: Vec::new(),
            furthest: Time::ZERO,
            revision: 0,
        }
    }

    /// As edited, with its script. [`Simulation::document`] has the configuration of this moment.
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// It can reach past [`Run::now`], and a little past [`Run::furthest`].
    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn now(&self) -> Time {
        self.simulation.now()
    }

    pub fn furthest(&self) -> Time {
        self.furthest
    }

    /// Changes whenever the past or the future may differ from before.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Roughly, in bytes.
    pub fn memory(&self) -> usize {
        // The trail shares its five-minute figures with the simulation.
        let trail = self.trail.iter().map(|it| it.memory(Some(it)));
        trail.sum::<usize>()
            + self.simulation.memory()
            + self.checkpoints.memory()
            + self.history.memory()
    }

    /// Keeps the checkpoints within so many bytes from now on, at the price of longer seeks.
    pub fn limit_checkpoints(&mut self, bytes: usize) {
        self.checkpoints.limit(bytes);
    }

    /// The queues that have filled, up to the furthest moment played.
    pub fn fills(&self) -> &[Fill] {
        let fills = self.history.fills();
        &fills[..fills.partition_point(|fill| fill.time <= self.furthest)]
    }

    /// A copy of this moment, to run ahead.
    pub fn fork(&self) -> Trial {
        self.simulation.clone().into()
    }

    /// Another document's run from time 0. Its revision follows this one's.
    pub fn restart(&mut self, document: Document) {
        let revision = self.revision + 1;
        *self = Self {
            revision,
            ..Self::new(document)
        };
    }

    /// Takes an edited document. If the edit lies in the past, the run goes back to before it.
    pub fn change(&mut self, document: Document) -> Change {
        let change = difference(&self.document, &document);
        match change {
            Change::Layout => self.document = document,
            Change::Structure | Change::From(Time::ZERO) => self.restart(document),
            Change::From(time) => {
                self.document = document;
                self.revision += 1;
                self.history.truncate(time);
                self.checkpoints.truncate(time);
                self.trail.retain(|it| it.now() < time);
                self.furthest = self.furthest.min(time - 1);
                if self.now() < time {
                    self.simulation.set_script(&self.document.script);
                } else {
                    self.restore(time - 1);
                }
            }
        }
        change
    }

    /// Moves toward `to`, and takes the events that it spent off `budget`.
    pub fn seek(&mut self, to: Time, budget: &mut u64) -> Stop {
        let stop = self.go(to, budget);
        self.furthest = self.furthest.max(self.now());
        stop
    }

    /// Like [`Run::seek`], but stops at the first queue to fill after `after`.
    pub fn seek_fill(&mut self, after: Time, to: Time, budget: &mut u64) -> Stop {
        let next_fill = |run: &Self| {
            let fills = run.history.fills();
            let next = fills.get(fills.partition_point(|fill| fill.time <= after));
            next.copied().filter(|fill| fill.time <= to)
        };
        if next_fill(self).is_none() {
            let stop = self.go(to, budget);
            if next_fill(self).is_none() {
                self.furthest = self.furthest.max(self.now());
                return stop;
            }
        }
        let Fill { time, connection } = next_fill(self).expect("it was just found");
        match self.seek(time, budget) {
            Stop::Reached => Stop::Filled(connection),
            stop => stop,
        }
    }

    /// A moment about half a minute to a minute ago, or else the last kept before that.
    pub(crate) fn recent_past(&self) -> Option<&Checkpoint> {
        let time = Time::from_nanos(self.now().nanos().checked_sub(STRIDE)?);
        self.kept(time).map(Arc::as_ref)
    }

    /// The last copy at or before `time`.
    fn kept(&self, time: Time) -> Option<&Arc<Checkpoint>> {
        let trail = self.trail.iter().filter(|it| it.now() <= time);
        (trail.chain(self.checkpoints.before(time))).max_by_key(|it| it.now())
    }

    fn restore(&mut self, time: Time) {
        match self.kept(time).cloned() {
            Some(checkpoint) => {
                self.simulation.restore(&checkpoint);
                self.simulation.set_script(&self.document.script);
            }
            None => self.simulation = Simulation::new(&self.document),
        }
    }

    fn go(&mut self, to: Time, budget: &mut u64) -> Stop {
        if to < self.history.serves_from() {
            // Forecasts need the snapshots before this moment, and only a replay brings them back.
            self.history = History::default();
            self.checkpoints.truncate(Time::ZERO);
            self.trail.clear();
            self.furthest = Time::ZERO;
            self.simulation = Simulation::new(&self.document);
        }
        if to < self.now() || self.kept(to).is_some_and(|it| it.now() > self.now()) {
            self.restore(to);
        }
        let last_mark = to.floor(STRIDE);
        for mark in [last_mark - STRIDE, last_mark] {
            if mark >= self.now() && mark > Time::ZERO {
                let stop = self.play(mark, budget);
                if stop != Stop::Reached {
                    return stop;
                }
                self.leave_trail();
            }
        }
        self.play(to, budget)
    }

    fn leave_trail(&mut self) {
        let now = self.now();
        if self.trail.last().is_none_or(|last| last.now() != now) {
            self.trail.retain(|it| it.now() + STRIDE == now);
            self.trail.push(Arc::new(self.simulation.checkpoint()));
        }
    }

    fn play(&mut self, to: Time, budget: &mut u64) -> Stop {
        loop {
            let until_due = self
                .checkpoints
                .due()
                .saturating_sub(self.simulation.events());
            let allowed = until_due.max(1).min(*budget);
            let mut left = allowed;
            let progress = trial::spend(&mut self.simulation, &mut self.history, to, &mut left);
            *budget -= allowed - left;
            self.checkpoints.offer(&self.simulation);
            match progress {
                Progress::Reached => return Stop::Reached,
                Progress::Runaway(connection) => return Stop::Runaway(connection),
                Progress::OutOfBudget if *budget == 0 => return Stop::OutOfBudget,
                Progress::OutOfBudget => {}
            }
        }
    }
}
