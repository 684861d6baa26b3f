use headroom_flow::{Kind, Processor, RunState, types::REMOTE_PORT};
use headroom_sim::{Activity, RunStatus};

use crate::plant::*;

/// `count` FlowFiles go through a group whose four tasks each take a second.
pub fn gated(count: u64, settings: &str) -> Plant {
    let plant = Plant::new()
        .batch("source", count)
        .part("in", Kind::InputPort)
        .step("work", "1 sec");
    let plant = plant
        .set("work", "concurrentTasks=4")
        .part("out", Kind::OutputPort)
        .stopped("sink");
    let plant = plant
        .connect("before: source in", "")
        .connect("entered: in work", "")
        .connect("leaving: work out", "");
    plant
        .connect("after: out sink", "")
        .group("group", "in work out entered leaving", settings)
}

#[test]
fn a_funnel_with_no_way_out_takes_nothing() {
    let run = Plant::new()
        .batch("source", 5)
        .part("funnel", Kind::Funnel)
        .connect("q: source funnel", "")
        .run(5.0);
    assert_eq!(
        (run.queued("q"), run.unit("funnel").run_status),
        (5, RunStatus::Invalid)
    );
}

#[test]
fn a_funnel_moves_a_thousand_at_a_time_and_cannot_be_stopped() {
    let plant = Plant::new()
        .batch("source", 5_000)
        .part("funnel", Kind::Funnel)
        .stopped("sink")
        .connect("a: source funnel", "");
    let run = plant
        .connect("b: funnel sink", "objectThreshold=1001")
        .state("funnel", RunState::Stopped)
        .run(5.0);
    assert_eq!(run.levels(["a", "b"]), [3_000, 2_000]);
}

#[test]
fn a_stopped_port_moves_nothing() {
    assert_eq!(gated(8, "").run(2.5).queued("after"), 8);
    assert_eq!(
        gated(8, "")
            .state("out", RunState::Stopped)
            .run(2.5)
            .levels(["leaving", "after"]),
        [8, 0]
    );
}

#[test]
fn a_single_flowfile_group_admits_one_only_when_it_is_empty() {
    let run = gated(8, "concurrency=SINGLE_FLOWFILE_PER_NODE").run(2.5);
    assert_eq!(
        (
            run.levels(["before", "entered", "after"]),
            run.unit("in").activity
        ),
        ([5, 1, 2], Activity::Gated)
    );
}

#[test]
fn a_single_batch_group_stays_shut_until_it_has_drained() {
    let mut run = gated(8, "concurrency=SINGLE_BATCH_PER_NODE")
        .set("source", "runSchedule=1.5 sec")
        .run(1.9);
    assert_eq!(run.levels(["before", "entered"]), [8, 4]);
    assert_eq!(run.to(2.1).levels(["before", "entered"]), [0, 8]);
}

#[test]
fn a_full_queue_behind_the_port_holds_back_the_rest_of_a_batch() {
    let run = gated(25_000, "concurrency=SINGLE_BATCH_PER_NODE")
        .set("entered", "objectThreshold=100")
        .run(0.5);
    assert_eq!(run.levels(["before", "entered"]), [15_000, 10_000]);
}

#[test]
fn batch_output_waits_for_the_whole_batch_unless_concurrency_is_unbounded() {
    let mut run = gated(
        8,
        "concurrency=SINGLE_BATCH_PER_NODE; outboundPolicy=BATCH_OUTPUT",
    )
    .run(1.5);
    assert_eq!((run.queued("after"), run.to(2.5).queued("after")), (0, 8));
    assert_eq!(
        gated(8, "outboundPolicy=BATCH_OUTPUT")
            .run(1.5)
            .queued("after"),
        4
    );
}

#[test]
fn a_remote_port_is_a_sink_with_a_rate_and_a_switch() {
    let mut plant = Plant::new()
        .batch("source", 1_000)
        .part("remote", Kind::InputPort)
        .connect("q: source remote", "");
    plant.0.component_mut(&"remote".into()).unwrap().processor = Some(Processor::new(REMOTE_PORT));
    let run = plant
        .set("remote", "batch=100; serviceTime=10 ms; taskTime=0 ms")
        .stop_at(2.5, "remote")
        .run(60.0);
    assert_eq!(
        (run.queued("q"), run.simulation.totals().delivered.count),
        (700, 300)
    );
}
