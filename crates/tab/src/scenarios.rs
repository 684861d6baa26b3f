//! The scenarios that the site has.

use headroom_text::Lang;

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

    pub fn title(&self, lang: Lang) -> String {
        lang.text(&format!("scenario-{}", self.name))
    }

    /// What it shows, in a sentence or two.
    pub fn about(&self, lang: Lang) -> String {
        lang.text(&format!("scenario-{}-about", self.name))
    }
}

/// One of those in `public/scenarios`.
pub fn find(name: &str) -> Option<&'static Scenario> {
    SCENARIOS.iter().find(|it| it.name == name)
}

/// The folder of `public/` that has a scenario. Those of the article are in no menu.
pub fn folder(name: &str) -> &'static str {
    match name.starts_with("explained-") {
        true => "figures",
        false => "scenarios",
    }
}
