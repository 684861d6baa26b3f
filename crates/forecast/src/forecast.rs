//! From a model's raw answer to the values that NiFi reports.

use serde::{Deserialize, Serialize};

use crate::evidence::confront;
use crate::score::{checks, gate_score};
use crate::{Both, Measure, Millis, Model, Observation, Options, Projection, Reason, Workings};

/// The forecast for one measure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    /// The level one predict interval after the refresh. It is not capped at the threshold.
    pub level: Result<u64, Reason>,
    /// That level as a share of the threshold, at most 100.
    pub percent: Option<u8>,
    /// An 80% interval for the level, from models that give one.
    pub band: Option<[u64; 2]>,
    /// The time from the refresh to back pressure.
    pub time: Result<Millis, Reason>,
}

impl Outlook {
    pub fn none(reason: Reason) -> Self {
        Self {
            level: Err(reason),
            percent: None,
            band: None,
            time: Err(reason),
        }
    }
}

/// The forecast for one connection at one refresh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    pub refreshed: Millis,
    pub interval: Millis,
    pub outlooks: Both<Outlook>,
}

/// The seven values of NiFi's statistics reply, under its names. -1 means none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Statistics {
    pub predicted_millis_until_count_backpressure: i64,
    pub predicted_millis_until_bytes_backpressure: i64,
    pub predicted_count_at_next_interval: i32,
    pub predicted_bytes_at_next_interval: i64,
    pub predicted_percent_count: i32,
    pub predicted_percent_bytes: i32,
    pub prediction_interval_millis: i64,
}

impl Forecast {
    pub fn none(reason: Reason, refreshed: Millis, interval: Millis) -> Self {
        Self {
            refreshed,
            interval,
            outlooks: Both::from_fn(|_| Outlook::none(reason)),
        }
    }

    /// The measure that reaches its threshold first, and how long after the refresh.
    pub fn soonest(&self) -> Option<(Measure, Millis)> {
        let time = |measure| Some((measure, self.outlooks[measure].time.ok()?));
        Measure::ALL
            .into_iter()
            .filter_map(time)
            .min_by_key(|&(_, time)| time)
    }

    /// The higher of the two predicted bars.
    pub fn percent(&self) -> Option<u8> {
        self.outlooks.count.percent.max(self.outlooks.bytes.percent)
    }

    /// The one reason that best accounts for the values that are missing.
    pub fn reason(&self) -> Option<Reason> {
        self.main_reason().map(|(_, reason)| reason)
    }

    /// The same, with the measure that it is about.
    pub fn main_reason(&self) -> Option<(Measure, Reason)> {
        let levels =
            Measure::ALL.map(|measure| Some((measure, self.outlooks[measure].level.err()?)));
        let times = Measure::ALL.map(|measure| Some((measure, self.outlooks[measure].time.err()?)));
        // Room by one measure is no comfort while the other is in doubt.
        let rank = |(_, reason): &(Measure, Reason)| match reason {
            Reason::AlreadyFull | Reason::NoLongerFull => 0,
            _ if reason.expects_room() => 2,
            Reason::NoThreshold | Reason::NoLevel => 3,
            _ => 1,
        };
        levels.into_iter().chain(times).flatten().min_by_key(rank)
    }

    /// Whether it found the queue at a threshold.
    pub fn is_full(&self) -> bool {
        let times = Measure::ALL.map(|measure| self.outlooks[measure].time);
        times.contains(&Ok(0)) || times.contains(&Err(Reason::AlreadyFull))
    }

    /// For showing beside a queue that is, or is not, `full` now: it can have filled or been
    /// emptied since the refresh. The levels stay as they were predicted.
    pub fn beside(mut self, full: bool) -> Self {
        let time = match (full, self.is_full()) {
            _ if self.reason().is_some_and(|it| it.is_misconfigured()) => return self,
            (false, false) => return self,
            (true, _) => Reason::AlreadyFull,
            (false, true) => Reason::NoLongerFull,
        };
        for measure in Measure::ALL {
            self.outlooks[measure].time = Err(time);
        }
        self
    }

