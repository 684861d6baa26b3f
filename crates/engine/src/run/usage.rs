//! What a run asks of its machines. Parts of a flow that were run apart would have run the same
//! together, if together they ask for no more than there is.

use headroom_flow::Time;
use headroom_sim::{Demand, Progress, Simulation};
use serde::{Deserialize, Serialize};

use super::Trial;

/// Its multiples fall in step with no timer.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

/// The demand on each node, at moments spread over a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage(Vec<Moment>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Moment {
    time: Time,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Node {
    wanted: Demand,
    has: Demand,
}

impl Node {
    /// The share of its speed that a task may lose, at so many times the demand.
    fn loss(self, factor: f64) -> f64 {
        let (wanted, has) = (self.wanted, self.has);
        let over = |wanted: u64, has: u64| wanted as f64 * factor / has as f64;
        match over(wanted.threads, has.threads) > 1.0 || over(wanted.disk, has.disk) >= 1.0 {
            true => 1.0,
            false => 1.0 - 1.0 / over(wanted.cores, has.cores).max(1.0),
        }
    }
}

impl Usage {
    /// As [`Trial::advance`], noting the demand at `count` moments from `from` on.
    pub fn follow(
        &mut self,
        trial: &mut Trial,
        (from, until): (Time, Time),
        count: u32,
        budget: &mut u64,
    ) -> Progress {
        let step = until.since(from) as f64 / f64::from(count);
        let moment = |at: f64| from + (step * (at + ((at + 1.0) * GOLDEN_RATIO) % 1.0)) as u64;
        for time in (0..count).map(f64::from).map(moment) {
            if self.0.last().is_none_or(|it| it.time < time) {
                match trial.advance(time.min(until), budget) {
                    Progress::Reached => self.note(&trial.simulation),
                    progress => return progress,
                }
            }
        }
        trial.advance(until, budget)
    }

    fn note(&mut self, simulation: &Simulation) {
        let cluster = &simulation.document().cluster;
        let nodes = cluster.nodes.iter().enumerate().map(|(at, it)| Node {
            wanted: simulation.demand(at),
            has: Demand {
                threads: it.threads,
                cores: it.cores,
                disk: cluster.content_disk.map_or(u64::MAX, |it| it.0),
            },
        });
        self.0.push(Moment {
            time: simulation.now(),
            nodes: nodes.collect(),
        });
    }

    pub fn forget_before(&mut self, time: Time) {
        self.0.retain(|it| it.time >= time);
    }

    /// Combines the demands of two runs, moment by moment. Where only one has got to, it stands.
    pub fn merge(&mut self, other: &Self, combine: fn(u64, u64) -> u64) {
        let shared = self.0.len().min(other.0.len());
        self.combine(&mut other.0.iter(), combine);
        self.0.extend_from_slice(&other.0[shared..]);
    }

    /// The same for steady runs that need not be of one length. The machines are this one's.
    pub fn with(&self, other: &Self, combine: fn(u64, u64) -> u64) -> Self {
        let mut both = self.clone();
        both.combine(&mut other.0.iter().cycle(), combine);
        both
    }

    fn combine(&mut self, others: &mut dyn Iterator<Item = &Moment>, combine: fn(u64, u64) -> u64) {
        for (ours, theirs) in self.0.iter_mut().zip(others) {
            for (Node { wanted, .. }, other) in ours.nodes.iter_mut().zip(&theirs.nodes) {
                *wanted = Demand {
                    threads: combine(wanted.threads, other.wanted.threads),
                    cores: combine(wanted.cores, other.wanted.cores),
                    disk: combine(wanted.disk, other.wanted.disk),
                };
            }
        }
    }

    /// The most of its time that a task would lose to the others, at so many times the demand and on
    /// the node where that is highest. It is 0 if there was always enough.
    pub fn crowding(&self, factor: f64) -> f64 {
        let nodes = self.0.first().map_or(0, |it| it.nodes.len());
        let lost = |node: usize| self.0.iter().map(|it| it.nodes[node].loss(factor)).sum();
        (0..nodes).map(lost).fold(0.0, f64::max) / self.0.len().max(1) as f64
    }
}
