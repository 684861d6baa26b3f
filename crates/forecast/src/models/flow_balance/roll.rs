//! Rolls the queue forward, between empty and full, along one possible future.

use super::batches::Timetable;
use super::holds::Hold;
use super::rate::{AHEAD, JUDGED_STEPS};
use super::sides::{Side, Sides};
use super::start::Start;
use crate::stats::deviation;
use crate::{Both, Measure};

/// One side along one future.
struct Course<'a> {
    side: &'a Side,
    /// How far above its forecast the rate runs, in FlowFiles a step.
    excess: f64,
    batches: Option<(Timetable, f64)>,
}

impl<'a> Course<'a> {
    fn new(side: &'a Side, [rate, timing, shift, size]: [f64; 4]) -> Self {
        let batches = side.batches.as_ref().map(|batches| {
            let size = batches.size + batches.size_spread * deviation(size);
            (batches.pick(timing, shift), size.max(0.0))
        });
        Self {
            side,
            excess: side.rate.spread * deviation(rate) / JUDGED_STEPS as f64,
            batches,
        }
    }

    /// The rate at `time`, in the `step` after the ledger's end, and until when it holds.
    fn at(&self, time: f64, step: usize) -> (f64, f64) {
        let steady = self.side.rate.ahead.get(step).copied();
        let steady = steady.unwrap_or(self.side.rate.ahead[AHEAD - 1]);
        let steady = (steady + self.excess).max(0.0);
        let Some((
            Timetable {
                start,
                period,
                width,
            },
            size,
        )) = self.batches
        else {
            return (steady, f64::INFINITY);
        };
        let latest = start + period * libm::floor((time - start) / period + 1e-12).max(0.0);
        if time < latest + width - 1e-9 && time >= latest - 1e-9 {
            (steady + size / width, latest + width)
        } else {
            (
                steady,
                if time < latest {
                    latest
                } else {
                    latest + period
                },
            )
        }
    }
}

pub(super) struct Future<'a> {
    start: &'a Start,
    producer: Course<'a>,
    consumer: Course<'a>,
    time: f64,
    pub level: Both<f64>,
    waiting: f64,
    hold: Option<Hold>,
    /// When each threshold was first reached.
    pub reached: Both<Option<f64>>,
}

/// The number of futures. It is prime, so that every multiplier in [`Future::new`] visits each
/// share once: the futures cover the doubts evenly without a random number.
pub(super) const FUTURES: usize = 31;

impl<'a> Future<'a> {
    pub fn new(index: usize, start: &'a Start, sides: &'a Sides, hold: Option<Hold>) -> Self {
        // Future 0 is the middle one in every respect.
        let share = |multiplier: usize| {
            (((index * multiplier + FUTURES / 2) % FUTURES) as f64 + 0.5) / FUTURES as f64
        };
        Self {
            start,
            producer: Course::new(&sides.producer, [1, 7, 20, 9].map(share)),
            consumer: Course::new(&sides.consumer, [12, 18, 5, 22].map(share)),
            time: start.time,
            level: start.level,
            waiting: sides.waiting,
            hold,
            reached: Both::default(),
        }
    }

    pub fn run_to(&mut self, end: f64) {
        while self.time < end {
            let step = (self.time - self.start.known_until + 1e-9) as usize;
            let (input, input_until) = self.producer.at(self.time, step);
            let (output, output_until) = self.consumer.at(self.time, step);
            let step_end = self.start.known_until + (step + 1) as f64;
            let until = end
                .min(step_end)
                .min(input_until)
                .min(output_until)
                .max(self.time + 1e-6);
            self.flow(input, output, until - self.time);
            self.time = until;
        }
    }

    fn flow(&mut self, input: f64, output: f64, length: f64) {
        let Start {
            file_size,
            threshold,
            ..
        } = *self.start;
        let old = self.level;
        let offered = input * length + self.waiting;
        let mut taken = (output * length).min(old.count + offered);
        if let Some(Hold { room, pace, .. }) = &mut self.hold {
            *room += *pace * length;
            taken = taken.min(*room);
            *room -= taken;
        }
        // The FlowFiles already queued leave first.
        let old_taken = taken.min(old.count);
        let bytes_taken =
            old.bytes * old_taken / old.count.max(1e-9) + (taken - old_taken) * file_size;
        let left = Both {
            count: old.count - taken,
            bytes: old.bytes - bytes_taken,
        };
        let room = f64::min(
            threshold.count - left.count,
            (threshold.bytes - left.bytes) / file_size.max(1e-9),
        );
        let admitted = offered.min(room.max(0.0));
        self.waiting = offered - admitted;
        self.level = Both {
            count: (left.count + admitted).max(0.0),
            bytes: (left.bytes + admitted * file_size).max(0.0),
        };
        for measure in Measure::ALL {
            let mark = threshold[measure] * (1.0 - 1e-9);
            if self.reached[measure].is_none() && self.level[measure] >= mark {
                let rise = left[measure] + offered * self.start.each(measure) - old[measure];
                let part = (threshold[measure] - old[measure]) / rise.max(1e-9);
                self.reached[measure] = Some(self.time + length * part.clamp(0.0, 1.0));
            }
        }
    }
}
