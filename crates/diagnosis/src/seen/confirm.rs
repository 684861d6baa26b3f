//! Sets what NiFi measured against the run: where they agree, and where the run is not to be trusted.

use std::collections::BTreeSet;

use headroom_flow::{Document, Id, Parts, Time, differences, measurement::Gap};
use headroom_workload::{Comparing, Place};

use super::Seen;
use crate::{Cause, Finding, Omission, Remark, Severity, Statement, graph::Graph, runner::Runner};

/// A finding names no more of the places where the run is off.
const MAX_MISSES: usize = 3;

/// What the newest measurement says about the flow that is being diagnosed.
#[derive(Default)]
pub(crate) struct Facts {
    seen: Vec<Finding>,
    /// The components in whose part of the flow a setting has been changed since.
    changed: BTreeSet<Id>,
    /// The components at or after a place where the run is off.
    doubted: BTreeSet<Id>,
    misses: Option<Finding>,
}

impl Facts {
    pub fn new(document: &Document, graph: &Graph, parts: &Parts, runner: &Runner) -> Self {
        let Some(measurement) = document.measurements.last() else {
            return Self::default();
        };
        let root = &document.root().id;
        for gap in &measurement.gaps {
            match gap {
                Gap::NotNodewise => runner.omit(Omission::Nodes, root),
                Gap::NotRecursive => runner.omit(Omission::Groups, root),
                Gap::Young => runner.omit(Omission::Young, root),
                Gap::ByNames => {}
            }
        }
        let index = &graph.index;
        let exists = |id: &Id| index.has(id);
        let is_processor = |id: &&Id| {
            index
                .components
                .get(*id)
                .is_some_and(|&it| document.components[it].processor.is_some())
        };
        if let Some(first) = measurement.unmatched.iter().find(is_processor)
            && !measurement.gaps.contains(&Gap::NotRecursive)
        {
            runner.omit(Omission::Unmatched, first);
        }

        let then = document.as_measured(measurement);
        let mut seen = Seen::new(&then, measurement).findings();
        seen.retain(|it| {
            it.subjects.iter().all(exists) && it.evidence.iter().all(|it| exists(&it.about))
        });
        seen.iter_mut().for_each(|it| it.queues.retain(exists));

        let changes = differences(&then, &document.at(Time::NEVER));
        let touched =
            BTreeSet::from_iter(changes.iter().map(|it| parts.of_owner(index, &it.owner)));
        let is_touched =
            |&at: &usize| touched.contains(&None) || touched.contains(&Some(parts.of(at)));
        let changed = (0..document.components.len()).filter(is_touched);
        Self {
            seen,
            changed: changed
                .map(|at| document.components[at].id.clone())
                .collect(),
            ..Self::default()
        }
    }

    /// What can be said before any run.
    pub fn at_once(&self) -> impl Iterator<Item = Finding> {
        self.seen.iter().filter(|it| !self.is_changed(it)).cloned()
    }

    fn is_changed(&self, finding: &Finding) -> bool {
        finding.subjects.iter().any(|it| self.changed.contains(it))
    }

    pub fn doubts(&self, component: &Id) -> bool {
        self.doubted.contains(component)
    }

    pub fn is_reproduced(&self) -> bool {
        self.doubted.is_empty()
    }

