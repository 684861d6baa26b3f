//! Why there is no prediction.

use serde::{Deserialize, Serialize};

use crate::{Check, Measure, Millis, Model, Observation, Options, SUM_WINDOW, Sample, Score};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    AnalyticsOff,
    UnknownModel,
    /// The model has no score of that name. `meant` is set where only the spelling is wrong.
    UnknownScore {
        meant: Option<Score>,
    },
    /// The window can never hold enough snapshots.
    WindowTooShort {
        holds: u32,
        needs: u32,
    },
    WarmingUp {
        has: u32,
        needs: u32,
        millis_left: Millis,
    },
    /// The ratio of output to input is undefined, or nothing has ever passed.
    NoInput,
    /// FlowFiles vanished inside the window. That snapshot leaves it in `millis_left`.
    Emptied {
        check: Check,
        millis_left: Millis,
    },
    Swinging {
        check: Check,
    },
    LowScore {
        check: Check,
    },
    /// The model finds no growth.
    Flat,
    /// The model expects the level to fall by this much a minute.
    Draining {
        per_minute: f64,
    },
    /// The model expects the level to rise at times, but not to the threshold.
    StaysBelow,
    /// The model finds no growth, but the level has risen `by` so much in the last `millis`.
    Rising {
        by: u64,
        millis: Millis,
    },
    /// The fit puts the change down to the ratio, which it holds still, and none of it to time.
    RatioOnly,
    /// The queue is at one of its two thresholds.
    AlreadyFull,
    /// It was full at the refresh, and has had room since.
    NoLongerFull,
    NoThreshold,
    /// The fitted line has passed the threshold although the queue has not.
    Overdue,
    /// NiFi's SimpleRegression solves for the wrong variable.
    WrongFormula,
    /// A model in the host page has not answered yet.
    Waiting,
    /// A model in the host page answered, but left out this level or this time.
    NoLevel,
    NoTime,
    /// The model failed, or gave something that is not a number.
    NoAnswer,
}

