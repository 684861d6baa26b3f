//! A task's pending results, and their commit (`StandardProcessSession`).

use headroom_flow::{Backoff, LoadBalance};

use crate::{
    Activity, Amount, Work,
    flowfiles::{Run, append},
    ledger::Fate,
    world::{Site, World},
};

const MAX_SESSION_RUNS: usize = 250_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Session {
    /// By link: what leaves an input queue at the commit, and not before.
    consumed: Vec<(usize, Amount)>,
    /// By link: what goes back to its input queue.
    returned: Vec<(usize, Run)>,
    /// By link: what built-in retry sends back, which still counts as the connection's Out.
    retried: Vec<(usize, Amount)>,
    outputs: Vec<(usize, Run)>,
    /// With when each arrived, for latency.
    fates: Vec<(Fate, Amount, u64)>,
    pub work: Work,
    /// How long the latest trigger takes.
    pub busy: u64,
    pub yield_for: u64,
    pub yield_reason: Option<Activity>,
    /// A signal and how much to add to it.
    pub notifies: Option<(usize, u64)>,
    /// A port has the gate of this group.
    pub claim: Option<usize>,
}

#[inline(always)]
fn add(list: &mut Vec<(usize, Amount)>, link: usize, amount: Amount) {
    match list.last_mut() {
        Some((last, sum)) if *last == link => *sum += amount,
        _ => list.push((link, amount)),
    }
}

impl Session {
    /// A FlowFile read from `link` has been dealt with.
    #[inline(always)]
    pub fn consume(&mut self, site: Site, link: usize, run: &mut Run) {
        let amount = run.amount();
        add(&mut self.consumed, link, amount);
        self.work.input += amount;
        if site.step.content.reads {
            self.work.bytes_read = self.work.bytes_read.wrapping_add(amount.bytes);
        }
        run.traits.retries = 0;
    }

    #[inline(always)]
    pub fn write(&mut self, site: Site, run: &Run) {
        if site.step.content.writes {
            self.work.bytes_written = self.work.bytes_written.wrapping_add(run.amount().bytes);
        }
    }

    pub fn record(&mut self, fate: Fate, run: &Run) {
        let arrived = run.traits.arrived();
        match self.fates.last_mut() {
            Some((last, sum, then)) if (*last, *then) == (fate, arrived) => *sum += run.amount(),
            _ => self.fates.push((fate, run.amount(), arrived)),
        }
    }

    /// Transfers to a relationship: to every one of its connections, or else out of the flow.
    #[inline(always)]
    pub fn send(&mut self, site: Site, outlet: usize, run: &Run) {
        let outlet = &site.step.outlets[outlet];
        let Some((&first, others)) = outlet.links.split_first() else {
            return self.record(outlet.fate, run);
        };
        self.output(first, run);
        for &link in others {
            let clone = Run {
                key: run.key ^ site.plan.links[link].dice.key(0) & !0xffff_ffff,
                ..*run
            };
            self.record(Fate::Derived, &clone);
            self.output(link, &clone);
        }
    }

    #[inline(always)]
    pub fn output(&mut self, link: usize, run: &Run) {
        self.work.output += run.amount();
        append(&mut self.outputs, link, run);
    }

    /// Consumes a FlowFile and sends it on as it is, unless the relationship is retried.
    pub fn forward(&mut self, site: Site, link: usize, mut run: Run, outlet: usize) {
        if !(site.step.outlets[outlet].retried && self.retry(site, link, run)) {
            self.consume(site, link, &mut run);
            self.send(site, outlet, &run);
        }
    }

    /// Sends a FlowFile back for another attempt, if it has any left.
    pub fn retry(&mut self, site: Site, link: usize, mut run: Run) -> bool {
        let (step, retries) = (site.step, run.traits.retries);
        if u64::from(retries) >= step.retry_attempts {
            return false;
        }
        let back_off = |base: u64| {
            base.saturating_mul(1 << retries.min(62))
                .min(step.max_backoff)
        };
        let penalty = match step.backoff {
            Backoff::Penalize => back_off(step.penalty),
            Backoff::Yield => {
                self.yield_for = self.yield_for.max(back_off(step.yield_duration));
                0
            }
        };
        run.traits.retries = retries.saturating_add(1);
        add(&mut self.retried, link, run.amount());
        self.roll_back(link, run, penalty);
        true
    }

