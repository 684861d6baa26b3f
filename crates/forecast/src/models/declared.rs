//! A regression that a scenario declares without code.

use crate::fit::{Fit, Row};
use crate::{
    Both, FEWEST_SNAPSHOTS, MINUTE, Measure, Millis, Model, Observation, Options, PathPoint,
    Projection, Reading, Reason, Score, Term, Variable, Workings,
};

pub struct Declared {
    pub name: String,
    /// What the level is fitted to, besides a constant.
    pub variables: Vec<Variable>,
    /// The weight of a snapshot from its age, which is 0 now and 1 at the start of the window.
    pub weight: fn(f64) -> f64,
    /// Without one, the query interval.
    pub window: Option<Millis>,
}

const COLUMNS: [Variable; 6] = [
    Variable::Time(1),
    Variable::Time(2),
    Variable::Time(3),
    Variable::Ratio,
    Variable::Input,
    Variable::Output,
];

/// A curve is followed this far, in minutes, in search of the threshold: a year.
const FURTHEST: f64 = 525_600.0;

impl Declared {
    pub const UNIFORM: fn(f64) -> f64 = |_| 1.0;
    /// The oldest snapshot counts a tenth as much as the newest.
    pub const LINEAR: fn(f64) -> f64 = |age| 1.0 - 0.9 * age;
    /// The weight halves with each quarter of the window.
    pub const EXPONENTIAL: fn(f64) -> f64 = |age| libm::exp2(-4.0 * age);

    /// A variable that was not chosen is held at zero, so the fit drops it.
    fn features(&self, minutes: f64, reading: Reading) -> [f64; 6] {
        COLUMNS.map(|variable| match variable {
            _ if !self.variables.contains(&variable) => 0.0,
            Variable::Time(power) => (0..power).map(|_| minutes).product(),
            Variable::Ratio if reading.input > 0 => reading.ratio(),
            Variable::Input => reading.input as f64,
            Variable::Output => reading.output as f64,
            Variable::Ratio | Variable::Constant => 0.0,
        })
    }

    fn fit(&self, seen: &Observation, measure: Measure, window: Millis) -> Option<Fit<6>> {
        let samples = seen.window(window).iter();
        let mut rows: Vec<Row<6>> = samples
            .map(|sample| {
                let age = (seen.now() - sample.timestamp) as f64;
                Row {
                    features: self.features(-age / MINUTE as f64, sample[measure]),
                    label: sample[measure].queued as f64,
                    weight: (self.weight)(age / window as f64),
                }
            })
            .collect();
        // The scores take the total weight for the number of observations.
        let average = rows.iter().map(|row| row.weight).sum::<f64>() / rows.len() as f64;
        rows.iter_mut().for_each(|row| row.weight /= average);
        Fit::new(&rows)
    }
}

impl Model for Declared {
    fn name(&self) -> &str {
        &self.name
    }

    fn scores(&self) -> &'static [Score] {
        &Score::ALL
    }

    fn window(&self, options: &Options) -> Millis {
        self.window.unwrap_or(options.query_interval)
    }

    fn needs(&self, _: &Options) -> usize {
        FEWEST_SNAPSHOTS.max(self.variables.len() + 1)
    }

    fn project(
        &self,
        seen: &Observation,
        options: &Options,
        explain: bool,
    ) -> Both<Result<Projection, Reason>> {
        let window = self.window(options);
        let has = seen.window(window).len().min(options.snapshots_in(window));
        Both::from_fn(|measure| {
            let fit = self
                .fit(seen, measure, window)
                .filter(|_| has >= self.needs(options))
                .ok_or_else(|| Reason::too_few(self, seen, options))?;
            let current = seen.current[measure];
            let at = |minutes: f64| fit.predict(self.features(minutes, current));
            let interval = options.predict_interval as f64 / MINUTE as f64;
            let minutes = crossing(&at, seen.thresholds[measure] as f64, interval);

            let workings = explain.then(|| {
                let from = -(window as f64) / MINUTE as f64;
                let to = minutes
                    .unwrap_or(0.0)
                    .clamp(interval, 20.0 * interval - from);
                let point = |step: u8| {
                    let minutes = from + (to - from) * f64::from(step) / 120.0;
                    let timestamp = seen
                        .now()
                        .saturating_add((minutes * MINUTE as f64) as Millis);
                    PathPoint {
                        timestamp,
                        level: at(minutes),
                        band: None,
                    }
                };
                let constant = Term {
                    coefficient: fit.intercept(),
                    variable: Variable::Constant,
                    held_at: None,
                };
                let held = self.features(0.0, current);
                let terms = (0..COLUMNS.len())
                    .filter(|&i| !fit.dropped[i])
                    .map(|i| Term {
                        coefficient: fit.slopes[i],
                        variable: COLUMNS[i],
                        held_at: (!matches!(COLUMNS[i], Variable::Time(_))).then_some(held[i]),
                    });
                Box::new(Workings {
                    path: (0..=120).map(point).collect(),
                    equation: std::iter::once(constant).chain(terms).collect(),
                    ..Workings::default()
                })
            });
            Ok(Projection {
                level: at(interval),
                band: None,
                time: minutes.map(|minutes| minutes * MINUTE as f64),
                quality: Some(fit.quality),
                workings,
            })
        })
    }
}

/// The first time from now, in minutes, at which a curve reaches the threshold.
fn crossing(at: &dyn Fn(f64) -> f64, threshold: f64, interval: f64) -> Result<f64, Reason> {
    let change = Reason::not_rising((at(interval) - at(0.0)) / interval);
    if at(0.0) >= threshold {
        return Err(change.unwrap_or(Reason::Overdue));
    }
    let (mut below, mut above) = (0.0, 0.1);
    while at(above) < threshold {
        if above > FURTHEST {
            return Err(change.unwrap_or(Reason::StaysBelow));
        }
        (below, above) = (above, above * 1.2);
    }
    for _ in 0..32 {
        let middle = (below + above) / 2.0;
        *(if at(middle) < threshold {
            &mut below
        } else {
            &mut above
        }) = middle;
    }
    Ok(above)
}
