//! Giving lessons to learners: for practice or as an assignment, in a link or in a file.

use std::sync::Arc;

use headroom_flow::{
    Document, Period,
    lesson::{Handout, Item, List},
    link::Link,
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    app::{learning, text},
    lesson::{self, COURSE, Review},
    t,
    ui::{Note, Select, Source, Tone, live},
};

thread_local! {
    static CHOSEN: ArcRwSignal<Handout> = ArcRwSignal::default();
}

pub fn chosen() -> Handout {
    CHOSEN.with(|it| it.get())
}

/// Whether it is an author's own copy, and neither one for learners nor a lesson of the course.
pub fn is_master(document: &Document) -> bool {
    (document.lesson.as_ref()).is_some_and(|it| it.handout.is_none() && !COURSE.contains(&&*it.id))
}

/// What learners get of a document. A SCORM package `marks_itself`.
pub fn copy(document: &Document, marks_itself: bool) -> Document {
    match (is_master(document), marks_itself) {
        (true, true) => document.self_marking(chosen()),
        (true, false) => document.handed_out(chosen()),
        (false, _) => document.unattempted(),
    }
}

/// The fragment of a link to these lessons, once what they were made from has been fetched.
pub fn fragment(title: String, lessons: Vec<Document>) -> RwSignal<Option<String>> {
    let fragment = RwSignal::new(None);
    spawn_local(async move {
        let mut items = Vec::new();
        for document in &lessons {
            let own = document.lesson.clone().unwrap_or_default();
            let of_course = COURSE.contains(&&*own.id).then(|| own.as_edition());
            let base = match of_course.or(own.based_on.clone()) {
                Some(of) => lesson::edition(&of.id, of.edition).await,
                None => None,
            };
            items.push(Item::new(document, base.as_ref()));
        }
        fragment.try_set(Some(match (&lessons[..], &items[..]) {
            ([only], [item]) if item.of.is_none() => {
                Link::new(only.clone(), Period::ZERO).fragment()
            }
            _ => List { title, items }.fragment(),
        }));
    });
    fragment
}

/// The choice between practice and an assignment.
pub fn choice() -> AnyView {
    let value = || chosen().to_string();
    let choices = || {
        let choice = |it: &Handout| (it.to_string(), t!(&format!("handout-{it}")));
        Handout::ALL.iter().map(choice).collect::<Vec<_>>()
    };
    let help = || t!(&format!("handout-{}-help", chosen()));
    let on_set = |value: String| CHOSEN.with(|it| it.set(value.parse().unwrap_or_default()));
    view! { <Select label=text("handout-as") help value choices wide=true on_set /> }.into_any()
}

/// What the author should know before this lesson goes out.
pub fn warnings(master: Document) -> AnyView {
    let is_from_course = (master.lesson.as_ref()).is_some_and(|it| it.based_on.is_some());
    let master = Arc::new(master);
    let named = master.clone();
    let review = Review::of(Source::from(move || master.clone()));
    let notes = live(move || {
        let name = learning::title_of(&named).unwrap_or_else(|| t!("lesson-untitled"));
        let heading = t!("handout-unfinished", name = name);
        let lines = Vec::from_iter(
            review
                .warnings()
                .into_iter()
                .map(|it| view! { <li>{it}</li> }),
        );
        let unfinished = (!lines.is_empty()).then(|| {
            view! { <Note tone=Tone::Warning><p>{heading}</p><ul>{lines}</ul></Note> }
        });
        let public = (is_from_course && chosen() == Handout::Assignment)
            .then(|| view! { <Note>{text("handout-from-course")}</Note> });
        view! { {unfinished} {public} }.into_any()
    });
    view! { <div class="stack handout-notes" role="status">{notes}</div> }.into_any()
}
