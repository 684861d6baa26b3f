//! Working out what the attributes that a file names stand for. Their names and expressions stay here.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use headroom_flow::{
    Attribute, Document, Index, Processor,
    types::{Behaviour, FRAGMENT_IDENTIFIER},
};

use super::{
    load::Load,
    paths::{Paths, same_rate},
    processor_mut,
    signals::{self, Signal},
};

/// What the importer saw of attributes, by component unless it says otherwise.
#[derive(Default)]
pub struct AttributeHints {
    /// Attributes that UpdateAttribute gives one of so many values.
    pub values: BTreeMap<usize, Vec<(String, u64)>>,
    /// The `fragment.count` that UpdateAttribute sets, and its `fragment.identifier`.
    pub fragments: BTreeMap<usize, (u64, Identifier)>,
    /// The attribute that a merge or ControlRate groups by.
    pub grouped_by: BTreeMap<usize, String>,
    /// By connection.
    pub partitioned_by: BTreeMap<usize, String>,
    pub signals: BTreeMap<usize, Signal>,
    /// EnforceOrder processors that go by `fragment.index`.
    pub ordered_by_index: BTreeSet<usize>,
}

/// What an expression gives for each FlowFile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Identifier {
    Constant,
    Unique,
    Unknown,
}

/// A change to the processor at an index.
type Edit<'a> = (usize, Box<dyn FnOnce(&mut Processor) + 'a>);

pub(super) fn fill_in(
    document: &mut Document,
    index: &Index,
    load: &Load,
    sets: &[Vec<usize>],
    hints: &AttributeHints,
) {
    let paths = Paths::new(document, index, load, sets);
    let mut edits: Vec<Edit> = Vec::new();
    for &at in hints.values.keys() {
        if let Some(groups) = groups(&paths, hints, at) {
            edits.push((at, Box::new(move |it| it.workload.groups = groups)));
        }
    }
    for (&at, &(count, _)) in &hints.fragments {
        let identifier = fragment_identifier(&paths, hints, at);
        edits.push((
            at,
            Box::new(move |it| {
                it.workload.attributes.fragment_count = count;
                it.workload.attributes.fragment_identifier = identifier;
            }),
        ));
    }
    for &at in (hints.ordered_by_index.iter()).filter(|&&at| gets_every_part(&paths, at)) {
        edits.push((at, Box::new(|it| it.workload.attributes.numbered = true)));
    }
    for (tie, number) in signals::ties(&paths, &hints.signals).into_iter().zip(1..) {
        for (at, identifier) in tie {
            edits.push((
                at,
                Box::new(move |it| {
                    it.workload.signal = format!("signal {number}");
                    it.workload.attributes.signal_identifier = identifier;
                }),
            ));
        }
    }
    let partitions: Vec<_> = (hints.partitioned_by.iter())
        .map(|(&at, name)| (at, partitioning_attribute(&paths, at, name)))
        .collect();

    for (at, edit) in edits {
        processor_mut(document, at).map(edit);
    }
    for (at, attribute) in partitions {
        Arc::make_mut(&mut document.connections[at]).partitioning_attribute = attribute;
    }
}

/// FlowFiles have one grouping attribute, so all that group by one downstream must name the same.
fn groups(paths: &Paths, hints: &AttributeHints, at: usize) -> Option<u64> {
    let reached = paths.downstream(at, |_| false);
    let partitions = hints.partitioned_by.iter().filter(|&(&connection, name)| {
        let from = paths.index.ends[connection].0;
        (from == at || reached.contains(&from))
            && partitioning_attribute(paths, connection, name).is_none()
    });
    let readers = hints
        .grouped_by
        .iter()
        .filter(|(at, _)| reached.contains(at));
    let mut names = readers
        .chain(partitions)
        .map(|(_, name)| name)
        .filter(|name| *name != FRAGMENT_IDENTIFIER);
    let name = names.next().filter(|first| names.all(|it| it == *first))?;
    let (_, values) = hints.values[&at].iter().find(|it| it.0 == *name)?;
    Some(*values)
}

/// Unless each FlowFile surely makes its own fragments, any of them make up a whole.
fn fragment_identifier(paths: &Paths, hints: &AttributeHints, at: usize) -> Attribute {
    let (count, identifier) = hints.fragments[&at];
    let defragments = |at: usize| paths.processor(at).is_some_and(Processor::defragments);
    let reached = paths.downstream(at, |it| defragments(it) || paths.is(it, Behaviour::Split));
    let merge = reached.into_iter().find(|&it| defragments(it));
    let own = merge.and_then(|merge| {
        // Branches may join in a funnel, well before the merge.
        let is_fork =
            |at: usize| paths.rate(at) < paths.rate(merge) && paths.index.outputs[at].len() > 1;
        let ways = paths.ways_to(&[merge], |it| {
            is_fork(it) || (it == at && identifier == Identifier::Unique)
        })?;
        let whole = same_rate(paths.rate(merge), paths.rate(ways.origin) * count as f64);
        Some(
            ways.splits[&merge] == 0
                && (whole || (identifier == Identifier::Unique && !ways.guessed)),
        )
    });
    match own {
        Some(true) if identifier != Identifier::Constant => Attribute::FlowFile,
        _ => Attribute::Constant,
    }
}

/// Whether no guess of ours keeps a part of a split from reaching a component.
fn gets_every_part(paths: &Paths, at: usize) -> bool {
    let ways = paths.ways_to(&[at], |it| paths.is(it, Behaviour::Split));
    ways.is_some_and(|ways| {
        let parts = paths
            .processor(ways.origin)
            .map_or(0.0, |it| it.workload.parts);
        let all = same_rate(paths.rate(at), paths.rate(ways.origin) * parts);
        ways.splits[&at] == 1 && (all || !ways.guessed)
    })
}

/// Any name but those that NiFi itself sets is the grouping attribute.
fn partitioning_attribute(paths: &Paths, connection: usize, name: &str) -> Option<Attribute> {
    match name {
        FRAGMENT_IDENTIFIER | "segment.original.filename" => Some(Attribute::Split),
        "uuid" | "enrichment.group.id" => Some(Attribute::FlowFile),
        // Parts keep the name of what they were split from.
        "filename" => {
            let to = paths.index.ends[connection].1;
            let ways = paths.ways_to(&[to], |it| paths.is(it, Behaviour::Split));
            Some(match ways {
                Some(ways) if ways.splits[&to] > 0 => Attribute::Split,
                _ => Attribute::FlowFile,
            })
        }
        _ => None,
    }
}
