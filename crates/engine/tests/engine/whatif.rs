use headroom_engine::{
    protocol::{self, Change, Refusal, SECOND},
    whatif::*,
};
use headroom_flow::{
    Action, Document, Entry, Incident, Period, Time, ValueError, fields::Input, file,
};

use crate::support::*;

fn ask(page: &mut Page, request: Request) -> Reply {
    match page.ask(protocol::Request::WhatIf(request)) {
        protocol::Reply::WhatIf(reply) => reply,
        other => panic!("{other:?}"),
    }
}

fn series(page: &mut Page, metric: Metric, to: u64, points: u32) -> Series {
    let query = SeriesQuery {
        metrics: vec![metric],
        from: Time::ZERO,
        to: Time::from_nanos(to),
        points,
    };
    match ask(page, Request::Series(query)) {
        Reply::Series(mut series) => series.remove(0),
        other => panic!("{other:?}"),
    }
}

fn compare(page: &mut Page) -> (Summary, Option<Summary>) {
    loop {
        if let Reply::Comparison { run, ghost } = ask(page, Request::Compare { budget: 2_000 }) {
            return (*run, ghost.map(|it| *it));
        }
    }
}

fn peak(line: &[(Time, f64)]) -> f64 {
    line.iter().fold(0.0, |peak, point| point.1.max(peak))
}

/// Jammed for ten minutes, then given three tasks from the first minute on.
fn rewound_and_fixed() -> Page {
    let mut page = Page::open(overloaded());
    page.seek(10 * MINUTE);
    page.seek(MINUTE - 1);
    assert_eq!(
        page.schedule(timed(MINUTE, "sink", "concurrentTasks", "3")),
        Change::From(Time::from_nanos(MINUTE))
    );
    page
}

#[test]
fn editing_the_past_keeps_the_old_future_as_a_ghost() {
    let mut page = rewound_and_fixed();
    let frame = page.seek(5 * MINUTE);
    assert_eq!(
        (frame.ghost_from, frame.furthest, frame.fills.len()),
        (Some(Time::from_secs(60)), Time::from_secs(300), 0)
    );
    let queue = series(&mut page, Metric::Queued("queue".into()), 10 * MINUTE, 200);
    assert_eq!(
        (queue.run.last().unwrap().0, queue.ghost.last().unwrap().0),
        (Time::from_secs(300), Time::from_secs(600))
    );
    assert!(
        (600.0..=620.0).contains(&peak(&queue.run)),
        "{}",
        peak(&queue.run)
    );
    assert!((1_000.0..1_020.0).contains(&peak(&queue.ghost)));
}

#[test]
fn the_comparison_runs_the_ghost_on_to_the_same_moment() {
    let mut page = rewound_and_fixed();
    page.seek(20 * MINUTE);
    let (run, ghost) = compare(&mut page);
    let ghost = ghost.unwrap();
    let near = |summary: &Summary, rate: f64| {
        (summary.get(Measure::Throughput).unwrap() - rate).abs() < 0.05
    };
    assert!(ghost.time == run.time && near(&run, 20.0) && near(&ghost, 10.0));
    assert_eq!((run.back_pressure, run.first_fill), (0, None));
    assert_eq!(ghost.first_fill.map(|it| it.whole_secs()), Some(98));
    assert!(ghost.latency.mean > 5.0 * run.latency.mean);
}

#[test]
fn further_edits_at_one_moment_are_compared_with_the_same_ghost() {
    let mut page = rewound_and_fixed();
    for (at, tasks) in [(MINUTE, "4"), (MINUTE, "5")] {
        page.seek(MINUTE + 1_000_000);
        page.edit(|document| document.script[0] = timed(at, "sink", "concurrentTasks", tasks));
    }
    page.seek(5 * MINUTE);
    assert!(compare(&mut page).1.unwrap().first_fill.is_some());
}

#[test]
fn undoing_the_edit_drops_the_ghost() {
    let mut page = rewound_and_fixed();
    page.edit(|document| document.script.clear());
    assert_eq!(page.seek(MINUTE).ghost_from, None);
    assert_eq!(compare(&mut page).1, None);
}

