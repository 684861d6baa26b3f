//! Finds the documents in whatever a trainer was sent: a saved scenario, or any text with links.

use std::collections::BTreeSet;

use headroom_flow::{
    Document,
    file::{self, OpenError},
    link::Link,
};
use headroom_text::{Lang, tr};

/// In one text.
pub const MAX_LINKS: usize = 5_000;

/// Why something could not be marked.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Open(OpenError),
    /// It is neither a scenario nor a text with a link.
    Nothing,
    TooManyLinks,
    /// A flow, or a lesson that nobody has taken.
    NoAttempt,
    /// A sentence from whoever read the file or replayed the run.
    Other(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub source: String,
    pub cause: Cause,
}

impl Cause {
    pub fn message(&self, lang: Lang) -> String {
        match self {
            Self::Open(error) => error.describe(&|key, args| lang.text_of(key, args)),
            Self::Nothing => lang.text("class-nothing"),
            Self::TooManyLinks => tr!(lang, "class-too-many-links", limit = MAX_LINKS),
            Self::NoAttempt => lang.text("grade-no-lesson"),
            Self::Other(sentence) => sentence.clone(),
        }
    }
}

/// Each document in a text, with where it stands: `source`, and its line if there are several.
pub fn documents(source: &str, text: &str) -> Vec<(String, Result<Document, Cause>)> {
    let whole = |outcome| vec![(source.into(), outcome)];
    if file::is_scenario(text) {
        return whole(file::read(text).map_err(Cause::Open));
    }
    let starts: Vec<_> = link_starts(text).take(MAX_LINKS + 1).collect();
    match starts.len() {
        0 => return whole(Err(Cause::Nothing)),
        1..=MAX_LINKS => {}
        _ => return whole(Err(Cause::TooManyLinks)),
    }
    let (mut line, mut counted) = (1, 0);
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let read = |(&start, end): (&usize, usize)| {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let place = match starts.len() {
            1 => source.into(),
            _ => format!("{source}:{line}"),
        };
        // A reply puts a mark before each line of a wrapped link, and a saved mail one after it.
        let marks = ["\n>", "=\r\n", "=\n"].iter();
        let link = marks.fold(format!("#{}", &text[start..end]), |link, mark| {
            link.replace(mark, "\n")
        });
        let link = Link::read(&link);
        (place, link.map(|it| it.document).map_err(Cause::Open))
    };
    // A web page or an office document has a link both as its target and as its text.
    let is_markup = text.starts_with('<') || text.contains("href=");
    let mut seen = BTreeSet::new();
    let is_new = |(_, read): &(String, Result<Document, Cause>)| match read {
        Ok(it) if is_markup => seen.insert(file::compact(it)),
        _ => true,
    };
    starts.iter().zip(ends).map(read).filter(is_new).collect()
}

/// Where each link's fragment begins: after a `#`, or as a word of its own.
fn link_starts(text: &str) -> impl Iterator<Item = usize> {
    let is_link = |&(at, prefix): &(usize, &str)| {
        let (before, after) = (text[..at].chars().next_back(), &text[at + prefix.len()..]);
        let is_bare = before.is_none_or(|it| it.is_whitespace() || it == '\u{feff}');
        before == Some('#') || is_bare && after.starts_with(|it: char| it.is_ascii_digit())
    };
    text.match_indices("run/").filter(is_link).map(|it| it.0)
}
