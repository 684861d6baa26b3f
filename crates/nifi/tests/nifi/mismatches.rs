//! Replies that leave something out, or that may be another flow's.

use headroom_flow::{Document, measurement::Gap};
use headroom_nifi::simulated::SimulatedNifi;
use headroom_workload::{Mismatch, calibrate, compare};

use crate::{
    simulated::{calling, captured, generating, with},
    support::{assert_near, processor},
};

#[test]
fn a_young_flow_is_noticed_and_its_rates_are_those_of_the_time_it_ran() {
    let lone = |flow: &Document, seconds| {
        let status = SimulatedNifi::new(flow).capture_at(seconds).status;
        calibrate(flow, &status.into()).unwrap().measurements[0].clone()
    };
    let by_timer = lone(&generating("put").open(), 120);
    assert_eq!(by_timer.gaps, [Gap::Young]);
    assert_near(
        by_timer.rate(by_timer.connections[0].traffic.input),
        5.0,
        0.03,
    );
    assert_eq!(lone(&generating("put").open(), 400).gaps, []);

    // Its timer is held from about the 25th second, and the step is busy all along.
    let mut jammed = with(&generating("put").open(), "put.serviceTime=1 sec");
    std::sync::Arc::make_mut(&mut jammed.connections[0]).object_threshold = 100;
    assert_near(lone(&jammed, 120).seconds(), 120.0, 0.03);
    assert_eq!(lone(&jammed, 310).gaps, []);

    let flow = calling();
    let mut by_history = SimulatedNifi::new(&with(&flow, "source.arrivalRate=7")).capture_at(150);
    by_history.diagnostics = None;
    let fitted = calibrate(&flow, &by_history).unwrap();
    assert_near(
        processor(&fitted, "source")
            .workload
            .arrivals
            .as_ref()
            .unwrap()
            .rate,
        7.0,
        0.03,
    );
    assert_eq!(compare(&fitted).places, []);
}

#[test]
fn a_reply_that_sums_up_nodes_or_groups_is_noticed() {
    let flow = generating("put").open();
    let mut status = SimulatedNifi::new(&with(&flow, "root.nodes=3"))
        .capture_at(400)
        .status;
    let gaps = |status: &headroom_workload::reply::Reply| {
        calibrate(&flow, &status.clone().into())
            .unwrap()
            .measurements[0]
            .gaps
            .clone()
    };
    assert_eq!(gaps(&status), []);
    status.nodes = 0;
    assert_eq!(gaps(&status), [Gap::NotNodewise]);
    let mut child = status.groups[0].clone();
    (child.id, child.parent, child.listed) = ("child".into(), Some(0), false);
    status.groups.push(child);
    assert_eq!(gaps(&status), [Gap::NotNodewise, Gap::NotRecursive]);
}

#[test]
fn a_few_shared_names_do_not_make_a_reply_the_flows_own() {
    let other = SimulatedNifi::new(&generating("upload").open()).capture_at(400);
    assert_eq!(
        calibrate(&generating("put").open(), &other),
        Err(Mismatch::OtherFlow)
    );
}

#[test]
fn a_definition_with_other_ids_keeps_its_settings_and_takes_the_captures_workload() {
    let flow = calling();
    let capture = captured(
        &flow,
        &with(&flow, "source.arrivalRate=9; step.serviceTime=200 ms"),
        400,
    );
    let mut json = headroom_flow::file::write(&with(&flow, "step.concurrentTasks=2"));
    for key in ["id", "source", "destination"] {
        json = json.replace(
            &format!("\"{key}\": \"step\""),
            &format!("\"{key}\": \"other\""),
        );
    }
    let fitted = calibrate(&headroom_flow::file::read(&json).unwrap(), &capture).unwrap();
    let step = processor(&fitted, "other");
    assert_eq!(step.schedule.concurrent_tasks, 2);
    assert_near(step.workload.service_time.secs(), 0.2, 0.01);
    assert!(!fitted.measurements[0].has_current_settings());
    assert_eq!(compare(&fitted).places, []);
}

#[test]
fn a_reply_with_only_the_names_of_the_components_in_common_is_another_flows() {
    let mut flow = generating("put").open();
    let mut capture = SimulatedNifi::new(&flow).capture_at(400);
    let status = &mut capture.status;
    (status.components.iter_mut().map(|it| &mut it.id))
        .chain(status.connections.iter_mut().map(|it| &mut it.id))
        .for_each(|id| id.push_str(" elsewhere"));
    let mut gaps = |ours: &str, theirs: &str, is_definition: bool| {
        std::sync::Arc::make_mut(&mut flow.groups[0]).name = ours.into();
        capture.status.groups[0].name = theirs.into();
        flow.source.take_if(|_| !is_definition);
        calibrate(&flow, &capture).map(|it| it.measurements[0].gaps.clone())
    };
    // The same flow on another NiFi.
    assert_eq!(gaps("Orders", "Orders", true), Ok(vec![]));
    assert_eq!(gaps("Orders", "Refunds", true), Err(Mismatch::OtherFlow));
    assert_eq!(
        gaps("NiFi Flow", "NiFi Flow", true),
        Err(Mismatch::OtherFlow)
    );
    assert_eq!(gaps("Orders", "Refunds", false), Ok(vec![Gap::ByNames]));
}
