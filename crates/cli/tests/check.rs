//! `headroom check`, on a shipped scenario and on the files that `HEADROOM_SHARED` points to.

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use headroom_diagnosis::{Diagnosis, Length, Severity, Stage};
use headroom_flow::Time;
use serde_json::Value;

/// The codes that follow from the file alone.
const STRUCTURAL: [&str; 5] = [
    "loop-can-lock",
    "merge-starved",
    "unlimited-queue",
    "dead-end",
    "split-overshoot",
];

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The exit code and the output.
fn check(flow: &[u8], arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_headroom"));
    command.args(["check", "-"]).args(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(flow).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

fn findings(flow: &[u8], arguments: &[&str]) -> Vec<Value> {
    let (code, output) = check(flow, &[&["--json"], arguments].concat());
    let report: Value = serde_json::from_str(&output).unwrap();
    let findings = report["findings"].as_array().unwrap().clone();
    assert_eq!(
        code,
        i32::from(findings.iter().any(|it| it["severity"] == "error"))
    );
    findings
}

#[test]
fn a_fault_is_told_to_people_in_their_language_and_fails_the_command() {
    let flow = fs::read("../../public/scenarios/starved-merge.json").unwrap();
    let (code, english) = check(&flow, &[]);
    assert!(
        code == 1 && english.contains("Error [merge-starved]") && english.contains("Max Bin Age"),
        "{english}"
    );
    let (_, russian) = check(&flow, &["--lang", "ru"]);
    assert!(russian.contains("Ошибка [merge-starved]"), "{russian}");
    assert_eq!(check(b"not a flow", &[]), (2, String::new()));
}

#[headroom_shared::test]
fn each_recorded_case_gets_its_finding_and_no_other_of_that_kind() {
    for (folder, nodes) in [("cases", "1"), ("cluster", "3")] {
        for case in headroom_shared::entries(&format!("nifi/observed/{folder}")) {
            let found = findings(
                &fs::read(case.join("flow.json")).unwrap(),
                &["--nodes", nodes],
            );
            let codes = found.iter().map(|it| it["code"].as_str().unwrap());
            let codes: Vec<_> = codes.filter(|it| STRUCTURAL.contains(it)).collect();
            let expected = read(case.join("expected.json"));
            assert_eq!(
                codes,
                Vec::from_iter(expected["finding"].as_str()),
                "{}",
                case.display()
            );
        }
    }
}

/// Hides what DebugFlow's properties would give away, and lists each processor's id and name.
fn disguise(group: &mut Value, names: &mut Vec<(Value, String)>) {
    for processor in group["processors"].as_array_mut().unwrap() {
        if processor["type"].as_str().unwrap().ends_with("DebugFlow") {
            processor["type"] = "org.example.Unknown".into();
            processor["properties"] = serde_json::json!({});
        }
        names.push((
            processor["instanceIdentifier"].clone(),
            processor["name"].as_str().unwrap().into(),
        ));
    }
    for child in group["processGroups"].as_array_mut().unwrap() {
        disguise(child, names);
    }
}

#[headroom_shared::test]
fn one_status_reply_is_enough_to_name_the_step_to_fix() {
    for plant in headroom_shared::entries("nifi/observed/plants") {
        let expected = match plant.file_name().unwrap().to_str().unwrap() {
            "emptied" => Some(("slow-step", "work")),
            "filling" => Some(("slow-step", "enrich")),
            "jammed" => Some(("slow-step", "slow")),
            "nested" => Some(("slow-step", "Проверка")),
            "size-bound" => Some(("slow-step", "upload")),
            "stopped" => Some(("stopped-step", "forgotten")),
            _ => None,
        };
        let (mut flow, mut names) = (read(plant.join("flow.json")), Vec::new());
        disguise(&mut flow["flowContents"], &mut names);
        let status = plant.join("status-06min.json");
        let found = findings(
            flow.to_string().as_bytes(),
            &["--status", status.to_str().unwrap()],
        );
        let name = |id: &Value| names.iter().find(|it| it.0 == *id).unwrap().1.as_str();
        let faults = found.iter().filter(|it| it["severity"] != "info");
        let blamed: Vec<_> = faults
            .clone()
            .map(|it| (it["code"].as_str().unwrap(), name(&it["components"][0])))
            .collect();
        assert_eq!(blamed, Vec::from_iter(expected), "{}", plant.display());
        assert!(
            faults
                .into_iter()
                .all(|it| it["fixes"][0]["outcome"] == "cures")
        );
    }
}

#[headroom_shared::test]
fn real_flows_raise_no_error_on_assumed_rates_and_few_warnings() {
    for path in headroom_shared::entries("corpus/flows") {
        let bytes = fs::read(&path).unwrap();
        let document = headroom_nifi::read_flow(&bytes).unwrap().document;
        // Fixes and other loads would only make this slow.
        let mut diagnosis =
            Diagnosis::new(document, Length::Exactly(Time::from_nanos(300_000_000_000)));
        let report = std::iter::repeat_with(|| diagnosis.work(20_000))
            .find(|it| it.stage > Stage::Running)
            .unwrap();
        let count = |severity| {
            report
                .findings
                .iter()
                .filter(|it| it.severity == severity)
                .count()
        };
        assert!(
            count(Severity::Error) == 0 && count(Severity::Warning) <= 6,
            "{}: {report:#?}",
            path.display()
        );
    }
}