    /// Runs the measured five minutes again, and notes where the run is off.
    pub async fn compare(&mut self, document: &Document, graph: &Graph, runner: &Runner) {
        runner.has_budget().await;
        let Some(mut comparing) = Comparing::new(document) else {
            return;
        };
        let mut places = loop {
            runner.has_budget().await;
            let before = comparing.events();
            let comparison = comparing.advance(runner.budget.get());
            runner.charge(comparing.events() - before);
            if let Some(comparison) = comparison {
                break comparison.places;
            }
        };
        let index = &graph.index;
        places.retain(|it| {
            index.components.contains_key(&it.component)
                && index.connections.contains_key(&it.connection)
        });
        for place in &places {
            let ways = graph.after(index.components[&place.component], &|_| false);
            self.doubted.insert(place.component.clone());
            self.doubted.extend(
                ways.iter()
                    .map(|&it| document.connections[it].destination.clone()),
            );
        }
        places.truncate(MAX_MISSES);
        let remark = |it: &Place| {
            Statement::new(Remark::Differs, &it.connection).with(it.rates[0], it.rates[1])
        };
        self.misses = (!places.is_empty()).then(|| Finding {
            queues: places.iter().map(|it| it.connection.clone()).collect(),
            remarks: places.iter().map(remark).collect(),
            ..Finding::new(
                Cause::NotReproduced,
                Severity::Warning,
                places.iter().map(|it| it.component.clone()).collect(),
            )
        });
    }

    /// Gives the findings of the run their evidence, and adds what only NiFi showed. The first
    /// `of_jams` of them come from following queues.
    pub fn confirm(&mut self, findings: &mut Vec<Finding>, of_jams: usize) {
        let mut unexplained = Vec::new();
        for mut seen in std::mem::take(&mut self.seen) {
            let changed = self.is_changed(&seen);
            let is_jam = seen.cause != Cause::Pulses
                && seen
                    .evidence
                    .iter()
                    .any(|it| seen.queues.first() == Some(&it.about));
            let explains = |(at, run): &(usize, &mut Finding)| {
                // A fault that NiFi shows is not explained by a run in which all is well.
                let too_mild = run.severity == Severity::Info
                    && seen.severity != Severity::Info
                    && run.cause != Cause::Throttle;
                let same_jam = is_jam && *at < of_jams && run.queues.contains(&seen.queues[0]);
                !too_mild && (same_jam || run.is_like(&seen))
            };
            match findings.iter_mut().enumerate().find(explains) {
                Some((_, run)) => take_evidence(run, seen, changed),
                None => {
                    let doubted = seen.subjects.iter().any(|it| self.doubts(it));
                    let is_modelled = is_jam || seen.cause.is_harm();
                    let remark = match doubted || !is_modelled {
                        true => Remark::MayBeGone,
                        false => Remark::Gone,
                    };
                    if changed && seen.severity != Severity::Info {
                        seen.remarks.push(Statement::new(remark, &seen.subjects[0]));
                        seen.severity = if remark == Remark::Gone {
                            Severity::Info
                        } else {
                            seen.severity
                        };
                    } else if is_jam && seen.severity != Severity::Info {
                        self.doubted.insert(seen.subjects[0].clone());
                    }
                    unexplained.push(seen);
                }
            }
        }
        for run in findings
            .iter_mut()
            .filter(|it| !it.is_seen() && it.severity != Severity::Info)
        {
            if run.subjects.iter().any(|it| self.doubts(it)) {
                run.severity = Severity::Warning;
                run.remarks
                    .push(Statement::new(Remark::Unreliable, &run.subjects[0]));
            }
        }
        findings.extend(unexplained);
        findings.extend(self.misses.take());
    }
}

/// The run knows the cause better, and NiFi knows better how bad it is.
fn take_evidence(run: &mut Finding, seen: Finding, changed: bool) {
    let is_vague = matches!(
        run.cause,
        Cause::SlowWork
            | Cause::ShortOfRoom
            | Cause::UnevenLoad
            | Cause::Yielding
            | Cause::Retrying
            | Cause::Penalized
    );
    // The run then lacks the cause, so its figures and fixes are of no use.
    if !changed && is_vague && (seen.cause.is_stuck() || seen.cause == Cause::SlowNode) {
        *run = Finding {
            fills_at: run.fills_at,
            ..seen
        };
        return;
    }
    if !changed && run.cause != Cause::Throttle {
        run.severity = run.severity.min(seen.severity);
    }
    if !changed && run.cause == seen.cause && run.cause.is_harm() {
        run.has = seen.has;
    }
    run.evidence.extend(seen.evidence);
}
