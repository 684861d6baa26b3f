//! The commands by which a document changes, and the stack that undoes them.

mod add;
mod change;
mod clip;
mod connect;
mod lesson;
mod limit;
mod nest;
mod place;
mod ports;
mod regression;
mod selection;
mod undo;

pub use add::Part;
pub use connect::{can_leave, can_reach};
pub use lesson::LessonCommand;
pub use undo::UndoStack;

use crate::{
    Action, Damage, Document, Entry, Id, LimitKind, Period, Point, Regression, ValueError,
    fields::Key, lesson::Forbidden,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Add {
        part: Part,
        name: String,
        group: Id,
        position: Point,
    },
    /// Adds a connection to the canvas of `group`. Its relationships stop being auto-terminated.
    Connect {
        group: Id,
        source: Id,
        destination: Id,
        relationships: Vec<String>,
        bends: Vec<Point>,
    },
    /// Gives a connection another destination.
    Reconnect {
        connection: Id,
        destination: Id,
        bends: Vec<Point>,
    },
    /// Changes which relationships a connection carries.
    Carry {
        connection: Id,
        relationships: Vec<String>,
    },
    AddLimit {
        kind: LimitKind,
        name: String,
        users: Vec<Id>,
    },
    /// Has a processor use this limit in place of any other of its kind, or none.
    Attach {
        processor: Id,
        kind: LimitKind,
        limit: Option<Id>,
    },
    /// Moves boxes, and the bends of the connections between them.
    Move {
        ids: Vec<Id>,
        by: Point,
    },
    /// Puts boxes and bends where a layout wants them.
    Place {
        boxes: Vec<(Id, Point)>,
        /// For each connection, its bends and which of them has its label.
        bends: Vec<(Id, Vec<Point>, u32)>,
    },
    Bend {
        connection: Id,
        bends: Vec<Point>,
        label_index: u32,
    },
    Resize {
        label: Id,
        width: f64,
        height: f64,
    },
    /// Tints components and labels, as `#rrggbb`.
    Colour {
        ids: Vec<Id>,
        colour: Option<String>,
    },
    /// Also deletes what is inside them, their connections and their script entries.
    Delete(Vec<Id>),
    /// Adds what [`Document::copy`] returned, under new ids, moved by `by`.
    Paste {
        clip: Box<Document>,
        group: Id,
        by: Point,
    },
    /// Puts boxes into a new group. A connection that would cross its edge gets a port.
    Group {
        ids: Vec<Id>,
        name: String,
    },
    /// Moves boxes into a group on their canvas, or out to its parent. Ports come and go as needed.
    MoveTo {
        ids: Vec<Id>,
        group: Id,
    },
    /// Puts what a group holds in its place, without its ports.
    Ungroup(Id),
    /// Sets a field or a run state, or makes something happen, with the playhead at `at`. In a lesson
    /// it is the learner's change, made when its control says.
    Change {
        at: Period,
        target: Id,
        action: Action,
    },
    /// Says what a field really is in NiFi, or around it. That is no change to make there.
    Correct {
        owner: Id,
        key: Key,
        text: String,
    },
    /// Takes a truer form of [`Document::in_nifi`], with the user's changes on top.
    Revise(Box<Document>),
    /// Goes back to NiFi's own settings, and keeps the user's for [`Command::BringChangesBack`].
    SetChangesAside,
    BringChangesBack,
    /// Puts a regression at this place in the settings, or with none removes the one that is there.
    Declare(usize, Option<Regression>),
    Lesson(LessonCommand),
    Schedule(Entry),
    /// Replaces the script entry at an index, and moves it to its new time.
    Reschedule(usize, Entry),
    Unschedule(usize),
    /// All of them or none.
    Several(Vec<Command>),
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// What it names is not in the document.
    Missing,
    /// Nothing can lead out of that component on that canvas.
    BadSource,
    /// Nothing can lead into that component on that canvas.
    BadDestination,
    /// Only a processor can be connected to itself.
    BadLoop,
    /// A connection from a processor needs at least one of that processor's relationships.
    NoRelationship,
    /// A self-loop cannot be drawn with fewer than two bends.
    LoopNeedsBends,
    /// A remote group stands for another NiFi, and holds only ports.
    RemoteGroup,
    /// There is nothing among the ids that could be grouped, or they are on different canvases.
    NothingToGroup,
    /// Boxes cross the edge of one group at a time, and a group cannot go into itself.
    NotNextDoor,
    Value(ValueError),
    Damage(Damage),
    /// The lesson that is being taken does not allow it.
    Forbidden(Forbidden),
}

impl From<ValueError> for Refusal {
    fn from(error: ValueError) -> Self {
        Self::Value(error)
    }
}

impl From<Forbidden> for Refusal {
    fn from(forbidden: Forbidden) -> Self {
        match forbidden {
            Forbidden::BadValue(error) => Self::Value(error),
            forbidden => Self::Forbidden(forbidden),
        }
    }
}

impl Refusal {
    /// The key of its sentence in the catalogues.
    pub fn key(&self) -> String {
        let code = match self {
            Self::Missing => "missing",
            Self::BadSource => "bad-source",
            Self::BadDestination => "bad-destination",
            Self::BadLoop => "bad-loop",
            Self::NoRelationship => "no-relationship",
            Self::LoopNeedsBends => "loop-needs-bends",
            Self::RemoteGroup => "remote-group",
            Self::NothingToGroup => "nothing-to-group",
            Self::NotNextDoor => "not-next-door",
            Self::Value(_) | Self::Damage(Damage::BadValue(..)) => "bad-value",
            Self::Damage(Damage::TooManyComponents) => "too-many",
            Self::Damage(Damage::TooDeep) => "too-deep",
            Self::Damage(_) => "damaged",
            Self::Forbidden(_) => return "lesson-locked".into(),
        };
        format!("refusal-{code}")
    }
}