    pub fn roll_back(&mut self, link: usize, mut run: Run, penalty: u64) {
        run.traits.penalty = penalty;
        run.traits.pass = run.traits.pass.wrapping_add(1);
        append(&mut self.returned, link, &run);
    }

    /// The link that it has filled past what can be simulated, over a long Run Duration.
    pub fn overflowed(&self) -> Option<usize> {
        self.outputs.get(MAX_SESSION_RUNS).map(|output| output.0)
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + (self.outputs.len() + self.returned.len()) * size_of::<(usize, Run)>()
    }
}

impl World {
    /// Publishes a session all at once, however full the queues are, and clears it.
    #[inline(always)]
    pub fn commit(&mut self, site: Site, session: &mut Session) {
        let plan = site.plan;
        if self.units[site.unit].spinners > 0 {
            self.rouse(plan, site.unit);
        }
        for &(link, amount) in &session.consumed {
            let at = site.place(link);
            self.shrink(plan, at, amount);
            self.queues[at.index].meter.counted.output += amount;
        }
        session.consumed.clear();

        // Whether a batch is swapped depends on its whole size.
        for (link, run) in session.outputs.iter().skip(1) {
            self.queues[site.queue(*link)].arriving += run.count;
            // Each further run is work too, and counting it keeps a slice of the run short.
            self.effort += 1;
        }
        for (place, (link, run)) in session.outputs.iter_mut().enumerate() {
            if place > 0 {
                self.queues[site.queue(*link)].arriving -= run.count;
            }
            self.enqueue(site, *link, run);
        }
        session.outputs.clear();

        for &(fate, amount, arrived) in &session.fates {
            self.ledger.book(fate, amount);
            if fate == Fate::Delivered {
                self.ledger.book_latency(self.now - arrived, amount.count);
            }
        }
        session.fates.clear();
        self.book(site.unit, std::mem::take(&mut session.work));

        let plain = session.returned.is_empty() && session.yield_for == 0;
        if !plain || session.notifies.is_some() || session.claim.is_some() {
            self.commit_the_rest(site, session);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, site: Site, link: usize, run: &mut Run) {
        let at = site.place(link);
        self.start_penalty(run);
        run.traits.enqueued = if at.link.stamps_time { self.now } else { 0 };
        run.traits.pass = run.traits.pass.wrapping_add(at.link.closes_loop.into());

        let amount = run.amount();
        self.grow(site.plan, at, amount);
        let queue = &mut self.queues[at.index];
        queue.meter.counted.input += amount;
        let batch = run.count + queue.arriving;
        match at.link.balance {
            LoadBalance::None => self.offer(site.plan, at, run, batch),
            _ => self.balance(site.plan, at, *run),
        }
    }

    #[inline]
    fn start_penalty(&self, run: &mut Run) {
        if run.traits.penalty > 0 {
            run.traits.penalty = run.traits.penalty.saturating_add(self.now);
        }
    }

    #[inline(never)]
    fn commit_the_rest(&mut self, site: Site, session: &mut Session) {
        let plan = site.plan;
        for (link, amount) in session.retried.drain(..) {
            self.touch(site.place(link)).meter.counted.output += amount;
        }
        for (link, mut run) in session.returned.drain(..) {
            self.start_penalty(&mut run);
            self.offer(plan, site.place(link), &run, run.count);
        }
        if session.yield_for > 0 {
            self.yield_for(
                site,
                std::mem::take(&mut session.yield_for),
                session.yield_reason.take(),
            );
        }
        if let Some((signal, count)) = session.notifies.take() {
            self.notify(plan, signal, count);
        }
        if let Some(group) = session.claim.take() {
            self.release_gate(site, group);
        }
    }
}
