//! Handing the user a file.

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use super::Tone;
use crate::{app::app, t};

/// The most characters of the flow's name that a file's name takes.
const STEM_LENGTH: usize = 60;

/// The flow's name as the name of a file, without an extension.
pub fn file_stem() -> String {
    stem_of(&untrack(|| app().title()))
}

/// The same of any name.
pub fn stem_of(name: &str) -> String {
    let name: String = name.chars().take(STEM_LENGTH).collect();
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
