use std::sync::Arc;

use headroom_flow::{Document, file, lesson::Stage};

fn lesson() -> Document {
    file::read(include_str!("../../../public/lessons/fast-and-slow.json")).unwrap()
}

#[test]
fn a_name_is_shown_in_the_readers_language_until_it_is_changed() {
    let mut flow = lesson();
    let shown = |flow: &Document, code| flow.translated(code).components[0].name.clone();
    assert_eq!(shown(&flow, "ru"), "Чтение фото");
    assert_eq!(shown(&flow, "en"), "Read photos");
    flow.set(&"read".into(), &"name".into(), "Camera").unwrap();
    assert_eq!(shown(&flow, "ru"), "Camera");
}

#[test]
fn work_from_before_a_lesson_was_translated_and_staged_still_counts() {
    let mut earlier = lesson();
    earlier.translations.clear();
    let mut later = lesson();
    let step = &mut Arc::make_mut(later.lesson.as_mut().unwrap()).steps[2];
    (step.view, step.queue) = (Some(Stage::Chart), Some("queue".into()));
    step.controls[0].slider = "1000..5000".into();
    assert_eq!(earlier.begun().keeps_to(&later), Ok(()));
}
