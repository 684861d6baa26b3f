//! A class on a lesson of two questions and a goal.

use std::sync::Arc;

use headroom_class::{Cause, Class, MAX_LINKS, Task, documents};
use headroom_engine::goals::grade;
use headroom_flow::{
    Action, Document, Period,
    file::{self, OpenError},
    lesson::{Answer, Handout, Lesson},
    link::Link,
};
use headroom_text::Lang;
use serde_json::json;

fn original() -> Document {
    let mut flow = file::read(include_str!("../../../public/lessons/fast-and-slow.json")).unwrap();
    let question = json!({"text": {"en": "Which?"}, "answer": 1,
        "choices": [{"en": "Less"}, {"en": "More"}, {"en": "Same", "ru": "Столько же"}]});
    let number = json!({"text": {"en": "When?"},
        "number": {"value": "40", "tolerance": "5", "unit": {"en": "seconds"}}});
    // Ten photos a second are left over, so only a threshold keeps two minutes of them under 600.
    let goal =
        json!({"until": "2 mins", "checks": [{"gauge": "queued", "of": "queue", "max": "600"}]});
    let controls = json!([{"target": "queue", "field": "objectThreshold"}]);
    let lesson = json!({"id": "ours", "title": {"en": "Ours"}, "steps": [
        {"question": question}, {"question": number}, {"controls": controls, "goal": goal}]});
    flow.lesson = serde_json::from_value(lesson).unwrap();
    flow
}

/// Each threshold is checked in turn.
fn work(lesson: &Document, name: &str, choice: u32, thresholds: &[&str]) -> Document {
    let mut work = lesson.begun_by(name);
    let mut progress = work.attempt().unwrap().1.progress.clone();
    progress.choose(0, choice);
    progress.give(1, Answer::Number { number: 43.0 });
    progress.go_to(3);
    for value in thresholds {
        let (field, value) = ("objectThreshold".into(), value.to_string());
        let open = work.with_progress(progress.clone());
        let action = Action::Set { field, value };
        work = (open.change_as_learner(&"queue".into(), action, Period::ZERO)).unwrap();
        progress.note_tried(&work.attempt().unwrap().1.changes);
    }
    work.with_progress(progress)
}

fn link(work: &Document) -> String {
    let fragment = Link::new(work.clone(), Period::ZERO).fragment();
    format!("https://example.org/run/1/#{fragment}")
}

/// Gives the number of runs that it took.
fn mark(class: &mut Class) -> usize {
    let replays = class.replays();
    for replay in &replays {
        class.judge(replay, Ok(grade(&replay.document)));
    }
    assert_eq!(class.unmarked(), 0);
    replays.len()
}

fn class_of(works: &[(&str, u32, &[&str])]) -> Class {
    let mut class = Class::default();
    class.add_own(&original());
    for (at, &(name, choice, values)) in works.iter().enumerate() {
        let work = work(&original(), name, choice, values);
        class.add(&format!("{at}.txt"), &link(&work));
    }
    class
}

#[test]
fn learners_stand_by_questions_and_goals() {
    let mut class = class_of(&[
        ("Dora", 2, &["5000", "5000", "900", "500"]),
        ("anna lee", 2, &["900"]),
        ("Carl", 2, &["500"]),
        ("Lee  Anna", 1, &["500"]),
        ("Ben", 0, &[]),
    ]);
    assert_eq!(mark(&mut class), 3, "500, 900 and no change");
    let sheets = class.sheets();
    let [sheet] = &sheets[..] else { panic!() };
    // Each answer is a point of five, and the goal three.
    let rows = sheet.rows.iter();
    let rows = rows.map(|it| {
        (
            it.work.name(),
            it.work.score().unwrap(),
            it.hand_ins,
            it.counts,
        )
    });
    let expected = [
        ("Ben", 20, 1, true),
        ("Carl", 80, 1, true),
        ("Dora", 80, 1, true),
        ("Lee Anna", 100, 2, true),
        ("anna lee", 20, 2, false),
    ];
    assert_eq!(
        Vec::from_iter(rows),
        expected.map(|it| (it.0.to_owned(), it.1, it.2, it.3))
    );
    let columns = sheet.columns.iter().map(|&it| (it.task, sheet.right(it)));
    let expected = [(Task::Question, 1), (Task::Question, 4), (Task::Goal, 3)];
    assert_eq!(
        (Vec::from_iter(columns), sheet.passed()),
        (expected.into(), 3)
    );

    let wrong = sheet.wrong_answers(sheet.columns[0], Lang::Ru);
    let wrong = wrong
        .iter()
        .map(|it| format!("{}: {}", it.words, it.learners.join(" ")));
    assert_eq!(
        Vec::from_iter(wrong),
        ["Столько же: Carl Dora", "Less: Ben"]
    );
    let dora = &sheet.rows[2];
    assert!(
        dora.work
            .tried(Lang::En)
            .ends_with("Object Threshold: 5000 → 900 → 500")
    );
    let json = dora.json(Lang::En);
    assert_eq!(
        json["questions"][0]["given"],
        json!({"choice": 2, "text": "Same"})
    );
    assert_eq!(
        json["questions"][1]["given"],
        json!({"number": 43.0, "text": "43 seconds"})
    );
    assert_eq!(json["values"][0]["value"], "500");
    assert_eq!(json["values"][0]["tried"], json!(["5000", "900"]));

    class.add("late.txt", &link(&work(&original(), "Eve", 1, &["900"])));
    assert_eq!(mark(&mut class), 0, "that run is known");
}

