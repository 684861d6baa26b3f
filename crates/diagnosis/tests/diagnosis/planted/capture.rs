//! What NiFi would say about a simulated flow, and no more.

use std::sync::Arc;

use headroom_flow::{Document, Format, RunState, Source, Time, Workload};
use headroom_sim::{Availability, History, Simulation};
use headroom_workload::{
    calibrate,
    capture::{Capture, Diagnostics, Machine},
    reply::{ComponentEntry, ConnectionEntry, GroupEntry, Reply, Tally},
};

/// The flow as its definition and one capture, taken after eight minutes, show it.
pub fn as_captured(truth: &Document) -> Document {
    let mut simulation = Simulation::new(truth);
    simulation.advance(Time::from_secs(480), u64::MAX, &mut History::default());
    let nodes = &truth.cluster.nodes;
    let machine = |times: usize| Machine {
        cores: Some(nodes[0].cores as u32 * times as u32),
        ..Machine::default()
    };
    let status = reply(&simulation);
    let capture = Capture {
        threads: Some(nodes[0].threads as u32),
        diagnostics: Some(Diagnostics {
            total: machine(nodes.len()),
            nodes: status
                .node_names
                .iter()
                .map(|it| (it.clone(), machine(1)))
                .collect(),
        }),
        ..status.into()
    };
    calibrate(&definition(truth), &capture).unwrap()
}

/// A definition holds no rates, times, run states or machines, and nothing of other systems.
fn definition(truth: &Document) -> Document {
    let mut flow = Document {
        source: Some(Source::new(Format::Definition, Vec::new()).into()),
        script: Vec::new(),
        cluster: Document::new("").cluster,
        ..truth.clone()
    };
    flow.limits.retain(|it| it.kind.is_service());
    for component in &mut flow.components {
        let component = Arc::make_mut(component);
        component.state = RunState::Running;
        if let Some(processor) = &mut component.processor {
            processor
                .limits
                .retain(|id| flow.limits.iter().any(|it| it.id == *id));
            // An import reads these two from the properties.
            processor.workload = Workload {
                signal: processor.workload.signal.clone(),
                attributes: processor.workload.attributes.clone(),
                ..Workload::assumed(processor.spec())
            };
        }
    }
    flow
}

fn reply(simulation: &Simulation) -> Reply {
    let document = simulation.document();
    let nodes = Some(document.cluster.nodes.len())
        .filter(|&it| it > 1)
        .unwrap_or(0);
    let group = |id| document.groups.iter().position(|it| it.id == id).unwrap();
    let name = |id| document.component(id).unwrap().display_name().to_string();
    let component = |at: usize, node| {
        let (it, status) = (&document.components[at], simulation.component(at, node));
        ComponentEntry {
            id: it.id.to_string(),
            name: it.name.clone(),
            group: group(it.group.clone()),
            kind: it.kind,
            type_name: it.processor.iter().map(|it| &*it.type_name).collect(),
            status: Some(status.run_status),
            threads: status.active_threads.into(),
            terminated_threads: 0,
            tally: Some(Tally {
                input: status.recent.input,
                output: status.recent.output,
                tasks: status.recent.tasks,
                nanos: status.recent.task_nanos,
                cpu_nanos: Some(status.recent_cpu_nanos),
                bytes_read: status.recent.bytes_read,
                bytes_written: status.recent.bytes_written,
            }),
            performance: None,
            nodes: Vec::new(),
        }
    };
    let connection = |at: usize, node| {
        let (it, status) = (&document.connections[at], simulation.connection(at, node));
        ConnectionEntry {
            id: it.id.to_string(),
            name: it.title(),
            group: group(it.group.clone()),
            source: name(&it.source),
            destination: name(&it.destination),
            input: Some(status.recent.input),
            output: Some(status.recent.output),
            queued: Some(status.queued),
            percent: status
                .percent_count
                .max(status.percent_bytes)
                .unwrap_or(0)
                .into(),
            penalized: status.availability == Availability::HeadOfQueuePenalized,
            nodes: Vec::new(),
        }
    };
    let groups = document.groups.iter().map(|it| GroupEntry {
        id: it.id.to_string(),
        name: it.name.clone(),
        parent: it.parent.clone().map(group),
        listed: true,
        stateless_threads: 0,
    });
    // NiFi lists no funnels.
    let listed =
        (0..document.components.len()).filter(|&at| !document.components[at].name.is_empty());
    let components = listed.map(|at| ComponentEntry {
        nodes: (0..nodes).map(|node| component(at, Some(node))).collect(),
        ..component(at, None)
    });
    let connections = (0..document.connections.len()).map(|at| ConnectionEntry {
        nodes: (0..nodes).map(|node| connection(at, Some(node))).collect(),
        ..connection(at, None)
    });
    Reply {
        groups: groups.collect(),
        components: components.collect(),
        connections: connections.collect(),
        nodes,
        node_names: (0..nodes).map(|it| format!("node-{it}:8443")).collect(),
        second_of_day: None,
    }
}
