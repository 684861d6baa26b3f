//! Bytes as text, by the browser's own decoder.

use js_sys::{Array, Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

#[wasm_bindgen]
extern "C" {
    type FileReader;
    #[wasm_bindgen(constructor)]
    fn new() -> FileReader;
    #[wasm_bindgen(method, setter)]
    fn set_onloadend(this: &FileReader, done: &Function);
    #[wasm_bindgen(method, js_name = readAsText)]
    fn read_as_text(this: &FileReader, blob: &Blob);
    #[wasm_bindgen(method, getter)]
    fn result(this: &FileReader) -> Option<String>;
}

/// UTF-8, or UTF-16 with its byte order mark.
pub async fn decode(bytes: &[u8]) -> String {
    let Ok(blob) = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))) else {
        return String::new();
    };
    let reader = FileReader::new();
    let done = Promise::new(&mut |done, _| reader.set_onloadend(&done));
    reader.read_as_text(&blob);
    JsFuture::from(done).await.ok();
    reader.result().unwrap_or_default()
}
