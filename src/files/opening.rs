//! From a file's bytes to an open flow. Whatever fails, the flow that was open stays.

use std::{cell::Cell, sync::Arc};

use headroom_flow::{Document, Format, Id, edit::Command, file};
use headroom_nifi::{
    Report, is_zip,
    task::{Answer, FileText, FromCapture, Task},
};
use leptos::{prelude::*, task::spawn_local};

use super::{
    BULLETINS, ORIGINAL, REPORT,
    offered::{Loaded, Offered},
    parse, perform, set_aside, show,
    stopped::warn_if_stopped,
};
use crate::{
    app::app,
    later, t,
    ui::{Notice, Tone},
};

/// Slow enough to watch a flow start, and fast enough to have five-minute figures in half a minute.
const SPEED: f64 = 10.0;

thread_local! {
    /// What is being done, while something is.
    pub(super) static PROGRESS: ArcRwSignal<Option<String>> = ArcRwSignal::new(None);
    /// Counts the openings, so that one that was overtaken or cancelled comes to nothing.
    static TURN: Cell<u32> = const { Cell::new(0) };
    /// The value of `App::opened` that a link last gave.
    static LINKED: Cell<Option<u32>> = const { Cell::new(None) };
}

/// A file's name, and why it was not taken.
type Refusal = (String, String);

/// Ends the opening that is under way, and returns the next turn.
pub(super) fn cancel() -> u32 {
    PROGRESS.with(|it| it.set(None));
    TURN.set(TURN.get() + 1);
    TURN.get()
}

/// Opens a scenario, a NiFi flow or a capture, or adds a status reply or settings to the open flow.
///
/// An error is a sentence.
pub async fn open(name: &str, bytes: Vec<u8>) -> Result<(), String> {
    let turn = cancel();
    let errors = take_all(name, vec![(name.into(), bytes)], true, turn).await;
    finish(turn);
    errors.into_iter().next().map_or(Ok(()), |it| Err(it.1))
}

/// Takes what the user picked, dropped or pasted.
pub(super) fn accept(offered: Offered) {
    later!(|offered: Offered| open_offered(offered));
}

fn open_offered(offered: Offered) {
    let turn = cancel();
    spawn_local(async move {
        let (opened, name) = (app().opened.get_untracked(), offered.name());
        let loose = matches!(offered, Offered::Files(_) | Offered::Text(_));
        step(turn, Some(t!("files-loading", name = &name))).ok();
        let errors = match offered.load().await {
            Ok(files) if crate::lesson::take_hand_ins(&files) => Vec::new(),
            Ok(files) => take_all(&name, files, loose, turn).await,
            Err(error) => vec![(name, error)],
        };
        if !finish(turn) {
            return;
        }
        let now = app().opened.get_untracked();
        // A link is about its moment, so it waits there.
        if now != opened && LINKED.get() != Some(now) {
            app().speed.set(SPEED);
            // After a status reply, the run waits at its moment while the diagnosis is read.
            match app().document.read_untracked().measurements.is_empty() {
                true => app().play(),
                false => app().reset(),
            }
        }
        for (name, error) in errors {
            app().close_dialog();
            app().notify(Tone::Error, t!("files-refused", name = name, cause = error));
        }
    });
}

/// Says whether it is still this turn, and shows a step of it if so.
fn step(turn: u32, progress: Option<String>) -> Result<(), String> {
    if TURN.get() != turn {
        return Err(t!("files-overtaken"));
    }
    PROGRESS.with(|it| it.set(progress));
    Ok(())
}

fn finish(turn: u32) -> bool {
    step(turn, None).is_ok()
}

