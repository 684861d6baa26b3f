//! The timed script: what is changed, and what goes wrong, during a run.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    Document, Id, Index, Kind, Period, RunState, Time, ValueError,
    fields::{Key, Spec},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Entry {
    pub at: Period,
    /// A component, a connection, a limit or a group. The root group also stands for the settings.
    pub target: Id,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Action {
    /// Starts, stops or disables a component. For a group, starts or stops all that is in it.
    State(RunState),
    RunOnce,
    /// Empties a queue, or all the queues of a group.
    Empty,
    /// Sets one of the [`crate::fields`].
    Set {
        field: Key,
        value: String,
    },
    /// It ends after `lasting`, or at a [`Action::Recover`].
    Incident {
        incident: Incident,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        lasting: Option<Period>,
    },
    /// Ends every incident of a processor or a limit.
    Recover,
}

/// Trouble in the system that a processor talks to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Incident {
    /// Every FlowFile fails, and a source can read nothing. A limit has no capacity.
    Outage,
    /// Work takes this many times as long.
    SlowDown(f64),
    /// This many times as much arrives at a source.
    Burst(f64),
}

impl Entry {
    pub fn time(&self) -> Time {
        self.at.into()
    }
}

impl Document {
    /// Adds an entry after those of the same time, and returns its place.
    pub fn schedule(&mut self, entry: Entry) -> usize {
        let place = self.script.partition_point(|other| other.at <= entry.at);
        self.script.insert(place, entry);
        place
    }

    /// The flow as it is configured once the script has run up to and including `time`.
    pub fn at(&self, time: impl Into<Time>) -> Self {
        let time = time.into();
        let mut document = self.clone();
        for entry in self.script.iter().take_while(|entry| entry.time() <= time) {
            document.apply(entry);
        }
        document
    }

    /// Sets a field from time 0 to the end: its timed changes are left out.
    pub fn hold(&mut self, owner: &Id, key: &Key, text: &str) -> Result<(), ValueError> {
        self.set(owner, key, text)?;
        self.script.retain(|entry| {
            let sets_it = matches!(&entry.action, Action::Set { field, .. } if field == key);
            !(sets_it && entry.target == *owner)
        });
        Ok(())
    }

    /// Makes the change of configuration that an entry stands for, if any.
    pub fn apply(&mut self, entry: &Entry) {
        // A field can stop existing, as when an earlier entry is removed. The entry then does nothing.
        self.try_apply(entry).ok();
    }

    /// The same, without searching the document.
    pub fn apply_with(&mut self, index: &Index, entry: &Entry) {
        self.carry_out(Some(index), entry).ok();
    }

    /// As [`Document::apply`], and says why an entry that sets a field does nothing.
    pub fn try_apply(&mut self, entry: &Entry) -> Result<(), ValueError> {
        self.carry_out(None, entry)
    }

    fn carry_out(&mut self, index: Option<&Index>, entry: &Entry) -> Result<(), ValueError> {
        let target = &entry.target;
        match &entry.action {
            Action::State(state) => self.switch(index, target, *state),
            // As in NiFi, a processor that is run once is stopped afterwards.
            Action::RunOnce => self.switch(index, target, RunState::Stopped),
            Action::Set { field, value } => {
                self.set_if(index, target, field, value, Spec::is_timed)?
            }
            Action::Empty | Action::Incident { .. } | Action::Recover => {}
        }
        Ok(())
    }

    /// The sources, if no data can come in because none of them runs. A flow that has only inner
    /// steps counts once none of those runs.
    pub fn stopped_sources(&self, index: &Index) -> Option<Vec<Id>> {
        let with = |only_sources: bool| {
            let all = self.components.iter().enumerate();
            let chosen = all.filter(move |(at, it)| {
                (it.processor.as_ref())
                    .is_some_and(|it| !only_sources || it.spec().is_source(index.is_fed(*at)))
            });
            Some(Vec::from_iter(chosen.map(|it| it.1))).filter(|it| !it.is_empty())
        };
        let sources = with(true).or_else(|| with(false))?;
        let runs = sources.iter().any(|it| it.state == RunState::Running);
        (!runs).then(|| sources.iter().map(|it| it.id.clone()).collect())
    }

    /// Sets the state of a component, or of everything in a group that is not disabled.
    pub fn set_state(&mut self, target: &Id, state: RunState) {
        self.switch(None, target, state);
    }

    fn switch(&mut self, index: Option<&Index>, target: &Id, state: RunState) {
        let mut chosen = Vec::from_iter(self.place_of_component(index, target));
        if chosen.is_empty() && self.group(target).is_some() {
            let index = index.map_or_else(|| Cow::Owned(Index::new(self)), Cow::Borrowed);
            chosen.extend((0..self.components.len()).filter(|&at| {
                let it = &self.components[at];
                it.state != RunState::Disabled
                    && (index.ancestry(&it.group)).any(|at| self.groups[at].id == *target)
            }));
        }
        for at in chosen {
            if self.components[at].kind != Kind::Funnel {
                let component = Arc::make_mut(&mut self.components[at]);
                component.state = state;
                component.state_assumed = false;
            }
        }
    }
}
