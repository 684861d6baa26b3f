//! `headroom run` and `headroom export`, as a user calls them.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use headroom_flow::{Document, LimitKind, Period, file, link::Link};
use serde_json::{Value, json};

/// The exit code, standard output and standard error. It runs among the sample files.
fn headroom(args: &[&str], input: &str) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_headroom"))
        .current_dir(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../nifi/tests/fixtures"
        ))
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn root(args: &[&str], input: &str) -> Value {
    let (code, output, _) = headroom(args, input);
    assert_eq!(code, 0);
    serde_json::from_str::<Value>(&output).unwrap()["processGroupStatus"]["aggregateSnapshot"]
        .take()
}

#[test]
fn a_stopped_step_piles_up_what_each_node_makes() {
    // A batch of 20 at 0, 2, 4, 6 and 8 seconds.
    let args = ["run", "orders.flow.xml", "--for", "9.5 sec", "--json"];
    assert_eq!(root(&args, "")["flowFilesQueued"], 100);
    assert_eq!(
        root(&[&args[..], &["--nodes", "3"]].concat(), "")["flowFilesQueued"],
        300
    );
}

#[test]
fn the_table_says_why_a_step_is_idle() {
    let (_, table, _) = headroom(&["run", "orders.flow.xml", "--for", "9.5 sec"], "");
    let line = |start: &str| table.lines().find(|line| line.starts_with(start)).unwrap();
    assert!(line("Store").ends_with("Stopped"), "{table}");
    assert!(line("out → Store").contains("100 (200 KB)"), "{table}");
    assert!(
        headroom(&["run", "orders.flow.xml", "--lang", "ru"], "")
            .1
            .contains("Доставлено")
    );
}

#[test]
fn a_status_reply_sets_the_queues_and_names_what_it_could_not_match() {
    let args = [
        "run",
        "orders.flow.xml",
        "--status",
        "orders.status.json",
        "--for",
        "0 sec",
        "--json",
    ];
    assert_eq!(root(&args, "")["flowFilesQueued"], 2_400);
    assert!(headroom(&args, "").2.contains("Audit"));
}

#[test]
fn bad_input_ends_with_code_2_and_its_cause() {
    let cases: [(&[&str], &str); 9] = [
        (
            &["run", "orders.json", "--for", "365000 days"],
            "The most is 3650 days",
        ),
        (
            &["check", "orders.json", "--for", "NaN sec"],
            "not a number",
        ),
        (
            &["serve", "orders.json", "--speed", "inf"],
            "a number above 0",
        ),
        (&["run", "missing.json"], "Cannot read missing.json"),
        (&["run", "orders.status.json"], "not a flow"),
        (&["run", "orders.json", "--for", "10"], "Give a unit"),
        (&["run", "orders.json", "--nodes", "0"], "--nodes"),
        (
            &["run", "orders.json", "--status", "orders.json"],
            "not a status reply",
        ),
        (
            &["export", "orders.json", "--to", "pdf"],
            "nifi, scenario, svg",
        ),
    ];
    for (args, cause) in cases {
        let (code, output, error) = headroom(args, "");
        assert!(
            code == 2 && output.is_empty() && error.contains(cause),
            "{args:?}: {error}"
        );
    }
}

#[test]
fn a_scenario_runs_as_the_flow_that_it_was_made_from() {
    let (_, scenario, _) = headroom(&["export", "orders.json", "--to", "scenario"], "");
    assert_eq!(
        root(&["run", "-", "--json"], &scenario),
        root(&["run", "orders.json", "--json"], "")
    );

    let faster = scenario.replace("\"concurrentTasks\": 3", "\"concurrentTasks\": 8");
    let (_, changes, _) = headroom(
        &["export", "-", "--to", "changes", "--since", "orders.json"],
        &faster,
    );
    assert_eq!(changes, "Orders › Store: Concurrent Tasks from 3 to 8\n");
}

#[test]
fn a_name_stays_text_in_a_picture() {
    let (_, svg, _) = headroom(&["export", "orders.json", "--to", "svg"], "");
    assert!(
        svg.contains("<svg") && svg.contains("&lt;new&gt; &amp; old") && !svg.contains("<new>")
    );
}

