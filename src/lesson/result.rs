//! What follows the last step: the score, and where to go next.

use leptos::{prelude::*, task::spawn_local};

use super::{
    course::{self, COURSE},
    gallery, hand_in, learner, list,
    panel::start_over,
    parts::{block, button, heading, line, note, said},
    state::{is_met, lesson, progress, state},
};
use crate::{
    app::{app, lang, text},
    host::{lms_listens, options},
    t,
    ui::{Facts, Handler, Icon, Look, Source, Text, Tone, live, when},
};

pub fn view() -> AnyView {
    let outcome = Source::from(learner::result).settled();
    let outcome = live(move || match outcome.get() {
        Some((score, passed)) => scored(score, passed),
        None => line("help", text("lesson-checking")),
    });
    let way = |look, icon, key, go: Handler| button(look, icon, text(key), false.into(), go);
    if untrack(|| app().is_replay()) {
        return block("stack", vec![heading(text("lesson-result")), outcome]);
    }
    let mut ways = Vec::new();
    if let Some((at, count)) = untrack(list::place) {
        let next = Handler::from(move || list::go_to(at + 1));
        ways.extend(
            (at + 1 < count).then(|| way(Look::Primary, Icon::RIGHT, "lesson-next-lesson", next)),
        );
        ways.push(way(
            Look::Plain,
            Icon::LESSONS,
            "list-title",
            list::show.into(),
        ));
    } else if !options().embed && !options().locked {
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
    let parts = vec![
        heading(text("lesson-result")),
        outcome,
        when(is_to_hand_in, hand_in::view),
        block("row", ways),
    ];
    block("stack", parts)
}

/// An LMS that listens has the result already.
fn is_to_hand_in() -> bool {
    let is_reported = lms_listens().is_some() && !state().unreported.get();
    !is_reported && !state().previewing.get()
}

fn scored(score: u8, passed: bool) -> AnyView {
    let facts = || {
        let lesson = lesson();
        let (right, asked) = lesson.right_answers(&progress());
        let answers = t!("lesson-part", part = right, whole = asked);
        let is_marked = asked > 0 && lesson.has_key();
        let mut facts = Vec::from_iter(is_marked.then(|| (t!("lesson-answers"), answers)));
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
    let lesson = untrack(lesson);
    let (tone, key) = match (passed, lesson.goals().count()) {
        (false, 1..) => (Tone::Warning, "lesson-not-passed"),
        _ if !lesson.has_key() => (Tone::Info, "hand-in-unscored"),
        (false, 0) => (Tone::Warning, "lesson-too-few-right"),
        (true, _) => (Tone::Success, "lesson-passed"),
    };
    let score = Text::from(move || lang().percent(score.into()));
    let mut parts = Vec::from_iter(lesson.has_key().then(|| line("lesson-score", score)));
    parts.push(note(tone, vec![line("", text(key))]));
    parts.push(view! { <Facts facts /> }.into_any());
    block("stack", parts)
}
