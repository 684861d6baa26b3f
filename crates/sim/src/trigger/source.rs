//! Sources: those that make FlowFiles on every trigger, and those that read what arrived outside.

use headroom_flow::{Spread, types::Overflow};

use super::process::drawn_size;
use crate::{
    Activity, MILLISECOND, Time,
    draw::Purpose,
    flowfiles::{Batch, Traits},
    identity::Identity,
    ledger::Fate,
    plan::{Behaviour, Plan, Source},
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
            // A listener goes on filling a FlowFile for as long as messages keep coming.
            let fills = source.waits_for_more
                && !site.component.is_scheduled()
                && waiting < site.component.batch_size.min(outside.buffer());
            return match outside.pauses_at() {
                _ if waiting == 0 => starved(outside.quiet_until()),
                pause if fills && self.now < pause => starved(pause.min(outside.quiet_until())),
                _ => None,
            };
        };

        let state = &mut self.units[site.unit].state;
        let next_listing = state.listed_at.map_or(Time::ZERO, |time| time + interval);
        if state.listed < FEW_NAMES && self.now >= next_listing {
            // A trigger that a full disk keeps from running lists nothing.
            if waiting > 0 && self.nodes[site.node].queued.bytes >= site.plan.content_disk {
                return None;
            }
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

    /// An HTTP listener answers 503 while it is stopped or back pressure holds it. The cluster shares
    /// one stream of requests, which any node that can will take.
    pub fn open_or_close_listener(&mut self, plan: &Plan, component: usize) {
        if let Behaviour::Source(Source {
            outside: Some((outside, _)),
            overflow: Overflow::Refuse,
            ..
        }) = plan.components[component].behaviour
        {
            let runner = plan.components[component].runner.unwrap_or(component);
            let mut units = (0..self.nodes.len()).map(|node| &self.units[plan.unit(node, runner)]);
            let open =
                units.any(|unit| unit.running && (unit.full_outputs == 0 || runner != component));
            self.effort += self.outsides[outside].set_open(self.now, open);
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
        // A source numbers all that it makes. A query's results are the parts of that query instead.
        let batch = |stream: u64, index: u64, count: u64, traits: Traits| {
            let key = stream + index;
            let mut batch = Batch { key, count, traits };
            batch.traits.identity = Identity::numbered(stream as u32, stream, 0);
            if component.content.records_per_part > 0 {
                batch.traits.identity =
                    component
                        .content
                        .identity_of_parts(batch.serial(), key, count);
            }
            batch
        };
        let state = &mut self.units[site.unit].state;
        let Some((outside, _)) = source.outside else {
            let count = ((component.batch_size.saturating_mul(portions)) as f64 * source.burst
                + 0.5) as u64;
            let stream = component.draws.key(site.node as u64);
            let made = batch(
                stream,
                state.counter % (1 << 60),
                count.min(1 << 60),
                traits,
            );
            state.counter = state.counter.wrapping_add(count);
            return session.create(site, source, made, 1);
        };

        let listed = source.polling_interval.map(|_| state.listed);
        let most = component.batch_size.min(listed.unwrap_or(u64::MAX));
        let stream = component.draws.key(0);
        let (mut taken, mut first) = (0, None);
        while let Some(mut arrived) = self.outsides[outside].take(self.now, most - taken) {
            taken += arrived.count;
            if let Some(limit) = component.requests {
                let admitted = self.register_requests(site, limit, arrived.count);
                self.outsides[outside].refuse(arrived.count - admitted);
                arrived.count = admitted;
            }
            let lag_millis =
                u32::try_from((self.now - arrived.time) / MILLISECOND).unwrap_or(u32::MAX);
            let traits = Traits {
                lag_millis,
                ..traits
            };
            let index = arrived.index.wrapping_mul(portions) % (1 << 62);
            let made = batch(
                stream,
                index,
                arrived.count.saturating_mul(portions),
                traits,
            );
            if source.joins {
                first = first.or(Some(made));
            } else {
                session.create(site, source, made, 1);
            }
        }
        if let Some(first) = first {
            // A FlowFile holds the messages of one partition.
            let mut key = first.key;
            for left in (1..=component.partitions_each(self.nodes.len()).min(taken)).rev() {
                let messages = (taken - (key - first.key)).div_ceil(left);
                session.create(
                    site,
                    source,
                    Batch {
                        key,
                        count: 1,
                        ..first
                    },
                    messages,
                );
                key += messages;
            }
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
    /// Each FlowFile of the batch holds so many `messages`.
    fn create(&mut self, site: Site, source: &Source, batch: Batch, messages: u64) {
        let component = site.component;
        let alike = component.content.size_spread == Spread::Fixed
            && source.groups <= 1
            && (source.urgent_share == 0.0 || source.urgent_share == 1.0)
            && !component.draws_routes();
        let mut create = |mut batch: Batch| {
            batch.traits.size = drawn_size(component, &batch).saturating_mul(messages);
            if messages > 1 {
                let records = messages.saturating_mul(batch.traits.records.max(1).into());
                batch.traits.records = u32::try_from(records).unwrap_or(u32::MAX);
            }
            component.draw_group(&mut batch, source.groups);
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
