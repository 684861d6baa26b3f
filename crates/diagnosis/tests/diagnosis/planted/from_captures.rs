//! One fault is planted in a random flow, which is then diagnosed from a capture alone.
//!
//! `HEADROOM_PLANTED=380` runs so many cases, and `--nocapture` shows the shares.

use std::collections::BTreeMap;

use headroom_diagnosis::{Diagnosis, Length, Outcome, Report, Severity, Stage};
use headroom_flow::{Document, Entry, Period, Time};
use headroom_sim::{History, Simulation};
use proptest::{
    prelude::*,
    strategy::ValueTree,
    test_runner::{Config, RngSeed, TestRunner},
};

use super::{
    capture::as_captured,
    flow,
    kinds::{ALL, Fault, Site},
    stretches,
};

/// As many as `headroom fix` makes.
const ROUNDS: usize = 4;

/// Without the other seeds and loads.
fn with_fixes(document: &Document) -> Report {
    let mut diagnosis = Diagnosis::new(document.clone(), Length::Usual);
    let mut reports = std::iter::repeat_with(|| diagnosis.work(20_000));
    reports.find(|it| it.stage > Stage::TryingFixes).unwrap()
}

/// The best fixes, and those of the next limits that they leave.
fn cure(mut captured: Document, mut report: Report) -> Vec<Entry> {
    for _ in 0..ROUNDS {
        let fixes: Vec<_> = report
            .best_fixes()
            .into_iter()
            .filter_map(|it| it.1)
            .collect();
        for setting in fixes.iter().flat_map(|it| &it.settings) {
            captured.schedule(setting.entry(Period::ZERO));
        }
        if fixes
            .iter()
            .all(|it| matches!(it.outcome, Outcome::Cures(_)))
        {
            break;
        }
        report = with_fixes(&captured);
    }
    captured.script
}

/// Whether the real flow, changed just after its capture, then takes all that comes, holds no more
/// and more of it, and throws little away. It is read from the run, and not from a diagnosis.
fn keeps_up(truth: &Document, changes: &[Entry], fault: Fault) -> bool {
    let mut fixed = truth.clone();
    for change in changes {
        let at = Period::from_secs(481);
        fixed.schedule(Entry {
            at,
            ..change.clone()
        });
    }
    let mut simulation = Simulation::new(&fixed);
    let [before, after] = [2_400, 4_800].map(|seconds| {
        simulation.advance(Time::from_secs(seconds), u64::MAX, &mut History::default());
        let queues = 0..fixed.connections.len();
        let queues: Vec<_> = queues.map(|it| simulation.connection(it, None)).collect();
        let source = simulation.component(0, None);
        let held = source.seconds_in[headroom_sim::Activity::Held as usize];
        (simulation.totals(), queues, held)
    });
    // What never gets its signal may stay, and what always fails may be thrown away.
    let (stays, fails) = match fault {
        Fault::BlockedWait => (0.06, 0.0),
        Fault::PoisonRow => (0.03, 1.0),
        _ => (0.03, 0.0),
    };
    let level = before.1.iter().zip(&after.1).all(|(before, after)| {
        let entered = (after.total.input - before.total.input).count as f64;
        after.queued.count as f64 <= before.queued.count as f64 + stays * entered + 400.0
            && (entered > 0.0 || !after.full)
    });
    let delivered = (after.0.delivered - before.0.delivered).count as f64;
    let discarded = (after.0.discarded - before.0.discarded).count as f64;
    let lag_shrinks = after.0.outside.waiting < before.0.outside.waiting;
    let is_free = after.2 - before.2 < 120.0 || lag_shrinks;
    level && is_free && delivered > 0.0 && discarded <= fails * 10.0 * delivered
}

#[test]
fn a_planted_fault_is_named_and_cured_from_one_capture() {
    let cases = std::env::var("HEADROOM_PLANTED").map_or(ALL.len(), |it| it.parse().unwrap());
    let mut runner = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..Config::default()
    });
    let draws = (
        0..3u8,
        4..12u64,
        stretches(),
        any::<prop::sample::Index>(),
        1.3..2.7,
    );
    // For each fault: the cases, those named, and those also cured.
    let mut tally: BTreeMap<Fault, [usize; 3]> = BTreeMap::new();
    let mut called_healthy = Vec::new();
    for (case, fault) in ALL.into_iter().cycle().take(cases).enumerate() {
        let (source, batch, stretches, place, overload) =
            draws.new_tree(&mut runner).unwrap().current();
        let (at, mut truth) = (
            place.index(stretches.len()),
            flow(source, batch, &stretches),
        );
        let step = format!("step {at}");
        let processor = truth
            .component(&step.as_str().into())
            .unwrap()
            .processor
            .as_ref();
        let busy = stretches[at].load * f64::from(stretches[at].tasks);
        let rate = busy / processor.unwrap().workload.service_time.secs();
        let culprit = fault.plant(
            &mut truth,
            &Site {
                step: &step,
                rate,
                overload,
            },
        );
        truth.check().unwrap();

        let captured = as_captured(&truth);
        let report = with_fixes(&captured);
        let first = report
            .findings
            .iter()
            .find(|it| it.severity != Severity::Info);
        called_healthy.extend(first.is_none().then_some((case, fault)));
        let named = first.is_some_and(|it| {
            fault.codes().contains(&it.cause.code())
                && it.subjects.iter().any(|it| it.as_str() == culprit)
        });
        // Where no setting helps, none may be said to work without a doubt.
        let promises = first
            .and_then(|it| it.best_fix())
            .is_some_and(|it| it.assumes.is_empty());
        let told = first.map(|it| (it.cause, it.subjects.clone()));
        let omitted: Vec<_> = report.omitted.iter().map(|it| it.kind).collect();
        let changes = cure(captured, report);
        let cured = match fault.is_curable() {
            true => keeps_up(&truth, &changes, fault),
            false => !promises,
        };
        if !(named && cured) {
            let changes: Vec<_> = changes.iter().map(|it| (&it.target, &it.action)).collect();
            println!(
                "{case}: {fault:?} at {culprit} ({rate:.2}/s, source {source}): {told:?} {omitted:?} {changes:?}"
            );
        }
        let counts = tally.entry(fault).or_default();
        *counts = [
            counts[0] + 1,
            counts[1] + usize::from(named),
            counts[2] + usize::from(named && cured),
        ];
    }
    let [named, cured] = [1, 2].map(|at| tally.values().map(|it| it[at]).sum::<usize>());
    println!("{tally:?}\nOf {cases}: {named} named, {cured} named and cured");
    assert_eq!(called_healthy, []);
    assert!(cured * 100 >= cases * 90, "{cured} of {cases}");
}

#[test]
fn a_healthy_flow_raises_nothing_from_its_capture() {
    let mut runner = TestRunner::deterministic();
    let cases = std::env::var("HEADROOM_PLANTED").map_or(6, |it| it.parse::<usize>().unwrap() / 4);
    let mut raised = Vec::new();
    for case in 0..cases {
        let draws = (0..3u8, 4..12u64, stretches());
        let (source, batch, stretches) = draws.new_tree(&mut runner).unwrap().current();
        let found = super::faults(as_captured(&flow(source, batch, &stretches)));
        raised.extend((!found.is_empty()).then_some((case, found)));
    }
    assert_eq!(raised, []);
}
