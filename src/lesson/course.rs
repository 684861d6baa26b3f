//! The lessons in `public/lessons`, and what the browser remembers of a learner's work on them.

use std::cmp::Ordering;

use futures::future::join;
use headroom_flow::Document;
use headroom_tab::progress::{self, Standing};
use leptos::{prelude::*, task::spawn_local};

use super::state::{lesson, state};
use crate::{
    app::app,
    host::{self, recall, remember},
    in_part, t,
};

/// In order. Each is the name of a file and the id of the lesson in it.
pub const COURSE: [&str; 18] = [
    "fast-and-slow",
    "two-thresholds",
    "upstream",
    "soft-limit",
    "prediction-on",
    "reading-a-forecast",
    "emptied-queue",
    "fluctuating-queue",
    "failure-loops",
    "merge-trap",
    "cluster",
    "on-call",
    "more-tasks",
    "records",
    "scheduling",
    "long-wait",
    "priorities",
    "paged-in-time",
];

/// The open lesson's place in the course, from 0.
pub fn place() -> Option<usize> {
    let lesson = lesson();
    COURSE.iter().position(|name| *name == lesson.id)
}

/// The name of the open lesson, if it is one of the course.
pub fn name() -> Option<String> {
    Some(COURSE[place()?].into())
}

/// Opens a lesson of the site, and says whether it could. If not, the user is told.
pub async fn open(name: &str) -> bool {
    // The panel's code comes meanwhile. If it does not, the panel says so.
    let (document, _) = join(host::bundled("lessons", name), in_part!(lesson, || ())).await;
    let missing = |_: &str| t!("lesson-missing", name = name);
    let Ok(document) = document.inspect_err(|it| app().report(it, &missing)) else {
        return false;
    };
    // Whoever has begun an earlier edition finishes that one, with all their work.
    let begun = (document.lesson.as_ref()).and_then(|it| it.earlier_edition(&kept(&document)?));
    let earlier = match begun {
        Some(number) => edition(name, number).await,
        None => None,
    };
    app().open(taken_up(&earlier.unwrap_or(document)));
    true
}

/// A lesson of the course as it is or once was.
pub async fn edition(id: &str, edition: u32) -> Option<Document> {
    let name = COURSE.iter().find(|it| **it == id)?;
    let latest = host::bundled("lessons", name).await.ok()?;
    match latest.lesson.as_ref()?.edition.cmp(&edition) {
        Ordering::Less => None,
        Ordering::Equal => Some(latest),
        Ordering::Greater => {
            (host::bundled("lessons/earlier", &format!("{name}.{edition}")).await).ok()
        }
    }
}

fn key(document: &Document) -> Option<String> {
    Some(format!("lesson-{}", document.lesson.as_ref()?.id))
}

/// The bookmark that the LMS or the browser keeps for a lesson.
fn kept(document: &Document) -> Option<String> {
    host::saved_progress().or_else(|| recall(&key(document)?))
}

/// An attempt at a lesson, from where the learner left off.
pub fn taken_up(document: &Document) -> Document {
    progress::taken_up(document, kept(document).as_deref())
}

/// Works out whether the attempt that has just been opened is the learner's own.
pub fn note_standing() {
    let document = app().document.get_untracked();
    let standing = Standing::of(&document, kept(&document));
    state().standing.set(standing);
}

/// Whether the open attempt is the one whose progress and score this browser keeps.
pub fn is_own() -> bool {
    let (state, kept) = (state(), kept(&app().document.get_untracked()));
    let standing = state.standing.get_untracked().beside(kept);
    state.standing.set(standing.clone());
    standing.is_own() && untrack(|| !state.previewing.get() && !app().is_replay())
}

/// Keeps the learner's place in the open lesson, in place of whatever was kept.
pub fn adopt() {
    keep(&app().document.get_untracked());
}

fn keep(attempt: &Document) {
    if let Some((key, bookmark)) = key(attempt).zip(attempt.bookmark()) {
        remember(&key, &bookmark);
        state().standing.set(Standing::Own(kept(attempt)));
    }
}

pub fn go_to_own() {
    app().open(taken_up(&app().document.get_untracked()));
}

/// Starting over from someone else's work leaves one's own progress alone. A lesson of the course
/// starts over in its latest edition.
pub fn start_over() {
    let (document, name) = (app().document.get_untracked(), untrack(name));
    let number = |it: &Document| it.lesson.as_ref().map(|it| it.edition);
    spawn_local(async move {
        let latest = match name {
            Some(name) => host::bundled("lessons", &name).await.ok(),
            None => None,
        };
        let later = latest.filter(|it| number(it) > number(&document));
        let begun = later.as_ref().unwrap_or(&document).begun();
        if is_own() {
            keep(&begun);
        }
        app().open(begun);
    });
}

/// The best score of a lesson whose goals have all been met.
pub fn best_score(id: &str) -> Option<u8> {
    recall(&format!("score-{id}"))?.parse().ok()
}

pub fn note_score(id: &str, score: u8) {
    let best = score.max(best_score(id).unwrap_or(0));
    remember(&format!("score-{id}"), &best.to_string());
}
