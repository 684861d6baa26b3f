//! Moving the focus to something that is about to be drawn.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// Focuses the first element that a CSS selector finds in the next frame.
pub fn focus_soon(selector: String) {
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(&selector) {
            element.unchecked_into::<HtmlElement>().focus().ok();
        }
    });
}
