//! How fast FlowFiles move just now. NiFi's five-minute sums follow a change too slowly to watch.

use crate::{SECOND, Simulation, Time, meter::window_start};

/// A rate is taken over this many of the latest seconds in which something moved.
const SECONDS: usize = 12;

/// Once every second needed for a steady stream is read, at most so many more records are.
const MOST_RECORDS: usize = 50_000;

/// FlowFiles a second at one end of a queue.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub now: f64,
    /// While a stream that comes in bursts is between two, its mean over whole cycles.
    pub lull: Option<f64>,
}

/// A second in which FlowFiles passed one end of a queue, and how many did.
type Pass = (Time, u64);

/// Latest first.
#[derive(Clone, Default)]
struct Passes(Vec<Pass>);

fn per_second(passes: &[Pass], nanos: u64) -> f64 {
    passes.iter().map(|it| it.1).sum::<u64>() as f64 * 1e9 / nanos.max(SECOND) as f64
}

fn gaps(passes: &[Pass]) -> impl DoubleEndedIterator<Item = u64> + ExactSizeIterator {
    passes.windows(2).map(|it| it[0].0 - it[1].0)
}

/// The longest gap, unless the stream has since been silent for twice as long, and so has ended.
fn longest_gap(passes: &[Pass], until: Time) -> Option<u64> {
    let longest = gaps(passes).max().unwrap_or(0);
    (until - passes.first()?.0 <= 2 * longest + 2 * SECOND).then_some(longest)
}

impl Passes {
    fn add(&mut self, second: Time, count: u64) {
        match self.0.last_mut() {
            _ if count == 0 => {}
            Some(last) if last.0 == second => last.1 += count,
            _ => self.0.push((second, count)),
        }
    }

    /// Measured from one pass to another, so that batches give a steady figure.
    fn back_to(&self, pass: usize) -> f64 {
        per_second(&self.0[..pass], self.0[0].0 - self.0[pass].0)
    }

    /// The log was read from `since` to `until`.
    fn rate(&self, since: Time, until: Time) -> Rate {
        let latest = &self.0[..self.0.len().min(SECONDS + 1)];
        let now = longest_gap(latest, until).map(|_| match latest.len() {
            1 => per_second(latest, until - since),
            count => self.back_to(count - 1),
        });
        let over_cycles = || {
            let longest = longest_gap(&self.0, until)?;
            let earliest_pause = gaps(&self.0).rposition(|it| 2 * it >= longest)?;
            Some(self.back_to(earliest_pause + 1))
        };
        Rate {
            now: now.unwrap_or(0.0),
            lull: now.is_none().then(over_cycles).flatten(),
        }
    }
}

impl Simulation {
    /// For each of these connections, the FlowFiles a second that enter it and that leave it.
    pub fn rates(&self, connections: &[usize]) -> Vec<[Rate; 2]> {
        let mut owners = vec![None; self.world.queues.len()];
        for (at, &connection) in connections.iter().enumerate() {
            for node in 0..self.world.nodes.len() {
                owners[self.plan.place(node, connection).index] = Some(at);
            }
        }
        let mut passes = vec![<[Passes; 2]>::default(); connections.len()];
        let (mut since, mut records) = (window_start(self.now()), 0);
        for (age, (second, meters)) in self.world.recorder.traffic.latest().enumerate() {
            for (queue, traffic) in meters {
                records += usize::from(age > SECONDS);
                if let Some([entering, leaving]) = owners[queue].map(|at| &mut passes[at]) {
                    entering.add(second, traffic.input.count);
                    leaving.add(second, traffic.output.count);
                }
            }
            if records > MOST_RECORDS {
                since = second;
                break;
            }
        }
        let until = self.now().floor(SECOND);
        let rates = |ends: &[Passes; 2]| ends.each_ref().map(|it| it.rate(since, until));
        passes.iter().map(rates).collect()
    }

    /// The FlowFiles a second that arrive outside NiFi for a source.
    pub fn arrival_rate(&self, component: usize) -> Option<f64> {
        let crate::plan::Behaviour::Source(source) = &self.plan.components[component].behaviour
        else {
            return None;
        };
        Some(self.world.outsides[source.outside.as_ref()?.0].rate(self.now()))
    }
}
