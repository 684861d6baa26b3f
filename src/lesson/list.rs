//! The list of lessons that a trainer has handed out, as a learner has it.

use headroom_flow::{
    Document,
    lesson::{Item, List},
};
use leptos::prelude::*;

use super::{
    course, learner,
    parts::{block, line, said},
    state::{lesson, state},
};
use crate::{
    app::{app, lang},
    host::{self, options},
    t,
    ui::{Text, Tone, words},
};

#[derive(Clone, Default)]
pub struct Given {
    title: String,
    /// Each as the learner left it, with its score, for a page that has no storage.
    lessons: Vec<(Document, Option<u8>)>,
}

async fn fetched(item: &Item) -> Result<Document, String> {
    let base = match &item.of {
        Some(of) => {
            let base = course::edition(&of.id, of.edition).await;
            Some(base.ok_or_else(|| t!("list-unknown-edition", name = &of.id))?)
        }
        None => None,
    };
    (item.document(base.as_ref())).map_err(|error| words::open_error(&error))
}

async fn read(address: &str) -> Result<Given, String> {
    let mut list = List::read(address).map_err(|error| words::open_error(&error))?;
    // An LMS launches each lesson by itself, and keeps a score for it.
    if host::lms_listens().is_some() {
        let at = options().item.min(list.items.len() - 1);
        list.items = vec![list.items.swap_remove(at)];
    }
    let mut lessons = Vec::new();
    for item in &list.items {
        lessons.push((fetched(item).await?, None));
    }
    let title = list.title;
    Ok(Given { title, lessons })
}

/// Opens the link to a list. An error is a sentence.
pub async fn open(address: &str) -> Result<(), String> {
    let given = read(address).await?;
    app().open(course::taken_up(&given.lessons[0].0));
    state().list.set(given);
    if untrack(place).is_some() {
        show();
    }
    Ok(())
}

/// Takes in the list of the page's address, if it has one. Says whether that has opened a lesson,
/// which it leaves out if other work `is_open`.
pub async fn follow_address(is_open: bool) -> bool {
    let fragment = host::fragment();
    let outcome = match is_open {
        _ if !List::is_link(&fragment) => return false,
        true => read(&fragment).await.map(|it| state().list.set(it)),
        false => open(&fragment).await,
    };
    outcome.map_err(|it| app().notify(Tone::Error, it)).is_ok() && !is_open
}

/// The open lesson's place in the list, from 0, and how many it has. One lesson alone is no list.
pub fn place() -> Option<(usize, usize)> {
    let (list, open) = (state().list.read(), lesson());
    let is_open = |it: &Document| {
        (it.lesson.as_ref()).is_some_and(|it| (&it.id, it.handout) == (&open.id, open.handout))
    };
    let at = list.lessons.iter().position(|it| is_open(&it.0))?;
    (list.lessons.len() > 1).then_some((at, list.lessons.len()))
}

/// Notes how far the learner has got with the open lesson.
fn put_away() {
    if let Some((at, _)) = untrack(place) {
        let score = untrack(learner::result).filter(|it| it.1).map(|it| it.0);
        let given = state().list;
        let mut list = given.write();
        let best = list.lessons[at].1.max(score);
        list.lessons[at] = ((*app().document.get_untracked()).clone(), best);
    }
}

/// Where storage has the learner's progress, another tab may have gone on with it.
fn current(document: &Document) -> Document {
    match document.attempt().is_some() && host::storage().is_none() {
        true => document.clone(),
        false => course::taken_up(document),
    }
}

pub fn go_to(at: usize) {
    put_away();
    app().close_dialog();
    let document = (state().list.read_untracked().lessons.get(at)).map(|it| current(&it.0));
    document.into_iter().for_each(|it| app().open(it));
}

pub fn show() {
    put_away();
    let list = state().list.get_untracked();
    let title = Text::from(move || match list.title.trim() {
        "" => t!("list-title"),
        title => title.into(),
    });
    app().show_dialog(title, move || {
        let cards = list
            .lessons
            .iter()
            .enumerate()
            .filter_map(|(at, it)| card(at, &it.0, it.1));
        block("stack lesson-list", cards.collect())
    });
}

fn card(at: usize, document: &Document, score: Option<u8>) -> Option<AnyView> {
    let document = current(document);
    let (lesson, attempt) = document.attempt()?;
    let score = score
        .max(course::best_score(&lesson.id))
        .filter(|_| lesson.has_key());
    let (reached, steps) = (attempt.progress.reached, lesson.steps.len());
    let progress = Text::from(move || match score {
        Some(score) => t!("lesson-scored", score = lang().percent(score.into())),
        None if reached == 0 => String::new(),
        None if reached == steps => t!("list-at-end"),
        None => t!("lesson-at-step", part = reached + 1, whole = steps),
    });
    let title = said(&lesson.title);
    let parts = vec![
        line(
            "card-title",
            (move || format!("{}. {}", at + 1, title.get())).into(),
        ),
        line("help", said(&lesson.summary)),
        line(
            if score.is_some() {
                "card-progress done"
            } else {
                "card-progress"
            },
            progress,
        ),
    ];
    let card =
        view! { <button type="button" class="card" on:click=move |_| go_to(at)>{parts}</button> };
    Some(card.into_any())
}
