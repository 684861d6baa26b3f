//! Keeping work: the scenario file, the share link, autosave and the list of recent work.

mod autosave;
mod copy;
mod opening;
mod recent;
mod share;
mod shelf;

pub use copy::CopyBox;
use headroom_flow::file::{self, OpenError};
use leptos::prelude::*;
pub use opening::{opens_paused, resume};
pub use recent::recent_item;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use crate::{
    app::{app, lang, text},
    t,
    ui::{Button, Icon, Look, Tone, when},
};

const SAVE: Icon = Icon::line("M4 3.5h9.5l3 3v10h-13v-13zM6.5 3.5v4h6v-4M6.5 16.5v-5h7v5");

/// The most characters of the flow's name that a file's name takes.
const STEM_LENGTH: usize = 60;

/// The header's Save and Share, and the warning when autosave fails.
#[component]
pub fn KeepActions() -> AnyView {
    let warning = || {
        let label = text("keep-unsaved");
        view! {
            <span class="keep-unsaved">
                <Button look=Look::Quiet icon=Icon::WARNING label on_press=recent::show />
            </span>
        }
        .into_any()
    };
    view! {
        {when(|| shelf::trouble().is_some(), warning)}
        <Button look=Look::Quiet icon=SAVE label=text("keep-save") on_press=save />
        <Button look=Look::Quiet icon=Icon::SHARE label=text("share-title") on_press=share::show />
    }
    .into_any()
}

/// Downloads the scenario file.
pub fn save() {
    let text = file::write(&crate::lesson::handed_out());
    let name = format!("{}.{}", file_stem(), file::EXTENSION);
    download(&name, "application/json", text.as_bytes());
    autosave::note_filed();
}

/// The flow's name as the name of a file, without an extension.
pub fn file_stem() -> String {
    let name: String = untrack(|| app().title())
        .chars()
        .take(STEM_LENGTH)
        .collect();
    let words = name.split(|char: char| !char.is_alphanumeric());
    match words.filter(|it| !it.is_empty()).collect::<Vec<_>>() {
        words if words.is_empty() => "flow".into(),
        words => words.join("-"),
    }
}

/// Hands the browser a file to save.
pub fn download(name: &str, mime: &str, bytes: &[u8]) {
    let start = || -> Result<(), JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(mime);
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
        let blob = Blob::new_with_u8_array_sequence_and_options(&parts, &options)?;
        let url = Url::create_object_url_with_blob(&blob)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
        // The browser may first ask where to put it.
        let release = move || _ = Url::revoke_object_url(&url);
        set_timeout(release, std::time::Duration::from_secs(120));
        Ok(())
    };
    if start().is_err() {
        app().notify(Tone::Error, t!("keep-download-failed"));
    }
}

/// Why a file or a link could not be opened, in the page's language.
pub fn describe(error: &OpenError) -> String {
    error.describe(&|key, args| lang().text_of(key, args))
}
