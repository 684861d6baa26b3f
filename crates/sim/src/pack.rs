//! Packing lists whose entries are each much like the one before.

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Amount, Snapshot, Time, Traffic,
    flowfiles::{Batch, Traits},
    identity::Identity,
};

/// An entry of a list, as `N` numbers that mostly stay the same or go up in even steps.
pub(crate) trait Record<const N: usize> {
    fn words(&self) -> [u64; N];
    fn from_words(words: [u64; N]) -> Self;
}

pub(crate) fn pack<'a, const N: usize, T: Record<N> + 'a>(
    records: impl IntoIterator<Item = &'a T>,
) -> Box<[u8]> {
    let (mut trend, mut bytes) = (Trend::new(), Vec::new());
    for record in records {
        trend.write(record.words(), &mut bytes);
    }
    bytes.into()
}

pub(crate) fn unpack<const N: usize, T: Record<N>>(mut bytes: &[u8]) -> impl Iterator<Item = T> {
    let mut trend = Trend::new();
    std::iter::from_fn(move || (!bytes.is_empty()).then(|| T::from_words(trend.read(&mut bytes))))
}

/// Up to 16 numbers, each in as few bytes as it needs.
pub(crate) fn write_numbers<T: Serialize>(numbers: &[T], bytes: &mut Vec<u8>) {
    let (mut room, mut length) = ([0; 160], 0);
    for number in numbers {
        let written = postcard::to_slice(number, &mut room[length..]);
        length += written.expect("64 bits fit in ten bytes").len();
    }
    bytes.extend_from_slice(&room[..length]);
}

pub(crate) fn read_number<T: DeserializeOwned>(bytes: &mut &[u8]) -> T {
    let (number, rest) = postcard::take_from_bytes(bytes).expect("`write_numbers` wrote it");
    *bytes = rest;
    number
}

/// Guesses that each word takes the step that it took last time.
struct Trend<const N: usize> {
    last: [u64; N],
    step: [u64; N],
}

impl<const N: usize> Trend<N> {
    fn new() -> Self {
        Self {
            last: [0; N],
            step: [0; N],
        }
    }

    fn guess(&self, word: usize) -> u64 {
        self.last[word].wrapping_add(self.step[word])
    }

    fn follow(&mut self, words: [u64; N]) {
        self.step = std::array::from_fn(|word| words[word].wrapping_sub(self.last[word]));
        self.last = words;
    }

    /// Writes which guesses were wrong, and by how much.
    fn write(&mut self, words: [u64; N], bytes: &mut Vec<u8>) {
        let (mut numbers, mut count) = ([0; 16], 1);
        for (place, word) in words.into_iter().enumerate() {
            let error = word.wrapping_sub(self.guess(place)) as i64;
            if error != 0 {
                numbers[0] |= 1 << place;
                numbers[count] = error;
                count += 1;
            }
        }
        write_numbers(&numbers[..count], bytes);
        self.follow(words);
    }

    fn read(&mut self, bytes: &mut &[u8]) -> [u64; N] {
        let mut next = || read_number::<i64>(bytes) as u64;
        let wrong = next();
        let words = std::array::from_fn(|word| {
            self.guess(word)
                .wrapping_add(if wrong >> word & 1 == 1 { next() } else { 0 })
        });
        self.follow(words);
        words
    }
}

impl Record<7> for Snapshot {
    fn words(&self) -> [u64; 7] {
        // What goes out is mostly what came in, so their difference is kept.
        let (queued, Traffic { input, output }) = (self.queued, self.recent);
        let gain = output - input;
        [
            input.count,
            input.bytes,
            gain.count,
            gain.bytes,
            queued.count,
            queued.bytes,
            self.time.nanos(),
        ]
    }

    fn from_words(words: [u64; 7]) -> Self {
        let [input, gain, queued] = [0, 2, 4].map(|at| Amount {
            count: words[at],
            bytes: words[at + 1],
        });
        Self {
            time: Time::from_nanos(words[6]),
            queued,
            recent: Traffic {
                input,
                output: input + gain,
            },
        }
    }
}

impl Record<13> for Batch {
    fn words(&self) -> [u64; 13] {
        let Traits {
            entry,
            size,
            lineage,
            penalty,
            enqueued,
            lag_millis,
            records,
            identity,
            waiting_since,
            pass,
            group,
            retries,
            attempts,
            urgent,
        } = self.traits;
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let short = |high: u16, low: u16| u32::from(high) << 16 | u32::from(low);
        [
            entry.nanos(),
            pair(waiting_since, lag_millis),
            self.key,
            self.count,
            size,
            entry.nanos().wrapping_sub(lineage.nanos()),
            penalty,
            enqueued.nanos(),
            pair(
                records,
                u32::from(urgent)
                    | u32::from(identity.own_fragment) << 1
                    | u32::from(identity.known) << 2,
            ),
            pair(identity.fragments, identity.whole),
            identity.offset.into(),
            short(pass, group).into(),
            short(retries, attempts).into(),
        ]
    }

    fn from_words(words: [u64; 13]) -> Self {
        let [
            entry,
            waits,
            key,
            count,
            size,
            ancestry,
            penalty,
            enqueued,
            records,
            fragments,
            offset,
            passes,
            tries,
        ] = words;
        let high = |word: u64| (word >> 32) as u32;
        let traits = Traits {
            entry: Time::from_nanos(entry),
            size,
            lineage: Time::from_nanos(entry.wrapping_sub(ancestry)),
            penalty,
            enqueued: Time::from_nanos(enqueued),
            lag_millis: waits as u32,
            records: high(records),
            identity: Identity {
                offset: offset as u32,
                whole: fragments as u32,
                fragments: high(fragments),
                own_fragment: records & 2 != 0,
                known: records & 4 != 0,
            },
            waiting_since: high(waits),
            pass: (passes >> 16) as u16,
            group: passes as u16,
            retries: (tries >> 16) as u16,
            attempts: tries as u16,
            urgent: records & 1 == 1,
        };
        Self { key, count, traits }
    }
}
