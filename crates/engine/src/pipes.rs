//! Reads a [`PipesFrame`] off a run.

use headroom_flow::{Period, Strategy, Time};
use headroom_sim::{Activity, Checkpoint, Rate, Simulation};

use crate::{Run, frames::shares_since, pressure, protocol::*};

/// A wait that takes less of the time than this is not worth a word.
const NOTABLE: f64 = 0.1;

/// For the components and connections that a frame holds.
pub(crate) fn frame(run: &Run, frame: &Frame) -> PipesFrame {
    let (simulation, past) = (run.simulation(), run.recent_past());
    let connections: Vec<usize> = frame.connections.iter().map(|it| it.index).collect();
    let rates = connections.iter().zip(simulation.rates(&connections));
    let tasks = |it| tasks(simulation, past, it);
    PipesFrame {
        threads: threads(simulation, past, &frame.components),
        tanks: (rates.map(|(&index, rates)| tank(run, index, rates))).collect(),
        tasks: frame.components.iter().map(tasks).collect(),
    }
}

fn seconds_since(past: Option<&Checkpoint>, simulation: &Simulation) -> f64 {
    (simulation.now() - past.map_or(Time::ZERO, Checkpoint::now)) as f64 / 1e9
}

fn threads(
    simulation: &Simulation,
    past: Option<&Checkpoint>,
    users: &[ComponentFrame],
) -> LimitLoad {
    let seconds = seconds_since(past, simulation).max(f64::MIN_POSITIVE);
    let mut load = LimitLoad {
        capacity: simulation
            .document()
            .cluster
            .nodes
            .iter()
            .map(|it| it.threads)
            .sum(),
        ..LimitLoad::default()
    };
    for user in users {
        let now = simulation.component(user.index, None);
        let earlier = past
            .map(|it| it.seconds_in(user.index, None))
            .unwrap_or_default();
        let tasks = |it: Activity| (now.seconds_in[it as usize] - earlier[it as usize]) / seconds;
        load.used += Activity::ALL
            .into_iter()
            .filter(|it| it.holds_thread())
            .map(tasks)
            .sum::<f64>();
        load.waiting += tasks(Activity::WaitingForThread);
    }
    load
}

fn nodes(simulation: &Simulation) -> impl Iterator<Item = Option<usize>> {
    (0..simulation.document().cluster.nodes.len()).map(Some)
}

fn tank(run: &Run, index: usize, [entering, leaving]: [Rate; 2]) -> TankFrame {
    let simulation = run.simulation();
    let contents = |node| {
        let status = pressure::connection(run, index, node);
        Contents {
            queued: status.queued,
            full: status.full,
            in_flight: status.in_flight,
            penalized: status.penalized,
            swapped: status.swapped,
        }
    };
    TankFrame {
        index,
        entering: entering.now,
        leaving: leaving.now,
        lulls: [entering.lull, leaving.lull],
        entered: simulation.connection(index, None).total.input,
        nodes: nodes(simulation).map(contents).collect(),
    }
}

fn tasks(simulation: &Simulation, past: Option<&Checkpoint>, now: &ComponentFrame) -> TasksFrame {
    use Activity::*;
    let (index, arriving) = (now.index, simulation.arrival_rate(now.index));
    let spent = |node| {
        let earlier = past.map(|it| it.seconds_in(index, node));
        shares_since(
            &earlier.unwrap_or_default(),
            &simulation.component(index, node),
        )
    };
    let mut spent: Vec<_> = nodes(simulation).map(spent).collect();
    spent.retain(|it| it[NotPrimary as usize] < 1.0);
    let most =
        |activity: Activity| (spent.iter().map(|it| it[activity as usize])).fold(0.0, f64::max);
    let processor = simulation.document().components[index].processor.as_ref();
    let is_wait = |it: &Activity| match it {
        // These are told as they are now, and not as they were.
        Held | DiskFull | Stopped | Invalid | Disabled | NotPrimary => false,
        Working | Starved => false,
        // A source yields when it finds nothing.
        Yielded => arriving.is_none(),
        WaitingForSchedule => processor.is_some_and(|it| {
            it.schedule.strategy == Strategy::Cron || it.schedule.period > Period::ZERO
        }),
        _ => true,
    };
    let waits = Activity::ALL.into_iter().filter(is_wait);
    let waits_for = match now.activity {
        Held | DiskFull => Some(now.activity),
        _ => (waits.filter(|&it| most(it) >= NOTABLE)).max_by(|&a, &b| most(a).total_cmp(&most(b))),
    };
    let nodes = spent.iter().map(|spent| {
        let working = spent[Working as usize];
        let waiting = match waits_for {
            Some(Held | DiskFull) => 1.0 - working,
            other => other.map_or(0.0, |it| spent[it as usize]),
        };
        Load { working, waiting }
    });
    TasksFrame {
        index,
        waits_for,
        nodes: nodes.collect(),
        arriving,
    }
}
