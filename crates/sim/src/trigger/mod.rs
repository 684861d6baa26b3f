//! What one trigger of each behaviour does.

mod attributes;
mod bins;
mod distribute;
mod merge;
mod order;
mod port;
mod process;
mod read;
mod source;
mod throttle;
mod wait;

pub(crate) use bins::Bins;
pub(crate) use port::GateState;

use serde::{Deserialize, Serialize};

use crate::{
    Activity, Time,
    flowfiles::Batch,
    plan::Behaviour,
    session::Session,
    sleep::{Idle, Poll},
    stateless::StatelessState,
    world::{Site, World},
};

/// What a unit remembers between triggers.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct ProcessorState {
    /// FlowFiles made, the place in a rotation, or the key of the FlowFile that is bad.
    counter: u64,
    /// GetFile: the names in hand, and when it last listed.
    listed: u64,
    listed_at: Option<Time>,
    #[serde(skip)]
    throttles: Vec<throttle::Windows>,
    #[serde(skip)]
    pub merge: Option<Box<merge::MergeState>>,
    #[serde(skip)]
    pub wait: Option<Box<wait::WaitState>>,
    #[serde(skip)]
    pub order: Option<Box<order::OrderState>>,
    #[serde(skip)]
    pub stateless: Option<Box<StatelessState>>,
}

impl ProcessorState {
    /// Whether a batch begins with the first FlowFile that was asked about.
    fn is_first(counter: &mut u64, batch: &Batch) -> bool {
        if *counter == 0 {
            *counter = batch.key;
        }
        *counter == batch.key
    }

    /// Whether it is all there when it is serialised.
    pub fn is_plain(&self) -> bool {
        self.throttles.is_empty()
            && self.merge.is_none()
            && self.wait.is_none()
            && self.order.is_none()
            && self.stateless.is_none()
    }

    pub fn bins(&self) -> Option<&Bins> {
        self.merge.as_ref().map(|it| &it.bins)
    }

    /// Its settings may have changed.
    pub fn adopt(&mut self, behaviour: &Behaviour) {
        if let (Some(state), Behaviour::Merge(merge)) = (&mut self.merge, behaviour) {
            state.bins.reconsider(merge);
        }
    }

    pub fn memory(&self) -> usize {
        self.bins().map_or(0, Bins::memory)
            + self.wait.as_ref().map_or(0, |it| it.memory())
            + self.order.as_ref().map_or(0, |it| it.memory())
            + self.stateless.as_ref().map_or(0, |it| it.memory())
    }
}

impl World {
    /// What a processor does when it has stopped (`@OnStopped`).
    #[inline(never)]
    pub fn let_go(&mut self, site: Site) {
        self.release_bins(site);
        self.forgive_signals(site);
    }

    /// Whether a trigger that has passed NiFi's checks would come to nothing.
    #[inline(never)]
    pub fn finds_nothing(&mut self, site: Site) -> Option<Idle> {
        match &site.component.behaviour {
            Behaviour::Source(source) => return self.source_idles(site, source),
            Behaviour::Merge(merge) => return self.merge_idles(site, merge),
            Behaviour::Handover { kind, group } => return self.gate_holds(site, *kind, *group),
            Behaviour::Stateless(group) => return self.stateless_idles(site, group),
            _ => {}
        }
        // A full self-loop hides the other inputs, although they count as work.
        let inputs = self.pollable(site);
        if !self.has_readable(site, inputs) {
            let (activity, until) = self.why_unreadable(site, inputs);
            let activity = if activity == Activity::Starved {
                Activity::Held
            } else {
                activity
            };
            return Some(Idle::new(Poll::Spin, (activity, until)));
        }
        match &site.component.behaviour {
            Behaviour::DistributeLoad(strategy, rotation) => {
                self.distribution_idles(site, *strategy, rotation)
            }
            Behaviour::Wait(wait) => self.wait_idles(site, wait),
            _ => None,
        }
    }

    /// Fills the session. Returns false if the task first has to wait for a limit.
    #[inline(always)]
    pub fn trigger(&mut self, site: Site, task: usize, session: &mut Session) -> bool {
        if site.component.passes_through {
            self.pass_on(site, session, site.component.batch_size);
        } else if site.component.needs.is_empty() {
            self.trigger_other(site.copied(), task, session);
        } else {
            return self.trigger_with_limits(site.copied(), task, session);
        }
        true
    }

    #[inline(never)]
    fn trigger_with_limits(&mut self, site: Site, task: usize, session: &mut Session) -> bool {
        if !matches!(site.component.behaviour, Behaviour::Source(_)) {
            let mut reading = self.start_reading(site, site.component.batch_size);
            session
                .call
                .taken
                .extend(std::iter::from_fn(|| self.read(site, &mut reading)));
            // All that it found had expired.
            if session.call.taken.is_empty() {
                return true;
            }
        }
        let acquired = self.acquire(site, task, session);
        if acquired {
            self.work_on_taken(site, session);
        }
        acquired
    }

    /// The rest of a trigger, once it has its limits.
    pub fn work_on_taken(&mut self, site: Site, session: &mut Session) {
        if let Behaviour::Source(source) = &site.component.behaviour {
            // More may have come while it waited.
            if let Some((outside, _)) = source.outside {
                self.effort += self.outsides[outside].catch_up(self.now);
            }
            self.produce(site, session, source);
        }
        let mut taken = std::mem::take(&mut session.call.taken);
        for (connection, batch) in taken.drain(..) {
            self.handle(site, session, connection, batch);
        }
        session.call.taken = taken;
        self.note_session(site, session);
    }

    #[inline(never)]
    fn trigger_other(&mut self, site: Site, task: usize, session: &mut Session) {
        match &site.component.behaviour {
            Behaviour::Source(source) => self.produce(site, session, source),
            Behaviour::Handover { kind, group } => self.hand_over(site, session, *kind, *group),
            Behaviour::Merge(merge) => self.merge(site, session, merge),
            Behaviour::ControlRate(throttle) => self.control_rate(site, session, throttle),
            Behaviour::Stateless(_) => self.begin_transaction(site, task),
            Behaviour::Wait(wait) if !site.component.outage => self.wait(site, task, session, wait),
            Behaviour::EnforceOrder(order) if !site.component.outage => {
                self.enforce_order(site, session, order)
            }
            _ => {
                let mut reading = self.start_reading(site, site.component.batch_size);
                while let Some((connection, batch)) = self.read(site, &mut reading) {
                    self.handle(site, session, connection, batch);
                }
            }
        }
        self.note_session(site, session);
    }
}
