//! The class's results: taking in hand-ins, marking them, and replaying one.

mod marking;
mod sheet;

use headroom_class::{Cause, Class, Work, documents};
use headroom_flow::Document;
use headroom_nifi::task::FileText;
use leptos::{html, prelude::*, task::spawn_local};
use marking::{change, class, mark};
use web_sys::HtmlInputElement;

use super::{
    author, goal,
    parts::{block, button, heading, line, link, note},
};
use crate::{
    app::{app, lang, text},
    files, host, later, t,
    ui::{Icon, Look, Source, Text, Tone, download, live, when},
};

const MASTER_PICKER: &str = "class-lesson-picker";
/// More of what could not be read is only counted.
const MOST_UNREAD: usize = 50;

pub fn show() {
    later!(|| {
        app().pause();
        app().show_wide_dialog(text("class-title"), view);
    });
}

/// Takes what is dropped, picked or pasted anywhere on the page, and says whether it has: all while
/// its dialog is open, and otherwise whatever holds several hand-ins.
pub fn take(files: &[(String, Vec<u8>)]) -> bool {
    let is_open = document().query_selector("dialog .class") != Ok(None);
    if !is_open && !has_hand_ins(files) {
        return false;
    } else if !is_open {
        show();
    }
    let files = files.to_vec();
    spawn_local(async move { add_all(files::texts_of(&files).await) });
    true
}

/// Takes the files of a zip that is no capture, if there is a hand-in among them.
pub fn take_unzipped(texts: Vec<FileText>) -> bool {
    let is_class = holds_attempts(texts.iter().flat_map(|it| it.1.as_deref()), 1);
    if is_class {
        show();
        add_all(texts);
    }
    is_class
}

fn add_all(texts: Vec<FileText>) {
    change(|class| {
        for (source, text) in texts {
            match text {
                Ok(text) => class.add(&source, &text),
                Err(why) => class.reject(source, Cause::Other(why)),
            }
        }
    });
    mark();
}

fn has_hand_ins(files: &[(String, Vec<u8>)]) -> bool {
    let texts = files.iter().flat_map(|it| str::from_utf8(&it.1));
    // One scenario file is opened as ever, and is not read twice.
    let texts = texts.filter(|it| files.len() > 1 || !it.starts_with('{'));
    holds_attempts(texts, 2)
}

fn holds_attempts<'a>(texts: impl Iterator<Item = &'a str>, least: usize) -> bool {
    let read = texts.flat_map(|it| documents("", it)).flat_map(|it| it.1);
    let attempts = read.filter(|it| it.attempt().is_some());
    !host::options().embed && attempts.take(least).count() == least
}

fn view() -> AnyView {
    let is_marking = Source::from(|| class(|it| it.unmarked() > 0)).settled();
    let results = live(move || match is_marking.get() {
        true => progress(),
        false => class(results),
    });
    let picker = view! { <input id=MASTER_PICKER type="file" hidden on:change=take_lesson /> };
    block("stack class", vec![intake(), results, picker.into_any()])
}

fn intake() -> AnyView {
    let area = NodeRef::<html::Textarea>::new();
    let add = move || {
        let Some(area) = area
            .get_untracked()
            .filter(|it| !it.value().trim().is_empty())
        else {
            return;
        };
        change(|class| class.add(&t!("files-pasted"), &area.value()));
        area.set_value("");
        mark();
    };
    let action =
        |icon, key, go: fn()| button(Look::Plain, icon, text(key), false.into(), go.into());
    let label = text("class-links");
    let links = view! { <textarea rows="1" spellcheck="false" aria-label=label.clone() placeholder=label node_ref=area></textarea> };
    let add = button(
        Look::Plain,
        Icon::PLUS,
        text("class-add"),
        false.into(),
        add.into(),
    );
    let ways = vec![
        block("class-links", vec![links.into_any(), add]),
        action(Icon::OPEN, "class-pick", files::pick),
        action(Icon::OPEN, "class-pick-folder", files::pick_folder),
    ];
    let about = || line("", text("class-about"));
    let is_empty = || class(|it| it.count() == 0);
    block("stack", vec![when(is_empty, about), block("row", ways)])
}

