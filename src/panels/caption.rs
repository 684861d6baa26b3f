//! One line above the canvas that tells a newcomer what they are seeing.

use leptos::prelude::*;

use crate::{
    app::{app, lang, text},
    ui::{Icon, IconButton, Text, live, when},
};

/// It goes once the scenario is edited, since it might no longer be true.
#[component]
pub fn Caption() -> AnyView {
    let app = app();
    let dismissed_at = RwSignal::new(0);
    let shown = move || {
        app.untouched_scenario().is_some()
            && !app.intro.get()
            && dismissed_at.get() != app.opened.get()
    };
    when(shown, move || {
        let dismiss = move || dismissed_at.set(app.opened.get());
        view! {
            <div class="caption">
                <div class="caption-lines">{live(lines)}</div>
                <IconButton icon=Icon::CLOSE label=text("ui-dismiss") on_press=dismiss />
            </div>
        }
        .into_any()
    })
}

/// A line for each number of full queues that hold their source. All are laid out, so that the canvas keeps its size.
fn lines() -> AnyView {
    let Some(scenario) = app().scenario.get() else {
        return ().into_any();
    };
    let later = |full| lang().lookup(&format!("scenario-{}-full-{full}", scenario.name), &[]);
    let mut lines = vec![scenario.about(lang())];
    lines.extend((1..).map_while(later));
    let last = lines.len() - 1;
    let line = |(at, line): (usize, String)| {
        let full = || app().figures.get().map_or(0, |it| it.holding);
        let state = Text::from(move || if full().min(last) == at { "now" } else { "" }.to_owned());
        view! { <p data-line=state>{line}</p> }
    };
    lines
        .into_iter()
        .enumerate()
        .map(line)
        .collect::<Vec<_>>()
        .into_any()
}
