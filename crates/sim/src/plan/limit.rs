//! A compiled limit.

use headroom_flow::{Document, Incident, LimitKind, Period};

use super::Target;
use crate::{FOREVER, draw::Draws};

#[derive(Clone, Debug)]
pub(crate) struct Limit {
    pub kind: LimitKind,
    /// 0 in an outage.
    pub capacity: u32,
    pub max_wait: u64,
    pub draws: Draws,
}

pub(super) fn compile(document: &Document, incidents: &[(Target, Incident)]) -> Vec<Limit> {
    let limits = document.limits.iter().enumerate();
    let compiled = limits.map(|(at, limit)| Limit {
        kind: limit.kind,
        capacity: match incidents.contains(&(Target::Limit(at), Incident::Outage)) {
            true => 0,
            false => limit.capacity as u32,
        },
        max_wait: limit.max_wait.map_or(FOREVER, Period::nanos),
        draws: Draws::new(document.seed, limit.id.as_str()),
    });
    compiled.collect()
}
