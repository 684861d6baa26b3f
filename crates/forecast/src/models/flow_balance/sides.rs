//! What the producer and the consumer are each expected to do.

use super::batches::{self, Batches, Movement};
use super::ledger::Interval;
use super::rate::{self, AHEAD, Evidence, Rate};
use crate::stats::{mean, quantile};

pub(super) struct Side {
    /// The work that goes on all the time.
    pub rate: Rate,
    pub batches: Option<Batches>,
    /// No step showed the rate, so it is a guess from the most that was moved.
    pub unseen: bool,
}

pub(super) struct Sides {
    pub producer: Side,
    pub consumer: Side,
    /// The FlowFiles thought to be waiting upstream of a full queue.
    pub waiting: f64,
    /// The usual, low and high levels of the queue while its consumer keeps up.
    pub in_passing: [f64; 3],
}

impl Interval {
    /// The few FlowFiles that are in passing even when the consumer keeps up.
    fn trickle(&self) -> f64 {
        0.04 * self.output + 0.5 * libm::sqrt(self.output)
    }

    /// The consumer ran out of work, so its output is less than its capacity.
    fn starved(&self) -> bool {
        self.after <= self.trickle()
    }

    fn began_empty(&self) -> bool {
        self.before <= self.trickle()
    }
}

impl Side {
    /// FlowFiles a step in the far future, with batches spread over their period.
    pub fn long_run(&self) -> f64 {
        let spread_out = |batches: &Batches| batches.size / batches.pick(0.5, 0.5).period;
        self.rate.ahead[AHEAD - 1] + self.batches.as_ref().map_or(0.0, spread_out)
    }
}

impl Sides {
    pub fn has_batches(&self) -> bool {
        self.producer.batches.is_some() || self.consumer.batches.is_some()
    }

    pub fn new(steps: &[Interval]) -> Self {
        // Back pressure hides the producer's rate, and so does the rush that follows it.
        let held = |at: usize| steps[at].full || (at > 0 && steps[at - 1].full);
        let busy = steps
            .iter()
            .filter(|step| step.known && !step.starved() && !step.began_empty());
        let capacity = mean(busy.map(|step| step.output)).unwrap_or(0.0);
        let arrivals: Vec<Movement> = (steps.iter().enumerate())
            .map(|(at, step)| Movement {
                moved: step.input,
                free: step.known && !held(at),
                cleared_at: None,
                began_at: (step.began_empty() && !step.starved() && capacity > 0.0)
                    .then(|| 1.0 - step.output / capacity),
                blurred: step.blurred,
            })
            .collect();
        let producer = side(&arrivals, capacity, true);

        let bursty = producer.batches.is_some();
        let departures: Vec<Movement> = steps
            .iter()
            .map(|step| Movement {
                moved: if step.known { step.output } else { 0.0 },
                free: step.known && !step.starved() && !(bursty && step.began_empty()),
                cleared_at: (step.known && step.after <= step.input)
                    .then(|| 1.0 - step.after / step.input.max(1.0)),
                began_at: None,
                blurred: step.blurred,
            })
            .collect();
        let consumer = side(&departures, producer.rate.usual, false);

        // The longer a queue has been held, the longer it tends to stay so.
        let waiting = (steps.iter().rev().take_while(|step| step.full))
            .map(|step| producer.rate.usual.max(step.input) + 0.5 * step.input)
            .sum();
        let idle = steps
            .iter()
            .rev()
            .filter(|step| step.known && step.starved())
            .take(12);
        let mut idle: Vec<f64> = idle.map(|step| step.after).collect();
        let in_passing = [0.5, 0.0, 1.0].map(|share| quantile(&mut idle, share));
        Self {
            producer,
            consumer,
            waiting,
            in_passing,
        }
    }
}

fn side(movements: &[Movement], other_rate: f64, is_producer: bool) -> Side {
    let batches = batches::find(movements, other_rate);
    let evidence = |movement: &Movement| match movement.free {
        true => Evidence::Exactly(movement.moved),
        false if is_producer => Evidence::Nothing,
        false => Evidence::AtLeast(movement.moved),
    };
    let mut series: Vec<Evidence> = movements.iter().map(evidence).collect();
    if let Some(batches) = &batches {
        series[..batches.runs[0].start]
            .iter_mut()
            .rev()
            .skip(1)
            .for_each(|evidence| *evidence = Evidence::Nothing);
        batches
            .runs
            .iter()
            .for_each(|run| series[run.clone()].fill(Evidence::Nothing));
    }
    let rate = rate::forecast(&series, is_producer);
    let unseen = rate.is_none() && batches.is_none();
    let rate = rate.unwrap_or_else(|| {
        let most = movements
            .iter()
            .map(|movement| movement.moved)
            .fold(0.0, f64::max);
        let usual = if unseen { 1.2 * most } else { 0.0 };
        Rate {
            ahead: [usual; AHEAD],
            spread: 0.1 * usual,
            usual,
        }
    });
    Side {
        rate,
        batches,
        unseen,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sides of a queue that holds 10,000, from each step's arrivals and capacity.
    fn sides(plan: impl IntoIterator<Item = (f64, f64)>) -> Sides {
        let mut after = 0.0;
        let steps = plan.into_iter().map(|(arrivals, capacity)| {
            let before = after;
            let output = capacity.min(before + arrivals);
            after = f64::min(before + arrivals - output, 10_000.0);
            Interval {
                input: after - before + output,
                output,
                before,
                after,
                full: after == 10_000.0,
                known: true,
                blurred: false,
            }
        });
        Sides::new(&steps.collect::<Vec<_>>())
    }

    #[test]
    fn a_queue_that_stays_held_has_work_waiting_behind_a_scheduled_producer() {
        let batches = (0..16).map(|at| (if at % 4 == 3 { 200.0 } else { 0.0 }, 100.0));
        let flood = [(20_000.0, 100.0)].into_iter().chain([(100.0, 100.0); 3]);
        let held = sides(batches.chain(flood));
        assert!(held.producer.batches.is_some());
        // Enough to keep it full for the next three steps.
        assert!(held.waiting >= 300.0);
    }
}
