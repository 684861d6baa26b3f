//! Keeps apart what NiFi has, what was measured there, and what the user has changed here.
//!
//! The document's own lists are the flow that runs. [`Source`] holds what NiFi has in their place
//! wherever that differs, so the flow as it is in NiFi can always be had back.

pub mod measurement;
mod patch;

use std::sync::Arc;

use patch::Patch;
use serde::{Deserialize, Serialize};

use crate::{
    Action, Component, Damage, Document, Entry, Id, Origin, Period, ValueError,
    fields::{Key, Name},
};

choice! {
    /// The kinds of file that a flow can come from.
    Format {
        Scenario = "scenario",
        Definition = "flow-definition",
        Snapshot = "registry-snapshot",
        Copy = "canvas-copy",
        FlowJson = "flow-json",
        FlowXml = "flow-xml",
        Template = "template-xml",
        /// One of NiFi's. Format version 1 did not say which.
        Unrecorded = "unrecorded",
    }
}

impl Format {
    /// NiFi's own store is the whole canvas, and records what runs. The others are parts of one.
    pub fn is_store(self) -> bool {
        matches!(self, Self::FlowJson | Self::FlowXml)
    }
}

/// What is known of the real flow that a document stands for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Source {
    pub format: Format,
    /// What NiFi has, where the user has changed the flow.
    #[serde(skip_serializing_if = "crate::is_default")]
    in_nifi: Patch,
    /// Settings whose values the file does not give.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub unresolved: Vec<Unresolved>,
    /// Changes that the user had tried when a newer measurement came.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub set_aside: Vec<Entry>,
}

/// A setting that is an expression, or a parameter without a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Unresolved {
    pub owner: Id,
    pub field: Key,
    /// Assumed, until the user says what it is.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub origin: Origin,
}

impl Source {
    pub fn new(format: Format, unresolved: Vec<Unresolved>) -> Self {
        Self {
            format,
            unresolved,
            ..Self::default()
        }
    }

    /// Those that the user has deleted or moved, as NiFi has them.
    pub(crate) fn components_mut(&mut self) -> &mut [Arc<Component>] {
        &mut self.in_nifi.components
    }
}

impl Document {
    /// Whether it came from one of NiFi's files, most of whose properties it does not keep.
    pub fn is_imported(&self) -> bool {
        (self.source.as_ref()).is_some_and(|it| it.format != Format::Scenario)
    }

    /// Where the value of a setting came from, if its file did not give it.
    pub fn unresolved(&self, owner: &Id, key: &Key) -> Option<Origin> {
        let mut all = self.source.as_ref()?.unresolved.iter();
        Some(
            all.find(|it| it.owner == *owner && it.field == *key)?
                .origin,
        )
    }

    /// The flow without the user's changes to NiFi's settings, and without its script. The workload
    /// and the layout are this document's.
    pub fn in_nifi(&self) -> Self {
        if let Some((_, attempt)) = self.attempt() {
            return attempt.start.in_nifi();
        }
        let mut flow = self.bare();
        if let Some(source) = &self.source {
            source.in_nifi.apply(&mut flow);
        }
        flow
    }

    /// Without what only this document has, nor any record of changes.
    pub(crate) fn bare(&self) -> Self {
        let source = |it: &Arc<Source>| Source {
            in_nifi: Patch::default(),
            ..(**it).clone()
        };
        Self {
            source: self.source.as_ref().map(|it| source(it).into()),
            script: Vec::new(),
            labels: Vec::new(),
            lesson: None,
            ..self.clone()
        }
    }

    /// Takes a truer form of [`Self::in_nifi`], such as one fitted to a measurement. The user's
    /// changes stay on top of it.
    pub fn revised(&self, truer: &Self) -> Self {
        let mut flow = Self {
            script: self.script.clone(),
            labels: self.labels.clone(),
            lesson: self.lesson.clone(),
            ..truer.clone()
        };
        Patch::between(&self.in_nifi(), self).apply(&mut flow);
        flow.record_changes(truer);
        flow
    }

