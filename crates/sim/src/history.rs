//! What a run leaves behind: append-only, stored on change, and kept outside checkpoints.

use serde::{Deserialize, Serialize};

use crate::{Amount, Time, Traffic, series::Series};

/// The chart series are thinned by half whenever they hold more points than this together.
const MAX_POINTS: usize = 1 << 20;

/// The older half of the snapshots is forgotten whenever more than this are stored.
const MAX_SNAPSHOTS: usize = 1 << 20;

/// A connection in NiFi's status history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub time: Time,
    pub queued: Amount,
    /// The five minutes up to `time`.
    pub recent: Traffic,
}

/// The true level of a connection over all nodes. It holds until the next point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    pub time: Time,
    pub queued: Amount,
}

/// A queue became full after half a minute or more of having room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fill {
    pub time: Time,
    pub connection: usize,
}

/// The flow as a whole. All but `queued` and `lag` count from the start of the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub time: Time,
    pub queued: u64,
    pub delivered: u64,
    /// Summed over the delivered FlowFiles.
    pub latency_seconds: f64,
    pub discarded: u64,
    pub expired: u64,
    pub lag: u64,
    pub lost: u64,
}

/// Replaying a stretch that is already recorded adds nothing, so one history serves every seek.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    snapshot_times: Vec<Time>,
    /// For each connection and node.
    snapshots: Vec<Vec<Series>>,
    levels: Vec<Vec<Level>>,
    overview: Vec<Overview>,
    fills: Vec<Fill>,
    points: usize,
    stored_snapshots: usize,
    serves_from: Time,
    /// The series keep one point in each `2^thinning` seconds.
    thinning: u32,
    /// Everything before this is recorded.
    recorded: Time,
}

fn slot<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}

impl History {
    /// The snapshots of a connection from `from` to `to` inclusive, on one node or summed over all.
    pub fn snapshots(
        &self,
        connection: usize,
        node: Option<usize>,
        from: Time,
        to: Time,
    ) -> Vec<Snapshot> {
        let nodes = self
            .snapshots
            .get(connection)
            .map_or(&[][..], Vec::as_slice);
        let nodes = node.map_or(nodes, |node| nodes.get(node..=node).unwrap_or_default());
        let first = self.snapshot_times.partition_point(|&time| time < from);
        let times = self.snapshot_times[first..]
            .iter()
            .take_while(|&&time| time <= to);
        let blank = |&time: &Time| Snapshot {
            time,
            ..Snapshot::default()
        };
        let mut sums: Vec<Snapshot> = times.map(blank).collect();
        for series in nodes {
            let (mut changes, mut last) = (series.from(from).peekable(), Snapshot::default());
            for sum in &mut sums {
                while let Some(change) = changes.next_if(|it| it.time <= sum.time) {
                    last = change;
                }
                sum.queued += last.queued;
                sum.recent += last.recent;
            }
        }
        sums
    }

    /// Snapshots before this have been forgotten, or soon after it. To visit an earlier moment, replay
    /// from the start with a new history. It is 0 unless the run is very long or very large.
    pub fn serves_from(&self) -> Time {
        self.serves_from
    }

    /// When each snapshot was taken.
    pub fn snapshot_times(&self) -> &[Time] {
        &self.snapshot_times
    }

    /// At most a point a second. Before the first, the level is that at which the history began.
    pub fn levels(&self, connection: usize) -> &[Level] {
        self.levels.get(connection).map_or(&[], Vec::as_slice)
    }

    pub fn overview(&self) -> &[Overview] {
        &self.overview
    }

    pub fn fills(&self) -> &[Fill] {
        &self.fills
    }

    /// Forgets `time` and all that follows, for when the script has changed from then on.
    pub fn truncate(&mut self, time: Time) {
        self.recorded = self.recorded.min(time);
        self.snapshot_times.retain(|&taken| taken < time);
        self.fills.retain(|fill| fill.time < time);
        self.overview
            .truncate(self.overview.partition_point(|it| it.time < time));
        for series in self.snapshots.iter_mut().flatten() {
            series.truncate(time);
        }
        for levels in &mut self.levels {
            levels.truncate(levels.partition_point(|it| it.time < time));
        }
        self.count_points();
    }

    /// Roughly, in bytes.
    pub fn memory(&self) -> usize {
        let snapshots: usize = self.snapshots.iter().flatten().map(Series::memory).sum();
        snapshots + self.points * size_of::<Level>()
    }

    pub(crate) fn wants(&self, time: Time) -> bool {
        time >= self.recorded
    }

    /// Marks `time` and all before it as recorded.
    pub(crate) fn seal(&mut self, time: Time) {
        self.recorded = self.recorded.max(time + 1);
    }

    pub(crate) fn add_snapshot_time(&mut self, time: Time) {
        self.snapshot_times.push(time);
        // However large the flow, enough must be left to predict from.
        if self.stored_snapshots > MAX_SNAPSHOTS && self.snapshot_times.len() >= 64 {
            self.forget_older_half();
        }
    }

    fn forget_older_half(&mut self) {
        self.snapshot_times.drain(..self.snapshot_times.len() / 2);
        self.serves_from = self.snapshot_times[self.snapshot_times.len() / 2];
        let first = self.snapshot_times[0];
        for series in self.snapshots.iter_mut().flatten() {
            series.forget_before(first);
        }
        self.count_points();
    }

    pub(crate) fn add_snapshot(&mut self, connection: usize, node: usize, snapshot: Snapshot) {
        let series = slot(slot(&mut self.snapshots, connection), node);
        self.stored_snapshots += usize::from(series.add(snapshot));
    }

    pub(crate) fn add_fill(&mut self, fill: Fill) {
        if self.wants(fill.time) {
            self.fills.push(fill);
        }
    }

    pub(crate) fn add_level(&mut self, connection: usize, level: Level) {
        let levels = slot(&mut self.levels, connection);
        if levels
            .last()
            .is_some_and(|last| last.queued == level.queued)
        {
            return;
        }
        let bucket = |level: &Level| bucket(level.time, self.thinning);
        match levels.last_mut() {
            Some(last) if bucket(last) == bucket(&level) => *last = level,
            _ => {
                levels.push(level);
                self.points += 1;
            }
        }
    }

    pub(crate) fn add_overview(&mut self, point: Overview) {
        let bucket = |point: &Overview| bucket(point.time, self.thinning);
        match self.overview.last_mut() {
            Some(last) if bucket(last) == bucket(&point) => *last = point,
            _ => {
                self.overview.push(point);
                self.points += 1;
            }
        }
        // Each connection keeps a point, however thin the series.
        if self.points > MAX_POINTS + 2 * self.levels.len() {
            self.thin();
        }
    }

    fn thin(&mut self) {
        self.thinning += 1;
        let thinning = self.thinning;
        for levels in &mut self.levels {
            keep_last_of_each(levels, |level| bucket(level.time, thinning));
        }
        keep_last_of_each(&mut self.overview, |point| bucket(point.time, thinning));
        self.count_points();
    }

    fn count_points(&mut self) {
        self.stored_snapshots = self.snapshots.iter().flatten().map(Series::len).sum();
        self.points = self.overview.len() + self.levels.iter().map(Vec::len).sum::<usize>();
    }
}

fn bucket(time: Time, thinning: u32) -> u64 {
    time.whole_secs() >> thinning
}

fn keep_last_of_each<T: Copy>(points: &mut Vec<T>, bucket: impl Fn(&T) -> u64) {
    points.dedup_by(|later, kept| {
        let same = bucket(later) == bucket(kept);
        if same {
            *kept = *later;
        }
        same
    });
    points.shrink_to_fit();
}
