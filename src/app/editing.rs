//! Every way in which the document changes.

use std::sync::Arc;

use headroom_flow::{
    Action, Document, Id, Period, Time,
    edit::{Command, LessonCommand, Refusal, UndoStack},
    fields::Key,
    lesson::Forbidden,
};
use leptos::prelude::*;

use super::{App, client, held_key, learning};
use crate::{host::options, t, ui::Tone};

/// Something that a locked embed or a lesson may withhold.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// Opening another flow.
    Open,
    /// Adding, moving, connecting and deleting, and rearranging the script.
    Edit,
    /// A field, by its owner and key.
    Field(Id, Key),
    /// Start, stop, disable and run once.
    State(Id),
    Empty(Id),
    Incident(Id),
}

impl Control {
    pub fn of(target: &Id, action: &Action) -> Self {
        let target = target.clone();
        match action {
            Action::State(_) | Action::RunOnce => Self::State(target),
            Action::Empty => Self::Empty(target),
            Action::Set { field, .. } => Self::Field(target, field.clone()),
            Action::Incident { .. } | Action::Recover => Self::Incident(target),
        }
    }
}

impl App {
    /// Controls ask this to disable themselves. The calls below do not, so a lesson can make any change.
    pub fn allows(self, control: &Control) -> bool {
        let document = self.taking_lesson.get().then(|| self.document.get());
        match document.as_ref().and_then(|it| it.attempt()) {
            Some(_) if self.is_replay() => *control == Control::Open,
            Some((lesson, _)) => learning::allows(lesson, control),
            None => !options().locked,
        }
    }

    /// Whether a learner's work is open to be watched, and not changed.
    pub fn is_replay(self) -> bool {
        self.replay_of.read().is_some()
    }

    /// Puts another document, which must pass [`Document::check`], in place of this one, at time 0.
    pub fn open(self, document: Document) {
        self.group.set(document.root().id.clone());
        self.history.set(UndoStack::new(Arc::new(document)));
        self.selection.set(Vec::new());
        self.revealed.set(None);
        self.scenario.set(None);
        self.chart.set(false);
        self.curve.set(None);
        if self.intro.get_untracked() {
            self.intro.set(false);
            self.pipes.set(false);
        }
        self.replay_of.set(None);
        self.notices.set(Vec::new());
        self.forget_frame();
        self.opened.update(|count| *count += 1);
        client::start_afresh();
        self.seek(Time::ZERO);
    }

    /// Carries out a command as one step of undo, and returns what it added to the canvas. All that
    /// a held key repeats, or a slider goes through, is one step. The user is told of a refusal.
    pub fn edit(self, command: Command) -> Result<Vec<Id>, Refusal> {
        let pages = matches!(command, Command::Lesson(LessonCommand::Progress(_)));
        let edited = match untrack(|| self.is_replay()) && !pages {
            true => Err(Forbidden::FlowAltered.into()),
            false => self.document.get_untracked().edit(&command),
        };
        let edited = edited.inspect_err(|refusal| self.notify(Tone::Warning, sentence(refusal)))?;
        let (document, mut repeats) = (Arc::new(edited.document), held_key::edits_again());
        if let Some(slide) = self.slide.write_untracked().as_mut() {
            repeats = slide.has_edited;
            slide.has_edited |= document != self.document.get_untracked();
        }
        self.with_history(&|history| match repeats {
            true => history.amend(document.clone()),
            false => history.record(document.clone()),
        });
        Ok(edited.created)
    }

    /// Changes a setting or a state, or makes something happen, at the playhead.
    pub fn change(self, target: &Id, action: Action) -> Result<(), Refusal> {
        self.change_all(vec![(target.clone(), action)])
    }

    /// Several such changes, as one step of undo.
    pub fn change_all(self, changes: Vec<(Id, Action)>) -> Result<(), Refusal> {
        self.change_at(self.change_time(), changes)
    }

    /// The same at any moment.
    pub fn change_at(self, at: Period, changes: Vec<(Id, Action)>) -> Result<(), Refusal> {
        let before = self.document.get_untracked();
        let change = |(target, action)| Command::Change { at, target, action };
        self.edit(Command::Several(changes.into_iter().map(change).collect()))?;
        // Before its moment, a timed change would seem not to have been made.
        let after = self.document.get_untracked();
        let kept = before
            .script
            .iter()
            .zip(&after.script)
            .take_while(|(a, b)| a == b);
        let first = after
            .script
            .get(kept.count())
            .filter(|it| !before.script.contains(it));
        if let Some(entry) = first.filter(|it| it.time() > self.time.get_untracked()) {
            self.seek(entry.time());
        }
        Ok(())
    }

    /// When a change made now takes effect. While the run is paused, they all share one moment.
    pub fn change_time(self) -> Period {
        if let Some(slide) = self.slide.get_untracked() {
            return slide.at;
        }
        let (now, document) = (self.time.get_untracked(), self.document.get_untracked());
        match !self.playing.get_untracked() && document.script.iter().any(|it| it.time() == now) {
            true => now.into(),
            false => self.edit_time(),
        }
    }

    pub fn undo(self) {
        self.with_history(&|history| _ = history.undo());
    }

    pub fn redo(self) {
        self.with_history(&|history| _ = history.redo());
    }

    /// Works on the undo stack, and brings all that depends on the document into line.
    pub fn with_history(self, change: &dyn Fn(&mut UndoStack)) {
        let before = self.document.get_untracked();
        self.history.update(change);
        let document = self.document.get_untracked();
        if !same_indexes(&before, &document) {
            self.forget_frame();
        }

        let index = self.index.get_untracked();
        let exists = |id: &Id| index.has(id) || document.labels.iter().any(|it| it.id == *id);
        if !self.selection.read_untracked().iter().all(exists) {
            self.selection.update(|selection| selection.retain(exists));
        }
        if !exists(&self.group.get_untracked()) {
            self.group.set(document.root().id.clone());
        }
        client::refresh();
    }

    fn forget_frame(self) {
        self.frame.set(None);
        self.figures.set(None);
    }
}

fn sentence(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Forbidden(forbidden) => learning::sentence(forbidden),
        _ => t!(&refusal.key()),
    }
}

/// Whether a frame of one document can be read against the other.
pub(super) fn same_indexes(one: &Document, other: &Document) -> bool {
    fn ids(document: &Document) -> impl Iterator<Item = &Id> {
        (document.groups.iter().map(|it| &it.id))
            .chain(document.components.iter().map(|it| &it.id))
            .chain(document.connections.iter().map(|it| &it.id))
            .chain(document.limits.iter().map(|it| &it.id))
    }
    std::ptr::eq(one, other)
        || one.groups.len() == other.groups.len()
            && one.components.len() == other.components.len()
            && ids(one).eq(ids(other))
}
