//! Real rates, from replies whose figures were worked out by hand or come from a known flow.

use headroom_flow::{Document, Figure, Origin, Period, RunState};
use headroom_nifi::{ReadError, read_flow, read_status};
use headroom_workload::calibrate;
use serde_json::{Value, json};

use crate::support::{Flow, advance, each_object, entered, fixture, processor, run, status};

fn with_reply(document: &Document, reply: &str) -> Result<Document, ReadError> {
    Ok(calibrate(document, &read_status(reply.as_bytes())?.into())?)
}

fn orders() -> Document {
    read_flow(fixture("orders.json").as_bytes())
        .unwrap()
        .document
}

#[test]
fn a_run_goes_on_from_the_reply() {
    let calibrated = with_reply(&orders(), &fixture("orders.status.json")).unwrap();
    let measured = &calibrated.measurements[0];
    assert_eq!(
        (measured.unmatched.clone(), measured.extra_entries.clone()),
        (vec!["out".into()], vec!["Audit".into()])
    );
    assert_eq!(
        processor(&calibrated, "put")
            .workload
            .origin(Figure::ServiceTime),
        Origin::Measured
    );
    // 10 a second come in, and three tasks of half a second take 6. So 2,400 become 3,600.
    let queued = run(&calibrated, 300).totals().queued.count;
    assert!((3_570..=3_630).contains(&queued), "{queued}");
}

#[test]
fn the_reply_of_another_flow_is_refused() {
    let other = Flow::default()
        .step("a", "LogAttribute", &[], Value::Null)
        .open();
    assert_eq!(
        with_reply(&other, &fixture("orders.status.json")).unwrap_err(),
        ReadError::OtherFlow
    );
}

#[test]
fn a_reply_for_the_whole_canvas_serves_one_group_of_it() {
    let reply: Value = serde_json::from_str(&fixture("orders.status.json")).unwrap();
    let canvas = json!({ "processGroupStatus": { "aggregateSnapshot": { "id": "top", "name": "NiFi Flow", "processGroupStatusSnapshots": [{ "processGroupStatusSnapshot": reply["processGroupStatus"]["aggregateSnapshot"] }] } } });
    assert_eq!(
        with_reply(&orders(), &canvas.to_string())
            .unwrap()
            .measurements[0]
            .matched(),
        6
    );
}

#[test]
fn namesakes_are_left_unmatched_and_not_guessed() {
    let mut flow = orders();
    let mut twin = flow.component(&"put".into()).unwrap().clone();
    twin.id = "twin".into();
    flow.components.push(twin.into());
    assert_eq!(
        with_reply(&flow, &fixture("orders.status.json"))
            .unwrap()
            .measurements[0]
            .unmatched,
        ["put".into(), "out".into(), "twin".into()]
    );
}

#[test]
fn a_reply_sets_states_even_without_figures() {
    let mut reply: Value =
        serde_json::from_str(&fixture("orders.status.json").replace("Running", "Invalid")).unwrap();
    each_object(&mut reply, &mut |it| {
        it.retain(|key, _| !key.starts_with("flowFiles") && key != "taskCount")
    });
    let document = with_reply(&orders(), &reply.to_string()).unwrap();
    assert_eq!(
        document.component(&"put".into()).unwrap().state,
        RunState::Stopped
    );
    assert_eq!(
        processor(&document, "put").workload,
        processor(&orders(), "put").workload
    );
}

/// Sets the true figures on a copy, and checks that its reply at six minutes brings them back.
fn recovered(flow: &Document, truth: &[(&str, &str, &str)]) -> Document {
    let mut real = flow.clone();
    truth
        .iter()
        .for_each(|(owner, key, value)| real.set(&(*owner).into(), &(*key).into(), value).unwrap());
    let mut real = run(&real, 360);
    let calibrated = with_reply(flow, &status(&real).to_string()).unwrap();
    let (before, ours) = (real.clone(), run(&calibrated, 600));
    advance(&mut real, 960);
    for connection in &flow.connections {
        let id = connection.id.as_str();
        let (expected, got) = (
            (entered(&real, id) - entered(&before, id)) as f64,
            entered(&ours, id) as f64,
        );
        assert!(
            (got - expected).abs() <= 0.03 * expected + 4.0 * expected.sqrt(),
            "{id}: {got} for {expected}"
        );
    }
    calibrated
}

#[test]
fn arrivals_parts_shares_and_failures_are_recovered() {
    let flow = Flow::default()
        .step("source", "ConsumeMQTT", &[], Value::Null)
        .step("split", "SplitJson", &["original", "failure"], Value::Null)
        .step("route", "RouteOnAttribute", &["unmatched"], Value::Null)
        .step("put", "PutMystery", &["success"], Value::Null)
        .step("log", "LogAttribute", &["success"], Value::Null)
        .link("source", "success", "split")
        .link("split", "split", "route")
        .link("route", "a", "put")
        .link("route", "b", "log")
        .link("put", "failure", "log")
        .open();
    let truth = [
        ("source", "arrivalRate", "20"),
        ("split", "parts", "3"),
        ("route", "copies", "true"),
        ("route", "share:a", "0.6"),
        ("route", "share:b", "0.1"),
        ("route", "share:unmatched", "0.3"),
        ("put", "serviceTime", "40 ms"),
        ("put", "failureRate", "0.2"),
    ];
    recovered(&flow, &truth);
}

#[test]
fn a_held_source_is_known_to_have_more_to_read() {
    let flow = Flow::default()
        .step("source", "ConsumeMQTT", &[], Value::Null)
        .step("put", "PutMystery", &["success"], Value::Null)
        .link("source", "success", "put")
        .open();
    let calibrated = recovered(
        &flow,
        &[
            ("source", "arrivalRate", "500"),
            ("put", "serviceTime", "100 ms"),
        ],
    );
    let measured = calibrated.measurements[0].component(&"source".into());
    assert!(measured.unwrap().learnt.capped);
    let source = &processor(&calibrated, "source").workload;
    assert!(
        source.arrivals.as_ref().unwrap().rate > 11.0
            && source.origin(Figure::Arrivals) == Origin::Assumed
    );
}

#[test]
fn a_nodewise_reply_brings_its_nodes() {
    let source = json!({ "schedulingPeriod": "1 sec", "properties": { "Batch Size": "10" } });
    let flow = Flow::default()
        .step("source", "GenerateFlowFile", &[], source)
        .step("put", "PutMystery", &["success"], Value::Null)
        .link("source", "success", "put")
        .open();
    let document = recovered(
        &flow,
        &[("root", "nodes", "3"), ("put", "serviceTime", "200 ms")],
    );
    assert_eq!(
        (
            document.cluster.nodes.len(),
            processor(&document, "source").schedule.period
        ),
        (3, Period::from_secs(1))
    );
}

#[test]
fn failures_that_left_no_time_for_a_yield_are_given_none() {
    let source = json!({ "schedulingPeriod": "1 sec", "properties": { "Batch Size": "20" } });
    let flow = Flow::default()
        .step("source", "GenerateFlowFile", &[], source)
        .step("put", "PutEmail", &["success"], Value::Null)
        .step("log", "LogAttribute", &["success"], Value::Null)
        .link("source", "success", "put")
        .link("put", "failure", "log")
        .open();
    recovered(
        &flow,
        &[("put", "failureRate", "0.3"), ("put", "onFailure", "route")],
    );
}
