//! Grouping, ungrouping and moving between groups, and where the boxes then stand.

use std::{collections::BTreeSet, sync::Arc};

use headroom_flow::{
    Concurrency, Id, Index,
    edit::{Command, Edited, Part},
};
use headroom_scene::{Node, Rect, Scene, Shape, Vec2, icons, snap, stored};
use leptos::prelude::*;

use super::{
    actions::icon,
    add, create,
    picker::{self, Choice, MOST_CHOICES},
    situation::Situation,
};
use crate::{
    app::{app, text},
    t,
    ui::{Tone, words::name_of},
};

/// Leaves room for the label of a connection.
const GAP: f64 = 280.0;

fn set_of(ids: &[Id]) -> BTreeSet<Id> {
    let mut set = BTreeSet::new();
    set.extend(ids.iter().cloned());
    set
}

/// The boxes among some ids that can go to another group.
fn movable<'a>(scene: &'a Scene, ids: &[Id]) -> impl Iterator<Item = &'a Node> + use<'a> {
    let ids = set_of(ids);
    let nodes = scene.nodes.iter();
    nodes.filter(move |it| it.can_change_group() && ids.contains(&it.id))
}

fn shift(ids: Vec<Id>, by: Vec2) -> Command {
    let by = stored(snap(by.to_point()));
    Command::Move { ids, by }
}

pub(super) fn can_move(it: &Situation) -> bool {
    it.editable && movable(&it.scene, &it.selection).next().is_some()
}

/// The groups on the canvas that the selection could go into.
pub(super) fn takers(it: &Situation) -> impl Iterator<Item = &Id> {
    let is_local =
        |node: &&Node| node.shape == Shape::Group && !it.scene.document.groups[node.index].remote;
    let groups = it.scene.nodes.iter().filter(is_local).map(|it| &it.id);
    groups.filter(|id| !it.selection.contains(id))
}

pub(super) fn group(it: &Situation) {
    create(Command::Group {
        ids: it.selection.clone(),
        name: add::fresh_name(it, &Part::Group),
    });
}

pub(super) fn choose_group(it: &Situation) {
    let situation = it.clone();
    picker::open(text("editor-move-title"), move |search| {
        let choice = |group: &Id| {
            let (ids, target) = (situation.selection.clone(), group.clone());
            Choice {
                icon: icon(icons::GROUP),
                name: name_of(group),
                detail: String::new(),
                pick: (move || move_into(ids.clone(), &target)).into(),
            }
        };
        let choices = takers(&situation).map(choice);
        let found = choices.filter(|it| picker::matches(search, &[&it.name]));
        found.take(MOST_CHOICES).collect()
    });
}

pub(crate) fn move_into(ids: Vec<Id>, group: &Id) {
    if move_to(&ids, group).is_some() {
        app().selection.set(vec![group.clone()]);
        app().announce(t!("editor-moved", name = name_of(group)));
    }
}

/// The canvas follows the boxes out.
pub(super) fn move_out(it: &Situation) {
    if let Some(moved) = it.parent().and_then(|to| move_to(&it.selection, to)) {
        app().reveal(&moved[0]);
        app().selection.set(moved);
    }
}

/// A canvas as a command would leave it, and what that would add.
fn foresee(scene: &Scene, command: &Command, group: &Id) -> Option<(Scene, Vec<Id>)> {
    let Edited { document, created } = scene.document.edit(command).ok()?;
    let index = Arc::new(Index::new(&document));
    Some((Scene::new(Arc::new(document), index, group), created))
}

fn move_to(ids: &[Id], group: &Id) -> Option<Vec<Id>> {
    let here = Situation::now().scene;
    let ids: Vec<_> = movable(&here, ids).map(|it| it.id.clone()).collect();
    let command = Command::MoveTo {
        ids: ids.clone(),
        group: group.clone(),
    };
    let there = foresee(&here, &command, group);
    let by = there.and_then(|(there, _)| way_to_room(&there, &ids, &here.group));
    let commands = vec![shift(ids.clone(), by.unwrap_or_default()), command];
    app().edit(Command::Several(commands)).ok().map(|_| ids)
}

/// Boxes keep their places if those are free and close to the group that they `left`, or else to
/// the others on their new canvas. If not, they go to the right of that.
fn way_to_room(there: &Scene, ids: &[Id], left: &Id) -> Option<Vec2> {
    let (from, moved) = (Node::around(movable(there, ids))?, set_of(ids));
    let others = || there.nodes.iter().filter(|it| !moved.contains(&it.id));
    let anchor = there.rect_of(left);
    let anchor = anchor.or_else(|| Node::around(others().filter(|it| it.can_change_group())))?;
    let covered = |area: Rect| others().find(|it| it.rect.overlaps(area));
    if covered(from).is_none() && anchor.inflate(GAP, GAP).overlaps(from) {
        return None;
    }
    let mut to = from.with_origin((anchor.x1 + GAP, anchor.y0));
    while let Some(taken) = covered(to) {
        to = to.with_origin((taken.rect.x1 + GAP, to.y0));
    }
    Some(to.origin() - from.origin())
}

pub(super) fn ungroup(it: &Situation) {
    let Some(node) = it.node() else {
        return;
    };
    let mut commands = vec![Command::Ungroup(node.id.clone())];
    commands.extend(make_room(&it.scene, node).unwrap_or_default());
    create(Command::Several(commands));
    let group = &it.scene.document.groups[node.index];
    if group.stateless.is_some() {
        app().notify(Tone::Warning, t!("editor-stateless-gone"));
    } else if group.concurrency != Concurrency::default() {
        app().notify(Tone::Warning, t!("editor-gate-gone"));
    }
}

/// Puts a group's contents where its box was. If they then cover anything, all that lies below
/// the box or to its right gives way.
fn make_room(scene: &Scene, group: &Node) -> Option<Vec<Command>> {
    let (after, freed) = foresee(scene, &Command::Ungroup(group.id.clone()), &scene.group)?;
    let contents = Node::around(movable(&after, &freed))?;
    let (old, new) = (group.rect, contents.with_origin(group.rect.origin()));
    let mut commands = vec![shift(freed, new.origin() - contents.origin())];

    let others = || scene.nodes.iter().filter(|it| it.id != group.id);
    let beyond = |lies: &dyn Fn(Rect) -> bool| {
        let nodes = others().filter(|it| lies(it.rect));
        nodes.map(|it| it.id.clone()).collect()
    };
    if others().any(|it| it.shape != Shape::Label && it.rect.overlaps(new)) {
        let (down, right) = ((new.y1 - old.y1).max(0.0), (new.x1 - old.x1).max(0.0));
        commands.push(shift(beyond(&|it| it.y0 >= old.y1), Vec2::new(0.0, down)));
        commands.push(shift(beyond(&|it| it.x0 >= old.x1), Vec2::new(right, 0.0)));
    }
    Some(commands)
}
