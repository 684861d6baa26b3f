//! Gives the gravest findings their fixes.

use crate::{
    Cause, Finding, Fix, Severity, findings::Judge, jams::Jam, loss::keeps_back, remedies::Adviser,
    trials::Trials,
};

/// Fixes are tried for so many jams, and for so many listeners that lose messages.
const MAX_FIXED: usize = 3;

impl Trials<'_> {
    /// Each fix joins the report as soon as it has been tried. `of_jams` has a finding for each jam.
    pub async fn fix_findings(&self, judge: &Judge<'_>, of_jams: &[Finding]) {
        let mut findings = self.runner.report.borrow().findings.clone();
        findings.truncate(findings.partition_point(|it| it.severity < Severity::Info));
        let with_cause = |cause| {
            let found = findings.iter().enumerate();
            found.filter_map(move |(at, it)| (it.cause == cause).then_some(at))
        };

        for at in with_cause(Cause::DiskFull) {
            self.add(at, self.spare_disk().await);
        }

        let jam_of = |(at, finding): (usize, &Finding)| {
            let same = |it: &Finding| {
                it.cause.code() == finding.cause.code() && it.subjects[0] == finding.subjects[0]
            };
            Some((at, &self.jams[of_jams.iter().position(same)?]))
        };
        let jammed = findings.iter().enumerate().filter_map(jam_of);
        let jammed: Vec<_> = jammed.take(MAX_FIXED).collect();
        for &(at, jam) in &jammed {
            let window = self.base;
            for remedy in (Adviser { window, jam }).remedies(judge.flood(jam)) {
                self.add(at, self.remedy(jam, remedy).await);
            }
        }

        for at in with_cause(Cause::DataLost).take(MAX_FIXED) {
            let subjects = &findings[at].subjects;
            let listener = self.base.graph.index.components[&subjects[subjects.len() - 1]];
            self.fix_loss(at, listener, &jammed).await;
        }
    }

    async fn fix_loss(&self, at: usize, listener: usize, jammed: &[(usize, &Jam)]) {
        let behind = |jam: &Jam| keeps_back(jam, self.base, listener);
        let best = jammed
            .iter()
            .find(|it| behind(it.1))
            .and_then(|&(of_jam, _)| {
                let report = self.runner.report.borrow();
                report.findings[of_jam].fixes.first().cloned()
            });
        if let Some(best) = best.filter(|it| it.outcome.works() && !it.discards) {
            self.add(at, self.end_loss(listener, best).await);
        }
        if !self
            .jams
            .iter()
            .any(|it| behind(it) && it.culprit != listener)
        {
            for fix in self.absorb_loss(listener).await {
                self.add(at, Some(fix));
            }
        }
    }

    fn add(&self, at: usize, fix: Option<Fix>) {
        if let Some(fix) = fix {
            self.runner.report.borrow_mut().findings[at].add_fix(fix);
        }
    }
}