#[test]
fn the_pipes_view_is_laid_out_for_the_width_that_is_asked_for() {
    let command = "export orders.json --to svg --view pipes --width 360 --theme dark --at 1min";
    let (_, svg, _) = headroom(&command.split(' ').collect::<Vec<_>>(), "");
    assert!(
        svg.contains("width=\"360\"") && svg.contains("#262828"),
        "{svg}"
    );
    // Slots are only in a frame that was asked for with the pipes view.
    assert!(svg.contains("Busy") && !svg.contains("<new>"), "{svg}");
}

/// A source, and a step of this type whose output returns to it, in no time and without a limit.
fn looped(type_name: &str, relationship: &str) -> Value {
    let place = json!({"x": 0, "y": 0});
    let queue = |source: &str, relationship: &str| {
        json!({
            "id": format!("from-{source}"), "group": "root", "source": source, "destination": "step",
            "relationships": [relationship], "objectThreshold": 0, "sizeThreshold": "0 B",
        })
    };
    json!({
        "headroom": 1, "seed": 1, "startMillis": 0, "groups": [{"id": "root", "name": "Loop"}],
        "settings": {"boredYield": "0 sec"},
        "components": [
            {"id": "source", "group": "root", "position": place, "processor": {
                "type": "GenerateFlowFile", "relationships": ["success"],
                "schedule": {"period": "10 ms"}, "workload": {"serviceTime": "0 sec"}}},
            {"id": "step", "name": "Step", "group": "root", "position": place, "processor": {
                "type": type_name, "relationships": [relationship],
                "workload": {"serviceTime": "0 sec", "parts": 1e9}}},
        ],
        "connections": [queue("source", "success"), queue("step", relationship)],
    })
}

#[test]
fn time_passes_in_a_loop_that_takes_none() {
    let flow = looped("UpdateAttribute", "success").to_string();
    let status = root(&["run", "-", "--for", "105 ms", "--json"], &flow);
    let queued = status["flowFilesQueued"].as_u64().unwrap();
    // One is made at 0, 10 and so on to 100 ms, and none can leave.
    assert_eq!(queued, 11);
}

#[test]
fn a_split_in_a_loop_stops_the_run_and_names_its_queue() {
    let (code, _, error) = headroom(&["run", "-"], &looped("SplitText", "splits").to_string());
    assert_eq!(code, 0);
    assert!(error.contains("without bound in Step → Step"), "{error}");
}

#[test]
fn what_the_file_says_and_the_run_lacks_is_named() {
    let mut flow = looped("UpdateAttribute", "success");
    let set = json!({"set": {"field": "concurrentTask", "value": "3"}});
    flow["script"] = json!([{"at": "1 min", "target": "step", "action": set}]);
    let (_, _, error) = headroom(&["run", "-", "--for", "0 sec"], &flow.to_string());
    assert!(
        error.contains("1 min of concurrentTask in “step” does nothing"),
        "{error}"
    );

    let flow = include_str!("../../nifi/tests/fixtures/orders.flow.xml").replace("2 KB", "${size}");
    let (_, _, error) = headroom(&["run", "-", "--for", "0 sec"], &flow);
    assert!(
        error.contains("take their default (1): gen File Size"),
        "{error}"
    );

    let flow = flow.replace("GenerateFlowFile", "GenerateAcme");
    let (_, _, error) = headroom(&["run", "-", "--for", "0 sec"], &flow);
    assert!(error.contains("plain steps: GenerateAcme"), "{error}");
}

const SLOW_DATABASE: &str = include_str!("../../../public/scenarios/slow-database.json");

#[test]
fn a_link_stands_wherever_a_file_does() {
    let fragment = Link::new(file::read(SLOW_DATABASE).unwrap(), Period::ZERO).fragment();
    let link = format!("https://example.org/headroom/?lang=ru#{fragment}");
    for command in [
        "run FILE --for 1min --json",
        "export FILE --to scenario",
        "export FILE --to nifi",
    ] {
        let with = |file: &str, input: &str| {
            let args = command
                .split(' ')
                .map(|it| if it == "FILE" { file } else { it });
            headroom(&args.collect::<Vec<_>>(), input)
        };
        let expected = with("-", SLOW_DATABASE);
        assert_eq!(expected.0, 0);
        assert_eq!(with(&link, ""), expected);
        assert_eq!(with(&fragment, ""), expected);
        assert_eq!(with("-", &format!("\u{feff}{link}\r\n")), expected);
    }
    for (file, cause) in [
        (&link[..200], "cut off"),
        ("https://example.org/flow.json", "downloads nothing"),
        ("run/flow.json", "run/flow.json"),
    ] {
        let (code, _, errors) = headroom(&["run", file], "");
        assert!(
            code == 2 && errors.contains(cause) && errors.len() < 250,
            "{errors}"
        );
    }
}

