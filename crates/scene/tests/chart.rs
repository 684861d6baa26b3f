use headroom_engine::{Run, forecasts::Forecasts};
use headroom_flow::{Action, Document, Entry, Time, fields::Name};
use headroom_forecast::{Check, Measure, Score};
use headroom_scene::{
    chart::{Axis, Chart, Ink, Mark, Series, Subject, Unit, queue_chart},
    forecast_words::check,
};
use headroom_text::Lang;

fn chart() -> Chart {
    Chart {
        title: "<b>Queue</b>".into(),
        x: Axis::new(String::new(), Unit::Clock),
        y: Axis::new("Size".into(), Unit::Bytes),
        series: vec![
            Series::band(
                "Range".into(),
                Ink::Forecast,
                &[(0.0, 0.0, 200.0), (600.0, 0.0, 400.0)],
            ),
            Series::new(
                "=1+\"<i>\"".into(),
                Mark::Line,
                Ink::Main,
                &[(0.0, 0.0), (600.0, 3e6)],
            ),
            Series::new("Dots".into(), Mark::Dots, Ink::Text, &[(60.0, 5.0)]),
        ],
        playhead: None,
    }
}

#[test]
fn axes_have_round_ticks_in_their_units_and_names_stay_text() {
    let svg = chart().svg_file(Lang::En, false);
    for label in [">1 MB<", ">3 MB<", ">00:02:00<", "&lt;b&gt;Queue"] {
        assert!(svg.contains(label), "{label} in {svg}");
    }
    assert!(!svg.contains("<i>") && !svg.contains("<b>"));
}

#[test]
fn the_pointer_reads_lines_between_their_points_and_is_drawn_to_dots() {
    let chart = chart();
    let layout = chart.layout(Lang::En, 400.0, 150.0);
    assert_eq!(chart.x_at(&layout, layout.left_of(60.0) + 3.0), 60.0);
    let values: Vec<_> = chart
        .values_at(Lang::En, 300.0)
        .into_iter()
        .map(|(_, value)| value)
        .collect();
    assert_eq!(values, ["1.43 MB", "0 bytes – 300 bytes"]);
}

#[test]
fn the_table_has_every_point_and_no_formula() {
    let csv = chart().csv();
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows[0], "\u{feff}series,time_seconds,bytes,bytes_high");
    assert_eq!((rows.len(), rows[2]), (6, "\"Range\",600,0,400"));
    assert_eq!(rows[4], r#""'=1+""<i>""",600,3000000,"#);
}

#[test]
fn a_chart_of_nothing_or_of_one_point_can_be_drawn() {
    let mut chart = chart();
    for kept in [1, 0] {
        chart
            .series
            .iter_mut()
            .for_each(|series| series.points.truncate(kept));
        let svg = chart.svg_file(Lang::Ru, true);
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

/// Four minutes of a queue whose threshold is 100, then 300, then off, then 200, seen at 90 seconds.
fn changing_threshold(future: Option<u64>) -> Chart {
    let mut flow = Document::new("Line");
    flow.add_processor("a", "GenerateFlowFile");
    flow.add_processor("b", "PutFile");
    flow.connect("ab", "a", "success", "b");
    for (at, value) in [
        ("0 sec", "100"),
        ("1 min", "300"),
        ("2 mins", "0"),
        ("3 mins", "200"),
    ] {
        let (field, value) = (Name::ObjectThreshold.key(), value.into());
        flow.schedule(Entry {
            at: at.parse().unwrap(),
            target: "ab".into(),
            action: Action::Set { field, value },
        });
    }
    let seconds = |count: u64| Time::from_nanos(count * 1_000_000_000);
    let mut run = Run::new(flow);
    run.seek(seconds(90), &mut { u64::MAX });
    let it = Forecasts::default().inspect(&run, 0, Some([Time::ZERO, seconds(240)]), future);
    let subject = Subject {
        keeps_threshold: true,
        ..Subject::default()
    };
    queue_chart(Lang::En, &it, &subject, Measure::Count)
}

fn threshold_at(chart: &Chart, seconds: f64) -> Option<f64> {
    let mut lines = chart.series.iter().filter(|it| it.ink == Ink::Limit);
    lines.find_map(|it| Some(it.at(seconds, 0.0)?.y))
}

#[test]
fn a_threshold_is_drawn_as_it_stood_at_each_moment() {
    let chart = changing_threshold(Some(u64::MAX));
    assert_eq!(
        [30.0, 100.0, 150.0, 200.0].map(|it| threshold_at(&chart, it)),
        [Some(100.0), Some(300.0), None, Some(200.0)]
    );
    let legend = format!(">{}<", Lang::En.text("forecast-threshold"));
    assert_eq!(chart.svg_file(Lang::En, false).matches(&legend).count(), 1);
}

#[test]
fn a_hidden_future_hides_the_thresholds_to_come() {
    assert_eq!(threshold_at(&changing_threshold(None), 200.0), Some(300.0));
}

#[test]
fn a_score_has_three_decimals_unless_it_would_then_seem_to_pass() {
    for (value, threshold, said) in [
        (0.85349, 0.9, "rSquared is 0.853 and must be ≥ 0.9"),
        (0.89996, 0.9, "rSquared is 0.89996 and must be ≥ 0.9"),
        (0.99962, 0.9999, "rSquared is 0.9996 and must be ≥ 0.9999"),
    ] {
        let it = Check {
            score: Score::RSquared,
            value,
            threshold,
            at_most: false,
        };
        assert_eq!(check(Lang::En, &it), said);
    }
}
