//! The options that a page's URL carries. `docs/embedding.md` lists them.

use std::{sync::OnceLock, time::Duration};

use headroom_tab::options::{flag, speed};
use headroom_text::Lang;
use leptos::prelude::{document, window};
use web_sys::UrlSearchParams;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

/// A part of the page around the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Header,
    Controls,
    Timeline,
    Inspector,
}

impl Panel {
    pub const ALL: [Panel; 4] = [
        Panel::Header,
        Panel::Controls,
        Panel::Timeline,
        Panel::Inspector,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Panel::Header => "header",
            Panel::Controls => "controls",
            Panel::Timeline => "timeline",
            Panel::Inspector => "inspector",
        }
    }
}

/// The options that set the page up for something other than a first visit. `loader.js` has the same.
const STAGING: [&str; 11] = [
    "scenario",
    "lesson",
    "view",
    "wait",
    "autoplay",
    "speed",
    "start",
    "panels",
    "locked",
    "embed",
    "projector",
];

/// `None` leaves the choice to the visitor, the system or the scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The name of a file in `public/scenarios`, without its extension.
    pub scenario: Option<String>,
    /// The name of a lesson in `public/lessons`.
    pub lesson: Option<String>,
    /// Which lesson of a SCORM package is launched, from 0. The address counts from 1.
    pub item: usize,
    pub lang: Option<Lang>,
    pub theme: Option<Theme>,
    pub autoplay: Option<bool>,
    /// Simulated seconds a second. Infinite for as fast as possible.
    pub speed: Option<f64>,
    /// Where the playhead starts.
    pub start: Option<Duration>,
    pub panels: Vec<Panel>,
    /// The flow can be watched and inspected, but not changed.
    pub locked: bool,
    /// The page lives inside another: it leaves scrolling, focus and storage alone.
    pub embed: bool,
    pub projector: bool,
    /// Flows open in the pipes view, and not in NiFi's.
    pub pipes: bool,
    /// The page around the frame will send the flow, so the visit opens none.
    pub waits: bool,
    /// The address asks for no more than a language and a theme.
    pub is_bare: bool,
}

impl Options {
    pub fn shows(&self, panel: Panel) -> bool {
        self.panels.contains(&panel)
    }

    fn read(query: &UrlSearchParams, framed: bool) -> Self {
        let get = |name| query.get(name).map(|it| it.trim().to_ascii_lowercase());
        let flag = |name, default| get(name).map_or(default, |it| flag(&it));
        let is_name = |name: &String| {
            !name.is_empty() && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-')
        };
        let listed = |panel: &Panel| {
            get("panels").is_none_or(|list| list.split([',', ' ']).any(|it| it == panel.name()))
        };

        Options {
            scenario: get("scenario").filter(is_name),
            lesson: get("lesson").filter(is_name),
            item: (get("item").and_then(|it| it.parse::<usize>().ok()?.checked_sub(1)))
                .unwrap_or(0),
            lang: get("lang").and_then(|tag| Lang::from_code(&tag)),
            theme: match get("theme").as_deref() {
                Some("light") => Some(Theme::Light),
                Some("dark") => Some(Theme::Dark),
                _ => None,
            },
            autoplay: query.has("autoplay").then(|| flag("autoplay", true)),
            speed: get("speed").and_then(|it| speed(&it)),
            start: get("start").and_then(|it| Duration::try_from_secs_f64(it.parse().ok()?).ok()),
            panels: Panel::ALL.into_iter().filter(listed).collect(),
            // The LMS takes any result for that of the package's lesson, so no other may be opened.
            locked: scorm().as_deref() == Some("lesson") || flag("locked", false),
            // No URL turns this off: a page around a frame could then read the visitor's saved work.
            // Learners may share a browser, so in a window of its own a SCORM package is one too.
            embed: framed || scorm().is_some() || flag("embed", false),
            projector: flag("projector", false),
            pipes: get("view").as_deref() == Some("pipes"),
            waits: query.has("wait"),
            is_bare: !framed && !STAGING.iter().any(|name| query.has(name)),
        }
    }
}

/// This page's options.
pub fn options() -> &'static Options {
    static OPTIONS: OnceLock<Options> = OnceLock::new();
    OPTIONS.get_or_init(|| {
        // An exported file holds its options in the page. The URL's come first, and so win.
        let built_in = built_in("data-options").unwrap_or_default();
        let search = window().location().search().unwrap_or_default();
        let query = UrlSearchParams::new_with_str(&format!("{search}&{built_in}"))
            .expect("any text is a query");
        let framed = window().parent().ok().flatten() != Some(window());
        Options::read(&query, framed)
    })
}

/// What follows the `#` of the page's address, or else the link that an exported file holds.
pub fn fragment() -> String {
    let hash = window().location().hash().unwrap_or_default();
    match hash.strip_prefix('#').filter(|_| scorm().is_none()) {
        Some(fragment) => fragment.to_owned(),
        None => built_in("data-link").unwrap_or_default(),
    }
}

/// The last [`Event::Progress`](super::Event::Progress), if an LMS has kept it.
pub fn saved_progress() -> Option<String> {
    built_in("data-progress")
}

/// What a SCORM package holds: `lesson` or `flow`.
fn scorm() -> Option<String> {
    built_in("data-scorm")
}

/// Whether this is a SCORM package, and if so, whether its LMS took what it was last told.
pub fn lms_listens() -> Option<bool> {
    scorm()?;
    Some(
        !document()
            .document_element()?
            .has_attribute("data-unreported"),
    )
}

fn built_in(attribute: &str) -> Option<String> {
    let value = document().document_element()?.get_attribute(attribute);
    value.filter(|value| !value.is_empty())
}
