//! The Forecast tab of a connection.

use headroom_engine::{
    forecasts::{Reply, Request},
    protocol, whatif,
};
use headroom_flow::{Id, Time};
use headroom_forecast::Both;
use headroom_scene::chart::Subject;
use js_sys::JSON;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;

use super::{
    asking::{follow, inspection},
    ranking, settings,
    workings::{Inspected, measures, verdict},
};
use crate::{
    app::{app, text},
    t,
    ui::{Button, CopyBox, Icon, Section, Select, Source, Text, words::name_of},
};

/// The events spent on the true future in one request, so that playback is not held up.
const BUDGET: u64 = 60_000;

pub fn connection_tab(id: Id) -> AnyView {
    let connection = id.clone();
    let inspected = inspection(Source::from(move || {
        app().figures.track();
        Request::Inspect {
            connection: connection.clone(),
            future: (!crate::app::learning::hides_future()).then_some(BUDGET),
        }
    }));
    let (named, ranked, ghost) = (id.clone(), id.clone(), ghost(id.clone(), inspected));
    let subject = Source::from(move || Subject {
        name: name_of(&named),
        ghost: ghost.get(),
        ..Subject::default()
    });
    let node = Text::from(move || {
        let node = inspected.get().and_then(|it| it.node);
        node.map(|node| t!("forecast-node", node = node + 1))
            .unwrap_or_default()
    });
    view! {
        <div class="forecast">
            <div class="padded stack">
                {verdict(inspected)} {settings::turn_on()} <p class="help">{node}</p>
                {settings::model_choice()}
                <div class="row">
                    {settings::button()}
                    <Button icon=Icon::TABLE label=text("ranking-title") on_press=move || ranking::show(Some(ranked.clone())) />
                </div>
            </div>
            {measures(inspected, subject, 150.0)}
            <Section title=text("forecast-json") folded=true>{json(id.clone())}</Section>
        </div>
    }
    .into_any()
}

/// What the queue did before the past was changed, over the stretch that the chart shows.
fn ghost(id: Id, inspected: Inspected) -> RwSignal<Both<Vec<(f64, f64)>>> {
    let ghost = RwSignal::new(Both::default());
    Effect::new(move || {
        let has_ghost = app()
            .figures
            .read_untracked()
            .as_ref()
            .is_some_and(|frame| frame.ghost_from.is_some());
        let Some(it) = inspected.get().filter(|it| has_ghost && it.node.is_none()) else {
            return ghost.set(Both::default());
        };
        let [from, to] =
            [it.from, it.to].map(|instant| Time::from_millis((instant - it.start) as u64));
        let metrics = vec![
            whatif::Metric::Queued(id.clone()),
            whatif::Metric::QueuedBytes(id.clone()),
        ];
        let query = whatif::Request::Series(whatif::SeriesQuery {
            metrics,
            from,
            to,
            points: 300,
        });
        spawn_local(async move {
            if let protocol::Reply::WhatIf(whatif::Reply::Series(series)) =
                app().ask(protocol::Request::WhatIf(query)).await
            {
                let line = |at: usize| {
                    series[at]
                        .ghost
                        .iter()
                        .map(|&(time, level)| (time.secs(), level))
                        .collect()
                };
                ghost.try_set(Both::from_fn(|measure| line(measure as usize)));
            }
        });
    });
    ghost
}

/// NiFi's replies about the connection.
fn json(id: Id) -> AnyView {
    const PATHS: [&str; 2] = ["statistics", "status/history"];
    let path = RwSignal::new(PATHS[0].to_owned());
    let connection = id.clone();
    let reply = follow(move || {
        app().figures.track();
        match path.get() == PATHS[0] {
            true => Request::Statistics(connection.clone()),
            false => Request::History(connection.clone()),
        }
    });
    let address = id.clone();
    let help = move || format!("GET /nifi-api/flow/connections/{address}/{}", path.get());
    let shown = move || match reply.get().as_deref() {
        Some(Reply::Json(Some(json))) => {
            let indented = JSON::parse(json).and_then(|it| {
                JSON::stringify_with_replacer_and_space(&it, &JsValue::NULL, &1.into())
            });
            indented.map(String::from).unwrap_or_default()
        }
        Some(_) => format!("404 {}", headroom_rest::analytics_off(id.as_str())),
        None => String::new(),
    };
    let choices = || Vec::from(PATHS.map(|path| (path.to_owned(), path.to_owned())));
    view! {
        <Select label=text("forecast-reply") help value=move || path.get() choices on_set=move |it| path.set(it) />
        <CopyBox label=text("forecast-json") text=shown rows=16 />
    }
    .into_any()
}
