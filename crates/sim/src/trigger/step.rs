//! Steps that read FlowFiles and then transform, route, split, retry or fail them.

use headroom_flow::{OnFailure, Spread};

use crate::{
    draw::Purpose,
    flowfiles::Run,
    ledger::Fate,
    plan::{Behaviour, Content, Step},
    session::Session,
    world::{Site, World},
};

impl Session {
    /// Adds the time that a run takes.
    #[inline(always)]
    pub(super) fn spend(&mut self, step: &Step, run: &Run) {
        let time = if run.count == 1 {
            step.time_for_one(run)
        } else {
            step.time_for_many(run)
        };
        self.busy = self.busy.saturating_add(time);
    }

    /// Sends a run where the shares say. Points a whole number apart pick the routes, so each gets
    /// its share exactly, and shares that sum to more than 1 make copies.
    pub(super) fn route(&mut self, site: Site, run: &Run) {
        for (copy, outlet) in routes_of(site.step, run).enumerate() {
            if copy == 0 {
                self.send(site, outlet, run);
            } else {
                let clone = Run {
                    key: site
                        .step
                        .dice
                        .key(run.key.wrapping_add((copy as u64) << 52)),
                    ..*run
                };
                self.record(Fate::Derived, &clone);
                self.send(site, outlet, &clone);
            }
        }
    }

    #[inline(never)]
    fn send_on_route(&mut self, site: Site, run: &Run) {
        self.send(site, site.step.routes[0].0, run);
    }

    /// Fails or works on each FlowFile, as its draws say.
    fn process(&mut self, site: Site, now: u64, link: usize, run: Run) {
        let step = site.step;
        let alike = !step.draws_routes()
            && (step.failure_rate == 0.0 || step.failure_rate == 1.0)
            && step.content.parts.is_none()
            && !step.content.replaces;
        let mut process = |run: Run| {
            if step.dice.uniform(Purpose::Failure, run.draw_index()) < step.failure_rate {
                self.spend(step, &run);
                self.fail(site, link, run, step.on_failure);
            } else {
                self.succeed(site, now, link, run);
            }
        };
        if alike {
            process(run)
        } else {
            run.pieces().for_each(process)
        }
    }

    fn succeed(&mut self, site: Site, now: u64, link: usize, mut run: Run) {
        let step = site.step;
        let product = product_of(step, now, &run);
        self.spend(
            step,
            product
                .as_ref()
                .filter(|it| it.count > run.count)
                .unwrap_or(&run),
        );
        let routed = product.unwrap_or(run);
        let retried = routes_of(step, &routed)
            .chain(step.original)
            .any(|it| step.outlets[it].retried);
        if retried && self.retry(site, link, run) {
            return;
        }

        self.consume(site, link, &mut run);
        let Some(mut product) = product else {
            self.write(site, &run);
            return self.route(site, &run);
        };
        product.traits.retries = 0;
        self.write(site, &product);
        self.record(Fate::Derived, &product);
        if product.count > 0 {
            self.route(site, &product);
        }
        run.traits.fragments = product.traits.fragments;
        match step.original {
            Some(original) => self.send(site, original, &run),
            None => self.record(Fate::Replaced, &run),
        }
    }

    fn fail(&mut self, site: Site, link: usize, mut run: Run, how: OnFailure) {
        let step = site.step;
        match (how, step.failure) {
            (OnFailure::Route | OnFailure::Penalize, Some(failure)) => {
                run.traits.penalty = if how == OnFailure::Penalize {
                    step.penalty
                } else {
                    0
                };
                self.forward(site, link, run, failure);
            }
            (OnFailure::Yield, _) => {
                self.yield_for = self.yield_for.max(step.yield_duration);
                self.roll_back(link, run, 0);
            }
            _ => {
                if how == OnFailure::Exception {
                    self.yield_for = self.yield_for.max(site.plan.administrative_yield);
                }
                self.roll_back(link, run, step.penalty);
            }
        }
    }

    fn duplicate(&mut self, site: Site, link: usize, run: Run, copies: u64) {
        let outlet = site.step.routes[0].0;
        if site.step.outlets[outlet].retried && self.retry(site, link, run) {
            return;
        }
        let mut clones = Run {
            key: site.step.dice.key(run.draw_index()),
            count: run.count * copies,
            ..run
        };
        clones.traits.retries = 0;
        self.spend(site.step, &clones);
        self.record(Fate::Derived, &clones);
        self.send(site, outlet, &clones);
        self.forward(site, link, run, outlet);
    }
}

impl Step {
    #[inline(always)]
    fn time_for_one(&self, run: &Run) -> u64 {
        if self.service_spread == Spread::Fixed {
            return self.service_time;
        }
        let factor = self
            .dice
            .spread(self.service_spread, Purpose::Service, run.draw_index());
        (self.service_time as f64 * factor) as i64 as u64
    }

    #[inline(never)]
    fn time_for_many(&self, run: &Run) -> u64 {
        let time = |piece: Run| self.time_for_one(&piece).saturating_mul(piece.count);
        match self.service_spread {
            Spread::Fixed => time(*run),
            _ => run.pieces().map(time).fold(0, u64::saturating_add),
        }
    }

