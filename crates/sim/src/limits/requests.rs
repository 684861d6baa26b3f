//! Requests that HandleHttpRequest has let in and nothing has answered (`StandardHttpContextMap`).
//!
//! A request is known by when it came in, which is the lineage start of all that is made of it.

use std::collections::VecDeque;

use crate::{
    FOREVER, SECOND, Time,
    flowfiles::Batch,
    plan::Limit,
    world::{Site, World},
};

/// The map looks for expired requests this often, or twice within its expiration if that is short.
const CLEANUP_PERIOD: u64 = 5 * SECOND;

/// How many came in at each moment, oldest first.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Requests(VecDeque<(Time, u32)>);

impl Requests {
    pub fn memory(&self) -> usize {
        self.0.len() * size_of::<(Time, u32)>()
    }
}

/// The first cleanup that finds a request expired.
fn expiry(limit: &Limit, registered: Time) -> Time {
    match limit.max_wait {
        FOREVER => Time::NEVER,
        expiration => {
            (registered + expiration).next_multiple((expiration / 2).clamp(1, CLEANUP_PERIOD))
        }
    }
}

impl World {
    /// How many of `count` new requests a listener lets in. The callers of the rest get 503.
    pub fn register_requests(&mut self, site: Site, limit: usize, count: u64) -> u64 {
        let (now, state) = (self.now, site.plan.limit_state(limit, site.node));
        let it = &mut self.limits[state];
        let slots = it.count_until(now);
        let admitted = count.min(slots.capacity.saturating_sub(slots.used).into());
        slots.used += admitted as u32;
        it.refused += count - admitted;
        if admitted > 0 {
            let earlier = it.requests.0.pop_back_if(|last| last.0 == now);
            it.requests
                .0
                .push_back((now, earlier.map_or(0, |it| it.1) + admitted as u32));
            self.set_deadline(state, expiry(&site.plan.limits[limit], now));
        }
        admitted
    }

    /// How many of a batch still have a caller on this node, who is now answered.
    pub fn answer_requests(&mut self, site: Site, limit: usize, batch: &Batch) -> u64 {
        let it = &mut self.limits[site.plan.limit_state(limit, site.node)];
        let requests = &mut it.requests.0;
        let Ok(at) = requests.binary_search_by_key(&batch.traits.lineage, |it| it.0) else {
            return 0;
        };
        let answered = batch.count.min(requests[at].1.into());
        requests[at].1 -= answered as u32;
        if requests[at].1 == 0 {
            requests.remove(at);
        }
        it.count_until(self.now).used -= answered as u32;
        it.served += answered;
        answered
    }

    pub(super) fn expire_requests(&mut self, limit: &Limit, state: usize) {
        let (now, it) = (self.now, &mut self.limits[state]);
        while let Some((_, count)) = it.requests.0.pop_front_if(|it| expiry(limit, it.0) <= now) {
            it.count_until(now).used -= count;
            it.timed_out += u64::from(count);
        }
        if let Some(&(oldest, _)) = it.requests.0.front() {
            self.set_deadline(state, expiry(limit, oldest));
        }
    }
}
