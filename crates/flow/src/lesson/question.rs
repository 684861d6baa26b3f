//! A question, and a learner's answer to it.

use serde::{Deserialize, Serialize};

use super::{Language, Words, formula, stamp};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    pub text: Words,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub choices: Vec<Choice>,
    /// The id of the right choice.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub answer: Option<u32>,
    /// Asks for a number in place of a choice.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub number: Option<Number>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub explanation: Words,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "StoredChoice", into = "StoredChoice")]
pub struct Choice {
    pub id: Option<u32>,
    pub text: Words,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct StoredChoice {
    /// What answers are stored by. Without one, it is the choice's place, from 0.
    #[serde(skip_serializing_if = "crate::is_default")]
    id: Option<u32>,
    #[serde(skip_serializing_if = "crate::is_default")]
    en: String,
    #[serde(skip_serializing_if = "crate::is_default")]
    ru: String,
    #[serde(skip_serializing_if = "crate::is_default")]
    outdated: Option<Language>,
}

impl From<StoredChoice> for Choice {
    fn from(it: StoredChoice) -> Self {
        let (en, ru, outdated) = (it.en, it.ru, it.outdated);
        let text = Words { en, ru, outdated };
        Self { id: it.id, text }
    }
}

impl From<Choice> for StoredChoice {
    fn from(Choice { id, text }: Choice) -> Self {
        Self {
            id,
            en: text.en,
            ru: text.ru,
            outdated: text.outdated,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Number {
    /// The right number, or a formula such as `{10000 / rate}`.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub value: String,
    /// How far off an answer may be: `2` or `5%`. Empty for not at all.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub tolerance: String,
    /// What is counted, such as "seconds".
    #[serde(skip_serializing_if = "crate::is_default")]
    pub unit: Words,
}

impl Number {
    /// Reads a number as people type it in the language with this code: `1,500.5` or `1 500,5`.
    pub fn read(text: &str, code: &str) -> Option<f64> {
        let text: String = text.split_whitespace().collect();
        let text = text.replace('−', "-");
        let whole = text.trim_start_matches('-').split('.').next()?;
        let is_grouped = code != "ru" && crate::cells::ungrouped(whole, ',').is_some();
        let number: f64 = text
            .replace(',', if is_grouped { "" } else { "." })
            .parse()
            .ok()?;
        number.is_finite().then_some(number)
    }

    /// The right number, and how far from it an answer may be.
    pub fn key(&self) -> Option<(f64, f64)> {
        let value = Self::read(&self.value, "en")?;
        let tolerance = self.tolerance.trim();
        let margin = match tolerance.strip_suffix('%') {
            Some(percent) => Self::read(percent, "en")? * value.abs() / 100.0,
            None if tolerance.is_empty() => 0.0,
            None => Self::read(tolerance, "en")?,
        };
        (margin >= 0.0).then_some((value, margin))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Answer {
    /// By its id.
    Choice(u32),
    Number {
        number: f64,
    },
}

impl Question {
    /// Each choice with its id, in the author's order.
    pub fn options(&self) -> impl Iterator<Item = (u32, &Words)> {
        let choices = self.choices.iter().zip(0..);
        choices.map(|(it, at)| (it.id.unwrap_or(at), &it.text))
    }

    /// The same in the order that one learner sees. Any text that is theirs alone will do as `seed`.
    pub fn shuffled(&self, seed: &str) -> Vec<(u32, &Words)> {
        let mut options: Vec<_> = self.options().collect();
        options.sort_by_key(|(id, _)| stamp(&format!("{seed} {id} {}", self.text.get("en"))));
        options
    }

    pub fn choice(&self, id: u32) -> Option<&Words> {
        self.options().find(|it| it.0 == id).map(|it| it.1)
    }

    /// The right answer, unless it has been left out.
    pub fn key(&self) -> Option<Answer> {
        match &self.number {
            Some(it) => it.key().map(|(number, _)| Answer::Number { number }),
            None => (self.answer.filter(|&id| self.choice(id).is_some())).map(Answer::Choice),
        }
    }

    /// Whether this could be an answer to it, right or wrong.
    pub fn takes(&self, answer: Answer) -> bool {
        match answer {
            Answer::Choice(id) => self.number.is_none() && self.choice(id).is_some(),
            Answer::Number { .. } => self.number.is_some(),
        }
    }

    pub fn is_right(&self, answer: Answer) -> bool {
        match (answer, self.number.as_ref().and_then(Number::key)) {
            // Rounding keeps an answer on the very edge, such as 1.1 for 1 ± 0.1, inside.
            (Answer::Number { number }, Some((value, margin))) => {
                formula::rounded((number - value).abs(), 9) <= formula::rounded(margin, 9)
            }
            _ => self.key() == Some(answer),
        }
    }

    /// Writes the ids down, and puts the choices in their order, which says nothing of the author's.
    pub(super) fn sort(&mut self) {
        self.pin();
        self.choices.sort_by_key(|it| it.id);
    }

    pub(super) fn pin(&mut self) {
        for (choice, at) in self.choices.iter_mut().zip(0..) {
            choice.id.get_or_insert(at);
        }
    }
}
