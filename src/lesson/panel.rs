//! The panel of a lesson that is being taken: its head, the open step and the way on.

use headroom_flow::edit::LessonCommand;
use leptos::{html, prelude::*};

use super::{
    author, banner, class,
    course::{self, COURSE},
    foot, learner, list,
    parts::{block, line, link},
    result,
    state::{is_taken, lesson, progress, state},
    step,
};
use crate::{
    app::{app, text},
    host::options,
    t,
    ui::{Flag, Handler, Icon, Menu, MenuItem, Source, Text, live, when},
};

pub fn view() -> AnyView {
    let open = Source::from(|| progress().step).settled();
    let body = NodeRef::<html::Div>::new();
    let go = move |step: usize| {
        learner::update(&|progress| progress.go_to(step));
        if let Some(body) = body.get_untracked() {
            body.set_scroll_top(0);
            body.focus().ok();
        }
    };
    let dot = |at| {
        let disabled = Flag::from(move || at > progress().reached);
        step_dot(at, open.clone(), disabled, (move || go(at)).into())
    };
    let dots = (0..untrack(lesson).steps.len()).map(dot).collect();
    let shown = open.clone();
    let content = live(move || {
        let at = shown.get();
        untrack(|| {
            lesson()
                .steps
                .get(at)
                .map_or_else(result::view, |it| step::view(at, it))
        })
    });

    let leave_preview = || {
        let has_changes = || (lesson().attempt.as_ref()).is_some_and(|it| !it.changes.is_empty());
        let keep = || link(text("author-keep-solution"), author::keep_solution.into());
        block(
            "lesson-preview",
            vec![
                link(text("author-back"), author::edit.into()),
                when(has_changes, keep),
            ],
        )
    };
    view! {
        <section class="lesson" aria-labelledby="lesson-title">
            {head(kicker.into(), actions.into())}
            {block("lesson-dots", dots)}
            <div class="lesson-body" role="group" aria-labelledby="lesson-title" tabindex="0" node_ref=body>
                {content}
            </div>
            {foot::view(go)}
            {when(|| state().previewing.get(), leave_preview)}
        </section>
    }
    .into_any()
}

pub fn head(kicker: Text, items: Source<Vec<MenuItem>>) -> AnyView {
    let title =
        Text::from(|| crate::app::learning::title().unwrap_or_else(|| t!("lesson-untitled")));
    view! {
        <div class="lesson-head">
            {line("help", kicker)}
            <h2 id="lesson-title">{title}</h2>
            {line("lesson-place", place.into())}
            <Menu label=text("lesson-menu") icon=Icon::MORE icon_only=true items />
        </div>
    }
    .into_any()
}

/// Stands in for the dots where there is no room for them.
fn place() -> String {
    let (at, count) = (progress().step, lesson().steps.len());
    match is_taken() && at < count {
        true => t!("lesson-part", part = at + 1, whole = count),
        false => String::new(),
    }
}

pub fn step_dot(at: usize, open: Source<usize>, disabled: Flag, go: Handler) -> AnyView {
    let current = Text::from(move || if open.get() == at { "step" } else { "false" }.into());
    let label = Text::from(move || t!("lesson-step", number = at + 1));
    view! {
        <button type="button" aria-label=label aria-current=current disabled=disabled on:click=move |_| go.run()>
            {(at + 1).to_string()}
        </button>
    }
    .into_any()
}

pub fn kicker() -> String {
    if let Some((at, count)) = list::place() {
        return t!("lesson-number", number = at + 1, count = count);
    }
    match course::place() {
        Some(at) => t!("lesson-number", number = at + 1, count = COURSE.len()),
        None if state().previewing.get() => t!("author-preview"),
        None if lesson().is_assignment() => t!("handout-kind"),
        None => t!("lesson-kind"),
    }
}

pub fn start_over() {
    match state().previewing.get_untracked() {
        true => learner::perform(LessonCommand::Begin),
        false => course::start_over(),
    }
}

pub fn actions() -> Vec<MenuItem> {
    if app().is_replay() {
        return vec![MenuItem::new(t!("class-back"), class::show).icon(Icon::TABLE)];
    }
    let mut items = vec![MenuItem::new(t!("lesson-start-over"), start_over).icon(Icon::RESET)];
    if !lesson().variables.is_empty() {
        let rename = || learner::perform(LessonCommand::Sign(String::new()));
        items.push(MenuItem::new(t!("variant-rename"), rename).icon(Icon::RESET));
    }
    if list::place().is_some() {
        items.push(MenuItem::new(t!("list-title"), list::show).icon(Icon::LESSONS));
    }
    // A flow without its lesson has the diagnosis.
    if !options().locked && !options().embed && !lesson().is_assignment() {
        items.push(MenuItem::new(t!("lesson-explore"), banner::explore).icon(Icon::OPEN));
        let edit = MenuItem::new(t!("author-edit"), author::edit).icon(Icon::EDIT);
        items.extend(author::is_offered().then_some(edit));
    }
    items
}
