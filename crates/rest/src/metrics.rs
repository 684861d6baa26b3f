//! `/nifi-api/flow/metrics/prometheus`: the gauges about queues, under NiFi's names and labels.

use std::fmt::Write;

use headroom_flow::{Group, Index, Kind};
use headroom_sim::{Amount, Simulation};

use crate::Predictions;

/// Each name follows `nifi_`.
#[rustfmt::skip]
const GAUGES: [(&str, &str); 18] = [
    ("amount_items_queued", "FlowFiles queued"),
    ("size_content_queued_total", "Bytes queued"),
    ("amount_items_input", "FlowFiles in, over five minutes"),
    ("size_content_input_total", "Bytes in, over five minutes"),
    ("amount_items_output", "FlowFiles out, over five minutes"),
    ("size_content_output_total", "Bytes out, over five minutes"),
    ("percent_used_count", "Percent of the object threshold in use"),
    ("percent_used_bytes", "Percent of the size threshold in use"),
    ("backpressure_object_threshold", "The object threshold"),
    ("backpressure_bytes_threshold", "The size threshold in bytes"),
    ("backpressure_enabled", "1 while back pressure is applied"),
    ("time_to_count_backpressure_prediction", "Milliseconds to the object threshold, or -1"),
    ("time_to_bytes_backpressure_prediction", "Milliseconds to the size threshold, or -1"),
    ("count_at_next_interval_prediction", "FlowFiles queued one interval ahead, or -1"),
    ("bytes_at_next_interval_prediction", "Bytes queued one interval ahead, or -1"),
    ("amount_bytes_read", "Bytes read, over five minutes"),
    ("amount_bytes_written", "Bytes written, over five minutes"),
    ("amount_threads_active", "Active threads"),
];

// Where each run of related gauges begins in that list.
const QUEUED: usize = 0;
const TRAFFIC: usize = 2;
const PERCENTS: usize = 6;
const LIMITS: usize = 8;
const PREDICTIONS: usize = 11;
const WORK: usize = 15;

const LABELS: [&str; 8] = [
    "component_type",
    "component_name",
    "component_id",
    "parent_id",
    "source_id",
    "source_name",
    "destination_id",
    "destination_name",
];

#[derive(Default)]
struct Samples([String; GAUGES.len()]);

impl Samples {
    fn add(&mut self, first: usize, labels: &[&str], values: &[f64]) {
        let mut text = String::from("instance=\"headroom\"");
        for (name, value) in LABELS.into_iter().zip(labels) {
            let value = value
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('\n', "\\n");
            write!(text, ",{name}=\"{value}\"").ok();
        }
        for (gauge, value) in (first..).zip(values) {
            writeln!(
                self.0[gauge],
                "nifi_{}{{{text}}} {value:?}",
                GAUGES[gauge].0
            )
            .ok();
        }
    }
}

fn pair(amount: Amount) -> [f64; 2] {
    [amount.count as f64, amount.bytes as f64]
}

fn of_group(group: &Group) -> [&str; 8] {
    let kind = if group.parent.is_some() {
        "ProcessGroup"
    } else {
        "RootProcessGroup"
    };
    let parent = group.parent.as_ref().map_or("", |id| id.as_str());
    [kind, &group.name, group.id.as_str(), parent, "", "", "", ""]
}

pub fn metrics(simulation: &Simulation, predictions: Predictions) -> String {
    let document = simulation.document();
    let index = Index::new(document);
    let mut samples = Samples::default();
    let mut queued = vec![Amount::default(); document.groups.len()];
    let (mut fullest, mut soonest) = ([0.0_f64; 2], [None::<f64>; 2]);

    for (at, connection) in document.connections.iter().enumerate() {
        let status = simulation.connection(at, None);
        index
            .ancestry(&connection.group)
            .for_each(|group| queued[group] += status.queued);
        let (from, to) = (
            &document.components[index.ends[at].0],
            &document.components[index.ends[at].1],
        );
        let title = connection.title();
        let mut labels = [
            "Connection",
            &title,
            connection.id.as_str(),
            connection.group.as_str(),
            from.id.as_str(),
            from.display_name(),
            to.id.as_str(),
            to.display_name(),
        ];

        let limits = [
            connection.object_threshold as f64,
            connection.size_threshold.0 as f64,
        ];
        let percents = [0, 1].map(|i| {
            let nodes = (0..document.cluster.nodes.len()).filter(|_| limits[i] > 0.0);
            let level = |node| pair(simulation.connection(at, Some(node)).queued)[i];
            nodes
                .map(|node| 100.0 * level(node) / limits[i])
                .fold(0.0, f64::max)
        });
        samples.add(QUEUED, &labels, &pair(status.queued));
        samples.add(
            TRAFFIC,
            &labels,
            &[pair(status.recent.input), pair(status.recent.output)].concat(),
        );
        samples.add(PERCENTS, &labels, &percents);
        samples.add(
            LIMITS,
            &labels,
            &[limits[0], limits[1], u8::from(status.full).into()],
        );
        fullest = [0, 1].map(|i| fullest[i].max(percents[i]));

        let Some(it) = predictions(at, None) else {
            continue;
        };
        let values = [
            it.predicted_millis_until_count_backpressure as f64,
            it.predicted_millis_until_bytes_backpressure as f64,
            it.predicted_count_at_next_interval.into(),
            it.predicted_bytes_at_next_interval as f64,
        ];
        // On these four, NiFi puts names in the id labels and ids in the name labels.
        labels.swap(4, 5);
        labels.swap(6, 7);
        samples.add(PREDICTIONS, &labels, &values);
        for i in 0..2 {
            let time = Some(if percents[i] >= 100.0 { 0.0 } else { values[i] });
            soonest[i] = soonest[i]
                .into_iter()
                .chain(time.filter(|&time| time >= 0.0))
                .reduce(f64::min);
        }
    }

    for (at, it) in document
        .components
        .iter()
        .enumerate()
        .filter(|(_, it)| it.kind == Kind::Processor)
    {
        let status = simulation.component(at, None);
        let labels = [
            "Processor",
            &it.name,
            it.id.as_str(),
            it.group.as_str(),
            "",
            "",
            "",
            "",
        ];
        let work = status.recent;
        samples.add(
            TRAFFIC,
            &labels,
            &[pair(work.input), pair(work.output)].concat(),
        );
        samples.add(
            WORK,
            &labels[..4],
            &[
                work.bytes_read as f64,
                work.bytes_written as f64,
                status.active_threads.into(),
            ],
        );
    }
    for (group, queued) in document
        .groups
        .iter()
        .zip(queued)
        .filter(|(group, _)| !group.remote)
    {
        samples.add(QUEUED, &of_group(group), &pair(queued));
    }
    let root = of_group(document.root());
    samples.add(PERCENTS, &root, &fullest);
    if document.settings.predict_enabled {
        samples.add(
            PREDICTIONS,
            &root,
            &soonest.map(|time| time.unwrap_or(-1.0)),
        );
    }

    let gauges = GAUGES
        .iter()
        .zip(&samples.0)
        .filter(|(_, samples)| !samples.is_empty());
    gauges
        .map(|((name, help), samples)| {
            format!("# HELP nifi_{name} {help}\n# TYPE nifi_{name} gauge\n{samples}")
        })
        .collect()
}
