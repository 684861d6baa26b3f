//! So many of something, and the tasks that wait in line for one: threads, connections or calls.

use std::collections::VecDeque;

use crate::Time;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Waiter {
    pub unit: usize,
    pub task: usize,
    pub since: Time,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Slots {
    pub capacity: u32,
    /// It can be above the capacity for a while after that is lowered.
    pub used: u32,
    pub line: VecDeque<Waiter>,
}

impl Slots {
    /// Takes one if one is free, even ahead of those in line.
    #[inline(always)]
    pub fn take(&mut self) -> bool {
        let free = self.used < self.capacity;
        if free {
            self.used += 1;
        }
        free
    }

    /// Gives a free one to the first in line.
    pub fn serve(&mut self) -> Option<Waiter> {
        (!self.line.is_empty() && self.take()).then(|| self.line.pop_front())?
    }
}
