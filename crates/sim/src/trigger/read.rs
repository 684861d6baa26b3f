//! Taking FlowFiles from a unit's inputs, in turn (`StandardProcessSession.get`).

use crate::{
    Amount,
    flowfiles::Batch,
    ledger::Fate,
    plan::Behaviour,
    queue::Place,
    world::{Site, World},
};

/// One read. It takes from a single queue, and does not top up from the others.
pub(super) struct Reading {
    connection: Option<usize>,
    count_left: u64,
    bytes: u64,
}

impl World {
    /// While any of its outgoing connections is full, a unit sees only its self-loops.
    #[inline]
    pub(super) fn pollable<'a>(&self, site: Site<'a>) -> &'a [usize] {
        let unit = &self.units[site.unit];
        let restricted = unit.full_loops + unit.full_outputs > 0
            && match &site.component.behaviour {
                Behaviour::DistributeLoad(_, rotation) => !rotation
                    .iter()
                    .any(|&relationship| self.is_available(site, relationship, true)),
                _ => true,
            };
        if restricted {
            &site.component.self_loops
        } else {
            &site.component.inputs
        }
    }

    /// The size of the next FlowFile of a queue that has not expired. Those that have are dropped on the way.
    #[inline(always)]
    pub(super) fn live_head(&mut self, site: Site, at: Place) -> Option<u64> {
        loop {
            let waiting = &mut self.queues[at.index].waiting;
            let head = waiting.head(self.now, at.connection)?;
            if !at.connection.has_expired(head, self.now) {
                return Some(head.traits.size);
            }
            let expired = waiting.take_expired(self.now, at.connection);
            self.drop_from(
                site.plan,
                site.place(at.connection.index),
                expired,
                Fate::Expired,
            );
        }
    }

    #[inline(always)]
    pub(super) fn start_reading(&mut self, site: Site, most: u64) -> Reading {
        let connection = match site.component.only_input {
            Some(only) => Some(only),
            None => self.choose_input(site.copied(), most == 1),
        };
        Reading {
            connection,
            count_left: most,
            bytes: 0,
        }
    }

    /// A single read moves the turn on for each queue that it tries; a batch read, once.
    #[inline(never)]
    pub(super) fn choose_input(&mut self, site: Site, single: bool) -> Option<usize> {
        let inputs = self.pollable(site);
        let turn = self.units[site.unit].turn;
        let connection = |tried: usize| inputs[(turn + tried) % inputs.len()];
        let tried = (0..inputs.len()).find(|&tried| {
            self.live_head(site, site.place(connection(tried)))
                .is_some()
        })?;
        self.units[site.unit].turn =
            (turn + 1 + if single { tried } else { 0 }) % site.component.inputs.len();
        Some(connection(tried))
    }

    /// One FlowFile, and its connection.
    pub fn read_one(&mut self, site: Site) -> Option<(usize, Batch)> {
        let connection = self.find_one(site)?;
        Some((connection, self.take_one(site, connection)))
    }

    /// The connection whose turn it is to give one FlowFile.
    #[inline(always)]
    pub(super) fn find_one(&mut self, site: Site) -> Option<usize> {
        let connection = self.start_reading(site, 1).connection?;
        self.live_head(site, site.place(connection))?;
        Some(connection)
    }

    #[inline(always)]
    pub(super) fn take_one(&mut self, site: Site, connection: usize) -> Batch {
        Batch {
            count: 1,
            ..self.queues[site.queue(connection)].waiting.take(0, 1)
        }
    }

    /// The next batch of a read, and its connection. It stays counted in its queue.
    #[inline(always)]
    pub(super) fn read(&mut self, site: Site, reading: &mut Reading) -> Option<(usize, Batch)> {
        let connection = reading.connection.filter(|_| reading.count_left > 0)?;
        let at = site.place(connection);
        let size = self.live_head(site, at)?;
        let mut most = reading.count_left;
        if site.component.batch_bytes > 0 && size > 0 {
            let fit = site.component.batch_bytes.saturating_sub(reading.bytes) / size;
            most = most.min(fit.max(u64::from(reading.bytes == 0)));
            if most == 0 {
                return None;
            }
        }

        let waiting = &mut self.queues[at.index].waiting;
        let batch = waiting.take(0, most);
        let Amount { count, bytes } = batch.amount();
        // One read does not swap in a second time.
        reading.count_left = if waiting.ready(0).is_some() {
            reading.count_left - count
        } else {
            0
        };
        reading.bytes = reading.bytes.saturating_add(bytes);
        Some((connection, batch))
    }
}
