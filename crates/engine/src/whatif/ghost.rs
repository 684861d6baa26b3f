//! Decides which old future is worth keeping when the past is edited.

use headroom_flow::{Document, Time};
use headroom_sim::SECOND;

use crate::{
    Run,
    run::{Change, difference},
};

/// A ghost is sought far less often than the run, so it keeps fewer checkpoints.
const GHOST_CHECKPOINT_BYTES: usize = 16 << 20;
/// An undo of more edits than this is taken for a new edit.
const MOST_REPLACED: usize = 20;

struct Edit {
    /// From when it changes the run, and where the playhead stood.
    from: Time,
    playhead: Time,
}

struct Replaced {
    document: Document,
    became_ghost: bool,
}

#[derive(Default)]
pub(crate) struct Branches {
    ghost: Option<Run>,
    /// From when the ghost differs from the run.
    from: Option<Time>,
    /// Where the user last put the playhead. After an edit the run may still be on its way there.
    playhead: Time,
    /// The last edit of the past, until the user has looked at what came of it. Edits made before
    /// then belong to the same question, and leave the ghost alone.
    unseen: Option<Edit>,
    /// The documents that edits have replaced, oldest first.
    replaced: Vec<Replaced>,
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
        self.from = parting(ghost.document(), run.document());
        self.ghost = Some(ghost);
        self.last_shown = None;
        self.unseen = Some(Edit {
            from: self.from.unwrap_or(run.now()),
            playhead: self.playhead,
        });
    }

    pub fn forget(&mut self) {
        (self.ghost, self.from) = (None, None);
    }

    /// Notes that the run has moved from `before` to where it is, on its way to `playhead`.
    pub fn moved(&mut self, before: Time, playhead: Time, run: &Run) {
        if run.now() != before {
            self.last_shown = (run.now() == run.furthest()).then_some(before);
        }
        self.playhead = playhead;
        self.unseen.take_if(|edit| {
            let moved = playhead > edit.playhead + SECOND || playhead + SECOND < edit.playhead;
            moved && run.furthest() > edit.from + SECOND
        });
    }

    /// Changes the run's document, and keeps the future that this would lose.
    pub fn change(&mut self, run: &mut Run, document: Document) -> Change {
        let Some(from) = parting(run.document(), &document) else {
            return run.change(document);
        };
        if !self.takes_back(&document) {
            let just_after = |shown: Time| from > shown && from - shown <= SECOND / 1_000;
            let loses_future = from < run.furthest() && !self.last_shown.is_some_and(just_after);
            let became_ghost = loses_future && (self.ghost.is_none() || self.unseen.is_none());
            if became_ghost {
                self.keep(run);
            }
            if loses_future {
                let playhead = self.playhead;
                self.unseen = Some(Edit { from, playhead });
            }
            self.remember(run.document().clone(), became_ghost);
        }
        let change = run.change(document);
        self.from = (self.ghost.as_ref()).and_then(|it| parting(it.document(), run.document()));
        if self.from.is_none() {
            self.ghost = None;
        }
        change
    }

    fn remember(&mut self, document: Document, became_ghost: bool) {
        if self.replaced.len() == MOST_REPLACED {
            self.replaced.remove(0);
        }
        self.replaced.push(Replaced {
            document,
            became_ghost,
        });
    }

    /// Whether this is a return to an earlier document, as by undo. That begins no comparison, and
    /// ends one that began since.
    fn takes_back(&mut self, document: &Document) -> bool {
        let same = |it: &Replaced| parting(&it.document, document).is_none();
        let Some(at) = self.replaced.iter().rposition(same) else {
            return false;
        };
        if self.replaced.drain(at..).any(|it| it.became_ghost) {
            self.ghost = None;
        }
        true
    }
}

/// From when the runs of two documents can differ.
fn parting(one: &Document, other: &Document) -> Option<Time> {
    match difference(one, other) {
        Change::Layout => None,
        Change::From(time) => Some(time),
        Change::Structure => Some(Time::ZERO),
    }
}
