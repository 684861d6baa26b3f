//! What the panels share and the document does not hold.

use std::{cell::OnceCell, sync::Arc};

use headroom_engine::{
    goals::Verdict,
    protocol::{Reply, Request, SECOND},
};
use headroom_flow::{
    Period, Time,
    lesson::{Lesson, Progress},
};
use headroom_tab::progress::Standing;
use leptos::{prelude::*, task::spawn_local};

use super::list::Given;
use crate::{
    app::{SPEEDS, app},
    ui::Flag,
};

/// Events that a slice of grading may take between two frames.
const SLICE: u64 = 100_000;
/// A run that a step asks for takes at most this many seconds to watch.
const WATCHING_TIME: u64 = 10;

#[derive(Clone, Copy)]
pub struct State {
    /// For the flow as it is now. There are none while its replay is under way.
    pub verdicts: RwSignal<Option<Vec<Verdict>>>,
    /// Counts the changes that could alter a verdict.
    pub revision: RwSignal<u32>,
    /// The step and the revision for which the learner has asked for a check.
    pub checked: RwSignal<Option<(usize, u32)>>,
    /// Where playback is to stop.
    destination: RwSignal<Option<Time>>,
    /// The step that the author is writing.
    pub written_step: RwSignal<usize>,
    /// The attempt is the author's own preview.
    pub previewing: RwSignal<bool>,
    pub list: RwSignal<Given>,
    pub standing: RwSignal<Standing>,
    /// The lesson that was left to explore its flow.
    pub left: RwSignal<Option<String>>,
    /// This is a SCORM package, and its LMS did not take what it was last told.
    pub unreported: RwSignal<bool>,
}

pub fn state() -> State {
    thread_local! {
        static STATE: OnceCell<State> = const { OnceCell::new() };
    }
    // Under an owner that is never dropped, whichever view asks first.
    let make = || {
        let owner = Owner::new();
        let state = owner.with(|| State {
            verdicts: RwSignal::new(None),
            revision: RwSignal::new(0),
            checked: RwSignal::new(None),
            destination: RwSignal::new(None),
            written_step: RwSignal::new(0),
            previewing: RwSignal::new(false),
            list: RwSignal::default(),
            standing: RwSignal::new(Standing::Own(None)),
            left: RwSignal::new(None),
            unreported: RwSignal::new(false),
        });
        std::mem::forget(owner);
        state
    };
    STATE.with(|state| *state.get_or_init(make))
}

/// The open lesson, or an empty one. A view that reads it follows it.
pub fn lesson() -> Arc<Lesson> {
    app().document.read().lesson.clone().unwrap_or_default()
}

pub fn is_taken() -> bool {
    app().document.read().attempt().is_some()
}

pub fn progress() -> Progress {
    let attempt = lesson().attempt.clone();
    attempt.map(|it| it.progress).unwrap_or_default()
}

pub fn verdict(step: usize) -> Option<Verdict> {
    let verdicts = state().verdicts.read();
    verdicts
        .as_ref()?
        .iter()
        .find(|it| it.step == step)
        .cloned()
}

pub fn is_met(step: usize) -> bool {
    verdict(step).is_some_and(|it| it.met)
}

pub fn has_reached(time: Period) -> Flag {
    Flag::from(move || app().time.get() >= time.into()).settled()
}

/// Plays up to a moment and stops there. If it has passed, playback first goes back to `from`.
pub fn play_to(from: Period, to: Period, rewind: bool) {
    let (app, to) = (app(), Time::from(to));
    // Worked out from what is left, the speed would fall at each further press.
    if !rewind && state().destination.get_untracked() == Some(to) {
        return;
    }
    if rewind || app.time.get_untracked() >= to {
        app.seek(Time::from(from).min(to));
    }
    let speed = to.since(app.time.get_untracked()) / SECOND / WATCHING_TIME;
    let speed = SPEEDS.into_iter().find(|&it| it >= speed as f64);
    app.speed.set(speed.unwrap_or(f64::INFINITY));
    app.play();
    state().destination.set(Some(to));
}

pub fn follow() {
    let (app, state) = (app(), state());
    Effect::new(move || {
        let Some(to) = state.destination.get() else {
            return;
        };
        let arrived = app.time.get() >= to;
        if arrived || !app.playing.get() {
            state.destination.set(None);
        }
        if arrived {
            app.pause();
            app.seek(to);
        }
    });

    let graded = StoredValue::new(None);
    Effect::new(move || {
        // A replay for each position would hold the slider back.
        if app.is_sliding() {
            state.verdicts.maybe_update(|it| it.take().is_some());
            state.revision.update(|it| *it += 1);
            return graded.set_value(None);
        }
        let document = app.document.get();
        // A name bears on a verdict only through a variant.
        let flow = document
            .lesson
            .as_ref()
            .map(|it| match it.variables.is_empty() {
                true => document.signed("").with_progress(Progress::default()),
                false => document.with_progress(Progress::default()),
            });
        if *graded.read_value() != flow {
            state.verdicts.set(None);
            state.revision.update(|it| *it += 1);
            if flow.is_some() {
                spawn_local(grade(state.revision.get_untracked()));
            }
            graded.set_value(flow);
        }
    });
}

async fn grade(revision: u32) {
    loop {
        let reply = app().ask(Request::Grade { budget: SLICE }).await;
        match reply {
            _ if state().revision.get_untracked() != revision => return,
            Reply::Grade(None) => {}
            Reply::Grade(verdicts) => return state().verdicts.set(verdicts),
            _ => return state().verdicts.set(Some(Vec::new())),
        }
    }
}
