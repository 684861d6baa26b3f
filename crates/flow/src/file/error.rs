//! Why a scenario or a link was refused, and the sentence for it.

use serde::{Deserialize, Serialize};
use serde_json::error::Category;

use crate::{Damage, FORMAT_VERSION, MAX_COMPONENTS, MAX_DEPTH};

/// The most characters of a file that a message quotes.
const QUOTE_LENGTH: usize = 60;

/// Why a scenario file or a link could not be opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OpenError {
    /// It has no `headroom` key at the top.
    NotAScenario,
    /// The format version that it was written in.
    Newer(u64),
    Unreadable {
        line: usize,
        column: usize,
        fault: Fault,
    },
    Damaged(Damage),
    NotALink,
    LinkCutOff,
    LinkDamaged,
    /// It inflates past [`crate::link::MAX_INFLATED`].
    LinkTooLarge,
}

/// What is wrong at a place in a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fault {
    CutOff,
    Syntax,
    UnknownName(String),
    MissingKey(String),
    RepeatedKey(String),
    /// With the code and the limit of what is wrong.
    BadValue {
        text: String,
        code: String,
        limit: String,
    },
    WrongType,
}

pub(super) fn unreadable(text: &str, error: &serde_json::Error) -> OpenError {
    let fault = fault(error);
    let lines = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let mut end = text.ceil_char_boundary(lines.map(str::len).sum::<usize>() + error.column());
    // The parser may have gone on to the end of the object by the time a value is refused.
    if let Fault::BadValue { text: value, .. } = &fault {
        end = text[..end]
            .rfind(&format!("\"{value}"))
            .map_or(end, |at| at + 1);
    }
    // It also counts bytes, where an editor counts characters.
    let last_line = text[..end].rsplit('\n').next().unwrap_or_default();
    OpenError::Unreadable {
        line: text[..end].matches('\n').count() + 1,
        column: last_line.chars().count().max(1),
        fault,
    }
}

/// Serde reports what it found only as an English sentence, so the kind is read back from that.
fn fault(error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let quote = |text: &str| text.chars().take(QUOTE_LENGTH).collect::<String>();
    let name = || quote(message.split('`').nth(1).unwrap_or_default());
    let refused = || {
        let (text, rest) = message.strip_prefix('"')?.rsplit_once("\": ")?;
        let mut words = rest.split(' ').map(String::from);
        Some(Fault::BadValue {
            text: quote(text),
            code: words.next()?,
            limit: words.next()?,
        })
    };
    match error.classify() {
        Category::Eof => Fault::CutOff,
        Category::Syntax | Category::Io => Fault::Syntax,
        _ if message.starts_with("unknown ") => Fault::UnknownName(name()),
        _ if message.starts_with("missing field") => Fault::MissingKey(name()),
        _ if message.starts_with("duplicate field") => Fault::RepeatedKey(name()),
        _ => refused().unwrap_or(Fault::WrongType),
    }
}

/// Gives the catalogue's message for a key and its arguments.
type Say<'a> = &'a dyn Fn(&str, &[(&str, String)]) -> String;

impl OpenError {
    /// The sentence for the error, in the language of `say`.
    pub fn describe(&self, say: Say) -> String {
        match self {
            Self::NotAScenario => say("open-not-a-scenario", &[]),
            Self::Newer(version) => say(
                "open-newer",
                &[
                    ("version", version.to_string()),
                    ("known", FORMAT_VERSION.to_string()),
                ],
            ),
            Self::Unreadable {
                line,
                column,
                fault,
            } => say(
                "open-unreadable",
                &[
                    ("line", line.to_string()),
                    ("column", column.to_string()),
                    ("cause", fault.describe(say)),
                ],
            ),
            Self::Damaged(damage) => say("open-damaged", &[("cause", damage.describe(say))]),
            Self::NotALink => say("open-not-a-link", &[]),
            Self::LinkCutOff => say("open-link-cut-off", &[]),
            Self::LinkDamaged => say("open-link-damaged", &[]),
            Self::LinkTooLarge => say(
                "open-link-too-large",
                &[("limit", (crate::link::MAX_INFLATED >> 20).to_string())],
            ),
        }
    }
}

impl Fault {
    fn describe(&self, say: Say) -> String {
        let named = |key, name: &String| say(key, &[("name", name.clone())]);
        match self {
            Self::CutOff => say("open-cut-off", &[]),
            Self::Syntax => say("open-syntax", &[]),
            Self::UnknownName(name) => named("open-unknown-name", name),
            Self::MissingKey(name) => named("open-missing-key", name),
            Self::RepeatedKey(name) => named("open-repeated-key", name),
            Self::BadValue { text, code, limit } => {
                let cause = say(&format!("value-{code}"), &[("limit", limit.clone())]);
                say(
                    "open-bad-value",
                    &[("text", text.clone()), ("cause", cause)],
                )
            }
            Self::WrongType => say("open-wrong-type", &[]),
        }
    }
}

impl Damage {
    fn describe(&self, say: Say) -> String {
        let args = match self {
            Self::TooManyComponents => vec![("limit", MAX_COMPONENTS.to_string())],
            Self::TooDeep => vec![("limit", MAX_DEPTH.to_string())],
            Self::DuplicateId(id) => vec![("id", id.to_string())],
            Self::Missing(id, other) => vec![("id", id.to_string()), ("other", other.to_string())],
            Self::BadValue(id, field, error) => {
                let key = format!("value-{}", error.code());
                let cause = say(&key, &[("limit", error.limit().to_string())]);
                vec![
                    ("id", id.to_string()),
                    ("field", field.clone()),
                    ("cause", cause),
                ]
            }
            Self::NoRoot | Self::ScriptOutOfOrder => Vec::new(),
        };
        say(&format!("damage-{}", self.code()), &args)
    }
}
