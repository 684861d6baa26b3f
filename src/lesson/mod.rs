//! Lessons: taking one, choosing one and writing one.

mod author;
mod course;
mod foot;
mod gallery;
mod goal;
mod learner;
mod panel;
mod parts;
mod picture;
mod prose;
mod question;
mod result;
mod state;
mod step;

pub use course::{name, open};
pub use gallery::LessonsButton;
use headroom_flow::{Document, Id, lesson::Lesson};
pub use learner::{change, complaint};
use leptos::prelude::*;

use crate::{
    app::{app, lang},
    ui::{Source, live},
};

/// The lesson that is being taken or written, if there is one.
#[component]
pub fn LessonPanel() -> AnyView {
    state::follow();
    learner::follow();
    Effect::new(|| crate::canvas::highlight().set(highlighted().unwrap_or_default()));
    let taken = state::is_taken;
    let written = move || app().document.read().lesson.is_some() && !taken();
    let mode = Source::from(move || (app().opened.get(), taken(), written())).settled();
    live(move || match mode.get() {
        (_, true, _) => untrack(panel::view),
        (_, _, true) => untrack(author::view),
        _ => ().into_any(),
    })
}

/// What the step that is being taken or written points at.
fn highlighted() -> Option<Vec<Id>> {
    let lesson = state::lesson();
    let at = (lesson.attempt.as_ref()).map_or_else(author::open_step, |it| it.progress.step);
    Some(lesson.steps.get(at)?.highlight.clone())
}

fn is_taken_with(flag: fn(&Lesson) -> bool) -> bool {
    (app().document.read().attempt()).is_some_and(|(lesson, _)| flag(lesson))
}

pub fn hides_future() -> bool {
    is_taken_with(|lesson| lesson.hide_future)
}

pub fn hides_diagnosis() -> bool {
    is_taken_with(|lesson| lesson.hide_diagnosis)
}

/// The open lesson's title, in the page's language.
pub fn title() -> Option<String> {
    title_of(&app().document.read())
}

pub fn title_of(document: &Document) -> Option<String> {
    let title = &document.lesson.as_ref()?.title;
    (!title.is_empty()).then(|| title.get(lang().code()).into())
}

/// The document for a file or a link. What an author tried in a preview stays behind.
pub fn handed_out() -> Document {
    let document = app().document.get_untracked();
    match state::state().previewing.get_untracked() {
        true => document.unattempted(),
        false => (*document).clone(),
    }
}
