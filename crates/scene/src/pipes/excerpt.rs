//! Which part of a flow the pipes view shows.

use headroom_engine::protocol::{Excerpt, Frame};
use headroom_flow::{Document, Id, Index, Kind};

/// A flow is shown whole up to so many processors, and so many components and connections in all.
const WHOLE_PROCESSORS: usize = 14;
const WHOLE_PARTS: usize = 44;

/// Of a larger one, at most so many components and connections are shown.
const NEAR_COMPONENTS: usize = 6;
const NEAR_CONNECTIONS: usize = 8;

/// All that is in a group and the groups inside it or, if that is too much, `centre` with its
/// neighbours. Without a centre it shows where the flow begins.
pub fn excerpt(document: &Document, index: &Index, group: &Id, centre: Option<&Id>) -> Excerpt {
    let within = |group: &Id| -> Vec<usize> {
        let group = index.groups.get(group).copied().unwrap_or(0);
        let is_inside =
            |&at: &usize| (index.ancestry(&document.components[at].group)).any(|it| it == group);
        (0..document.components.len()).filter(is_inside).collect()
    };
    let components = within(group);
    let has = |at: usize| components.binary_search(&at).is_ok();
    let connections: Vec<usize> = (0..index.ends.len())
        .filter(|&at| has(index.ends[at].0) && has(index.ends[at].1))
        .collect();
    let is_processor = |&&at: &&usize| document.components[at].kind == Kind::Processor;
    if components.iter().filter(is_processor).count() <= WHOLE_PROCESSORS
        && components.len() + connections.len() <= WHOLE_PARTS
    {
        return Excerpt {
            components,
            connections,
            is_partial: false,
        };
    }

    let beginning = |among: &[usize]| {
        let is_source =
            |&&at: &&usize| index.inputs[at].is_empty() && !index.outputs[at].is_empty();
        among.iter().find(is_source).or(among.first()).copied()
    };
    let mut near = Excerpt {
        is_partial: true,
        ..Excerpt::default()
    };
    match centre.and_then(|id| index.connections.get(id)) {
        Some(&connection) => add(&mut near, index, connection),
        None => {
            let chosen = centre.and_then(|id| match index.groups.contains_key(id) {
                true => beginning(&within(id)),
                false => index.components.get(id).copied(),
            });
            near.components.extend(chosen.or(beginning(&components)));
        }
    }
    let mut next = 0;
    while let Some(&at) = near.components.get(next) {
        let (inputs, outputs) = (&index.inputs[at], &index.outputs[at]);
        // The two sides take turns, so that a wide fan on one does not crowd out the other.
        for turn in 0..NEAR_CONNECTIONS {
            for &connection in [outputs, inputs].into_iter().filter_map(|it| it.get(turn)) {
                add(&mut near, index, connection);
            }
        }
        next += 1;
    }
    near.components.sort_unstable();
    near.connections.sort_unstable();
    near
}

/// Adds a connection with its ends, if there is room.
fn add(near: &mut Excerpt, index: &Index, connection: usize) {
    let mut ends = Vec::from(<[usize; 2]>::from(index.ends[connection]));
    ends.dedup();
    ends.retain(|it| !near.components.contains(it));
    if !near.connections.contains(&connection)
        && near.connections.len() < NEAR_CONNECTIONS
        && near.components.len() + ends.len() <= NEAR_COMPONENTS
    {
        near.connections.push(connection);
        near.components.extend(ends);
    }
}

/// The full queue at the head of a jam: the first whose destination is not itself held by a full
/// one or, in a locked loop, any. Only those in a group and the groups inside it count.
pub fn jam(document: &Document, index: &Index, group: &Id, frame: &Frame) -> Option<Id> {
    let group = index.groups.get(group).copied().unwrap_or(0);
    let is_inside = |&&at: &&usize| {
        let connection = document.connections.get(at);
        connection.is_some_and(|it| index.ancestry(&it.group).any(|it| it == group))
    };
    let is_head = |&&at: &&usize| {
        let onward = &index.outputs[index.ends[at].1];
        !onward.iter().any(|it| frame.full.binary_search(it).is_ok())
    };
    let full = || frame.full.iter().filter(is_inside);
    let head = full().find(is_head).or(full().next())?;
    Some(document.connections[*head].id.clone())
}
