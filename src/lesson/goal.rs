//! A step's goal: what is asked, the check of it and its hints.

use headroom_engine::goals::{Verdict, describe, scope};
use headroom_flow::lesson::{Check, Goal, Words};
use leptos::prelude::*;

use super::{
    learner,
    parts::{block, line, link, news, note, outcome},
    prose::prose,
    state::{is_met, lesson, play_to, state, verdict},
};
use crate::{
    app::{app, lang, text},
    host::{self, Event},
    t,
    ui::{Flag, Icon, Text, Tone, commit_typing, focus_soon, when, words::name_of},
};

pub fn statement(goal: &Goal) -> AnyView {
    let label = line("lesson-verdict", text("lesson-goal"));
    block("lesson-goal", vec![label, prose(&goal.text)])
}

/// Plays the goal's run, at whose end the verdict is shown. A refused value must be mended first.
pub fn check(at: usize, goal: &Goal) {
    const REFUSED: &str = ".workspace [aria-invalid=true]";
    commit_typing();
    if document().query_selector(REFUSED) != Ok(None) {
        return focus_soon(REFUSED.into());
    }
    let changes = (untrack(lesson).attempt.as_ref()).map_or(Vec::new(), |it| it.changes.clone());
    learner::update(&|progress| progress.note_tried(&changes));
    play_to(untrack(lesson).handover, goal.until, true);
    state()
        .checked
        .set(Some((at, state().revision.get_untracked())));
}

/// A verdict is for the flow that the learner asked about, once they have seen its run.
pub fn is_judged(at: usize, goal: &Goal) -> bool {
    state().checked.get() == Some((at, state().revision.get()))
        && (!app().playing.get() || app().time.get() >= goal.until.into())
        && state().verdicts.read().is_some()
}

pub fn view(at: usize, goal: &Goal) -> AnyView {
    let (own, same, hinted) = (goal.clone(), goal.clone(), goal.clone());
    let due = Flag::from(move || is_judged(at, &own)).settled();
    let judged = when(due.clone(), move || judged(at, &same, verdict(at)));
    let unsolved = move || !(due.get() && is_met(at));
    // The hints stand by the controls, where a long verdict cannot push them out of sight.
    let hints = when(unsolved, move || hints(&hinted));
    block("stack", vec![hints, outcome(judged)])
}

fn judged(at: usize, goal: &Goal, verdict: Option<Verdict>) -> AnyView {
    let (met, readings) = verdict.map_or((false, Vec::new()), |it| (it.met, it.readings));
    let (tone, key) = match met {
        true => (Tone::Success, "lesson-goal-met"),
        false => (Tone::Warning, "lesson-goal-unmet"),
    };
    let mut parts = vec![line("lesson-verdict", text(key))];
    for (at, check) in goal.checks.iter().enumerate() {
        parts.push(reading(check, readings.get(at).copied().flatten()));
    }
    if met {
        parts.push(prose(&goal.explanation));
        host::report(Event::Goal {
            lesson: lesson().id.clone(),
            goal: at + 1,
        });
    }
    news(note(tone, parts))
}

/// What a check measured, beside what it wants.
pub fn reading(check: &Check, reading: Option<f64>) -> AnyView {
    let (icon, class, key) = match check.passes(reading) {
        true => (Icon::CHECK, "lesson-check", "lesson-met"),
        false => (Icon::CLOSE, "lesson-check failed", "lesson-unmet"),
    };
    let (check, same) = (check.clone(), check.clone());
    let read = Text::from(move || describe(lang(), &check, reading));
    let place = Text::from(move || {
        let name = name_of(&same.of);
        scope(lang(), &same, &name)
    });
    let lines = vec![
        line("unseen", text(key)),
        line("", read),
        line("help", place),
    ];
    block(class, vec![icon.view(), block("", lines)])
}

fn hints(goal: &Goal) -> AnyView {
    let (shown, count) = (RwSignal::new(0), goal.hints.len());
    let hint = |(at, words): (usize, &Words)| {
        let words = words.clone();
        when(
            move || shown.get() > at,
            move || news(note(Tone::Info, vec![prose(&words)])),
        )
    };
    let hints = goal.hints.iter().enumerate().map(hint).collect();
    let label = move || match shown.get() {
        all if all == count => t!("lesson-hide-hints"),
        some => t!("lesson-hint", number = some + 1, count = count),
    };
    let next = move || shown.update(|it| *it = (*it + 1) % (count + 1));
    let mut parts = vec![outcome(block("lesson-hints", hints))];
    parts.extend((count > 0).then(|| link(label.into(), next.into())));
    block("lesson-hints", parts)
}
