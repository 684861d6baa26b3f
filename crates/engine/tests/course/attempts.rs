use std::sync::Arc;

use headroom_flow::{
    Action, Document, Entry, Period,
    lesson::{Answer, Flaw, Forbidden, Lesson, MAX_BOOKMARK, Progress},
    link::Link,
};

use crate::support::*;

fn try_set(document: &Document, (target, field, value): Setting) -> Result<Document, Forbidden> {
    document.change_as_learner(&target.into(), set(field, value), Period::from_secs(77))
}

fn rules(document: &mut Document) -> &mut Lesson {
    Arc::make_mut(document.lesson.as_mut().unwrap())
}

#[test]
fn a_control_opens_with_its_step() {
    let setting = ("queue", "objectThreshold", "1000");
    let locked = Err(Forbidden::Locked("queue".into()));
    assert_eq!(try_set(&original("fast-and-slow").begun(), setting), locked);
    let open = lesson("fast-and-slow");
    assert!(try_set(&open, setting).is_ok());
    assert_eq!(try_set(&open, ("queue", "expiration", "1 sec")), locked);
}

#[test]
fn a_limit_holds_however_the_value_is_written() {
    let open = lesson("two-thresholds");
    for value in ["20 GB", "20480mb", " 1.5 GB "] {
        assert!(try_set(&open, ("video-queue", "sizeThreshold", value)).is_ok());
    }
    // No threshold at all is more than the most.
    for value in ["20481 MB", "1 TB", "0 B"] {
        let refused = try_set(&open, ("video-queue", "sizeThreshold", value));
        assert!(matches!(refused, Err(Forbidden::OutOfRange(..))), "{value}");
    }
    assert!(try_set(&open, ("event-queue", "objectThreshold", "100,000")).is_ok());
    assert!(try_set(&open, ("event-queue", "objectThreshold", "100 001")).is_err());
}

#[test]
fn setting_a_field_back_leaves_no_change() {
    let open = lesson("fast-and-slow");
    let values = ["1500", "1000", "0"].map(|it| ("queue", "objectThreshold", it));
    assert_eq!(with(&open, &values[..2]), with(&open, &values[1..2]));
    assert_eq!(with(&open, &values), open);
}

#[test]
fn a_change_holds_from_the_handover_unless_it_is_live() {
    let mut open = lesson("merge-trap");
    let time_of = |open: &Document, now| {
        let action = set("objectThreshold", "25000");
        let changed = open.change_as_learner(&"input".into(), action, Period::from_secs(now));
        changed.unwrap().attempt().unwrap().1.changes[0].at.secs()
    };
    assert_eq!([time_of(&open, 10), time_of(&open, 500)], [240.0, 240.0]);
    rules(&mut open).steps[2].controls[3].live = true;
    assert_eq!([time_of(&open, 10), time_of(&open, 500)], [240.0, 500.0]);
}

#[test]
fn nothing_else_gets_past_the_original() {
    let (open, original) = (lesson("failure-loops"), original("failure-loops"));
    let altered = |alter: &dyn Fn(&mut Document)| {
        let mut document = open.clone();
        alter(&mut document);
        document.keeps_to(&original).unwrap_err()
    };
    let recorded = |secs, action: Action| {
        altered(&|it| {
            let entry = Entry {
                at: Period::from_secs(secs),
                target: "failed".into(),
                action: action.clone(),
            };
            it.schedule(entry.clone());
            rules(it).attempt.as_mut().unwrap().changes.push(entry);
        })
    };
    let no_outage = |it: &mut Document| drop(it.script.pop());

    assert_eq!(altered(&no_outage), Forbidden::FlowAltered);
    assert_eq!(altered(&|it| it.seed = 2), Forbidden::FlowAltered);
    assert_eq!(
        altered(&|it| drop(it.connections.pop())),
        Forbidden::FlowAltered
    );
    assert_eq!(recorded(240, Action::Empty).code(), "locked");
    assert_eq!(
        recorded(240, set("objectThreshold", "0")).code(),
        "out-of-range"
    );
    assert_eq!(
        recorded(0, set("objectThreshold", "900")).code(),
        "wrong-time"
    );
    let both_copies = |it: &mut Document| {
        no_outage(it);
        no_outage(Arc::make_mut(
            &mut rules(it).attempt.as_mut().unwrap().start,
        ));
    };
    assert_eq!(altered(&both_copies), Forbidden::LessonAltered);
    assert_eq!(
        altered(&|it| rules(it).steps[3].goal = None),
        Forbidden::LessonAltered
    );
}

