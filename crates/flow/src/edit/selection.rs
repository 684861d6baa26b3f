//! Some ids, with everything that is inside them.

use std::collections::BTreeMap;

use crate::{Connection, Document, Id, document::positions};

/// For each id, how many chosen groups lie around it. The root group is never chosen.
pub(super) struct Selection(BTreeMap<Id, usize>);

impl Selection {
    pub fn new(document: &Document, ids: &[Id]) -> Self {
        let mut depths = BTreeMap::new();
        for id in ids.iter().filter(|id| **id != document.root().id) {
            depths.insert(id.clone(), 0);
        }
        let groups = positions(&mut document.groups.iter().map(|it| &it.id));
        let parent = |id: &&Id| document.groups[groups[*id]].parent.as_ref();
        let chosen = depths.clone();
        for group in &document.groups {
            let around = std::iter::successors(group.parent.as_ref(), parent);
            let depth = around.filter(|id| chosen.contains_key(*id)).count();
            if depth > 0 {
                depths.insert(group.id.clone(), depth);
            }
        }
        let members = (document.components.iter().map(|it| (&it.id, &it.group)))
            .chain(document.connections.iter().map(|it| (&it.id, &it.group)))
            .chain(document.labels.iter().map(|it| (&it.id, &it.group)));
        for (id, group) in members {
            if let Some(&depth) = depths.get(group) {
                depths.insert(id.clone(), depth + 1);
            }
        }
        Self(depths)
    }

    /// It was chosen, or it is inside a chosen group.
    pub fn holds(&self, id: &Id) -> bool {
        self.0.contains_key(id)
    }

    /// It was chosen, and is not inside another that was.
    pub fn is_top(&self, id: &Id) -> bool {
        self.0.get(id) == Some(&0)
    }

    pub fn holds_ends(&self, connection: &Connection) -> (bool, bool) {
        (
            self.holds(&connection.source),
            self.holds(&connection.destination),
        )
    }
}

pub(super) fn delete(document: &mut Document, ids: &[Id]) {
    let gone = Selection::new(document, ids);
    document.groups.retain(|it| !gone.holds(&it.id));
    document.components.retain(|it| !gone.holds(&it.id));
    document.labels.retain(|it| !gone.holds(&it.id));
    document
        .connections
        .retain(|it| !gone.holds(&it.id) && gone.holds_ends(it) == (false, false));
    document.limits.retain(|it| !gone.holds(&it.id));
    document.detach_missing_limits();
    let left = positions(&mut document.ids());
    document
        .script
        .retain(|entry| left.contains_key(&entry.target));
}
