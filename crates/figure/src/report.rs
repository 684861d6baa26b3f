//! All that a figure shows as text or as elements, at one moment.

use std::time::Duration;

use headroom_engine::protocol::View as Wanted;
use headroom_flow::Id;
use headroom_scene::{Connection, Picture, Rect, Theme, Zone};
use headroom_text::tr;
use serde::Serialize;

use crate::{Figure, stage::Stage};

/// A chart's type is made for a side panel, and is enlarged so much for an article.
const CHART_ZOOM: f64 = 1.12;
/// A picture of more things than this has elements for the first of them.
const MOST_ITEMS: usize = 60;

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub millis: u64,
    pub clock: String,
    /// How much of the way to `until` is played.
    pub progress: Option<f64>,
    pub playing: bool,
    /// For each picture, what is in it.
    pub items: Vec<Vec<Item>>,
    /// The tooltip of the selection or, without one, what the chart's model says. It is in parts,
    /// and the first line of each is its heading.
    pub pinned: Vec<Vec<String>>,
    /// As SVG, and in words.
    pub chart: Option<[String; 2]>,
    /// The id and the name of each full connection.
    pub full: Vec<[String; 2]>,
    pub notice: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Item {
    /// Only a connection has one, as only that has a forecast to pin.
    pub id: Option<String>,
    pub selected: bool,
    /// Left, top, width and height, in pixels.
    pub place: [f64; 4],
    pub label: String,
    pub tip: Vec<Vec<String>>,
}

impl Figure {
    pub fn report(&self, chart_width: f64, dark: bool) -> Report {
        let (lang, now) = (self.lang(), self.run.now());
        let items: Vec<_> = self.stages.iter().map(|it| self.items(it)).collect();
        let selected = items
            .iter()
            .flatten()
            .find(|it| it.selected && it.id.is_some());
        let verdict = self.plot.iter().map(|it| it.verdict(lang, &self.run));
        let pinned = match selected {
            Some(item) => item.tip.clone(),
            None => verdict.filter(|it| !it.is_empty()).collect(),
        };
        let named = |at: usize| {
            let id = &self.run.document().connections[at].id;
            [id.to_string(), self.names.of(id)]
        };
        let full = match self.stages.first() {
            Some(stage) => stage.frame.full.clone(),
            None => headroom_engine::frame(&self.run, &Wanted::default(), &mut |_| None).full,
        };
        let runaway = |at| tr!(lang, "play-runaway", name = &named(at)[1]);
        Report {
            millis: now.millis(),
            clock: lang.clock(Duration::from(now)),
            progress: self.options.until.map(|it| now.secs() / it.secs()),
            playing: self.playing,
            items,
            pinned,
            chart: self.chart(chart_width, dark),
            full: full.into_iter().map(named).collect(),
            notice: self.runaway.map(runaway),
        }
    }

    fn chart(&self, width: f64, dark: bool) -> Option<[String; 2]> {
        let (lang, chart) = (self.lang(), self.plot.as_ref()?.chart(self.lang())?);
        let height = match self.stages.is_empty() {
            true => (width * 0.3).clamp(170.0, 220.0),
            false => (width * 0.25).clamp(104.0, 130.0),
        };
        let layout = chart.layout(lang, (width / CHART_ZOOM).max(200.0), height);
        let mut words = vec![chart.title.clone()];
        let moments = chart
            .playhead
            .into_iter()
            .chain(chart.x.range.map(|it| it.1));
        for x in moments {
            let values = chart.values_at(lang, x).into_iter();
            let values = Vec::from_iter(values.map(|(name, value)| format!("{name} {value}")));
            words.push(format!("{}: {}", chart.x.label(lang, x), values.join(", ")));
        }
        Some([chart.svg(lang, &layout, dark), words.join(". ")])
    }

    fn items(&self, stage: &Stage) -> Vec<Item> {
        let (scene, picture) = (
            &stage.scene,
            stage.picture(self.lang(), &Theme::LIGHT, &self.marks),
        );
        let item = |id: Option<&Id>, rect: Rect, label, tip| {
            let rect = stage.camera.rect_on_screen(rect);
            Item {
                id: id.map(Id::to_string),
                selected: id.is_some_and(|id| self.marks.selected.contains(id)),
                place: [rect.x0, rect.y0, rect.width(), rect.height()].map(f64::round),
                label,
                tip,
            }
        };
        let mut items = Vec::new();
        for id in scene.reading_order().iter().take(MOST_ITEMS) {
            if let Some(it) = scene.connection(id) {
                let label = picture.describe_connection(it);
                items.push(item(Some(id), it.label, label, tooltip(&picture, it)));
            } else if let Some(it) = scene.node(id) {
                let notes = picture.notes(it).into_iter().map(|it| vec![it]).collect();
                items.push(item(None, it.rect, picture.describe_node(it), notes));
            }
        }
        for it in scene.fixtures() {
            items.push(item(
                None,
                it.rect,
                picture.describe_fixture(it.kind),
                Vec::new(),
            ));
        }
        items
    }
}

/// Of both bars. A reason that they share is given once.
fn tooltip(picture: &Picture, connection: &Connection) -> Vec<Vec<String>> {
    let mut parts = picture.queue_tooltip(connection, Zone::Marks, false);
    if let [count, size, ..] = &mut parts[..]
        && count.len() > 2
        && count.last() == size.last()
        && picture
            .connection(connection.index)
            .forecast
            .is_none_or(|it| it.soonest().is_none())
    {
        count.pop();
        let reason = size.pop();
        parts.insert(2, Vec::from_iter(reason));
    }
    parts
}