#[test]
fn a_link_and_a_bookmark_bring_an_attempt_back() {
    let mut progress = Progress::default();
    progress.choose(0, 2);
    progress.choose(0, 1);
    progress.go_to(1);
    let open = original("on-call").begun().with_progress(progress);
    let attempt = with(&open, &[("write", "concurrentTasks", "3")]);
    assert_eq!(
        attempt.attempt().unwrap().1.progress.answer(0),
        Some(Answer::Choice(2))
    );

    let bookmark = attempt.bookmark().unwrap();
    assert_eq!(
        original("on-call").resumed(&bookmark),
        Some(attempt.clone())
    );
    assert_eq!(original("upstream").resumed(&bookmark), None);
    assert_eq!(
        original("cluster").resumed(r#"[{"step":9,"reached":9},[]]"#),
        None
    );
    let link = Link::new(attempt.clone(), Period::ZERO).fragment();
    assert_eq!(Link::read(&link).unwrap().document, attempt);
}

#[test]
fn a_bookmark_fits_an_lms_however_many_changes_there_are() {
    let mut open = lesson("merge-trap");
    rules(&mut open).steps[2].controls[3].live = true;
    for second in 300..400 {
        let action = set("objectThreshold", &(second * 100).to_string());
        let changed = open.change_as_learner(&"input".into(), action, Period::from_secs(second));
        open = changed.unwrap();
    }
    let bookmark = open.bookmark().unwrap();
    within(bookmark.len(), MAX_BOOKMARK - 200..=MAX_BOOKMARK);
    assert!(open.resumed(&bookmark).is_some());
}

#[test]
fn a_goal_weighs_as_much_as_three_questions() {
    let document = original("upstream");
    let lesson = document.lesson.as_ref().unwrap();
    let mut progress = Progress::default();
    assert_eq!(
        [lesson.score(&progress, 0), lesson.score(&progress, 1)],
        [0, 50]
    );
    (0..3).for_each(|step| progress.choose(step, 0));
    // Only the first question's answer is its first choice: 4 points of 6.
    assert_eq!(lesson.score(&progress, 1), 66);
}

#[test]
fn an_unfinished_lesson_is_flagged_but_still_opens() {
    let flaw = |step, alter: &dyn Fn(&mut Document)| {
        let mut document = original("fast-and-slow");
        alter(&mut document);
        assert_eq!(document.check(), Ok(()));
        document.lesson.as_ref().unwrap().flaw(step, &document)
    };
    assert_eq!(flaw(1, &|it| it.connections.clear()), Some(Flaw::Missing));
    let no_answer =
        |it: &mut Document| rules(it).steps[1].question.as_mut().unwrap().answer = Some(3);
    assert_eq!(flaw(1, &no_answer), Some(Flaw::Question));
    let no_unit = |it: &mut Document| {
        rules(it).steps[2].goal.as_mut().unwrap().checks[0].max = "2".into();
    };
    assert_eq!(flaw(2, &no_unit), Some(Flaw::Limit));
    assert_eq!(
        flaw(2, &|it| rules(it).steps[2].controls.clear()),
        Some(Flaw::NoControl)
    );
}

#[test]
fn work_that_was_handed_in_outlives_new_wording_but_not_a_new_answer() {
    let work = with(
        &lesson("fast-and-slow"),
        &[("queue", "objectThreshold", "1000")],
    );
    let mut mended = original("fast-and-slow");
    let steps = &mut rules(&mut mended).steps;
    steps[0].text.en = "Clearer now.".into();
    steps[0].highlight.clear();
    steps[2].goal.as_mut().unwrap().hints.pop();
    assert_eq!(work.keeps_to(&mended), Ok(()));

    rules(&mut mended).steps[1]
        .question
        .as_mut()
        .unwrap()
        .answer = Some(0);
    assert_eq!(work.keeps_to(&mended), Err(Forbidden::LessonAltered));
}
