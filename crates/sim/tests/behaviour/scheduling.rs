use headroom_flow::{Action, Kind, RunState};
use headroom_sim::{Activity, RunStatus};

use crate::plant::*;

/// 1,000 FlowFiles wait before `work`.
fn backlog(time: &str, settings: &str) -> Plant {
    Plant::new()
        .batch("source", 1_000)
        .step("work", time)
        .connect("q: source work", "")
        .set("work", settings)
}

#[test]
fn a_failed_check_is_not_a_task() {
    let run = Plant::new()
        .batch("source", 1)
        .step("work", "1 ms")
        .connect("q: source work", "")
        .run(60.0);
    assert_eq!(
        (run.unit("work").total.tasks, run.unit("work").activity),
        (1, Activity::Starved)
    );
}

#[test]
fn a_merge_is_triggered_with_nothing_queued_and_yields() {
    let run = Plant::new()
        .stopped("idle")
        .add("merge", "MergeContent", "")
        .connect("q: idle merge", "")
        .run(89.5);
    assert_eq!(run.unit("merge").total.tasks, 90);
}

#[test]
fn a_full_failure_queue_stops_the_success_path() {
    let plant = backlog("1 ms", "").stopped("sink").connect(
        "failed: work failure sink",
        "objectThreshold=1; backlogCount=1",
    );
    let run = plant.run(10.0);
    assert_eq!((run.done("work"), run.unit("work").held_by), (0, Some(1)));
}

#[test]
fn a_full_self_loop_is_worked_but_shuts_out_new_input() {
    let run = backlog("1 ms", "failureRate=1; penaltyDuration=10 sec")
        .connect("loop: work failure work", "objectThreshold=5")
        .run(35.0);
    assert_eq!(
        (run.levels(["q", "loop"]), run.done("work")),
        ([995, 5], 20)
    );
}

#[test]
fn spinning_on_a_penalised_self_loop_is_counted_and_not_run() {
    let run = backlog("1 ms", "failureRate=1; penaltyDuration=1 hour")
        .connect("loop: work failure work", "objectThreshold=5")
        .run(90.0);
    assert_near(run.unit("work").recent.tasks as f64, 5e6, 0.05);
    assert!(run.simulation.events() < 100);
}

#[test]
fn a_full_ordinary_connection_stalls_the_self_loop_too() {
    let plant = backlog("1 ms", "")
        .stopped("sink")
        .connect("loop: work failure work", "backlogCount=3");
    assert_eq!(
        plant
            .connect("out: work sink", "objectThreshold=1; backlogCount=1")
            .run(10.0)
            .done("work"),
        0
    );
}

#[test]
fn a_loop_through_a_funnel_locks_until_a_queue_is_emptied() {
    let plant = backlog("1 ms", "")
        .part("funnel", Kind::Funnel)
        .connect("there: work funnel", "objectThreshold=10");
    let mut run = plant
        .connect("back: funnel work", "objectThreshold=10")
        .at(100.0, "back", Action::Empty)
        .run(50.0);
    let locked = run.done("work");
    assert_eq!(
        (run.unit("work").activity, run.unit("funnel").activity),
        (Activity::Held, Activity::Held)
    );
    assert_eq!(run.to(99.0).done("work"), locked);
    assert!(run.to(101.0).done("work") > locked);
}

#[test]
fn the_run_schedule_is_a_delay_from_the_end_of_the_task() {
    assert_eq!(
        backlog("400 ms", "runSchedule=600 ms")
            .run(30.0)
            .done("work"),
        30
    );
}

#[test]
fn a_starved_processor_runs_within_the_bored_yield_and_then_waits_its_schedule() {
    let plant = backlog("1 ms", "runSchedule=1 min").set("source", "firstRun=20 sec");
    let mut run = plant.run(20.0105);
    assert_eq!(run.done("work"), 0);
    assert_eq!(run.to(20.011).done("work"), 1);
    assert_eq!(
        (run.to(80.0).done("work"), run.unit("work").activity),
        (1, Activity::WaitingForSchedule)
    );
    assert_eq!(run.to(80.02).done("work"), 2);

    let mut unbored = plant
        .set("root", "nifi.bored.yield.duration=0 ms")
        .run(59.9);
    assert_eq!(
        (unbored.done("work"), unbored.to(60.1).done("work")),
        (0, 1)
    );
}

#[test]
fn a_yield_holds_back_all_tasks() {
    let run = backlog(
        "1 ms",
        "concurrentTasks=3; failureRate=1; onFailure=yield; yieldDuration=10 sec",
    )
    .run(35.0);
    assert_eq!(
        (run.unit("work").total.tasks, run.unit("work").activity),
        (12, Activity::Yielded)
    );
}

