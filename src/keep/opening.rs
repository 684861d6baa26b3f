//! What the address stands for: a link, or the work that this tab had open.
//!
//! The work's key lives in the state of the history entry. That is the tab's own, it survives a
//! reload or a restored session, and a newly entered address starts without it.

use std::cell::Cell;

use headroom_flow::{
    Time,
    link::{self, Link, MODEL_VERSION},
};
use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;

use super::{
    autosave, recent,
    shelf::{self, Work},
};
use crate::{
    app::{Control, app},
    host::options,
    t,
    ui::Tone,
};

thread_local! {
    static RESUMED_MIDWAY: Cell<bool> = const { Cell::new(false) };
}

/// Starts autosave, and opens what the address stands for. Says whether that was anything.
pub fn resume() -> bool {
    autosave::start();
    crate::whatif::follow_ghost();
    window_event_listener(ev::popstate, |_| _ = open_address());
    window_event_listener(ev::keydown, |event| {
        let command = (event.ctrl_key() || event.meta_key()) && !event.shift_key();
        if command && event.code() == "KeyS" && !options().embed {
            event.prevent_default();
            super::save();
        }
    });
    let opened = open_address();
    RESUMED_MIDWAY.set(opened && app().time.get_untracked() > Time::ZERO);
    let asked_for = options().scenario.is_some() || options().lesson.is_some();
    if !opened && !asked_for && untrack(|| app().allows(&Control::Open)) {
        recent::offer_latest();
    }
    opened
}

/// A link or saved work is about its moment, so it waits there unless the address says otherwise.
pub fn opens_paused() -> bool {
    let location = window().location();
    let built_in = location.hash().is_ok_and(|it| it.is_empty()) && autosave::key().is_none();
    let told = location.search().is_ok_and(|it| it.contains("autoplay"));
    RESUMED_MIDWAY.get() && !(options().embed || built_in || told)
}

fn open_address() -> bool {
    let state = window().history().and_then(|it| it.state()).ok();
    if let Some(work) = state.and_then(|it| shelf::get(&it.as_string()?)) {
        return autosave::key().as_ref() == Some(&work.key) || open_work(work);
    }
    let fragment = crate::host::fragment();
    link::is_link(&fragment) && open_packed(&fragment, None)
}

pub(super) fn open_work(work: Work) -> bool {
    let (key, packed) = (work.key.clone(), work.packed.clone());
    let opened = open_packed(&packed, Some(work));
    if opened {
        point_address_at(Some(&key));
    }
    opened
}

fn open_packed(fragment: &str, work: Option<Work>) -> bool {
    let app = app();
    let link = match Link::read(fragment) {
        Ok(link) => link,
        Err(error) => {
            app.notify(
                Tone::Error,
                untrack(|| crate::ui::words::open_error(&error)),
            );
            return false;
        }
    };
    let playhead = (work.as_ref()).map_or(link.playhead.into(), |it| it.playhead);
    app.pause();
    app.open(link.document);
    app.seek(playhead);
    untrack(|| autosave::begin(work.is_none(), work));
    if let Some(ghost) = link.ghost {
        crate::whatif::restore_ghost(ghost);
    }
    if link.model != MODEL_VERSION {
        let (theirs, ours) = (link.model, MODEL_VERSION);
        let message = untrack(|| t!("keep-other-model", theirs = theirs, ours = ours));
        app.notify(Tone::Warning, message);
    }
    true
}

/// Makes a reload come back to this work. A link in the address no longer says what is open.
pub(super) fn point_address_at(key: Option<&str>) -> Option<()> {
    let (history, address) = (window().history().ok()?, window().location().href().ok()?);
    let bare = match address.split_once('#') {
        Some((bare, fragment)) if link::is_link(fragment) => bare,
        _ => &address,
    };
    let state = key.map_or(JsValue::NULL, JsValue::from_str);
    if options().embed || bare == address && history.state().ok()? == state {
        return None;
    }
    history.replace_state_with_url(&state, "", Some(bare)).ok()
}
