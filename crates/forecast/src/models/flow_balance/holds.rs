//! Back pressure from further down: once the next queue is full, this one's consumer is held to
//! that queue's pace. Amounts are in this queue's FlowFiles, and rates are per step.

use super::Queue;
use super::rate::JUDGED_STEPS;
use crate::{Held, MINUTE, Measure, Millis, Observation, SUM_WINDOW};

/// A queue under this share of its threshold has not begun to fill.
const FILLING: f64 = 0.02;
/// The steps over which its ups and downs are remembered.
const RECENT: usize = 15;

/// The consumer can pass on `room` more than its `pace` allows, and is then held to that pace.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    /// The next queue, through which the pressure comes.
    pub connection: usize,
    pub room: f64,
    pub pace: f64,
}

impl Queue<'_> {
    /// Of the holds that would make this queue grow, the one that fills it first.
    pub fn hold(&self) -> Option<Hold> {
        let arriving = self.sides.producer.long_run();
        let steps = |hold: &Hold| (self.start.room() + hold.room) / (arriving - hold.pace);
        let holds = self.holds().into_iter();
        let holds = holds.filter(|hold| self.steps_until(hold).is_some());
        holds.min_by(|a, b| steps(a).total_cmp(&steps(b)))
    }

    /// What to say of the `hold`, or else of a next queue that is full already.
    pub fn held(&self, hold: Option<Hold>, measure: Measure) -> Option<Held> {
        let (connection, steps, pace) = match hold {
            Some(hold) => (hold.connection, self.steps_until(&hold)?, hold.pace),
            None => {
                let is_full = |it: &Observation| Measure::ALL.iter().any(|&by| it.looks_full(by));
                let (connection, _) = self.seen.next_queues().find(|it| is_full(&it.1))?;
                (connection, 0.0, self.sides.consumer.long_run())
            }
        };
        let step = self.ledger.step_millis;
        (pace < self.sides.producer.long_run()).then(|| Held {
            connection,
            after: (steps * step) as Millis,
            per_minute: pace * self.start.each(measure) * MINUTE as f64 / step,
        })
    }

    /// When a hold begins. None if the consumer is too slow ever to use up its room.
    fn steps_until(&self, hold: &Hold) -> Option<f64> {
        let until_used =
            |room: f64, rate: f64| (rate > hold.pace).then(|| room / (rate - hold.pace));
        // The consumer passes on no more than it can, and no more than is queued or arrives.
        let by_capacity = until_used(hold.room, self.sides.consumer.long_run())?;
        let by_supply = until_used(
            hold.room - self.start.level.count,
            self.sides.producer.long_run(),
        )?;
        Some(by_capacity.max(by_supply))
    }

    /// Whether the level has risen, and is well above any from which it has lately come down. In
    /// front of a merge or a scheduled consumer, FlowFiles wait as a matter of course.
    fn is_backing_up(&self) -> bool {
        let Self { start, ledger, .. } = self;
        let recent = ledger
            .steps
            .iter()
            .rev()
            .take(RECENT)
            .take_while(|step| step.known);
        let (mut usual, mut lowest_since) = (0.0, start.level.count);
        let mut oldest = f64::INFINITY;
        for step in recent {
            oldest = step.after;
            lowest_since = step.after.min(lowest_since);
            if lowest_since < 0.75 * step.before {
                usual = step.before.max(usual);
            }
        }
        let shows = |it: Measure| start.level[it] > FILLING * start.threshold[it];
        start.level.count > oldest.max(1.5 * usual + 2.0) && Measure::ALL.into_iter().any(shows)
    }

    /// One for each queue downstream that cannot take all that arrives here.
    fn holds(&self) -> Vec<Hold> {
        let (seen, step) = (&self.seen, self.ledger.step_millis);
        // It takes two snapshots to tell a queue that fills from one that swings.
        if seen.history.len() < 2 {
            return Vec::new();
        }
        let steps_in_sum = self.start.time.min(SUM_WINDOW as f64 / step);
        let arriving = |it: Observation| it.current.count.input as f64 / steps_in_sum;
        let mut others: Vec<f64> = seen.other_inputs().map(arriving).collect();
        others.sort_unstable_by(f64::total_cmp);
        let inputs = seen.other_inputs().chain([*seen]);
        let taken: f64 = inputs.map(|it| it.current.count.output as f64).sum();

        let mut holds = Vec::new();
        for (connection, next) in seen.next_queues() {
            // Routing, dropping, merging and splitting all show in this one ratio.
            let taken_for_each = taken / next.current.count.input as f64;
            if !taken_for_each.is_normal() {
                continue;
            }
            let next = Queue::new(&next, self.window);
            // Once it has been full for a whole step, this queue's own snapshots show the pace.
            if matches!(&next.ledger.steps[..], [.., a, b] if a.full && b.full) {
                continue;
            }
            for (room, pace) in next.limits() {
                let pace = pace * step / next.ledger.step_millis * taken_for_each;
                let pace = turn(pace, &others);
                let excess = self.sides.producer.long_run() - pace;
                // The room goes to each input by how far it is above its turn.
                let of_others: f64 = others.iter().map(|rate| (rate - pace).max(0.0)).sum();
                let room = room * taken_for_each * excess / (excess + of_others);
                if excess > 0.0 && room.is_finite() {
                    holds.push(Hold {
                        connection,
                        room,
                        pace,
                    });
                }
            }
        }
        holds
    }

    /// Each room and pace that limits what this queue can take in.
    fn limits(&self) -> Vec<(f64, f64)> {
        let (producer, consumer) = (&self.sides.producer, &self.sides.consumer);
        let pace = consumer.long_run();
        let room = self.start.room();
        // FlowFiles are whole, so a slow side's rate is uncertain by one.
        let doubt = (consumer.rate.spread + 1.0) / JUDGED_STEPS as f64;
        // A consumer that has yet to take anything may be a merge that waits for its first bundle.
        let is_known = self.seen.history.iter().any(|it| it.count.output > 0);
        let too_slow = !consumer.unseen && is_known && producer.long_run() > pace + doubt;
        let fills = too_slow && self.is_backing_up();
        let further = self.holds().into_iter().map(|it| (room + it.room, it.pace));
        further.chain(fills.then_some((room, pace))).collect()
    }
}

/// What one input gets of a consumer's `pace`. Inputs are read in turn, so each gets an equal part
/// of what the slower ones leave. `others` are their rates, lowest first.
fn turn(pace: f64, others: &[f64]) -> f64 {
    let (mut left, mut sharing) = (pace, others.len() as f64 + 1.0);
    for rate in others {
        if rate * sharing < left {
            (left, sharing) = (left - rate, sharing - 1.0);
        }
    }
    left / sharing
}
