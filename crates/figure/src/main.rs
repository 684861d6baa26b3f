//! The figures' WASM module: a [`Figure`] for each element, as `public/figure/live.js` calls it.

use std::collections::BTreeMap;

use headroom_figure::{Figure, Options, View};
use headroom_flow::Time;
use headroom_surface::Surface;
use headroom_text::{Catalogue, Lang, tr};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

fn main() {
    for catalogue in Catalogue::OF_FIGURES {
        catalogue.install();
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has no maps")
}

/// A message of the catalogues, which may have the argument `name`.
#[wasm_bindgen]
pub fn say(lang: &str, key: &str, name: &str) -> String {
    tr!(Lang::from_code(lang).unwrap_or_default(), key, name = name)
}

#[wasm_bindgen]
pub struct Core {
    figure: Figure,
    surfaces: Vec<(View, Surface)>,
}

#[wasm_bindgen]
impl Core {
    /// `attributes` is a JSON object of texts. The rest is as for [`Figure::open`].
    #[wasm_bindgen(constructor)]
    pub fn new(attributes: &str, source: &str, is_link: bool, calm: bool) -> Result<Self, JsError> {
        let attributes: BTreeMap<String, String> = serde_json::from_str(attributes)?;
        let options = Options::read(&|name| attributes.get(name).cloned());
        let figure = options.and_then(|it| Figure::open(it, source, is_link, calm));
        Ok(Self {
            figure: thrown(figure)?,
            surfaces: Vec::new(),
        })
    }

    pub fn lang(&self) -> String {
        self.figure.lang().code().into()
    }

    /// Their names, with spaces between.
    pub fn views(&self) -> String {
        Vec::from_iter(self.figure.views().iter().map(|it| it.name())).join(" ")
    }

    /// Gives the view at that place its canvas.
    pub fn attach(&mut self, at: usize, canvas: HtmlCanvasElement) {
        let view = self.figure.views()[at];
        self.surfaces
            .extend(Surface::new(canvas).map(|it| (view, it)));
    }

    pub fn resize(&mut self, at: usize, width: f64) -> f64 {
        self.figure.resize(self.figure.views()[at], width)
    }

    pub fn paint(&mut self, density: f64, dark: bool) {
        for (view, surface) in &mut self.surfaces {
            (self.figure).paint(*view, dark, &mut |it, camera| {
                surface.show(it, camera, density)
            });
        }
    }

    pub fn controls(&self) -> String {
        json(&self.figure.controls())
    }

    pub fn report(&self, chart_width: f64, dark: bool) -> String {
        json(&self.figure.report(chart_width, dark))
    }

    pub fn tick(&mut self, wall: f64, calm: bool) {
        self.figure.tick(wall, calm);
    }

    pub fn work(&mut self) -> bool {
        self.figure.work()
    }

    pub fn playing(&self) -> bool {
        self.figure.is_playing()
    }

    pub fn play(&mut self) {
        self.figure.play();
    }

    pub fn pause(&mut self) {
        self.figure.pause();
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, speed: f64) -> Result<(), JsError> {
        need(speed > 0.0, "setSpeed takes a number above 0, or Infinity")?;
        self.figure.set_speed(speed);
        Ok(())
    }

    pub fn seek(&mut self, millis: f64) -> Result<(), JsError> {
        need(
            (0.0..f64::INFINITY).contains(&millis),
            "seek takes milliseconds from 0",
        )?;
        self.figure
            .seek(Time::from_nanos((millis * 1e6).round() as u64));
        Ok(())
    }

    pub fn set(&mut self, id: &str, field: &str, text: &str) -> Result<(), JsError> {
        thrown(self.figure.set(id, field, text))
    }

    pub fn act(&mut self, id: &str, action: &str) -> Result<(), JsError> {
        thrown(self.figure.act(id, action))
    }

    pub fn select(&mut self, id: Option<String>) -> Result<(), JsError> {
        thrown(self.figure.select(id.as_deref()))
    }

    pub fn reset(&mut self) {
        self.figure.reset();
    }

    pub fn status(&self) -> String {
        self.figure.status()
    }

    pub fn statistics(&self, id: &str) -> Result<String, JsError> {
        thrown(self.figure.statistics(id))
    }
}

fn need(holds: bool, expected: &str) -> Result<(), JsError> {
    holds.then_some(()).ok_or_else(|| JsError::new(expected))
}

fn thrown<T>(result: Result<T, String>) -> Result<T, JsError> {
    result.map_err(|message| JsError::new(&message))
}
