//! One flow in each of NiFi's formats.

use headroom_flow::Format;
use headroom_flow::{
    Backoff, Bytes, Concurrency, CronDialect, Document, Execution, LoadBalance, Period, Point,
    Prioritizer, RunState, Strategy, types::Role,
};
use headroom_nifi::{Imported, Remark, read_flow};
use serde_json::{Value, json};

use crate::support::{Flow, fixture, gzip, open, processor};

fn read(text: &str) -> Imported {
    read_flow(text.as_bytes()).unwrap()
}

fn definition() -> Value {
    serde_json::from_str(&fixture("orders.json")).unwrap()
}

fn assert_orders(document: &Document) {
    let (source, sink) = (processor(document, "gen"), processor(document, "put"));
    assert_eq!(
        document.component(&"gen".into()).unwrap().name,
        "Заказы <new> & old"
    );
    assert_eq!(
        (source.count(Role::Batch), source.size(Role::FileSize)),
        (Some(20), Some(Bytes(2048)))
    );
    assert_eq!(
        (source.schedule.period, sink.schedule.run_duration),
        (Period::from_secs(2), Period::from_millis(25))
    );
    assert_eq!(
        (
            sink.schedule.concurrent_tasks,
            sink.schedule.penalty_duration,
            sink.schedule.yield_duration
        ),
        (3, Period::from_secs(10), Period::from_secs(2))
    );
    assert_eq!(
        (
            &sink.retry.relationships,
            sink.retry.attempts,
            sink.retry.backoff
        ),
        (&vec!["retry".into()], 4, Backoff::Yield)
    );
    assert_eq!(sink.auto_terminated, ["success", "failure", "retry"]);
    let store = document.component(&"put".into()).unwrap();
    assert_eq!(
        (store.position, store.colour.as_deref()),
        (Point { x: 0.0, y: 600.0 }, Some("#ffcc00"))
    );

    let queue = document.connection(&"to-group".into()).unwrap();
    assert_eq!(
        (queue.source.as_str(), queue.destination.as_str()),
        ("gen", "in")
    );
    assert_eq!(
        (
            queue.object_threshold,
            queue.size_threshold,
            queue.expiration
        ),
        (500, Bytes(10 << 20), Period::from_secs(3_600))
    );
    assert_eq!(
        (&queue.prioritizers, queue.load_balance),
        (&vec![Prioritizer::NewestFirst], LoadBalance::RoundRobin)
    );
    assert_eq!(queue.bends, [Point { x: 200.0, y: 180.0 }]);
    let out = document.connection(&"from-group".into()).unwrap();
    assert_eq!((out.object_threshold, out.relationships.len()), (0, 0));

    assert_eq!(
        document.group(&"child".into()).unwrap().concurrency,
        Concurrency::SingleBatch
    );
    let label = &document.labels[0];
    assert_eq!(
        (label.text.as_str(), label.width, label.font_size),
        ("Two\nlines", 200.0, Some(14.0))
    );
    assert_eq!(
        (document.components.len(), document.connections.len()),
        (4, 3)
    );
}

