//! The scenario file and the share link.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use headroom_flow::{
    Action, Damage, Document, Entry, Period,
    file::{self, Fault, OpenError},
    link::{self, Link},
};

fn flow() -> Document {
    let mut flow = Document::new("Заказы {\"a\": [1, 2]} \\");
    flow.add_processor("make", "GenerateFlowFile");
    flow.add_processor("log", "LogAttribute");
    flow.connect("queue", "make", "success", "log");
    flow.schedule(Entry {
        at: Period::from_secs(90),
        target: "queue".into(),
        action: Action::Empty,
    });
    flow
}

/// The fault after an edit by hand, which must be reported on the line of the edit.
fn fault_after(from: &str, to: &str) -> Fault {
    let text = file::write(&flow());
    let edited = text.lines().position(|line| line.contains(from)).unwrap() + 1;
    match file::read(&text.replacen(from, to, 1)) {
        Err(OpenError::Unreadable { line, fault, .. }) if line == edited => fault,
        other => panic!("expected a fault on line {edited}, got {other:?}"),
    }
}

#[test]
fn a_file_opens_as_it_was_saved() {
    let text = file::write(&flow());
    assert!(text.starts_with("{\n  \"headroom\": 2,\n"), "{text}");
    assert!(text.contains("\"position\": {\"x\": 0.0, \"y\": 248.0}"));
    assert_eq!(file::read(&text), Ok(flow()));
}

#[test]
fn a_file_opens_after_an_editor_or_a_key_sorter_has_saved_it() {
    let text = file::write(&flow());
    let sorted = serde_json::from_str::<serde_json::Value>(&text).unwrap();
    for text in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        sorted.to_string(),
        text.replacen('{', r#"{"$schema": "scenario.schema.json","#, 1),
    ] {
        assert_eq!(file::read(&text), Ok(flow()));
    }
}

#[test]
fn other_json_is_not_a_scenario() {
    for text in ["", "[]", "<xml/>", r#"{"flowContents": {"headroom": 1}}"#] {
        assert!(!file::is_scenario(text));
        assert_eq!(file::read(text), Err(OpenError::NotAScenario));
    }
}

#[test]
fn a_newer_file_is_told_from_a_damaged_one() {
    let text = r#"{"novelty": [1], "headroom": 3}"#;
    assert_eq!(file::read(text), Err(OpenError::Newer(3)));
}

#[test]
fn a_slip_is_named_with_its_line() {
    assert_eq!(
        fault_after("\"objectThreshold\"", "\"objectTreshold\""),
        Fault::UnknownName("objectTreshold".into())
    );
    assert_eq!(
        fault_after("\"90 sec\"", "\"1,5 mins\""),
        bad("1,5 mins", "comma")
    );
    assert_eq!(
        fault_after(
            "\"sizeThreshold\": \"1 GB\"",
            "\"sizeThreshold\": \"1 GiB\""
        ),
        bad("1 GiB", "size-unit")
    );
    assert_eq!(
        fault_after("\"at\": \"90 sec\", ", ""),
        Fault::MissingKey("at".into())
    );
    assert_eq!(
        fault_after("\"seed\": 1,", "\"seed\": 1, \"seed\": 2,"),
        Fault::RepeatedKey("seed".into())
    );
    assert_eq!(
        fault_after("\"seed\": 1", "\"seed\": \"1\""),
        Fault::WrongType
    );
    assert_eq!(fault_after("\"seed\":", "\"seed\"="), Fault::Syntax);
}

