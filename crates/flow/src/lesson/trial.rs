//! A sample of a lesson's variants, each as it begins and with the author's solution.

use super::{Forbidden, Lesson, Progress, Values, Words};
use crate::Document;

/// How many variants are tried, besides those at the ends of the ranges.
const SAMPLE: usize = 6;
/// How many made-up names are looked through for those ends.
const NAMES: usize = 500;

/// One variant. Its lesson has no wording, so that it stays equal while only that is edited.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub values: Values,
    pub untouched: Document,
    /// There is none if the author has given no solution.
    pub solved: Option<Result<Document, Forbidden>>,
}

impl Lesson {
    /// Names with different variants, first those with the least and the most of each variable.
    fn sample(&self) -> Vec<(String, Values)> {
        let named = |number: usize| (number.to_string(), self.variant(&number.to_string()));
        let all: Vec<_> = (0..NAMES).map(named).collect();
        let ends = self.variables.iter().flat_map(|variable| {
            let value = |it: &(String, Values)| it.1.get(&variable.name).copied().unwrap_or(0.0);
            let order = |one: &&_, other: &&_| value(one).total_cmp(&value(other));
            [all.iter().min_by(order), all.iter().max_by(order)]
        });
        let mut sample: Vec<(String, Values)> = Vec::new();
        for it in ends.flatten().chain(&all) {
            if sample.len() < SAMPLE + 2 * self.variables.len()
                && sample.iter().all(|known| known.1 != it.1)
            {
                sample.push(it.clone());
            }
        }
        sample
    }
}

impl Document {
    /// A lesson without variables has one, and a lesson without goals none.
    pub fn trials(&self) -> Vec<Trial> {
        let mut master = self.unattempted();
        let Some(lesson) = master.lesson.take().filter(|it| it.goals().count() > 0) else {
            return Vec::new();
        };
        master.lesson = Some(
            Lesson {
                title: Words::default(),
                steps: lesson.steps.iter().map(|it| it.rules()).collect(),
                ..(*lesson).clone()
            }
            .into(),
        );
        let mut progress = Progress::default();
        progress.go_to(lesson.steps.len());
        let trial = |(name, values): (String, Values)| {
            let untouched = master.begun_by(&name).with_progress(progress.clone());
            let solution = lesson.filled(&values).solution;
            let solved = solution.iter().try_fold(untouched.clone(), |flow, change| {
                flow.change_as_learner(&change.target, change.action.clone(), change.at)
            });
            Trial {
                values,
                untouched,
                solved: (!solution.is_empty()).then_some(solved),
            }
        };
        lesson.sample().into_iter().map(trial).collect()
    }
}
