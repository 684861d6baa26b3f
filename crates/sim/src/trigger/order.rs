//! EnforceOrder, for FlowFiles that are numbered where they were made or split.

use std::collections::BTreeMap;

use crate::{
    OrderStatus, SECOND, Time,
    draw::Purpose,
    flowfiles::Batch,
    plan::{Component, Order},
    session::Session,
    world::{Site, World},
};

/// NiFi's default Inactive Timeout, after which a sequence that has not moved is forgotten.
const INACTIVE_TIMEOUT: u64 = 30 * 60 * SECOND;
const FORGETTING_PERIOD: u64 = 60 * SECOND;

#[derive(Clone, Copy, Debug, Hash)]
struct Sequence {
    next: u32,
    moved: Time,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct OrderState {
    /// By the whole that they number.
    sequences: BTreeMap<u32, Sequence>,
    forgets_at: Time,
    pub status: OrderStatus,
}

impl OrderState {
    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.sequences.len() * size_of::<(u32, Sequence)>()
    }
}

/// How many FlowFiles of a batch come before the first that follows a missing number.
fn before_gap(component: &Component, order: &Order, batch: &Batch) -> u64 {
    let follows_gap = |&place: &u64| {
        let serial = batch.serial().wrapping_add(place as u32);
        component.draws.uniform(Purpose::Gap, serial.into()) < order.gap_share
    };
    let places = if order.gap_share > 0.0 {
        0..batch.count
    } else {
        0..0
    };
    places.into_iter().find(follows_gap).unwrap_or(batch.count)
}

impl World {
    pub(super) fn enforce_order(&mut self, site: Site, session: &mut Session, order: &Order) {
        let mut reading = self.start_reading(site, site.component.batch_size);
        let mut taken: Vec<_> = std::iter::from_fn(|| self.read(site, &mut reading)).collect();
        taken.sort_by_key(|(_, batch)| (batch.traits.identity.whole, batch.number()));
        self.effort += taken.len() as u64;

        let now = self.now;
        let state = self.units[site.unit].state.order.get_or_insert_default();
        for (connection, mut batch) in taken {
            session.spend(site.component, &batch);
            let timed_out = batch.has_waited(now, order.timeout);
            while batch.count > 0 {
                let status = &mut state.status;
                let (count, relationship, counter) = match batch.number() {
                    // A backlog has no numbers, so all of it waits behind the one that is missing.
                    None if site.component.first_is_bad => match timed_out {
                        true => (batch.count, order.overtook, &mut status.overtook),
                        false => (batch.count, order.wait, &mut status.sent_to_wait),
                    },
                    None => (batch.count, order.success, &mut status.in_order),
                    Some(number) => {
                        let fresh = Sequence {
                            next: 0,
                            moved: now,
                        };
                        let sequence = state
                            .sequences
                            .entry(batch.traits.identity.whole)
                            .or_insert(fresh);
                        let ahead = number.wrapping_sub(sequence.next) as i32;
                        let in_turn = if ahead == 0 {
                            before_gap(site.component, order, &batch)
                        } else {
                            0
                        };
                        let mut move_on = |count: u64| {
                            *sequence = Sequence {
                                next: number.wrapping_add(count as u32),
                                moved: now,
                            };
                            count
                        };
                        match ahead {
                            ..0 => (
                                ahead.unsigned_abs().into(),
                                order.skipped,
                                &mut status.skipped,
                            ),
                            _ if in_turn > 0 => {
                                (move_on(in_turn), order.success, &mut status.in_order)
                            }
                            _ if timed_out => (move_on(1), order.overtook, &mut status.overtook),
                            _ => (batch.count, order.wait, &mut status.sent_to_wait),
                        }
                    }
                };
                let mut part = batch.take(count);
                *counter += part.count;
                if relationship != order.wait {
                    part.traits.waiting_since = 0;
                }
                session.forward(site, connection, part, relationship);
            }
        }
        if now >= state.forgets_at {
            // NiFi refuses an Inactive Timeout that is not the longer.
            let limit = INACTIVE_TIMEOUT.max(order.timeout.saturating_add(FORGETTING_PERIOD));
            state.sequences.retain(|_, it| now - it.moved <= limit);
            state.forgets_at = now + FORGETTING_PERIOD;
        }
    }
}
