//! NiFi's other model: the level as a line over time alone.

use super::line::extend;
use crate::fit::{Fit, Row};
use crate::model::with_margin;
use crate::{
    Both, FEWEST_SNAPSHOTS, MINUTE, Measure, Millis, Model, Observation, Options, Projection,
    Reason, Score,
};

pub struct SimpleRegression;

impl Model for SimpleRegression {
    fn name(&self) -> &str {
        "SimpleRegression"
    }

    fn nifi_class(&self) -> Option<&'static str> {
        Some("org.apache.nifi.controller.status.analytics.models.SimpleRegression")
    }

    fn scores(&self) -> &'static [Score] {
        &[
            Score::RSquared,
            Score::AdjustedRSquared,
            Score::ResidualSumSquares,
            Score::MeanSquareError,
        ]
    }

    /// Counting snapshots again at each refresh, NiFi gets by with two.
    fn needs(&self, options: &Options) -> usize {
        FEWEST_SNAPSHOTS - usize::from(options.exact_nifi)
    }

    fn project(
        &self,
        seen: &Observation,
        options: &Options,
        explain: bool,
    ) -> Both<Result<Projection, Reason>> {
        Both::from_fn(|measure| {
            let fit = Fit::new(&rows(seen, measure, options))
                .filter(|fit| fit.quality.observations >= FEWEST_SNAPSHOTS as f64)
                .filter(|fit| !fit.dropped[0])
                .ok_or_else(|| Reason::too_few(self, seen, options))?;
            if seen.untouched {
                return Err(Reason::NoInput);
            }
            let mut projection = extend(&fit, 0.0, seen, measure, options, explain);
            if options.exact_nifi {
                // NiFi puts the threshold in as a time, and reads the level as a timestamp.
                let until = fit.predict([seen.thresholds[measure] as f64]) - seen.now() as f64;
                let reason = Reason::not_rising(fit.slopes[0] * MINUTE as f64);
                projection.time = match until {
                    0.0.. => Ok(until),
                    _ => Err(reason.unwrap_or(Reason::WrongFormula)),
                };
            }
            Ok(projection)
        })
    }

    fn lookback(&self, options: &Options) -> Millis {
        if options.exact_nifi {
            Millis::MAX
        } else {
            with_margin(options.query_interval, options)
        }
    }
}

/// NiFi never clears this model, so each snapshot counts once for every refresh that saw it.
fn rows(seen: &Observation, measure: Measure, options: &Options) -> Vec<Row<1>> {
    let window = options.query_interval;
    let samples = if options.exact_nifi {
        seen.history
    } else {
        seen.window(window)
    };
    let rows = samples.iter().filter_map(|sample| {
        let leaves = sample.timestamp.saturating_add(window);
        let earlier = seen
            .earlier
            .within(sample.timestamp, leaves.min(seen.now() - 1));
        let repeats = earlier
            .filter(|_| options.exact_nifi)
            .map_or(0, |(times, _)| times);
        let times = repeats + usize::from(leaves >= seen.now());
        (times > 0).then_some(Row {
            features: [sample.timestamp as f64],
            label: sample[measure].queued as f64,
            weight: times as f64,
        })
    });
    rows.collect()
}
