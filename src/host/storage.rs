//! The browser's storage. An embed has none, since the page around it is not the visitor's own.

use leptos::prelude::window;
use web_sys::Storage;

use super::options;

pub fn storage() -> Option<Storage> {
    (!options().embed).then(|| window().local_storage().ok()?)?
}

/// What lasts as long as this tab.
pub fn tab_storage() -> Option<Storage> {
    (!options().embed).then(|| window().session_storage().ok()?)?
}

pub fn recall(key: &str) -> Option<String> {
    storage()?.get_item(&format!("headroom-{key}")).ok()?
}

/// What cannot be stored holds only for this visit.
pub fn remember(key: &str, value: &str) {
    storage().and_then(|it| it.set_item(&format!("headroom-{key}"), value).ok());
}
