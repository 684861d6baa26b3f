//! `headroom serve`, and its replies beside those of a running NiFi.

mod support;

use std::{
    collections::BTreeSet,
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
};

use headroom_flow::Document;
use serde_json::Value;
use support::{flow, json, plant};

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(flow: &Path, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_headroom"));
        command
            .arg("serve")
            .arg(flow)
            .args(["--port", "0"])
            .args(arguments);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        Self {
            child,
            address: line.split('/').nth(2).unwrap().into(),
        }
    }

    fn send(&self, method: &str, path: &str, host: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(
            stream,
            "{method} /nifi-api/flow/{path} HTTP/1.0\r\nHost: {host}\r\n\r\n"
        )
        .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (
            reply[9..12].parse().unwrap(),
            reply.split_once("\r\n\r\n").unwrap().1.into(),
        )
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send("GET", path, &self.address)
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Every key with the name of its parent and its JSON type.
fn shape(value: &Value, parent: &str, found: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| shape(item, parent, found)),
        Value::Object(fields) => {
            for (key, value) in fields {
                found.insert(format!(
                    "{parent}.{key}: {:?}",
                    std::mem::discriminant(value)
                ));
                shape(value, key, found);
            }
        }
        _ => {}
    }
}

#[headroom_shared::test]
fn the_replies_have_every_key_of_nifis_with_its_type() {
    let plant = plant("nested");
    let server = Server::start(&plant.join("flow.json"), &["--speed", "1000"]);
    let id = flow(&plant).connections[0].id.clone();
    let history = format!("connections/{id}/status/history");
    while server.json(&history)["statusHistory"]["aggregateSnapshots"][0].is_null() {}

    let mut missing = Vec::new();
    for (file, path) in [
        ("statistics.json", format!("connections/{id}/statistics")),
        ("history.json", history),
        (
            "status-06min.json",
            "process-groups/root/status?recursive=true".into(),
        ),
    ] {
        let (mut nifis, mut ours) = Default::default();
        shape(&json(plant.join(file)), "", &mut nifis);
        shape(&server.json(&path), "", &mut ours);
        missing.extend(
            nifis
                .difference(&ours)
                .map(|key| key.split(':').next().unwrap().to_owned()),
        );
    }
    // The ones that docs/rest.md lists as left out.
    let durations =
        ["average", "max", "total"].map(|it| format!("statusMetrics.{it}QueuedDuration"));
    assert_eq!(missing, durations);
}

#[test]
fn serve_is_read_only_and_says_not_found_while_analytics_is_off() {
    let mut document = Document::new("Served");
    document.add_processor("a \"source\"", "GenerateFlowFile");
    document.add_processor("sink", "LogAttribute");
    document.connect("the queue", "a \"source\"", "success", "sink");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("served.json");
    fs::write(&path, headroom_flow::file::write(&document)).unwrap();

    let on = Server::start(&path, &[]);
    let statistics = on.json("connections/the%20queue/statistics");
    assert_eq!(
        statistics["connectionStatistics"]["aggregateSnapshot"]["predictionIntervalMillis"],
        180_000
    );
    assert_eq!(
        on.json("connections/the%20queue/status")["connectionStatus"]["destinationName"],
        "sink"
    );
    let metrics = on.get("metrics/prometheus").1;
    let gauge = metrics
        .lines()
        .find(|line| line.starts_with("nifi_count_at_next_interval_prediction{"));
    assert!(
        gauge.unwrap().contains(r#"source_id="a \"source\"""#)
            && gauge.unwrap().ends_with("} -1.0")
    );
    // As in StandardConnectionDAO.
    let missing = "Unable to find connection with id 'other'.";
    assert_eq!(on.get("connections/other/status"), (404, missing.into()));
    assert_eq!(
        on.send("PUT", "connections/the%20queue/status", "localhost")
            .0,
        405
    );
    assert_eq!(
        on.send("GET", "metrics/prometheus", "elsewhere.invalid").0,
        421
    );

    let off = Server::start(&path, &["--set", "nifi.analytics.predict.enabled=false"]);
    assert_eq!(off.get("connections/the%20queue/statistics").0, 404);
    assert!(
        !off.get("connections/the%20queue/status")
            .1
            .contains("predict")
    );
    assert!(!off.get("metrics/prometheus").1.contains("prediction"));
}
