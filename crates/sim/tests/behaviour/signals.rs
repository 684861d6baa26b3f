//! Wait and Notify with a signal for each FlowFile.

use headroom_flow::Action;
use headroom_sim::{Activity, Availability, WaitStatus};

use crate::plant::*;

/// Ten FlowFiles reach `wait`. Their clones reach `notify` through `gate`, which drops the first.
fn first_is_never_signalled(wait: &str, queue: &str) -> Plant {
    Plant::new()
        .batch("source", 10)
        .add("gate", "DebugFlow", "")
        .add("notify", "Notify", "signal=done; signalIdentifier=flowFile")
        .add(
            "wait",
            "Wait",
            "signal=done; signalIdentifier=flowFile; Wait Mode=keep",
        )
        .stopped("sink")
        .connect("waiting: source wait", queue)
        .connect("checked: source gate", "")
        .connect("passed: gate notify", "")
        .connect("out: wait sink", "")
        .set(
            "gate",
            "FlowFile Success Iterations=0; FlowFile Failure Iterations=1; runSchedule=1 sec",
        )
        .set_at(
            0.5,
            "gate",
            "FlowFile Success Iterations=1; FlowFile Failure Iterations=0",
        )
        .set("wait", wait)
}

fn status(run: &Run) -> WaitStatus {
    run.flow_control("wait").wait.unwrap()
}

#[test]
fn a_first_flowfile_that_is_never_signalled_blocks_the_rest_until_it_expires() {
    let mut run = first_is_never_signalled("Expiration Duration=1 min", "").run(59.0);
    assert_eq!(run.levels(["waiting", "out"]), [10, 0]);
    assert_eq!((status(&run).signalled, status(&run).released), (9, 0));
    assert_eq!(run.unit("wait").activity, Activity::WaitingForSignal);
    // Each look takes a millisecond, and counts as read.
    assert_near(run.done("wait") as f64, 59.0 / 1.035e-3, 0.01);

    assert_eq!(run.to(62.0).levels(["waiting", "out"]), [0, 9]);
    assert_eq!(status(&run).expired, 1);
}

#[test]
fn a_wait_penalty_duration_lets_the_others_by() {
    let plant = first_is_never_signalled("Wait Penalty Duration=30 sec", "");
    // Each was looked at before its signal came, and is looked at again 30 seconds later.
    let mut run = plant.run(29.0);
    assert_eq!((run.queued("out"), run.done("wait")), (0, 10));
    let waiting = run.queue("waiting");
    assert_eq!(
        (waiting.availability, waiting.penalized),
        (Availability::FlowFileAvailable, 0)
    );
    assert_eq!(run.to(31.0).levels(["waiting", "out"]), [1, 9]);
    assert_eq!(status(&run).holding, 1);

    let restarted = plant.clone().stop_at(15.0, "wait").start_at(16.0, "wait");
    assert_eq!(restarted.run(17.0).queued("out"), 9);
    assert_eq!(
        plant
            .at(15.0, "waiting", Action::Empty)
            .run(16.0)
            .queued("waiting"),
        0
    );
}

#[test]
fn first_in_first_out_sends_a_flowfile_that_must_wait_to_the_back() {
    let plant = first_is_never_signalled("", "prioritizers=FirstInFirstOutPrioritizer");
    assert_eq!(plant.run(11.0).levels(["waiting", "out"]), [1, 9]);
}

#[test]
fn a_signal_that_comes_after_the_expiration_releases_nothing() {
    let plant = first_is_never_signalled(
        "Wait Penalty Duration=30 sec; Expiration Duration=20 sec",
        "",
    );
    let wait = status(&plant.run(31.0));
    assert_eq!((wait.released, wait.expired), (0, 10));
}

#[test]
fn the_parts_of_one_split_do_not_release_the_original_of_another() {
    // Of each six parts, the last fails. So every second split of three lacks one.
    let run = |identifier: &str| {
        let signal = format!("signal=done; signalIdentifier={identifier}");
        let plant = Plant::new()
            .batch("source", 12)
            .add("split", "SplitJson", "parts=3")
            .add(
                "work",
                "DebugFlow",
                "FlowFile Success Iterations=5; FlowFile Failure Iterations=1",
            )
            .add("notify", "Notify", &signal)
            .add("wait", "Wait", &signal)
            .stopped("sink")
            .connect("files: source split", "")
            .connect("parts: split split work", "")
            .connect("worked: work notify", "")
            .connect("originals: split original wait", "")
            .connect("again: wait wait wait", "")
            .connect("out: wait sink", "")
            .set(
                "wait",
                "Target Signal Count=${fragment.count}; Wait Penalty Duration=1 sec",
            );
        plant.run(10.0).queued("out")
    };
    assert_eq!(run("split"), 6);
    // With one counter for all, the 30 signals release ten.
    assert_eq!(run("constant"), 10);
}

#[test]
fn a_count_releases_so_many_flowfiles_or_opens_a_gate_that_a_delta_of_zero_shuts() {
    let plant = |wait: &str| {
        Plant::new()
            .source("source", 10, "10 sec")
            .batch("permits", 5)
            .add("notify", "Notify", "signal=go")
            .add(
                "wait",
                "Wait",
                "signal=go; Wait Mode=keep; Target Signal Count=2; Wait Buffer Count=4",
            )
            .stopped("sink")
            .connect("in: source wait", "")
            .connect("signals: permits notify", "")
            .connect("out: wait sink", "")
            .set("wait", wait)
    };
    assert_eq!(
        plant("Releasable FlowFile Count=3").run(5.0).queued("out"),
        6
    );

    let gate = plant("Releasable FlowFile Count=0")
        .batch("closer", 1)
        .set("closer", "firstRun=15 sec")
        .add("reset", "Notify", "signal=go; Signal Counter Delta=0")
        .connect("closing: closer reset", "");
    assert_eq!(gate.run(25.0).levels(["in", "out"]), [10, 20]);
}

#[test]
fn a_backlog_whose_signals_cannot_be_told_is_let_through() {
    let plant = first_is_never_signalled("", "backlogCount=500").set("source", "firstRun=1 ms");
    assert_eq!(plant.run(5.0).levels(["waiting", "out"]), [10, 500]);
}

#[test]
fn a_bad_first_flowfile_blocks_a_backlog_until_its_signal_has_a_penalty() {
    for (penalty, released) in [("", 0), ("; Wait Penalty Duration=30 sec", 499)] {
        let settings =
            format!("firstIsBad=true; signalIdentifier=flowFile; Wait Mode=keep{penalty}");
        let plant = Plant::new()
            .stopped("source")
            .add("wait", "Wait", &settings)
            .stopped("sink")
            .connect("waiting: source wait", "backlogCount=500")
            .connect("out: wait sink", "");
        assert_eq!(
            plant.run(100.0).levels(["waiting", "out"]),
            [500 - released, released]
        );
    }
}

#[test]
fn a_wait_whose_input_has_expired_is_not_triggered_for_penalized_flowfiles() {
    let mut run = Plant::new()
        .source("source", 1, "1 hour")
        .add("retry", "RetryFlowFile", "penaltyDuration=10 sec")
        .add("wait", "Wait", "signal=go; Wait Mode=keep")
        .connect("soon: source wait", "expiration=1 sec")
        .connect("in: source retry", "")
        .connect("late: retry retry wait", "")
        .run(2.0);
    assert_eq!(run.levels(["soon", "late"]), [0, 1]);
    let tasks = run.unit("wait").total.tasks;
    assert_eq!(run.to(9.0).unit("wait").total.tasks, tasks);
}
