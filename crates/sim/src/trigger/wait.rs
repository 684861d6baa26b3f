//! Wait and Notify.
//!
//! A trigger of Wait looks at one signal: that of the first FlowFile whose signal has no penalty. So
//! without a Wait Penalty Duration, a first FlowFile that is never signalled blocks all behind it.

use std::collections::{BTreeMap, VecDeque};

use super::ProcessorState;
use crate::{
    Activity, Time, WaitStatus,
    flowfiles::Batch,
    plan::{Behaviour, Notify, Wait},
    session::Session,
    sleep::{Idle, Poll},
    world::{Site, World},
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct WaitState {
    /// Signals that released nothing, with when they may be looked at again.
    penalties: BTreeMap<u32, Time>,
    /// The same, earliest first.
    endings: VecDeque<(Time, u32)>,
    pub status: WaitStatus,
}

impl WaitState {
    fn penalize(&mut self, now: Time, identifier: u32, duration: u64) {
        while let Some((end, ended)) = self.endings.pop_front_if(|(end, _)| *end <= now) {
            if self.penalties.get(&ended) == Some(&end) {
                self.penalties.remove(&ended);
            }
        }
        self.penalties.insert(identifier, now + duration);
        self.endings.push_back((now + duration, identifier));
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + 2 * self.endings.len() * size_of::<(Time, u32)>()
    }
}

impl Batch {
    /// Notes that it waits from now on, unless it already does, and says whether that is longer than `limit`.
    pub(super) fn has_waited(&mut self, now: Time, limit: u64) -> bool {
        let since = &mut self.traits.waiting_since;
        if *since == 0 {
            *since = u32::try_from(now.whole_secs() + 1).unwrap_or(u32::MAX);
        }
        now > Time::from_secs((*since).into()) + limit
    }
}

impl Wait {
    /// The Target Signal Count for the first FlowFile of a batch.
    pub fn target_for(&self, batch: &Batch) -> u64 {
        self.target
            .unwrap_or(batch.traits.identity.fragments.into())
            .max(1)
    }
}

impl World {
    /// Passes over the FlowFiles at the head of a queue whose signals have a penalty, and says whether
    /// another is left.
    fn reaches_a_signal(&mut self, site: Site, connection: usize, wait: &Wait) -> bool {
        let at = site.place(connection);
        self.queues[at.index]
            .waiting
            .recall(self.now, at.connection);
        while self.live_head(site, at).is_some() {
            let waiting = &mut self.queues[at.index].waiting;
            let (Some(head), Some(state)) = (waiting.ready(0), &self.units[site.unit].state.wait)
            else {
                return true;
            };
            match state.penalties.get(&head.value_of(wait.identifier)) {
                Some(&end) if end > self.now => waiting.pass_over(head.alike(wait.identifier), end),
                _ => return true,
            }
            self.effort += 1;
        }
        false
    }

    pub(super) fn wait_idles(&mut self, site: Site, wait: &Wait) -> Option<Idle> {
        let mut until = Time::NEVER;
        for &connection in self.pollable(site) {
            if self.reaches_a_signal(site, connection, wait) {
                return None;
            }
            let waiting = &self.queues[site.queue(connection)].waiting;
            until = until
                .min(waiting.penalized_until())
                .min(waiting.passed_over_until());
        }
        // With nothing passed over, all that was ready has just expired, and the trigger finds that out.
        (until != Time::NEVER && self.has_readable(site, self.pollable(site)))
            .then(|| Idle::new(Poll::Spin, (Activity::WaitingForSignal, until)))
    }

    /// Up to Wait Buffer Count FlowFiles of one signal, and their connection.
    fn read_one_signal(&mut self, site: Site, wait: &Wait) -> Option<(usize, Vec<Batch>)> {
        for &connection in self.pollable(site) {
            self.reaches_a_signal(site, connection, wait);
        }
        let connection = self.choose_input(site, false)?;
        let waiting = &mut self.queues[site.queue(connection)].waiting;
        let first = *waiting.ready(0)?;
        let (mut taken, mut left, mut place) = (Vec::new(), site.component.batch_size, 0);
        while left > 0
            && let Some(next) = waiting.ready(place)
        {
            if next.value_of(wait.identifier) != first.value_of(wait.identifier) {
                place += 1;
                continue;
            }
            let batch = waiting.take(place, next.alike(wait.identifier).min(left));
            left = if first.differs_by(wait.identifier) {
                0
            } else {
                left - batch.count
            };
            taken.push(batch);
        }
        self.effort += place as u64;
        Some((connection, taken))
    }

    pub(super) fn wait(&mut self, site: Site, task: usize, session: &mut Session, wait: &Wait) {
        let Some((connection, taken)) = self.read_one_signal(site, wait) else {
            return;
        };
        let unit = &mut self.units[site.unit];
        let state = unit.state.wait.get_or_insert_default();
        let identifier = taken[0].value_of(wait.identifier);
        let (released_before, unreleased_before) = (state.status.released, state.status.unreleased);
        for mut batch in taken {
            session.spend(site.component, &batch);
            let mut leave = |mut batch: Batch, relationship, count: &mut u64| {
                batch.traits.waiting_since = 0;
                *count += batch.count;
                session.forward(site, connection, batch, relationship);
            };
            // A signal that came too late does not help.
            if batch.has_waited(self.now, wait.expiration) {
                leave(batch, wait.expired, &mut state.status.expired);
                continue;
            }
            let passing = match wait
                .signal
                .filter(|_| !batch.is_untraceable(wait.identifier))
            {
                _ if site.component.first_is_bad
                    && ProcessorState::is_first(&mut unit.state.counter, &batch) =>
                {
                    0
                }
                Some(signal) => self.signals[signal].release(
                    identifier,
                    wait.target_for(&batch),
                    wait.releasable,
                    batch.count,
                ),
                None => batch.count,
            };
            if passing > 0 {
                leave(
                    batch.take(passing),
                    wait.success,
                    &mut state.status.released,
                );
            }
            state.status.unreleased += batch.count;
            match wait.wait {
                _ if batch.count == 0 => {}
                Some(relationship) => session.forward(site, connection, batch, relationship),
                None => session.keep(site, self.now, connection, batch),
            }
        }

        let released = state.status.released > released_before;
        if let Some(penalty) = wait.penalty.filter(|_| !released) {
            state.penalize(self.now, identifier, penalty);
        }
        let in_vain = !released && state.status.unreleased > unreleased_before;
        unit.waits_for = in_vain.then_some(Activity::WaitingForSignal);
        unit.tasks[task].activity = unit.waits_for.unwrap_or(Activity::Working);
    }

    /// Stopping a Wait ends the penalties of its signals.
    pub(super) fn forgive_signals(&mut self, site: Site) {
        let Some(state) = &mut self.units[site.unit].state.wait else {
            return;
        };
        state.penalties.clear();
        state.endings.clear();
        for &connection in &site.component.inputs {
            let at = site.place(connection);
            self.queues[at.index]
                .waiting
                .recall(Time::NEVER, at.connection);
        }
    }

    /// At the commit of a Notify.
    pub fn notify(&mut self, site: Site, batch: Batch) {
        if let Behaviour::Notify(Notify {
            signal,
            identifier,
            delta,
        }) = site.component.behaviour
            && !batch.is_untraceable(identifier)
        {
            for alike in batch.by_value(identifier) {
                self.signals[signal].notify(
                    alike.value_of(identifier),
                    delta.saturating_mul(alike.count),
                );
                self.effort += 1;
            }
        }
    }
}
