//! Leads the page through the lesson that is being taken, and tells its host how it goes.

use headroom_flow::{
    edit::{Command, LessonCommand},
    lesson::{Progress, Stage, Step},
};
use leptos::{ev, prelude::*};

use super::{
    author, course,
    state::{is_taken, lesson, progress, state},
};
use crate::{
    app::{app, learning},
    host::{self, Event},
    t,
    ui::{Notice, Source, Text, Tone, is_within},
};

pub fn perform(command: LessonCommand) {
    app().edit(Command::Lesson(command)).ok();
}

pub fn update(change: &dyn Fn(&mut Progress)) {
    let before = untrack(progress);
    let mut progress = before.clone();
    change(&mut progress);
    // A replay can be paged through, and no more.
    if untrack(|| app().is_replay()) {
        let step = progress.step;
        progress = Progress { step, ..before };
    }
    perform(LessonCommand::Progress(progress));
}

pub fn undo_change() {
    let document = app().document.get_untracked();
    let mut changes = (document.attempt()).map_or(Vec::new(), |(_, it)| it.changes.clone());
    changes.pop();
    perform(LessonCommand::Changes(changes));
}

/// Puts the canvas, the inspector and the clock as a step wants them.
fn stage(step: &Step) {
    let app = app();
    app.pause();
    if let Some(at) = step.at {
        app.seek(at.into());
    }
    match step.view {
        Some(Stage::Pipes) => app.pipes.set(true),
        Some(Stage::Nifi) => app.pipes.set(false),
        Some(Stage::Chart) | None => {}
    }
    app.chart.set(step.view == Some(Stage::Chart));
    app.curve.set(step.queue.clone());
    if step.uses_inspector() {
        app.open_inspector_beside();
    } else if step.view.is_some() {
        app.inspector_open.set(false);
    }
    if let Some(id) = step.highlight.first() {
        app.reveal(id);
    }
    match &step.select {
        Some(id) => app.reveal(id),
        None => app.selection.set(Vec::new()),
    }
    // The canvas frames all of the step, not only its selection.
    app.revealed.set(None);
    app.tab.set(match (step.show_forecast, app.selected()) {
        (true, _) => "forecast",
        (_, Some(_)) => "status",
        (_, None) => "totals",
    });
}

/// The score, and whether it is a pass, once the result is open and known.
pub fn result() -> Option<(u8, bool)> {
    let (lesson, progress) = (lesson(), progress());
    let met = (state().verdicts.read().as_ref()?.iter())
        .filter(|it| it.met)
        .count();
    let finished = lesson.attempt.is_some() && progress.step == lesson.steps.len();
    finished.then(|| (lesson.score(&progress, met), lesson.passes(&progress, met)))
}

pub fn follow() {
    let app = app();
    Effect::new(move || {
        app.opened.track();
        let (document, lesson) = (app.document.get_untracked(), untrack(lesson));
        let (own, taken) = (author::is_writing(&lesson), lesson.attempt.is_some());
        let is_preview = (lesson.attempt.as_ref()).is_some_and(|it| it.preview);
        (state().previewing).set(is_preview && !untrack(|| app.is_replay()));
        if document.lesson.is_some() && !own && !taken {
            app.open(course::taken_up(&document));
        }
        course::note_standing();
    });

    // A link, or a panel that knows nothing of lessons, may have changed what is not the learner's.
    Effect::new(move || {
        let document = app.document.get();
        if let Some(repair) = document.lesson_repair() {
            untrack(|| {
                let notice = match repair {
                    LessonCommand::Detach => {
                        let take = move || app.open(document.begun());
                        Notice::new(Tone::Warning, t!("lesson-detached"))
                            .offering(t!("lesson-take"), take)
                    }
                    _ => Notice::new(Tone::Warning, t!("lesson-restored")),
                };
                perform(repair);
                app.post(notice);
            });
        }
    });

    let open_step = move || is_taken().then(|| (app.opened.get(), progress().step));
    let open_step = Source::from(open_step).settled();
    Effect::new(move || {
        let open = open_step.get();
        untrack(|| enter(open.map(|(_, step)| step)));
    });

    let bookmark = Text::from(move || app.document.read().bookmark().unwrap_or_default()).settled();
    Effect::new(move || {
        let bookmark = bookmark.get();
        if app.history.read_untracked().can_undo() && course::is_own() {
            course::adopt();
        }
        if !bookmark.is_empty() {
            report(Event::Progress(bookmark));
        }
    });
    // A verdict is for the values that were checked, and not for one that is being typed.
    window_event_listener(ev::input, |event| {
        if is_within(&event, ".workspace input[type=text]") {
            state().checked.set(None);
        }
    });

    let result = Source::from(result).settled();
    Effect::new(move || {
        if let Some((score, passed)) = result.get() {
            untrack(|| finish(score, passed));
        }
    });
}

fn enter(open: Option<usize>) {
    let lesson = lesson();
    let step = open.and_then(|at| lesson.steps.get(at));
    let focus = step
        .iter()
        .flat_map(|it| it.highlight.iter().chain(&it.select));
    crate::canvas::focus_on(focus.cloned().collect());
    state().checked.set(None);
    let Some(at) = open else { return };
    stage(step.unwrap_or(&Step::default()));
    if step.is_some() {
        host::report(Event::Step {
            lesson: lesson.id.clone(),
            step: at + 1,
            steps: lesson.steps.len(),
        });
    }
}

/// Tells the host, and finds out whether an LMS has taken it.
fn report(event: Event) {
    host::report(event);
    state().unreported.set(host::lms_listens() == Some(false));
}

fn finish(score: u8, passed: bool) {
    let id = &lesson().id;
    if passed && lesson().has_key() && course::is_own() {
        course::note_score(id, score);
    }
    report(Event::Finished {
        lesson: id.clone(),
        title: learning::title().unwrap_or_default(),
        score: f64::from(score) / 100.0,
        passed,
    });
}
