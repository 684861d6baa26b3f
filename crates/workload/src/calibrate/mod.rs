//! Real rates: setting a flow's workload, states and queues from NiFi's status reply.

mod matching;
pub mod reply;
mod routing;
mod source;
mod step;

use std::sync::Arc;

use headroom_flow::{
    Backlog, Bytes, Damage, Document, Figure, Id, Index, Kind, Measured, Measurement, Origin,
    Period, Problem, Processor, RunState, Strategy, problems, types::Role,
};
use headroom_sim::{Amount, RunStatus};

use matching::Matches;
use reply::{ConnectionEntry, Reply, Tally};

use crate::assume::{interval, processor_mut};

/// NiFi sums over the current second and the 300 before it.
const WINDOW: f64 = 300.5;
/// A queue this full has held its source back, or is about to.
const NEARLY_FULL: f64 = 90.0;

/// Why a reply cannot be added to a flow.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// They share no component.
    OtherFlow,
    /// Its figures are past what a document may hold.
    Damage(Damage),
}

/// What the reply shows of one processor and its surroundings.
struct Evidence<'a> {
    tally: Tally,
    /// Each outgoing connection that is in the reply, with its relationships.
    outputs: Vec<(Vec<String>, &'a ConnectionEntry)>,
    /// The relationships of those that are not.
    unseen: Vec<String>,
    /// Some output is full.
    held: bool,
    /// More waits for it than it took in a tenth of the window.
    backed_up: bool,
    /// Between triggers, in seconds.
    interval: f64,
    /// Its concurrent tasks over all the nodes that run it.
    tasks: f64,
    nodes: f64,
}

/// Fits the flow to a reply, which joins its measurements, and makes the run start from that moment.
/// A nodewise reply also sets the number of nodes.
///
/// NiFi measured its own settings, so those are what the fit uses. The user's changes stay on top.
pub fn calibrate(flow: &Document, reply: &Reply) -> Result<Document, Mismatch> {
    let document = flow.revised(&fit(&flow.in_nifi(), reply)?);
    document.check().map_err(Mismatch::Damage)?;
    Ok(document)
}

fn fit(flow: &Document, reply: &Reply) -> Result<Document, Mismatch> {
    let index = Index::new(flow);
    let matches = Matches::new(flow, &index, reply);
    let matched = matches
        .components
        .iter()
        .chain(&matches.connections)
        .flatten()
        .count();
    if matched == 0 {
        return Err(Mismatch::OtherFlow);
    }
    let mut document = flow.clone();
    if reply.nodes > 0 {
        document.cluster.resize(reply.nodes);
    }
    // CRON is read on NiFi's clock.
    if let Some(second) = reply.second_of_day {
        document.start_millis += second * 1_000 - document.start_millis % 86_400_000;
    }
    let measured = queues(&mut document, reply, &matches);
    states(&mut document, &index, reply, &matches);
    threads(&mut document, reply, &matches);

    let mut capped = Vec::new();
    for at in 0..document.components.len() {
        let Some(evidence) = Evidence::of(&document, &index, at, reply, &matches) else {
            continue;
        };
        let Some(processor) = processor_mut(&mut document, at) else {
            continue;
        };
        let earlier = processor.workload.clone();
        if !processor.spec().is_source(index.is_fed(at)) {
            step::fit(processor, &evidence);
        } else if source::fit(processor, &evidence) {
            capped.push(flow.components[at].id.clone());
        }
        processor.workload.keep_entered(&earlier);
        phase(processor, &evidence);
    }
    document.measurements.push(Arc::new(Measurement {
        matched,
        unmatched: unmatched(flow, &index, &matches),
        extra_entries: extra_entries(reply, &matches),
        capped,
        connections: measured,
    }));
    Ok(document)
}

fn queues(document: &mut Document, reply: &Reply, matches: &Matches) -> Vec<Measured> {
    let mut measured = Vec::new();
    for (connection, entry) in document.connections.iter_mut().zip(&matches.connections) {
        let Some(entry) = entry.map(|it| &reply.connections[it]) else {
            continue;
        };
        if let Some(queued) = entry.queued {
            Arc::make_mut(connection).backlog = Backlog {
                count: queued.count,
                size: Bytes(queued.bytes),
            };
        }
        let count = |amount: Option<Amount>| amount.unwrap_or_default().count;
        measured.push(Measured {
            connection: connection.id.clone(),
            input: count(entry.input) as f64 / WINDOW,
            output: count(entry.output) as f64 / WINDOW,
            queued: count(entry.queued),
        });
    }
    measured
}

fn states(document: &mut Document, index: &Index, reply: &Reply, matches: &Matches) {
    for (at, entry) in matches.components.iter().enumerate() {
        let Some(status) = entry.and_then(|it| reply.components[it].status) else {
            continue;
        };
        let faults = problems(document, index, at);
        let component = Arc::make_mut(&mut document.components[at]);
        component.state_assumed = false;
        component.state = match status {
            RunStatus::Running => RunState::Running,
            // Most of what makes a processor invalid, such as a missing password, is not kept here.
            RunStatus::Stopped | RunStatus::Invalid => RunState::Stopped,
            RunStatus::Disabled => RunState::Disabled,
        };
        // NiFi finds it valid, so it lacks a relationship that our table gave it.
        if let Some(processor) = component
            .processor
            .as_mut()
            .filter(|_| matches!(status, RunStatus::Running | RunStatus::Stopped))
        {
            for fault in faults {
                if let Problem::LooseRelationship(name) = fault {
                    processor.auto_terminated.push(name);
                }
            }
        }
    }
}

