//! Assignments, variants, identities and lists, on a lesson of a trainer's own.

use std::{
    collections::BTreeSet,
    pin::pin,
    sync::Arc,
    task::{Context, Poll, Waker},
};

use headroom_engine::goals::{Defect, Tried, grade, mark};
use headroom_flow::{
    Document, Period, file,
    lesson::{Answer, Flaw, Forbidden, Handout, Item, Lesson, List, Number, Progress, Step, Words},
    link::Link,
};
use serde_json::json;

use crate::support::*;

/// Photos arrive at `rate` and leave at 10 a second, so only a threshold stops the queue.
fn master() -> Document {
    let say = |text: &str| json!({ "en": text });
    let lesson = json!({
        "id": "week", "title": say("Week 1"),
        "variables": [{"name": "rate", "target": "read", "field": "arrivalRate", "min": "20", "max": "40"}],
        "solution": [{"at": "0 sec", "target": "queue", "action": set("objectThreshold", "{rate * 50}")}],
        "steps": [
            {"title": say("a"), "text": {"en": "{rate} a second, ${kept} `{kept}`", "ru": "{1 / 4}"}, "question": {
                "text": say("Does it grow?"), "choices": [say("No"), say("Yes"), say("Maybe")],
                "answer": 1, "explanation": say("SECRET")}},
            {"title": say("b"), "text": say("b"), "question": {
                "text": say("How many after a minute?"),
                "number": {"value": "{(rate - 10) * 60}", "tolerance": "2%"}}},
            {"title": say("c"), "text": say("c"),
             "controls": [{"target": "queue", "field": "objectThreshold"}],
             "goal": {"text": say("Hold it"), "until": "2 mins", "hints": [say("SECRET")], "explanation": say("SECRET"),
                "checks": [{"gauge": "queued", "of": "queue", "min": "{rate*50 - 20}", "max": "{rate*50 + 20}"}]}},
        ],
    });
    let lesson = serde_json::from_value(lesson).unwrap();
    Document {
        lesson,
        ..original("fast-and-slow")
    }
}

fn edited(document: &Document, edit: impl FnOnce(&mut Lesson)) -> Document {
    let mut document = document.clone();
    edit(Arc::make_mut(document.lesson.as_mut().unwrap()));
    document
}

fn rate(name: &str) -> f64 {
    master().lesson.unwrap().variant(name)["rate"]
}

/// Work under `name` with the answers that are right for `rate`, as it comes out of a link.
fn work(copy: &Document, name: &str, rate: f64) -> Document {
    let mut progress = Progress::default();
    progress.choose(0, 1);
    progress.give(
        1,
        Answer::Number {
            number: (rate - 10.0) * 60.0,
        },
    );
    progress.go_to(3);
    let open = copy.begun_by(name).with_progress(progress);
    let done = act(
        &open,
        "queue",
        set("objectThreshold", &(rate * 50.0).to_string()),
    );
    Link::read(&Link::new(done, Period::ZERO).fragment())
        .unwrap()
        .document
}

#[test]
fn an_assignment_holds_no_key_and_the_master_marks_it() {
    let copy = master().handed_out(Handout::Assignment);
    let done = work(&copy, "Ann Lee", rate("Ann Lee"));
    for text in [file::write(&copy), file::write(&done)] {
        for secret in [
            "SECRET",
            "\"answer\"",
            "\"solution\"",
            "rate - 10",
            "rate * 50",
        ] {
            assert!(!text.contains(secret), "{secret}");
        }
    }
    let lesson = copy.lesson.as_ref().unwrap();
    assert!(lesson.hide_diagnosis && !lesson.has_key());
    assert_eq!(copy.handed_out(Handout::Practice), copy);
    let marks = mark(&done, &master()).unwrap();
    assert_eq!(
        (marks.refused, marks.score, marks.passed),
        (None, 100, true)
    );

    let package = master().self_marking(Handout::Assignment);
    assert!(
        package.lesson.as_ref().unwrap().has_key() && !file::write(&package).contains("SECRET")
    );
    assert_eq!(
        mark(&work(&package, "Bo", rate("Bo")), &master())
            .unwrap()
            .score,
        100
    );
}

