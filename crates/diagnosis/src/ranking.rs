//! Joins what the run showed with what the file showed.

use std::collections::{BTreeMap, BTreeSet};

use headroom_flow::{Id, Time};

use crate::{Cause, Finding, Severity};

/// Tells each thing once, in the words of the run if it saw it.
pub(crate) fn join(from_run: Vec<Finding>, risks: Vec<Finding>) -> Vec<Finding> {
    let mut joined: Vec<Finding> = Vec::new();
    let mut place: BTreeMap<(&str, Id), usize> = BTreeMap::new();
    for finding in from_run {
        let key = (finding.cause.code(), finding.subjects[0].clone());
        match place.get(&key) {
            // Many steps can lack the one pool of threads, or room on the one disk.
            Some(&at) => absorb(&mut joined[at], finding),
            None => {
                for subject in &finding.subjects {
                    place.insert((key.0, subject.clone()), joined.len());
                }
                joined.push(finding);
            }
        }
    }
    for mut risk in risks {
        let seen = |id: &Id| place.get(&(risk.cause.code(), id.clone())).copied();
        if risk.cause.is_list() {
            risk.subjects.retain(|id| seen(id).is_none());
        } else if let Some(at) = risk.subjects.iter().find_map(seen) {
            // The file can say which minimum is out of reach, and that no rate would change it.
            if joined[at].cause == Cause::MergeStalled {
                let stalled = &mut joined[at];
                (stalled.cause, stalled.has, stalled.needs) = (risk.cause, risk.has, risk.needs);
                stalled.assumed &= risk.severity != Severity::Error;
                stalled.severity = stalled.severity.min(risk.severity);
            }
            continue;
        }
        joined.extend((!risk.subjects.is_empty()).then_some(risk));
    }
    joined
}

/// Notes come last. Before them, what NiFi shows comes first, then the gravest, and then the soonest.
pub(crate) fn rank(findings: Vec<Finding>) -> Vec<Finding> {
    let mut ranked = BTreeMap::new();
    for (at, it) in findings.into_iter().enumerate() {
        let is_note = it.severity == Severity::Info;
        let fills_at = it.fills_at.filter(|_| !is_note).unwrap_or(Time::NEVER);
        ranked.insert(
            (is_note, !it.is_seen(), it.severity, fills_at, it.cause, at),
            it,
        );
    }
    ranked.into_values().collect()
}

fn absorb(first: &mut Finding, other: Finding) {
    let known: BTreeSet<Id> = first.components().cloned().collect();
    first
        .subjects
        .extend(other.subjects.into_iter().filter(|it| !known.contains(it)));
    first
        .queues
        .extend(other.queues.into_iter().filter(|it| !known.contains(it)));
    first.fills_at = first.fills_at.into_iter().chain(other.fills_at).min();
    if other.severity < first.severity {
        (first.severity, first.assumed) = (other.severity, other.assumed);
    }
    if first.cause == Cause::TooFewThreads {
        first.has += other.has;
        first.needs += other.needs;
    }
}
