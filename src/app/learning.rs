//! What a lesson that is being taken lets the learner see and change.

use headroom_flow::{
    Action, Document, Id,
    fields::{Field, Key, Slider},
    lesson::{Forbidden, Lesson, Step, Touch, magnitude},
};
use leptos::prelude::*;

use super::{Control, app, lang};
use crate::{host::options, t};

fn is_taken_with(flag: fn(&Lesson) -> bool) -> bool {
    (app().document.read().attempt()).is_some_and(|(lesson, _)| flag(lesson))
}

pub fn hides_future() -> bool {
    is_taken_with(|lesson| lesson.hide_future)
}

/// A first visit sees the jam before it is told the cause.
pub fn hides_diagnosis() -> bool {
    app().intro.get() || is_taken_with(|lesson| lesson.hide_diagnosis)
}

/// The step that the learner has open.
pub fn open_step() -> Option<Step> {
    let document = app().document.get();
    let (lesson, attempt) = document.attempt()?;
    lesson.steps.get(attempt.progress.step).cloned()
}

/// The slider that the lesson gives a field. It starts from the lesson's own value.
pub fn slider(owner: &Id, field: &Field) -> Option<Slider> {
    let (document, key) = (app().document.get(), field.key());
    let (lesson, attempt) = document.attempt()?;
    let own = attempt.start.field(owner, &key);
    let control = lesson.control(owner, Touch::Field, &key)?;
    control.slider(own.as_ref().unwrap_or(field))
}

/// The open lesson's title, in the page's language.
pub fn title() -> Option<String> {
    title_of(&app().document.read())
}

pub fn title_of(document: &Document) -> Option<String> {
    let title = &document.lesson.as_ref()?.title;
    (!title.is_empty()).then(|| title.get(lang().code()).into())
}

/// "from 1 to 100". Sizes and periods stay as they must be typed.
pub fn limits(min: &str, max: &str) -> String {
    let show = |limit: &str| match magnitude(limit) {
        Some(number) if !limit.contains(char::is_alphabetic) && number.fract() == 0.0 => {
            lang().number(number, 0)
        }
        _ => limit.into(),
    };
    headroom_engine::goals::limits(lang(), &show(min), &show(max))
}

pub(super) fn allows(lesson: &Lesson, control: &Control) -> bool {
    let has = |id, touch, field: &Key| lesson.control(id, touch, field).is_some();
    match control {
        Control::Open => !options().locked,
        Control::Edit | Control::Incident(_) => false,
        Control::Field(id, key) => has(id, Touch::Field, key),
        Control::State(id) => {
            has(id, Touch::State, &Key::default()) || has(id, Touch::RunOnce, &Key::default())
        }
        Control::Empty(id) => has(id, Touch::Empty, &Key::default()),
    }
}

pub(super) fn sentence(forbidden: &Forbidden) -> String {
    match forbidden {
        Forbidden::OutOfRange(_, min, max) => t!("lesson-allowed", limits = limits(min, max)),
        _ if app().is_replay() => t!("class-read-only"),
        _ => t!("lesson-locked"),
    }
}

/// Why the lesson would refuse this value for a field.
pub fn complaint(owner: &Id, field: &Key, value: &str) -> Option<String> {
    let document = app().document.get_untracked();
    document.attempt()?;
    let (field, value) = (field.clone(), value.into());
    let changed =
        document.change_as_learner(owner, Action::Set { field, value }, app().change_time());
    Some(sentence(&changed.err()?))
}
