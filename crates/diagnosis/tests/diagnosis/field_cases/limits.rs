//! Pools, servers, partitions and cores.

use headroom_diagnosis::Remark;
use headroom_flow::LimitKind;

use super::*;

/// 20 a second at 250 ms each need 5 calls at once.
fn calls(tasks: &str, kind: LimitKind, field: (&str, &str)) -> Document {
    let fields = [
        ("serviceTime", "250 ms"),
        ("taskTime", "0 sec"),
        ("concurrentTasks", tasks),
    ];
    let mut document = line(20, "PutDatabaseRecord", "success", &fields);
    document.add_limit("limit", kind, &["middle"]);
    set(&mut document, "limit", &[field]);
    document
}

fn changes(finding: &Finding) -> Vec<(&str, &str)> {
    let settings = finding.fixes[0].settings.iter();
    settings
        .map(|it| (it.owner.as_str(), it.to.as_str()))
        .collect()
}

#[test]
fn more_tasks_come_with_their_pool() {
    let document = calls("2", LimitKind::Pool, ("maxTotalConnections", "3"));
    let finding = fault(&document, Cause::SlowWork, "middle");
    assert_eq!(changes(&finding), [("middle", "6"), ("limit", "6")]);
    assert_eq!(finding.fixes[0].assumes, []);
}

#[test]
fn tasks_that_wait_for_a_pool_need_only_the_pool() {
    let mut document = calls("6", LimitKind::Pool, ("maxTotalConnections", "3"));
    set(&mut document, "limit", &[("maxWaitTime", "")]);
    assert_eq!(
        changes(&fault(&document, Cause::PoolExhausted, "limit")),
        [("limit", "6")]
    );

    // With many tasks the queue stays empty, because what cannot be served fails.
    set(&mut document, "limit", &[("maxWaitTime", "100 ms")]);
    set(&mut document, "middle", &[("concurrentTasks", "9")]);
    assert_eq!(
        changes(&fault(&document, Cause::PoolTimeouts, "limit")),
        [("limit", "9")]
    );
}

#[test]
fn no_setting_lifts_a_servers_limit() {
    let finding = diagnose(&calls("6", LimitKind::Server, ("callsAtOnce", "3")))
        .findings
        .remove(0);
    let needed = &finding.remarks[0];
    assert_eq!(
        (
            finding.cause,
            finding.best_fix(),
            needed.kind,
            needed.has,
            needed.needs
        ),
        (Cause::OutsideLimit, None, Remark::NeedsCalls, 3.0, 5.0)
    );
    let finding = diagnose(&calls("1", LimitKind::Server, ("callsAtOnce", "3")))
        .findings
        .remove(0);
    assert_eq!(changes(&finding), [("middle", "3")]);
    assert_eq!(
        finding.fixes[0].outcome,
        Outcome::Meets(Cause::OutsideLimit)
    );
}

#[test]
fn busy_cores_are_not_cured_by_tasks() {
    let fields = [
        ("serviceTime", "200 ms"),
        ("concurrentTasks", "2"),
        ("cpuBound", "true"),
    ];
    let mut document = line(20, "ConvertRecord", "success", &fields);
    set(&mut document, "root", &[("cores", "2")]);
    let finding = diagnose(&document).findings.remove(0);
    assert_eq!(
        (finding.cause, finding.best_fix()),
        (Cause::TooFewCores, None)
    );
    assert_eq!(finding.remarks[0].needs, 4.0);
}

#[test]
fn a_consumer_for_each_partition_is_all_that_helps() {
    let mut document = Document::new("Kafka");
    let fields = [
        ("arrivalRate", "150"),
        ("serviceTime", "20 ms"),
        ("concurrentTasks", "2"),
    ];
    add(&mut document, "read", "ConsumeKafka_2_6", &fields);
    set(
        &mut document,
        "read",
        &[("property:Max Poll Records", "100")],
    );
    step(&mut document, "sink", "1 ms");
    document.connect("queue", "read", "success", "sink");
    let unknown = diagnose(&document).findings.remove(0);
    let fix = unknown.best_fix().unwrap();
    assert_eq!(fix.assumes[0].needs.to_string(), fix.settings[0].to);

    document.add_limit("topic", LimitKind::Partitions, &["read"]);
    set(&mut document, "topic", &[("partitions", "2")]);
    let finding = diagnose(&document).findings.remove(0);
    assert_eq!(
        (finding.cause, finding.best_fix()),
        (Cause::TooFewPartitions, None)
    );
}