#[test]
fn an_exception_penalises_and_only_an_unexpected_one_yields() {
    let tasks = |how| {
        backlog(
            "1 ms",
            &format!("failureRate=1; onFailure={how}; penaltyDuration=1 hour"),
        )
        .run(100.0)
    };
    assert_eq!(
        (
            tasks("rollback").unit("work").total.tasks,
            tasks("rollback").queue("q").penalized
        ),
        (1_000, 1_000)
    );
    assert_eq!(
        (
            tasks("exception").unit("work").total.tasks,
            tasks("exception").queued("q")
        ),
        (4, 1_000)
    );
}

#[test]
fn a_penalty_travels_into_the_next_queue() {
    let plant = backlog("1 ms", "failureRate=1; penaltyDuration=7 sec").step("next", "0.001 ms");
    let mut run = plant.connect("failed: work failure next", "").run(7.0);
    assert_eq!(
        (run.done("next"), run.unit("next").activity),
        (0, Activity::Penalized)
    );
    assert_eq!(run.to(8.1).done("next"), 1_000);
}

#[test]
fn retry_doubles_its_back_off_up_to_the_maximum() {
    for mechanism in ["PENALIZE_FLOWFILE", "YIELD_PROCESSOR; yieldDuration=30 sec"] {
        let plant = backlog(
            "1 ms",
            &format!("failureRate=1; retry:failure=true; backoffMechanism={mechanism}"),
        );
        let mut run = plant.set("source", "Batch Size=1").start();
        let mut time = 0.5;
        for (wait, tasks) in [30, 60, 120, 240, 480, 600, 600, 600, 600, 600]
            .into_iter()
            .zip(1..)
        {
            assert_eq!(
                run.to(time + f64::from(wait) - 1.0)
                    .unit("work")
                    .total
                    .tasks,
                tasks
            );
            time += f64::from(wait);
        }
        let traffic = run.to(time).queue("q").total;
        assert_eq!(
            (traffic.input.count, traffic.output.count, run.done("work")),
            (1, 11, 1)
        );
        assert_eq!(run.simulation.totals().discarded.count, 1);
    }
}

#[test]
fn a_cron_firing_that_meets_a_full_queue_is_lost() {
    let plant = Plant::new().source("source", 1, "0 sec").set(
        "source",
        "schedulingStrategy=CRON_DRIVEN; cron=0/10 * * * * ?",
    );
    let mut run = plant
        .stopped("sink")
        .connect("q: source sink", "objectThreshold=1")
        .at(35.0, "q", Action::Empty)
        .run(39.9);
    assert_eq!((run.queued("q"), run.queue("q").total.input.count), (0, 1));
    assert_eq!(run.to(40.1).queued("q"), 1);
}

#[test]
fn cron_firings_during_a_long_task_are_skipped() {
    // It starts at 10, 40 and 70 s.
    let run = backlog(
        "25 sec",
        "schedulingStrategy=CRON_DRIVEN; cron=0/10 * * * * ?",
    )
    .run(96.0);
    assert_eq!(run.done("work"), 3);
}

#[test]
fn each_concurrent_task_has_its_own_timer() {
    assert_eq!(
        backlog("1 ms", "runSchedule=1 min; concurrentTasks=4")
            .run(150.0)
            .done("work"),
        12
    );
    let mut run = backlog("1 sec", "")
        .set_at(10.5, "work", "concurrentTasks=3")
        .set_at(20.2, "work", "concurrentTasks=1")
        .run(20.2);
    assert_eq!(
        (run.done("work"), run.unit("work").active_threads),
        (20 + 2 * 9, 3)
    );
    assert_eq!(run.to(22.0).unit("work").active_threads, 1);
}

#[test]
fn a_run_duration_commits_once_and_cannot_see_its_own_output() {
    let plant = backlog("1 ms", "runDuration=500 ms")
        .stopped("sink")
        .connect("out: work sink", "objectThreshold=100");
    let mut run = plant.run(0.4);
    assert_eq!(run.levels(["q", "out"]), [1_000, 0]);
    let work = run.to(5.0).unit("work").total;
    assert_eq!((run.queued("out"), work.tasks), (501, 501));
}

#[test]
fn a_full_self_loop_cuts_a_run_duration_to_a_twenty_fifth() {
    let plant = backlog("1 ms", "runDuration=500 ms; failureRate=1; onFailure=route");
    let run = plant
        .connect(
            "loop: work failure work",
            "objectThreshold=100; backlogCount=100",
        )
        .run(0.025);
    assert_eq!(run.done("work"), 21);
}

