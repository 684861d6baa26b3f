//! What arrives outside NiFi for a source, and waits or is lost there.
//!
//! Arrivals are evenly spaced or Poisson points on a line of unit rate. A piecewise-constant rate
//! maps that line onto the clock, so changing the rate keeps the same draws.

use std::{collections::VecDeque, sync::Arc};

use headroom_flow::{Arrivals, Pattern, Spread, types::Overflow};

use crate::{
    FOREVER, MILLISECOND, OutsideStatus, SECOND, Time,
    draw::{Draws, Purpose},
};

/// A ramp or a wave is followed in this many steps.
const STEPS: u64 = 288;

/// Faster than this, Poisson arrivals are spaced evenly: they vary by under 1% a second.
const MAX_RANDOM_RATE: f64 = 20_000.0;

/// How long a listener waits for one more message (`EventBatcher`).
const MESSAGE_WAIT: u64 = 20 * MILLISECOND;

/// One configuration of the arrivals, from when it was set.
#[derive(Clone, Debug)]
struct Stretch {
    from: Time,
    /// Where the pattern's own clock starts.
    origin: Time,
    arrivals: Arc<Arrivals>,
    burst: f64,
}

/// The rate `time` nanoseconds into the pattern, and how far into it the rate next changes.
fn rate_at(arrivals: &Arrivals, time: u64) -> (f64, u64) {
    let offset = match arrivals.pattern {
        Pattern::Bursts | Pattern::Wave => arrivals.offset.nanos(),
        _ => 0,
    };
    let (rate, until) = rate_without_offset(arrivals, time.saturating_add(offset));
    (rate, until - offset)
}

fn rate_without_offset(arrivals: &Arrivals, time: u64) -> (f64, u64) {
    let (low, high) = (arrivals.rate, arrivals.peak_rate);
    let period = arrivals.period.nanos().max(SECOND);
    let cycle = time - time % period;
    let step = (period / STEPS).max(SECOND / 10);
    let step_start = time - (time - cycle) % step;
    let step_end = step_start
        .saturating_add(step)
        .min(cycle.saturating_add(period));
    let phase = ((step_start - cycle) + (step_end - cycle)) as f64 / 2.0 / period as f64;
    match arrivals.pattern {
        Pattern::Steady => (low, FOREVER),
        Pattern::Ramp if time >= period => (high, FOREVER),
        Pattern::Ramp => (low + (high - low) * phase, step_end),
        Pattern::Wave => {
            let height = (1.0 - libm::cos(std::f64::consts::TAU * phase)) / 2.0;
            (low + (high - low) * height, step_end)
        }
        Pattern::Bursts => {
            match cycle.saturating_add(period.saturating_sub(arrivals.length.nanos())) {
                burst if time < burst => (low, burst),
                _ => (high, cycle.saturating_add(period)),
            }
        }
        Pattern::Table => {
            let rows = arrivals.table.rows();
            let next = rows.partition_point(|row| row.0.nanos() <= time);
            (
                rows[..next].last().map_or(0.0, |row| row.1),
                rows.get(next).map_or(FOREVER, |row| row.0.nanos()),
            )
        }
    }
}

/// A place in the sequence of arrivals, inside one span of constant rate.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    index: u64,
    start: Time,
    end: Time,
    rate: f64,
    random: bool,
    /// It is `offset + steps` arrivals into the span. Whole steps stay apart, so that rounding never
    /// depends on how many were skipped at a time.
    offset: f64,
    steps: u64,
    /// When this arrival comes, if that is within the span.
    time: Time,
}

impl Cursor {
    fn time_of(&self, ahead: u64) -> Time {
        if self.rate <= 0.0 {
            return Time::NEVER;
        }
        let position = self.offset + (self.steps + ahead) as f64;
        self.start + (position * 1e9 / self.rate) as u64
    }

    /// Crosses the spans that have ended, and says whether this arrival has come by `now`.
    #[inline]
    fn has_come(&mut self, stretches: &[Stretch], now: Time) -> bool {
        while self.time > self.end && self.end <= now {
            self.enter_next_span(stretches);
        }
        self.time <= now
    }

