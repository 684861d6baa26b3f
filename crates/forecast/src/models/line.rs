//! What NiFi's two regressions share: a straight line through time.

use crate::fit::Fit;
use crate::{
    MINUTE, Measure, Millis, Observation, Options, PathPoint, Projection, Reason, Term, Variable,
    Workings,
};

/// Extends a fit whose first feature is the timestamp. Any second feature is held at `ratio`.
pub(super) fn extend<const N: usize>(
    fit: &Fit<N>,
    ratio: f64,
    seen: &Observation,
    measure: Measure,
    options: &Options,
    explain: bool,
) -> Projection {
    let at = |timestamp: Millis| -> [f64; N] {
        std::array::from_fn(|i| if i == 0 { timestamp as f64 } else { ratio })
    };
    let (now, threshold) = (seen.now(), seen.thresholds[measure] as f64);
    let next = now.saturating_add(options.predict_interval);
    let per_minute = fit.slopes[0] * MINUTE as f64;
    let until = fit.solve_first(threshold, at(now)) - now as f64;
    let negligible = if options.exact_nifi {
        None
    } else {
        negligible_slope(per_minute, N > 1, seen, measure, options)
    };
    let time = match negligible.or(Reason::not_rising(per_minute)) {
        // NiFi takes the moment at which a line falls through the threshold for back pressure.
        Some(_) if options.exact_nifi && until.is_finite() && until >= 0.0 => Ok(until),
        Some(reason) => Err(reason),
        None => Ok(until),
    };

    let workings = explain.then(|| {
        let end = next.max(now.saturating_add(time.unwrap_or(0.0) as Millis));
        let point = |timestamp| PathPoint {
            timestamp,
            level: fit.predict(at(timestamp)),
            band: None,
        };
        let term = |coefficient, variable, held_at| Term {
            coefficient,
            variable,
            held_at,
        };
        let by_ratio = fit.slopes.get(1).copied().filter(|&slope| slope != 0.0);
        let constant = point(now).level - by_ratio.map_or(0.0, |slope| slope * ratio);
        let mut equation = vec![
            term(constant, Variable::Constant, None),
            term(per_minute, Variable::Time(1), None),
        ];
        equation.extend(by_ratio.map(|slope| term(slope, Variable::Ratio, Some(ratio))));
        let start = now.saturating_sub(options.query_interval);
        let path = [start, now, next, end].map(point).into();
        Box::new(Workings {
            path,
            equation,
            ..Workings::default()
        })
    });
    Projection {
        level: fit.predict(at(next)),
        band: None,
        time,
        quality: Some(fit.quality),
        workings,
    }
}

/// A slope that is next to nothing beside the level's own movement would give a time of centuries.
/// It happens when a queue starts to grow: the ratio then mirrors the level exactly.
fn negligible_slope(
    per_minute: f64,
    has_ratio: bool,
    seen: &Observation,
    measure: Measure,
    options: &Options,
) -> Option<Reason> {
    let window = seen.window(options.query_interval);
    let (first, last) = (window.first()?, window.last()?);
    let moved = first[measure].queued.abs_diff(last[measure].queued);
    let by_time = per_minute.abs() * (last.timestamp - first.timestamp) as f64 / MINUTE as f64;
    let noticeable = has_ratio && moved > seen.thresholds[measure] / 1_000;
    (by_time < 0.01 * moved.max(1) as f64).then_some(if noticeable {
        Reason::RatioOnly
    } else {
        Reason::Flat
    })
}
