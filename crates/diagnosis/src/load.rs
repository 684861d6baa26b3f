//! How a flow's load moves in time: its cycles, its last change and its peaks.

use std::sync::Arc;

use headroom_flow::{
    Action, Arrivals, Document, Entry, Figure, Origin, Pattern, Period, Processor, RunState,
    Strategy, Time, types::Role,
};
use headroom_sim::SECOND;

use crate::{Remark, Statement, runner::MINUTE};

/// A CRON schedule's mean period is taken over so many firings.
const FIRINGS: u32 = 24;
/// An hour holds enough of any shorter schedule, and nothing longer is followed.
const SCHEDULES: std::ops::RangeInclusive<u64> = 10 * MINUTE..=7 * 24 * 60 * MINUTE;
/// A scheduled source that brings fewer FlowFiles at a time cannot jam anything by itself.
const BATCH: f64 = 100.0;

/// The mean seconds from one run of a processor to the next.
pub(crate) fn schedule_period(document: &Document, processor: &Processor) -> Option<f64> {
    let schedule = &processor.schedule;
    if schedule.strategy == Strategy::Timer {
        return Some(schedule.period.secs());
    }
    let cron = schedule.parsed_cron()?;
    let first = cron.next_after(document.start_millis / 1_000)?;
    let later = (0..FIRINGS).try_fold(first, |last, _| cron.next_after(last))?;
    Some((later - first) as f64 / f64::from(FIRINGS))
}

fn running(document: &Document) -> impl Iterator<Item = &Processor> {
    let running = document
        .components
        .iter()
        .filter(|it| it.state == RunState::Running);
    running.filter_map(|it| it.processor.as_ref())
}

/// The period of the slowest cycle in the load, or 0. `is_source` takes a component's place.
pub(crate) fn cycle(document: &Document, is_source: &dyn Fn(usize) -> bool) -> u64 {
    let of = |source: &Processor| {
        let workload = &source.workload;
        let arrivals = workload.arrivals.as_ref();
        let pattern = arrivals.filter(|it| matches!(it.pattern, Pattern::Bursts | Pattern::Wave));
        let period = schedule_period(document, source).unwrap_or(0.0);
        let batch = match arrivals {
            Some(_) if workload.origin(Figure::Arrivals) == Origin::Assumed => 0.0,
            Some(arrivals) => arrivals.rate * period,
            None => source.batch() as f64,
        };
        let scheduled =
            Some((period * 1e9) as u64).filter(|it| batch >= BATCH && SCHEDULES.contains(it));
        let pattern = pattern
            .map(|it| it.period.nanos())
            .filter(|it| it <= SCHEDULES.end());
        pattern.max(scheduled)
    };
    let all = document.components.iter().enumerate();
    let sources = all.filter(|(at, it)| it.state == RunState::Running && is_source(*at));
    let cycles = sources.filter_map(|(_, it)| of(it.processor.as_ref()?));
    cycles.max().unwrap_or(0)
}

/// When the last ramp or table of rates has come to rest.
pub(crate) fn last_change(document: &Document) -> Time {
    let end = |it: &Arrivals| match it.pattern {
        Pattern::Ramp => Some(it.period),
        Pattern::Table => it.table.rows().last().map(|it| it.0),
        _ => None,
    };
    let ends = running(document).filter_map(|it| end(it.workload.arrivals.as_ref()?));
    ends.max().unwrap_or(Period::ZERO).into()
}

/// The shortest run in which the flow's own timers and tasks come round often enough to show a rate.
pub(crate) fn settling(document: &Document) -> u64 {
    let slowest = |it: &Processor| {
        let fails = it.workload.failure_rate > 0.0;
        let periods = [
            Some(it.workload.service_time),
            Some(it.schedule.yield_duration),
            fails.then_some(it.schedule.penalty_duration),
            it.period(Role::MaxBinAge),
            it.period(Role::TimeDuration),
            it.period(Role::Pause),
            it.period(Role::PollingInterval),
        ];
        let longest = periods.into_iter().flatten().max().unwrap_or(Period::ZERO);
        longest
            .secs()
            .max(schedule_period(document, it).unwrap_or(0.0))
    };
    let longest = running(document).map(slowest).fold(0.0, f64::max);
    ((longest * 2e9) as u64).clamp(20 * SECOND, 2 * MINUTE)
}

/// The highest rate of a load that is not steady.
pub(crate) fn peak(arrivals: &Arrivals) -> Option<f64> {
    match arrivals.pattern {
        Pattern::Steady => None,
        Pattern::Table => arrivals.table.rows().iter().map(|it| it.1).reduce(f64::max),
        _ => Some(arrivals.rate.max(arrivals.peak_rate)),
    }
}

/// The flow with a steady rate for each load that `rate` gives one. Nothing, if it gives none.
pub(crate) fn held_at(
    document: &Document,
    rate: &dyn Fn(&Arrivals, Origin) -> Option<f64>,
) -> Option<Document> {
    let mut held = None;
    for (at, component) in document.components.iter().enumerate() {
        let steady = component.processor.as_ref().and_then(|it| {
            let arrivals = it.workload.arrivals.as_ref()?;
            Some(Arrivals {
                rate: rate(arrivals, it.workload.origin(Figure::Arrivals))?,
                pattern: Pattern::Steady,
                ..arrivals.clone()
            })
        });
        if steady.is_some() {
            let held = held.get_or_insert_with(|| document.clone());
            let source = Arc::make_mut(&mut held.components[at]).processor.as_mut()?;
            source.workload.arrivals = steady;
        }
    }
    held
}

pub(crate) fn at_peak(document: &Document) -> Option<Document> {
    held_at(document, &|it, _| peak(it))
}

/// The trends and cycles that were fitted to NiFi's histories.
pub(crate) fn carried(document: &Document) -> Vec<Statement<Remark>> {
    let told = document.components.iter().filter_map(|component| {
        let workload = &component.processor.as_ref()?.workload;
        let measured = workload.origin(Figure::Arrivals) == Origin::Measured;
        let arrivals = workload.arrivals.as_ref().filter(|_| measured)?;
        let remark = match arrivals.pattern {
            Pattern::Ramp => Remark::Trend,
            Pattern::Bursts | Pattern::Wave => Remark::Cycle,
            _ => return None,
        };
        let statement =
            Statement::new(remark, &component.id).with(arrivals.rate, arrivals.peak_rate);
        Some(statement.lasting(arrivals.period.secs()))
    });
    told.collect()
}

/// A flow that starts as the script leaves this one at `time`, with the incidents that have no end.
pub(crate) fn as_left(document: &Document, time: Time) -> Document {
    let mut script: Vec<Entry> = Vec::new();
    for entry in document.script.iter().filter(|it| it.time() <= time) {
        match entry.action {
            Action::Incident { lasting: None, .. } => script.push(Entry {
                at: Period::ZERO,
                ..entry.clone()
            }),
            Action::Recover => script.retain(|it| it.target != entry.target),
            _ => {}
        }
    }
    Document {
        script,
        ..document.at(time)
    }
}