    /// Whether a draw decides where a FlowFile goes.
    pub(super) fn draws_routes(&self) -> bool {
        self.routes.len() > 1 || self.routes[0].1 != 1.0
    }
}

fn routes_of<'a>(step: &'a Step, run: &Run) -> impl Iterator<Item = usize> + use<'a> {
    let first = step.dice.uniform(Purpose::Route, run.draw_index());
    (0..).map_while(move |copy| {
        step.routes
            .iter()
            .find(|it| first + f64::from(copy) < it.1)
            .map(|it| it.0)
    })
}

impl Content {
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

pub(super) fn drawn_size(step: &Step, run: &Run) -> u64 {
    let factor = step
        .dice
        .spread(step.content.size_spread, Purpose::Size, run.key);
    (step.content.size as f64 * factor + 0.5) as u64
}

/// What a step makes of a run, unless it leaves it as it is.
fn product_of(step: &Step, now: u64, run: &Run) -> Option<Run> {
    let content = &step.content;
    if content.unchanged && step.original.is_none() {
        return None;
    }
    let mut traits = run.traits;
    let records = u64::from(traits.records);
    let parts = match content.parts {
        Some((_, true)) if records > 0 && content.records_per_part > 0 => {
            content.portions(records).0
        }
        Some((_, true)) if records > 0 => records,
        Some((parts, _)) => (parts + step.dice.uniform(Purpose::Parts, run.draw_index())) as u64,
        None if content.replaces => content.portions(content.records).0,
        None => 1,
    };
    if content.replaces {
        traits.size = drawn_size(step, run);
        traits.records = content.portions(content.records).1;
    } else {
        traits.size = (traits.size as f64 * content.size_factor / parts.max(1) as f64 + 0.5) as u64;
        traits.records = records.div_ceil(parts.max(1)) as u32;
    }

    let splits = parts != 1 || content.parts.is_some();
    if !splits && step.original.is_none() {
        return Some(Run { traits, ..*run });
    }
    let key = step.dice.key(run.draw_index());
    if splits {
        (traits.fragment, traits.fragments) =
            (key as u32, u32::try_from(parts).unwrap_or(u32::MAX));
    }
    // Parts that are only views of their parent's content are clones, and keep its age.
    if content.writes {
        traits.entry = now;
    }
    Some(Run {
        key,
        count: run.count.saturating_mul(parts),
        traits,
    })
}

impl World {
    /// The whole trigger of a step that has nothing to decide.
    #[inline(always)]
    pub(super) fn pass_on(&mut self, site: Site, session: &mut Session, most: u64) {
        let mut reading = self.start_reading(site, most);
        while let Some((link, mut run)) = self.read(site, &mut reading) {
            session.spend(site.step, &run);
            session.consume(site, link, &mut run);
            session.write(site, &run);
            match site.step.only_output {
                Some(link) => session.output(link, &run),
                None => session.send_on_route(site, &run),
            }
        }
    }

    /// Deals with one run that a trigger has read.
    pub(super) fn handle(&mut self, site: Site, session: &mut Session, link: usize, mut run: Run) {
        let step = site.step;
        if step.outage {
            return session.process(site, self.now, link, run);
        }
        match step.behaviour {
            Behaviour::Duplicate { copies } => session.duplicate(site, link, run, copies),
            Behaviour::DebugFlow(iterations) => {
                self.debug_flow(site, session, link, run, iterations)
            }
            Behaviour::Wait(ref wait) => self.wait(site, session, link, run, wait),
            Behaviour::DistributeLoad(strategy, ref rotation) => {
                session.spend(step, &run);
                session.forward(site, link, run, self.distribute(site, strategy, rotation));
            }
            Behaviour::RetryFlowFile {
                retries,
                penalize,
                retry,
                exceeded,
            } => {
                session.spend(step, &run);
                let again = u64::from(run.traits.attempts) < retries;
                run.traits.attempts = if again {
                    run.traits.attempts.saturating_add(1)
                } else {
                    0
                };
                run.traits.penalty = if again && penalize { step.penalty } else { 0 };
                session.forward(site, link, run, if again { retry } else { exceeded });
            }
            Behaviour::Notify {
                signal: Some(signal),
            } => {
                session.notifies.get_or_insert((signal, 0)).1 += run.count;
                session.process(site, self.now, link, run);
            }
            _ => session.process(site, self.now, link, run),
        }
    }

    /// DebugFlow goes through its responses in a cycle.
    fn debug_flow(
        &mut self,
        site: Site,
        session: &mut Session,
        link: usize,
        run: Run,
        iterations: [u64; 6],
    ) {
        let counter = &mut self.units[site.unit].memory.counter;
        let mut place = *counter % iterations.iter().sum::<u64>();
        *counter += 1;
        let response = iterations.iter().position(|&times| {
            let here = place < times;
            place = place.saturating_sub(times);
            here
        });
        if response == Some(0) {
            return session.process(site, self.now, link, run);
        }
        session.spend(site.step, &run);
        match response {
            Some(1) => session.fail(site, link, run, OnFailure::Route),
            Some(2) => session.roll_back(link, run, 0),
            Some(3) => session.fail(site, link, run, OnFailure::Yield),
            Some(4) => session.fail(site, link, run, OnFailure::Rollback),
            _ => session.fail(site, link, run, OnFailure::Exception),
        }
    }
}
