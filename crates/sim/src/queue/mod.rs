//! A connection on one node: its size, and what follows when that changes (`AbstractFlowFileQueue`).

mod swap;
mod waiting;

pub(crate) use waiting::Waiting;

use serde::{Deserialize, Serialize};

use crate::{
    Amount, Fill, SECOND, Time, Traffic,
    agenda::{Kind, Rank},
    balance::Outbox,
    flowfiles::Batch,
    ledger::Fate,
    meter::Meter,
    plan::{Connection, Plan},
    spool::Spool,
    world::World,
};

/// Past these a queue is a runaway. They keep every sum of queues within 64 bits.
const MAX_COUNT: u64 = 1_000_000_000_000;
const MAX_BYTES: u64 = 1 << 57;
/// The [`Queue::burden`] of all queues. A page has 4 GB, for the run, a ghost and their checkpoints.
pub(crate) const MAX_BURDEN: usize = 900_000_000;

/// A queue that hovers at its threshold fills once, not thousands of times.
const FILL_GAP: u64 = 30 * SECOND;

/// Room that is gone again within this does not end a spell of back pressure.
const HOVER_GAP: u64 = 5 * SECOND;

pub(crate) const SWEEP_PERIOD: u64 = 30 * SECOND;

/// What every FlowFile touches comes first, as in [`Unit`](crate::world::Unit).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[repr(C, align(64))]
pub(crate) struct Queue {
    /// Of all that counts: waiting, unacknowledged, and on its way to another node.
    pub size: Amount,
    pub peak: Amount,
    pub meter: Meter<Traffic>,
    /// What the commit in progress has still to put here.
    pub arriving: u64,
    pub full: bool,
    #[serde(skip)]
    pub outbox: Option<Box<Outbox>>,
    pub waiting: Waiting,
    /// When `full` last changed, if ever.
    pub changed_at: Option<Time>,
    /// How long it had been full, and hovering at its threshold, up to `changed_at`.
    pub full_nanos: u64,
    pub hovering_nanos: u64,
    pub expired: Amount,
    pub emptied: Amount,
}

impl Queue {
    fn lanes(&self) -> impl Iterator<Item = &Spool> {
        self.outbox.iter().flat_map(|outbox| outbox.spools())
    }

    pub fn spools(&self) -> impl Iterator<Item = &Spool> {
        std::iter::once(self.waiting.swap.spool()).chain(self.lanes())
    }

    /// Roughly what a clone takes, in bytes.
    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.waiting.memory() + self.lanes().map(Spool::memory).sum::<usize>()
    }

    /// The bytes that its FlowFiles take. What is not packed counts three times, for the spare
    /// room of its list and for a copy that runs ahead.
    #[inline(never)]
    pub fn burden(&self) -> usize {
        let packed: usize = self.spools().map(Spool::packed_bytes).sum();
        3 * (self.memory() - size_of::<Self>()) + packed
    }

    /// Whether it is all there when it is serialised and its lists are packed.
    pub fn is_plain(&self) -> bool {
        self.outbox.is_none() && self.waiting.is_plain()
    }

    pub fn without_lists(&self) -> Self {
        Self {
            outbox: self.outbox.clone(),
            waiting: self.waiting.without_lists(),
            ..*self
        }
    }
}

/// A queue with its node and its connection.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub connection: &'a Connection,
    pub node: usize,
    pub index: usize,
}

impl Place<'_> {
    /// As [`Site::copied`](crate::world::Site::copied).
    #[inline(always)]
    fn copied(self) -> Self {
        Self { ..self }
    }
}

impl Plan {
    #[inline(always)]
    pub fn place(&self, node: usize, connection: usize) -> Place<'_> {
        Place {
            connection: &self.connections[connection],
            node,
            index: node * self.connections.len() + connection,
        }
    }

    pub fn place_of(&self, queue: usize) -> Place<'_> {
        self.place(
            queue / self.connections.len(),
            queue % self.connections.len(),
        )
    }
}

impl World {
    /// Call before a queue's size or traffic changes.
    #[inline(always)]
    pub fn touch(&mut self, at: Place) -> &mut Queue {
        if !self.queues[at.index].meter.touched {
            self.note_traffic(at.index);
        }
        &mut self.queues[at.index]
    }

    /// Counts FlowFiles in. A queue never refuses them.
    #[inline(always)]
    pub fn grow(&mut self, plan: &Plan, at: Place, amount: Amount) {
        let queue = self.touch(at);
        queue.size += amount;
        let size = queue.size;
        let turned = !queue.full && at.connection.is_full(size);
        if size.count > queue.peak.count || size.bytes.max(amount.bytes) > queue.peak.bytes {
            queue.peak.count = queue.peak.count.max(size.count);
            queue.peak.bytes = queue.peak.bytes.max(size.bytes);
            let huge = size.count > MAX_COUNT || size.bytes.max(amount.bytes) > MAX_BYTES;
            if huge || queue.burden() > MAX_BURDEN {
                self.runaway = Some(at.connection.index);
            }
        }
        self.nodes[at.node].queued += amount;
        if turned {
            self.set_full(plan, at.copied(), true);
        }
    }

