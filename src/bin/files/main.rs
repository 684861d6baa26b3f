//! The module of importers and exporters, which loads on demand in a worker of its own.

mod scorm;

use headroom_nifi::{
    analytics::read_histories,
    task::{Answer, Task},
};
use headroom_text::{Catalogue, Lang};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    Catalogue::WHOLE.install();
}

/// `request` is a word, and what that word needs after a space.
#[wasm_bindgen]
pub fn handle(request: &str, bytes: &[u8]) -> Vec<u8> {
    match request.split_once(' ').unwrap_or((request, "")) {
        ("nifi", lang) => nifi(bytes, Lang::from_code(lang).unwrap_or(Lang::En)),
        ("arrange", _) => headroom_scene::arrange::handle(bytes),
        ("history", lang) => history(bytes, Lang::from_code(lang).unwrap_or(Lang::En)),
        ("scorm", titles) => scorm::package(titles, bytes),
        _ => Vec::new(),
    }
}

fn history(bytes: &[u8], lang: Lang) -> Vec<u8> {
    let answer = read_histories(bytes).map_err(|error| error.message(lang));
    postcard::to_allocvec(&answer).unwrap_or_default()
}

/// A [`Task`], and after it the bytes of its file.
fn nifi(bytes: &[u8], lang: Lang) -> Vec<u8> {
    let answer = match postcard::take_from_bytes::<Task>(bytes) {
        Ok((task, file)) => task.perform(file, lang),
        Err(error) => Answer::Refused(error.to_string()),
    };
    postcard::to_allocvec(&answer).unwrap_or_default()
}
