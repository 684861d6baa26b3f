//! The swapped part of a queue: first in, first out, in chunks that checkpoints share.

use std::{collections::VecDeque, sync::Arc};

use crate::flowfiles::Batch;

const CHUNK_BATCHES: usize = 256;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Swap {
    chunks: VecDeque<Arc<VecDeque<Batch>>>,
    pub count: u64,
    pub batches: usize,
}

impl Swap {
    pub fn push(&mut self, batch: &Batch) {
        self.count += batch.count;
        if self
            .chunks
            .back()
            .is_none_or(|chunk| chunk.len() >= CHUNK_BATCHES)
        {
            self.chunks.push_back(Arc::default());
        }
        if let Some(chunk) = self.chunks.back_mut().map(Arc::make_mut)
            && !chunk.back_mut().is_some_and(|last| last.absorb(batch))
        {
            chunk.push_back(*batch);
            self.batches += 1;
        }
    }

    /// Takes up to `most` of the oldest batch.
    pub fn pop(&mut self, most: u64) -> Option<Batch> {
        let chunk = Arc::make_mut(self.chunks.front_mut().filter(|_| most > 0)?);
        let batch = chunk.front_mut()?.take(most);
        if chunk[0].count == 0 {
            chunk.pop_front();
            self.batches -= 1;
        }
        if chunk.is_empty() {
            self.chunks.pop_front();
        }
        self.count -= batch.count;
        Some(batch)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Batch> {
        self.chunks.iter().flat_map(|chunk| chunk.iter())
    }

    /// Its part of what it shares.
    pub fn memory(&self) -> usize {
        let share = |chunk: &Arc<VecDeque<Batch>>| {
            chunk.len() * size_of::<Batch>() / Arc::strong_count(chunk)
        };
        self.chunks.iter().map(share).sum()
    }
}
