//! A run's history, cut down to what a chart can show.

use headroom_flow::{Id, Time};
use headroom_sim::{Level, Overview, SECOND};
use serde::{Deserialize, Serialize};

use crate::Run;

const MAX_POINTS: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Metric {
    /// FlowFiles in a connection, over all nodes.
    Queued(Id),
    QueuedBytes(Id),
    /// FlowFiles in all the queues.
    AllQueued,
    /// FlowFiles delivered a second.
    Throughput,
    /// The mean for the FlowFiles delivered about then, in seconds.
    Latency,
    Lag,
    /// As [`super::Summary::lost`], from the start of the run.
    Lost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesQuery {
    pub metrics: Vec<Metric>,
    pub from: Time,
    pub to: Time,
    /// About how many points a line should have: the chart's width will do.
    pub points: u32,
}

/// Times with values, to be joined by straight lines. Each ends where its run has been played to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub run: Vec<(Time, f64)>,
    /// Empty without a ghost, or if the ghost has no such connection.
    pub ghost: Vec<(Time, f64)>,
}

/// Recorded values, each of which holds until the next.
struct Held<'a> {
    count: usize,
    at: &'a dyn Fn(usize) -> (Time, f64),
}

impl Held<'_> {
    /// How many lie at or before `time`.
    fn up_to(&self, time: Time) -> usize {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            if (self.at)(middle).0 <= time {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    /// The lowest and the highest of each interval, so that no peak or trough is lost.
    fn outline(&self, edges: &[Time]) -> Vec<(Time, f64)> {
        let mut next = self.up_to(edges[0]);
        let mut held = next.checked_sub(1).map_or(0.0, |last| (self.at)(last).1);
        let mut line = vec![(edges[0], held)];
        for &edge in &edges[1..] {
            let end = self.up_to(edge);
            let inside = (next..end).map(self.at);
            let by_value = |a: &(Time, f64), b: &(Time, f64)| a.1.total_cmp(&b.1);
            match inside.clone().min_by(by_value).zip(inside.max_by(by_value)) {
                Some((low, high)) => {
                    line.extend(if low.0 < high.0 {
                        [low, high]
                    } else {
                        [high, low]
                    });
                    held = (self.at)(end - 1).1;
                }
                None => line.push((edge, held)),
            }
            next = end;
        }
        line.push((edges[edges.len() - 1], held));
        line.dedup();
        line
    }
}

/// `ratio` of the changes over each interval, where it has an answer.
fn ratios(
    overview: &[Overview],
    edges: &[Time],
    ratio: fn(&Overview, &Overview) -> Option<f64>,
) -> Vec<(Time, f64)> {
    let at = |time: Time| {
        let last = overview[..overview.partition_point(|it| it.time <= time)].last();
        last.copied().unwrap_or_default()
    };
    let point = |pair: &[Time]| Some((pair[1], ratio(&at(pair[0]), &at(pair[1]))?));
    edges.windows(2).filter_map(point).collect()
}

fn throughput(before: &Overview, after: &Overview) -> Option<f64> {
    let seconds = (after.time - before.time) as f64 / 1e9;
    (seconds > 0.0).then(|| (after.delivered - before.delivered) as f64 / seconds)
}

fn latency(before: &Overview, after: &Overview) -> Option<f64> {
    let delivered = (after.delivered - before.delivered) as f64;
    (delivered > 0.0).then(|| (after.latency_seconds - before.latency_seconds).max(0.0) / delivered)
}

impl SeriesQuery {
    pub(super) fn answer(&self, run: &Run, ghost: Option<&Run>) -> Vec<Series> {
        let series = |metric| Series {
            run: self.line(metric, run),
            ghost: ghost.map(|it| self.line(metric, it)).unwrap_or_default(),
        };
        self.metrics.iter().map(series).collect()
    }

    /// The edges lie on a grid that moves only when the range doubles, so a growing chart is calm.
    fn edges(&self, end: Time, least_seconds: u64) -> Vec<Time> {
        let intervals = u64::from(self.points.clamp(2, MAX_POINTS) / 2);
        let seconds = (self.to - self.from) / SECOND / intervals;
        let step = (seconds + 1).next_power_of_two().max(least_seconds);
        let step = step.saturating_mul(SECOND);
        let inner = (self.from.nanos() / step + 1..end.nanos().div_ceil(step))
            .map(|it| Time::from_nanos(it * step));
        [self.from].into_iter().chain(inner).chain([end]).collect()
    }

    fn line(&self, metric: &Metric, run: &Run) -> Vec<(Time, f64)> {
        let end = self.to.min(run.furthest());
        if end <= self.from {
            return Vec::new();
        }
        let overview = run.history().overview();
        let outline = |count, at: &dyn Fn(usize) -> (Time, f64)| {
            Held { count, at }.outline(&self.edges(end, 1))
        };
        let whole = |value: fn(&Overview) -> u64| {
            outline(overview.len(), &|at| {
                (overview[at].time, value(&overview[at]) as f64)
            })
        };
        let queue = |id: &Id, value: fn(&Level) -> u64| {
            let levels = run.history().levels(*run.index().connections.get(id)?);
            Some(outline(levels.len(), &|at| {
                (levels[at].time, value(&levels[at]) as f64)
            }))
        };
        // Rates over single seconds are mostly the beat of the schedules.
        let rate = |ratio| ratios(overview, &self.edges(end, 4), ratio);
        match metric {
            Metric::Queued(id) => queue(id, |it| it.queued.count).unwrap_or_default(),
            Metric::QueuedBytes(id) => queue(id, |it| it.queued.bytes).unwrap_or_default(),
            Metric::AllQueued => whole(|it| it.queued),
            Metric::Throughput => rate(throughput),
            Metric::Latency => rate(latency),
            Metric::Lag => whole(|it| it.lag),
            Metric::Lost => whole(|it| it.lost + it.expired + it.discarded),
        }
    }
}
