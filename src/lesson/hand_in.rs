//! Handing in: the learner's name, and their work as a link or a file.

use headroom_flow::{
    Period,
    edit::LessonCommand,
    file,
    lesson::MAX_NAME,
    link::{Link, MAX_LENGTH},
};
use leptos::prelude::*;

use super::{
    learner,
    parts::{block, button, line},
    state::lesson,
};
use crate::{
    app::{app, text},
    keep, later, t,
    ui::{CopyBox, Icon, Look, TextBox, commit_typing, download, focus_soon, stem_of},
};

fn name() -> String {
    (lesson().attempt.as_ref()).map_or(String::new(), |it| it.learner.clone())
}

/// The name, and the button that hands in under it.
pub fn view() -> AnyView {
    let help = text("hand-in-name-help");
    let check = |name: &str| {
        (name.chars().count() > MAX_NAME).then(|| t!("hand-in-name-long", limit = MAX_NAME))
    };
    let on_set = |name| learner::perform(LessonCommand::Sign(name));
    // Another name would mean other values, and so a new attempt.
    let disabled = || !lesson().variables.is_empty();
    let field = view! {
        <TextBox label=text("hand-in-name") help value=name wide=true disabled check on_set />
    };
    let press = move || match commit_typing() && !untrack(name).is_empty() {
        true => later!(|| app().show_dialog(text("hand-in"), dialog)),
        false => focus_soon(".hand-in input".into()),
    };
    let label = text("hand-in");
    let press = button(Look::Plain, Icon::SHARE, label, false.into(), press.into());
    block("hand-in", vec![field.into_any(), block("row", vec![press])])
}

fn dialog() -> AnyView {
    let document = (*app().document.get_untracked()).clone();
    let fragment = Link::new(document, Period::ZERO).fragment();
    // The address of an exported file means nothing elsewhere, and may name the learner's folders.
    let link = format!("{}#{fragment}", keep::site().unwrap_or_default());
    let mut parts = vec![line("", t!("hand-in-about", name = name()).into())];
    if link.len() <= MAX_LENGTH {
        parts.push(view! { <CopyBox label=text("share-link") text=link /> }.into_any());
        parts.push(line("help", text("hand-in-or-file")));
    }
    let label = text("hand-in-file");
    let save = button(Look::Plain, Icon::EXPORT, label, false.into(), save.into());
    parts.push(block("row", vec![save]));
    block("stack", parts)
}

fn save() {
    let stem = untrack(|| stem_of(&format!("{} {}", name(), app().title())));
    let text = file::write(&app().document.get_untracked());
    let name = format!("{stem}.{}", file::EXTENSION);
    download(&name, "application/json", text.as_bytes());
}
