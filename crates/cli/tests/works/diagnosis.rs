//! `headroom check` and `headroom fix`, on each recording's captures and on reported flows.

use std::{
    path::{Path, PathBuf},
    process::{Command, Output},
};

use headroom_flow::{Document, What, differences};
use serde_json::Value;

fn headroom(command: &str, file: &Path, arguments: &[&str]) -> Output {
    let mut headroom = Command::new(env!("CARGO_BIN_EXE_headroom"));
    headroom.current_dir(file.parent().unwrap());
    headroom
        .arg(command)
        .arg(file)
        .args(arguments)
        .output()
        .unwrap()
}

fn capture(name: &str) -> PathBuf {
    headroom_shared::path(&format!("nifi/observed/{name}"))
}

fn read(bytes: &[u8]) -> Document {
    headroom_nifi::read_flow(bytes).unwrap().document
}

fn flow(file: &Path) -> Document {
    let file = if file.is_dir() {
        &file.join("flow.json")
    } else {
        file
    };
    read(&std::fs::read(file).unwrap())
}

fn name(flow: &Document, id: &str) -> String {
    let id = id.into();
    let component = flow.component(&id).map(|it| it.name.clone());
    let other = || Some(flow.limit(&id)?.name.clone());
    component.or_else(other).unwrap_or_else(|| id.to_string())
}

struct Checked {
    flow: Document,
    report: Value,
}

impl Checked {
    fn new(file: &Path, arguments: &[&str]) -> Self {
        let output = headroom("check", file, &[&["--json"], arguments].concat());
        Self {
            flow: flow(file),
            report: serde_json::from_slice(&output.stdout).unwrap(),
        }
    }

    fn trouble(name: &str, arguments: &[&str]) -> Self {
        Self::new(
            &headroom_shared::path(&format!("trouble/{name}.json")),
            arguments,
        )
    }

    fn findings(&self) -> &[Value] {
        self.report["findings"].as_array().unwrap()
    }

    /// Each error and warning, as `severity code name`, and `seen` if it is.
    fn faults(&self) -> Vec<String> {
        let told = |it: &Value| {
            let [severity, code, id] =
                [&it["severity"], &it["code"], &it["components"][0]].map(|it| it.as_str().unwrap());
            let seen = if it["seen"] == true { " seen" } else { "" };
            format!("{severity} {code} {}{seen}", name(&self.flow, id))
        };
        let faults = self.findings().iter().filter(|it| it["severity"] != "info");
        faults.map(told).collect()
    }

    fn fixes(&self) -> &[Value] {
        self.findings()[0]["fixes"].as_array().unwrap()
    }

    fn says(&self, text: &str) -> bool {
        self.findings()
            .iter()
            .any(|it| it["message"].as_str().unwrap().contains(text))
    }

    fn headroom(&self) -> f64 {
        self.report["headroom"]["factor"].as_f64().unwrap()
    }
}

#[headroom_shared::test]
fn each_recording_gets_a_true_answer_from_its_first_capture() {
    for (recording, expected) in [
        ("faults/hung-thread", "error stuck-step call seen"),
        ("faults/poison-row", "error stuck-step insert seen"),
        (
            "faults/rejoin-too-few-bins",
            "error too-few-bins rejoin seen",
        ),
        ("faults/signal-never-comes", "error stuck-step wait seen"),
        ("works/cores-bound", "error too-few-cores compress seen"),
        ("works/merge-then-upload", "error slow-step upload seen"),
        ("works/pool-bound", "error slow-step look up seen"),
        ("works/pool-shared", "error pool-exhausted pool seen"),
        ("works/record-by-record", "error slow-step insert seen"),
        ("works/rising", "warning slow-step call"),
        ("works/server-bound", "error slow-step call seen"),
        ("works/server-elastic", "error slow-step call seen"),
        ("works/too-few-bins", "error too-few-bins merge seen"),
        ("works/wait-for-parts", "error slow-step work seen"),
        // It keeps up, and its retry loop of two processors could lock.
        ("works/flaky-service", "warning loop-can-lock call"),
    ] {
        let faults = Checked::new(&capture(&format!("{recording}/06min")), &[]).faults();
        assert_eq!(faults[0], expected, "{recording}");
        let wrong = |it: &String| it.starts_with("error") || it.contains("not-reproduced");
        assert!(!faults[1..].iter().any(wrong), "{recording}: {faults:?}");
    }
}

