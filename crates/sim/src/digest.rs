//! A fingerprint of a run's state that is the same on every platform.

use std::hash::{Hash, Hasher};

use crate::{Simulation, draw::mix};

/// Lengths and indexes are widened, since they have 32 bits in WASM.
struct Digest(u64);

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = mix(self.0 ^ value).wrapping_add(1);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_u64(value as u64);
    }
}

impl Simulation {
    /// Two runs with the same digest have the same FlowFiles, work in flight, agenda and figures.
    pub fn digest(&self) -> u64 {
        let world = &self.world;
        let mut digest = Digest(world.now.nanos());
        for (index, queue) in world.queues.iter().enumerate() {
            let traffic = world.recorder.traffic.read(index, &queue.meter);
            let refreshed = world.recorder.notes[index].refreshed;
            (queue.size, traffic, refreshed, queue.full_nanos).hash(&mut digest);
            queue.outbox.hash(&mut digest);
            queue
                .waiting
                .iter()
                .for_each(|batch| batch.hash(&mut digest));
        }
        for (index, unit) in world.units.iter().enumerate() {
            (
                world.recorder.work.read(index, &unit.meter),
                world.recorder.waits.read(index, &unit.waits),
                unit.spins.total,
                unit.yield_until,
                unit.yielded_for,
                unit.turn,
            )
                .hash(&mut digest);
            (&unit.state, &unit.tasks).hash(&mut digest);
        }
        for node in &world.nodes {
            (&node.threads, &node.gates, node.heap).hash(&mut digest);
        }
        (&world.limits, world.agenda.pending()).hash(&mut digest);
        let outside = world.outside_total();
        (outside.waiting, outside.lost, &world.signals).hash(&mut digest);
        (world.ledger.amounts, world.ledger.latency_sum.to_bits()).hash(&mut digest);
        digest.finish()
    }
}