#[test]
fn tasks_share_the_pool_and_wait_earliest_first() {
    let plant = backlog("1 sec", "concurrentTasks=16").source("quick", 1, "100 ms");
    let mut run = plant.run(25.5);
    assert_eq!(
        (run.done("work"), run.simulation.node(0).active_threads),
        (250, 10)
    );
    assert!((20..40).contains(&run.unit("quick").total.tasks));
    assert_eq!(
        run.to(25.8).unit("quick").activity,
        Activity::WaitingForThread
    );
    assert_near(
        plant
            .set("root", "threads=20")
            .run(25.0)
            .unit("quick")
            .total
            .tasks as f64,
        250.0,
        0.02,
    );
}

#[test]
fn inputs_take_turns_and_a_batch_comes_from_one_of_them() {
    let plant = backlog("1 sec", "")
        .batch("other", 3)
        .connect("short: other work", "");
    assert_eq!(plant.run(4.5).levels(["q", "short"]), [998, 1]);
    assert_eq!(
        plant
            .set("work", "batch=10; serviceTime=0 ms; taskTime=1 sec")
            .run(2.5)
            .levels(["q", "short"]),
        [990, 0]
    );
}

#[test]
fn every_connection_of_a_relationship_gets_a_clone() {
    let run = backlog("1 ms", "")
        .stopped("sink")
        .connect("a: work sink", "")
        .connect("b: work sink", "")
        .run(5.0);
    assert_eq!(
        (run.levels(["a", "b"]), run.unit("work").total.output.count),
        ([1_000, 1_000], 2_000)
    );
}

#[test]
fn auto_termination_is_not_out_and_a_connection_outranks_it() {
    let plant = backlog("1 ms", "");
    assert_eq!(
        (
            plant.run(5.0).unit("work").total.output.count,
            plant.run(5.0).simulation.totals().delivered.count
        ),
        (0, 1_000)
    );
    let connected = plant
        .stopped("sink")
        .connect("out: work sink", "")
        .set("work", "terminate:success=true");
    assert_eq!(connected.run(5.0).queued("out"), 1_000);
}

#[test]
fn stopping_lets_a_running_task_commit() {
    let run = backlog("10 sec", "").stop_at(1.0, "work").run(60.0);
    assert_eq!(
        (run.done("work"), run.unit("work").activity),
        (1, Activity::Stopped)
    );
}

#[test]
fn disabled_and_invalid_processors_read_nothing() {
    let disabled = backlog("1 ms", "")
        .state("work", RunState::Disabled)
        .start_at(1.0, "root")
        .run(5.0);
    assert_eq!(
        (disabled.queued("q"), disabled.unit("work").run_status),
        (1_000, RunStatus::Disabled)
    );
    let mut invalid = backlog("1 ms", "terminate:failure=false")
        .set_at(6.0, "work", "terminate:failure=true")
        .run(5.0);
    assert_eq!(
        (invalid.queued("q"), invalid.unit("work").activity),
        (1_000, Activity::Invalid)
    );
    assert_eq!(invalid.to(8.0).queued("q"), 0);
}

#[test]
fn run_once_is_one_trigger_and_does_nothing_under_back_pressure() {
    let plant = backlog("1 ms", "runDuration=2 sec")
        .state("work", RunState::Stopped)
        .stopped("sink");
    let plant = plant
        .connect("out: work sink", "objectThreshold=2")
        .at(1.0, "work", Action::RunOnce)
        .at(2.0, "work", Action::RunOnce);
    let mut run = plant
        .at(3.0, "work", Action::RunOnce)
        .at(4.0, "out", Action::Empty)
        .run(1.5);
    assert_eq!((run.done("work"), run.to(10.0).done("work")), (1, 2));
}

#[test]
fn the_shares_of_time_say_why_a_processor_was_idle() {
    let seconds = backlog("10 ms", "runSchedule=30 ms")
        .stop_at(50.0, "work")
        .run(60.0)
        .unit("work")
        .seconds_in;
    for (activity, expected) in [
        (Activity::Working, 10.0),
        (Activity::WaitingForSchedule, 30.0),
        (Activity::Starved, 10.0),
        (Activity::Stopped, 10.0),
    ] {
        assert_near(seconds[activity as usize], expected, 0.001);
    }
}

#[test]
fn idle_processors_cost_nothing_for_a_day() {
    let mut flow = Plant::new().stopped("0").0;
    for at in 1..500 {
        flow.add_processor(&at.to_string(), ["LogAttribute", "MergeContent"][at % 2]);
        flow.connect(
            &format!("q{at}"),
            &(at - 1).to_string(),
            ["merged", "success"][at % 2],
            &at.to_string(),
        );
    }
    let mut run = Plant(flow).run(1.0);
    let before = run.simulation.events();
    // A sweep every 30 s and a snapshot every minute.
    assert_eq!(run.to(86_400.0).simulation.events() - before, 2_880 + 1_440);
    assert_eq!(run.unit("1").recent.tasks, 301);
}
