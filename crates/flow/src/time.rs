//! The run's clock.

use std::{
    ops::{Add, Sub},
    time::Duration,
};

use serde::{Deserialize, Serialize};

use crate::Period;

/// A moment of the run, counted in nanoseconds from its start.
///
/// Adding or subtracting nanoseconds stops at [`Time::NEVER`] and [`Time::ZERO`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Time(u64);

impl Time {
    pub const ZERO: Self = Self(0);
    /// A moment that the clock does not reach.
    pub const NEVER: Self = Self(u64::MAX);

    #[inline]
    pub const fn from_nanos(nanos: u64) -> Self {
        Self(nanos)
    }

    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(1_000_000))
    }

    pub const fn from_secs(secs: u64) -> Self {
        Self(secs.saturating_mul(1_000_000_000))
    }

    /// To the nearest nanosecond.
    pub fn from_secs_f64(secs: f64) -> Self {
        Self((secs * 1e9).round() as u64)
    }

    #[inline]
    pub const fn nanos(self) -> u64 {
        self.0
    }

    #[inline]
    pub const fn millis(self) -> u64 {
        self.0 / 1_000_000
    }

    #[inline]
    pub const fn whole_secs(self) -> u64 {
        self.0 / 1_000_000_000
    }

    pub fn secs(self) -> f64 {
        self.0 as f64 / 1e9
    }

    /// The nanoseconds from `earlier` to this moment, or 0 if that is in fact later.
    #[inline]
    pub const fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    pub const fn midpoint(self, other: Self) -> Self {
        Self(self.0.midpoint(other.0))
    }

    /// The last multiple of `step` nanoseconds at or before this moment.
    #[inline]
    pub const fn floor(self, step: u64) -> Self {
        Self(self.0 - self.0 % step)
    }

    /// The first multiple of `step` nanoseconds after this moment.
    #[inline]
    pub fn next_multiple(self, step: u64) -> Self {
        self.floor(step) + step
    }
}

impl Add<u64> for Time {
    type Output = Self;

    #[inline]
    fn add(self, nanos: u64) -> Self {
        Self(self.0.saturating_add(nanos))
    }
}

impl Sub<u64> for Time {
    type Output = Self;

    #[inline]
    fn sub(self, nanos: u64) -> Self {
        Self(self.0.saturating_sub(nanos))
    }
}

/// The nanoseconds since a moment that is known to be no later. Otherwise see [`Time::since`].
impl Sub for Time {
    type Output = u64;

    #[inline]
    fn sub(self, earlier: Self) -> u64 {
        self.0 - earlier.0
    }
}

/// The document writes a moment as the period from the start.
impl From<Period> for Time {
    fn from(period: Period) -> Self {
        Self(period.nanos())
    }
}

impl From<Time> for Period {
    fn from(time: Time) -> Self {
        Self::from_nanos(time.0)
    }
}

impl From<Time> for Duration {
    fn from(time: Time) -> Self {
        Self::from_nanos(time.0)
    }
}