#[test]
fn every_format_gives_the_same_flow() {
    let whole = definition();
    let contexts: Vec<_> = whole["parameterContexts"]
        .as_object()
        .unwrap()
        .values()
        .collect();
    let mut copy = whole["flowContents"].clone();
    copy["parameterContexts"] = whole["parameterContexts"].clone();
    let files = [
        (Format::Definition, whole.to_string()),
        (
            Format::Snapshot,
            json!({ "header": { "dataModelVersion": "3" }, "content": { "flowSnapshot": whole } })
                .to_string(),
        ),
        (
            Format::FlowJson,
            json!({ "rootGroup": whole["flowContents"], "parameterContexts": contexts })
                .to_string(),
        ),
        (Format::Copy, copy.to_string()),
        (Format::Template, fixture("orders.template.xml")),
        (Format::FlowXml, fixture("orders.flow.xml")),
    ];
    for (format, text) in files {
        let Imported { document, report } = read(&text);
        assert_eq!(
            (report.format, report.version.as_deref(), report.notes),
            (format, Some("1.28.1"), vec![])
        );
        assert_orders(&document);
    }
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    for name in ["orders.json", "orders.template.xml", "orders.flow.xml"] {
        let text = fixture(name);
        let windows = format!("\u{feff}\r\n{}", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [gzip(&text), utf16, windows.into_bytes()] {
            assert_eq!(
                read_flow(&bytes).unwrap().document,
                read(&text).document,
                "{name}"
            );
        }
    }
}

#[test]
fn only_the_stores_of_nifi_say_what_runs() {
    let state = |text: &str| {
        let component = read(text)
            .document
            .component(&"put".into())
            .unwrap()
            .clone();
        (component.state, component.state_assumed)
    };
    let stored = fixture("orders.json").replace("flowContents", "rootGroup");
    assert_eq!(state(&fixture("orders.json")), (RunState::Running, true));
    assert_eq!(
        state(&fixture("orders.template.xml")),
        (RunState::Running, true)
    );
    assert_eq!(
        state(&fixture("orders.json").replace("ENABLED", "DISABLED")),
        (RunState::Disabled, false)
    );
    assert_eq!(state(&stored), (RunState::Stopped, false));
    assert_eq!(
        state(&fixture("orders.flow.xml")),
        (RunState::Stopped, false)
    );
    assert_eq!(
        read(&fixture("orders.flow.xml")).document.cluster.nodes[0].threads,
        24
    );
}

#[test]
fn the_canvas_of_nifi_0_is_scaled_but_its_labels_keep_their_size() {
    let document =
        read(&fixture("orders.template.xml").replace(" encoding-version=\"1.3\"", "")).document;
    assert_eq!(
        document.connection(&"to-group".into()).unwrap().bends,
        [Point {
            x: 300.0,
            y: 180.0 * 1.34
        }]
    );
    assert_eq!(
        (document.labels[0].position.x, document.labels[0].width),
        (750.0, 200.0)
    );
}

#[test]
fn copies_of_a_group_get_their_own_ids_and_connections() {
    let mut flow = definition();
    let mut twin = flow["flowContents"]["processGroups"][0].clone();
    twin["identifier"] = "twin".into();
    flow["flowContents"]["processGroups"]
        .as_array_mut()
        .unwrap()
        .push(twin);
    flow["flowContents"]["connections"][0]["destination"]["groupId"] = "twin".into();
    let document = open(&flow);
    let ends = |id: &str| {
        document
            .connection(&id.into())
            .map(|it| (it.source.as_str(), it.destination.as_str()))
    };
    assert_eq!(ends("to-group"), Some(("gen", "twin/in")));
    assert_eq!(ends("twin/through"), Some(("twin/in", "twin/out")));
    assert_eq!(ends("from-group"), Some(("out", "put")));
}

#[test]
fn old_property_keys_are_read() {
    let old = json!({ "properties": { "min-records": "500", "max-bin-age": "90 seconds", "max.bin.count": "${bins}" } });
    let imported = read(
        &Flow::default()
            .step("merge", "MergeRecord", &[], old)
            .json()
            .to_string(),
    );
    let merge = processor(&imported.document, "merge");
    assert_eq!(
        (merge.count(Role::MinEntries), merge.period(Role::MaxBinAge)),
        (Some(500), Some(Period::from_secs(90)))
    );
    let note = &imported.report.notes[0];
    assert_eq!(
        (note.remark, note.detail.as_str()),
        (Remark::UnresolvedProperty, "Maximum Number of Bins")
    );
}

#[test]
fn a_parameter_can_be_escaped_or_be_part_of_a_value() {
    let batch = |value: &str| {
        let text = fixture("orders.json").replace("#{batch}", value);
        processor(&read(&text).document, "gen").count(Role::Batch)
    };
    assert_eq!(batch("#{batch}0"), Some(200));
    assert_eq!(batch("#{'batch'}"), Some(20));
    assert_eq!(batch("##{batch}"), Some(1));
    assert_eq!(batch("#{missing}"), Some(1));
}

#[test]
fn schedules_of_old_versions_are_understood() {
    let schedule = |version: &str, strategy: &str, period: &str| {
        let fields = json!({ "schedulingStrategy": strategy, "schedulingPeriod": period, "concurrentlySchedulableTaskCount": 0, "bundle": { "group": "org.apache.nifi", "version": version } });
        processor(
            &Flow::default().step("a", "GetFile", &[], fields).open(),
            "a",
        )
        .schedule
        .clone()
    };
    assert_eq!(
        schedule("1.12.1", "CRON_DRIVEN", " 0 0 9 ? * 2").cron_dialect,
        CronDialect::Quartz
    );
    assert_eq!(
        schedule("2.6.0", "CRON_DRIVEN", "0 0 9 ? * 2").cron_dialect,
        CronDialect::Spring
    );
    assert_eq!(
        schedule("1.0.0", "PRIMARY_NODE_ONLY", "5 sec").execution,
        Execution::Primary
    );
    let events = schedule("1.12.1", "EVENT_DRIVEN", "5 sec");
    assert_eq!(
        (events.strategy, events.period, events.concurrent_tasks),
        (Strategy::Timer, Period::ZERO, 1)
    );
    assert_eq!(
        schedule("2.6.0", "TIMER_DRIVEN", "#{unknown}").period,
        Period::from_secs(60)
    );
}
