//! Tells [`Autosave`] what the page holds and what the browser does, and runs its timer.

use std::{cell::RefCell, time::Duration};

use headroom_flow::{Period, link::Link};
use headroom_tab::{
    Work,
    autosave::{Autosave, Content, Origin, Shelf},
};
use leptos::{ev, prelude::*};

use super::{
    address, recent,
    shelf::{self, Browser},
};
use crate::{
    app::app,
    host::options,
    t,
    ui::{Notice, Tone, commit_typing},
};

#[derive(Default)]
struct State {
    autosave: Autosave,
    /// The value of `App::opened` that `autosave` is at.
    opened: u32,
    /// The run that was last saved as a file, packed.
    filed: String,
    /// A reload may have begun. It would lose the key if the address changed now.
    leaving: bool,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

fn autosave<T>(work: impl FnOnce(&mut Autosave) -> T) -> T {
    untrack(|| STATE.with_borrow_mut(|state| work(&mut state.autosave)))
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
    window_event_listener(ev::pagehide, |_| save_all());
    window_event_listener(ev::pageshow, |_| {
        STATE.with_borrow_mut(|state| state.leaving = false)
    });
    // A phone may end a hidden page without another word.
    window_event_listener_untyped("visibilitychange", |_| save_all());
    window_event_listener(ev::storage, |event| {
        shelf::touch();
        autosave(|it| it.notice_write(&event.key().unwrap_or_default(), &Browser));
        point_address();
    });
    window_event_listener_untyped("beforeunload", |event| {
        STATE.with_borrow_mut(|state| state.leaving = true);
        save_all();
        if STATE.with_borrow(|state| shelf::would_lose(&state.filed)) {
            event.prevent_default();
        }
    });
}

fn content() -> Content {
    Content {
        document: app().document.get(),
        ghost: crate::whatif::ghost(),
    }
}

/// Takes in what the page now holds, and plans its saving.
fn follow() {
    let app = app();
    let (opened, content, playhead) = (app.opened.get(), content(), app.time.get());
    if opened != STATE.with_borrow(|state| state.opened) {
        let document = &content.document;
        let from_site = opened == 1 || app.scenario.read_untracked().is_some();
        let replaceable = from_site || document.lesson.is_some() || document.components.is_empty();
        // A lesson is opened once more when it is begun, and the address still stands for it.
        let begun = document.attempt().is_some()
            && autosave(|it| it.document() == Some(&document.unattempted()));
        if opened > 1 && !begun {
            address::remember_opened(match app.scenario.get_untracked() {
                Some(scenario) => scenario.name.into(),
                None if replaceable && !untrack(|| app.is_replay()) => {
                    Link::new((**document).clone(), Period::ZERO).fragment()
                }
                None => String::new(),
            });
        }
        begin(if replaceable {
            Origin::Replaceable
        } else {
            Origin::File
        });
    }
    // Neither the sliders of a first visit nor paging through a replay is work to come back to.
    if app.intro.get() || app.is_replay() {
        return;
    }
    let now = Browser.now();
    if let Some(due) = autosave(|it| it.observe(content, playhead, now)) {
        let save_if_due = move || {
            if autosave(|it| it.due()) == Some(due) {
                save();
            }
        };
        set_timeout(save_if_due, Duration::from_millis(due - now));
    }
}

/// Puts away the work on the last document, and starts on the one that has just been opened.
pub(super) fn begin(origin: Origin) {
    STATE.with_borrow_mut(|state| state.opened = app().opened.get_untracked());
    let content = untrack(content);
    let left = autosave(|it| it.open(content, origin, &Browser));
    point_address();
    if let Some(work) = left {
        let message = untrack(|| t!("keep-put-away", name = recent::title(&work)));
        recent::offer(Notice::new(Tone::Info, message), work);
    }
}

fn save() {
    autosave(|it| it.save(&Browser));
    point_address();
}

/// Saves all that is on the screen at once, with the text of a field that has not been left.
pub(super) fn save_all() {
    commit_typing();
    untrack(follow);
    save();
}

fn point_address() {
    if work().is_some() && !STATE.with_borrow(|state| state.leaving) {
        address::drop_link();
    }
    if let Some(key) = key() {
        address::remember_key(key);
    }
}

/// Where the open flow is saved, or will be.
pub(super) fn key() -> Option<String> {
    autosave(|it| it.key().map(String::from))
}

fn work() -> Option<Work> {
    autosave(|it| it.work().cloned())
}

/// The open flow is now in a file, so closing the page cannot lose it.
pub(super) fn note_filed() {
    save_all();
    let packed = work().map(|it| it.packed);
    STATE.with_borrow_mut(|state| state.filed = packed.unwrap_or_default());
}
