//! Tries a fix by running the flow on with it.

use std::cell::Cell;

use headroom_engine::{Trial, Usage};
use headroom_flow::{Document, Period, Time};
use headroom_sim::SECOND;

use crate::{
    Cause, Fix, Outcome, Setting,
    harms::NOTABLE_HARM,
    jams::{Jam, jams},
    load::settling,
    remedies::{Remedy, no_thresholds},
    runner::{Extent, MINUTE, Run, Runner, Watched},
    window::{Trend, Window},
};

/// In events. A trial that cannot show a trend within the hard limit decides nothing.
const SOFT_LIMIT: u64 = 200_000;
pub(crate) const HARD_LIMIT: u64 = 3_000_000;
/// The events that may go on fixes, on other seeds and on other loads, each.
const ALLOWANCE: u64 = 12_000_000;
/// A trial of a load that comes in cycles runs for so many of them at least.
pub(crate) const CYCLES: u64 = 6;

/// Parts of a flow are tried alone while no task would lose more of its time to the others.
pub(crate) const MOST_CROWDING: f64 = 0.03;

/// What the rest of the flow takes of the machines, where only a part of it is run.
#[derive(Default)]
pub(crate) struct Elsewhere {
    pub usage: Usage,
    /// The mean numbers on a node.
    pub threads: f64,
    pub cores: f64,
}

/// The runs that follow the first.
pub(crate) struct Trials<'a> {
    pub runner: &'a Runner,
    pub document: &'a Document,
    pub base: &'a Window<'a>,
    pub jams: &'a [Jam],
    /// The limit of the first run.
    pub limit: Extent,
    /// The first run is the one that the report is about, and not one at the peak of its load.
    pub is_first_run: bool,
    pub elsewhere: Option<Elsewhere>,
    /// A trial of a part would not have had room beside the rest, so they all count for nothing.
    pub crowded: Cell<bool>,
    /// A trial has cost too much to show anything.
    pub undecided: Cell<bool>,
    /// The first run's events for each nanosecond.
    density: f64,
    /// No trial starts once so many events have been spent.
    allowance: u64,
}

impl<'a> Trials<'a> {
    pub fn new(runner: &'a Runner, run: &'a Run, base: &'a Window<'a>, jams: &'a [Jam]) -> Self {
        // An event of a large flow takes longer, since little of the flow fits in the cache.
        let allowance = ALLOWANCE / (1 + run.document.components.len() as u64 / 1_000);
        Self {
            runner,
            document: &run.document,
            base,
            jams,
            limit: run.extent,
            is_first_run: true,
            elsewhere: None,
            crowded: Cell::new(false),
            undecided: Cell::new(false),
            density: run.cost as f64 / base.end().now().nanos().max(1) as f64,
            allowance: runner
                .spent
                .get()
                .saturating_add(allowance.max(run.cost / 3)),
        }
    }

    pub fn may_start(&self) -> bool {
        self.runner.spent.get() < self.allowance && !self.crowded.get()
    }

    /// About how many events it takes to run the flow for so long.
    pub fn cost_of(&self, nanos: u64) -> u64 {
        (self.density * nanos as f64) as u64
    }

    pub fn threads_elsewhere(&self) -> f64 {
        self.elsewhere.as_ref().map_or(0.0, |it| it.threads)
    }

    /// Runs a trial in which nothing more is changed after `settled`.
    pub async fn run(&self, trial: Trial, settled: Time) -> Option<Watched> {
        let ran = self.base.end().now().since(self.limit.settled);
        let cycle = Some(self.limit.cycle)
            .filter(|it| it * CYCLES <= ran)
            .unwrap_or(0);
        let least = settling(trial.simulation.document()).max(cycle * CYCLES);
        let length = self
            .limit
            .until
            .since(self.limit.settled)
            .clamp(10 * MINUTE, 24 * 60 * MINUTE);
        let extent = Extent {
            settled,
            until: settled + length.max(least),
            cycle,
            least,
            soft: SOFT_LIMIT,
            // A flow that is rid of its jam passes more, and so costs more.
            hard: HARD_LIMIT.max(self.cost_of(least).saturating_mul(8)),
        };
        let watched = match self.may_start() {
            true => Some(self.runner.watch(trial, extent).await),
            false => None,
        };
        if let (Some(watched), Some(rest)) = (&watched, &self.elsewhere) {
            let together = watched.usage.with(&rest.usage, u64::saturating_add);
            self.crowded.set(together.crowding(1.0) > MOST_CROWDING);
        }
        let watched = watched.filter(|it| {
            it.end.now().since(settled) >= least && it.runaway.is_none() && !self.crowded.get()
        });
        self.undecided
            .set(self.undecided.get() || watched.is_none());
        watched
    }

