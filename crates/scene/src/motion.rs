//! Movement along connections: dots whose speed follows the rate into each queue and out of it.

use headroom_engine::protocol::{Frame, SECOND};
use headroom_flow::Time;

/// How long dots go on after the last FlowFile, in seconds of the viewer's time.
const LINGER: f64 = 0.9;

/// In pixels a second. Rates span many powers of ten, and faster dots than these would seem to stand
/// or go back.
fn speed(rate: f64) -> f64 {
    (10.0 + 22.0 * (1.0 + rate).log10()).min(120.0)
}

/// One end of a queue.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stream {
    total: u64,
    /// When `total` last changed, on the run's clock.
    changed: Time,
    /// In pixels a second.
    speed: f64,
    linger: f64,
    pub travelled: f64,
}

impl Stream {
    pub fn opacity(&self) -> f64 {
        (self.linger / LINGER * 3.0).clamp(0.0, 1.0)
    }

    fn observe(&mut self, total: u64, now: Time) {
        if total > self.total && now > self.changed {
            let rate = (total - self.total) as f64 * SECOND as f64 / (now - self.changed) as f64;
            let speed = speed(rate);
            self.speed = if self.linger > 0.0 {
                0.8 * self.speed + 0.2 * speed
            } else {
                speed
            };
            (self.total, self.changed, self.linger) = (total, now, LINGER);
        }
    }
}

/// For each connection in view, by its index: what enters it and what leaves it.
#[derive(Clone, Debug, Default)]
pub struct Motion {
    streams: Vec<Option<[Stream; 2]>>,
    now: Time,
    /// The seconds of the viewer's time for which dots have moved.
    passed: f64,
}

impl Motion {
    pub fn observe(&mut self, frame: &Frame) {
        if frame.now < self.now {
            self.streams.clear();
        }
        self.now = frame.now;
        let count = frame.connections.last().map_or(0, |it| it.index + 1);
        self.streams.resize(count, None);
        for it in &frame.connections {
            let first = |total| Stream {
                total,
                changed: frame.now,
                ..Stream::default()
            };
            let [entering, leaving] =
                self.streams[it.index].get_or_insert([first(it.entered), first(it.left)]);
            entering.observe(it.entered, frame.now);
            leaving.observe(it.left, frame.now);
        }
    }

    /// Lets so many seconds of the viewer's time pass. With `still`, dots show and fade but stay in place.
    pub fn pass(&mut self, seconds: f64, still: bool) {
        self.passed += if still { 0.0 } else { seconds };
        for stream in self.streams.iter_mut().flatten().flatten() {
            stream.linger -= seconds;
            if !still {
                stream.travelled += stream.speed * seconds;
            }
        }
    }

    pub fn is_moving(&self) -> bool {
        self.streams
            .iter()
            .flatten()
            .flatten()
            .any(|it| it.linger > 0.0)
    }

    /// How far the dots of a stream that is in no connection have moved.
    pub(crate) fn steady(&self) -> f64 {
        self.passed * speed(20.0)
    }

    pub(crate) fn of(&self, connection: usize) -> Option<&[Stream; 2]> {
        self.streams.get(connection)?.as_ref()
    }
}
