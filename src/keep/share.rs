//! The Share dialog.

use std::sync::Arc;

use headroom_flow::{
    Document, Period,
    link::{Link, MAX_LENGTH, SAFE_LENGTH},
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    app::{app, text},
    t,
    timeline::clock,
    ui::{Button, Checkbox, CopyBox, Icon, Look, Note, Source, Tab, Tabs, Text, Tone, live},
};

/// The flow needs an address of this many characters, which is more than a link may have.
struct TooLarge(usize);

fn address(link: &Link) -> Result<String, TooLarge> {
    let page = window().location().href().unwrap_or_default();
    let page = page.split(['?', '#']).next().unwrap_or_default();
    let address = format!("{page}#{}", link.fragment());
    match address.len() {
        ..=MAX_LENGTH => Ok(address),
        length => Err(TooLarge(length)),
    }
}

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
            let tabs = vec![
                Tab::new("link", text("share-link"), link_tab),
                Tab::new("embed", text("share-embed"), super::embed::embed_panel),
            ];
            let current = RwSignal::new("link");
            view! { <div class="share"><Tabs tabs current /></div> }.into_any()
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
    let shared = move || Link {
        ghost: ghost.clone().filter(|_| with_ghost.get()).map(|it| it.0),
        ..Link::new(document.clone(), playhead())
    };
    let holds = t!("share-holds-run", time = clock(playhead().into()));
    tab(text("share-about"), shared.into(), choice, holds)
}

fn lesson_tab(document: Document) -> AnyView {
    let is_taken = document.attempt().is_some();
    let with_work = RwSignal::new(is_taken);
    let choice = is_taken.then(|| switch("share-work", "share-work-help", with_work));
    let shared = move || match with_work.get() {
        true => Link::new(document.clone(), playhead()),
        false => Link::new(document.unattempted(), Period::ZERO),
    };
    let about = move || match with_work.get() {
        true => t!("share-about-work"),
        false => t!("share-about-lesson"),
    };
    tab(
        about.into(),
        shared.into(),
        choice,
        t!("share-holds-lesson"),
    )
}

fn switch(label: &'static str, help: &'static str, on: RwSignal<bool>) -> AnyView {
    let (checked, on_toggle) = (move || on.get(), move || on.update(|on| *on = !*on));
    view! { <Checkbox label=text(label) help=text(help) checked on_toggle /> }.into_any()
}

fn tab(about: Text, shared: Source<Link>, choice: Option<AnyView>, holds: String) -> AnyView {
    let offer = move || address(&shared.get()).map_or_else(too_large, |it| link(about.clone(), it));
    view! {
        <div class="stack">
            {live(offer)}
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

fn link(about: Text, address: String) -> AnyView {
    let warning = match address.len() {
        _ if !address.starts_with("http") => Some(t!("share-local")),
        ..=SAFE_LENGTH => None,
        length => Some(t!("share-long", length = length)),
    };
    let warning = warning.map(|message| {
        let label = text("keep-save-file");
        view! {
            <Note tone=Tone::Warning>
                {message} " " <Button look=Look::Link label on_press=super::save />
            </Note>
        }
    });
    view! {
        <p>{about}</p>
        <CopyBox label=text("share-link") text=address />
        {warning}
    }
    .into_any()
}

fn too_large(TooLarge(length): TooLarge) -> AnyView {
    let label = text("keep-save-file");
    view! {
        <Note>{t!("share-too-large", length = length, limit = MAX_LENGTH)}</Note>
        <div class="row">
            <Button look=Look::Primary icon=Icon::EXPORT label on_press=super::save />
        </div>
    }
    .into_any()
}
