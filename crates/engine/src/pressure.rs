//! Back pressure as it is shown: which queues are full, and whom they hold.
//!
//! NiFi has no hysteresis, so at a threshold "full" comes and goes many times a second. A queue
//! that hovers there is shown as full throughout, and its source as held.

use headroom_flow::{Action, Entry, Time};
use headroom_sim::{Activity, ComponentStatus, ConnectionStatus, RunStatus, SECOND};

use crate::{Run, protocol::Pressure};

/// How long a queue still counts as full while its bar is red, and while it is only well filled.
const HOVER_RED: u64 = 10 * SECOND;
const HOVER: u64 = SECOND;

/// With `full` set while it hovers at its threshold.
pub(crate) fn connection(run: &Run, at: usize, node: Option<usize>) -> ConnectionStatus {
    let mut status = run.simulation().connection(at, node);
    if let Some(last_full) = status.last_full.filter(|_| !status.full) {
        let nodes = run.document().cluster.nodes.len();
        status.full = match node {
            None if nodes > 1 => (0..nodes).any(|node| connection(run, at, Some(node)).full),
            _ => hovers(&status, run.now() - last_full) && !relieved_since(run, at, last_full),
        };
    }
    status
}

/// Whether it is shown as full, or its bar at 100%, which comes slightly earlier.
pub(crate) fn looks_full(queue: &ConnectionStatus) -> bool {
    queue.full || queue.percent_count.max(queue.percent_bytes) == Some(100)
}

fn hovers(queue: &ConnectionStatus, ago: u64) -> bool {
    let Some(percent) = queue.percent_count.max(queue.percent_bytes) else {
        return false;
    };
    // Where one FlowFile fills it, it hovers between full and empty.
    let near = percent > 33 || queue.queued.count < 2;
    (percent > 85 && ago <= HOVER_RED) || (near && ago <= HOVER)
}

/// Whether the user has emptied the queue or changed its settings. That is no hovering.
fn relieved_since(run: &Run, at: usize, time: Time) -> bool {
    let (script, index) = (&run.document().script, run.index());
    let connection = &run.document().connections[at];
    let relieves = |entry: &Entry| match (&entry.action, index.groups.get(&entry.target)) {
        (Action::Empty, Some(&group)) => index.ancestry(&connection.group).any(|it| it == group),
        _ => entry.target == connection.id,
    };
    let later = script[script.partition_point(|entry| entry.time() < time)..].iter();
    later.take_while(|it| it.time() <= run.now()).any(relieves)
}

/// The nodes on which a connection is full, and how many of them stop its source.
fn full_nodes(run: &Run, at: usize, node: Option<usize>) -> (usize, usize) {
    let nodes = node.map_or(0..run.document().cluster.nodes.len(), |it| it..it + 1);
    let full = nodes.filter(|&node| connection(run, at, Some(node)).full);
    let source = run.index().ends[at].0;
    full.fold((0, 0), |(full, stopping), node| {
        let stops = run.simulation().stops_for_full_output(source, node);
        (full + 1, stopping + usize::from(stops))
    })
}

/// What a connection with this status does to its source.
pub(crate) fn of(run: &Run, at: usize, status: &ConnectionStatus) -> Option<Pressure> {
    if !status.full {
        return None;
    }
    let (source, destination) = run.index().ends[at];
    let nodes = run.document().cluster.nodes.len();
    let runs_on = |&node: &usize| run.simulation().runs_on(source, node);
    Some(match full_nodes(run, at, None) {
        _ if source == destination => Pressure::Loop,
        (_, stopping) if stopping == (0..nodes).filter(runs_on).count() => Pressure::Holds,
        (full, 0) if full == nodes => Pressure::Bypassed,
        (full, 0) => Pressure::OnOtherNodes(full),
        (full, _) => Pressure::OnSomeNodes(full),
    })
}

/// With `Held` set for just as long as a queue that stops it is shown as full. A task finds out
/// only when it next wakes, which a paused run never reaches. `full` lists the full connections.
pub(crate) fn component(
    run: &Run,
    full: &[usize],
    at: usize,
    node: Option<usize>,
) -> ComponentStatus {
    let mut status = run.simulation().component(at, node);
    let is_full = |output: &usize| full.binary_search(output).is_ok();
    let stops = |&output: &usize| {
        is_full(&output) && run.index().ends[output].1 != at && full_nodes(run, output, node).1 > 0
    };
    // This also covers a full loop, which holds only some kinds of processor.
    let lately = (status.last_held).is_some_and(|time| run.now() - time <= HOVER_RED);
    let last = status
        .held_by
        .filter(|&by| lately && is_full(&by) && connection(run, by, node).full);
    let holder = last.or_else(|| run.index().outputs[at].iter().copied().find(stops));
    status.held_by = holder.filter(|_| status.run_status == RunStatus::Running);
    if status.held_by.is_some() {
        status.activity = Activity::Held;
    } else if status.activity == Activity::Held {
        status.activity = Activity::WaitingForSchedule;
    }
    status
}
