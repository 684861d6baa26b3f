//! Stateless groups (`StandardStatelessGroupNode`). NiFi schedules each as one component, and so do we:
//! its runner comes after the document's components, and takes the place of its ports in the connections
//! outside it.

use std::{collections::BTreeMap, sync::Arc};

use headroom_flow::{Document, Index, Kind};

use super::{Behaviour, Component, Connection};
use crate::RunStatus;

#[derive(Debug, Default)]
pub(crate) struct StatelessGroup {
    pub group: usize,
    pub timeout: u64,
    /// Every component in it, in ascending order.
    pub all: Vec<usize>,
    pub input_ports: Vec<usize>,
    pub output_ports: Vec<usize>,
    pub sources: Vec<usize>,
    /// All its other components, and those of the groups in it.
    pub members: Vec<usize>,
    /// The connections inside it, in ascending order.
    pub inside: Vec<usize>,
}

pub(super) fn compile(
    document: &Document,
    index: &Index,
    components: &mut Vec<Arc<Component>>,
    connections: &mut [Connection],
) {
    if document.groups.iter().all(|it| it.stateless.is_none()) {
        return;
    }
    let mut contents: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (at, written) in document.components.iter().enumerate() {
        if let Some(group) = document.stateless_group(index, &written.group) {
            contents.entry(group).or_default().push(at);
        }
    }
    for group in contents {
        let at = components.len();
        let runner = runner(document, index, group, at, components, connections);
        components.push(Arc::new(runner));
    }
}

/// The runner of a group with `all` its components, which it takes over. Its index is `runner`.
pub(super) fn runner(
    document: &Document,
    index: &Index,
    (group, all): (usize, Vec<usize>),
    runner: usize,
    components: &mut [Arc<Component>],
    connections: &mut [Connection],
) -> Component {
    let settings = document.groups[group].stateless.unwrap_or_default();
    let mut parts = StatelessGroup {
        group,
        timeout: settings.timeout.nanos(),
        all: all.clone(),
        ..StatelessGroup::default()
    };
    for &at in &all {
        match components[at].behaviour {
            Behaviour::Handover {
                kind: Kind::InputPort,
                group: own,
            } if own == group => &mut parts.input_ports,
            Behaviour::Handover {
                kind: Kind::OutputPort,
                group: own,
            } if own == group => &mut parts.output_ports,
            Behaviour::Source(_) => &mut parts.sources,
            _ => &mut parts.members,
        }
        .push(at);
        if parts.output_ports.last() != Some(&at) {
            parts.inside.extend(&index.outputs[at]);
        }
    }
    parts.inside.sort_unstable();
    parts
        .inside
        .iter()
        .for_each(|&at| connections[at].make_transactional());

    let processors = || {
        all.iter()
            .filter_map(|&at| Some((at, document.components[at].processor.as_ref()?)))
    };
    let primary_only = all.iter().any(|&at| components[at].primary_only);
    let serial = primary_only || processors().any(|(_, it)| it.spec().serial);
    let has = |status| processors().any(|(at, _)| components[at].status == status);
    let stopped = all
        .iter()
        .any(|&at| components[at].status == RunStatus::Stopped);
    let entering: Vec<usize> = parts
        .input_ports
        .iter()
        .flat_map(|&at| &index.inputs[at])
        .copied()
        .collect();
    let leaving: Vec<usize> = parts
        .output_ports
        .iter()
        .flat_map(|&at| &index.outputs[at])
        .copied()
        .collect();
    entering
        .iter()
        .for_each(|&at| connections[at].destination = runner);
    leaving
        .iter()
        .for_each(|&at| connections[at].source = runner);
    let (self_loops, outputs) = leaving
        .iter()
        .partition(|&&at| connections[at].is_self_loop());

    // The source that runs least often sets the schedule.
    let sources = parts.sources.iter().map(|&at| &*components[at]);
    let pace = sources.max_by_key(|it| (it.cron.is_some(), it.period));
    let plain = Component::handover(
        document.seed,
        &document.groups[group].id,
        Kind::Funnel,
        group,
    );
    let pace = pace.unwrap_or(&plain);
    let component = Component {
        status: match () {
            _ if has(RunStatus::Invalid) => RunStatus::Invalid,
            _ if stopped => RunStatus::Stopped,
            _ => RunStatus::Running,
        },
        tasks: if serial {
            1
        } else {
            settings.max_concurrent_tasks as usize
        },
        period: pace.period,
        cron: pace.cron.clone(),
        first_run: pace.first_run,
        yield_duration: pace.yield_duration,
        primary_only,
        partitions: pace.partitions.filter(|_| entering.is_empty()),
        self_starting: entering.is_empty(),
        inputs: entering,
        self_loops,
        outputs,
        runner: Some(runner),
        behaviour: Behaviour::Stateless(Arc::new(parts)),
        ..plain.clone()
    };
    for &at in &all {
        let member = Arc::make_mut(&mut components[at]);
        (member.runner, member.tasks) = (Some(runner), component.tasks);
    }
    component
}
