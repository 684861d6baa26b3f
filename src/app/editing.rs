//! Every way in which the document changes.

use std::sync::Arc;

use headroom_flow::{
    Action, Document, Entry, Id, Period, Time,
    edit::{Command, Refusal, UndoStack},
    fields::Key,
};
use leptos::prelude::*;

use super::{App, client, learning};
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
            Some((lesson, _)) => learning::allows(lesson, control),
            None => !options().locked,
        }
    }

    /// Puts another document, which must pass [`Document::check`], in place of this one, at time 0.
    pub fn open(self, document: Document) {
        self.group.set(document.root().id.clone());
        self.history.set(UndoStack::new(Arc::new(document)));
        self.selection.set(Vec::new());
        self.revealed.set(None);
        self.scenario.set(None);
        self.notices.set(Vec::new());
        self.forget_frame();
        self.opened.update(|count| *count += 1);
        client::start_afresh();
        self.seek(Time::ZERO);
    }

    /// Carries out a command as one step of undo, and returns what it added to the canvas.
    /// The user is told of a refusal.
    pub fn edit(self, command: Command) -> Result<Vec<Id>, Refusal> {
        let edited = self.document.get_untracked().edit(&command);
        let edited =
            edited.inspect_err(|refusal| self.notify(Tone::Warning, t!(&refusal.key())))?;
        self.replace(edited.document);
        Ok(edited.created)
    }

    /// Makes another form of the same flow the present one, as one step of undo.
    pub fn replace(self, document: Document) {
        self.with_history(&|history| history.record(Arc::new(document.clone())));
    }

    /// Changes a setting or a state, or makes something happen, at the playhead.
    ///
    /// During a run that is an entry of the script. At time 0, or for a field that cannot be timed,
    /// it is a change to the flow as it starts.
    pub fn change(self, target: &Id, action: Action) -> Result<(), Refusal> {
        self.change_all(std::slice::from_ref(target), action)
    }

    /// The same for several things, as one step of undo.
    pub fn change_all(self, targets: &[Id], action: Action) -> Result<(), Refusal> {
        if let Some(outcome) = learning::change(targets, &action) {
            return outcome;
        }
        let (now, at) = (self.configured.get_untracked(), self.edit_time());
        let mut commands = Vec::new();
        for target in targets {
            commands.extend(command(&now, at, target.clone(), action.clone())?);
        }
        let timed = commands.iter().any(|it| matches!(it, Command::Schedule(_)));
        if !commands.is_empty() {
            self.edit(Command::Several(commands))?;
        }
        if timed {
            self.seek(at.into());
        }
        Ok(())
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
        let exists = |id: &Id| {
            let lists = [&index.components, &index.connections, &index.groups];
            lists.iter().any(|list| list.contains_key(id))
                || document.labels.iter().any(|label| label.id == *id)
        };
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

/// What an action comes to for a flow that is configured as `now`. Nothing, if it changes nothing.
fn command(
    now: &Document,
    at: Period,
    target: Id,
    action: Action,
) -> Result<Option<Command>, Refusal> {
    // An entry at time 0 would undo a change to the flow as it starts.
    let from_start = at == Period::ZERO && now.script.first().is_none_or(|entry| entry.at > at);
    Ok(Some(match action {
        Action::State(state) if from_start => Command::SetState { target, state },
        Action::Set { field, value } => {
            let mut trial = now.clone();
            trial.set(&target, &field, &value).map_err(Refusal::Value)?;
            if trial == *now {
                return Ok(None);
            }
            let timed = (now.field(&target, &field)).is_some_and(|it| it.spec.is_timed());
            if timed && !from_start {
                let action = Action::Set { field, value };
                Command::Schedule(Entry { at, target, action })
            } else {
                let (owner, key, text) = (target, field, value);
                Command::Set { owner, key, text }
            }
        }
        action => Command::Schedule(Entry { at, target, action }),
    }))
}

/// Whether a frame of one document can be read against the other.
pub(super) fn same_indexes(one: &Document, other: &Document) -> bool {
    fn ids(document: &Document) -> impl Iterator<Item = &Id> {
        (document.groups.iter().map(|it| &it.id))
            .chain(document.components.iter().map(|it| &it.id))
            .chain(document.connections.iter().map(|it| &it.id))
    }
    std::ptr::eq(one, other)
        || one.groups.len() == other.groups.len()
            && one.components.len() == other.components.len()
            && ids(one).eq(ids(other))
}
