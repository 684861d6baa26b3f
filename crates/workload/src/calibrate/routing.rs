//! Shares and failures, from what went into each outgoing connection.

use std::collections::BTreeMap;

use headroom_flow::measurement::Volume;
use headroom_flow::{Figure, OnFailure, Origin, Processor};

use super::{Evidence, measured};
use crate::assume::failure_of;

/// Takes the FlowFiles that a step of an unknown type merges into others or drops.
const NO_OUTPUT: &str = "(no output)";

/// What each connected relationship carried. Those of one connection are told apart by their shares.
fn counts(processor: &Processor, evidence: &Evidence) -> BTreeMap<String, (f64, f64)> {
    let shares: BTreeMap<String, f64> = processor.shares().into_iter().collect();
    let mut counts: BTreeMap<String, (f64, f64)> = BTreeMap::new();
    let (single, joint): (Vec<_>, Vec<_>) = evidence
        .outputs
        .iter()
        .partition(|(names, _)| names.len() == 1);
    for (names, entry) in single.into_iter().chain(joint) {
        let input = entry.traffic.input.unwrap_or_default();
        let (mut count, mut bytes) = (input.count as f64, input.bytes as f64);
        let mut open = Vec::new();
        for name in names {
            let original = (
                evidence.work.input.count as f64,
                evidence.work.input.bytes as f64,
            );
            let known = counts
                .get(name)
                .copied()
                .or((names.len() > 1 && processor.spec().original == Some(name))
                    .then_some(original));
            match known {
                Some(known) => {
                    (count, bytes) = ((count - known.0).max(0.0), (bytes - known.1).max(0.0))
                }
                None => open.push((name, shares.get(name).copied().unwrap_or(0.0))),
            }
        }
        let sum: f64 = open.iter().map(|(_, share)| share).sum();
        for (place, (name, share)) in open.into_iter().enumerate() {
            let part = if sum > 0.0 {
                share / sum
            } else {
                f64::from(place == 0)
            };
            counts.insert(name.clone(), (count * part, bytes * part));
        }
    }
    counts
}

/// What a step sent on its usual ways, if any of them is in the reply.
pub(super) fn made(step: &Processor, evidence: &Evidence) -> Option<Volume> {
    let counts = counts(step, evidence);
    let usual = step
        .outcomes()
        .filter(|name| *name != headroom_flow::types::RATE_EXCEEDED);
    let sum = usual
        .filter_map(|name| counts.get(name).copied())
        .reduce(|sum, it| (sum.0 + it.0, sum.1 + it.1))?;
    Some(Volume {
        count: (sum.0 + 0.5) as u64,
        bytes: sum.1 as u64,
    })
}

/// `total` FlowFiles were to be routed.
pub(super) fn fit(processor: &mut Processor, evidence: &Evidence, total: f64) {
    let spec = processor.spec();
    let taken = evidence.work.input.count as f64;
    if total == 0.0
        || !evidence.unseen.is_empty()
        || processor.relationships.iter().all(String::is_empty)
    {
        return;
    }
    let mut counts: BTreeMap<String, f64> = counts(processor, evidence)
        .into_iter()
        .map(|(name, (count, _))| (name, count))
        .collect();
    counts.retain(|name, count| spec.original != Some(name) && *count > 0.0);
    let failure = failure_of(processor).filter(|_| taken > 0.0).cloned();
    let mut failed = failure
        .as_ref()
        .and_then(|name| counts.remove(name))
        .unwrap_or(0.0)
        .min(taken);

    // The rest was auto-terminated, apart from a few that were in hand at the window's ends.
    let kept = if taken > 0.0 {
        1.0 - failed / taken
    } else {
        1.0
    };
    let rest = total * kept - counts.values().sum::<f64>();
    if rest > 0.002 * total + evidence.tasks {
        let ended = |name: &&String| processor.auto_terminated.contains(name);
        let shares = processor.shares();
        let likeliest = shares
            .iter()
            .filter(|(name, _)| ended(&name))
            .rev()
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let merges = evidence.work.output.bytes as f64 > 0.9 * evidence.work.input.bytes as f64;
        match likeliest {
            Some((name, _)) => drop(counts.insert(name.clone(), rest)),
            None if failure.iter().any(|name| ended(&name)) && (spec.is_known() || !merges) => {
                failed += rest * taken / total
            }
            None => {
                processor.relationships.push(NO_OUTPUT.into());
                processor.auto_terminated.push(NO_OUTPUT.into());
                counts.insert(NO_OUTPUT.into(), rest);
            }
        }
    }

    let workload = &mut processor.workload;
    if taken > 0.0 {
        workload.failure_rate = rounded(failed / taken).min(1.0);
        // Whatever it does on other failures, these were routed, and with no time to yield after each.
        let yielding = failed * processor.schedule.yield_duration.secs();
        let how = workload.on_failure;
        if failed > 0.0
            && (!how.routes() || (how.yields() && yielding > evidence.seconds * evidence.tasks))
        {
            workload.on_failure = if how.penalizes() {
                OnFailure::Penalize
            } else {
                OnFailure::Route
            };
        }
        if !workload.on_failure.penalizes()
            && evidence
                .outputs
                .iter()
                .any(|(names, it)| it.penalized && failure.iter().any(|name| names.contains(name)))
        {
            workload.on_failure = OnFailure::Penalize;
        }
    }
    let routed = total * (1.0 - workload.failure_rate);
    let sum: f64 = counts.values().sum();
    let whole = if sum > routed * 1.002 + evidence.tasks {
        routed
    } else {
        sum
    };
    if whole == 0.0 {
        return;
    }
    // A rule of the file is exact, where five minutes are a sample. It stays if the sample agrees.
    let agrees = |(name, share): (&String, &f64)| {
        let seen = counts.get(name).copied().unwrap_or(0.0);
        (seen - share * routed).abs()
            <= 4.0 * (routed * share * (1.0 - share).max(0.0)).sqrt() + evidence.tasks
    };
    if workload.origin(Figure::Routing) != Origin::Imported || !workload.shares.iter().all(agrees) {
        workload.shares = counts
            .into_iter()
            .map(|(name, count)| (name, rounded(count / whole).min(1_000.0)))
            .collect();
        measured(processor, Figure::Routing);
    }
}

/// Down, because shares that sum to more than 1 make copies.
fn rounded(share: f64) -> f64 {
    (share * 1e6).floor() / 1e6
}
