//! Lessons: taking one, choosing one and writing one.

mod author;
mod banner;
mod class;
mod course;
mod foot;
mod gallery;
mod goal;
mod hand_in;
mod learner;
mod list;
mod naming;
mod panel;
mod parts;
mod picture;
mod prose;
mod question;
mod result;
mod state;
mod step;

pub use author::Review;
pub use banner::Banner;
pub use class::{take as take_hand_ins, take_unzipped as take_unzipped_hand_ins};
pub use course::{COURSE, edition, name, open};
pub use gallery::LessonsButton;
use headroom_flow::{Document, Id};
use leptos::prelude::*;
pub use list::{follow_address, open as open_list};

use crate::{
    app::app,
    later_view,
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
    let unnamed = || app().document.read().awaits_name() && !app().is_replay();
    let mode = Source::from(move || (app().opened.get(), taken(), written(), unnamed())).settled();
    live(move || match mode.get() {
        (.., true) => later_view!(lesson, naming::view),
        (_, true, ..) => later_view!(lesson, panel::view),
        (_, _, true, _) => later_view!(tools, author::view),
        _ => ().into_any(),
    })
}

/// What the step that is being taken or written points at.
fn highlighted() -> Option<Vec<Id>> {
    let lesson = state::lesson();
    let at = (lesson.attempt.as_ref()).map_or_else(author::open_step, |it| it.progress.step);
    Some(lesson.steps.get(at)?.highlight.clone())
}

/// The document for a file or a link. What an author tried in a preview stays behind.
pub fn handed_out() -> Document {
    let document = app().document.get_untracked();
    match document.attempt().is_some_and(|(_, it)| it.preview) {
        true => document.unattempted(),
        false => (*document).clone(),
    }
}
