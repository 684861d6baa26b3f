//! Finds a side that works in scheduled batches, and every timetable that fits what was seen.

use std::ops::Range;

use crate::stats::{deviation, mean, quantile};

/// One step of one side.
#[derive(Clone, Copy)]
pub(super) struct Movement {
    pub moved: f64,
    /// The side was free to move as much as it liked.
    pub free: bool,
    /// For a consumer that may have taken everything: how far into the step it finished.
    pub cleared_at: Option<f64>,
    /// For a producer that found the queue empty: how far into the step it began.
    pub began_at: Option<f64>,
    /// The step's ends are uncertain.
    pub blurred: bool,
}

/// When batches run, in steps from the start of the ledger.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timetable {
    /// The start of the latest batch seen.
    pub start: f64,
    pub period: f64,
    /// How long a batch takes.
    pub width: f64,
}

pub(super) struct Batches {
    /// Each timetable with its likelihood and the leeway in its start, in order of the next batch.
    fits: Vec<(f64, Timetable, f64)>,
    pub size: f64,
    pub size_spread: f64,
    /// Lately it has always emptied the queue, so `size` is only a guess at its limit.
    pub takes_all: bool,
    /// The steps that the batches took up.
    pub runs: Vec<Range<usize>>,
}

impl Batches {
    /// The timetable that a `share` of the likelihood comes before, moved within its leeway.
    pub fn pick(&self, share: f64, shift: f64) -> Timetable {
        let mut left = share * self.fits.iter().map(|fit| fit.0).sum::<f64>();
        let reached = self.fits.iter().find(|fit| {
            left -= fit.0;
            left <= 0.0
        });
        let &(_, timetable, leeway) = reached.unwrap_or(&self.fits[0]);
        Timetable {
            start: timetable.start + (shift - 0.5) * leeway,
            ..timetable
        }
    }
}

/// One batch as the snapshots saw it.
struct Batch {
    steps: Range<usize>,
    size: f64,
    /// The shares of it in its first and last steps.
    first: f64,
    last: f64,
    /// Back pressure cut it short, so only the step in which it began is known.
    held: bool,
    /// When it left the queue empty.
    cleared_at: Option<f64>,
    /// When the consumer began to work on it.
    began_at: Option<f64>,
    blurred: bool,
}

const WIDTHS: [f64; 8] = [0.02, 0.2, 0.35, 0.5, 0.7, 0.9, 1.15, 1.45];
/// How far a batch may be off its timetable, in steps, as clockwork or loosely.
const TOLERANCES: [f64; 2] = [0.03, 0.3];
const PERIODS_TRIED: usize = 24;
/// The weight of a whole number of steps as the period, beside 1 for a step of other periods.
const ROUND_PERIOD: f64 = 0.7;
/// A batch under this share of the usual size at the latest snapshot is still running.
const UNFINISHED: f64 = 0.88;

/// `other_rate` is what the other side moves in a step. It hints at the period after one batch.
pub(super) fn find(movements: &[Movement], other_rate: f64) -> Option<Batches> {
    let mut calm: Vec<f64> = movements
        .iter()
        .filter(|movement| movement.free)
        .map(|movement| movement.moved)
        .collect();
    let base = quantile(&mut calm, 0.3);
    let noise = quantile(&mut calm, 0.4) - quantile(&mut calm, 0.05);
    let peak = movements
        .iter()
        .map(|movement| movement.moved)
        .fold(0.0, f64::max);
    let floor = base + f64::max(10.0 * noise, 0.02 * peak).max(0.5 * base);
    let mut seen = split(movements, base, floor);
    seen.drain(..seen.len().saturating_sub(12));
    let runs: Vec<_> = seen.iter().map(|batch| batch.steps.clone()).collect();

    // Two bumps in busy traffic are chance. They count once they are most of it, or keep time.
    let in_batches: f64 = seen.iter().map(|batch| batch.size).sum();
    let first = seen.first()?.steps.start;
    let since = &movements[first..];
    let share = in_batches / since.iter().map(|movement| movement.moved).sum::<f64>();
    // A long spell of work that has ended is a stop, until it comes round again.
    let long = seen
        .iter()
        .any(|batch| !batch.held && batch.steps.len() > 3);
    if calm.len() < 2 || (seen.len() < 4 && share < 0.9) || (seen.len() < 3 && long) {
        return None;
    }

    let (size, size_spread) = size(&seen, movements.len());
    let now = movements.len() as f64;
    let mut fits = Vec::new();
    if let [only] = &seen[..] {
        guess_period(only, other_rate, now, &mut fits);
    } else {
        // A schedule that was changed fits only the later batches.
        for from in [0, seen.len().saturating_sub(4)] {
            if fits.is_empty() && (from == 0 || share >= 0.9) {
                fit_timetables(&seen[from..], movements, size, &mut fits);
            }
        }
    }
    fits.sort_unstable_by(|a, b| (a.1.start + a.1.period).total_cmp(&(b.1.start + b.1.period)));
    let mut latest = seen.iter().rev().take(3);
    (!fits.is_empty()).then(|| Batches {
        fits,
        size,
        size_spread,
        takes_all: latest.all(|batch| batch.cleared_at.is_some()),
        runs,
    })
}

