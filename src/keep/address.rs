//! What a reload comes back to: the key of this tab's work, the speed, and what was opened.
//!
//! They live in the state of the history entry. That is the tab's own, it survives a reload or a
//! restored session, and a newly entered address starts without it.

use headroom_flow::link;
use leptos::prelude::window;
use web_sys::History;

use crate::host::options;

/// An embed leaves the history to the page around it.
fn history() -> Option<History> {
    window().history().ok().filter(|_| !options().embed)
}

const KEY: usize = 0;
const SPEED: usize = 1;
const OPENED: usize = 2;

/// Any of its parts may be empty.
fn state() -> [String; 3] {
    let text = history().and_then(|it| it.state().ok()?.as_string());
    let mut parts = text.as_deref().unwrap_or_default().split(' ');
    std::array::from_fn(|_| parts.next().unwrap_or_default().into())
}

fn remember(part: usize, value: String) -> Option<()> {
    let mut state = state();
    let history = history().filter(|_| state[part] != value)?;
    state[part] = value;
    history.replace_state(&state.join(" ").into(), "").ok()
}

pub(super) fn key() -> String {
    state()[KEY].clone()
}

pub(super) fn speed() -> Option<f64> {
    state()[SPEED].parse().ok()
}

/// What was opened in place of the address's own flow, and is not saved until it is edited: the
/// name of a scenario of the site, or a link's fragment.
pub(super) fn opened() -> String {
    state()[OPENED].clone()
}

pub(super) fn remember_key(key: String) {
    remember(KEY, key);
}

pub(super) fn remember_speed(speed: f64) {
    remember(SPEED, speed.to_string());
}

/// It takes the place of a link in the address.
pub(super) fn remember_opened(opened: String) {
    drop_link();
    remember(OPENED, opened);
}

/// Takes a link out of the address, once that no longer says what is open.
pub(super) fn drop_link() -> Option<()> {
    let (history, address) = (history()?, window().location().href().ok()?);
    let (bare, _) = address.split_once('#').filter(|it| link::is_link(it.1))?;
    (history.replace_state_with_url(&history.state().ok()?, "", Some(bare))).ok()
}
