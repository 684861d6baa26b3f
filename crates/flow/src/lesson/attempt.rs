//! A learner's work. The flow that they see is always the lesson's own with their changes made to
//! it, so anything else in a document can be told apart and refused.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Forbidden, Lesson};
use crate::{Action, Document, Entry, Id, Period};

/// What SCORM 1.2 keeps for a learner, in characters.
pub const MAX_BOOKMARK: usize = 4_096;

pub(super) const MAX_CHANGES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The open step, from 0. One past the last is the result.
    pub step: usize,
    /// The furthest step that has been open.
    pub reached: usize,
    /// For each step, the choice that was made.
    pub answers: Vec<Option<usize>>,
}

impl Progress {
    pub fn answer(&self, step: usize) -> Option<usize> {
        *self.answers.get(step)?
    }

    /// The first answer stands.
    pub fn choose(&mut self, step: usize, choice: usize) {
        self.answers.resize(self.answers.len().max(step + 1), None);
        self.answers[step].get_or_insert(choice);
    }

    pub fn go_to(&mut self, step: usize) {
        self.step = step;
        self.reached = self.reached.max(step);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    /// The flow as the author left it, without the lesson.
    pub start: Arc<Document>,
    /// In the order in which they were made.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub changes: Vec<Entry>,
    #[serde(default)]
    pub progress: Progress,
}

#[derive(Serialize, Deserialize)]
struct Bookmark(Progress, Vec<Entry>);

impl Document {
    /// The lesson, if someone is taking it, and their attempt.
    pub fn attempt(&self) -> Option<(&Lesson, &Attempt)> {
        let lesson = self.lesson.as_deref()?;
        Some((lesson, lesson.attempt.as_ref()?))
    }

    fn with_attempt(&self, lesson: &Lesson, attempt: Option<Attempt>) -> Self {
        let lesson = Some(Arc::new(Lesson {
            attempt,
            ..lesson.clone()
        }));
        Self {
            lesson,
            ..self.clone()
        }
    }

    /// The lesson as its author left it.
    pub fn unattempted(&self) -> Self {
        match self.attempt() {
            Some((lesson, attempt)) => attempt.start.with_attempt(lesson, None),
            None => self.clone(),
        }
    }

    /// A new attempt at the lesson, from its first step.
    pub fn begun(&self) -> Self {
        let mut start = self.unattempted();
        let Some(lesson) = start.lesson.take() else {
            return start;
        };
        let attempt = Attempt {
            start: Arc::new(start.clone()),
            changes: Vec::new(),
            progress: Progress::default(),
        };
        start.with_attempt(&lesson, Some(attempt))
    }

    pub fn with_progress(&self, progress: Progress) -> Self {
        let Some((lesson, attempt)) = self.attempt() else {
            return self.clone();
        };
        let attempt = Attempt {
            progress,
            ..attempt.clone()
        };
        self.with_attempt(lesson, Some(attempt))
    }

    /// The lesson's own flow with these changes in place of the learner's present ones.
    pub fn with_changes(&self, changes: Vec<Entry>) -> Result<Self, Forbidden> {
        let (lesson, attempt) = self.attempt().ok_or(Forbidden::LessonAltered)?;
        if changes.len() > MAX_CHANGES {
            return Err(Forbidden::TooManyChanges);
        }
        let mut flow = (*attempt.start).clone();
        for change in &changes {
            lesson.admit(change)?;
            flow.make(change);
        }
        let attempt = Attempt {
            changes,
            ..attempt.clone()
        };
        Ok(flow.with_attempt(lesson, Some(attempt)))
    }

    fn make(&mut self, change: &Entry) {
        if let Action::Set { field, value } = &change.action {
            let spec = self.field(&change.target, field).map(|it| it.spec);
            if change.at == Period::ZERO || spec.is_some_and(|it| !it.is_timed()) {
                // As in a script, a field that has stopped existing is passed over.
                self.set(&change.target, field, value).ok();
                return;
            }
        }
        // A control can outlive what it names, and a script must name only what is there.
        if self.has(&change.target) {
            self.schedule(change.clone());
        }
    }

    /// Makes a learner's change when its control says; `now` is the playhead.
    pub fn change_as_learner(
        &self,
        target: &Id,
        mut action: Action,
        now: Period,
    ) -> Result<Self, Forbidden> {
        let (lesson, attempt) = self.attempt().ok_or(Forbidden::LessonAltered)?;
        let at = lesson.moment(lesson.control_for(target, &action)?, now);
        let mut changes = attempt.changes.clone();
        let entry = Entry {
            at,
            target: target.clone(),
            action: action.clone(),
        };
        changes.retain(|it| !entry.replaces(it));
        let without = self.with_changes(changes.clone())?;
        let before = without.at(at);
        let mut after = before.clone();
        let idle = match &mut action {
            Action::Set { field, value } => {
                after
                    .set(target, field, value)
                    .map_err(Forbidden::BadValue)?;
                let shown = |flow: &Self| flow.field(target, field).map(|it| it.value);
                *value = shown(&after).unwrap_or_default();
                shown(&before) == shown(&after)
            }
            Action::State(state) => before
                .component(target)
                .is_some_and(|it| it.state == *state),
            _ => false,
        };
        // Going back to the lesson's own value is allowed even where that is outside the limits.
        if idle {
            return Ok(without);
        }
        let target = target.clone();
        changes.push(Entry { at, target, action });
        self.with_changes(changes)
    }

    /// Whether all that differs from the lesson's own flow is allowed. True when none is being taken.
    pub fn keeps_to_lesson(&self) -> Result<(), Forbidden> {
        match self.attempt() {
            Some((_, attempt)) if self.with_changes(attempt.changes.clone())? != *self => {
                Err(Forbidden::FlowAltered)
            }
            _ => Ok(()),
        }
    }

    /// The same, and whether the flow and the lesson's rules are those of `original`.
    pub fn keeps_to(&self, original: &Self) -> Result<(), Forbidden> {
        let task = |it: &Self| Self {
            lesson: it.lesson.as_ref().map(|it| it.rules().into()),
            translations: Default::default(),
            ..it.unattempted()
        };
        if task(self) != task(original) {
            return Err(Forbidden::LessonAltered);
        }
        self.keeps_to_lesson()
    }

    /// The attempt without its lesson, in at most [`MAX_BOOKMARK`] characters. The latest changes
    /// are left out if they do not fit.
    pub fn bookmark(&self) -> Option<String> {
        let (_, attempt) = self.attempt()?;
        let mut mark = Bookmark(attempt.progress.clone(), attempt.changes.clone());
        loop {
            let text = serde_json::to_string(&mark).ok()?;
            if text.len() <= MAX_BOOKMARK {
                return Some(text);
            }
            mark.1.pop()?;
        }
    }

    /// The attempt that a bookmark stands for, unless it does not fit this lesson.
    pub fn resumed(&self, bookmark: &str) -> Option<Self> {
        let Bookmark(progress, changes) = serde_json::from_str(bookmark).ok()?;
        let resumed = self.begun().with_progress(progress);
        resumed.check_lesson().ok()?;
        resumed.with_changes(changes).ok()
    }
}
