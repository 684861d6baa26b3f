//! Warnings about a flow that was read, but not wholly as its files have it.

use std::{collections::BTreeSet, path::Path, time::Duration};

use headroom_flow::{Action, Document, Id, Measurement, link::MODEL_VERSION};
use headroom_nifi::{Remark, Report, Skipped, value_message};
use headroom_text::{Lang, tr};
use headroom_workload::capture::Capture;

use crate::output::warn;

/// How many of a list a warning names.
const MOST_NAMED: usize = 10;

/// The page has a whole import report. Here, only what the file said and the run lacks is named.
pub fn losses(report: &Report, lang: Lang) {
    use Remark::*;
    if let Some(theirs) = &report.other_model {
        warn(&tr!(
            lang,
            "keep-other-model",
            theirs = theirs,
            ours = MODEL_VERSION
        ));
    }
    for remark in [
        UnresolvedProperty,
        UnresolvedSchedule,
        Stub,
        LooseConnection,
        UnknownPrioritizer,
    ] {
        let notes = report.notes.iter().filter(|it| it.remark == remark);
        let places: Vec<String> = notes
            .map(|it| format!("{} {}", it.owner, it.detail).trim_end().into())
            .collect();
        if !places.is_empty() {
            let what = lang.text(&format!("remark-{}", remark.code()));
            let some = some_of(places.iter().map(String::as_str));
            warn(&format!("{what} ({}): {some}", places.len()));
        }
    }
    let unknown = report.notes.iter().filter(|it| it.remark == UnknownType);
    let types: BTreeSet<&str> = unknown.map(|it| it.detail.as_str()).collect();
    if !types.is_empty() {
        let names = Vec::from_iter(types).join(", ");
        warn(&format!("{}: {names}", tr!(lang, "remark-unknown-type")));
    }
}

/// A script that was written by hand may misspell a field or a value.
pub fn idle_changes(document: &Document, lang: Lang) {
    let mut changed = document.clone();
    let idle = document
        .script
        .iter()
        .filter_map(|entry| match &entry.action {
            Action::Set { field, .. } => Some((entry, field, changed.try_apply(entry).err()?)),
            _ => None,
        });
    for (entry, field, error) in idle.take(MOST_NAMED) {
        warn(&tr!(
            lang,
            "cli-idle-change",
            time = entry.at.to_string(),
            id = entry.target.as_str(),
            field = field.to_string(),
            cause = value_message(lang, error)
        ));
    }
}

pub fn skipped(capture: &Path, files: &[Skipped], lang: Lang) {
    for file in files.iter().take(MOST_NAMED) {
        warn(&format!("{}: {}", capture.display(), file.message(lang)));
    }
    if files.len() > MOST_NAMED {
        warn(&tr!(
            lang,
            "capture-more-skipped",
            count = files.len() - MOST_NAMED
        ));
    }
}

pub fn bulletins(capture: &Capture, lang: Lang) {
    for bulletin in capture.newest_bulletins().into_iter().take(MOST_NAMED) {
        let text = bulletin.message.lines().next().unwrap_or_default();
        warn(&tr!(
            lang,
            "capture-bulletin",
            source = &bulletin.source_name,
            text = text
        ));
    }
}

/// What the newest reply could not show, and what it and the flow do not share.
pub fn measurement(measurement: &Measurement, lang: Lang) {
    let age = lang.duration(Duration::from_secs_f64(measurement.seconds()));
    for gap in &measurement.gaps {
        warn(&tr!(lang, &format!("measured-{gap}"), age = age.clone()));
    }
    if !measurement.unmatched.is_empty() {
        let ids = some_of(measurement.unmatched.iter().map(Id::as_str));
        warn(&tr!(
            lang,
            "cli-unmatched",
            count = measurement.unmatched.len(),
            ids = ids
        ));
    }
    if !measurement.extra_entries.is_empty() {
        let names = some_of(measurement.extra_entries.iter().map(String::as_str));
        warn(&tr!(
            lang,
            "cli-strangers",
            count = measurement.extra_entries.len(),
            names = names
        ));
    }
}

fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let shown: Vec<&str> = names.by_ref().take(MOST_NAMED).collect();
    shown.join(", ") + if names.next().is_some() { ", …" } else { "" }
}
