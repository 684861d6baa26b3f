//! Runs a trial in slices, and takes samples along the way.
//!
//! The diagnosis is written as one `async` function only so that it can stop wherever its budget
//! runs out and go on from there. Nothing wakes it: whoever has more budget polls it again.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    task::Poll,
};

use headroom_flow::Time;
use headroom_sim::{History, Progress, SECOND, Simulation};

use crate::{Report, Stage, sample::Sample};
use headroom_engine::Trial;

pub(crate) const MINUTE: u64 = 60 * SECOND;

/// Shared by the diagnosis and whoever drives it.
#[derive(Default)]
pub(crate) struct Runner {
    /// Events left in this slice.
    pub budget: Cell<u64>,
    /// Events spent in all.
    pub spent: Cell<u64>,
    pub report: RefCell<Report>,
}

/// How long a trial should be, and what it may cost in events.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// When the script has had its say. Trends are read after this.
    pub settled: Time,
    pub until: Time,
    /// Past this cost, ten minutes are enough.
    pub soft: u64,
    pub hard: u64,
}

pub(crate) struct Watched {
    /// Two or more, over about the second half of the time since the script settled. By then,
    /// start-up no longer shows.
    pub samples: Vec<Sample>,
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

/// Sixteen even steps, the first halved again and again in case the trial is cut short.
fn marks(from: Time, to: Time) -> Vec<Time> {
    let step = to.since(from) / 16;
    let halves = std::iter::successors(Some(step / 2), |it| Some(it / 2));
    let mut offsets: Vec<_> = halves.take_while(|&it| it >= 8 * SECOND).collect();
    offsets.reverse();
    offsets.extend((1..16).map(|it| it * step).filter(|&it| it > 0));
    offsets
        .iter()
        .map(|&offset| from + offset)
        .chain([to])
        .collect()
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

    fn charge(&self, events: u64) {
        self.budget.set(self.budget.get().saturating_sub(events));
        self.spent.set(self.spent.get().saturating_add(events));
    }

    pub fn enter(&self, stage: Stage) {
        self.report.borrow_mut().stage = stage;
    }

    pub async fn watch(&self, mut trial: Trial, limit: Extent) -> Watched {
        let (start, spent_before) = (trial.simulation.now(), self.spent.get());
        let cost = || self.spent.get() - spent_before;
        let sampling = Trial::setup_cost(trial.simulation.document()) / 4;
        let mut times = marks(limit.settled.max(start), limit.until);
        if limit.settled > start {
            times.splice(..0, [start.midpoint(limit.settled), limit.settled]);
        }
        let mut samples = vec![Sample::of(&trial.simulation)];
        let mut progress = Progress::Reached;
        for time in times {
            loop {
                self.has_budget().await;
                let allowed = self.budget.get().min(limit.hard.saturating_sub(cost()));
                let mut left = allowed;
                progress = trial.advance(time, &mut left);
                self.charge(allowed - left);
                if let mut report = self.report.borrow_mut()
                    && report.stage == Stage::Running
                {
                    report.ran = trial.simulation.now();
                }
                if progress != Progress::OutOfBudget || cost() >= limit.hard {
                    break;
                }
            }
            note(&mut samples, &trial.simulation, limit.settled);
            self.charge(sampling);
            let enough = cost() >= limit.soft && time >= limit.settled + 10 * MINUTE;
            if progress != Progress::Reached || enough {
                break;
            }
        }
        Watched {
            samples,
            history: trial.history,
            runaway: match progress {
                Progress::Runaway(connection) => Some(connection),
                _ => None,
            },
            end: trial.simulation,
        }
    }
}
