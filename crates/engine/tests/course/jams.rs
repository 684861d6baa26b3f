use headroom_engine::protocol::Activity;
use headroom_flow::{Action, RunState};

use crate::support::*;

#[test]
fn failure_loops() {
    let mut run = Watch::new(&lesson("failure-loops"));
    // 20 / 0.9 attempts a second, a tenth of which wait for 30 seconds: 67 on average.
    within(run.at(2, 0).count("failed"), 55..=80);
    assert!(run.count("input") < 10);
    // Nine successes for each yield of a second.
    let before = run.delivered();
    within(run.at(3, 0).delivered() - before, 400..=599);
    assert!(run.count("input") > 500);
    assert!(run.at(4, 0).count("input") < 10);

    let before = run.at(7, 0).delivered();
    assert_eq!(run.at(30, 0).delivered(), before);
    for id in ["upload", "log"] {
        assert_eq!(run.processor(id).activity, Activity::Held);
    }

    let larger = [
        ("failed", "objectThreshold", "1000"),
        ("again", "objectThreshold", "1000"),
    ];
    let expire = [("failed", "expiration", "1 min")];
    let retry = [("upload", "retry:failure", "true")];
    let solved = only("failure-loops", &retry, &[&larger, &expire]);
    let mut run = Watch::new(&solved);
    assert!(run.at(6, 55).queue("input").full);
    assert_eq!(run.count("failed") + run.count("again"), 0);
    // Expiration does free the loop, at a price.
    let mut run = Watch::new(&with(&lesson("failure-loops"), &expire));
    assert!(run.at(15, 0).lag("read") < 100 && run.queue("failed").expired.count > 0);
}

#[test]
fn merge_trap() {
    let mut run = Watch::new(&lesson("merge-trap"));
    within(run.at(3, 30).filled("input").unwrap(), 99..=100);
    let queued = run.count("input");
    within(queued, 10_000..=10_010);
    assert_eq!(run.at(4, 0).count("input"), queued);
    assert_eq!(run.listed("input"), 0);
    assert_eq!(run.at(60, 0).queue("bundles").total.input.count, 0);

    let smaller = [("merge", "property:Minimum Number of Entries", "10000")];
    let aged = [("merge", "property:Max Bin Age", "3 mins")];
    let tasks = [("merge", "concurrentTasks", "4")];
    let higher = [("input", "objectThreshold", "25000")];
    let unbounded = [("input", "objectThreshold", "100000")];
    only(
        "merge-trap",
        &higher,
        &[&smaller, &aged, &tasks, &unbounded],
    );
    for fix in [smaller, aged] {
        let mut run = Watch::new(&with(&lesson("merge-trap"), &fix));
        assert!(run.at(11, 0).taken("store") > 1, "{fix:?}");
    }
}

#[test]
fn cluster() {
    let mut run = Watch::new(&lesson("cluster"));
    assert_eq!(run.at(2, 0).by_node("event-queue"), [1_000; 3]);
    within(run.count("listed"), 1_750..=1_850);
    assert_eq!(run.by_node("listed")[1..], [0, 0]);
    within(run.queue("listed").percent_count.unwrap(), 88..=92);

    let balance = |how| ("listed", "loadBalance", how);
    let two = ("fetch", "concurrentTasks", "2");
    let wrong = [
        &[two][..],
        &[two, balance("SINGLE_NODE")],
        &[two, balance("PARTITION_BY_ATTRIBUTE")],
    ];
    let solved = only("cluster", &[balance("ROUND_ROBIN")], &wrong);
    for solved in [with(&solved, &[two]), solved] {
        let mut run = Watch::new(&solved);
        assert_eq!(run.at(6, 0).processor("list").last_held, None);
        assert!(run.at(20, 0).processor("list").last_held.is_some());
        assert!(run.by_node("listed")[2] >= 1_500);
    }
}

#[test]
fn on_call() {
    let start = lesson("on-call");
    let mut run = Watch::new(&start);
    // 95 arrive and 83 are written each second.
    within(run.at(5, 0).count("to-write"), 3_300..=3_700);
    let written = run.at(6, 55).taken("write");
    assert_eq!(run.at(10, 0).taken("write"), written);
    assert_eq!(run.count("to-quarantine"), 1_000);
    assert_eq!(run.processor("check").activity, Activity::Held);

    let queues = ["to-check", "to-write", "to-quarantine"];
    let higher = queues.map(|id| (id, "objectThreshold", "20000"));
    let tasks = [("write", "concurrentTasks", "2")];
    let started = act(&start, "quarantine", Action::State(RunState::Running));
    let solved = with(&started, &tasks);
    assert!(passes(&solved));
    for wrong in [
        with(&start, &higher),
        with(&with(&start, &higher), &tasks),
        with(&started, &higher),
        with(&solved, &[("check", "concurrentTasks", "3")]),
        act(&solved, "to-check", Action::Empty),
        started,
        start,
    ] {
        assert!(!passes(&wrong), "{:?}", wrong.attempt().unwrap().1.changes);
    }
}
