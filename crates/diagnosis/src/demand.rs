//! How much each step would have to pass for the whole flow to keep up.

use headroom_sim::RunStatus;

use crate::{
    load::schedule_period,
    window::{Trend, Window},
};

impl Window<'_> {
    /// FlowFiles a second that a component takes from others, or for a source makes.
    pub(crate) fn throughput(&self, at: usize) -> f64 {
        if self.graph.index.is_fed(at) {
            return self.graph.feeds(at).map(|it| self.queues[it].passed).sum();
        }
        let (start, end) = (
            self.start().component(at, None),
            self.end().component(at, None),
        );
        match start.outside.zip(end.outside) {
            Some((start, end)) => (read(end) - read(start)) as f64 / self.seconds,
            None => (self.graph.exits(at).map(|it| self.queues[it].inflow)).fold(0.0, f64::max),
        }
    }

    /// How many times as fast a component would have to be. Below 1, it is working off a backlog.
    pub(crate) fn load(&self, at: usize) -> f64 {
        match self.throughput(at) {
            0.0 => 1.0,
            passed => self.steps[at].offered / passed,
        }
    }

    /// The FlowFiles a second that a processor's schedule allows on all nodes, if the file says.
    pub(crate) fn scheduled_rate(&self, at: usize) -> Option<f64> {
        let batch = self.graph.largest_commit(&self.document.components[at])?;
        let period = schedule_period(self.document, self.processor(at)?)?.max(0.001);
        Some(batch as f64 * self.nodes() as f64 / period)
    }

    /// FlowFiles on one output for each that its source takes.
    fn gain(&self, at: usize, exit: usize) -> f64 {
        let (step, queue) = (&self.steps[at], &self.queues[exit]);
        match self.throughput(at) {
            0.0 if step.held == 0.0 || step.end.run_status != RunStatus::Running => 0.0,
            // It was held throughout, so only the run as a whole can tell.
            0.0 => match step.end.outside.map_or(step.end.total.input.count, read) {
                0 => 1.0,
                taken => queue.end.total.input.count as f64 / taken as f64,
            },
            taken => queue.inflow / taken,
        }
    }

    /// Hands what the sources are offered down the flow. What comes round a loop is taken as it is.
    pub(crate) fn spread_demand(&mut self) {
        let mut demands: Vec<Option<(f64, bool)>> = vec![None; self.queues.len()];
        for &at in &self.graph.order {
            let mut offered = self.steps[at].offered;
            let mut catches_up = self.steps[at].lag == Trend::Falling;
            for feed in self.graph.feeds(at) {
                let queue = &self.queues[feed];
                let (demand, upstream) = demands[feed].unwrap_or((queue.inflow, false));
                offered += demand;
                catches_up |= upstream || queue.trend == Trend::Falling;
            }
            (self.steps[at].offered, self.steps[at].catches_up) = (offered, catches_up);
            for exit in self.graph.exits(at) {
                demands[exit] = Some((offered * self.gain(at, exit), catches_up));
            }
        }
    }
}

/// What a source has read so far.
fn read(outside: headroom_sim::OutsideStatus) -> u64 {
    outside
        .arrived
        .saturating_sub(outside.waiting + outside.lost)
}
