//! A step's goal: what is asked, the check of it and its hints.

use headroom_engine::goals::{Verdict, describe, scope};
use headroom_flow::lesson::{Check, Goal};
use leptos::prelude::*;

use super::{
    parts::{block, button, line, link, note},
    prose::prose,
    state::{has_reached, lesson, play_to, state, verdict},
    step::{news, outcome},
};
use crate::{
    app::{app, lang, text},
    host::{self, Event},
    t,
    ui::{Icon, Look, Text, Tone, live, when, words::name_of},
};

pub fn statement(goal: &Goal) -> AnyView {
    let label = line("lesson-verdict", text("lesson-goal"));
    block("lesson-goal", vec![label, prose(&goal.text)])
}

pub fn view(at: usize, goal: &Goal) -> AnyView {
    // A verdict is shown for the flow that the learner asked about, once they have seen its run.
    let (asked, until) = (RwSignal::new(None), goal.until);
    let check = move || {
        play_to(untrack(lesson).handover, until, true);
        asked.set(Some(state().revision.get_untracked()));
    };
    let reached = has_reached(until);
    let due = move || {
        asked.get() == Some(state().revision.get())
            && (reached.get() || !app().playing.get())
            && state().verdicts.read().is_some()
    };
    let own = goal.clone();
    let label = text("lesson-check");
    let check = button(Look::Primary, Icon::PLAY, label, false.into(), check.into());
    let judged = when(due, move || judged(at, &own, verdict(at)));
    let parts = vec![block("row", vec![check]), outcome(judged), hints(goal)];
    block("stack", parts)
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
    let hint = |(at, words): (usize, &headroom_flow::lesson::Words)| {
        let words = words.clone();
        when(
            move || shown.get() > at,
            move || news(note(Tone::Info, vec![prose(&words)])),
        )
    };
    let hints = goal.hints.iter().enumerate().map(hint).collect();
    let more = live(move || match count {
        0 => ().into_any(),
        _ => {
            let label = move || match shown.get() {
                all if all == count => t!("lesson-hide-hints"),
                some => t!("lesson-hint", number = some + 1, count = count),
            };
            let next = move || shown.update(|it| *it = (*it + 1) % (count + 1));
            link(label.into(), next.into())
        }
    });
    block(
        "lesson-hints",
        vec![outcome(block("lesson-hints", hints)), more],
    )
}
