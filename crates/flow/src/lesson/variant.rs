//! Variants: fields whose values follow from the learner's name.

use serde::{Deserialize, Serialize};

use super::{
    Lesson, Words,
    formula::{self, Values, rounded},
    magnitude, stamp,
};
use crate::{Action, Document, Id, fields::Key};

/// A range without a step of its own has at least this many.
const STEPS: f64 = 20.0;

/// A field that is given a range.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Variable {
    /// In a formula, it stands for the value as a number in the unit of `min`.
    pub name: String,
    pub target: Id,
    pub field: Key,
    /// Written as the field is.
    pub min: String,
    pub max: String,
    /// Between neighbouring values. Empty for a round one.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub step: String,
}

/// What tells one learner from another: a name, whatever its letter case, spacing and order of words.
pub fn learner_key(name: &str) -> String {
    let name = name.to_lowercase().replace('ё', "е");
    let words = name.split(|it: char| it.is_whitespace() || it == ',' || it == '.');
    let mut words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

impl Variable {
    fn unit(&self) -> &str {
        (self.min.trim_start_matches(|it: char| !it.is_alphabetic())).trim()
    }

    /// An amount in the unit of `min`. A bare number is in that unit already.
    pub fn number(&self, text: &str) -> Option<f64> {
        let unit = match text.contains(char::is_alphabetic) {
            true => magnitude(&format!("1 {}", self.unit()))?,
            false => 1.0,
        };
        Some(magnitude(text)? / unit)
    }

    /// A number as the field is written.
    pub fn text(&self, number: f64) -> String {
        format!("{number} {}", self.unit()).trim_end().into()
    }

    /// The least value, the step, and how many values there are.
    fn scale(&self) -> Option<(f64, f64, u64)> {
        let (min, max) = (self.number(&self.min)?, self.number(&self.max)?);
        let step = if self.step.trim().is_empty() {
            // Whole ends give whole values, which every field takes.
            let finest = if min.fract() == 0.0 && max.fract() == 0.0 {
                0
            } else {
                -6
            };
            let powers = (finest..15).filter_map(|power| format!("1e{power}").parse().ok());
            powers.reduce(|fits, it: f64| if it * STEPS <= max - min { it } else { fits })?
        } else {
            self.number(&self.step)?
        };
        let steps = rounded((max - min) / step, 6);
        (step > 0.0 && (1.0..1e15).contains(&steps)).then(|| (min, step, steps as u64 + 1))
    }

    /// Its value of this number, counted round and round from the least.
    fn value(&self, nth: u64) -> Option<f64> {
        let (min, step, count) = self.scale()?;
        Some(rounded(min + step * (nth % count) as f64, 9))
    }

    /// The least value, the next and the greatest.
    pub(super) fn edges(&self) -> Option<[f64; 3]> {
        let last = self.scale()?.2 - 1;
        Some([self.value(0)?, self.value(1)?, self.value(last)?])
    }

    /// Whether a formula can name it, and its field takes its values.
    pub(super) fn fits(&self, flow: &Document) -> bool {
        let takes = |it: f64| {
            flow.clone()
                .set(&self.target, &self.field, &self.text(it))
                .is_ok()
        };
        self.name.starts_with(char::is_alphabetic)
            && self.name.chars().all(formula::is_name_part)
            && self.edges().is_some_and(|it| it.into_iter().all(takes))
    }
}

impl Lesson {
    /// The values of the learner with this name.
    pub fn variant(&self, learner: &str) -> Values {
        let key = learner_key(learner);
        let value = |it: &Variable| {
            let nth = stamp(&format!("{key}\n{}\n{}", self.id, it.name));
            Some((it.name.clone(), it.value(nth)?))
        };
        self.variables.iter().filter_map(value).collect()
    }

    /// The values that a flow has in the varied fields.
    pub fn values_in(&self, flow: &Document) -> Values {
        let value = |it: &Variable| {
            let field = flow.field(&it.target, &it.field)?;
            Some((it.name.clone(), it.number(&field.value)?))
        };
        self.variables.iter().filter_map(value).collect()
    }

    /// How many different variants there are.
    pub fn variant_count(&self) -> u64 {
        let counts = self.variables.iter().filter_map(|it| Some(it.scale()?.2));
        counts.fold(1, u64::saturating_mul)
    }

    /// Gives a flow these values. A field that is gone or refuses its value is the author's to mend.
    pub(super) fn vary(&self, flow: &mut Document, values: &Values) {
        for it in &self.variables {
            if let Some(&number) = values.get(&it.name) {
                flow.set(&it.target, &it.field, &it.text(number)).ok();
            }
        }
    }

    /// The lesson with its formulas worked out.
    pub fn filled(&self, values: &Values) -> Self {
        let mut lesson = self.clone();
        if self.variables.is_empty() {
            return lesson;
        }
        let exact = |text: &mut String| {
            *text = formula::fill(text, values, &|it| rounded(it, 6).to_string()).0;
        };
        let readable = |words: &mut Words| {
            let show = |it| rounded(it, 3).to_string();
            words.en = formula::fill(&words.en, values, &show).0;
            words.ru = formula::fill(&words.ru, values, &|it| show(it).replace('.', ",")).0;
        };
        for step in &mut lesson.steps {
            step.wording().into_iter().for_each(readable);
            for it in &mut step.controls {
                [&mut it.min, &mut it.max, &mut it.slider]
                    .into_iter()
                    .for_each(exact);
            }
            for it in step.goal.iter_mut().flat_map(|it| &mut it.checks) {
                [&mut it.min, &mut it.max].into_iter().for_each(exact);
            }
            if let Some(it) = step.question.as_mut().and_then(|it| it.number.as_mut()) {
                [&mut it.value, &mut it.tolerance]
                    .into_iter()
                    .for_each(exact);
            }
        }
        for change in &mut lesson.solution {
            if let Action::Set { value, .. } = &mut change.action {
                exact(value);
            }
        }
        lesson
    }
}
