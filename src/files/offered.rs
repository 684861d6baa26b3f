//! The bytes of what the user picked, dropped or pasted.

use headroom_nifi::{MAX_BYTES, MAX_FILES};
use js_sys::Uint8Array;
use wasm_bindgen_futures::JsFuture;

use super::folders;
use crate::t;

pub(super) enum Offered {
    Files(Vec<web_sys::File>),
    /// Each file of a picked folder, with its path.
    Folder(Vec<(String, web_sys::File)>),
    Dropped(Vec<folders::Entry>),
    Text(String),
}

/// A file's name and its bytes.
pub(super) type Loaded = (String, Vec<u8>);
impl Offered {
    pub fn name(&self) -> String {
        match self {
            Self::Files(files) if files.len() == 1 => files[0].name(),
            Self::Dropped(entries) if entries.len() == 1 => entries[0].name(),
            Self::Folder(files) if !files.is_empty() => {
                files[0].0.split('/').next().unwrap_or_default().into()
            }
            Self::Text(_) => t!("files-pasted"),
            _ => t!("files-capture"),
        }
    }

    pub async fn load(self) -> Result<Vec<Loaded>, String> {
        let name = self.name();
        let files = match self {
            Self::Text(text) => return Ok(vec![(name, text.into_bytes())]),
            Self::Files(files) => files.into_iter().map(|it| (it.name(), it)).collect(),
            Self::Folder(files) => files,
            Self::Dropped(entries) => {
                (folders::walk(entries).await).map_err(|_| t!("files-unreadable"))?
            }
        };
        if files.len() > MAX_FILES {
            return Err(t!("capture-too-many-files", limit = MAX_FILES));
        }
        within_limit(files.iter().map(|it| it.1.size()).sum())?;
        let mut loaded = Vec::new();
        for (path, file) in files {
            loaded.push((path, bytes_of(&file).await?));
        }
        Ok(loaded)
    }
}

fn within_limit(size: f64) -> Result<(), String> {
    match size > MAX_BYTES as f64 {
        true => Err(t!("read-too-large", limit = MAX_BYTES >> 20)),
        false => Ok(()),
    }
}

pub async fn bytes_of(file: &web_sys::File) -> Result<Vec<u8>, String> {
    within_limit(file.size())?;
    let buffer = JsFuture::from(file.array_buffer()).await;
    Ok(Uint8Array::new(&buffer.map_err(|_| t!("files-unreadable"))?).to_vec())
}
