//! Retries, penalties and yields.

use super::*;

fn retry_loop() -> Document {
    let mut document = line(
        5,
        "PutDatabaseRecord",
        "success",
        &[("serviceTime", "1 ms"), ("penaltyDuration", "1 sec")],
    );
    add(&mut document, "mark", "UpdateAttribute", &[]);
    document.connect("failed", "middle", "retry", "mark");
    document.connect("back", "mark", "success", "middle");
    for queue in ["in", "failed", "back"] {
        set(&mut document, queue, &[("objectThreshold", "10")]);
    }
    document
}

#[test]
fn a_retry_loop_that_stays_locked_after_the_outage() {
    let mut document = retry_loop();
    let risk = &diagnose(&document).findings[0];
    assert_eq!(
        (risk.cause, risk.severity),
        (Cause::LoopCanLock, Severity::Warning)
    );
    outage(&mut document, "middle", 60, Some(120));
    let finding = fault(&document, Cause::Locked, "middle");
    assert_eq!(ids(&finding.queues), ["failed", "back", "in"]);
    assert_eq!(finding.fixes[0].settings[0].owner.as_str(), "back");
    let recurring: Vec<_> = finding
        .fixes
        .iter()
        .filter(|it| it.caveat == Some(Caveat::CanRecur))
        .map(|it| &it.settings[0].to)
        .collect();
    assert_eq!(recurring, ["100"]);
}

fn self_loop() -> Document {
    let mut document = line(
        5,
        "PutDatabaseRecord",
        "success",
        &[("serviceTime", "1 ms")],
    );
    document.connect("again", "middle", "retry", "middle");
    set(&mut document, "again", &[("objectThreshold", "500")]);
    set(&mut document, "in", &[("objectThreshold", "500")]);
    document
}

#[test]
fn a_self_loop_is_no_deadlock_but_can_retry_without_end() {
    let mut document = self_loop();
    set(&mut document, "middle", &[("failureRate", "0.1")]);
    assert_eq!(diagnose(&document).findings, []);

    let mut passing = self_loop();
    outage(&mut passing, "middle", 60, Some(600));
    let causes: Vec<_> = diagnose(&passing)
        .findings
        .iter()
        .map(|it| (it.cause, it.subjects[0].to_string()))
        .collect();
    assert_eq!(causes, [(Cause::PassingJam, "middle".into())]);

    outage(&mut document, "middle", 60, None);
    // What goes round would be delivered after the outage, so no expiration is offered.
    let finding = diagnose(&document).findings.remove(0);
    assert_eq!(finding.cause, Cause::Retrying);
    assert!(
        finding.fixes.iter().all(|it| !it.outcome.works()),
        "{finding:#?}"
    );
}

#[test]
fn a_queue_that_is_all_penalised() {
    let fields = [
        ("serviceTime", "1 ms"),
        ("failureRate", "0.9"),
        ("onFailure", "rollback"),
    ];
    let mut document = line(5, "PutDatabaseRecord", "success", &fields);
    set(&mut document, "in", &[("objectThreshold", "500")]);
    assert_eq!(
        best(&fault(&document, Cause::Penalized, "middle")),
        ("penaltyDuration", "10 sec")
    );
    set(&mut document, "middle", &[("failureRate", "0.1")]);
    healthy(&document);
}

#[test]
fn a_step_that_yields_on_every_failure() {
    let fields = [
        ("serviceTime", "1 ms"),
        ("failureRate", "0.1"),
        ("onFailure", "yield"),
    ];
    let mut document = line(20, "PutDatabaseRecord", "success", &fields);
    assert_eq!(
        best(&fault(&document, Cause::Yielding, "middle")),
        ("yieldDuration", "100 ms")
    );
    set(&mut document, "middle", &[("onFailure", "penalize")]);
    healthy(&document);
}

#[test]
fn an_invalid_step_has_to_be_started_once_it_is_valid() {
    let mut document = line(5, "UpdateAttribute", "success", &[]);
    set(&mut document, "sink", &[("terminate:success", "false")]);
    document.set_state(&"sink".into(), RunState::Stopped);
    let fix = fault(&document, Cause::Invalid, "sink").fixes.remove(0);
    let fields = fix.settings.iter().map(|it| it.code());
    assert_eq!(Vec::from_iter(fields), ["terminate:success", "start"]);
}
