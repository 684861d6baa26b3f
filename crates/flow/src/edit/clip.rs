//! Copy and paste. A clip is a small document, so it travels as a scenario does.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Refusal,
    add::{FreshIds, require_canvas},
    place,
    selection::Selection,
};
use crate::{Document, Id, Limit, Point, document::positions};

impl Document {
    /// These boxes, all that is inside them and the connections between them, with their script.
    pub fn copy(&self, ids: &[Id]) -> Self {
        let chosen = Selection::new(self, ids);
        let root = &self.root().id;
        let mut clip = Self {
            source: None,
            measurements: Vec::new(),
            lesson: None,
            ..self.clone()
        };
        clip.groups
            .retain(|it| it.id == *root || chosen.holds(&it.id));
        clip.components.retain(|it| chosen.holds(&it.id));
        clip.labels.retain(|it| chosen.holds(&it.id));
        clip.limits.retain(|it| {
            self.users(&it.id)
                .any(|at| chosen.holds(&self.components[at].id))
        });
        clip.connections
            .retain(|it| chosen.holds_ends(it) == (true, true));
        let mut kept = positions(&mut clip.ids());
        kept.remove(root);
        clip.script.retain(|it| kept.contains_key(&it.target));
        clip.rename(
            &|id| {
                if chosen.holds(id) {
                    id.clone()
                } else {
                    root.clone()
                }
            },
            &Id::clone,
        );
        clip
    }

    /// Rewrites each reference to a group, and then each other id.
    fn rename(&mut self, group: &dyn Fn(&Id) -> Id, other: &dyn Fn(&Id) -> Id) {
        for it in self.groups.iter_mut().map(Arc::make_mut) {
            it.id = group(&it.id);
            it.parent = it.parent.as_ref().map(group);
        }
        for it in self.components.iter_mut().map(Arc::make_mut) {
            (it.id, it.group) = (other(&it.id), group(&it.group));
            for limit in it.processor.iter_mut().flat_map(|it| &mut it.limits) {
                *limit = other(limit);
            }
        }
        for it in self.limits.iter_mut().map(Arc::make_mut) {
            it.id = other(&it.id);
        }
        for it in self.labels.iter_mut().map(Arc::make_mut) {
            (it.id, it.group) = (other(&it.id), group(&it.group));
        }
        for it in self.connections.iter_mut().map(Arc::make_mut) {
            (it.id, it.group) = (other(&it.id), group(&it.group));
            (it.source, it.destination) = (other(&it.source), other(&it.destination));
        }
        for it in &mut self.script {
            it.target = other(&it.target);
        }
    }

    /// The groups, components and labels on the canvas of a group.
    pub fn boxes_in(&self, group: &Id) -> Vec<Id> {
        let own = self.boxes().filter(|it| it.1 == group);
        own.map(|it| it.0.clone()).collect()
    }

    /// Each group, component and label, with the group on whose canvas it is and its place there.
    pub(super) fn boxes(&self) -> impl Iterator<Item = (&Id, &Id, Point)> {
        let groups = self.groups.iter();
        (groups.filter_map(|it| Some((&it.id, it.parent.as_ref()?, it.position))))
            .chain(
                self.components
                    .iter()
                    .map(|it| (&it.id, &it.group, it.position)),
            )
            .chain(
                self.labels
                    .iter()
                    .map(|it| (&it.id, &it.group, it.position)),
            )
    }
}

pub(super) fn paste(
    document: &mut Document,
    clip: &Document,
    group: &Id,
    by: Point,
) -> Result<Vec<Id>, Refusal> {
    require_canvas(document, group)?;
    clip.check().map_err(Refusal::Damage)?;
    let mut clip = clip.clone();
    let boxes = clip.boxes_in(&clip.root().id);
    place::shift(&mut clip, &boxes, by)?;

    let mut fresh = FreshIds::new(document);
    let mut ids = BTreeMap::new();
    ids.insert(clip.root().id.clone(), group.clone());
    for it in &clip.groups[1..] {
        ids.insert(it.id.clone(), fresh.next("group"));
    }
    for it in &clip.components {
        ids.insert(it.id.clone(), fresh.for_kind(it.kind));
    }
    for it in &clip.connections {
        ids.insert(it.id.clone(), fresh.next("connection"));
    }
    for it in &clip.labels {
        ids.insert(it.id.clone(), fresh.next("label"));
    }
    // A copy shares the limits of its original. From another flow, it brings them along.
    for it in std::mem::take(&mut clip.limits) {
        let is_same = |own: &Limit| (own.kind, &own.name) == (it.kind, &it.name);
        if document.limit(&it.id).is_some_and(is_same) {
            ids.insert(it.id.clone(), it.id.clone());
            clip.script.retain(|entry| entry.target != it.id);
        } else {
            ids.insert(it.id.clone(), fresh.next(it.kind.name()));
            clip.limits.push(Arc::new(Limit {
                locator: None,
                ..(*it).clone()
            }));
        }
    }
    let renamed = |id: &Id| ids[id].clone();
    // What the script does to the clip's root is about the flow that it came from.
    let root = clip.root().id.clone();
    clip.script.retain(|it| it.target != root);
    clip.rename(&renamed, &renamed);
    // A copy is in no source file.
    (clip.groups.iter_mut()).for_each(|it| Arc::make_mut(it).locator = None);
    (clip.components.iter_mut()).for_each(|it| Arc::make_mut(it).locator = None);
    (clip.connections.iter_mut()).for_each(|it| Arc::make_mut(it).locator = None);

    document.groups.extend(clip.groups.drain(1..));
    document.components.append(&mut clip.components);
    document.connections.append(&mut clip.connections);
    document.labels.append(&mut clip.labels);
    document.limits.append(&mut clip.limits);
    document.script.append(&mut clip.script);
    document.script.sort_by_key(|it| it.at);
    Ok(boxes.iter().map(renamed).collect())
}
