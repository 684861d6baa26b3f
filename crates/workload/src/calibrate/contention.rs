//! Taking the wait for a pool or a server out of the time of the tasks that share it.
//!
//! NiFi reports only the sum. How much of it was waiting depends on how the tasks meet, so a few
//! guesses are run, and the one that comes closest to what was measured is kept.

use headroom_flow::{Document, Figure, Limit, LimitKind, Origin};

use super::{Evidence, Figures, cost, samples::Seen};
use crate::{assume::processor_mut, rerun::Rerun};

/// Shares of the most that can have been in use.
const IN_USE: [f64; 8] = [1.0, 0.98, 0.96, 0.94, 0.91, 0.87, 0.8, 0.7];
/// However long the others made it wait, this share of a task's time is taken to be its own.
const LEAST_OWN: f64 = 0.12;

/// A limit in one measurement.
pub(super) struct Use<'a> {
    limit: &'a Limit,
    /// Over all nodes.
    capacity: f64,
    users: Vec<(usize, Evidence<'a>)>,
}

impl<'a> Use<'a> {
    /// There is none for a server that the fit itself has found.
    pub fn of(figures: &'a Figures, limit: &'a Limit) -> Option<Self> {
        let given = limit.kind == LimitKind::Pool
            || (limit.kind == LimitKind::Server && limit.origin != Origin::Measured);
        let users = figures.flow.users(&limit.id).take_while(|_| given);
        let users = Vec::from_iter(users.filter_map(|at| Some((at, figures.evidence(at)?))));
        let nodes = users.iter().map(|it| it.1.nodes).reduce(f64::max)?;
        Some(Self {
            capacity: limit.capacity as f64 * if limit.kind.is_service() { nodes } else { 1.0 },
            limit,
            users,
        })
    }

    fn busy(&self) -> f64 {
        self.users
            .iter()
            .map(|(_, it)| it.work.seconds / it.seconds)
            .sum()
    }

    pub fn is_contended(&self) -> bool {
        let working = self.users.iter().filter(|(_, it)| it.work.tasks > 0);
        working.map(|it| it.1.tasks).sum::<f64>() > self.capacity
            && self.busy() > 0.6 * self.capacity
    }

    pub fn is_alone_within(&self, busy: f64) -> bool {
        self.users.len() == 1
            && (busy < 0.7 * self.capacity
                || (self.users[0].1.tasks <= self.capacity && busy <= self.capacity))
    }
}

/// A step whose time is to be corrected. All is for the window.
struct Caller {
    at: usize,
    /// Tasks that took something.
    calls: f64,
    seconds: f64,
    taken: f64,
    failure_rate: f64,
    /// The share of its time that a FlowFile took when it last had no need to wait.
    unhindered: Option<f64>,
}

/// For each caller, the share of its time that was its own. Failures were waits that ran out, or not.
struct Guess {
    shares: Vec<f64>,
    timeouts: bool,
}

fn guesses(it: &Use, callers: &[Caller], window: f64) -> Vec<Guess> {
    let may_time_out = it
        .limit
        .max_wait
        .filter(|_| callers.iter().any(|it| it.failure_rate > 0.0));
    let others = it.busy() * window - callers.iter().map(|it| it.seconds).sum::<f64>();
    let mut guesses = Vec::new();
    for max_wait in [may_time_out, None]
        .into_iter()
        .skip(usize::from(may_time_out.is_none()))
    {
        let timeouts = max_wait.is_some();
        // The calls that were served, and the mean time of those with their wait.
        let served = Vec::from_iter(callers.iter().map(|it| {
            let failed = if timeouts {
                it.calls * it.failure_rate
            } else {
                0.0
            };
            let seconds = it.seconds - failed * max_wait.unwrap_or_default().secs();
            let calls = (it.calls - failed).max(1.0);
            (calls, seconds.max(LEAST_OWN * it.seconds) / calls)
        }));
        let known: Option<Vec<f64>> = callers.iter().map(|it| it.unhindered).collect();
        guesses.extend(known.map(|shares| Guess { shares, timeouts }));

        let longest = served.iter().map(|it| it.1).fold(0.0, f64::max);
        let own =
            |time: f64, wait: f64| (time - wait).max(time * LEAST_OWN.min(1.0 - wait / longest));
        let in_use = |wait: f64| served.iter().map(|it| it.0 * own(it.1, wait)).sum::<f64>();
        let most = in_use(0.0).min((it.capacity * window - others).max(0.1 * window));
        for share in IN_USE {
            // All are taken to wait equally long.
            let (mut low, mut high) = (0.0, longest);
            for _ in 0..40 {
                let middle = (low + high) / 2.0;
                *(if in_use(middle) > share * most {
                    &mut low
                } else {
                    &mut high
                }) = middle;
            }
            let shares = (callers.iter().zip(&served))
                .map(|(it, served)| own(served.1, low) * it.calls / it.seconds);
            guesses.push(Guess {
                shares: shares.collect(),
                timeouts,
            });
        }
    }
    guesses
}

