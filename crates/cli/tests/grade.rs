//! `headroom grade`, on a lesson of the course and on the example in `docs/authoring.md`.

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
    process::Command,
    sync::Arc,
};

use headroom_flow::{Action, Document, Period, file, lesson::Progress, link::Link};
use serde_json::{Value, json};

const LESSON: &str = include_str!("../../../public/lessons/fast-and-slow.json");
const GUIDE: &str = include_str!("../../../docs/authoring.md");
const TEACHING: &str = include_str!("../../../docs/teaching.md");
const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");

fn snippet(page: &'static str, language: &str) -> &'static str {
    let (_, rest) = page.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

fn attempt(original: &Document, threshold: &str) -> Document {
    let mut progress = Progress::default();
    progress.go_to(original.lesson.as_ref().unwrap().steps.len());
    progress.choose(0, 0);
    let (field, value) = ("objectThreshold".into(), threshold.into());
    let open = original.begun().with_progress(progress);
    let action = Action::Set { field, value };
    (open.change_as_learner(&"queue".into(), action, Period::ZERO)).unwrap()
}

fn link(document: &Document) -> String {
    let fragment = Link::new(document.clone(), Period::ZERO).fragment();
    format!("https://example.org/headroom/?lang=ru#{fragment}")
}

fn headroom(args: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_headroom"));
    let output = command.args(args).current_dir(FOLDER).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    (output.status.code().unwrap(), text)
}

fn graded(document: &Document) -> (i32, Value) {
    let (code, text) = headroom(&["grade", &link(document), "--json"]);
    (code, serde_json::from_str(&text).unwrap())
}

#[test]
fn a_solution_passes_and_a_wrong_fix_fails() {
    let original = file::read(LESSON).unwrap();
    let (code, report) = graded(&attempt(&original, "1000"));
    // The goal's three points, of six.
    assert_eq!((code, &report["score"]), (0, &json!(50)));
    assert_eq!(report["verified"], true);
    assert_eq!(report["goals"][0]["met"], true);

    let wrong = attempt(&original, "10000");
    let (code, report) = graded(&wrong);
    assert_eq!((code, &report["goals"][0]["met"]), (1, &json!(false)));
    let (_, text) = headroom(&["grade", &link(&wrong), "--lang", "ru"]);
    assert!(text.contains("[не выполнено] Задайте предел"), "{text}");
}

#[test]
fn a_link_that_holds_only_the_difference_serves_as_the_lesson() {
    use headroom_flow::lesson::{Item, List};

    let base = file::read(LESSON).unwrap();
    let mut own = base.clone();
    Arc::make_mut(own.lesson.as_mut().unwrap()).id = "mine".into();
    let (title, items) = (String::new(), vec![Item::new(&own, Some(&base))]);
    let lesson = format!("https://example.org/#{}", List { title, items }.fragment());
    let graded = |work| headroom(&["grade", &link(&attempt(work, "1000")), "--lesson", &lesson]).0;
    assert_eq!([graded(&own), graded(&base)], [0, 1]);
}

#[test]
fn the_address_bar_is_not_a_learners_link() {
    let address = "https://example.org/headroom/?lesson=upstream";
    let mut command = Command::new(env!("CARGO_BIN_EXE_headroom"));
    let output = command.args(["grade", address]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Share"));
}

#[test]
fn a_faster_consumer_is_refused_wherever_it_is_hidden() {
    let original = file::read(LESSON).unwrap();
    let faster = |mut document: Document| {
        (document.set(&"upload".into(), &"serviceTime".into(), "1 ms")).unwrap();
        document
    };
    let mut renamed = faster(original.clone());
    Arc::make_mut(renamed.lesson.as_mut().unwrap()).id = "mine".into();
    for (document, reason) in [
        (faster(attempt(&original, "10000")), "flow-altered"),
        (attempt(&faster(original), "10000"), "lesson-altered"),
        (attempt(&renamed, "10000"), "lesson-altered"),
    ] {
        let (code, report) = graded(&document);
        assert_eq!((code, &report["refused"]["code"]), (1, &json!(reason)));
        assert_eq!(report["goals"][0]["met"], false);
        assert_eq!(report["score"], 0);
    }
}

#[test]
fn the_guides_lesson_is_graded_by_its_commands() {
    let mut original = file::read(LESSON).unwrap();
    original.lesson = serde_json::from_str(snippet(GUIDE, "json")).unwrap();
    let write = |name, text: String| fs::write(Path::new(FOLDER).join(name), text).unwrap();
    write("my-lesson.headroom.json", file::write(&original));

    let mut easier = original.clone();
    (easier.set(&"read".into(), &"arrivalRate".into(), "10")).unwrap();
    for (text, expected) in [
        (link(&attempt(&original, "400")), 0),
        (
            format!("\u{feff}{}\r\n", link(&attempt(&original, "400"))),
            0,
        ),
        (file::write(&attempt(&original, "400")), 0),
        (link(&attempt(&original, "600")), 1),
        (link(&attempt(&easier, "600")), 1),
        (link(&original), 2),
        (link(&attempt(&original, "400"))[..200].into(), 2),
    ] {
        write("handed-in.txt", text);
        for line in snippet(TEACHING, "sh").lines() {
            let args: Vec<_> = line.split(' ').skip(1).collect();
            assert_eq!(headroom(&args).0, expected, "{line}");
        }
    }
    let (code, report) = graded(&attempt(&original, "400"));
    assert_eq!((code, &report["verified"]), (0, &json!(false)));
}

#[test]
fn a_folder_is_marked_whole_whatever_is_wrong_with_one_file() {
    let (original, folder) = (file::read(LESSON).unwrap(), Path::new(FOLDER).join("class"));
    fs::create_dir_all(folder.join("late")).unwrap();
    let work = |name, threshold| attempt(&original, threshold).signed(name);
    let (anna, ben) = (link(&work("Anna", "1000")), work("=Ben", "10000"));
    let utf16 = format!("\u{feff}{anna}\r\n");
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes) in [
        ("anna.txt", &utf16[..]),
        ("cut.txt", &anna.as_bytes()[..200]),
        ("late/ben.json", file::write(&ben).as_bytes()),
        ("lesson.json", LESSON.as_bytes()),
        (".DS_Store", b"litter"),
    ] {
        fs::write(folder.join(name), bytes).unwrap();
    }
    let grade = |format: &[&str]| {
        headroom(&[&["grade", "class", "--lesson", "class/lesson.json"], format].concat())
    };
    let (code, text) = grade(&["--json"]);
    let report: Value = serde_json::from_str(&text).unwrap();
    let marks = report["handIns"].as_array().unwrap().iter();
    let marks = marks.map(|it| json!([it["learner"], it["passed"], it["values"][0]["value"]]));
    let expected = json!([["=Ben", false, "10000"], ["Anna", true, "1000"]]);
    assert_eq!((code, Value::from_iter(marks)), (2, expected));
    let [unread] = &report["unread"].as_array().unwrap()[..] else {
        panic!("{}", report["unread"])
    };
    assert!(unread["source"].as_str().unwrap().ends_with("cut.txt"));
    assert!(grade(&["--csv"]).1.contains("\r\n\"'=Ben\","));
    assert!(grade(&[]).1.contains("Passed: 1 of 2"));

    assert_eq!(headroom(&["grade", &anna, "class/anna.txt"]).0, 0);
    assert_eq!(headroom(&["grade", &anna, "class/late"]).0, 1);
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        (zip.start_file(*name, zip::write::SimpleFileOptions::default())).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_from_a_learning_platform_gives_each_learner_one_row() {
    let original = file::read(LESSON).unwrap();
    let work = |name| attempt(&original, "1000").signed(name);
    let online = format!(r#"<p><a href="{0}">{0}</a></p>"#, link(&work("Ben")));
    let word = format!("<w:t>{}</w:t>", link(&work("Dora")));
    let word = zip(&[
        ("[Content_Types].xml", b"<Types/>"),
        ("word/document.xml", word.as_bytes()),
    ]);
    let zipped = zip(&[("work.json", file::write(&work("Carl")).as_bytes())]);
    let all = zip(&[
        ("Анна_1_file/a.json", file::write(&work("Анна")).as_bytes()),
        ("Ben_2_onlinetext/onlinetext.html", online.as_bytes()),
        ("Carl_3_file/work.zip", &zipped),
        ("Dora_4_file/work.docx", &word),
        ("Eve_5_file/cut.zip", &zipped[..100]),
        ("Fay_6_file/deep.zip", &zip(&[("deeper.zip", &zipped)])),
        ("__MACOSX/._a.json", b"litter"),
    ]);
    fs::write(Path::new(FOLDER).join("all.zip"), all).unwrap();

    let (code, text) = headroom(&["grade", "all.zip", "--json"]);
    let report: Value = serde_json::from_str(&text).unwrap();
    let column = |list: &str, key: &str| {
        Value::from_iter((report[list].as_array().unwrap().iter()).map(|it| it[key].clone()))
    };
    assert_eq!(code, 2);
    assert_eq!(
        column("handIns", "learner"),
        json!(["Ben", "Carl", "Dora", "Анна"])
    );
    assert_eq!(column("handIns", "passed"), json!(vec![true; 4]));
    let unread = [
        "all.zip/Eve_5_file/cut.zip",
        "all.zip/Fay_6_file/deep.zip/deeper.zip",
    ];
    assert_eq!(column("unread", "source"), json!(unread));
}
