//! Steps, nodes and machines that do not keep up.

use super::*;

#[test]
fn four_red_queues_have_one_culprit() {
    let mut document = Document::new("Chain");
    generator(&mut document, "0", 20);
    for at in 1..5 {
        step(&mut document, &at.to_string(), "1 ms");
        let id = document.connect(
            &format!("to {at}"),
            &(at - 1).to_string(),
            "success",
            &at.to_string(),
        );
        set(&mut document, id.as_str(), &[("objectThreshold", "500")]);
    }
    healthy(&document);
    document.set_state(&"4".into(), RunState::Stopped);
    let finding = fault(&document, Cause::Stopped, "4");
    assert_eq!(ids(&finding.queues), ["to 4", "to 3", "to 2", "to 1"]);
    assert_eq!(finding.severity, Severity::Error);
}

fn throttled(rate: &str, duration: &str) -> Document {
    let fields = [
        ("property:Rate Control Criteria", "flowfile count"),
        ("property:Maximum Rate", rate),
        ("property:Time Duration", duration),
    ];
    line(100, "ControlRate", "success", &fields)
}

#[test]
fn a_backlog_before_a_throttle_is_intended() {
    let report = diagnose(&throttled("600", "1 min"));
    let [finding] = &report.findings[..] else {
        panic!("{report:#?}")
    };
    assert_eq!(
        (finding.cause, finding.severity),
        (Cause::Throttle, Severity::Info)
    );
    // 100 a second, less the 600 that pass at 0 and at 1 minute, make 10,000 in 112 seconds.
    assert!((110..=113).contains(&(report.fillings[0].at.nanos() / 1_000_000_000)));
}

#[test]
fn a_throttle_that_passes_less_than_its_rate() {
    let finding = fault(
        &throttled("10", "1 sec"),
        Cause::ThrottleUnderRate,
        "middle",
    );
    assert_eq!(best(&finding), ("yieldDuration", "100 ms"));
    assert!((0.5..0.7).contains(&finding.has), "{}", finding.has);
}

fn cluster(rate: u64, time: &str) -> Document {
    let mut document = line(
        rate,
        "PutDatabaseRecord",
        "success",
        &[("serviceTime", time), ("taskTime", "0 sec")],
    );
    set(&mut document, "root", &[("nodes", "3")]);
    set(&mut document, "source", &[("execution", "PRIMARY")]);
    set(&mut document, "in", &[("objectThreshold", "500")]);
    document
}

#[test]
fn one_node_that_gets_all_the_work() {
    let finding = fault(&cluster(20, "100 ms"), Cause::UnevenLoad, "middle");
    assert_eq!(
        (finding.node, best(&finding)),
        (Some(0), ("loadBalance", "ROUND_ROBIN"))
    );
}

#[test]
fn one_slow_node_behind_round_robin() {
    let mut document = cluster(20, "100 ms");
    set(&mut document, "in", &[("loadBalance", "ROUND_ROBIN")]);
    assert_eq!(diagnose(&document).findings, []);
    set(&mut document, "root", &[("speed:3", "0.1")]);
    assert_eq!(fault(&document, Cause::SlowNode, "middle").node, Some(2));
}

#[test]
fn busy_chains_that_share_too_few_threads() {
    let mut document = Document::new("Chains");
    for chain in 0..6 {
        let (source, sink) = (format!("source {chain}"), format!("sink {chain}"));
        generator(&mut document, &source, 3);
        step(&mut document, &sink, "1 sec");
        set(&mut document, &sink, &[("concurrentTasks", "4")]);
        let queue = document.connect(&format!("queue {chain}"), &source, "success", &sink);
        set(&mut document, queue.as_str(), &[("objectThreshold", "100")]);
    }
    // Eighteen threads are busy all the time.
    let finding = fault(&document, Cause::TooFewThreads, "root");
    assert_eq!(best(&finding), ("threads", "20"));
}

