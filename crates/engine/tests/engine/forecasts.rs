use headroom_engine::{
    forecasts::{self, Answer},
    protocol::*,
};
use headroom_flow::{Action, Degree, Document, Entry, Feature, Period, Regression, RunState, Time};
use headroom_forecast::{Both, Forecast, Reason};

use crate::support::*;

/// Gains 600 FlowFiles a minute, so it fills at 16:40.
fn filling() -> Document {
    let mut document = overloaded();
    set(&mut document, "queue", &[("objectThreshold", "10000")]);
    document
}

fn with(settings: impl FnOnce(&mut headroom_flow::Settings)) -> Page {
    let mut document = filling();
    settings(&mut document.settings);
    Page::open(document)
}

fn after(minutes: u64, target: &str, action: Action) -> Page {
    let mut document = filling();
    document.schedule(Entry {
        at: Period::from_secs(minutes * 60 + 1),
        target: target.into(),
        action,
    });
    Page::open(document)
}

fn forecast(page: &mut Page, time: u64) -> Forecast {
    page.seek(time).connections[0].forecast.unwrap()
}

fn reason(page: &mut Page, time: u64) -> Option<&'static str> {
    forecast(page, time).reason().map(|reason| reason.code())
}

#[test]
fn every_model_sees_a_steady_climb_reach_the_threshold() {
    for model in [
        "OrdinaryLeastSquares",
        "SimpleRegression",
        "FlowBalance",
        "Mine",
    ] {
        let mut page = with(|settings| {
            settings.model = model.into();
            settings.regressions.push(Regression {
                name: "Mine".into(),
                features: vec![Feature::Time],
                degree: Degree::Parabola,
                weighting: Default::default(),
                window: None,
            });
        });
        let outlook = forecast(&mut page, 10 * MINUTE + 20 * SECOND)
            .outlooks
            .count;
        // The refresh was at 10:15.
        assert!(
            outlook.level.unwrap().abs_diff(7_950) <= 30,
            "{model}: {outlook:?}"
        );
        assert!(
            outlook.time.unwrap().abs_diff(385_000) <= 3_000,
            "{model}: {outlook:?}"
        );
    }
}

#[test]
fn warming_up_takes_three_snapshots() {
    let mut page = Page::open(filling());
    let early = forecast(&mut page, 100 * SECOND).reason();
    assert_eq!(
        early,
        Some(Reason::WarmingUp {
            has: 1,
            needs: 3,
            millis_left: 90_000
        })
    );
    assert_eq!(reason(&mut page, 179 * SECOND), Some("warming-up"));
    assert_eq!(reason(&mut page, 180 * SECOND), None);
}

#[test]
fn each_reason_arises_from_the_simulation() {
    let stop = || Action::State(RunState::Stopped);
    let slow = |value: &str| Action::Set {
        field: "runSchedule".into(),
        value: value.into(),
    };
    let cases = [
        (after(9, "queue", Action::Empty), 12, "emptied"),
        (after(9, "source", stop()), 15, "no-input"),
        (after(6, "source", slow("4 sec")), 13, "draining"),
        (after(6, "source", slow("2 sec")), 14, "flat"),
        (Page::open(filling()), 25, "already-full"),
        (with(|it| it.score_threshold = 1.5), 8, "low-score"),
        (with(|it| it.score_name = "r2".into()), 8, "unknown-score"),
        (with(|it| it.model = "Gone".into()), 8, "unknown-model"),
        (
            with(|it| it.query_interval = Period::from_secs(120)),
            8,
            "window-too-short",
        ),
    ];
    for (mut page, minutes, code) in cases {
        assert_eq!(reason(&mut page, minutes * MINUTE), Some(code));
    }
    let mut off = with(|it| it.predict_enabled = false);
    assert_eq!(off.seek(5 * MINUTE).connections[0].forecast, None);
    assert_eq!(
        off.inspect("queue", None).explanation.forecast.reason(),
        Some(Reason::AnalyticsOff)
    );
    let statistics = off.forecasts(forecasts::Request::Statistics("queue".into()));
    assert_eq!(statistics, forecasts::Reply::Json(None));
}

#[test]
fn a_queue_that_has_just_begun_to_grow_is_not_called_flat_or_draining() {
    // With steady input, the level is the five-minute input times one less the ratio.
    let mut document = filling();
    set(&mut document, "sink", &[("serviceTime", "10 ms")]);
    document.schedule(timed(10 * MINUTE + 1, "sink", "serviceTime", "100 ms"));
    let mut page = Page::open(document);
    for minute in 11..=14 {
        assert_eq!(
            reason(&mut page, minute * MINUTE),
            Some("ratio-only"),
            "{minute}"
        );
    }
}

#[test]
fn a_forecast_does_not_depend_on_how_its_moment_was_reached() {
    for (model, exact) in [("SimpleRegression", true), ("FlowBalance", false)] {
        let page = || with(|it| (it.model, it.exact_nifi) = (model.into(), exact));
        let (mut wandering, target) = (page(), 7 * MINUTE + 44 * SECOND);
        for time in [MINUTE, 20 * MINUTE, target - 10 * SECOND] {
            wandering.seek(time);
        }
        assert_eq!(
            forecast(&mut wandering, target),
            forecast(&mut page(), target)
        );
    }
}

