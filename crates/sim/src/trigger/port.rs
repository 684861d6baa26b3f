//! Funnels, local ports, and the gates of groups (`StandardFunnel`, `LocalPort`, `StandardDataValve`).

use headroom_flow::{Concurrency, Kind};

use crate::{
    Activity, Time,
    plan::Plan,
    session::Session,
    sleep::Idle,
    world::{Site, World},
};

/// What an input port admits at a time in `SINGLE_BATCH_PER_NODE`.
const ADMITTED_BATCH: u64 = 10_000;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct GateState {
    /// An input port is moving data in, and has not committed.
    claimed: bool,
    /// A batch is on its way in.
    open: bool,
}

impl World {
    fn holds_data(&self, site: Site, connection: usize) -> bool {
        self.queues[site.queue(connection)].size.count > 0
    }

    pub(super) fn gate_holds(&self, site: Site, kind: Kind, group: usize) -> Option<Idle> {
        let gate = &site.plan.gates[group];
        let state = self.nodes[site.node].gates[group];
        let mut occupied = gate
            .inside
            .iter()
            .filter(|(connection, _)| self.holds_data(site, *connection));
        let shut = match kind {
            Kind::InputPort => state.claimed || (!state.open && occupied.next().is_some()),
            Kind::OutputPort => gate.batch_output && occupied.any(|(_, leaves)| !leaves),
            _ => false,
        };
        shut.then(|| Idle::bored((Activity::Gated, Time::NEVER)))
    }

    pub(super) fn hand_over(
        &mut self,
        site: Site,
        session: &mut Session,
        kind: Kind,
        group: usize,
    ) {
        let concurrency = site.plan.gates[group].concurrency;
        if kind != Kind::InputPort || concurrency == Concurrency::Unbounded {
            return self.pass_on(site, session, site.component.batch_size);
        }
        let open = concurrency == Concurrency::SingleBatch;
        self.nodes[site.node].gates[group] = GateState {
            claimed: true,
            open,
        };
        session.claim = Some(group);
        self.pass_on(site, session, if open { ADMITTED_BATCH } else { 1 });
    }

    /// A batch goes on coming in until nothing waits before any input port.
    pub fn release_gate(&mut self, site: Site, group: usize) {
        let more = site.plan.gates[group]
            .entries
            .iter()
            .any(|&connection| self.holds_data(site, connection));
        let state = &mut self.nodes[site.node].gates[group];
        *state = GateState {
            claimed: false,
            open: state.open && more,
        };
        self.wake_ports(site.plan, site.node, group);
    }

    pub fn wake_ports(&mut self, plan: &Plan, node: usize, group: usize) {
        for &port in &plan.gates[group].ports {
            self.wake_sleepers(plan, plan.unit(node, port));
        }
    }
}
