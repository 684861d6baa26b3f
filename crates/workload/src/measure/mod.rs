//! Turning a capture into a measurement: its figures by the flow's ids, and none of its text.

mod bulletins;
mod gaps;
mod history;
mod load;
mod matching;

use headroom_flow::{
    Document, Id, Index, Kind,
    measurement::{
        Machine, MeasuredComponent, MeasuredConnection, MeasuredState, Measurement, Traffic,
        Volume, WINDOW, Work,
    },
    types::Role,
};
use headroom_sim::{Amount, RunStatus};

use crate::{
    assume::interval,
    capture::{self, Capture},
    reply::{ComponentEntry, ConnectionEntry, Reply, Tally},
};
use history::Histories;
use load::Queues;
pub(crate) use matching::{Matches, versioned};

/// A queue of so many FlowFiles needs no draining.
const FEW: u64 = 200;

/// `flow` has the settings under which the capture was made. There is none for another flow's.
pub(crate) fn measure(flow: &Document, capture: &Capture) -> Option<Measurement> {
    let (index, reply) = (Index::new(flow), &capture.status);
    let matches = Matches::new(flow, &index, reply)?;
    let (histories, nodes) = (Histories::new(capture), nodes(capture));

    let recovered = (reply
        .connections
        .iter()
        .filter_map(|it| Some((histories.levels(it)?, it.queued?))))
    .all(|(levels, queued)| queued.count <= (levels.highest / 2).max(FEW));
    let load_of = |at: usize, entry: &ComponentEntry| {
        let source = flow.components[at].processor.as_ref()?;
        // The history of a rare timer shows its schedule, and that of a generator shows nothing else.
        let is_free = source.spec().is_source(index.is_fed(at))
            && !source.spec().name.starts_with("Generate")
            && interval(flow, source) <= WINDOW / 4.0;
        let filled = index.outputs[at].iter().filter_map(|&it| {
            histories.first_full(
                &reply.connections[matches.connections[it]?].id,
                &flow.connections[it],
                nodes.unwrap_or(1),
            )
        });
        let points = is_free.then(|| histories.output(&entry.id))??;
        let polls = source.period(Role::PollingInterval).unwrap_or_default();
        load::learn(
            &points,
            interval(flow, source).max(polls.secs()) / 2.0,
            &Queues {
                filled: filled.reduce(f64::min),
                recovered,
            },
        )
    };
    let component = |(at, entry): (usize, &Option<usize>)| {
        let entry = &reply.components[(*entry)?];
        Some(MeasuredComponent {
            id: flow.components[at].id.clone(),
            state: entry.status.map(state),
            work: work(entry),
            nodes: several(entry.nodes.iter().map(|it| work(it).unwrap_or_default())),
            idle: histories.idle(&entry.id),
            load: load_of(at, entry),
            earlier: histories.other_loads(&entry.id),
            ..MeasuredComponent::default()
        })
    };
    let connection = |(at, entry): (usize, &Option<usize>)| {
        let entry = &reply.connections[(*entry)?];
        Some(MeasuredConnection {
            id: flow.connections[at].id.clone(),
            traffic: traffic(entry),
            nodes: several(entry.nodes.iter().map(traffic)),
            penalized: entry.penalized,
            levels: histories.levels(entry),
        })
    };
    let mut measurement = Measurement {
        second_of_day: reply.second_of_day.and_then(|it| it.try_into().ok()),
        history: histories.length(),
        nodes,
        threads: capture.threads.map(u64::from),
        machines: machines(capture, nodes.unwrap_or(flow.cluster.nodes.len() as u64)),
        components: (matches.components.iter().enumerate())
            .filter_map(component)
            .collect(),
        connections: (matches.connections.iter().enumerate())
            .filter_map(connection)
            .collect(),
        bulletins: bulletins::without_text(flow, capture, &matches),
        unmatched: unmatched(flow, &index, &matches),
        extra_entries: extra_entries(reply, &matches),
        ..Measurement::default()
    };
    gaps::note(
        &mut measurement,
        flow,
        &index,
        capture,
        &histories,
        &matches,
    );
    Some(measurement)
}

/// The share of a lone node is the whole.
fn several<T>(nodes: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    match nodes.len() {
        0 | 1 => Vec::new(),
        _ => nodes.collect(),
    }
}

fn state(status: RunStatus) -> MeasuredState {
    match status {
        RunStatus::Running => MeasuredState::Running,
        RunStatus::Stopped => MeasuredState::Stopped,
        RunStatus::Invalid => MeasuredState::Invalid,
        RunStatus::Disabled => MeasuredState::Disabled,
    }
}

fn volume(Amount { count, bytes }: Amount) -> Volume {
    Volume { count, bytes }
}

fn tallied(tally: &Tally) -> Work {
    Work {
        input: volume(tally.input),
        output: volume(tally.output),
        tasks: tally.tasks,
        seconds: tally.nanos as f64 / 1e9,
        cpu_seconds: tally.cpu_nanos.map(|it| it as f64 / 1e9),
        ..Work::default()
    }
}

fn work(entry: &ComponentEntry) -> Option<Work> {
    Some(Work {
        threads: entry.threads,
        terminated_threads: entry.terminated_threads,
        ..tallied(entry.tally.as_ref()?)
    })
}

fn traffic(entry: &ConnectionEntry) -> Traffic {
    Traffic {
        input: entry.input.map(volume),
        output: entry.output.map(volume),
        queued: entry.queued.map(volume),
        percent: entry.percent,
    }
}

/// A cluster's histories list its nodes whatever was asked, so those that list none are of one NiFi.
fn nodes(capture: &Capture) -> Option<u64> {
    let in_histories = (capture.processors.iter().map(|it| it.nodes))
        .chain(capture.connections.iter().map(|it| it.nodes))
        .max();
    let in_diagnostics = capture.diagnostics.as_ref().map(|it| it.nodes.len());
    let listed = [Some(capture.status.nodes), in_diagnostics, in_histories];
    let count = listed.into_iter().flatten().find(|&count| count > 0);
    count.or(in_histories.map(|_| 1)).map(|it| it as u64)
}

fn machines(capture: &Capture, nodes: u64) -> Vec<Machine> {
    let Some(diagnostics) = &capture.diagnostics else {
        return Vec::new();
    };
    let machine = |it: &capture::Machine, sharing: u64| Machine {
        cores: it.cores.map(|it| (u64::from(it) / sharing).max(1)),
        load_average: it.load_average.map(|it| it / sharing as f64),
        heap: it.heap.map(|it| it.total / sharing),
        heap_used: it.heap.map(|it| it.used / sharing),
        content_used: (it.content_repositories.iter())
            .map(|it| it.used as f64 / it.total as f64)
            .reduce(f64::max),
    };
    if diagnostics.nodes.is_empty() {
        return vec![machine(&diagnostics.total, nodes); nodes as usize];
    }
    // In the order of the status reply, whose entries list the nodes too.
    let place = |name: &String| capture.status.node_names.iter().position(|it| it == name);
    let mut all = Vec::from_iter(&diagnostics.nodes);
    all.sort_by_key(|(name, _)| place(name));
    all.into_iter().map(|(_, it)| machine(it, 1)).collect()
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
