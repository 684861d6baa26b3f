use headroom_diagnosis::*;
use headroom_engine::{Names, protocol::SECOND};
use headroom_flow::{Document, Id, Index, RunState, Time};
use headroom_text::Lang;

use crate::support::*;

pub fn diagnose(document: &Document) -> Report {
    Diagnosis::new(document.clone(), Length::Usual).finish()
}

pub fn ids(ids: &[Id]) -> Vec<&str> {
    ids.iter().map(Id::as_str).collect()
}

/// `source -> first -> second`, at 20 a second.
fn two_steps(first: &str, second: &str) -> Document {
    let mut document = Document::new("Two steps");
    generator(&mut document, "source", 20);
    step(&mut document, "first", first);
    step(&mut document, "second", second);
    for (id, from, to) in [("a", "source", "first"), ("b", "first", "second")] {
        document.connect(id, from, "success", to);
        set(&mut document, id, &[("objectThreshold", "1000")]);
    }
    document
}

fn only(report: &Report) -> &Finding {
    match &report.findings[..] {
        [finding] => finding,
        _ => panic!("{report:#?}"),
    }
}

#[test]
fn a_slow_step_is_given_its_rates_its_smallest_fix_and_the_time_a_threshold_buys() {
    let mut document = overloaded();
    set(&mut document, "sink", &[("serviceTime", "125 ms")]);
    let report = diagnose(&document);
    let finding = only(&report);
    assert_eq!(
        (finding.cause, finding.severity, finding.assumed),
        (Cause::SlowWork, Severity::Error, false)
    );
    assert!(
        (finding.has - 8.0).abs() < 0.05 && (finding.needs - 20.0).abs() < 0.2,
        "{finding:#?}"
    );
    let [tasks, threshold] = &finding.fixes[..] else {
        panic!("{finding:#?}")
    };
    assert_eq!(tasks.settings[0].to, "3");
    // 9,000 more FlowFiles, at 12 a second.
    assert!(
        matches!(threshold.outcome, Outcome::BuysTime(time) if time.abs_diff(750 * SECOND) < 3 * SECOND)
    );
    assert!((0.38..=0.4).contains(&report.headroom.unwrap().factor));
}

#[test]
fn of_two_slow_steps_the_slower_is_the_root_and_a_fix_moves_the_limit() {
    let report = diagnose(&two_steps("80 ms", "200 ms"));
    assert_eq!(ids(&only(&report).subjects), ["second"]);
    assert_eq!(
        only(&report).fixes[0].outcome,
        Outcome::MovesTo("first".into())
    );
    assert_eq!(
        ids(&only(&diagnose(&two_steps("200 ms", "80 ms"))).subjects),
        ["first"]
    );
}

#[test]
fn a_queue_that_has_only_just_begun_to_hover_is_a_jam() {
    let mut document = two_steps("40 ms", "100 ms");
    set(&mut document, "b", &[("objectThreshold", "3000")]);
    // It is full from 5 minutes on, and only then does the queue before it begin to grow.
    for minutes in [5.5, 6.5, 7.5, 9.0] {
        let length = Length::Exactly(Time::from_nanos((minutes * MINUTE as f64) as u64));
        let report = Diagnosis::new(document.clone(), length).finish();
        assert_eq!(ids(&only(&report).subjects), ["second"]);
    }
}

#[test]
fn a_queue_that_fills_after_the_run_is_foreseen_from_its_trend() {
    let mut document = two_steps("1 ms", "52 ms");
    set(&mut document, "b", &[("objectThreshold", "10000")]);
    let report = diagnose(&document);
    assert_eq!(
        (only(&report).cause, only(&report).severity),
        (Cause::SlowWork, Severity::Warning)
    );
    let seconds = 10_000.0 / (20.0 - 1.0 / 0.052);
    assert!((report.fillings[0].at.secs() / seconds - 1.0).abs() < 0.02);
}

#[test]
fn a_queue_that_rises_between_batches_is_no_fault_and_is_not_foreseen_to_fill() {
    let nightly = |batch: &str| {
        let mut document = Document::new("Nightly");
        generator(&mut document, "source", 1);
        set(&mut document, "source", &[("runSchedule", "10 sec")]);
        let fields = [
            ("schedulingStrategy", "CRON_DRIVEN"),
            ("cron", "0 0 3 * * ?"),
            ("property:Batch Size", batch),
        ];
        add(&mut document, "load", "PutSQL", &fields);
        document.connect("queue", "source", "success", "load");
        diagnose(&document)
    };
    // A day brings 8,640.
    let report = nightly("9000");
    assert_eq!((report.findings, report.fillings), (vec![], vec![]));
    assert_eq!(only(&nightly("8000")).cause, Cause::SlowSchedule);

    let mut document = Document::new("Slow bin");
    generator(&mut document, "source", 1);
    let entries = [
        ("property:Maximum Number of Entries", "5000"),
        ("property:Minimum Number of Entries", "5000"),
    ];
    add(&mut document, "merge", "MergeContent", &entries);
    document.connect("queue", "source", "success", "merge");
    let report = diagnose(&document);
    assert_eq!((report.findings, report.fillings), (vec![], vec![]));
}

