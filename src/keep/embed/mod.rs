//! The Embed tab of the Share dialog: options, a live preview, snippets and files.

mod export;
mod figure;
mod recipe;

use std::time::Duration;

pub use export::list_files;
use headroom_flow::link::MAX_LENGTH;
use leptos::{ev, prelude::*, task::spawn_local};
use recipe::Recipe;
pub use recipe::site;
use wasm_bindgen::JsValue;

use crate::{
    app::{app, lang, speed_choices, text},
    host::Panel,
    t,
    ui::{Checkbox, CopyBox, Note, Select, Text, Tone, live},
};

const HEIGHTS: [u32; 3] = [400, 560, 720];

pub fn embed_panel() -> AnyView {
    let Some(site) = recipe::site() else {
        return view! { <Note>{text("embed-needs-site")}</Note> }.into_any();
    };
    let recipe = RwSignal::new(Recipe::of_open_flow(site));
    let figure = RwSignal::new(recipe.read_untracked().figure());
    if app().pipes.get_untracked() {
        recipe.write().set("view", "pipes");
    }
    spawn_local(async move {
        if let Some(name) = recipe::course_lesson().await {
            recipe.try_update(|it| {
                it.link.clear();
                it.set("lesson", &name);
            });
        }
    });
    let kind = RwSignal::new("whole".to_owned());
    let kinds = || {
        let choice = |kind: &str| (kind.into(), t!(&format!("embed-kind-{kind}")));
        ["whole", "figure"].map(choice).to_vec()
    };
    let is_figure = move || kind.get() == "figure";
    let options = move || {
        let rows = match is_figure() {
            true => untrack(|| {
                [figure::choices(figure), looks(figure)]
                    .into_iter()
                    .flatten()
                    .collect()
            }),
            false => untrack(|| choices(recipe)),
        };
        rows.into_any()
    };
    let result = move || match is_figure() {
        true => untrack(|| vec![preview(figure), snippet(figure)].into_any()),
        false => {
            untrack(|| vec![preview(recipe), snippet(recipe), export::buttons(recipe)].into_any())
        }
    };
    view! {
        <div class="embed-panel">
            <div class="stack">
                <Select
                    wide=true
                    label=text("embed-kind")
                    value=move || kind.get()
                    choices=kinds
                    on_set=move |value| kind.set(value)
                />
                {live(options)}
            </div>
            <div class="stack embed-result">{live(result)}</div>
        </div>
    }
    .into_any()
}

fn preview(recipe: RwSignal<Recipe>) -> AnyView {
    // A figure tells its frame the height that it takes.
    let listener = window_event_listener(ev::message, move |event| {
        let read = |name: &str| js_sys::Reflect::get(&event.data(), &JsValue::from(name)).ok();
        let is_own = window().location().origin().ok() == Some(event.origin());
        let height = read("height").and_then(|it| it.as_f64());
        if let Some(height) = height.filter(|_| is_own && recipe.read_untracked().is_figure) {
            recipe.write().height = height as u32;
        }
    });
    on_cleanup(move || listener.remove());
    let address = Memo::new(move |_| recipe.read().address());
    let frame = move || {
        let height = move || recipe.read().height.to_string();
        // A new frame each time: another address in the old one would add to the browser's history.
        view! { <iframe title=t!("embed-preview") src=address.get() height=height></iframe> }
            .into_any()
    };
    let is_figure = recipe.read_untracked().is_figure;
    view! { <div class="embed-preview" class:of-figure=is_figure>{live(frame)}</div> }.into_any()
}

fn select(
    recipe: RwSignal<Recipe>,
    label: &'static str,
    name: &'static str,
    choices: fn() -> Vec<(String, String)>,
) -> AnyView {
    let value = move || recipe.read().get(name).to_owned();
    let on_set = move |value: String| recipe.write().set(name, &value);
    view! { <Select label=text(label) value choices on_set /> }.into_any()
}

fn flag(
    recipe: RwSignal<Recipe>,
    label: Text,
    name: &'static str,
    on: String,
    off: &'static str,
) -> AnyView {
    let checked = move || recipe.read().get(name) != off;
    let on_toggle = move || {
        let value = if untrack(checked) { off } else { &on };
        recipe.write().set(name, value);
    };
    view! { <Checkbox label checked on_toggle /> }.into_any()
}

