//! What a file says of where its flow and its figures came from.

use headroom_flow::{Document, Figure, Origin, Period, Time, file};
use serde_json::{Value, json};

/// A version 1 file with one router, whose `processor` has these keys too.
fn version_1(id: &str, extra: Value, script: Value) -> Document {
    let mut processor = json!({ "type": "Router", "relationships": ["x", "y"] });
    (processor.as_object_mut().unwrap()).extend(extra.as_object().unwrap().clone());
    let text = json!({
        "headroom": 1, "seed": 1, "startMillis": 0, "groups": [{ "id": "root", "name": "" }], "connections": [],
        "components": [{ "id": id, "group": "root", "position": { "x": 0, "y": 0 }, "processor": processor }],
        "script": script,
    });
    file::read(&text.to_string()).unwrap()
}

fn origins(document: &Document) -> [Origin; 2] {
    let workload = &document.components[0].processor.as_ref().unwrap().workload;
    [Figure::ServiceTime, Figure::Arrivals].map(|it| workload.origin(it))
}

#[test]
fn a_figure_typed_into_a_version_1_scenario_counts_as_entered() {
    let with = |workload| origins(&version_1("a", json!({ "workload": workload }), json!([])));
    assert_eq!(
        with(json!({ "serviceTime": "5 ms", "arrivals": { "rate": 500 } })),
        [Origin::Entered; 2]
    );
    // As version 1 wrote a new processor, and as a file that gives nothing.
    assert_eq!(
        with(json!({ "serviceTime": "5 ms", "taskTime": "0.035 ms", "arrivals": { "rate": 1 } })),
        [Origin::Assumed; 2]
    );
    assert_eq!(with(json!({})), [Origin::Assumed; 2]);
}

#[test]
fn a_version_1_import_is_known_by_its_versions_or_its_ids_and_keeps_its_guesses() {
    let workload = json!({ "serviceTime": "0.7 ms", "arrivals": { "rate": 0.2 } });
    for (id, version) in [
        ("a", "1.28.1"),
        ("0156d4b8-0158-1000-5a43-9a2f4d7c1e00", ""),
    ] {
        let document = version_1(
            id,
            json!({ "version": version, "workload": workload }),
            json!([]),
        );
        assert_eq!(
            (document.is_imported(), origins(&document)),
            (true, [Origin::Assumed; 2])
        );
    }
    assert!(!version_1("a", json!({}), json!([])).is_imported());
}

#[test]
fn a_timed_share_of_version_1_still_leaves_the_others_alone() {
    let script = json!([{ "at": "1 min", "target": "a", "action": { "set": { "field": "share:y", "value": "2" } } }]);
    let document = version_1("a", json!({ "workload": { "shares": { "x": 1 } } }), script);
    let later = file::read(&file::write(&document)).unwrap().at(Time::NEVER);
    let shares = later.components[0].processor.as_ref().unwrap().shares();
    assert_eq!(shares, [("x".into(), 1.0), ("y".into(), 2.0)]);
}

#[test]
fn an_assumed_figure_stays_assumed_in_a_file_until_it_is_typed_over() {
    let mut document = Document::new("");
    let id = document.add_processor("a", "ConsumeKafka");
    let processor = document.component_mut(&id).unwrap().processor.as_mut();
    processor.unwrap().workload.service_time = Period::from_millis(37);
    let text = file::write(&document);
    assert_eq!(file::read(&text).unwrap(), document);
    let typed = text.replace(r#""serviceTime": "37 ms","#, r#""serviceTime": "40 ms","#);
    assert_eq!(
        origins(&file::read(&typed).unwrap()),
        [Origin::Entered, Origin::Assumed]
    );
}

#[test]
fn a_type_that_version_1_did_not_know_keeps_a_batch_that_was_given_to_it() {
    for (type_name, stored, batch) in [
        ("PutSFTP", 7, 7),
        ("GetSQS", 3, 3),
        // Those that were only assumed give way to NiFi's defaults.
        ("PutSFTP", 1, 500),
        ("GetSFTP", 10, 100),
        // Its property has always decided.
        ("GetFile", 1, 10),
    ] {
        let extra = json!({ "type": type_name, "workload": { "batch": stored } });
        let document = version_1("a", extra, json!([]));
        let processor = document.components[0].processor.as_ref().unwrap();
        assert_eq!(processor.batch(), batch, "{type_name}");
    }

    let set = json!({ "set": { "field": "batch", "value": "40" } });
    let script = json!([{ "at": "1 min", "target": "a", "action": set }]);
    let document = version_1("a", json!({ "type": "PutSFTP" }), script);
    let later = document.at(Time::from_secs(61));
    assert_eq!(later.components[0].processor.as_ref().unwrap().batch(), 40);
}

#[test]
fn a_type_that_has_become_a_split_does_not_multiply_what_was_measured() {
    let measured = json!({ "shares": { "x": 4 }, "origins": { "routing": "measured" } });
    for (type_name, workload, parts) in [
        ("SegmentContent", measured.clone(), 1.0),
        ("SegmentContent", json!({}), 10.0),
        ("ConvertJSONToSQL", json!({}), 1.0),
        ("SplitXml", measured, 10.0),
    ] {
        let extra = json!({ "type": type_name, "workload": workload });
        let document = version_1("a", extra, json!([]));
        let processor = document.components[0].processor.as_ref().unwrap();
        assert_eq!(processor.workload.parts, parts, "{type_name}");
    }
}
