//! Asks for the learner's name, where their values follow from it.

use headroom_flow::{edit::LessonCommand, lesson::learner_key};
use leptos::prelude::*;

use super::{
    learner, panel,
    parts::{block, entry, line},
};
use crate::{app::text, t, ui::Text};

pub fn view() -> AnyView {
    let check = |name: &str| learner_key(name).is_empty().then(|| t!("variant-no-name"));
    let begin = |name| learner::perform(LessonCommand::Sign(name));
    let parts = vec![
        line("", text("variant-about")),
        entry(
            text("variant-name"),
            Text::default(),
            text("variant-begin"),
            check,
            begin.into(),
        ),
    ];
    view! {
        <section class="lesson" aria-labelledby="lesson-title">
            {panel::head(panel::kicker.into(), panel::actions.into())}
            <div class="lesson-body">{block("stack", parts)}</div>
        </section>
    }
    .into_any()
}
