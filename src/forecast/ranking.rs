//! All the models, scored on what has happened.

use headroom_engine::forecasts::{Ranking, Reply, Request};
use headroom_flow::Id;
use headroom_forecast::Tally;
use leptos::prelude::*;

use super::{asking::follow, words};
use crate::{
    app::{app, lang, text},
    later, t,
    ui::{Source, Table, Text},
};

/// The ranking on one connection, or on the whole flow.
pub(super) fn show(only: Option<Id>) {
    later!(|only: Option<Id>| {
        app().show_wide_dialog(text("ranking-title"), move || {
            let only = only.clone();
            table(Source::from(move || {
                app().figures.track();
                Request::Rank(only.clone())
            }))
        });
    });
}

pub(super) fn table(request: Source<Request>) -> AnyView {
    let reply = follow(request);
    let ranking = Source::from(move || match reply.get().as_deref() {
        Some(Reply::Ranking(ranking)) => Some(ranking.clone()),
        _ => None,
    })
    .settled();
    let scope = ranking.clone();
    let scope = Text::from(move || match scope.get() {
        Some(Ranking { models, .. }) if models.iter().any(|(_, it)| it.waiting > 0) => {
            t!("reason-waiting")
        }
        Some(Ranking { models, .. }) if models.iter().all(|(_, it)| it.moments == 0) => {
            t!("ranking-early")
        }
        Some(Ranking {
            queues, snapshots, ..
        }) => t!("ranking-scope", queues = queues, snapshots = snapshots),
        None => String::new(),
    });
    let rows = move || {
        ranking
            .get()
            .map_or(Vec::new(), |it| it.models.into_iter().map(row).collect())
    };
    let columns = [
        "ranking-model",
        "ranking-error",
        "ranking-answered",
        "ranking-lead",
        "ranking-false",
        "ranking-missed",
    ];
    view! {
        <div class="stack">
            <Table label=text("ranking-title") wide=true columns=columns.map(text).into() rows />
            <p>{scope}</p>
            <p class="help">{text("ranking-help")}</p>
        </div>
    }
    .into_any()
}

fn row((name, tally): (String, Tally)) -> Vec<AnyView> {
    let answered =
        (tally.moments > 0).then(|| 100.0 * f64::from(tally.answered) / f64::from(tally.moments));
    let cells = [
        Some(name),
        tally
            .mean_error()
            .map(|error| t!("unit-percent", n = lang().number(error, 2))),
        answered.map(|share| lang().percent(share.round())),
        tally.warning_time().map(|time| words::span(lang(), time)),
        Some(lang().count(tally.false_alarms.into())),
        Some(t!(
            "ranking-of",
            missed = tally.missed,
            fills = tally.missed + tally.warned
        )),
    ];
    cells
        .map(|cell| cell.unwrap_or_else(|| "—".into()).into_any())
        .into()
}
