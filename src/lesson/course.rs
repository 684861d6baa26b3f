//! The lessons in `public/lessons`, and what the browser remembers of a learner's work on them.

use headroom_flow::Document;
use leptos::prelude::*;

use super::state::lesson;
use crate::{
    app::app,
    host::{self, recall, remember},
    t,
};

/// In order. Each is the name of a file and the id of the lesson in it.
pub const COURSE: [&str; 12] = [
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
    let document = host::bundled("lessons", name).await;
    let missing = |_: &str| t!("lesson-missing", name = name);
    let Ok(document) = document.inspect_err(|it| app().report(it, &missing)) else {
        return false;
    };
    app().open(taken_up(&document));
    true
}

/// An attempt at a lesson, from where the learner left off.
pub fn taken_up(document: &Document) -> Document {
    let own = || recall(&format!("lesson-{}", document.lesson.as_ref()?.id));
    let bookmark = host::saved_progress().or_else(own);
    (bookmark.and_then(|it| document.resumed(&it))).unwrap_or_else(|| document.begun())
}

/// Keeps the learner's place in the open lesson.
pub fn bookmark() {
    let document = app().document.get_untracked();
    if let Some(((lesson, _), bookmark)) = document.attempt().zip(document.bookmark()) {
        remember(&format!("lesson-{}", lesson.id), &bookmark);
    }
}

/// The best score of a lesson whose goals have all been met.
pub fn best_score(id: &str) -> Option<u8> {
    recall(&format!("score-{id}"))?.parse().ok()
}

pub fn note_score(id: &str, score: u8) {
    let best = score.max(best_score(id).unwrap_or(0));
    remember(&format!("score-{id}"), &best.to_string());
}
