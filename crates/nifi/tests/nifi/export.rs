//! An exported scenario, imported again, runs at the same rates.

use headroom_flow::{Document, Index, RunState, file, problems};
use headroom_nifi::{Omission, changes, export, read_flow};
use headroom_text::Lang;
use serde_json::Value;

use crate::support::{entered, find, fixture, json, run, trouble};

fn round_trip(document: &Document, seconds: u64) {
    let mut again = read_flow(export(document).json.as_bytes())
        .unwrap()
        .document;
    again.cluster = document.cluster.clone();
    let index = Index::new(&again);
    for (at, component) in again.components.iter().enumerate() {
        assert_eq!(problems(&again, &index, at), [], "{}", component.name);
    }
    let (ours, theirs) = (run(document, seconds), run(&again, seconds));
    for connection in &document.connections {
        let id = connection.id.as_str();
        let (expected, got) = (entered(&ours, id) as f64, entered(&theirs, id) as f64);
        // Draws differ, and each added stage holds up to 100.
        assert!(
            (got - expected).abs() <= 0.02 * expected + 4.0 * expected.sqrt(),
            "{}, {id}: {got} for {expected}",
            document.root().name
        );
    }
}

fn line(step: &str, settings: &[(&str, &str, &str)]) -> Document {
    let mut document = Document::new(step);
    for (name, type_name) in [
        ("source", "ListenHTTP"),
        ("step", step),
        ("sink", "LogAttribute"),
    ] {
        document.add_processor(name, type_name);
    }
    document.connect("in", "source", "success", "step");
    let ways = document
        .component(&"step".into())
        .unwrap()
        .processor
        .clone()
        .unwrap()
        .relationships;
    let rules = ["a", "b", "c"]
        .map(String::from)
        .into_iter()
        .filter(|_| step == "RouteOnAttribute");
    for name in ways.into_iter().chain(rules) {
        document.connect(&name, "step", &name, "sink");
    }
    document
        .set(&"source".into(), &"arrivalRate".into(), "40")
        .unwrap();
    settings.iter().for_each(|(owner, key, value)| {
        document
            .set(&(*owner).into(), &(*key).into(), value)
            .unwrap()
    });
    document
}

#[test]
fn arrivals_of_any_rate_become_a_schedule() {
    for rate in ["0.3", "2.5", "1500"] {
        round_trip(
            &line("UpdateAttribute", &[("source", "arrivalRate", rate)]),
            200,
        );
    }
}

#[test]
fn a_slow_step_keeps_its_capacity() {
    round_trip(
        &line(
            "PutDatabaseRecord",
            &[
                ("step", "serviceTime", "100 ms"),
                ("step", "concurrentTasks", "2"),
            ],
        ),
        900,
    );
    round_trip(
        &line(
            "ConvertRecord",
            &[
                ("source", "arrivalRate", "1000"),
                ("step", "serviceTime", "1.5 ms"),
            ],
        ),
        100,
    );
    round_trip(&line("PutSQL", &[("step", "runSchedule", "5 sec")]), 900);
}

#[test]
fn failures_shares_parts_and_bins_are_reproduced() {
    round_trip(
        &line(
            "InvokeHTTP",
            &[
                ("step", "failureRate", "0.3"),
                ("step", "onFailure", "route"),
                ("step", "serviceTime", "5 ms"),
            ],
        ),
        300,
    );
    round_trip(
        &line(
            "PutFile",
            &[
                ("step", "failureRate", "0.15"),
                ("step", "onFailure", "route"),
            ],
        ),
        300,
    );
    round_trip(
        &line(
            "RouteOnAttribute",
            &[
                ("step", "share:a", "0.5"),
                ("step", "share:b", "0.125"),
                ("step", "share:unmatched", "0.375"),
            ],
        ),
        300,
    );
    round_trip(
        &line(
            "RouteOnAttribute",
            &[
                ("step", "copies", "true"),
                ("step", "share:a", "1"),
                ("step", "share:b", "0.5"),
                ("step", "share:c", "2"),
            ],
        ),
        300,
    );
    round_trip(&line("SplitJson", &[("step", "parts", "7")]), 300);
    round_trip(
        &line(
            "MergeRecord",
            &[
                ("source", "records", "10"),
                ("step", "property:Minimum Number of Records", "1000"),
            ],
        ),
        300,
    );
}