#[test]
fn undoing_after_playing_on_ends_the_comparison_or_begins_none() {
    // An edit of the past, a live edit, and one of the flow as it starts.
    let edits: [fn(&mut Document); 3] = [
        |it| _ = it.schedule(timed(MINUTE, "sink", "concurrentTasks", "3")),
        |it| _ = it.schedule(timed(3 * MINUTE + 1, "sink", "concurrentTasks", "3")),
        |it| set(it, "sink", &[("concurrentTasks", "3")]),
    ];
    for edit in edits {
        let mut page = Page::open(overloaded());
        page.seek(3 * MINUTE);
        page.edit(edit);
        page.seek(5 * MINUTE);
        page.seek(10 * MINUTE);
        page.edit(|document| *document = overloaded());
        assert_eq!(page.seek(10 * MINUTE).ghost_from, None);
    }
}

#[test]
fn undoing_the_second_of_two_edits_leaves_the_first_compared() {
    let mut page = rewound_and_fixed();
    let first = page.document.clone();
    page.schedule(timed(MINUTE, "queue", "objectThreshold", "5000"));
    page.seek(8 * MINUTE);
    page.edit(|document| *document = first);
    page.seek(8 * MINUTE);
    let (run, ghost) = compare(&mut page);
    assert!(run.first_fill.is_none() && ghost.unwrap().first_fill.is_some());
}

#[test]
fn before_is_the_run_that_was_last_looked_at() {
    let mut page = Page::open(overloaded());
    page.seek(10 * MINUTE);
    page.schedule(Entry {
        at: Period::from_secs(120),
        target: "sink".into(),
        action: Action::Incident {
            incident: Incident::Outage,
            lasting: Some(Period::from_secs(120)),
        },
    });
    let with_outage = file::compact(&page.document);
    for minute in [10, 1, 6, 1] {
        page.seek(minute * MINUTE);
    }
    page.schedule(timed(MINUTE + 1, "sink", "concurrentTasks", "3"));
    assert_eq!(
        ask(&mut page, Request::GhostDocument),
        Reply::Document(Some(with_outage))
    );
}

#[test]
fn an_edit_overtaken_by_playback_is_still_live() {
    let mut page = Page::open(overloaded());
    let at = headroom_engine::protocol::edit_time(page.seek(MINUTE).now).nanos();
    page.seek(MINUTE + 16 * SECOND);
    page.schedule(timed(at, "sink", "concurrentTasks", "3"));
    assert_eq!(page.seek(2 * MINUTE).ghost_from, None);
}

#[test]
fn a_kept_ghost_shows_what_a_live_edit_changed() {
    let mut page = Page::open(overloaded());
    let at = headroom_engine::protocol::edit_time(page.seek(3 * MINUTE).now).nanos();
    ask(&mut page, Request::KeepGhost);
    page.schedule(timed(at, "sink", "concurrentTasks", "3"));
    assert_eq!(
        page.seek(10 * MINUTE).ghost_from,
        Some(Time::from_nanos(at))
    );
    let (run, ghost) = compare(&mut page);
    assert!(run.queued <= 20 && ghost.unwrap().queued >= 990);
}

#[test]
fn a_ghost_can_be_handed_over_and_played_again() {
    let mut page = rewound_and_fixed();
    let Reply::Document(Some(json)) = ask(&mut page, Request::GhostDocument) else {
        panic!()
    };
    let mut other = Page::open(page.document.clone());
    ask(&mut other, Request::SetGhost(json));
    page.seek(5 * MINUTE);
    assert_eq!(other.seek(5 * MINUTE).ghost_from, Some(Time::from_secs(60)));
    assert_eq!(compare(&mut other), compare(&mut page));
}

