//! Why a file was refused. No error quotes a value, since any value may be a secret.

use headroom_flow::{
    Damage, MAX_COMPONENTS, MAX_CONNECTIONS, MAX_DEPTH, ValueError, file::OpenError,
};
use headroom_text::{Lang, tr};
use headroom_workload::Mismatch;

use super::{MAX_BYTES, MAX_FILES, Skipped};

#[derive(Clone, Debug, PartialEq)]
pub enum ReadError {
    Empty,
    TooLarge,
    TooManyComponents,
    TooDeep,
    BrokenGzip,
    NotText,
    BrokenZip,
    /// One that is not unpacked.
    Archive,
    TooManyFiles,
    /// The names of two definitions, or of two status replies.
    TwoCaptures(String, String),
    /// A capture lacks what it needs, perhaps because that file could not be read.
    NoStatus(Vec<Skipped>),
    NoDefinition(Vec<Skipped>),
    /// A reply that means nothing without the rest of its capture.
    DetailAlone,
    /// In the named file of a capture.
    InFile(String, Box<ReadError>),
    /// A 401 or a 403 was saved in place of the reply.
    NotAllowed,
    HttpStatus(u16),
    WebPage,
    PowerShell,
    PythonPrint,
    ViewerTree,
    /// XML that could define entities.
    Doctype,
    /// A Registry snapshot of data model 1.
    OldSnapshot,
    MinifiYaml,
    Syntax {
        line: usize,
        column: usize,
        cut_short: bool,
    },
    Unknown,
    /// The file is sound, but is not the kind that was asked for.
    NotAFlow,
    NotAStatus,
    /// A status reply that shares no component with the flow.
    OtherFlow,
    /// A definition that shares none with it.
    OtherFile,
    /// `place` is a component's path of names.
    Value {
        place: String,
        field: String,
        error: ValueError,
    },
    Scenario(OpenError),
}

impl From<OpenError> for ReadError {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Damaged(Damage::TooManyComponents) => Self::TooManyComponents,
            error => Self::Scenario(error),
        }
    }
}

impl From<Damage> for ReadError {
    fn from(damage: Damage) -> Self {
        match damage {
            Damage::TooDeep => Self::TooDeep,
            damage => OpenError::Damaged(damage).into(),
        }
    }
}

impl From<Mismatch> for ReadError {
    fn from(mismatch: Mismatch) -> Self {
        match mismatch {
            Mismatch::OtherFlow => Self::OtherFlow,
            Mismatch::Damage(damage) => damage.into(),
        }
    }
}

impl ReadError {
    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::Empty => tr!(lang, "read-empty"),
            Self::TooLarge => tr!(lang, "read-too-large", limit = MAX_BYTES >> 20),
            Self::TooManyComponents => tr!(
                lang,
                "read-too-many",
                limit = MAX_COMPONENTS,
                connections = MAX_CONNECTIONS
            ),
            Self::TooDeep => tr!(lang, "read-too-deep", limit = MAX_DEPTH),
            Self::BrokenGzip => tr!(lang, "read-broken-gzip"),
            Self::NotText => tr!(lang, "read-not-text"),
            Self::BrokenZip => tr!(lang, "capture-broken-zip"),
            Self::Archive => tr!(lang, "read-archive"),
            Self::TooManyFiles => tr!(lang, "capture-too-many-files", limit = MAX_FILES),
            Self::TwoCaptures(first, second) => {
                tr!(lang, "capture-two", first = first, second = second)
            }
            Self::NoStatus(skipped) => lacking(tr!(lang, "capture-no-status"), skipped, lang),
            Self::NoDefinition(skipped) => {
                lacking(tr!(lang, "capture-no-definition"), skipped, lang)
            }
            Self::DetailAlone => tr!(lang, "capture-detail-alone"),
            Self::InFile(name, error) => format!("{name}: {}", error.message(lang)),
            Self::NotAllowed => tr!(lang, "saved-not-allowed"),
            Self::HttpStatus(code) => tr!(lang, "saved-http-status", code = code.to_string()),
            Self::WebPage => tr!(lang, "saved-web-page"),
            Self::PowerShell => tr!(lang, "saved-powershell"),
            Self::PythonPrint => tr!(lang, "saved-python-print"),
            Self::ViewerTree => tr!(lang, "saved-viewer-tree"),
            Self::Doctype => tr!(lang, "read-doctype"),
            Self::OldSnapshot => tr!(lang, "read-old-snapshot"),
            Self::MinifiYaml => tr!(lang, "read-minifi-yaml"),
            Self::Syntax {
                line,
                cut_short: true,
                ..
            } => tr!(lang, "read-cut-short", line = line.to_string()),
            Self::Syntax { line, column, .. } => tr!(
                lang,
                "read-syntax",
                line = line.to_string(),
                column = column.to_string()
            ),
            Self::Unknown => tr!(lang, "read-unknown"),
            Self::NotAFlow => tr!(lang, "read-not-a-flow"),
            Self::NotAStatus => tr!(lang, "read-not-a-status"),
            Self::OtherFlow => tr!(lang, "read-other-flow"),
            Self::OtherFile => tr!(lang, "rewrite-other-file"),
            Self::Value {
                place,
                field,
                error,
            } => tr!(
                lang,
                "read-value",
                place = place,
                field = field,
                cause = value_message(lang, *error)
            ),
            Self::Scenario(error) => error.describe(&|key, args| lang.text_of(key, args)),
        }
    }
}

/// The missing part may be among the files that could not be read.
fn lacking(what: String, skipped: &[Skipped], lang: Lang) -> String {
    let unread = skipped.iter().filter(|it| it.error != ReadError::Unknown);
    let causes = unread.take(3).map(|it| it.message(lang));
    causes.fold(what, |text, cause| text + "\n" + &cause)
}

pub fn value_message(lang: Lang, error: ValueError) -> String {
    tr!(
        lang,
        &format!("value-{}", error.code()),
        limit = error.limit()
    )
}
