//! Splits, merges and groups that work in batches.

use std::sync::Arc;

use headroom_flow::{Component, Group, Kind};

use super::*;

#[test]
fn a_split_that_floods_its_queue() {
    let mut document = line(1, "SplitRecord", "splits", &[("parts", "20000")]);
    set(&mut document, "source", &[("runSchedule", "20 mins")]);
    set(&mut document, "out", &[("objectThreshold", "1000")]);
    let finding = &diagnose(&document).findings[0];
    assert_eq!(
        (finding.cause, ids(&finding.subjects)),
        (Cause::SplitOvershoots, vec!["middle"])
    );
    assert_eq!((finding.has, finding.needs), (1_000.0, 20_000.0));
    set(&mut document, "middle", &[("parts", "200")]);
    assert_eq!(diagnose(&document).findings, []);
}

#[test]
fn a_size_threshold_that_cuts_bundles_short() {
    let fields = [
        ("property:Minimum Number of Entries", "20"),
        ("property:Max Bin Age", "5 mins"),
    ];
    let mut document = line(1, "MergeContent", "merged", &fields);
    set(&mut document, "source", &[("property:File Size", "60 MB")]);
    assert_eq!(
        fault(&document, Cause::MergeWaits, "middle").severity,
        Severity::Warning
    );
    set(&mut document, "in", &[("sizeThreshold", "2 GB")]);
    assert_eq!(diagnose(&document).findings, []);
}

#[test]
fn a_merge_whose_minimum_is_above_its_threshold() {
    let fields = [
        ("property:Maximum Number of Entries", "20000"),
        ("property:Minimum Number of Entries", "20000"),
    ];
    let mut document = line(50, "MergeContent", "merged", &fields);
    let finding = fault(&document, Cause::MergeNeedsCount, "middle");
    assert_eq!(
        (finding.severity, best(&finding)),
        (Severity::Error, ("property:Max Bin Age", "1 min"))
    );
    set(
        &mut document,
        "middle",
        &[("property:Max Bin Age", "1 min")],
    );
    assert_eq!(diagnose(&document).findings, []);
}

/// `source -> [enter -> split -> step -> leave] -> sink`
fn gated(concurrency: &str, policy: &str, parts: &str, time: &str) -> Document {
    let mut document = Document::new("Gated");
    generator(&mut document, "source", 1);
    step(&mut document, "sink", "1 ms");
    add(&mut document, "split", "SplitRecord", &[("parts", parts)]);
    step(&mut document, "step", time);
    document.groups.push(Arc::new(Group::new(
        "group".into(),
        "group",
        Some("root".into()),
    )));
    for (name, kind) in [("enter", Kind::InputPort), ("leave", Kind::OutputPort)] {
        document.components.push(Arc::new(Component::new(
            name.into(),
            name,
            "group".into(),
            kind,
        )));
    }
    for name in ["split", "step"] {
        document.component_mut(&name.into()).unwrap().group = "group".into();
    }
    document.connect("in", "source", "success", "enter");
    document.connect("out", "leave", "", "sink");
    for (id, from, relationship, to) in [
        ("entered", "enter", "", "split"),
        ("parts", "split", "splits", "step"),
        ("leaving", "step", "success", "leave"),
    ] {
        let id = document.connect(id, from, relationship, to);
        document.connection_mut(&id).unwrap().group = "group".into();
    }
    set(
        &mut document,
        "group",
        &[("concurrency", concurrency), ("outboundPolicy", policy)],
    );
    document
}

#[test]
fn a_group_that_never_releases_its_batch() {
    let mut document = gated("SINGLE_FLOWFILE_PER_NODE", "BATCH_OUTPUT", "1500", "1 ms");
    set(&mut document, "source", &[("runSchedule", "1 min")]);
    healthy(&document);
    set(&mut document, "leaving", &[("objectThreshold", "1000")]);
    assert_eq!(
        best(&fault(&document, Cause::BatchDeadlock, "leave")),
        ("objectThreshold", "2000")
    );
}

#[test]
fn a_gate_that_keeps_tasks_idle_and_a_stopped_step_behind_it() {
    let mut document = gated(
        "SINGLE_FLOWFILE_PER_NODE",
        "STREAM_WHEN_AVAILABLE",
        "1",
        "2 sec",
    );
    set(&mut document, "step", &[("concurrentTasks", "4")]);
    fault(&document, Cause::GroupGate, "group");

    set(&mut document, "step", &[("serviceTime", "1 ms")]);
    document.set_state(&"step".into(), RunState::Stopped);
    fault(&document, Cause::Stopped, "step");
}

#[test]
fn a_wait_that_is_never_notified() {
    let mut document = line(
        1,
        "Wait",
        "success",
        &[
            ("signal", "done"),
            ("property:Wait Mode", "keep"),
            ("property:Expiration Duration", "1 day"),
        ],
    );
    add(&mut document, "notify", "Notify", &[("signal", "done")]);
    document.connect("done", "sink", "success", "notify");
    set(&mut document, "in", &[("objectThreshold", "1")]);
    let finding = &diagnose(&document).findings[0];
    assert_eq!(
        (finding.cause, ids(&finding.subjects)),
        (Cause::NoSignal, vec!["middle"])
    );
}
