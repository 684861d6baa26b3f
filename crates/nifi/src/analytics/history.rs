//! Reads the recorded history of a real connection.

use headroom_flow::{Document, Index};
use headroom_forecast::{Both, Measure, Millis, Reading, Sample, Thresholds, Trace};
use headroom_text::{Lang, tr};
use serde::{Deserialize, Serialize};

use super::{instant, prometheus, table};
use crate::{
    ReadError, decode,
    read::{Node, body, json_tree, unpack},
};

/// About three months of snapshots a minute.
const MOST_BYTES: usize = 32 << 20;
/// About a year of them, in a table.
pub(super) const MOST_ROWS: usize = 600_000;
pub(super) const MOST_QUEUES: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    /// The connection's name and its two ends, as far as the file gives them.
    pub name: String,
    pub source: String,
    pub destination: String,
    /// An id or a node, where another queue of the file has the same names.
    pub mark: String,
    /// Oldest first, and never empty. [`Self::trace`] has them in FlowFiles and bytes.
    pub samples: Vec<Sample>,
    /// Of the levels that the file has.
    pub scales: Both<Option<Scale>>,
    /// Those that the file has.
    pub thresholds: Both<Option<u64>>,
    /// The file has no input and output sums.
    pub levels_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scale {
    Plain,
    /// Of the threshold: the file has percentages.
    Millionths,
}

impl Recorded {
    /// What to call it. Empty if the file does not say.
    pub fn title(&self) -> String {
        let mut title = match (&*self.source, &*self.destination, &*self.name) {
            ("", _, name) | (_, "", name) => name.into(),
            (source, destination, "") => format!("{source} → {destination}"),
            (source, destination, name) => format!("{source} → {destination} ({name})"),
        };
        if !self.mark.is_empty() {
            title += &format!(" [{}]", self.mark);
        }
        title
    }

    /// The flow's connection between the same ends, if there is just one.
    pub fn connection_in(&self, document: &Document, index: &Index) -> Option<usize> {
        let is_called = |at: usize, name: &str| {
            !name.is_empty() && document.components[at].display_name() == name
        };
        let mut found = (0..index.ends.len()).filter(|&at| {
            let (name, (source, destination)) = (&document.connections[at].name, index.ends[at]);
            is_called(source, &self.source)
                && is_called(destination, &self.destination)
                && (name.is_empty() || *name == self.name)
        });
        found.next().filter(|_| found.next().is_none())
    }

