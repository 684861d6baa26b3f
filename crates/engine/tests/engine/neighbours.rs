//! FlowBalance and the queues downstream. Each time is worked out by hand from the rates.

use headroom_engine::{
    forecasts::{Reply, Request},
    protocol::SECOND,
};
use headroom_flow::{Action, Document, Entry, Period, RunState};

use crate::{bundled::scenario, support::*};

/// `source -> upper -> middle`, at 1,200 a minute. `upper` holds 2,000.
fn top(kind: &str, fields: &[(&str, &str)]) -> Document {
    let mut flow = Document::new("Neighbours");
    flow.settings.model = "FlowBalance".into();
    generator(&mut flow, "source", 20);
    add(&mut flow, "middle", kind, &[("serviceTime", "1 ms")]);
    set(&mut flow, "middle", fields);
    queue(&mut flow, "upper", ["source", "success", "middle"], 2_000);
    flow
}

fn queue(flow: &mut Document, id: &str, [from, relationship, to]: [&str; 3], holds: u64) {
    flow.connect(id, from, relationship, to);
    set(flow, id, &[("objectThreshold", &holds.to_string())]);
}

/// A queue from `middle` into a step of its own, which takes `time` over each FlowFile.
fn outlet(flow: &mut Document, id: &str, relationship: &str, holds: u64, time: &str) {
    let sink = format!("{id} sink");
    step(flow, &sink, time);
    queue(flow, id, ["middle", relationship, &sink], holds);
}

fn line(time: &str) -> Document {
    let mut flow = top("UpdateAttribute", &[]);
    outlet(&mut flow, "next", "success", 4_000, time);
    flow
}

/// It drops three FlowFiles in four.
fn filter(time: &str) -> Document {
    let mut flow = top("RouteOnAttribute", &[]);
    outlet(&mut flow, "next", "matched", 1_000, time);
    set(
        &mut flow,
        "middle",
        &[("share:unmatched", "0.75"), ("share:matched", "0.25")],
    );
    flow
}

fn bundles_of(entries: &str) -> [(&str, &str); 2] {
    [
        ("property:Minimum Number of Entries", entries),
        ("property:Maximum Number of Entries", entries),
    ]
}

fn merge(time: &str) -> Document {
    let mut flow = top("MergeContent", &bundles_of("10"));
    outlet(&mut flow, "next", "merged", 400, time);
    flow
}

fn fork(time: &str) -> Document {
    let mut flow = line("10 ms");
    outlet(&mut flow, "copies", "success", 4_000, time);
    flow
}

fn distributor(strategy: &str) -> Document {
    let fields = [
        ("property:Number of Relationships", "2"),
        ("property:Distribution Strategy", strategy),
    ];
    let mut flow = top("DistributeLoad", &fields);
    outlet(&mut flow, "next", "1", 2_000, "200 ms");
    outlet(&mut flow, "quick", "2", 2_000, "10 ms");
    flow
}

/// A second source of so many a second into `middle`.
fn two_inputs(batch: u64, time: &str) -> Document {
    let mut flow = line(time);
    generator(&mut flow, "other source", batch);
    queue(
        &mut flow,
        "other",
        ["other source", "success", "middle"],
        10_000,
    );
    flow
}

/// The seconds that `upper` is given at a moment.
fn seconds_left(page: &mut Page, second: u64) -> Option<i64> {
    let forecast = page.seek(second * SECOND).connections[0].forecast.unwrap();
    forecast.soonest().map(|(_, time)| time / 1_000)
}

#[test]
fn the_upper_queue_of_slow_database_is_warned_of_before_it_grows() {
    // 3,000 a minute come and 2,000 go. The lower queue is full at 10:00, and the upper at 15:00.
    let mut flow = scenario("slow-database");
    flow.settings.model = "FlowBalance".into();
    let mut page = Page::open(flow);
    for second in (120..900).step_by(15) {
        let left = seconds_left(&mut page, second).unwrap();
        assert!(
            left.abs_diff(900 - second as i64) <= 60,
            "{left} at {second}"
        );
    }

    page.seek(8 * MINUTE);
    let it = page.inspect("to-convert", Some(u64::MAX));
    assert!(it.past.iter().all(|point| point.queued.count < 100));
    let level = it.explanation.forecast.outlooks.count.level.unwrap();
    assert!(level.abs_diff(1_000) <= 200, "{level}");
    let held = it.explanation.workings.count.held.unwrap();
    assert_eq!(held.connection, 1);
    assert!(held.after.abs_diff(120_000) <= 15_000, "{held:?}");
    assert!((held.per_minute - 2_000.0).abs() < 40.0, "{held:?}");

    page.seek(25 * MINUTE);
    let Reply::Ranking(ranking) = page.forecasts(Request::Rank(Some("to-convert".into()))) else {
        panic!()
    };
    assert_eq!(ranking.models[0].0, "FlowBalance");
    for (name, tally) in ranking.models {
        let minutes = tally.warning_time().unwrap_or(0) as f64 / 60_000.0;
        // From its own snapshots, nothing shows before 10:00.
        let expected = if name == "FlowBalance" {
            8.5..11.0
        } else {
            0.0..5.0
        };
        assert!(expected.contains(&minutes), "{name}: {minutes}");
        assert_eq!(tally.false_alarms, 0, "{name}");
    }
}

