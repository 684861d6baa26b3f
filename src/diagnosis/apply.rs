//! Trying a fix as a what-if.

use headroom_diagnosis::{Fix, add_merge, still_holds};
use headroom_engine::{protocol::Request, whatif};
use headroom_flow::Period;
use leptos::{prelude::*, task::spawn_local};

use super::{Work, state};
use crate::{
    app::{Control, app},
    t,
    timeline::clock,
    ui::{Notice, Tone},
};

pub(super) fn is_allowed(fix: &Fix) -> bool {
    (fix.settings.iter()).all(|it| app().allows(&Control::of(&it.owner, &it.action())))
        && (fix.new_merge.is_none() || app().allows(&Control::Edit))
}

/// Keeps the run as the ghost, and makes the change as one step of undo.
pub(super) fn apply(fix: Fix) {
    // The report is outdated from the press on, which also keeps a second press out.
    if state().work.get_untracked() != Work::Current {
        return;
    }
    state().work.set(Work::Behind);
    spawn_local(async move {
        let app = app();
        app.ask(Request::WhatIf(whatif::Request::KeepGhost)).await;
        let changes = Vec::from_iter(
            fix.settings
                .iter()
                .map(|it| (it.owner.clone(), it.action())),
        );
        let (now, before) = (app.change_time(), app.document.get_untracked());
        let (at, said) = match before.lasting_moment(now, &changes) {
            _ if fix.from_start || fix.new_merge.is_some() => {
                (Period::ZERO, "fix-applied-from-start")
            }
            later if later > now => (later, "fix-applied-later"),
            _ => (now, "fix-applied"),
        };
        let changed = match &fix.new_merge {
            Some((queue, bundle)) => {
                add_merge(&before, queue, *bundle).and_then(|it| app.edit(it).ok())
            }
            None => (app.change_at(at, changes).ok())
                .map(|()| fix.settings.into_iter().map(|it| it.owner).collect()),
        };
        if let Some(changed) = changed {
            app.play();
            let notice = Notice::new(Tone::Success, t!(said, time = clock(at.into())));
            app.post(notice.about(changed));
        }
        if still_holds(&before, &app.document.get_untracked()) {
            state().work.set(Work::Current);
        }
    });
}
