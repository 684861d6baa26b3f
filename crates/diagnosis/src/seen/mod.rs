//! What NiFi's replies show, with no simulation.

mod confirm;
mod harms;
mod jams;

pub(crate) use confirm::Facts;
use headroom_flow::{
    Document, Id, Measurement, Processor,
    measurement::{self, BulletinLevel, MeasuredComponent, MeasuredConnection, Volume, Work},
};

use crate::{Cause, Evidence, Finding, Severity, Statement, graph::Graph};

/// A measurement, beside the flow as it was then.
struct Seen<'a> {
    document: &'a Document,
    graph: Graph,
    measurement: &'a Measurement,
    steps: Vec<Option<&'a MeasuredComponent>>,
    queues: Vec<Option<&'a MeasuredConnection>>,
}

impl<'a> Seen<'a> {
    fn new(document: &'a Document, measurement: &'a Measurement) -> Self {
        let graph = Graph::new(document);
        let mut steps = vec![None; document.components.len()];
        for it in &measurement.components {
            if let Some(&at) = graph.index.components.get(&it.id) {
                steps[at] = Some(it);
            }
        }
        let mut queues = vec![None; document.connections.len()];
        for it in &measurement.connections {
            if let Some(&at) = graph.index.connections.get(&it.id) {
                queues[at] = Some(it);
            }
        }
        Self {
            document,
            graph,
            measurement,
            steps,
            queues,
        }
    }

    fn findings(&self) -> Vec<Finding> {
        let mut found = self.jams();
        for at in 0..self.steps.len() {
            found.extend(self.bundles(at).or_else(|| self.failures(at)));
        }
        self.add_bulletins(&mut found);
        found
    }

    fn id(&self, at: usize) -> &'a Id {
        &self.document.components[at].id
    }

    fn processor(&self, at: usize) -> Option<&'a Processor> {
        self.document.components[at].processor.as_ref()
    }

    fn work(&self, at: usize) -> Option<Work> {
        self.steps[at]?.work
    }

    /// What entered a queue, what left it, and what it holds.
    fn counts(&self, queue: usize) -> [f64; 3] {
        let traffic = self.queues[queue].map(|it| it.traffic).unwrap_or_default();
        let count = |it: Option<Volume>| it.unwrap_or_default().count as f64;
        [traffic.input, traffic.output, traffic.queued].map(count)
    }

    fn evidence(&self, kind: Evidence, about: &Id, has: f64, needs: f64) -> Statement<Evidence> {
        let statement = Statement::new(kind, about).with(has, needs);
        statement.lasting(libm::floor(self.measurement.seconds()))
    }

    fn has_bulletin(&self, at: usize, cause: measurement::Cause) -> bool {
        let mut bulletins = self.measurement.bulletins.iter();
        bulletins.any(|it| it.source.as_ref() == Some(self.id(at)) && it.cause == Some(cause))
    }

    /// A bulletin goes with the findings about its source. One that names a fault by itself stands alone.
    fn add_bulletins(&self, found: &mut Vec<Finding>) {
        use measurement::Cause as Text;
        for bulletin in &self.measurement.bulletins {
            let (kind, alone) = match bulletin.cause {
                Some(Text::PoolTimeout) => (Evidence::PoolTimeout, Some(Cause::PoolExhausted)),
                Some(Text::MissingFragments) => (Evidence::MissingFragments, None),
                Some(Text::RolledBack) => (Evidence::RolledBack, None),
                Some(Text::OutOfMemory) => (Evidence::OutOfMemory, Some(Cause::OutOfMemory)),
                Some(Text::DiskFull) => (Evidence::DiskFull, Some(Cause::DiskReported)),
                Some(Text::Unreachable) => (Evidence::Unreachable, Some(Cause::NoAnswer)),
                Some(Text::Timeout) => (Evidence::Timeout, Some(Cause::NoAnswer)),
                None if bulletin.level == BulletinLevel::Error => (Evidence::Error, None),
                None => continue,
            };
            let source = bulletin.source.as_ref().unwrap_or(&self.document.root().id);
            let evidence = self.evidence(kind, source, 0.0, 0.0);
            let about = found
                .iter_mut()
                .find(|it| it.severity != Severity::Info && it.subjects.contains(source));
            match (about, alone) {
                (Some(finding), _) if finding.evidence.contains(&evidence) => {}
                (Some(finding), _) => finding.evidence.push(evidence),
                (None, Some(cause)) => {
                    let user = self.graph.index.components.get(source);
                    let pool = user
                        .filter(|_| cause == Cause::PoolExhausted)
                        .and_then(|&at| self.pool(at));
                    let subjects = pool.into_iter().chain([source.clone()]).collect();
                    found.push(Finding {
                        evidence: vec![evidence],
                        ..Finding::new(cause, Severity::Warning, subjects)
                    });
                }
                (None, None) => {}
            }
        }
    }
}