    pub fn statistics(&self) -> Statistics {
        let Both { count, bytes } = self.outlooks;
        let level = |outlook: Outlook| {
            outlook
                .level
                .map_or(-1, |level| i64::try_from(level).unwrap_or(i64::MAX))
        };
        Statistics {
            predicted_millis_until_count_backpressure: count.time.unwrap_or(-1),
            predicted_millis_until_bytes_backpressure: bytes.time.unwrap_or(-1),
            predicted_count_at_next_interval: i32::try_from(level(count)).unwrap_or(i32::MAX),
            predicted_bytes_at_next_interval: level(bytes),
            predicted_percent_count: count.percent.map_or(-1, i32::from),
            predicted_percent_bytes: bytes.percent.map_or(-1, i32::from),
            prediction_interval_millis: self.interval,
        }
    }
}

/// A forecast with its workings, which are there even for a fit that the gate refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub forecast: Forecast,
    /// The length of the training window.
    pub window: Millis,
    pub workings: Both<Workings>,
}

/// One refresh of one connection.
pub fn predict(model: &dyn Model, seen: &Observation, options: &Options) -> Forecast {
    finish(model, seen, options, &model.project(seen, options, false))
}

/// As [`predict`], with the fitted line, its equation and its scores.
pub fn explain(model: &dyn Model, seen: &Observation, options: &Options) -> Explanation {
    let projections = model.project(seen, options, true);
    let workings = Both::from_fn(|measure| {
        let Ok(projection) = &projections[measure] else {
            return Workings::default();
        };
        let mut workings = projection.workings.as_deref().cloned().unwrap_or_default();
        if let Some(quality) = &projection.quality {
            let scores = model.scores().iter();
            workings.scores = scores.map(|&score| (score, quality.score(score))).collect();
            if let Ok(score) = gate_score(model.scores(), options) {
                workings.checks = checks(score, quality, options).collect();
            }
        }
        workings
    });
    let forecast = finish(model, seen, options, &projections);
    Explanation {
        forecast,
        window: model.window(options),
        workings,
    }
}

fn finish(
    model: &dyn Model,
    seen: &Observation,
    options: &Options,
    projections: &Both<Result<Projection, Reason>>,
) -> Forecast {
    let gate = (!model.scores().is_empty()).then(|| gate_score(model.scores(), options));
    let gate = match gate.transpose() {
        Ok(gate) => gate,
        Err(reason) => return Forecast::none(reason, seen.now(), options.predict_interval),
    };
    let either_looks_full = Measure::ALL.into_iter().any(|it| seen.looks_full(it));
    let outlooks = Both::from_fn(|measure| {
        let passed = projections[measure]
            .as_ref()
            .map_err(|&reason| reason)
            .and_then(|raw| {
                let failed = gate.zip(raw.quality.as_ref()).and_then(|(score, quality)| {
                    checks(score, quality, options).find(|check| !check.passes())
                });
                match failed {
                    Some(check) => Err(Reason::poor_fit(
                        seen,
                        measure,
                        model.window(options),
                        check,
                    )),
                    None if !raw.level.is_finite() && !raw.time.is_ok_and(f64::is_finite) => {
                        Err(Reason::NoAnswer)
                    }
                    None => Ok(raw),
                }
            });
        let threshold = seen.thresholds[measure];
        let mut outlook = passed.map_or_else(Outlook::none, |raw| rounded(raw, threshold));
        let as_nifi = options.exact_nifi && model.nifi_class().is_some() && outlook.time.is_ok();
        let full = seen.is_full(measure) || (either_looks_full && outlook.time.is_err());
        if full && outlook.time != Ok(0) && !as_nifi {
            outlook.time = Err(Reason::AlreadyFull);
        } else if threshold == 0 && outlook.level.is_ok() && !as_nifi {
            outlook.time = Err(Reason::NoThreshold);
        }
        confront(outlook, seen, measure)
    });
    Forecast {
        refreshed: seen.now(),
        interval: options.predict_interval,
        outlooks,
    }
}

/// Java's `Math.round`, with negatives raised to zero.
fn whole(value: f64) -> u64 {
    (value + 0.5) as u64
}

fn rounded(raw: &Projection, threshold: u64) -> Outlook {
    let level = raw.level.is_finite().then(|| whole(raw.level));
    let time = raw.time.and_then(|time| match time {
        _ if !time.is_finite() => Err(Reason::NoAnswer),
        ..0.0 => Err(Reason::Overdue),
        _ => Ok((time + 0.5) as Millis),
    });
    Outlook {
        level: level.ok_or(Reason::NoLevel),
        percent: level.map(|level| whole(level as f64 / threshold as f64 * 100.0).min(100) as u8),
        band: raw.band.map(|band| band.map(whole)),
        time,
    }
}
