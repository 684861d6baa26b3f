//! Diagnoses the flow whenever it changes, in a worker of its own so that playback never waits.

use std::{cell::RefCell, sync::Arc};

use gloo_timers::future::sleep;
use headroom_diagnosis::{Report, Request, Stage, still_holds};
use headroom_flow::Document;
use leptos::{prelude::*, task::spawn_local};

use super::{Diagnosed, Work, state};
use crate::{
    app::{app, learning::hides_diagnosis},
    host::{Panel, Worker, options},
    in_part,
    ui::report_missing_part,
};

/// Typing and dragging change the flow many times a second.
const SETTLING: std::time::Duration = std::time::Duration::from_millis(400);
/// Events a request: a small part of a second, so that a stale diagnosis ends soon.
const SLICE: u64 = 300_000;

#[derive(Default)]
struct Runner {
    /// Counts the diagnoses begun. Only the last goes on.
    begun: u32,
    /// What the last was asked about, with the count of opened documents.
    subject: Option<(u32, Arc<Document>)>,
}

thread_local! {
    static RUNNER: RefCell<Runner> = RefCell::default();
}

pub fn follow_document() {
    if !options().shows(Panel::Inspector) {
        return;
    }
    Effect::new(|| {
        let app = app();
        let (opened, document) = (app.opened.get(), app.document.get());
        if opened > 0 && !(hides_diagnosis() || app.off_screen.get() || app.intro.get()) {
            let followed = in_part!(inspector, |opened: u32, document: Arc<Document>| {
                follow(opened, document);
            });
            spawn_local(async { _ = followed.await.inspect_err(report_missing_part) });
        }
    });
}

fn follow(opened: u32, document: Arc<Document>) {
    let before = RUNNER.with_borrow_mut(|it| it.subject.replace((opened, document.clone())));
    match before.filter(|(then, _)| *then == opened) {
        Some((_, before)) if still_holds(&before, &document) => rename(&document),
        _ => begin(),
    }
}

/// Starts afresh on the present document.
pub(super) fn begin() {
    let turn = RUNNER.with_borrow_mut(|it| {
        it.begun += 1;
        it.begun
    });
    state().work.set(Work::Behind);
    spawn_local(async move {
        sleep(SETTLING).await;
        if diagnose(turn).await.is_none() && is_current(turn) {
            state().work.set(Work::Failed);
        }
    });
}

fn is_current(turn: u32) -> bool {
    RUNNER.with_borrow(|it| it.begun == turn)
}

/// Ends early if a later diagnosis has begun, or if the worker dies.
async fn diagnose(turn: u32) -> Option<()> {
    let subject = || {
        RUNNER
            .with_borrow(|it| it.subject.clone())
            .filter(|_| is_current(turn))
    };
    let (opened, document) = subject()?;
    let worker = Worker::engine();
    let mut request = Request::start(&document);
    loop {
        let report = Report::decode(&worker.diagnose(&request.encode()).await.ok()?)?;
        let (stage, (_, document)) = (report.stage, subject()?);
        let shown = state()
            .diagnosed
            .get_untracked()
            .filter(|it| it.opened == opened);
        // Until the run has had its say, an earlier report of this flow tells more than the file alone.
        if shown.is_none_or(|it| {
            stage > Stage::Running
                && (it.report != report || state().work.get_untracked() != Work::Current)
        }) {
            publish(opened, report, &document);
            state().work.set(Work::Current);
        }
        if stage == Stage::Finished {
            return Some(());
        }
        request = Request::Continue { budget: SLICE };
    }
}

/// Tells the same report in the names that things have now.
fn rename(document: &Document) {
    let state = state();
    if let Some(it) = state
        .diagnosed
        .get_untracked()
        .filter(|_| state.work.get_untracked() == Work::Current)
    {
        publish(it.opened, it.report.clone(), document);
    }
}

fn publish(opened: u32, report: Report, document: &Document) {
    let index = Arc::new(headroom_flow::Index::new(document));
    state().diagnosed.set(Some(Arc::new(Diagnosed {
        opened,
        marks: report.marks(document, &index),
        document: Arc::new(document.at(report.length)),
        report,
        index,
        names: Default::default(),
    })));
}
