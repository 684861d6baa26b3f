//! The gallery of lessons and scenarios.

use leptos::{prelude::*, task::spawn_local};

use super::{
    author, class,
    course::{self, COURSE},
    parts::{block, button, heading, line, said},
    picture,
};
use crate::{
    app::{Control, SCENARIOS, app, lang, text},
    host::{Worker, bundled, options},
    later, t,
    ui::{Handler, Icon, Live, Look, Text, live},
};

/// A scenario's picture covers this many seconds of playback at its own speed.
const STORY: f64 = 50.0;

#[component]
pub fn LessonsButton() -> AnyView {
    if options().embed || options().locked {
        return ().into_any();
    }
    let closed = || !app().allows(&Control::Open);
    let label = text("lesson-gallery");
    button(
        Look::Quiet,
        Icon::LESSONS,
        label,
        closed.into(),
        show.into(),
    )
}

pub fn show() {
    later!(|| {
        app().show_wide_dialog(text("lesson-gallery-title"), view);
    });
}

#[derive(Clone, Default)]
struct Card {
    title: Text,
    about: Text,
    progress: Text,
    done: bool,
    picture: Option<picture::Picture>,
}

fn view() -> AnyView {
    let count = COURSE.len() + SCENARIOS.len();
    // Its number names a card until its words have loaded.
    let numbered = |at: usize| Card {
        title: format!("{}.", at + 1).into(),
        ..Card::default()
    };
    let cards: Vec<_> = (0..count).map(|at| RwSignal::new(numbered(at))).collect();
    let mut lessons: Vec<_> = (cards.iter().enumerate())
        .map(|(at, &it)| card(live_face(it), (move || spawn_local(open(at))).into()))
        .collect();
    let scenarios = lessons.split_off(COURSE.len());
    spawn_local(async move { _ = fill(&cards).await });

    let done = COURSE
        .iter()
        .filter_map(|it| course::best_score(it))
        .count();
    let done = Text::from(move || t!("lesson-done", part = done, whole = COURSE.len()));
    let (label, write) = (text("author-new"), author::start.into());
    let write = button(
        Look::Plain,
        Icon::EDIT,
        label,
        (|| !author::is_offered()).into(),
        write,
    );
    let (label, hand_out) = (text("list-make"), crate::keep::hand_out_list.into());
    let hand_out = button(Look::Plain, Icon::SHARE, label, false.into(), hand_out);
    let (label, results) = (text("class-title"), class::show.into());
    let results = button(Look::Plain, Icon::TABLE, label, false.into(), results);
    let parts = vec![
        explained_link(),
        block(
            "gallery-head",
            vec![
                heading(text("lesson-course")),
                line("help", done),
                block("row", vec![write, hand_out, results]),
            ],
        ),
        block("gallery", lessons),
        heading(text("lesson-sandbox")),
        block("gallery", scenarios),
    ];
    block("stack", parts)
}

async fn open(at: usize) {
    app().close_dialog();
    match at.checked_sub(COURSE.len()) {
        None => _ = course::open(COURSE[at]).await,
        Some(at) if app().open_scenario(SCENARIOS[at].name).await => app().play(),
        Some(_) => {}
    }
}

/// The words come first, and then the pictures, each from a run. It ends when the gallery closes.
async fn fill(cards: &[RwSignal<Card>]) -> Option<()> {
    let (lessons, scenarios) = cards.split_at(COURSE.len());
    for (card, scenario) in scenarios.iter().zip(SCENARIOS) {
        let mut card = card.try_write()?;
        card.title = Text::from(|| scenario.title(lang()));
        card.about = Text::from(|| scenario.about(lang()));
    }
    let mut runs = Vec::new();
    for (at, (&card, name)) in lessons.iter().zip(COURSE).enumerate() {
        let document = bundled("lessons", name).await.ok();
        let Some((document, lesson)) = document
            .as_ref()
            .and_then(|it| Some((it, it.lesson.as_ref()?)))
        else {
            card.try_write()?.title = Text::from(move || t!("lesson-missing", name = name));
            continue;
        };
        let (title, score) = (said(&lesson.title), course::best_score(name));
        let attempt = course::taken_up(document);
        let reached = attempt.attempt().map_or(0, |(_, it)| it.progress.reached);
        let steps = lesson.steps.len();
        *card.try_write()? = Card {
            title: Text::from(move || format!("{}. {}", at + 1, title.get())),
            about: said(&lesson.summary),
            progress: Text::from(move || match score {
                Some(score) => t!("lesson-scored", score = lang().percent(score.into())),
                None if reached == 0 => String::new(),
                None => t!(
                    "lesson-at-step",
                    part = steps.min(reached + 1),
                    whole = steps
                ),
            }),
            done: score.is_some(),
            picture: None,
        };
        let length = lesson.goals().map(|(_, goal)| goal.until.secs());
        runs.push((card, document.clone(), length.fold(0.0, f64::max)));
    }
    for (&card, scenario) in scenarios.iter().zip(SCENARIOS) {
        let document = bundled("scenarios", scenario.name).await.ok();
        runs.extend(document.map(|it| (card, it, STORY * scenario.speed)));
    }
    let engine = Worker::engine();
    for (card, document, seconds) in runs {
        let picture = picture::of(&engine, document, seconds).await;
        card.try_write()?.picture = picture;
    }
    Some(())
}

fn live_face(card: RwSignal<Card>) -> Live {
    Live::from(move || {
        let card = card.get();
        let class = if card.done {
            "card-progress done"
        } else {
            "card-progress"
        };
        let parts = vec![
            card.picture.unwrap_or_default().view(),
            line("card-title", card.title),
            line("help", card.about),
            line(class, card.progress),
        ];
        parts.into_any()
    })
}

fn card(face: Live, open: Handler) -> AnyView {
    view! { <button type="button" class="card" on:click=move |_| open.run()>{live(face)}</button> }
        .into_any()
}

/// The way to the article. A page that was exported as one file has no site around it.
fn explained_link() -> AnyView {
    let Some(site) = crate::keep::site() else {
        return ().into_any();
    };
    let address = move || format!("{site}explained/?lang={}", lang().code());
    view! {
        <a class="explained-link" href=address target="_blank" rel="noopener">
            <strong>{text("figure-explained")}</strong>
            " "
            {text("figure-explained-about")}
        </a>
    }
    .into_any()
}
