//! Bulletins, with a code in place of their text.

use headroom_flow::{
    Document, Id,
    measurement::{Bulletin, BulletinLevel, Cause},
};

use super::matching::{Matches, versioned};
use crate::capture::{self, Capture, Level};

/// A whole canvas can have thousands, which mostly say the same.
const MOST: usize = 200;

/// Words of the messages of NiFi, the JVM and the two pools, in lower case. The first match counts.
const SIGNS: [(&str, Cause); 13] = [
    ("timeout waiting for idle object", Cause::PoolTimeout),
    (
        "connection is not available, request timed out",
        Cause::PoolTimeout,
    ),
    ("expected number of fragments is", Cause::MissingFragments),
    ("outofmemoryerror", Cause::OutOfMemory),
    ("no space left on device", Cause::DiskFull),
    ("connectexception", Cause::Unreachable),
    ("connection refused", Cause::Unreachable),
    ("unknownhostexception", Cause::Unreachable),
    ("noroutetohostexception", Cause::Unreachable),
    ("timeoutexception", Cause::Timeout),
    ("timed out", Cause::Timeout),
    ("rolling back", Cause::RolledBack),
    ("processing halted", Cause::RolledBack),
];

fn cause(message: &str) -> Option<Cause> {
    let message = message.to_lowercase();
    let sign = SIGNS.iter().find(|(words, _)| message.contains(words));
    sign.map(|(_, cause)| *cause)
}

/// The newest of each source, level and cause.
pub(super) fn without_text(flow: &Document, capture: &Capture, matches: &Matches) -> Vec<Bulletin> {
    let mut kept: Vec<Bulletin> = Vec::new();
    for it in capture.bulletins.iter().rev() {
        let bulletin = Bulletin {
            source: source(flow, capture, matches, it),
            level: match it.level {
                Level::Info => BulletinLevel::Info,
                Level::Warning => BulletinLevel::Warning,
                Level::Error => BulletinLevel::Error,
            },
            second_of_day: it.second_of_day.and_then(|it| it.try_into().ok()),
            cause: cause(&it.message),
        };
        let kind = |it: &Bulletin| (it.source.clone(), it.level, it.cause);
        if !kept.iter().any(|other| kind(other) == kind(&bulletin)) {
            kept.push(bulletin);
        }
        if kept.len() == MOST {
            break;
        }
    }
    kept.reverse();
    kept
}

fn source(
    flow: &Document,
    capture: &Capture,
    matches: &Matches,
    bulletin: &capture::Bulletin,
) -> Option<Id> {
    let (reply, id) = (&capture.status, &bulletin.source_id);
    if let Some(entry) = reply.components.iter().position(|it| it.id == *id) {
        let at = matches
            .components
            .iter()
            .position(|it| *it == Some(entry))?;
        return Some(flow.components[at].id.clone());
    }
    if let Some(entry) = reply.groups.iter().position(|it| it.id == *id) {
        return Some(flow.groups[matches.groups[entry]?].id.clone());
    }
    // The status reply does not list controller services.
    let ids = [id.clone(), versioned(id)];
    let mut services = flow.limits.iter().filter(|it| it.kind.is_service());
    let by_id = (services.clone()).find(|it| ids.iter().any(|id| id == it.id.as_str()));
    let by_name = || services.find(|it| !id.is_empty() && it.name == bulletin.source_name);
    by_id.or_else(by_name).map(|it| it.id.clone())
}
