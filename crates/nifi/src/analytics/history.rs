//! Reads the recorded history of a real connection.

use headroom_forecast::{Millis, Reading, Sample};
use headroom_text::{Lang, tr};
use serde::{Deserialize, Serialize};

use super::table;
use crate::{ReadError, decode, read::unpack};

/// About three months of snapshots a minute.
const MOST_BYTES: usize = 32 << 20;
/// About a year of them, in a table.
pub(super) const MOST_ROWS: usize = 600_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recorded {
    /// The connection's name and its two ends, as far as the file gives them.
    pub name: String,
    pub source: String,
    pub destination: String,
    /// Oldest first, and never empty.
    pub samples: Vec<Sample>,
    /// The file has no input and output sums.
    pub levels_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HistoryError {
    /// `detail` is the parser's own.
    Malformed {
        line: usize,
        detail: String,
    },
    NoSnapshots,
    TooLarge,
    BrokenGzip,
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
    /// Two rows give one moment different sizes, as when a table holds several queues.
    RepeatedTime {
        line: usize,
    },
}

impl HistoryError {
    pub fn message(&self, lang: Lang) -> String {
        let at = |key: &str, line: &usize, text: &str| {
            tr!(lang, key, line = line.to_string(), text = text)
        };
        match self {
            Self::Malformed { line, detail } => at("history-malformed", line, detail),
            Self::NoSnapshots => tr!(lang, "history-no-snapshots"),
            Self::NotAQueue => tr!(lang, "history-not-a-queue"),
            Self::NoColumns => tr!(lang, "history-no-columns"),
            Self::TooLarge => tr!(
                lang,
                "history-too-large",
                limit = MOST_BYTES >> 20,
                rows = MOST_ROWS
            ),
            Self::BrokenGzip => ReadError::BrokenGzip.message(lang),
            Self::BadTime { line, text } => at("history-bad-time", line, text),
            Self::AmbiguousDate { line, text } => at("history-ambiguous-date", line, text),
            Self::BadNumber { line, text } => at("history-bad-number", line, text),
            Self::RepeatedTime { line } => at("history-repeated-time", line, ""),
        }
    }
}

/// A reply, or the `statusHistory` cut out of one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    status_history: Option<Box<Reply>>,
    #[serde(default)]
    component_details: Details,
    aggregate_snapshots: Option<Vec<Snapshot>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Details {
    #[serde(rename = "Name")]
    name: String,
    #[serde(rename = "Source Name")]
    source: String,
    #[serde(rename = "Destination Name")]
    destination: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Snapshot {
    timestamp: f64,
    status_metrics: Metrics,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metrics {
    queued_count: Option<f64>,
    queued_bytes: Option<f64>,
    input_count: Option<f64>,
    input_bytes: Option<f64>,
    output_count: Option<f64>,
    output_bytes: Option<f64>,
}

/// The last moment of the year 9999. Later ones are mistakes, and would overflow sums of times.
pub(super) const LATEST: f64 = 253_402_300_799_999.0;

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

/// Whether a dropped file is meant as a history, and not as a flow.
pub fn is_history(file: impl AsRef<[u8]>) -> bool {
    let file = file.as_ref();
    let text = &*decode(&file[..file.len().min(1 << 16)]);
    match is_json(text) {
        true => text.contains("\"aggregateSnapshots\"") || text.contains("\"statusHistory\""),
        false => !text.trim_start().starts_with('<') && table::looks_like_one(text),
    }
}

/// Reads NiFi's status-history reply for a connection, or a CSV table of time and queue size.
pub fn read_history(file: impl AsRef<[u8]>) -> Result<Recorded, HistoryError> {
    let file = unpack(file.as_ref(), MOST_BYTES).map_err(|error| match error {
        ReadError::TooLarge => HistoryError::TooLarge,
        _ => HistoryError::BrokenGzip,
    })?;
    let text = &*decode(&file);
    let recorded = if is_json(text) {
        from_reply(text)?
    } else {
        table::read(text)?
    };
    if recorded.samples.is_empty() {
        Err(HistoryError::NoSnapshots)
    } else {
        Ok(recorded)
    }
}

fn from_reply(text: &str) -> Result<Recorded, HistoryError> {
    let malformed = |error: serde_json::Error| HistoryError::Malformed {
        line: error.line(),
        detail: error.to_string(),
    };
    let mut reply: Reply = serde_json::from_str(text).map_err(malformed)?;
    let reply = reply.status_history.take().map_or(reply, |inner| *inner);
    let snapshots = reply.aggregate_snapshots.ok_or(HistoryError::NotAQueue)?;
    let sample = |snapshot: &Snapshot| {
        let metrics = &snapshot.status_metrics;
        let whole = |value: Option<f64>| value.unwrap_or(0.0) as u64;
        let reading = |queued, input, output| Reading {
            queued: whole(queued),
            input: whole(input),
            output: whole(output),
        };
        metrics
            .queued_count
            .or(metrics.queued_bytes)
            .ok_or(HistoryError::NotAQueue)?;
        // NiFi writes milliseconds, but a script in between may have made seconds of them.
        let unit = if (1e9..1e11).contains(&snapshot.timestamp) {
            1e3
        } else {
            1.0
        };
        Ok(Sample {
            timestamp: (snapshot.timestamp * unit).clamp(0.0, LATEST) as Millis,
            count: reading(
                metrics.queued_count,
                metrics.input_count,
                metrics.output_count,
            ),
            bytes: reading(
                metrics.queued_bytes,
                metrics.input_bytes,
                metrics.output_bytes,
            ),
        })
    };
    // A snapshot that lacks the count is a gap, not an empty queue.
    let counted = |it: &Snapshot| it.status_metrics.queued_count.is_some();
    let any_counted = snapshots.iter().any(counted);
    let mut samples = snapshots
        .iter()
        .filter(|it| counted(it) || !any_counted)
        .map(sample)
        .collect::<Result<Vec<_>, _>>()?;
    samples.sort_by_key(|sample| sample.timestamp);
    samples.dedup_by_key(|sample| sample.timestamp);
    let Details {
        name,
        source,
        destination,
    } = reply.component_details;
    let levels_only = snapshots
        .iter()
        .all(|it| it.status_metrics.input_count.is_none());
    Ok(Recorded {
        name,
        source,
        destination,
        samples,
        levels_only,
    })
}
