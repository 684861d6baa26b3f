//! The modal dialog. One is open at a time.

use leptos::{html, prelude::*};

use super::{Icon, IconButton, Live, Text, live};
use crate::app::{app, text};

#[derive(Clone)]
pub struct Dialog {
    pub title: Text,
    /// For tables and charts.
    pub wide: bool,
    /// Playback waits while it is open.
    pub holds_clock: bool,
    pub body: Live,
}

/// Where the open dialog is drawn.
#[component]
pub fn Dialogs() -> AnyView {
    let open = app().dialog;
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || match (element.get(), open.read().is_some()) {
        (Some(element), true) if !element.open() => {
            // A dialog can come late, as after a load, and a menu would be stuck behind it.
            app().menu.set(None);
            element.show_modal().ok();
        }
        (Some(element), false) => element.close(),
        _ => {}
    });
    // The event comes late, when the next dialog may already be open.
    let on_close = move |_: web_sys::Event| {
        if element.get_untracked().is_some_and(|it| !it.open()) {
            open.set(None);
        }
    };
    let class = move || match open.read().as_ref().is_some_and(|it| it.wide) {
        true => "dialog wide",
        false => "dialog",
    };
    view! {
        <dialog
            class=class
            aria-labelledby="dialog-title"
            node_ref=element
            on:close=on_close
            on:keydown=|event| event.stop_propagation()
        >
            {live(move || open.get().map_or(().into_any(), content))}
        </dialog>
    }
    .into_any()
}

fn content(dialog: Dialog) -> AnyView {
    view! {
        <div class="dialog-head">
            <h2 id="dialog-title">{dialog.title}</h2>
            <IconButton icon=Icon::CLOSE label=text("ui-close") on_press=|| app().close_dialog() />
        </div>
        <div class="dialog-body" tabindex="0">{untrack(|| dialog.body.get())}</div>
    }
    .into_any()
}
