//! ControlRate (`ControlRate.Throttle`, `TimedBuffer`).

use std::collections::VecDeque;

use crate::{
    Activity, MILLISECOND, Time,
    draw::Purpose,
    flowfiles::Batch,
    plan::{Component, Throttle},
    session::Session,
    world::{Site, World},
};

const BATCH: u64 = 1_000;

/// A wake-up this soon after a bin leaves the window may miss it on NiFi's millisecond clock.
const TIE: u64 = 2 * MILLISECOND;

/// What has passed in the last Time Duration, by one measure.
#[derive(Clone, Debug, Default, Hash)]
struct Window {
    /// For each second: when it last let something pass, and how much in all.
    bins: VecDeque<(Time, u64)>,
    sum: u64,
    /// How long it will stay shut for an excess, once it has room again.
    owed: u64,
    shut_until: Time,
}

/// The windows of one value of the Grouping Attribute.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Windows {
    count: Window,
    bytes: Window,
}

/// Each yield ends a little late, so a tie is missed less often the more yields led up to it: six times
/// in ten after one, half the time after two and never after five, as measured on NiFi.
fn misses_tie(component: &Component, throttle: &Throttle, passed_at: Time) -> bool {
    let yields = throttle.duration as f64 / component.yield_duration as f64;
    component
        .draws
        .uniform(Purpose::Tie, passed_at.whole_secs())
        < ((5.0 - yields) / 6.0).min(0.6)
}

impl Window {
    /// How many FlowFiles of this weight may pass. The one that crosses the limit still does.
    fn room(
        &mut self,
        component: &Component,
        throttle: &Throttle,
        now: Time,
        max: u64,
        weight: u64,
    ) -> u64 {
        let has_left =
            |&mut (time, _): &mut (Time, u64)| match (now - time).checked_sub(throttle.duration) {
                None => false,
                Some(late) => late >= TIE || !misses_tie(component, throttle, time),
            };
        while let Some((_, passed)) = self.bins.pop_front_if(has_left) {
            self.sum -= passed;
        }
        if self.shut_until > now || self.sum >= max.max(1) {
            return 0;
        }
        if self.owed > 0 {
            self.shut_until = now + std::mem::take(&mut self.owed);
            return 0;
        }
        if weight == 0 {
            u64::MAX
        } else {
            (max.max(1) - self.sum).div_ceil(weight)
        }
    }

    fn add(&mut self, throttle: &Throttle, now: Time, max: u64, passed: u64) {
        let earlier = self
            .bins
            .pop_back_if(|bin| bin.0.whole_secs() == now.whole_secs())
            .map_or(0, |bin| bin.1);
        self.bins.push_back((now, earlier + passed));
        self.sum += passed;
        let excess = (earlier + passed).saturating_sub(max);
        self.owed = (throttle.duration as f64 * excess as f64 / max.max(1) as f64) as u64;
    }
}

impl World {
    /// How many of a batch pass, up to `most`. They are counted against the rate.
    fn admit(&mut self, site: Site, throttle: &Throttle, batch: &Batch, most: u64) -> u64 {
        let group = if throttle.grouped {
            usize::from(batch.traits.group)
        } else {
            0
        };
        let all = &mut self.units[site.unit].state.throttles;
        if all.len() <= group {
            all.resize(group + 1, Windows::default());
        }
        let Windows { count, bytes } = &mut all[group];
        let weight = if throttle.by_records {
            batch.traits.records.max(1).into()
        } else {
            1
        };
        let mut limits = [
            throttle
                .max_bytes
                .map(|max| (bytes, max, batch.traits.size)),
            throttle.max_count.map(|max| (count, max, weight)),
        ];

        let mut passing = batch.count.min(most);
        for (window, max, weight) in limits.iter_mut().flatten() {
            passing = passing.min(window.room(site.component, throttle, self.now, *max, *weight));
        }
        for (window, max, weight) in limits.iter_mut().flatten().filter(|_| passing > 0) {
            window.add(throttle, self.now, *max, passing * *weight);
        }
        passing
    }

    pub(super) fn control_rate(&mut self, site: Site, session: &mut Session, throttle: &Throttle) {
        match throttle.exceeded {
            Some(exceeded) => self.route_excess(site, session, throttle, exceeded),
            None => self.hold_excess(site, session, throttle),
        }
    }

    fn route_excess(
        &mut self,
        site: Site,
        session: &mut Session,
        throttle: &Throttle,
        exceeded: usize,
    ) {
        let mut reading = self.start_reading(site, BATCH);
        while let Some((connection, mut batch)) = self.read(site, &mut reading) {
            session.spend(site.component, &batch);
            let passing = batch.take(self.admit(site, throttle, &batch, BATCH));
            for (part, relationship) in [(passing, site.component.routes[0].0), (batch, exceeded)] {
                if part.count > 0 {
                    session.forward(site, connection, part, relationship);
                }
            }
        }
    }

    fn hold_excess(&mut self, site: Site, session: &mut Session, throttle: &Throttle) {
        let mut left = BATCH;
        for _ in 0..self.pollable(site).len() {
            let Some(connection) = self.choose_input(site, false) else {
                break;
            };
            // With groups, the read looks past those whose throttle is shut.
            let at = site.place(connection);
            let mut place = 0;
            while left > 0
                && let Some(&next) = self.queues[at.index].waiting.ready(place)
            {
                let passing = self.admit(site, throttle, &next, left);
                if passing > 0 {
                    let batch = self.queues[at.index].waiting.take(place, passing);
                    session.spend(site.component, &batch);
                    session.forward(site, connection, batch, site.component.routes[0].0);
                    left -= passing;
                } else if throttle.grouped {
                    place += 1;
                } else {
                    break;
                }
            }
            self.effort += place as u64;
            if left < BATCH {
                return;
            }
        }
        session.yield_for = site.component.yield_duration;
        session.yield_reason = Some(Activity::Throttled);
    }
}
