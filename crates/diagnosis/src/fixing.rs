//! Gives the gravest findings their fixes.

use headroom_flow::Parts;

use crate::{
    Assumption, Cause, Finding, Fix, Omission, Remark, Severity, Statement,
    findings::Judge,
    jams::{Jam, jams},
    loss::keeps_back,
    remedies::Adviser,
    runner::Extent,
    seen::Facts,
    trials::{Elsewhere, MOST_CROWDING, Trials},
};

/// Fixes are tried for so many jams, and for so many listeners that lose messages.
const MAX_FIXED: usize = 5;

impl Trials<'_> {
    /// Each fix joins the report as soon as it has been tried. `targets` are jams and harms.
    pub async fn fix_findings(&self, targets: &[Jam], parts: &Parts, facts: &Facts) {
        let mut findings = self.runner.report.borrow().findings.clone();
        findings.retain(|it| it.severity < Severity::Info);
        let judge = Judge::new(self.base);
        let told: Vec<_> = targets.iter().map(|it| judge.finding(it)).collect();
        let target_of = |(at, finding): (usize, &Finding)| {
            let same = |it: &Finding| finding.is_like(it) && finding.subjects[0] == it.subjects[0];
            Some((at, &targets[told.iter().position(same)?]))
        };
        let mut jammed = Vec::new();
        for (at, jam) in findings.iter().enumerate().filter_map(target_of) {
            let subject = &findings[at].subjects[0];
            if facts.doubts(&judge.id(jam.culprit)) {
                self.runner.omit(Omission::FixesNotReproduced, subject);
            } else if jammed.len() == MAX_FIXED {
                self.runner.omit(Omission::FixesTooMany, subject);
                break;
            } else {
                self.fix_in_its_part(at, jam, parts).await;
                jammed.push((at, jam));
            }
        }
        for (at, finding) in findings.iter().enumerate() {
            let is_jam = matches!(finding.cause, Cause::Backlog | Cause::SlowNode)
                || finding.cause.is_stuck();
            if is_jam
                && finding.is_seen()
                && self.is_first_run
                && target_of((at, finding)).is_none()
            {
                self.runner
                    .omit(Omission::FixesNotReproduced, &finding.subjects[0]);
            }
            if finding.cause == Cause::DiskFull && self.is_first_run {
                self.add(at, self.spare_disk().await);
            }
        }
        let losses = findings.iter().enumerate();
        let losses = losses.filter(|it| {
            self.is_first_run && matches!(it.1.cause, Cause::DataLost | Cause::Refused)
        });
        for (at, finding) in losses.take(MAX_FIXED) {
            let listener =
                self.base.graph.index.components[&finding.subjects[finding.subjects.len() - 1]];
            self.fix_loss(at, listener, &jammed).await;
        }
    }

    /// Runs only the part of the flow that bears on the jam, where that gives the same answer.
    async fn fix_in_its_part(&self, at: usize, jam: &Jam, parts: &Parts) {
        if self.fix_alone(at, jam, parts).await.is_none() {
            self.fix_jam(at, jam).await;
        }
    }

    async fn fix_alone(&self, at: usize, jam: &Jam, parts: &Parts) -> Option<()> {
        let (base, part) = (self.base, parts.of(jam.culprit));
        if !parts.is_worth_running_alone(part) || base.usage.crowding(1.0) > MOST_CROWDING {
            return None;
        }
        let extent = Extent {
            until: base.end().now(),
            ..self.limit
        };
        let excerpt = parts.excerpt(self.document, &base.graph.index, &|it| it == part);
        let run = self.runner.run(excerpt, extent).await;
        let window = run.window();
        let (jams, harms) = (jams(&window), window.harms());
        let culprit = run.graph.index.components[&self.document.components[jam.culprit].id];
        let is_same = |it: &&Jam| (it.culprit, it.cause) == (culprit, jam.cause);
        let same = jams.iter().chain(&harms).find(is_same)?;

        let mut trials = Trials::new(self.runner, &run, &window, &jams);
        trials.elsewhere = Some(Elsewhere {
            usage: base.usage.with(window.usage, u64::saturating_sub),
            threads: (base.busy_threads() - window.busy_threads()).max(0.0),
            cores: (base.busy_cores() - window.busy_cores()).max(0.0),
        });
        let before = self.runner.report.borrow().clone();
        trials.fix_jam(at, same).await;
        if trials.crowded.get() {
            self.runner.report.replace(before);
            return None;
        }
        Some(())
    }

    async fn fix_jam(&self, at: usize, jam: &Jam) {
        let adviser = Adviser {
            window: self.base,
            jam,
            threads_elsewhere: self.threads_elsewhere(),
        };
        self.undecided.set(false);
        for remedy in adviser.remedies(Judge::new(self.base).flood(jam)) {
            self.add(at, self.remedy(jam, remedy).await);
        }
        self.add(at, self.merge_before(jam).await);
        let finding = self.runner.report.borrow().findings[at].clone();
        if self.undecided.get() && finding.best_fix().is_none() {
            self.runner
                .omit(Omission::FixesTooBusy, &finding.subjects[0]);
        }
    }

    async fn fix_loss(&self, at: usize, listener: usize, jammed: &[(usize, &Jam)]) {
        let behind = |jam: &Jam| keeps_back(jam, self.base, listener);
        let best = jammed
            .iter()
            .find(|it| behind(it.1))
            .and_then(|&(of_jam, _)| {
                let report = self.runner.report.borrow();
                report.findings[of_jam].best_fix().cloned()
            });
        if let Some(best) = best {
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
        let (Some(mut fix), mut report) = (fix, self.runner.report.borrow_mut()) else {
            return;
        };
        let finding = &mut report.findings[at];
        let on_machine = |it: &Statement<Remark>| {
            matches!(it.kind, Remark::AssumedThreads | Remark::AssumedCores)
        };
        let is_told = fix.assumes.iter().any(|it| it.kind == Assumption::Rates);
        if finding.assumed && !is_told && !finding.remarks.iter().any(on_machine) {
            fix.assumes
                .push(Statement::new(Assumption::Rates, &finding.subjects[0]));
        }
        if !fix.outcome.works() {
            fix.assumes.clear();
        }
        finding.add_fix(fix);
    }
}
