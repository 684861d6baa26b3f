//! A task's pending results, and their commit (`StandardProcessSession`).

use headroom_flow::{Backoff, LoadBalance};

use crate::{
    Activity, Amount, Time, Waits, Work,
    flowfiles::{Batch, append},
    ledger::Fate,
    limits::Call,
    world::{Site, World},
};

const MAX_SESSION_BATCHES: usize = 250_000;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Session {
    /// By connection: what leaves an input queue at the commit, and not before.
    consumed: Vec<(usize, Amount)>,
    /// By connection: what goes back to its input queue.
    returned: Vec<(usize, Batch)>,
    /// By connection: what built-in retry or a transfer to itself sends back, which still counts as the connection's Out.
    retried: Vec<(usize, Amount)>,
    outputs: Vec<(usize, Batch)>,
    /// Entries for the ledger, each with when its FlowFiles arrived, for latency.
    fates: Vec<(Fate, Amount, Time)>,
    pub work: Work,
    /// How long the latest trigger takes.
    pub busy: u64,
    pub call: Call,
    /// Waiting for a core is counted ahead, as if it all came first and lasted until `has_core_at`.
    pub waits: Waits,
    pub has_core_at: Time,
    pub yield_for: u64,
    pub yield_reason: Option<Activity>,
    /// An exception escaped the processor.
    pub threw: bool,
    /// What Notify signals for.
    pub notifies: Vec<Batch>,
    /// A port has the gate of this group.
    pub claim: Option<usize>,
}

#[inline(always)]
fn add(list: &mut Vec<(usize, Amount)>, connection: usize, amount: Amount) {
    match list.last_mut() {
        Some((last, sum)) if *last == connection => *sum += amount,
        _ => list.push((connection, amount)),
    }
}

impl Session {
    /// A FlowFile read from `connection` has been dealt with.
    #[inline(always)]
    pub fn consume(&mut self, site: Site, connection: usize, batch: &mut Batch) {
        self.count_in(site, connection, batch.amount());
        batch.traits.retries = 0;
    }

    #[inline(always)]
    pub fn count_in(&mut self, site: Site, connection: usize, amount: Amount) {
        add(&mut self.consumed, connection, amount);
        self.work.input += amount;
        if site.component.content.reads {
            self.work.bytes_read = self.work.bytes_read.wrapping_add(amount.bytes);
        }
    }

    #[inline(always)]
    pub fn write(&mut self, site: Site, batch: &Batch) {
        if site.component.content.writes {
            self.work.bytes_written = self.work.bytes_written.wrapping_add(batch.amount().bytes);
        }
    }

    /// An age is the time of the commit, which [`World::commit`] adds, less the start of the lineage.
    #[inline(always)]
    fn count_lineage(&mut self, batch: &Batch) {
        let starts = batch.count.wrapping_mul(batch.traits.lineage.millis());
        self.work.lineage_millis = self.work.lineage_millis.wrapping_sub(starts);
    }

    pub fn record(&mut self, fate: Fate, batch: &Batch) {
        if !matches!(fate, Fate::Created | Fate::Copied | Fate::Derived) {
            self.work.removed = self.work.removed.wrapping_add(batch.count);
            self.count_lineage(batch);
        }
        let arrived = batch.traits.arrived();
        match self.fates.last_mut() {
            Some((last, sum, then)) if (*last, *then) == (fate, arrived) => *sum += batch.amount(),
            _ => self.fates.push((fate, batch.amount(), arrived)),
        }
    }

    /// Transfers to a relationship: to every one of its connections, or else out of the flow.
    #[inline(always)]
    pub fn send(&mut self, site: Site, relationship: usize, batch: &Batch) {
        let relationship = &site.component.relationships[relationship];
        let Some((&first, others)) = relationship.connections.split_first() else {
            return self.record(relationship.fate, batch);
        };
        self.output(first, batch);
        for &connection in others {
            let clone = Batch {
                key: batch.key ^ site.plan.connections[connection].draws.key(0) & !0xffff_ffff,
                ..*batch
            };
            self.record(Fate::Copied, &clone);
            self.output(connection, &clone);
        }
    }

    #[inline(always)]
    pub fn output(&mut self, connection: usize, batch: &Batch) {
        self.work.output += batch.amount();
        self.count_lineage(batch);
        append(&mut self.outputs, connection, batch);
    }

    /// Consumes a FlowFile and sends it on as it is, unless the relationship is retried.
    pub fn forward(
        &mut self,
        site: Site,
        connection: usize,
        mut batch: Batch,
        relationship: usize,
    ) {
        if !(site.component.relationships[relationship].retried
            && self.retry(site, connection, batch))
        {
            self.consume(site, connection, &mut batch);
            self.send(site, relationship, &batch);
        }
    }

    /// Sends a FlowFile back for another attempt, if it has any left.
    pub fn retry(&mut self, site: Site, connection: usize, mut batch: Batch) -> bool {
        let (component, retries) = (site.component, batch.traits.retries);
        if u64::from(retries) >= component.retry_attempts {
            return false;
        }
        let back_off = |base: u64| {
            base.saturating_mul(1 << retries.min(62))
                .min(component.max_backoff)
        };
        let penalty = match component.backoff {
            Backoff::Penalize => back_off(component.penalty),
            Backoff::Yield => {
                self.yield_for = self.yield_for.max(back_off(component.yield_duration));
                0
            }
        };
        batch.traits.retries = retries.saturating_add(1);
        add(&mut self.retried, connection, batch.amount());
        self.roll_back(connection, batch, penalty);
        true
    }

