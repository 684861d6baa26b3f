//! Faults that people meet with NiFi. Each must be laid at the right component, a suggested fix
//! must cure it, and its healthy version must raise no error.

mod batches;
mod failures;
mod habits;
mod honesty;
mod limits;
mod loss;
mod pace;
mod parts;

use headroom_diagnosis::{Cause, Caveat, Finding, Outcome, Severity};
use headroom_flow::{Action, Document, Entry, Incident, Period, RunState};

use crate::{diagnosis::*, support::*};

/// The one fault of the flow is this, and the flow with the best fix in place from the start is rid
/// of it.
fn fault(document: &Document, cause: Cause, culprit: &str) -> Finding {
    let report = diagnose(document);
    let finding = report
        .findings
        .first()
        .unwrap_or_else(|| panic!("no finding"))
        .clone();
    assert_eq!(
        (finding.cause, finding.subjects[0].as_str()),
        (cause, culprit),
        "{report:#?}"
    );
    let others = report.findings[1..]
        .iter()
        .filter(|it| it.severity == Severity::Error);
    assert!(
        others.into_iter().all(|it| it.cause == Cause::DataLost),
        "{report:#?}"
    );

    let fix = finding
        .fixes
        .first()
        .unwrap_or_else(|| panic!("no fix: {finding:#?}"));
    assert!(matches!(fix.outcome, Outcome::Cures(_)), "{finding:#?}");
    let mut fixed = document.clone();
    for setting in &fix.settings {
        fixed.schedule(setting.entry(Period::ZERO));
    }
    let after = diagnose(&fixed);
    let remains = |it: &Finding| it.severity == Severity::Error || it.cause == cause;
    assert!(
        !after.findings.iter().any(remains),
        "{fix:#?} left {after:#?}"
    );
    finding
}

fn healthy(document: &Document) {
    let report = diagnose(document);
    assert!(
        report
            .findings
            .iter()
            .all(|it| it.severity != Severity::Error),
        "{report:#?}"
    );
}

fn best(finding: &Finding) -> (&str, &str) {
    let setting = &finding.fixes[0].settings[0];
    (&*setting.code().leak(), &setting.to)
}

fn outage(document: &mut Document, target: &str, from: u64, lasting: Option<u64>) {
    document.schedule(Entry {
        at: Period::from_secs(from),
        target: target.into(),
        action: Action::Incident {
            incident: Incident::Outage,
            lasting: lasting.map(Period::from_secs),
        },
    });
}

/// `source -> in -> middle -> out -> sink`
fn line(rate: u64, kind: &str, relationship: &str, fields: &[(&str, &str)]) -> Document {
    let mut document = Document::new("Line");
    generator(&mut document, "source", rate);
    add(&mut document, "middle", kind, fields);
    step(&mut document, "sink", "1 ms");
    document.connect("in", "source", "success", "middle");
    document.connect("out", "middle", relationship, "sink");
    document
}
