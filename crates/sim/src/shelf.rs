//! A long list put away in few bytes, of which any entry can be read.

use std::borrow::Cow;

use serde::{Serialize, de::DeserializeOwned};

#[derive(Clone, Debug)]
pub(crate) struct Shelf<T> {
    bytes: Vec<u8>,
    /// Where each entry begins in them.
    starts: Vec<u32>,
    /// The entries that are kept as they are, each with its place.
    whole: Vec<(usize, T)>,
}

impl<T: Clone + Serialize + DeserializeOwned> Shelf<T> {
    /// `whole` copies an entry that has something in a field which is not serialised.
    pub fn new(entries: &[T], whole: fn(&T) -> Option<T>) -> Self {
        let mut shelf = Self {
            bytes: Vec::new(),
            starts: Vec::with_capacity(entries.len()),
            whole: Vec::new(),
        };
        for (at, entry) in entries.iter().enumerate() {
            shelf.starts.push(shelf.bytes.len() as u32);
            match whole(entry) {
                Some(copy) => shelf.whole.push((at, copy)),
                None => {
                    shelf.bytes =
                        postcard::to_extend(entry, shelf.bytes).expect("every length is known")
                }
            }
        }
        shelf.bytes.shrink_to_fit();
        shelf.whole.shrink_to_fit();
        shelf
    }

    #[inline(never)]
    pub fn get(&self, at: usize) -> Cow<'_, T> {
        match self.whole.binary_search_by_key(&at, |it| it.0) {
            Ok(place) => Cow::Borrowed(&self.whole[place].1),
            Err(_) => {
                let bytes = &self.bytes[self.starts[at] as usize..];
                Cow::Owned(postcard::from_bytes(bytes).expect("`new` wrote it"))
            }
        }
    }

    pub fn all(&self) -> Vec<T> {
        let places = 0..self.starts.len();
        places.map(|at| self.get(at).into_owned()).collect()
    }

    pub fn whole(&self) -> &[(usize, T)] {
        &self.whole
    }

    /// In bytes, given those of an entry that is whole.
    pub fn memory(&self, of_whole: fn(&T) -> usize) -> usize {
        let whole: usize = self.whole.iter().map(|it| of_whole(&it.1)).sum();
        whole + self.bytes.len() + size_of_val(&self.starts[..])
    }
}
