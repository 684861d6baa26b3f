//! What the table says of each type, as an imported flow shows it. Values are from NiFi's source.

use std::sync::Arc;

use headroom_flow::{Document, Index, Period, Problem, problems, types};
use headroom_nifi::{Remark, read_flow};
use serde_json::{Value, json};

use crate::support::{Flow, entered, processor, run, trouble};

/// `source` makes `count` FlowFiles of 10 KB at the start for `it`, whose `ways` each end in a queue.
fn through(count: u64, type_name: &str, properties: Value, ways: &[&str]) -> Value {
    let source = json!({
        "schedulingPeriod": "1 day",
        "properties": { "Batch Size": count.to_string(), "File Size": "10 KB" },
    });
    let mut ended = types::find(type_name).relationships.to_vec();
    ended.retain(|name| !ways.contains(name));
    let flow = Flow::default()
        .step("source", "GenerateFlowFile", &[], source)
        .step("it", type_name, &ended, json!({ "properties": properties }))
        .funnel("end")
        .link("source", "success", "it");
    let flow = ways.iter().fold(flow, |it, way| it.link("it", way, "end"));
    flow.json()
}

fn open(flow: &Value) -> Document {
    let document = crate::support::open(flow);
    assert_eq!(problems(&document, &Index::new(&document), 1), []);
    document
}

fn counts<const N: usize>(document: &Document, seconds: u64, ways: [&str; N]) -> [u64; N] {
    let simulation = run(document, seconds);
    ways.map(|way| entered(&simulation, &format!("it.{way}")))
}

fn always_failing(flow: &Value) -> Document {
    let mut document = open(flow);
    let failing = Arc::make_mut(&mut document.components[1]);
    failing.processor.as_mut().unwrap().workload.failure_rate = 1.0;
    document
}

#[test]
fn an_hourly_put_sftp_takes_the_whole_hour_at_once() {
    let totals = run(&trouble("sftp-on-cron"), 2 * 86_400).totals();
    assert!(totals.queued.count <= 61, "{totals:?}");
    assert!(totals.delivered.count >= 47 * 60, "{totals:?}");
}

#[test]
fn a_record_publisher_takes_hundreds_at_a_time() {
    let totals = run(&trouble("publish-records"), 300).totals();
    assert!(totals.delivered.count > 5_900 && totals.queued.count <= 40);
}

#[test]
fn a_trigger_takes_what_the_type_or_its_property_says() {
    let hourly = json!("1 hour");
    for (type_name, properties, taken) in [
        ("PutSFTP", json!({}), 500),
        ("PutFTP", json!({ "Batch Size": "7" }), 7),
        ("EvaluateXPath", json!({}), 50),
        ("PutKinesisStream", json!({ "message-batch-size": "9" }), 9),
        ("PutElasticsearchJson", json!({ "Batch Size": "30" }), 30),
        // 1 MB of 10 KB FlowFiles, and 250 KB of them.
        ("PublishKafkaRecord_2_6", json!({}), 102),
        ("PublishKafka_2_0", json!({}), 25),
        ("PutS3Object", json!({}), 1),
    ] {
        let mut flow = through(1_000, type_name, properties, &[]);
        flow["flowContents"]["processors"][1]["schedulingPeriod"] = hourly.clone();
        let queued = run(&open(&flow), 3_000).totals().queued.count;
        assert_eq!(1_000 - queued, taken, "{type_name}");
    }
}

#[test]
fn a_response_in_an_attribute_makes_no_flowfile() {
    let simulation = run(&trouble("response-to-attribute"), 300);
    assert_eq!(entered(&simulation, "http-s2-Response"), 0);
    assert!(entered(&simulation, "http-sink-Original") >= 2_980);

    let ways = ["Original", "Response"];
    for (properties, expected) in [
        (json!({}), [5, 5]),
        (json!({ "Put Response Body In Attribute": "body" }), [5, 0]),
        (
            json!({ "Response Body Attribute Name": "body", "Response Generation Required": "true" }),
            [5, 5],
        ),
    ] {
        let document = open(&through(5, "InvokeHTTP", properties, &ways));
        assert_eq!(counts(&document, 10, ways), expected);
    }
}