    /// The smallest step of a remedy that works, or else the last that was tried.
    pub async fn remedy(&self, jam: &Jam, remedy: Remedy) -> Option<Fix> {
        let mut last = None;
        for settings in remedy.steps {
            if let Some(mut fix) = self.fix(jam, settings, remedy.enlarges.is_some()).await {
                fix.discards |= remedy.discards;
                if last.insert(fix).outcome.works() {
                    break;
                }
            }
        }
        let mut fix = last?;
        // With more room, a queue that expires drops its excess where it held it back. That is no cure.
        if remedy.enlarges.is_some() && fix.discards && jam.cause != Cause::DeadEnd {
            return None;
        }
        if let (Some(queue), Outcome::NoHelp) = (remedy.enlarges, &fix.outcome) {
            fix.outcome = Outcome::BuysTime(self.time_bought(queue, &fix.settings).await?);
        }
        (fix.caveat, fix.removes_cause) = (remedy.caveat, remedy.removes_cause);
        fix.assumes.splice(..0, remedy.assumes);
        Some(fix)
    }

    /// How much later a queue fills with `settings` in place from the start.
    async fn time_bought(&self, queue: usize, settings: &[Setting]) -> Option<u64> {
        let before = self.base.queues[queue].fills_at?;
        let limit = Extent {
            least: 2 * MINUTE,
            soft: HARD_LIMIT / 3,
            hard: HARD_LIMIT,
            ..self.limit
        };
        let watched = self.with_from_start(settings, limit).await;
        let after = Window::new(self.base.graph, &watched).queues[queue].fills_at?;
        Some(after.since(before)).filter(|&it| it >= SECOND)
    }

    pub async fn with_from_start(&self, settings: &[Setting], limit: Extent) -> Watched {
        let mut document = self.document.clone();
        document
            .script
            .splice(..0, settings.iter().map(|it| it.entry(Period::ZERO)));
        self.runner.watch(Trial::new(&document), limit).await
    }

    /// Runs on from the end of the first run, with `settings` changed.
    pub async fn with(&self, settings: &[Setting]) -> Option<Watched> {
        let now = self.base.end().now();
        let at = now + 1;
        let mut script = self.document.script.clone();
        script.retain(|entry| entry.time() <= now);
        script.extend(settings.iter().map(|it| it.entry(at.into())));
        let mut trial = Trial::from(self.base.simulation.clone());
        trial.simulation.set_script(&script);
        self.run(trial, at).await
    }

    async fn fix(&self, jam: &Jam, settings: Vec<Setting>, only_room: bool) -> Option<Fix> {
        let mut changes = settings.clone();
        let mut rounds = 0;
        loop {
            let watched = self.with(&changes).await?;
            let after = Window::new(self.base.graph, &watched);
            let mut faults = jams(&after);
            // A backlog that only moves on to a throttle is not gone.
            faults.retain(|it| {
                it.is_fault() || (it.cause == Cause::Throttle && it.culprit != jam.culprit)
            });
            // A step further on that reads nothing would stop the culprit, and hide what the change did.
            let hides = |it: &&Jam| {
                it.is_unread()
                    && it.culprit != jam.culprit
                    && it.queues.iter().any(|it| jam.queues.contains(it))
            };
            let Some(wall) = faults.iter().find(hides).filter(|_| rounds < 3) else {
                let discards = jam.queues.iter().any(|&it| after.queues[it].expired > 0);
                // Room alone cures nothing while more arrives than leaves, however long it lasts.
                let fills_on = only_room
                    && !discards
                    && after.throughput(jam.culprit) < 0.97 * after.steps[jam.culprit].offered;
                let outcome = match fills_on {
                    true => Outcome::NoHelp,
                    false => self.outcome(jam, &after, &faults),
                };
                return Some(Fix {
                    rates: self.rates(jam, &after),
                    discards,
                    for_harm: jam.cause.is_harm(),
                    assumes: self.assumptions(jam, &settings, &after),
                    ..Fix::new(settings, outcome)
                });
            };
            let feeds = after.graph.feeds(wall.culprit);
            changes.extend(feeds.flat_map(|it| no_thresholds(&after, it)));
            rounds += 1;
        }
    }

