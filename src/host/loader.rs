//! Workers and files, through `public/loader.js`, which finds a way that the host allows.

use headroom_flow::{Document, file};
use js_sys::{Error, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_split_helpers::SplitLoaderError;

#[wasm_bindgen]
extern "C" {
    type Runner;

    #[wasm_bindgen(js_namespace = headroomLoader)]
    fn spawn() -> Runner;

    #[wasm_bindgen(method)]
    fn call(this: &Runner, request: &str, bytes: Uint8Array) -> Promise;

    #[wasm_bindgen(method)]
    fn end(this: &Runner);

    #[wasm_bindgen(js_namespace = headroomLoader, js_name = asset)]
    fn fetch_asset(path: &str) -> Promise;

    #[wasm_bindgen(js_namespace = headroomLoader, js_name = partFailure)]
    fn part_failure() -> JsValue;

    #[wasm_bindgen(js_name = String)]
    fn describe(value: &JsValue) -> String;
}

/// Why a worker or a file of the site gave no answer. The text is the browser's own.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The site has been replaced by another build since this page was loaded.
    Outdated,
    /// The download broke off or was refused.
    NotLoaded(String),
    /// The site has no such file.
    Missing(String),
    /// A worker died or could not start.
    Stopped(String),
}

impl From<JsValue> for Failure {
    fn from(error: JsValue) -> Self {
        let Some(error) = error.dyn_ref::<Error>() else {
            return Self::Stopped(describe(&error));
        };
        match String::from(error.name()).as_str() {
            "Outdated" => Self::Outdated,
            "NotLoaded" => Self::NotLoaded(error.message().into()),
            "Missing" => Self::Missing(error.message().into()),
            _ => Self::Stopped(error.message().into()),
        }
    }
}

impl From<SplitLoaderError> for Failure {
    fn from(_: SplitLoaderError) -> Self {
        part_failure().into()
    }
}

/// An engine that answers one request after another. Dropping it ends it.
pub struct Worker(Runner);

impl Worker {
    pub fn engine() -> Self {
        Worker(spawn())
    }

    /// After a failure, the next call reaches a fresh engine that holds no document.
    pub async fn call(&self, request: &[u8]) -> Result<Vec<u8>, Failure> {
        bytes_of(self.0.call("engine", request.into())).await
    }

    /// The same for the diagnosis.
    pub async fn diagnose(&self, request: &[u8]) -> Result<Vec<u8>, Failure> {
        bytes_of(self.0.call("diagnosis", request.into())).await
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.end();
    }
}

/// Has a worker import, export or arrange.
pub async fn files(request: &str, bytes: &[u8]) -> Result<Vec<u8>, Failure> {
    // A worker for each call: WASM never gives back the memory that a large file took.
    let worker = Worker(spawn());
    bytes_of(worker.0.call(request, bytes.into())).await
}

/// A file from `public/`, by its path there.
pub async fn asset(path: &str) -> Result<Vec<u8>, Failure> {
    bytes_of(fetch_asset(path)).await
}

/// A scenario or a lesson of the site, by its folder in `public/` and its name.
pub async fn bundled(folder: &str, name: &str) -> Result<Document, Failure> {
    let path = format!("{folder}/{name}.json");
    let text = String::from_utf8(asset(&path).await?).unwrap_or_default();
    file::read(&text).map_err(|_| Failure::Missing(path))
}

async fn bytes_of(promise: Promise) -> Result<Vec<u8>, Failure> {
    let bytes = JsFuture::from(promise).await?;
    Ok(bytes.unchecked_into::<Uint8Array>().to_vec())
}
