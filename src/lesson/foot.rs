//! The foot of a lesson: back, what the step asks for now, and on. It is always in view.

use headroom_flow::Period;
use leptos::prelude::*;

use super::{
    goal,
    parts::{block, button, clock},
    question,
    state::{is_met, lesson, play_to, progress},
};
use crate::{
    app::{app, text},
    t,
    ui::{Flag, Handler, Icon, Look, Source, Text, live, when},
};

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Answer,
    Check,
    Run { from: Period, to: Period },
}

pub fn view(go: impl Fn(usize) + Copy + Send + Sync + 'static) -> AnyView {
    let (at_start, label) = (Flag::from(|| progress().step == 0), text("lesson-back"));
    let back = move || go(untrack(progress).step.saturating_sub(1));
    let back = button(Look::Quiet, Icon::LEFT, label, at_start, back.into());
    let on = move || way_on((move || go(untrack(progress).step + 1)).into());
    let parts = vec![
        back,
        when(|| task().is_some(), task_button),
        when(|| progress().step < lesson().steps.len(), on),
    ];
    block("lesson-foot", parts)
}

fn task() -> Option<Task> {
    let lesson = lesson();
    let step = lesson.steps.get(progress().step)?;
    if awaits_answer() {
        return Some(Task::Answer);
    }
    let from = step.at.unwrap_or_default();
    let run = step.run_to.map(|to| Task::Run { from, to });
    step.goal.as_ref().map(|_| Task::Check).or(run)
}

pub fn awaits_answer() -> bool {
    let (lesson, progress) = (lesson(), progress());
    let step = lesson.steps.get(progress.step);
    step.is_some_and(|it| it.question.is_some()) && lesson.answer(progress.step).is_none()
}

fn asks_number() -> bool {
    let at = progress().step;
    (lesson().questions()).any(|(step, it)| step == at && it.number.is_some())
}

/// Whether the learner has seen all that the step has to show.
fn is_done() -> bool {
    let (lesson, at) = (lesson(), progress().step);
    let judged = || Some(goal::is_judged(at, lesson.steps[at].goal.as_ref()?));
    match task() {
        None => true,
        Some(Task::Answer) => false,
        Some(Task::Check) => is_met(at) && (at < progress().reached || judged() == Some(true)),
        Some(Task::Run { to, .. }) => app().time.get() >= to.into(),
    }
}

pub fn run_label(to: Period) -> String {
    match app().time.get() >= to.into() {
        true => t!("lesson-run-again"),
        false => t!("lesson-run-to", time = clock(to)),
    }
}

fn task_button() -> AnyView {
    let label = || match task() {
        Some(Task::Answer) if asks_number() => t!("question-type"),
        Some(Task::Answer) => t!("lesson-answer"),
        Some(Task::Run { to, .. }) => run_label(to),
        _ => t!("lesson-check"),
    };
    let icon = || {
        if awaits_answer() {
            Icon::LIST
        } else {
            Icon::PLAY
        }
    };
    let class = || {
        if is_done() {
            "button task"
        } else {
            "button task primary"
        }
    };
    let press = || {
        let (lesson, at) = (lesson(), progress().step);
        match task()? {
            Task::Answer => question::show()?,
            Task::Check => goal::check(at, lesson.steps[at].goal.as_ref()?),
            Task::Run { from, to } => play_to(from, to, false),
        }
        Some(())
    };
    changing_button(class, icon, label, (move || _ = untrack(press)).into())
}

fn way_on(go: Handler) -> AnyView {
    let label = || match (task(), progress().step) {
        (Some(Task::Answer), _) => t!("lesson-skip"),
        (Some(Task::Check), at) if !is_met(at) => t!("lesson-skip"),
        (_, at) if at + 1 == lesson().steps.len() => t!("lesson-finish"),
        _ => t!("lesson-next"),
    };
    let class = || {
        if is_done() {
            "button on primary"
        } else {
            "button on quiet"
        }
    };
    changing_button(class, || Icon::RIGHT, label, go)
}

/// It changes in place. Built anew, it would lose the focus, and a press that ends a field's entry.
fn changing_button(
    class: fn() -> &'static str,
    icon: fn() -> Icon,
    label: fn() -> String,
    on_press: Handler,
) -> AnyView {
    let class = Text::from(move || class().into()).settled();
    let (icon, label) = (Source::from(icon).settled(), Text::from(label).settled());
    let title = label.clone();
    view! {
        <button type="button" class=move || class.get() title=title on:click=move |_| on_press.run()>
            {live(move || icon.get().view())}
            <span class="label">{label}</span>
        </button>
    }
    .into_any()
}
