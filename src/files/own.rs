//! The user's own definition with the changes written in.

use std::sync::Arc;

use headroom_nifi::{
    Rewritten,
    task::{Answer, Task},
};
use leptos::{html, prelude::*, task::spawn_local};

use super::{ORIGINAL, bytes_of, perform};
use crate::{
    app::{app, text},
    ui::{Button, CopyBox, Icon, Look, Note, Tone, download, file_stem, live},
};

#[derive(Clone)]
enum State {
    /// With why the last file would not do.
    Asking(Option<String>),
    Writing,
    Ready(Arc<Rewritten>),
}

/// `document` and `in_nifi` are as [`Task::Rewrite`] takes them.
pub(super) fn view(document: String, in_nifi: String, changes: String) -> AnyView {
    let state = RwSignal::new(State::Asking(None));
    let flows = StoredValue::new((document, in_nifi));
    let write = move |original: Arc<[u8]>| async move {
        let Some((document, in_nifi)) = flows.try_get_value() else {
            return;
        };
        state.set(State::Writing);
        let opened = app().opened.get_untracked();
        state.try_set(
            match perform(Task::Rewrite { document, in_nifi }, &original).await {
                Ok(Answer::Rewritten(it)) if it.definition.is_some() => {
                    ORIGINAL.set(Some((opened, original)));
                    State::Ready(Arc::new(it))
                }
                Ok(_) => State::Asking(Some(crate::t!("rewrite-other-file"))),
                Err(error) => State::Asking(Some(error)),
            },
        );
    };
    let held = ORIGINAL.with_borrow(Clone::clone);
    if let Some((_, original)) = held.filter(|it| it.0 == app().opened.get_untracked()) {
        state.set(State::Writing);
        spawn_local(write(original));
    }
    let picker = NodeRef::<html::Input>::new();
    let picked = move |event: web_sys::Event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        let Some(file) = input.files().and_then(|it| it.get(0)) else {
            return;
        };
        input.set_value("");
        spawn_local(async move {
            match bytes_of(&file).await {
                Ok(bytes) => write(bytes.into()).await,
                Err(error) => _ = state.try_set(State::Asking(Some(error))),
            }
        });
    };
    let shown = move || match state.get() {
        State::Writing => view! { <progress aria-label=text("own-title")></progress> }.into_any(),
        State::Ready(rewritten) => ready(rewritten),
        State::Asking(error) => {
            let error = error.map(|it| view! { <Note tone=Tone::Error>{it}</Note> });
            let on_press = move || _ = picker.get_untracked().inspect(|it| it.click());
            view! {
                {super::export::list(changes.clone())}
                <p class="help">{text("own-ask")}</p>
                {error}
                <div class="row"><Button look=Look::Primary icon=Icon::OPEN label=text("own-choose") on_press /></div>
            }
            .into_any()
        }
    };
    view! { <input type="file" hidden node_ref=picker on:change=picked /> {live(shown)} }.into_any()
}

fn ready(rewritten: Arc<Rewritten>) -> AnyView {
    let list = |key: &'static str, lines: &[String]| {
        let (lines, rows) = (lines.join("\n"), lines.len().min(12) as u32);
        (rows > 0).then(|| view! { <p>{text(key)}</p> <CopyBox label=text(key) text=lines rows /> })
    };
    let (written, by_hand) = (
        list("rewrite-written", &rewritten.written),
        list("rewrite-by-hand", &rewritten.by_hand),
    );
    let button = written.is_some().then(|| {
        let on_press = move || {
            let bytes = rewritten.definition.as_deref().unwrap_or_default();
            download(&format!("{}.changed.json", file_stem()), "application/json", bytes);
        };
        view! {
            <p class="help">{text("own-help")}</p>
            <div class="row"><Button look=Look::Primary icon=Icon::EXPORT label=text("own-download") on_press /></div>
        }
    });
    view! { {written} {button} {by_hand} }.into_any()
}
