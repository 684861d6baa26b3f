//! The page's copy of the document whose run is the ghost, for links, autosave and the differences.

use std::sync::Arc;

use headroom_engine::whatif::{Reply, Request};
use headroom_flow::{Document, file};
use leptos::{prelude::*, task::spawn_local};

use super::{BUDGET, ask};
use crate::{app::app, ui::keep_asking};

thread_local! {
    /// With the count of opened documents that it is for.
    static GHOST: ArcRwSignal<(u32, Option<Arc<Document>>)> = ArcRwSignal::default();
}

/// The flow as it was before the change, while there is a comparison.
pub fn ghost() -> Option<Arc<Document>> {
    let (opened, ghost) = GHOST.with(|it| it.get());
    ghost.filter(|_| opened == app().opened.get())
}

fn set(opened: u32, document: Option<Document>) {
    if opened == app().opened.get_untracked() && untrack(ghost).as_deref() != document.as_ref() {
        GHOST
            .with(ArcRwSignal::clone)
            .set((opened, document.map(Arc::new)));
    }
}

/// Keeps [`ghost`] in step with the engine, which chooses the ghost whenever the past is edited.
pub fn follow_ghost() {
    Effect::new(|earlier: Option<()>| {
        app().track_restarts();
        earlier
            .and_then(|()| untrack(ghost))
            .inspect(|it| restore_ghost((**it).clone()));
    });
    let track = || app().document.track();
    keep_asking(track, || async {
        let opened = app().opened.get_untracked();
        if let Some(Reply::Document(json)) = ask(Request::GhostDocument).await {
            set(opened, json.and_then(|json| file::read(&json).ok()));
        }
    });
}

/// Compares the document that has just been opened with an earlier form of it.
pub fn restore_ghost(document: Document) {
    let (opened, json) = (app().opened.get_untracked(), file::compact(&document));
    set(opened, Some(document));
    spawn_local(async move {
        let mut request = Request::SetGhost(json);
        while let Some(Reply::Done | Reply::Pending(_)) = ask(request).await {
            request = Request::Compare { budget: BUDGET };
        }
        refresh();
    });
}

pub(super) fn forget() {
    let opened = app().opened.get_untracked();
    spawn_local(async move {
        ask(Request::DropGhost).await;
        set(opened, None);
        refresh();
    });
}

/// Frames say where the ghost begins and ends.
fn refresh() {
    app().with_history(&|_| {});
}
