//! What makes a lesson unusable, and what only makes it unfinished.

use std::collections::BTreeSet;

use super::{
    Check, Lesson, MAX_NAME, MAX_STEPS, MAX_TRIED, Step, Subject, Touch, attempt::MAX_CHANGES,
    formula, magnitude,
};
use crate::{
    Damage, Document, Id, ValueError,
    fields::{Input, Slider},
};

/// Of any one list in a step.
const MAX_ITEMS: usize = 100;
const MAX_VARIABLES: usize = 20;

/// Something for the author to mend. Editing the flow can cause one, so none makes a file unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It names a component or connection that is not there.
    Missing,
    /// A question needs its text, and two choices with a right one or else its number.
    Question,
    /// A goal needs a length and a check, and a check needs a limit and a start within that length.
    Goal,
    /// A limit cannot be read, or the least is above the most.
    Limit,
    /// A goal comes before anything that the learner may touch.
    NoControl,
    /// A formula cannot be worked out.
    Formula,
    /// A text was changed in one language only.
    Outdated,
    /// A variable needs a name of its own, and a range that its field takes.
    Variable,
}

impl Flaw {
    /// A stable word; the catalogues hold its sentence under `flaw-<code>`.
    pub fn code(self) -> &'static str {
        [
            "missing",
            "question",
            "goal",
            "limit",
            "no-control",
            "formula",
            "outdated",
            "variable",
        ][self as usize]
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
    /// Each flaw, with the index of its step unless it is of the whole lesson.
    pub fn flaws(&self, flow: &Document) -> Vec<(Option<usize>, Flaw)> {
        let values = self.variant("");
        let vary =
            values.len() == self.variables.len() && self.variables.iter().all(|it| it.fits(flow));
        let is_outdated = self.title.outdated.or(self.summary.outdated).is_some();
        let mut flaws = Vec::from_iter((!vary).then_some((None, Flaw::Variable)));
        let filled = self.filled(&values);
        let of_step = |at| Some((Some(at), filled.filled_flaw(at, flow)?));
        flaws.extend((0..self.steps.len()).filter_map(of_step));
        flaws.extend(is_outdated.then_some((None, Flaw::Outdated)));
        flaws
    }

    /// The first flaw of a step.
    pub fn flaw(&self, at: usize, flow: &Document) -> Option<Flaw> {
        self.filled(&self.variant("")).filled_flaw(at, flow)
    }

    fn filled_flaw(&self, at: usize, flow: &Document) -> Option<Flaw> {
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
            let has_choices = it.choices.len() > 1 && it.options().all(|it| !it.1.is_empty());
            !it.text.is_empty()
                && (it.number.is_some() || has_choices)
                && (it.key().is_some() || self.is_assignment())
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
        let mut copy = step.clone();
        let wording = copy.wording();
        let is_filled =
            |text: &String| formula::fill(text, &Default::default(), &|_| String::new()).1;
        let filled = self.variables.is_empty()
            || (wording.iter()).all(|it| is_filled(&it.en) && is_filled(&it.ru));
        [
            (present, Flaw::Missing),
            (askable, Flaw::Question),
            (checkable, Flaw::Goal),
            (limited, Flaw::Limit),
            (solvable, Flaw::NoControl),
            (filled, Flaw::Formula),
            (
                wording.iter().all(|it| it.outdated.is_none()),
                Flaw::Outdated,
            ),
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
        let template = (lesson.attempt.as_ref()).and_then(|it| it.template.as_ref());
        for lesson in [lesson].into_iter().chain(template) {
            at_most("steps", lesson.steps.len(), MAX_STEPS)?;
            let longest = lesson.steps.iter().map(longest_list).max();
            at_most("steps", longest.unwrap_or(0), MAX_ITEMS)?;
            at_most("variables", lesson.variables.len(), MAX_VARIABLES)?;
            at_most("solution", lesson.solution.len(), MAX_CHANGES)?;
            distinct("step", (0..lesson.steps.len()).map(|at| lesson.step_id(at)))?;
            for (_, question) in lesson.questions() {
                distinct("choice", question.options().map(|it| it.0))?;
            }
        }
        let Some(attempt) = &lesson.attempt else {
            return Ok(());
        };
        at_most("learner", attempt.learner.chars().count(), MAX_NAME)?;
        at_most("changes", attempt.changes.len(), MAX_CHANGES)?;
        at_most("tried", attempt.progress.tried.len(), MAX_TRIED)?;
        at_most("reached", attempt.progress.reached, steps)?;
        at_most("step", attempt.progress.step, attempt.progress.reached)?;
        at_most("answers", attempt.progress.answers.len(), MAX_STEPS)?;
        at_most(
            "template",
            template.iter().flat_map(|it| &it.attempt).count(),
            0,
        )?;
        at_most("start", attempt.start.lesson.iter().count(), 0)?;
        attempt.start.check()
    }
}

fn distinct(kind: &str, mut ids: impl Iterator<Item = u32>) -> Result<(), Damage> {
    let mut seen = BTreeSet::new();
    match ids.find(|&id| !seen.insert(id)) {
        Some(id) => Err(Damage::DuplicateId(format!("{kind} {id}").as_str().into())),
        None => Ok(()),
    }
}
