//! `headroom run` against recordings of a running NiFi, which `HEADROOM_SHARED` points to.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

/// Each recorded case, with the number of nodes that it ran on.
fn cases() -> Vec<(PathBuf, &'static str)> {
    let mut cases = Vec::new();
    for (folder, nodes) in [("cases", "1"), ("cluster", "3")] {
        let entries = headroom_shared::entries(&format!("nifi/observed/{folder}"));
        cases.extend(entries.into_iter().map(|case| (case, nodes)));
    }
    cases
}

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The processors or the connections of a status reply, at any depth, by name.
fn by_name(reply: &Value, kind: &str) -> BTreeMap<String, Value> {
    let mut found = BTreeMap::new();
    let mut groups = vec![&reply["processGroupStatus"]["aggregateSnapshot"]];
    while let Some(group) = groups.pop() {
        let list = |kind: &str| {
            let entries = group[format!("{kind}StatusSnapshots")].as_array().unwrap();
            entries
                .iter()
                .map(|entry| &entry[format!("{kind}StatusSnapshot")])
                .collect::<Vec<_>>()
        };
        found.extend(
            list(kind)
                .into_iter()
                .map(|it| (it["name"].as_str().unwrap().into(), it.clone())),
        );
        groups.extend(list("processGroup"));
    }
    found
}

fn run(case: &Path, nodes: &str, seconds: f64) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_headroom"))
        .arg("run")
        .arg(case.join("flow.json"))
        .args([
            "--for",
            &format!("{seconds} sec"),
            "--nodes",
            nodes,
            "--json",
        ])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[headroom_shared::test]
fn every_recorded_level_is_met() {
    let (mut levels, mut misses) = (0, Vec::new());
    for (case, nodes) in cases() {
        let mut replies = BTreeMap::new();
        for level in read(case.join("expected.json"))["queued"]
            .as_array()
            .unwrap()
        {
            let seconds = level["seconds"].as_f64().unwrap();
            let reply = replies
                .entry(seconds.to_bits())
                .or_insert_with(|| by_name(&run(&case, nodes, seconds), "connection"));
            let queued = reply[level["connection"].as_str().unwrap()]["flowFilesQueued"].as_u64();
            levels += 1;
            if !(level["accept"][0].as_u64()..=level["accept"][1].as_u64()).contains(&queued) {
                misses.push(format!("{}: {queued:?} for {level}", case.display()));
            }
        }
    }
    println!("{levels} levels");
    assert!(misses.is_empty(), "{misses:#?}");
}

/// At rest, no level moved in the last 30 seconds of any recorded run.
fn is_at_rest(case: &Path) -> bool {
    let table = fs::read_to_string(case.join("queued.csv")).unwrap();
    let rows = table
        .lines()
        .skip(1)
        .map(|line| line.splitn(3, ',').collect::<Vec<_>>());
    let mut late: Vec<_> = rows
        .filter(|row| row[1].parse::<f64>().unwrap() > 60.0)
        .map(|row| row[2])
        .collect();
    late.dedup();
    late.len() == 1
}

#[headroom_shared::test]
fn the_figures_of_a_case_at_rest_are_nifis() {
    let (mut compared, mut misses) = (0, Vec::new());
    for (case, nodes) in cases().into_iter().filter(|(case, _)| is_at_rest(case)) {
        let (theirs, ours) = (read(case.join("status.json")), run(&case, nodes, 90.0));
        compared += 1;
        // How many laps a loop makes before it locks is a race between threads, in NiFi too.
        let races = read(case.join("expected.json"))["finding"] == "loop-can-lock";
        let agree = |ours: &Value, theirs: &Value| match ours.as_f64().zip(theirs.as_f64()) {
            Some((ours, theirs)) if races => (ours - theirs).abs() <= 0.2 * theirs,
            _ => ours == theirs,
        };
        for kind in ["processor", "connection"] {
            let ours = by_name(&ours, kind);
            for (name, theirs) in by_name(&theirs, kind) {
                for key in [
                    "flowFilesIn",
                    "flowFilesOut",
                    "bytesIn",
                    "bytesOut",
                    "flowFileAvailability",
                    "runStatus",
                ] {
                    if !agree(&ours[&name][key], &theirs[key]) {
                        misses.push(format!(
                            "{} {name} {key}: {} for {}",
                            case.display(),
                            ours[&name][key],
                            theirs[key]
                        ));
                    }
                }
            }
        }
    }
    println!("{compared} cases at rest");
    assert!(misses.is_empty(), "{misses:#?}");
}
