//! A line of batches of any length, first in, first out. All but its ends is packed, in chunks
//! that copies of the run share.

use std::{
    collections::VecDeque,
    hash::{Hash, Hasher},
    sync::Arc,
};

use crate::{
    flowfiles::Batch,
    pack::{pack, unpack},
};

const CHUNK_BATCHES: usize = 256;

/// Most are never used, so the parts are made at need.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spool(Option<Box<Parts>>);

#[derive(Clone, Debug, Default)]
struct Parts {
    /// Empty only if all are.
    head: VecDeque<Batch>,
    chunks: VecDeque<Arc<[u8]>>,
    /// Empty only if the chunks are.
    tail: Vec<Batch>,
    packed_bytes: usize,
}

/// With its pointer and its counts.
fn bytes_of(chunk: &Arc<[u8]>) -> usize {
    chunk.len() + 32
}

impl Spool {
    pub fn push(&mut self, batch: &Batch) {
        let it = &mut **self.0.get_or_insert_default();
        let last = it.tail.last_mut().or(it.head.back_mut());
        if last.is_some_and(|last| last.absorb(batch)) {
            return;
        }
        if it.tail.is_empty() && it.head.len() < CHUNK_BATCHES {
            return it.head.push_back(*batch);
        }
        if it.tail.len() == CHUNK_BATCHES {
            let chunk = pack(&it.tail).into();
            it.packed_bytes += bytes_of(&chunk);
            it.chunks.push_back(chunk);
            it.tail.clear();
        }
        it.tail.push(*batch);
    }

    pub fn front(&self) -> Option<&Batch> {
        self.0.as_ref()?.head.front()
    }

    pub fn is_empty(&self) -> bool {
        self.front().is_none()
    }

    /// Takes up to `most` of the oldest batch.
    pub fn pop(&mut self, most: u64) -> Option<Batch> {
        let it = self.0.as_mut().filter(|_| most > 0)?;
        let batch = it.head.front_mut()?.take(most);
        it.head.pop_front_if(|head| head.count == 0);
        if it.head.is_empty() {
            if let Some(chunk) = it.chunks.pop_front() {
                it.packed_bytes -= bytes_of(&chunk);
                it.head.extend(unpack::<_, Batch>(&chunk));
            } else {
                it.head.extend(std::mem::take(&mut it.tail));
            }
        }
        Some(batch)
    }

    pub fn iter(&self) -> impl Iterator<Item = Batch> {
        self.0.iter().flat_map(|it| {
            let packed = it.chunks.iter().flat_map(|chunk| unpack(chunk));
            (it.head.iter().copied().chain(packed)).chain(it.tail.iter().copied())
        })
    }

    fn chunks(&self) -> impl Iterator<Item = &Arc<[u8]>> {
        self.0.iter().flat_map(|it| &it.chunks)
    }

    /// The bytes that it shares with its copies.
    pub fn packed_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |it| it.packed_bytes)
    }

    /// The part of those that a `later` copy no longer has.
    pub fn bytes_gone_from(&self, later: &Self) -> usize {
        let first = later.chunks().next();
        let is_gone = |chunk: &&Arc<[u8]>| first.is_none_or(|it| !Arc::ptr_eq(it, chunk));
        self.chunks().take_while(is_gone).map(bytes_of).sum()
    }

    /// Roughly what a clone takes, in bytes.
    pub fn memory(&self) -> usize {
        self.0.as_ref().map_or(0, |it| {
            (it.head.len() + it.tail.len()) * size_of::<Batch>()
                + it.chunks.len() * size_of::<Arc<[u8]>>()
        })
    }
}

/// As a plain list of its batches.
impl Hash for Spool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().count().hash(state);
        self.iter().for_each(|batch| batch.hash(state));
    }
}
