//! Moving boxes across the edge of a process group.

use std::sync::Arc;

use super::{
    Refusal,
    add::{FreshIds, require_canvas},
    ports,
    selection::Selection,
};
use crate::{Action, Component, Document, Entry, Group, Id, Kind, Point, RunState};

/// Boxes of one canvas.
struct Boxes {
    chosen: Selection,
    home: Id,
    /// The top left corner of them all.
    corner: Point,
}

impl Boxes {
    /// A port belongs to the edge of its own group, so it stays behind.
    fn new(document: &Document, ids: &[Id]) -> Result<Self, Refusal> {
        let ports = document.components.iter().filter(|it| ports::is_port(it));
        let ports = crate::document::positions(&mut ports.map(|it| &it.id));
        let mut ids = ids.to_vec();
        ids.retain(|id| !ports.contains_key(id));
        let chosen = Selection::new(document, &ids);

        let mut boxes = document.boxes().filter(|it| chosen.is_top(it.0));
        let (_, home, mut corner) = boxes.next().ok_or(Refusal::NothingToGroup)?;
        for (_, group, at) in boxes {
            if group != home {
                return Err(Refusal::NothingToGroup);
            }
            (corner.x, corner.y) = (corner.x.min(at.x), corner.y.min(at.y));
        }
        require_canvas(document, home)?;
        Ok(Self {
            home: home.clone(),
            chosen,
            corner,
        })
    }
}

/// Puts on the canvas of `to` every box for whose id and group `moves` says so.
fn rehome(document: &mut Document, to: &Id, moves: &dyn Fn(&Id, &Id) -> bool) {
    for it in &mut document.groups {
        if it.parent.as_ref().is_some_and(|home| moves(&it.id, home)) {
            Arc::make_mut(it).parent = Some(to.clone());
        }
    }
    for it in &mut document.components {
        if moves(&it.id, &it.group) {
            Arc::make_mut(it).group = to.clone();
        }
    }
    for it in &mut document.labels {
        if moves(&it.id, &it.group) {
            Arc::make_mut(it).group = to.clone();
        }
    }
}

pub(super) fn group(document: &mut Document, ids: &[Id], name: &str) -> Result<Id, Refusal> {
    let boxes = Boxes::new(document, ids)?;
    let id = FreshIds::new(document).next("group");
    document.groups.push(Arc::new(Group {
        position: boxes.corner,
        ..Group::new(id.clone(), name, Some(boxes.home))
    }));
    move_to(document, ids, &id)?;
    Ok(id)
}

/// `to` is a group on the same canvas, or the parent of that canvas.
pub(super) fn move_to(document: &mut Document, ids: &[Id], to: &Id) -> Result<(), Refusal> {
    let Boxes { chosen, home, .. } = Boxes::new(document, ids)?;
    require_canvas(document, to)?;
    let is_in =
        |inner, outer| document.group(inner).and_then(|it| it.parent.as_ref()) == Some(outer);
    let (inner, outer) = match (is_in(to, &home), is_in(&home, to)) {
        (true, _) if !chosen.holds(to) => (to, &home),
        (_, true) => (&home, to),
        _ => return Err(Refusal::NotNextDoor),
    };
    rehome(document, to, &|id, _| chosen.is_top(id));
    ports::drop_needless(document, inner, &chosen);
    ports::add_missing(document, inner, outer);
    Ok(())
}

/// Returns the boxes that the group held.
pub(super) fn ungroup(document: &mut Document, id: &Id) -> Result<Vec<Id>, Refusal> {
    require_canvas(document, id)?;
    let parent = document.group(id).and_then(|it| it.parent.clone());
    let parent = parent.ok_or(Refusal::Missing)?;
    ports::drop_all(document, id);
    hand_down_entries(document, id);
    let freed = document.boxes_in(id);
    rehome(document, &parent, &|_, home| home == id);
    for it in document.connections.iter_mut().filter(|it| it.group == *id) {
        Arc::make_mut(it).group = parent.clone();
    }
    document.groups.retain(|it| it.id != *id);
    Ok(freed)
}

/// What the script starts, stops or empties through a group, it goes on doing to each member.
fn hand_down_entries(document: &mut Document, group: &Id) {
    let groups = document.groups.iter();
    let groups = groups.filter(|it| it.parent.as_ref() == Some(group));
    let groups: Vec<_> = groups.map(|it| it.id.clone()).collect();
    let obeys = |it: &&Arc<Component>| {
        it.group == *group && it.kind != Kind::Funnel && it.state != RunState::Disabled
    };
    for entry in std::mem::take(&mut document.script) {
        let members: Vec<&Id> = match entry.action {
            _ if entry.target != *group => vec![&entry.target],
            Action::State(_) => {
                let components = document.components.iter().filter(obeys);
                components.map(|it| &it.id).chain(&groups).collect()
            }
            Action::Empty => {
                let queues = document.connections.iter().filter(|it| it.group == *group);
                queues.map(|it| &it.id).chain(&groups).collect()
            }
            _ => Vec::new(),
        };
        document.script.extend(members.into_iter().map(|it| Entry {
            target: it.clone(),
            ..entry.clone()
        }));
    }
}
