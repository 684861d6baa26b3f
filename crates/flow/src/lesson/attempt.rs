//! A learner's work. The flow that they see is always the lesson's own with their changes made to
//! it, so anything else in a document can be told apart and refused.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Answer, Forbidden, Lesson};
use crate::{Action, Document, Entry, Id, Period};

/// Of a learner's name, in characters.
pub const MAX_NAME: usize = 100;

pub const MAX_TRIED: usize = 30;

pub(super) const MAX_CHANGES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The open step, from 0. One past the last is the result.
    pub step: usize,
    /// The furthest step that has been open.
    pub reached: usize,
    /// By the id of the step.
    #[serde(deserialize_with = "crate::file::answers")]
    #[cfg_attr(feature = "schema", schemars(extend("type" = ["object", "array"])))]
    pub answers: BTreeMap<u32, Answer>,
    /// The changes that were in force at the learner's checks, at most [`MAX_TRIED`].
    #[serde(skip_serializing_if = "crate::is_default")]
    pub tried: Vec<Entry>,
}

impl Progress {
    /// By the id of the step, as are the next two.
    pub fn answer(&self, step: u32) -> Option<Answer> {
        self.answers.get(&step).copied()
    }

    /// The first answer stands.
    pub fn give(&mut self, step: u32, answer: Answer) {
        self.answers.entry(step).or_insert(answer);
    }

    pub fn choose(&mut self, step: u32, choice: u32) {
        self.give(step, Answer::Choice(choice));
    }

    /// Notes those of the changes that are not as they were at the last check. The oldest make room.
    pub fn note_tried(&mut self, changes: &[Entry]) {
        let before = self.tried.clone();
        for change in changes {
            if before.iter().rfind(|it| change.replaces(it)) != Some(change) {
                self.tried.push(change.clone());
            }
        }
        self.tried
            .drain(..self.tried.len().saturating_sub(MAX_TRIED));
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
    /// For a lesson with variants, the lesson as it was before its formulas were worked out.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub template: Option<Arc<Lesson>>,
    /// The learner's name, if they have given it.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub learner: String,
    /// It is the author's own, and no part of what they save or share.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub preview: bool,
    /// In the order in which they were made.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub changes: Vec<Entry>,
    #[serde(default)]
    pub progress: Progress,
}

fn tidy(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    name.chars().take(MAX_NAME).collect()
}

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
            Some((lesson, attempt)) => {
                let lesson = attempt.template.as_deref().unwrap_or(lesson);
                attempt.start.with_attempt(lesson, None)
            }
            None => self.clone(),
        }
    }

    /// A new attempt at the lesson, from its first step, by the same learner if there is one.
    pub fn begun(&self) -> Self {
        self.begun_by(self.attempt().map_or("", |(_, it)| &it.learner))
    }

    /// The same, in the variant of the learner with this name.
    pub fn begun_by(&self, learner: &str) -> Self {
        let mut flow = self.unattempted();
        let Some(lesson) = flow.lesson.take() else {
            return flow;
        };
        let attempt = Attempt {
            start: Arc::new(flow.clone()),
            template: (!lesson.variables.is_empty()).then(|| lesson.clone()),
            learner: tidy(learner),
            preview: self.attempt().is_some_and(|(_, it)| it.preview),
            changes: Vec::new(),
            progress: Progress::default(),
        };
        let values = lesson.variant(&attempt.learner);
        lesson.vary(&mut flow, &values);
        flow.with_attempt(&lesson.filled(&values), Some(attempt))
    }

    /// The attempt under this name. Where another name means another variant, it begins anew.
    pub fn signed(&self, learner: &str) -> Self {
        match self.attempt() {
            Some((lesson, it)) if lesson.variant(&it.learner) == lesson.variant(&tidy(learner)) => {
                self.amended(|it| it.learner = tidy(learner))
            }
            _ => self.begun_by(learner),
        }
    }

    /// The author's own attempt, in the variant of a learner with this name.
    pub fn previewed(&self, learner: &str) -> Self {
        self.begun_by(learner).amended(|it| it.preview = true)
    }

    /// Whether the learner must give a name before they begin, as their values follow from it.
    pub fn awaits_name(&self) -> bool {
        self.attempt()
            .is_some_and(|(lesson, it)| !lesson.variables.is_empty() && it.learner.is_empty())
    }

    fn amended(&self, amend: impl FnOnce(&mut Attempt)) -> Self {
        let Some((lesson, attempt)) = self.attempt() else {
            return self.clone();
        };
        let mut attempt = attempt.clone();
        amend(&mut attempt);
        self.with_attempt(lesson, Some(attempt))
    }

    pub fn with_progress(&self, progress: Progress) -> Self {
        self.amended(|it| it.progress = progress)
    }

    /// The lesson's own flow with these changes in place of the learner's present ones.
    pub fn with_changes(&self, changes: Vec<Entry>) -> Result<Self, Forbidden> {
        let (lesson, attempt) = self.attempt().ok_or(Forbidden::LessonAltered)?;
        if changes.len() > MAX_CHANGES {
            return Err(Forbidden::TooManyChanges);
        }
        let mut flow = (*attempt.start).clone();
        lesson.vary(&mut flow, &lesson.variant(&attempt.learner));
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
        // A check leaves the playhead at the end of the goal's run, where no change could count.
        let open = lesson.goals().find(|it| it.0 == attempt.progress.step);
        let goal = open.or_else(|| lesson.goals().max_by_key(|it| it.1.until));
        let end = goal.map(|(_, goal)| goal.until);
        let now = if end.is_some_and(|end| now >= end) {
            Period::ZERO
        } else {
            now
        };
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
}
