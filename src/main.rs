//! The module that both the page and its workers run. The loader calls one entry or the other.

use headroom_app::{host, worker};
use headroom_text::Catalogue;
use wasm_bindgen::prelude::*;

fn main() {
    Catalogue::ENGLISH.install();
    host::report_panics();
}

/// The page's entry.
#[wasm_bindgen]
pub async fn start() {
    headroom_app::mount().await;
}

/// A worker's entry: a function from bytes to bytes, to be called once. It is not itself a future,
/// so that a crash reaches its caller. There is none if a part is missing, and the loader knows why.
#[wasm_bindgen]
pub async fn service(request: String) -> Option<JsValue> {
    let service = worker::service(&request).await.ok()?;
    let call = move |bytes: Vec<u8>| service(worker::details(&request), &bytes);
    Some(Closure::once_into_js(call))
}
