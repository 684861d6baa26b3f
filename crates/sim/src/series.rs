//! The snapshots of one queue that differ from the one before. All but the latest are packed.

use crate::{
    Snapshot, Time,
    pack::{pack, unpack},
};

/// Reading any snapshot unpacks up to this many.
const CHUNK: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Series {
    /// Each with the time of its first snapshot.
    chunks: Vec<(Time, Box<[u8]>)>,
    /// Empty only if the chunks are.
    latest: Vec<Snapshot>,
}

impl Series {
    pub fn len(&self) -> usize {
        self.chunks.len() * CHUNK + self.latest.len()
    }

    /// Returns whether it differed from the last, and so was stored.
    pub fn add(&mut self, snapshot: Snapshot) -> bool {
        let last = self.latest.last().copied().unwrap_or_default();
        let differs = (last.queued, last.recent) != (snapshot.queued, snapshot.recent);
        if differs {
            if self.latest.len() == CHUNK {
                self.chunks.push((self.latest[0].time, pack(&self.latest)));
                self.latest.clear();
            }
            self.latest.push(snapshot);
        }
        differs
    }

    /// In order, from one that is no later than `time`, or else from the first.
    pub fn from(&self, time: Time) -> impl Iterator<Item = Snapshot> {
        let chunks = self.chunks[self.chunks_before(time)..].iter();
        let passed = self.latest.partition_point(|it| it.time <= time);
        let latest = self.latest[passed.saturating_sub(1)..].iter().copied();
        chunks.flat_map(|chunk| unpack(&chunk.1)).chain(latest)
    }

    /// How many chunks have nothing to say of `time` or later.
    fn chunks_before(&self, time: Time) -> usize {
        if self.latest.first().is_some_and(|it| it.time <= time) {
            return self.chunks.len();
        }
        let begun = self.chunks.partition_point(|chunk| chunk.0 <= time);
        begun.saturating_sub(1)
    }

    pub fn forget_before(&mut self, time: Time) {
        self.chunks.drain(..self.chunks_before(time));
    }

    /// Forgets `time` and all that follows.
    pub fn truncate(&mut self, time: Time) {
        self.chunks.retain(|chunk| chunk.0 < time);
        self.latest.retain(|it| it.time < time);
        if let Some((_, bytes)) = self.chunks.pop_if(|_| self.latest.is_empty()) {
            let kept = unpack(&bytes).take_while(|it: &Snapshot| it.time < time);
            self.latest.extend(kept);
        }
    }

    /// Roughly, in bytes.
    pub fn memory(&self) -> usize {
        let chunks = self.chunks.iter().map(|it| size_of_val(it) + it.1.len());
        chunks.sum::<usize>() + self.latest.capacity() * size_of::<Snapshot>()
    }
}
