//! Whether the other system takes more calls at once when it is sent more.

use std::sync::Arc;

use headroom_flow::{Document, Id, Limit, LimitKind, MAX_LIMITS, Origin};

use super::samples::{APART, Sample};
use crate::assume::processor_mut;

/// A call that takes this many times as long as it did has waited.
const SLOWER: f64 = 1.15;
/// Tasks that were busy for this share of the time were all in use.
const SATURATED: f64 = 0.85;

/// How many calls were being served in a sample, going by the quickest like it.
fn served(sample: &Sample, all: &[Sample]) -> f64 {
    let alike = all.iter().filter(|it| it.is_like(sample));
    sample.rate
        * alike
            .map(Sample::seconds_each)
            .fold(sample.seconds_each(), f64::min)
}

/// A system that has just become slower also keeps more tasks busy, so the longer calls must have
/// come with more load or with more tasks.
fn shows_ceiling(quick: &Sample, slow: &Sample) -> bool {
    let gain = slow.rate / quick.rate;
    quick.is_like(slow)
        && slow.seconds_each() > SLOWER * quick.seconds_each()
        && slow.busy > APART * quick.busy
        && (SATURATED..1.1).contains(&(slow.busy / slow.slots))
        && (gain > SLOWER || (slow.slots > quick.slots && gain > 0.9))
}

/// The calls that it serves at once, if more than that were seen to wait.
pub(super) fn ceiling(samples: &[Sample]) -> Option<u64> {
    let waited = |slow: &&Sample| samples.iter().any(|quick| shows_ceiling(quick, slow));
    let slow = samples.iter().rfind(waited)?;
    let ceiling = served(slow, samples).round().max(1.0);
    // Only next to a sample within the ceiling is it known how long a call takes without a wait.
    let has_measure = |sample: &&Sample| {
        (samples.iter()).any(|it| it.is_like(sample) && it.busy <= SLOWER * ceiling)
    };
    let broken =
        (samples.iter().filter(has_measure)).any(|it| served(it, samples) > APART * ceiling + 0.3);
    (ceiling < slow.slots && !broken).then_some(ceiling as u64)
}

/// The share of the newest sample's time in which its calls were served.
pub(super) fn own_share(newest: &Sample, samples: &[Sample], ceiling: u64) -> f64 {
    match ceiling as f64 {
        ceiling if newest.slots <= ceiling => 1.0,
        ceiling if newest.busy >= SATURATED * newest.slots => (ceiling / newest.busy).min(1.0),
        ceiling => served(newest, samples).min(ceiling) / newest.busy,
    }
}

/// Takes out the servers of an earlier fit.
pub(super) fn forget(document: &mut Document) {
    let is_fitted = |it: &Arc<Limit>| it.kind == LimitKind::Server && it.origin == Origin::Measured;
    let gone = Vec::from_iter(document.limits.extract_if(.., |it| is_fitted(it)));
    for limit in gone {
        for at in Vec::from_iter(document.users(&limit.id)) {
            if let Some(user) = processor_mut(document, at) {
                user.limits.retain(|it| *it != limit.id);
            }
        }
    }
}

/// Says whether there was room for it.
pub(super) fn attach(document: &mut Document, at: usize, capacity: u64) -> bool {
    let component = &document.components[at];
    let id = Id::from(&*format!("{}-server", component.id));
    if document.has(&id) || document.limits.len() >= MAX_LIMITS {
        return false;
    }
    document.limits.push(Arc::new(Limit {
        capacity,
        origin: Origin::Measured,
        ..Limit::new(id.clone(), component.display_name(), LimitKind::Server)
    }));
    processor_mut(document, at)
        .map(|it| it.limits.push(id))
        .is_some()
}
