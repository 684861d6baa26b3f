//! The Share dialog.

use std::sync::Arc;

use headroom_flow::{
    Document, Period, file,
    link::{Link, MAX_LENGTH, SAFE_LENGTH},
};
use leptos::{prelude::*, task::spawn_local};

use super::handout;
use crate::{
    app::{app, text},
    t,
    timeline::clock,
    ui::{
        Button, Checkbox, CopyBox, Handler, Icon, Look, Note, Tab, Tabs, Text, Tone, download,
        file_stem, live,
    },
};

fn playhead() -> Period {
    app().time.get_untracked().into()
}

/// The ghost under today's names and without its labels, so that a link holds no text that the
/// user has since taken out. Also says whether it has parts that have since been deleted.
fn reworded(ghost: &Document, document: &Document) -> (Document, bool) {
    let mut ghost = Document {
        labels: Vec::new(),
        lesson: None,
        translations: document.translations.clone(),
        ..ghost.clone()
    };
    let index = app().index.get_untracked();
    let mut deleted = false;
    let mut name = |found: Option<&String>| {
        deleted |= found.is_none();
        found.cloned().unwrap_or_default()
    };
    for it in ghost.groups.iter_mut().map(Arc::make_mut) {
        it.name = name(
            index
                .groups
                .get(&it.id)
                .map(|&at| &document.groups[at].name),
        );
    }
    for it in ghost.components.iter_mut().map(Arc::make_mut) {
        it.name = name((index.components.get(&it.id)).map(|&at| &document.components[at].name));
    }
    for it in ghost.connections.iter_mut().map(Arc::make_mut) {
        it.name = name((index.connections.get(&it.id)).map(|&at| &document.connections[at].name));
    }
    (ghost, deleted)
}

pub(super) fn show() {
    // The link is to one moment, and that should be the one on the screen.
    let app = app();
    app.pause();
    spawn_local(async move {
        app.settled().await;
        app.show_dialog(text("share-title"), || {
            let document = crate::lesson::handed_out();
            let author = handout::is_master(&document).then(|| {
                let parts = vec![handout::choice(), handout::warnings(document.unattempted())];
                view! { <div class="stack handout-choice">{parts}</div> }
            });
            let current = RwSignal::new("link");
            let tabs = live(move || {
                handout::chosen();
                let tabs = vec![
                    Tab::new("link", text("share-link"), link_tab),
                    Tab::new("embed", text("share-embed"), super::embed::embed_panel),
                ];
                view! { <Tabs tabs current /> }.into_any()
            });
            view! { <div class="share">{author} {tabs}</div> }.into_any()
        });
    });
}

fn link_tab() -> AnyView {
    let document = crate::lesson::handed_out();
    match document.lesson {
        Some(_) => lesson_tab(document),
        None => run_tab(document),
    }
}

fn run_tab(document: Document) -> AnyView {
    let ghost = crate::whatif::ghost().map(|ghost| reworded(&ghost, &document));
    let with_ghost = RwSignal::new(ghost.as_ref().is_some_and(|it| !it.1));
    let choice = ghost.as_ref().map(|&(_, deleted)| match deleted {
        true => switch("share-ghost", "share-ghost-deleted", with_ghost),
        false => switch("share-ghost", "share-ghost-help", with_ghost),
    });
    let shared = live(move || {
        let link = Link {
            ghost: ghost.clone().filter(|_| with_ghost.get()).map(|it| it.0),
            ..Link::new(document.clone(), playhead())
        };
        offer(
            text("share-about"),
            &link.fragment(),
            Some(super::save.into()),
        )
    });
    let holds = t!("share-holds-run", time = clock(playhead().into()));
    tab(shared, choice, holds)
}

