//! Processors that read FlowFiles and then transform, route, split, retry or fail them.

use headroom_flow::{Bytes, OnFailure, Spread};

use super::ProcessorState;
use crate::{
    Time,
    draw::Purpose,
    flowfiles::{Batch, Traits},
    identity::{Identity, UNCOUNTED},
    ledger::Fate,
    plan::{Behaviour, Component, Content},
    session::Session,
    world::{Site, World},
};

impl Session {
    /// Adds the time that a batch takes.
    #[inline(always)]
    pub(super) fn spend(&mut self, component: &Component, batch: &Batch) {
        let time = if batch.count == 1 {
            component.time_for_one(batch)
        } else {
            component.time_for_many(batch)
        };
        self.busy = self.busy.saturating_add(time);
    }

    /// Sends a batch where the shares say. One draw `u` picks the routes at `u`, `u + 1` and so on
    /// of the running sum of shares, so shares that sum to more than 1 make copies.
    pub(super) fn route(&mut self, site: Site, batch: &Batch) {
        for (copy, relationship) in routes_of(site.component, batch).enumerate() {
            if copy == 0 {
                self.send(site, relationship, batch);
            } else {
                let index = batch.key.wrapping_add((copy as u64) << 52);
                let clone = batch.with_key(site.component.draws.key(index));
                self.record(Fate::Copied, &clone);
                self.send(site, relationship, &clone);
            }
        }
    }

    #[inline(always)]
    fn pass(&mut self, site: Site, connection: usize, batch: Batch) {
        if batch.traits.retries > 0 {
            return self.pass_retried(site.copied(), connection, batch);
        }
        self.spend(site.component, &batch);
        self.count_in(site, connection, batch.amount());
        self.write(site, &batch);
        match site.component.only_output {
            Some(connection) => self.output(connection, &batch),
            None => self.send_on_route(site.copied(), &batch),
        }
    }

    /// Kept apart, since copying a batch just after writing to it is slow.
    #[cold]
    #[inline(never)]
    fn pass_retried(&mut self, site: Site, connection: usize, mut batch: Batch) {
        batch.traits.retries = 0;
        self.pass(site, connection, batch);
    }

    #[inline(never)]
    fn send_on_route(&mut self, site: Site, batch: &Batch) {
        self.send(site, site.component.routes[0].0, batch);
    }

    /// Fails or works on each FlowFile, as its draws say.
    fn process(&mut self, site: Site, now: Time, connection: usize, batch: Batch) {
        let component = site.component;
        let alike = !component.draws_routes()
            && (component.failure_rate == 0.0 || component.failure_rate == 1.0)
            && component.content.parts.is_none()
            && !component.content.replaces;
        let mut process = |batch: Batch| {
            if component.draws.uniform(
                Purpose::Failure,
                if component.failures_repeat {
                    batch.key
                } else {
                    batch.draw_index()
                },
            ) < component.failure_rate
            {
                self.spend(component, &batch);
                self.fail(site, connection, batch, component.on_failure);
            } else {
                self.succeed(site, now, connection, batch);
            }
        };
        if alike {
            process(batch)
        } else {
            batch.pieces().for_each(process)
        }
    }

    fn succeed(&mut self, site: Site, now: Time, connection: usize, mut batch: Batch) {
        let component = site.component;
        let product = product_of(component, now, &batch);
        self.spend(component, &worked_on(component, &batch, product.as_ref()));
        let routed = product.unwrap_or(batch);
        let retried = routes_of(component, &routed)
            .chain(component.original)
            .any(|it| component.relationships[it].retried);
        if retried && self.retry(site, connection, batch) {
            return;
        }

        self.consume(site, connection, &mut batch);
        let Some(mut product) = product else {
            self.write(site, &batch);
            return self.route(site, &batch);
        };
        product.traits.retries = 0;
        self.write(site, &product);
        let is_clone = component.content.unchanged && !component.content.writes;
        self.record(
            if is_clone {
                Fate::Copied
            } else {
                Fate::Derived
            },
            &product,
        );
        if product.count > 0 {
            self.route(site, &product);
        }
        if component.content.parts.is_some() {
            let original = &mut batch.traits.identity;
            original.fragments = product.traits.identity.fragments;
            (original.own_fragment, original.known) = (true, true);
        }
        match component.original {
            Some(original) => self.send(site, original, &batch),
            None => self.record(Fate::Replaced, &batch),
        }
    }

