//! Building a figure: its views, its queue, its controls and where it stops.

use std::time::Duration;

use headroom_figure::{Options, View, controls::offered};
use headroom_flow::Id;
use leptos::prelude::*;

use super::{flag, recipe::Recipe};
use crate::{
    app::{app, lang, text},
    t,
    ui::{Checkbox, Select, TextBox, live, words::name_of},
};

/// A longer list is of no use in a menu. The selection is always in it.
const MOST_LISTED: usize = 200;

pub(super) fn choices(recipe: RwSignal<Recipe>) -> Vec<AnyView> {
    let listed = move |name: &'static str, word: String, label: String| {
        let wanted = word.clone();
        let checked = move || recipe.read().lists(name, &wanted);
        let on_toggle = move || recipe.write().toggle_word(name, &word);
        view! { <Checkbox label checked on_toggle /> }.into_any()
    };
    let shown = |it: View| {
        let label = t!(&format!("figure-view-{}", it.name()));
        listed("view", it.name().into(), label)
    };

    let root = app().document.read_untracked().root().id.clone();
    let first = (app().document.read_untracked().components.first()).map(|it| it.id.clone());
    let owner = RwSignal::new(untrack(|| app().selected()).or(first).unwrap_or(root));
    let controls = move || {
        let offered = offered(lang(), &app().document.read_untracked(), &owner.get());
        let rows = offered
            .into_iter()
            .map(|(word, label)| listed("controls", word, label));
        rows.collect::<Vec<_>>().into_any()
    };

    let check = |typed: &str| {
        let attribute = |name: &str| match name {
            "lang" => Some(lang().code().to_owned()),
            _ => (name == "until").then(|| typed.to_owned()),
        };
        Options::read(&attribute).err()
    };
    let playhead = Duration::from(app().time.get_untracked());
    let from_playhead = move || t!("embed-start", time = lang().clock(playhead));

    let mut rows = Vec::from(View::ALL.map(shown));
    rows.extend([
        view! {
            <Select
                wide=true
                label=text("figure-of")
                value=move || recipe.read().get("of").to_owned()
                choices=queues
                on_set=move |id: String| recipe.write().set("of", &id)
            />
            <h3>{text("figure-controls")}</h3>
            <Select
                wide=true
                label=text("figure-controls-of")
                value=move || owner.get().to_string()
                choices=owners
                on_set=move |id: String| owner.set(id.as_str().into())
            />
            <div class="embed-controls stack">{live(controls)}</div>
            <h3>{text("play-controls")}</h3>
            <TextBox
                label=text("figure-until")
                value=move || recipe.read().get("until").to_owned()
                placeholder=|| "10 mins".to_owned()
                check
                on_set=move |typed: String| recipe.write().set("until", typed.trim())
            />
        }
        .into_any(),
        flag(recipe, text("figure-loop"), "loop", "1".into(), ""),
        flag(
            recipe,
            text("embed-autoplay"),
            "autoplay",
            String::new(),
            "0",
        ),
        flag(
            recipe,
            from_playhead.into(),
            "start",
            playhead.as_secs().to_string(),
            "",
        ),
    ]);
    rows
}

/// The first of them and the selection, each with its name.
fn named(ids: impl Iterator<Item = Id>) -> Vec<(String, String)> {
    let selected = untrack(|| app().selected());
    let listed = ids
        .enumerate()
        .filter(|(at, id)| *at < MOST_LISTED || selected.as_ref() == Some(id));
    listed
        .map(|(_, id)| (id.to_string(), name_of(&id)))
        .collect()
}

fn queues() -> Vec<(String, String)> {
    let document = app().document.get_untracked();
    let mut choices = vec![(String::new(), t!("figure-first-to-fill"))];
    choices.extend(named(document.connections.iter().map(|it| it.id.clone())));
    choices
}

fn owners() -> Vec<(String, String)> {
    let document = app().document.get_untracked();
    let ids = (document.components.iter().map(|it| &it.id))
        .chain(document.connections.iter().map(|it| &it.id))
        .chain(document.limits.iter().map(|it| &it.id))
        .chain(document.groups[1..].iter().map(|it| &it.id));
    let mut choices = named(ids.cloned());
    choices.push((document.root().id.to_string(), t!("figure-whole-flow")));
    choices
}