fn split(movements: &[Movement], base: f64, floor: f64) -> Vec<Batch> {
    let mut seen = Vec::new();
    let mut start = 0;
    for run in movements.chunk_by(|a, b| (a.moved > floor) == (b.moved > floor)) {
        let steps = start..start + run.len();
        start = steps.end;
        let (first, last) = (run[0], run[run.len() - 1]);
        if first.moved > floor {
            let size: f64 = run.iter().map(|movement| movement.moved - base).sum();
            seen.push(Batch {
                size,
                first: (first.moved - base) / size,
                last: (last.moved - base) / size,
                held: run
                    .iter()
                    .any(|movement| !movement.free && movement.cleared_at.is_none()),
                cleared_at: last.cleared_at.map(|part| (steps.end - 1) as f64 + part),
                began_at: first.began_at.map(|part| steps.start as f64 + part),
                blurred: run.iter().any(|movement| movement.blurred),
                steps,
            });
        }
    }
    seen
}

/// A batch that emptied the queue, or may not be over, shows only the least that it can move.
fn size(seen: &[Batch], now: usize) -> (f64, f64) {
    let recent = &seen[seen.len().saturating_sub(6)..];
    let whole = |batch: &&Batch| {
        batch.cleared_at.is_none() && batch.steps.end < now && batch.steps.start > 0
    };
    let sizes = || recent.iter().filter(whole).map(|batch| batch.size);
    let largest = recent.iter().map(|batch| batch.size).fold(0.0, f64::max);
    match mean(sizes()) {
        Some(usual) => {
            let spread = mean(sizes().map(|size| (size - usual).abs())).unwrap_or(0.0);
            (usual, 1.25 * spread + 0.02 * usual)
        }
        None if recent.iter().any(|batch| batch.cleared_at.is_some()) => {
            (1.4 * largest, 0.2 * largest)
        }
        None => (largest, 0.1 * largest),
    }
}

/// After one batch, the two sides are assumed to be roughly in balance.
fn guess_period(only: &Batch, other_rate: f64, now: f64, fits: &mut Vec<(f64, Timetable, f64)>) {
    let start = only.steps.start as f64 + 0.25;
    let middle = 1.2 * only.size / other_rate;
    for i in 0..PERIODS_TRIED {
        let period = middle * libm::exp(0.2 * deviation((i as f64 + 0.5) / PERIODS_TRIED as f64));
        // It was not seen earlier, so the period is at least as long as the wait for it.
        if period.is_finite() && period > start.max(2.0) && start + period > now {
            fits.push((
                1.0,
                Timetable {
                    start,
                    period,
                    width: 0.5,
                },
                0.0,
            ));
        }
    }
}

