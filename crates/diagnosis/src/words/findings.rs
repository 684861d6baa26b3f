//! What a finding says.

use headroom_flow::problems;
use headroom_text::{Arg, tr};

use super::{MAX_NAMES, Words, problem};
use crate::{Cause, Finding, Remark, Severity, Statement};

impl Words<'_> {
    fn about(&self, finding: &Finding, suffix: &str) -> String {
        let Finding {
            cause,
            subjects,
            has,
            needs,
            ..
        } = finding;
        let mut args = vec![
            ("name", Arg::from(self.quoted(&subjects[0]))),
            ("last", self.quoted(&subjects[subjects.len() - 1]).into()),
            ("names", self.list(subjects).into()),
            ("others", self.list(&subjects[1..]).into()),
            ("count", subjects.len().into()),
            (
                "queue",
                self.list(&finding.queues[..finding.queues.len().min(1)])
                    .into(),
            ),
            (
                "back",
                self.list(&finding.queues[finding.queues.len().saturating_sub(1)..])
                    .into(),
            ),
            ("node", finding.node.map_or(1, |it| it + 1).into()),
        ];
        args.extend(self.figures(*has, *needs));
        self.lang
            .text_with(&format!("finding-{}{suffix}", cause.key()), &args)
    }

    pub fn severity(&self, severity: Severity) -> String {
        self.lang.text(&format!("diagnosis-{}", severity.code()))
    }

    /// A few words, without a full stop.
    pub fn title(&self, finding: &Finding) -> String {
        self.about(finding, "-title")
    }

    /// What happens and why, the figures that show it, and what it rests on.
    pub fn explanation(&self, finding: &Finding) -> String {
        let lang = self.lang;
        let mut sentences = vec![self.about(finding, "")];
        if finding.cause == Cause::Invalid {
            let at = self.index.components.get(&finding.subjects[0]);
            let found = at.map(|&at| problems(self.document, self.index, at));
            sentences.extend(
                found
                    .iter()
                    .flatten()
                    .take(MAX_NAMES)
                    .map(|it| problem(lang, it)),
            );
        }
        if finding.cause.has_rates() && finding.has > 0.0 {
            let (has, needs) = (lang.rate(finding.has), lang.rate(finding.needs));
            let told = finding.needs > 0.0 && has != needs && finding.needs < finding.has * 1e3;
            sentences.push(match (told, finding.cause) {
                (true, Cause::Draining | Cause::Throttle) => {
                    tr!(lang, "diagnosis-rates-arriving", has = has, needs = needs)
                }
                (true, _) => tr!(lang, "diagnosis-rates", has = has, needs = needs),
                (false, _) => tr!(lang, "diagnosis-rate", has = has),
            });
        }
        if finding.cause.has_rates()
            && finding.queues.len() > 1
            && finding.severity != Severity::Info
        {
            sentences.push(tr!(lang, "diagnosis-spreads", count = finding.queues.len()));
        }
        if let Some(at) = finding
            .fills_at
            .filter(|_| !matches!(finding.cause, Cause::Draining | Cause::RecurringJam))
        {
            sentences.push(match at.nanos() {
                0..1_000_000_000 if finding.cause == Cause::PassingJam => {
                    lang.text("diagnosis-was-full-at-start")
                }
                0..1_000_000_000 if finding.is_seen() => String::new(),
                0..1_000_000_000 => lang.text("diagnosis-full-from-start"),
                at if finding.cause == Cause::PassingJam => {
                    tr!(lang, "diagnosis-began-after", time = self.span(at))
                }
                at => tr!(lang, "diagnosis-fills-after", time = self.span(at)),
            });
        }
        sentences.retain(|it| !it.is_empty());
        sentences.extend(finding.remarks.iter().map(|it| self.statement(it)));
        let is_told = |it: &Statement<Remark>| {
            matches!(it.kind, Remark::AssumedThreads | Remark::AssumedCores)
        };
        if finding.assumed && !finding.remarks.iter().any(is_told) {
            sentences.push(lang.text(match finding.is_seen() {
                true => "diagnosis-figures-assumed",
                false => "diagnosis-assumed",
            }));
        }
        sentences.join(" ")
    }

    /// What NiFi's replies show of it. Empty if they show nothing.
    pub fn evidence(&self, finding: &Finding) -> String {
        let sentences: Vec<_> = finding
            .evidence
            .iter()
            .map(|it| self.statement(it))
            .collect();
        sentences.join(" ")
    }

    /// The whole finding as one paragraph.
    pub fn message(&self, finding: &Finding) -> String {
        let (title, explanation) = (self.title(finding), self.explanation(finding));
        match finding.is_seen() {
            true => format!(
                "{title}. {}: {} {explanation}",
                self.lang.text("diagnosis-seen"),
                self.evidence(finding)
            ),
            false => format!("{title}. {explanation}"),
        }
    }
}

impl Cause {
    /// Whether its figures are the rates through a jam.
    fn has_rates(self) -> bool {
        matches!(
            self,
            Self::TooFewThreads
                | Self::TooFewCores
                | Self::PoolExhausted
                | Self::OutsideLimit
                | Self::TooFewPartitions
                | Self::StatelessTasks
                | Self::SlowNode
                | Self::SlowWork
                | Self::ShortOfRoom
                | Self::SlowSchedule
                | Self::Yielding
                | Self::UnevenLoad
                | Self::SlowSource
                | Self::Retrying
                | Self::Penalized
                | Self::MergeWaits
                | Self::GroupGate
                | Self::Throttle
                | Self::Draining
                | Self::Stopped
                | Self::Disabled
                | Self::Invalid
                | Self::DeadEnd
        )
    }
}
