//! Text in both languages.

use serde::{Deserialize, Serialize};

choice! {
    Language {
        En = "en",
        Ru = "ru",
    }
}

impl Language {
    fn of(code: &str) -> Self {
        code.parse().unwrap_or_default()
    }

    fn other(self) -> Self {
        Self::ALL[1 - self as usize]
    }
}

/// The same text in each language. Either may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Words {
    #[serde(skip_serializing_if = "crate::is_default")]
    pub en: String,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub ru: String,
    /// The language whose text is older than the other's, and so is not shown.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub outdated: Option<Language>,
}

impl Words {
    /// In the language with this code, or else in the other one.
    pub fn get(&self, code: &str) -> &str {
        let (wanted, other) = (Language::of(code), Language::of(code).other().name());
        let is_behind = self.outdated == Some(wanted) && !self.only(other).is_empty();
        match self.only(code) {
            text if text.is_empty() || is_behind => self.only(other),
            text => text,
        }
    }

    /// In that language, or empty.
    pub fn only(&self, code: &str) -> &str {
        if code == "ru" { &self.ru } else { &self.en }
    }

    pub fn get_mut(&mut self, code: &str) -> &mut String {
        if code == "ru" {
            &mut self.ru
        } else {
            &mut self.en
        }
    }

    /// Sets the text of one language. Changing it outdates the other, while translating does not.
    pub fn rewrite(&mut self, code: &str, text: &str) {
        let (language, text) = (Language::of(code), text.trim());
        if self.only(code) == text {
            return;
        }
        let translates = self.only(code).is_empty() || self.outdated == Some(language);
        *self.get_mut(code) = text.into();
        let has_both = !self.en.is_empty() && !self.ru.is_empty();
        self.outdated = (has_both && !translates).then(|| language.other());
    }

    /// Whether it says something else than `earlier`, and does not only add a language or catch up.
    pub fn replaces(&self, earlier: &Self) -> bool {
        Language::ALL.iter().any(|&language| {
            let (old, new) = (earlier.only(language.name()), self.only(language.name()));
            !old.is_empty() && old != new && earlier.outdated != Some(language)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.get("en").trim().is_empty()
    }
}