fn fit_timetables(
    seen: &[Batch],
    movements: &[Movement],
    size: f64,
    fits: &mut Vec<(f64, Timetable, f64)>,
) {
    let middle = |batch: &Batch| match batch.held {
        true => batch.steps.start as f64 + 0.5,
        false => {
            batch.steps.start as f64
                + (1.0 - batch.first) * (batch.steps.len() - 1).max(1) as f64
                + 0.5
        }
    };
    let cycles = (seen.len() - 1) as f64;
    let centre = (middle(&seen[seen.len() - 1]) - middle(&seen[0])) / cycles;
    let reach = 1.3 / cycles;
    let spacing = 2.0 * reach / PERIODS_TRIED as f64;
    let mut periods: Vec<(f64, f64)> = (0..PERIODS_TRIED)
        .map(|i| (centre - reach + (i as f64 + 0.5) * spacing, spacing))
        .collect();
    // People choose round periods, and snapshots have a round period too.
    periods.push((libm::round(centre), ROUND_PERIOD));
    periods.retain(|&(period, _)| period >= 1.5);

    let now = movements.len() as f64;
    let free_until = movements
        .iter()
        .rposition(|movement| movement.free)
        .map_or(0.0, |at| at as f64 + 1.0);
    let longest = seen
        .iter()
        .filter(|batch| !batch.held && batch.steps.len() > 2);
    let measured =
        mean(longest.map(|batch| {
            (batch.steps.len() - 2) as f64 / (1.0 - batch.first - batch.last).max(0.05)
        }));
    for width in WIDTHS.into_iter().chain(measured) {
        for tolerance in TOLERANCES {
            let mut likelihood = 1.0;
            let mut windows = Vec::with_capacity(seen.len());
            for (back, batch) in seen.iter().rev().enumerate() {
                let (mut from, mut to, mut measure) = start_window(batch, width, size, now);
                if let Some(began) = batch.began_at.filter(|_| !batch.blurred) {
                    let (early, late) = (from.max(began - 0.1), to.min(began + 0.1));
                    if early <= late + 0.05 {
                        (from, to, measure) = (early, late, measure.min(0.5));
                    } else {
                        likelihood *= 0.02;
                    }
                }
                likelihood *= measure / ((to - from).max(0.0) + 2.0 * tolerance);
                windows.push((from - tolerance, to + tolerance, back as f64));
            }
            for &(period, prior) in &periods {
                // The next batch has not been seen, so it cannot have started long ago.
                let mut from = free_until - period - tolerance.min(0.1) - 0.02 * width;
                let mut to = f64::INFINITY;
                for &(earliest, last, back) in &windows {
                    from = from.max(earliest + back * period);
                    to = to.min(last + back * period);
                }
                if to > from && likelihood > 0.0 && width < period {
                    let timetable = Timetable {
                        start: (from + to) / 2.0,
                        period,
                        width,
                    };
                    fits.push((likelihood * prior * (to - from), timetable, to - from));
                }
            }
        }
    }
}

/// The earliest and latest start of a batch that takes `width`, and the share of all starts
/// that would have looked like it.
fn start_window(batch: &Batch, width: f64, size: f64, now: f64) -> (f64, f64, f64) {
    let (begin, end) = (batch.steps.start as f64, batch.steps.end as f64);
    let open = end == now && batch.cleared_at.is_none();
    if batch.blurred {
        (begin, end - width.min(0.5), 1.0)
    } else if batch.held || (begin == 0.0 && batch.cleared_at.is_none()) {
        (
            begin - if batch.held { 0.0 } else { width },
            begin + 1.0,
            1.0,
        )
    } else if let Some(cleared) = batch.cleared_at {
        let start = cleared - width;
        (start.max(begin), start.min(begin + 1.0), 1.0)
    } else if open && batch.size < UNFINISHED * size {
        let start = now - width * batch.size / size;
        (
            start.max(begin) - 0.05 * width,
            start.min(begin + 1.0) + 0.05 * width,
            0.5,
        )
    } else if batch.steps.len() == 1 {
        (begin, end - width, (1.0 - width).max(0.01))
    } else {
        let by_first = begin + 1.0 - batch.first * width;
        let by_last = end - 1.0 - (1.0 - batch.last) * width;
        (
            by_first.max(by_last).max(begin),
            by_first.min(by_last).min(end - width),
            0.5,
        )
    }
}
