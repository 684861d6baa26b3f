//! Stateless groups.

use headroom_flow::{Incident, Kind, LimitKind};
use headroom_sim::{Activity, TransactionStatus};

use crate::plant::*;

/// 100 FlowFiles wait for a group in which `first`, of the given type, leads to `second`, a second long.
fn grouped(first: (&str, &str, &str), group: &str) -> Plant {
    let (type_name, relationship, settings) = first;
    Plant::new()
        .batch("source", 100)
        .part("entry", Kind::InputPort)
        .add("first", type_name, "")
        .step("second", "1 sec")
        .part("exit", Kind::OutputPort)
        .stopped("sink")
        .connect("in: source entry", "")
        .connect("a: entry first", "objectThreshold=1")
        .connect(
            &format!("b: first {relationship} second"),
            "objectThreshold=1",
        )
        .connect("c: second exit", "objectThreshold=1")
        .connect("out: exit sink", "")
        .group("group", "entry first second exit a b c", "stateless=true")
        .set("first", settings)
        .set("group", group)
}

const CALL: (&str, &str, &str) = ("PutS3Object", "success", "serviceTime=1 sec");

fn transactions(run: &Run) -> TransactionStatus {
    run.flow_control("second").stateless.unwrap().1
}

#[test]
fn the_groups_tasks_count_and_each_takes_a_flowfile_all_the_way() {
    let plant =
        grouped(CALL, "maxConcurrentTasks=4").set("first", "concurrentTasks=9; runSchedule=1 hour");
    let run = plant.run(10.5);
    assert_eq!(run.levels(["in", "out"]), [80, 20]);
    assert_eq!(
        (
            run.queue("in").in_flight,
            run.simulation.node(0).active_threads
        ),
        (4, 4)
    );
    assert_eq!(plant.set("root", "threads=2").run(10.5).queued("out"), 10);
}

#[test]
fn nothing_leaves_before_the_transaction_ends_and_nothing_inside_is_held() {
    let mut run = grouped(("SplitJson", "split", "parts=5"), "").run(4.5);
    assert_eq!(run.levels(["in", "b", "c", "out"]), [100, 1, 4, 0]);
    assert!(!run.queue("c").full && run.queue("c").percent_count.is_none());
    assert_eq!(run.to(5.5).levels(["in", "out"]), [99, 5]);
}

#[test]
fn a_full_connection_after_the_group_holds_all_of_it() {
    let run = grouped(CALL, "").set("out", "objectThreshold=3").run(20.0);
    assert_eq!(run.levels(["in", "a", "b", "c", "out"]), [97, 0, 0, 0, 3]);
    let entry = run.unit("entry");
    assert_eq!(
        (entry.activity, entry.held_by),
        (Activity::Held, Some(run.index("out")))
    );
}

#[test]
fn a_transaction_that_times_out_or_throws_returns_its_input_with_a_penalty() {
    let run = grouped(CALL, "statelessFlowTimeout=1500 ms").run(20.5);
    assert_eq!(run.levels(["in", "out"]), [100, 0]);
    assert_eq!(
        (transactions(&run).timed_out, run.queue("in").penalized),
        (10, 10)
    );

    assert_eq!(run.simulation.totals().transacted.dropped.count, 10);

    let failing = grouped(CALL, "").set("second", "onFailure=rollback");
    let mut run = failing
        .incident(0.0, "second", Incident::Outage, 10)
        .run(10.5);
    assert_eq!((transactions(&run).failed, run.queued("out")), (5, 0));
    // The five go through the first processor twice.
    assert_eq!((run.to(300.0).queued("out"), run.done("first")), (100, 105));
}

#[test]
fn a_merge_draws_more_flowfiles_into_its_transaction() {
    let merge = (
        "MergeContent",
        "merged",
        "Minimum Number of Entries=30; Maximum Number of Entries=30",
    );
    let mut run = grouped(merge, "statelessFlowTimeout=10 sec").run(5.0);
    assert_eq!((run.queued("out"), transactions(&run).committed), (3, 3));
    assert_eq!(run.queue("in").in_flight, 10);
    assert_eq!(
        (
            transactions(run.to(14.0)).timed_out,
            run.queue("in").penalized
        ),
        (1, 10)
    );
}

#[test]
fn a_serial_processor_leaves_the_group_one_task_and_a_stopped_one_stops_it() {
    let serial = grouped(("EnforceOrder", "success", ""), "maxConcurrentTasks=4");
    assert_eq!(serial.run(10.5).queued("out"), 10);
    let stopped = grouped(CALL, "").stop_at(2.5, "second").run(20.0);
    assert_eq!(stopped.levels(["in", "b", "out"]), [98, 0, 2]);
}

#[test]
fn a_pool_binds_inside_a_transaction_too() {
    let plant = grouped(
        ("PutSQL", "success", "serviceTime=2 sec"),
        "maxConcurrentTasks=8",
    );
    let run = plant
        .limit("server", LimitKind::Server, "first", "callsAtOnce=2")
        .run(22.0);
    assert_eq!(run.queued("out"), 20);
}

#[test]
fn a_source_inside_sets_the_schedule_and_is_sent_again_what_a_failed_transaction_read() {
    let inside = |plant: Plant| {
        let plant = plant.step("work", "100 ms").connect("a: source work", "");
        plant.group("group", "source work a", "stateless=true")
    };
    // Three take 0.3 s, and the schedule counts from then.
    assert_eq!(
        inside(Plant::new().source("source", 3, "700 ms"))
            .run(9.9)
            .done("work"),
        30
    );

    let consumer =
        inside(Plant::new().feed("source", "arrivalRate=2")).set("work", "onFailure=rollback");
    let mut run = consumer
        .incident(10.0, "work", Incident::Outage, 10)
        .run(19.9);
    assert_eq!(run.unit("source").outside.unwrap().waiting, 19);
    assert_eq!(run.to(40.3).simulation.totals().delivered.count, 80);
}
