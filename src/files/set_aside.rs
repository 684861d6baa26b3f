//! The user's changes that a newer measurement has set aside.

use headroom_flow::{Document, edit::Command};
use leptos::prelude::*;

use crate::{
    app::{app, text},
    t,
    timeline::describe,
    ui::{Button, Look, Note, live},
};

const MOST_LISTED: usize = 5;

pub(super) fn count(document: &Document) -> usize {
    document.source.as_ref().map_or(0, |it| it.set_aside.len())
}

pub(super) fn bring_back() {
    app().close_dialog();
    app().edit(Command::BringChangesBack).ok();
}

pub(super) fn note() -> AnyView {
    live(|| {
        let document = app().document.get();
        let entries = document.source.iter().flat_map(|it| &it.set_aside);
        let told: Vec<_> = entries
            .take(MOST_LISTED)
            .map(|it| describe(&document, it))
            .collect();
        if told.is_empty() {
            return ().into_any();
        }
        let more = if count(&document) > MOST_LISTED {
            "; …"
        } else {
            "."
        };
        let words = format!(
            "{} {}{more}",
            t!("files-set-aside", count = count(&document)),
            told.join("; ")
        );
        view! {
            <Note><span>{words} " " <Button look=Look::Link label=text("files-bring-back") on_press=bring_back /></span></Note>
        }
        .into_any()
    })
}
