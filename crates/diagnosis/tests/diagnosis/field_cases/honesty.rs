//! Fixes and headroom that must not promise too much, or too little.

use headroom_diagnosis::{Diagnosis, Length, Omission, Remark};
use headroom_flow::{Component, Kind, Time};

use super::*;

/// A consumer before a step that passes 10 a second into a queue of 600.
fn consumer(fields: &[(&str, &str)]) -> Document {
    let mut document = Document::new("Consumer");
    let quick = [
        ("property:Max Poll Records", "50"),
        ("serviceTime", "0.01 ms"),
    ];
    add(
        &mut document,
        "read",
        "ConsumeKafka_2_6",
        &[&quick, fields].concat(),
    );
    step(&mut document, "sink", "100 ms");
    document.connect("queue", "read", "success", "sink");
    set(&mut document, "queue", &[("objectThreshold", "600")]);
    document
}

#[test]
fn a_longer_run_does_not_condemn_a_fix_that_works() {
    let document = consumer(&[("arrivalRate", "15")]);
    for hours in [1, 3, 12] {
        let length = Length::Exactly(Time::from_secs(3_600 * hours));
        let finding = Diagnosis::new(document.clone(), length)
            .finish()
            .findings
            .remove(0);
        assert_eq!(finding.best_fix().unwrap().settings[0].to, "2", "{hours}");
    }
}

#[test]
fn room_before_a_dead_end_only_buys_time_however_busy_the_flow() {
    let mut document = Document::new("Dead end");
    generator(&mut document, "source", 2_000);
    let funnel = Component::new("end".into(), "", "root".into(), Kind::Funnel);
    document.components.push(funnel.into());
    document.connect("queue", "source", "success", "end");
    set(
        &mut document,
        "queue",
        &[("objectThreshold", "1000000"), ("sizeThreshold", "0 B")],
    );
    let finding = diagnose(&document).findings.remove(0);
    assert_eq!((finding.cause, finding.best_fix()), (Cause::DeadEnd, None));
}

#[test]
fn a_fix_before_a_throttle_only_moves_the_backlog_there() {
    let mut document = overloaded();
    let rate = [
        ("property:Rate Control Criteria", "flowfile count"),
        ("property:Maximum Rate", "900"),
        ("property:Time Duration", "1 min"),
    ];
    add(&mut document, "throttle", "ControlRate", &rate);
    document.connect("next", "sink", "success", "throttle");
    let finding = diagnose(&document).findings.remove(0);
    assert_eq!(
        finding.fixes[0].outcome,
        Outcome::MovesTo("throttle".into())
    );
}

#[test]
fn a_peak_in_the_third_hour_is_judged() {
    let table = [
        ("arrivalPattern", "table"),
        ("rateTable", "0,2\n7200,30\n10800,2"),
    ];
    let report = diagnose(&consumer(&table));
    let [finding] = &report.findings[..] else {
        panic!("{report:#?}")
    };
    assert_eq!(
        (finding.cause, finding.severity),
        (Cause::SlowWork, Severity::Error)
    );
    // 20 a second more than it passes fill 600 in 30 seconds.
    assert!((finding.fills_at.unwrap().secs() - 7_230.0).abs() < 5.0);
    assert!((3..=4).contains(&finding.best_fix().unwrap().settings[0].to.parse().unwrap()));
    let headroom = report.headroom.unwrap();
    assert!(
        headroom.of_peak && (headroom.factor - 1.0 / 3.0).abs() < 0.02,
        "{headroom:?}"
    );
}

#[test]
fn a_cycle_is_judged_over_whole_periods() {
    let bursts = |peak| {
        let cycle = [
            ("arrivalPattern", "bursts"),
            ("patternPeriod", "50 mins"),
            ("burstLength", "10 mins"),
        ];
        diagnose(&consumer(
            &[&cycle[..], &[("arrivalRate", "2"), ("peakRate", peak)]].concat(),
        ))
    };
    // The mean is 7.6 a second, so each burst is worked off.
    let report = bursts("30");
    let [finding] = &report.findings[..] else {
        panic!("{report:#?}")
    };
    assert_eq!(
        (finding.severity, finding.remarks[0].kind),
        (Severity::Warning, Remark::AtPeak)
    );
    assert!((report.headroom.unwrap().factor - 10.0 / 7.6).abs() < 0.06);
    // The mean is 13.6.
    let finding = bursts("60").findings.remove(0);
    assert!(
        finding.severity == Severity::Error && (finding.needs - 13.6).abs() < 0.2,
        "{finding:#?}"
    );
}

#[test]
fn headroom_counts_the_lag_outside() {
    for (rate, factor) in [("400", 0.25), ("98", 1.02)] {
        // The source reads 100 a second.
        let mut document = consumer(&[
            ("arrivalRate", rate),
            ("serviceTime", "10 ms"),
            ("taskTime", "0 sec"),
        ]);
        set(&mut document, "sink", &[("serviceTime", "0.1 ms")]);
        let headroom = diagnose(&document).headroom.unwrap();
        assert!(
            (headroom.factor / factor - 1.0).abs() < 0.03,
            "{headroom:?}"
        );
        assert_eq!(headroom.limit, Some("read".into()));
    }
}

#[test]
fn a_flow_that_stalls_says_why_it_has_no_headroom() {
    let mut document = overloaded();
    document.set_state(&"sink".into(), RunState::Stopped);
    let report = diagnose(&document);
    assert_eq!(
        (report.headroom, report.omitted[0].kind),
        (None, Omission::HeadroomStalled)
    );
}

#[test]
fn one_jam_among_many_chains_is_tried_in_its_own_part() {
    let mut document = overloaded();
    set(&mut document, "root", &[("threads", "100")]);
    for chain in 0..15 {
        let (source, sink) = (format!("source {chain}"), format!("sink {chain}"));
        generator(&mut document, &source, 1);
        step(&mut document, &sink, "200 ms");
        document.connect(&format!("queue {chain}"), &source, "success", &sink);
    }
    let (whole, alone) = (diagnose(&document), diagnose(&overloaded()));
    assert_eq!(whole.findings[0].fixes, alone.findings[0].fixes);
    assert!((whole.headroom.unwrap().factor - 0.5).abs() < 0.01);
}

#[test]
fn a_run_that_delivers_nothing_is_a_fault() {
    let mut document = overloaded();
    set(
        &mut document,
        "sink",
        &[("serviceTime", "1 ms"), ("failureRate", "1")],
    );
    let finding = diagnose(&document).findings.remove(0);
    assert_eq!(
        (finding.cause, finding.severity),
        (Cause::NothingDelivered, Severity::Error)
    );
}

#[test]
fn a_run_that_outgrows_the_simulator_blames_no_loop() {
    let mut document = overloaded();
    let endless = [
        ("runSchedule", "0 sec"),
        ("property:Batch Size", "1"),
        ("sizeSpread", "exponential"),
        ("runDuration", "2 sec"),
    ];
    set(&mut document, "source", &endless);
    let causes = Vec::from_iter(diagnose(&document).findings.iter().map(|it| it.cause));
    assert!(causes.contains(&Cause::TooLarge) && !causes.contains(&Cause::Runaway));
}
