//! What an embed shows and how, and the snippets that say so.

use headroom_flow::{Period, link::Link};
use headroom_scene::escape;
use leptos::prelude::*;

use crate::{
    app::app,
    host::{Panel, bundled},
    keep::handout,
    lesson,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The folder that Headroom is served from.
    site: String,
    pub title: String,
    /// A link's fragment. It is empty for a scenario or lesson that the site has.
    pub link: String,
    /// An empty value is left out.
    options: Vec<(&'static str, String)>,
    pub panels: Vec<Panel>,
    pub height: u32,
    /// A figure, in place of the whole simulator.
    pub is_figure: bool,
}

/// There is none for a page that is itself an exported file.
pub fn site() -> Option<String> {
    let location = window().location();
    let exported = document().document_element()?.has_attribute("data-options");
    if exported || !location.protocol().ok()?.starts_with("http") {
        return None;
    }
    let page = web_sys::Url::new_with_base(".", &location.href().ok()?).ok()?;
    Some(format!("{}{}", page.origin(), page.pathname()))
}

pub fn speed_option(speed: f64) -> String {
    match speed.is_finite() {
        true => speed.to_string(),
        false => "max".into(),
    }
}

/// The name of the open lesson, if the site has it exactly so. An edited copy may keep the id.
pub async fn course_lesson() -> Option<String> {
    let name = untrack(lesson::name)?;
    let open = app().document.read_untracked().unattempted();
    (bundled("lessons", &name).await.ok()? == open).then_some(name)
}

impl Recipe {
    pub fn of_open_flow(site: String) -> Self {
        let app = app();
        untrack(|| {
            let document = app.document.get();
            let scenario = app
                .untouched_scenario()
                .map(|it| ("scenario", it.name.into()));
            let link = match scenario {
                Some(_) => String::new(),
                None => Link::new(handout::copy(&document, false), Period::ZERO).fragment(),
            };

            let mut recipe = Recipe {
                site,
                title: app.title(),
                link,
                options: scenario.into_iter().collect(),
                panels: Panel::ALL.to_vec(),
                height: 560,
                is_figure: false,
            };
            // A lesson sets the clock going itself.
            if document.lesson.is_none() {
                recipe.set("autoplay", "1");
            }
            recipe.set("speed", &speed_option(app.speed.get()));
            recipe.toggle(Panel::Header);
            recipe
        })
    }

    /// The same flow as a figure, of the queue that is selected.
    pub fn figure(&self) -> Self {
        let document = app().document.get_untracked();
        let mut figure = Self {
            options: Vec::new(),
            is_figure: true,
            ..self.clone()
        };
        for name in ["scenario", "speed"] {
            figure.set(name, self.get(name));
        }
        figure.set("view", "pipes");
        let queue = untrack(|| app().selected()).filter(|it| document.connection(it).is_some());
        queue.inspect(|id| figure.set("of", id.as_str()));
        figure
    }

    /// Whether an option that is a list of words has this one.
    pub fn lists(&self, name: &str, word: &str) -> bool {
        self.get(name).split(' ').any(|it| it == word)
    }

    pub fn toggle_word(&mut self, name: &'static str, word: &str) {
        let mut words: Vec<_> = self.get(name).split_whitespace().collect();
        words.retain(|it| *it != word);
        words.extend((!self.lists(name, word)).then_some(word));
        self.set(name, &words.join(" "));
    }

    pub fn get(&self, name: &str) -> &str {
        let found = self.options.iter().find(|(it, _)| *it == name);
        found.map_or("", |(_, value)| value)
    }

    pub fn set(&mut self, name: &'static str, value: &str) {
        self.options.retain(|(it, _)| *it != name);
        if !value.is_empty() {
            self.options.push((name, value.into()));
        }
    }

    pub fn toggle(&mut self, panel: Panel) {
        let shown = |it: &Panel| self.panels.contains(it) != (*it == panel);
        self.panels = Panel::ALL.into_iter().filter(shown).collect();
        let names: Vec<_> = self.panels.iter().map(|it| it.name()).collect();
        match names.len() {
            0 => self.set("panels", "none"),
            all if all == Panel::ALL.len() => self.set("panels", ""),
            _ => self.set("panels", &names.join(",")),
        }
    }

    pub fn query(&self) -> String {
        // A list of panels stays readable.
        let encoded = |value| String::from(js_sys::encode_uri_component(value)).replace("%2C", ",");
        let pairs = (self.options.iter()).map(|(name, value)| format!("{name}={}", encoded(value)));
        pairs.collect::<Vec<_>>().join("&")
    }

    pub fn address(&self) -> String {
        let mark = if self.link.is_empty() { "" } else { "#" };
        let page = if self.is_figure { "figure.html" } else { "" };
        format!("{}{page}?{}{mark}{}", self.site, self.query(), self.link)
    }

    pub fn iframe(&self) -> String {
        format!(
            r#"<iframe src="{}" title="{}" width="100%" height="{}" style="border: 0" loading="lazy" allow="fullscreen; clipboard-write"></iframe>"#,
            escape(&self.address()),
            escape(&self.title),
            self.height,
        )
    }

    pub fn element(&self) -> String {
        let mut attributes = format!(r#" title="{}""#, escape(&self.title));
        let tag = match self.is_figure {
            true => "headroom-figure",
            false => {
                attributes += &format!(r#" style="height: {}px""#, self.height);
                "headroom-sim"
            }
        };
        for (name, value) in &self.options {
            attributes += &format!(r#" {name}="{}""#, escape(value));
        }
        if !self.link.is_empty() {
            attributes += &format!(r#" link="{}""#, self.link);
        }
        let site = escape(&self.site);
        format!("<script src=\"{site}headroom-sim.js\"></script>\n<{tag}{attributes}></{tag}>")
    }

    pub fn jupyter(&self) -> String {
        let (address, height) = (self.address(), self.height);
        format!(
            "from IPython.display import IFrame\nIFrame(\"{address}\", width=\"100%\", height={height})"
        )
    }
}