#[test]
fn a_column_counts_characters() {
    let error = file::read(r#"{"headroom":1,"settings":{"model":"Щи"?"#);
    assert!(matches!(
        error,
        Err(OpenError::Unreadable { column: 39, .. })
    ));
}

#[test]
fn a_file_cut_off_says_so() {
    let text = file::write(&flow());
    let error = file::read(&text[..text.find("\"connections\"").unwrap()]);
    assert!(matches!(
        error,
        Err(OpenError::Unreadable {
            fault: Fault::CutOff,
            ..
        })
    ));
}

#[test]
fn a_connection_to_nothing_is_damage() {
    let text = file::write(&flow()).replace("\"destination\": \"log\"", "\"destination\": \"lg\"");
    let missing = Damage::Missing("queue".into(), "lg".into());
    assert_eq!(file::read(&text), Err(OpenError::Damaged(missing)));
}

#[test]
fn a_link_holds_the_run_the_playhead_and_the_ghost() {
    for nanos in [0, 1, 100_000_000_000, 90_500_000_000, u64::MAX] {
        let link = Link {
            ghost: (nanos > 1).then(|| Document::new("before")),
            ..Link::new(flow(), Period::from_nanos(nanos))
        };
        assert_eq!(Link::read(&link.fragment()), Ok(link));
    }
}

#[test]
fn a_link_survives_a_sentence_and_a_mail_program() {
    let link = Link::new(flow(), Period::from_secs(5));
    let fragment = link.fragment();
    let (head, tail) = fragment.split_at(70);
    for address in [
        format!("https://example.org/sim/?lang=ru#{fragment})."),
        format!("#{head}\r\n {tail}\n"),
        format!("#{head}%20{tail}"),
    ] {
        assert_eq!(Link::read(&address).as_ref(), Ok(&link));
    }
    assert_eq!(
        Link::read("https://example.org/#top"),
        Err(OpenError::NotALink)
    );
}

#[test]
fn a_link_cut_off_anywhere_says_so() {
    let fragment = Link::new(flow(), Period::from_secs(5)).fragment();
    for length in "run/".len()..fragment.len() {
        let opened = Link::read(&fragment[..length]);
        assert_eq!(opened, Err(OpenError::LinkCutOff), "{length}");
    }
}

#[test]
fn a_changed_letter_never_opens_another_flow() {
    let fragment = Link::new(flow(), Period::ZERO).fragment();
    for at in fragment.rfind('/').unwrap() + 1..fragment.len() {
        let mut changed = fragment.clone();
        changed.replace_range(at..=at, if &fragment[at..=at] == "A" { "B" } else { "A" });
        assert!(Link::read(&changed).map_or(true, |link| link.document == flow()));
    }
}

#[test]
fn a_newer_link_says_so_whatever_follows() {
    assert_eq!(Link::read("#run/3/else"), Err(OpenError::Newer(3)));
}

#[test]
fn a_link_that_inflates_past_the_limit_is_refused() {
    let spaces = vec![b' '; link::MAX_INFLATED + 1];
    let payload = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&spaces, 1));
    let opened = Link::read(&format!("run/1/0.1.0/0/{payload}"));
    assert_eq!(opened, Err(OpenError::LinkTooLarge));
}

#[cfg(feature = "schema")]
#[test]
fn the_published_schema_is_current() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../public/scenario.schema.json"
    );
    if std::env::var_os("HEADROOM_WRITE_SCHEMA").is_some() {
        std::fs::write(path, file::schema()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == file::schema(),
        "run `HEADROOM_WRITE_SCHEMA=1 cargo test -p headroom-flow --features schema --test keeping`"
    );
}

fn bad(text: &str, code: &str) -> Fault {
    Fault::BadValue {
        text: text.into(),
        code: code.into(),
        limit: "0".into(),
    }
}

#[test]
fn a_bookmarked_change_to_what_was_deleted_leaves_a_lesson_readable() {
    let lesson = r#"{"headroom": 1, "seed": 1, "startMillis": 0, "groups": [{"id": "root", "name": ""}],
        "components": [], "connections": [],
        "lesson": {"steps": [{"controls": [{"target": "gone", "touch": "empty"}]}]}}"#;
    let bookmark = r#"[{}, [{"at": "0 sec", "target": "gone", "action": "empty"}]]"#;
    let resumed = file::read(lesson).unwrap().resumed(bookmark).unwrap();
    assert_eq!(file::read(&file::write(&resumed)), Ok(resumed));
}
