//! Keeps the open flow on the shelf as it changes.
//!
//! A tab writes over a piece of work only while that still holds what the tab last saw there.
//! Otherwise another tab has taken it further, and this one goes on under a new key.

use std::{cell::RefCell, sync::Arc, time::Duration};

use headroom_flow::{Document, Period, Time, link::Link};
use leptos::{ev, prelude::*};

use super::{
    opening, recent,
    shelf::{self, Work},
};
use crate::{
    app::app,
    host::options,
    t,
    ui::{Notice, Tone},
};

/// How long after an edit it is saved, in milliseconds.
const EDIT_DELAY: f64 = 200.0;
/// The same for a move of the playhead alone.
const PLAYHEAD_DELAY: f64 = 3_000.0;
/// A large flow waits at least this many times as long as it takes to save.
const REST: f64 = 5.0;

/// The work on one opened document.
#[derive(Clone)]
struct Session {
    opened: u32,
    /// The document as it was opened.
    first: Arc<Document>,
    /// `first` can be had again from the site or the address, so it is not worth keeping.
    replaceable: bool,
    document: Arc<Document>,
    ghost: Option<Arc<Document>>,
    playhead: Time,
    /// The document or the ghost has changed since `work` was packed.
    dirty: bool,
    /// What this tab last wrote or read.
    work: Option<Work>,
}

#[derive(Default)]
struct State {
    session: Option<Session>,
    /// When the next save is due.
    due: Option<f64>,
    /// How long the last one took.
    cost: f64,
    /// The run that was last saved as a file, packed.
    filed: String,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

fn session<T>(work: impl FnOnce(&mut Session) -> T) -> Option<T> {
    STATE.with_borrow_mut(|state| state.session.as_mut().map(work))
}

impl Session {
    /// Beginning a lesson is not yet work.
    fn is_edited(&self) -> bool {
        self.document != self.first && *self.document != self.first.begun()
    }

    fn pack(&self) -> String {
        let link = Link {
            ghost: self.ghost.as_deref().cloned(),
            ..Link::new((*self.document).clone(), Period::ZERO)
        };
        link.fragment()
    }

