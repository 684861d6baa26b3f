//! The commands of a lesson's author and of its learner.

use std::collections::BTreeSet;

use super::Refusal;
use crate::{
    Document, Entry,
    lesson::{Lesson, Progress},
};

#[derive(Clone, Debug, PartialEq)]
pub enum LessonCommand {
    /// Gives the flow this lesson, or none. An attempt ends, and its changes go.
    Write(Option<Box<Lesson>>),
    /// What a stored name is shown as in the language with this code.
    Translate {
        name: String,
        code: &'static str,
        text: String,
    },
    /// A new attempt, from the first step.
    Begin,
    /// The same for the author, in the variant of a learner with this name.
    Preview(String),
    /// Gives the learner's name. Where it means another variant, the attempt begins anew.
    Sign(String),
    Progress(Progress),
    /// These in place of the learner's changes so far.
    Changes(Vec<Entry>),
    /// Keeps the flow as it stands, without the lesson and its attempt.
    Detach,
}

pub(super) fn perform(document: &Document, command: &LessonCommand) -> Result<Document, Refusal> {
    Ok(match command {
        LessonCommand::Write(lesson) => Document {
            lesson: lesson.clone().map(Into::into),
            ..document.unattempted()
        },
        LessonCommand::Translate { name, code, text } => {
            let mut document = document.unattempted();
            document.translate(name, code, text);
            document
        }
        LessonCommand::Detach => Document {
            lesson: None,
            ..document.clone()
        },
        LessonCommand::Begin => document.begun(),
        LessonCommand::Preview(learner) => document.previewed(learner),
        LessonCommand::Sign(learner) => document.signed(learner),
        LessonCommand::Progress(progress) => document.with_progress(progress.clone()),
        LessonCommand::Changes(changes) => document.with_changes(changes.clone())?,
    })
}

impl Document {
    /// What puts an end to an attempt that its lesson does not allow. Changed values are taken back,
    /// but a flow with parts that the lesson's own lacks would be lost that way, and is detached.
    pub fn lesson_repair(&self) -> Option<LessonCommand> {
        let (_, attempt) = self.attempt().filter(|_| self.keeps_to_lesson().is_err())?;
        let own: BTreeSet<_> = attempt.start.ids().collect();
        if !self.ids().all(|id| own.contains(id)) {
            return Some(LessonCommand::Detach);
        }
        let allowed = self.with_changes(attempt.changes.clone()).is_ok();
        let kept = allowed.then(|| attempt.changes.clone());
        Some(LessonCommand::Changes(kept.unwrap_or_default()))
    }
}