#[test]
fn no_name_steers_the_terminal_and_data_keeps_it_whole() {
    let name = "Write\u{202e}\u{9b}31m\u{2067}\u{1b}[2J";
    let flow = SLOW_DATABASE.replace("\"Write to database\"", &json!(name).to_string());
    for command in [
        "run -",
        "run - --json",
        "check -",
        "check - --json",
        "export - --to scenario",
        "export - --to nifi",
        "export - --to svg",
    ] {
        let (_, output, errors) = headroom(&command.split(' ').collect::<Vec<_>>(), &flow);
        assert!(output.contains("31m"), "{command}");
        let steers = ['\u{202e}', '\u{9b}', '\u{2067}', '\u{1b}'];
        assert!(!(output + &errors).contains(steers), "{command}");
    }
    let (_, saved, _) = headroom(&["export", "-", "--to", "scenario"], &flow);
    assert_eq!(file::read(&saved), file::read(&flow));
}

#[test]
fn predict_forecasts_each_series_and_says_which_threshold_it_assumed() {
    let minutes_left = |args: &[&str]| {
        let (code, output, errors) = headroom(&[&["predict", "--json"], args].concat(), "");
        assert_eq!(code, 0, "{errors}");
        let line = |line| {
            let line: Value = serde_json::from_str(line).unwrap();
            let millis = line["predictedMillisUntilCountBackpressure"]
                .as_f64()
                .unwrap();
            (
                line["trace"].as_str().unwrap().to_owned(),
                (millis / 60e3).round() as i64,
            )
        };
        (output.lines().map(line).collect::<Vec<_>>(), errors)
    };
    // 417 a minute with 4,213 to go, and 4.1% a minute with 43% to go.
    let (lines, errors) = minutes_left(&["several-series.csv"]);
    assert_eq!(
        (lines.len(), &lines[1]),
        (3, &("several-series: good".into(), 10))
    );
    assert!(
        errors.contains("10,000 is assumed") && !errors.contains("size"),
        "{errors}"
    );
    assert_eq!(minutes_left(&["query-range.json"]).0[0].1, 10);
    for count in ["500", "80000"] {
        let (lines, errors) = minutes_left(&["percent.csv", "--count", count]);
        assert!(
            matches!(lines[0].1, 10 | 11) && errors.is_empty(),
            "{lines:?} {errors}"
        );
    }
}

/// 16 FlowFiles a second before two steps that each take 100 ms.
fn two_slow_steps(tasks: u64) -> String {
    let step = |id, ended: &[&str]| {
        json!({
            "identifier": id, "name": id, "type": "DebugFlow", "concurrentlySchedulableTaskCount": tasks,
            "properties": { "OnTrigger Pause Time": "100 millis" }, "autoTerminatedRelationships": ended,
        })
    };
    let link = |from, to| {
        json!({
            "identifier": format!("to-{to}"), "source": { "id": from }, "destination": { "id": to },
            "selectedRelationships": ["success"], "backPressureObjectThreshold": 100,
        })
    };
    let source = json!({ "identifier": "make", "type": "GenerateFlowFile", "schedulingPeriod": "1 sec", "properties": { "Batch Size": "16" } });
    json!({ "flowContents": {
        "identifier": "root",
        "processors": [source, step("one", &["failure"]), step("two", &["success", "failure"])],
        "connections": [link("make", "one"), link("one", "two")],
    } })
    .to_string()
}

#[test]
fn fix_follows_a_jam_from_step_to_step_and_changes_nothing_else() {
    let run = |command, flow: &str| headroom(&[command, "-", "--for", "5 mins"], flow);
    let slow = two_slow_steps(1);
    assert_eq!(run("check", &slow).0, 1);
    let (code, fixed, errors) = run("fix", &slow);
    assert_eq!(code, 0, "{errors}");
    // Two tasks pass 20 a second.
    assert_eq!(fixed, two_slow_steps(2), "{errors}");
    assert_eq!(run("check", &fixed).0, 0);
    assert_eq!(run("fix", &fixed).1, fixed);
}

