//! Forecasts against recordings of a running NiFi in `HEADROOM_SHARED`.

mod support;

use std::{
    fs,
    io::BufRead,
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::Arc,
};

use headroom_engine::{Run, forecasts::Forecasts};
use headroom_flow::{Action, Connection, Document, Entry, Period, Time};
use headroom_forecast::{Forecast, Reason};
use serde_json::{Value, json};
use support::{flow, json, plant};

fn lines(text: &[u8]) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect()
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
        run.seek(Time::from_nanos(second * 1_000_000_000), &mut { u64::MAX });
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

#[headroom_shared::test]
fn an_emptied_queue_loses_its_prediction_for_four_minutes_as_in_nifi() {
    let plant = plant("emptied");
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

#[headroom_shared::test]
fn a_swinging_queue_mostly_has_no_prediction_as_in_nifi() {
    let plant = plant("swinging");
    let moments = replay(&plant, flow(&plant));
    let settled = || moments.iter().filter(|it| it.0 > 360);
    let swinging = settled().filter(|it| matches!(it.1.reason(), Some(Reason::Swinging { .. })));
    assert!(2 * swinging.count() > settled().count());
}

#[headroom_shared::test]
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
        let plant = plant(name);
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

/// FlowBalance's forecasts at every snapshot of some histories.
fn flow_balance(histories: &[PathBuf], flow: &Path) -> Vec<Value> {
    let mut arguments = vec!["--model=FlowBalance", "--every", "--json", "--flow"];
    arguments.push(flow.to_str().unwrap());
    arguments.extend(histories.iter().map(|it| it.to_str().unwrap()));
    let output = predict(&arguments);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    lines(&output.stdout)
}

fn millis_left(line: &Value) -> Option<u64> {
    let time = |key| line[format!("predictedMillisUntil{key}Backpressure")].as_u64();
    ["Count", "Bytes"].into_iter().filter_map(time).min()
}

/// Writes a plant's figures of each minute as the status history of each of its connections.
fn histories_of(name: &str) -> Vec<PathBuf> {
    let (plant, folder) = (
        plant(name),
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(name),
    );
    fs::create_dir_all(&folder).unwrap();
    let moments = lines(&fs::read(plant.join("moments.jsonl")).unwrap());
    let document = flow(&plant);
    let write = |connection: &Arc<Connection>| {
        let title = connection.title();
        let snapshot = |moment: &Value| {
            let it = &moment["connections"][&title];
            json!({ "timestamp": moment["timestamp"], "statusMetrics": {
                "queuedCount": it["flowFilesQueued"], "queuedBytes": it["bytesQueued"],
                "inputCount": it["flowFilesIn"], "inputBytes": it["bytesIn"],
                "outputCount": it["flowFilesOut"], "outputBytes": it["bytesOut"],
            }})
        };
        let end = |id| document.component(id).unwrap().display_name();
        let history = json!({ "statusHistory": {
            "componentDetails": {
                "Name": title,
                "Source Name": end(&connection.source),
                "Destination Name": end(&connection.destination),
            },
            "aggregateSnapshots": Vec::from_iter(moments.iter().skip(3).step_by(4).map(snapshot)),
        }});
        let path = folder.join(format!("{title}.json"));
        fs::write(&path, history.to_string()).unwrap();
        path
    };
    document.connections.iter().map(write).collect()
}

/// The minutes that one queue of a plant is given, at each minute from the first.
fn minutes_left(name: &str, queue: &str) -> Vec<Option<f64>> {
    let all = flow_balance(&histories_of(name), &plant(name).join("flow.json"));
    let own = all.iter().filter(|line| line["trace"] == queue);
    own.map(|line| Some(millis_left(line)? as f64 / 60_000.0))
        .collect()
}

#[headroom_shared::test]
fn a_real_queue_is_given_its_time_while_it_is_still_empty() {
    // In NiFi it was empty until minute 13, and had 4,259 of 10,000 at 21: full at about 32.
    let left = minutes_left("filling", "parsed");
    for minute in 2..=13 {
        let full_at = minute as f64 + left[minute - 1].unwrap();
        assert!((full_at - 32.0).abs() < 3.0, "{full_at} at {minute}");
    }
}

#[headroom_shared::test]
fn real_queues_that_were_never_held_get_no_warning() {
    // The next queue starts with a backlog, and drains.
    assert_eq!(minutes_left("draining", "old"), [None; 21]);

    // The next queue is full throughout, and the merge before it makes do with larger bundles.
    let capture = "nifi/observed/works/too-few-bins/12min";
    let mut histories = headroom_shared::entries(&format!("{capture}/history"));
    histories.retain(|it| predict(&[it.to_str().unwrap()]).status.success());
    let all = flow_balance(
        &histories,
        &headroom_shared::path(capture).join("flow.json"),
    );
    let mut warned: Vec<_> = (all.iter())
        .filter(|line| millis_left(line).is_some_and(|it| it <= 600_000))
        .map(|line| &line["trace"])
        .collect();
    warned.dedup();
    // That full queue is the one.
    assert_eq!((histories.len(), warned.len()), (4, 1), "{warned:?}");
}

#[test]
fn predict_says_which_history_is_not_of_the_flow() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stray.csv");
    fs::write(&path, "seconds,queued\n60,500\n120,1000\n180,1500\n").unwrap();
    let flow = "../../public/scenarios/slow-database.json";
    let output = predict(&[path.to_str().unwrap(), "--flow", flow, "--json"]);
    assert_eq!(
        lines(&output.stdout)[0]["predictedCountAtNextInterval"],
        3_000
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("stray: the flow has no connection"));
}
