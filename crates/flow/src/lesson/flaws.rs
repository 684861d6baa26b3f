//! What makes a lesson unusable, and what only makes it unfinished.

use super::{Check, Lesson, MAX_STEPS, Step, Subject, Touch, attempt::MAX_CHANGES, magnitude};
use crate::{
    Damage, Document, Id, ValueError,
    fields::{Input, Slider},
};

/// Of any one list in a step.
const MAX_ITEMS: usize = 100;

/// Something for the author to mend. Editing the flow can cause one, so none makes a file unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It names a component or connection that is not there.
    Missing,
    /// A question needs its text, two choices and a right one.
    Question,
    /// A goal needs a length and a check, and a check needs a limit and a start within that length.
    Goal,
    /// A limit cannot be read, or the least is above the most.
    Limit,
    /// A goal comes before anything that the learner may touch.
    NoControl,
}

impl Flaw {
    /// A stable word; the catalogues hold its sentence under `flaw-<code>`.
    pub fn code(self) -> &'static str {
        ["missing", "question", "goal", "limit", "no-control"][self as usize]
    }
}

fn limits_fit(min: &str, max: &str, unit: Option<Input>) -> bool {
    let read = |text: &str, open: f64| match unit {
        _ if text.is_empty() => Some(open),
        Some(Input::Size) => Some(text.parse::<crate::Bytes>().ok()?.0 as f64),
        Some(Input::Period) => Some(text.parse::<crate::Period>().ok()?.secs()),
        _ => magnitude(text),
    };
    (read(min, f64::MIN).zip(read(max, f64::MAX))).is_some_and(|(min, max)| min <= max)
}

impl Lesson {
    /// The first flaw of a step.
    pub fn flaw(&self, at: usize, flow: &Document) -> Option<Flaw> {
        let step = self.steps.get(at)?;
        let checks = step.goal.as_ref().map_or(&[][..], |goal| &goal.checks);
        let known = |id: &Id| flow.ids().any(|it| it == id);
        let readable = |check: &Check| match check.gauge.subject() {
            Subject::Connection => flow.connection(&check.of).is_some(),
            Subject::Component => flow.component(&check.of).is_some(),
            Subject::Flow => true,
        };
        let present = step.highlight.iter().chain(&step.select).all(known)
            && step.queue.iter().all(|id| flow.connection(id).is_some())
            && checks.iter().all(readable)
            && (step.controls.iter()).all(|it| {
                known(&it.target) && (it.touch != Touch::Field || it.field != Default::default())
            });
        let askable = step.question.as_ref().is_none_or(|it| {
            !it.text.is_empty()
                && it.choices.len() > it.answer.max(1)
                && !it.choices.iter().any(|choice| choice.is_empty())
        });
        let checkable = step.goal.as_ref().is_none_or(|goal| {
            let fit = |it: &Check| it.from <= it.end(goal.until) && it.min.len() + it.max.len() > 0;
            goal.until > self.handover && !checks.is_empty() && checks.iter().all(fit)
        });
        let limited = (checks.iter()).all(|it| limits_fit(&it.min, &it.max, Some(it.gauge.unit())))
            && step.controls.iter().all(|it| {
                let unit = flow.field(&it.target, &it.field).map(|field| field.input);
                let slides = |(from, to)| {
                    [(from, to), (&*it.min, from), (to, &*it.max)]
                        .into_iter()
                        .all(|(least, most)| limits_fit(least, most, unit))
                };
                limits_fit(&it.min, &it.max, unit) && Slider::ends(&it.slider).is_some_and(slides)
            });
        let solvable =
            step.goal.is_none() || self.steps[..=at].iter().any(|it| !it.controls.is_empty());
        [
            (present, Flaw::Missing),
            (askable, Flaw::Question),
            (checkable, Flaw::Goal),
            (limited, Flaw::Limit),
            (solvable, Flaw::NoControl),
        ]
        .into_iter()
        .find_map(|(fine, flaw)| (!fine).then_some(flaw))
    }
}

fn longest_list(step: &Step) -> usize {
    let choices = step.question.as_ref().map_or(0, |it| it.choices.len());
    let goal = (step.goal.as_ref()).map_or(0, |it| it.checks.len().max(it.hints.len()));
    (step.highlight.len().max(step.controls.len())).max(choices.max(goal))
}

impl Document {
    pub(crate) fn check_lesson(&self) -> Result<(), Damage> {
        let Some(lesson) = &self.lesson else {
            return Ok(());
        };
        let at_most = |key: &str, count: usize, most: usize| {
            let error = ValueError::TooLarge(most as f64);
            crate::integrity::require(count <= most, &"lesson".into(), key, error)
        };
        let steps = lesson.steps.len();
        at_most("steps", steps, MAX_STEPS)?;
        let longest = lesson.steps.iter().map(longest_list).max();
        at_most("steps", longest.unwrap_or(0), MAX_ITEMS)?;
        let Some(attempt) = &lesson.attempt else {
            return Ok(());
        };
        at_most("changes", attempt.changes.len(), MAX_CHANGES)?;
        at_most("reached", attempt.progress.reached, steps)?;
        at_most("step", attempt.progress.step, attempt.progress.reached)?;
        at_most("answers", attempt.progress.answers.len(), steps)?;
        at_most("start", attempt.start.lesson.iter().count(), 0)?;
        attempt.start.check()
    }
}