#[test]
fn starting_a_step_counts_as_a_fix_even_if_it_is_then_too_slow() {
    let mut document = overloaded();
    document.set_state(&"sink".into(), RunState::Stopped);
    let fix = only(&diagnose(&document)).fixes[0].clone();
    assert_eq!(
        (fix.settings[0].code().as_str(), fix.outcome),
        ("start", Outcome::MovesTo("sink".into()))
    );
}

#[test]
fn room_in_which_flowfiles_expire_is_not_offered_as_a_cure() {
    let mut document = overloaded();
    // Two minutes bring 2,400, which a threshold of 10,000 would hold until they expire.
    set(&mut document, "queue", &[("expiration", "2 mins")]);
    document.set_state(&"sink".into(), RunState::Stopped);
    let report = diagnose(&document);
    let fields = only(&report).fixes.iter().map(|it| it.settings[0].code());
    assert_eq!(Vec::from_iter(fields), ["start"]);
}

#[test]
fn failures_that_are_thrown_away_are_told_though_no_queue_shows_them() {
    let mut document = two_steps("1 ms", "1 ms");
    set(&mut document, "first", &[("failureRate", "0.25")]);
    let report = diagnose(&document);
    assert_eq!(
        (only(&report).cause, ids(&only(&report).subjects)),
        (Cause::DataDiscarded, vec!["first"])
    );
    assert!((only(&report).has / (20.0 * report.ran.secs()) - 0.25).abs() < 0.01);
}

#[test]
fn a_draining_backlog_is_no_fault_even_where_it_moves_to_the_next_queue() {
    let mut document = two_steps("25 ms", "40 ms");
    set(
        &mut document,
        "a",
        &[("backlogCount", "100000"), ("objectThreshold", "200000")],
    );
    set(&mut document, "b", &[("objectThreshold", "200000")]);
    let report = diagnose(&document);
    assert!(
        !report.findings.is_empty() && report.findings.iter().all(|it| it.cause == Cause::Draining),
        "{report:#?}"
    );
}

#[test]
fn a_full_queue_is_no_fault_while_the_lag_behind_it_shrinks() {
    let mut document = Document::new("Lag");
    add(
        &mut document,
        "kafka",
        "ConsumeKafka_2_6",
        &[
            ("arrivalRate", "10"),
            ("outsideBacklog", "200000"),
            ("property:Max Poll Records", "100"),
            ("serviceTime", "0.1 ms"),
        ],
    );
    step(&mut document, "sink", "50 ms");
    document.connect("queue", "kafka", "success", "sink");
    assert_eq!(only(&diagnose(&document)).cause, Cause::Draining);
    set(&mut document, "kafka", &[("arrivalRate", "30")]);
    assert_eq!(only(&diagnose(&document)).cause, Cause::SlowWork);
}

#[test]
fn a_busy_but_stable_queue_raises_nothing_and_its_headroom_is_what_theory_says() {
    for seed in 1..=3 {
        let mut document = Document {
            seed,
            ..Document::new("M/M/1")
        };
        add(
            &mut document,
            "kafka",
            "ConsumeKafka_2_6",
            &[
                ("arrivalRate", "9"),
                ("randomArrivals", "true"),
                ("runSchedule", "100 ms"),
            ],
        );
        step(&mut document, "sink", "100 ms");
        set(&mut document, "sink", &[("serviceSpread", "exponential")]);
        document.connect("queue", "kafka", "success", "sink");
        let report = diagnose(&document);
        assert_eq!(report.findings, []);
        let headroom = report.headroom.unwrap();
        assert!(
            (1.05..1.18).contains(&headroom.factor) && headroom.limit == Some("sink".into()),
            "{headroom:?}"
        );
    }
}

#[test]
fn fill_times_spread_over_seeds_only_where_there_is_chance() {
    let mut document = overloaded();
    let steady = diagnose(&document).fillings.remove(0);
    assert_eq!(
        (steady.earliest.whole_secs(), steady.latest, steady.seeds),
        (98, steady.earliest, 5)
    );
    set(&mut document, "sink", &[("serviceSpread", "exponential")]);
    let varied = diagnose(&document).fillings.remove(0);
    assert!(
        85 * SECOND < varied.earliest.nanos()
            && varied.earliest < varied.latest
            && varied.latest < Time::from_secs(112)
    );
}

