//! The records in a FlowFile. NiFi does not count them, but a split shows them.

use std::collections::BTreeSet;

use headroom_flow::{
    Document, Figure, Index, Origin, Processor,
    types::{Behaviour, Role},
};

use super::Figures;
use crate::assume::processor_mut;

fn makes_content(processor: &Processor, index: &Index, at: usize) -> bool {
    let spec = processor.spec();
    spec.is_source(index.is_fed(at)) || spec.fetches || processor.overwrites()
}

fn merges(processor: &Processor) -> bool {
    use Behaviour::*;
    matches!(processor.spec().behaviour, Merge | MergeRecords | Join)
}

/// The processors that make what reaches a component, unless some of it is split or merged on the way.
fn makers(document: &Document, index: &Index, of: usize) -> Option<Vec<usize>> {
    let (mut seen, mut open, mut makers) = (BTreeSet::from([of]), vec![of], Vec::new());
    while let Some(at) = open.pop() {
        for from in index.inputs[at].iter().map(|&it| index.ends[it].0) {
            match &document.components[from].processor {
                _ if !seen.insert(from) => {}
                Some(it) if makes_content(it, index, from) => makers.push(from),
                Some(it) if merges(it) || it.spec().behaviour == Behaviour::Split => return None,
                _ => open.push(from),
            }
        }
    }
    Some(makers).filter(|it| !it.is_empty())
}

/// A split that goes by records or bytes must follow its setting, so what was measured of its parts
/// becomes a fact about what it is given.
pub(super) fn from_split(document: &mut Document, figures: &Figures, at: usize) -> Option<()> {
    let split = document.components[at].processor.as_ref()?;
    let parts = split.workload.parts;
    if split.workload.origin(Figure::Parts) != Origin::Measured
        || (parts - parts.round()).abs() > 0.02 * parts
    {
        return None;
    }
    let gives = |whole: u64, each: u64| whole > 0 && whole.div_ceil(each) as f64 == parts.round();
    if let Some(each) = split.size(Role::BytesPerPart).filter(|it| it.0 > 0) {
        let input = figures.components[at]?.work?.input;
        gives(input.bytes.checked_div(input.count)?, each.0).then_some(())?;
    } else {
        let each = split.count(Role::RecordsPerPart).filter(|&it| it > 0)?;
        let mut unknown = Vec::new();
        for maker in makers(document, figures.index, at)? {
            let it = document.components[maker].processor.as_ref()?;
            let stated = it
                .count(Role::Records)
                .or(it.count(Role::RecordsPerPart))
                .filter(|&it| it > 0);
            if !gives(stated.unwrap_or(it.workload.records), each) {
                // One part says only that there are no more records than a part holds.
                (stated.is_none() && parts >= 2.0).then_some(())?;
                unknown.push(maker);
            }
        }
        let records =
            Some((parts.round() as u64).saturating_mul(each)).filter(|&it| it <= 1_000_000_000)?;
        for maker in unknown {
            processor_mut(document, maker)?.workload.records = records;
        }
    }
    processor_mut(document, at)?
        .workload
        .origins
        .remove(&Figure::Parts)
        .map(drop)
}

/// For each connection, the records that a run puts in each of its FlowFiles. 0 is unknown.
pub(super) fn in_connections(document: &Document, figures: &Figures) -> Vec<u64> {
    let index = figures.index;
    let mut records = vec![0; document.connections.len()];
    let mut reached = vec![false; document.components.len()];
    let sources = (0..reached.len()).filter(|&at| !index.is_fed(at));
    let mut open = std::collections::VecDeque::from_iter(sources.map(|at| (at, 0)));
    while let Some((at, given)) = open.pop_front() {
        if std::mem::replace(&mut reached[at], true) {
            continue;
        }
        for &output in &index.outputs[at] {
            let is_original = |it: &Processor| {
                it.spec()
                    .original
                    .is_some_and(|name| document.connections[output].carries(name))
            };
            records[output] = match &document.components[at].processor {
                Some(it) if !is_original(it) => made(it, figures, (at, output), given),
                _ => given,
            };
            open.push_back((index.ends[output].1, records[output]));
        }
    }
    records
}

fn made(it: &Processor, figures: &Figures, (at, output): (usize, usize), given: u64) -> u64 {
    let each = it.count(Role::RecordsPerPart).filter(|&it| it > 0);
    if makes_content(it, figures.index, at) {
        let records = it.count(Role::Records).unwrap_or(it.workload.records);
        records.min(each.unwrap_or(u64::MAX))
    } else if merges(it) {
        let taken = figures.components[at]
            .and_then(|it| it.work)
            .unwrap_or_default()
            .input;
        let bundles = figures.connections[output].and_then(|it| it.traffic.input);
        let entries = taken.count as f64 / bundles.unwrap_or_default().count.max(1) as f64;
        (given.max(1) as f64 * entries).round() as u64
    } else if it.spec().behaviour != Behaviour::Split {
        given
    } else if it.workload.origin(Figure::Parts) == Origin::Assumed
        && it.size(Role::BytesPerPart).is_none()
    {
        given.div_ceil(given.div_ceil(each.unwrap_or(1)).max(1))
    } else {
        (given as f64 / it.workload.parts.max(1.0)).ceil() as u64
    }
}