    /// Fails all that a task had taken when it gave up waiting, and returns how many that is.
    /// A source has taken nothing, and yields.
    pub fn time_out(&mut self, site: Site) -> u64 {
        let component = site.component;
        let mut failed = 0;
        for (connection, batch) in std::mem::take(&mut self.call.taken) {
            failed += batch.count;
            self.fail_to(
                site,
                connection,
                batch,
                component.on_failure,
                component.timed_out,
            );
        }
        if failed == 0 {
            self.yield_for = self.yield_for.max(component.yield_duration);
        }
        self.waits.timed_out += failed.max(1);
        failed.max(1)
    }

    fn fail(&mut self, site: Site, connection: usize, batch: Batch, how: OnFailure) {
        self.fail_to(site, connection, batch, how, site.component.failure);
    }

    fn fail_to(
        &mut self,
        site: Site,
        connection: usize,
        mut batch: Batch,
        how: OnFailure,
        failure: Option<usize>,
    ) {
        let component = site.component;
        let failure = failure.filter(|_| how.routes());
        if how.yields() {
            self.yield_for = self.yield_for.max(component.yield_duration);
        } else if how == OnFailure::Exception {
            self.yield_for = self.yield_for.max(site.plan.administrative_yield);
        }
        // One that has no relationship for its failures can only throw.
        let penalized = how.penalizes() || (how.routes() && failure.is_none());
        batch.traits.penalty = if penalized { component.penalty } else { 0 };
        self.threw |= failure.is_none() && how != OnFailure::Yield;
        match failure {
            Some(failure) => self.forward(site, connection, batch, failure),
            None => self.roll_back(connection, batch, batch.traits.penalty),
        }
    }

    fn duplicate(&mut self, site: Site, connection: usize, batch: Batch, copies: u64) {
        let relationship = site.component.routes[0].0;
        if site.component.relationships[relationship].retried && self.retry(site, connection, batch)
        {
            return;
        }
        let mut clones = Batch {
            key: site.component.draws.key(batch.draw_index()),
            count: batch.count * copies,
            ..batch
        };
        clones.traits.retries = 0;
        self.spend(site.component, &clones);
        self.record(Fate::Copied, &clones);
        self.send(site, relationship, &clones);
        self.forward(site, connection, batch, relationship);
    }
}

impl Component {
    #[inline(always)]
    fn time_for_one(&self, batch: &Batch) -> u64 {
        let mean = if self.weighs {
            self.time_by_content(&batch.traits)
        } else {
            self.service_time
        };
        if self.service_spread == Spread::Fixed {
            return mean;
        }
        let factor = self
            .draws
            .spread(self.service_spread, Purpose::Service, batch.draw_index());
        (mean as f64 * factor) as i64 as u64
    }

    #[inline]
    fn time_by_content(&self, traits: &Traits) -> u64 {
        let records = self
            .record_time
            .saturating_mul(traits.records.max(1).into());
        let bytes = (self.megabyte_time as f64 * traits.size as f64 / Bytes::MB.0 as f64) as u64;
        self.service_time
            .saturating_add(records)
            .saturating_add(bytes)
    }

    #[inline(never)]
    fn time_for_many(&self, batch: &Batch) -> u64 {
        let time = |piece: Batch| self.time_for_one(&piece).saturating_mul(piece.count);
        match self.service_spread {
            Spread::Fixed => time(*batch),
            _ => batch.pieces().map(time).fold(0, u64::saturating_add),
        }
    }

    /// Whether a draw decides where a FlowFile goes.
    pub(super) fn draws_routes(&self) -> bool {
        self.routes.len() > 1 || self.routes[0].1 != 1.0
    }
}

