//! `/nifi-api/flow/metrics/prometheus`: NiFi's gauges, under its names and labels.
//!
//! NiFi does not merge these over a cluster. Each node answers for itself, and we are the first.

use std::fmt::Write;

use headroom_flow::{Group, Id, Index, Kind, Period};
use headroom_sim::{Amount, Simulation, Work};

use crate::{Predictions, status::Sums};

const NODE: Option<usize> = Some(0);

/// Each name follows `nifi_`.
#[rustfmt::skip]
const GAUGES: [(&str, &str); 24] = [
    ("amount_items_queued", "FlowFiles queued"),
    ("size_content_queued_total", "Bytes queued"),
    ("amount_items_input", "FlowFiles in, over five minutes"),
    ("amount_items_output", "FlowFiles out, over five minutes"),
    ("size_content_input_total", "Bytes in, over five minutes"),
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
    ("amount_flowfiles_transferred", "FlowFiles into and out of its queues, over five minutes"),
    ("amount_bytes_transferred", "Bytes into and out of its queues, over five minutes"),
    ("total_task_duration", "Milliseconds that its tasks took, over five minutes"),
    ("amount_flowfiles_removed", "FlowFiles that ended here, over five minutes"),
    ("average_lineage_duration", "Mean age in milliseconds of what it passed on or ended"),
    ("transmitting", "1 while a port exchanges data with another NiFi"),
];

// Where each run of related gauges begins in that list.
const QUEUED: usize = 0;
const TRAFFIC: usize = 2;
const PERCENTS: usize = 6;
const LIMITS: usize = 8;
const PREDICTIONS: usize = 11;
const WORK: usize = 15;
const GROUP: usize = 18;
const REMOVED: usize = 21;
const LINEAGE: usize = 22;
const TRANSMITTING: usize = 23;

/// Every gauge has these, and most have a connection's four as well, even where they are empty.
const WHO: [&str; 4] = [
    "component_type",
    "component_name",
    "component_id",
    "parent_id",
];
const ENDS: [&str; 4] = [
    "source_id",
    "source_name",
    "destination_id",
    "destination_name",
];

/// The labels of one sample, as they are written.
#[derive(Clone)]
struct Labels(String);

impl Labels {
    fn of(kind: &str, name: &str, id: &Id, parent: Option<&Id>) -> Self {
        let parent = parent.map_or("", Id::as_str);
        Self("instance=\"headroom\"".into()).and(WHO, [kind, name, id.as_str(), parent])
    }

    fn of_group(group: &Group) -> Self {
        let kind = match group.parent {
            Some(_) => "ProcessGroup",
            None => "RootProcessGroup",
        };
        Self::of(kind, &group.name, &group.id, group.parent.as_ref())
    }

    fn and<const N: usize>(&self, names: [&str; N], values: [&str; N]) -> Self {
        let mut text = self.0.clone();
        for (name, value) in names.into_iter().zip(values) {
            let value = value
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('\n', "\\n");
            write!(text, ",{name}=\"{value}\"").ok();
        }
        Self(text)
    }

    fn with_no_ends(&self) -> Self {
        self.and(ENDS, [""; 4])
    }
}

#[derive(Default)]
struct Samples([String; GAUGES.len()]);

impl Samples {
    fn add(&mut self, first: usize, Labels(labels): &Labels, values: &[f64]) {
        for (gauge, value) in (first..).zip(values) {
            let name = GAUGES[gauge].0;
            writeln!(self.0[gauge], "nifi_{name}{{{labels}}} {value:?}").ok();
        }
    }
}

fn pair(amount: Amount) -> [f64; 2] {
    [amount.count as f64, amount.bytes as f64]
}

fn traffic(input: Amount, output: Amount) -> [f64; 4] {
    [input.count, output.count, input.bytes, output.bytes].map(|it| it as f64)
}

fn content_and_threads(work: &Work, threads: u64) -> [f64; 3] {
    [work.bytes_read, work.bytes_written, threads].map(|it| it as f64)
}

pub fn metrics(simulation: &Simulation, predictions: Predictions) -> String {
    let index = Index::new(simulation.document());
    let mut samples = Samples::default();
    samples.connections(simulation, &index, predictions);
    samples.components(simulation, &index);
    samples.groups(simulation, &index);
    let gauges = GAUGES.iter().zip(&samples.0);
    gauges
        .filter(|(_, samples)| !samples.is_empty())
        .map(|((name, help), samples)| {
            format!("# HELP nifi_{name} {help}\n# TYPE nifi_{name} gauge\n{samples}")
        })
        .collect()
}

