//! Writing a lesson over the open flow.

mod form;
mod names;
mod review;
mod step;
mod variants;

use form::{Form, Place};
use headroom_flow::{
    edit::{Command, LessonCommand, UndoStack},
    lesson::{Lesson, MAX_STEPS, Step},
};
use leptos::{html, prelude::*};
pub use review::Review;

use super::{
    course, learner, panel,
    parts::{block, button, caution, line},
    state::{lesson, state},
};
use crate::{
    app::{app, lang, text},
    host::tab_storage,
    t,
    ui::{Icon, IconButton, Look, MenuItem, Notice, Source, Text, Tone, live, when},
};

/// Holds the id of the lesson that this tab is writing, so that a reload comes back to the editor.
const WRITING: &str = "headroom-writing";

pub fn is_writing(lesson: &Lesson) -> bool {
    let stored = || tab_storage()?.get_item(WRITING).ok()?;
    lesson.handout.is_none() && stored().as_deref() == Some(&lesson.id)
}

fn note_writing(id: &str) {
    tab_storage().and_then(|it| it.set_item(WRITING, id).ok());
}

/// The editor would show a learner the right answers.
pub fn is_offered() -> bool {
    lesson().handout.is_none()
}

fn new_lesson_id() -> String {
    format!("own-{:x}", js_sys::Date::now() as u64)
}

/// Begins a lesson on the open flow, or goes back to writing the one that it has.
pub fn start() {
    app().close_dialog();
    edit();
}

pub fn edit() {
    app().with_history(&UndoStack::cancel_drag);
    let is_bundled = untrack(course::place).is_some();
    let document = app().document.get_untracked();
    let is_taken = document.attempt().is_some();
    let blank = || Lesson {
        hide_diagnosis: true,
        ..Lesson::default()
    };
    let mut lesson = (document.unattempted().lesson.as_deref()).map_or_else(blank, Lesson::clone);
    if is_bundled {
        lesson.based_on = Some(lesson.as_edition());
        lesson.edition = 0;
    }
    // An edited copy must not pass for a lesson of the course.
    if lesson.id.is_empty() || is_bundled {
        lesson.id = new_lesson_id();
    }
    if lesson.steps.is_empty() {
        lesson.steps.push(Step::default());
    }
    note_writing(&lesson.id);
    state().previewing.set(false);
    app().scenario.set(None);
    app().pause();
    learner::perform(LessonCommand::Write(Some(lesson.into())));
    // Undo would lead back into the attempt, where there is no undo.
    if is_taken {
        app().with_history(&|history| *history = UndoStack::new(history.present().clone()));
    }
}

/// Changes the lesson, as one step of undo.
fn write(change: &dyn Fn(&mut Lesson)) {
    let before = untrack(lesson);
    let mut lesson = (*before).clone();
    lesson.pin_ids();
    change(&mut lesson);
    if lesson.title.replaces(&before.title) {
        lesson.id = new_lesson_id();
        let restore = move || write(&|it| it.id = before.id.clone());
        let notice = Notice::new(Tone::Info, t!("author-new-identity"));
        app().post(notice.offering(t!("author-same-identity"), restore));
    }
    let command = Command::Lesson(LessonCommand::Write(Some(lesson.into())));
    match app().document.get_untracked().edit(&command) {
        Ok(_) => drop(app().edit(command)),
        Err(_) => app().notify(Tone::Warning, t!("author-too-long", count = MAX_STEPS)),
    }
}

/// For a step or a choice. It is random, so that it is none that was deleted, and hints at no answer.
fn new_id() -> Option<u32> {
    Some(1_000 + (js_sys::Math::random() * 1e7) as u32)
}

pub fn open_step() -> usize {
    let last = lesson().steps.len().saturating_sub(1);
    state().written_step.get().min(last)
}

fn preview() {
    let at = untrack(open_step);
    state().previewing.set(true);
    // Like a drag that is called off, a preview leaves no step of undo.
    app().with_history(&UndoStack::begin_drag);
    let has_variants = !untrack(lesson).variables.is_empty();
    let name = has_variants.then(|| t!("author-sample-learner"));
    learner::perform(LessonCommand::Preview(name.unwrap_or_default()));
    learner::update(&|progress| progress.go_to(at));
}

