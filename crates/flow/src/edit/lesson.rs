//! The commands of a lesson's author and of its learner.

use super::Refusal;
use crate::{
    Document, Entry,
    lesson::{Lesson, Progress},
};

#[derive(Clone, Debug, PartialEq)]
pub enum LessonCommand {
    /// Gives the flow this lesson, or none. An attempt ends, and its changes go.
    Write(Option<Box<Lesson>>),
    /// A new attempt, from the first step.
    Begin,
    Progress(Progress),
    /// These in place of the learner's changes so far.
    Changes(Vec<Entry>),
}

pub(super) fn perform(document: &Document, command: &LessonCommand) -> Result<Document, Refusal> {
    Ok(match command {
        LessonCommand::Write(lesson) => Document {
            lesson: lesson.clone().map(Into::into),
            ..document.unattempted()
        },
        LessonCommand::Begin => document.begun(),
        LessonCommand::Progress(progress) => document.with_progress(progress.clone()),
        LessonCommand::Changes(changes) => document.with_changes(changes.clone())?,
    })
}