fn lesson_tab(document: Document) -> AnyView {
    let is_master = handout::is_master(&document);
    // An attempt at the author's own copy holds all that the learners' copy leaves out.
    let has_work = (document.attempt())
        .is_some_and(|(_, it)| it.progress != Default::default() || !it.changes.is_empty());
    let with_work = RwSignal::new(has_work && !is_master);
    let help = if is_master {
        "handout-work-help"
    } else {
        "share-work-help"
    };
    let choice = has_work.then(|| switch("share-work", help, with_work));
    let copy = untrack(|| handout::copy(&document, false));
    let is_assignment = (copy.lesson.as_ref()).is_some_and(|it| it.is_assignment());
    let (about, holds) = match is_assignment {
        true => ("handout-about", "handout-holds"),
        false => ("share-about-lesson", "share-holds-lesson"),
    };
    let fragment = handout::fragment(String::new(), vec![copy.clone()]);
    let save_copy = Handler::from(move || {
        let name = format!(
            "{}-{}.{}",
            file_stem(),
            t!("handout-file-name"),
            file::EXTENSION
        );
        download(&name, "application/json", file::write(&copy).as_bytes());
    });
    let shared = live(move || match (with_work.get(), fragment.get()) {
        (true, _) => {
            let fragment = Link::new(document.clone(), playhead()).fragment();
            offer(
                text("share-about-work"),
                &fragment,
                Some(super::save.into()),
            )
        }
        (false, Some(fragment)) => {
            let on_press = save_copy.clone();
            let files = is_master.then(|| view! {
                <div class="row">
                    <Button icon=Icon::EXPORT label=text("handout-file") on_press />
                    <Button icon=Icon::EXPORT label=text("handout-master") on_press=super::save />
                </div>
            });
            view! { {offer(text(about), &fragment, Some(save_copy.clone()))} {files} }.into_any()
        }
        (false, None) => ().into_any(),
    });
    tab(shared, choice, t!(holds))
}

fn switch(label: &'static str, help: &'static str, on: RwSignal<bool>) -> AnyView {
    let (checked, on_toggle) = (move || on.get(), move || on.update(|on| *on = !*on));
    view! { <Checkbox label=text(label) help=text(help) checked on_toggle /> }.into_any()
}

fn tab(shared: AnyView, choice: Option<AnyView>, holds: String) -> AnyView {
    view! {
        <div class="stack">
            {shared}
            {choice}
            <h3>{text("share-contents")}</h3>
            <ul>
                <li>{holds}</li>
                <li>{text("share-holds-names")}</li>
                <li>{text("share-holds-no-secrets")}</li>
            </ul>
        </div>
    }
    .into_any()
}

/// The link with this fragment. Where a file would serve better, `save` gives the same as one.
pub(super) fn offer(about: Text, fragment: &str, save: Option<Handler>) -> AnyView {
    let page = window().location().href().unwrap_or_default();
    let page = page.split(['?', '#']).next().unwrap_or_default();
    let address = format!("{page}#{fragment}");
    let warning = match address.len() {
        length if length > MAX_LENGTH => return too_large(length, save),
        _ if !address.starts_with("http") => Some(t!("share-local")),
        ..=SAFE_LENGTH => None,
        length => Some(t!("share-long", length = length)),
    };
    let warning = warning.map(|message| {
        let label = text("keep-save-file");
        let save = save.map(|on_press| view! { <Button look=Look::Link label on_press /> });
        view! { <Note tone=Tone::Warning>{message} " " {save}</Note> }
    });
    view! {
        <p>{about}</p>
        <CopyBox label=text("share-link") text=address />
        {warning}
    }
    .into_any()
}

fn too_large(length: usize, save: Option<Handler>) -> AnyView {
    let Some(on_press) = save else {
        let message = t!("list-too-large", length = length, limit = MAX_LENGTH);
        return view! { <Note>{message}</Note> }.into_any();
    };
    let label = text("keep-save-file");
    view! {
        <Note>{t!("share-too-large", length = length, limit = MAX_LENGTH)}</Note>
        <div class="row">
            <Button look=Look::Primary icon=Icon::EXPORT label on_press />
        </div>
    }
    .into_any()
}
