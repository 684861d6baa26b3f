//! What NiFi measured, beside what the fitted flow does in the same five minutes.

use std::sync::Arc;

use headroom_flow::{Document, Id, Index, Measurement, Pattern, types::Role};
use serde::{Deserialize, Serialize};

use crate::{
    calibrate::{Figures, own_machines},
    rerun::{Rerun, first_level, looks_again},
};

/// Enough for five minutes of all but a flood, which shows its rates much sooner.
const EVENTS: u64 = 5_000_000;
/// A run that is off by more than this share has not reproduced the measurement.
const TOLERANCE: f64 = 0.2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub rows: Vec<Compared>,
    /// Where the differences begin. It is empty if the measurement was reproduced.
    pub places: Vec<Place>,
}

/// A connection. Each pair is what was measured, and then what was simulated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub connection: Id,
    /// FlowFiles a second.
    pub input: [f64; 2],
    pub output: [f64; 2],
    /// At the end of the five minutes.
    pub queued: [u64; 2],
    /// By more than a fifth, and by more than chance explains.
    pub differs: bool,
}

/// A component that does otherwise in the run than it did in NiFi.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub component: Id,
    /// The one of its connections that shows it.
    pub connection: Id,
    /// The FlowFiles a second that it took from there or put there: measured, and simulated.
    pub rates: [f64; 2],
}

/// A comparison under way, for a caller that has other work to do.
pub struct Comparing {
    flow: Document,
    measurement: Arc<Measurement>,
    run: Rerun,
}

/// Runs the newest measurement again, under its own settings. It is empty without one.
pub fn compare(document: &Document) -> Comparison {
    let comparing = Comparing::new(document);
    comparing
        .and_then(|mut it| it.advance(u64::MAX))
        .unwrap_or_default()
}

/// Which of a connection's figures are off.
#[derive(Clone, Copy, Default)]
struct Off {
    input: bool,
    output: bool,
    /// In NiFi or in the run.
    full: bool,
    backed_up: bool,
}

impl Comparing {
    /// There is none without a measurement.
    pub fn new(document: &Document) -> Option<Self> {
        let measurement = document.measurements.last()?.clone();
        let mut flow = document.as_measured(&measurement);
        own_machines(&mut flow, &measurement);
        Some(Self {
            run: Rerun::new(&flow, &measurement),
            flow,
            measurement,
        })
    }

    /// Those simulated so far.
    pub fn events(&self) -> u64 {
        self.run.simulation().events()
    }

    /// Simulates at most so many events, and gives the comparison once it is done.
    pub fn advance(&mut self, events: u64) -> Option<Comparison> {
        let left = EVENTS.saturating_sub(self.events());
        (self.run.advance(events.min(left)) || events >= left).then(|| self.finish())
    }

    fn finish(&self) -> Comparison {
        let index = Index::new(&self.flow);
        let figures = Figures::new(&self.flow, &index, &self.measurement);
        let lumps = lumps(&figures);
        let judged = Vec::from_iter((0..lumps.len()).map(|at| self.judge(&figures, at, lumps[at])));
        let off = |at: usize| judged[at].as_ref().map(|it| it.1).unwrap_or_default();

        let mut places: Vec<Place> = Vec::new();
        let mut add = |component: usize, row: &Compared, rates| {
            let component = self.flow.components[component].id.clone();
            if places.iter().all(|it| it.component != component) {
                places.push(Place {
                    component,
                    connection: row.connection.clone(),
                    rates,
                });
            }
        };
        let rows = || {
            (judged.iter().zip(&index.ends)).filter_map(|(it, ends)| Some((it.as_ref()?, *ends)))
        };
        // A difference spreads forwards with the FlowFiles, and backwards with back pressure.
        let is_held = |at: usize| {
            index.outputs[at]
                .iter()
                .any(|&it| off(it).full && index.ends[it].1 != at)
        };
        for ((row, it), (from, to)) in rows() {
            if it.output && it.backed_up && !is_held(to) {
                add(to, row, row.output);
            } else if it.input
                && !is_held(from)
                && !index.inputs[from].iter().any(|&it| off(it).output)
            {
                add(from, row, row.input);
            }
        }
        if let Some(((row, _), (_, to))) = rows()
            .find(|it| it.0.0.differs)
            .filter(|_| places.is_empty())
        {
            places.push(Place {
                component: self.flow.components[to].id.clone(),
                connection: row.connection.clone(),
                rates: row.output,
            });
        }
        Comparison {
            rows: judged.into_iter().flatten().map(|it| it.0).collect(),
            places,
        }
    }