    /// Counts FlowFiles out, and wakes whoever waited for the room.
    #[inline(always)]
    pub fn shrink(&mut self, plan: &Plan, at: Place, amount: Amount) {
        let queue = self.touch(at);
        queue.size -= amount;
        let size = queue.size;
        if queue.full && !at.connection.is_full(size) {
            self.set_full(plan, at.copied(), false);
        }
        let node = &mut self.nodes[at.node];
        node.queued -= amount;
        if !node.waiting_for_disk.is_empty() && node.queued.bytes < plan.content_disk {
            for unit in std::mem::take(&mut node.waiting_for_disk) {
                self.wake_sleepers(plan, unit);
            }
        }
        if size.count == 0 {
            for &gate in &at.connection.gates {
                self.wake_ports(plan, at.node, gate);
            }
        }
    }

    #[inline(never)]
    pub fn set_full(&mut self, plan: &Plan, at: Place, full: bool) {
        let queue = &mut self.queues[at.index];
        queue.full = full;
        let since = queue
            .changed_at
            .replace(self.now)
            .map(|then| self.now - then);
        if !full {
            queue.full_nanos += since.unwrap_or(0);
        } else if let Some(gap) = since.filter(|&gap| gap <= HOVER_GAP) {
            queue.hovering_nanos += gap;
        } else if since.is_none_or(|gap| gap >= FILL_GAP) && !self.was_full_elsewhere(plan, at) {
            self.recorder.fills.push(Fill {
                time: self.now,
                connection: at.connection.index,
            });
        }

        let source = plan.unit(at.node, at.connection.source);
        let unit = &mut self.units[source];
        let count = if at.connection.is_self_loop() {
            &mut unit.full_loops
        } else {
            &mut unit.full_outputs
        };
        *count = if full { *count + 1 } else { *count - 1 };
        self.open_or_close_listener(plan, at.connection.source);
        self.wake_sleepers(plan, source);
    }

    fn was_full_elsewhere(&self, plan: &Plan, at: Place) -> bool {
        let others = (0..self.nodes.len()).filter(|&node| node != at.node);
        others
            .map(|node| &self.queues[plan.place(node, at.connection.index).index])
            .any(|queue| {
                queue.full
                    || queue
                        .changed_at
                        .is_some_and(|then| self.now - then < FILL_GAP)
            })
    }

    /// Makes a batch that is already counted available to the destination.
    #[inline(always)]
    pub fn offer(&mut self, plan: &Plan, at: Place, batch: &Batch, committed: u64) {
        self.queues[at.index]
            .waiting
            .put(batch, committed, at.connection);
        let destination = plan.unit(at.node, at.connection.destination);
        // More input changes nothing for a unit that back pressure holds.
        if !self.units[destination].held {
            self.wake_sleepers(plan, destination);
        }
    }

    /// Drops FlowFiles that were waiting.
    #[inline(never)]
    pub fn drop_from(&mut self, plan: &Plan, at: Place, amount: Amount, fate: Fate) {
        if amount.count == 0 {
            return;
        }
        let queue = &mut self.queues[at.index];
        *(if fate == Fate::Expired {
            &mut queue.expired
        } else {
            &mut queue.emptied
        }) += amount;
        self.ledger.book(fate, amount);
        self.shrink(plan, at, amount);
        self.wake_sleepers(plan, plan.unit(at.node, at.connection.destination));
    }

    /// Empty Queue. What the destination has taken stays.
    pub fn empty(&mut self, plan: &Plan, at: Place) {
        let queue = &mut self.queues[at.index];
        let mut dropped = queue
            .outbox
            .as_mut()
            .map_or(Amount::default(), |outbox| outbox.clear());
        for batch in std::mem::take(&mut queue.waiting).iter() {
            dropped += batch.amount();
        }
        self.drop_from(plan, at, dropped, Fate::Emptied);
    }

    /// `ExpireFlowFiles`, which runs whether or not anything reads the queues.
    pub fn sweep(&mut self, plan: &Plan) {
        for node in 0..self.nodes.len() {
            for &connection in &plan.expiring {
                let at = plan.place(node, connection);
                let dropped = self.queues[at.index].waiting.sweep(self.now, at.connection);
                self.drop_from(plan, at, dropped, Fate::Expired);
            }
        }
        self.agenda
            .add(self.now + SWEEP_PERIOD, Rank::new(Kind::Sweep, 0, 0));
    }
}
