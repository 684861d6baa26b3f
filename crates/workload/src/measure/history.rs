//! What the status histories of a capture add to its status reply.

use std::collections::BTreeMap;

use headroom_flow::{
    Connection,
    measurement::{Levels, WINDOW, Work},
};

use super::{load::Point, tallied};
use crate::{
    calibrate::NEARLY_FULL,
    capture::{Capture, ConnectionSnapshot, History, ProcessorSnapshot},
    reply::ConnectionEntry,
};

/// Every time zone is a whole number of these, in seconds, from UTC.
const ZONE_STEP: i64 = 900;
/// The histories may have been asked for this many seconds after the status.
const LATER: i64 = 120;
/// How many other loads of a processor are kept.
const LOADS: usize = 4;
/// A week of snapshots at one a minute.
const MOST_POINTS: usize = 10_080;
/// Settings from longer ago than this many seconds are unlikely to be today's.
const RECENT: f64 = 6.0 * 3_600.0;

pub(super) struct Histories<'a> {
    processors: BTreeMap<&'a str, &'a History<ProcessorSnapshot>>,
    connections: BTreeMap<&'a str, &'a History<ConnectionSnapshot>>,
    /// When snapshots were taken, in milliseconds since 1970. NiFi leaves out those of an idle
    /// component, so these are gathered from all.
    times: Vec<i64>,
    /// When the status reply was made.
    now: i64,
}

impl<'a> Histories<'a> {
    pub fn new(capture: &'a Capture) -> Self {
        fn by_id<S>(all: &[History<S>]) -> BTreeMap<&str, &History<S>> {
            all.iter().map(|it| (it.id.as_str(), it)).collect()
        }
        fn times<S>(all: &[History<S>]) -> impl Iterator<Item = i64> {
            all.iter().flat_map(|it| &it.snapshots).map(|it| it.0)
        }
        let mut times =
            Vec::from_iter(times(&capture.processors).chain(times(&capture.connections)));
        times.sort_unstable();
        times.dedup_by_key(|it| *it / 1_000);
        // The reply gives only the time of day, in a zone that it names ambiguously.
        let last = times.last().copied().unwrap_or_default();
        let since = (capture.status.second_of_day).map_or(0, |second| {
            (second - last / 1_000 + LATER).rem_euclid(ZONE_STEP) - LATER
        });
        Self {
            processors: by_id(&capture.processors),
            connections: by_id(&capture.connections),
            times,
            now: last.saturating_add(since * 1_000),
        }
    }

    /// In seconds from the status reply, so mostly below 0.
    fn relative(&self, time: i64) -> f64 {
        time.saturating_sub(self.now) as f64 / 1e3
    }

    /// In seconds.
    pub fn length(&self) -> f64 {
        (self.times.first()).map_or(0.0, |&first| (-self.relative(first)).max(0.0).round())
    }

    /// The seconds since the flow began to work, if its histories reach no further back than the window.
    pub fn age(&self) -> Option<f64> {
        let &[first, second, ..] = self.times.as_slice() else {
            return None;
        };
        let done = |time: i64| {
            let all = self.connections.values().flat_map(|it| &it.snapshots);
            let then = all.filter(|it| it.0 / 1_000 == time / 1_000);
            then.map(|it| it.1.input.count as f64).sum::<f64>()
        };
        // The count of the first snapshot, at the pace that followed, says when it began.
        let step = self.relative(second) - self.relative(first);
        let pace = (done(second) - done(first)) / step;
        (pace > 0.0 && self.length() < WINDOW)
            .then(|| self.length() + (done(first) / pace).min(step))
    }

    /// For how many seconds a processor has taken nothing.
    pub fn idle(&self, id: &str) -> f64 {
        let Some(history) = self.processors.get(id) else {
            return 0.0;
        };
        let mut snapshots = history.snapshots.iter().rev();
        match snapshots.find(|it| it.1.tally.input.count > 0) {
            Some(last) if last.0 / 1_000 >= self.times[self.times.len() - 1] / 1_000 => 0.0,
            // What it took last was about to leave the window.
            Some(last) => (WINDOW - self.relative(last.0)).round(),
            None => self.length(),
        }
    }

