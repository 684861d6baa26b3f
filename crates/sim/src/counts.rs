//! Packing the counts of one second, most of which are 0, 1 or the same as the one before.

use crate::{
    Traffic, Waits, Work,
    pack::{read_number, write_numbers},
};

pub(crate) trait Counts: Copy + Default {
    /// Those that are often equal stand together, and those that are mostly 0 last.
    fn numbers(&mut self) -> impl IntoIterator<Item = &mut u64>;
}

impl Counts for Work {
    fn numbers(&mut self) -> impl IntoIterator<Item = &mut u64> {
        let Self {
            input,
            output,
            bytes_read,
            bytes_written,
            tasks,
            task_nanos,
            removed,
            lineage_millis,
        } = self;
        [
            task_nanos,
            lineage_millis,
            &mut input.bytes,
            bytes_read,
            &mut output.bytes,
            bytes_written,
            tasks,
            &mut input.count,
            &mut output.count,
            removed,
        ]
    }
}

impl Counts for Traffic {
    fn numbers(&mut self) -> impl IntoIterator<Item = &mut u64> {
        let Self { input, output } = self;
        [
            &mut input.bytes,
            &mut output.bytes,
            &mut input.count,
            &mut output.count,
        ]
    }
}

impl Counts for Waits {
    fn numbers(&mut self) -> impl IntoIterator<Item = &mut u64> {
        let Self {
            pool_nanos,
            server_nanos,
            core_nanos,
            timed_out,
        } = self;
        [core_nanos, pool_nanos, server_nanos, timed_out]
    }
}

/// Each number has a code of two bits. The codes 0 and 1 stand for themselves.
const REPEATED: u64 = 2;
const WRITTEN: u64 = 3;

/// Writes the codes, and then the numbers that they do not tell.
pub(crate) fn write(mut gap: u64, mut counts: impl Counts, bytes: &mut Vec<u8>) {
    let (mut codes, mut last) = (0, 0);
    let (mut written, mut count) = ([0; 12], 1);
    for (place, &mut number) in std::iter::once(&mut gap)
        .chain(counts.numbers())
        .enumerate()
    {
        let code = match number {
            0 | 1 => number,
            _ if number == last => REPEATED,
            _ => {
                (last, written[count]) = (number, number);
                count += 1;
                WRITTEN
            }
        };
        codes |= code << (2 * place);
    }
    written[0] = codes;
    write_numbers(&written[..count], bytes);
}

pub(crate) fn read<T: Counts>(bytes: &mut &[u8]) -> (u64, T) {
    let (mut gap, mut counts) = (0, T::default());
    let (mut codes, mut last) = (read_number::<u64>(bytes), 0);
    for number in std::iter::once(&mut gap).chain(counts.numbers()) {
        if codes & 3 == WRITTEN {
            last = read_number(bytes);
        }
        *number = if codes & 3 < REPEATED {
            codes & 3
        } else {
            last
        };
        codes >>= 2;
    }
    (gap, counts)
}
