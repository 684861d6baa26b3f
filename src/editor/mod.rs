//! Editing a flow: one table of actions behind the toolbar, the menus and the keys.
//!
//! What a pointer does on the canvas itself is `headroom_scene::gesture`.

mod actions;
mod add;
mod arrange;
mod clipboard;
mod connect;
mod export;
mod keys;
mod nest;
mod picker;
mod search;
mod situation;
mod toolbar;

pub(crate) use actions::show_menu;
pub(crate) use connect::{connect, reconnect};
pub use export::export_items;
use headroom_flow::{Id, edit::Command};
use leptos::prelude::*;
pub(crate) use nest::move_into;
pub(crate) use toolbar::toolbar;
use web_sys::HtmlElement;

use crate::{
    app::app,
    canvas::{on, stage},
};

pub(crate) fn listen(element: &HtmlElement) {
    on(element, "keydown", keys::on_key);
    on(element, "blur", |_: web_sys::Event| {
        stage().cursor.set(None)
    });
    on(&document(), "paste", clipboard::on_paste);
}

/// Enters a group, and opens the settings of anything else.
pub(crate) fn open(id: &Id) {
    let app = app();
    if app
        .document
        .get_untracked()
        .group(id)
        .is_some_and(|it| !it.remote)
    {
        stage().enter(id);
    } else {
        app.selection.set(vec![id.clone()]);
        app.configure();
    }
}

/// Carries out a command, and selects and shows what it added.
fn create(command: Command) {
    let (app, stage) = (app(), stage());
    if let Ok(created) = app.edit(command) {
        created.first().inspect(|id| stage.show(id));
        stage.cursor.set(None);
        app.selection.set(created);
    }
}

/// Closes a dialog and hands the keyboard back to the canvas.
fn leave_dialog() {
    app().close_dialog();
    soon(|| stage().focus());
}

/// A dialog moves the focus as it opens and as it closes, so ours must come after that.
fn soon(focus: impl FnOnce() + 'static) {
    leptos::task::spawn_local(async {
        leptos::task::tick().await;
        focus();
    });
}
