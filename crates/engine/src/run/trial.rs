//! A simulation that runs ahead once and is thrown away.

use headroom_flow::{Document, Time};
use headroom_sim::{History, Progress, Simulation};

#[derive(Clone)]
pub struct Trial {
    pub simulation: Simulation,
    /// Only what the trial itself has run.
    pub history: History,
}

impl From<Simulation> for Trial {
    fn from(simulation: Simulation) -> Self {
        Self {
            simulation,
            history: History::default(),
        }
    }
}

impl Trial {
    pub fn new(document: &Document) -> Self {
        Simulation::new(document).into()
    }

    /// About what [`Trial::new`] costs, in events.
    pub fn setup_cost(document: &Document) -> u64 {
        let parts = document.components.len() + document.connections.len() + 1;
        (20 * parts * document.cluster.nodes.len()) as u64
    }

    /// Runs toward `until`, and takes the events that it spent off `budget`.
    pub fn advance(&mut self, until: Time, budget: &mut u64) -> Progress {
        spend(&mut self.simulation, &mut self.history, until, budget)
    }
}

pub(super) fn spend(
    simulation: &mut Simulation,
    history: &mut History,
    until: Time,
    budget: &mut u64,
) -> Progress {
    let before = simulation.events();
    let progress = simulation.advance(until, *budget, history);
    *budget = budget.saturating_sub(simulation.events() - before);
    progress
}
