//! A flow as a NiFi 2.x definition of stock processors, and the settings that were changed in one.

mod changes;
mod definition;
mod rewrite;
mod shape;
mod stages;
mod stock;

use headroom_flow::{
    Attribute, Document, Id, Index, OnFailure, Pattern, RunState, Spread, types::Behaviour,
};
use headroom_text::{Lang, tr};

pub use changes::changes;
pub use rewrite::{Rewritten, rewrite};

/// What a definition cannot carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    /// The flow came from NiFi, and most of its properties were never kept.
    Imported,
    Script,
    Stopped,
    Backlog,
    /// Arrivals become a steady schedule, and times and sizes their means.
    Variation,
    /// Under back pressure GenerateFlowFile simply pauses, so nothing waits or is lost outside.
    Outside,
    Penalty,
    Signal,
    /// Fragments and enrichments are merged as they come, and nothing waits for its number.
    Matching,
    Limit,
    Cluster,
    /// A year or `L-3W`, which Spring's CRON does not have.
    Cron,
}

impl Omission {
    pub fn message(self, lang: Lang) -> String {
        match self {
            Self::Imported => tr!(lang, "omission-imported"),
            Self::Script => tr!(lang, "omission-script"),
            Self::Stopped => tr!(lang, "omission-stopped"),
            Self::Backlog => tr!(lang, "omission-backlog"),
            Self::Variation => tr!(lang, "omission-variation"),
            Self::Outside => tr!(lang, "omission-outside"),
            Self::Penalty => tr!(lang, "omission-penalty"),
            Self::Signal => tr!(lang, "omission-signal"),
            Self::Matching => tr!(lang, "omission-matching"),
            Self::Limit => tr!(lang, "omission-limit"),
            Self::Cluster => tr!(lang, "omission-cluster"),
            Self::Cron => tr!(lang, "omission-cron"),
        }
    }
}

pub struct Exported {
    pub json: String,
    pub omissions: Vec<Omission>,
}

/// Stock processors that run at the flow's rates and need nothing outside NiFi.
pub fn export(document: &Document) -> Exported {
    let index = Index::new(document);
    let shapes = shape::shapes(document, &index);
    let chains: Vec<_> = (0..document.components.len())
        .map(|at| stages::chain(document, &index, at, shapes[at]))
        .collect();
    Exported {
        json: definition::write(document, &index, &chains),
        omissions: omissions(document),
    }
}

fn omissions(document: &Document) -> Vec<Omission> {
    let any = |holds: &dyn Fn(&headroom_flow::Processor) -> bool| {
        document
            .components
            .iter()
            .filter_map(|it| it.processor.as_ref())
            .any(holds)
    };
    let varies = |it: &headroom_flow::Workload| {
        [it.service_spread, it.size_spread] != [Spread::Fixed; 2]
            || it.urgent_share > 0.0
            || it
                .arrivals
                .as_ref()
                .is_some_and(|it| it.random || it.pattern != Pattern::Steady)
    };
    let all = [
        (Omission::Imported, document.is_imported()),
        (Omission::Script, !document.script.is_empty()),
        (
            Omission::Stopped,
            document
                .components
                .iter()
                .any(|it| it.state == RunState::Stopped),
        ),
        (
            Omission::Backlog,
            document.connections.iter().any(|it| it.backlog.count > 0),
        ),
        (Omission::Variation, any(&|it| varies(&it.workload))),
        (Omission::Outside, any(&|it| it.workload.arrivals.is_some())),
        (
            Omission::Penalty,
            any(&|it| {
                let how = it.on_failure();
                it.workload.failure_rate > 0.0 && how.routes() && how != OnFailure::Route
            }),
        ),
        (
            Omission::Signal,
            any(&|it| it.spec().behaviour == Behaviour::Wait && !it.workload.signal.is_empty()),
        ),
        (
            Omission::Cron,
            any(&|it| (it.schedule.parsed_cron()).is_some_and(|it| !it.fits_spring())),
        ),
        (
            Omission::Matching,
            any(&|it| {
                it.defragments()
                    || it.correlation() == Attribute::Split
                    || it.spec().behaviour == Behaviour::Join
                    || it.workload.attributes.numbered
            }),
        ),
        (Omission::Limit, any(&|it| !it.limits.is_empty())),
        (Omission::Cluster, document.cluster != Default::default()),
    ];
    all.into_iter()
        .filter(|(_, holds)| *holds)
        .map(|(omission, _)| omission)
        .collect()
}

/// The id of a part that the export adds to `owner`.
fn added_id(owner: &Id, number: usize) -> String {
    if number == 0 {
        owner.to_string()
    } else {
        format!("{owner}~{number}")
    }
}
