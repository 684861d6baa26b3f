//! Putting a capture together from its files, which are told apart by content.

use std::borrow::Cow;

use headroom_text::{Lang, tr};
use headroom_workload::capture::{Capture, History};

use super::{File, ReadError, is_zip, packed::Room, read_status, read_unpacked};
use crate::{Imported, Report, analytics::properties::Properties};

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

/// Takes the files of a capture one by one. Together they may unpack to [`super::MAX_BYTES`].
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
    room: Room,
}

impl CaptureReader {
    /// A file of the capture, or a zip of them.
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), ReadError> {
        if !is_zip(bytes) {
            let unpacked = self.room.unpack(bytes);
            return self.add_file(name, unpacked);
        }
        let mut files = self.room.unzip(bytes)?.into_iter();
        files.try_for_each(|(name, unpacked)| self.add_file(&name, unpacked.map(Cow::from)))
    }

    fn add_file(
        &mut self,
        name: &str,
        unpacked: Result<Cow<[u8]>, ReadError>,
    ) -> Result<(), ReadError> {
        let bytes = unpacked.map_err(|error| match error {
            ReadError::BrokenGzip => ReadError::InFile(name.into(), Box::new(error)),
            error => error,
        })?;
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
        reader.add("", bytes)?;
    } else {
        reader.capture.status = read_status(bytes)?;
        reader.status = Some(String::new());
    }
    reader.finish()
}