#[test]
fn the_bundled_scenarios_survive_the_trip() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../public/scenarios");
    for entry in std::fs::read_dir(folder).unwrap() {
        let mut document =
            file::read(&std::fs::read_to_string(entry.unwrap().path()).unwrap()).unwrap();
        document.script.clear();
        let beyond_stock = [Omission::Stopped, Omission::Penalty, Omission::Backlog];
        if !export(&document)
            .omissions
            .iter()
            .any(|it| beyond_stock.contains(it))
        {
            round_trip(&document, 600);
        }
    }
}

#[headroom_shared::test]
fn a_definition_has_every_field_of_one_that_nifi_accepted() {
    let path = headroom_shared::path("nifi/observed/files/least-upload.json");
    let accepted = json(&path);
    let ours: Value = serde_json::from_str(&export(&line("PutFile", &[])).json).unwrap();
    for list in ["processors", "connections"] {
        for (key, value) in accepted["flowContents"][list][0].as_object().unwrap() {
            for item in ours["flowContents"][list].as_array().unwrap() {
                assert_eq!(
                    std::mem::discriminant(&item[key]),
                    std::mem::discriminant(value),
                    "{key}"
                );
            }
        }
    }
}

#[test]
fn a_quartz_schedule_is_written_as_spring_takes_it() {
    for (quartz, spring, whole) in [
        ("0 0 9 ? * 2-6 *", "0 0 9 ? * 1-5", true),
        ("0 0/15 22-6 * * ?", "0 0/15 0-6,22-23 * * ?", true),
        ("0 0 9 ? NOV-FEB FRI-MON", "0 0 9 ? 1-2,11-12 0-1,5-6", true),
        ("0 0 9 ? * L", "0 0 9 ? * 6", true),
        ("0 0 9 ? * 6#3", "0 0 9 ? * 5#3", true),
        ("0 0 9 L-3W * ?", "0 0 9 L-3 * ?", false),
        ("0 0 9 1 1 ? 2030", "0 0 9 1 1 ?", false),
    ] {
        let settings = [
            ("source", "arrivals", "false"),
            ("source", "schedulingStrategy", "CRON_DRIVEN"),
            ("source", "cronDialect", "QUARTZ"),
            ("source", "cron", quartz),
        ];
        let exported = export(&line("PutFile", &settings));
        let json: Value = serde_json::from_str(&exported.json).unwrap();
        assert_eq!(find(&json, "schedulingPeriod")[0], spring);
        assert_eq!(!exported.omissions.contains(&Omission::Cron), whole);
    }
}

/// The values that an export gives to the property with this key.
fn written(document: &Document, key: &str) -> Vec<Value> {
    let json: Value = serde_json::from_str(&export(document).json).unwrap();
    find(&json, key).into_iter().cloned().collect()
}

#[test]
fn properties_have_the_keys_and_the_values_that_every_nifi_2_takes() {
    let merge = line("MergeRecord", &[("step", "property:Max Bin Age", "500 ms")]);
    assert_eq!(written(&merge, "Maximum number of Bins"), ["10"]);
    assert_eq!(written(&merge, "Max Bin Age"), ["1 sec"]);

    let settings = [
        ("step", "property:Maximum Retries", "7"),
        ("step", "property:Penalize Retries", "false"),
    ];
    let retry = line("RetryFlowFile", &settings);
    assert_eq!(written(&retry, "maximum-retries"), ["7"]);
    assert_eq!(written(&retry, "penalize-retries"), ["false"]);
}

#[test]
fn a_throttle_whose_rate_was_assumed_is_valid_in_nifi() {
    // 100 a second, for a minute.
    let document = trouble("controlrate-parameter");
    assert_eq!(written(&document, "Maximum Rate"), ["6000"]);
}

#[test]
fn only_what_can_be_set_in_nifi_is_listed_as_a_change() {
    let before = read_flow(fixture("orders.json").as_bytes())
        .unwrap()
        .document;
    let mut after = before.clone();
    for (owner, key, value) in [
        ("put", "concurrentTasks", "6"),
        ("put", "serviceTime", "1 sec"),
        ("through", "objectThreshold", "50"),
        ("root", "threads", "20"),
    ] {
        after.set(&owner.into(), &key.into(), value).unwrap();
    }
    after.set_state(&"gen".into(), RunState::Stopped);
    let lines = changes(&before, &after, Lang::En);
    assert_eq!(
        lines,
        [
            "Orders: Maximum Timer Driven Thread Count from 10 to 20",
            "Orders › Заказы <new> & old: State from RUNNING to STOPPED",
            "Orders › Store: Concurrent Tasks from 3 to 6",
            "Orders › Gate › in → out: Back Pressure Object Threshold from 10000 to 50",
        ]
    );
}
