//! How fast FlowFiles move just now. NiFi's five-minute sums follow a change too slowly to watch.

use crate::{SECOND, Simulation, Time, meter::window_start};

/// A rate is taken over this many of the latest seconds in which something moved.
const SECONDS: usize = 12;

/// Once every second needed for a steady stream is read, at most so many more records are.
const MOST_RECORDS: usize = 50_000;

/// The latest seconds in which FlowFiles passed one end of a queue, and how many did. Latest first.
#[derive(Clone, Default)]
struct Passes(Vec<(Time, u64)>);

impl Passes {
    fn add(&mut self, second: Time, count: u64) {
        let has_room = self.0.len() <= SECONDS;
        match self.0.last_mut() {
            _ if count == 0 => {}
            Some(last) if last.0 == second => last.1 += count,
            _ if has_room => self.0.push((second, count)),
            _ => {}
        }
    }

    /// Measured from one pass to another, so that batches give a steady figure. After a silence
    /// of twice the longest gap it is 0. The log was read from `since` to `until`.
    fn rate(&self, since: Time, until: Time) -> f64 {
        let per_second = |count: u64, nanos: u64| count as f64 * 1e9 / nanos.max(SECOND) as f64;
        let (Some(&(latest, _)), Some(&(earliest, first))) = (self.0.first(), self.0.last()) else {
            return 0.0;
        };
        let gaps = self.0.windows(2).map(|it| it[0].0 - it[1].0);
        let count: u64 = self.0.iter().map(|it| it.1).sum();
        if until - latest > 2 * gaps.max().unwrap_or(0) + 2 * SECOND {
            0.0
        } else if latest == earliest {
            per_second(count, until - since)
        } else {
            per_second(count - first, latest - earliest)
        }
    }
}

impl Simulation {
    /// For each of these connections, the FlowFiles a second that enter it and that leave it.
    pub fn rates(&self, connections: &[usize]) -> Vec<[f64; 2]> {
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