/// A definition does not give the size of the pool, but it is larger than what was seen at work.
fn threads(document: &mut Document, reply: &Reply, matches: &Matches) {
    let entries = || {
        matches
            .components
            .iter()
            .flatten()
            .map(|&it| &reply.components[it])
    };
    let busy: f64 = entries()
        .filter_map(|it| it.tally)
        .map(|it| it.nanos as f64 / 1e9 / WINDOW)
        .sum();
    let active: f64 = entries().map(|it| it.threads as f64).sum();
    let seen = busy.max(active) / document.cluster.nodes.len() as f64;
    for node in &mut document.cluster.nodes {
        if seen > node.threads as f64 * 1.02 {
            node.threads = ((seen * 1.5) as u64 + 1).min(10_000);
        }
    }
}

/// A timer is somewhere in its period. The reply says only whether it fired within the window.
fn phase(processor: &mut Processor, evidence: &Evidence) {
    let period = processor.schedule.period.secs();
    if processor.schedule.strategy == Strategy::Timer {
        processor.workload.first_run = Period::about(match evidence.tally.tasks {
            _ if period <= WINDOW => period / 2.0,
            0 => (period - WINDOW) / 2.0,
            _ => period - WINDOW / 2.0,
        });
    }
}

fn unmatched(flow: &Document, index: &Index, matches: &Matches) -> Vec<Id> {
    // Funnels and remote ports have no entry.
    let listed = |it: &headroom_flow::Component| {
        it.kind != Kind::Funnel && !flow.groups[index.groups[&it.group]].remote
    };
    let components = flow
        .components
        .iter()
        .zip(&matches.components)
        .filter(|(it, _)| listed(it))
        .map(|(it, entry)| (&it.id, entry));
    let connections = flow
        .connections
        .iter()
        .map(|it| &it.id)
        .zip(&matches.connections);
    components
        .chain(connections)
        .filter(|(_, entry)| entry.is_none())
        .map(|(id, _)| id.clone())
        .collect()
}

fn extra_entries(reply: &Reply, matches: &Matches) -> Vec<String> {
    let mut components: Vec<_> = reply
        .components
        .iter()
        .map(|it| Some(it.name.clone()))
        .collect();
    let mut connections: Vec<_> = reply
        .connections
        .iter()
        .map(|it| Some(format!("{} → {}", it.source, it.destination)))
        .collect();
    matches
        .components
        .iter()
        .flatten()
        .for_each(|&it| components[it] = None);
    matches
        .connections
        .iter()
        .flatten()
        .for_each(|&it| connections[it] = None);
    components
        .into_iter()
        .chain(connections)
        .flatten()
        .collect()
}

impl<'a> Evidence<'a> {
    fn of(
        document: &Document,
        index: &Index,
        at: usize,
        reply: &'a Reply,
        matches: &Matches,
    ) -> Option<Self> {
        let component = &document.components[at];
        let processor = component.processor.as_ref()?;
        let entry =
            |connection: usize| matches.connections[connection].map(|it| &reply.connections[it]);
        let (mut outputs, mut unseen) = (Vec::new(), Vec::new());
        for &output in &index.outputs[at] {
            let names = document.connections[output].relationships.clone();
            match entry(output).filter(|it| it.input.is_some()) {
                Some(entry) => outputs.push((names, entry)),
                None => unseen.extend(names),
            }
        }
        let tally = match component.kind {
            Kind::Processor => reply.components[matches.components[at]?].tally?,
            // A port reports no tasks, and a remote one nothing, but its connection shows its rate.
            _ => Tally {
                input: Amount::default(),
                output: outputs.first()?.1.input?,
                tasks: 0,
                nanos: 0,
                ..Tally::default()
            },
        };
        let waiting: f64 = index.inputs[at]
            .iter()
            .filter_map(|&it| entry(it)?.queued)
            .map(|it| it.count as f64)
            .sum();
        let nodes = match processor.schedule.execution {
            headroom_flow::Execution::All => document.cluster.nodes.len() as f64,
            headroom_flow::Execution::Primary => 1.0,
        };
        let each = if processor.spec().serial {
            1
        } else {
            processor.schedule.concurrent_tasks
        };
        Some(Self {
            held: outputs.iter().any(|(_, it)| it.percent >= NEARLY_FULL),
            backed_up: waiting > tally.input.count as f64 / 10.0,
            interval: interval(document, processor),
            tasks: nodes * each as f64,
            tally,
            outputs,
            unseen,
            nodes,
        })
    }
}

fn mean_size(amount: Amount) -> Option<f64> {
    (amount.count > 0).then(|| amount.bytes as f64 / amount.count as f64)
}

fn measured(processor: &mut Processor, figure: Figure) {
    processor.workload.origins.insert(figure, Origin::Measured);
}

/// Sets the property that plays `role`, and says whether the type has one.
fn set_property(processor: &mut Processor, role: Role, value: &dyn std::fmt::Display) -> bool {
    let property = processor.spec().playing(role);
    if let Some(property) = property
        && let Ok(value) = property.normalize(&value.to_string())
    {
        processor.properties.insert(property.key.into(), value);
    }
    property.is_some()
}