#[test]
fn a_neighbours_answers_fail() {
    let copy = master().handed_out(Handout::Assignment);
    let neighbour = ["Bo", "Cy", "Di"]
        .into_iter()
        .find(|it| rate(it) != rate("Ann Lee"));
    let marks = mark(&work(&copy, neighbour.unwrap(), rate("Ann Lee")), &master()).unwrap();
    // Only the choice is the same for all: one point of five.
    assert_eq!((marks.score, marks.passed), (20, false));
}

#[test]
fn work_is_marked_by_the_masters_checks_whatever_it_holds() {
    let idle = master().handed_out(Handout::Assignment).begun_by("Ann");
    let lax = edited(&idle, |it| {
        it.steps[2].goal.as_mut().unwrap().checks[0].max.clear()
    });
    assert!(passes(&lax) && !mark(&lax, &master()).unwrap().passed);
    let shorter = edited(&master(), |it| drop(it.steps.pop())).begun_by("Ann");
    assert!(!mark(&shorter, &master()).unwrap().passed);
    let narrow = edited(&master(), |it| it.variables[0].max = "21".into()).begun_by("Ann");
    assert_eq!(
        mark(&narrow, &master()).unwrap().refused,
        Some(Forbidden::LessonAltered)
    );
}

#[test]
fn values_follow_from_the_name_and_cover_the_range() {
    assert_eq!(rate("Пётр Иванов"), rate("  иванов,  ПЕТР "));
    let lesson = master().lesson.unwrap();
    let rates = (0..500).map(|it| lesson.variant(&format!("Learner {it}"))["rate"] as u32);
    assert_eq!(BTreeSet::from_iter(rates), BTreeSet::from_iter(20..=40));

    let own = master().begun_by("Ann");
    assert_eq!(
        own.field(&"read".into(), &"arrivalRate".into())
            .unwrap()
            .magnitude,
        Some(rate("Ann"))
    );
    let text = &own.lesson.as_ref().unwrap().steps[0].text;
    assert_eq!(
        text.en,
        format!("{} a second, ${{kept}} `{{kept}}`", rate("Ann"))
    );
    assert_eq!(text.ru, "0,25");
    assert_eq!(own.unattempted(), master());
    assert!(master().begun().awaits_name() && !own.awaits_name());
}

#[test]
fn a_range_is_counted_in_the_unit_of_its_least_value() {
    let timed = edited(&master(), |it| {
        let it = &mut it.variables[0];
        (it.target, it.field) = ("upload".into(), "serviceTime".into());
        (it.min, it.max, it.step) = ("500 ms".into(), "2 sec".into(), "0.5 sec".into());
    });
    let time = |name: u32| {
        let own = timed.begun_by(&name.to_string());
        (own.field(&"upload".into(), &"serviceTime".into())
            .unwrap()
            .magnitude
            .unwrap()
            * 1e3) as u32
    };
    assert_eq!(
        BTreeSet::from_iter((0..60).map(time)),
        [500, 1_000, 1_500, 2_000].into()
    );
}

#[test]
fn a_wrong_formula_or_range_is_flagged() {
    let flaws = |edit: fn(&mut Lesson)| {
        let document = edited(&master(), edit);
        document.lesson.as_ref().unwrap().flaws(&document)
    };
    assert_eq!(flaws(|_| {}), []);
    assert_eq!(
        flaws(|it| it.steps[1].text.en = "{rat}".into()),
        [(Some(1), Flaw::Formula)]
    );
    assert_eq!(
        flaws(|it| it.steps[1].text.en = "{1 / (rate - rate)}".into()),
        [(Some(1), Flaw::Formula)]
    );
    assert_eq!(
        flaws(|it| it.variables[0].max = "5".into())[0],
        (None, Flaw::Variable)
    );
    assert_eq!(
        flaws(|it| it.variables[0].target = "gone".into()),
        [(None, Flaw::Variable)]
    );
}