/// What takes the time: each part of a split, and for a fetch what comes back as well as what is sent.
fn worked_on(component: &Component, batch: &Batch, product: Option<&Batch>) -> Batch {
    let mut worked = *product.filter(|it| it.count > batch.count).unwrap_or(batch);
    if let Some(product) = product.filter(|_| component.content.replaces) {
        let sent = if component.content.reads {
            batch.amount().bytes / worked.count
        } else {
            0
        };
        worked.traits.size = product.traits.size.saturating_add(sent);
        worked.traits.records = product.traits.records;
    }
    worked
}

fn routes_of<'a>(component: &'a Component, batch: &Batch) -> impl Iterator<Item = usize> + use<'a> {
    let first = component.draws.uniform(Purpose::Route, batch.draw_index());
    (0..).map_while(move |copy| {
        component
            .routes
            .iter()
            .find(|it| first + f64::from(copy) < it.1)
            .map(|it| it.0)
    })
}

impl Content {
    /// The `fragment.*` attributes of so many parts of `whole`, with keys from `first_key` on.
    pub(super) fn identity_of_parts(&self, whole: u32, first_key: u64, parts: u64) -> Identity {
        let count = u32::try_from(parts).ok().filter(|_| !self.uncounted);
        Identity::numbered(whole, first_key, count.unwrap_or(UNCOUNTED))
    }

    /// How many FlowFiles so many records make, and how many each holds.
    pub(super) fn portions(&self, records: u64) -> (u64, u32) {
        let each = if self.records_per_part > 0 {
            records.min(self.records_per_part)
        } else {
            records
        };
        (
            records.div_ceil(each.max(1)).max(1),
            u32::try_from(each).unwrap_or(u32::MAX),
        )
    }
}

pub(super) fn drawn_size(component: &Component, batch: &Batch) -> u64 {
    let factor = component
        .draws
        .spread(component.content.size_spread, Purpose::Size, batch.key);
    (component.content.size as f64 * factor + 0.5) as u64
}

/// What a component makes of a batch, unless it leaves it as it is.
fn product_of(component: &Component, now: Time, batch: &Batch) -> Option<Batch> {
    let content = &component.content;
    if content.unchanged && component.original.is_none() {
        return None;
    }
    let mut traits = batch.traits;
    let records = u64::from(traits.records);
    let parts = match content.parts {
        Some((_, true)) if content.bytes_per_part > 0 => {
            traits.size.div_ceil(content.bytes_per_part).max(1)
        }
        Some((_, true)) if records > 0 && content.records_per_part > 0 => {
            content.portions(records).0
        }
        Some((_, true)) if records > 0 => records,
        Some((parts, _)) => {
            (parts + component.draws.uniform(Purpose::Parts, batch.draw_index())) as u64
        }
        None if content.replaces => content.portions(content.records).0,
        None => 1,
    };
    if content.replaces {
        traits.size = drawn_size(component, batch);
        traits.records = content.portions(content.records).1;
    } else {
        traits.size = (traits.size as f64 * content.size_factor / parts.max(1) as f64 + 0.5) as u64;
        traits.records = records.div_ceil(parts.max(1)) as u32;
    }

    let splits = parts != 1 || content.parts.is_some();
    let mut product = Batch { traits, ..*batch };
    if splits || component.original.is_some() {
        product = product.with_key(component.draws.key(batch.draw_index()));
        product.count = batch.count.saturating_mul(parts);
        // Parts that are only views of their parent's content are clones, and keep its age.
        if content.writes {
            product.traits.entry = now;
        }
    }
    if splits || content.records_per_part > 0 {
        product.traits.identity = content.identity_of_parts(batch.serial(), product.key, parts);
    }
    Some(product)
}

impl World {
    /// The whole trigger of a component that has nothing to decide.
    #[inline(always)]
    pub(super) fn pass_on(&mut self, site: Site, session: &mut Session, most: u64) {
        if most != 1 {
            self.pass_many_on(site.copied(), session, most);
        } else if let Some(connection) = self.find_one(site) {
            session.pass(site, connection, self.take_one(site, connection));
        }
    }

