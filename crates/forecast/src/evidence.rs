//! Holds what a model expects against the levels that it was given.

use crate::{Measure, Observation, Outlook, Reason, SUM_WINDOW, Sample};

/// The FlowFiles that may wait in a queue whose destination keeps up: a source's batch or two.
const IN_PASSING: u64 = 100;

/// Replaces a reassuring reason that the levels do not bear out. No predicted value changes.
pub(crate) fn confront(outlook: Outlook, seen: &Observation, measure: Measure) -> Outlook {
    let threshold = seen.thresholds[measure];
    let rising = |from: &Sample| Reason::Rising {
        by: seen.current[measure].queued - from[measure].queued,
        millis: seen.now() - from.timestamp,
    };
    let checked = |reason: Reason| match (reason, risen_from(seen, measure)) {
        (Reason::Flat | Reason::Draining { .. }, Some(from)) => rising(from),
        _ if reason.expects_room() && outlook.level.is_ok_and(|it| it >= threshold) => {
            Reason::Overdue
        }
        (Reason::Draining { .. }, _) if !is_falling(seen, measure) => Reason::Flat,
        _ => reason,
    };
    Outlook {
        level: outlook.level.map_err(checked),
        time: outlook.time.map_err(checked),
        ..outlook
    }
}

/// The snapshot at which the present rise began, or the oldest of the last five minutes.
fn risen_from<'a>(seen: &Observation<'a>, measure: Measure) -> Option<&'a Sample> {
    let mut earlier = snapshots_before_now(seen);
    let mut from = earlier.next()?;
    for sample in earlier.take_while(|it| seen.now() - it.timestamp <= SUM_WINDOW) {
        if sample[measure].queued >= from[measure].queued {
            break;
        }
        from = sample;
    }
    is_clearly_above(&seen.current, from, seen, measure).then_some(from)
}

/// Whether the level is below that of one of the last two snapshots, and has further to fall.
fn is_falling(seen: &Observation, measure: Measure) -> bool {
    let higher = |sample: &Sample| sample[measure].queued > seen.current[measure].queued;
    is_clearly_above(&seen.current, &Sample::default(), seen, measure)
        && seen.history.iter().rev().take(2).any(higher)
}

fn snapshots_before_now<'a>(seen: &Observation<'a>) -> impl Iterator<Item = &'a Sample> {
    let now = seen.now();
    seen.history
        .iter()
        .rev()
        .filter(move |it| it.timestamp < now)
}

/// Whether a difference in level is more than noise: over 1% of the level, and either enough to move
/// a bar or more than a queue holds in passing.
fn is_clearly_above(high: &Sample, low: &Sample, seen: &Observation, measure: Measure) -> bool {
    let difference = |measure: Measure| high[measure].queued.saturating_sub(low[measure].queued);
    let moves_bar = |measure| {
        let threshold = seen.thresholds[measure];
        threshold > 0 && difference(measure) > threshold / 200
    };
    difference(measure) > high[measure].queued / 100
        && (difference(Measure::Count) > IN_PASSING || Measure::ALL.into_iter().any(moves_bar))
}
