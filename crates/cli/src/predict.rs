//! `headroom predict`: forecasts from the recorded history of a real connection.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use headroom_engine::forecasts::{Surroundings, choose_model, model_names, options, thresholds};
use headroom_flow::{
    Document, Index, Settings,
    fields::{Name, Value},
};
use headroom_forecast::{
    Forecast, Measure, Millis, Neighbour, Neighbours, Observation, Outlook, Refreshes, Sample,
    Statistics, Thresholds, Trace, predict,
};
use headroom_nifi::{
    analytics::{Recorded, Scale, properties, read_histories},
    read_flow, value_message,
};
use headroom_rest::time_of_day;
use headroom_text::{Lang, tr};
use serde::Serialize;

use crate::{
    Failure, Outcome,
    input::{read_bytes, read_with},
    output::{print, table, warn},
    settings::SettingArgs,
};

#[derive(clap::Args)]
pub struct Args {
    /// NiFi's status-history reply for a connection, Prometheus's range reply, or a CSV table of time and queue sizes
    #[arg(value_name = "HISTORY", required = true)]
    files: Vec<PathBuf>,
    /// The flow that the histories are from. It gives their thresholds, and lets FlowBalance see one queue hold back another
    #[arg(long, value_name = "FLOW")]
    flow: Option<PathBuf>,
    /// The connection's object threshold; 0 is off [default: 10000]
    #[arg(long, value_name = "N")]
    count: Option<String>,
    /// The connection's size threshold; 0 B is off [default: "1 GB"]
    #[arg(long, value_name = "SIZE")]
    size: Option<String>,
    /// OrdinaryLeastSquares, SimpleRegression or FlowBalance [default: OrdinaryLeastSquares]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Reproduce the defects of NiFi's models
    #[arg(long)]
    exact_nifi: bool,
    /// Predict at every snapshot, from those up to it, and not only at the last
    #[arg(long)]
    every: bool,
    /// Print a line of JSON for each forecast
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingArgs,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    trace: &'a str,
    timestamp: Millis,
    #[serde(flatten)]
    statistics: Statistics,
    #[serde(skip_serializing_if = "Option::is_none")]
    count_low: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count_high: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

impl Args {
    /// The thresholds of the history's connection take the place of the two defaults.
    fn settings(&self, lang: Lang) -> Result<Settings, Failure> {
        let mut document = Document::new("");
        self.settings.apply(&mut document, lang)?;
        if let Some(model) = &self.model {
            properties::set(&mut document, Name::Model.name(), model, &[]).map_err(|_| {
                let known = model_names(&document.settings).join(", ");
                Failure(tr!(
                    lang,
                    "predict-unknown-model",
                    name = model,
                    known = known
                ))
            })?;
        }
        let mut settings = document.settings;
        settings.exact_nifi |= self.exact_nifi;
        let given: [(&str, _, &mut dyn Value); 2] = [
            (
                "--count",
                &self.count,
                &mut settings.default_object_threshold,
            ),
            ("--size", &self.size, &mut settings.default_size_threshold),
        ];
        for (flag, text, value) in given {
            if let Some(text) = text {
                let refuse =
                    |error| Failure(format!("{flag} {text}: {}", value_message(lang, error)));
                value.read(text).map_err(refuse)?;
            }
        }
        Ok(settings)
    }