#[test]
fn minifi_gives_the_request_to_success_and_the_response_to_response() {
    let ways = ["success", "response", "retry", "no retry", "failure"];
    for (properties, expected) in [
        (json!({}), [5, 5, 0, 0, 0]),
        (
            json!({ "Put Response Body in Attribute": "body" }),
            [5, 0, 0, 0, 0],
        ),
    ] {
        let mut flow = through(5, "InvokeHTTP", properties, &ways);
        let it = &mut flow["flowContents"]["processors"][1];
        it["type"] = "org.apache.nifi.minifi.processors.InvokeHTTP".into();
        it["bundle"]["group"] = "org.apache.nifi.minifi".into();
        it["autoTerminatedRelationships"] = json!([]);
        assert_eq!(counts(&open(&flow), 10, ways), expected);
        assert_eq!(counts(&always_failing(&flow), 10, ways), [0, 0, 5, 0, 0]);
    }
}

#[test]
fn a_rollback_keeps_what_failed_in_its_queue() {
    for (type_name, key, value) in [
        ("PutSQL", "rollback-on-failure", "true"),
        ("PutDatabaseRecord", "Rollback On Failure", "true"),
        ("PutHive3QL", "rollback-on-failure", "true"),
        ("PublishKafka", "Failure Strategy", "Rollback"),
        ("PublishKafka_2_6", "Failure Strategy", "Rollback"),
        ("PutKudu", "Failure Strategy", "rollback"),
    ] {
        for (properties, expected) in [(json!({}), (0, 5)), (json!({ key: value }), (5, 0))] {
            let document = always_failing(&through(5, type_name, properties, &[]));
            let totals = run(&document, 60).totals();
            let found = (totals.queued.count, totals.discarded.count);
            assert_eq!(found, expected, "{type_name}");
        }
    }
}

#[test]
fn a_failure_is_penalised_and_yields_only_where_the_type_does_so() {
    // A yield of a second lets about one FlowFile a second fail.
    for (type_name, yields, penalizes) in [
        ("PublishKafka", false, false),
        ("Notify", false, false),
        ("PutS3Object", false, true),
        ("PutEmail", true, false),
        ("PutTCP", true, true),
    ] {
        let mut flow = through(50, type_name, json!({}), &["failure"]);
        let group = &mut flow["flowContents"];
        let sink = Flow::default().step("end", "UpdateAttribute", &["success"], json!({}));
        let sink = sink.json()["flowContents"]["processors"][0].take();
        group["funnels"] = json!([]);
        group["processors"].as_array_mut().unwrap().push(sink);
        let simulation = run(&always_failing(&flow), 10);
        let failed = entered(&simulation, "it.failure");
        assert_eq!(failed, if yields { 10 } else { 50 }, "{type_name}");
        let passed_on = simulation.totals().delivered.count;
        assert_eq!(passed_on, if penalizes { 0 } else { failed }, "{type_name}");
    }
}

#[test]
fn types_with_fixed_routes_are_not_given_shares() {
    let ways = ["large", "small", "original"];
    let query = open(&through(20, "QueryRecord", json!({}), &ways));
    assert_eq!(counts(&query, 10, ways), [20, 20, 20]);

    let ways = ["success", "inactive", "activity.restored"];
    let monitor = open(&through(20, "MonitorActivity", json!({}), &ways));
    assert_eq!(counts(&monitor, 10, ways), [20, 0, 0]);

    // All the forked records of a FlowFile are written to one.
    let ways = ["fork", "original"];
    let fork = open(&through(20, "ForkRecord", json!({}), &ways));
    assert_eq!(counts(&fork, 10, ways), [20, 20]);
}

#[test]
fn segments_follow_from_the_size() {
    let ways = ["segments", "original"];
    for (size, each) in [("3 KB", 4), ("5 KB", 2), ("1 MB", 1)] {
        let flow = through(3, "SegmentContent", json!({ "Segment Size": size }), &ways);
        assert_eq!(counts(&open(&flow), 10, ways), [3 * each, 3], "{size}");
    }
}

