//! From the simulation's figures to what a model may see.

use headroom_flow::{Settings, Time};
use headroom_forecast::{
    Forecast, Millis, Observation, Options, Reading, Reason, Refreshes, Sample, Thresholds,
};
use headroom_sim::{Amount, Snapshot, Traffic};

use crate::Run;

pub(super) const MILLI: u64 = 1_000_000;

pub(super) fn nanos(millis: Millis) -> u64 {
    (millis.max(0) as u64).saturating_mul(MILLI)
}

/// A run as it stood at NiFi's last refresh.
pub(super) struct Moment<'a> {
    pub run: &'a Run,
    pub settings: &'a Settings,
    pub refresh: Time,
}

impl<'a> Moment<'a> {
    pub fn new(run: &'a Run) -> Self {
        Self {
            run,
            settings: &run.simulation().document().settings,
            refresh: run.simulation().last_refresh(),
        }
    }

    /// A time in the run as an instant.
    pub fn millis(&self, time: Time) -> Millis {
        self.run.document().instant(time)
    }

    pub fn nodes(&self) -> usize {
        self.run.document().cluster.nodes.len()
    }

    /// NiFi's timers drift apart, so a snapshot is never exactly one window old. Here they run on
    /// the dot, and the window is a millisecond short instead. It cannot reach past the buffer.
    pub fn options(&self) -> Options {
        let options = super::options(self.settings);
        let kept = options
            .snapshot_interval
            .saturating_mul(self.settings.snapshot_buffer_size as Millis);
        Options {
            query_interval: options.query_interval.min(kept) - 1,
            ..options
        }
    }

    pub fn without_forecast(&self, reason: Reason) -> Forecast {
        let interval = self.settings.predict_interval.millis() as Millis;
        Forecast::none(reason, self.millis(self.refresh), interval)
    }

    pub fn thresholds(&self, connection: usize) -> Thresholds {
        let connection = &self.run.simulation().document().connections[connection];
        Thresholds {
            count: connection.object_threshold,
            bytes: connection.size_threshold.0,
        }
    }

    pub fn sample(&self, time: Time, queued: Amount, Traffic { input, output }: Traffic) -> Sample {
        Sample {
            timestamp: self.millis(time),
            count: Reading {
                queued: queued.count,
                input: input.count,
                output: output.count,
            },
            bytes: Reading {
                queued: queued.bytes,
                input: input.bytes,
                output: output.bytes,
            },
        }
    }

    /// The snapshots from `from` to `to` that NiFi's buffer still holds at `to`.
    pub fn snapshots(
        &self,
        connection: usize,
        node: Option<usize>,
        from: Time,
        to: Time,
    ) -> Vec<Snapshot> {
        let times = self.run.history().snapshot_times();
        let taken = times.partition_point(|&time| time <= to);
        let oldest = taken.saturating_sub(self.settings.snapshot_buffer_size as usize);
        let from = times.get(oldest).map_or(from, |&oldest| from.max(oldest));
        self.run.history().snapshots(connection, node, from, to)
    }

    /// The snapshots of the `length` before the refresh.
    pub fn samples(&self, connection: usize, node: Option<usize>, length: Millis) -> Vec<Sample> {
        let from = self.refresh - nanos(length);
        let snapshots = self.snapshots(connection, node, from, self.refresh);
        snapshots
            .iter()
            .map(|it| self.sample(it.time, it.queued, it.recent))
            .collect()
    }

    pub fn observation<'h>(
        &self,
        connection: usize,
        node: usize,
        history: &'h [Sample],
    ) -> Observation<'h> {
        let simulation = self.run.simulation();
        let Snapshot { queued, recent, .. } = simulation.at_last_refresh(connection, node);
        let mut current = self.sample(self.refresh, queued, recent);
        // A snapshot of the same instant has the last word on the level.
        if let Some(last) = history
            .last()
            .filter(|it| it.timestamp == current.timestamp)
        {
            (current.count.queued, current.bytes.queued) = (last.count.queued, last.bytes.queued);
        }
        let total = simulation.connection(connection, Some(node)).total;
        Observation {
            started: Some(self.millis(Time::ZERO)),
            earlier: Refreshes::Since(self.millis(Time::ZERO)),
            untouched: total == Traffic::default(),
            ..Observation::new(history, current, self.thresholds(connection))
        }
    }
}
