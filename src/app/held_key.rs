//! Notices a key that is held down, so that all it does can be one step of undo.

use std::cell::Cell;

use leptos::prelude::window;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Event, KeyboardEvent};

thread_local! {
    static REPEATS: Cell<bool> = const { Cell::new(false) };
    /// Whether the document has been edited since the key went down.
    static EDITED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn listen() {
    let listener = Closure::<dyn Fn(Event)>::new(|event: Event| {
        let repeats = (event.dyn_ref::<KeyboardEvent>()).is_some_and(KeyboardEvent::repeat);
        REPEATS.set(repeats);
        EDITED.set(EDITED.get() && repeats);
    });
    let listener = listener.into_js_value();
    // On the way down, since the handlers that edit keep their events to themselves.
    for name in ["keydown", "keyup", "pointerdown"] {
        (window().add_event_listener_with_callback_and_bool(name, listener.unchecked_ref(), true))
            .ok();
    }
}

/// Notes an edit, and says whether the same held key made the one before.
pub(super) fn edits_again() -> bool {
    EDITED.replace(true) && REPEATS.get()
}
