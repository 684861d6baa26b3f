//! The scenarios in `public/scenarios`.

use headroom_flow::fields::Name;
use leptos::prelude::*;

use super::App;
use crate::{host, t};

#[derive(Debug, PartialEq)]
pub struct Scenario {
    /// Its file, without the extension.
    pub name: &'static str,
    /// At this speed its story takes under a minute.
    pub speed: f64,
}

/// The first is what a first visit sees.
pub static SCENARIOS: &[Scenario] = &[
    Scenario::new("slow-database", 60.0),
    Scenario::new("locked-loop", 30.0),
    Scenario::new("starved-merge", 30.0),
    Scenario::new("slow-node", 60.0),
    Scenario::new("lag-and-loss", 30.0),
    Scenario::new("throttle", 30.0),
];

impl Scenario {
    const fn new(name: &'static str, speed: f64) -> Self {
        Self { name, speed }
    }

    pub fn title(&self) -> String {
        t!(&format!("scenario-{}", self.name))
    }

    /// What it shows, in a sentence or two.
    pub fn about(&self) -> String {
        t!(&format!("scenario-{}-about", self.name))
    }
}

impl App {
    /// The bundled scenario that is open, until it is edited.
    pub fn untouched_scenario(self) -> Option<&'static Scenario> {
        (self.scenario.get()).filter(|_| !self.history.read().can_undo())
    }

    /// Opens a scenario of the site at its own speed, and says whether it could. If not, the user is told.
    pub async fn open_scenario(self, name: &str) -> bool {
        let document = host::bundled("scenarios", name).await;
        let missing = |_: &str| t!("scenario-missing", name = name);
        let Ok(mut document) = document.inspect_err(|it| self.report(it, &missing)) else {
            return false;
        };
        let scenario = SCENARIOS.iter().find(|it| it.name == name);
        if let Some(scenario) = scenario {
            let root = document.root().id.clone();
            document
                .set(&root, &Name::Name.key(), &scenario.title())
                .ok();
            self.speed.set(scenario.speed);
        }
        let pipes = self.pipes.get_untracked();
        self.open(document);
        self.pipes.set(pipes);
        self.scenario.set(scenario);
        true
    }
}
