//! A node on which the same work takes longer than on the others.

use headroom_flow::{Document, measurement::Work};

use super::Figures;

/// A node is slow if its tasks take this many times as long as those of the quickest.
const SLOW: f64 = 1.4;
/// On each node, a step must have taken this many FlowFiles and seconds to be compared.
const FEWEST: u64 = 20;
const LEAST_SECONDS: f64 = 3.0;

fn each(work: &Work) -> f64 {
    work.seconds / work.input.count as f64
}

/// A node that takes more also waits more for its pools and cores, which is no fault of its own.
fn is_comparable(nodes: &[Work]) -> bool {
    let slowest = nodes.iter().max_by(|a, b| each(a).total_cmp(&each(b)));
    nodes.iter().all(|it| {
        let as_loaded = |slowest: &Work| slowest.input.count as f64 <= 1.2 * it.input.count as f64;
        it.input.count >= FEWEST && it.seconds >= LEAST_SECONDS && slowest.is_some_and(as_loaded)
    })
}

/// Each node's speed, if a nodewise reply shows them.
pub(super) fn measured(figures: &Figures) -> Option<Vec<f64>> {
    let count = figures.flow.cluster.nodes.len();
    let steps = figures.components.iter().flatten().map(|it| &it.nodes);
    let steps = Vec::from_iter(steps.filter(|it| it.len() == count && is_comparable(it)));
    // What each node would take for one mean node's share of all the steps.
    let time = |node: usize| {
        let taken = |nodes: &[Work]| nodes.iter().map(|it| it.input.count as f64).sum::<f64>();
        steps
            .iter()
            .map(|it| each(&it[node]) * taken(it))
            .sum::<f64>()
    };
    let quickest = (0..count)
        .map(time)
        .reduce(f64::min)
        .filter(|&it| it > 0.0)?;
    let speed = |node| match time(node) / quickest {
        slowness if slowness < SLOW => 1.0,
        slowness => (100.0 / slowness).round().max(1.0) / 100.0,
    };
    Some((0..count).map(speed).collect())
}

/// The share of a processor's task time that it would have needed at full speed on every node.
pub(super) fn own_share(document: &Document, figures: &Figures, at: usize) -> f64 {
    let nodes = figures.components[at].iter().flat_map(|it| &it.nodes);
    let (mut own, mut all) = (0.0, 0.0);
    for (work, node) in nodes.zip(&document.cluster.nodes) {
        own += work.seconds * node.speed;
        all += work.seconds;
    }
    if all > 0.0 { own / all } else { 1.0 }
}
