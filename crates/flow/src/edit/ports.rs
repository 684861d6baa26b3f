//! Keeps connections whole when the edge of a group comes to lie between other components.

use std::{collections::BTreeSet, sync::Arc};

use super::{add::FreshIds, selection::Selection};
use crate::{Component, Connection, Document, Id, Index, Kind, Point, RunState};

/// Room for a port, a processor's height and a connection's label between them.
const PORT_ABOVE: f64 = 184.0;
const PORT_BELOW: f64 = 304.0;
const PORT_STEP: f64 = 288.0;
/// Centres a port over a processor.
const PORT_INSET: f64 = 56.0;

pub(super) fn is_port(component: &Component) -> bool {
    matches!(component.kind, Kind::InputPort | Kind::OutputPort)
}

/// The canvas on which a connection meets a component. A port of the `outer` kind is met from outside.
fn side<'a>(document: &'a Document, index: &Index, end: &Id, outer: Kind) -> &'a Id {
    let component = &document.components[index.components[end]];
    let parent = document.groups[index.groups[&component.group]]
        .parent
        .as_ref();
    parent
        .filter(|_| component.kind == outer)
        .unwrap_or(&component.group)
}

/// The canvases of a connection's source and of its destination.
fn sides<'a>(document: &'a Document, index: &Index, it: &Connection) -> [&'a Id; 2] {
    [
        side(document, index, &it.source, Kind::OutputPort),
        side(document, index, &it.destination, Kind::InputPort),
    ]
}

/// The ports through which a group is joined to its parent's canvas, or could be.
fn ports_of(document: &Document, group: &Id) -> Vec<Id> {
    let index = Index::new(document);
    let is_joined = |at: usize| {
        let mut connections = index.inputs[at].iter().chain(&index.outputs[at]);
        connections.any(|&it| document.connections[it].group != *group)
    };
    let components = document.components.iter().enumerate();
    let ports = components.filter(|(at, it)| {
        it.group == *group && is_port(it) && (it.processor.is_none() || is_joined(*at))
    });
    ports.map(|it| it.1.id.clone()).collect()
}

fn straighten(connection: &mut Connection) {
    connection.bends.clear();
    connection.label_index = 0;
}

/// Where a port leads, if nothing would be lost with the port and the one queue after it.
fn shortcut(document: &Document, port: &Id) -> Option<Id> {
    let mut outputs = document.connections.iter().filter(|it| it.source == *port);
    let onward = outputs.next().filter(|_| outputs.next().is_none())?;
    let Connection {
        id,
        group,
        source,
        destination,
        ..
    } = (**onward).clone();
    let plain = Connection {
        bends: onward.bends.clone(),
        label_index: onward.label_index,
        z_index: onward.z_index,
        relationships: onward.relationships.clone(),
        ..document.new_connection(id, group, source, destination)
    };
    let mut targets = document.script.iter().map(|it| &it.target);
    let is_scripted = targets.any(|it| it == port || *it == onward.id);
    let runs = document.component(port)?.state == RunState::Running;
    (plain == **onward && runs && !is_scripted).then_some(plain.destination)
}

/// Leads the `chosen` connections into a port past it, and says whether that left it without any.
fn bypass(document: &mut Document, port: &Id, chosen: &dyn Fn(&Connection) -> bool) -> bool {
    let Some(destination) = shortcut(document, port) else {
        return false;
    };
    let (mut led_past, mut left) = (0, 0);
    for it in document
        .connections
        .iter_mut()
        .filter(|it| it.destination == *port)
    {
        // A loop through two ports must not become a self-loop, which never holds its source.
        if chosen(it) && it.source != destination {
            let it = Arc::make_mut(it);
            it.destination = destination.clone();
            straighten(it);
            led_past += 1;
        } else {
            left += 1;
        }
    }
    led_past > 0 && left == 0
}

/// Takes a port away. Where its queues cannot be joined, a funnel stands in for it.
fn dissolve(document: &mut Document, port: &Id) {
    let touches = |it: &Arc<Connection>| it.source == *port || it.destination == *port;
    if bypass(document, port, &|_| true) || !document.connections.iter().any(touches) {
        document.connections.retain(|it| !touches(it));
        document.components.retain(|it| it.id != *port);
    } else if let Some(it) = document.component_mut(port) {
        *it = Component {
            position: it.position,
            ..Component::new(port.clone(), "", it.group.clone(), Kind::Funnel)
        };
        for it in document.connections.iter_mut().filter(|it| touches(it)) {
            straighten(Arc::make_mut(it));
        }
    }
    document.script.retain(|it| it.target != *port);
}

pub(super) fn drop_all(document: &mut Document, group: &Id) {
    for port in ports_of(document, group) {
        dissolve(document, &port);
    }
}