    #[inline(never)]
    fn pass_many_on(&mut self, site: Site, session: &mut Session, most: u64) {
        let mut reading = self.start_reading(site, most);
        while let Some((connection, batch)) = self.read(site, &mut reading) {
            session.pass(site, connection, batch);
        }
    }

    /// Deals with one batch that a trigger has read.
    pub(super) fn handle(
        &mut self,
        site: Site,
        session: &mut Session,
        connection: usize,
        mut batch: Batch,
    ) {
        let component = site.component;
        if component.outage {
            return session.process(site, self.now, connection, batch);
        }
        if let Some(limit) = component.requests {
            let answered = self.answer_requests(site, limit, &batch);
            let mut late = batch;
            batch = late.take(answered);
            if late.count > 0 {
                session.spend(component, &late);
                session.fail(site, connection, late, OnFailure::Route);
            }
            if batch.count == 0 {
                return;
            }
        }
        if component.first_is_bad {
            // A rollback takes with it all that the trigger has read.
            let how = component.on_failure;
            let bad =
                match ProcessorState::is_first(&mut self.units[site.unit].state.counter, &batch) {
                    true if how != OnFailure::Yield => 1,
                    first if first || (how == OnFailure::Yield && session.yield_for > 0) => {
                        batch.count
                    }
                    _ => 0,
                };
            if bad > 0 {
                let failing = batch.take(bad);
                session.spend(component, &failing);
                session.fail(site, connection, failing, how);
            }
            if batch.count == 0 {
                return;
            }
        }
        match component.behaviour {
            Behaviour::Duplicate { copies } => session.duplicate(site, connection, batch, copies),
            Behaviour::DebugFlow(iterations) => {
                self.debug_flow(site, session, connection, batch, iterations)
            }
            Behaviour::Update(ref update) => component.update(update, batch, |updated| {
                session.process(site, self.now, connection, updated)
            }),
            Behaviour::DistributeLoad(strategy, ref rotation) => {
                session.spend(component, &batch);
                session.forward(
                    site,
                    connection,
                    batch,
                    self.distribute(site, strategy, rotation),
                );
            }
            Behaviour::RetryFlowFile {
                retries,
                penalize,
                retry,
                exceeded,
            } => {
                session.spend(component, &batch);
                let again = u64::from(batch.traits.attempts) < retries;
                batch.traits.attempts = if again {
                    batch.traits.attempts.saturating_add(1)
                } else {
                    0
                };
                batch.traits.penalty = if again && penalize {
                    component.penalty
                } else {
                    0
                };
                session.forward(
                    site,
                    connection,
                    batch,
                    if again { retry } else { exceeded },
                );
            }
            Behaviour::Notify(_) => {
                session.notifies.push(batch);
                session.process(site, self.now, connection, batch);
            }
            _ => session.process(site, self.now, connection, batch),
        }
    }

    /// DebugFlow goes through its responses in a cycle.
    fn debug_flow(
        &mut self,
        site: Site,
        session: &mut Session,
        connection: usize,
        batch: Batch,
        iterations: [u64; 6],
    ) {
        let counter = &mut self.units[site.unit].state.counter;
        let mut place = *counter % iterations.iter().sum::<u64>();
        *counter += 1;
        let response = iterations.iter().position(|&times| {
            let here = place < times;
            place = place.saturating_sub(times);
            here
        });
        if response == Some(0) {
            return session.process(site, self.now, connection, batch);
        }
        session.spend(site.component, &batch);
        match response {
            Some(1) => session.fail(site, connection, batch, OnFailure::Route),
            Some(2) => session.roll_back(connection, batch, 0),
            Some(3) => session.fail(site, connection, batch, OnFailure::Yield),
            Some(4) => session.fail(site, connection, batch, OnFailure::Rollback),
            _ => session.fail(site, connection, batch, OnFailure::Exception),
        }
    }
}
