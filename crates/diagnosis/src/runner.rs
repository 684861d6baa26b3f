//! Runs a trial in slices, and takes samples along the way.
//!
//! The diagnosis is written as one `async` function only so that it can stop wherever its budget
//! runs out and go on from there. Nothing wakes it: whoever has more budget polls it again.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    task::Poll,
};

use headroom_flow::{Document, Id, Time};
use headroom_sim::{History, Progress, SECOND, Simulation};

use crate::{Omission, Report, Stage, Statement, graph::Graph, sample::Sample, window::Window};
use headroom_engine::{Trial, Usage};

pub(crate) const MINUTE: u64 = 60 * SECOND;
/// From one sample to the next, the use of the machines is noted so many times.
const MOMENTS: u32 = 100;

/// Shared by the diagnosis and whoever drives it.
#[derive(Default)]
pub(crate) struct Runner {
    /// Events left in this slice.
    pub budget: Cell<u64>,
    /// Events spent in all.
    pub spent: Cell<u64>,
    pub report: RefCell<Report>,
    /// The run under way is the one whose length the report gives.
    pub is_first_run: Cell<bool>,
}

/// How long a trial should be, and what it may cost in events.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// When the script has had its say. Trends are read after this.
    pub settled: Time,
    pub until: Time,
    /// The period of the load, or 0. Trends are read over whole periods.
    pub cycle: u64,
    /// The shortest time after `settled` that shows a trend.
    pub least: u64,
    /// Past this cost ten minutes are enough, and past five times it the `least`.
    pub soft: u64,
    pub hard: u64,
}

impl Extent {
    fn is_enough(&self, now: Time, cost: u64) -> bool {
        let ran = now.since(self.settled);
        ran >= self.least && cost >= self.soft && (ran >= 10 * MINUTE || cost / 5 >= self.soft)
    }

    /// Sixteen even steps. Without a cycle, the first is halved again and again in case the trial is
    /// cut short.
    fn marks(&self, from: Time) -> Vec<Time> {
        let span = self.until.since(from);
        let mut offsets = Vec::new();
        if self.cycle > 0 && span / 2 >= self.cycle {
            let step = (span / 16).max(1).next_multiple_of(self.cycle);
            offsets.extend((1..span.div_ceil(step)).map(|it| span - it * step));
        } else {
            let step = span / 16;
            offsets.extend((1..16).rev().map(|it| it * step).filter(|&it| it > 0));
            let halves = std::iter::successors(Some(step / 2), |it| Some(it / 2));
            offsets.extend(halves.take_while(|&it| it >= 8 * SECOND));
        }
        let marks = offsets.iter().rev().map(|&offset| from + offset);
        marks.chain([self.until]).collect()
    }
}

/// A flow that has been run from its start.
pub(crate) struct Run {
    pub document: Document,
    pub graph: Graph,
    pub extent: Extent,
    pub watched: Watched,
    /// In events.
    pub cost: u64,
}

impl Run {
    pub fn window(&self) -> Window<'_> {
        Window::new(&self.graph, &self.watched)
    }
}

pub(crate) struct Watched {
    /// Two or more, over about the second half of the time since the script settled. By then,
    /// start-up no longer shows.
    pub samples: Vec<Sample>,
    /// Over the same time.
    pub usage: Usage,
    pub end: Simulation,
    pub history: History,
    pub runaway: Option<usize>,
}

/// Adds a sample, and drops those that now lie before the second half.
fn note(samples: &mut Vec<Sample>, simulation: &Simulation, settled: Time) {
    let now = simulation.now();
    let middle = if now > settled {
        settled.midpoint(now)
    } else {
        Time::ZERO.midpoint(now)
    };
    samples.drain(
        ..samples
            .partition_point(|it| it.now() <= middle)
            .saturating_sub(1),
    );
    samples.push(Sample::of(simulation));
}

impl Runner {
    pub async fn has_budget(&self) {
        poll_fn(|_| {
            if self.budget.get() > 0 {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
        .await;
    }

    pub fn charge(&self, events: u64) {
        self.budget.set(self.budget.get().saturating_sub(events));
        self.spent.set(self.spent.get().saturating_add(events));
    }

    pub fn enter(&self, stage: Stage) {
        self.report.borrow_mut().stage = stage;
    }

    pub fn omit(&self, what: Omission, about: &Id) {
        let (omitted, statement) = (
            &mut self.report.borrow_mut().omitted,
            Statement::new(what, about),
        );
        if !omitted.contains(&statement) {
            omitted.push(statement);
        }
    }

    pub async fn run(&self, document: Document, extent: Extent) -> Run {
        self.has_budget().await;
        let before = self.spent.get();
        let watched = self.watch(Trial::new(&document), extent).await;
        Run {
            graph: Graph::new(&document),
            document,
            extent,
            watched,
            cost: self.spent.get() - before,
        }
    }

    pub async fn watch(&self, mut trial: Trial, limit: Extent) -> Watched {
        let (start, spent_before) = (trial.simulation.now(), self.spent.get());
        let cost = || self.spent.get() - spent_before;
        let sampling = Trial::setup_cost(trial.simulation.document()) / 4;
        let mut times = limit.marks(limit.settled.max(start));
        if limit.settled > start {
            times.splice(..0, [start.midpoint(limit.settled), limit.settled]);
        }
        let mut samples = vec![Sample::of(&trial.simulation)];
        let mut progress = Progress::Reached;
        let mut usage = Usage::default();
        for time in times {
            let span = (trial.simulation.now(), time);
            loop {
                self.has_budget().await;
                let allowed = self.budget.get().min(limit.hard.saturating_sub(cost()));
                let mut left = allowed;
                progress = usage.follow(&mut trial, span, MOMENTS, &mut left);
                self.charge(allowed - left);
                if self.is_first_run.get() {
                    self.report.borrow_mut().ran = trial.simulation.now();
                }
                if progress != Progress::OutOfBudget || cost() >= limit.hard {
                    break;
                }
            }
            note(&mut samples, &trial.simulation, limit.settled);
            self.charge(sampling);
            if progress != Progress::Reached || limit.is_enough(time, cost()) {
                break;
            }
        }
        usage.forget_before(samples[0].now());
        Watched {
            samples,
            usage,
            history: trial.history,
            runaway: match progress {
                Progress::Runaway(connection) => Some(connection),
                _ => None,
            },
            end: trial.simulation,
        }
    }
}
