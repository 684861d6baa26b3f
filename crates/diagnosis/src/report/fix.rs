//! A change that was tried, and what came of it.

use headroom_flow::{Action, Document, Entry, Id, Period, RunState, fields::Key};
use serde::{Deserialize, Serialize};

use super::{Assumption, Cause, Statement};

/// One field's new value, or the start of a component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub owner: Id,
    /// There is none for a start.
    pub field: Option<Key>,
    pub from: String,
    pub to: String,
}

impl Setting {
    /// Nothing, if the owner has no such field or already has that value.
    pub(crate) fn of(document: &Document, owner: &Id, field: Key, to: &str) -> Option<Self> {
        let from = document.field(owner, &field)?.value;
        (from != to).then(|| Self {
            owner: owner.clone(),
            field: Some(field),
            from,
            to: to.into(),
        })
    }

    /// The field's key, or `start`.
    pub fn code(&self) -> String {
        self.field.as_ref().map_or("start".into(), Key::to_string)
    }

    pub fn action(&self) -> Action {
        match self.field.clone() {
            None => Action::State(RunState::Running),
            Some(field) => Action::Set {
                field,
                value: self.to.clone(),
            },
        }
    }

    pub fn entry(&self, at: Period) -> Entry {
        Entry {
            at,
            target: self.owner.clone(),
            action: self.action(),
        }
    }
}

/// A change that was simulated, from the jammed state on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub settings: Vec<Setting>,
    pub outcome: Outcome,
    /// FlowFiles a second through the jam, before and after.
    pub rates: (f64, f64),
    /// It works by throwing FlowFiles away.
    pub discards: bool,
    /// It prevents the trouble and cannot end it, so it was in place from time 0.
    pub from_start: bool,
    pub caveat: Option<Caveat>,
    /// For a fix of loss before a listener, how many messages were lost with it in place.
    pub still_lost: Option<u64>,
    /// It was judged by the harm that it ends, and not by a jam.
    pub for_harm: bool,
    /// It takes the needless work away, where others make the step do it faster.
    pub removes_cause: bool,
    /// In place of settings: a new merge in this queue, with bundles of so many.
    pub new_merge: Option<(Id, u64)>,
    /// What must hold for the outcome, and was neither measured nor in the file.
    pub assumes: Vec<Statement<Assumption>>,
}

/// The price of a fix that works.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Caveat {
    /// A queue is left without thresholds.
    NoLimit,
    /// It frees a locked loop, but leaves it able to lock.
    CanRecur,
    /// More waits in a listener's buffer, which is not on disk.
    InMemory,
    /// What fails then goes to a relationship that is auto-terminated.
    DropsFailures,
    /// What is never signalled stays in the queue of a Wait.
    StillWaits,
}

impl Fix {
    pub(crate) fn new(settings: Vec<Setting>, outcome: Outcome) -> Self {
        Self {
            settings,
            outcome,
            rates: (0.0, 0.0),
            discards: false,
            from_start: false,
            caveat: None,
            still_lost: None,
            for_harm: false,
            removes_cause: false,
            new_merge: None,
            assumes: Vec::new(),
        }
    }

    /// The better is the lower.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let outcome = match self.outcome {
            Outcome::Cures(_) => 0,
            Outcome::MovesTo(_) | Outcome::Meets(_) => 1,
            Outcome::BuysTime(_) => 2,
            Outcome::NoHelp => 3,
        };
        let (fails, by_hand) = (!self.outcome.works(), self.new_merge.is_some());
        (fails, self.discards, by_hand, outcome, !self.removes_cause)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// With how long the queues stayed full, unless they were still draining at the end.
    Cures(Option<u64>),
    /// This cause is gone, and that component is the next limit. The root group stands for the threads.
    MovesTo(Id),
    /// The same step passes more, and then meets a ceiling that no setting lifts.
    Meets(Cause),
    /// The queue fills this much later.
    BuysTime(u64),
    NoHelp,
}

impl Outcome {
    pub fn works(&self) -> bool {
        matches!(self, Self::Cures(_) | Self::MovesTo(_) | Self::Meets(_))
    }
}
