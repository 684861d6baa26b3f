//! What a diagnosis says, as data. [`crate::words`] turns it into sentences.

mod cause;
mod fix;
mod statement;

use std::collections::BTreeMap;

pub use headroom_flow::Severity;
use headroom_flow::{Document, Id, Index, Time};
use serde::{Deserialize, Serialize};

pub use self::{cause::*, fix::*, statement::*};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub cause: Cause,
    pub severity: Severity,
    /// The one to fix comes first. It can be a group or a limit, and the root group stands for the settings.
    pub subjects: Vec<Id>,
    /// The connections in which it shows, nearest first.
    pub queues: Vec<Id>,
    /// It rests on a rate, a share or a size that nobody has confirmed.
    pub assumed: bool,
    /// What NiFi's replies show of it.
    pub evidence: Vec<Statement<Evidence>>,
    pub remarks: Vec<Statement<Remark>>,
    pub has: f64,
    pub needs: f64,
    /// From 0.
    pub node: Option<usize>,
    /// When the first of its queues fills. Past the end of the run, this follows the trend.
    pub fills_at: Option<Time>,
    /// Those that work come first.
    pub fixes: Vec<Fix>,
}

impl Finding {
    pub(crate) fn new(cause: Cause, severity: Severity, subjects: Vec<Id>) -> Self {
        Self {
            cause,
            severity,
            subjects,
            queues: Vec::new(),
            assumed: false,
            evidence: Vec::new(),
            remarks: Vec::new(),
            has: 0.0,
            needs: 0.0,
            node: None,
            fills_at: None,
            fixes: Vec::new(),
        }
    }

    /// NiFi's replies show it, with no simulation needed.
    pub fn is_seen(&self) -> bool {
        !self.evidence.is_empty()
    }

    /// The settings to write into the flow. Throwing data away is left to the user.
    pub fn best_fix(&self) -> Option<&Fix> {
        let usable = |it: &&Fix| it.outcome.works() && !it.discards && !it.settings.is_empty();
        self.fixes.iter().find(usable)
    }

    /// A new merge that would cure it. No definition can be given one by changing a value.
    pub fn new_merge(&self) -> Option<&Fix> {
        self.fixes.iter().find(|it| it.new_merge.is_some())
    }

    /// Whether both are told under one code, about the same thing to fix.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.cause.code() == other.cause.code() && self.subjects.contains(&other.subjects[0])
    }

    pub(crate) fn add_fix(&mut self, fix: Fix) {
        let place = self.fixes.partition_point(|it| it.rank() <= fix.rank());
        self.fixes.insert(place, fix);
    }

    /// What carries its mark: the one to fix, or each of a list. A note marks nothing.
    pub fn marked(&self) -> &[Id] {
        match self.cause {
            _ if self.severity == Severity::Info => &[],
            cause if cause.is_list() => &self.subjects,
            // The root group stands first only for the settings.
            Cause::TooFewThreads | Cause::DiskFull => self.subjects.get(1..2).unwrap_or_default(),
            Cause::PoolExhausted | Cause::PoolTimeouts => &self.subjects,
            Cause::DiskOvercommitted | Cause::HeapFull | Cause::NothingDelivered => &[],
            _ => &self.subjects[..1],
        }
    }

    /// All that it is about, beginning with the one to fix.
    pub fn components(&self) -> impl Iterator<Item = &Id> {
        self.subjects.iter().chain(&self.queues)
    }
}

/// When a queue first fills, over several seeds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filling {
    pub connection: Id,
    /// With the document's own seed.
    pub at: Time,
    pub earliest: Time,
    pub latest: Time,
    /// It is full only for moments, as when it takes a batch.
    pub brief: bool,
    /// In how many of [`Report::seeds`] it fills.
    pub seeds: u32,
}

/// The load that the flow can take, as a multiple of what its sources get now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Headroom {
    /// The highest that was tried and kept up with. 0 if none was.
    pub factor: f64,
    /// What gives way just above that. There is none if the search ended first. The root group
    /// stands for the threads and the cores.
    pub limit: Option<Id>,
    /// The load varies, and this is a multiple of its peak.
    pub of_peak: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    /// Until this ends, the findings are those from the file and the replies alone.
    #[default]
    Running,
    TryingFixes,
    OtherSeeds,
    AddingLoad,
    Finished,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub stage: Stage,
    /// Notes come last. Before them, what NiFi shows comes first, and then the gravest.
    pub findings: Vec<Finding>,
    /// The soonest first.
    pub fillings: Vec<Filling>,
    pub seeds: u32,
    pub headroom: Option<Headroom>,
    /// How long the run was meant to be, and how far it has got. A very busy flow is cut short.
    pub length: Time,
    pub ran: Time,
    /// Some rate in the flow is assumed, and with it the times and the headroom.
    pub assumed: bool,
    /// The trends and cycles of NiFi's histories that the run carries forward.
    pub carried: Vec<Statement<Remark>>,
    /// What was not worked out.
    pub omitted: Vec<Statement<Omission>>,
}

impl Report {
    /// Each error with its best fix, if it has one. With no error, the warnings that have a fix.
    pub fn best_fixes(&self) -> Vec<(&Finding, Option<&Fix>)> {
        let of = |severity| {
            let found = self
                .findings
                .iter()
                .filter(move |it| it.severity == severity);
            found.map(|it| (it, it.best_fix()))
        };
        let errors: Vec<_> = of(Severity::Error).collect();
        match errors.is_empty() {
            true => of(Severity::Warning).filter(|it| it.1.is_some()).collect(),
            false => errors,
        }
    }

    /// The gravest fault of each thing to fix, and of each group around it.
    pub fn marks(&self, document: &Document, index: &Index) -> BTreeMap<Id, Severity> {
        let mut marks = BTreeMap::new();
        for finding in &self.findings {
            for id in finding.marked() {
                let component = index
                    .components
                    .get(id)
                    .map(|&at| &document.components[at].group);
                let connection = index
                    .connections
                    .get(id)
                    .map(|&at| &document.connections[at].group);
                let around = index.ancestry(component.or(connection).unwrap_or(id));
                for id in around.map(|at| &document.groups[at].id).chain([id]) {
                    let mark = marks.entry(id.clone()).or_insert(finding.severity);
                    *mark = finding.severity.min(*mark);
                }
            }
        }
        marks
    }
}
