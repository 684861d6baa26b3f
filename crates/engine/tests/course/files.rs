use headroom_engine::goals::grade;
use headroom_flow::{
    Figure, Index,
    fields::Name,
    lesson::{Control, Step, Words},
    problems,
};

use crate::support::*;

fn wording(step: &Step) -> Vec<&Words> {
    let mut all = vec![&step.title, &step.text];
    if let Some(it) = &step.question {
        all.extend(
            it.options()
                .map(|it| it.1)
                .chain([&it.text, &it.explanation]),
        );
    }
    if let Some(it) = &step.goal {
        all.extend(it.hints.iter().chain([&it.text, &it.explanation]));
    }
    all
}

#[test]
fn each_lesson_is_whole_in_both_languages() {
    assert_eq!(names().len(), 18);
    for name in names() {
        let document = original(&name);
        let lesson = document.lesson.as_ref().unwrap();
        assert_eq!(lesson.id, name);
        assert!(lesson.attempt.is_none());
        assert!(lesson.goals().count() > 0, "{name}");
        assert!(lesson.goals().all(|(_, goal)| !goal.hints.is_empty()));
        assert!(lesson.steps.iter().any(|it| it.question.is_some()));

        let mut words = vec![&lesson.title, &lesson.summary];
        words.extend(lesson.steps.iter().flat_map(wording));
        for it in words {
            assert!(!it.en.is_empty() && !it.ru.is_empty(), "{name}: {it:?}");
        }
        for at in 0..lesson.steps.len() {
            assert_eq!(lesson.flaw(at, &document), None, "{name}, step {at}");
        }
        let index = Index::new(&document);
        for at in 0..document.components.len() {
            assert_eq!(problems(&document, &index, at), [], "{name}");
        }
    }
}

#[test]
fn each_control_is_a_field_that_the_flow_has() {
    for name in names() {
        let document = original(&name);
        let steps = &document.lesson.as_ref().unwrap().steps;
        let controls = steps.iter().flat_map(|it| &it.controls);
        for it in controls.filter(|it| it.field != Default::default()) {
            assert!(document.field(&it.target, &it.field).is_some(), "{it:?}");
        }
    }
}

#[test]
fn no_goal_is_met_by_copying_the_limits() {
    let ends: [fn(&Control) -> &str; 2] = [|it| &it.min, |it| &it.max];
    for name in names() {
        let start = lesson(&name);
        let rules = start.lesson.as_ref().unwrap();
        for (goal, (step, _)) in rules.goals().enumerate() {
            for end in ends {
                let controls = rules.steps[..=step].iter().flat_map(|it| &it.controls);
                let copy = |document, it: &Control| {
                    let action = set(&it.field.to_string(), end(it));
                    act(&document, it.target.as_str(), action)
                };
                let copied = (controls.filter(|it| !end(it).is_empty())).fold(start.clone(), copy);
                let changes = &copied.attempt().unwrap().1.changes;
                // That doing nothing fails is in each lesson's own test.
                let is_met = !changes.is_empty() && grade(&copied)[goal].met;
                assert!(!is_met, "{name}, step {step}: {changes:?}");
            }
        }
    }
}

#[test]
fn each_control_can_be_set_in_nifi_unless_it_is_the_alerts() {
    for name in names() {
        let document = original(&name);
        let steps = &document.lesson.as_ref().unwrap().steps;
        let controls = steps.iter().flat_map(|it| &it.controls);
        for field in controls.filter_map(|it| document.field(&it.target, &it.field)) {
            let is_alerts = matches!(field.spec.name, Name::AlertHorizon | Name::AlertPending);
            assert!(field.is_nifis() || is_alerts, "{name}: {}", field.key());
        }
    }
}

#[test]
fn each_step_chooses_its_view() {
    for name in names() {
        let steps = original(&name).lesson.unwrap().steps.clone();
        assert!(steps.iter().all(|it| it.view.is_some()), "{name}");
    }
}

#[test]
fn none_rests_on_an_assumed_figure() {
    for name in names() {
        let document = original(&name);
        assert_eq!(document.assumed_count(&Index::new(&document)), 0, "{name}");
    }
}

#[test]
fn the_parts_of_a_split_are_assumed_once_its_records_are_unknown() {
    let mut document = original("soft-limit");
    document.set(&"get".into(), &"records".into(), "0").unwrap();
    let index = Index::new(&document);
    for split in ["chunks", "lines"] {
        let figures = document.assumed_figures(&index, index.components[&split.into()]);
        assert_eq!(figures, [Figure::Parts], "{split}");
    }
}
