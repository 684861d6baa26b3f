//! The analytics settings that shape a prediction.

use serde::{Deserialize, Serialize};

use crate::{MINUTE, Millis, Score};

/// NiFi's default for `nifi.analytics.connection.model.score.threshold`.
pub const DEFAULT_SCORE_THRESHOLD: f64 = 0.9;
/// A regression needs this many snapshots in its window.
pub const FEWEST_SNAPSHOTS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// How far ahead the level is predicted.
    pub predict_interval: Millis,
    /// The training window.
    pub query_interval: Millis,
    /// The time between snapshots.
    pub snapshot_interval: Millis,
    /// The most snapshots that are kept.
    pub snapshots_kept: usize,
    pub score_name: String,
    pub score_threshold: f64,
    /// Reproduce the defects of NiFi's models instead of correcting them.
    pub exact_nifi: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            predict_interval: 3 * MINUTE,
            query_interval: 5 * MINUTE,
            snapshot_interval: MINUTE,
            snapshots_kept: usize::MAX,
            score_name: Score::RSquared.name().into(),
            score_threshold: DEFAULT_SCORE_THRESHOLD,
            exact_nifi: false,
        }
    }
}

impl Options {
    /// The most snapshots that a window can hold. NiFi's timer always runs a little late, so a
    /// window of exactly two periods holds two snapshots, not three.
    pub fn snapshots_in(&self, window: Millis) -> usize {
        let periods = (window - 1).max(0) / self.snapshot_interval.max(1);
        let taken = usize::try_from(periods).map_or(usize::MAX, |it| it.saturating_add(1));
        taken.min(self.snapshots_kept)
    }
}