    /// What the culprit passes before and after. FlowFiles of another size cannot be compared.
    fn rates(&self, jam: &Jam, after: &Window) -> (f64, f64) {
        let shaper = self.base.shaper(jam.culprit);
        let reshaped = shaper.is_some_and(|it| self.base.processor(it) != after.processor(it));
        match reshaped || jam.cause.is_harm() {
            true => (0.0, 0.0),
            false => (
                self.base.throughput(jam.culprit),
                after.throughput(jam.culprit),
            ),
        }
    }

    fn outcome(&self, jam: &Jam, after: &Window, faults: &[Jam]) -> Outcome {
        let (from, to) = (self.base.end().now(), after.end().now());
        let rises = |&it: &usize| after.queues[it].trend == Trend::Rising;
        // A queue that is still filling a bin or a batch has not shown yet that it has room enough.
        let stands_still = after.throughput(jam.culprit) == 0.0 && jam.queues.iter().any(rises);
        // A step that only just keeps pace never works off its backlog.
        let backlog = |window: &Window| {
            let queued = window
                .graph
                .feeds(jam.culprit)
                .map(|it| window.queues[it].end.queued.count);
            let lag = window.steps[jam.culprit].end.outside.map(|it| it.waiting);
            queued.chain(lag).sum::<u64>() as f64
        };
        let lags_on = after.steps[jam.culprit].busy() > 0.99
            && matches!(
                jam.cause,
                Cause::SlowWork | Cause::SlowSource | Cause::StatelessTasks | Cause::PoolExhausted
            )
            && after.load(jam.culprit) > 0.995
            && backlog(after) > 0.9 * backlog(self.base);
        let remains = |it: &Jam| {
            it.culprit == jam.culprit
                || jam
                    .cycle
                    .iter()
                    .any(|&queue| after.graph.index.ends[queue].0 == it.culprit)
                || (it.cause, jam.cause) == (Cause::TooFewThreads, Cause::TooFewThreads)
        };
        let is_new = |it: &&Jam| {
            let known = self
                .jams
                .iter()
                .any(|old| old.culprit == it.culprit && (old.is_fault() || old.cause == it.cause));
            let bites = it
                .queues
                .iter()
                .any(|it| rises(it) || after.queues[*it].full > 0.0);
            // A source that falls behind has no queue to show it.
            ((bites || it.queues.is_empty()) && !known)
                || it.queues.iter().any(|it| jam.queues.contains(it))
        };
        let harm = |window: &Window, at| window.harm_at(at).filter(|&it| it != Cause::SmallBundles);
        let hurts = harm(after, jam.culprit).is_some()
            || (jam.cause.is_harm() && after.harm(jam.cause, jam.culprit) >= NOTABLE_HARM);
        let newly_hurt = |&at: &usize| harm(after, at).is_some() && harm(self.base, at).is_none();
        let gains = after.throughput(jam.culprit) > 1.05 * self.base.throughput(jam.culprit);
        let ceiling = faults
            .iter()
            .find(|it| remains(it) && it.cause.is_ceiling() && it.cause != jam.cause);
        let was_idle = jam.is_unread() || jam.cause.is_stuck();
        let is_other = |it: &Jam| {
            !it.is_unread() && !it.cause.is_stuck() && after.throughput(jam.culprit) > 0.0
        };
        // What is never signalled stays, and each look at it takes a turn from the rest.
        let is_full = jam.queues.iter().any(|&it| after.queues[it].end.full);
        let clogs = jam.cause == Cause::WaitBlocked
            && after.load(jam.culprit) > if is_full { 1.0 } else { 1.25 };
        if hurts || clogs {
            Outcome::NoHelp
        } else if let Some(ceiling) = ceiling.filter(|_| gains) {
            Outcome::Meets(ceiling.cause)
        } else if was_idle && faults.iter().any(|it| remains(it) && is_other(it)) {
            Outcome::MovesTo(after.document.components[jam.culprit].id.clone())
        } else if stands_still || lags_on || faults.iter().any(remains) {
            Outcome::NoHelp
        } else if let Some(next) = faults.iter().find(is_new) {
            Outcome::MovesTo(match next.cause {
                Cause::TooFewThreads => after.document.root().id.clone(),
                _ => after.document.components[next.culprit].id.clone(),
            })
        } else if let Some(next) = (0..after.steps.len()).find(newly_hurt) {
            Outcome::MovesTo(after.document.components[next].id.clone())
        } else {
            let last_full = jam
                .queues
                .iter()
                .filter_map(|&it| after.queues[it].end.last_full)
                .max();
            let clear = last_full.is_none_or(|it| it + MINUTE < to);
            Outcome::Cures(clear.then(|| last_full.unwrap_or_default().since(from)))
        }
    }
}