#[test]
fn the_trial_finds_variants_that_cannot_be_met_or_need_no_change() {
    let defects = |edit: fn(&mut Lesson)| {
        let trials = edited(&master(), edit).trials();
        let tried = pin!(Tried::of(&trials, async |it| Some(grade(it))));
        let Poll::Ready(Some(tried)) = tried.poll(&mut Context::from_waker(Waker::noop())) else {
            panic!("nothing waits");
        };
        let rates =
            |it: Vec<headroom_flow::lesson::Values>| Vec::from_iter(it.iter().map(|it| it["rate"]));
        Vec::from_iter(tried.defects.into_iter().map(|it| (it.0, rates(it.1))))
    };
    assert_eq!(defects(|_| {}), []);
    // In two minutes the queue reaches 120 * (rate - 10): under 1,250 only for a rate of 20.
    let lax = defects(|it| {
        let check = &mut it.steps[2].goal.as_mut().unwrap().checks[0];
        (check.min, check.max) = (String::new(), "1250".into());
        it.solution[0].action = set("objectThreshold", "100");
    });
    assert_eq!(lax, [(Defect::NeedsNoChange(2), vec![20.0])]);
    let fixed = defects(|it| it.solution[0].action = set("objectThreshold", "1000"));
    assert!(
        fixed[0].0 == Defect::Unmet(2) && fixed[0].1.contains(&40.0) && !fixed[0].1.contains(&20.0)
    );
    let capped = defects(|it| it.steps[2].controls[0].max = "1999".into());
    assert_eq!(capped, [(Defect::Refused, vec![40.0])]);
    assert_eq!(defects(|it| it.solution.clear())[0].0, Defect::NoSolution);
}

#[test]
fn a_number_counts_within_its_tolerance_however_it_is_typed() {
    let counts = |value: &str, tolerance: &str, number| {
        let mut question = master().lesson.unwrap().steps[1].question.clone().unwrap();
        let asked = question.number.as_mut().unwrap();
        (asked.value, asked.tolerance) = (value.into(), tolerance.into());
        question.is_right(Answer::Number { number })
    };
    assert!(
        counts("200", "5%", 190.0) && counts("200", "5 %", 210.0) && !counts("200", "5%", 210.1)
    );
    assert!(counts("1", "0.1", 1.1) && counts("-4", "", -4.0) && !counts("4", "", 4.01));
    for (typed, code) in [
        ("1,500.5", "en"),
        ("1 500,5", "ru"),
        ("1500.5", "ru"),
        (" 1500,5", "en"),
    ] {
        assert_eq!(Number::read(typed, code), Some(1_500.5), "{typed}");
    }
    assert_eq!(
        [Number::read("1,500", "ru"), Number::read("1,500", "en")],
        [Some(1.5), Some(1_500.0)]
    );
    assert_eq!(
        ["", "ten", "inf"].map(|it| Number::read(it, "en")),
        [None; 3]
    );
}

#[test]
fn the_right_choice_stands_in_each_place_about_as_often() {
    let question = master().lesson.unwrap().steps[0].question.clone().unwrap();
    let mut places = [0; 3];
    for learner in 0..900 {
        let order = question.shuffled(&learner.to_string());
        places[order.iter().position(|it| it.1.en == "Yes").unwrap()] += 1;
    }
    places.into_iter().for_each(|it| within(it, 250..=350));
}

#[test]
fn answers_stay_with_their_questions_when_steps_and_choices_move() {
    let done = work(&master(), "Ann", rate("Ann"));
    let revised = edited(&master(), |it| {
        it.pin_ids();
        it.steps[0]
            .question
            .as_mut()
            .unwrap()
            .choices
            .rotate_left(1);
        it.steps.insert(
            1,
            Step {
                id: Some(77),
                ..Step::default()
            },
        );
    });
    assert_eq!(mark(&done, &revised).unwrap().score, 100);

    // A file that is edited by hand may have no ids.
    let by_hand = edited(&master(), |it| it.steps.insert(1, Step::default()));
    for revised in [revised, by_hand] {
        let resumed = revised.resumed(&done.bookmark().unwrap()).unwrap();
        let (lesson, attempt) = resumed.attempt().unwrap();
        assert_eq!((attempt.progress.step, attempt.changes.len()), (1, 1));
        assert_eq!(
            (lesson.answer(1), lesson.right_answers(&attempt.progress)),
            (None, (2, 2))
        );
    }
}

