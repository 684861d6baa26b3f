//! A card's picture: the shape of a flow, and how its queues rise and fall in a run.

use std::{fmt::Write, sync::Arc};

use headroom_engine::{
    protocol::{Reply, Request, Seek, View},
    whatif::{self, Metric, SeriesQuery},
};
use headroom_flow::{Document, Time};
use headroom_scene::{Point, Rect, Scene, Shape};
use leptos::prelude::*;

use crate::host::Worker;

/// Where the flow and the curves stand in a picture of 240 by 90.
const FLOW: Rect = Rect::new(10.0, 10.0, 80.0, 80.0);
const CHART: Rect = Rect::new(92.0, 12.0, 230.0, 80.0);
/// A busier run is drawn as far as it got.
const EVENTS: u64 = 1_500_000;
const MOST_CURVES: usize = 6;

/// SVG paths.
#[derive(Clone, Default)]
pub struct Picture {
    boxes: String,
    connections: String,
    full_connections: String,
    curves: String,
}

fn trace(path: &mut String, points: &mut dyn Iterator<Item = Point>) {
    for (at, point) in points.enumerate() {
        let verb = if at == 0 { 'M' } else { 'L' };
        write!(path, "{verb}{:.1} {:.1}", point.x, point.y).ok();
    }
}

pub async fn of(engine: &Worker, document: Document, seconds: f64) -> Option<Picture> {
    let ask =
        async |request: Request| Some(Reply::decode(&engine.call(&request.encode()).await.ok()?));
    ask(Request::load(&document)).await?;
    let seek = Seek {
        to: Time::from_secs_f64(seconds),
        budget: EVENTS,
        fill_after: None,
        view: View::default(),
    };
    let Reply::Frame(frame) = ask(Request::Seek(seek)).await? else {
        return None;
    };
    let drawn = document.connections.iter().take(MOST_CURVES);
    let query = SeriesQuery {
        metrics: drawn.map(|it| Metric::Queued(it.id.clone())).collect(),
        from: Time::ZERO,
        to: frame.now,
        points: CHART.width() as u32,
    };
    let reply = ask(Request::WhatIf(whatif::Request::Series(query))).await?;
    let Reply::WhatIf(whatif::Reply::Series(series)) = reply else {
        return None;
    };

    let mut picture = Picture::default();
    let highest = series
        .iter()
        .flat_map(|it| &it.run)
        .fold(1.0, |top, it| it.1.max(top));
    let plot = |&(time, level): &(Time, f64)| {
        let x = CHART.x0 + CHART.width() * time.nanos() as f64 / frame.now.nanos().max(1) as f64;
        Point::new(x, CHART.y1 - CHART.height() * level / highest)
    };
    for curve in &series {
        trace(&mut picture.curves, &mut curve.run.iter().map(plot));
    }
    let scene = Scene::of_root(Arc::new(document));
    let bounds = scene.bounds;
    let scale = (FLOW.width() / bounds.width()).min(FLOW.height() / bounds.height());
    let place = |point: Point| FLOW.center() + (point - bounds.center()) * scale.min(0.14);
    for node in scene.nodes.iter().filter(|it| it.shape != Shape::Label) {
        let Rect { x0, y0, x1, y1 } = node.rect;
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)];
        trace(
            &mut picture.boxes,
            &mut corners.into_iter().map(|it| place(it.into())),
        );
    }
    for connection in &scene.connections {
        let path = match frame.connection(connection.index).is_some_and(|it| it.full) {
            true => &mut picture.full_connections,
            false => &mut picture.connections,
        };
        trace(path, &mut connection.points.iter().copied().map(place));
    }
    Some(picture)
}

impl Picture {
    pub fn view(self) -> AnyView {
        let paths = [
            ("links", self.connections),
            ("links full", self.full_connections),
            ("boxes", self.boxes),
            ("curves", self.curves),
        ];
        let paths = paths.map(|(class, d)| view! { <path class=class d=d /> }.into_any());
        view! { <svg class="card-picture" viewBox="0 0 240 90" aria-hidden="true">{Vec::from(paths)}</svg> }
            .into_any()
    }
}
