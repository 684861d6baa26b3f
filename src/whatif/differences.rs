//! What sets the run apart from its ghost, in words.

use std::cell::LazyCell;

use headroom_engine::Names;
use headroom_flow::{
    Action, Difference, Document, Entry, Index, Period, Time, What, differences, fields::Effect,
};
use leptos::prelude::*;

use super::ghost;
use crate::{
    app::{app, lang},
    t,
    timeline::{clock, describe, show_value},
    ui::words,
};

const MOST_SHOWN: usize = 5;

pub(super) fn list() -> AnyView {
    let Some(before) = ghost() else {
        return ().into_any();
    };
    let now = app().document.get();
    let mut lines = of_flow(&before, &now);
    lines.extend(of_script(&now, &before, "whatif-entry-added"));
    lines.extend(of_script(&before, &now, "whatif-entry-removed"));
    if lines.is_empty() {
        lines.push(t!("whatif-other"));
    }
    if lines.len() > MOST_SHOWN {
        lines.truncate(MOST_SHOWN - 1);
        lines.push(t!("whatif-more"));
    }
    let lines = lines
        .into_iter()
        .map(|line| view! { <li>{line}</li> }.into_any());
    view! { <ul class="differences">{lines.collect::<Vec<_>>()}</ul> }.into_any()
}

/// The entries that one has and the other lacks. Those of a deleted part go without saying.
fn of_script(one: &Document, other: &Document, key: &str) -> Vec<String> {
    let lacks = |entry: &&Entry| {
        let later = &other.script[other.script.partition_point(|it| it.at < entry.at)..];
        !(later.iter().take_while(|it| it.at == entry.at)).any(|it| it == *entry)
    };
    let line = |entry: &Entry| t!(key, time = clock(entry.time()), what = describe(one, entry));
    let index = app().index.get();
    let parts = [
        &index.components,
        &index.connections,
        &index.groups,
        &index.limits,
    ];
    let remains = |entry: &&Entry| parts.iter().any(|it| it.contains_key(&entry.target));
    let entries = one.script.iter().filter(remains).filter(lacks);
    entries.take(MOST_SHOWN + 1).map(line).collect()
}

fn of_flow(before: &Document, now: &Document) -> Vec<String> {
    let old_names = LazyCell::new(|| Names::new(lang(), before, &Index::new(before)));
    let line = |Difference { owner, what }: Difference| {
        let name = words::name_of(&owner);
        Some(match what {
            What::Added => t!("whatif-added", name = name),
            What::Removed => t!("whatif-deleted", name = old_names.of(&owner)),
            What::Moved => t!("whatif-moved", name = name),
            What::OtherLimits => t!("whatif-other-limits", name = name),
            What::Rerouted => match old_names.of(&owner) {
                before if before == name => t!("whatif-rerouted", name = name),
                before => t!("whatif-reconnected", before = before, now = name),
            },
            What::State { to, .. } => {
                let entry = Entry {
                    at: Period::ZERO,
                    target: owner,
                    action: Action::State(to),
                };
                let what = describe(now, &entry);
                t!("whatif-entry-added", time = clock(Time::ZERO), what = what)
            }
            What::Set { field, .. } if field.spec.effect == Effect::Layout => return None,
            What::Set { field, from } => {
                let shown = |value: &str| match value {
                    "" => "—".into(),
                    _ => show_value(field.input, value),
                };
                let label = words::field_label(lang(), &field);
                format!("{name}: {label} {} → {}", shown(&from), shown(&field.value))
            }
        })
    };
    let lines = differences(before, now).into_iter().filter_map(line);
    let regressions = before.settings.regressions != now.settings.regressions;
    let regressions = regressions.then(|| t!("whatif-regressions"));
    lines.chain(regressions).take(MOST_SHOWN + 1).collect()
}
