//! Our Prometheus gauges beside NiFi's, and beside figures worked out by hand.

use std::collections::BTreeSet;

use headroom_flow::Document;
use headroom_nifi::read_flow;
use headroom_rest::metrics;

use crate::support::{fixture, run};

fn scrape(document: &Document, seconds: u64) -> String {
    metrics(&run(document, seconds), &|_, _| None)
}

fn value(text: &str, gauge: &str, id: &str) -> f64 {
    let (start, label) = (format!("nifi_{gauge}{{"), format!("component_id=\"{id}\""));
    let mut lines = text.lines();
    let line = lines.find(|it| it.starts_with(&start) && it.contains(&label));
    let (_, value) = line.expect(gauge).rsplit_once(' ').unwrap();
    value.parse().unwrap()
}

/// On each node, 10 FlowFiles of 1 KB at the start, which then take a second each.
fn ten_slow_flowfiles(nodes: &str) -> Document {
    let mut document = Document::new("Gauges");
    document.add_processor("source", "GenerateFlowFile");
    document.add_processor("slow", "Work");
    document.add_processor("sink", "LogAttribute");
    document.connect("in", "source", "success", "slow");
    document.connect("out", "slow", "success", "sink");
    for (id, key, value) in [
        ("root", "nodes", nodes),
        ("source", "runSchedule", "1 day"),
        ("source", "property:Batch Size", "10"),
        ("source", "property:File Size", "1 KB"),
        ("slow", "serviceTime", "1 sec"),
    ] {
        document.set(&id.into(), &key.into(), value).unwrap();
    }
    document
}

#[test]
fn the_gauges_are_those_of_one_node() {
    for nodes in ["1", "3"] {
        let text = scrape(&ten_slow_flowfiles(nodes), 60);
        for (gauge, id, expected, within) in [
            ("amount_items_input", "in", 10.0, 0.0),
            // Into and out of two queues.
            ("amount_flowfiles_transferred", "root", 40.0, 0.0),
            ("amount_bytes_transferred", "root", 40_960.0, 0.0),
            ("total_task_duration", "root", 10_000.0, 10.0),
            ("amount_flowfiles_removed", "slow", 0.0, 0.0),
            ("amount_flowfiles_removed", "sink", 10.0, 0.0),
            // They leave at 1 to 10 seconds of age, and each step may poll 10 ms late.
            ("average_lineage_duration", "source", 0.0, 2.0),
            ("average_lineage_duration", "slow", 5_500.0, 15.0),
            ("average_lineage_duration", "sink", 5_500.0, 25.0),
        ] {
            let found = value(&text, gauge, id);
            assert!((found - expected).abs() <= within, "{gauge} {id}: {found}");
        }
    }
    let later = scrape(&ten_slow_flowfiles("1"), 400);
    assert_eq!(value(&later, "average_lineage_duration", "sink"), 0.0);
}

fn orders() -> Document {
    let text = fixture("orders.json");
    read_flow(text.as_bytes()).unwrap().document
}

#[test]
fn a_group_counts_what_its_ports_pass() {
    let document = orders();
    let text = scrape(&document, 200);
    let mut ports = document.components.iter();
    let port = ports.find(|it| it.kind == headroom_flow::Kind::InputPort);
    let (id, group) = port.map(|it| (it.id.as_str(), it.group.as_str())).unwrap();
    let passed = value(&text, "amount_items_output", id);
    assert!(passed > 0.0);
    assert_eq!(value(&text, "amount_items_input", group), passed);
    assert_eq!(
        value(&text, "size_content_input_total", group),
        value(&text, "amount_bytes_written", id)
    );
    assert_eq!(value(&text, "transmitting", id), 0.0);
}

/// Each gauge with the type of component and the names of its labels.
fn series(text: &str) -> BTreeSet<String> {
    let shape = |line: &str| {
        let (gauge, labels) = line.split_once('{')?;
        let kind = labels
            .split("component_type=\"")
            .nth(1)?
            .split('"')
            .next()?;
        let names = labels.split("\",").filter_map(|it| it.split_once("=\""));
        let names: Vec<&str> = names.map(|it| it.0).collect();
        Some(format!("{gauge} {kind} {names:?}"))
    };
    text.lines().filter_map(shape).collect()
}

#[headroom_shared::test]
fn each_gauge_is_one_that_nifi_gives_with_the_same_labels() {
    let path = headroom_shared::path("nifi/observed/files/metrics.prom");
    let nifis = series(&std::fs::read_to_string(path).unwrap());
    let mut ours = series(&scrape(&orders(), 10));
    // The recorded flow has no ports.
    ours.retain(|it| !it.contains("putPort "));
    assert!(ours.len() > 40, "{ours:#?}");
    assert_eq!(ours.difference(&nifis).collect::<Vec<_>>(), [""; 0]);
}
