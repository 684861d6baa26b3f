//! Tells the kinds of root cause apart, by how the culprit spends its time.

use headroom_flow::{
    Kind, LimitKind,
    types::{Behaviour, Role},
};
use headroom_sim::{Activity, RunStatus};

use crate::{
    Cause,
    jams::MUCH,
    risks::has_bin_age,
    window::{Trend, Window},
};

/// The share of its time for which a step is blocked by the disk. Any real share means a full disk;
/// this only leaves out a moment of it.
const BLOCKED_BY_DISK: f64 = 0.1;
/// One activity explains a step when it takes more of the time than all the others together.
const MOSTLY: f64 = 0.5;
/// Below this load a step gains on its backlog. The last hundredth is the noise of a finite window.
const GAINING_LOAD: f64 = 0.99;
/// Up to this load a step with time to spare keeps up, as a batch at the window's edge adds so much.
const BEARABLE_LOAD: f64 = 1.02;
/// Up to this load it passes all that comes, and needs hardly any time to spare.
const LEVEL_LOAD: f64 = 1.002;
/// A step that has nothing to read for so much of its time has time to spare.
const SPARE: f64 = 0.05;
/// A throttle that passes less of its rate has lost more than the ends of its periods explain.
const UNDER_RATE: f64 = 0.9;
/// A step that idles this much while its queue fills could do a quarter more with a larger queue.
const IDLE_BEHIND_FULL_QUEUE: f64 = 0.2;
/// A step that waits for a pool, a server or a core for so much of its time is slowed by that.
const WAITS: f64 = 0.15;
/// A server or a set of cores that is used for so much of the time has no more to give.
const SATURATED: f64 = 0.93;
/// With fewer tasks, a third of the window may hold just one, and a sawtooth looks like a rise.
const TASKS_FOR_A_TREND: u64 = 6;
/// Over fewer periods, the one that is cut off could by itself put a throttle under its rate.
const PERIODS_FOR_A_RATE: f64 = 15.0;

