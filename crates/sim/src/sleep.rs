//! Idle tasks cost nothing. NiFi would poll; ours sleep until something changes, and then wake at the
//! moment of NiFi's next poll. The triggers that would have found nothing are worked out, not run.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{
    Activity, Time, Work,
    agenda::{Kind, Rank},
    meter::window_start,
    plan::Plan,
    scheduler::next_firing,
    world::{Phase, Site, World},
};

/// From one empty trigger to the next at `0 sec`, and the part of that which counts as task time.
const SPIN_PERIOD: u64 = 18_000;
const SPIN_TIME: u64 = 5_000;

/// How NiFi goes on when there is nothing to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Poll {
    /// A check failed. Nothing is triggered, and the bored yield takes the place of the Run Schedule.
    Bored,
    /// The trigger finds nothing and returns.
    Spin,
    /// The trigger waits briefly for data from outside.
    Listen,
    /// The trigger finds nothing and yields.
    Yield,
}

#[derive(Clone, Copy)]
pub(crate) struct Idle {
    pub poll: Poll,
    pub activity: Activity,
    /// When it ends, if nothing else ends it.
    pub until: Time,
}

impl Idle {
    pub fn new(poll: Poll, (activity, until): (Activity, Time)) -> Self {
        Self {
            poll,
            activity,
            until,
        }
    }

    pub fn bored(why: (Activity, Time)) -> Self {
        Self::new(Poll::Bored, why)
    }
}

/// The polls at `anchor` plus each multiple of `period`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Polling {
    anchor: Time,
    period: u64,
    poll: Poll,
}

impl Polling {
    /// The empty triggers after the anchor, from `from` to `to` inclusive.
    pub fn spins(&self, from: Time, to: Time) -> u64 {
        let by = |time: Time| time.since(self.anchor) / self.period;
        if self.poll == Poll::Bored {
            0
        } else {
            by(to).saturating_sub(by(from - 1))
        }
    }
}

pub(crate) fn spin_work(tasks: u64) -> Work {
    Work {
        tasks,
        task_nanos: tasks.wrapping_mul(SPIN_TIME),
        ..Work::default()
    }
}

/// Empty triggers that span seconds, and so cannot be booked in the second in which they end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spins {
    pub total: u64,
    /// Each polling with the time of its last poll.
    pollings: VecDeque<(Polling, Time)>,
}

impl Spins {
    pub fn since(&self, from: Time) -> u64 {
        self.pollings
            .iter()
            .map(|(polling, last)| polling.spins(from, *last))
            .sum()
    }
}

impl World {
    #[inline(never)]
    pub fn idle(&mut self, site: Site, task: usize, idle: Idle) {
        let (now, component) = (self.now, site.component);
        if idle.activity == Activity::Held {
            self.note_hold(site);
        }
        if idle.poll != Poll::Bored {
            self.book(site.unit, &spin_work(1));
        }
        if idle.poll == Poll::Yield {
            self.yield_for(site, component.yield_duration, Some(idle.activity));
        }

        let spin = component.period.saturating_add(SPIN_PERIOD);
        let period = match idle.poll {
            Poll::Bored if site.plan.bored_yield == 0 => component.period,
            Poll::Bored => site.plan.bored_yield,
            Poll::Spin => spin,
            Poll::Listen => spin.max(site.plan.bored_yield),
            Poll::Yield => spin.max(component.yield_duration),
        };
        // Tasks that yield for each other, and empty CRON triggers, have no fixed period to sleep on.
        let unit = &mut self.units[site.unit];
        let uneven = match &component.cron {
            Some(_) => idle.poll != Poll::Bored,
            None => idle.poll == Poll::Yield && component.tasks > 1,
        };
        if uneven || !site.plan.fast_paths || task >= unit.timers {
            let firing = component
                .cron
                .as_ref()
                .map(|cron| next_firing(site.plan, cron, now));
            return self.set_timer(site, task, firing.unwrap_or(now + period), idle.activity);
        }

        let polling = Polling {
            anchor: now,
            period,
            poll: idle.poll,
        };
        unit.tasks[task].enter(now, Phase::Asleep(polling), idle.activity);
        unit.sleepers += 1;
        unit.spinners += u32::from(idle.poll != Poll::Bored);
        unit.held = idle.poll == Poll::Bored && idle.activity == Activity::Held;
        if idle.until < unit.alarm {
            unit.alarm = idle.until;
            self.agenda
                .add(idle.until.max(now), Rank::new(Kind::Alarm, site.unit, 0));
        }
    }

    fn note_hold(&mut self, site: Site) {
        let is_full = |connection: &&usize| self.queues[site.queue(**connection)].full;
        if let Some(&connection) = site
            .component
            .outputs
            .iter()
            .chain(&site.component.self_loops)
            .find(is_full)
        {
            self.units[site.unit].last_hold = Some((connection, self.now));
        }
    }

    pub fn sound_alarm(&mut self, plan: &Plan, unit: usize) {
        if self.units[unit].alarm <= self.now {
            self.units[unit].alarm = Time::NEVER;
            self.wake_sleepers(plan, unit);
        }
    }

    /// Something has changed that a unit's checks depend on.
    #[inline(always)]
    pub fn wake_sleepers(&mut self, plan: &Plan, unit: usize) {
        if self.units[unit].sleepers > 0 {
            self.end_sleep(self.site(plan, unit));
        }
    }

    #[inline(never)]
    fn end_sleep(&mut self, site: Site) {
        let now = self.now;
        let unit = &mut self.units[site.unit];
        if unit.held
            && let Some((_, seen)) = &mut unit.last_hold
        {
            *seen = now;
        }
        (unit.sleepers, unit.spinners, unit.held) = (0, 0, false);

        for task in 0..unit.tasks.len() {
            let Phase::Asleep(polling) = self.units[site.unit].tasks[task].phase else {
                continue;
            };
            // A poll at this very instant has happened only if its turn has passed.
            let rank = Rank::new(Kind::Wake, site.unit, task);
            let polled = if rank > self.rank {
                (now - 1).max(polling.anchor)
            } else {
                now
            };
            let last = polled - (polled - polling.anchor) % polling.period;
            let due = match &site.component.cron {
                None => last + polling.period,
                Some(cron) => next_firing(site.plan, cron, polled),
            };
            if polling.poll != Poll::Bored && last > polling.anchor {
                self.settle_spins(site, polling, last);
            }
            self.units[site.unit].tasks[task].phase = Phase::Due(due);
            self.agenda.add(due, rank);
        }
    }

    fn settle_spins(&mut self, site: Site, polling: Polling, last: Time) {
        let unit = &mut self.units[site.unit];
        if polling.poll == Poll::Yield {
            unit.yield_until = unit.yield_until.max(last + site.component.yield_duration);
        }
        let count = polling.spins(Time::ZERO, last);
        if (polling.anchor + polling.period).whole_secs() == self.now.whole_secs() {
            self.book(site.unit, &spin_work(count));
            return;
        }
        unit.spins.total += count;
        unit.spins.pollings.push_back((polling, last));
        let from = window_start(self.now);
        while unit
            .spins
            .pollings
            .pop_front_if(|(_, last)| *last < from)
            .is_some()
        {}
    }

    #[inline(always)]
    pub fn book(&mut self, unit: usize, work: &Work) -> &mut Work {
        if !self.units[unit].meter.touched {
            self.note_work(unit);
        }
        let counted = &mut self.units[unit].meter.counted;
        *counted += *work;
        counted
    }
}
