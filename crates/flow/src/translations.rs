//! Names in the reader's language. They are shown in place of the stored ones, which never change.

use std::{borrow::Cow, sync::Arc};

use crate::Document;

impl Document {
    /// The flow as it is shown in the language with this code.
    pub fn translated(&self, code: &str) -> Cow<'_, Self> {
        if self.translations.is_empty() {
            return Cow::Borrowed(self);
        }
        let translation = |name: &str| {
            let text = self.translations.get(name)?.only(code);
            (!text.is_empty()).then(|| text.to_owned())
        };
        let mut shown = self.clone();
        shown.translations.clear();
        macro_rules! translate {
            ($($list:ident.$name:ident),*) => {$(
                for it in &mut shown.$list {
                    if let Some(text) = translation(&it.$name) {
                        Arc::make_mut(it).$name = text;
                    }
                }
            )*};
        }
        translate!(
            groups.name,
            components.name,
            connections.name,
            limits.name,
            labels.text
        );
        Cow::Owned(shown)
    }

    /// Empty text takes a translation away.
    pub(crate) fn translate(&mut self, name: &str, code: &str, text: &str) {
        let words = self.translations.entry(name.into()).or_default();
        *words.get_mut(code) = text.trim().into();
        self.translations.retain(|_, words| !words.is_empty());
    }
}