/// Leaves the preview, with its changes as the lesson's solution.
pub fn keep_solution() {
    let changes = untrack(lesson)
        .attempt
        .as_ref()
        .map(|it| it.changes.clone());
    edit();
    write(&|it| it.solution = changes.clone().unwrap_or_default());
}

fn add_step() {
    let at = (untrack(open_step) + 1).min(untrack(lesson).steps.len());
    write(&|lesson| {
        lesson.steps.insert(
            at,
            Step {
                id: new_id(),
                ..Step::default()
            },
        )
    });
    state().written_step.set(at);
}

fn actions() -> Vec<MenuItem> {
    let (at, count) = (open_step(), lesson().steps.len());
    let move_to = |key, icon, to: usize| {
        let swap = move || {
            write(&|lesson| lesson.steps.swap(at, to));
            state().written_step.set(to);
        };
        MenuItem::new(t!(key), swap).icon(icon).enabled(to < count)
    };
    let delete_step = move || write(&|lesson| drop(lesson.steps.remove(at)));
    let delete = || learner::perform(LessonCommand::Write(None));
    vec![
        move_to("author-earlier", Icon::LEFT, at.wrapping_sub(1)),
        move_to("author-later", Icon::RIGHT, at + 1),
        (MenuItem::new(t!("author-delete-step"), delete_step).icon(Icon::DELETE))
            .enabled(count > 1),
        (MenuItem::new(t!("author-delete"), delete).icon(Icon::DELETE)).starts_group(true),
    ]
}

pub fn view() -> AnyView {
    // A new title, and undoing one, change the id.
    let (opened, is_own) = untrack(|| (app().opened.get(), is_writing(&lesson())));
    Effect::new(move || {
        let lesson = lesson();
        if is_own && app().opened.get_untracked() == opened && lesson.handout.is_none() {
            note_writing(&lesson.id);
        }
    });
    let review = Review::of((|| app().document.get()).into());
    let reviewed = review.clone();
    let flaw = move || reviewed.warnings().into_iter().next().unwrap_or_default();
    let open = Source::from(open_step).settled();
    let count = Source::from(|| lesson().steps.len()).settled();
    let shown = open.clone();
    let dots = live(move || {
        let dot = |at| {
            let go = move || state().written_step.set(at);
            panel::step_dot(at, shown.clone(), false.into(), go.into())
        };
        (0..count.get()).map(dot).collect::<Vec<_>>().into_any()
    });
    let add =
        view! { <IconButton icon=Icon::PLUS label=text("author-add-step") on_press=add_step /> };
    let label = text("author-preview");
    let preview = button(
        Look::Primary,
        Icon::PLAY,
        label,
        false.into(),
        preview.into(),
    );
    let kicker = Text::from(|| t!("author-writing", language = lang().own_name()));
    let parts = vec![
        panel::head(kicker, actions.into()),
        block("lesson-dots", vec![dots, add.into_any()]),
        body(open, review),
        block("lesson-flaw", vec![caution(flaw)]),
        block(
            "lesson-foot",
            vec![line("help", text("author-share")), preview],
        ),
    ];
    view! { <section class="lesson author" aria-labelledby="lesson-title">{parts}</section> }
        .into_any()
}

/// What holds for the whole lesson comes before its first step.
fn body(open: Source<usize>, review: Review) -> AnyView {
    let (place, shown) = (NodeRef::<html::Div>::new(), open.clone());
    Effect::new(move || {
        shown.get();
        place.get().inspect(|it| it.set_scroll_top(0));
    });
    let whole = when(
        || open_step() == 0,
        move || vec![whole(), variants::view(review.clone()), names::view()].into_any(),
    );
    let step = live(move || step::view(open.get()));
    view! { <div class="lesson-body" node_ref=place>{whole} {step}</div> }.into_any()
}

fn whole() -> AnyView {
    form::section("author-lesson", || {
        let mut form = Form::new(Place::default());
        form.words("author-title", |it, _| Some(&mut it.title));
        form.value("author-handover", |it, _| Some(&mut it.handover));
        form.value("author-hide-future", |it, _| Some(&mut it.hide_future));
        form.value("author-hide-diagnosis", |it, _| {
            Some(&mut it.hide_diagnosis)
        });
        form.rows.push(line("help", text("author-languages")));
        form.rows.into_any()
    })
}
