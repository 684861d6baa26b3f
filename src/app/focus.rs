//! Where the inspector stands, and keeping the focus in it.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// Whether the panels are sheets. `layout.css` has the same width.
pub(super) fn is_narrow() -> bool {
    matches("(max-width: 860px)")
}

pub(super) fn is_narrow_for_projector() -> bool {
    matches("(max-width: 1500px)")
}

fn matches(query: &str) -> bool {
    matches!(window().match_media(query), Ok(Some(query)) if query.matches())
}

pub(super) fn focus_inspector() {
    if let Ok(Some(panel)) = document().query_selector(".inspector .tab-body") {
        panel.unchecked_into::<HtmlElement>().focus().ok();
    }
}

/// A link in the inspector can replace the inspector, and with it whatever had the focus.
pub fn keep_focus_in_inspector() {
    request_animation_frame(|| {
        if document().active_element() == document().body().map(Element::from) {
            focus_inspector();
        }
    });
}