/// What the simulator and a figure both have.
fn looks(recipe: RwSignal<Recipe>) -> Vec<AnyView> {
    vec![
        select(recipe, "embed-language", "lang", languages),
        select(recipe, "embed-theme", "theme", themes),
        select(recipe, "embed-speed", "speed", || {
            speed_choices(recipe::speed_option)
        }),
    ]
}

fn choices(recipe: RwSignal<Recipe>) -> Vec<AnyView> {
    let flag = |label, name, on, off| flag(recipe, label, name, on, off);
    let panel = |panel: Panel| {
        let label = move || t!(&format!("embed-panel-{}", panel.name()));
        let checked = move || recipe.read().panels.contains(&panel);
        let on_toggle = move || recipe.write().toggle(panel);
        view! { <Checkbox label checked on_toggle /> }.into_any()
    };

    let playhead = Duration::from(app().time.get_untracked());
    let from_playhead = move || t!("embed-start", time = lang().clock(playhead));
    let height = move || recipe.read().height.to_string();
    let set_height =
        move |value: String| recipe.write().height = value.parse().unwrap_or(HEIGHTS[1]);
    let heights = || {
        HEIGHTS
            .map(|it| (it.to_string(), t!("embed-pixels", n = it)))
            .to_vec()
    };

    let mut rows = vec![select(recipe, "pipes-view", "view", views)];
    rows.extend(looks(recipe));
    rows.push(
        view! { <Select label=text("embed-height") value=height choices=heights on_set=set_height /> }
            .into_any(),
    );
    // A lesson's steps say where the clock stands and what may be changed.
    if app().document.read_untracked().lesson.is_none() {
        rows.extend([
            flag(text("embed-autoplay"), "autoplay", "1".into(), "0"),
            flag(
                from_playhead.into(),
                "start",
                playhead.as_secs().to_string(),
                "",
            ),
            flag(text("embed-locked"), "locked", "1".into(), ""),
        ]);
    }
    rows.push(flag(text("embed-projector"), "projector", "1".into(), ""));
    rows.push(view! { <h3>{text("embed-panels")}</h3> }.into_any());
    rows.extend(Panel::ALL.map(panel));
    rows
}

fn languages() -> Vec<(String, String)> {
    let mut choices = vec![(String::new(), t!("embed-automatic"))];
    choices.extend(headroom_text::Lang::ALL.map(|it| (it.code().into(), it.own_name())));
    choices
}

fn views() -> Vec<(String, String)> {
    vec![
        (String::new(), t!("pipes-view-nifi")),
        ("pipes".into(), t!("pipes-view-pipes")),
    ]
}

fn themes() -> Vec<(String, String)> {
    vec![
        (String::new(), t!("embed-automatic")),
        ("light".into(), t!("embed-light")),
        ("dark".into(), t!("embed-dark")),
    ]
}

fn snippet(recipe: RwSignal<Recipe>) -> AnyView {
    let length = recipe.read_untracked().address().len();
    if length > MAX_LENGTH {
        return view! { <Note tone=Tone::Warning>{t!("embed-too-large", length = length)}</Note> }
            .into_any();
    }
    // Only the element takes its own height.
    let is_figure = recipe.read_untracked().is_figure;
    let form = RwSignal::new(if is_figure { "element" } else { "iframe" }.to_owned());
    let forms = || {
        let choice = |form: &str| (form.into(), t!(&format!("embed-form-{form}")));
        ["iframe", "element", "jupyter"].map(choice).to_vec()
    };
    let code = move || match form.read().as_str() {
        "element" => recipe.read().element(),
        "jupyter" => recipe.read().jupyter(),
        _ => recipe.read().iframe(),
    };
    let host = window().location().hostname().unwrap_or_default();
    let local = matches!(host.as_str(), "localhost" | "127.0.0.1" | "[::1]");
    view! {
        <Select
            wide=true
            label=text("embed-form")
            value=move || form.get()
            choices=forms
            on_set=move |value| form.set(value)
        />
        <CopyBox label=text("embed-code") text=code />
        <p class="help">{text(if local { "embed-local" } else { "embed-holds" })}</p>
    }
    .into_any()
}
