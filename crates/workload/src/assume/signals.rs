//! Tying Wait to Notify. A wrong tie would hold FlowFiles for nothing, so in doubt there is none.

use std::collections::BTreeMap;

use headroom_flow::{
    Attribute,
    types::{Behaviour, FRAGMENT_COUNT, Role},
};

use super::paths::{Paths, same_rate};

/// The signal that a Wait or a Notify names. It is compared, and never kept.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signal {
    pub identifier: String,
    pub cache: Option<String>,
}

/// A Wait and its Notify processors, each with what its Release Signal Identifier stands for.
type Tie = Vec<(usize, Attribute)>;

pub(super) fn ties(paths: &Paths, signals: &BTreeMap<usize, Signal>) -> Vec<Tie> {
    let mut sharing: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (&at, signal) in signals {
        sharing.entry(signal).or_default().push(at);
    }
    let mut ties = Vec::new();
    for (signal, members) in sharing {
        if let Some(tie) = tie(paths, signal, &members) {
            ties.push(tie);
            continue;
        }
        // Copies of one group name the same signal, and each has its own Wait.
        let mut by_group: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for at in members {
            let group = &paths.document.components[at].group;
            by_group.entry(group).or_default().push(at);
        }
        ties.extend(by_group.values().filter_map(|it| tie(paths, signal, it)));
    }
    ties
}

/// They are tied if the same FlowFiles feed both sides, and either just as many signals are sent as
/// are awaited, or the file itself says that some are not.
fn tie(paths: &Paths, signal: &Signal, members: &[usize]) -> Option<Tie> {
    let (waits, notifies): (Vec<usize>, Vec<usize>) =
        (members.iter()).partition(|&&at| paths.is(at, Behaviour::Wait));
    let ([wait], [notify, ..]) = (&waits[..], &notifies[..]) else {
        return None;
    };
    let ways = paths.ways_to(members, |_| true)?;
    let splits = ways.splits[notify];
    let by_parts = match (ways.splits[wait], splits) {
        _ if notifies.iter().any(|at| ways.splits[at] != splits) => return None,
        (0, 0) => false,
        (0, 1) => true,
        // The origin is a split, and both sides get clones of its parts.
        (1, 1) if paths.is(ways.origin, Behaviour::Split) => false,
        _ => return None,
    };

    let count = |at: usize, role| Some(paths.processor(at)?.count(role)? as f64);
    let counts_parts = paths.processor(*wait)?.text(Role::SignalCount)? == FRAGMENT_COUNT;
    let target = match counts_parts {
        true if by_parts && paths.is(ways.origin, Behaviour::Split) => {
            paths.processor(ways.origin)?.workload.parts
        }
        true => return None,
        false => count(*wait, Role::SignalCount)?,
    };
    let awaited = target * paths.rate(*wait) / count(*wait, Role::Releasable)?.max(1.0);
    let sent = |&at: &usize| paths.rate(at) * count(at, Role::SignalDelta).unwrap_or(1.0);
    let sent: f64 = notifies.iter().map(sent).sum();

    let varies = signal.identifier.contains("${");
    let stated = varies && !ways.guessed && by_parts == counts_parts;
    if !(same_rate(sent, awaited) || (stated && sent > 0.0 && sent < awaited)) {
        return None;
    }
    let attribute = |at: usize| match varies {
        false => Attribute::Constant,
        true if by_parts && (counts_parts || at != *wait) => Attribute::Split,
        true => Attribute::FlowFile,
    };
    Some(members.iter().map(|&at| (at, attribute(at))).collect())
}
