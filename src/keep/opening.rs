//! Opening what the address stands for: a link, or the work that this tab had open.

use headroom_flow::link::{self, Link, MODEL_VERSION};
use headroom_tab::{Work, autosave::Origin};
use leptos::{ev, prelude::*, task::spawn_local};

use super::{address, autosave, recent, shelf};
use crate::{
    app::{Control, SCENARIOS, app},
    host::options,
    t,
    ui::{Tone, words},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Resumed {
    Link,
    Work,
    /// The scenario of the site that this tab had open. It is still to be fetched.
    Scenario(&'static str),
}

/// Starts autosave, and opens what the address stands for, if anything.
pub fn resume() -> Option<Resumed> {
    autosave::start();
    crate::whatif::follow_ghost();
    window_event_listener(ev::popstate, |_| {
        let is_open = open_address().is_some();
        spawn_local(async move { _ = crate::lesson::follow_address(is_open).await });
    });
    window_event_listener(ev::keydown, |event| {
        let command = (event.ctrl_key() || event.meta_key()) && !event.shift_key();
        if command && event.code() == "KeyS" && !options().embed {
            event.prevent_default();
            super::save();
        }
    });
    let resumed = open_address();
    let asked_for = options().scenario.is_some() || options().lesson.is_some();
    if resumed.is_none() && !asked_for && untrack(|| app().allows(&Control::Open)) {
        recent::offer_latest();
    }
    resumed
}

/// Goes back to the speed that this tab had before a reload, and keeps it for the next.
pub fn keep_speed() {
    let speed = app().speed;
    address::speed().inspect(|&it| speed.set(it));
    Effect::new(move || {
        // Following a link in an open tab makes a new entry of the history.
        app().opened.track();
        address::remember_speed(speed.get());
    });
}

fn open_address() -> Option<Resumed> {
    if let Some(work) = shelf::get(&address::key()) {
        let is_open = autosave::key().as_ref() == Some(&work.key);
        return (is_open || open_work(work)).then_some(Resumed::Work);
    }
    let opened = address::opened();
    if let Some(scenario) = SCENARIOS.iter().find(|it| it.name == opened) {
        return Some(Resumed::Scenario(scenario.name));
    } else if link::is_link(&opened) {
        return open_packed(&opened, None).then_some(Resumed::Work);
    }
    let fragment = crate::host::fragment();
    (link::is_link(&fragment) && open_packed(&fragment, None)).then_some(Resumed::Link)
}

/// Opens a link that came as a file or was pasted, as it would open from the address.
pub fn open_link(text: &str) {
    if let Some(link) = read(text) {
        address::remember_opened(link.fragment());
        open(link, None);
    }
}

pub(super) fn open_work(work: Work) -> bool {
    open_packed(&work.packed.clone(), Some(work))
}

fn open_packed(fragment: &str, work: Option<Work>) -> bool {
    read(fragment).map(|link| open(link, work)).is_some()
}

/// The user is told what is wrong with a bad link.
fn read(text: &str) -> Option<Link> {
    let tell = |error| app().notify(Tone::Error, untrack(|| words::open_error(&error)));
    Link::read(text).map_err(tell).ok()
}

fn open(link: Link, work: Option<Work>) {
    let app = app();
    let playhead = (work.as_ref()).map_or(link.playhead.into(), |it| it.playhead);
    app.pause();
    app.open(link.document);
    app.seek(playhead);
    if let Some(ghost) = link.ghost {
        crate::whatif::restore_ghost(ghost);
    }
    autosave::begin(work.map_or(Origin::Replaceable, Origin::Shelf));
    if link.model != MODEL_VERSION {
        let (theirs, ours) = (link.model, MODEL_VERSION);
        let message = untrack(|| t!("keep-other-model", theirs = theirs, ours = ours));
        app.notify(Tone::Warning, message);
    }
}