/// What a command made.
#[derive(Clone, Debug, PartialEq)]
pub struct Edited {
    pub document: Document,
    /// What is new on the canvas where it happened, to be selected.
    pub created: Vec<Id>,
}

impl Document {
    /// The document after a command. If this one passes [`Document::check`], so does the result.
    pub fn edit(&self, command: &Command) -> Result<Edited, Refusal> {
        let mut edited = Edited {
            document: self.clone(),
            created: Vec::new(),
        };
        edited.perform_and_record(command)?;
        if !command.checks_itself() {
            edited.document.check().map_err(Refusal::Damage)?;
        }
        Ok(edited)
    }
}

impl Edited {
    /// Also keeps the record of what NiFi has in place of what the command changes.
    fn perform_and_record(&mut self, command: &Command) -> Result<(), Refusal> {
        let document = &self.document;
        // A learner's changes have a record of their own.
        let is_recorded = document.source.is_some() && document.attempt().is_none();
        let in_nifi = (is_recorded && command.may_differ_from_nifi()).then(|| document.in_nifi());
        self.perform(command)?;
        in_nifi.inspect(|it| self.document.record_changes(it));
        Ok(())
    }

    fn perform(&mut self, command: &Command) -> Result<(), Refusal> {
        let (document, created) = (&mut self.document, &mut self.created);
        match command {
            Command::Add {
                part,
                name,
                group,
                position,
            } => {
                created.push(add::add(document, part, name, group, *position)?);
            }
            Command::Connect {
                group,
                source,
                destination,
                relationships,
                bends,
            } => {
                let id = connect::connect(document, group, source, destination, relationships)?;
                place::bend(document, &id, bends, 0)?;
                created.push(id);
            }
            Command::Reconnect {
                connection,
                destination,
                bends,
            } => {
                connect::reconnect(document, connection, destination)?;
                let label_index = document
                    .connection(connection)
                    .map_or(0, |it| it.label_index);
                place::bend(document, connection, bends, label_index)?;
            }
            Command::Carry {
                connection,
                relationships,
            } => {
                connect::carry(document, connection, relationships)?;
            }
            Command::AddLimit { kind, name, users } => {
                let id = limit::add(document, *kind, name);
                users
                    .iter()
                    .try_for_each(|user| limit::attach(document, user, *kind, Some(&id)))?;
                created.push(id);
            }
            Command::Attach {
                processor,
                kind,
                limit,
            } => limit::attach(document, processor, *kind, limit.as_ref())?,
            Command::Move { ids, by } => place::shift(document, ids, *by)?,
            Command::Place { boxes, bends } => place::place(document, boxes, bends)?,
            Command::Bend {
                connection,
                bends,
                label_index,
            } => {
                place::bend(document, connection, bends, *label_index)?;
            }
            Command::Resize {
                label,
                width,
                height,
            } => {
                place::resize(document, label, *width, *height)?;
            }
            Command::Colour { ids, colour } => place::colour(document, ids, colour),
            Command::Delete(ids) => selection::delete(document, ids),
            Command::Paste { clip, group, by } => {
                created.extend(clip::paste(document, clip, group, *by)?);
            }
            Command::Group { ids, name } => created.push(nest::group(document, ids, name)?),
            Command::MoveTo { ids, group } => nest::move_to(document, ids, group)?,
            Command::Ungroup(id) => created.extend(nest::ungroup(document, id)?),
            Command::Change { at, target, action } if document.attempt().is_some() => {
                *document = document.change_as_learner(target, action.clone(), *at)?;
            }
            Command::Change { at, target, action } => {
                document.change(*at, target, action.clone())?
            }
            Command::Correct { owner, key, text } => document.correct(owner, key, text)?,
            Command::Revise(truer) => *document = document.revised(truer),
            Command::SetChangesAside => document.set_changes_aside(),
            Command::BringChangesBack => document.bring_changes_back(),
            Command::Declare(at, to) => regression::declare(document, *at, to)?,
            Command::Lesson(command) => *document = lesson::perform(document, command)?,
            Command::Schedule(entry) => drop(document.schedule(entry.clone())),
            Command::Reschedule(index, entry) => {
                let old = document.script.get_mut(*index).ok_or(Refusal::Missing)?;
                if old.at == entry.at {
                    *old = entry.clone();
                } else {
                    document.script.remove(*index);
                    document.schedule(entry.clone());
                }
            }
            Command::Unschedule(index) => {
                document.script.get(*index).ok_or(Refusal::Missing)?;
                document.script.remove(*index);
            }
            Command::Several(commands) if command.may_differ_from_nifi() => {
                commands.iter().try_for_each(|it| self.perform(it))?;
            }
            Command::Several(commands) => commands
                .iter()
                .try_for_each(|it| self.perform_and_record(it))?,
        }
        Ok(())
    }
}

impl Command {
    /// False for layout, and for those that say what NiFi has or see to the record themselves.
    fn may_differ_from_nifi(&self) -> bool {
        match self {
            Self::Correct { .. } | Self::Revise(_) | Self::SetChangesAside | Self::Lesson(_) => {
                false
            }
            // Recording once for all of them keeps a change to thousands of parts quick.
            Self::Several(commands) => commands.iter().all(Self::may_differ_from_nifi),
            _ => !self.checks_itself(),
        }
    }

    /// These run on every step of a drag, so they check their own few values and not the whole document.
    fn checks_itself(&self) -> bool {
        matches!(
            self,
            Self::Move { .. } | Self::Place { .. } | Self::Bend { .. } | Self::Resize { .. }
        )
    }
}
