//! Where the focus is, and moving it.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

/// Focuses the first element that a CSS selector finds in the next frame.
pub fn focus_soon(selector: String) {
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(&selector) {
            element.unchecked_into::<HtmlElement>().focus().ok();
        }
    });
}

/// Whether an event happened in an element that a CSS selector finds.
pub fn is_within(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|it| it.dyn_into::<Element>().ok());
    target.is_some_and(|it| it.closest(selector) != Ok(None))
}

/// Keys and pastes there are the field's own.
pub fn is_in_text_field(event: &Event) -> bool {
    is_within(event, "input[type=text], input[type=search], textarea")
}
