//! Series of figures from a table or a monitoring tool: what each holds, and of which queue.

use std::collections::BTreeMap;

use headroom_forecast::{Measure, Millis, Sample};

use super::history::{HistoryError, MOST_QUEUES, Recorded, Scale};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Figure {
    Level,
    /// The level, in percent of the threshold.
    Percent,
    Input,
    Output,
    Threshold,
}

pub(super) type Gauge = (Measure, Figure);

/// What one of NiFi's Prometheus gauges holds, if it is about a queue.
pub(super) fn gauge(name: &str) -> Option<Gauge> {
    use {Figure::*, Measure::*};
    Some(match name.strip_prefix("nifi_")? {
        "amount_items_queued" => (Count, Level),
        "amount_items_input" => (Count, Input),
        "amount_items_output" => (Count, Output),
        "percent_used_count" => (Count, Percent),
        "backpressure_object_threshold" => (Count, Threshold),
        "size_content_queued_total" => (Bytes, Level),
        "size_content_input_total" => (Bytes, Input),
        "size_content_output_total" => (Bytes, Output),
        "percent_used_bytes" => (Bytes, Percent),
        "backpressure_bytes_threshold" => (Bytes, Threshold),
        _ => return None,
    })
}

#[derive(Clone, Default)]
pub(super) struct Queue {
    /// The same for all series of one queue.
    pub key: String,
    pub name: String,
    pub source: String,
    pub destination: String,
    /// What tells it from a namesake.
    pub id: String,
    pub instance: String,
}

impl Queue {
    /// NiFi gives groups and processors the same gauges, and those are not of one queue.
    pub fn labelled(labels: &BTreeMap<String, String>) -> Option<Self> {
        let label = |name| labels.get(name).cloned().unwrap_or_default();
        let others = labels.iter().filter(|(name, _)| *name != "__name__");
        let key = others
            .map(|(_, value)| &**value)
            .collect::<Vec<_>>()
            .join(" ");
        matches!(&*label("component_type"), "" | "Connection").then(|| Self {
            name: labels.get("component_name").unwrap_or(&key).clone(),
            source: label("source_name"),
            destination: label("destination_name"),
            id: label("component_id"),
            instance: label("instance"),
            key,
        })
    }
}

pub(super) struct Series {
    pub queue: Queue,
    pub gauge: Gauge,
    /// A percentage is in [`Scale::Millionths`].
    pub values: BTreeMap<Millis, u64>,
}

/// A history for each queue whose level is among the series, in their order.
pub(super) fn histories(all: &[Series]) -> Result<Vec<Recorded>, HistoryError> {
    let mut queues: Vec<Vec<&Series>> = Vec::new();
    for series in all {
        let fits = |others: &&mut Vec<&Series>| {
            others[0].queue.key == series.queue.key
                && others.iter().all(|it| it.gauge != series.gauge)
        };
        match queues.iter_mut().find(fits) {
            Some(others) => others.push(series),
            None => queues.push(vec![series]),
        }
        if queues.len() > MOST_QUEUES {
            return Err(HistoryError::TooLarge);
        }
    }
    let both = queues
        .iter()
        .filter_map(|it| Some((&it[0].queue, history(it)?)));
    let (queues, mut histories): (Vec<_>, Vec<_>) = both.unzip();
    if histories.is_empty() {
        return Err(HistoryError::NoLevel);
    }
    let titles: Vec<String> = histories.iter().map(Recorded::title).collect();
    for (at, history) in histories.iter_mut().enumerate() {
        let namesakes = (0..titles.len()).filter(|&it| it != at && titles[it] == titles[at]);
        let (mut nodes, mut ids) = (false, false);
        for other in namesakes {
            match queues[other].id == queues[at].id {
                true => nodes = true,
                false => ids = true,
            }
        }
        let marks = [(ids, &queues[at].id), (nodes, &queues[at].instance)];
        let marks = marks.into_iter().filter(|it| it.0).map(|it| &**it.1);
        history.mark = marks.collect::<Vec<_>>().join(" ");
    }
    Ok(histories)
}

fn history(all: &[&Series]) -> Option<Recorded> {
    let find = |measure, figure| {
        let found = all.iter().find(|it| it.gauge == (measure, figure));
        found.map(|it| &it.values).filter(|it| !it.is_empty())
    };
    let queue = all[0].queue.clone();
    let mut recorded = Recorded {
        name: queue.name,
        source: queue.source,
        destination: queue.destination,
        ..Recorded::default()
    };
    let columns = Measure::ALL.map(|measure| {
        let (level, percent) = (find(measure, Figure::Level), find(measure, Figure::Percent));
        recorded.scales[measure] =
            (level.map(|_| Scale::Plain)).or(percent.map(|_| Scale::Millionths));
        recorded.thresholds[measure] =
            find(measure, Figure::Threshold).and_then(|it| it.values().next_back().copied());
        [
            level.or(percent),
            find(measure, Figure::Input),
            find(measure, Figure::Output),
        ]
    });
    // A monitoring tool leaves a gap where it has no figure.
    let sample = |&timestamp: &Millis| {
        let [count, bytes] = columns.map(|columns| {
            let [queued, input, output] =
                columns.map(|column| column.map_or(Some(0), |it| it.get(&timestamp).copied()));
            Some(headroom_forecast::Reading {
                queued: queued?,
                input: input?,
                output: output?,
            })
        });
        Some(Sample {
            timestamp,
            count: count?,
            bytes: bytes?,
        })
    };
    recorded.samples = columns[0][0]
        .or(columns[1][0])?
        .keys()
        .filter_map(sample)
        .collect();
    recorded.levels_only = columns[0].contains(&None);
    Some(recorded)
}