#[test]
fn a_hold_is_foreseen_through_whatever_the_consumer_does() {
    let mut chain = top("UpdateAttribute", &[]);
    add(
        &mut chain,
        "second",
        "UpdateAttribute",
        &[("serviceTime", "1 ms")],
    );
    step(&mut chain, "sink", "100 ms");
    queue(
        &mut chain,
        "between",
        ["middle", "success", "second"],
        1_000,
    );
    queue(&mut chain, "last", ["second", "success", "sink"], 3_000);
    let mut split = top("SplitJson", &[("parts", "4")]);
    outlet(&mut split, "next", "split", 16_000, "25 ms");
    let mut by_size = line("100 ms");
    set(
        &mut by_size,
        "next",
        &[("objectThreshold", "0"), ("sizeThreshold", "4000 KB")],
    );
    // In each, half of 1,200 a minute stay, and there is room for 4,000 and then 2,000.
    for (name, flow) in [
        ("line", line("100 ms")),
        ("filter", filter("400 ms")),
        ("merge", merge("1 sec")),
        ("fork", fork("100 ms")),
        ("round robin", distributor("round robin")),
        ("chain", chain),
        ("split", split),
        ("by size", by_size),
    ] {
        let left = seconds_left(&mut Page::open(flow), 240);
        assert!(
            left.is_some_and(|it| it.abs_diff(360) <= 36),
            "{name}: {left:?}"
        );
    }
    // 1,200 of 2,400 stay, so the next queue is full at 03:20. Each input then gains 600 a minute.
    let left = seconds_left(&mut Page::open(two_inputs(20, "50 ms")), 120);
    assert!(left.is_some_and(|it| it.abs_diff(280) <= 28), "{left:?}");
}

#[test]
fn a_queue_that_will_not_be_held_gets_no_time() {
    let into_merge = |entries| {
        let mut flow = top("UpdateAttribute", &[]);
        add(&mut flow, "merge", "MergeContent", &bundles_of(entries));
        queue(&mut flow, "next", ["middle", "success", "merge"], 4_000);
        flow
    };
    let mut draining = line("40 ms");
    set(&mut draining, "next", &[("backlogCount", "3900")]);
    let mut expiring = line("100 ms");
    set(&mut expiring, "next", &[("expiration", "2 min")]);
    let mut unlimited = line("100 ms");
    set(
        &mut unlimited,
        "next",
        &[("objectThreshold", "0"), ("sizeThreshold", "0 B")],
    );
    let mut looped = line("10 ms");
    looped.connect("again", "next sink", "failure", "middle");
    set(&mut looped, "next sink", &[("failureRate", "0.3")]);
    let mut wrong = Vec::new();
    for (name, flow) in [
        ("line", line("45 ms")),
        ("filter", filter("150 ms")),
        ("merge", merge("400 ms")),
        ("fork", fork("45 ms")),
        ("next available", distributor("next available")),
        ("the smaller input", two_inputs(60, "20 ms")),
        ("small bundles", into_merge("700")),
        ("bundles", into_merge("1700")),
        ("large bundles", into_merge("3500")),
        ("draining", draining),
        ("expiring", expiring),
        ("unlimited", unlimited),
        ("looped", looped),
    ] {
        let mut page = Page::open(flow);
        for second in (60..1_200).step_by(15) {
            let left = seconds_left(&mut page, second);
            let held = page.inspect("upper", None).explanation.workings.count.held;
            wrong.extend(held.and(left).map(|left| (name, second, left)));
        }
        let upper = page.engine.run().unwrap().simulation().connection(0, None);
        assert!(upper.peak.count < 200, "{name}");
    }
    assert_eq!(wrong, []);
}

#[test]
fn the_ranking_does_not_see_a_neighbours_future() {
    // The sink stops at 10:01. The next queue is full at 13:21, and the upper at 15:01.
    let mut flow = line("10 ms");
    flow.schedule(Entry {
        at: Period::from_secs(601),
        target: "next sink".into(),
        action: Action::State(RunState::Stopped),
    });
    let mut page = Page::open(flow);
    page.seek(30 * MINUTE);
    let Reply::Ranking(ranking) = page.forecasts(Request::Rank(Some("upper".into()))) else {
        panic!()
    };
    // The first snapshot to show it is that of 11:00.
    let (name, tally) = &ranking.models[0];
    assert_eq!((name.as_str(), tally.false_alarms), ("FlowBalance", 0));
    assert!(
        tally.warning_time().unwrap().abs_diff(241_000) <= 2_000,
        "{tally:?}"
    );
}