    /// `lump` is how many FlowFiles come at once, and so can fall on either side of the window's edge.
    fn judge(&self, figures: &Figures, at: usize, lump: f64) -> Option<(Compared, Off)> {
        let (flow, index, seen) = (figures.flow, figures.index, figures.connections[at]?);
        let (status, (from, to)) = (self.run.simulation().connection(at, None), index.ends[at]);
        let pair = |measured, simulated: u64| {
            [
                self.measurement.rate(measured),
                simulated as f64 / self.run.seconds(),
            ]
        };
        let input = pair(seen.traffic.input, status.total.input.count);
        let output = pair(seen.traffic.output, status.total.output.count);
        let queued = [
            seen.traffic.queued.unwrap_or_default().count,
            status.queued.count,
        ];

        // What was queued at the start has no signal or fragments to wait for, so it goes other ways.
        let reunites = |at: usize| {
            looks_again(flow, at)
                || flow.components[at]
                    .processor
                    .as_ref()
                    .is_some_and(|it| it.defragments())
        };
        let strays = index.inputs[from]
            .iter()
            .filter(|_| reunites(from))
            .filter_map(|&it| first_level(figures, it));
        let strays: f64 = strays.map(|it| it as f64).sum();
        let seconds = self.run.seconds();
        let apart = |rates: [f64; 2]| {
            let gap = seconds * (rates[0] - rates[1]).abs() - strays;
            let most = seconds * rates[0].max(rates[1]);
            gap > TOLERANCE * most && gap > 4.0 * most.sqrt() && gap > 1.5 * lump
        };

        // NiFi counts each look of a Wait, and nothing at the ports of a stateless group. The level
        // then says what really left.
        let stateless = |at: usize| {
            flow.stateless_group(index, &flow.components[at].group)
                .is_some()
        };
        let mut judged = [input, output];
        if (from == to && looks_again(flow, to)) || stateless(from) {
            judged[0] = [0.0; 2];
        }
        if looks_again(flow, to) || stateless(to) || stateless(from) {
            judged[1] = [0.0; 2];
            if let Some(first) = first_level(figures, at)
                .filter(|_| self.run.is_whole() && from != to && !stateless(from))
            {
                judged[1] = [0, 1]
                    .map(|it| (input[it] + (first as f64 - queued[it] as f64) / seconds).max(0.0));
            }
        }
        let off = Off {
            input: seen.traffic.input.is_some() && apart(judged[0]),
            output: seen.traffic.output.is_some() && apart(judged[1]),
            full: figures.is_full(at) || status.last_full.is_some(),
            backed_up: false,
        };
        let backed_up =
            off.full || (0..2).any(|it| queued[it] as f64 > 0.1 * seconds * input[it] + lump);
        let row = Compared {
            connection: seen.id.clone(),
            input,
            output,
            queued,
            differs: off.input || off.output,
        };
        Some((row, Off { backed_up, ..off }))
    }
}

/// For each connection, its FlowFiles for each of the fewest events that lead to them, such as the
/// firings of a timer or the files of a split.
fn lumps(figures: &Figures) -> Vec<f64> {
    let index = figures.index;
    let count = |at: usize| {
        figures.connections[at]
            .and_then(|it| it.traffic.input)
            .unwrap_or_default()
            .count
    };
    let mut events = Vec::from_iter((0..index.ends.len()).map(count));
    let mut open = Vec::from_iter(0..index.inputs.len());
    while let Some(at) = open.pop() {
        let tasks = figures.components[at]
            .and_then(|it| it.work)
            .map(|it| it.tasks);
        let fed = index.inputs[at]
            .iter()
            .map(|&it| events[it])
            .fold(0, u64::saturating_add);
        let fewest = [tasks.unwrap_or(0), fed, listings(figures, at).unwrap_or(0)]
            .into_iter()
            .filter(|&it| it > 0)
            .min();
        for &output in &index.outputs[at] {
            // Only a clear fall is passed on, so that a loop comes to rest.
            if let Some(fewest) = fewest.filter(|&it| it < events[output] - events[output] / 8) {
                events[output] = fewest;
                open.push(index.ends[output].1);
            }
        }
    }
    // A run that makes nothing of a lone lump is still wrong.
    (0..events.len())
        .map(|at| count(at) as f64 / events[at].max(2) as f64)
        .collect()
}

/// How many listings at the peak of its load would hold all that a polling source read.
fn listings(figures: &Figures, at: usize) -> Option<u64> {
    let source = figures.flow.components[at].processor.as_ref()?;
    let seen = figures.components[at]?;
    let load = &seen.load.as_ref()?.arrivals;
    let peak = if load.pattern == Pattern::Ramp {
        load.rate
    } else {
        load.peak_rate
    };
    let listed = peak * source.period(Role::PollingInterval)?.secs();
    (listed >= 1.0).then_some((seen.work?.output.count as f64 / listed).ceil() as u64)
}
