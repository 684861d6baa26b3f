use std::fs;

use headroom_flow::{
    Figure, Index,
    lesson::{Step, Words},
    problems,
};

use crate::support::*;

fn names() -> Vec<String> {
    let stem = |file: std::io::Result<fs::DirEntry>| {
        let path = file.unwrap().path();
        path.file_stem().unwrap().to_str().unwrap().to_owned()
    };
    fs::read_dir(folder()).unwrap().map(stem).collect()
}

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
fn each_of_the_twelve_is_whole_in_both_languages() {
    assert_eq!(names().len(), 12);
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
