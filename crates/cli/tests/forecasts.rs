//! Forecasts and REST replies against recordings of a running NiFi in `HEADROOM_SHARED`.

use std::{
    collections::BTreeSet,
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::{Path, PathBuf},
    process::{Child, Command, Output, Stdio},
};

use headroom_engine::{Run, forecasts::Forecasts};
use headroom_flow::{Action, Document, Entry, Period};
use headroom_forecast::{Forecast, Reason};
use serde_json::Value;

fn plant(name: &str) -> Option<PathBuf> {
    let shared = std::env::var_os("HEADROOM_SHARED");
    if shared.is_none() {
        println!("skipped: HEADROOM_SHARED is not set");
    }
    Some(Path::new(&shared?).join("nifi/observed/plants").join(name))
}

fn json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn lines(text: &[u8]) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect()
}

fn flow(plant: &Path) -> Document {
    headroom_nifi::read_flow(&fs::read(plant.join("flow.json")).unwrap())
        .unwrap()
        .document
}

fn predict(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_headroom"))
        .arg("predict")
        .args(arguments)
        .output()
        .unwrap()
}

/// Our forecast for the connection `q`, and NiFi's, at each recorded second.
fn replay(plant: &Path, document: Document) -> Vec<(u64, Forecast, Value)> {
    let queue = document
        .connections
        .iter()
        .position(|it| it.title() == "q")
        .unwrap();
    let (mut run, mut forecasts) = (Run::new(document), Forecasts::default());
    let moment = |moment: Value| {
        let second = moment["seconds"].as_u64().unwrap();
        run.seek(second * 1_000_000_000, &mut { u64::MAX });
        (
            second,
            forecasts.of(&run, queue).unwrap(),
            moment["connections"]["q"]["predictions"].clone(),
        )
    };
    lines(&fs::read(plant.join("moments.jsonl")).unwrap())
        .into_iter()
        .map(moment)
        .collect()
}

