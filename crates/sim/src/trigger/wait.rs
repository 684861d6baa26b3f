//! Wait and Notify. A signal is one counter for the whole cluster.

use crate::{
    Activity, Time,
    flowfiles::Batch,
    plan::{Plan, Wait},
    session::Session,
    sleep::{Idle, Poll},
    world::{Site, World},
};

impl Wait {
    fn needs(&self, batch: &Batch) -> u64 {
        self.target.unwrap_or(batch.traits.fragments.into()).max(1)
    }

    /// The first moment at which a FlowFile that has begun to wait has waited too long.
    fn deadline(&self, batch: &Batch) -> Time {
        Time::from_secs(batch.traits.waiting_since.into()) + self.expiration + 1
    }
}

impl World {
    /// Where FlowFiles are kept in their queue, NiFi looks at the same one over and over.
    pub(super) fn wait_idles(&mut self, site: Site, wait: &Wait) -> Option<Idle> {
        let signals = self.signals[wait.signal.filter(|_| wait.wait.is_none())?];
        let mut until = Time::NEVER;
        for &connection in self.pollable(site) {
            let at = site.place(connection);
            let waiting = &mut self.queues[at.index].waiting;
            if let Some(head) = waiting.head(self.now, at.connection) {
                let fresh =
                    head.traits.waiting_since == 0 || at.connection.has_expired(head, self.now);
                if fresh || signals >= wait.needs(head) || self.now >= wait.deadline(head) {
                    return None;
                }
                until = until
                    .min(wait.deadline(head))
                    .min(at.connection.expires_at(head));
            }
            until = until.min(waiting.penalized_until());
        }
        Some(Idle::new(Poll::Listen, (Activity::WaitingForSignal, until)))
    }

    pub(super) fn wait(
        &mut self,
        site: Site,
        session: &mut Session,
        connection: usize,
        mut batch: Batch,
        wait: &Wait,
    ) {
        session.spend(site.component, &batch);
        let waited = std::mem::take(&mut batch.traits.waiting_since);
        let released = match wait.signal {
            None => batch.take(u64::MAX),
            Some(signal) => {
                let released = batch.take(self.signals[signal] / wait.needs(&batch));
                self.signals[signal] -= released.count * wait.needs(&batch);
                released
            }
        };
        if released.count > 0 {
            session.forward(site, connection, released, wait.success);
        }
        if batch.count == 0 {
            return;
        }

        let first_seen = u32::try_from(self.now.whole_secs() + 1).unwrap_or(u32::MAX);
        batch.traits.waiting_since = if waited == 0 { first_seen } else { waited };
        if self.now >= wait.deadline(&batch) {
            batch.traits.waiting_since = 0;
            return session.forward(site, connection, batch, wait.expired);
        }
        match wait.wait {
            Some(relationship) => session.forward(site, connection, batch, relationship),
            None => session.roll_back(connection, batch, 0),
        }
    }

    pub fn notify(&mut self, plan: &Plan, signal: usize, count: u64) {
        self.signals[signal] += count;
        for node in 0..self.nodes.len() {
            for &component in &plan.signals[signal] {
                self.wake_sleepers(plan, plan.unit(node, component));
            }
        }
    }
}
