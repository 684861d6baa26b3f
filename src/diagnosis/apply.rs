//! Trying a fix as a what-if.

use headroom_diagnosis::{Fix, Setting};
use headroom_engine::{protocol::Request, whatif};
use headroom_flow::{Action, Entry, Id, Period, edit::Command};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    app::{Control, app},
    t,
    timeline::clock,
    ui::Tone,
};

pub(super) fn is_allowed(fix: &Fix) -> bool {
    let mut entries = fix.settings.iter().map(|it| it.entry(Period::ZERO));
    entries.all(|it| app().allows(&Control::of(&it.target, &it.action)))
}

/// When the script last sets what a fix changes. Made any sooner, the fix would be undone.
fn last_set(fix: &Fix) -> Option<Period> {
    let (document, index) = (app().document.get_untracked(), app().index.get_untracked());
    let sets = |entry: &Entry, it: &Setting| match &entry.action {
        Action::Set { field, .. } => entry.target == it.owner && Some(field) == it.field.as_ref(),
        Action::State(_) | Action::RunOnce if it.field.is_none() => {
            // Starts and stops reach down through groups.
            let is_within = |inner: &Id, outer: &Id| {
                let home = document.component(inner).map_or(inner, |it| &it.group);
                inner == outer
                    || index
                        .ancestry(home)
                        .any(|at| document.groups[at].id == *outer)
            };
            is_within(&it.owner, &entry.target) || is_within(&entry.target, &it.owner)
        }
        _ => false,
    };
    let mut entries = document.script.iter().rev();
    let last = entries.find(|entry| fix.settings.iter().any(|it| sets(entry, it)));
    last.map(|it| it.at)
}

/// Keeps the run as the ghost, and makes the change as one step of undo.
pub(super) fn apply(fix: Fix) {
    spawn_local(async move {
        let app = app();
        app.ask(Request::WhatIf(whatif::Request::KeepGhost)).await;
        let (now, last_set) = (app.edit_time(), last_set(&fix));
        let (at, said) = match last_set {
            _ if fix.from_start => (Period::ZERO, "fix-applied-from-start"),
            Some(later) if later > now => (later, "fix-applied-later"),
            _ => (now, "fix-applied"),
        };
        let command = |Entry { at, target, action }| match action {
            Action::Set { field, value } if at == Period::ZERO && last_set != Some(at) => {
                Command::Set {
                    owner: target,
                    key: field,
                    text: value,
                }
            }
            action => Command::Schedule(Entry { at, target, action }),
        };
        let commands = fix.settings.iter().map(|it| command(it.entry(at)));
        if app.edit(Command::Several(commands.collect())).is_err() {
            return;
        }
        app.seek(app.time.get_untracked().max(at.into()));
        app.play();
        app.notify(Tone::Success, t!(said, time = clock(at.into())));
    });
}