#[test]
fn the_inspector_knows_the_true_future_and_what_nifi_would_show() {
    let mut page = with(|it| it.model = "SimpleRegression".into());
    page.seek(10 * MINUTE);
    let hidden = page.inspect("queue", None);
    assert_eq!(
        (hidden.future.len(), hidden.true_level, hidden.true_fill),
        (0, None, None)
    );
    assert_eq!(
        hidden.nifi.unwrap().outlooks.count.time,
        Err(Reason::WrongFormula)
    );

    assert!(page.inspect("queue", Some(100)).unfinished);
    let seen = page.inspect("queue", Some(u64::MAX));
    assert!(seen.true_level.unwrap().count.abs_diff(7_800) <= 25);
    assert!((seen.true_fill.unwrap() - seen.start).abs_diff(1_000_000) <= 2_500);
    assert_eq!(seen.future.last().unwrap().timestamp, seen.to);
    assert_eq!(
        page.engine.run().unwrap().now(),
        Time::from_nanos(10 * MINUTE)
    );
}

#[test]
fn a_cluster_is_forecast_against_the_threshold_of_each_node() {
    let mut document = filling();
    document.cluster.resize(3);
    let mut page = Page::open(document);
    let outlook = forecast(&mut page, 10 * MINUTE).outlooks.count;
    assert!(
        outlook.time.unwrap().abs_diff(400_000) <= 3_000,
        "{outlook:?}"
    );
    assert!(
        page.inspect("queue", Some(u64::MAX))
            .true_level
            .unwrap()
            .count
            .abs_diff(7_800)
            <= 25
    );
}

#[test]
fn a_hosted_model_is_asked_and_its_answer_used() {
    let mut page = with(|it| it.model = "Hosted".into());
    let exchange = |page: &mut Page, answers| {
        let request = forecasts::Request::Host {
            models: vec!["Hosted".into()],
            answers,
            forget: false,
        };
        match page.forecasts(request) {
            forecasts::Reply::Questions(questions) => questions,
            other => panic!("{other:?}"),
        }
    };
    assert!(exchange(&mut page, Vec::new()).is_empty());
    assert_eq!(reason(&mut page, 4 * MINUTE), Some("waiting"));
    let [question] = &exchange(&mut page, Vec::new())[..] else {
        panic!()
    };
    assert_eq!((question.id.as_str(), question.samples.len()), ("queue", 4));

    let both = |count| Both { count, bytes: -1.0 };
    let answer = Answer {
        level: both(1_234.0),
        time: both(5_000.0),
        count_band: [-1.0; 2],
    };
    exchange(&mut page, vec![(question.key, Some(answer))]);
    let outlooks = forecast(&mut page, 4 * MINUTE).outlooks;
    assert_eq!(
        (outlooks.count.level, outlooks.count.time),
        (Ok(1_234), Ok(5_000))
    );
    assert_eq!(outlooks.bytes.level, Err(Reason::NoLevel));

    // An answer may leave out the level or the time, but not all.
    let partial = [
        (12_000.0, -1.0, Ok(12_000), Err(Reason::NoTime)),
        (-1.0, 9_000.0, Err(Reason::NoLevel), Ok(9_000)),
        (-1.0, -1.0, Err(Reason::NoAnswer), Err(Reason::NoAnswer)),
    ];
    for (minute, (level, time, shown_level, shown_time)) in (5..).zip(partial) {
        page.seek(minute * MINUTE);
        let key = exchange(&mut page, Vec::new())[0].key;
        let (level, time) = (both(level), both(time));
        exchange(
            &mut page,
            vec![(
                key,
                Some(Answer {
                    level,
                    time,
                    ..answer
                }),
            )],
        );
        let count = forecast(&mut page, minute * MINUTE).outlooks.count;
        assert_eq!((count.level, count.time), (shown_level, shown_time));
    }
}

#[test]
fn the_summary_puts_the_soonest_first_and_the_ranking_the_best() {
    let mut document = filling();
    generator(&mut document, "flood", 25);
    step(&mut document, "slow", "100 ms");
    document.connect("sooner", "flood", "success", "slow");
    let mut page = Page::open(document);
    page.seek(6 * MINUTE);
    let forecasts::Reply::Summary(rows) = page.forecasts(forecasts::Request::Summary) else {
        panic!()
    };
    assert_eq!(
        rows.iter().map(|row| row.connection).collect::<Vec<_>>(),
        [1, 0]
    );

    page.seek(25 * MINUTE);
    let forecasts::Reply::Ranking(ranking) = page.forecasts(forecasts::Request::Rank(None)) else {
        panic!()
    };
    // It alone answers from the first snapshot.
    assert_eq!(
        (ranking.models[0].0.as_str(), ranking.queues),
        ("FlowBalance", 2)
    );
    assert!(
        ranking
            .models
            .iter()
            .all(|(_, tally)| (tally.warned, tally.missed) == (2, 0))
    );
}

#[test]
fn a_changed_threshold_leaves_the_ranking_of_the_past_alone() {
    for threshold in ["20000", "5000", "0"] {
        let mut page = Page::open(filling());
        page.seek(20 * MINUTE);
        let before = page.forecasts(forecasts::Request::Rank(None));
        page.schedule(timed(
            20 * MINUTE + SECOND,
            "queue",
            "objectThreshold",
            threshold,
        ));
        page.seek(20 * MINUTE + SECOND);
        assert_eq!(page.forecasts(forecasts::Request::Rank(None)), before);
    }
}

#[test]
fn a_forecast_follows_an_emptying_before_its_next_refresh() {
    let mut page = after(20, "queue", Action::Empty);
    assert_eq!(reason(&mut page, 20 * MINUTE), Some("already-full"));
    assert_eq!(
        reason(&mut page, 20 * MINUTE + SECOND),
        Some("no-longer-full")
    );
}
