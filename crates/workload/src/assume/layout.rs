//! Positions for a flow that has none, as MiNiFi's and hand-written ones often do.

use std::{collections::BTreeMap, sync::Arc};

use headroom_flow::{Document, Index, Point};

/// Room for a group's box and a connection's label.
const STEP: Point = Point { x: 640.0, y: 300.0 };

/// Where all the boxes of a group stand on one spot, puts each a row below those that feed it.
pub(super) fn spread(document: &mut Document, index: &Index, sets: &[Vec<usize>]) {
    let mut spots: BTreeMap<usize, Vec<Point>> = BTreeMap::new();
    let components = document
        .components
        .iter()
        .map(|it| (index.groups[&it.group], it.position));
    let groups = index
        .parents
        .iter()
        .zip(&document.groups)
        .filter_map(|(parent, it)| Some(((*parent)?, it.position)));
    components
        .chain(groups)
        .for_each(|(group, position)| spots.entry(group).or_default().push(position));
    spots.retain(|_, all| all.len() > 1 && all.iter().all(|it| *it == all[0]));

    let mut columns: BTreeMap<(usize, u32), u32> = BTreeMap::new();
    let mut place = |group: usize, row: u32| {
        let column = spots
            .contains_key(&group)
            .then(|| columns.entry((group, row)).or_default())?;
        *column += 1;
        Some(Point {
            x: STEP.x * f64::from(*column - 1),
            y: STEP.y * f64::from(row),
        })
    };
    let mut rows: Vec<Option<u32>> = vec![None; document.components.len()];
    // A group stands in the row of the first thing in it.
    let mut group_rows: Vec<Option<u32>> = vec![None; document.groups.len()];
    for &at in sets.iter().flatten() {
        let above = index.inputs[at]
            .iter()
            .filter_map(|&it| rows[index.ends[it].0])
            .max();
        let row = *rows[at].insert(above.map_or(0, |row| row + 1));
        let group = index.groups[&document.components[at].group];
        group_rows[group].get_or_insert(row);
        if let Some(position) = place(group, row) {
            Arc::make_mut(&mut document.components[at]).position = position;
        }
    }
    for (at, parent) in index.parents.iter().enumerate() {
        if let Some(position) = parent.and_then(|parent| place(parent, group_rows[at].unwrap_or(0)))
        {
            Arc::make_mut(&mut document.groups[at]).position = position;
        }
    }
    for connection in &mut document.connections {
        if spots.contains_key(&index.groups[&connection.group]) {
            Arc::make_mut(connection).bends.clear();
        }
    }
}