/// A folder or a zip is a capture. So are `loose` files, if one of them is a status reply.
async fn take_all(name: &str, files: Vec<Loaded>, loose: bool, turn: u32) -> Vec<Refusal> {
    if let [(name, bytes)] = &files[..]
        && let Ok(text) = std::str::from_utf8(bytes)
        && headroom_flow::lesson::List::is_link(text)
    {
        let refusal = crate::lesson::open_list(text).await.err();
        return Vec::from_iter(refusal.map(|it| (name.clone(), it)));
    }
    let has_zip = files.iter().any(|it| is_zip(&it.1));
    let loose = loose && (files.len() == 1 || !has_zip);
    if !loose || has_zip || files.len() > 1 {
        match take_capture(name, &files, loose, turn).await {
            Ok(true) => return Vec::new(),
            _ if has_zip && take_zipped_hand_ins(&files, turn).await => return Vec::new(),
            Ok(false) => {}
            Err(error) => return vec![(name.into(), error)],
        }
    }
    let (opened, mut answers, mut errors) = (app().opened.get_untracked(), Vec::new(), Vec::new());
    for (name, bytes) in files {
        match read(&name, &bytes, turn).await {
            Ok(answer) => answers.push((name, answer, bytes)),
            Err(error) => errors.push((name, error)),
        }
    }
    // A flow goes first, since the rest is added to it.
    answers.sort_by_key(|it| !matches!(it.1, Answer::Flow { .. } | Answer::Link(_)));
    for (name, answer, bytes) in answers {
        let is_new = app().opened.get_untracked() != opened;
        let outcome = match answer {
            Answer::Flow { .. } | Answer::Link(_) if is_new => Err(t!("files-one-flow")),
            answer => take(&name, answer, &bytes, turn, is_new).await,
        };
        errors.extend(outcome.err().map(|error| (name, error)));
    }
    errors
}

async fn take_zipped_hand_ins(files: &[Loaded], turn: u32) -> bool {
    let texts = texts_of(files).await;
    finish(turn) && crate::lesson::take_unzipped_hand_ins(texts)
}

/// The text of each file, and of each file in a zip, or a sentence on why there is none.
pub async fn texts_of(files: &[Loaded]) -> Vec<FileText> {
    let (sizes, bytes) = joined(files);
    match perform(Task::Texts(sizes), &bytes).await {
        Ok(Answer::Texts(texts)) => texts,
        failed => {
            let why = failed.err().unwrap_or_default();
            Vec::from_iter(files.iter().map(|it| (it.0.clone(), Err(why.clone()))))
        }
    }
}

/// Several files as a [`Task`] takes them.
fn joined(files: &[Loaded]) -> (Vec<(String, usize)>, Vec<u8>) {
    let sizes = files.iter().map(|it| (it.0.clone(), it.1.len())).collect();
    (
        sizes,
        Vec::from_iter(files.iter().map(|it| &it.1[..])).concat(),
    )
}

/// Says whether the files were a capture.
async fn take_capture(
    name: &str,
    files: &[Loaded],
    loose: bool,
    turn: u32,
) -> Result<bool, String> {
    let app = app();
    step(turn, Some(t!("files-applying", name = name)))?;
    let before = app.document.get_untracked();
    let (files, bytes) = joined(files);
    let task = Task::Capture {
        files,
        loose,
        in_nifi: file::compact(&before.in_nifi()),
    };
    let Answer::Captured(captured) = perform(task, &bytes).await? else {
        return Ok(false);
    };
    let FromCapture {
        document,
        report,
        original,
        bulletins,
        skipped,
    } = *captured;
    step(turn, None)?;
    let is_new = report.is_some();
    match report {
        Some(report) => open_flow(parse(&document)?, report),
        None => revise(&before, parse(&document)?, true)?,
    }
    let opened = app.opened.get_untracked();
    if !original.is_empty() {
        ORIGINAL.set(Some((opened, original.into())));
    }
    let count = bulletins.len();
    BULLETINS.set(Some((opened, bulletins)));
    show_measured(&app.document.get_untracked(), is_new);
    if count > 0 && is_new {
        let notice = Notice::new(Tone::Warning, t!("capture-has-bulletins", count = count));
        app.post(notice.offering(t!("capture-bulletins"), || show("rates")));
    }
    if let Some((first, others)) = skipped.split_first() {
        let more = (!others.is_empty()).then(|| t!("capture-more-skipped", count = others.len()));
        app.notify(
            Tone::Warning,
            format!("{first} {}", more.unwrap_or_default()),
        );
    }
    Ok(true)
}

async fn read(name: &str, bytes: &[u8], turn: u32) -> Result<Answer, String> {
    // A scenario as we write it needs no importer, so none is fetched for it.
    let ours = |text: &&str| {
        text.trim_start_matches(['{', ' ', '\r', '\n'])
            .starts_with("\"headroom\"")
    };
    if let Some(text) = str::from_utf8(bytes).ok().filter(ours) {
        return Ok(Answer::Flow {
            document: text.into(),
            report: Report::default(),
        });
    }
    step(
        turn,
        Some(t!(
            "files-parsing",
            name = name,
            size = app().lang.get_untracked().size(bytes.len() as u64)
        )),
    )?;
    perform(Task::Read, bytes).await
}

