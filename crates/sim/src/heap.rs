//! The FlowFiles that a node keeps in its heap: all that are queued and not swapped out, which
//! includes those in bins, and those that a task has made and not yet committed.

use crate::{
    HeapStatus, Simulation,
    queue::Queue,
    session::Session,
    world::{Site, World},
};

/// In FlowFiles.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Heap {
    /// In the queues at the end of the last second.
    queued: u64,
    peak: u64,
}

impl Heap {
    /// One of the node's queues has gone from holding `before` to holding `after`.
    pub fn follow(&mut self, before: u64, after: u64) {
        self.queued = self.queued + after - before;
    }

    /// Call once all of a second's changes have been followed.
    pub fn note_peak(&mut self, in_session: u64) {
        self.peak = self.peak.max(self.queued.saturating_add(in_session));
    }
}

impl HeapStatus {
    /// Whether FlowFiles have taken half of it. NiFi and its garbage collector need the rest.
    pub fn is_at_risk(&self) -> bool {
        self.peak_bytes >= self.capacity / 2
    }
}

impl Queue {
    pub fn in_heap(&self) -> u64 {
        self.size.count - self.waiting.swap.count
    }
}

impl Session {
    /// What it has read still counts in its queues.
    fn made(&self) -> u64 {
        self.work.output.count.saturating_sub(self.work.input.count)
    }
}

impl World {
    /// A large session can come and go within a second, so it is noted when it is filled.
    #[inline(always)]
    pub fn note_session(&mut self, site: Site, session: &Session) {
        let made = session.made();
        if made > 1 {
            let largest = &mut self.units[site.unit].largest_session;
            *largest = made.max(*largest);
            self.nodes[site.node].heap.note_peak(made);
        }
    }
}

impl Simulation {
    pub(crate) fn heap(&self, node: usize) -> HeapStatus {
        let (plan, world) = (&self.plan, &self.world);
        let queues =
            (0..plan.connections.len()).map(|at| &world.queues[plan.place(node, at).index]);
        let units = (0..plan.components.len()).map(|at| &world.units[plan.unit(node, at)]);
        let sessions = units
            .flat_map(|unit| &unit.tasks)
            .filter_map(|task| task.session.as_deref());
        let flowfiles = queues
            .map(Queue::in_heap)
            .chain(sessions.map(Session::made))
            .fold(0, u64::saturating_add);
        let cluster = &plan.document.cluster;
        let bytes = |flowfiles: u64| flowfiles.saturating_mul(cluster.heap_per_flowfile.0);
        HeapStatus {
            flowfiles,
            bytes: bytes(flowfiles),
            peak_bytes: bytes(flowfiles.max(world.nodes[node].heap.peak)),
            capacity: cluster.nodes[node].heap.0,
        }
    }
}
