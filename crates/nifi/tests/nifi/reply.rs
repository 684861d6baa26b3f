//! Our status reply beside NiFi's.

use std::collections::BTreeSet;

use headroom_forecast::Statistics;
use headroom_rest::{StatusReply, time_of_day};
use serde_json::Value;

use crate::support::{find, json, open, run, status};

/// Every path of keys, with the JSON type at its end.
fn shape(value: &Value, path: &str, paths: &mut BTreeSet<String>) {
    paths.insert(format!("{path} {:?}", std::mem::discriminant(value)));
    match value {
        Value::Object(map) => map
            .iter()
            .for_each(|(key, it)| shape(it, &format!("{path}.{key}"), paths)),
        Value::Array(items) => items
            .iter()
            .for_each(|it| shape(it, &format!("{path}[]"), paths)),
        _ => {}
    }
}

#[headroom_shared::test]
fn it_has_the_keys_and_types_of_a_real_one() {
    let none = Statistics {
        predicted_millis_until_count_backpressure: -1,
        predicted_millis_until_bytes_backpressure: -1,
        predicted_count_at_next_interval: -1,
        predicted_bytes_at_next_interval: -1,
        predicted_percent_count: -1,
        predicted_percent_bytes: -1,
        prediction_interval_millis: 180_000,
    };
    for (folder, reply, nodes) in [
        ("plants/nested", "status-06min.json", 1),
        ("cluster/round-robin", "status.json", 3),
        ("cases/zero-is-off", "status.json", 1),
    ] {
        let folder = headroom_shared::path(&format!("nifi/observed/{folder}"));
        let mut document = open(&json(&folder.join("flow.json")));
        document.cluster.resize(nodes);
        let ours = serde_json::from_str(
            &StatusReply::new(&run(&document, 10), &|_, _| Some(none)).of_group(0),
        )
        .unwrap();
        let [ours, real] = [ours, json(&folder.join(reply))].map(|reply| {
            let mut paths = BTreeSet::new();
            shape(&reply, "", &mut paths);
            paths
        });
        assert_eq!(real.difference(&ours).collect::<Vec<_>>(), [""; 0]);
        // NiFi leaves these out until a processor has run, and until it has tried a prediction.
        let extra = ours.difference(&real).filter(|path| {
            !path.contains("processingPerformanceStatus") && !path.contains("predictions")
        });
        assert_eq!(extra.collect::<Vec<_>>(), [""; 0]);
    }
}

#[headroom_shared::test]
fn the_sums_of_a_group_are_those_of_a_real_one() {
    let folder = headroom_shared::path("nifi/observed/plants/nested");
    let replies = [
        status(&run(&open(&json(&folder.join("flow.json"))), 360)),
        json(&folder.join("status-06min.json")),
    ];
    for key in ["aggregateSnapshot", "processGroupStatusSnapshot"] {
        let [ours, real] = replies.each_ref().map(|it| find(it, key)[0]);
        assert_eq!(ours["id"], real["id"]);
        for figure in [
            "flowFilesIn",
            "flowFilesOut",
            "flowFilesQueued",
            "flowFilesTransferred",
            "bytesTransferred",
            "processingNanos",
        ] {
            let [ours, real] = [ours, real].map(|it| it[figure].as_f64().unwrap());
            assert!(
                (ours - real).abs() <= 0.03 * real,
                "{figure}: {ours} for {real}"
            );
        }
    }
}

#[test]
fn the_time_is_that_of_day() {
    assert_eq!(time_of_day(86_400_000 + 50_607_999), "14:03:27 UTC");
}
