//! The settings as the lines of `nifi.properties`.

use std::sync::Arc;

use headroom_flow::{Action, fields::Field};
use headroom_nifi::analytics::properties::{Properties, fields, write};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;

use super::{hosted, picker::picker, settings::locked};
use crate::{
    app::{app, lang, text},
    t,
    ui::{Button, Icon, Look, Text, TextBox},
};

/// The settings that the text would change, or all that is wrong with it.
fn changes(properties: &Properties) -> Result<Vec<Field>, String> {
    if properties.kept.is_empty() {
        return Err(t!("properties-none"));
    }
    let before = app().configured.get_untracked();
    let mut after = (*before).clone();
    properties
        .apply(&mut after, &hosted::names())
        .map_err(|errors| {
            errors
                .iter()
                .map(|error| error.message(lang()))
                .collect::<Vec<_>>()
                .join("\n")
        })?;
    let (before, mut changed) = (fields(&before), fields(&after));
    changed.retain(|field| !before.contains(field));
    match changed
        .iter()
        .find(|field| untrack(|| locked(field.spec.name)))
    {
        Some(field) => Err(t!("analytics-locked", key = field.spec.name.name())),
        None => Ok(changed),
    }
}

/// Says what came of it.
fn apply(text: &str) -> String {
    let properties = Properties::read(text);
    match changes(&properties) {
        Ok(changed) => {
            let count = changed.len();
            let root = app().document.read_untracked().root().id.clone();
            let set = |it: Field| {
                (
                    root.clone(),
                    Action::Set {
                        field: it.key(),
                        value: it.value,
                    },
                )
            };
            app()
                .change_all(changed.into_iter().map(set).collect())
                .ok();
            match properties.ignored[..] {
                [] => t!("analytics-applied", count = count),
                [first, ..] => t!(
                    "analytics-ignored",
                    count = count,
                    ignored = properties.ignored.len(),
                    line = first.to_string()
                ),
            }
        }
        Err(errors) => refusal(errors),
    }
}

fn refusal(errors: String) -> String {
    t!("analytics-refused", errors = errors)
}

pub(super) fn editor() -> AnyView {
    let outcome = RwSignal::new(String::new());
    let report = move |said: String| _ = outcome.try_set(said);
    let lines = || write(&app().configured.get());
    let check = |typed: &str| changes(&Properties::read(typed)).err().map(refusal);
    let copy = move || {
        let lines = untrack(lines);
        spawn_local(async move {
            // There is none on a page served without TLS.
            let clipboard = window().navigator().clipboard();
            let copied = !clipboard.is_undefined()
                && JsFuture::from(clipboard.write_text(&lines)).await.is_ok();
            report(if copied {
                t!("keep-copied")
            } else {
                t!("analytics-copy-refused")
            });
        });
    };
    let open = move |_, bytes: Vec<u8>| report(apply(&String::from_utf8_lossy(&bytes)));
    view! {
        // What was said of the last text is not true of the next.
        <div class="stack analytics-text" on:input=move |_| report(String::new())>
            <TextBox
                label=Text::from(String::from("nifi.properties"))
                help=text("analytics-text-help")
                value=lines
                multiline=true
                check
                on_set=move |typed: String| report(apply(&typed))
            />
            <div class="row">
                // Leaving the text is what applies it.
                <Button look=Look::Primary label=text("analytics-apply") on_press=|| () />
                <Button icon=Icon::COPY label=text("keep-copy") on_press=copy />
                {picker(text("analytics-open"), ".properties,.txt", Arc::new(open))}
            </div>
            <p class="analytics-outcome" role="status">{Text::from(move || outcome.get())}</p>
        </div>
    }
    .into_any()
}
