//! Reads a [`Frame`] off a run.

use headroom_flow::{Id, Kind, Time};
use headroom_forecast::Forecast;
use headroom_sim::{
    Activity, Availability, Checkpoint, ComponentStatus, ConnectionStatus, RunStatus,
};

use crate::{Run, pressure, protocol::*};

/// More marks than this cannot be told apart on a timeline.
const MAX_FILLS: usize = 200;

impl GroupFrame {
    fn count_component(&mut self, kind: Kind, remote: bool, status: &ComponentStatus) {
        self.active_threads += status.active_threads;
        self.held += u32::from(status.activity == Activity::Held);
        self.recent += Work {
            input: Amount::default(),
            output: Amount::default(),
            ..status.recent
        };
        match kind {
            Kind::Funnel => return,
            Kind::InputPort => self.recent.input += status.recent.input,
            Kind::OutputPort => self.recent.output += status.recent.output,
            Kind::Processor => {}
        }
        *match status.run_status {
            RunStatus::Running if remote => &mut self.transmitting,
            _ if remote => &mut self.not_transmitting,
            RunStatus::Running => &mut self.running,
            RunStatus::Stopped => &mut self.stopped,
            RunStatus::Invalid => &mut self.invalid,
            RunStatus::Disabled => &mut self.disabled,
        } += 1;
    }

    fn count_connection(&mut self, status: &ConnectionStatus) {
        self.queued += status.queued;
        self.full += u32::from(status.full);
        let percent = status.percent_count.max(status.percent_bytes);
        self.fullest_percent = self.fullest_percent.max(percent.unwrap_or(0));
    }

    fn count_child(&mut self, child: &Self) {
        self.queued += child.queued;
        self.recent += Work {
            input: Amount::default(),
            output: Amount::default(),
            ..child.recent
        };
        self.active_threads += child.active_threads;
        self.running += child.running;
        self.stopped += child.stopped;
        self.invalid += child.invalid;
        self.disabled += child.disabled;
        self.transmitting += child.transmitting;
        self.not_transmitting += child.not_transmitting;
        self.held += child.held;
        self.full += child.full;
        self.fullest_percent = self.fullest_percent.max(child.fullest_percent);
    }
}

/// Everything but what only the request knows: `stop`, `spent` and the ghost.
pub fn frame(run: &Run, view: &View, forecast: &mut dyn FnMut(usize) -> Option<Forecast>) -> Frame {
    let (document, index, simulation) = (run.document(), run.index(), run.simulation());
    let shown = index.groups.get(&view.group).copied().unwrap_or(0);
    let mut own = vec![GroupFrame::default(); document.groups.len()];
    let mut reached = vec![false; document.components.len()];
    let mut frame = Frame::default();

    for (at, connection) in document.connections.iter().enumerate() {
        let status = pressure::connection(run, at, None);
        let pressure = pressure::of(run, at, &status);
        let has_held = || simulation.component(index.ends[at].0, None).held_by == Some(at);
        frame.holding +=
            usize::from(pressure.is_some_and(|it| it == Pressure::Holds || has_held()));
        let group = index.groups[&connection.group];
        own[group].count_connection(&status);
        frame.full.extend(status.full.then_some(at));
        let excerpted = |it: &Excerpt| it.connections.contains(&at);
        if view.pipes.as_ref().map_or(group == shown, excerpted) {
            let (source, destination) = index.ends[at];
            (reached[source], reached[destination]) = (true, true);
            frame
                .connections
                .push(connection_frame(at, &status, pressure, forecast(at)));
        }
    }
    for (at, component) in document.components.iter().enumerate() {
        let status = pressure::component(run, &frame.full, at, None);
        let group = index.groups[&component.group];
        own[group].count_component(component.kind, document.groups[group].remote, &status);
        let excerpted = |it: &Excerpt| it.components.contains(&at);
        if view.pipes.as_ref().map_or(group == shown, excerpted) || reached[at] {
            frame.components.push(component_frame(at, &status));
        }
    }

    let mut sums = own.clone();
    for (at, group) in own.iter().enumerate() {
        sums[at].index = at;
        for ancestor in std::iter::successors(index.parents[at], |&it| index.parents[it]) {
            sums[ancestor].count_child(group);
        }
    }
    let is_child = |it: &&GroupFrame| index.parents[it.index] == Some(shown);
    let fills = run.fills();
    let stride = fills.len().div_ceil(MAX_FILLS).max(1);
    let nodes = 0..document.cluster.nodes.len();
    Frame {
        now: run.now(),
        furthest: run.furthest(),
        groups: sums.iter().filter(is_child).copied().collect(),
        whole: sums[0],
        totals: simulation.totals(),
        nodes: nodes.map(|node| simulation.node(node)).collect(),
        limits: crate::limits::loads(run),
        fills: fills.iter().step_by(stride).copied().collect(),
        detail: (view.selection.as_ref())
            .and_then(|id| detail(run, id, view.list_queue, &sums, &frame.full)),
        pipes: match view.pipes {
            Some(_) => crate::pipes::frame(run, &frame),
            None => PipesFrame::default(),
        },
        ..frame
    }
}

