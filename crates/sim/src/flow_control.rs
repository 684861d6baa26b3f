//! What merges, Wait, EnforceOrder and stateless groups hold and have done, and why.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::{
    Simulation,
    plan::{Behaviour, Wait},
    world::Site,
};

/// Of the FlowFiles queued for a Wait, this many at most are checked for their signal.
const MAX_CHECKED: usize = 100_000;

/// Why a bin was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinReason {
    /// It reached a maximum, or had all its fragments.
    Full,
    /// It met its minimums, and nothing new came.
    Minimum,
    /// Max Bin Age, or the Timeout of a join.
    Age,
    /// It was the oldest when there were more than Maximum Number of Bins.
    Evicted,
}

impl BinReason {
    pub const ALL: [Self; 4] = [Self::Full, Self::Minimum, Self::Age, Self::Evicted];

    /// A stable word.
    pub fn code(self) -> &'static str {
        ["full", "minimum", "age", "evicted"][self as usize]
    }
}

macro_rules! counters {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: u64,)*
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                $(self.$field = self.$field.saturating_add(other.$field);)*
            }
        }
    )*};
}

counters! {
    /// The bins that were closed for one reason, over the whole run.
    ClosedBins {
        bins,
        flowfiles,
        /// Bins that lacked a fragment and went to `failure`. In a join they lacked their pair, and
        /// went to `timeout`, or back to their queue if they were evicted.
        unfinished,
    }

    /// The FlowFiles of a Wait.
    WaitStatus {
        /// Queued now, and looked at before.
        holding,
        /// Queued now, although their signal has come. Many mean that the head of the queue blocks them.
        signalled,
        /// Over the whole run.
        released,
        expired,
        /// How often one was looked at and had to go on waiting.
        unreleased,
    }

    /// Where EnforceOrder has sent FlowFiles over the whole run.
    OrderStatus {
        in_order,
        /// Each gave up a missing number after the Wait Timeout.
        overtook,
        /// They came after their turn had been given up.
        skipped,
        /// The same FlowFile counts each time.
        sent_to_wait,
    }

    /// The transactions of a stateless group, over the whole run.
    TransactionStatus {
        committed,
        timed_out,
        /// A processor threw an exception.
        failed,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BinStatus {
    /// The bins that are open now, and the FlowFiles in them.
    pub open: u64,
    pub flowfiles: u64,
    /// For each of [`BinReason::ALL`].
    pub closed: [ClosedBins; BinReason::ALL.len()],
}

/// Each part is there only for a component that it applies to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FlowControl {
    pub bins: Option<BinStatus>,
    pub wait: Option<WaitStatus>,
    pub order: Option<OrderStatus>,
    /// The stateless group that runs it, and that group's transactions.
    pub stateless: Option<(usize, TransactionStatus)>,
}

impl Simulation {
    /// For one node, or summed over all. It reads the component's queues, so it is not for every frame.
    pub fn flow_control(&self, index: usize, node: Option<usize>) -> FlowControl {
        let mut status = FlowControl::default();
        for node in self.nodes(node) {
            let site = self.world.site(&self.plan, self.plan.unit(node, index));
            let state = &self.world.units[site.unit].state;
            match &site.component.behaviour {
                Behaviour::Merge(_) => {
                    let sum = status.bins.get_or_insert_default();
                    if let Some(merge) = &state.merge {
                        sum.open += merge.bins.len() as u64;
                        sum.flowfiles += merge.bins.batches().map(|it| it.1.count).sum::<u64>();
                        sum.closed
                            .iter_mut()
                            .zip(merge.closed)
                            .for_each(|(sum, it)| *sum += it);
                    }
                }
                Behaviour::Wait(wait) => {
                    *status.wait.get_or_insert_default() += self.wait_status(site, wait)
                }
                Behaviour::EnforceOrder(_) => {
                    *status.order.get_or_insert_default() +=
                        state.order.as_ref().map(|it| it.status).unwrap_or_default();
                }
                _ => {}
            }
            if let Some(runner) = site.component.runner
                && let Behaviour::Stateless(group) = &self.plan.components[runner].behaviour
            {
                let state = &self.world.units[self.plan.unit(node, runner)]
                    .state
                    .stateless;
                let (_, sum) = status
                    .stateless
                    .get_or_insert((group.group, TransactionStatus::default()));
                *sum += state.as_ref().map(|it| it.status).unwrap_or_default();
            }
        }
        status
    }

    fn wait_status(&self, site: Site, wait: &Wait) -> WaitStatus {
        let mut status = self.world.units[site.unit]
            .state
            .wait
            .as_ref()
            .map(|it| it.status)
            .unwrap_or_default();
        let inputs = site.component.inputs.iter();
        let queues = inputs.map(|&it| &self.world.queues[site.queue(it)].waiting);
        status.holding = queues.clone().map(|it| it.seen_waiting()).sum();
        if let Some(signals) = wait.signal.map(|it| &self.world.signals[it]) {
            let checked = queues
                .flat_map(|it| it.iter())
                .flat_map(|it| it.by_value(wait.identifier))
                .take(MAX_CHECKED);
            let signalled = checked
                .filter(|it| signals.has_come(it.value_of(wait.identifier), wait.target_for(it)));
            status.signalled = signalled.map(|it| it.count).sum();
        }
        status
    }
}
