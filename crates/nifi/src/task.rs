//! What the page asks of a worker, and the answers. Documents travel as JSON.

use headroom_flow::{Document, Format, file, link::is_link};
use headroom_text::Lang;
use headroom_workload::{Comparison, calibrate, compare, follow};
use serde::{Deserialize, Serialize};

use crate::{
    CaptureReader, Captured, Detail, File, Imported, MAX_BYTES, ReadError, Report, Rewritten,
    changes, decode, export, is_zipped_folder, read, read_capture, rewrite, texts, unpack,
};

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    Read,
    /// Adds a status reply or a `nifi.properties` to a flow as it is in NiFi.
    Add(String),
    /// Reads a capture. The bytes are those of its files, one after another.
    Capture {
        /// The name and length of each.
        files: Vec<(String, usize)>,
        /// They were picked one by one, and need not be a capture.
        loose: bool,
        /// The open flow as it is in NiFi, which a capture of that flow adds to.
        in_nifi: String,
    },
    /// Unpacks and decodes hand-ins. The files are given as those of a capture.
    Texts(Vec<(String, usize)>),
    /// Writes the changes into the original file, or into the definition in a zip.
    Rewrite {
        document: String,
        in_nifi: String,
    },
    /// Runs a flow beside its newest measurement.
    Compare(String),
    Export {
        document: String,
        in_nifi: String,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    Flow {
        document: String,
        report: Report,
    },
    /// The text of a link, which holds a playhead beside its flow.
    Link(String),
    /// The file adds to a flow. Send it again with [`Task::Add`].
    Addition,
    History,
    Added(String),
    Captured(Box<FromCapture>),
    /// The files are no capture. Send each by itself.
    Apart,
    Texts(Vec<FileText>),
    Rewritten(Rewritten),
    Compared(Comparison),
    Exported {
        definition: String,
        omissions: Vec<String>,
        changes: Vec<String>,
    },
    /// A sentence.
    Refused(String),
}

/// A file's path, with its text or a sentence on why there is none.
pub type FileText = (String, Result<String, String>);

#[derive(Debug, Serialize, Deserialize)]
pub struct FromCapture {
    /// With the capture added.
    pub document: String,
    /// There is one if it is another flow than the open one.
    pub report: Option<Report>,
    /// The file of its definition. Empty if it has none.
    pub original: Vec<u8>,
    /// The source and the text of each.
    pub bulletins: Vec<(String, String)>,
    /// A sentence for each file.
    pub skipped: Vec<String>,
}

fn split<'a>(
    files: &'a [(String, usize)],
    mut bytes: &'a [u8],
) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    (files.iter()).map(move |(name, size)| (&**name, bytes.split_off(..*size).unwrap_or_default()))
}

fn read_files(files: &[(String, usize)], bytes: &[u8]) -> Result<Captured, ReadError> {
    let mut reader = CaptureReader::default();
    split(files, bytes).try_for_each(|(name, bytes)| reader.add(name, bytes))?;
    reader.finish()
}

fn take_capture(captured: Captured, open: Document, lang: Lang) -> Result<FromCapture, ReadError> {
    let capture = &captured.capture;
    let is_other = |own: &&Document| own.root().id != open.root().id || !open.is_imported();
    let (mut flow, report) = match capture.definition.as_ref().filter(is_other) {
        Some(own) => (calibrate(own, capture)?, captured.report),
        None => (follow(&open, capture)?, None),
    };
    let mut skipped = Vec::from_iter(captured.skipped.iter().map(|it| it.message(lang)));
    if let Some(Err(errors)) = captured.properties.map(|it| it.apply(&mut flow, &[])) {
        skipped.extend(errors.iter().map(|it| it.message(lang)));
    }
    let bulletins = capture.newest_bulletins().into_iter();
    Ok(FromCapture {
        document: file::compact(&flow),
        report,
        original: captured.original,
        bulletins: bulletins
            .map(|it| (it.source_name.clone(), it.message.clone()))
            .collect(),
        skipped,
    })
}

fn flow_answer(imported: Imported) -> Answer {
    Answer::Flow {
        document: file::compact(&imported.document),
        report: imported.report,
    }
}

impl Task {
    /// `bytes` are those of the file that the task is about, if there is one.
    pub fn perform(&self, bytes: &[u8], lang: Lang) -> Answer {
        self.attempt(bytes, lang)
            .unwrap_or_else(|error| Answer::Refused(error.message(lang)))
    }

    fn attempt(&self, bytes: &[u8], lang: Lang) -> Result<Answer, ReadError> {
        let parse = |json: &str| file::read(json).map_err(ReadError::Scenario);
        Ok(match self {
            Self::Read => match read(bytes)? {
                File::Flow(it) if it.report.format == Format::Scenario => {
                    let text = decode(&unpack(bytes, MAX_BYTES)?).into_owned();
                    match is_link(&text) && !file::is_scenario(&text) {
                        true => Answer::Link(text),
                        false => flow_answer(*it),
                    }
                }
                File::Flow(imported) => flow_answer(*imported),
                File::Status(_) | File::Properties(_) => Answer::Addition,
                File::History | File::Detail(Detail::Connection(_)) => Answer::History,
                File::Detail(_) | File::Capture(_) => return Err(ReadError::DetailAlone),
            },
            Self::Add(flow) => {
                let mut flow = parse(flow)?;
                match read(bytes)? {
                    File::Status(reply) => flow = calibrate(&flow, &reply.into())?,
                    File::Properties(properties) => {
                        if let Err(errors) = properties.apply(&mut flow, &[]) {
                            let errors = Vec::from_iter(errors.iter().map(|it| it.message(lang)));
                            return Ok(Answer::Refused(errors.join(" ")));
                        }
                    }
                    _ => return Err(ReadError::NotAStatus),
                }
                Answer::Added(file::compact(&flow))
            }
            Self::Capture {
                files,
                loose,
                in_nifi,
            } => match read_files(files, bytes) {
                Err(ReadError::NoStatus(_) | ReadError::TwoCaptures(..)) if *loose => Answer::Apart,
                captured => {
                    Answer::Captured(take_capture(captured?, parse(in_nifi)?, lang)?.into())
                }
            },
            Self::Texts(files) => {
                let all = texts(split(files, bytes)).into_iter();
                let worded = all.map(|(path, text)| (path, text.map_err(|it| it.message(lang))));
                Answer::Texts(worded.collect())
            }
            Self::Rewrite { document, in_nifi } => {
                let unzipped = is_zipped_folder(bytes)
                    .then(|| read_capture(bytes))
                    .transpose()?;
                let original = unzipped.as_ref().map_or(bytes, |it| &it.original);
                Answer::Rewritten(rewrite(
                    original,
                    &parse(in_nifi)?,
                    &parse(document)?,
                    lang,
                )?)
            }
            Self::Compare(flow) => Answer::Compared(compare(&parse(flow)?)),
            Self::Export { document, in_nifi } => {
                let document = parse(document)?;
                let exported = export(&document);
                Answer::Exported {
                    definition: exported.json,
                    omissions: exported
                        .omissions
                        .iter()
                        .map(|it| it.message(lang))
                        .collect(),
                    changes: changes(&parse(in_nifi)?, &document, lang),
                }
            }
        })
    }
}