fn apply(document: &mut Document, callers: &[Caller], guess: &Guess) {
    for (caller, &share) in callers.iter().zip(&guess.shares) {
        if let Some(step) = processor_mut(document, caller.at) {
            cost::scale(&mut step.workload, share);
            if guess.timeouts {
                step.workload.failure_rate = 0.0;
            }
        }
    }
}

fn miss(run: &Rerun, callers: &[Caller], window: f64) -> f64 {
    let miss = |it: &Caller| {
        let status = run.simulation().component(it.at, None);
        let (taken, seconds) = (
            status.total.input.count as f64,
            status.total.task_nanos as f64 / 1e9,
        );
        let failure_rate = run.simulation().document().components[it.at]
            .processor
            .as_ref()
            .map_or(0.0, |it| it.workload.failure_rate);
        let failed = failure_rate
            + (1.0 - failure_rate) * status.total_waits.timed_out as f64 / taken.max(1.0);
        let apart = |ours: f64, theirs: f64| libm::log(ours.max(1e-9) / theirs).abs();
        2.0 * apart(taken / run.seconds(), it.taken / window)
            + apart(seconds / taken.max(1.0), it.seconds / it.taken)
            + 2.0 * (failed - it.failure_rate).abs()
    };
    callers.iter().map(miss).sum::<f64>() / callers.len() as f64
}

/// `seen` ends with the newest measurement. Returns the share of each caller's time in which it was served.
pub(super) fn settle(document: &mut Document, seen: &[Seen]) -> Vec<(usize, f64)> {
    let Some(newest) = seen.last() else {
        return Vec::new();
    };
    let (figures, window) = (newest.figures, newest.figures.measurement.seconds());
    let mut settled = std::collections::BTreeSet::new();
    let mut searches = Vec::new();
    for it in figures
        .flow
        .limits
        .iter()
        .filter_map(|it| Use::of(figures, it))
        .filter(Use::is_contended)
    {
        let callers = it.users.iter().filter_map(|(at, evidence)| {
            let (component, work) = (&document.components[*at], evidence.work);
            let step = (component.processor.as_ref())
                .filter(|it| it.workload.origin(Figure::ServiceTime) == Origin::Measured)?;
            let now = newest.sample(*at, step).filter(|_| settled.insert(*at))?;
            let mut earlier = seen
                .iter()
                .flat_map(|it| it.unhindered(&component.id, step));
            Some(Caller {
                at: *at,
                calls: work.tasks.min(work.input.count) as f64,
                seconds: work.seconds,
                taken: work.input.count as f64,
                failure_rate: step.workload.failure_rate,
                unhindered: (earlier.rfind(|it| it.is_like(&now)))
                    .map(|it| it.seconds_each() / now.seconds_each()),
            })
        });
        let callers = Vec::from_iter(callers);
        if !callers.is_empty() {
            let guesses = guesses(&it, &callers, window);
            searches.push((callers, guesses, (0, f64::INFINITY)));
        }
    }

    // One run tries a guess for every limit.
    for round in 0..searches.iter().map(|it| it.1.len()).max().unwrap_or(0) {
        let mut trial = document.clone();
        for (callers, guesses, best) in &searches {
            apply(
                &mut trial,
                callers,
                guesses.get(round).unwrap_or(&guesses[best.0]),
            );
        }
        let run = Rerun::trial(&trial, figures.measurement);
        for (callers, _, best) in searches.iter_mut().filter(|it| round < it.1.len()) {
            // The first guesses have the most behind them, so a later one must be clearly better.
            let miss = miss(&run, callers, window);
            if miss < 0.7 * best.1 - 0.03 {
                *best = (round, miss);
            }
        }
    }
    let mut shares = Vec::new();
    for (callers, guesses, (best, _)) in &searches {
        apply(document, callers, &guesses[*best]);
        let served = |it: &Caller| {
            1.0 - if guesses[*best].timeouts {
                it.failure_rate
            } else {
                0.0
            }
        };
        let own = callers.iter().zip(&guesses[*best].shares);
        shares.extend(own.map(|(it, share)| (it.at, share * served(it))));
    }
    shares
}
