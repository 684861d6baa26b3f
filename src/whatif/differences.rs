//! What sets the run apart from its ghost, in words.

use headroom_flow::{Document, Entry};
use leptos::prelude::*;

use super::ghost;
use crate::{
    app::app,
    t,
    timeline::{clock, describe, differences},
};

const MOST_SHOWN: usize = 5;

pub(super) fn list() -> AnyView {
    let Some(before) = ghost() else {
        return ().into_any();
    };
    let now = app().document.get();
    let mut lines = differences(&before, &now, MOST_SHOWN + 1);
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