impl Reason {
    /// A stable word for files and catalogues.
    pub fn code(&self) -> &'static str {
        match self {
            Self::AnalyticsOff => "analytics-off",
            Self::UnknownModel => "unknown-model",
            Self::UnknownScore { .. } => "unknown-score",
            Self::WindowTooShort { .. } => "window-too-short",
            Self::WarmingUp { .. } => "warming-up",
            Self::NoInput => "no-input",
            Self::Emptied { .. } => "emptied",
            Self::Swinging { .. } => "swinging",
            Self::LowScore { .. } => "low-score",
            Self::Flat => "flat",
            Self::Draining { .. } => "draining",
            Self::StaysBelow => "stays-below",
            Self::Rising { .. } => "rising",
            Self::RatioOnly => "ratio-only",
            Self::AlreadyFull => "already-full",
            Self::NoLongerFull => "no-longer-full",
            Self::NoThreshold => "no-threshold",
            Self::Overdue => "overdue",
            Self::WrongFormula => "wrong-formula",
            Self::Waiting => "waiting",
            Self::NoLevel => "no-level",
            Self::NoTime => "no-time",
            Self::NoAnswer => "no-answer",
        }
    }

    /// The model expects the threshold not to be reached.
    pub fn expects_room(&self) -> bool {
        matches!(self, Self::Flat | Self::Draining { .. } | Self::StaysBelow)
    }

    /// The settings rule out any prediction, whatever the queue does.
    pub(crate) fn is_misconfigured(&self) -> bool {
        matches!(
            self,
            Self::AnalyticsOff | Self::UnknownModel | Self::UnknownScore { .. }
        )
    }

    /// Why a level that changes by `per_minute` never reaches the threshold, if it does not rise.
    pub fn not_rising(per_minute: f64) -> Option<Self> {
        if per_minute < 0.0 {
            Some(Self::Draining {
                per_minute: -per_minute,
            })
        } else {
            (per_minute == 0.0).then_some(Self::Flat)
        }
    }

    /// [`Reason::WindowTooShort`], if the model can never have the snapshots that it needs.
    pub fn never_enough(model: &dyn Model, options: &Options) -> Option<Self> {
        let (holds, needs) = (
            options.snapshots_in(model.window(options)),
            model.needs(options),
        );
        (holds < needs).then_some(Self::WindowTooShort {
            holds: holds as u32,
            needs: needs as u32,
        })
    }

    /// Why the model's window holds fewer snapshots than it needs.
    pub fn too_few(model: &dyn Model, seen: &Observation, options: &Options) -> Self {
        if let Some(never) = Self::never_enough(model, options) {
            return never;
        }
        let has = seen.window(model.window(options)).len();
        let needs = model.needs(options).max(has + 1);
        let period = options.snapshot_interval.max(1);
        let last = seen.history.last().map(|sample| sample.timestamp);
        let waited = (seen.now() - last.or(seen.started).unwrap_or(seen.now())) % period;
        Self::WarmingUp {
            has: has as u32,
            needs: needs as u32,
            millis_left: ((needs - has) as Millis).saturating_mul(period) - waited,
        }
    }

    /// What in the window made a fit fail `check`.
    pub(crate) fn poor_fit(
        seen: &Observation,
        measure: Measure,
        window: Millis,
        check: Check,
    ) -> Self {
        // A fit can also fail by being too good for a gate that is the wrong way round.
        if check.score.is_error() != check.at_most || check.score == Score::TotalSumOfSquares {
            return Self::LowScore { check };
        }
        let (mut rises, mut falls) = (0.0, 0.0);
        for pair in seen.window(window).windows(2).rev() {
            let change = pair[1][measure].queued as f64 - pair[0][measure].queued as f64;
            if change < 0.0 && !seen.levels_only && was_emptied(seen.history, &pair[0], &pair[1]) {
                let millis_left = pair[0].timestamp.saturating_add(window) - seen.now();
                return Self::Emptied { check, millis_left };
            }
            rises += change.max(0.0);
            falls -= change.min(0.0);
        }
        // A level that moves by under 1% is all noise, which no line fits.
        let last = seen.window(window).last();
        if rises + falls < last.map_or(0.0, |it| 0.01 * it[measure].queued as f64) {
            Self::Flat
        } else if f64::min(rises, falls) > 0.2 * f64::max(rises, falls) {
            Self::Swinging { check }
        } else {
            Self::LowScore { check }
        }
    }
}

/// Whether most of the FlowFiles queued at `before` were gone at `after` without being read.
/// The level five minutes earlier, plus input, less output, is what should be left.
pub(crate) fn was_emptied(history: &[Sample], before: &Sample, after: &Sample) -> bool {
    let net = |sample: &Sample| sample.count.input as f64 - sample.count.output as f64;
    let missing = |sample: &Sample| {
        let start = sample.timestamp - SUM_WINDOW;
        let next = history.partition_point(|earlier| earlier.timestamp < start);
        let around = [history.get(next.checked_sub(1)?)?, history.get(next)?];
        let on_time = around
            .iter()
            .find(|near| (near.timestamp - start).abs() <= 1000);
        // Between two snapshots the lower level is assumed, so a swing is not taken for a loss.
        let lower = around[0].count.queued.min(around[1].count.queued);
        let level = on_time.map_or(lower, |near| near.count.queued);
        Some(level as f64 + net(sample) - sample.count.queued as f64)
    };
    let fall = before.count.queued as f64 - after.count.queued as f64;
    let lost = match missing(after) {
        // Steady losses, as from expiry, are not an emptying.
        Some(lost) => {
            lost - missing(before)
                .unwrap_or(0.0)
                .clamp(0.0, lost.max(0.0) / 2.0)
        }
        // With no level that old, a consumer's work shows as a fall in input less output.
        None => fall - (net(before) - net(after)).max(0.0),
    };
    fall > 0.0 && lost > 0.6 * before.count.queued as f64
}
