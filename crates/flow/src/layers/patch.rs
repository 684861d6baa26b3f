//! What turns one flow's configuration into another's. The workload and the layout are left alone.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::from_start;
use crate::{
    Action, Component, Connection, Difference, Document, Entry, Group, Id, RunState, What,
    differences, document::positions,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Patch {
    #[serde(skip_serializing_if = "crate::is_default")]
    settings: Vec<Entry>,
    #[serde(skip_serializing_if = "crate::is_default")]
    states: BTreeMap<Id, RunState>,
    /// The parts to take out.
    #[serde(skip_serializing_if = "crate::is_default")]
    absent: BTreeSet<Id>,
    /// These three hold the parts to put in, and those that stand or lead elsewhere.
    #[serde(skip_serializing_if = "crate::is_default")]
    groups: Vec<Arc<Group>>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub components: Vec<Arc<Component>>,
    #[serde(skip_serializing_if = "crate::is_default")]
    connections: Vec<Arc<Connection>>,
}

impl Patch {
    pub fn between(from: &Document, to: &Document) -> Self {
        let (mut patch, mut whole) = (Self::default(), BTreeSet::new());
        for Difference { owner, what } in differences(from, to) {
            match what {
                What::Added | What::Moved | What::Rerouted => drop(whole.insert(owner)),
                What::Removed => drop(patch.absent.insert(owner)),
                What::State { to, .. } => drop(patch.states.insert(owner, to)),
                What::Set { field, .. } if field.is_nifis() => {
                    let (field, value) = (field.key(), field.value);
                    patch
                        .settings
                        .push(from_start(owner, Action::Set { field, value }));
                }
                What::Set { .. } | What::OtherLimits => {}
            }
        }
        fn chosen<T>(parts: &[Arc<T>], is: impl Fn(&T) -> bool) -> Vec<Arc<T>> {
            parts.iter().filter(|it| is(it)).cloned().collect()
        }
        Self {
            groups: chosen(&to.groups, |it| whole.contains(&it.id)),
            components: chosen(&to.components, |it| whole.contains(&it.id)),
            connections: chosen(&to.connections, |it| whole.contains(&it.id)),
            ..patch
        }
    }

    pub fn apply(&self, flow: &mut Document) {
        self.restructure(flow);
        self.apply_settings(flow, &|_| true);
    }

    pub fn restructures(&self) -> bool {
        self.absent.len() + self.groups.len() + self.components.len() + self.connections.len() > 0
    }

    pub fn restructure(&self, flow: &mut Document) {
        self.merge(
            &mut flow.groups,
            &self.groups,
            |it| &it.id,
            |it, other| {
                it.parent = other.parent.clone();
            },
        );
        self.merge(
            &mut flow.components,
            &self.components,
            |it| &it.id,
            |it, other| {
                it.group = other.group.clone();
            },
        );
        self.merge(
            &mut flow.connections,
            &self.connections,
            |it| &it.id,
            |it, other| {
                (it.source, it.destination) = (other.source.clone(), other.destination.clone());
                (it.group, it.relationships) = (other.group.clone(), other.relationships.clone());
                (it.bends, it.label_index) = (other.bends.clone(), other.label_index);
            },
        );
        flow.detach_missing_limits();
    }

    /// Adds the parts that `list` lacks, and has `place` put the others where they belong.
    fn merge<T: Clone>(
        &self,
        list: &mut Vec<Arc<T>>,
        parts: &[Arc<T>],
        id: fn(&T) -> &Id,
        place: fn(&mut T, &T),
    ) {
        list.retain(|it| !self.absent.contains(id(it)));
        if parts.is_empty() {
            return;
        }
        let places = positions(&mut list.iter().map(|it| id(it)));
        for part in parts {
            match places.get(id(part)) {
                Some(&at) => place(Arc::make_mut(&mut list[at]), part),
                None => list.push(part.clone()),
            }
        }
    }

    /// Sets the run states, and the fields that are `wanted`.
    pub fn apply_settings(&self, flow: &mut Document, wanted: &dyn Fn(&Entry) -> bool) {
        for component in &mut flow.components {
            if let Some(&state) = self.states.get(&component.id) {
                Arc::make_mut(component).state = state;
            }
        }
        for entry in self.settings.iter().filter(|it| wanted(it)) {
            if let Action::Set { field, value } = &entry.action {
                // As in a script, a field that has stopped existing is passed over.
                flow.set(&entry.target, field, value).ok();
            }
        }
    }

    /// Its settings and run states.
    pub fn into_entries(self) -> Vec<Entry> {
        let states = self.states.into_iter();
        let states = states.map(|(id, state)| from_start(id, Action::State(state)));
        self.settings.into_iter().chain(states).collect()
    }
}