#[test]
fn a_lesson_made_from_another_starts_at_its_first_step() {
    let bookmark = work(&master(), "Ann", rate("Ann")).bookmark().unwrap();
    assert_eq!(
        edited(&master(), |it| it.title.en = "Week 2".into()).resumed(&bookmark),
        None
    );
    let reworded = edited(&master(), |it| {
        it.steps[0].question.as_mut().unwrap().text.en = "Does it shrink?".into()
    });
    let resumed = reworded.resumed(&bookmark).unwrap();
    let (lesson, attempt) = resumed.attempt().unwrap();
    assert_eq!((attempt.progress.step, lesson.answer(0)), (0, None));
}

#[test]
fn a_version_1_bookmark_keeps_its_answers() {
    let resumed = master()
        .resumed(r#"[{"step":1,"reached":2,"answers":[1,null]},[]]"#)
        .unwrap();
    let (lesson, attempt) = resumed.attempt().unwrap();
    assert_eq!(
        (
            attempt.progress.step,
            lesson.right_answers(&attempt.progress)
        ),
        (1, (1, 2))
    );
}

#[test]
fn a_text_that_is_changed_in_one_language_is_not_shown_old_in_the_other() {
    let mut words = Words::default();
    words.rewrite("en", "Full?");
    words.rewrite("ru", "Полна?");
    assert_eq!(words.get("ru"), "Полна?");
    words.rewrite("en", "Empty?");
    assert_eq!(words.get("ru"), "Empty?");
    words.rewrite("ru", "Пуста?");
    assert_eq!([words.get("en"), words.get("ru")], ["Empty?", "Пуста?"]);
}

#[test]
fn a_link_to_a_changed_lesson_of_the_course_holds_only_the_difference() {
    let base = original("upstream");
    let mut own = edited(&base, |it| {
        it.pin_ids();
        it.id = "own".into();
        it.steps[0].text.rewrite("en", "New words");
        it.steps.insert(
            1,
            Step {
                id: Some(77),
                ..Step::default()
            },
        );
    });
    own.set(&base.connections[0].id, &"objectThreshold".into(), "123")
        .unwrap();
    for copy in [Handout::Practice, Handout::Assignment].map(|it| own.handed_out(it)) {
        let items = vec![Item::new(&copy, Some(&base)), Item::new(&base, Some(&base))];
        let fragment = List {
            title: "Two".into(),
            items,
        }
        .fragment();
        let whole = Link::new(copy.clone(), Period::ZERO).fragment();
        assert!(
            fragment.len() < 1_000 && whole.len() > 4_000,
            "{} {}",
            fragment.len(),
            whole.len()
        );
        let list = List::read(&format!("https://example.org/#{fragment}")).unwrap();
        assert_eq!(
            list.items[0].of,
            Some(base.lesson.as_ref().unwrap().as_edition())
        );
        assert_eq!(list.items[0].document(Some(&base)), Ok(copy.clone()));
        assert_eq!(list.items[1].document(Some(&base)), Ok(base.clone()));

        let mended = edited(&base, |it| {
            it.steps[0].text.ru = "Яснее".into();
            it.steps
                .iter_mut()
                .flat_map(|it| &mut it.goal)
                .for_each(|it| it.hints.clear());
        });
        let opened = list.items[0].document(Some(&mended)).unwrap();
        assert_eq!(opened.begun().keeps_to(&own), Ok(()));
        assert_eq!(
            List::read(&fragment[..fragment.len() - 9]),
            Err(file::OpenError::LinkCutOff)
        );
    }
}