    fn store(&mut self) {
        if self.work.is_none() && self.replaceable && !self.is_edited() {
            return;
        }
        let seen = self.work.take();
        let stored = seen.as_ref().and_then(|it| shelf::get(&it.key));
        let own = stored.filter(|it| seen.as_ref().is_some_and(|seen| seen.packed == it.packed));
        let packed = match seen.filter(|_| !self.dirty) {
            Some(seen) => seen.packed,
            None => self.pack(),
        };
        // A file that is opened twice is listed once.
        let twin = || shelf::all().into_iter().find(|it| it.packed == packed);
        let own = own.or_else(|| (!self.is_edited()).then(twin).flatten());
        let unchanged = own.as_ref().filter(|it| it.packed == packed);
        let work = Work {
            changed: unchanged.map_or(js_sys::Date::now() as u64, |it| it.changed),
            key: own.map_or_else(shelf::new_key, |it| it.key),
            playhead: self.playhead,
            name: crate::app::learning::title_of(&self.document)
                .unwrap_or_else(|| self.document.root().name.clone()),
            packed,
        };
        shelf::put(work.clone());
        (self.work, self.dirty) = (Some(work), false);
    }
}

pub(super) fn start() {
    Effect::new(follow);
    let troubled = Memo::new(|_| shelf::trouble());
    Effect::new(move |last: Option<Option<usize>>| {
        last.flatten().into_iter().for_each(|id| app().dismiss(id));
        let trouble = troubled.get()?;
        untrack(|| {
            let notice = Notice::new(Tone::Warning, recent::explain(trouble));
            let id = notice.id;
            app().post(notice.offering(t!("keep-save-file"), super::save));
            Some(id)
        })
    });
    if options().embed {
        return;
    }
    window_event_listener(ev::pagehide, |_| flush());
    // A phone may end a hidden page without another word.
    window_event_listener_untyped("visibilitychange", |_| flush());
    window_event_listener(ev::storage, |event| {
        shelf::touch();
        if event.new_value().is_some() && event.key().is_some() && event.key() == key() {
            keep_apart();
        }
    });
    window_event_listener_untyped("beforeunload", |event| {
        flush();
        if STATE.with_borrow(|state| shelf::would_lose(&state.filed)) {
            event.prevent_default();
        }
    });
}

/// Another tab has written to this one's work. If it changed the flow, this one's is kept beside it.
fn keep_apart() {
    let seen = session(|it| it.work.clone()).flatten();
    if seen.is_some_and(|seen| shelf::get(&seen.key).is_none_or(|it| it.packed != seen.packed)) {
        flush();
    }
}

/// Takes in what the page now holds, and plans its saving.
fn follow() {
    let app = app();
    let (opened, document, playhead) = (app.opened.get(), app.document.get(), app.time.get());
    let ghost = crate::whatif::ghost();
    if opened == 0 {
        return;
    }
    if session(|it| it.opened) != Some(opened) {
        let from_site = opened == 1 || app.scenario.read_untracked().is_some();
        let replaceable = from_site || document.lesson.is_some() || document.components.is_empty();
        // A lesson is opened once more when it is begun, and the address still stands for it.
        let begun = document.attempt().is_some()
            && session(|it| *it.document == document.unattempted()) == Some(true);
        untrack(|| begin(replaceable, None));
        if opened > 1 && !begun {
            opening::point_address_at(None);
        }
    }
    let delay = session(|it| {
        let address = |it: &Option<Arc<Document>>| it.as_ref().map(Arc::as_ptr);
        it.dirty |= !Arc::ptr_eq(&it.document, &document) || address(&it.ghost) != address(&ghost);
        (it.document, it.ghost, it.playhead) = (document, ghost, playhead);
        match it.dirty {
            // Once a reload has begun, it is too late to turn the address from a link to the work.
            true if it.replaceable && it.work.is_none() => Some(0.0),
            true => Some(EDIT_DELAY),
            false => it.work.as_ref().map(|_| PLAYHEAD_DELAY),
        }
    });
    delay.flatten().into_iter().for_each(plan);
}

/// Puts away the work on the last document, and starts on the one that has just been opened.
pub(super) fn begin(replaceable: bool, work: Option<Work>) {
    let app = app();
    let document = app.document.get_untracked();
    let next = Session {
        opened: app.opened.get_untracked(),
        first: document.clone(),
        replaceable,
        document,
        ghost: None,
        playhead: app.time.get_untracked(),
        dirty: !replaceable && work.is_none(),
        work,
    };
    let Some(mut last) = STATE.with_borrow_mut(|state| state.session.replace(next)) else {
        return;
    };
    untrack(|| last.store());
    // A lesson takes its learner back to their attempt by itself.
    let worth_telling = last.is_edited() && last.document.attempt().is_none();
    if let Some(work) = last.work.filter(|_| worth_telling) {
        let notice = Notice::new(Tone::Info, t!("keep-put-away", name = recent::title(&work)));
        recent::offer(notice, work);
    }
}

fn plan(delay: f64) {
    let now = js_sys::Date::now();
    let sooner = STATE.with_borrow_mut(|state| {
        let due = now + delay.max(REST * state.cost);
        let sooner = state.due.is_none_or(|planned| due < planned);
        sooner.then(|| *state.due.insert(due))
    });
    if let Some(due) = sooner {
        let save = move || {
            if STATE.with_borrow(|state| state.due == Some(due)) {
                flush();
            }
        };
        set_timeout(save, Duration::from_millis((due - now) as u64));
    }
}

/// Saves at once.
pub(super) fn flush() {
    let began = js_sys::Date::now();
    let Some(mut current) = session(|it| it.clone()) else {
        return;
    };
    untrack(|| current.store());
    current.dirty = false;
    if let Some(work) = &current.work {
        opening::point_address_at(Some(&work.key));
    }
    STATE.with_borrow_mut(|state| {
        (state.session, state.due) = (Some(current), None);
        state.cost = js_sys::Date::now() - began;
    });
}

/// The key of the open work, once there is any.
pub(super) fn key() -> Option<String> {
    session(|it| Some(it.work.as_ref()?.key.clone())).flatten()
}

/// Removes a piece of work. If it is the open one, that is not kept again until it changes.
pub(super) fn forget(key: &str) {
    if self::key().as_deref() == Some(key) {
        session(|it| (it.first, it.replaceable, it.work) = (it.document.clone(), true, None));
    }
    shelf::remove(key);
}

/// The open flow is now in a file, so closing the page cannot lose it.
pub(super) fn note_filed() {
    flush();
    let packed = session(|it| Some(it.work.as_ref()?.packed.clone())).flatten();
    STATE.with_borrow_mut(|state| state.filed = packed.unwrap_or_default());
}
