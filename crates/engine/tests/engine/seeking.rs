use headroom_engine::{Engine, Run, Trial, protocol::*};
use headroom_flow::{Action, Document, Entry, Incident, Period, RunState, Time};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::support::*;

/// Random arrivals, a retry loop, a merge and a queue that fills.
fn busy() -> Document {
    let mut document = Document::new("Busy");
    add(
        &mut document,
        "kafka",
        "ConsumeKafka",
        &[("arrivalRate", "150"), ("randomArrivals", "true")],
    );
    let work = [
        ("serviceTime", "6 ms"),
        ("serviceSpread", "exponential"),
        ("failureRate", "0.1"),
        ("penaltyDuration", "5 sec"),
    ];
    add(&mut document, "work", "PutDatabaseRecord", &work);
    add(
        &mut document,
        "merge",
        "MergeContent",
        &[("property:Minimum Number of Entries", "40")],
    );
    step(&mut document, "sink", "200 ms");
    document.connect("in", "kafka", "success", "work");
    document.connect("again", "work", "retry", "work");
    document.connect("done", "work", "success", "merge");
    document.connect("out", "merge", "merged", "sink");
    set(&mut document, "in", &[("objectThreshold", "500")]);
    document
}

#[derive(Clone, Debug)]
enum Move {
    Seek { to: u64, budget: u64, finish: bool },
    Add(Entry),
    Remove(usize),
}

