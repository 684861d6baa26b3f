//! Writing a lesson over the open flow.

mod form;
mod names;
mod step;

use form::{Form, Place};
use headroom_flow::{
    edit::{Command, LessonCommand, UndoStack},
    lesson::{Lesson, MAX_STEPS, Step},
};
use leptos::{html, prelude::*};

use super::{
    course, learner, panel,
    parts::{block, button, caution, line},
    state::{lesson, state},
};
use crate::{
    app::{app, lang, text},
    host::tab_storage,
    t,
    ui::{Icon, IconButton, Look, MenuItem, Source, Text, Tone, live, when},
};

/// Holds the id of the lesson that this tab is writing, so that a reload comes back to the editor.
const WRITING: &str = "headroom-writing";

pub fn is_writing(id: &str) -> bool {
    let stored = || tab_storage()?.get_item(WRITING).ok()?;
    stored().as_deref() == Some(id)
}

/// Begins a lesson on the open flow, or goes back to writing the one that it has.
pub fn start() {
    app().close_dialog();
    edit();
}

pub fn edit() {
    app().with_history(&UndoStack::cancel_drag);
    let is_bundled = untrack(course::place).is_some();
    let mut lesson = (*untrack(lesson)).clone();
    let is_taken = lesson.attempt.take().is_some();
    // An edited copy must not pass for a lesson of the course.
    if lesson.id.is_empty() || is_bundled {
        lesson.id = format!("own-{:x}", js_sys::Date::now() as u64);
    }
    if lesson.steps.is_empty() {
        lesson.steps.push(Step::default());
    }
    tab_storage().and_then(|it| it.set_item(WRITING, &lesson.id).ok());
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
    let mut lesson = (*untrack(lesson)).clone();
    lesson.pin_ids();
    change(&mut lesson);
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
    learner::perform(LessonCommand::Begin);
    learner::update(&|progress| progress.go_to(at));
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
        body(open),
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
fn body(open: Source<usize>) -> AnyView {
    let (place, shown) = (NodeRef::<html::Div>::new(), open.clone());
    Effect::new(move || {
        shown.get();
        place.get().inspect(|it| it.set_scroll_top(0));
    });
    let whole = when(
        || open_step() == 0,
        || vec![whole(), names::view()].into_any(),
    );
    let step = live(move || step::view(open.get()));
    view! { <div class="lesson-body" node_ref=place>{whole} {step}</div> }.into_any()
}

/// The first thing to mend, with its step.
fn flaw() -> String {
    let (lesson, flow) = (lesson(), app().document.get());
    let first = (0..lesson.steps.len()).find_map(|at| Some((at, lesson.flaw(at, &flow)?)));
    first.map_or(String::new(), |(at, flaw)| {
        let flaw = t!(&format!("flaw-{}", flaw.code()));
        t!("author-flaw", number = at + 1, flaw = flaw)
    })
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
