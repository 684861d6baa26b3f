//! When the queues fill, and how much that differs between seeds.

use std::collections::BTreeSet;

use headroom_engine::Trial;
use headroom_flow::{Document, Time};

use crate::{
    Cause, Filling, Omission,
    jams::Jam,
    runner::{Extent, MINUTE},
    trials::{HARD_LIMIT, Trials},
    window::Window,
};

const SEEDS: u32 = 5;
const MAX_FILLINGS: usize = 20;

impl Trials<'_> {
    /// When the first queues fill, and over how many seeds that was tried.
    pub async fn fillings(&self, mut fillings: Vec<Filling>) -> (Vec<Filling>, u32) {
        let connections = &self.base.graph.index.connections;
        let last = fillings.last().map_or(Time::ZERO, |it| it.at);
        // Twice as long as this seed needs shows the others too. What fills later is projected.
        let until = (last + last.nanos())
            .max(self.limit.settled + 2 * MINUTE)
            .min(self.base.end().now());
        let limit = Extent {
            until,
            soft: HARD_LIMIT,
            hard: 2 * HARD_LIMIT,
            ..self.limit
        };
        let mut seeds = 1;
        let affordable = self.cost_of(until.nanos().min(10 * MINUTE)) < limit.hard;
        while !fillings.is_empty() && seeds < SEEDS && affordable && self.may_start() {
            let document = Document {
                seed: self.document.seed.wrapping_add(seeds),
                ..self.document.clone()
            };
            let watched = self.runner.watch(Trial::new(&document), limit).await;
            if watched.end.now() < until.min(self.limit.settled + 10 * MINUTE) {
                break;
            }
            let other = Window::new(self.base.graph, &watched);
            for filling in &mut fillings {
                if let Some(at) = other.queues[connections[&filling.connection]].fills_at {
                    (filling.earliest, filling.latest) =
                        (filling.earliest.min(at), filling.latest.max(at));
                    filling.seeds += 1;
                }
            }
            seeds += 1;
        }
        if !fillings.is_empty() && seeds == 1 {
            self.runner.omit(Omission::Seeds, &self.document.root().id);
        }
        (fillings, seeds)
    }
}

/// With the document's own seed alone. A rise is followed ahead only if it has a lasting cause.
pub(crate) fn first_fillings(window: &Window, jams: &[Jam]) -> Vec<Filling> {
    let lasting = jams.iter().filter(|it| it.cause != Cause::Draining);
    let rising: BTreeSet<_> = lasting.flat_map(|it| &it.queues).collect();
    let times = window
        .queues
        .iter()
        .enumerate()
        .filter_map(|(queue, it)| Some((it.fills_at?, queue)));
    let is_brief = |queue: &usize| !rising.contains(queue) && !window.was_full(*queue);
    // Those that matter must not be crowded out by those that only take a batch.
    let mut ranked = BTreeSet::new();
    for (at, queue) in times.filter(|it| it.0 <= window.end().now() || rising.contains(&it.1)) {
        ranked.insert((is_brief(&queue), at, queue));
    }
    let mut soonest = BTreeSet::new();
    soonest.extend(ranked.iter().take(MAX_FILLINGS).map(|it| (it.1, it.2)));
    let filling = |(at, queue): (Time, usize)| Filling {
        connection: window.document.connections[queue].id.clone(),
        at,
        earliest: at,
        latest: at,
        brief: is_brief(&queue),
        seeds: 1,
    };
    soonest.into_iter().map(filling).collect()
}