#[test]
fn work_without_a_name_is_nobody_elses() {
    let mut class = class_of(&[("", 1, &[]), ("", 1, &[])]);
    mark(&mut class);
    let names = Vec::from_iter(class.sheets()[0].counted().map(|it| it.name()));
    assert_eq!(names, ["0.txt", "1.txt"]);
}

#[test]
fn links_are_found_in_whatever_carries_them() {
    let own = work(&original(), "Anna", 1, &["500"]);
    let link = link(&own);
    let lines = link.as_bytes().chunks(72);
    let lines = Vec::from_iter(lines.map(|it| str::from_utf8(it).unwrap()));
    let bare = link.split_once('#').unwrap().1;
    for (text, count) in [
        (format!("\u{feff}{bare}\r\n{bare}\r\n"), 2),
        (
            format!("Anna: {link}\nBen {link} thanks\n\nrun/walk ({link})."),
            3,
        ),
        (
            format!("Name;Link\r\n\"Lee, Anna\";\"{link}\"\r\nBen;{link}\r\n"),
            2,
        ),
        (format!("[{{\"link\": \"{link}\"}}]"), 1),
        (format!("<a href=\"{link}\">mine</a>"), 1),
        (format!("Mine: <a href=\"{link}\">{link}</a>"), 1),
        (format!("Subject: work\r\n\r\n{}", lines.join("=\r\n")), 1),
        (format!("Hi,\r\n{}\r\nBye, Anna", lines.join("\r\n")), 1),
        (format!("> {}\n", lines.join("\n> ")), 1),
        (format!("\u{feff}{}", file::write(&own)), 1),
    ] {
        let read = Vec::from_iter(documents("mail", &text).into_iter().map(|it| it.1));
        assert!(read == vec![Ok(own.clone()); count], "{}", &text[..40]);
    }
}

#[test]
fn a_bad_hand_in_is_named_and_stops_no_other() {
    let good = link(&work(&original(), "Anna", 1, &["500"]));
    let mut class = class_of(&[]);
    class.add("chat", &format!("{good}\n\n{}\n{good}", &good[..300]));
    class.add("lesson", &link(&original()));
    class.add("empty", "");
    class.add("flood", &"#run/".repeat(MAX_LINKS + 1));
    mark(&mut class);
    let unread = class
        .unread
        .iter()
        .map(|it| (it.source.as_str(), it.cause.clone()));
    let expected = [
        ("chat:3", Cause::Open(OpenError::LinkCutOff)),
        ("lesson", Cause::NoAttempt),
        ("empty", Cause::Nothing),
        ("flood", Cause::TooManyLinks),
    ];
    assert_eq!(Vec::from_iter(unread), expected);
    assert_eq!(class.count(), 2);

    class.add("slow", &link(&work(&original(), "Ben", 1, &["400"])));
    let replays = class.replays();
    class.judge(&replays[0], Err("The worker died.".into()));
    assert_eq!(
        (class.unread[4].source.as_str(), class.count()),
        ("slow", 2)
    );
}

#[test]
fn the_trainers_file_marks_an_assignment_and_finds_an_altered_one() {
    let assignment = original().handed_out(Handout::Assignment);
    let mut easier = assignment.clone();
    let lesson: &mut Lesson = Arc::make_mut(easier.lesson.as_mut().unwrap());
    lesson.steps[2].goal.as_mut().unwrap().checks[0].max = "9999".into();
    let mut class = Class::default();
    class.add("a", &link(&work(&assignment, "Anna", 1, &["500"])));
    class.add("b", &link(&work(&easier, "Ben", 1, &[])));
    let marks = |class: &mut Class| {
        mark(class);
        let sheets = class.sheets();
        Vec::from_iter(sheets[0].counted().map(|it| (it.verified, it.score())))
    };
    assert_eq!(marks(&mut class), [(false, None); 2]);
    class.add_own(&original());
    assert_eq!(marks(&mut class), [(true, Some(100)), (true, Some(0))]);
}

#[test]
fn work_is_held_to_the_edition_that_it_was_done_on() {
    let mut later = original();
    let lesson = Arc::make_mut(later.lesson.as_mut().unwrap());
    lesson.edition = 1;
    lesson.steps[2].goal.as_mut().unwrap().checks[0].max = "300".into();
    let mut class = Class::default();
    class.originals.course = vec![original(), later.clone()];
    class.add("a", &link(&work(&original(), "Anna", 1, &["500"])));
    class.add("b", &link(&work(&later, "Ben", 1, &["500"])));
    assert_eq!(mark(&mut class), 2);
    let scores = Vec::from_iter(class.sheets().iter().map(|it| it.first().score()));
    assert_eq!(scores, [Some(100), Some(40)]);
}

#[test]
fn names_stay_text_in_the_csv() {
    let mut class = class_of(&[("=1+1;@x \"A\", b", 0, &["500"])]);
    class.add("-bad", "");
    mark(&mut class);
    let csv = class.csv(Lang::En);
    let [heads, row, bad] = csv.lines().collect::<Vec<_>>()[..] else {
        panic!("{csv}")
    };
    assert!(heads.starts_with("\u{feff}name,lesson,score,passed,"));
    assert!(heads.ends_with(",question_1,answer_1,question_2,answer_2,goal_1"));
    assert!(
        row.starts_with(r#""'=1+1;'@x ""A"", b","Ours",80,1,1,1,1,"0.txt","#),
        "{row}"
    );
    assert!(
        row.ends_with(r#": 500",0,"Less",1,"43 seconds",1"#),
        "{row}"
    );
    assert!(
        bad.starts_with(r#",,,,,,,"'-bad","It holds neither"#),
        "{bad}"
    );
}