    pub fn roll_back(&mut self, connection: usize, mut batch: Batch, penalty: u64) {
        batch.traits.penalty = penalty;
        batch.traits.pass = batch.traits.pass.wrapping_add(1);
        append(&mut self.returned, connection, &batch);
    }

    /// Transfers a FlowFile to the queue that it came from. Unlike a rollback, that counts as read.
    pub fn keep(&mut self, site: Site, now: Time, connection: usize, mut batch: Batch) {
        if site.plan.connections[connection].stamps_time {
            batch.traits.enqueued = now;
        }
        self.work.input += batch.amount();
        add(&mut self.retried, connection, batch.amount());
        append(&mut self.returned, connection, &batch);
    }

    /// By connection.
    pub fn outputs(&self) -> &[(usize, Batch)] {
        &self.outputs
    }

    /// For a transaction that will not be committed.
    pub fn cancel_deliveries(&mut self) -> Amount {
        let cancelled = self.fates.extract_if(.., |it| it.0 == Fate::Delivered);
        cancelled.fold(Amount::default(), |sum, it| sum + it.1)
    }

    /// The connection that it has filled past what can be simulated, over a long Run Duration.
    pub fn overflowed(&self) -> Option<usize> {
        self.outputs.get(MAX_SESSION_BATCHES).map(|output| output.0)
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + (self.outputs.len() + self.returned.len() + self.call.taken.len())
                * size_of::<(usize, Batch)>()
    }
}

impl World {
    /// Publishes a session all at once, however full the queues are, and clears it.
    #[inline(always)]
    pub fn commit(&mut self, site: Site, session: &mut Session, task_nanos: u64) {
        let plan = site.plan;
        if self.units[site.unit].spinners > 0 {
            self.wake_sleepers(plan, site.unit);
        }
        for &(connection, amount) in &session.consumed {
            let at = site.place(connection);
            self.shrink(plan, at, amount);
            self.queues[at.index].meter.counted.output += amount;
        }
        session.consumed.clear();

        // Whether a batch is swapped depends on its whole size.
        for (connection, batch) in session.outputs.iter().skip(1) {
            self.queues[site.queue(*connection)].arriving += batch.count;
            // Each further batch is work too, and counting it keeps a slice of the run short.
            self.effort += 1;
        }
        for (place, (connection, batch)) in session.outputs.iter_mut().enumerate() {
            if place > 0 {
                self.queues[site.queue(*connection)].arriving -= batch.count;
            }
            self.enqueue(site, *connection, batch);
        }
        session.outputs.clear();

        for &(fate, amount, arrived) in &session.fates {
            self.ledger.book(fate, amount);
            if fate == Fate::Delivered {
                self.ledger.book_latency(self.now - arrived, amount.count);
            } else {
                self.ledger.book_remaking(site.component, fate, amount);
            }
        }
        session.fates.clear();
        // Added to the meter and not to the session, which the processor would stall on reading back.
        let work = std::mem::take(&mut session.work);
        let ends = (work.output.count.wrapping_add(work.removed)).wrapping_mul(self.now.millis());
        let counted = self.book(site.unit, &work);
        counted.lineage_millis = counted.lineage_millis.wrapping_add(ends);
        counted.task_nanos = counted.task_nanos.wrapping_add(task_nanos);

        let plain = session.returned.is_empty() && session.yield_for == 0;
        if !plain || !session.notifies.is_empty() || session.claim.is_some() {
            self.commit_the_rest(site.copied(), session);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, site: Site, connection: usize, batch: &mut Batch) {
        let at = site.place(connection);
        self.start_penalty(batch);
        // Copying a batch just after writing to it is slow, so nothing is written in vain.
        if at.connection.stamps_time {
            batch.traits.enqueued = self.now;
        } else if batch.traits.enqueued != Time::ZERO {
            batch.traits.enqueued = Time::ZERO;
        }
        if at.connection.closes_loop {
            batch.traits.pass = batch.traits.pass.wrapping_add(1);
        }

        let amount = batch.amount();
        self.grow(site.plan, at, amount);
        let queue = &mut self.queues[at.index];
        queue.meter.counted.input += amount;
        let committed = batch.count + queue.arriving;
        match at.connection.balance {
            LoadBalance::None => self.offer(site.plan, at, batch, committed),
            _ => self.balance(site.plan, site.place(connection), *batch),
        }
    }

    #[inline]
    fn start_penalty(&self, batch: &mut Batch) {
        if batch.traits.penalty > 0 {
            batch.traits.penalty = (self.now + batch.traits.penalty).nanos();
        }
    }

    #[inline(never)]
    fn commit_the_rest(&mut self, site: Site, session: &mut Session) {
        let plan = site.plan;
        for (connection, amount) in session.retried.drain(..) {
            self.touch(site.place(connection)).meter.counted.output += amount;
        }
        for (connection, mut batch) in session.returned.drain(..) {
            self.start_penalty(&mut batch);
            self.offer(plan, site.place(connection), &batch, batch.count);
        }
        if session.yield_for > 0 {
            self.yield_for(
                site,
                std::mem::take(&mut session.yield_for),
                session.yield_reason.take(),
            );
        }
        session.threw = false;
        for batch in session.notifies.drain(..) {
            self.notify(site, batch);
        }
        if let Some(group) = session.claim.take() {
            self.release_gate(site, group);
        }
    }
}
