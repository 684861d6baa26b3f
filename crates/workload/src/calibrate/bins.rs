//! How many values a merge's correlation attribute takes, where the file does not say. With more of
//! them than bins, bundles leave early and small.

use std::collections::BTreeSet;

use headroom_flow::{
    Attribute, Document,
    types::{Behaviour, Role},
};

use super::Figures;
use crate::{assume::processor_mut, rerun::Rerun};

/// What is tried, as multiples of the merge's bins.
const PER_BIN: [f64; 9] = [0.2, 0.6, 1.0, 1.25, 1.6, 2.2, 4.0, 8.0, 30.0];
/// Each merge takes a few runs.
pub(super) const MOST_MERGES: usize = 4;

/// The sources before a component, unless it is known what the attribute is set to on the way.
fn sources(document: &Document, figures: &Figures, of: usize, fitted: bool) -> Option<Vec<usize>> {
    let index = figures.index;
    let (mut seen, mut open, mut sources) = (BTreeSet::from([of]), vec![of], Vec::new());
    while let Some(at) = open.pop() {
        for from in index.inputs[at]
            .iter()
            .map(|&it| index.ends[it].0)
            .filter(|&it| seen.insert(it))
        {
            match &document.components[from].processor {
                Some(it) if !index.is_fed(from) && (fitted || it.workload.groups <= 1) => {
                    sources.push(from)
                }
                Some(it) if it.workload.groups > 1 => return None,
                _ => open.push(from),
            }
        }
    }
    Some(sources)
}

/// Whether a merge goes by an attribute, and its bundles were far under their minimum.
pub(super) fn are_small(document: &Document, figures: &Figures, at: usize) -> bool {
    let Some((merge, work)) = document.components[at]
        .processor
        .as_ref()
        .zip(figures.components[at].and_then(|it| it.work))
    else {
        return false;
    };
    let least = merge.count(Role::MinEntries).unwrap_or(1) as f64;
    merge.spec().behaviour == Behaviour::Merge
        && !merge.defragments()
        && merge.correlation() == Attribute::Group
        && work.output.count > 0
        && bundles(figures, at)
            .is_some_and(|it| (work.input.count as f64) < 0.8 * least * it as f64)
}

fn merged(figures: &Figures, at: usize) -> Option<usize> {
    let mut outputs = figures.index.outputs[at].iter().copied();
    outputs.find(|&it| figures.flow.connections[it].relationships == ["merged"])
}

fn bundles(figures: &Figures, at: usize) -> Option<u64> {
    Some(
        figures.connections[merged(figures, at)?]?
            .traffic
            .input?
            .count,
    )
    .filter(|&it| it > 0)
}

/// `earlier` is what the last fit found.
pub(super) fn values(
    document: &mut Document,
    figures: &Figures,
    at: usize,
    earlier: Option<u64>,
) -> Option<u64> {
    let sources = sources(document, figures, at, earlier.is_some())?;
    let bins = document.components[at]
        .processor
        .as_ref()?
        .count(Role::MaxBins)? as f64;
    let entries = figures.components[at]?.work?.input.count as f64 / bundles(figures, at)? as f64;
    let output = merged(figures, at)?;
    let with = |values: u64| {
        let mut trial = document.clone();
        for &source in &sources {
            processor_mut(&mut trial, source)
                .into_iter()
                .for_each(|it| it.workload.groups = values);
        }
        trial
    };
    let miss = |values: u64| {
        let run = Rerun::trial(&with(values), figures.measurement);
        let taken = run.simulation().component(at, None).total.input.count;
        let made = run.simulation().connection(output, None).total.input.count;
        libm::log((taken as f64 + 1.0) / (made as f64 + 1.0) / entries).abs()
    };
    let mut best = (earlier.unwrap_or(0), miss(earlier.unwrap_or(0)));
    for values in PER_BIN.map(|it| (it * bins).ceil().min(10_000.0) as u64) {
        if best.1 > 0.05 {
            best = [best, (values, miss(values))]
                .into_iter()
                .min_by(|a, b| a.1.total_cmp(&b.1))?;
        }
    }
    *document = with(best.0);
    Some(best.0).filter(|&it| it > 1)
}
