//! What learners are given of a lesson, and whether their work is on that lesson.

use std::sync::Arc;

use super::{Control, Forbidden, Goal, Lesson, Question, Step, Words};
use crate::Document;

choice! {
    /// How a copy was given out. Neither kind offers the editor.
    Handout {
        /// It marks each answer, and has the hints and the explanations.
        Practice = "practice",
        /// It has none of those and no diagnosis, and the author's own file marks it.
        Assignment = "assignment",
    }
}

impl Step {
    /// All that bears on a grade. Wording and staging can be mended after work has been handed in.
    pub(super) fn rules(&self) -> Self {
        let mut question = self.question.clone();
        question.iter_mut().for_each(|it| it.sort());
        let goal = |it: &Goal| Goal {
            until: it.until,
            checks: it.checks.clone(),
            ..Goal::default()
        };
        let control = |it: &Control| Control {
            slider: String::new(),
            ..it.clone()
        };
        let mut rules = Self {
            question,
            controls: self.controls.iter().map(control).collect(),
            goal: self.goal.as_ref().map(goal),
            ..Self::default()
        };
        (rules.wording().into_iter()).for_each(|it| *it = Words::default());
        rules
    }
}

impl Lesson {
    pub fn is_assignment(&self) -> bool {
        self.handout == Some(Handout::Assignment)
    }

    /// Whether it holds the right answers, without which it cannot give a score.
    pub fn has_key(&self) -> bool {
        // A number may still be a formula.
        let is_kept = |it: &Question| match &it.number {
            Some(number) => !number.value.is_empty(),
            None => it.answer.is_some(),
        };
        !self.is_assignment() || self.questions().all(|(_, it)| is_kept(it))
    }

    /// Steps are matched by id. One that only one side has is no alteration, as the master's count.
    fn has_rules_of(&self, master: &Self) -> bool {
        let whole = |it: &Self| (it.handover, it.hide_future, it.hide_diagnosis);
        let same = |(at, step): (usize, &Step)| {
            let other = master.step_with(self.step_id(at));
            other.is_none_or(|other| master.steps[other].rules() == step.rules())
        };
        (&self.id, &self.variables, whole(self)) == (&master.id, &master.variables, whole(master))
            && self.steps.iter().enumerate().all(same)
    }
}

impl Document {
    /// The copy for learners. An assignment cannot be turned back into practice.
    pub fn handed_out(&self, handout: Handout) -> Self {
        let mut copy = self.self_marking(handout);
        let lesson = copy.lesson.as_mut().map(Arc::make_mut);
        let lesson = lesson.filter(|it| it.is_assignment());
        let steps = lesson.into_iter().flat_map(|it| &mut it.steps);
        for question in steps.filter_map(|it| it.question.as_mut()) {
            question.answer = None;
            question.number.iter_mut().for_each(|it| it.value.clear());
        }
        copy
    }

    /// The same for a SCORM package, in which an assignment needs its right answers to give a score.
    pub fn self_marking(&self, handout: Handout) -> Self {
        let mut copy = self.unattempted();
        let Some(lesson) = copy.lesson.as_mut().map(Arc::make_mut) else {
            return copy;
        };
        lesson.handout = lesson.handout.max(Some(handout));
        lesson.solution.clear();
        if lesson.is_assignment() {
            lesson.hide_diagnosis = true;
            for step in &mut lesson.steps {
                if let Some(question) = &mut step.question {
                    question.explanation = Words::default();
                    question.sort();
                }
                if let Some(goal) = &mut step.goal {
                    goal.hints.clear();
                    goal.explanation = Words::default();
                }
            }
        }
        copy
    }

    /// Whether the flow and the lesson's rules are those of `master`, and all changes are allowed.
    pub fn keeps_to(&self, master: &Self) -> Result<(), Forbidden> {
        let is_assignment = self.lesson.as_ref().is_some_and(|it| it.is_assignment());
        let task = |it: &Self| {
            let mut flow = match is_assignment {
                true => it.handed_out(Handout::Assignment),
                false => it.unattempted(),
            };
            flow.translations.clear();
            (flow.lesson.take().unwrap_or_default(), flow)
        };
        let ((lesson, flow), (own_lesson, own_flow)) = (task(self), task(master));
        if flow != own_flow || !lesson.has_rules_of(&own_lesson) {
            return Err(Forbidden::LessonAltered);
        }
        self.keeps_to_lesson()
    }

    /// The work done over on `master`, with its right answers and its checks for this learner.
    pub fn redone_on(&self, master: &Self) -> Result<Self, Forbidden> {
        self.keeps_to(master)?;
        let (_, attempt) = self.attempt().ok_or(Forbidden::LessonAltered)?;
        let mut progress = attempt.progress.clone();
        progress.reached = master.lesson.as_ref().map_or(0, |it| it.steps.len());
        progress.step = progress.step.min(progress.reached);
        let begun = master.begun_by(&attempt.learner).with_progress(progress);
        begun.with_changes(attempt.changes.clone())
    }
}