#[test]
fn a_thinned_series_keeps_its_peak_and_its_rates() {
    let mut document = overloaded();
    document.schedule(timed(MINUTE, "sink", "concurrentTasks", "8"));
    let mut page = Page::open(document);
    page.seek(120 * MINUTE);
    let queue = series(&mut page, Metric::Queued("queue".into()), 120 * MINUTE, 40).run;
    assert!(queue.len() <= 44 && queue.is_sorted_by_key(|point| point.0));
    assert!((600.0..=620.0).contains(&peak(&queue)));
    let rate = series(&mut page, Metric::Throughput, 120 * MINUTE, 40).run;
    assert!(
        rate.len() > 5 && rate.iter().all(|point| (point.1 - 20.0).abs() < 0.2),
        "{rate:?}"
    );
    assert_eq!(
        series(&mut page, Metric::Queued("gone".into()), MINUTE, 40),
        Series::default()
    );
}

fn tasks_sweep(values: &[&str]) -> Request {
    Request::StartSweep(Sweep {
        owner: "sink".into(),
        field: "concurrentTasks".into(),
        values: values.iter().map(|it| it.to_string()).collect(),
        seeds: 3,
        until: Time::from_nanos(10 * MINUTE),
        scope: Scope::default(),
    })
}

#[test]
fn a_sweep_finds_where_more_tasks_stop_helping() {
    let mut document = overloaded();
    set(
        &mut document,
        "sink",
        &[("serviceTime", "125 ms"), ("serviceSpread", "exponential")],
    );
    document.schedule(timed(SECOND, "sink", "concurrentTasks", "9"));
    let mut page = Page::open(document);
    ask(&mut page, tasks_sweep(&["1", "2", "3", "4"]));
    let mut done = vec![];
    let progress = loop {
        let Reply::Sweep(progress) = ask(&mut page, Request::ContinueSweep { budget: 20_000 })
        else {
            panic!()
        };
        done.push(progress.done);
        if progress.finished {
            break progress;
        }
    };
    assert!(done.len() > 3 && done.is_sorted());
    for (point, rate) in progress.points.iter().zip([8.0, 16.0, 20.0, 20.0]) {
        let spread = point.spread(Measure::Throughput).unwrap();
        assert!(
            (spread.median / rate - 1.0).abs() < 0.03,
            "{spread:?} for {rate}"
        );
    }
    let spread = progress.points[0].spread(Measure::Throughput).unwrap();
    assert!(spread.low < spread.median && spread.median < spread.high);
}

#[test]
fn a_sweep_shared_among_engines_finds_what_one_engine_does() {
    let Request::StartSweep(whole) = tasks_sweep(&["1", "2", "3", "4", "5"]) else {
        panic!()
    };
    let run = |sweep: Sweep, budget: u64| {
        let mut page = Page::open(overloaded());
        ask(&mut page, Request::StartSweep(sweep));
        let Reply::Sweep(progress) = ask(&mut page, Request::ContinueSweep { budget }) else {
            panic!()
        };
        progress
    };
    let [three, two] = whole.split(2).try_into().unwrap();
    let first = run(three, u64::MAX);
    let half = SweepProgress::join(vec![first.clone(), run(two.clone(), 0)]).unwrap();
    assert_eq!((half.done, half.finished), (0.6, false));
    assert_eq!(
        SweepProgress::join(vec![first, run(two, u64::MAX)]),
        Some(run(whole, u64::MAX))
    );
}

#[test]
fn a_sweep_names_the_value_that_it_cannot_take() {
    let reply = Page::open(overloaded()).ask(protocol::Request::WhatIf(tasks_sweep(&["2", "0"])));
    assert_eq!(
        reply,
        protocol::Reply::Refused(Refusal::BadValue("0".into(), ValueError::TooSmall(1.0)))
    );
}

#[test]
fn sweep_values_suit_the_field_and_the_range() {
    assert_eq!(sweep_values(Input::Count, 1.0, 3.0, 7), ["1", "2", "3"]);
    assert_eq!(
        sweep_values(Input::Count, 10.0, 10_000.0, 4),
        ["10", "100", "1000", "10000"]
    );
    assert_eq!(
        sweep_values(Input::Period, 0.0, 0.1, 3),
        ["0 sec", "50 ms", "100 ms"]
    );
    assert_eq!(
        sweep_values(Input::Number, 0.1, 0.3, 3),
        ["0.1", "0.2", "0.3"]
    );
}
