use std::sync::Arc;

use headroom_engine::protocol::*;
use headroom_flow::{Action, Component, Document, Entry, Group, Kind, Period, Time};

use crate::support::*;

#[test]
fn a_hovering_queue_reads_steadily_as_full_and_its_source_as_held() {
    let mut page = Page::open(overloaded());
    let mut really_full = 0;
    for tick in 0..600 {
        let frame = page.seek(3 * MINUTE + tick * SECOND / 60);
        assert!(frame.connections[0].full);
        assert_eq!(
            (frame.components[0].activity, frame.components[0].held_by),
            (Activity::Held, Some(0))
        );
        assert_eq!(frame.components[1].activity, Activity::Working);
        let source = page.engine.run().unwrap().simulation().component(0, None);
        really_full += u32::from(source.activity == Activity::Held);
    }
    assert!(
        really_full < 500,
        "the source is in fact held only part of the time"
    );
}

#[test]
fn emptying_a_queue_or_raising_its_threshold_lets_go_at_once() {
    let at = 3 * MINUTE + SECOND / 1_000;
    let empty = |target: &str| Entry {
        at: Period::from_nanos(at),
        target: target.into(),
        action: Action::Empty,
    };
    let raise = |threshold| timed(at, "queue", "objectThreshold", threshold);
    for relief in [
        empty("queue"),
        empty("root"),
        raise("1100"),
        raise("2000"),
        raise("0"),
    ] {
        let mut page = Page::open(overloaded());
        assert_eq!(
            page.seek(3 * MINUTE).connections[0].pressure,
            Some(Pressure::Holds)
        );
        page.schedule(relief.clone());
        let frame = page.seek(at);
        assert_eq!((frame.full, frame.whole.held), (vec![], 0), "{relief:?}");
    }
}

#[test]
fn a_full_queue_says_what_it_does_to_its_source() {
    let shown = |document| {
        let frame = Page::open(document).seek(5 * MINUTE);
        (frame.connections[0].pressure, frame.whole.held)
    };
    let mut cluster = overloaded();
    cluster.cluster.resize(3);
    assert_eq!(shown(cluster.clone()), (Some(Pressure::Holds), 1));
    cluster.cluster.nodes[1].speed = 4.0;
    assert_eq!(shown(cluster), (Some(Pressure::OnSomeNodes(2)), 1));

    let distributed = |strategy| {
        let mut document = Document::new("Distributed");
        generator(&mut document, "source", 20);
        let fields = [
            ("property:Number of Relationships", "2"),
            ("property:Distribution Strategy", strategy),
        ];
        add(&mut document, "share", "DistributeLoad", &fields);
        step(&mut document, "slow", "1 sec");
        step(&mut document, "fast", "1 ms");
        document.connect("queue", "share", "1", "slow");
        document.connect("other", "share", "2", "fast");
        document.connect("in", "source", "success", "share");
        set(&mut document, "queue", &[("objectThreshold", "1000")]);
        document
    };
    assert_eq!(
        shown(distributed("next available")),
        (Some(Pressure::Bypassed), 0)
    );
    assert_eq!(
        shown(distributed("round robin")),
        (Some(Pressure::Holds), 1)
    );
}

#[test]
fn shares_of_time_are_those_of_the_recent_past() {
    let mut page = Page::open(overloaded());
    page.view.selection = Some("source".into());
    let mut held = |time| match page.seek(time).detail {
        Some(Detail::Component(detail)) => (detail.shares[Activity::Held as usize], detail.since),
        other => panic!("{other:?}"),
    };
    assert_eq!(held(70 * SECOND), (0.0, Time::from_secs(30)));
    // A batch takes the sink two seconds, of which the source spends one on its schedule.
    let (share, since) = held(190 * SECOND);
    assert!(
        (share - 0.5).abs() < 0.03 && since == Time::from_secs(150),
        "{share} since {since:?}"
    );
}

/// `source -> [port -> [port -> sink]]`
fn nested() -> Document {
    let mut document = overloaded();
    for (group, parent) in [("outer", "root"), ("inner", "outer")] {
        document.groups.push(Arc::new(Group::new(
            group.into(),
            group,
            Some(parent.into()),
        )));
        let port = format!("{group} port");
        let port = Component::new(port.as_str().into(), &port, group.into(), Kind::InputPort);
        document.components.push(Arc::new(port));
    }
    document.component_mut(&"sink".into()).unwrap().group = "inner".into();
    document
        .connection_mut(&"queue".into())
        .unwrap()
        .destination = "outer port".into();
    for (id, source, destination, group) in [
        ("across", "outer port", "inner port", "outer"),
        ("last", "inner port", "sink", "inner"),
    ] {
        let id = document.connect(id, source, "", destination);
        document.connection_mut(&id).unwrap().group = group.into();
    }
    document
}

#[test]
fn a_frame_holds_the_shown_group_and_sums_the_rest() {
    let mut page = Page::open(nested());
    let time = 10 * SECOND + SECOND / 2 + 50_000_000;
    let frame = page.seek(time);
    let indexes: Vec<_> = frame.components.iter().map(|it| it.index).collect();
    assert_eq!((indexes, frame.connections.len()), (vec![0, 2], 1));
    // Eleven batches of 20 have gone in, and the sink has finished 105.
    let [outer] = frame.groups[..] else { panic!() };
    assert_eq!(
        (
            outer.index,
            outer.queued.count,
            outer.recent.input.count,
            outer.running
        ),
        (1, 115, 220, 3)
    );
    assert_eq!((frame.whole.queued.count, frame.whole.running), (115, 4));

    page.view = View {
        group: "inner".into(),
        selection: Some("last".into()),
        list_queue: true,
        pipes: None,
    };
    let frame = page.seek(time);
    assert_eq!(frame.connection(2).unwrap().queued.count, 115);
    let Some(Detail::Connection(detail)) = frame.detail else {
        panic!()
    };
    assert_eq!((detail.status.in_flight, detail.listing.len()), (1, 100));
}
