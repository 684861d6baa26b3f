//! What trying a sample of a lesson's variants has shown.

use std::collections::BTreeMap;

use headroom_flow::{
    Document,
    lesson::{Lesson, Trial, Values},
};
use headroom_text::{Lang, tr};

use super::Verdict;

/// With the index of the goal's step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Defect {
    /// The goal is met by doing nothing.
    NeedsNoChange(usize),
    /// The author's solution does not meet it.
    Unmet(usize),
    /// The solution has a value that its control or its field does not take.
    Refused,
    /// There are variants, and no solution to try them with.
    NoSolution,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tried {
    pub count: usize,
    /// Each with the variants that have it.
    pub defects: BTreeMap<Defect, Vec<Values>>,
}

impl Tried {
    /// `replay` grades a document, and gives up the whole trial by returning nothing.
    pub async fn of(
        trials: &[Trial],
        mut replay: impl AsyncFnMut(&Document) -> Option<Vec<Verdict>>,
    ) -> Option<Self> {
        let mut defects = BTreeMap::<_, Vec<_>>::new();
        for trial in trials {
            let mut note = |defect| {
                defects
                    .entry(defect)
                    .or_default()
                    .push(trial.values.clone())
            };
            let met = replay(&trial.untouched)
                .await?
                .into_iter()
                .filter(|it| it.met);
            met.for_each(|it| note(Defect::NeedsNoChange(it.step)));
            match &trial.solved {
                Some(Ok(solved)) => {
                    let unmet = replay(solved).await?.into_iter().filter(|it| !it.met);
                    unmet.for_each(|it| note(Defect::Unmet(it.step)));
                }
                Some(Err(_)) => note(Defect::Refused),
                None if trial.values.is_empty() => {}
                None => note(Defect::NoSolution),
            }
        }
        let count = trials.len();
        Some(Self { count, defects })
    }

    /// A sentence for each defect.
    pub fn warnings(&self, lang: Lang, lesson: &Lesson) -> Vec<String> {
        let warning = |(defect, variants): (&Defect, &Vec<Values>)| {
            let what = match defect {
                Defect::NeedsNoChange(at) => tr!(lang, "trial-no-change", number = at + 1),
                Defect::Unmet(at) => tr!(lang, "trial-unmet", number = at + 1),
                Defect::Refused => lang.text("trial-refused"),
                Defect::NoSolution => return lang.text("trial-no-solution"),
            };
            let values = lesson.variables.iter().filter_map(|it| {
                Some(format!(
                    "{} = {}",
                    it.name,
                    it.text(*variants[0].get(&it.name)?)
                ))
            });
            match values.collect::<Vec<_>>().join(", ") {
                values if values.is_empty() => what,
                values => {
                    let (part, whole) = (variants.len(), self.count);
                    tr!(
                        lang,
                        "trial-in",
                        what = what,
                        part = part,
                        whole = whole,
                        values = values
                    )
                }
            }
        };
        self.defects.iter().map(warning).collect()
    }
}