impl Window<'_> {
    pub(crate) fn behaviour(&self, at: usize) -> Option<Behaviour> {
        Some(self.processor(at)?.spec().behaviour)
    }

    /// Why a component that nothing holds does not keep up. There is no cause if it is in order.
    pub(crate) fn cause(&self, at: usize, queues: &[usize]) -> Option<Cause> {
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
        if step.share(Activity::DiskFull) >= BLOCKED_BY_DISK {
            return Some(Cause::DiskFull);
        }
        if let Some(stuck) = self.stuck(at, looping) {
            return Some(stuck);
        }
        if moves && step.catches_up && self.load(at) < GAINING_LOAD && !looping {
            return Some(Cause::Draining);
        }
        if self.lacks_threads(at) {
            return Some(Cause::TooFewThreads);
        }
        if !pressed && !looping && self.is_between_batches(at) {
            return None;
        }
        let busy = step.busy() >= MOSTLY;
        match self.behaviour(at) {
            Some(Behaviour::Merge | Behaviour::MergeRecords)
                if !busy && !self.is_on_schedule(at) =>
            {
                let ages = self.processor(at).is_some_and(has_bin_age);
                let stalled = !ages && self.graph.feeds(at).any(|it| self.queues[it].frozen);
                if stalled && self.graph.spreads_fragments(self.document, at).is_some() {
                    return Some(Cause::FragmentsApart);
                }
                // A queue that is not full is only a bin that is filling.
                return pressed.then_some(if stalled {
                    Cause::MergeStalled
                } else {
                    Cause::MergeWaits
                });
            }
            Some(Behaviour::ControlRate) if !busy && !self.is_on_schedule(at) => {
                let short = self
                    .share_of_rate(at)
                    .is_some_and(|share| share < UNDER_RATE);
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
        // A small queue fills with every batch or peak, though its reader has time to spare.
        let grows = any(&|it| self.queues[it].trend == Trend::Rising);
        let (idle, load) = (step.share(Activity::Starved), self.load(at));
        let has_time =
            (idle >= SPARE && load < BEARABLE_LOAD) || (idle >= SPARE / 10.0 && load < LEVEL_LOAD);
        if has_time && self.graph.index.is_fed(at) && !grows && !looping {
            return None;
        }
        Some(if looping {
            Cause::Retrying
        } else if let Some(shared) = self.shared_limit(at) {
            shared
        } else if self.stateless_group(at).is_some() {
            Cause::StatelessTasks
        } else if step.share(Activity::Penalized) >= MOSTLY {
            Cause::Penalized
        } else if step.share(Activity::Yielded) >= MOSTLY && self.graph.index.is_fed(at) {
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
        } else if pressed && step.share(Activity::Starved) >= IDLE_BEHIND_FULL_QUEUE {
            Cause::ShortOfRoom
        } else {
            Cause::SlowWork
        })
    }

    /// It runs, and takes or releases nothing.
    fn stuck(&self, at: usize, looping: bool) -> Option<Cause> {
        let (processor, step) = (self.processor(at)?, &self.steps[at]);
        let passes = self.throughput(at);
        if let Some(wait) = self.end().controls[at].wait {
            let others_are_due = wait.signalled > 0 || processor.workload.first_is_bad;
            let blocked = others_are_due && passes <= step.offered / 2.0;
            let keeps = processor.text(Role::WaitMode) == Some("keep");
            let unpenalized = processor.period(Role::WaitPenalty).is_none();
            if blocked && keeps && unpenalized && wait.unreleased > 0 {
                return Some(Cause::WaitBlocked);
            }
        }
        let repeats = processor.workload.failures_repeat || processor.workload.first_is_bad;
        let rolls_back = processor.rolls_back() || (repeats && !processor.on_failure().routes());
        match self.work(at).tasks {
            _ if looping && processor.spec().behaviour == Behaviour::EnforceOrder => {
                Some(Cause::AwaitsOrder)
            }
            _ if passes > 0.0 || !self.graph.index.is_fed(at) => None,
            0 => (step.busy() >= MOSTLY).then_some(Cause::Hung),
            _ => rolls_back.then_some(Cause::RollsBack),
        }
    }

    /// What it shares with others and is short of.
    fn shared_limit(&self, at: usize) -> Option<Cause> {
        let (processor, step) = (self.processor(at)?, &self.steps[at]);
        let busy = step.busy() >= MOSTLY;
        let limit = |kind| self.document.limit_of(processor, kind);
        let server_is_full = limit(LimitKind::Server).is_some_and(|(place, it)| {
            let used =
                self.end().limits[place].used_seconds - self.start().limits[place].used_seconds;
            used / self.seconds >= SATURATED * it.capacity as f64
        });
        let cores = self.document.cluster.nodes[step.node].cores as f64;
        let cores_are_full =
            || processor.workload.cpu_bound && self.busy_cores() >= SATURATED * cores;
        let every_partition_is_read = limit(LimitKind::Partitions).is_some_and(|(_, it)| {
            processor.schedule.concurrent_tasks * self.nodes_running(at) >= it.capacity
        });
        if step.share(Activity::WaitingForServer) >= WAITS || (busy && server_is_full) {
            Some(Cause::OutsideLimit)
        } else if step.share(Activity::WaitingForPool) >= WAITS {
            Some(Cause::PoolExhausted)
        } else if step.share(Activity::WaitingForCore) >= WAITS || (busy && cores_are_full()) {
            Some(Cause::TooFewCores)
        } else {
            (every_partition_is_read && !self.is_on_schedule(at)).then_some(Cause::TooFewPartitions)
        }
    }

    pub(crate) fn nodes_running(&self, at: usize) -> u64 {
        let runs = |&node: &usize| self.simulation.runs_on(at, node);
        (0..self.nodes()).filter(runs).count().max(1) as u64
    }

    pub(crate) fn stateless_group(&self, at: usize) -> Option<usize> {
        let group = &self.document.components[at].group;
        self.document.stateless_group(&self.graph.index, group)
    }

    /// A queue also rises while its reader has a batch to come, or has only just been given one.
    fn is_between_batches(&self, at: usize) -> bool {
        let step = &self.steps[at];
        let merges = matches!(
            self.behaviour(at),
            Some(Behaviour::Merge | Behaviour::MergeRecords)
        );
        let seldom = self.is_on_schedule(at) && self.work(at).tasks < TASKS_FOR_A_TREND;
        let enough = || {
            merges
                || self
                    .scheduled_rate(at)
                    .is_none_or(|rate| rate >= step.offered)
        };
        self.graph.index.is_fed(at)
            && (step.share(Activity::Starved) >= MOSTLY || (seldom && enough()))
    }

    pub(crate) fn is_on_schedule(&self, at: usize) -> bool {
        self.steps[at].share(Activity::WaitingForSchedule) > MOSTLY
    }

    /// What a throttle passes over what it allows, if the window is long enough to tell.
    pub(crate) fn share_of_rate(&self, at: usize) -> Option<f64> {
        let throttle = self.processor(at)?;
        let periods = self.seconds / throttle.period(Role::TimeDuration)?.secs();
        let (count, bytes) = throttle
            .throttle_limits()
            .filter(|_| periods >= PERIODS_FOR_A_RATE)?;
        let node = Some(self.steps[at].node);
        let passed =
            (self.end().component(at, node).total - self.start().component(at, node).total).input;
        let share = |passed: u64, limit: Option<u64>| {
            limit.map_or(0.0, |it| passed as f64 / it as f64 / periods)
        };
        Some(share(passed.count, count).max(share(passed.bytes, bytes)))
    }
}