/// Those of each of `flows`, side by side in one.
fn side_by_side(flows: &[Value]) -> String {
    let mut all =
        json!({ "identifier": "root", "processors": [], "connections": [], "funnels": [] });
    for (at, flow) in flows.iter().enumerate() {
        let mut text = flow["flowContents"].to_string();
        for id in ["make", "one", "two", "end"] {
            text = text.replace(&format!("{id}\""), &format!("{id} {at}\""));
        }
        let flow: Value = serde_json::from_str(&text).unwrap();
        for list in ["processors", "connections", "funnels"] {
            let parts = flow[list].as_array().cloned().unwrap_or_default();
            all[list].as_array_mut().unwrap().extend(parts);
        }
    }
    json!({ "flowContents": all }).to_string()
}

fn dead_end() -> Value {
    let mut flow: Value = serde_json::from_str(&two_slow_steps(2)).unwrap();
    flow["flowContents"]["funnels"] = json!([{ "identifier": "end" }]);
    flow["flowContents"]["connections"][1]["destination"]["id"] = "end".into();
    flow["flowContents"]["processors"]
        .as_array_mut()
        .unwrap()
        .pop();
    flow
}

#[test]
fn fix_fails_whenever_check_would_still_fail_on_what_it_prints() {
    let run = |command, flow: &str| {
        headroom(&[command, "-", "--for", "2 mins", "--threads", "200"], flow)
    };
    let [slow, cured] = [1, 2].map(|it| two_slow_steps(it).parse::<Value>().unwrap());
    let (code, fixed, errors) = run("fix", &side_by_side(&[slow.clone(), dead_end()]));
    assert_eq!(
        (code, fixed),
        (1, side_by_side(&[cured.clone(), dead_end()]))
    );
    assert!(errors.contains("so it remains"), "{errors}");

    // A diagnosis tries five faults, and there are four rounds.
    let (code, fixed, errors) = run("fix", &side_by_side(&vec![slow.clone(); 6]));
    assert_eq!(
        (code, fixed),
        (0, side_by_side(&vec![cured; 6])),
        "{errors}"
    );
    let (code, fixed, errors) = run("fix", &side_by_side(&vec![slow; 11]));
    assert!(
        code == 1 && errors.contains("Run the command again"),
        "{errors}"
    );
    assert_eq!(run("fix", &fixed).0, 0);
}

#[test]
fn fix_names_a_new_merge_where_no_setting_helps() {
    let mut flow = Document::new("Inserts");
    flow.add_processor("make", "GenerateFlowFile");
    flow.add_processor("put", "PutDatabaseRecord");
    flow.connect("queue", "make", "success", "put");
    let server = flow.add_limit("database", LimitKind::Server, &["put"]);
    (flow.set(&server, &LimitKind::Server.capacity_field().key(), "1")).unwrap();
    for (owner, field, value) in [
        ("make", "runSchedule", "50 ms"),
        ("put", "serviceTime", "100 ms"),
        ("put", "concurrentTasks", "2"),
        ("queue", "objectThreshold", "200"),
    ] {
        flow.set(&owner.into(), &field.into(), value).unwrap();
    }
    let (code, output, errors) = headroom(&["fix", "-", "--for", "5 mins"], &file::compact(&flow));
    assert_eq!((code, &*output), (1, ""));
    assert!(errors.contains("Add a MergeRecord"), "{errors}");
}

#[test]
fn a_link_of_another_model_is_run_with_a_warning() {
    let mut link = Link::new(Document::new("Empty"), Period::ZERO);
    let errors = |link: &Link| {
        let (code, _, errors) = headroom(&["run", &format!("#{}", link.fragment())], "");
        assert_eq!(code, 0);
        errors
    };
    assert_eq!(errors(&link), "");
    link.model = "0.1.0".into();
    assert!(errors(&link).contains("made with version 0.1.0"));
}

#[test]
fn fix_prints_nothing_where_no_setting_helps() {
    let flow = dead_end();
    let (code, output, errors) = headroom(&["fix", "-", "--for", "5 mins"], &flow.to_string());
    assert_eq!((code, &*output), (1, ""), "{errors}");
    assert!(
        errors.contains("No setting is expected to cure"),
        "{errors}"
    );
}
