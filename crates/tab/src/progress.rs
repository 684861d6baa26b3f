//! Whether an attempt at a lesson may write over the progress that the browser keeps.
//!
//! It may only while it goes on from exactly that progress. So neither someone else's link nor a
//! tab that has fallen behind can replace it.

use headroom_flow::Document;

/// How the open attempt stands to the kept bookmark of its lesson.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Standing {
    /// It goes on from this bookmark, or from none.
    Own(Option<String>),
    /// It came from a link or a file, and the kept progress is another.
    #[default]
    Apart,
    /// Another tab has gone on since.
    Overtaken,
}

/// An attempt at a lesson from where `kept` left off, or else from its first step.
pub fn taken_up(document: &Document, kept: Option<&str>) -> Document {
    (kept.and_then(|it| document.resumed(it))).unwrap_or_else(|| document.begun())
}

impl Standing {
    /// Of an attempt that has just been opened.
    pub fn of(attempt: &Document, kept: Option<String>) -> Self {
        let bookmark = attempt.bookmark();
        let goes_on = bookmark == kept || bookmark == taken_up(attempt, kept.as_deref()).bookmark();
        match goes_on {
            true => Self::Own(kept),
            false => Self::Apart,
        }
    }

    /// The same once the browser is found to keep `kept`.
    pub fn beside(self, kept: Option<String>) -> Self {
        match self {
            // Progress that has been cleared cannot be written over.
            Self::Own(seen) if kept.is_some() && kept != seen => Self::Overtaken,
            standing => standing,
        }
    }

    pub fn is_own(&self) -> bool {
        matches!(self, Self::Own(_))
    }
}
