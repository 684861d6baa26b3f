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
            None if nodes > 1 => full_nodes(run, at, None).next().is_some(),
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

/// The nodes on which a connection is full: of all, or of the one given.
fn full_nodes(run: &Run, at: usize, node: Option<usize>) -> impl Iterator<Item = usize> {
    let nodes = node.map_or(0..run.document().cluster.nodes.len(), |it| it..it + 1);
    nodes.filter(move |&node| connection(run, at, Some(node)).full)
}

/// What a connection with this status does to its source.
pub(crate) fn of(run: &Run, at: usize, status: &ConnectionStatus) -> Option<Pressure> {
    if !status.full {
        return None;
    }
    let (source, destination) = run.index().ends[at];
    let runs_on = |&node: &usize| run.simulation().runs_on(source, node);
    let stops_on = |&node: &usize| run.simulation().stops_for_full_output(source, node);
    let running = (0..run.document().cluster.nodes.len()).filter(runs_on);
    let full: Vec<usize> = full_nodes(run, at, None).collect();
    Some(match full.iter().copied().filter(stops_on).count() {
        _ if source == destination => Pressure::Loop,
        0 if full.iter().any(runs_on) => Pressure::Bypassed,
        0 => Pressure::OnOtherNodes(full.len()),
        stopped if stopped < running.count() => Pressure::OnSomeNodes(full.len()),
        _ => Pressure::Holds,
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
    let stops_on = |node| run.simulation().stops_for_full_output(at, node);
    let stops = |&output: &usize| {
        is_full(&output)
            && run.index().ends[output].1 != at
            && full_nodes(run, output, node).any(stops_on)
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