    /// Notes what `in_nifi` has wherever this flow differs from it.
    pub(crate) fn record_changes(&mut self, in_nifi: &Self) {
        if let Some(source) = &self.source {
            let patch = Patch::between(self, in_nifi);
            if source.in_nifi != patch {
                self.source_mut().in_nifi = patch;
            }
        }
    }

    fn source_mut(&mut self) -> &mut Source {
        Arc::make_mut(self.source.get_or_insert_default())
    }

    /// Notes that the file gave no value for a field, if there is a file.
    pub(crate) fn leave_unresolved(&mut self, owner: &Id, field: Key) {
        if self.source.is_some() {
            let (owner, origin) = (owner.clone(), Origin::Assumed);
            self.source_mut().unresolved.push(Unresolved {
                owner,
                field,
                origin,
            });
        }
    }

    /// Says what a field really is. That is no change to make in NiFi.
    pub fn correct(&mut self, owner: &Id, key: &Key, text: &str) -> Result<(), ValueError> {
        let mut truer = self.in_nifi();
        self.set(owner, key, text)?;
        // NiFi lacks a part that the user has added.
        truer.set(owner, key, text).ok();
        if self.unresolved(owner, key).is_some() {
            let all = self.source_mut().unresolved.iter_mut();
            all.filter(|it| it.owner == *owner && it.field == *key)
                .for_each(|it| it.origin = Origin::Entered);
        }
        if owner == &self.root().id {
            self.cluster.mark_entered(key);
        }
        self.record_changes(&truer);
        Ok(())
    }

    /// Goes back to NiFi's own settings and run states, and keeps the user's in [`Source::set_aside`].
    pub(crate) fn set_changes_aside(&mut self) {
        let in_nifi = self.in_nifi();
        // A name changes no run, and what is auto-terminated goes with the connections, which stay.
        let is_tried = |entry: &Entry| match &entry.action {
            Action::Set { field, .. } => !matches!(field.name, Name::Name | Name::Terminate),
            action => matches!(action, Action::State(_)),
        };
        let mut tried = Patch::between(&in_nifi, self).into_entries();
        tried.retain(is_tried);
        Patch::between(self, &in_nifi).apply_settings(self, &is_tried);
        tried.extend(self.script.extract_if(.., |it| is_tried(it)));
        self.source_mut().set_aside.extend(tried);
        self.record_changes(&in_nifi);
    }

    /// Makes the changes again that were set aside.
    pub(crate) fn bring_changes_back(&mut self) {
        for Entry { at, target, action } in std::mem::take(&mut self.source_mut().set_aside) {
            // What it was made to may have been deleted since.
            if self.has(&target) {
                self.change(at, &target, action).ok();
            }
        }
    }

    /// Where a part stands in its source file: the names of the lists that lead to it, each with a
    /// place in that list from 0. In a JSON file that is a JSON pointer.
    pub fn locate(&self, id: &Id) -> Option<String> {
        if let Some(limit) = self.limit(id) {
            return limit.locator.clone();
        }
        let (own, home) = match (self.component(id), self.connection(id)) {
            (Some(it), _) => (Some(&it.locator), &it.group),
            (_, Some(it)) => (Some(&it.locator), &it.group),
            _ => (None, id),
        };
        let groups = std::iter::successors(Some(self.group(home)?), |it| {
            self.group(it.parent.as_ref()?)
        });
        let mut steps = own.into_iter().chain(groups.map(|it| &it.locator));
        steps.try_fold(String::new(), |path, step| {
            Some(format!("{}{path}", step.as_ref()?))
        })
    }

    /// Whether the parts that [`Self::in_nifi`] would bring back fit the flow.
    pub(crate) fn check_source(&self) -> Result<(), Damage> {
        match &self.source {
            Some(source) if source.in_nifi.restructures() => {
                let mut flow = self.bare();
                source.in_nifi.restructure(&mut flow);
                flow.check()
            }
            _ => Ok(()),
        }
    }
}

fn from_start(target: Id, action: Action) -> Entry {
    Entry {
        at: Period::ZERO,
        target,
        action,
    }
}
