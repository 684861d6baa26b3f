//! Copy and paste, between tabs too where the browser allows it.

use std::cell::{Cell, RefCell};

use headroom_flow::{Document, edit::Command, file};
use headroom_scene::{Scene, snap, stored};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;
use web_sys::ClipboardEvent;

use super::{actions, create, situation::Situation};
use crate::{app::app, canvas::stage, t, ui::is_in_text_field};

/// Around a copy on the clipboard, so that it is never taken for a flow to open.
const WRAPPER: (&str, &str) = (r#"{"headroomCopy":"#, "}");

thread_local! {
    static CLIP: RefCell<Option<Document>> = const { RefCell::new(None) };
    /// The system's clipboard has not taken the last copy, so what it holds is older.
    static PRIVATE: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn is_loaded() -> bool {
    CLIP.with_borrow(Option::is_some)
}

pub(super) fn copy(it: &Situation) {
    let clip = it.scene.document.copy(&it.selection);
    let clipboard = window().navigator().clipboard();
    PRIVATE.set(true);
    // A page that is not served securely has none.
    if !clipboard.is_undefined() {
        let text = [WRAPPER.0, &file::compact(&clip), WRAPPER.1].concat();
        let written = JsFuture::from(clipboard.write_text(&text));
        spawn_local(async { PRIVATE.set(written.await.is_err()) });
    }
    CLIP.set(Some(clip));
    app().announce(t!("editor-copied"));
}

pub(super) fn cut(it: &Situation) {
    copy(it);
    actions::delete(it);
}

pub(super) fn paste(it: &Situation) {
    if let Some(clip) = CLIP.with_borrow(Clone::clone) {
        place(it, clip);
    }
}

pub(super) fn duplicate(it: &Situation) {
    place(
        &Situation {
            at: None,
            ..it.clone()
        },
        it.scene.document.copy(&it.selection),
    );
}

/// A copy goes on the canvas from anywhere but a field or a dialog. A whole scenario does only
/// while the canvas has the focus, and is otherwise left to be opened.
pub(super) fn on_paste(event: ClipboardEvent) {
    let data = event.clipboard_data();
    let has_files = (data.as_ref().and_then(|it| it.files())).is_some_and(|it| it.length() > 0);
    if has_files || is_in_text_field(&event) {
        return;
    }
    let text = data.and_then(|it| it.get_data("text/plain").ok());
    let text = text.unwrap_or_default();
    let copy = (text.trim().strip_prefix(WRAPPER.0)).and_then(|it| it.strip_suffix(WRAPPER.1));
    let situation = Situation::now();
    let editable = situation.editable && app().dialog.read().is_none();
    let focused =
        (stage().element.get()).is_some_and(|it| document().active_element().as_ref() == Some(&it));
    let clip = if editable && is_loaded() && (PRIVATE.get() || text.is_empty()) {
        CLIP.with_borrow(Clone::clone)
    } else {
        let scenario = (editable && focused).then_some(&*text);
        copy.or(scenario).and_then(|it| file::read(it).ok())
    };
    if clip.is_some() || copy.is_some() {
        event.prevent_default();
    }
    if let Some(clip) = clip.filter(|_| editable) {
        place(&situation, clip);
        stage().focus();
    }
}

/// Where the pointer asked, or else beside where it came from, or else in the middle of the view.
fn place(it: &Situation, clip: Document) {
    let from = Scene::of_root(clip.clone().into()).bounds;
    let view = stage().camera.get_untracked().visible();
    let centre = if view.overlaps(from) {
        from.center()
    } else {
        view.center()
    };
    let mut to = from + (it.at.unwrap_or(centre) - from.center());
    while let Some((_, taken)) = it
        .scene
        .items()
        .find(|item| it.at.is_none() && item.1.overlaps(to))
    {
        to = to.with_origin((taken.x1 + 40.0, to.y0));
    }
    let by = stored(snap((to.origin() - from.origin()).to_point()));
    create(Command::Paste {
        clip: Box::new(clip),
        group: it.scene.group.clone(),
        by,
    });
}
