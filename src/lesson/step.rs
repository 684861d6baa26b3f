//! One step as a learner sees it.

use headroom_engine::forecasts::model_names;
use headroom_flow::{
    Action, Entry, Id, RunState,
    fields::Name,
    lesson::{Control, Step, Touch},
};
use leptos::prelude::*;

use super::{
    foot, goal, learner,
    parts::{block, button, caution, heading, line, link, said},
    prose::prose,
    question,
    state::{lesson, play_to, verdict},
};
use crate::{
    app::{app, learning::limits, text},
    host::{Panel, options},
    t,
    ui::{FieldRow, Flag, Icon, Look, Reveal, Select, Text, when},
};

/// On a phone, so many controls stay in sight however the text above them is scrolled.
const MOST_PINNED: usize = 4;

pub fn view(at: usize, step: &Step) -> AnyView {
    let mut parts = Vec::new();
    if !step.title.is_empty() {
        parts.push(heading(said(&step.title)));
    }
    if step.run_to.is_some() {
        parts.push(caution(move || mismatch(at)));
    }
    parts.push(prose(&step.text));
    let has_inspector = options().shows(Panel::Inspector);
    if has_inspector && (step.show_forecast || step.hide_controls) {
        parts.push(way_to_inspector());
    }
    let (question, marking) = question::views(at, step).unzip();
    parts.extend(question);
    parts.extend(step.goal.as_ref().map(goal::statement));
    let listed = step
        .controls
        .iter()
        .filter(|_| !step.hide_controls || !has_inspector);
    let mut controls = Vec::new();
    for (place, it) in listed.enumerate() {
        if place == 0 || step.controls[place - 1].target != it.target {
            let name = view! { <Reveal id=it.target.clone() /> }.into_any();
            let is_root = app().document.read().root().id == it.target;
            controls.extend((!is_root).then(|| block("lesson-target", vec![name])));
        }
        controls.push(control(it));
    }
    let class = match step.controls.len() {
        ..=MOST_PINNED => "lesson-controls stack pinned",
        _ => "lesson-controls stack",
    };
    parts.extend((!controls.is_empty()).then(|| block(class, controls)));
    // The foot has room for one run, and there it is the goal's.
    if let Some(to) = step.run_to.filter(|_| step.goal.is_some()) {
        let (from, label) = (step.at.unwrap_or_default(), move || foot::run_label(to));
        let (waiting, play) = (foot::awaits_answer, move || play_to(from, to, false));
        let run = button(
            Look::Plain,
            Icon::PLAY,
            label.into(),
            waiting.into(),
            play.into(),
        );
        parts.push(block("row", vec![run]));
    }
    parts.extend(marking);
    parts.extend(step.goal.as_ref().map(|it| goal::view(at, it)));
    let undo = || {
        let undo = link(text("lesson-undo"), learner::undo_change.into());
        block(
            "lesson-changes",
            vec![line("help", text("lesson-changed")), undo],
        )
    };
    let changed = || (lesson().attempt.as_ref()).is_some_and(|it| !it.changes.is_empty());
    parts.push(when(move || changed() && !app().is_replay(), undo));
    match step.view.is_some() && !step.uses_inspector() {
        true => block("stack without-inspector", parts),
        false => block("stack", parts),
    }
}

/// On a phone the inspector is a closed sheet, which a newcomer would not know by its name.
fn way_to_inspector() -> AnyView {
    let open = app().inspector_open;
    let offer = move || link(text("lesson-inspector"), (move || open.set(true)).into());
    when(move || !open.get(), offer)
}

/// Why the run may not show what a step says that it will, if there is a reason.
fn mismatch(at: usize) -> String {
    let lesson = lesson();
    let is_unmet = |step| verdict(step).is_some_and(|it| !it.met);
    if let Some((step, _)) = lesson.goals().find(|it| it.0 < at && is_unmet(it.0)) {
        return t!("lesson-builds-on", number = step + 1);
    }
    let so_far = || lesson.steps.iter().take(at + 1).flat_map(|it| &it.controls);
    let mut changes = lesson.attempt.iter().flat_map(|it| &it.changes);
    let is_known = |change: &Entry| {
        let touch = Touch::of(&change.action);
        so_far().any(|it| it.target == change.target && Some((it.touch, it.field.clone())) == touch)
    };
    match changes.all(is_known) {
        true => String::new(),
        false => t!("lesson-changed-later"),
    }
}

fn control(it: &Control) -> AnyView {
    let target = it.target.clone();
    let press = |icon, key, action: Action, disabled: Flag| {
        let target = target.clone();
        let change = move || _ = app().change(&target, action.clone());
        button(Look::Plain, icon, text(key), disabled, change.into())
    };
    let state = |icon, key, state| {
        let id = target.clone();
        let is_so =
            move || (app().configured.read().component(&id)).is_some_and(|it| it.state == state);
        press(icon, key, Action::State(state), is_so.into())
    };
    let buttons = match it.touch {
        Touch::State => vec![
            state(Icon::PLAY, "lesson-start", RunState::Running),
            state(Icon::STOP, "lesson-stop", RunState::Stopped),
        ],
        Touch::RunOnce => vec![press(
            Icon::ONCE,
            "touch-runOnce",
            Action::RunOnce,
            false.into(),
        )],
        Touch::Empty => vec![press(
            Icon::DELETE,
            "touch-empty",
            Action::Empty,
            false.into(),
        )],
        Touch::Field => {
            let (min, max) = (it.min.clone(), it.max.clone());
            let allowed = Text::from(move || match limits(&min, &max) {
                limits if limits.is_empty() => limits,
                limits => t!("lesson-allowed", limits = limits),
            });
            let field = match it.field.name {
                Name::Model => model(target),
                _ => view! { <FieldRow owner=target key=it.field.clone() /> }.into_any(),
            };
            return block("lesson-control", vec![field, line("help", allowed)]);
        }
    };
    block("row", buttons)
}

/// The field is free text, which is no way to find out what there is.
fn model(root: Id) -> AnyView {
    let value = || app().configured.read().settings.model.clone();
    let choices = || {
        let names = model_names(&app().configured.read().settings).into_iter();
        names.map(|name| (name.clone(), name)).collect::<Vec<_>>()
    };
    let on_set = move |value| {
        let field = Name::Model.key();
        app().change(&root, Action::Set { field, value }).ok();
    };
    let label = text("field-nifi-analytics-connection-model-implementation");
    view! { <Select label value choices wide=true on_set /> }.into_any()
}