#[headroom_shared::test]
fn a_flow_that_is_healthy_or_has_been_cured_raises_nothing() {
    for healthy in [
        "faults/fixed-routes/06min",
        "faults/stateless/06min",
        "faults/stateless/12min",
        "faults/poison-row/12min",
        "faults/rejoin-too-few-bins/12min",
        "faults/signal-never-comes/12min",
        "works/merge-then-upload/24min",
        "works/pool-bound/24min",
        "works/pool-shared/24min",
        "works/record-by-record/24min",
        "works/server-elastic/18min",
        "works/too-few-bins/24min",
        "works/wait-for-parts/24min",
    ] {
        let checked = Checked::new(&capture(healthy), &[]);
        assert!(
            checked.faults().is_empty() && checked.headroom() >= 1.0,
            "{healthy}: {}",
            checked.report
        );
    }
}

#[headroom_shared::test]
fn a_pulsing_load_gets_one_answer_whatever_the_minute() {
    for minute in ["06", "12", "18", "24", "30"] {
        let checked = Checked::new(&capture(&format!("works/pulsing/{minute}min")), &[]);
        assert!(checked.says("drained again"), "{minute}");
        // One pulse does not show how often they come.
        if minute != "06" {
            // Two tasks pass 19.6 a second, and 15.7 come on average.
            assert!(
                checked.faults().is_empty() && (checked.headroom() - 1.25).abs() < 0.07,
                "{minute}"
            );
        }
        assert!(
            checked.faults().iter().all(|it| !it.starts_with("error")),
            "{minute}"
        );
    }
}

#[headroom_shared::test]
fn more_calls_than_were_seen_are_an_assumption_until_a_capture_shows_the_limit() {
    let first = Checked::new(&capture("works/server-bound/06min"), &[]);
    let (fix, assumes) = (&first.fixes()[0], &first.fixes()[0]["assumes"][0]);
    assert!(!fix["message"].as_str().unwrap().contains("It works"));
    assert!(
        assumes["code"] == "calls"
            && assumes["message"]
                .as_str()
                .unwrap()
                .contains("was 2. Try 4")
    );

    let second = Checked::new(
        &capture("works/server-bound/12min"),
        &["--capture", "06min"],
    );
    assert_eq!(second.faults(), ["error outside-limit call seen"]);
    // 25 a second at 200 ms each.
    assert!(second.says("5 calls at once, and serves 3") && second.fixes().is_empty());
}

#[headroom_shared::test]
fn a_change_is_reviewed_against_the_capture_before_it() {
    let review = |next: &str| {
        Checked::new(
            &capture(&format!("works/{next}/flow.json")),
            &["--capture", "../06min"],
        )
    };
    let cured = review("too-few-bins/24min");
    assert!(
        cured.faults().is_empty() && cured.says("under the earlier settings"),
        "{}",
        cured.report
    );
    assert_eq!(
        review("pool-bound/12min").faults()[0],
        "error pool-exhausted pool seen"
    );
}

/// The values that `headroom fix` changes, as `name field`. Nothing, if it has no cure.
fn fixed(recording: &str) -> Option<Vec<(String, String)>> {
    let folder = capture(recording);
    let output = headroom("fix", &folder, &[]);
    assert_eq!(output.status.success(), !output.stdout.is_empty());
    let before = flow(&folder);
    let after = output.status.success().then(|| read(&output.stdout))?;
    let set = differences(&before, &after)
        .into_iter()
        .filter_map(|it| match it.what {
            What::Set { field, .. } if field.is_nifis() => Some((
                format!("{} {}", name(&before, it.owner.as_str()), field.key()),
                field.value,
            )),
            _ => None,
        });
    Some(set.collect())
}

