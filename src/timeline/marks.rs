//! The script's entries above the rail: each can be dragged, nudged, edited or removed.

use std::{cell::Cell, ops::Range};

use headroom_flow::{Action, Document, Entry, Period, Time, edit::Command};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::{Window, can_edit, entries_within, form, known_until, list, rail, window, words};
use crate::{
    app::{app, text},
    t,
    ui::{Icon, MenuItem, Source, Text, live, open_menu},
};

/// Entries closer than this many pixels share a mark.
const MARK_WIDTH: f64 = 24.0;
/// A press that moves fewer pixels than this is a click.
const SLACK: f64 = 4.0;
/// A mark's menu opens this many pixels above it.
const MENU_HEIGHT: f64 = 118.0;

thread_local! {
    /// The last press moved a mark, so the click that ends it opens no menu.
    static DROPPED: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone, Copy, PartialEq)]
struct Drag {
    entry: usize,
    pressed_x: f64,
    /// There is none until the pointer has really moved.
    to: Option<Time>,
}

pub(super) fn marks(width: RwSignal<f64>) -> AnyView {
    let drag = RwSignal::new(None);
    let groups = Source::from(move || groups(&app().document.get(), window(), width.get()));
    let groups = groups.settled();
    let marks = move || {
        let document = app().document.get();
        let mark = |entries| mark(&document, entries, width, drag);
        (groups.get().into_iter().map(mark).collect::<Vec<_>>()).into_any()
    };
    view! {
        <div class="timeline-marks" role="group" aria-label=text("timeline-list")>{live(marks)}</div>
    }
    .into_any()
}

fn groups(document: &Document, window: Window, width: f64) -> Vec<Range<usize>> {
    let x = |at: usize| window.share(document.script[at].time()) * width;
    let mut groups: Vec<Range<usize>> = Vec::new();
    for at in entries_within(document, window.from, window.to().min(known_until())) {
        match groups.last_mut() {
            Some(last) if x(at) - x(last.start) < MARK_WIDTH => last.end = at + 1,
            _ => groups.push(at..at + 1),
        }
    }
    groups
}

fn mark(
    document: &Document,
    entries: Range<usize>,
    width: RwSignal<f64>,
    drag: RwSignal<Option<Drag>>,
) -> AnyView {
    let (index, count) = (entries.start, entries.len());
    let entry = &document.script[index];
    let time = entry.time();
    let (what, face) = match count {
        1 => (
            words::describe(document, entry),
            words::icon(&entry.action).view(),
        ),
        _ => (
            t!("timeline-several", count = count),
            count.to_string().into_any(),
        ),
    };
    let label = words::timed(time, &what);
    let trouble = |it: &Entry| matches!(it.action, Action::Incident { .. });
    let class = match document.script[entries.clone()].iter().any(trouble) {
        true => "timeline-mark incident",
        false => "timeline-mark",
    };
    let movable = move || count == 1 && untrack(can_edit);
    let dragged_to = move || drag.get().filter(|it| it.entry == index)?.to;

    let on_down = move |event: PointerEvent| {
        DROPPED.set(false);
        if movable() && event.button() == 0 {
            element(&event).set_pointer_capture(event.pointer_id()).ok();
            window::hold(true);
            drag.set(Some(Drag {
                entry: index,
                pressed_x: event.client_x().into(),
                to: None,
            }));
        }
    };
    let on_move = move |event: PointerEvent| {
        if let Some(held) = drag.get_untracked() {
            let (window, by) = (
                untrack(window),
                f64::from(event.client_x()) - held.pressed_x,
            );
            let to = window.at(window.share(time) + by / width.get_untracked());
            let to = (held.to.is_some() || by.abs() >= SLACK).then_some(to);
            drag.set(Some(Drag { to, ..held }));
        }
    };
    let end_drag = move || {
        window::hold(false);
        drag.write().take()
    };
    let on_up = move |_: PointerEvent| {
        if let Some(to) = end_drag().and_then(|it| it.to) {
            DROPPED.set(true);
            move_entry(index, to);
        }
    };
    let on_click = move |event: MouseEvent| {
        let by_key = event.detail() == 0;
        if by_key || !DROPPED.get() {
            offer(&element(&event), index, count);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        match (
            event.key().as_str(),
            rail::nudged(&event, time, untrack(window)),
        ) {
            _ if !movable() => return,
            ("Delete" | "Backspace", _) => remove(index),
            (_, Some(to)) => move_entry(index, to),
            _ => return,
        }
        event.prevent_default();
    };
    let left = move || window().place(dragged_to().unwrap_or(time));
    let tip = Text::from(move || dragged_to().map(words::clock).unwrap_or_default());
    view! {
        <button
            type="button"
            class=class
            title=label.clone()
            aria-label=label
            data-entry=index.to_string()
            style:left=left
            on:pointerdown=on_down
            on:pointermove=on_move
            on:pointerup=on_up
            on:pointercancel=move |_| _ = end_drag()
            on:click=on_click
            on:keydown=on_key
        >
            {face}
            <span class="timeline-tip">{tip}</span>
        </button>
    }
    .into_any()
}

fn element(event: &web_sys::Event) -> HtmlElement {
    event
        .current_target()
        .unwrap_or_else(|| event_target::<web_sys::EventTarget>(event))
        .unchecked_into()
}

fn focus(selector: String) {
    request_animation_frame(move || {
        let found = |selector: &str| document().query_selector(selector).ok().flatten();
        if let Some(element) = found(&selector).or_else(|| found(".timeline-rail")) {
            element.unchecked_into::<HtmlElement>().focus().ok();
        }
    });
}

fn move_entry(index: usize, to: Time) {
    let app = app();
    let Some(entry) = app.document.read_untracked().script.get(index).cloned() else {
        return;
    };
    let at = Period::from(to);
    let entry = Entry { at, ..entry };
    if app.edit(Command::Reschedule(index, entry.clone())).is_ok() {
        let document = app.document.get_untracked();
        let place = document.script.iter().rposition(|it| *it == entry);
        focus(format!("[data-entry='{}']", place.unwrap_or(index)));
    }
}

fn remove(index: usize) {
    app().edit(Command::Unschedule(index)).ok();
    focus(".timeline-rail".into());
}

fn offer(mark: &HtmlElement, index: usize, count: usize) {
    let (app, document) = (app(), app().document.get_untracked());
    let Some(entries) = document.script.get(index..index + count) else {
        return;
    };
    let [entry] = entries else {
        return list::show_between(entries[0].time(), entries[count - 1].time());
    };
    let (time, target) = (entry.time(), entry.target.clone());
    let go = move || {
        app.seek(time);
        app.reveal(&target);
    };
    let items = untrack(|| {
        vec![
            MenuItem::new(words::timed(time, &words::describe(&document, entry)), go)
                .icon(Icon::RIGHT),
            MenuItem::new(t!("timeline-edit"), move || form::edit(index))
                .icon(Icon::EDIT)
                .enabled(can_edit())
                .starts_group(true),
            MenuItem::new(t!("timeline-remove"), move || remove(index))
                .icon(Icon::DELETE)
                .enabled(can_edit()),
        ]
    });
    let place = mark.get_bounding_client_rect();
    open_menu(place.left(), place.top() - MENU_HEIGHT, items);
}
