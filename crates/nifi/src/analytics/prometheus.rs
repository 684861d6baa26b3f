//! Reads the reply of Prometheus's `/api/v1/query_range`.

use std::collections::BTreeMap;

use headroom_forecast::{Measure, Millis};
use serde::Deserialize;

use super::{
    history::{HistoryError, LATEST, Recorded, millionths},
    series::{Figure, Queue, Series, gauge, histories},
};

#[derive(Deserialize)]
struct Reply {
    data: Data,
}

#[derive(Deserialize)]
struct Data {
    result: Vec<Range>,
}

#[derive(Deserialize)]
struct Range {
    metric: BTreeMap<String, String>,
    /// Seconds since 1970, and a number as text.
    values: Vec<(f64, String)>,
}

pub(super) fn read(text: &str) -> Result<Vec<Recorded>, HistoryError> {
    let reply: Reply = serde_json::from_str(text).map_err(|error| crate::ReadError::Syntax {
        line: error.line(),
        column: error.column(),
        cut_short: error.is_eof(),
    })?;
    if reply.data.result.is_empty() {
        return Err(HistoryError::NoSnapshots);
    }
    histories(
        &reply
            .data
            .result
            .iter()
            .filter_map(series)
            .collect::<Vec<_>>(),
    )
}

fn series(range: &Range) -> Option<Series> {
    let gauge = match range.metric.get("__name__") {
        Some(name) if name.starts_with("nifi_") => gauge(name)?,
        // A sum or a recording rule has lost the gauge's name.
        name => super::headings::measured(name.map_or("", |it| it))
            .unwrap_or((Measure::Count, Figure::Level)),
    };
    let point = |(seconds, text): &(f64, String)| {
        let value = text
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite() && *it >= 0.0)?;
        let value = match gauge.1 {
            Figure::Percent => millionths(value),
            _ => value.round() as u64,
        };
        Some(((seconds * 1e3).round().clamp(0.0, LATEST) as Millis, value))
    };
    Some(Series {
        queue: Queue::labelled(&range.metric)?,
        gauge,
        values: range.values.iter().filter_map(point).collect(),
    })
}
