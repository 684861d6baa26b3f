//! A queue's level over the whole run, drawn over what it was before the last change.

use std::sync::Arc;

use headroom_engine::{difference, forecasts::Request, protocol::Change};
use headroom_flow::{Document, Id, Time};
use headroom_forecast::Both;
use headroom_scene::chart::{Subject, curve, queue_chart};
use leptos::prelude::*;

use super::{asking::inspection, workings::Inspected};
use crate::{
    app::{app, lang, learning, text},
    charts::{ChartView, Ink, Mark},
    t,
    timeline::{SHORTEST_CURVE, window},
    ui::{Icon, IconButton, Select, Source, Text, live, when, words::name_of},
};

/// The events spent on the future in one request. Under a slider a small flow needs only one.
pub(super) fn budget() -> u64 {
    match untrack(|| app().is_sliding()) {
        true => 1_000_000,
        false => 60_000,
    }
}

/// Asks again whenever the run or the playhead has changed.
pub(super) fn follow_run(request: impl Into<Source<Request>>) -> Inspected {
    let request = request.into();
    inspection(Source::from(move || {
        app().document.track();
        app().figures.track();
        request.get()
    }))
}

/// The curve as it was before the last change to the run. A whole drag is one change.
pub(super) fn subject(id: Id, inspected: Inspected) -> Source<Subject> {
    let before = RwSignal::new(Both::default());
    Effect::new(move |last: Option<(Arc<Document>, bool)>| {
        let (document, is_sliding) = (app().document.get(), app().is_sliding());
        let Some((old, is_kept)) = last else {
            return (document, false);
        };
        let is_changed = difference(&old, &document) != Change::Layout;
        if is_changed && !is_kept {
            before.set(
                inspected
                    .get_untracked()
                    .map(|it| curve(&it))
                    .unwrap_or_default(),
            );
        }
        (document, is_sliding && (is_kept || is_changed))
    });
    Source::from(move || Subject {
        name: name_of(&id),
        ghost: before.try_get().unwrap_or_default(),
        keeps_threshold: true,
        ..Subject::default()
    })
}

/// The level and its threshold, without what the forecast makes of them.
fn level(id: Id, inspected: Inspected, height: f64, fills: bool) -> AnyView {
    let subject = subject(id, inspected);
    let chart = move || {
        let Some(it) = inspected.get() else {
            return Default::default();
        };
        let subject = subject.get();
        let mut chart = queue_chart(lang(), &it, &subject, it.tighter_measure());
        let is_model = |mark| matches!(mark, Mark::Dots | Mark::Stretch);
        (chart.series).retain(|it| it.ink != Ink::Forecast && !is_model(it.mark));
        // With no model beside it, there is no need to call the level true.
        for it in chart.series.iter_mut().filter(|it| it.ink == Ink::Main) {
            it.name = t!(if it.mark == Mark::Line {
                "curve-past"
            } else {
                "curve-future"
            });
        }
        let points = chart.series.iter().flat_map(|it| &it.points);
        let highest = points.fold(0.0, |highest, it| it.y.max(highest));
        chart.y.range = Some((0.0, 1.08 * highest));
        chart.title = format!("{}: {}", subject.name, chart.y.name);
        chart
    };
    view! { <ChartView chart height fills /> }.into_any()
}

/// For the Status tab: the stretch that the timeline shows, up to the playhead.
pub fn level_so_far(id: Id) -> AnyView {
    let connection = id.clone();
    let inspected = follow_run(move || Request::Curve {
        connection: connection.clone(),
        stretch: [window().from, window().to()],
        future: None,
    });
    level(id, inspected, 80.0, false)
}

/// To the end of what a lesson's step runs, and doubled whenever the playhead passes that.
fn end() -> Time {
    let step = learning::open_step().unwrap_or_default();
    let own = step.goal.map(|it| it.until).max(step.run_to);
    let mut end = own
        .map_or(SHORTEST_CURVE, Time::from)
        .max(Time::from_secs(1));
    while end < app().time.get_untracked() {
        end = end + end.nanos();
    }
    end
}

/// A step that asks for the curve shows all of it, unless that would answer its question.
fn hides_future() -> bool {
    learning::hides_future()
        && learning::open_step().is_none_or(|it| it.queue.is_none() || it.question.is_some())
}

pub(super) fn queue_choice(id: Id) -> AnyView {
    let choices = || {
        let document = app().document.get();
        let choice = |id: &Id| (id.to_string(), name_of(id));
        Vec::from_iter(document.connections.iter().map(|it| choice(&it.id)))
    };
    let on_set = |id: String| app().curve.set(Some(id.as_str().into()));
    view! { <Select label=text("curve-queue") value=id.to_string() choices on_set /> }.into_any()
}

/// Stands under the flow while [`App::curve`](crate::app::App::curve) names a queue.
pub fn curve_strip() -> AnyView {
    let app = app();
    let shown = Memo::new(move |_| {
        let id = app.curve.get().filter(|_| !app.chart.get())?;
        (app.index.read().connections.contains_key(&id)).then(|| (id, app.opened.get()))
    });
    let strip = move |id: Id| {
        let connection = id.clone();
        let inspected = follow_run(move || Request::Curve {
            connection: connection.clone(),
            stretch: [Time::ZERO, end()],
            future: (!hides_future()).then(budget),
        });
        let (chosen, named) = (id.clone(), id.clone());
        let is_staged = move || app.intro.get() || app.document.read().attempt().is_some();
        let tools = move || {
            let close = move || app.curve.set(None);
            view! {
                {queue_choice(chosen.clone())}
                <IconButton icon=Icon::CLOSE label=text("curve-close") on_press=close />
            }
            .into_any()
        };
        let name = move || {
            let id = named.clone();
            view! { <p class="help">{Text::from(move || name_of(&id))}</p> }.into_any()
        };
        view! {
            <section class="curve" aria-label=text("curve-title")>
                <div class="curve-head">{when(is_staged, name)} {when(move || !is_staged(), tools)}</div>
                {level(id, inspected, 36.0, true)}
            </section>
        }
        .into_any()
    };
    live(move || match shown.get() {
        Some((id, _)) => untrack(|| strip(id)),
        None => ().into_any(),
    })
}