    pub fn trace(&self, thresholds: Thresholds) -> Trace {
        let level = |measure, reading: Reading| match self.scales[measure] {
            Some(Scale::Millionths) => Reading {
                queued: (reading.queued as f64 * thresholds[measure] as f64 / 1e6).round() as u64,
                ..reading
            },
            _ => reading,
        };
        let sample = |it: &Sample| Sample {
            timestamp: it.timestamp,
            count: level(Measure::Count, it.count),
            bytes: level(Measure::Bytes, it.bytes),
        };
        Trace {
            samples: self.samples.iter().map(sample).collect(),
            thresholds,
            levels_only: self.levels_only,
            ..Trace::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum HistoryError {
    /// It is damaged, or something else was saved in its place.
    Unread(ReadError),
    NoSnapshots,
    TooLarge,
    /// Prometheus's reply for one instant.
    NotARange,
    /// Series of other things than a queue's level.
    NoLevel,
    /// JSON of another kind, or the history of a processor.
    NotAQueue,
    /// A table without a column of times and one of sizes.
    NoColumns,
    BadTime {
        line: usize,
        text: String,
    },
    /// `01/02/2026` is in January or in February.
    AmbiguousDate {
        line: usize,
        text: String,
    },
    BadNumber {
        line: usize,
        text: String,
    },
    /// Two rows give one moment different sizes, as when a table holds several runs.
    RepeatedTime {
        line: usize,
    },
}

impl From<ReadError> for HistoryError {
    fn from(error: ReadError) -> Self {
        Self::Unread(error)
    }
}

impl HistoryError {
    pub fn message(&self, lang: Lang) -> String {
        let at = |key: &str, line: &usize, text: &str| {
            tr!(lang, key, line = line.to_string(), text = text)
        };
        match self {
            Self::Unread(error) => error.message(lang),
            Self::NotARange => tr!(lang, "history-not-a-range"),
            Self::NoLevel => tr!(lang, "history-no-level"),
            Self::NoSnapshots => tr!(lang, "history-no-snapshots"),
            Self::NotAQueue => tr!(lang, "history-not-a-queue"),
            Self::NoColumns => tr!(lang, "history-no-columns"),
            Self::TooLarge => tr!(
                lang,
                "history-too-large",
                limit = MOST_BYTES >> 20,
                rows = MOST_ROWS,
                queues = MOST_QUEUES
            ),
            Self::BadTime { line, text } => at("history-bad-time", line, text),
            Self::AmbiguousDate { line, text } => at("history-ambiguous-date", line, text),
            Self::BadNumber { line, text } => at("history-bad-number", line, text),
            Self::RepeatedTime { line } => at("history-repeated-time", line, ""),
        }
    }
}

/// The last moment of the year 9999. Later ones are mistakes, and would overflow sums of times.
pub(super) const LATEST: f64 = 253_402_300_799_999.0;

/// A percentage in [`Scale::Millionths`].
pub(super) fn millionths(percent: f64) -> u64 {
    (percent * 1e4).round() as u64
}

/// Reads NiFi's status-history reply for a connection, Prometheus's reply to a range query, or a
/// CSV table of time and queue sizes. There is a history for each queue, and at least one.
pub fn read_histories(file: impl AsRef<[u8]>) -> Result<Vec<Recorded>, HistoryError> {
    let file = unpack(file.as_ref(), MOST_BYTES).map_err(|error| match error {
        ReadError::TooLarge => HistoryError::TooLarge,
        error => error.into(),
    })?;
    let text = decode(&file);
    let text = &*body(&text)?;
    let mut histories = match text.trim_start().chars().next() {
        Some('{') => from_json(text)?,
        Some('[') => return Err(HistoryError::NotAQueue),
        _ => table::read(text)?,
    };
    histories.retain(|it| !it.samples.is_empty());
    match histories.is_empty() {
        true => Err(HistoryError::NoSnapshots),
        false => Ok(histories),
    }
}

fn from_json(text: &str) -> Result<Vec<Recorded>, HistoryError> {
    let tree = json_tree(text)?;
    match tree.get("data").and_then(|it| it.text("resultType")) {
        Some("matrix") => prometheus::read(text),
        Some(_) => Err(HistoryError::NotARange),
        None => from_reply(tree.get("statusHistory").unwrap_or(&tree)).map(|it| vec![it]),
    }
}

fn from_reply(reply: &Node) -> Result<Recorded, HistoryError> {
    let snapshots: Vec<(Millis, &Node)> = (reply.all("aggregateSnapshots"))
        .filter_map(|it| Some((instant(it.text("timestamp")?)?, it.get("statusMetrics")?)))
        .collect();
    let any = |key| snapshots.iter().any(|it| it.1.number(key).is_some());
    let has_count = any("queuedCount");
    if !has_count && !any("queuedBytes") {
        let is_empty = snapshots.is_empty() && reply.get("generated|componentDetails").is_some();
        return Err(if is_empty {
            HistoryError::NoSnapshots
        } else {
            HistoryError::NotAQueue
        });
    }
    let sample = |&(timestamp, metrics): &(Millis, &Node)| {
        // A snapshot that lacks the level is a gap, not an empty queue.
        metrics.number(if has_count {
            "queuedCount"
        } else {
            "queuedBytes"
        })?;
        let reading = |keys: [&str; 3]| {
            let [queued, input, output] = keys.map(|key| metrics.number(key).unwrap_or(0.0) as u64);
            Reading {
                queued,
                input,
                output,
            }
        };
        Some(Sample {
            timestamp,
            count: reading(["queuedCount", "inputCount", "outputCount"]),
            bytes: reading(["queuedBytes", "inputBytes", "outputBytes"]),
        })
    };
    let mut samples: Vec<Sample> = snapshots.iter().filter_map(sample).collect();
    samples.sort_by_key(|sample| sample.timestamp);
    samples.dedup_by_key(|sample| sample.timestamp);
    let details = reply.get("componentDetails");
    let detail = |key| details.map_or("", |it| it.verbatim(key)).to_owned();
    Ok(Recorded {
        name: detail("Name"),
        source: detail("Source Name"),
        destination: detail("Destination Name"),
        samples,
        scales: Both {
            count: has_count.then_some(Scale::Plain),
            bytes: any("queuedBytes").then_some(Scale::Plain),
        },
        levels_only: !any("inputCount"),
        ..Recorded::default()
    })
}
