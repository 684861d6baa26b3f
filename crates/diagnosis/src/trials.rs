//! Tries a fix by running the flow on with it.

use headroom_flow::{Document, Period, Time};
use headroom_sim::SECOND;

use crate::{
    Cause, Fix, Outcome, Setting,
    jams::{Jam, jams},
    remedies::{Remedy, no_thresholds},
    runner::{Extent, MINUTE, Runner, Watched},
    window::{Trend, Window},
};
use headroom_engine::Trial;

/// In events. A trial that cannot show a trend within the hard limit decides nothing.
const SOFT_LIMIT: u64 = 200_000;
pub(crate) const HARD_LIMIT: u64 = 3_000_000;
pub(crate) const LEAST_TRIAL: u64 = 2 * MINUTE;

/// The runs that follow the first.
pub(crate) struct Trials<'a> {
    pub runner: &'a Runner,
    pub document: &'a Document,
    pub base: &'a Window<'a>,
    pub jams: &'a [Jam],
    /// The limit of the first run.
    pub limit: Extent,
    /// No trial starts once so many events have been spent.
    pub allowance: u64,
}

impl Trials<'_> {
    pub fn may_start(&self) -> bool {
        self.runner.spent.get() < self.allowance
    }

    /// Runs a trial in which nothing more is changed after `settled`.
    pub async fn run(&self, trial: Trial, settled: Time) -> Option<Watched> {
        if !self.may_start() {
            return None;
        }
        let length = self
            .limit
            .until
            .since(self.limit.settled)
            .clamp(10 * MINUTE, 24 * 60 * MINUTE);
        let until = settled + length;
        let watched = self
            .runner
            .watch(
                trial,
                Extent {
                    settled,
                    until,
                    soft: SOFT_LIMIT,
                    hard: HARD_LIMIT,
                },
            )
            .await;
        (watched.end.now().since(settled) >= LEAST_TRIAL && watched.runaway.is_none())
            .then_some(watched)
    }

    /// The smallest step of a remedy that works, or else the last that was tried.
    pub async fn remedy(&self, jam: &Jam, remedy: Remedy) -> Option<Fix> {
        let mut last = None;
        for settings in remedy.steps {
            if let Some(mut fix) = self.fix(jam, settings).await {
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
        fix.caveat = remedy.caveat;
        Some(fix)
    }

    /// How much later a queue fills with `settings` in place from the start.
    async fn time_bought(&self, queue: usize, settings: &[Setting]) -> Option<u64> {
        let before = self.base.queues[queue].fills_at?;
        let limit = Extent {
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

    async fn fix(&self, jam: &Jam, settings: Vec<Setting>) -> Option<Fix> {
        let mut changes = settings.clone();
        let mut rounds = 0;
        loop {
            let watched = self.with(&changes).await?;
            let after = Window::new(self.base.graph, &watched);
            let mut faults = jams(&after);
            faults.retain(Jam::is_fault);
            // A step further on that reads nothing would stop the culprit, and hide what the change did.
            let hides = |it: &&Jam| {
                it.is_unread()
                    && it.culprit != jam.culprit
                    && it.queues.iter().any(|it| jam.queues.contains(it))
            };
            let Some(wall) = faults.iter().find(hides).filter(|_| rounds < 3) else {
                return Some(Fix {
                    rates: (
                        self.base.throughput(jam.culprit),
                        after.throughput(jam.culprit),
                    ),
                    discards: jam.queues.iter().any(|&it| after.queues[it].expired > 0),
                    ..Fix::new(settings, self.outcome(jam, &after, &faults))
                });
            };
            let feeds = after.graph.feeds(wall.culprit);
            changes.extend(feeds.flat_map(|it| no_thresholds(&after, it)));
            rounds += 1;
        }
    }

    fn outcome(&self, jam: &Jam, after: &Window, faults: &[Jam]) -> Outcome {
        let (from, to) = (self.base.end().now(), after.end().now());
        let rises = |&it: &usize| after.queues[it].trend == Trend::Rising;
        // A queue that is still filling a bin or a batch has not shown yet that it has room enough.
        let stands_still = after.throughput(jam.culprit) == 0.0 && jam.queues.iter().any(rises);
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
                .any(|old| old.culprit == it.culprit && old.is_fault());
            let bites = it
                .queues
                .iter()
                .any(|it| rises(it) || after.queues[*it].full > 0.0);
            // A source that falls behind has no queue to show it.
            ((bites || it.queues.is_empty()) && !known)
                || it.queues.iter().any(|it| jam.queues.contains(it))
        };
        if jam.is_unread() && faults.iter().any(|it| remains(it) && !it.is_unread()) {
            Outcome::MovesTo(after.document.components[jam.culprit].id.clone())
        } else if stands_still || faults.iter().any(remains) {
            Outcome::NoHelp
        } else if let Some(next) = faults.iter().find(is_new) {
            Outcome::MovesTo(match next.cause {
                Cause::TooFewThreads => after.document.root().id.clone(),
                _ => after.document.components[next.culprit].id.clone(),
            })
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
