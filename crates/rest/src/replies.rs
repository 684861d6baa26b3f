//! The replies of `/nifi-api/flow/connections/{id}/statistics`, `status` and `status/history`.

use headroom_flow::{Component, Document, Time};
use headroom_forecast::{Millis, Statistics};
use headroom_sim::{Simulation, Snapshot};
use serde::Serialize;

use crate::{Predictions, StatusReply, time_of_day};

/// The text of the 404 that a request for statistics gets while prediction is off.
pub fn analytics_off(id: &str) -> String {
    format!(
        "Unable to provide analytics for connection with id '{id}'. Analytics may not be enabled"
    )
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a reply has only string keys")
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StatisticsEntity<'a> {
    connection_statistics: ConnectionStatistics<'a>,
    can_read: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ConnectionStatistics<'a> {
    id: &'a str,
    stats_last_refreshed: String,
    aggregate_snapshot: StatisticsSnapshot<'a>,
}

#[derive(Serialize)]
struct StatisticsSnapshot<'a> {
    id: &'a str,
    #[serde(flatten)]
    statistics: Statistics,
}

pub fn statistics_reply(id: &str, statistics: Statistics, now: Millis) -> String {
    json(&StatisticsEntity {
        connection_statistics: ConnectionStatistics {
            id,
            stats_last_refreshed: time_of_day(now),
            aggregate_snapshot: StatisticsSnapshot { id, statistics },
        },
        can_read: true,
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct HistoryEntity<'a> {
    status_history: StatusHistory<'a>,
    can_read: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StatusHistory<'a> {
    generated: String,
    component_details: Details<'a>,
    field_descriptors: [Descriptor; 6],
    aggregate_snapshots: Vec<HistorySnapshot>,
}

#[derive(Serialize)]
struct Details<'a> {
    #[serde(rename = "Id")]
    id: &'a str,
    #[serde(rename = "Group Id")]
    group: &'a str,
    #[serde(rename = "Name")]
    name: String,
    #[serde(rename = "Source Name")]
    source: &'a str,
    #[serde(rename = "Destination Name")]
    destination: &'a str,
}

#[derive(Serialize)]
struct Descriptor {
    field: &'static str,
    label: &'static str,
    description: &'static str,
    formatter: &'static str,
}

const DESCRIPTORS: [[&str; 3]; 6] = [
    ["inputBytes", "Bytes In (5 mins)", "DATA_SIZE"],
    ["inputCount", "FlowFiles In (5 mins)", "COUNT"],
    ["outputBytes", "Bytes Out (5 mins)", "DATA_SIZE"],
    ["outputCount", "FlowFiles Out (5 mins)", "COUNT"],
    ["queuedBytes", "Queued Bytes", "DATA_SIZE"],
    ["queuedCount", "Queued Count", "COUNT"],
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct HistorySnapshot {
    timestamp: Millis,
    status_metrics: Metrics,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Metrics {
    input_bytes: u64,
    input_count: u64,
    output_bytes: u64,
    output_count: u64,
    queued_bytes: u64,
    queued_count: u64,
}

/// NiFi's three metrics of time spent in the queue are left out: the simulation does not keep them.
pub fn history_reply(
    document: &Document,
    connection: usize,
    snapshots: &[Snapshot],
    now: Time,
) -> String {
    let connection = &document.connections[connection];
    let name = |id| document.component(id).map_or("", Component::display_name);
    let snapshot = |it: &Snapshot| {
        let status_metrics = Metrics {
            input_bytes: it.recent.input.bytes,
            input_count: it.recent.input.count,
            output_bytes: it.recent.output.bytes,
            output_count: it.recent.output.count,
            queued_bytes: it.queued.bytes,
            queued_count: it.queued.count,
        };
        HistorySnapshot {
            timestamp: document.instant(it.time),
            status_metrics,
        }
    };
    let descriptor = |[field, label, formatter]: [&'static str; 3]| Descriptor {
        field,
        label,
        description: label,
        formatter,
    };
    json(&HistoryEntity {
        status_history: StatusHistory {
            generated: time_of_day(document.instant(now)),
            component_details: Details {
                id: connection.id.as_str(),
                group: connection.group.as_str(),
                name: connection.title(),
                source: name(&connection.source),
                destination: name(&connection.destination),
            },
            field_descriptors: DESCRIPTORS.map(descriptor),
            aggregate_snapshots: snapshots.iter().map(snapshot).collect(),
        },
        can_read: true,
    })
}

pub fn connection_reply(simulation: &Simulation, at: usize, predictions: Predictions) -> String {
    let document = simulation.document();
    let connection = &document.connections[at];
    let name = |id| document.component(id).map_or("", Component::display_name);
    let refreshed = time_of_day(document.instant(simulation.now()));
    let fields = [
        ("id", connection.id.as_str()),
        ("groupId", connection.group.as_str()),
        ("name", &connection.title()),
        ("statsLastRefreshed", &refreshed),
        ("sourceId", connection.source.as_str()),
        ("sourceName", name(&connection.source)),
        ("destinationId", connection.destination.as_str()),
        ("destinationName", name(&connection.destination)),
    ];
    let fields = fields
        .map(|(key, value)| format!(r#""{key}":{}"#, json(&value)))
        .join(",");
    let snapshot = StatusReply::new(simulation, predictions).connection(at, None);
    format!(r#"{{"connectionStatus":{{{fields},"aggregateSnapshot":{snapshot}}},"canRead":true}}"#)
}
