//! One forecast for a cluster, in which each node predicts for its own part of a queue.

use std::cmp::Reverse;

use headroom_forecast::{Forecast, Measure, Millis, Outlook, Reason};

use super::observe::Moment;

/// The node to show: the first to fill, unless the fullest has no forecast that speaks for it.
pub(super) fn worst_off(moment: &Moment, connection: usize, forecasts: &[Forecast]) -> usize {
    let thresholds = moment.thresholds(connection);
    let fullness = |node: usize| {
        let queued = moment
            .run
            .simulation()
            .at_last_refresh(connection, node)
            .queued;
        let per_mille = |(measure, queued): (Measure, u64)| {
            let level = queued.max(forecasts[node].outlooks[measure].level.unwrap_or(0));
            level.saturating_mul(1_000).checked_div(thresholds[measure])
        };
        [
            (Measure::Count, queued.count),
            (Measure::Bytes, queued.bytes),
        ]
        .map(per_mille)
        .into_iter()
        .max()
    };
    let time = |node: usize| {
        let times = Measure::ALL.map(|measure| until_full(&forecasts[node].outlooks[measure]));
        times[0].min(times[1])
    };
    let nodes = || 0..forecasts.len();
    let soonest = nodes()
        .min_by_key(|&node| (time(node), Reverse(fullness(node))))
        .unwrap_or(0);
    let fullest = nodes()
        .min_by_key(|&node| Reverse(fullness(node)))
        .unwrap_or(0);
    let expects_room = forecasts[fullest]
        .reason()
        .is_some_and(|it| it.expects_room());
    match time(soonest) == 0 || time(fullest) < Millis::MAX || expects_room {
        true => soonest,
        false => fullest,
    }
}

fn until_full(outlook: &Outlook) -> Millis {
    match outlook.time {
        Err(Reason::AlreadyFull) => 0,
        time => time.unwrap_or(Millis::MAX),
    }
}

/// For NiFi's replies: by each measure, the node that is soonest to fill, or else predicted fullest.
pub(super) fn merge(mut one: Forecast, other: Forecast) -> Forecast {
    let urgency = |outlook: &Outlook| (until_full(outlook), Reverse(outlook.level.ok()));
    for measure in Measure::ALL {
        one.outlooks[measure] =
            std::cmp::min_by_key(one.outlooks[measure], other.outlooks[measure], urgency);
    }
    one
}
