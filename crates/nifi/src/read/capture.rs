//! Putting a capture together from its files, which are told apart by content.

use std::io::{Cursor, Read};

use headroom_text::{Lang, tr};
use headroom_workload::capture::{Capture, History};

use super::{File, MAX_BYTES, ReadError, is_zip, read_status, read_unpacked, unpack};
use crate::{Imported, Report, analytics::properties::Properties};

/// A history for each processor and connection of a large flow.
pub const MAX_FILES: usize = 20_000;

/// A capture, with what does not belong in a document.
#[derive(Debug)]
pub struct Captured {
    pub capture: Capture,
    /// The import of `capture.definition`.
    pub report: Option<Report>,
    /// The file of the definition, unpacked. It may hold secrets.
    pub original: Vec<u8>,
    pub properties: Option<Properties>,
    pub skipped: Vec<Skipped>,
}

impl Captured {
    /// The definition as a flow to run.
    pub fn flow(&self) -> Result<Imported, ReadError> {
        match (self.capture.definition.clone(), self.report.clone()) {
            (Some(document), Some(report)) => Ok(Imported { document, report }),
            _ => Err(ReadError::NoDefinition(self.skipped.clone())),
        }
    }
}

/// A file that a capture does without.
#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    pub name: String,
    pub error: ReadError,
}

impl Skipped {
    pub fn message(&self, lang: Lang) -> String {
        let cause = match self.error {
            ReadError::Unknown => tr!(lang, "capture-stranger"),
            ref error => error.message(lang),
        };
        tr!(lang, "capture-skipped", name = &self.name, cause = cause)
    }
}

/// Takes the files of a capture one by one. Together they may unpack to [`MAX_BYTES`].
#[derive(Default)]
pub struct CaptureReader {
    capture: Capture,
    /// The names of the files that gave the definition and the status.
    definition: Option<String>,
    status: Option<String>,
    report: Option<Report>,
    original: Vec<u8>,
    properties: Option<Properties>,
    skipped: Vec<Skipped>,
    files: usize,
    bytes: usize,
}

/// What an editor, git or a file manager leaves in a folder.
pub fn is_litter(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| {
        (part.starts_with('.') && !matches!(part, "." | ".."))
            || matches!(part, "__MACOSX" | "Thumbs.db" | "desktop.ini")
    })
}

impl CaptureReader {
    /// A file of the capture, or a zip of them.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), ReadError> {
        if is_zip(bytes) {
            self.add_zip(bytes)
        } else {
            self.add_file(name, bytes)
        }
    }

    fn add_zip(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| ReadError::BrokenZip)?;
        if zip.len() > MAX_FILES {
            return Err(ReadError::TooManyFiles);
        }
        for at in 0..zip.len() {
            let entry = zip.by_index(at).map_err(|_| ReadError::BrokenZip)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if entry.is_dir() || is_litter(&name) {
                continue;
            }
            // The size that an entry declares may be false.
            let mut content = Vec::new();
            entry
                .take(self.room() as u64 + 1)
                .read_to_end(&mut content)
                .map_err(|_| ReadError::BrokenZip)?;
            self.add_file(&name, &content)?;
        }
        Ok(())
    }

    fn room(&self) -> usize {
        MAX_BYTES.saturating_sub(self.bytes)
    }

    fn add_file(&mut self, name: &str, packed: &[u8]) -> Result<(), ReadError> {
        self.files += 1;
        if self.files > MAX_FILES {
            return Err(ReadError::TooManyFiles);
        }
        let bytes = unpack(packed, self.room()).map_err(|error| match error {
            // What it took to find that out is unknown, so nothing more is unpacked.
            ReadError::BrokenGzip => ReadError::InFile(name.into(), Box::new(error)),
            error => error,
        })?;
        self.bytes += bytes.len().max(packed.len());
        let only = |first: &mut Option<String>| match first.replace(name.into()) {
            Some(first) => Err(ReadError::TwoCaptures(first, name.into())),
            None => Ok(()),
        };
        match read_unpacked(&bytes) {
            Ok(File::Flow(imported)) => {
                only(&mut self.definition)?;
                self.capture.definition = Some(imported.document);
                self.report = Some(imported.report);
                self.original = bytes.into_owned();
            }
            Ok(File::Status(reply)) => {
                only(&mut self.status)?;
                self.capture.status = reply;
            }
            Ok(File::Detail(detail)) => detail.add_to(&mut self.capture),
            Ok(File::Properties(properties)) => self.properties = Some(properties),
            other => self.skipped.push(Skipped {
                name: name.into(),
                error: other.err().unwrap_or(ReadError::Unknown),
            }),
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Captured, ReadError> {
        if self.status.is_none() {
            return Err(ReadError::NoStatus(self.skipped));
        }
        // The order of the files must not matter. Of two histories, the longer is kept.
        let capture = &mut self.capture;
        one_each(&mut capture.processors);
        one_each(&mut capture.connections);
        Ok(Captured {
            capture: self.capture,
            report: self.report,
            original: self.original,
            properties: self.properties,
            skipped: self.skipped,
        })
    }
}

fn one_each<S>(histories: &mut Vec<History<S>>) {
    histories.sort_by(|a, b| (&a.id, b.snapshots.len()).cmp(&(&b.id, a.snapshots.len())));
    histories.dedup_by(|a, b| a.id == b.id);
}

/// A zip of a capture, or a status reply alone.
pub fn read_capture(bytes: &[u8]) -> Result<Captured, ReadError> {
    let mut reader = CaptureReader::default();
    if is_zip(bytes) {
        reader.add_zip(bytes)?;
    } else {
        reader.capture.status = read_status(bytes)?;
        reader.status = Some(String::new());
    }
    reader.finish()
}
