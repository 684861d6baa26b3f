//! Sources: those that make FlowFiles on every trigger, and those that read what arrived outside.

use headroom_flow::Spread;

use super::process::drawn_size;
use crate::{
    Activity, MILLISECOND, Time,
    draw::Purpose,
    flowfiles::{Batch, Traits},
    ledger::Fate,
    plan::Source,
    session::Session,
    sleep::{Idle, Poll},
    world::{Site, World},
};

/// GetFile lists again once it has fewer names than this in hand.
const FEW_NAMES: u64 = 100;

impl World {
    pub(super) fn source_idles(&mut self, site: Site, source: &Source) -> Option<Idle> {
        let poll = if source.yields {
            Poll::Yield
        } else {
            Poll::Listen
        };
        let starved = |until| Some(Idle::new(poll, (Activity::Starved, until)));
        if site.component.outage || source.makes_nothing {
            return starved(Time::NEVER);
        }
        let outside = &mut self.outsides[source.outside.as_ref()?.0];
        self.effort += outside.catch_up(self.now);
        let waiting = outside.status.waiting;
        let Some(interval) = source.polling_interval else {
            return if waiting == 0 {
                starved(outside.quiet_until())
            } else {
                None
            };
        };

        let state = &mut self.units[site.unit].state;
        let next_listing = state.listed_at.map_or(Time::ZERO, |time| time + interval);
        if state.listed < FEW_NAMES && self.now >= next_listing {
            (state.listed, state.listed_at) = (waiting, Some(self.now));
        }
        // Another node may have taken what this one listed.
        state.listed = state.listed.min(waiting);
        match state.listed {
            0 if interval == 0 => starved(outside.quiet_until()),
            0 => {
                let why = if waiting > 0 {
                    Activity::WaitingForSchedule
                } else {
                    Activity::Starved
                };
                Some(Idle::new(
                    poll,
                    (why, state.listed_at.unwrap_or_default() + interval),
                ))
            }
            _ => None,
        }
    }

    pub(super) fn produce(&mut self, site: Site, session: &mut Session, source: &Source) {
        let component = site.component;
        let (portions, records) = component.content.portions(component.content.records);
        let traits = Traits {
            entry: self.now,
            lineage: self.now,
            size: component.content.size,
            records,
            ..Traits::default()
        };
        let state = &mut self.units[site.unit].state;
        let Some((outside, _)) = source.outside else {
            let count = ((component.batch_size.saturating_mul(portions)) as f64 * source.burst
                + 0.5) as u64;
            let key = component.draws.key(site.node as u64) + state.counter % (1 << 60);
            state.counter = state.counter.wrapping_add(count);
            return session.create(
                site,
                source,
                Batch {
                    key,
                    count: count.min(1 << 60),
                    traits,
                },
            );
        };

        let listed = source.polling_interval.map(|_| state.listed);
        let most = component.batch_size.min(listed.unwrap_or(u64::MAX));
        let mut taken = 0;
        while let Some(mut arrived) = self.outsides[outside].take(self.now, most - taken) {
            taken += arrived.count;
            let admitted = self.register_requests(site, arrived.count);
            self.outsides[outside].status.lost += arrived.count - admitted;
            arrived.count = admitted;
            let lag_millis =
                u32::try_from((self.now - arrived.time) / MILLISECOND).unwrap_or(u32::MAX);
            let key = component.draws.key(0) + arrived.index.wrapping_mul(portions) % (1 << 62);
            let count = arrived.count.saturating_mul(portions);
            session.create(
                site,
                source,
                Batch {
                    key,
                    count,
                    traits: Traits {
                        lag_millis,
                        ..traits
                    },
                },
            );
        }
        if let Some(listed) = listed {
            self.units[site.unit].state.listed = listed - taken;
        }
        if taken < most || !source.stops_when_full {
            session.busy = session.busy.max(source.linger);
        }
    }
}

impl Session {
    fn create(&mut self, site: Site, source: &Source, batch: Batch) {
        let component = site.component;
        let alike = component.content.size_spread == Spread::Fixed
            && source.groups <= 1
            && (source.urgent_share == 0.0 || source.urgent_share == 1.0)
            && !component.draws_routes();
        let mut create = |mut batch: Batch| {
            batch.traits.size = drawn_size(component, &batch);
            if source.groups > 1 {
                batch.traits.group =
                    (component.draws.bits(Purpose::Group, batch.key) % source.groups) as u16;
            }
            batch.traits.urgent =
                component.draws.uniform(Purpose::Priority, batch.key) < source.urgent_share;
            self.spend(component, &batch);
            self.write(site, &batch);
            self.record(Fate::Created, &batch);
            self.route(site, &batch);
        };
        if alike && batch.count > 0 {
            create(batch)
        } else {
            batch.pieces().for_each(create)
        }
    }
}
