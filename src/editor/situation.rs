//! What an action would act on.

use std::sync::Arc;

use headroom_flow::{Action, Component, Id, Kind, Problem, RunState, problems};
use headroom_scene::{Connection, Node, Point, Scene, Shape};
use leptos::prelude::*;

use crate::{
    app::{Control, app},
    canvas::stage,
};

#[derive(Clone)]
pub(super) struct Situation {
    pub scene: Arc<Scene>,
    pub selection: Vec<Id>,
    pub editable: bool,
    /// Where in the flow the pointer asked for it, if it did.
    pub at: Option<Point>,
}

impl Situation {
    pub fn now() -> Self {
        let stage = stage();
        untrack(|| Self {
            scene: stage.scene.get(),
            selection: app().selection.get(),
            editable: stage.editable(),
            at: None,
        })
    }

    pub fn only(&self) -> Option<&Id> {
        self.selection.first().filter(|_| self.selection.len() == 1)
    }

    pub fn node(&self) -> Option<&Node> {
        self.scene.node(self.only()?)
    }

    pub fn connection(&self) -> Option<&Connection> {
        self.scene.connection(self.only()?)
    }

    /// The selected group, if it has a canvas.
    pub fn group(&self) -> Option<&Id> {
        let group = self.scene.document.group(self.only()?)?;
        (!group.remote).then_some(&group.id)
    }

    pub fn parent(&self) -> Option<&Id> {
        self.scene
            .document
            .group(&self.scene.group)?
            .parent
            .as_ref()
    }

    /// The background of a canvas that may be edited.
    pub fn is_blank(&self) -> bool {
        self.editable && self.selection.is_empty()
    }

    /// Whether something that can be copied is selected.
    pub fn has_boxes(&self) -> bool {
        self.selection
            .iter()
            .any(|id| !self.scene.index.connections.contains_key(id))
    }

    fn component(&self, id: &Id) -> Option<&Component> {
        Some(&self.scene.document.components[*self.scene.index.components.get(id)?])
    }

    /// Those of the selection, or else the group on the canvas, that an action may and would change.
    pub fn targets(&self, action: &Action) -> Vec<Id> {
        let index = &self.scene.index;
        let mut ids = if self.selection.is_empty() {
            vec![self.scene.group.clone()]
        } else {
            self.selection.clone()
        };
        ids.retain(|id| {
            let is_group = index.groups.contains_key(id);
            let component = self.component(id).filter(|it| it.kind != Kind::Funnel);
            let state = component.map(|it| it.state);
            let fits = match action {
                Action::State(RunState::Running) => is_group || state == Some(RunState::Stopped),
                Action::State(RunState::Stopped) => is_group || state == Some(RunState::Running),
                Action::State(RunState::Disabled) => state == Some(RunState::Stopped),
                Action::RunOnce => component
                    .is_some_and(|it| it.kind == Kind::Processor && it.state == RunState::Stopped),
                _ => is_group || index.connections.contains_key(id),
            };
            fits && untrack(|| app().allows(&Control::of(id, action)))
        });
        ids
    }

    pub fn disabled(&self) -> Vec<Id> {
        let is_disabled = |id: &&Id| {
            self.component(id)
                .is_some_and(|it| it.state == RunState::Disabled)
        };
        let allowed = |id: &&Id| untrack(|| app().allows(&Control::State((*id).clone())));
        self.selection
            .iter()
            .filter(is_disabled)
            .filter(allowed)
            .cloned()
            .collect()
    }

    /// The relationships of the selected processor that lead nowhere.
    pub fn loose_relationships(&self) -> Vec<String> {
        let node = self.node().filter(|it| it.shape == Shape::Processor);
        let found = node.map_or(Vec::new(), |it| {
            problems(&self.scene.document, &self.scene.index, it.index)
        });
        let name = |problem| match problem {
            Problem::LooseRelationship(name) => Some(name),
            _ => None,
        };
        found.into_iter().filter_map(name).collect()
    }
}
