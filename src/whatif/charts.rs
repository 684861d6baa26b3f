//! The flow as a whole over time, with its ghost, and the chart of a sweep.

use headroom_engine::whatif::{Measure, Metric, SweepPoint, is_geometric};
use headroom_flow::Time;
use leptos::prelude::*;

use super::{compare::Outcome, measure_name, results::Results};
use crate::{
    app::text,
    charts::{Axis, Chart, ChartView, Ink, Mark, Series, Unit},
    t,
    timeline::window,
    ui::when,
};

pub(super) struct Subject {
    pub metric: Metric,
    title: &'static str,
    unit: Unit,
    /// It is drawn even while it is nothing but zero.
    always: bool,
}

const fn subject(metric: Metric, title: &'static str, unit: Unit, always: bool) -> Subject {
    Subject {
        metric,
        title,
        unit,
        always,
    }
}

pub(super) static CHARTS: [Subject; 5] = [
    subject(Metric::AllQueued, "whatif-all-queued", Unit::Count, true),
    subject(
        Metric::Throughput,
        "measure-throughput",
        Unit::PerSecond,
        true,
    ),
    subject(Metric::Latency, "measure-latency", Unit::Seconds, true),
    subject(Metric::Lag, "measure-lag", Unit::Count, false),
    subject(Metric::Lost, "measure-lost", Unit::Count, false),
];

/// The most values of a sweep that each get a label of their own.
const MOST_LABELLED: usize = 8;

pub(super) fn charts(outcome: RwSignal<Outcome>) -> AnyView {
    let chart = |(at, subject): (usize, &'static Subject)| {
        let shown = move || {
            let outcome = outcome.read();
            let series = outcome.series.get(at).into_iter();
            let mut points = series.flat_map(|it| it.run.iter().chain(&it.ghost));
            subject.always || points.any(|point| point.1 > 0.0)
        };
        when(shown, move || {
            let chart = move || over_time(&outcome.read(), at);
            view! {
                <div class="whatif-chart">
                    <h4>{text(subject.title)}</h4>
                    <ChartView chart height=100.0 />
                </div>
            }
            .into_any()
        })
    };
    (CHARTS.iter().enumerate().map(chart).collect::<Vec<_>>()).into_any()
}

fn over_time(outcome: &Outcome, at: usize) -> Chart {
    let line = |name, mark, ink, points: &[(Time, f64)]| {
        let points: Vec<_> = points.iter().map(|&(x, y)| (x.secs(), y)).collect();
        Series::new(name, mark, ink, &points)
    };
    let mut series = Vec::new();
    if let Some(lines) = outcome.series.get(at) {
        if !lines.ghost.is_empty() {
            series.push(line(
                t!("whatif-ghost"),
                Mark::Dashed,
                Ink::Faint,
                &lines.ghost,
            ));
        }
        series.push(line(t!("whatif-run"), Mark::Line, Ink::Main, &lines.run));
    }
    let window = window();
    Chart {
        title: t!(CHARTS[at].title),
        x: Axis {
            range: Some((window.from.secs(), window.to().secs())),
            ..Axis::new(String::new(), Unit::Clock)
        },
        y: Axis::new(String::new(), CHARTS[at].unit),
        series,
        playhead: Some(outcome.run.time.secs()),
    }
}

pub(super) fn of_sweep(results: RwSignal<Results>, measure: RwSignal<Measure>) -> AnyView {
    let chart = move || swept(&results.read(), measure.get());
    view! { <ChartView chart height=170.0 /> }.into_any()
}

fn swept(results: &Results, measure: Measure) -> Chart {
    let points = results.points();
    let placed = |point: &SweepPoint| Some((point.magnitude?, point.spread(measure)?));
    let done = || points.iter().filter_map(placed);
    let band: Vec<_> = done().map(|(x, it)| (x, it.low, it.high)).collect();
    let medians: Vec<_> = done().map(|(x, it)| (x, it.median)).collect();

    let label = |point: &SweepPoint| Some((point.magnitude?, point.value.clone()));
    let every = points.len().div_ceil(MOST_LABELLED).max(1);
    let ends = [points.first(), points.last()].map(|it| it?.magnitude);
    let range = ends[0].zip(ends[1]).filter(|(from, to)| from < to);
    let unit = match measure {
        Measure::Throughput => Unit::PerSecond,
        Measure::Latency | Measure::BackPressure => Unit::Seconds,
        _ => Unit::Count,
    };
    Chart {
        title: measure_name(measure),
        x: Axis {
            range,
            log: range.is_some_and(|(from, to)| is_geometric(from, to)),
            ticks: points.iter().step_by(every).filter_map(label).collect(),
            ..Axis::new(results.setting(), Unit::Number)
        },
        y: Axis::new(String::new(), unit),
        series: vec![
            Series::band(t!("sweep-spread"), Ink::Main, &band),
            Series::new(t!("sweep-median"), Mark::Beads, Ink::Main, &medians),
        ],
        playhead: None,
    }
}
