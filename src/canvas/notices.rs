//! Moves the notices to another corner when they would cover what they speak of.

use headroom_scene::{Rect, clearest};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{rect_in_window, stage};
use crate::app::app;

/// From the canvas's edges and its toolbar.
const MARGIN: f64 = 12.0;

pub(super) fn keep_clear() {
    Effect::new(|| {
        app().notices.track();
        app().selection.track();
        app().revealed.track();
        request_animation_frame(|| _ = untrack(place));
    });
}

fn place() -> Option<()> {
    let (app, stage) = (app(), stage());
    let element: HtmlElement = document()
        .query_selector(".notices")
        .ok()??
        .unchecked_into();
    let style = HtmlElement::style(&element);
    style.remove_property("translate").ok()?;
    let notices = Some(app.notices.get()).filter(|it| !it.is_empty())?;

    let mut ids = app.selection.get();
    ids.extend(notices.into_iter().flat_map(|it| it.about));
    ids.extend(stage.findings().findings.into_keys());
    ids.sort();
    let (scene, camera, corner) = (stage.scene.get(), stage.camera.get(), stage.corner());
    let subjects = scene.items().filter(|it| ids.binary_search(it.0).is_ok());
    let subjects: Vec<_> = subjects.map(|it| camera.marked_on_screen(it.1)).collect();

    let usual = rect_in_window(&element) - corner.to_vec2();
    let top = stage.covers().top_left.y1 + MARGIN;
    let right = (camera.screen.width - usual.width() - MARGIN).max(MARGIN);
    let others = [
        usual.with_origin((right, top)),
        usual.with_origin((MARGIN, top)),
    ];
    let others = others.into_iter().filter(|it| it.y1 < camera.screen.height);
    let best: Rect = clearest([usual].into_iter().chain(others), &subjects)?;
    let by = best.origin() - usual.origin();
    style
        .set_property("translate", &format!("{:.0}px {:.0}px", by.x, by.y))
        .ok()
}
