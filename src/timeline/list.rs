//! All that the timeline marks, as a table.

use headroom_flow::{Id, Time, edit::Command};
use leptos::prelude::*;

use super::{can_edit, entries_within, fills, form, known_until, words};
use crate::{
    app::{app, text},
    later, t,
    ui::{Button, Icon, IconButton, Look, Source, Table, Text, when},
};

/// Of entries, and of fills.
const MOST_ROWS: usize = 200;

pub(super) fn show() {
    show_between(Time::ZERO, Time::NEVER);
}

pub(super) fn show_between(from: Time, to: Time) {
    later!(|from: Time, to: Time| {
        app().show_dialog(text("timeline-list"), move || body(from, to));
    });
}

fn body(from: Time, to: Time) -> AnyView {
    let to = to.min(untrack(known_until));
    let filled = Source::from(move || {
        let mut fills = fills();
        fills.retain(|it| (from..=to).contains(&it.time));
        fills
    })
    .settled();
    let counts = filled.clone();
    let remark = Text::from(move || {
        let entries = entries_within(&app().document.get(), from, to).len();
        match entries.max(counts.get().len()) {
            0 => t!("timeline-list-empty"),
            1..=MOST_ROWS => String::new(),
            _ => t!("timeline-list-cut", count = MOST_ROWS),
        }
    });
    let rows = move || {
        let document = app().document.get();
        let mut rows = Vec::new();
        for at in entries_within(&document, from, to).take(MOST_ROWS) {
            let entry = &document.script[at];
            let (time, what) = (entry.time(), words::describe(&document, entry));
            rows.push((time, row(time, &entry.target, what, Some(at))));
        }
        for fill in filled.get().iter().take(MOST_ROWS) {
            if let Some(connection) = document.connections.get(fill.connection) {
                let what = words::describe_fill(&document, fill);
                let place = rows.partition_point(|it| it.0 <= fill.time);
                rows.insert(
                    place,
                    (fill.time, row(fill.time, &connection.id, what, None)),
                );
            }
        }
        rows.into_iter().map(|it| it.1).collect()
    };
    let add = || {
        let add = || form::schedule_incident(None);
        view! {
            <div class="row"><Button icon=Icon::BOLT label=text("timeline-add") on_press=add /></div>
        }
        .into_any()
    };
    let columns = vec![
        text("entry-time"),
        text("entry-what"),
        text("timeline-actions"),
    ];
    view! {
        <div class="stack timeline-list">
            <Table label=text("timeline-list") columns figures_from=2 rows />
            <p class="help">{remark}</p>
            {when(can_edit, add)}
        </div>
    }
    .into_any()
}

fn row(time: Time, target: &Id, what: String, entry: Option<usize>) -> Vec<AnyView> {
    let (app, target) = (app(), target.clone());
    let go = move || {
        app.close_dialog();
        app.seek(time);
        app.reveal(&target);
    };
    let actions = entry.filter(|_| can_edit()).map(|at| {
        let remove = move || _ = app.edit(Command::Unschedule(at));
        view! {
            <IconButton icon=Icon::EDIT label=text("timeline-edit") on_press=move || form::edit(at) />
            <IconButton icon=Icon::DELETE label=text("timeline-remove") on_press=remove />
        }
    });
    vec![
        view! { <Button look=Look::Link label=words::clock(time) on_press=go /> }.into_any(),
        what.into_any(),
        actions.into_any(),
    ]
}
