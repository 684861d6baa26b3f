//! The verdict, the fill times, the headroom, and what they rest on.

use headroom_flow::Origin;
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
        let sentence = self.factor(headroom);
        match headroom.of_peak {
            true => format!(
                "{sentence} {}",
                self.lang.text("diagnosis-headroom-of-peak")
            ),
            false => sentence,
        }
    }

    fn factor(&self, headroom: &Headroom) -> String {
        let (lang, factor) = (self.lang, headroom.factor);
        let times = lang.number(factor, usize::from(factor < 10.0));
        let percent = |share: f64| lang.percent(libm::floor(share * 100.0 + 0.3));
        let Some(name) = headroom.limit.as_ref().map(|it| self.quoted(it)) else {
            return tr!(lang, "diagnosis-headroom-at-least", times = times);
        };
        match factor {
            _ if headroom.limit.as_ref() == Some(&self.document.root().id) => {
                tr!(lang, "diagnosis-headroom-machine", times = times)
            }
            2.0.. => tr!(lang, "diagnosis-headroom-times", times = times, name = name),
            1.015.. => tr!(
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
            counts
                if counts.is_empty() && report.omitted.iter().any(|it| it.kind.hides_faults()) =>
            {
                lang.text("diagnosis-partly-checked")
            }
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
        let is_measured = !self.document.measurements.is_empty();
        sentences.extend(is_measured.then(|| lang.text("diagnosis-basis-measured")));
        sentences.extend(report.carried.iter().map(|it| self.statement(it)));
        sentences.extend(report.assumed.then(|| match is_measured {
            true => lang.text("diagnosis-basis-unmeasured"),
            false => lang.text("diagnosis-basis-assumed"),
        }));
        let (origins, nodes) = (
            self.document.cluster_origins(),
            &self.document.cluster.nodes,
        );
        let machine = [
            (origins.nodes, "diagnosis-nodes", nodes.len() as u64),
            (origins.threads, "diagnosis-threads", nodes[0].threads),
            (origins.cores, "diagnosis-cores", nodes[0].cores),
        ];
        let guessed = machine.iter().filter(|it| it.0 == Origin::Assumed);
        let guessed: Vec<_> = guessed
            .map(|&(_, key, count)| tr!(lang, key, count = count))
            .collect();
        if !guessed.is_empty() {
            sentences.push(tr!(
                lang,
                "diagnosis-basis-machine",
                list = guessed.join(", ")
            ));
        }
        sentences.join(" ")
    }
}
