//! Opening the site's scenarios.

use headroom_flow::fields::Name;
use headroom_tab::scenarios::{self, Scenario};
use leptos::prelude::*;

use super::{App, lang};
use crate::{host, t};

impl App {
    /// The bundled scenario that is open, until it is edited.
    pub fn untouched_scenario(self) -> Option<&'static Scenario> {
        (self.scenario.get()).filter(|_| !self.history.read().can_undo())
    }

    /// Opens a scenario of the site at its own speed, and says whether it could. If not, the user is told.
    pub async fn open_scenario(self, name: &str) -> bool {
        let document = host::bundled(scenarios::folder(name), name).await;
        let missing = |_: &str| t!("scenario-missing", name = name);
        let Ok(mut document) = document.inspect_err(|it| self.report(it, &missing)) else {
            return false;
        };
        let scenario = scenarios::find(name);
        if let Some(scenario) = scenario {
            let root = document.root().id.clone();
            document
                .set(&root, &Name::Name.key(), &scenario.title(lang()))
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