fn moves() -> impl Strategy<Value = Move> {
    // Whole seconds and multiples of 30 are where checkpoints, ticks and entries meet.
    let time = || {
        prop_oneof![
            0..4 * MINUTE,
            (0..240u64).prop_map(|it| it * SECOND),
            (0..8u64).prop_map(|it| it * 30 * SECOND)
        ]
    };
    let entry = (time(), 0..6).prop_map(|(at, kind)| {
        let on = |target: &str, action| Entry {
            at: Period::from_nanos(at),
            target: target.into(),
            action,
        };
        match kind {
            0 => timed(at, "work", "concurrentTasks", "3"),
            1 => timed(at, "in", "objectThreshold", "50"),
            2 => on("sink", Action::State(RunState::Stopped)),
            3 => on("in", Action::Empty),
            4 => timed(at, "kafka", "arrivalRate", "300"),
            _ => on(
                "work",
                Action::Incident {
                    incident: Incident::Outage,
                    lasting: Some(Period::from_secs(20)),
                },
            ),
        }
    });
    prop_oneof![
        4 => (time(), 500..90_000u64, any::<bool>()).prop_map(|(to, budget, finish)| Move::Seek { to, budget, finish }),
        2 => entry.prop_map(Move::Add),
        1 => (0..4usize).prop_map(Move::Remove),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_seek_equals_a_straight_run(moves in prop::collection::vec(moves(), 4..14), thin in any::<bool>()) {
        let mut run = Run::new(busy());
        if thin {
            run.limit_checkpoints(0);
        }
        for next in moves {
            let mut document = run.document().clone();
            match next {
                Move::Add(entry) => _ = document.schedule(entry),
                Move::Remove(at) if at < document.script.len() => _ = document.script.remove(at),
                Move::Remove(_) => {}
                Move::Seek { to, budget, finish } => {
                    while run.seek(Time::from_nanos(to), &mut budget.clone()) == Stop::OutOfBudget && finish {}
                    prop_assert!(!finish || run.now().nanos() == to);
                    let mut straight = Trial::new(&document);
                    straight.advance(run.now(), &mut u64::MAX.clone());
                    prop_assert_eq!(run.simulation().digest(), straight.simulation.digest());
                    prop_assert_eq!(run.simulation().totals(), straight.simulation.totals());
                    let snapshots = |history: &headroom_sim::History| history.snapshots(0, None, Time::ZERO, run.now());
                    prop_assert_eq!(snapshots(run.history()), snapshots(&straight.history));
                    prop_assert!(run.history().levels(0).starts_with(straight.history.levels(0)));
                    prop_assert!(run.history().fills().starts_with(straight.history.fills()));
                }
            }
            run.change(document);
        }
    }
}

#[test]
fn a_rewind_replays_only_a_small_part_of_the_run() {
    let mut page = Page::open(busy());
    let whole = page.seek(60 * MINUTE).spent;
    // One rewind may land just after a checkpoint or just before the next. These meet both cases.
    let mut spent = 0;
    for minute in (40..48).rev() {
        let frame = page.seek(minute * MINUTE + 1);
        assert_eq!(
            (frame.now.nanos(), frame.furthest.nanos()),
            (minute * MINUTE + 1, 60 * MINUTE)
        );
        spent += frame.spent;
    }
    assert!(spent / 8 * 10 < whole, "{} of {whole}", spent / 8);
}

#[test]
fn checkpoints_stay_within_their_budget() {
    let grown = |limit| {
        let mut run = Run::new(busy());
        run.limit_checkpoints(limit);
        run.seek(Time::from_nanos(60 * MINUTE), &mut u64::MAX.clone());
        run.memory()
    };
    let (least, unlimited) = (grown(0), grown(usize::MAX));
    let budget = (unlimited - least) / 4;
    assert!(budget > 0 && grown(budget) <= least + budget);
}

#[test]
fn layout_never_touches_the_run() {
    let mut page = Page::open(overloaded());
    page.seek(MINUTE);
    let change = page.edit(|document| {
        set(document, "sink", &[("name", "Database")]);
        document.component_mut(&"source".into()).unwrap().position.x = 400.0;
    });
    assert_eq!(change, Change::Layout);
    assert_eq!(page.engine.run().unwrap().now(), Time::from_nanos(MINUTE));
}

#[test]
fn a_live_edit_replays_nothing_and_leaves_no_ghost() {
    let mut page = Page::open(overloaded());
    let at = headroom_engine::protocol::edit_time(page.seek(5 * MINUTE).now).nanos();
    assert_eq!(
        page.schedule(timed(at, "queue", "objectThreshold", "4000")),
        Change::From(Time::from_nanos(at))
    );
    let frame = page.seek(at);
    assert!(frame.spent < 100, "{}", frame.spent);
    assert_eq!(frame.connections[0].percent_count, Some(25));
    assert_eq!(frame.ghost_from, None);
}

#[test]
fn a_change_of_structure_applies_from_the_start() {
    let mut page = Page::open(overloaded());
    page.seek(MINUTE);
    let change = page.edit(|document| {
        step(document, "copy", "1 ms");
        document.connect("second", "source", "success", "copy");
    });
    assert_eq!(change, Change::Structure);
    // Batches of 20 at 0, 1, ... 60 seconds.
    assert_eq!(
        page.seek(MINUTE + SECOND / 2).connections[1].entered,
        61 * 20
    );
}

#[test]
fn runs_until_the_next_queue_fills() {
    for budget in [u64::MAX, 100] {
        let mut page = Page::open(overloaded());
        let mut frame = Frame {
            stop: Stop::OutOfBudget,
            ..Frame::default()
        };
        while frame.stop == Stop::OutOfBudget {
            frame = page.slice(60 * MINUTE, budget, Some(Time::ZERO));
        }
        // After the batch at t seconds the queue holds 20 + 10 t.
        assert_eq!((frame.stop, frame.now.whole_secs()), (Stop::Filled(0), 98));
        assert!(frame.connections[0].full && frame.furthest == frame.now);
        assert_eq!(
            page.slice(10 * MINUTE, u64::MAX, Some(frame.now)).stop,
            Stop::Reached
        );
    }
}

#[test]
fn a_refused_request_leaves_the_run_as_it_was() {
    assert_eq!(
        Engine::default().handle(Request::Status),
        Reply::Refused(Refusal::NothingLoaded)
    );
    let mut page = Page::open(overloaded());
    page.seek(MINUTE);
    let digest = |page: &Page| page.engine.run().unwrap().simulation().digest();
    let before = digest(&page);
    let mut broken = overloaded();
    broken.components.pop();
    assert!(matches!(
        page.ask(Request::load(&broken)),
        Reply::Refused(Refusal::Damaged(_))
    ));
    assert!(matches!(
        page.ask(Request::Change("{".into())),
        Reply::Refused(Refusal::Unreadable(_))
    ));
    assert!(matches!(
        Reply::decode(&page.engine.handle_bytes(&[200])),
        Reply::Refused(Refusal::Unreadable(_))
    ));
    assert_eq!(digest(&page), before);
}