#[test]
fn a_queue_that_only_takes_a_batch_is_said_to_fill_briefly() {
    let mut document = two_steps("1 ms", "1 ms");
    set(&mut document, "source", &[("runSchedule", "1 min")]);
    set(&mut document, "a", &[("objectThreshold", "10")]);
    let report = diagnose(&document);
    assert!(report.findings.is_empty() && report.fillings[0].brief);
    assert!(!diagnose(&overloaded()).fillings[0].brief);
}

#[test]
fn a_jam_that_rests_on_a_guess_is_only_a_warning() {
    let mut document = Document::new("Guess");
    generator(&mut document, "source", 100);
    document.add_processor("call", "InvokeHTTP");
    document.connect("queue", "source", "success", "call");
    let report = diagnose(&document);
    assert_eq!(
        (
            only(&report).severity,
            only(&report).assumed,
            report.assumed
        ),
        (Severity::Warning, true, true)
    );
}

#[test]
fn a_flood_is_laid_at_its_source() {
    let mut document = Document::new("Flood");
    add(
        &mut document,
        "source",
        "GenerateFlowFile",
        &[("runSchedule", "0 sec")],
    );
    document.add_processor("call", "InvokeHTTP");
    document.connect("queue", "source", "success", "call");
    let report = diagnose(&document);
    assert_eq!(
        (only(&report).cause, ids(&only(&report).subjects)),
        (Cause::Flood, vec!["source"])
    );
    assert_eq!(
        (
            only(&report).fixes[0].settings[0].to.as_str(),
            &report.headroom
        ),
        ("100 ms", &None)
    );
}

#[test]
fn the_script_is_part_of_what_is_judged() {
    let mut document = overloaded();
    document.schedule(timed(5 * MINUTE, "sink", "concurrentTasks", "3"));
    assert_eq!(only(&diagnose(&document)).cause, Cause::PassingJam);
    let early = Diagnosis::new(document, Length::Exactly(Time::from_nanos(4 * MINUTE))).finish();
    assert_eq!(
        (only(&early).cause, early.ran),
        (Cause::SlowWork, Time::from_secs(240))
    );
}

#[test]
fn runs_of_no_length_and_flows_of_no_parts_are_diagnosed() {
    assert_eq!(
        Diagnosis::new(overloaded(), Length::Exactly(Time::ZERO))
            .finish()
            .findings,
        []
    );
    assert_eq!(diagnose(&Document::new("Empty")).findings, []);
    let mut stopped = overloaded();
    stopped.set_state(&"root".into(), RunState::Stopped);
    assert_eq!(only(&diagnose(&stopped)).cause, Cause::NothingRuns);
}

#[test]
fn slices_give_the_same_report_as_one_go() {
    let document = two_steps("80 ms", "200 ms");
    let mut service = Service::default();
    let mut request = Request::start(&document);
    let mut stages = Vec::new();
    let report = loop {
        let report = Report::decode(&service.handle_bytes(&request.encode())).unwrap();
        stages.push(report.stage);
        request = Request::Continue { budget: 3_000 };
        if report.stage == Stage::Finished {
            break report;
        }
    };
    stages.dedup();
    assert_eq!((stages.len(), report), (5, diagnose(&document)));
}

#[test]
fn every_cause_has_its_sentences_in_both_languages() {
    let document = overloaded();
    let mut finding = diagnose(&document).findings.remove(0);
    finding.subjects.push("source".into());
    for lang in Lang::ALL {
        let index = &Index::new(&document);
        let words = Words {
            lang,
            document: &document,
            index,
            names: &Names::new(lang, &document, index),
        };
        for &cause in Cause::ALL {
            let text = words.message(&Finding {
                cause,
                ..finding.clone()
            });
            assert!(!text.contains("finding-") && !text.contains('{'), "{text}");
        }
        fn all<K: Kind>(words: &Words) -> Vec<String> {
            let told = K::ALL
                .iter()
                .map(|&it| words.statement(&Statement::new(it, &"sink".into())));
            told.collect()
        }
        let kinds = [
            all::<Evidence>,
            all::<Remark>,
            all::<Assumption>,
            all::<Omission>,
        ];
        for text in kinds.iter().flat_map(|it| it(&words)) {
            assert!(text.ends_with('.') && !text.contains('{'), "{text}");
        }
        let change = words.change(&finding.fixes[0]);
        assert!(
            change.contains("Concurrent Tasks") && change.contains("sink"),
            "{change}"
        );
    }
}