#[test]
fn an_emptied_queue_loses_its_prediction_for_four_minutes_as_in_nifi() {
    let Some(plant) = plant("emptied") else {
        return;
    };
    let mut document = flow(&plant);
    let target = document
        .connections
        .iter()
        .find(|it| it.title() == "q")
        .unwrap()
        .id
        .clone();
    document.schedule(Entry {
        at: Period::from_secs(540),
        target,
        action: Action::Empty,
    });
    let moments = replay(&plant, document);

    let mut compared = 0;
    for (second, ours, nifi) in &moments {
        if (300..540).contains(second) || *second >= 870 {
            let ours = serde_json::to_value(ours.statistics()).unwrap();
            for key in [
                "CountAtNextInterval",
                "BytesAtNextInterval",
                "MillisUntilCountBackpressure",
                "MillisUntilBytesBackpressure",
            ] {
                let [ours, nifi] =
                    [&ours, nifi].map(|it| it[format!("predicted{key}")].as_f64().unwrap());
                assert!(
                    (ours / nifi - 1.0).abs() <= 0.03,
                    "{key} at {second} s: {ours} for {nifi}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 150);
    let gone: Vec<_> = moments
        .iter()
        .filter(|it| it.0 >= 300 && it.1.outlooks.count.level.is_err())
        .collect();
    assert!((14..=18).contains(&gone.len()), "{} refreshes", gone.len());
    assert!(
        gone.iter()
            .all(|it| matches!(it.1.reason(), Some(Reason::Emptied { .. }))),
        "{gone:?}"
    );
}

#[test]
fn a_swinging_queue_mostly_has_no_prediction_as_in_nifi() {
    let Some(plant) = plant("swinging") else {
        return;
    };
    let moments = replay(&plant, flow(&plant));
    let settled = || moments.iter().filter(|it| it.0 > 360);
    let swinging = settled().filter(|it| matches!(it.1.reason(), Some(Reason::Swinging { .. })));
    assert!(2 * swinging.count() > settled().count());
}

#[test]
fn flow_balance_has_a_lower_error_than_nifis_live_answers() {
    let (mut ours, mut nifis) = (0.0, 0.0);
    for name in [
        "filling",
        "jammed",
        "nested",
        "draining",
        "size-bound",
        "stopped",
        "emptied",
        "swinging",
    ] {
        let Some(plant) = plant(name) else { return };
        let path = plant.join("history.json");
        let history = json(path.clone())["statusHistory"].take();
        let title = history["componentDetails"]["Name"].as_str().unwrap();
        let document = flow(&plant);
        let queue = document
            .connections
            .iter()
            .find(|it| it.title() == title)
            .unwrap();
        let (count, size) = (
            queue.object_threshold.to_string(),
            queue.size_threshold.to_string(),
        );
        let arguments = [
            "--count",
            &count,
            "--size",
            &size,
            "--model",
            "FlowBalance",
            "--every",
            "--json",
        ];
        let forecasts =
            lines(&predict(&[&[path.to_str().unwrap()], &arguments[..]].concat()).stdout);
        let moments = lines(&fs::read(plant.join("moments.jsonl")).unwrap());

        // In percent of the fuller threshold. No answer is scored as "it stays as it is".
        let percent = |count: f64, bytes: f64| {
            100.0
                * f64::max(
                    count / queue.object_threshold as f64,
                    bytes / queue.size_threshold.0 as f64,
                )
                .min(1.0)
        };
        let snapshots = history["aggregateSnapshots"].as_array().unwrap();
        let level = |at: usize, key: &str| snapshots[at]["statusMetrics"][key].as_f64().unwrap();
        let mut errors = Vec::new();
        for at in (0..snapshots.len() - 3).filter(|&at| level(at, "queuedCount") > 0.0) {
            // NiFi's first answer that is sure to have seen this snapshot.
            let taken = snapshots[at]["timestamp"].as_i64().unwrap();
            let moment = moments
                .iter()
                .find(|it| it["timestamp"].as_i64().unwrap() >= taken + 15_000)
                .unwrap();
            let error = |answer: &Value| {
                let given = |key: &str, now: &str| {
                    answer[key]
                        .as_f64()
                        .filter(|&it| it >= 0.0)
                        .unwrap_or(level(at, now))
                };
                let guess = percent(
                    given("predictedCountAtNextInterval", "queuedCount"),
                    given("predictedBytesAtNextInterval", "queuedBytes"),
                );
                (guess - percent(level(at + 3, "queuedCount"), level(at + 3, "queuedBytes"))).abs()
            };
            errors.push([
                error(&forecasts[at]),
                error(&moment["connections"][title]["predictions"]),
            ]);
        }
        let mean = |i: usize| errors.iter().map(|pair| pair[i]).sum::<f64>() / errors.len() as f64;
        println!("{name}: FlowBalance {:.2}, NiFi {:.2}", mean(0), mean(1));
        (ours, nifis) = (ours + mean(0), nifis + mean(1));
    }
    assert!(ours < 0.6 * nifis, "{ours} against {nifis}");
}

#[test]
fn predict_reads_a_table_and_names_what_is_wrong() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("climb.csv");
    fs::write(&path, "seconds,queued\n60,500\n120,1000\n180,1500\n").unwrap();
    let path = path.to_str().unwrap();
    let line = &lines(&predict(&[path, "--count", "5,000", "--json"]).stdout)[0];
    assert_eq!(
        (&line["trace"], &line["predictedCountAtNextInterval"]),
        (&"climb".into(), &3_000.into())
    );
    assert_eq!(line["predictedMillisUntilCountBackpressure"], 420_000);
    let early = &lines(&predict(&[path, "--every", "--json"]).stdout)[1];
    assert_eq!(
        (&early["reason"], &early["predictedPercentCount"]),
        (&"warming-up".into(), &(-1).into())
    );

    for (option, value, said) in [
        ("--model", "Magic", "FlowBalance"),
        ("--size", "1 GiG", "--size"),
        ("--set", "predict=1", "predict"),
    ] {
        let output = predict(&[path, option, value]);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(said));
    }
}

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

#[test]
fn the_replies_have_every_key_of_nifis_with_its_type() {
    let Some(plant) = plant("nested") else { return };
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