#[test]
fn an_old_kafka_consumer_polls_until_it_has_a_thousand() {
    let consumer = |type_name, properties: Value| {
        let fields = json!({ "properties": properties });
        let ended = ["success", "parse.failure"];
        Flow::default().step("it", type_name, &ended, fields).open()
    };
    for type_name in ["ConsumeKafka_2_0", "ConsumeKafkaRecord_0_11"] {
        for (each_poll, each_trigger) in [("1", 1_000), ("300", 1_200), ("5000", 5_000)] {
            let document = consumer(type_name, json!({ "max.poll.records": each_poll }));
            assert_eq!(processor(&document, "it").batch(), each_trigger);
        }
    }

    // It commits at once if a poll finds nothing.
    let trickle = consumer("ConsumeKafka_2_6", json!({}));
    assert!(run(&trickle, 100).totals().latency.mean < 0.05);

    // Otherwise, when its time is up or it has enough.
    for (wait, rate, tasks) in [
        ("1 secs", "200", 100),
        ("4 secs", "200", 25),
        ("4 secs", "500", 50),
    ] {
        let properties = json!({ "max-uncommit-offset-wait": wait });
        let mut document = consumer("ConsumeKafka_2_6", properties);
        let key = "arrivalRate".into();
        document.set(&"it".into(), &key, rate).unwrap();
        let found = run(&document, 100).component(0, None).total.tasks;
        assert!(found.abs_diff(tasks) <= 2, "{wait}, {rate}: {found}");
    }
}

#[test]
fn a_relationship_that_a_version_or_a_setting_may_lack_is_not_asked_for() {
    for (type_name, ended) in [
        ("LookupRecord", &["matched", "unmatched", "failure"][..]),
        ("PutElasticsearchJson", &["success", "retry", "failure"]),
        ("ExecuteStreamCommand", &["original"]),
    ] {
        let mut flow = through(5, type_name, json!({}), &[]);
        flow["flowContents"]["processors"][1]["autoTerminatedRelationships"] = json!(ended);
        assert_eq!(run(&open(&flow), 10).totals().queued.count, 0);
    }
}

#[test]
fn only_a_type_with_no_row_is_reported() {
    let names = ["PutHive_1_1QL", "PublishKafka_0_10", "PutAcme", "Acme_2"];
    let add = |flow: Flow, name: &&str| flow.step(name, name, &[], json!({}));
    let flow = names.iter().fold(Flow::default(), add).json();
    let report = read_flow(flow.to_string().as_bytes()).unwrap().report;
    let unknown = report.notes.iter();
    let unknown = unknown.filter(|it| it.remark == Remark::UnknownType);
    let unknown: Vec<_> = unknown.map(|it| it.detail.as_str()).collect();
    assert_eq!(unknown, ["PutAcme", "Acme_2"]);
}

#[test]
fn a_parameter_may_stand_for_another_but_only_once() {
    let document = trouble("parameter-alias");
    let period = processor(&document, "gen").schedule.period;
    assert_eq!(period, Period::from_secs(1));
    let limits = processor(&document, "cr").throttle_limits();
    assert_eq!(limits, Some((Some(30), None)));

    let mut flow = through(1, "PutSFTP", json!({ "Batch Size": "#{a}" }), &[]);
    flow["flowContents"]["parameterContextName"] = "App".into();
    for (b, batch) in [("7", 7), ("#{c}", 500), ("#{a}", 500)] {
        flow["parameterContexts"] = json!({
            "App": { "parameters": [{ "name": "a", "value": "#{b}" }], "inheritedParameterContexts": ["Base"] },
            "Base": { "parameters": [{ "name": "b", "value": b }, { "name": "c", "value": "9" }] },
        });
        assert_eq!(processor(&open(&flow), "it").batch(), batch, "{b}");
    }
}

#[test]
fn a_range_of_hours_wraps_round_midnight() {
    // Four times in each of the nine hours from 22:00 to 06:59.
    let simulation = run(&trouble("cron-overnight"), 86_401);
    assert_eq!(entered(&simulation, "gen-sink-success"), 36);
}

#[test]
fn a_cron_expression_that_cannot_be_read_does_not_run_all_the_time() {
    for (text, passed) in [("0 0 25 * * ?", 0), ("often", 0), ("#{missing}", 2)] {
        let mut flow = through(50, "UpdateAttribute", json!({}), &["success"]);
        let it = &mut flow["flowContents"]["processors"][1];
        it["schedulingStrategy"] = "CRON_DRIVEN".into();
        it["schedulingPeriod"] = text.into();
        let document = crate::support::open(&flow);
        assert_eq!(counts(&document, 90, ["success"]), [passed], "{text}");
        let invalid = problems(&document, &Index::new(&document), 1) == [Problem::BadSchedule];
        assert_eq!(invalid, passed == 0);
    }
}
