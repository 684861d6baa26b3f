//! Tying Wait to Notify. A wrong tie would hold FlowFiles for nothing, so in doubt there is none.

use std::collections::BTreeMap;

use headroom_flow::{
    Document, Index,
    types::{Behaviour, FRAGMENT_COUNT, Role},
};

use super::{Guess, Guesses, Hints, load::Load, processor_mut};

/// They pair if they name the same signal in the same cache, the Wait shares its source with the
/// other branch, and just as many signals are sent as it waits for.
pub(super) fn pair(
    document: &mut Document,
    index: &Index,
    load: &Load,
    hints: &Hints,
    guesses: &mut Guesses,
) {
    let behaviour = |document: &Document, at: usize| {
        document.components[at]
            .processor
            .as_ref()
            .map(|it| it.spec().behaviour)
    };
    let mut sharing: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (&at, signal) in &hints.signals {
        sharing
            .entry((signal, document.components[at].group.clone()))
            .or_default()
            .push(at);
    }
    for (members, number) in sharing.values().zip(1..) {
        let (waits, notifies): (Vec<usize>, Vec<usize>) = members
            .iter()
            .partition(|&&at| behaviour(document, at) == Some(Behaviour::Wait));
        let sent: f64 = notifies.iter().map(|&at| load.components[at].count).sum();
        if let [wait] = waits[..]
            && awaited(document, index, load, wait)
                .is_some_and(|it| sent > 0.0 && (sent / it - 1.0).abs() < 1e-3)
        {
            for &at in members {
                if let Some(processor) = processor_mut(document, at) {
                    processor.workload.signal = format!("signal {number}");
                }
            }
        }
    }
    for component in &document.components {
        if component.processor.as_ref().is_some_and(|it| {
            it.spec().behaviour == Behaviour::Wait && it.workload.signal.is_empty()
        }) {
            guesses.push((component.id.clone(), Guess::UnpairedWait));
        }
    }
}

/// The signals a second that a Wait needs, if its one input comes from a fork.
fn awaited(document: &Document, index: &Index, load: &Load, wait: usize) -> Option<f64> {
    let mut inputs = index.inputs[wait]
        .iter()
        .map(|&it| index.ends[it].0)
        .filter(|&from| from != wait);
    let fork = inputs
        .next()
        .filter(|&it| inputs.next().is_none() && index.outputs[it].len() > 1)?;
    let processor = |at: usize| document.components[at].processor.as_ref();
    let each = match processor(wait)?.text(Role::SignalCount)? {
        FRAGMENT_COUNT => {
            processor(fork)
                .filter(|it| it.spec().behaviour == Behaviour::Split)?
                .workload
                .parts
        }
        count => count.parse().ok()?,
    };
    Some(each * load.components[wait].count)
}
