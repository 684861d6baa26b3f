//! The events to come, in an order that never depends on when they were queued.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::Time;

/// At one instant, earlier kinds go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Samples the second that has just ended, for charts.
    Tick,
    Script,
    /// A trigger ends.
    Commit,
    /// A task that waits for a limit wakes or gives up, or requests expire.
    Limit,
    /// A load-balanced queue sends to other nodes.
    Transfer,
    Sweep,
    /// Something that a sleeping unit waits for falls due.
    Alarm,
    Wake,
    Snapshot,
}

/// The kind, then the unit or queue, then the task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rank(u64);

impl Rank {
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(u64::MAX);

    pub fn new(kind: Kind, index: usize, task: usize) -> Self {
        Self((kind as u64) << 56 | (index as u64) << 16 | task as u64)
    }

    pub fn is(self, kind: Kind) -> bool {
        self.0 >> 56 == kind as u64
    }

    pub fn index(self) -> usize {
        (self.0 >> 16) as u32 as usize
    }

    pub fn task(self) -> usize {
        usize::from(self.0 as u16)
    }
}

/// The time in the high half and the rank in the low, so that one comparison orders two events.
type Event = u128;

const NO_EVENT: Event = Event::MAX;

#[inline(always)]
fn time_of(event: Event) -> Time {
    Time::from_nanos((event >> 64) as u64)
}

#[derive(Clone, Debug)]
pub(crate) struct Agenda {
    heap: BinaryHeap<Reverse<Event>>,
    /// The event added last. A task that ends is mostly due again at once, and so skips the heap.
    latest: Event,
}

impl Default for Agenda {
    fn default() -> Self {
        Self {
            heap: BinaryHeap::new(),
            latest: NO_EVENT,
        }
    }
}

impl Agenda {
    #[inline(always)]
    pub fn add(&mut self, time: Time, rank: Rank) {
        let event = Event::from(time.nanos()) << 64 | Event::from(rank.0);
        let earlier = std::mem::replace(&mut self.latest, event);
        if earlier != NO_EVENT {
            self.shelve(earlier);
        }
    }

    #[inline(never)]
    fn shelve(&mut self, event: Event) {
        if time_of(event) != Time::NEVER {
            self.heap.push(Reverse(event));
        }
    }

    /// Removes the first event. With none left, its time is `Time::NEVER`.
    #[inline(always)]
    pub fn next(&mut self) -> (Time, Rank) {
        let mut event = std::mem::replace(&mut self.latest, NO_EVENT);
        if self.heap.peek().is_some_and(|top| top.0 < event) {
            event = self.exchange(event);
        }
        (time_of(event), Rank(event as u64))
    }

    fn exchange(&mut self, later: Event) -> Event {
        let top = match time_of(later) {
            Time::NEVER => self.heap.pop(),
            _ => self
                .heap
                .peek_mut()
                .map(|mut top| std::mem::replace(&mut *top, Reverse(later))),
        };
        top.map_or(later, |top| top.0)
    }

    /// What is to come, in order. The script's alarms are left out, as replacing it leaves spare ones.
    pub fn pending(&self) -> Vec<(Time, Rank)> {
        let events = self.heap.iter().map(|it| it.0).chain([self.latest]);
        let mut pending: Vec<_> = events.map(|it| (time_of(it), Rank(it as u64))).collect();
        pending.retain(|(time, rank)| *time != Time::NEVER && !rank.is(Kind::Script));
        pending.sort_unstable();
        pending
    }

    pub fn memory(&self) -> usize {
        self.heap.len() * size_of::<Event>()
    }
}