    fn enter_next_span(&mut self, stretches: &[Stretch]) {
        let passed = (self.end - self.start) as f64 * self.rate / 1e9;
        self.offset = (self.offset + self.steps as f64 - passed).max(0.0);
        self.steps = 0;
        self.start = self.end;

        let next = stretches.partition_point(|stretch| stretch.from <= self.start);
        let stretch = &stretches[next - 1];
        let (rate, until) = rate_at(&stretch.arrivals, self.start - stretch.origin);
        let replaced = stretches
            .get(next)
            .map_or(Time::NEVER, |stretch| stretch.from);
        self.end = (stretch.origin + until).min(replaced);
        self.rate = rate * stretch.burst;
        self.random = stretch.arrivals.random && self.rate <= MAX_RANDOM_RATE;
        self.time = self.time_of(0);
    }

    /// Passes this arrival, which has come, and as many more as is cheap, up to `most` in all.
    /// Returns how many, and when the last came.
    fn skip(&mut self, draws: Draws, now: Time, most: u64) -> (u64, Time) {
        let (mut count, mut last) = (1, self.time);
        if self.random {
            self.offset += draws.spread(Spread::Exponential, Purpose::Arrival, self.index + 1);
        } else {
            // Doubling the stride finds the last that has come in a few probes, however many there are.
            let limit = now.min(self.end);
            let mut stride = 1;
            while stride > 0 {
                match (most - count >= stride).then(|| self.time_of(count + stride - 1)) {
                    Some(time) if time <= limit => {
                        (count, last) = (count + stride, time);
                        stride *= 2;
                    }
                    _ => stride /= 2,
                }
            }
            self.steps += count;
        }
        self.index += count;
        self.time = self.time_of(0);
        (count, last)
    }
}

/// Arrivals that follow one another.
pub(crate) struct Arrived {
    pub index: u64,
    pub count: u64,
    /// Midway between the first and the last.
    pub time: Time,
}

#[derive(Clone, Debug)]
pub(crate) struct Outside {
    draws: Draws,
    stretches: Vec<Stretch>,
    buffer: u64,
    overflow: Overflow,
    /// While it is not, nothing is let in.
    open: bool,
    /// When the last that waits came, and whether there was a pause before it since any were taken.
    last_came: Time,
    paused: bool,
    next: Cursor,
    /// What waits, as the first arrival and the count of each series unbroken by a loss.
    series: VecDeque<(Cursor, u64)>,
    pub status: OutsideStatus,
}

/// Stands for no limit, with room left to add to it.
const UNLIMITED: u64 = 1 << 60;

impl Outside {
    /// Arrivals a second.
    pub fn rate(&self, now: Time) -> f64 {
        let stretch = self.stretches.iter().rfind(|it| it.from <= now);
        stretch.map_or(0.0, |it| {
            rate_at(&it.arrivals, now - it.origin).0 * it.burst
        })
    }

    pub fn new(draws: Draws, arrivals: &Arc<Arrivals>) -> Self {
        let spread = if arrivals.random {
            Spread::Exponential
        } else {
            Spread::Fixed
        };
        let offset = draws.spread(spread, Purpose::Arrival, 0);
        let waiting = arrivals.backlog;
        let backlog = Cursor {
            index: UNLIMITED,
            end: Time::NEVER,
            rate: f64::INFINITY,
            ..Cursor::default()
        };
        Self {
            draws,
            stretches: vec![Stretch {
                from: Time::ZERO,
                origin: Time::ZERO,
                arrivals: arrivals.clone(),
                burst: 1.0,
            }],
            buffer: arrivals.buffer.unwrap_or(UNLIMITED),
            overflow: Overflow::Drop,
            open: true,
            last_came: Time::ZERO,
            paused: false,
            next: Cursor {
                offset,
                time: Time::NEVER,
                ..Cursor::default()
            },
            series: (waiting > 0)
                .then_some((backlog, waiting))
                .into_iter()
                .collect(),
            status: OutsideStatus {
                arrived: waiting,
                waiting,
                ..OutsideStatus::default()
            },
        }
    }

