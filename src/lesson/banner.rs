//! A line above the canvas that says whose work is open, and leads back from it.

use headroom_flow::{Period, fields::Name, link::Link};
use headroom_tab::progress::Standing;
use leptos::prelude::*;

use super::{
    course,
    parts::{block, line, link},
    state::{is_taken, state},
};
use crate::{
    app::{app, learning, text},
    host::{storage, tab_storage},
    t,
    ui::{Source, live},
};

/// Holds the name of the flow that is explored, and on a last line the attempt that it came from.
const LEFT: &str = "headroom-left-lesson";

#[derive(Clone, PartialEq)]
enum Case {
    Unreported,
    Exploring,
    Apart,
    Overtaken,
    Replay(String),
}

/// Keeps the flow, and frees it of the lesson.
pub fn explore() {
    let attempt = (*app().document.get_untracked()).clone();
    let mut document = attempt.clone();
    let root = document.root().id.clone();
    learning::title().map(|title| document.set(&root, &Name::Name.key(), &title));
    document.lesson = None;
    let packed = Link::new(attempt, Period::ZERO).fragment();
    let left = format!("{}\n{packed}", document.root().name);
    tab_storage().and_then(|it| it.set_item(LEFT, &left).ok());
    state().left.set(Some(left));
    app().open(document);
}

/// The attempt that the open flow was freed from, packed.
fn left_attempt() -> Option<String> {
    let document = app().document.read();
    let left = (state().left.get()).or_else(|| tab_storage()?.get_item(LEFT).ok()?)?;
    let (name, packed) = left.rsplit_once('\n')?;
    (document.lesson.is_none() && document.root().name == name).then(|| packed.into())
}

fn back_to_lesson() {
    if let Some(link) = untrack(left_attempt).and_then(|it| Link::read(&it).ok()) {
        app().open(link.document);
    }
}

fn case() -> Option<Case> {
    if let Some(name) = app().replay_of.get() {
        return Some(Case::Replay(name));
    } else if state().unreported.get() {
        return Some(Case::Unreported);
    } else if !is_taken() {
        return left_attempt().map(|_| Case::Exploring);
    }
    let is_kept = !state().previewing.get() && storage().is_some();
    match *state().standing.read() {
        Standing::Apart if is_kept => Some(Case::Apart),
        Standing::Overtaken if is_kept => Some(Case::Overtaken),
        _ => None,
    }
}

#[component]
pub fn Banner() -> AnyView {
    let case = Source::from(case).settled();
    let banner = live(move || {
        let way = |key, go: fn()| link(text(key), go.into());
        let own_or_this = |key| {
            vec![
                line("", text(key)),
                way("progress-go-to-own", course::go_to_own),
                way("progress-adopt", course::adopt),
            ]
        };
        let parts = match case.get() {
            None => return ().into_any(),
            Some(Case::Unreported) => vec![line("unreported", text("progress-unreported"))],
            Some(Case::Exploring) => vec![
                line("", text("progress-exploring")),
                way("progress-back-to-lesson", back_to_lesson),
            ],
            Some(Case::Apart) => own_or_this("progress-apart"),
            Some(Case::Overtaken) => own_or_this("progress-overtaken"),
            Some(Case::Replay(name)) => vec![
                line("", (move || t!("class-replay-of", name = &name)).into()),
                way("class-back", super::class::show),
            ],
        };
        block("lesson-banner", parts)
    });
    view! { <div role="status">{banner}</div> }.into_any()
}
