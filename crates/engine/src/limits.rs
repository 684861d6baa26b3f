//! The use of shared limits over the recent past.

use headroom_flow::{LimitKind, Time};
use headroom_sim::{Activity, Checkpoint, Simulation};

use crate::{
    Run,
    protocol::{LimitDetail, LimitLoad, LimitUser},
};

/// From `past`, or else from the start of the run.
fn covered(simulation: &Simulation, past: Option<&Checkpoint>) -> u64 {
    simulation.now() - past.map_or(Time::ZERO, Checkpoint::now)
}

pub(crate) fn loads(run: &Run) -> Vec<LimitLoad> {
    let limits = 0..run.document().limits.len();
    let past = run.recent_past();
    limits.map(|at| load(run.simulation(), past, at)).collect()
}

fn load(simulation: &Simulation, past: Option<&Checkpoint>, index: usize) -> LimitLoad {
    let now = simulation.limit(index, None);
    let earlier = past.map(|it| it.limit(index)).unwrap_or_default();
    let seconds = covered(simulation, past) as f64 / 1e9;
    let is_counted =
        seconds > 0.0 && simulation.document().limits[index].kind != LimitKind::Partitions;
    let mean = |sum: f64, present: u64| {
        if is_counted {
            sum / seconds
        } else {
            present as f64
        }
    };
    LimitLoad {
        capacity: now.capacity,
        used: mean(now.used_seconds - earlier.used_seconds, now.used).min(now.capacity as f64),
        waiting: mean(now.waited_seconds - earlier.waited_seconds, now.waiting),
    }
}

pub(crate) fn detail(run: &Run, index: usize) -> LimitDetail {
    use Activity::*;
    let (simulation, past) = (run.simulation(), run.recent_past());
    let document = simulation.document();
    let (limit, covers) = (&document.limits[index], covered(simulation, past));
    let (holds, waits): (&[Activity], _) = match limit.kind {
        LimitKind::Pool => (&[WaitingForServer, WaitingForCore, Working], WaitingForPool),
        LimitKind::Partitions => (&Activity::ALL[..NoPartition as usize], NoPartition),
        _ => (&[WaitingForCore, Working], WaitingForServer),
    };
    let user = |at: usize| {
        let earlier = past.map(|it| it.seconds_in(at, None)).unwrap_or_default();
        let now = simulation.component(at, None).seconds_in;
        let tasks = |&it: &Activity| {
            (now[it as usize] - earlier[it as usize]).max(0.0) * 1e9 / covers.max(1) as f64
        };
        LimitUser {
            holding: holds.iter().map(tasks).sum(),
            waiting: tasks(&waits),
        }
    };
    let nodes =
        Some(document.cluster.nodes.len()).filter(|&count| count > 1 && limit.kind.is_service());
    LimitDetail {
        index,
        status: simulation.limit(index, None),
        nodes: (0..nodes.unwrap_or(0))
            .map(|node| simulation.limit(index, Some(node)))
            .collect(),
        load: load(simulation, past, index),
        users: document.users(&limit.id).map(user).collect(),
        covers,
    }
}
