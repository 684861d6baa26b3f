//! Jams that come with the peak of a load, and are over when the run ends.

use headroom_flow::{Document, Time};

use crate::{
    Finding, Remark, Severity, Statement,
    findings::Judge,
    jams::{Jam, jams},
    load::{as_left, at_peak},
    runner::MINUTE,
    window::Window,
};

/// A queue that one peak keeps full for so long is a fault, and no passing jam.
const LONG: u64 = 10 * MINUTE;

/// The flow held at the peak of its load, if the run had trouble that no lasting jam explains.
pub(crate) fn flow_at_peak(document: &Document, run: &Window, lasting: &[Jam]) -> Option<Document> {
    let is_explained = |queue| {
        lasting
            .iter()
            .any(|it| it.is_fault() && it.queues.contains(&queue))
    };
    (0..run.queues.len()).find(|&it| run.was_full(it) && !is_explained(it))?;
    at_peak(&as_left(document, Time::ZERO))
}

/// The jams at the `peak` that filled a queue in the `run` and did not last, with their findings.
pub(crate) fn episodes(
    peak: &Window,
    run: &Window,
    lasting: &[Jam],
    cycle: u64,
) -> Vec<(Jam, Finding)> {
    let judge = Judge::new(peak);
    let episode = |jam: Jam| {
        let lasts = lasting
            .iter()
            .any(|it| it.is_fault() && it.culprit == jam.culprit);
        let filled = jam.queues.iter().filter(|&&it| run.was_full(it));
        let filled = filled.map(|&it| &run.queues[it]);
        let full = filled.clone().map(|it| it.end.pressured_nanos).max()?;
        let mut finding = judge.finding(&jam);
        finding.fills_at = filled.filter_map(|it| it.fills_at).min();
        finding.severity = match cycle == 0 && full >= LONG && !finding.assumed {
            true => Severity::Error,
            false => Severity::Warning,
        };
        let remark = Statement::new(Remark::AtPeak, &finding.subjects[0]);
        finding.remarks.push(remark.lasting(full as f64 / 1e9));
        (jam.is_fault() && !jam.is_unread() && !lasts).then_some((jam, finding))
    };
    jams(peak).into_iter().filter_map(episode).collect()
}
