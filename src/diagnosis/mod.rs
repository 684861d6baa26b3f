//! The diagnosis of the open flow: its panel, and its marks on the canvas.

mod apply;
mod finding;
mod panel;
mod runner;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

pub use finding::notes_on;
use headroom_diagnosis::{Report, Severity, Words};
use headroom_engine::Names;
use headroom_flow::{Document, Id, Index};
use leptos::prelude::*;
pub use runner::follow_document;

use crate::{
    app::{app, lang, learning::hides_diagnosis, text},
    ui::Tab,
};

const TAB: &str = "diagnosis";

/// The inspector's tab for the whole flow.
pub fn tab() -> Tab {
    Tab::new(TAB, text("diagnosis-title"), panel::panel)
}

/// A report, and the flow that it is about.
struct Diagnosed {
    /// The count of opened documents that it is for.
    opened: u32,
    report: Report,
    marks: BTreeMap<Id, Severity>,
    /// As the script leaves it.
    document: Arc<Document>,
    index: Arc<Index>,
    /// In each language.
    names: [OnceLock<Names>; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Work {
    /// The report on show, if any, is of the flow before its last change.
    #[default]
    Behind,
    Current,
    Failed,
}

#[derive(Clone, Default)]
struct State {
    diagnosed: ArcRwSignal<Option<Arc<Diagnosed>>>,
    work: ArcRwSignal<Work>,
}

fn state() -> State {
    thread_local! {
        static STATE: State = State::default();
    }
    STATE.with(State::clone)
}

fn diagnosed() -> Option<Arc<Diagnosed>> {
    let diagnosed = state().diagnosed.get();
    diagnosed.filter(|it| it.opened == app().opened.get() && !hides_diagnosis())
}

/// The gravest fault of each thing that has one, and of each group around it.
pub fn marks() -> BTreeMap<Id, Severity> {
    diagnosed().map(|it| it.marks.clone()).unwrap_or_default()
}

/// The parts that limit the flow, the gravest first.
pub fn suspects() -> Vec<Id> {
    let Some(diagnosed) = diagnosed() else {
        return Vec::new();
    };
    let Report {
        findings, headroom, ..
    } = &diagnosed.report;
    let jammed = findings.iter().filter(|it| it.fills_at.is_some());
    let limit = headroom.as_ref().and_then(|it| it.limit.as_ref());
    jammed
        .map(|it| &it.subjects[0])
        .chain(limit)
        .cloned()
        .collect()
}

impl Diagnosed {
    fn words(&self) -> Words<'_> {
        let (lang, document, index) = (lang(), &self.document, &self.index);
        Words {
            lang,
            document,
            index,
            names: self.names[lang as usize].get_or_init(|| Names::new(lang, document, index)),
        }
    }
}
