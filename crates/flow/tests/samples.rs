//! What each format version has saved must go on opening, and mean the same.

use headroom_flow::{Bytes, Document, Period, edit::Command, file, link::Link};
use serde_json::Value;

const FILE: &str = include_str!("samples/version-1.headroom.json");
const LINK: &str = include_str!("samples/version-1.link.txt");
const FILE_2: &str = include_str!("samples/version-2.headroom.json");
const LINK_2: &str = include_str!("samples/version-2.link.txt");
const ALERT: &str = include_str!("samples/version-2-alert.headroom.json");
const SPEED: &str = include_str!("samples/version-2-speed.headroom.json");
/// One file can name only one of these.
const SOURCE_FORMATS: &str = r#"["registry-snapshot", "canvas-copy", "flow-json", "flow-xml", "template-xml", "unrecorded"]"#;

/// Fails at the first value of `stored` that `opened` lacks or holds otherwise.
fn assert_kept(stored: &Value, opened: &Value, path: &str) {
    match stored {
        Value::Object(keys) => keys
            .iter()
            .for_each(|(key, it)| assert_kept(it, &opened[key], &format!("{path}/{key}"))),
        Value::Array(items) => (items.iter().enumerate())
            .for_each(|(at, it)| assert_kept(it, &opened[at], &format!("{path}/{at}"))),
        Value::Number(number) => assert_eq!(number.as_f64(), opened.as_f64(), "{path}"),
        _ => assert_eq!(stored, opened, "{path}"),
    }
}

fn assert_holds_the_sample(document: &Document) {
    let opened = serde_json::from_str(&file::write(document)).unwrap();
    let stored = FILE.replace("\"headroom\": 1", "\"headroom\": 2");
    let stored = stored.replace(r#""answers": [0]"#, r#""answers": {"0": 0}"#);
    assert_kept(&serde_json::from_str(&stored).unwrap(), &opened, "");
}

#[test]
fn the_version_1_file_opens_with_every_value() {
    assert_holds_the_sample(&file::read(FILE).unwrap());
}

#[test]
fn the_version_1_link_opens_with_every_value() {
    let link = Link::read(LINK).unwrap();
    assert_holds_the_sample(&link.document);
    assert_eq!(link.playhead, Period::from_millis(90_250));
    assert_eq!(link.model, "0.1.0");
    assert_eq!(link.ghost.unwrap().root().name, "Before");
}

#[test]
fn the_version_2_file_and_link_open_with_every_value() {
    let formats: Vec<String> = serde_json::from_str(SOURCE_FORMATS).unwrap();
    let files = formats
        .iter()
        .map(|it| FILE_2.replace("flow-definition", it));
    let files = files.chain([ALERT.into(), SPEED.into()]);
    let opened = files.map(|text| (file::read(&text).unwrap(), text));
    for (document, text) in opened.chain([(Link::read(LINK_2).unwrap().document, FILE_2.into())]) {
        let [stored, opened] =
            [text, file::write(&document)].map(|it| serde_json::from_str(&it).unwrap());
        assert_kept(&stored, &opened, "");
    }
}

#[test]
fn an_attempt_that_is_not_allowed_does_not_cost_the_flow() {
    let opened = Link::read(LINK).unwrap().document;
    let repair = Command::Lesson(opened.lesson_repair().unwrap());
    let repaired = opened.edit(&repair).unwrap().document;
    assert_eq!(
        repaired,
        Document {
            lesson: None,
            ..opened
        }
    );
    assert_eq!(repaired.lesson_repair(), None);
}

#[test]
fn what_a_version_1_file_leaves_out_keeps_its_meaning() {
    let document = file::read(FILE).unwrap();
    for (owner, key, value) in [
        ("plain", "schedulingStrategy", "TIMER_DRIVEN"),
        ("plain", "runSchedule", "0 sec"),
        ("plain", "concurrentTasks", "1"),
        ("plain", "penaltyDuration", "30 sec"),
        ("plain", "yieldDuration", "1 sec"),
        ("plain", "serviceTime", "1 ms"),
        ("plain", "serviceSpread", "fixed"),
        ("b", "expiration", "0 sec"),
    ] {
        let field = document.field(&owner.into(), &key.into());
        assert_eq!(field.map(|it| it.value).as_deref(), Some(value), "{key}");
    }
    let wave = document.component(&"wave".into()).unwrap();
    let workload = &wave.processor.as_ref().unwrap().workload;
    let arrivals = workload.arrivals.as_ref().unwrap();
    assert_eq!((workload.batch, workload.size), (1, Bytes(1024)));
    assert_eq!((arrivals.rate, arrivals.peak_rate), (1.0, 10.0));
    assert_eq!(arrivals.period, Period::from_secs(600));
}

#[test]
fn the_example_in_the_manual_opens() {
    let manual = include_str!("../../../docs/files.md");
    let (_, example) = manual.split_once("```json").unwrap();
    let document = file::read(example.split("```").next().unwrap()).unwrap();
    assert_eq!(document.root().name, "Jam");
}

#[cfg(feature = "schema")]
#[test]
fn the_samples_use_every_key_and_every_choice() {
    fn names(schema: &Value, found: &mut Vec<String>) {
        let keys = schema["properties"].as_object().into_iter();
        let keys = keys.filter(|_| schema["type"] == "object");
        found.extend(keys.flat_map(|it| it.keys().cloned()));
        // The first choice is the default, which files leave out.
        let choices = schema["enum"].as_array().into_iter().flatten().skip(1);
        found.extend(choices.filter_map(|it| it.as_str().map(String::from)));
        match schema {
            Value::Object(parts) => parts.values().for_each(|it| names(it, found)),
            Value::Array(parts) => parts.iter().for_each(|it| names(it, found)),
            _ => {}
        }
    }
    let schema: Value = serde_json::from_str(&file::schema()).unwrap();
    let mut found = Vec::new();
    names(&schema, &mut found);
    assert!(found.contains(&"objectThreshold".into()));
    let stored = [FILE, FILE_2, ALERT, SPEED, SOURCE_FORMATS].concat();
    found.retain(|name| name != "$schema" && !stored.contains(&format!("\"{name}\"")));
    assert_eq!(found, [""; 0], "these are in no stored sample");
}
