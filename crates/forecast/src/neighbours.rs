//! The queues around a connection's consumer, as far as they were known at a refresh.

use crate::{Millis, Observation, SUM_WINDOW, Sample, Trace, between};

/// The other connections of a queue's consumer. A model reads them through [`Observation`],
/// which cuts them off at its own instant.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    inputs: Vec<Neighbour>,
    outputs: Vec<(Neighbour, Neighbours)>,
}

#[derive(Clone, Debug)]
pub struct Neighbour {
    /// Its place in the flow, by which [`crate::Held`] names it.
    pub connection: usize,
    pub trace: Trace,
    /// The latest refresh, which may be newer than the latest snapshot.
    pub refresh: Option<Sample>,
}

impl Neighbours {
    pub const NONE: &Self = &Self {
        inputs: Vec::new(),
        outputs: Vec::new(),
    };

    /// The consumer also reads this queue.
    pub fn add_input(&mut self, queue: Neighbour) {
        self.inputs.push(queue);
    }

    /// The consumer writes to this queue, and stops while it is full.
    pub fn add_output(&mut self, queue: Neighbour, further: Self) {
        self.outputs.push((queue, further));
    }
}

impl Neighbour {
    fn at(&self, now: Millis) -> Option<Observation<'_>> {
        let history = between(&self.trace.samples, Millis::MIN, now);
        let refresh = self.refresh.filter(|it| it.timestamp <= now);
        let current = refresh.or(history.last().copied())?;
        let seen = Observation::new(history, current, self.trace.thresholds_at(now));
        // A history that has ended says nothing of the present.
        (now - current.timestamp <= SUM_WINDOW).then_some(seen)
    }
}

impl<'a> Observation<'a> {
    /// The other queues that this one's consumer reads.
    pub fn other_inputs(&self) -> impl Iterator<Item = Observation<'a>> {
        (self.neighbours.inputs.iter()).filter_map(|it| it.at(self.now()))
    }

    /// The queues that can hold this one's consumer back, each with its place in the flow.
    pub fn next_queues(&self) -> impl Iterator<Item = (usize, Observation<'a>)> {
        self.neighbours
            .outputs
            .iter()
            .filter_map(|(next, neighbours)| {
                Some((
                    next.connection,
                    Observation {
                        neighbours,
                        ..next.at(self.now())?
                    },
                ))
            })
    }
}
