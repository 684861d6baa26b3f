//! The files in a dropped folder.

use headroom_nifi::{MAX_FILES, is_litter};
use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File};

#[wasm_bindgen]
extern "C" {
    type Transfer;
    #[wasm_bindgen(method, getter)]
    fn items(this: &Transfer) -> JsValue;

    type Item;
    #[wasm_bindgen(method, js_name = webkitGetAsEntry)]
    fn entry(this: &Item) -> Option<Entry>;

    /// A `FileSystemEntry`.
    pub type Entry;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Entry) -> String;
    #[wasm_bindgen(method, getter, js_name = fullPath)]
    fn path(this: &Entry) -> String;
    #[wasm_bindgen(method, getter, js_name = isDirectory)]
    fn is_folder(this: &Entry) -> bool;
    #[wasm_bindgen(method)]
    fn file(this: &Entry, done: &Function, failed: &Function);
    #[wasm_bindgen(method, js_name = createReader)]
    fn reader(this: &Entry) -> Reader;

    type Reader;
    #[wasm_bindgen(method, js_name = readEntries)]
    fn read(this: &Reader, done: &Function, failed: &Function);

    type Picked;
    #[wasm_bindgen(method, getter, js_name = webkitRelativePath)]
    fn relative_path(this: &Picked) -> String;
}

/// All that was dropped, if there is a folder in it. It can be asked only during the drop.
pub(super) fn dropped(data: &DataTransfer) -> Option<Vec<Entry>> {
    let items = Array::from(&data.unchecked_ref::<Transfer>().items());
    let entry = |item: JsValue| item.unchecked_into::<Item>().entry();
    let entries: Vec<Entry> = items.iter().filter_map(entry).collect();
    entries.iter().any(Entry::is_folder).then_some(entries)
}

/// The path of a file in a folder that was picked.
pub(super) fn path_of(file: &File) -> String {
    file.unchecked_ref::<Picked>().relative_path()
}

/// Each file with its path. It stops once there are more than a capture may have.
pub(super) async fn walk(mut pending: Vec<Entry>) -> Result<Vec<(String, File)>, JsValue> {
    let mut files = Vec::new();
    while let Some(entry) = pending.pop().filter(|_| files.len() <= MAX_FILES) {
        if !entry.is_folder() {
            let file = Promise::new(&mut |done, failed| entry.file(&done, &failed));
            let path = entry.path().trim_start_matches('/').into();
            files.push((path, JsFuture::from(file).await?.unchecked_into()));
            continue;
        }
        let reader = entry.reader();
        // A browser lists a hundred at a time.
        loop {
            let batch = Promise::new(&mut |done, failed| reader.read(&done, &failed));
            let batch = Array::from(&JsFuture::from(batch).await?);
            if batch.length() == 0 {
                break;
            }
            let inner = batch.iter().map(JsValue::unchecked_into::<Entry>);
            pending.extend(inner.filter(|it| !is_litter(&it.name())));
        }
    }
    files.reverse();
    Ok(files)
}