fn progress() -> AnyView {
    let count = || {
        class(|it| {
            t!(
                "class-marking",
                part = it.count() - it.unmarked(),
                whole = it.count()
            )
        })
    };
    view! { <p role="status">{Text::from(count)}</p> <progress aria-label=text("class-title")></progress> }
        .into_any()
}

fn results(class: &Class) -> AnyView {
    let mut parts = Vec::from_iter((!class.unread.is_empty()).then(|| unread(class)));
    parts.extend(class.sheets().iter().map(sheet::view));
    if class.count() + class.unread.len() > 0 {
        let (label, disabled) = (text("class-csv"), class.count() == 0);
        let actions = vec![
            button(
                Look::Primary,
                Icon::EXPORT,
                label,
                disabled.into(),
                export.into(),
            ),
            link(text("class-choose-lesson"), pick_lesson.into()),
            link(text("class-clear"), marking::clear.into()),
        ];
        parts.push(block("row class-actions", actions));
    }
    block("stack", parts)
}

fn unread(class: &Class) -> AnyView {
    let count = class.unread.len();
    let mut lines = vec![heading(t!("class-unread", count = count).into())];
    let named = class.unread.iter().take(MOST_UNREAD);
    lines.extend(named.map(|it| {
        line(
            "",
            format!("{}: {}", it.source, it.cause.message(lang())).into(),
        )
    }));
    let more = count.checked_sub(MOST_UNREAD).filter(|it| *it > 0);
    lines.extend(more.map(|it| line("", t!("class-more-unread", count = it).into())));
    note(Tone::Warning, vec![block("class-unread", lines)])
}

fn export() {
    let csv = untrack(|| class(|it| it.csv(lang())));
    download(
        &format!("{}.csv", t!("class-file-name")),
        "text/csv",
        csv.as_bytes(),
    );
}

fn pick_lesson() {
    files::click(MASTER_PICKER);
}

/// An original never comes from among the hand-ins, where a learner could have put their own.
fn take_lesson(event: web_sys::Event) {
    let input: HtmlInputElement = event_target(&event);
    let Some(file) = input.files().and_then(|it| it.get(0)) else {
        return;
    };
    input.set_value("");
    spawn_local(async move {
        let name = file.name();
        let texts = match files::bytes_of(&file).await {
            Ok(bytes) => files::texts_of(&[(name, bytes)]).await,
            Err(why) => vec![(name, Err(why))],
        };
        let read = |(source, text): FileText| match text {
            Ok(text) => documents(&source, &text),
            Err(why) => vec![(source, Err(Cause::Other(why)))],
        };
        for (source, document) in texts.into_iter().flat_map(read) {
            change(|class| match document {
                Ok(it) if it.lesson.is_some() => class.add_own(&it),
                Ok(_) => class.reject(source, Cause::Other(t!("class-no-lesson"))),
                Err(cause) => class.reject(source, cause),
            });
        }
        mark();
    });
}

/// The lesson that this tab is writing, which is the trainer's own.
fn written_lesson() -> Option<Document> {
    let document = app().document.get_untracked();
    let lesson = document.lesson.as_ref()?;
    let is_own = lesson.attempt.as_ref().is_none_or(|it| it.preview);
    (is_own && author::is_writing(lesson)).then(|| document.unattempted())
}

/// Opens the work read-only, and plays the run of its last goal.
fn replay(work: &Work) {
    let (app, mut attempt) = (app(), work.marks.replay.clone());
    let last = work.lesson().goals().last();
    if let Some((_, own)) = work.marks.replay.attempt() {
        let mut progress = own.progress.clone();
        progress.step = last.map_or(0, |it| it.0);
        attempt = attempt.with_progress(progress);
    }
    app.close_dialog();
    app.open(attempt);
    app.replay_of.set(Some(work.name()));
    if let Some((at, goal)) = last {
        let (opened, goal) = (app.opened.get_untracked(), goal.clone());
        spawn_local(async move {
            app.settled().await;
            if app.opened.get_untracked() == opened {
                goal::check(at, &goal);
            }
        });
    }
}