/// `is_new` says that the open flow came together with this file.
async fn take(
    name: &str,
    answer: Answer,
    bytes: &[u8],
    turn: u32,
    is_new: bool,
) -> Result<(), String> {
    step(turn, Some(t!("files-applying", name = name)))?;
    match answer {
        Answer::Flow { document, report } => {
            let is_nifis = report.format != Format::Scenario;
            open_flow(parse(&document)?, report);
            ORIGINAL.set(is_nifis.then(|| (app().opened.get_untracked(), bytes.into())));
        }
        Answer::Link(text) => {
            app().close_dialog();
            crate::keep::open_link(&text);
            LINKED.set(Some(app().opened.get_untracked()));
        }
        Answer::History => crate::forecast::open_history(name.into(), bytes.into()),
        Answer::Addition => add(name, bytes, turn, is_new).await?,
        _ => return Err(t!("read-not-a-flow")),
    }
    Ok(())
}

fn open_flow(document: Document, report: Report) {
    let app = app();
    app.close_dialog();
    app.open(document);
    if report.format == Format::Scenario {
        return;
    }
    let document = app.document.get_untracked();
    if let Some(group) = only_group(&document) {
        app.group.set(group);
    }
    let summary = t!(
        "files-opened",
        processors = report.counts.processors,
        connections = report.counts.connections
    );
    app.post(Notice::new(Tone::Info, summary).offering(t!("files-report"), || show("report")));
    REPORT.with(|it| it.set(Some((app.opened.get_untracked(), Arc::new(report)))));
    warn_if_stopped(&document);
}

/// A template is often one group and nothing else, which would open as one box.
fn only_group(document: &Document) -> Option<Id> {
    let root = &document.root().id;
    let mut children = document
        .groups
        .iter()
        .filter(|it| it.parent.as_ref() == Some(root));
    let only = children
        .next()
        .filter(|it| !it.remote && children.next().is_none())?;
    document
        .components
        .iter()
        .all(|it| it.group != *root)
        .then(|| only.id.clone())
}

async fn add(name: &str, bytes: &[u8], turn: u32, is_new: bool) -> Result<(), String> {
    let app = app();
    let before = app.document.get_untracked();
    let Answer::Added(truer) = perform(Task::Add(file::compact(&before.in_nifi())), bytes).await?
    else {
        return Err(t!("read-not-a-status"));
    };
    step(turn, None)?;
    let truer = parse(&truer)?;
    let measured = truer.measurements != before.measurements;
    revise(&before, truer, measured)?;

    let document = app.document.get_untracked();
    if measured {
        BULLETINS.set(None);
        show_measured(&document, is_new);
    } else if document.settings.predict_enabled {
        app.notify(Tone::Success, t!("files-settings-taken", name = name));
    } else {
        app.notify(Tone::Info, t!("files-settings-taken-off", name = name));
    }
    Ok(())
}

/// `before` is the document that `truer` was made from.
fn revise(before: &Arc<Document>, truer: Document, measured: bool) -> Result<(), String> {
    let app = app();
    // An edit made meanwhile must not be lost.
    if !Arc::ptr_eq(before, &app.document.get_untracked()) {
        return Err(t!("files-overtaken"));
    }
    // A reply is of NiFi as it is, and what was tried here would hide what it shows.
    let mut commands = vec![Command::Revise(truer.into())];
    commands.extend(measured.then_some(Command::SetChangesAside));
    app.reset();
    let outcome = app.edit(Command::Several(commands));
    outcome.map(drop).map_err(|it| t!(&it.key()))
}

/// Whoever brings a flow with its reply has come for the diagnosis.
fn show_measured(document: &Document, is_new: bool) {
    let app = app();
    app.notices.set(Vec::new());
    app.show_diagnosis();
    if is_new {
        let said = document
            .measurements
            .last()
            .map(|it| super::rates::matched(it));
        let notice = Notice::new(Tone::Info, said.unwrap_or_default());
        app.post(notice.offering(t!("files-rates"), || show("rates")));
    } else {
        show("rates");
    }
    if let count @ 1.. = set_aside::count(document) {
        let notice = Notice::new(Tone::Info, t!("files-set-aside", count = count));
        app.post(notice.offering(t!("files-bring-back"), set_aside::bring_back));
    }
    warn_if_stopped(document);
}
