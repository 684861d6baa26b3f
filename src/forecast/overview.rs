//! The Forecasts tab of the flow: every connection, soonest to fill first.

use std::sync::Arc;

use headroom_engine::forecasts::{Reply, Request, SummaryRow};
use headroom_flow::Id;
use headroom_forecast::Reason;
use leptos::prelude::*;

use super::{asking::follow, picker::picker, ranking, settings, study::open_history, words};
use crate::{
    app::{app, lang, text},
    t,
    ui::{Button, Icon, Look, Section, Source, Table, when, words::name_of},
};

/// The rows that are added at a time.
const PAGE: usize = 25;

pub fn flow_tab() -> AnyView {
    view! {
        <div class="forecast">
            <div class="padded stack">
                {settings::turn_on()} {settings::model_choice()}
                <div class="row">
                    {settings::button()}
                    <Button icon=Icon::TABLE label=text("ranking-title") on_press=|| ranking::show(None) />
                </div>
            </div>
            <Section title=text("forecast-summary")>{summary()}</Section>
            <Section title=text("study-title")>
                <p class="help">{text("study-help")}</p>
                <div class="row">{picker(text("study-open"), ".json,.csv,.tsv,.txt", Arc::new(open_history))}</div>
            </Section>
        </div>
    }
    .into_any()
}

fn summary() -> AnyView {
    let reply = follow(|| {
        app().figures.track();
        Request::Summary
    });
    let most = RwSignal::new(PAGE);
    // One more than is shown, to tell whether there are more.
    let lines = Source::from(move || match reply.get().as_deref() {
        Some(Reply::Summary(rows)) => rows.iter().take(most.get() + 1).filter_map(line).collect(),
        _ => Vec::new(),
    })
    .settled();
    let shown = lines.clone();
    let rows = move || {
        let row = |(id, figures): (Id, [String; 3])| {
            let label = name_of(&id);
            let open = move |_| {
                app().reveal(&id);
                app().tab.set("forecast");
            };
            let link = view! { <button type="button" class="link" on:click=open>{label}</button> };
            [link.into_any()]
                .into_iter()
                .chain(figures.map(String::into_any))
                .collect()
        };
        shown.get().into_iter().take(most.get()).map(row).collect()
    };
    let more = move || {
        let on_press = move || most.update(|most| *most *= 4);
        view! { <Button look=Look::Link label=text("forecast-more") on_press /> }.into_any()
    };
    let ahead = || {
        words::span(
            lang(),
            app().configured.read().settings.predict_interval.millis() as i64,
        )
    };
    let columns = vec![
        text("forecast-connection"),
        text("forecast-now"),
        Source::from(move || format!("+{}", ahead())),
        text("forecast-full-in"),
    ];
    view! {
        <Table label=text("forecast-summary") columns rows />
        {when(move || lines.get().len() > most.get(), more)}
        <p class="help">{text("forecast-summary-help")}</p>
    }
    .into_any()
}

fn line(row: &SummaryRow) -> Option<(Id, [String; 3])> {
    let id = app()
        .document
        .read()
        .connections
        .get(row.connection)?
        .id
        .clone();
    let percent = |percent: Option<u8>| {
        percent.map_or_else(|| t!("forecast-none"), |it| lang().percent(it.into()))
    };
    let next = row.forecast.percent().filter(|_| row.percent.is_some());
    let time = match (row.percent, row.forecast.soonest()) {
        (Some(100), _) => words::title(lang(), Reason::AlreadyFull),
        (_, Some((_, time))) => words::span(lang(), time),
        (_, None) => words::title(lang(), row.forecast.reason()?),
    };
    Some((id, [percent(row.percent), percent(next), time]))
}
