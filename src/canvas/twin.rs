//! The flow as invisible elements that lie over what is drawn.

use headroom_flow::Id;
use headroom_forecast::Measure;
use headroom_scene::{Detail, Picture, Rect};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

use super::{on, stage, tooltip::invalidity};
use crate::app::app;

/// A canvas with more boxes and connections than this has elements only around the selection.
const MOST: usize = 160;
const WINDOW: usize = 24;

fn child(parent: &Element, at: u32) -> HtmlElement {
    let made = || {
        let element = document()
            .create_element("div")
            .expect("it is a valid name");
        parent.append_child(&element).ok();
        element
    };
    let existing = parent.child_nodes().get(at).map(JsCast::unchecked_into);
    existing.unwrap_or_else(made).unchecked_into()
}

fn trim(parent: &Element, count: u32) {
    while let Some(extra) = parent.child_nodes().get(count) {
        parent.remove_child(&extra).ok();
    }
}

/// An empty value removes it.
fn set(element: &Element, name: &str, value: &str) {
    if value.is_empty() {
        element.remove_attribute(name).ok();
    } else if element.get_attribute(name).as_deref() != Some(value) {
        element.set_attribute(name, value).ok();
    }
}

/// Gives an absolutely positioned element its place.
pub(super) fn put(element: &HtmlElement, rect: Rect) {
    let style = element.style();
    for (name, value) in [
        ("left", rect.x0),
        ("top", rect.y0),
        ("width", rect.width()),
        ("height", rect.height()),
    ] {
        style.set_property(name, &format!("{value}px")).ok();
    }
}

pub(super) fn keep_up(surface: &HtmlElement) {
    let (app, stage) = (app(), stage());
    let layer = child(surface, surface.child_nodes().length());
    layer.set_class_name("canvas-twin");

    // The focus stays on the canvas, since elements come and go. One that is given it takes the cursor.
    on(&layer, "focusin", move |event: Event| {
        let id = event_target::<Element>(&event)
            .get_attribute("data-id")
            .map(|id| Id::from(&*id));
        stage.focus();
        id.inspect(|id| stage.point_at(id, true));
    });
    // A browser takes focus that a script gives for the keyboard's, and would show its ring and help.
    let pressed = surface.clone();
    on(surface, "mousedown", move |event: Event| {
        event.prevent_default();
        stage.focus();
        set(&pressed, "data-pressed", "true");
    });
    for name in ["keydown", "blur"] {
        let surface = surface.clone();
        on(&surface.clone(), name, move |_: Event| {
            set(&surface, "data-pressed", "")
        });
    }

    let moved = layer.clone();
    Effect::new(move || {
        let camera = stage.camera.get();
        let transform = format!(
            "translate({}px, {}px) scale({})",
            camera.offset.x, camera.offset.y, camera.scale
        );
        moved.style().set_property("transform", &transform).ok();
    });

    let order = Memo::new(move |_| stage.scene.read().reading_order());
    let detail = Memo::new(move |_| stage.camera.read().detail());
    let surface = surface.clone();
    Effect::new(move || {
        let (scene, frame, marks) = (stage.scene.get(), app.figures.get(), stage.findings());
        let picture = Picture {
            marks: Some(&marks),
            ..stage.picture(&scene, &frame)
        };
        let (order, selection) = (order.read(), app.selection.read());
        let active = stage.cursor.get().or(selection.last().cloned());
        let active = active.and_then(|id| order.iter().position(|it| *it == id));
        let shown = match active.unwrap_or(0).saturating_sub(WINDOW / 2) {
            first if order.len() > MOST => first..order.len().min(first + WINDOW),
            _ => 0..order.len(),
        };
        trim(&layer, shown.len() as u32);
        for (at, place) in shown.zip(0..) {
            let element = child(&layer, place);
            set(&element, "id", &format!("canvas-item-{at}"));
            set(&element, "role", "option");
            set(&element, "tabindex", "-1");
            set(&element, "aria-posinset", &(at + 1).to_string());
            set(&element, "aria-setsize", &order.len().to_string());
            set(
                &element,
                "aria-selected",
                &selection.contains(&order[at]).to_string(),
            );
            mirror(&element, &picture, &order[at], detail.get());
        }
        set(
            &surface,
            "aria-activedescendant",
            &active.map_or(String::new(), |at| format!("canvas-item-{at}")),
        );
        // A list must have items.
        set(
            &surface,
            "role",
            if order.is_empty() {
                "application"
            } else {
                "listbox"
            },
        );
        set(
            &surface,
            "aria-multiselectable",
            if order.is_empty() { "" } else { "true" },
        );
    });
}

/// The gauges of the pipes view, which cannot be selected.
pub(super) fn gauges() -> String {
    let (scene, frame) = (stage().scene.get(), app().figures.get());
    let (picture, fixtures) = (stage().picture(&scene, &frame), scene.fixtures().iter());
    let gauges = fixtures.filter(|it| it.pipes.is_empty());
    let lines: Vec<_> = gauges.map(|it| picture.describe_fixture(it.kind)).collect();
    lines.join(". ")
}

fn mirror(element: &HtmlElement, picture: &Picture, id: &Id, detail: Detail) {
    let (kind, name, label, state, queued);
    if let Some(node) = picture.scene.node(id) {
        put(element, node.rect);
        trim(element, 0);
        let parts = [vec![picture.describe_node(node)], invalidity(picture, node)].concat();
        (kind, name, label) = (
            picture.kind(node),
            picture.name(node),
            parts.join("; ").replace(".;", ";"),
        );
        state = node
            .is_component()
            .then(|| picture.component(node.index).activity.code());
        queued = String::new();
    } else if let Some(connection) = picture.scene.connection(id) {
        let (rect, queue) = (
            connection.label_at(detail),
            picture.connection(connection.index),
        );
        put(element, rect);
        let bars = [
            (Measure::Count, "count", queue.percent_count),
            (Measure::Bytes, "size", queue.percent_bytes),
        ];
        for ((measure, word, percent), place) in bars.into_iter().zip(0..) {
            let bar = child(element, place);
            put(
                &bar,
                connection.bar(measure, detail) - rect.origin().to_vec2(),
            );
            set(&bar, "data-bar", word);
            set(
                &bar,
                "data-percent",
                &percent.map_or(String::new(), |it| it.to_string()),
            );
        }
        (kind, name, label) = (
            "connection",
            picture.connection_name(connection),
            picture.describe_connection(connection),
        );
        state = queue.full.then_some("full");
        queued = queue.queued.count.to_string();
    } else if let Some(fixture) = picture.scene.fixture(id) {
        put(element, fixture.rect);
        trim(element, 0);
        label = picture.describe_fixture(fixture.kind);
        name = label.split("; ").next().unwrap_or_default().into();
        (kind, state, queued) = ("limit", None, String::new());
    } else {
        return;
    }
    set(element, "aria-label", &label);
    set(element, "data-id", id.as_str());
    set(element, "data-kind", kind);
    set(element, "data-name", &name);
    set(element, "data-state", state.unwrap_or_default());
    set(element, "data-queued", &queued);
}
