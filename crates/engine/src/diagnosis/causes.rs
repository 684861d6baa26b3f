//! Tells the kinds of root cause apart, by how the culprit spends its time.

use headroom_flow::{
    Kind,
    types::{Behaviour, Role},
};
use headroom_sim::{Activity, RunStatus};

use super::{
    Cause,
    jams::MUCH,
    risks::has_bin_age,
    window::{Trend, Window},
};

impl Window<'_> {
    fn behaviour(&self, at: usize) -> Option<Behaviour> {
        Some(self.processor(at)?.spec().behaviour)
    }

    /// Why a component that nothing holds does not keep up. There is no cause if it is in order.
    pub(super) fn cause(&self, at: usize, queues: &[usize]) -> Option<Cause> {
        let step = &self.steps[at];
        match step.end.run_status {
            _ if self.is_dead_end(at) => return Some(Cause::DeadEnd),
            RunStatus::Stopped => return Some(Cause::Stopped),
            RunStatus::Disabled => return Some(Cause::Disabled),
            RunStatus::Invalid => return Some(Cause::Invalid),
            RunStatus::Running => {}
        }
        let any = |test: &dyn Fn(usize) -> bool| queues.iter().any(|&it| test(it));
        let moves = self.throughput(at) > 0.0;
        let pressed = any(&|it| self.queues[it].full > 0.0);
        let looping = any(&|it| self.graph.index.ends[it] == (at, at));
        if step.share(Activity::DiskFull) >= 0.1 {
            return Some(Cause::DiskFull);
        }
        if moves && step.catches_up && self.load(at) < 0.99 && !looping {
            return Some(Cause::Draining);
        }
        if self.lacks_threads(at) {
            return Some(Cause::TooFewThreads);
        }
        if !pressed && !looping && self.is_between_batches(at) {
            return None;
        }
        let busy = step.share(Activity::Working) >= 0.5;
        match self.behaviour(at) {
            Some(Behaviour::Merge | Behaviour::MergeRecords)
                if !busy && !self.is_on_schedule(at) =>
            {
                let ages = self.processor(at).is_some_and(has_bin_age);
                let stalled = !ages && self.graph.feeds(at).any(|it| self.queues[it].frozen);
                // A queue that is not full is only a bin that is filling.
                return pressed.then_some(if stalled {
                    Cause::MergeStalled
                } else {
                    Cause::MergeWaits
                });
            }
            Some(Behaviour::ControlRate) if !busy && !self.is_on_schedule(at) => {
                let short = self.share_of_rate(at).is_some_and(|share| share < 0.9);
                return Some(if short {
                    Cause::ThrottleUnderRate
                } else {
                    Cause::Throttle
                });
            }
            Some(Behaviour::Wait) if looping || step.share(Activity::WaitingForSignal) >= MUCH => {
                let released = self.graph.exits(at).any(|it| self.queues[it].inflow > 0.0);
                return Some(if released {
                    Cause::WaitsForSignal
                } else {
                    Cause::NoSignal
                });
            }
            _ => {}
        }
        if self.is_gated(at) {
            let out = self.document.components[at].kind == Kind::OutputPort;
            return match (out, moves) {
                (true, false) => pressed.then_some(Cause::BatchDeadlock),
                (true, true) => None,
                (false, _) => Some(Cause::GroupGate),
            };
        }
        // A small queue fills with every batch, though its reader has time to spare.
        let grows = any(&|it| self.queues[it].trend == Trend::Rising);
        let has_time = self.graph.index.is_fed(at) && step.share(Activity::Starved) >= MUCH;
        if has_time && !grows && !looping && self.load(at) < 1.02 {
            return None;
        }
        Some(if looping {
            Cause::Retrying
        } else if step.share(Activity::Penalized) >= 0.5 {
            Cause::Penalized
        } else if step.share(Activity::Yielded) >= 0.5 && self.graph.index.is_fed(at) {
            Cause::Yielding
        } else if !self.graph.index.is_fed(at) {
            Cause::SlowSource
        } else if step.idles_elsewhere {
            let nodes = &self.document.cluster.nodes;
            let slower = nodes.iter().any(|it| it.speed > nodes[step.node].speed);
            if slower {
                Cause::SlowNode
            } else {
                Cause::UnevenLoad
            }
        } else if self.is_on_schedule(at) {
            Cause::SlowSchedule
        } else if pressed && step.share(Activity::Starved) >= 0.2 {
            Cause::ShortOfRoom
        } else {
            Cause::SlowWork
        })
    }

    /// A queue also rises while its reader has a batch to come, or has only just been given one.
    fn is_between_batches(&self, at: usize) -> bool {
        let step = &self.steps[at];
        let merges = matches!(
            self.behaviour(at),
            Some(Behaviour::Merge | Behaviour::MergeRecords)
        );
        let seldom = self.is_on_schedule(at)
            && (step.end.total - self.start().component(at, None).total).tasks < 6;
        let enough = || {
            merges
                || self
                    .scheduled_rate(at)
                    .is_none_or(|rate| rate >= step.offered)
        };
        self.graph.index.is_fed(at)
            && (step.share(Activity::Starved) >= 0.5 || (seldom && enough()))
    }

    pub(super) fn is_on_schedule(&self, at: usize) -> bool {
        self.steps[at].share(Activity::WaitingForSchedule) > 0.5
    }

    /// What a throttle passes over what it allows, if the window is long enough to tell.
    pub(super) fn share_of_rate(&self, at: usize) -> Option<f64> {
        let throttle = self.processor(at)?;
        let periods = self.seconds / throttle.period(Role::TimeDuration)?.secs();
        let (count, bytes) = throttle.throttle_limits().filter(|_| periods >= 15.0)?;
        let node = Some(self.steps[at].node);
        let passed =
            (self.end().component(at, node).total - self.start().component(at, node).total).input;
        let share = |passed: u64, limit: Option<u64>| {
            limit.map_or(0.0, |it| passed as f64 / it as f64 / periods)
        };
        Some(share(passed.count, count).max(share(passed.bytes, bytes)))
    }
}
