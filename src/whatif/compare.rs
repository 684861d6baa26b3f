//! The figures of the run beside those of the run before the change.

use headroom_engine::protocol::SECOND;
use headroom_engine::whatif::{Measure, Reply, Request, Series, SeriesQuery, Summary};
use leptos::prelude::*;

use super::{BUDGET, ask, charts, differences, figure, ghost, measure_name, sweep};
use crate::{
    app::{app, lang, learning::hides_future, text},
    files::assumed_note,
    t,
    timeline::{clock, known_until, window},
    ui::{Button, Icon, Look, Note, Table, Text, keep_asking, live, when},
};

/// A change smaller than this share is shown as none.
const LEAST_CHANGE: f64 = 0.005;

/// The engine's latest answers.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Outcome {
    pub run: Summary,
    pub ghost: Option<Summary>,
    /// One for each of [`charts::CHARTS`].
    pub series: Vec<Series>,
    /// How far the ghost has come, while it is being run up to the playhead.
    pub pending: Option<f32>,
}

/// Follows the run for as long as the calling view exists.
pub(super) fn watch() -> RwSignal<Outcome> {
    let outcome = RwSignal::new(Outcome::default());
    let track = || {
        app().figures.track();
        window();
    };
    keep_asking(track, move || async move { _ = fetch(outcome).await });
    outcome
}

async fn fetch(outcome: RwSignal<Outcome>) -> Option<()> {
    let (run, ghost) = loop {
        match ask(Request::Compare { budget: BUDGET }).await? {
            Reply::Comparison { run, ghost } => break (*run, ghost.map(|it| *it)),
            Reply::Pending(done) => outcome.try_update(|it| it.pending = Some(done))?,
            _ => return None,
        }
    };
    let (window, until) = untrack(|| (window(), known_until()));
    let query = SeriesQuery {
        metrics: charts::CHARTS.iter().map(|it| it.metric.clone()).collect(),
        from: window.from,
        to: window.to().min(until).max(window.from),
        points: 240,
    };
    if let Reply::Series(series) = ask(Request::Series(query)).await? {
        outcome.try_set(Outcome {
            run,
            ghost,
            series,
            pending: None,
        });
    }
    Some(())
}

pub(super) fn comparison(outcome: RwSignal<Outcome>) -> AnyView {
    let compared = Memo::new(move |_| outcome.read().ghost.is_some());
    let table = move || {
        let columns = match compared.get() {
            true => &[
                "whatif-measure",
                "whatif-before",
                "whatif-now",
                "whatif-change",
            ][..],
            false => &["whatif-measure", "whatif-value"],
        };
        let columns = columns.iter().map(|key| text(key)).collect();
        let rows = move || rows(&outcome.read());
        view! { <Table label=text("whatif-comparison") columns rows /> }.into_any()
    };
    let span = Text::from(move || match outcome.read().pending {
        Some(done) => t!(
            "whatif-pending",
            percent = lang().percent((done * 100.0).floor().into())
        ),
        None => t!("whatif-span", time = clock(outcome.read().run.time)),
    });
    let invitation = || view! { <Note>{text("whatif-invitation")}</Note> }.into_any();
    view! {
        {when(|| ghost().is_none(), invitation)}
        {live(differences::list)}
        <div class="comparison">{live(table)}</div>
        <p class="help">{span}</p>
        {assumed_note()}
        <div class="row">
            {when(|| ghost().is_some(), actions)}
            <Button icon=Icon::CHART label=text("sweep-open") disabled=hides_future on_press=sweep::show />
        </div>
    }
    .into_any()
}

fn actions() -> AnyView {
    // Where the old run ended, or once that is past, a round time well ahead.
    let end = || {
        const STRIDE: u64 = 600 * SECOND;
        let now = app().time.get();
        let ended = app().figures.get().map(|it| it.ghost_until);
        ended
            .filter(|&end| end > now)
            .unwrap_or((now + STRIDE / 2).next_multiple(STRIDE))
    };
    let label = move || t!("whatif-run-on", time = clock(end()));
    let on_press = move || {
        app().pause();
        app().seek(untrack(end));
    };
    view! {
        <Button look=Look::Primary icon=Icon::STEP label disabled=hides_future on_press />
        <Button label=text("whatif-forget") on_press=ghost::forget />
    }
    .into_any()
}

fn rows(Outcome { run, ghost, .. }: &Outcome) -> Vec<Vec<AnyView>> {
    let row = |code: &str, name: String, show: &dyn Fn(&Summary) -> String, change: AnyView| {
        let help = t!(&format!("measure-{code}-help"));
        let mut cells = vec![view! { <span title=help>{name}</span> }.into_any()];
        cells.extend(ghost.iter().chain([run]).map(|it| show(it).into_any()));
        cells.extend(ghost.is_some().then_some(change));
        cells
    };
    let measure = |measure: Measure| {
        let before = ghost.as_ref().and_then(|it| it.get(measure));
        let show = |summary: &Summary| figure(measure, summary.get(measure));
        let change = change(measure, before, run.get(measure));
        row(measure.code(), measure_name(measure), &show, change)
    };
    let mut rows = Vec::from(Measure::ALL.map(measure));
    let filled = |it: &Summary| it.first_fill.map_or("—".into(), clock);
    let same = ghost
        .as_ref()
        .is_some_and(|it| it.first_fill.is_some() && filled(it) == filled(run));
    let change = same.then(|| t!("whatif-same")).into_any();
    rows.push(row("first-fill", t!("measure-first-fill"), &filled, change));
    rows
}

fn change(measure: Measure, before: Option<f64>, now: Option<f64>) -> AnyView {
    let Some((before, now)) = before.zip(now) else {
        return ().into_any();
    };
    if (now - before).abs() <= LEAST_CHANGE * before {
        return t!("whatif-same").into_any();
    }
    let amount = match now / before {
        ratio if !ratio.is_finite() => format!("+{}", figure(measure, Some(now))),
        ratio @ 3.0.. => format!("×{}", lang().brief(ratio)),
        ratio @ 1.0.. => format!("+{}", lang().percent((100.0 * (ratio - 1.0)).round())),
        // Only what is gone altogether has fallen by 100%.
        0.0 => format!("−{}", lang().percent(100.0)),
        ratio => format!(
            "−{}",
            lang().percent((100.0 * (1.0 - ratio)).round().min(99.0))
        ),
    };
    let (class, icon, verdict) = match (now > before) == (measure == Measure::Throughput) {
        true => ("better", Icon::CHECK, t!("whatif-better")),
        false => ("worse", Icon::WARNING, t!("whatif-worse")),
    };
    view! {
        <span class=class>{amount} {icon.view()} <span class="unseen">{verdict}</span></span>
    }
    .into_any()
}
