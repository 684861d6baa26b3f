//! What an import read, assumed and left out.

use headroom_flow::{Document, Format, Id, Kind};
use headroom_workload::assume::Guess;
use serde::{Deserialize, Serialize};

/// The root group and the ports of remote groups are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub processors: usize,
    pub connections: usize,
    pub funnels: usize,
    pub ports: usize,
    pub groups: usize,
    pub remote_groups: usize,
    pub labels: usize,
}

impl Counts {
    pub fn of(document: &Document) -> Self {
        let remote: std::collections::BTreeSet<&Id> = document
            .groups
            .iter()
            .filter(|it| it.remote)
            .map(|it| &it.id)
            .collect();
        let mut counts = Self {
            connections: document.connections.len(),
            groups: document.groups.len().saturating_sub(remote.len() + 1),
            remote_groups: remote.len(),
            labels: document.labels.len(),
            ..Self::default()
        };
        for component in &document.components {
            match component.kind {
                Kind::Processor => counts.processors += 1,
                Kind::Funnel => counts.funnels += 1,
                _ => counts.ports += usize::from(!remote.contains(&component.group)),
            }
        }
        counts
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Remark {
    /// A property is an expression or a parameter without a value. The detail is its key.
    UnresolvedProperty,
    UnresolvedSchedule,
    /// The detail is the key of the property that was set.
    AssumedThrottle,
    /// A port that faces what is not in the file runs as a source or a sink.
    OutsidePort,
    /// The detail is the type.
    UnknownType,
    EventDriven,
    /// It runs on all nodes, since it has input.
    PrimaryWithInput,
    UnpairedWait,
    /// A separately versioned group, whose contents are not in the file.
    Stub,
    /// A connection was dropped for an end that is not in the file. The owner is its group.
    LooseConnection,
    UnknownPrioritizer,
    /// A pool or a context map is not in the file. The detail is the key of the property that names it.
    MissingService,
}

impl Remark {
    pub const ALL: [Self; 12] = [
        Self::UnresolvedProperty,
        Self::UnresolvedSchedule,
        Self::AssumedThrottle,
        Self::OutsidePort,
        Self::UnknownType,
        Self::EventDriven,
        Self::PrimaryWithInput,
        Self::UnpairedWait,
        Self::Stub,
        Self::LooseConnection,
        Self::UnknownPrioritizer,
        Self::MissingService,
    ];

    /// A stable word; the catalogues hold its sentence under `remark-<code>`.
    pub fn code(self) -> &'static str {
        [
            "unresolved-property",
            "unresolved-schedule",
            "assumed-throttle",
            "outside-port",
            "unknown-type",
            "event-driven",
            "primary-with-input",
            "unpaired-wait",
            "stub",
            "loose-connection",
            "unknown-prioritizer",
            "missing-service",
        ][self as usize]
    }

    /// Whether a value was assumed. Otherwise something is not modelled.
    pub fn is_assumption(self) -> bool {
        self <= Self::OutsidePort
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub remark: Remark,
    pub owner: Id,
    /// Never a value from the file.
    pub detail: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub format: Format,
    /// The commonest version of NiFi's own bundles.
    pub version: Option<String>,
    /// For a link, the version of the model that made it, if that is not this one.
    pub other_model: Option<String>,
    pub counts: Counts,
    pub notes: Vec<Note>,
}

impl Report {
    pub(crate) fn new(format: Format, document: &Document) -> Self {
        Self {
            format,
            version: None,
            other_model: None,
            counts: Counts::of(document),
            notes: Vec::new(),
        }
    }

    pub(crate) fn guessed(&mut self, owner: &Id, guess: Guess) {
        let (remark, detail) = match guess {
            Guess::OutsidePort => (Remark::OutsidePort, ""),
            Guess::AllNodes => (Remark::PrimaryWithInput, ""),
            Guess::Throttle(key) => (Remark::AssumedThrottle, key),
            Guess::UnpairedWait => (Remark::UnpairedWait, ""),
        };
        self.note(remark, owner, detail);
    }

    pub(crate) fn note(&mut self, remark: Remark, owner: &Id, detail: &str) {
        self.notes.push(Note {
            remark,
            owner: owner.clone(),
            detail: detail.into(),
        });
    }
}
