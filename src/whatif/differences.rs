//! What sets the run apart from its ghost, in words.

use std::{cell::LazyCell, sync::Arc};

use headroom_engine::Names;
use headroom_flow::{
    Action, Connection, Document, Entry, Group, Id, Index, Period, Time,
    fields::{Effect, Field},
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
/// Of the parts that differ in any way, so many are searched for changed fields.
const MOST_SEARCHED: usize = 200;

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
    let parts = [&index.components, &index.connections, &index.groups];
    let remains = |entry: &&Entry| parts.iter().any(|it| it.contains_key(&entry.target));
    let entries = one.script.iter().filter(remains).filter(lacks);
    entries.take(MOST_SHOWN + 1).map(line).collect()
}

/// The first of the components and connections that one flow has and the other lacks.
fn only_in<'a>(has: &'a Index, lacks: &'a Index) -> impl Iterator<Item = &'a Id> {
    let components = (has.components.keys()).filter(|id| !lacks.components.contains_key(id));
    let connections = (has.connections.keys()).filter(|id| !lacks.connections.contains_key(id));
    components.chain(connections).take(MOST_SHOWN + 1)
}

fn of_flow(before: &Document, now: &Document) -> Vec<String> {
    let (old, new) = (Index::new(before), app().index.get());
    let mut lines = Vec::new();
    lines.extend(only_in(&new, &old).map(|id| t!("whatif-added", name = words::name_of(id))));
    let names = LazyCell::new(|| Names::new(lang(), before, &old));
    lines.extend(only_in(&old, &new).map(|id| t!("whatif-deleted", name = names.of(id))));

    if before.settings.regressions != now.settings.regressions {
        lines.push(t!("whatif-regressions"));
    }

    let mut changed = vec![&now.root().id];
    let inner = now.groups.iter().skip(1);
    let differs = |it: &&Arc<Group>| {
        old.groups
            .get(&it.id)
            .is_some_and(|&at| before.groups[at] != **it)
    };
    changed.extend(inner.filter(differs).map(|it| &it.id));
    for it in &now.components {
        let Some(was) = old.components.get(&it.id).map(|&at| &before.components[at]) else {
            continue;
        };
        changed.extend((was.processor != it.processor).then_some(&it.id));
        if was.state != it.state && lines.len() <= MOST_SHOWN {
            let entry = Entry {
                at: Period::ZERO,
                target: it.id.clone(),
                action: Action::State(it.state),
            };
            lines.push(t!(
                "whatif-entry-added",
                time = clock(Time::ZERO),
                what = describe(now, &entry)
            ));
        }
    }
    for it in &now.connections {
        let was = old
            .connections
            .get(&it.id)
            .map(|&at| &before.connections[at]);
        changed.extend(was.filter(|was| *was != it).map(|_| &it.id));
        if was.is_some_and(|was| route(was) != route(it)) && lines.len() <= MOST_SHOWN {
            let (before, now) = (names.of(&it.id), words::name_of(&it.id));
            lines.push(t!("whatif-reconnected", before = before, now = now));
        }
    }
    for id in changed.into_iter().take(MOST_SEARCHED) {
        lines.extend(of_fields(before, now, id));
    }
    lines
}

fn route(connection: &Connection) -> (&Id, &Id, &[String]) {
    let Connection {
        source,
        destination,
        relationships,
        ..
    } = connection;
    (source, destination, relationships)
}

fn of_fields(before: &Document, now: &Document, id: &Id) -> Vec<String> {
    let old = before.fields(id);
    let shown = |field: &Field| show_value(field.input, &field.value);
    let line = |field: &Field| {
        let was = old.iter().find(|it| it.key() == field.key())?;
        (field.spec.effect != Effect::Layout && was.value != field.value).then(|| {
            let (name, label) = (words::name_of(id), words::field_label(lang(), field));
            format!("{name}: {label} {} → {}", shown(was), shown(field))
        })
    };
    now.fields(id).iter().filter_map(line).collect()
}
