//! NiFi's default model: the level as a plane over time and the ratio of output to input.

use super::line::extend;
use crate::fit::{Fit, Row};
use crate::sample::between;
use crate::{
    Both, FEWEST_SNAPSHOTS, Measure, Millis, Model, Observation, Options, Projection, Reason, Score,
};

pub struct OrdinaryLeastSquares;

impl Model for OrdinaryLeastSquares {
    fn name(&self) -> &str {
        "OrdinaryLeastSquares"
    }

    fn nifi_class(&self) -> Option<&'static str> {
        Some("org.apache.nifi.controller.status.analytics.models.OrdinaryLeastSquares")
    }

    fn scores(&self) -> &'static [Score] {
        &[Score::RSquared, Score::TotalSumOfSquares]
    }

    fn needs(&self, _: &Options) -> usize {
        FEWEST_SNAPSHOTS
    }

    fn project(
        &self,
        seen: &Observation,
        options: &Options,
        explain: bool,
    ) -> Both<Result<Projection, Reason>> {
        let trained = last_training(seen, options);
        Both::from_fn(|measure| {
            let too_few = || Reason::too_few(self, seen, options);
            let rows = rows(seen, measure, trained.ok_or_else(too_few)?, options);
            let fit = Fit::new(&rows).ok_or_else(too_few)?;
            let ratio = if seen.levels_only {
                0.0
            } else {
                seen.current[measure].ratio()
            };
            if !ratio.is_finite() || fit.slopes[0].is_nan() {
                return Err(Reason::NoInput);
            }
            Ok(extend(&fit, ratio, seen, measure, options, explain))
        })
    }
}

/// The refresh whose window is fitted. With too few snapshots now, NiFi goes on using its last fit.
fn last_training(seen: &Observation, options: &Options) -> Option<Millis> {
    if seen.window(options.query_interval).len() >= FEWEST_SNAPSHOTS {
        return Some(seen.now());
    }
    let mut runs = seen
        .history
        .windows(FEWEST_SNAPSHOTS)
        .rev()
        .filter(|_| options.exact_nifi);
    runs.find_map(|run| {
        let held_until = run[0].timestamp.saturating_add(options.query_interval);
        let complete = run[FEWEST_SNAPSHOTS - 1].timestamp;
        Some(
            seen.earlier
                .within(complete, held_until.min(seen.now() - 1))?
                .1,
        )
    })
}

/// NiFi adds random jitter so that a constant ratio leaves the fit solvable. Here such a ratio
/// is dropped instead, which gives NiFi's median answer every time.
fn rows(seen: &Observation, measure: Measure, refresh: Millis, options: &Options) -> Vec<Row<2>> {
    let from = refresh.saturating_sub(options.query_interval);
    let skipped = seen
        .history
        .partition_point(|sample| sample.timestamp < from);
    let window = between(seen.history, from, refresh).iter().zip(skipped..);
    window
        .map(|(sample, index)| {
            let reading = sample[measure];
            let ratio = Some(reading.ratio())
                .filter(|ratio| !ratio.is_nan())
                .unwrap_or(0.0);
            let jitter = seen
                .jitter
                .and_then(|draws| draws[measure].get(index).copied());
            Row {
                features: [
                    sample.timestamp as f64,
                    ratio + f64::from(jitter.unwrap_or(0)) * 1e-7,
                ],
                label: reading.queued as f64,
                weight: 1.0,
            }
        })
        .collect()
}
