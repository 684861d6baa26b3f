//! Running totals with their last five minutes (`SecondPrecisionEventContainer`).
//!
//! An event adds only to the [`Meter`] beside it. When the second ends, all that was counted goes into
//! one packed record, which copies of the run share. So a large flow's events touch little memory.

use std::{
    collections::VecDeque,
    ops::{AddAssign, SubAssign},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{
    SECOND, Time,
    counts::{self, Counts},
};

/// The window is the current second and this many before it.
const WINDOW_SECONDS: u64 = 300;

/// Where the window that ends at `now` begins.
pub(crate) fn window_start(now: Time) -> Time {
    now.floor(SECOND) - WINDOW_SECONDS * SECOND
}

/// What one unit or queue has counted in the current second.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Meter<T> {
    /// It is in its log's list of the changed.
    pub touched: bool,
    pub counted: T,
}

#[derive(Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Sums<T> {
    pub total: T,
    pub recent: T,
}

/// The seconds that have ended, for all units or all queues.
#[derive(Clone, Debug)]
pub(crate) struct Log<T> {
    /// The meters touched in the current second.
    pub changed: Vec<usize>,
    pub sums: Vec<Sums<T>>,
    /// The seconds in the window: when each began, and packed pairs of (gap to the next index, counts).
    seconds: VecDeque<(Time, Arc<[u8]>)>,
}

impl<T: Counts + AddAssign + SubAssign> Log<T> {
    pub fn new(meters: usize) -> Self {
        Self {
            changed: Vec::new(),
            sums: vec![Sums::default(); meters],
            seconds: VecDeque::new(),
        }
    }

    pub fn without_sums(&self) -> Self {
        Self {
            changed: self.changed.clone(),
            sums: Vec::new(),
            seconds: self.seconds.clone(),
        }
    }

    /// Ends the second before `now`. `take` gives up each meter that has changed.
    pub fn close(&mut self, now: Time, mut take: impl FnMut(usize) -> Meter<T>) {
        if self.changed.is_empty() {
            return;
        }
        self.changed.sort_unstable();
        let mut bytes = Vec::with_capacity(self.changed.len() * size_of::<T>() / 4);
        let mut last = 0;
        for index in self.changed.drain(..) {
            let counted = take(index).counted;
            self.sums[index].total += counted;
            self.sums[index].recent += counted;
            counts::write((index - last) as u64, counted, &mut bytes);
            last = index;
        }
        self.seconds.push_back((now - SECOND, bytes.into()));
    }

    /// Lets go of the seconds that lie before the window of `now`.
    pub fn slide_to(&mut self, now: Time) {
        let start = window_start(now);
        while let Some((_, bytes)) = self.seconds.pop_front_if(|second| second.0 < start) {
            for (index, counted) in Self::unpack(&bytes) {
                self.sums[index].recent -= counted;
            }
        }
    }

    fn unpack(mut rest: &[u8]) -> impl Iterator<Item = (usize, T)> {
        let mut index = 0;
        std::iter::from_fn(move || {
            let (gap, counted) = (!rest.is_empty()).then(|| counts::read(&mut rest))?;
            index += gap as usize;
            Some((index, counted))
        })
    }

    /// The seconds of the window, latest first: when each began, and the meters that changed in it.
    pub fn latest(&self) -> impl Iterator<Item = (Time, impl Iterator<Item = (usize, T)>)> {
        (self.seconds.iter().rev()).map(|(began, bytes)| (*began, Self::unpack(bytes)))
    }

    /// As of the last slide.
    pub fn read(&self, index: usize, meter: &Meter<T>) -> Sums<T> {
        let mut sums = self.sums[index];
        sums.total += meter.counted;
        sums.recent += meter.counted;
        sums
    }

    /// In bytes, leaving out the seconds that had ended by `shared_until`.
    pub fn memory(&self, shared_until: Time) -> usize {
        let own = self
            .seconds
            .iter()
            .filter(|it| it.0 + SECOND > shared_until);
        own.map(|it| it.1.len() + 16).sum::<usize>()
            + size_of_val(&self.sums[..])
            + self.seconds.len() * size_of::<(Time, Arc<[u8]>)>()
    }
}
