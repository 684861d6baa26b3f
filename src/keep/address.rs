//! What a reload comes back to: the key of this tab's work, and the speed.
//!
//! Both live in the state of the history entry. That is the tab's own, it survives a reload or a
//! restored session, and a newly entered address starts without it.

use headroom_flow::link;
use leptos::prelude::window;
use web_sys::History;

use crate::host::options;

/// An embed leaves the history to the page around it.
fn history() -> Option<History> {
    window().history().ok().filter(|_| !options().embed)
}

/// The key and the speed, either of which may be empty.
fn state() -> (String, String) {
    let text = history().and_then(|it| it.state().ok()?.as_string());
    let text = text.unwrap_or_default();
    let (key, speed) = text.split_once(' ').unwrap_or((&text, ""));
    (key.into(), speed.into())
}

fn set_state(next: (String, String)) -> Option<()> {
    let history = history().filter(|_| next != state())?;
    let text = format!("{} {}", next.0, next.1);
    history.replace_state(&text.into(), "").ok()
}

pub(super) fn key() -> String {
    state().0
}

pub(super) fn speed() -> Option<f64> {
    state().1.parse().ok()
}

pub(super) fn remember_key(key: String) {
    set_state((key, state().1));
}

pub(super) fn remember_speed(speed: f64) {
    set_state((state().0, speed.to_string()));
}

/// Takes a link out of the address, once that no longer says what is open.
pub(super) fn drop_link() -> Option<()> {
    let (history, address) = (history()?, window().location().href().ok()?);
    let (bare, _) = address.split_once('#').filter(|it| link::is_link(it.1))?;
    (history.replace_state_with_url(&history.state().ok()?, "", Some(bare))).ok()
}