    /// An option outranks the file, the file the flow, and the flow a default, which gets a note.
    fn thresholds(
        &self,
        recorded: &Recorded,
        in_flow: Option<Thresholds>,
        settings: &Settings,
        notes: &mut BTreeSet<String>,
        lang: Lang,
    ) -> Result<Thresholds, Failure> {
        let mut thresholds = Thresholds {
            count: settings.default_object_threshold,
            bytes: settings.default_size_threshold.0,
        };
        for (measure, given, flag, key, shown) in [
            (
                Measure::Count,
                &self.count,
                "--count",
                "history-assumed-count",
                lang.count(thresholds.count),
            ),
            (
                Measure::Bytes,
                &self.size,
                "--size",
                "history-assumed-size",
                lang.size(thresholds.bytes),
            ),
        ] {
            let scale = recorded.scales[measure];
            let is_percent = scale == Some(Scale::Millionths);
            match (
                given,
                recorded.thresholds[measure].or(in_flow.map(|it| it[measure])),
            ) {
                (None, Some(threshold)) => thresholds[measure] = threshold,
                (None, None) if scale.is_some() => {
                    notes.insert(tr!(lang, key, threshold = shown));
                    notes.extend(is_percent.then(|| tr!(lang, "history-percent")));
                }
                _ => {}
            }
            if is_percent && thresholds[measure] == 0 {
                return Err(Failure(format!(
                    "{flag}: {}",
                    tr!(lang, "history-percent-of-none")
                )));
            }
        }
        Ok(thresholds)
    }
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let settings = args.settings(lang)?;
    let model =
        choose_model(&settings, &settings.model).expect("the name was checked when it was set");
    let mut lines = Vec::new();
    let mut rows = vec![HEADING.map(|key| lang.text(key)).to_vec()];
    let mut notes = BTreeSet::new();
    let mut histories = Vec::new();
    for path in &args.files {
        histories.extend(read(path, lang)?);
    }
    let flow = match &args.flow {
        Some(path) => read_with(path, lang, read_flow)?.document,
        None => Document::new(""),
    };
    let index = Index::new(&flow);
    let mut traces = Vec::new();
    for (name, recorded) in &histories {
        let connection = recorded.connection_in(&flow, &index);
        if args.flow.is_some() && connection.is_none() {
            notes.insert(tr!(lang, "history-not-in-flow", name = name));
        }
        let in_flow = connection.map(|at| thresholds(&flow.connections[at]));
        let thresholds = args.thresholds(recorded, in_flow, &settings, &mut notes, lang)?;
        traces.push((connection, recorded.trace(thresholds)));
    }
    let surroundings = Surroundings {
        document: &flow,
        index: &index,
        nodes: 1,
        has_been_busy: &|_| true,
        recorded: &|connection| only_history(&traces, connection),
    };
    for ((name, recorded), (connection, trace)) in histories.iter().zip(&traces) {
        let around = connection.map(|it| surroundings.of(it).remove(0));
        let neighbours = around.as_ref().unwrap_or(Neighbours::NONE);
        let options = trace.options(options(&settings));
        let last = trace.samples.len() - 1;
        for at in if args.every { 0 } else { last }..=last {
            // One forecast is one refresh. Only a replay has earlier ones to remember.
            let mut seen = Observation {
                neighbours,
                ..trace.observation(at)
            };
            seen.earlier = if args.every {
                seen.earlier
            } else {
                Refreshes::None
            };
            let forecast = predict(&*model, &seen, &options);
            match args.json {
                true => lines.push(json(name, &forecast)),
                false => rows.push(row(name, recorded, &trace.samples[at], &forecast, lang)),
            }
        }
    }
    notes.iter().for_each(|note| warn(note));
    print(&if args.json {
        lines.join("\n")
    } else {
        table(&rows, 2..7)
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Several histories of one connection are a cluster's nodes, with nothing to pair them by.
fn only_history(traces: &[(Option<usize>, Trace)], connection: usize) -> Vec<Neighbour> {
    let mut found = traces.iter().filter(|it| it.0 == Some(connection));
    let only = found.next().filter(|_| found.next().is_none());
    Vec::from_iter(only.map(|(_, trace)| Neighbour {
        connection,
        trace: trace.clone(),
        refresh: None,
    }))
}

/// A file of several queues adds each one's title to its own name.
fn read(path: &Path, lang: Lang) -> Result<Vec<(String, Recorded)>, Failure> {
    let histories = read_histories(read_bytes(path, lang)?)
        .map_err(|error| Failure(format!("{}: {}", path.display(), error.message(lang))))?;
    let file = path.file_stem().unwrap_or_default().to_string_lossy();
    let are_several = histories.len() > 1;
    let named = |it: Recorded| match are_several {
        true => (format!("{file}: {}", it.title()), it),
        false => (file.to_string(), it),
    };
    Ok(histories.into_iter().map(named).collect())
}

fn json(trace: &str, forecast: &Forecast) -> String {
    let band = forecast.outlooks.count.band;
    let line = Line {
        trace,
        timestamp: forecast.refreshed,
        statistics: forecast.statistics(),
        count_low: band.map(|band| band[0]),
        count_high: band.map(|band| band[1]),
        reason: forecast.reason().map(|reason| reason.code()),
    };
    serde_json::to_string(&line).expect("a line has only string keys")
}

const HEADING: [&str; 8] = [
    "predict-trace",
    "predict-time",
    "predict-queued",
    "predict-next-count",
    "predict-next-size",
    "predict-until-count",
    "predict-until-size",
    "predict-reason",
];

fn row(
    name: &str,
    recorded: &Recorded,
    now: &Sample,
    forecast: &Forecast,
    lang: Lang,
) -> Vec<String> {
    let (count, bytes) = (forecast.outlooks.count, forecast.outlooks.bytes);
    let time = |outlook: Outlook| {
        outlook
            .time
            .map(|time| lang.duration(Duration::from_millis(time as u64)))
    };
    let band = count
        .band
        .map(|[low, high]| format!(" ({} – {})", lang.count(low), lang.count(high)));
    let figures = [
        count
            .level
            .map(|level| lang.count(level) + &band.unwrap_or_default()),
        bytes.level.map(|level| lang.size(level)),
        time(count),
        time(bytes),
    ];
    let mut row = vec![
        name.into(),
        time_of_day(forecast.refreshed),
        match recorded.scales.count {
            Some(_) => lang.count(now.count.queued),
            None => lang.size(now.bytes.queued),
        },
    ];
    // What the file does not hold is not flat, and is no reason.
    let held = |measure| recorded.scales[measure].is_some();
    let reason = match Measure::ALL.map(held) {
        [true, true] => forecast.reason(),
        [true, false] => count.time.err().or(count.level.err()),
        _ => bytes.time.err().or(bytes.level.err()),
    };
    let measures = Measure::ALL.into_iter().cycle();
    row.extend(figures.into_iter().zip(measures).map(|(figure, measure)| {
        let figure = figure.ok().filter(|_| held(measure));
        figure.unwrap_or_else(|| "-".into())
    }));
    row.extend(reason.map(|reason| lang.text(&format!("reason-{}", reason.code()))));
    row
}
