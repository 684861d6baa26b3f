//! How far each request may go, so that frames keep coming however heavy the flow is.

use headroom_engine::protocol::SECOND;
use headroom_flow::Time;

/// How long a request should take in playback, and on the way to a far moment.
const PLAYBACK_SLICE_MILLIS: f64 = 40.0;
const SEEK_SLICE_MILLIS: f64 = 120.0;
/// A frame costs more the larger the flow, so a seek in a large one stops for frames less often.
const SEEK_MILLIS_PER_COPY: f64 = 0.08;
const LONGEST_SLICE_MILLIS: f64 = 400.0;
/// After a longer gap, as when the page was hidden, the lost time is not made up.
const LONGEST_GAP_MILLIS: f64 = 500.0;
/// A few milliseconds of work. A page that is slow to draw must not starve the engine.
const LEAST_BUDGET: u64 = 25_000;
/// About what a frame costs, in events for each component on each node. A seek never does less
/// between two, however long they take.
const FRAME_EVENTS_PER_COPY: u64 = 10;

/// All times of the wall clock are in milliseconds.
pub struct Pace {
    /// Simulation events for one request.
    pub budget: u64,
    /// The simulated time that one request is thought to manage.
    span: u64,
    last_tick: Option<f64>,
    /// Where the measurement of speed began, on the wall clock and in the run.
    mark: Option<(f64, Time)>,
}

impl Default for Pace {
    fn default() -> Self {
        Self::new()
    }
}

impl Pace {
    pub const fn new() -> Self {
        Self {
            budget: 4 * LEAST_BUDGET,
            span: 10 * SECOND,
            last_tick: None,
            mark: None,
        }
    }

    /// Playback has stopped or jumped.
    pub fn interrupt(&mut self) {
        (self.last_tick, self.mark) = (None, None);
    }

    /// The simulated time that playback should now move on by.
    pub fn stride(&mut self, wall: f64, speed: f64) -> u64 {
        let gap = self.last_tick.replace(wall).map_or(16.0, |it| wall - it);
        if gap > 4.0 * LONGEST_GAP_MILLIS {
            self.mark = None;
        }
        let wanted = gap.clamp(1.0, LONGEST_GAP_MILLIS) * 1e6 * speed;
        (wanted as u64).clamp(1, self.span)
    }

    /// Learns from a stride of playback, of which `made` was done within the budget.
    pub fn strode(&mut self, asked: u64, made: u64) {
        self.span = match made < asked {
            true => made.max(SECOND / 1_000),
            false => self.span.max(asked.saturating_mul(2)),
        };
    }

    /// Learns from a request that used up its budget. `copies` counts each component on each node.
    pub fn exhausted(&mut self, millis: f64, in_playback: bool, copies: usize) {
        let slice = match in_playback {
            true => PLAYBACK_SLICE_MILLIS,
            false => (SEEK_MILLIS_PER_COPY * copies as f64)
                .clamp(SEEK_SLICE_MILLIS, LONGEST_SLICE_MILLIS),
        };
        let factor = (slice / millis.max(1.0)).clamp(0.7, 2.0);
        self.budget = ((self.budget as f64 * factor) as u64).max(LEAST_BUDGET);
        if !in_playback {
            self.budget = self.budget.max(FRAME_EVENTS_PER_COPY * copies as u64);
        }
    }

    /// About once a second, the speed over that second.
    pub fn measure(&mut self, wall: f64, now: Time) -> Option<f64> {
        let (since, from) = *self.mark.get_or_insert((wall, now));
        (wall - since >= 1_000.0).then(|| {
            self.mark = Some((wall, now));
            now.since(from) as f64 / 1e6 / (wall - since)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stride_is_the_time_since_the_last_times_the_speed() {
        let mut pace = Pace::new();
        pace.stride(1_000.0, 30.0);
        assert_eq!(pace.stride(1_100.0, 30.0), 3 * SECOND);
    }

    #[test]
    fn time_spent_hidden_is_not_made_up() {
        let mut pace = Pace::new();
        pace.stride(0.0, 1.0);
        assert_eq!(pace.stride(60_000.0, 1.0), SECOND / 2);
    }

    #[test]
    fn full_speed_asks_for_about_what_the_engine_manages() {
        let mut pace = Pace::new();
        pace.strode(10 * SECOND, 10 * SECOND);
        assert_eq!(pace.stride(0.0, f64::INFINITY), 20 * SECOND);
        pace.strode(20 * SECOND, 12 * SECOND);
        assert_eq!(pace.stride(16.0, f64::INFINITY), 12 * SECOND);
    }

    #[test]
    fn slow_frames_shrink_a_step_of_playback_but_do_not_starve_a_seek() {
        let budget = |in_playback| {
            let mut pace = Pace::new();
            (0..20).for_each(|_| pace.exhausted(1_000.0, in_playback, 300_000));
            pace.budget
        };
        assert_eq!([budget(true), budget(false)], [25_000, 3_000_000]);
    }

    #[test]
    fn the_speed_reached_is_measured_over_a_second() {
        let mut pace = Pace::new();
        assert_eq!(pace.measure(0.0, Time::ZERO), None);
        assert_eq!(pace.measure(500.0, Time::from_secs(20)), None);
        assert_eq!(pace.measure(1_250.0, Time::from_secs(50)), Some(40.0));
    }
}
