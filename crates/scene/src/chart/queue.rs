//! The chart of a queue: its true level and, while prediction is on, the samples and the fit.

use headroom_engine::forecasts::{Inspection, TruePoint};
use headroom_forecast::{Both, Measure, Millis, PathPoint, Reason};
use headroom_text::Lang;

use super::{Axis, Chart, Ink, Mark, Series, Unit};

/// What a chart is of.
#[derive(Clone, Default, PartialEq)]
pub struct Subject {
    pub name: String,
    /// The instant at which its clock reads zero, and what that clock is called.
    pub zero: Option<Millis>,
    pub clock: String,
    /// The level before the last change to the past, in seconds of the run.
    pub ghost: Both<Vec<(f64, f64)>>,
    /// The threshold shows however low the queue stays, so that the scale holds still under a slider.
    pub keeps_threshold: bool,
}

/// A queue's whole curve, past and future, as a [`Subject::ghost`].
pub fn curve(it: &Inspection) -> Both<Vec<(f64, f64)>> {
    Both::from_fn(|measure| {
        let points = it.past.iter().chain(&it.future);
        let seconds = |point: &TruePoint| (point.timestamp - it.start) as f64 / 1e3;
        Vec::from_iter(points.map(|point| (seconds(point), point.queued[measure] as f64)))
    })
}

pub fn queue_chart(lang: Lang, it: &Inspection, subject: &Subject, measure: Measure) -> Chart {
    let x = |timestamp: Millis| (timestamp - subject.zero.unwrap_or(it.start)) as f64 / 1e3;
    let (forecast, workings) = (&it.explanation.forecast, &it.explanation.workings[measure]);
    let outlook = forecast.outlooks[measure];
    let truth = |points: &[TruePoint]| -> Vec<(f64, f64)> {
        points
            .iter()
            .map(|point| (x(point.timestamp), point.queued[measure] as f64))
            .collect()
    };
    let (past, future) = (truth(&it.past), truth(&it.future));
    let snapshots: Vec<_> = it
        .snapshots
        .iter()
        .map(|it| (x(it.timestamp), it[measure].queued as f64))
        .collect();
    let predicted = outlook.level.map(|level| {
        (
            x(forecast.refreshed.saturating_add(forecast.interval)),
            level as f64,
        )
    });

    let band = |point: &PathPoint| {
        point
            .band
            .map(|[low, high]| (x(point.timestamp), low, high))
    };
    let mut band: Vec<_> = workings.path.iter().filter_map(band).collect();
    band.truncate(band.partition_point(|point| point.0 < x(it.to)) + 1);
    let name = match (workings.equation.is_empty(), outlook.level.is_ok()) {
        (true, _) => lang.text("forecast-path"),
        (false, true) => lang.text("forecast-fit"),
        (false, false) => lang.text("forecast-refused-fit"),
    };
    let path: Vec<_> = workings
        .path
        .iter()
        .map(|point| (x(point.timestamp), point.level))
        .collect();
    let mut fit = Series::new(name, Mark::Dashed, Ink::Forecast, &path);
    let ends = [it.from, it.to].map(|end| fit.at(x(end), 0.0));
    fit.points
        .retain(|point| x(it.from) <= point.x && point.x < x(it.to));
    fit.points = ends[0]
        .into_iter()
        .chain(fit.points)
        .chain(ends[1])
        .collect();

    // A threshold far above the queue would press all the rest flat.
    let shown = past
        .iter()
        .chain(&future)
        .chain(&subject.ghost[measure])
        .chain(predicted.as_ref());
    let highest = shown.fold(0.0, |highest, point| point.1.max(highest));
    let is_drawn = |level: f64| level > 0.0 && (subject.keeps_threshold || level <= 8.0 * highest);
    let steps = threshold_steps(it, measure).map(|(at, level)| (x(at), level as f64));
    let steps: Vec<_> = steps.collect();
    let top = (steps.iter().map(|it| it.1).filter(|&it| is_drawn(it)))
        .reduce(f64::max)
        .map(|threshold| f64::max(1.1 * threshold, 1.04 * highest));
    // The line breaks off while there is none to draw.
    let limits = (steps
        .split(|it| !is_drawn(it.1))
        .filter(|it| !it.is_empty()))
    .map(|it| Series::new(lang.text("forecast-threshold"), Mark::Line, Ink::Limit, it));

    let trained = forecast
        .refreshed
        .saturating_sub(it.explanation.window)
        .max(it.from);
    let window = [(x(trained), 0.0), (x(forecast.refreshed), 0.0)];
    let window = if it.explanation.window > 0 {
        &window[..]
    } else {
        &[]
    };
    let (unit, y_name) = match measure {
        Measure::Count => (Unit::Count, lang.text("forecast-axis-count")),
        Measure::Bytes => (Unit::Bytes, lang.text("forecast-axis-size")),
    };
    let mut chart = Chart {
        title: match forecast.reason() {
            Some(Reason::AnalyticsOff) => format!("{}: {y_name}", subject.name),
            _ => format!("{}: {y_name} ({})", subject.name, it.model),
        },
        x: Axis {
            range: Some((x(it.from), x(it.to))),
            ..Axis::new(subject.clock.clone(), Unit::Clock)
        },
        y: Axis {
            range: top.map(|top| (0.0, top)),
            ..Axis::new(y_name, unit)
        },
        series: vec![
            Series::new(
                lang.text("forecast-window"),
                Mark::Stretch,
                Ink::Faint,
                window,
            ),
            Series::band(lang.text("forecast-band"), Ink::Forecast, &band),
            Series::new(
                lang.text("forecast-ghost"),
                Mark::Dashed,
                Ink::Faint,
                &subject.ghost[measure],
            ),
            Series::new(lang.text("forecast-past"), Mark::Line, Ink::Main, &past),
            Series::new(
                lang.text("forecast-future"),
                Mark::Dotted,
                Ink::Main,
                &future,
            ),
            fit,
            Series::new(
                lang.text("forecast-snapshots"),
                Mark::Dots,
                Ink::Text,
                &snapshots,
            ),
            Series::new(
                lang.text("forecast-prediction"),
                Mark::Diamonds,
                Ink::Forecast,
                predicted.ok().as_slice(),
            ),
        ],
        playhead: Some(x(it.now)),
    };
    // Over the two shaded areas, and under the levels.
    chart.series.splice(2..2, limits);
    chart
}

/// The two ends of each stretch of the chart over which one threshold holds.
fn threshold_steps(it: &Inspection, measure: Measure) -> impl Iterator<Item = (Millis, u64)> {
    let ends = it.thresholds_since.iter().skip(1).map(|next| next.0);
    (it.thresholds_since.iter().zip(ends.chain([it.to])))
        .map(move |(&(from, set), to)| (from.max(it.from), to.min(it.to), set[measure]))
        .filter(|(from, to, _)| from < to || it.from == it.to)
        .flat_map(|(from, to, level)| [(from, level), (to, level)])
}
