//! The verdict, the fill times, the headroom, and what they rest on.

use headroom_sim::SECOND;
use headroom_text::tr;

use super::Words;
use crate::{Filling, Headroom, Report, Severity};

impl Words<'_> {
    /// A moment of the run, or a range if the seeds disagree.
    pub fn filling(&self, filling: &Filling, report: &Report) -> String {
        let (earliest, latest) = (
            self.span(filling.earliest.nanos()),
            self.span(filling.latest.nanos()),
        );
        let mut time = match filling.latest.nanos() {
            0..SECOND => self.lang.text("diagnosis-at-once"),
            _ if earliest == latest => earliest,
            _ => format!("{earliest} – {latest}"),
        };
        if filling.brief {
            time = tr!(self.lang, "diagnosis-briefly", time = time);
        }
        if filling.at > report.ran {
            time = format!("≈ {time}");
        }
        match filling.seeds < report.seeds {
            true => tr!(
                self.lang,
                "diagnosis-in-some-seeds",
                time = time,
                some = filling.seeds,
                all = report.seeds
            ),
            false => time,
        }
    }

    pub fn fillings_help(&self, report: &Report) -> String {
        let mut sentences = vec![tr!(
            self.lang,
            "diagnosis-fillings-help",
            count = report.seeds
        )];
        let projected = report.fillings.iter().any(|it| it.at > report.ran);
        sentences.extend(projected.then(|| self.lang.text("diagnosis-fillings-projected")));
        sentences.join(" ")
    }

    pub fn headroom(&self, headroom: &Headroom) -> String {
        let (lang, factor) = (self.lang, headroom.factor);
        let times = lang.number(factor, usize::from(factor < 10.0));
        let percent = |share: f64| lang.percent(libm::floor(share * 100.0));
        let Some(name) = headroom.limit.as_ref().map(|it| self.quoted(it)) else {
            return tr!(lang, "diagnosis-headroom-at-least", times = times);
        };
        match factor {
            2.0.. => tr!(lang, "diagnosis-headroom-times", times = times, name = name),
            1.02.. => tr!(
                lang,
                "diagnosis-headroom-percent",
                percent = percent(factor - 1.0),
                name = name
            ),
            1.0.. => tr!(lang, "diagnosis-headroom-none", name = name),
            0.01.. => tr!(
                lang,
                "diagnosis-headroom-short",
                percent = percent(factor),
                name = name
            ),
            _ => tr!(lang, "diagnosis-headroom-never", name = name),
        }
    }

    /// The verdict in a line.
    pub fn summary(&self, report: &Report) -> String {
        let lang = self.lang;
        let count = |severity| {
            report
                .findings
                .iter()
                .filter(|it| it.severity == severity)
                .count()
        };
        let told = [
            (count(Severity::Error), "diagnosis-errors"),
            (count(Severity::Warning), "diagnosis-warnings"),
        ];
        let told = told
            .iter()
            .filter(|it| it.0 > 0)
            .map(|&(count, key)| tr!(lang, key, count = count));
        match told.collect::<Vec<_>>().join(", ") {
            counts if counts.is_empty() => lang.text("diagnosis-healthy"),
            counts => tr!(lang, "diagnosis-summary", counts = counts),
        }
    }

    /// What the report rests on.
    pub fn basis(&self, report: &Report) -> String {
        let (lang, ran) = (self.lang, self.span(report.ran.nanos()));
        let mut sentences = vec![match report.ran < report.length {
            true => tr!(
                lang,
                "diagnosis-basis-short",
                ran = ran,
                length = self.span(report.length.nanos())
            ),
            false => tr!(lang, "diagnosis-basis", ran = ran),
        }];
        sentences.extend(report.assumed.then(|| lang.text("diagnosis-basis-assumed")));
        sentences.join(" ")
    }
}
