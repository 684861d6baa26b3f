//! From the simulation's figures to what a model may see.

use std::borrow::Cow;

use headroom_flow::{Connection, LoadBalance, Settings, Time};
use headroom_forecast::{
    Forecast, Millis, Model, Neighbour, Neighbours, Observation, Options, Reading, Reason,
    Refreshes, SUM_WINDOW, Sample, Thresholds, Trace, input_by_node,
};
use headroom_sim::{Amount, Snapshot, Traffic};

use super::Surroundings;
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
        thresholds(&self.run.simulation().document().connections[connection])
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

    /// What each node knows of a connection, with at least `length` of history.
    pub fn by_node(&self, connection: usize, length: Millis) -> Vec<NodeRecord> {
        self.records(connection, length, self.settings.exact_nifi)
    }

    /// The same with NiFi's own sums, whatever the settings say.
    pub fn by_node_in_nifi(&self, connection: usize, length: Millis) -> Vec<NodeRecord> {
        self.records(connection, length, true)
    }

    fn records(&self, connection: usize, length: Millis, exact_nifi: bool) -> Vec<NodeRecord> {
        let simulation = self.run.simulation();
        let balanced =
            simulation.document().connections[connection].load_balance != LoadBalance::None;
        let corrected = balanced && self.nodes() > 1 && !exact_nifi;
        // The correction compares each level with that of five minutes before.
        let margin = if corrected {
            SUM_WINDOW + self.options().snapshot_interval
        } else {
            0
        };
        let from = self.refresh - nanos(length.saturating_add(margin));
        let samples = |node| {
            let mut snapshots = self.snapshots(connection, Some(node), from, self.refresh);
            let mut current = simulation.at_last_refresh(connection, node);
            // A snapshot of the same instant has the more recent level.
            if let Some(last) = snapshots.last().filter(|it| it.time == current.time) {
                current.queued = last.queued;
            }
            snapshots.push(current);
            let sample = |it: &Snapshot| self.sample(it.time, it.queued, it.recent);
            snapshots.iter().map(sample).collect()
        };
        let mut samples: Vec<Vec<Sample>> = (0..self.nodes()).map(samples).collect();
        if corrected {
            input_by_node(&mut samples);
        }
        let record = |(node, mut history): (usize, Vec<Sample>)| NodeRecord {
            current: history.pop().expect("the refresh was added last"),
            history,
            thresholds: self.thresholds(connection),
            started: self.millis(Time::ZERO),
            untouched: simulation.connection(connection, Some(node)).total == Traffic::default(),
        };
        samples.into_iter().enumerate().map(record).collect()
    }

    /// What each node knows of a connection's neighbours, with at least `length` of history.
    pub fn neighbours(&self, connection: usize, length: Millis) -> Vec<Neighbours> {
        let recorded = |connection| {
            let neighbour = |record: NodeRecord| Neighbour {
                connection,
                refresh: Some(record.current),
                trace: self.trace(connection, record),
            };
            self.by_node(connection, length)
                .into_iter()
                .map(neighbour)
                .collect()
        };
        let surroundings = Surroundings {
            document: self.run.simulation().document(),
            index: self.run.index(),
            nodes: self.nodes(),
            has_been_busy: &|connection| self.has_been_busy(connection),
            recorded: &recorded,
        };
        surroundings.of(connection)
    }

    /// The same, as far as a model reads them.
    pub fn neighbours_for(
        &self,
        model: &dyn Model,
        connection: usize,
        options: &Options,
    ) -> Vec<Neighbours> {
        match model.reads_neighbours() {
            true => self.neighbours(connection, model.lookback(options)),
            false => vec![Neighbours::default(); self.nodes()],
        }
    }

    pub fn trace(&self, connection: usize, record: NodeRecord) -> Trace {
        Trace {
            samples: record.history,
            thresholds: record.thresholds,
            former_thresholds: self.former_thresholds(connection),
            levels_only: false,
        }
    }

    /// The highest level so far, in thousandths of the lowest threshold that the queue has had.
    pub fn peak(&self, connection: usize) -> u64 {
        let peak = self.run.simulation().connection(connection, None).peak;
        let share = |peak: u64, threshold| peak.saturating_mul(1_000).checked_div(threshold);
        let all = self
            .thresholds_until(connection, self.run.now())
            .into_iter();
        let shares =
            all.map(|(_, it)| share(peak.count, it.count).max(share(peak.bytes, it.bytes)));
        shares.max().flatten().unwrap_or(0)
    }

    /// Whether the queue has ever risen past 1%.
    pub fn has_been_busy(&self, connection: usize) -> bool {
        self.peak(connection) > 10
    }

    /// The thresholds at the start and after each timed change up to `until`, with its instant.
    pub fn thresholds_until(&self, connection: usize, until: Time) -> Vec<(Millis, Thresholds)> {
        let document = self.run.document();
        let first = &document.connections[connection];
        let done = document.script.iter().take_while(|it| it.time() <= until);
        let mut configured = Cow::Borrowed(document);
        let changed = done.filter(|entry| entry.target == first.id).map(|entry| {
            configured.to_mut().apply(entry);
            let after = thresholds(&configured.connections[connection]);
            (self.millis(entry.time()), after)
        });
        let start = (self.millis(Time::ZERO), thresholds(first));
        [start].into_iter().chain(changed).collect()
    }

    /// The thresholds that timed changes have replaced so far, each with the instant of the change.
    fn former_thresholds(&self, connection: usize) -> Vec<(Millis, Thresholds)> {
        let all = self.thresholds_until(connection, self.run.now());
        all.windows(2).map(|it| (it[1].0, it[0].1)).collect()
    }
}

pub fn thresholds(connection: &Connection) -> Thresholds {
    Thresholds {
        count: connection.object_threshold,
        bytes: connection.size_threshold.0,
    }
}

/// One node's part of a connection, up to the refresh.
pub(super) struct NodeRecord {
    pub history: Vec<Sample>,
    current: Sample,
    thresholds: Thresholds,
    started: Millis,
    untouched: bool,
}

impl NodeRecord {
    pub fn observation<'a>(&'a self, neighbours: &'a Neighbours) -> Observation<'a> {
        Observation {
            neighbours,
            started: Some(self.started),
            earlier: Refreshes::Since(self.started),
            untouched: self.untouched,
            ..Observation::new(&self.history, self.current, self.thresholds)
        }
    }
}
