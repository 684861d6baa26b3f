//! Guessing where a router sends its FlowFiles.

use std::collections::BTreeMap;

use headroom_flow::{
    Document, Figure, Index, Origin, Processor, RunState, problems, strong_components,
    types::Behaviour,
};

use super::{load::Load, processor_mut};

/// The weight of a way that is connected but whose name suggests the exception.
const RARE: f64 = 0.05;
/// Parts of such names.
const EXCEPTIONS: &[&str] = &[
    "unmatched",
    "invalid",
    "not found",
    "not_",
    "not-",
    "not.",
    "retry",
    "abort",
    "stop",
    "yield",
    "timeout",
    "expire",
    "reject",
    "nonzero",
];

/// Where the connections of one relationship lead.
#[derive(Clone, Copy, Default)]
struct Way {
    connected: bool,
    /// To where FlowFiles pile up.
    doomed: bool,
    /// Back to the router.
    loops: bool,
}

struct Map<'a> {
    index: &'a Index,
    set_of: Vec<usize>,
    doomed: Vec<bool>,
}

/// Sets every assumed share. Returns the components in the order of [`strong_components`].
pub(super) fn choose(document: &mut Document, index: &Index) -> Vec<Vec<usize>> {
    let sets = strong_components(index, &|connection| is_usual(document, index, connection));
    let count = document.components.len();
    let mut map = Map {
        index,
        set_of: vec![0; count],
        doomed: vec![false; count],
    };
    for (number, set) in sets.iter().enumerate() {
        set.iter().for_each(|&at| map.set_of[at] = number);
    }
    for &at in sets.iter().flatten().rev() {
        map.route(document, at, 1.0);
    }
    // A loop that does not settle gets fewer FlowFiles, and in the end none.
    for looping in [0.4, 0.1, 0.02, 0.0] {
        let unsettled = Load::new(document, index, &sets).unsettled;
        if unsettled.is_empty() {
            break;
        }
        for &at in unsettled.iter().flat_map(|&number| &sets[number]) {
            map.route(document, at, looping);
            if let Some(processor) =
                processor_mut(document, at).filter(|it| it.spec().behaviour == Behaviour::Split)
            {
                processor.workload.parts = (processor.workload.parts / 3.0).floor().max(1.0);
            }
        }
    }
    sets
}

/// Whether a connection can carry anything while nothing fails.
fn is_usual(document: &Document, index: &Index, connection: usize) -> bool {
    let names = &document.connections[connection].relationships;
    document.components[index.ends[connection].0]
        .processor
        .as_ref()
        .is_none_or(|source| {
            let spec = source.spec();
            let usual = |name: &String| {
                let waits = matches!(spec.behaviour, Behaviour::Wait | Behaviour::EnforceOrder);
                !(spec.is_failure(name) || (waits && name == "wait"))
            };
            names.is_empty() || names.iter().any(usual)
        })
}

impl Map<'_> {
    /// Chooses the shares of one component, with the weights of its loops scaled by `looping`.
    fn route(&mut self, document: &mut Document, at: usize, looping: f64) {
        let mut ways: BTreeMap<String, Way> = BTreeMap::new();
        let mut doomed = document.components[at].state != RunState::Running
            || !problems(document, self.index, at).is_empty();
        for &output in &self.index.outputs[at] {
            let (connection, to) = (&document.connections[output], self.index.ends[output].1);
            // What expires does not pile up.
            let piles_up = self.doomed[to] && connection.expiration.nanos() == 0;
            doomed |= piles_up && connection.relationships.is_empty();
            for name in &connection.relationships {
                let way = ways.entry(name.clone()).or_default();
                way.connected = true;
                way.doomed |= piles_up;
                way.loops |= self.set_of[to] == self.set_of[at];
            }
        }
        if let Some(processor) = processor_mut(document, at) {
            let way = |name: &str| ways.get(name).copied().unwrap_or_default();
            let guessed = processor.workload.origin(Figure::Routing) == Origin::Assumed;
            if guessed && processor.chooses_a_way() {
                processor.workload.shares = weigh(processor, &way, looping);
            }
            doomed |= processor
                .shares()
                .iter()
                .any(|(name, share)| *share > 0.0 && way(name).doomed);
            doomed |= processor
                .spec()
                .original
                .is_some_and(|name| way(name).doomed);
        }
        self.doomed[at] = doomed;
    }
}

fn weigh(processor: &Processor, way: &dyn Fn(&str) -> Way, looping: f64) -> BTreeMap<String, f64> {
    let exceptional = |name: &str| {
        let name = name.to_lowercase();
        name == "duplicate" || EXCEPTIONS.iter().any(|part| name.contains(part))
    };
    // Data surely takes this way, so a jam on it is the flow's and not ours.
    let main = |name: &str| {
        name.eq_ignore_ascii_case("success")
            || (processor.spec().relationships.first() == Some(&name) && !exceptional(name))
    };
    let weight = |name: &str| match way(name) {
        _ if main(name) => 1.0,
        Way { doomed: true, .. }
        | Way {
            connected: false, ..
        } => 0.0,
        _ if exceptional(name) => RARE,
        _ => 1.0,
    };
    let mut weights: Vec<(&String, f64)> = processor
        .outcomes()
        .map(|name| (name, weight(name)))
        .collect();

    let is_exit = |name: &str| !way(name).loops && !way(name).doomed;
    let leaving: f64 = weights
        .iter()
        .filter(|(name, _)| !way(name).loops)
        .map(|(_, weight)| weight)
        .sum();
    let staying: f64 = weights
        .iter()
        .filter(|(name, _)| way(name).loops)
        .map(|(_, weight)| weight)
        .sum();
    let has_exit = leaving > 0.0 || weights.iter().any(|(name, _)| is_exit(name));
    if has_exit && (looping < 1.0 || leaving + staying == 0.0) {
        for (name, weight) in &mut weights {
            if way(name).loops {
                *weight *= looping / staying.max(RARE);
            } else if leaving > 0.0 {
                *weight *= (1.0 - looping) / leaving;
            } else if is_exit(name) {
                *weight = 1.0;
            }
        }
    }
    let sum: f64 = weights.iter().map(|(_, weight)| weight).sum();
    if sum == 0.0 {
        // Every way piles up, as in a flow that is wholly stopped.
        weights
            .iter_mut()
            .for_each(|(name, weight)| *weight = if exceptional(name) { RARE } else { 1.0 });
    }
    let sum: f64 = weights.iter().map(|(_, weight)| weight).sum();
    // Round figures, so that a guess looks like one. The largest takes what rounding leaves.
    let whole = if weights.len() <= 10 && looping >= 0.1 {
        100.0
    } else {
        1e4
    };
    weights
        .iter_mut()
        .for_each(|(_, weight)| *weight = (*weight / sum * whole + 0.5).floor());
    let rest = whole - weights.iter().map(|(_, weight)| weight).sum::<f64>();
    if let Some((_, largest)) = weights.iter_mut().max_by(|a, b| a.1.total_cmp(&b.1)) {
        *largest += rest;
    }
    weights
        .into_iter()
        .filter(|(_, weight)| *weight > 0.0)
        .map(|(name, weight)| (name.clone(), weight / whole))
        .collect()
}
