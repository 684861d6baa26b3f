//! A run, and its loop of events.

use std::sync::Arc;

use headroom_flow::{Document, Entry, Index};

use crate::{
    History, Progress, Time,
    agenda::{Kind, Rank},
    plan::Plan,
    script::Script,
    world::World,
};

/// A browser goes over to optimised code only between calls, so the loop returns after this many events.
const EVENTS_PER_CALL: u64 = 5_000;

/// A run of one document. A clone goes on exactly as the original would.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) plan: Arc<Plan>,
    pub(crate) world: World,
    pub(crate) script: Script,
}

impl Simulation {
    /// At time 0, before anything has happened. The document must pass [`Document::check`].
    pub fn new(document: &Document) -> Self {
        Self::start(document, true)
    }

    /// For tests: the same run, in which idle tasks really poll and no trigger takes a short cut.
    pub fn without_fast_paths(document: &Document) -> Self {
        Self::start(document, false)
    }

    fn start(document: &Document, fast_paths: bool) -> Self {
        // The script can be replaced while checkpoints share the plan, so it is kept apart.
        let configuration = Document {
            script: Vec::new(),
            ..document.clone()
        };
        let plan = Plan::new(
            configuration,
            Arc::new(Index::new(document)),
            &[],
            fast_paths,
        );
        let mut simulation = Self {
            world: World::new(&plan),
            plan: Arc::new(plan),
            script: Script::default(),
        };
        simulation.set_script(&document.script);
        simulation
    }

    pub fn now(&self) -> Time {
        self.world.now
    }

    /// As it is configured now. It has no script.
    pub fn document(&self) -> &Document {
        &self.plan.document
    }

    pub fn script(&self) -> &[Entry] {
        &self.script.entries
    }

    /// Replaces the script. The entries that have been carried out must be unchanged.
    pub fn set_script(&mut self, entries: &[Entry]) {
        self.script.entries = entries.into();
        self.script.set_alarm(&mut self.world);
    }

    /// The work done so far, in events: what replaying it would cost.
    pub fn events(&self) -> u64 {
        self.world.effort
    }

    /// Roughly what a clone takes, in bytes.
    pub fn memory(&self) -> usize {
        self.world.memory(self.now())
    }

    /// Does everything up to and including `until`, or stops between two instants once it has done
    /// `max_events`. Where it stops makes no difference to the run.
    pub fn advance(&mut self, until: Time, max_events: u64, history: &mut History) -> Progress {
        let until = until.min(Time::NEVER - 1);
        let budget = self.world.effort.saturating_add(max_events);
        if until < self.world.now {
            return Progress::Reached;
        }
        let progress = loop {
            let pause_at = budget.min(self.world.effort.saturating_add(EVENTS_PER_CALL));
            match self.world.run(&self.plan, until, pause_at, history) {
                Some(Progress::OutOfBudget) if self.world.effort < budget => {}
                Some(progress) => break progress,
                None => self.script.run(&mut self.world, &mut self.plan),
            }
        };

        let world = &mut self.world;
        if progress == Progress::Reached {
            world.now = until;
        }
        world.rank = Rank::LAST;
        world.catch_up_outside();
        world.slide_windows();
        world
            .recorder
            .fills
            .drain(..)
            .for_each(|fill| history.add_fill(fill));
        history.seal(world.now);
        progress
    }
}

impl World {
    /// Handles events until it must stop, or returns `None` when the script is due.
    #[inline(never)]
    fn run(
        &mut self,
        plan: &Plan,
        until: Time,
        budget: u64,
        history: &mut History,
    ) -> Option<Progress> {
        loop {
            let (time, rank) = self.agenda.next();
            if time > self.now {
                if time > until || self.effort >= budget || self.runaway.is_some() {
                    self.agenda.add(time, rank);
                    return Some(match self.runaway {
                        Some(connection) => Progress::Runaway(connection),
                        None if time > until => Progress::Reached,
                        None => Progress::OutOfBudget,
                    });
                }
                (self.now, self.rank) = (time, rank);
            } else {
                self.rank = self.rank.max(rank);
            }
            self.effort += 1;
            // Nearly all events are of the first two kinds, and a jump table would mispredict them.
            if rank.is(Kind::Wake) {
                self.wake(plan, rank.index(), rank.task());
            } else if rank.is(Kind::Commit) {
                self.finish(plan, rank.index(), rank.task());
            } else if rank.is(Kind::Script) {
                return None;
            } else {
                self.handle_rare(plan, rank, history);
            }
        }
    }

    #[inline(never)]
    fn handle_rare(&mut self, plan: &Plan, rank: Rank, history: &mut History) {
        if rank.is(Kind::Alarm) {
            self.sound_alarm(plan, rank.index());
        } else if rank.is(Kind::Limit) {
            self.handle_limit(plan, rank.index(), rank.task());
        } else if rank.is(Kind::Transfer) {
            self.transfer(plan, rank.index(), rank.task());
        } else if rank.is(Kind::Sweep) {
            self.sweep(plan);
        } else if rank.is(Kind::Tick) {
            self.tick(plan, history);
        } else {
            self.snapshot(plan, history);
        }
    }
}