    /// Changes the arrivals from `now` on.
    pub fn configure(&mut self, now: Time, arrivals: &Arc<Arrivals>, burst: f64) {
        let last = &self.stretches[self.stretches.len() - 1];
        if last.arrivals == *arrivals && last.burst == burst {
            return;
        }
        let origin = if last.arrivals.pattern == arrivals.pattern {
            last.origin
        } else {
            now
        };
        self.catch_up(now);
        self.stretches.push(Stretch {
            from: now,
            origin,
            arrivals: arrivals.clone(),
            burst,
        });
        self.buffer = arrivals.buffer.unwrap_or(UNLIMITED);
        for cursor in self
            .series
            .iter_mut()
            .map(|series| &mut series.0)
            .chain([&mut self.next])
        {
            cursor.end = cursor.end.min(now);
        }
    }

    pub fn set_overflow(&mut self, now: Time, overflow: Overflow) {
        if self.overflow != overflow {
            self.catch_up(now);
            self.overflow = overflow;
        }
    }

    /// Returns its effort.
    pub fn set_open(&mut self, now: Time, open: bool) -> u64 {
        let effort = if open == self.open {
            0
        } else {
            self.catch_up(now)
        };
        self.open = open;
        effort
    }

    /// Answers 503 to requests that were taken.
    pub fn refuse(&mut self, count: u64) {
        self.status.lost += count;
        self.status.refused += count;
    }

    pub fn buffer(&self) -> u64 {
        self.buffer
    }

    /// Lets in what has come by `now`. How often it is called makes no difference. Returns its effort.
    #[inline]
    pub fn catch_up(&mut self, now: Time) -> u64 {
        let mut effort = 0;
        while self.next.has_come(&self.stretches, now) && self.status.arrived < UNLIMITED {
            self.admit(now);
            effort += 1;
        }
        effort
    }

    fn admit(&mut self, now: Time) {
        let first = self.next;
        let room = match self.overflow {
            Overflow::Hold => UNLIMITED,
            _ if self.open => self.buffer.saturating_sub(self.status.waiting),
            _ => 0,
        };
        let (count, last) =
            self.next
                .skip(self.draws, now, if room > 0 { room } else { UNLIMITED });
        self.status.arrived += count;
        if room == 0 {
            self.status.lost += count;
            self.status.refused += if self.overflow == Overflow::Refuse {
                count
            } else {
                0
            };
            return;
        }
        self.paused |= (self.status.waiting > 0 && first.time - self.last_came > MESSAGE_WAIT)
            || (count > 1 && first.rate * (MESSAGE_WAIT as f64) < 1e9);
        self.last_came = last;
        self.status.waiting += count;
        match self.series.back_mut() {
            Some((start, length)) if start.index + *length == first.index => *length += count,
            _ => self.series.push_back((first, count)),
        }
    }

    /// When a listener stops waiting for a further message, unless one comes first.
    pub fn pauses_at(&self) -> Time {
        if self.paused {
            Time::ZERO
        } else {
            self.last_came + MESSAGE_WAIT + 1
        }
    }

    /// No arrival comes before this.
    pub fn quiet_until(&self) -> Time {
        self.next.time.min(self.next.end)
    }

    /// Takes up to `most` of the oldest that wait.
    pub fn take(&mut self, now: Time, most: u64) -> Option<Arrived> {
        let (cursor, length) = self.series.front_mut().filter(|_| most > 0)?;
        let (index, wanted) = (cursor.index, most.min(*length));
        cursor.has_come(&self.stretches, now);
        let (first, mut last, mut count) = (cursor.time, cursor.time, 0);
        while count < wanted && cursor.has_come(&self.stretches, now) {
            let (passed, time) = cursor.skip(self.draws, now, wanted - count);
            (count, last) = (count + passed, time);
        }
        *length -= wanted;
        if *length == 0 {
            self.series.pop_front();
        }
        self.status.waiting -= wanted;
        self.paused = false;
        Some(Arrived {
            index,
            count: wanted,
            time: first.midpoint(last).min(now),
        })
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + self.series.len() * size_of::<(Cursor, u64)>()
    }
}
