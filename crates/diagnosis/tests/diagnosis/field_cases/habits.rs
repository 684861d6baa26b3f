//! What the file shows, with what it costs.

use headroom_flow::LimitKind;

use super::*;

fn found(document: &Document, cause: Cause) -> Option<Finding> {
    diagnose(document)
        .findings
        .into_iter()
        .find(|it| it.cause == cause)
}

#[test]
fn round_robin_twice_in_a_row() {
    let mut document = line(5, "UpdateAttribute", "success", &[]);
    set(&mut document, "root", &[("nodes", "3")]);
    set(&mut document, "out", &[("loadBalance", "ROUND_ROBIN")]);
    assert_eq!(found(&document, Cause::BalancedTwice), None);
    set(&mut document, "in", &[("loadBalance", "ROUND_ROBIN")]);
    let finding = found(&document, Cause::BalancedTwice).unwrap();
    assert_eq!(ids(&finding.subjects), ["out", "in"]);
    // Each of three nodes makes 5 FlowFiles of 1 KB a second.
    assert_eq!(
        (finding.has.round(), (finding.needs / 1024.0).round()),
        (15.0, 15.0)
    );
}

#[test]
fn single_records_for_a_step_that_reads_many() {
    let mut document = line(
        1,
        "SplitRecord",
        "splits",
        &[("property:Records Per Split", "1")],
    );
    set(&mut document, "source", &[("records", "50")]);
    set(&mut document, "sink", &[("recordTime", "0.1 ms")]);
    let finding = found(&document, Cause::NeedlessSplit).unwrap();
    assert_eq!((finding.has.round(), finding.needs.round()), (1.0, 50.0));

    // Once it is too slow, larger parts come before more tasks.
    set(&mut document, "sink", &[("serviceTime", "40 ms")]);
    let finding = fault(&document, Cause::SlowWork, "sink");
    assert_eq!(best(&finding), ("property:Records Per Split", "10"));
    assert_eq!(finding.fixes[1].settings[0].code(), "concurrentTasks");
}

#[test]
fn a_merge_is_tried_before_a_step_that_reads_records() {
    let mut document = overloaded();
    set(&mut document, "sink", &[("recordTime", "1 ms")]);
    let finding = fault(&document, Cause::SlowWork, "sink");
    let merge = finding.fixes.iter().find_map(|it| it.new_merge.clone());
    assert_eq!(merge, Some(("queue".into(), 100)));

    // The edit that the page makes. 20 a second in bundles of 100 are one every five seconds.
    for records in ["1", "7"] {
        set(&mut document, "source", &[("records", records)]);
        let edit = headroom_diagnosis::add_merge(&document, &"queue".into(), 100).unwrap();
        let mut trial = headroom_engine::Trial::new(&document.edit(&edit).unwrap().document);
        trial.advance(Period::from_secs(102).into(), &mut { u64::MAX });
        assert_eq!(trial.simulation.component(1, None).total.input.count, 20);
    }

    // Where all the time goes on the records, bundles gain nothing.
    set(
        &mut document,
        "sink",
        &[("recordTime", "100 ms"), ("serviceTime", "1 ms")],
    );
    let finding = fault(&document, Cause::SlowWork, "sink");
    assert!(finding.fixes.iter().all(|it| it.new_merge.is_none()));
}

#[test]
fn a_request_that_is_never_answered() {
    let mut document = Document::new("Service");
    add(
        &mut document,
        "accept",
        "HandleHttpRequest",
        &[("arrivalRate", "2")],
    );
    step(&mut document, "store", "1 ms");
    document.connect("queue", "accept", "success", "store");
    assert_eq!(
        found(&document, Cause::NeverAnswered).unwrap().has.round(),
        2.0
    );
    add(&mut document, "answer", "HandleHttpResponse", &[]);
    document.connect("stored", "store", "success", "answer");
    assert_eq!(found(&document, Cause::NeverAnswered), None);
}

#[test]
fn more_tasks_than_threads_or_connections() {
    let fields = [
        ("serviceTime", "100 ms"),
        ("taskTime", "0 sec"),
        ("concurrentTasks", "12"),
    ];
    let mut document = line(5, "PutDatabaseRecord", "success", &fields);
    document.add_limit("pool", LimitKind::Pool, &["middle"]);
    for (cause, has) in [(Cause::TasksOverThreads, 10.0), (Cause::TasksOverPool, 8.0)] {
        let finding = found(&document, cause).unwrap();
        assert_eq!(
            (finding.severity, finding.has, finding.needs),
            (Severity::Info, has, 12.0)
        );
        // Five a second at 100 ms keep half a task busy, so nothing waits.
        let cost = &finding.remarks[0];
        assert!(
            (cost.has - 0.5).abs() < 0.01 && cost.needs < 0.01,
            "{cost:?}"
        );
    }
}

#[test]
fn a_list_with_no_schedule() {
    let mut document = Document::new("List");
    add(
        &mut document,
        "list",
        "ListSFTP",
        &[("arrivalRate", "1"), ("runSchedule", "1 min")],
    );
    assert_eq!(found(&document, Cause::UnscheduledList), None);
    set(&mut document, "list", &[("runSchedule", "0 sec")]);
    assert!(found(&document, Cause::UnscheduledList).unwrap().has > 0.5);
}
