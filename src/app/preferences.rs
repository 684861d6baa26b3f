//! Language and theme: from the URL, else as the visitor last chose, else from the system.

use std::cell::Cell;

use headroom_text::Lang;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, closure::Closure};

use super::App;
use crate::{
    host::{Failure, Theme, options, recall, remember, speak},
    ui::run_later,
};

const LANG: &str = "lang";
const THEME: &str = "theme";

fn wanted() -> Lang {
    let chosen = || Lang::from_code(&recall(LANG).or_else(|| window().navigator().language())?);
    options().lang.or_else(chosen).unwrap_or_default()
}

thread_local! {
    static LOADED: Cell<Lang> = Cell::default();
}

/// Call it before the page is built, which is in English if this fails.
pub async fn load_language() -> Result<(), Failure> {
    speak(wanted()).await.map(|()| LOADED.set(wanted()))
}

pub(super) fn lang() -> Lang {
    LOADED.get()
}

pub(super) fn theme() -> Option<Theme> {
    options().theme.or_else(|| match recall(THEME)?.as_str() {
        "light" => Some(Theme::Light),
        "dark" => Some(Theme::Dark),
        _ => None,
    })
}

pub(super) fn dark(theme: RwSignal<Option<Theme>>) -> Memo<bool> {
    let system = RwSignal::new(false);
    if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
        system.set(query.matches());
        let watched = query.clone();
        let follow = Closure::<dyn Fn()>::new(move || system.set(watched.matches()));
        query.set_onchange(Some(follow.into_js_value().unchecked_ref()));
    }
    Memo::new(move |_| theme.get().map_or(system.get(), |it| it == Theme::Dark))
}

fn name(theme: Option<Theme>) -> &'static str {
    match theme {
        None => "system",
        Some(Theme::Light) => "light",
        Some(Theme::Dark) => "dark",
    }
}

impl App {
    pub fn choose_lang(self, lang: Lang) {
        remember(LANG, lang.code());
        run_later(Box::pin(async move {
            speak(lang).await.map(|()| self.lang.set(lang))
        }));
    }

    pub fn choose_theme(self, theme: Option<Theme>) {
        remember(THEME, name(theme));
        self.theme.set(theme);
    }

    /// Puts the choices on `<html>`, where style sheets and screen readers find them.
    pub(super) fn follow_preferences(self) {
        Effect::new(move |_| {
            let root = document().document_element()?;
            let theme = if self.dark.get() { "dark" } else { "light" };
            root.set_attribute("lang", self.lang.get().code()).ok()?;
            root.set_attribute("data-theme", theme).ok()?;
            (root.toggle_attribute_with_force("data-projector", self.projector.get())).ok()
        });
    }
}
