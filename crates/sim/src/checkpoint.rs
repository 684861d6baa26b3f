//! A simulation put away for later, with its queued batches packed.

use std::collections::VecDeque;

use crate::{
    Simulation, Time,
    flowfiles::Batch,
    pack::{pack, unpack},
};

/// Several times smaller than a clone where queues are long, and slower to go back to.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// Without the lists.
    rest: Simulation,
    lists: Vec<Box<[u8]>>,
}

impl Simulation {
    pub fn checkpoint(&self) -> Checkpoint {
        let mut rest = self.clone();
        let lists = rest
            .lists()
            .map(|batches| pack(&std::mem::take(batches)))
            .collect();
        Checkpoint { rest, lists }
    }

    fn lists(&mut self) -> impl Iterator<Item = &mut VecDeque<Batch>> {
        let queues = self.world.queues.iter_mut();
        queues.flat_map(|queue| queue.waiting.active_batches())
    }
}

impl Checkpoint {
    pub fn restore(&self) -> Simulation {
        let mut simulation = self.rest.clone();
        for (batches, bytes) in simulation.lists().zip(&self.lists) {
            batches.extend(unpack::<_, Batch>(bytes));
        }
        simulation
    }

    pub fn now(&self) -> Time {
        self.rest.now()
    }

    /// As [`Simulation::events`].
    pub fn events(&self) -> u64 {
        self.rest.events()
    }

    /// Roughly, in bytes, leaving out what it shares with an `earlier` one of the same run.
    pub fn memory(&self, earlier: Option<&Self>) -> usize {
        let lists = self.lists.iter().map(|it| size_of_val(it) + it.len());
        self.rest
            .world
            .memory(earlier.map_or(Time::ZERO, Self::now))
            + lists.sum::<usize>()
    }
}
