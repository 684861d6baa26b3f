//! Why NiFi would call a component invalid (`StandardProcessorNode`, `LocalPort`).

use serde::{Deserialize, Serialize};

use crate::{
    Document, Execution, Index, Kind, Processor, Strategy,
    types::{Behaviour, InputRule, Role},
};

/// How grave a finding about a flow is. The graver comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    /// It stalls or loses data whatever the assumed rates.
    Error,
    /// It can, or does so only under assumed rates.
    Warning,
    Info,
}

impl Severity {
    pub fn code(self) -> &'static str {
        ["error", "warning", "info"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Problem {
    /// This relationship is neither connected nor auto-terminated.
    LooseRelationship(String),
    NeedsInput,
    ForbidsInput,
    /// For a port, or a funnel that is a dead end.
    NeedsOutput,
    PrimaryWithInput,
    BadSchedule,
    /// The property with this name is missing, or contradicts another.
    BadProperty(String),
}

impl Problem {
    /// A stable word; the catalogues hold its sentence under `problem-<code>`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::LooseRelationship(_) => "loose-relationship",
            Self::NeedsInput => "needs-input",
            Self::ForbidsInput => "forbids-input",
            Self::NeedsOutput => "needs-output",
            Self::PrimaryWithInput => "primary-with-input",
            Self::BadSchedule => "bad-schedule",
            Self::BadProperty(_) => "bad-property",
        }
    }
}

/// What keeps the component at this index from running. It is valid if there is nothing.
pub fn problems(document: &Document, index: &Index, at: usize) -> Vec<Problem> {
    let component = &document.components[at];
    let fed = index.is_fed(at);
    let mut found = Vec::new();
    let mut note = |holds: bool, problem| found.extend(holds.then_some(problem));

    let Some(processor) = &component.processor else {
        note(!fed, Problem::NeedsInput);
        note(index.outputs[at].is_empty(), Problem::NeedsOutput);
        return found;
    };
    if component.kind != Kind::Processor {
        note(!fed && index.outputs[at].is_empty(), Problem::NeedsOutput);
        return found;
    }

    let input = processor.spec().input;
    let schedule = &processor.schedule;
    note(input == InputRule::Required && !fed, Problem::NeedsInput);
    note(input == InputRule::Forbidden && fed, Problem::ForbidsInput);
    note(
        schedule.execution == Execution::Primary && !index.inputs[at].is_empty(),
        Problem::PrimaryWithInput,
    );
    note(
        schedule.strategy == Strategy::Cron && schedule.parsed_cron().is_none(),
        Problem::BadSchedule,
    );
    for name in &processor.relationships {
        let connected = index.outputs[at]
            .iter()
            .any(|&it| document.connections[it].carries(name));
        if !connected && !processor.auto_terminated.contains(name) {
            found.push(Problem::LooseRelationship(name.clone()));
        }
    }
    let bad = bad_property(processor).and_then(|role| processor.spec().playing(role));
    found.extend(bad.map(|property| Problem::BadProperty(property.key.into())));
    found
}

fn bad_property(processor: &Processor) -> Option<Role> {
    match processor.spec().behaviour {
        Behaviour::ControlRate => {
            processor
                .throttle_limits()
                .is_none()
                .then(|| match processor.text(Role::Criteria) {
                    Some("data rate or flowfile count")
                        if processor.text(Role::MaxDataRate).is_none() =>
                    {
                        Role::MaxDataRate
                    }
                    Some("data rate or flowfile count") => Role::MaxCountRate,
                    _ => Role::MaxRate,
                })
        }
        Behaviour::Merge | Behaviour::MergeRecords => {
            let entries = processor
                .count(Role::MinEntries)
                .zip(processor.count(Role::MaxEntries));
            let sizes = processor
                .size(Role::MinSize)
                .zip(processor.size(Role::MaxSize));
            if entries.is_some_and(|(least, most)| least > most) {
                return Some(Role::MinEntries);
            }
            sizes
                .is_some_and(|(least, most)| least > most)
                .then_some(Role::MinSize)
        }
        _ => None,
    }
}

impl Processor {
    /// What ControlRate allows in one Time Duration, as a count and as bytes. `None` if it is not set.
    pub fn throttle_limits(&self) -> Option<(Option<u64>, Option<u64>)> {
        let bytes = |role| self.size(role).map(|it| it.0);
        Some(match self.text(Role::Criteria)? {
            "data rate" => (None, Some(bytes(Role::MaxRate)?)),
            "data rate or flowfile count" => (
                Some(self.count(Role::MaxCountRate)?),
                Some(bytes(Role::MaxDataRate)?),
            ),
            _ => (Some(self.count(Role::MaxRate)?), None),
        })
    }
}
