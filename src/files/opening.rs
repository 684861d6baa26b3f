//! From a file's bytes to an open flow. Whatever fails, the flow that was open stays.

use std::{cell::Cell, sync::Arc};

use headroom_flow::{Action, Document, Format, Id, Index, Kind, RunState, edit::Command, file};
use headroom_nifi::{
    MAX_BYTES, Report,
    task::{Answer, Task},
};
use js_sys::Uint8Array;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;

use super::{REPORT, parse, perform, set_aside, show};
use crate::{
    app::app,
    t,
    ui::{Notice, Tone},
};

/// Slow enough to watch a flow start, and fast enough to have five-minute figures in half a minute.
const SPEED: f64 = 10.0;

thread_local! {
    /// What is being done, while something is.
    pub(super) static PROGRESS: ArcRwSignal<Option<String>> = ArcRwSignal::new(None);
    /// Counts the openings, so that one that was overtaken or cancelled comes to nothing.
    static TURN: Cell<u32> = const { Cell::new(0) };
}

pub(super) enum Offered {
    File(web_sys::File),
    Text(String),
}

/// Ends the opening that is under way, and returns the next turn.
pub(super) fn cancel() -> u32 {
    PROGRESS.with(|it| it.set(None));
    TURN.set(TURN.get() + 1);
    TURN.get()
}

/// Opens a scenario or a NiFi flow, or adds a status reply or settings to the open one.
///
/// An error is a sentence.
pub async fn open(name: &str, bytes: Vec<u8>) -> Result<(), String> {
    let turn = cancel();
    let outcome =
        async { take(name, read(name, &bytes, turn).await?, &bytes, turn, false).await }.await;
    finish(turn);
    outcome
}

/// Takes what the user picked, dropped or pasted. A flow goes first, since the rest is added to it.
pub(super) fn accept(offered: Vec<Offered>) {
    let turn = cancel();
    spawn_local(async move {
        let (opened, mut files, mut errors) =
            (app().opened.get_untracked(), Vec::new(), Vec::new());
        for it in offered {
            let name = match &it {
                Offered::File(file) => file.name(),
                Offered::Text(_) => t!("files-pasted"),
            };
            match load(&name, it, turn).await {
                Ok((answer, bytes)) => {
                    let place = if matches!(answer, Answer::Flow { .. }) {
                        0
                    } else {
                        files.len()
                    };
                    files.insert(place, (name, answer, bytes));
                }
                Err(error) => errors.push((name, error)),
            }
        }
        for (name, answer, bytes) in files {
            // Of several flows, the first is opened.
            let is_new = app().opened.get_untracked() != opened;
            let spare = is_new && matches!(answer, Answer::Flow { .. });
            let outcome = if spare {
                Err(t!("files-one-flow"))
            } else {
                take(&name, answer, &bytes, turn, is_new).await
            };
            errors.extend(outcome.err().map(|error| (name, error)));
        }
        if !finish(turn) {
            return;
        }
        if app().opened.get_untracked() != opened {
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

async fn load(name: &str, offered: Offered, turn: u32) -> Result<(Answer, Vec<u8>), String> {
    let bytes = match offered {
        Offered::Text(text) => text.into_bytes(),
        Offered::File(file) if file.size() > MAX_BYTES as f64 => {
            return Err(t!("read-too-large", limit = MAX_BYTES >> 20));
        }
        Offered::File(file) => {
            step(turn, Some(t!("files-loading", name = name)))?;
            let buffer = JsFuture::from(file.array_buffer())
                .await
                .map_err(|_| t!("files-unreadable"))?;
            Uint8Array::new(&buffer).to_vec()
        }
    };
    Ok((read(name, &bytes, turn).await?, bytes))
}

async fn read(name: &str, bytes: &[u8], turn: u32) -> Result<Answer, String> {
    // A scenario as we write it needs no importer, so the module is not fetched for it.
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
        Answer::Flow { document, report } => open_flow(parse(&document)?, report),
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

fn warn_if_stopped(document: &Document) {
    if let Some(key) = why_idle(document) {
        app().post(Notice::new(Tone::Warning, t!(key)).offering(t!("files-start-all"), start_all));
    }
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

/// The key of the sentence that says why no data comes in, if starting things would change that.
pub(super) fn why_idle(document: &Document) -> Option<&'static str> {
    document.stopped_sources(&Index::new(document))?;
    let processors = || {
        document
            .components
            .iter()
            .filter(|it| it.kind == Kind::Processor)
    };
    let any = |state| processors().any(|it| it.state == state);
    any(RunState::Stopped).then(|| match any(RunState::Running) {
        true => "files-sources-stopped",
        false => "files-nothing-runs",
    })
}

pub(super) fn start_all() {
    let root = app().document.get_untracked().root().id.clone();
    app().reset();
    app().change(&root, Action::State(RunState::Running)).ok();
    app().play();
}

async fn add(name: &str, bytes: &[u8], turn: u32, is_new: bool) -> Result<(), String> {
    let app = app();
    let before = app.document.get_untracked();
    let Answer::Added(truer) = perform(Task::Add(file::compact(&before.in_nifi())), bytes).await?
    else {
        return Err(t!("read-not-a-status"));
    };
    // An edit made meanwhile must not be lost.
    if !Arc::ptr_eq(&before, &app.document.get_untracked()) || !finish(turn) {
        return Err(t!("files-overtaken"));
    }
    let truer = parse(&truer)?;
    let measured = truer.measurements != before.measurements;
    // A reply is of NiFi as it is, and what was tried here would hide what it shows.
    let mut commands = vec![Command::Revise(truer.into())];
    commands.extend(measured.then_some(Command::SetChangesAside));
    app.reset();
    app.edit(Command::Several(commands))
        .map_err(|it| t!(&it.key()))?;

    let document = app.document.get_untracked();
    if measured {
        show_measured(&document, is_new);
    } else if document.settings.predict_enabled {
        app.notify(Tone::Success, t!("files-settings-taken", name = name));
    } else {
        app.notify(Tone::Info, t!("files-settings-taken-off", name = name));
    }
    Ok(())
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