#[test]
fn a_backlog_that_fills_the_disk_with_no_red_queue() {
    let mut document = Document::new("Disk");
    let fields = [
        ("arrivalRate", "0.1"),
        ("outsideBacklog", "750"),
        ("size", "100 KB"),
        ("property:Max Selects", "5"),
        ("property:Polling Interval", "0 sec"),
        ("serviceTime", "1 ms"),
    ];
    add(&mut document, "source", "GetSFTP", &fields);
    add(
        &mut document,
        "convert",
        "ConvertRecord",
        &[("serviceTime", "100 ms")],
    );
    document.connect("queue", "source", "success", "convert");
    set(&mut document, "root", &[("contentDisk", "50 MB")]);
    assert_eq!(
        best(&fault(&document, Cause::DiskFull, "root")),
        ("sizeThreshold", "16 MB")
    );
    set(&mut document, "queue", &[("sizeThreshold", "1 MB")]);
    assert!(
        diagnose(&document)
            .findings
            .iter()
            .all(|it| it.severity == Severity::Info)
    );
}

#[test]
fn thresholds_of_zero_before_a_slow_sink() {
    let mut document = overloaded();
    set(
        &mut document,
        "queue",
        &[("objectThreshold", "0"), ("sizeThreshold", "0 B")],
    );
    assert_eq!(fault(&document, Cause::SlowWork, "sink").fills_at, None);
    let unlimited = diagnose(&document).findings.remove(1);
    assert_eq!(
        (unlimited.cause.code(), ids(&unlimited.subjects)),
        ("unlimited-queue", vec!["queue"])
    );
}

#[test]
fn a_small_queue_that_keeps_a_generator_waiting_is_no_passing_jam() {
    // Batches of 30 take 1.2 seconds each, so a sixth of the runs are missed.
    let mut document = line(30, "UpdateAttribute", "success", &[]);
    set(&mut document, "sink", &[("serviceTime", "40 ms")]);
    set(&mut document, "in", &[("objectThreshold", "1")]);
    set(&mut document, "out", &[("objectThreshold", "5")]);
    fault(&document, Cause::SlowWork, "sink");
}

#[test]
fn more_tasks_on_a_schedule_come_with_the_threads_that_they_need() {
    // Forty a second at 400 ms each keep sixteen threads busy, and there are ten.
    let fields = [("serviceTime", "400 ms"), ("runSchedule", "600 ms")];
    let document = line(40, "PutDatabaseRecord", "success", &fields);
    let fix = fault(&document, Cause::SlowSchedule, "middle")
        .fixes
        .remove(0);
    assert!(
        fix.rates.1 > 39.5 && fix.settings[1].code() == "threads",
        "{fix:#?}"
    );
}

#[test]
fn a_queue_that_fills_with_every_batch_is_not_said_to_have_caught_up() {
    let mut document = line(100, "UpdateAttribute", "success", &[]);
    set(&mut document, "source", &[("runSchedule", "1 min")]);
    set(&mut document, "sink", &[("serviceTime", "200 ms")]);
    set(&mut document, "out", &[("objectThreshold", "10")]);
    let causes = diagnose(&document).findings.into_iter().map(|it| it.cause);
    assert_eq!(Vec::from_iter(causes), [Cause::RecurringJam]);
}

#[test]
fn more_tasks_behind_a_threshold_of_one_come_with_room_for_their_flowfiles() {
    let mut document = line(
        1,
        "PutDatabaseRecord",
        "success",
        &[("serviceTime", "2500 ms")],
    );
    set(&mut document, "in", &[("objectThreshold", "1")]);
    let fix = fault(&document, Cause::SlowWork, "middle").fixes.remove(0);
    let changes = fix
        .settings
        .iter()
        .map(|it| (it.owner.as_str(), it.to.as_str()));
    assert_eq!(Vec::from_iter(changes), [("middle", "3"), ("in", "6")]);
}

#[test]
fn steps_that_take_turns_at_a_threshold_of_one_need_room_and_not_speed() {
    // Either could pass 2.5 a second. One after the other, they pass 1.25.
    let mut document = line(
        2,
        "PutDatabaseRecord",
        "success",
        &[("serviceTime", "400 ms")],
    );
    set(&mut document, "sink", &[("serviceTime", "400 ms")]);
    set(&mut document, "out", &[("objectThreshold", "1")]);
    let finding = fault(&document, Cause::ShortOfRoom, "sink");
    assert_eq!(best(&finding), ("objectThreshold", "2"));
}
