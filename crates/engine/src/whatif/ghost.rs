//! Decides which old future is worth keeping when the past is edited.

use headroom_flow::{Document, Time};
use headroom_sim::SECOND;

use crate::{
    Run,
    run::{Change, difference},
};

/// A ghost is sought far less often than the run, so it keeps fewer checkpoints.
const GHOST_CHECKPOINT_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Branches {
    ghost: Option<Run>,
    /// From when the ghost differs from the run.
    from: Option<Time>,
    /// Where the playhead stood at the last edit of the past. Until the run is played beyond it,
    /// further edits belong to the same question and leave the ghost alone.
    edited_at: Time,
    /// Where the run stood before its last step ahead. An edit made while that step was on its way
    /// is live, though it lies a moment in the past.
    last_shown: Option<Time>,
}

impl Branches {
    pub fn ghost(&self) -> Option<&Run> {
        self.ghost.as_ref().filter(|_| self.from.is_some())
    }

    pub fn ghost_mut(&mut self) -> Option<&mut Run> {
        self.ghost.as_mut().filter(|_| self.from.is_some())
    }

    pub fn from(&self) -> Option<Time> {
        self.from
    }

    pub fn keep(&mut self, run: &Run) {
        self.adopt(run.clone(), run);
    }

    pub fn adopt(&mut self, mut ghost: Run, run: &Run) {
        ghost.limit_checkpoints(GHOST_CHECKPOINT_BYTES);
        *self = Self {
            from: parting(&ghost, run),
            ghost: Some(ghost),
            edited_at: run.now(),
            last_shown: None,
        };
    }

    /// Notes that the run has moved from `before` to where it is.
    pub fn moved(&mut self, before: Time, run: &Run) {
        if run.now() != before {
            self.last_shown = (run.now() == run.furthest()).then_some(before);
        }
    }

    /// Changes the run's document, and keeps the future that this would lose.
    pub fn change(&mut self, run: &mut Run, document: Document) -> Change {
        let loses_future = match difference(run.document(), &document) {
            Change::Layout => return run.change(document),
            Change::Structure => run.furthest() > Time::ZERO,
            Change::From(time) => {
                let just_after = |shown: Time| time > shown && time - shown <= SECOND / 1_000;
                let live = self.last_shown.is_some_and(just_after);
                time < run.furthest() && !live
            }
        };
        if loses_future {
            let played_on = run.furthest() > self.edited_at + SECOND;
            if self.ghost.is_none() || played_on {
                self.keep(run);
            }
            self.edited_at = self.edited_at.max(run.now());
        }
        let change = run.change(document);
        self.from = self.ghost.as_ref().and_then(|ghost| parting(ghost, run));
        if self.from.is_none() {
            self.ghost = None;
        }
        change
    }
}

/// From when two runs can differ.
fn parting(one: &Run, other: &Run) -> Option<Time> {
    match difference(one.document(), other.document()) {
        Change::Layout => None,
        Change::From(time) => Some(time),
        Change::Structure => Some(Time::ZERO),
    }
}
