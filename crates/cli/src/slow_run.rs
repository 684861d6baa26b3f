//! Telling the user, once, that a run is going to take long.

use std::time::{Duration, Instant};

use headroom_flow::Time;
use headroom_text::{Lang, tr};

use crate::output::warn;

/// The events between two looks at the clock: some tenths of a second.
pub const SLICE: u64 = 1_000_000;

const QUIET_PERIOD: Duration = Duration::from_secs(3);

pub struct SlowRunNotice(Option<Instant>);

impl SlowRunNotice {
    pub fn start() -> Self {
        Self(Some(Instant::now()))
    }

    /// The run has reached `now` on its way to `until`.
    pub fn check(&mut self, now: Time, until: Time, lang: Lang) {
        let Some(spent) = self
            .0
            .map(|it| it.elapsed())
            .filter(|it| *it > QUIET_PERIOD)
        else {
            return;
        };
        let left = spent.as_secs_f64() * until.since(now) as f64 / now.nanos().max(1) as f64;
        let left = Duration::try_from_secs_f64(left).unwrap_or(Duration::MAX);
        if left > 3 * QUIET_PERIOD {
            self.0 = None;
            let time = lang.clock(now.into());
            warn(&tr!(
                lang,
                "cli-slow",
                time = time,
                left = lang.duration(left)
            ));
        }
    }
}
