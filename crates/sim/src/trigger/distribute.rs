//! DistributeLoad.

use crate::{
    Activity, Time,
    plan::Distribution,
    sleep::{Idle, Poll},
    world::{Site, World},
};

impl World {
    /// Round robin needs every output free, although NiFi triggers it while any one is.
    pub(super) fn distribution_idles(
        &self,
        site: Site,
        strategy: Distribution,
        rotation: &[usize],
    ) -> Option<Idle> {
        let mut free = rotation
            .iter()
            .map(|&relationship| self.is_available(site, relationship, true));
        let stuck = match strategy {
            Distribution::RoundRobin => !free.all(|free| free),
            _ => !free.any(|free| free),
        };
        stuck.then(|| Idle::new(Poll::Yield, (Activity::Held, Time::NEVER)))
    }

    /// The relationship for the next FlowFile.
    pub(super) fn distribute(
        &mut self,
        site: Site,
        strategy: Distribution,
        rotation: &[usize],
    ) -> usize {
        let turn = match strategy {
            Distribution::Overflow => 0,
            _ => self.units[site.unit].state.counter as usize,
        };
        let mut places = (turn..turn + rotation.len()).map(|place| place % rotation.len());
        let place = places
            .find(|&place| self.is_available(site, rotation[place], true))
            .unwrap_or(0);
        self.units[site.unit].state.counter = place as u64 + 1;
        rotation[place]
    }
}
