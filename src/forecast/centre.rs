//! A queue's forecast in the centre of the screen, with its score against the threshold.

use headroom_engine::forecasts::Request;
use headroom_flow::Id;
use headroom_forecast::Check;
use headroom_scene::chart::{Subject, queue_chart};
use leptos::prelude::*;

use super::{
    curve::{budget, follow_run, queue_choice, subject},
    settings, words,
    workings::{Inspected, verdict},
};
use crate::{
    app::{app, lang, learning::hides_future, text},
    charts::ChartView,
    t,
    ui::{Source, live, when},
};

/// Covers its positioned parent while [`App::chart`](crate::app::App::chart) is on.
pub fn central_chart() -> AnyView {
    let app = app();
    Effect::new(move || {
        let is_queue = |id: &Id| app.index.read_untracked().connections.contains_key(id);
        let selected = app.selected().filter(is_queue);
        if app.chart.get() && selected.is_some() {
            app.curve.set(selected);
        }
    });
    let shown = Memo::new(move |_| {
        let id = app.chart.get().then(|| app.watched_queue())??;
        Some((id, app.opened.get()))
    });
    Effect::new(move || {
        if app.document.read().connections.is_empty() && app.chart.get() {
            app.chart.set(false);
        }
    });
    live(move || match shown.get() {
        Some((id, _)) => untrack(|| chart_of(id)),
        None => ().into_any(),
    })
}

fn chart_of(id: Id) -> AnyView {
    let connection = id.clone();
    let inspected = follow_run(move || Request::Inspect {
        connection: connection.clone(),
        future: (!hides_future()).then(budget),
    });
    let subject = subject(id.clone(), inspected);
    let chart = move || {
        let subject = Subject {
            keeps_threshold: false,
            ..subject.get()
        };
        let drawn = inspected.get();
        (drawn.map(|it| queue_chart(lang(), &it, &subject, it.tighter_measure())))
            .unwrap_or_default()
    };
    let has_choice = || app().document.read().connections.len() > 1;
    view! {
        <section class="centre" aria-label=text("chart-title")>
            <div class="centre-scores">{scores(inspected)}</div>
            <ChartView chart height=60.0 fills=true />
            <div class="centre-foot">
                {verdict(inspected)} {settings::turn_on()}
                {when(has_choice, move || queue_choice(id.clone()))}
            </div>
        </section>
    }
    .into_any()
}

fn scores(inspected: Inspected) -> AnyView {
    let gauges = Source::from(move || {
        let it = inspected.get();
        let checks = it
            .iter()
            .flat_map(|it| &it.explanation.workings[it.tighter_measure()].checks);
        checks.map(Gauge::of).collect::<Vec<_>>()
    })
    .settled();
    live(move || Vec::from_iter(gauges.get().into_iter().map(Gauge::view)).into_any())
}

/// A score as a bar, with a mark at its threshold.
#[derive(Clone, PartialEq)]
struct Gauge {
    score: String,
    limit: String,
    passes: bool,
    /// As CSS lengths.
    bar: String,
    mark: String,
}

impl Gauge {
    fn of(check: &Check) -> Self {
        let largest = check.value.max(check.threshold);
        let whole = if largest <= 1.0 { 1.0 } else { 1.2 * largest };
        // NaN, which passes, has no bar.
        let place = |value: f64| format!("{:.1}%", (100.0 * value / whole).max(0.0));
        let (limit, passes) = (words::limit(lang(), check), check.passes());
        Self {
            score: format!(
                "{} {}",
                check.score.name(),
                words::checked_score(lang(), check)
            ),
            limit: t!(
                match passes {
                    true if check.value.is_nan() => "chart-passes-undefined",
                    true => "chart-passes",
                    false => "chart-fails",
                },
                limit = limit
            ),
            passes,
            bar: place(check.value),
            mark: place(check.threshold),
        }
    }

    fn view(self) -> AnyView {
        view! {
            <div class="score" class:fails=!self.passes>
                <p><strong>{self.score}</strong> " " <span>{self.limit}</span></p>
                <div class="score-bar" aria-hidden="true">
                    <span style:width=self.bar></span>
                    <i style:left=self.mark></i>
                </div>
            </div>
        }
        .into_any()
    }
}