impl Samples {
    /// The root group gets the fullest and the soonest of them.
    fn connections(&mut self, simulation: &Simulation, index: &Index, predictions: Predictions) {
        let document = simulation.document();
        let (mut fullest, mut soonest) = ([0.0_f64; 2], [None::<f64>; 2]);
        for (at, connection) in document.connections.iter().enumerate() {
            let status = simulation.connection(at, NODE);
            let (from, to) = index.ends[at];
            let (from, to) = (&document.components[from], &document.components[to]);
            let (id, group) = (&connection.id, Some(&connection.group));
            let who = Labels::of("Connection", &connection.title(), id, group);
            let [from_id, to_id] = [from, to].map(|it| it.id.as_str());
            let [from_name, to_name] = [from, to].map(|it| it.display_name());
            let labels = who.and(ENDS, [from_id, from_name, to_id, to_name]);

            let queued = pair(status.queued);
            let limits = [connection.object_threshold, connection.size_threshold.0];
            let [count, bytes] = limits.map(|it| it as f64);
            let percents = [0, 1].map(|i| match limits[i] {
                0 => 0.0,
                limit => 100.0 * queued[i] / limit as f64,
            });
            let recent = traffic(status.recent.input, status.recent.output);
            self.add(QUEUED, &labels, &queued);
            self.add(TRAFFIC, &labels, &recent);
            self.add(PERCENTS, &labels, &percents);
            self.add(
                LIMITS,
                &labels,
                &[count, bytes, u8::from(status.full).into()],
            );
            fullest = [0, 1].map(|i| fullest[i].max(percents[i]));

            let Some(it) = predictions(at, NODE) else {
                continue;
            };
            let values = [
                it.predicted_millis_until_count_backpressure as f64,
                it.predicted_millis_until_bytes_backpressure as f64,
                it.predicted_count_at_next_interval.into(),
                it.predicted_bytes_at_next_interval as f64,
            ];
            // On these four, NiFi puts names in the id labels and ids in the name labels.
            let swapped = who.and(ENDS, [from_name, from_id, to_name, to_id]);
            self.add(PREDICTIONS, &swapped, &values);
            for i in 0..2 {
                let time = Some(if percents[i] >= 100.0 { 0.0 } else { values[i] });
                soonest[i] = soonest[i]
                    .into_iter()
                    .chain(time.filter(|&time| time >= 0.0))
                    .reduce(f64::min);
            }
        }
        let root = Labels::of_group(document.root()).with_no_ends();
        self.add(PERCENTS, &root, &fullest);
        if document.settings.predict_enabled {
            self.add(PREDICTIONS, &root, &soonest.map(|it| it.unwrap_or(-1.0)));
        }
    }

    fn components(&mut self, simulation: &Simulation, index: &Index) {
        let document = simulation.document();
        for (at, it) in document.components.iter().enumerate() {
            let kind = match it.kind {
                _ if document.groups[index.groups[&it.group]].remote => continue,
                Kind::Funnel => continue,
                Kind::Processor => "Processor",
                Kind::InputPort => "InputPort",
                Kind::OutputPort => "OutputPort",
            };
            let status = simulation.component(at, NODE);
            let (work, threads) = (status.recent, status.active_threads.into());
            let who = Labels::of(kind, &it.name, &it.id, Some(&it.group));
            let (labels, traffic) = (who.with_no_ends(), traffic(work.input, work.output));
            if it.kind == Kind::Processor {
                self.add(TRAFFIC, &labels, &traffic);
                self.add(WORK, &who, &content_and_threads(&work, threads));
                self.add(REMOVED, &who, &[work.removed as f64]);
                self.add(LINEAGE, &labels, &[work.average_lineage_millis() as f64]);
            } else {
                // A port's bytes in and out go under the names for read and written.
                self.add(TRAFFIC, &labels, &traffic[..2]);
                self.add(WORK, &who, &[traffic[2], traffic[3], threads as f64]);
                let labels = who.and(["run_status"], [&format!("{:?}", status.run_status)]);
                let transmitting = it.processor.is_some() && threads > 0;
                self.add(TRANSMITTING, &labels, &[u8::from(transmitting).into()]);
            }
        }
    }

    fn groups(&mut self, simulation: &Simulation, index: &Index) {
        let document = simulation.document();
        let mut sums = vec![Sums::default(); document.groups.len()];
        // What its own ports let in and out.
        let mut ports = vec![(Amount::default(), Amount::default()); sums.len()];
        for (at, connection) in document.connections.iter().enumerate() {
            let status = simulation.connection(at, NODE);
            for group in index.ancestry(&connection.group) {
                sums[group].add_connection(&status);
            }
        }
        for (at, component) in document.components.iter().enumerate() {
            let status = simulation.component(at, NODE);
            for group in index.ancestry(&component.group) {
                sums[group].add(component, &status);
            }
            let (input, output) = &mut ports[index.groups[&component.group]];
            match component.kind {
                Kind::InputPort => *input += status.recent.output,
                Kind::OutputPort => *output += status.recent.input,
                _ => {}
            }
        }
        let groups = document.groups.iter().zip(sums).zip(ports);
        for ((group, sums), (input, output)) in groups.filter(|it| !it.0.0.remote) {
            let who = Labels::of_group(group);
            let [count, bytes] = pair(sums.transferred);
            let task_millis = Period::from_nanos(sums.work.task_nanos).millis() as f64;
            self.add(QUEUED, &who.with_no_ends(), &pair(sums.queued));
            self.add(TRAFFIC, &who.with_no_ends(), &traffic(input, output));
            self.add(WORK, &who, &content_and_threads(&sums.work, sums.threads));
            self.add(GROUP, &who, &[count, bytes, task_millis]);
        }
    }
}
