//! Files and times as the command line gives them.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use headroom_engine::protocol::END;
use headroom_flow::{Period, Time, lesson::List, link::is_link};
use headroom_nifi::{
    CaptureReader, Captured, MAX_BYTES, MAX_FILES, ReadError, is_litter, read_capture,
    value_message,
};
use headroom_text::{Lang, tr};

use crate::{Failure, course};

/// How much of a link a message quotes.
const QUOTED: usize = 40;

/// The share link that stands in place of a file. `run/flow.json` is a path, even a mistyped one.
fn as_link(path: &Path) -> Option<&str> {
    let is_whole = |text: &str| text.contains('#') || text.split('/').count() > 4;
    (path.to_str())
        .filter(|it| (is_link(it) || List::is_link(it)) && is_whole(it) && !path.exists())
}

/// Reads a file, or as much of it as shows that it is past the limit. A link is its own content.
pub fn read_bytes(path: &Path, lang: Lang) -> Result<Vec<u8>, Failure> {
    if let Some(link) = as_link(path) {
        return Ok(link.into());
    } else if path.to_string_lossy().contains("://") && !path.exists() {
        let address = path.display().to_string();
        return Err(Failure(tr!(lang, "cli-bare-address", address = address)));
    }
    let mut bytes = Vec::new();
    let mut read = |input: &mut dyn Read| input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let outcome = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => fs::File::open(path).and_then(|mut file| read(&mut file)),
    };
    outcome.map_err(|error| cannot_open(path, &error, lang))?;
    Ok(bytes)
}

/// The same, with a link that holds only its difference from a lesson of the course made whole.
pub fn read_whole(path: &Path, lang: Lang) -> Result<Vec<u8>, Failure> {
    let bytes = read_bytes(path, lang)?;
    let Some(link) = str::from_utf8(&bytes).ok().filter(|it| List::is_link(it)) else {
        return Ok(bytes);
    };
    let named = |why| Failure(format!("{}: {why}", name_of(path)));
    Ok(course::linked(link, lang).map_err(named)?.into())
}

pub fn cannot_open(path: &Path, error: &io::Error, lang: Lang) -> Failure {
    Failure(tr!(
        lang,
        "cli-cannot-open",
        path = path.display().to_string(),
        cause = error.to_string()
    ))
}

/// What messages call a file, or a link in its place.
pub fn name_of(path: &Path) -> String {
    match as_link(path) {
        Some(link) => link.chars().take(QUOTED).chain(['…']).collect(),
        None => path.display().to_string(),
    }
}

pub fn refusal(path: &Path, error: impl Into<ReadError>, lang: Lang) -> Failure {
    Failure(format!("{}: {}", name_of(path), error.into().message(lang)))
}

/// All that is in a folder, at any depth and by name, but for what a desktop leaves there.
pub fn entries(folder: &Path) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> {
    walkdir::WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|it| !is_litter(&it.file_name().to_string_lossy()))
}

pub fn read_with<T>(
    path: &Path,
    lang: Lang,
    reader: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> Result<T, Failure> {
    let bytes = Some(read_whole(path, lang)?).filter(|it| it.len() <= MAX_BYTES);
    bytes
        .map_or(Err(ReadError::TooLarge), |it| reader(&it))
        .map_err(|error| refusal(path, error, lang))
}

/// A folder, a zip or a status reply alone.
pub fn open_capture(path: &Path, lang: Lang) -> Result<Captured, Failure> {
    if !path.is_dir() {
        return read_with(path, lang, read_capture);
    }
    let mut reader = CaptureReader::default();
    for (count, entry) in entries(path).enumerate() {
        let entry = entry.map_err(|error| cannot_open(path, &error.into(), lang))?;
        if count >= MAX_FILES {
            return Err(refusal(path, ReadError::TooManyFiles, lang));
        } else if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(path).unwrap_or(entry.path());
            reader
                .add(&name.to_string_lossy(), &read_bytes(entry.path(), lang)?)
                .map_err(|error| refusal(path, error, lang))?;
        }
    }
    reader.finish().map_err(|error| refusal(path, error, lang))
}

/// The value of `--for` or `--at`.
pub fn period(option: &str, text: &str, lang: Lang) -> Result<Time, Failure> {
    let cause = match text.parse::<Period>() {
        Ok(period) if Time::from(period) <= END => return Ok(period.into()),
        Ok(_) => tr!(
            lang,
            "value-too-large",
            limit = Period::from(END).to_string()
        ),
        Err(error) => value_message(lang, error),
    };
    Err(Failure(format!("{option} {text}: {cause}")))
}
