//! What follows the last step: the score, and where to go next.

use leptos::{prelude::*, task::spawn_local};

use super::{
    course::{self, COURSE},
    gallery, learner,
    panel::start_over,
    parts::{block, button, heading, line, note, said},
    state::{is_met, lesson, progress},
};
use crate::{
    app::{lang, text},
    host::options,
    t,
    ui::{Facts, Handler, Icon, Look, Source, Text, Tone, live},
};

pub fn view() -> AnyView {
    let outcome = Source::from(learner::result).settled();
    let outcome = live(move || match outcome.get() {
        Some((score, passed)) => scored(score, passed),
        None => line("help", text("lesson-checking")),
    });
    let way = |look, icon, key, go: Handler| button(look, icon, text(key), false.into(), go);
    let mut ways = Vec::new();
    if !options().embed && !options().locked {
        if let Some(&name) = course::place().and_then(|at| COURSE.get(at + 1)) {
            let open = move || spawn_local(async move { _ = course::open(name).await });
            ways.push(way(
                Look::Primary,
                Icon::RIGHT,
                "lesson-next-lesson",
                open.into(),
            ));
        }
        ways.push(way(
            Look::Plain,
            Icon::LESSONS,
            "lesson-all",
            gallery::show.into(),
        ));
    }
    ways.push(way(
        Look::Plain,
        Icon::RESET,
        "lesson-start-over",
        start_over.into(),
    ));
    let mut parts = vec![heading(text("lesson-result")), outcome, block("row", ways)];
    parts.extend((!options().embed).then(|| line("help", text("lesson-hand-in"))));
    block("stack", parts)
}

fn scored(score: u8, passed: bool) -> AnyView {
    let facts = || {
        let lesson = lesson();
        let (right, asked) = lesson.right_answers(&progress());
        let answers = t!("lesson-part", part = right, whole = asked);
        let mut facts = Vec::from_iter((asked > 0).then(|| (t!("lesson-answers"), answers)));
        for (at, _) in lesson.goals() {
            let key = if is_met(at) {
                "lesson-met"
            } else {
                "lesson-unmet"
            };
            let name = match &lesson.steps[at].title {
                title if title.is_empty() => t!("lesson-step", number = at + 1),
                title => said(title).get(),
            };
            facts.push((name, t!(key)));
        }
        facts
    };
    let (tone, key) = match passed {
        true => (Tone::Success, "lesson-passed"),
        false => (Tone::Warning, "lesson-not-passed"),
    };
    let score = Text::from(move || lang().percent(score.into()));
    let parts = vec![
        line("lesson-score", score),
        note(tone, vec![line("", text(key))]),
        view! { <Facts facts /> }.into_any(),
    ];
    block("stack", parts)
}