    /// The windows in which a step was least and most busy, and had its smallest and largest FlowFiles.
    pub fn other_loads(&self, id: &str) -> Vec<Work> {
        let Some(history) = self.processors.get(id) else {
            return Vec::new();
        };
        // The first snapshots of a flow cover less than a window, and its warming up.
        let from = (WINDOW - self.length()).max(-RECENT);
        let all: Vec<Work> = (history.snapshots.iter())
            .filter(|it| self.relative(it.0) >= from && it.1.tally.input.count > 0)
            .map(|it| tallied(&it.1.tally))
            .collect();
        let measures: [fn(&Work) -> f64; LOADS / 2] = [
            |it| it.seconds,
            |it| it.input.bytes as f64 / it.input.count as f64,
        ];
        let mut kept = Vec::new();
        for measure in measures {
            let order = |a: &&Work, b: &&Work| measure(a).total_cmp(&measure(b));
            if let (Some(least), Some(most)) = (all.iter().min_by(order), all.iter().max_by(order))
                && measure(most) > 1.2 * measure(least)
            {
                for work in [least, most] {
                    if !kept.contains(work) {
                        kept.push(*work);
                    }
                }
            }
        }
        kept
    }

    /// What a processor sent on in each window.
    pub fn output(&self, id: &str) -> Option<Vec<Point>> {
        let snapshots = self.processors.get(id)?.snapshots.iter();
        let counts =
            BTreeMap::from_iter(snapshots.map(|it| (it.0 / 1_000, it.1.tally.output.count)));
        let point = |&time: &i64| {
            (
                self.relative(time),
                counts.get(&(time / 1_000)).map_or(0.0, |&it| it as f64),
            )
        };
        Some(
            self.times[self.times.len().saturating_sub(MOST_POINTS)..]
                .iter()
                .map(point)
                .collect(),
        )
    }

    /// When a connection was first seen to be full, in seconds from the status reply.
    pub fn first_full(&self, id: &str, connection: &Connection, nodes: u64) -> Option<f64> {
        let reaches = |level: u64, threshold: u64| {
            threshold > 0 && level as f64 * 100.0 >= NEARLY_FULL * threshold as f64 * nodes as f64
        };
        let mut snapshots = self.connections.get(id)?.snapshots.iter();
        let full = snapshots.find(|(_, it)| {
            reaches(it.queued.count, connection.object_threshold)
                || reaches(it.queued.bytes, connection.size_threshold.0)
        });
        full.map(|it| self.relative(it.0))
    }

    pub fn levels(&self, entry: &ConnectionEntry) -> Option<Levels> {
        let history = self.connections.get(entry.id.as_str())?;
        let mut levels: Vec<(f64, u64)> = (history.snapshots.iter())
            .map(|(time, it)| (self.relative(*time), it.queued.count))
            .filter(|(time, _)| *time < 0.0)
            .collect();
        levels.extend(entry.queued.map(|it| (0.0, it.count)));
        let (&(end, last), earlier) = levels.split_last()?;
        let &(start, first) =
            (earlier.iter().rev().find(|it| it.0 <= end - WINDOW + 30.0)).or(earlier.first())?;
        let highest = levels.iter().map(|it| it.1).max()?;

        let unfallen = levels.windows(2).rev().take_while(|it| it[0].1 <= it[1].1);
        let grown_from = unfallen.filter(|it| it[0].1 < it[1].1).last();
        let (mut drained, mut built_up) = (0, false);
        for &(_, level) in &levels {
            built_up |= level > highest / 2;
            if built_up && level <= highest / 10 {
                (drained, built_up) = (drained + 1, false);
            }
        }
        Some(Levels {
            lowest: levels.iter().map(|it| it.1).min()?,
            highest,
            slope: ((last as f64 - first as f64) / (end - start) * 1e3).round() / 1e3,
            growing: grown_from.map_or(0.0, |it| (end - it[0].0).round()),
            drained,
        })
    }
}