fn component_frame(index: usize, status: &ComponentStatus) -> ComponentFrame {
    let outside = status.outside.unwrap_or_default();
    ComponentFrame {
        index,
        run_status: status.run_status,
        activity: status.activity,
        held_by: status.held_by,
        active_threads: status.active_threads,
        recent: status.recent,
        waiting_outside: outside.waiting,
        lost: outside.lost,
    }
}

fn connection_frame(
    index: usize,
    status: &ConnectionStatus,
    pressure: Option<Pressure>,
    forecast: Option<Forecast>,
) -> ConnectionFrame {
    ConnectionFrame {
        index,
        queued: status.queued,
        percent_count: status.percent_count,
        percent_bytes: status.percent_bytes,
        full: status.full,
        pressure,
        penalized: status.availability == Availability::HeadOfQueuePenalized,
        balancing: status.balancing > 0,
        entered: status.total.input.count,
        left: status.total.output.count,
        forecast: forecast.map(|it| it.beside(pressure::looks_full(status))),
    }
}

fn detail(
    run: &Run,
    id: &Id,
    list_queue: bool,
    groups: &[GroupFrame],
    full: &[usize],
) -> Option<Detail> {
    let simulation = run.simulation();
    let count = run.document().cluster.nodes.len();
    let nodes = (0..if count > 1 { count } else { 0 }).map(Some);
    if let Some(&index) = run.index().components.get(id) {
        let status = pressure::component(run, full, index, None);
        let past = run.recent_past();
        let earlier = past
            .map(|it| it.seconds_in(index, None))
            .unwrap_or_default();
        return Some(Detail::Component(Box::new(ComponentDetail {
            index,
            status,
            nodes: nodes
                .map(|node| pressure::component(run, full, index, node))
                .collect(),
            flow_control: simulation.flow_control(index, None),
            shares: shares_since(&earlier, &status).map(|share| share as f32),
            since: past.map_or(Time::ZERO, Checkpoint::now),
        })));
    }
    if let Some(&index) = run.index().connections.get(id) {
        let listing = list_queue.then(|| simulation.list_queue(index));
        let status = pressure::connection(run, index, None);
        return Some(Detail::Connection(Box::new(ConnectionDetail {
            index,
            status,
            pressure: pressure::of(run, index, &status),
            nodes: nodes
                .map(|node| pressure::connection(run, index, node))
                .collect(),
            listing: listing.unwrap_or_default(),
        })));
    }
    if let Some(&index) = run.index().limits.get(id) {
        return Some(Detail::Limit(Box::new(crate::limits::detail(run, index))));
    }
    Some(Detail::Group(groups[*run.index().groups.get(id)?]))
}

/// The share of each of [`Activity::ALL`] between two statuses. With no time between them, what the
/// component is doing now has it all.
pub fn shares(earlier: &ComponentStatus, later: &ComponentStatus) -> [f64; Activity::COUNT] {
    shares_since(&earlier.seconds_in, later)
}

pub(crate) fn shares_since(
    earlier: &[f64; Activity::COUNT],
    later: &ComponentStatus,
) -> [f64; Activity::COUNT] {
    let mut seconds: [f64; Activity::COUNT] =
        std::array::from_fn(|at| (later.seconds_in[at] - earlier[at]).max(0.0));
    if seconds.iter().sum::<f64>() <= 0.0 {
        seconds[later.activity as usize] = 1.0;
    }
    let sum: f64 = seconds.iter().sum();
    seconds.map(|it| it / sum)
}
