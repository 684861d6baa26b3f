//! A flow that was saved with its sources stopped.

use headroom_flow::{Action, Document, Index, Kind, RunState};
use leptos::prelude::*;

use crate::{
    app::app,
    t,
    ui::{Notice, Tone},
};

pub(super) fn warn_if_stopped(document: &Document) {
    if let Some(key) = why_idle(document) {
        app().post(Notice::new(Tone::Warning, t!(key)).offering(t!("files-start-all"), start_all));
    }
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
