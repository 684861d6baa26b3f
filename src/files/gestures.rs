//! The ways to hand over a file: the Open menu, the picker, a drop and a paste.

use headroom_nifi::is_litter;
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{DataTransfer, DragEvent, Element, File, FileList, HtmlElement, HtmlInputElement};

use super::{
    folders,
    offered::Offered,
    opening::{PROGRESS, accept, cancel},
};
use crate::{
    app::{Control, app, text},
    later,
    ui::{Button, Look, Text, when},
};

const PICKER: &str = "file-picker";
const FOLDER_PICKER: &str = "folder-picker";

pub fn pick() {
    click(PICKER);
}

pub fn pick_folder() {
    click(FOLDER_PICKER);
}

/// Opens the picker of the hidden input with this id.
pub fn click(id: &str) {
    if let Some(input) = document().get_element_by_id(id) {
        input.unchecked_into::<HtmlElement>().click();
    }
}

/// For a touch screen, which has no other way to paste.
pub fn paste_dialog() {
    later!(|| ask_for_text());
}

fn ask_for_text() {
    app().show_dialog(text("files-paste-title"), || {
        let area = NodeRef::<leptos::html::Textarea>::new();
        let open = move || {
            let text = area.get_untracked().map(|it| it.value()).unwrap_or_default();
            app().close_dialog();
            accept(Offered::Text(text));
        };
        view! {
            <div class="stack copy-box">
                <p class="help">{text("files-paste-help")}</p>
                <textarea rows="8" spellcheck="false" autofocus aria-label=text("files-paste-title") node_ref=area></textarea>
                <div class="row"><Button look=Look::Primary label=text("files-open") on_press=open /></div>
            </div>
        }
        .into_any()
    });
}

fn files(list: Option<FileList>) -> Vec<File> {
    let all = |list: FileList| (0..list.length()).filter_map(move |at| list.get(at));
    list.into_iter().flat_map(all).collect()
}

/// Takes folders and files, or else text that looks like a flow or has a link. Says whether there was any.
fn transfer(data: Option<DataTransfer>) -> bool {
    let Some(data) = data.filter(|_| untrack(|| app().allows(&Control::Open))) else {
        return false;
    };
    let (files, text) = (
        files(data.files()),
        data.get_data("text/plain").unwrap_or_default(),
    );
    let start = text.trim_start_matches('\u{feff}').trim_start();
    let is_file = start.starts_with(['{', '<']) || start.starts_with("HTTP/");
    accept(match folders::dropped(&data) {
        Some(entries) => Offered::Dropped(entries),
        None if !files.is_empty() => Offered::Files(files),
        None if is_file || start.contains("#run/") || start.contains("#lessons/") => {
            Offered::Text(text)
        }
        None => return false,
    });
    true
}

/// Empties the input, so that the same can be picked again.
fn picked(event: &web_sys::Event) -> Vec<File> {
    let input: HtmlInputElement = event_target(event);
    let files = files(input.files());
    input.set_value("");
    files
}

fn picked_folder(event: web_sys::Event) {
    let files = picked(&event)
        .into_iter()
        .map(|it| (folders::path_of(&it), it));
    let is_wanted = |path: &str| !is_litter(path.split_once('/').map_or(path, |it| it.1));
    accept(Offered::Folder(
        files.filter(|it| is_wanted(&it.0)).collect(),
    ));
}

fn is_taken(event: &web_sys::Event) -> bool {
    let target = event.target().and_then(|it| it.dyn_into::<Element>().ok());
    event.default_prevented() || target.is_some_and(|it| it.closest("input, textarea") != Ok(None))
}

fn has_files(event: &DragEvent) -> bool {
    event
        .data_transfer()
        .is_some_and(|it| it.types().includes(&"Files".into(), 0))
}

/// Listens for drops and pastes on the whole page, and shows what becomes of them.
#[component]
pub fn Drops() -> AnyView {
    let hovering = RwSignal::new(false);
    window_event_listener(ev::dragover, move |event| {
        // Otherwise the browser would leave the page for the file.
        if has_files(&event) {
            event.prevent_default();
            hovering.maybe_update(|it| !std::mem::replace(it, true));
        }
    });
    window_event_listener(ev::dragleave, move |event| {
        if event.related_target().is_none() {
            hovering.set(false);
        }
    });
    window_event_listener(ev::drop, move |event| {
        hovering.set(false);
        if has_files(&event) && !event.default_prevented() {
            event.prevent_default();
            transfer(event.data_transfer());
        }
    });
    window_event_listener(ev::paste, |event| {
        if !is_taken(&event)
            && transfer(
                event
                    .unchecked_ref::<web_sys::ClipboardEvent>()
                    .clipboard_data(),
            )
        {
            event.prevent_default();
        }
    });
    let progress = || PROGRESS.with(|it| it.get());
    let zone = || {
        view! { <div class="drop-zone"><strong>{text("files-drop")}</strong><span>{text("files-private")}</span></div> }.into_any()
    };
    let busy = move || {
        view! {
            <div class="file-progress" role="status">
                <span>{Text::from(move || progress().unwrap_or_default())}</span>
                <Button look=Look::Link label=text("files-cancel") on_press=|| _ = cancel() />
                <progress aria-label=text("files-open")></progress>
            </div>
        }
        .into_any()
    };
    view! {
        <input id=PICKER type="file" multiple hidden on:change=|event| accept(Offered::Files(picked(&event))) />
        <input id=FOLDER_PICKER type="file" hidden prop:webkitdirectory=true on:change=picked_folder />
        {when(move || hovering.get() && app().allows(&Control::Open), zone)}
        {when(move || progress().is_some(), busy)}
    }
    .into_any()
}