/// After boxes have `moved`, no connection of theirs goes through a port only to come back.
pub(super) fn drop_needless(document: &mut Document, group: &Id, moved: &Selection) {
    for port in ports_of(document, group) {
        let is_moved_end = |it: &Connection| {
            (it.source == port && moved.holds(&it.destination))
                || (it.destination == port && moved.holds(&it.source))
        };
        let Some(first) = document.connections.iter().find(|it| is_moved_end(it)) else {
            continue;
        };
        let index = Index::new(document);
        let far_side =
            |it: &Connection| sides(document, &index, it)[usize::from(it.source == port)];
        let at = index.components[&port];
        let (canvas, inputs, outputs) = (
            far_side(first).clone(),
            &index.inputs[at],
            &index.outputs[at],
        );
        let is_near = |&it: &usize| *far_side(&document.connections[it]) == canvas;

        if inputs.iter().chain(outputs).all(is_near) {
            if canvas != *group {
                let (end, rise) = match first.source == port {
                    true => (&first.destination, -PORT_ABOVE),
                    false => (&first.source, PORT_BELOW),
                };
                let Point { x, y } = document.components[index.components[end]].position;
                let it = Arc::make_mut(&mut document.components[at]);
                (it.group, it.position) = (canvas, Point { x, y: y + rise });
            }
            dissolve(document, &port);
        } else if outputs.iter().all(is_near) {
            let near = inputs.iter().filter(|it| is_near(it));
            let near: Vec<_> = near
                .map(|&it| document.connections[it].id.clone())
                .collect();
            bypass(document, &port, &|it| near.contains(&it.id));
        }
    }
}

/// Puts each connection on the canvas of its ends, with a port where those are `inner` and `outer`.
pub(super) fn add_missing(document: &mut Document, inner: &Id, outer: &Id) {
    let (index, mut fresh) = (Index::new(document), FreshIds::new(document));
    let mut rows = [Kind::InputPort, Kind::OutputPort].map(|kind| Row::new(document, inner, kind));
    for at in 0..document.connections.len() {
        let [from, to] = sides(document, &index, &document.connections[at]).map(Id::clone);
        let is_ours = |it: &Id| it == inner || it == outer;
        let stays = from == to && document.connections[at].group == from;
        if stays || !(is_ours(&from) && is_ours(&to)) {
            continue;
        }
        let connection = Arc::make_mut(&mut document.connections[at]);
        connection.group = from.clone();
        if from == to {
            continue;
        }

        // The old connection keeps its source and its settings, and now ends at the port.
        let port = rows[usize::from(from == *inner)].add(&mut fresh, inner);
        let destination = std::mem::replace(&mut connection.destination, port.id.clone());
        straighten(connection);
        let id = fresh.next("connection");
        let onward = document.new_connection(id, to, port.id.clone(), destination);
        document.connections.push(Arc::new(onward));
        document.components.push(Arc::new(port));
    }
}

/// The places and names for new ports of one kind: above all else in a group, or below it.
struct Row {
    kind: Kind,
    next: Point,
    count: usize,
    taken: BTreeSet<String>,
}

impl Row {
    fn new(document: &Document, group: &Id, kind: Kind) -> Self {
        let own = document.components.iter().filter(|it| it.group == *group);
        let ports: Vec<_> = own.filter(|it| is_port(it)).collect();
        let ids = crate::document::positions(&mut ports.iter().map(|it| &it.id));
        let (mut left, mut top, mut bottom) = (f64::MAX, f64::MAX, f64::MIN);
        for (_, _, at) in document
            .boxes()
            .filter(|it| it.1 == group && !ids.contains_key(it.0))
        {
            (left, top, bottom) = (left.min(at.x), top.min(at.y), bottom.max(at.y));
        }
        if top > bottom {
            (left, top, bottom) = (0.0, 0.0, 0.0);
        }
        let mut row = Self {
            kind,
            next: Point {
                x: left + PORT_INSET,
                y: match kind {
                    Kind::InputPort => top - PORT_ABOVE,
                    _ => bottom + PORT_BELOW,
                },
            },
            count: 0,
            taken: BTreeSet::new(),
        };
        for port in ports {
            row.taken.insert(port.name.clone());
            if (port.position.y - row.next.y).abs() < PORT_ABOVE {
                row.next.x = row.next.x.max(port.position.x + PORT_STEP);
            }
        }
        row
    }

    fn add(&mut self, fresh: &mut FreshIds, group: &Id) -> Component {
        let word = if self.kind == Kind::InputPort {
            "in"
        } else {
            "out"
        };
        let name = loop {
            self.count += 1;
            let name = format!("{word} {}", self.count);
            if !self.taken.contains(&name) {
                break name;
            }
        };
        let position = self.next;
        self.next.x += PORT_STEP;
        Component {
            position,
            ..Component::new(fresh.for_kind(self.kind), &name, group.clone(), self.kind)
        }
    }
}
