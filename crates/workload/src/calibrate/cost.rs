//! Sharing a step's time among its task, its FlowFile, and the FlowFile's records or bytes.

use headroom_flow::{Bytes, Period, Processor, Workload, measurement::Cost};

use super::samples::{APART, Sample};
use crate::squares::solve;

/// Samples that a fit misses by more than this share, on average, differ for some other reason.
const MOST_MISSED: f64 = 0.1;

fn varies(values: impl Iterator<Item = f64> + Clone) -> bool {
    values.clone().fold(0.0, f64::max) > APART * values.fold(f64::INFINITY, f64::min)
}

/// The shares of the newest sample's time that go to the FlowFile, its content and its task. A part
/// that was the same in all samples is left with the FlowFile.
fn shares(samples: &[Sample], newest: &Sample, content: fn(&Sample) -> f64) -> Option<[f64; 3]> {
    let known = [
        true,
        varies(samples.iter().map(content)),
        varies(samples.iter().map(|it| it.tasks)),
    ];
    let fit = |used: [bool; 3]| {
        let row = |it: &Sample| {
            let parts = [1.0, content(it) / content(newest), it.tasks / newest.tasks];
            let part = |at: usize| {
                if used[at] {
                    parts[at] / it.seconds_each()
                } else {
                    0.0
                }
            };
            ([0, 1, 2].map(part), 1.0)
        };
        solve(samples.iter().map(row)).filter(|(times, _)| times.iter().all(|&it| it >= 0.0))
    };
    // No time is negative, so each choice of parts is tried. The simplest of equals comes first.
    let choices = [1, 2, 4, 3, 5, 6, 7].map(|bits| [0, 1, 2].map(|at| bits >> at & 1 == 1));
    let fits = choices
        .into_iter()
        .filter(|used| (0..3).all(|at| known[at] || !used[at]));
    let (times, missed) =
        (fits.filter_map(fit)).reduce(|best, it| if it.1 < best.1 - 1e-4 { it } else { best })?;
    let whole: f64 = times.iter().sum();
    let close = missed <= MOST_MISSED * MOST_MISSED * samples.len() as f64;
    (close && whole > 0.0 && (known[1] || known[2])).then(|| times.map(|it| it / whole))
}

/// All of the step's time but that of its task is in its service time so far.
pub(super) fn apportion(step: &mut Processor, newest: &Sample, samples: &[Sample]) -> Cost {
    let (spec, workload) = (step.spec(), &mut step.workload);
    let counted = Vec::from_iter(samples.iter().copied().filter(|it| it.records.is_some()));
    let records = |it: &Sample| it.records.unwrap_or(1.0);
    let by_records =
        spec.record_nanos > 0 && newest.records.is_some() && varies(counted.iter().map(records));
    let (cost, samples, content): (_, _, fn(&Sample) -> f64) = match by_records {
        true => (Cost::Records, &counted[..], records),
        false => (Cost::Bytes, samples, |it| it.bytes.max(1.0)),
    };
    let megabytes = newest.bytes.max(1.0) / Bytes::MB.0 as f64;
    let each = workload.service_time.secs() + workload.task_time.secs() * newest.tasks;
    let shares = shares(samples, newest, content);
    if let Some([_, _, task]) = shares.filter(|it| it[2] > 0.0) {
        workload.task_time = exactly(task * each / newest.tasks);
    }
    let rest = (each - workload.task_time.secs() * newest.tasks).max(0.0);

    let measured = shares.filter(|_| varies(samples.iter().map(content)));
    let (for_records, for_bytes) = match measured.map(|it| (it[1] * each).min(rest)) {
        Some(time) if by_records => (time, 0.0),
        Some(time) => (0.0, time),
        None => {
            let assumed = Workload::assumed(spec);
            let parts = (
                assumed.record_time.secs() * records(newest),
                assumed.megabyte_time.secs() * megabytes,
            );
            // Within NiFi all parts scale with the machine. Elsewhere the other system takes the rest.
            let scale = rest / (assumed.service_time.secs() + parts.0 + parts.1).max(1e-12);
            let scale = if workload.cpu_bound {
                scale
            } else {
                scale.min(1.0)
            };
            (parts.0 * scale, parts.1 * scale)
        }
    };
    workload.service_time = exactly(rest - for_records - for_bytes);
    workload.record_time = exactly(for_records / records(newest));
    workload.megabyte_time = exactly(for_bytes / megabytes);
    measured.map_or(Cost::OneSize, |_| cost)
}

/// To the microsecond, unless that would be coarse.
pub(super) fn exactly(seconds: f64) -> Period {
    match seconds.min(1e9) {
        seconds if seconds < 1e-3 => Period::from_nanos((seconds * 1e9) as u64),
        seconds => Period::about(seconds),
    }
}

pub(super) fn scale(workload: &mut Workload, factor: f64) {
    if factor != 1.0 {
        for time in workload.times_mut() {
            *time = exactly(time.secs() * factor);
        }
    }
}
