//! Histories from monitoring tools: several queues, sizes and percentages.

use headroom_forecast::Thresholds;
use headroom_nifi::analytics::{HistoryError, read_histories};
use serde_json::json;

use crate::support::fixture;

/// Each queue's title, and its last count and size under thresholds of 2,000 and 1,000 bytes.
fn last(text: &str) -> Vec<(String, u64, u64)> {
    let histories = read_histories(text).unwrap_or_else(|error| panic!("{text}: {error:?}"));
    let thresholds = Thresholds {
        count: 2_000,
        bytes: 1_000,
    };
    let last = |it: &headroom_nifi::analytics::Recorded| {
        let sample = it.trace(thresholds).samples.pop().unwrap();
        (it.title(), sample.count.queued, sample.bytes.queued)
    };
    histories.iter().map(last).collect()
}

#[track_caller]
fn reads(text: &str, expected: &[(&str, u64, u64)]) {
    let expected: Vec<_> = expected
        .iter()
        .map(|it| (it.0.to_owned(), it.1, it.2))
        .collect();
    assert_eq!(last(text), expected, "{text}");
}

#[test]
fn each_series_of_a_table_is_a_queue() {
    reads(
        &fixture("several-series.csv"),
        &[("raw", 0, 0), ("good", 5_787, 0), ("enriched", 3, 0)],
    );
    reads(
        "Time,raw queue,to S3,output\n0,1,2,3\n60,4,5,6",
        &[("raw queue", 4, 0), ("to S3", 5, 0), ("output", 6, 0)],
    );
    reads(
        "Time,a count,b2 count,a bytes,b2 bytes\n0,1,2,3,4\n60,5,6,7,8",
        &[("a", 5, 7), ("b2", 6, 8)],
    );
    reads(
        "Time,Metric,Value\n0,x,1\n0,y,2\n60,x,3\n60,y,4",
        &[("x", 3, 0), ("y", 4, 0)],
    );
    reads("#,x,y,Time\n1,1,2,0\n2,3,4,60", &[("x", 3, 0), ("y", 4, 0)]);
    // A gap in one series leaves the others whole.
    reads(
        "sep=,\nTime,x,y\n0,1,2\n60,3,\n",
        &[("x", 3, 0), ("y", 2, 0)],
    );
}

#[test]
fn the_figures_of_one_queue_stay_together() {
    reads(
        "time,queuedCount,threads,queuedBytes\n0,1,2,3\n60,4,5,6",
        &[("", 4, 6)],
    );
    reads("time,depth,size\n0,1,2\n60,3,4", &[("", 3, 4)]);
    reads("time,depth,input,output\n0,1,2,3\n60,4,5,6", &[("", 4, 0)]);
    reads("0,1,2\n60,3,4", &[("", 3, 4)]);
}

#[test]
fn a_gauges_name_or_a_unit_says_what_a_column_holds() {
    // 57% of 2,000.
    reads(&fixture("percent.csv"), &[("", 1_140, 0)]);
    reads(
        "Time,nifi_percent_used_bytes\n0,1.250\n60,12.500",
        &[("", 0, 125)],
    );
    reads(
        "Time;x;y\n0;1,5%;2%\n60;2,5%;50%",
        &[("x", 50, 0), ("y", 1_000, 0)],
    );
    reads(
        "Time,nifi_size_content_queued_total\n0,1\n60,2",
        &[("", 0, 2)],
    );
    reads(
        "Time,x,y\n0,900 B,1 B\n60,1.50 KiB,2 MiB",
        &[("x", 0, 1_536), ("y", 0, 2 << 20)],
    );
    reads("Time,x\n0,900\n60,1.62 K", &[("", 1_620, 0)]);
    let labelled = |gauge, name| format!(r#""{gauge}{{component_name=""{name}"", job=""nifi""}}""#);
    let headings = [
        ("nifi_amount_items_queued", "bytes in"),
        ("nifi_amount_items_queued", "y"),
        ("nifi_amount_threads_active", "y"),
    ];
    let headings = headings
        .map(|(gauge, name)| labelled(gauge, name))
        .join(",");
    reads(
        &format!("Time,{headings}\n0,1,2,3\n60,4,5,6"),
        &[("bytes in", 4, 0), ("y", 5, 0)],
    );
    assert_eq!(
        read_histories("Time,nifi_amount_threads_active\n0,1\n60,2"),
        Err(HistoryError::NoLevel)
    );
}

#[test]
fn a_range_from_prometheus_gives_each_connection_of_each_node() {
    let read = read_histories(fixture("query-range.json")).unwrap();
    assert_eq!(
        (read[0].samples.len(), read[0].samples[0].timestamp),
        (12, 1_773_482_100_000)
    );
    reads(&fixture("query-range.json"), &[("", 5_787, 0)]);

    let range = |gauge, kind, node, value| {
        json!({
            "metric": { "__name__": gauge, "component_type": kind, "component_id": "c", "instance": node, "component_name": "ok", "source_name": "a", "destination_name": "b" },
            "values": [[0, "1"], [60.5, value], [120, "NaN"]],
        })
    };
    let reply = |kind, result| {
        json!({ "status": "success", "data": { "resultType": kind, "result": result } }).to_string()
    };
    let text = reply(
        "matrix",
        json!([
            range("nifi_amount_items_queued", "ProcessGroup", "one", "9"),
            range("nifi_amount_items_queued", "Connection", "one", "2"),
            range("nifi_amount_items_queued", "Connection", "two", "3"),
            range(
                "nifi_size_content_queued_total",
                "Connection",
                "two",
                "4.0E3"
            ),
            range(
                "nifi_backpressure_object_threshold",
                "Connection",
                "two",
                "50"
            ),
        ]),
    );
    reads(
        &text,
        &[("a → b (ok) [one]", 2, 0), ("a → b (ok) [two]", 3, 4_000)],
    );
    assert_eq!(read_histories(text).unwrap()[1].thresholds.count, Some(50));
    assert_eq!(
        read_histories(reply("vector", json!([]))),
        Err(HistoryError::NotARange)
    );
}
