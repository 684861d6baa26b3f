//! Lessons, attempts at them, and the bookmarks from which one resumes.
#![no_main]

use std::sync::LazyLock;

use headroom_engine::goals::Grading;
use headroom_flow::{Document, Period, file};

static LESSON: LazyLock<Document> = LazyLock::new(|| {
    file::read(include_str!("../../public/lessons/cluster.json")).expect("the lesson is sound")
});

headroom_fuzz::target!(|text: &str| {
    let Some(mut document) = file::read(text).ok().or_else(|| LESSON.resumed(text)) else {
        return;
    };
    if document.attempt().is_none() {
        document = document.begun();
    }
    let Some((lesson, attempt)) = document.attempt() else {
        return;
    };
    document.keeps_to_lesson().ok();
    lesson.score(&attempt.progress, 1);
    document.bookmark().and_then(|it| document.resumed(&it));
    for (at, step) in lesson.steps.iter().enumerate() {
        lesson.flaw(at, &document);
        for control in &step.controls {
            let action = headroom_flow::Action::Set {
                field: control.field.clone(),
                value: control.max.clone(),
            };
            if let Ok(changed) = document.change_as_learner(&control.target, action, Period::ZERO) {
                assert_eq!(changed.check(), Ok(()));
            }
        }
    }
    Grading::new(&document).advance(4 * headroom_fuzz::BUDGET);
});