#[headroom_shared::test]
fn a_cure_is_written_wherever_the_recordings_show_one() {
    // The least that is enough, by the recording or by what the other system was really like.
    for (recording, field, least) in [
        (
            "faults/rejoin-too-few-bins",
            "rejoin property:Maximum Number of Bins",
            21,
        ),
        ("works/merge-then-upload", "upload concurrentTasks", 5),
        ("works/pool-bound", "look up concurrentTasks", 6),
        ("works/pool-bound", "pool maxTotalConnections", 6),
        ("works/pool-shared", "pool maxTotalConnections", 7),
        (
            "works/record-by-record",
            "split property:Records Per Split",
            100,
        ),
        ("works/server-elastic", "call concurrentTasks", 6),
        (
            "works/too-few-bins",
            "merge property:Maximum Number of Bins",
            20,
        ),
        ("works/wait-for-parts", "work concurrentTasks", 2),
    ] {
        let changes = fixed(&format!("{recording}/06min")).unwrap();
        let enough = |it: &(String, String)| it.0 == field && it.1.parse::<u64>().unwrap() >= least;
        assert!(changes.iter().any(enough), "{recording}: {changes:?}");
    }
    for (recording, field, value) in [
        (
            "faults/poison-row/06min",
            "insert property:Rollback On Failure",
            "false",
        ),
        (
            "faults/signal-never-comes/06min",
            "wait property:Wait Penalty Duration",
            "30 sec",
        ),
    ] {
        assert_eq!(fixed(recording), Some(vec![(field.into(), value.into())]));
    }
    for incurable in [
        "faults/hung-thread/06min",
        "works/cores-bound/06min",
        "works/server-bound/12min",
    ] {
        assert_eq!(fixed(incurable), None, "{incurable}");
    }
}

#[headroom_shared::test]
fn reported_faults_are_named_and_get_no_false_cure() {
    let apart = Checked::trouble("defragment-across-nodes", &["--nodes", "3"]);
    assert_eq!(apart.faults(), ["error nothing-delivered Rejoin"]);
    assert_eq!(
        apart.fixes()[0]["settings"][0]["to"],
        "PARTITION_BY_ATTRIBUTE"
    );

    let uneven = Checked::trouble(
        "list-fetch",
        &["--nodes", "3", "--status", "list-fetch.status.json"],
    );
    let fix = &uneven.fixes()[0];
    assert!(fix["settings"][0]["to"] == "ROUND_ROBIN" && fix["outcome"] == "cures");
    assert_eq!(uneven.report["omitted"][0]["code"], "not-nodewise");

    let order = Checked::trouble("enforce-order", &["--status", "enforce-order.status.json"]);
    assert!(order.says("waits for a missing number") && order.fixes().is_empty());

    let bin = Checked::trouble("huge-bin", &[]);
    let is_threshold = |it: &Value| it["settings"][0]["field"] == "objectThreshold";
    assert!(bin.says("Merge in two stages") && !bin.fixes().iter().any(is_threshold));

    let peak = Checked::trouble("later-peak", &[]);
    assert_eq!(peak.faults(), ["error slow-step W"]);
    assert_eq!(
        peak.report["fills"][0]["millis"].as_u64().unwrap() / 60_000,
        120
    );

    let backlog = Checked::trouble("huge-backlog", &[]);
    assert!(backlog.says("passes 50/s and would need 14,000/s") && !backlog.says("loop"));

    let kafka = Checked::trouble("kafka-lagging", &[]);
    assert_eq!(kafka.fixes()[0]["assumes"][0]["code"], "partitions");
    assert!(Checked::trouble("http-service", &[]).says("503 comes after about 2 min"));
    assert!(!Checked::trouble("listen-tcp", &["--for", "4 hours"]).says("dropped"));
    for (name, length) in [
        ("sftp-on-cron", "2 days"),
        ("serial", "1 hour"),
        ("controlrate-leftover", "1 hour"),
    ] {
        assert!(
            Checked::trouble(name, &["--for", length])
                .faults()
                .is_empty(),
            "{name}"
        );
    }
}

#[headroom_shared::test]
fn reported_flows_get_their_headroom() {
    for (name, factor) in [
        ("later-peak", 10.0 / 30.0),
        ("typed-lag", 100.0 / 500.0),
        ("source-limits", 500.0 / 2_000.0),
        ("source-nearly-limits", 500.0 / 490.0),
        ("busy", 8_000.0 / 20_000.0),
    ] {
        let checked = Checked::trouble(name, &[]);
        assert!(
            (checked.headroom() / factor - 1.0).abs() < 0.01,
            "{name}: {}",
            checked.report
        );
        assert!(
            factor > 1.0 || checked.fixes()[0]["outcome"] == "cures",
            "{name}"
        );
    }
}
