//! Situations that NiFi's users run into, each with the answer that they should get.

use headroom_flow::{Incident, Kind, RunState};
use headroom_sim::{Activity, SECOND};

use crate::{groups::gated, plant::*};

#[test]
fn a_batch_already_begun_passes_the_limit_and_nothing_is_lost() {
    let plant = Plant::new()
        .source("source", 100, "1 sec")
        .stopped("sink")
        .connect("q: source sink", "objectThreshold=100; backlogCount=99");
    assert_eq!(plant.run(60.0).queued("q"), 199);
}

#[test]
fn splitting_in_two_stages_keeps_a_queue_near_its_limit() {
    let start = Plant::new()
        .batch("source", 1)
        .add("first", "SplitJson", "parts=200000")
        .stopped("sink")
        .connect("a: source first", "");
    assert_eq!(
        start
            .clone()
            .connect("q: first split sink", "")
            .run(60.0)
            .queued("q"),
        200_000
    );
    let staged = start
        .set("first", "parts=200")
        .add("second", "SplitJson", "parts=1000")
        .connect("b: first split second", "");
    let run = staged
        .connect("q: second split sink", "")
        .start_at(0.0, "sink")
        .run(250.0);
    assert!(run.queue("q").peak.count < 11_000 && run.done("sink") == 200_000);
}

#[test]
fn binned_files_count_against_the_size_limit_so_twenty_come_out_as_two_bundles() {
    let bundles = |limit| {
        let plant = Plant::new()
            .batch("source", 20)
            .set("source", "File Size=60 MB")
            .step("feeder", "1 ms")
            .stopped("sink");
        let plant = plant
            .add(
                "merge",
                "MergeContent",
                "Minimum Number of Entries=20; Max Bin Age=30 sec",
            )
            .connect("a: source feeder", "");
        plant
            .connect("q: feeder merge", limit)
            .connect("out: merge merged sink", "sizeThreshold=0 B")
            .run(120.0)
            .queued("out")
    };
    assert_eq!(
        (bundles("sizeThreshold=1 GB"), bundles("sizeThreshold=2 GB")),
        (2, 1)
    );
    let huge = Plant::new()
        .batch("source", 1)
        .set("source", "File Size=100 GB")
        .stopped("sink")
        .connect("q: source sink", "");
    assert_eq!(huge.run(1.0).queued("q"), 1);
}

#[test]
fn a_merge_minimum_above_the_limit_stalls_unless_it_has_an_age() {
    let plant = Plant::new().source("source", 1_000, "1 sec").add(
        "merge",
        "MergeContent",
        "Maximum Number of Entries=20000; Minimum Number of Entries=20000",
    );
    let plant = plant.connect("q: source merge", "");
    assert_eq!(
        (
            plant.run(3_600.0).done("merge"),
            plant.run(3_600.0).queued("q")
        ),
        (0, 10_000)
    );
    assert_eq!(
        plant
            .set("merge", "Max Bin Age=1 min")
            .run(150.0)
            .done("merge"),
        20_000
    );
}

#[test]
fn a_loop_of_two_stays_locked_after_the_failure_is_over() {
    let plant = Plant::new()
        .source("feeder", 5, "1 sec")
        .step("a", "1 ms")
        .step("b", "1 ms")
        .connect("in: feeder a", "objectThreshold=10");
    let plant = plant
        .connect("there: a failure b", "objectThreshold=10")
        .connect("back: b a", "objectThreshold=10")
        .set("a", "onFailure=route");
    let run = plant.incident(0.0, "a", Incident::Outage, 60).run(600.0);
    assert_eq!(
        (
            run.levels(["there", "back"]),
            run.simulation.totals().delivered.count
        ),
        ([10, 10], 0)
    );
}

#[test]
fn a_failure_self_loop_retries_without_end_and_built_in_retry_gives_up() {
    let plant = Plant::new()
        .batch("source", 50)
        .step("sink", "1 ms")
        .connect("q: source sink", "")
        .incident(0.0, "sink", Incident::Outage, 600);
    let mut looped = plant
        .clone()
        .connect("loop: sink failure sink", "objectThreshold=50")
        .run(599.0);
    assert_eq!(
        (
            looped.done("sink"),
            looped.to(640.0).simulation.totals().delivered.count
        ),
        (20 * 50, 50)
    );
    let bounded = plant
        .set("sink", "retry:failure=true; retryCount=3")
        .run(599.0);
    assert_eq!(
        (
            bounded.unit("sink").total.tasks,
            bounded.simulation.totals().discarded.count
        ),
        (4 * 50, 50)
    );
}

#[test]
fn nothing_moves_while_all_that_is_queued_is_penalised() {
    let plant = Plant::new()
        .batch("source", 50)
        .step("sink", "1 ms")
        .connect("q: source sink", "")
        .connect("loop: sink failure sink", "");
    let mut run = plant.incident(0.0, "sink", Incident::Outage, 1).run(29.9);
    assert_eq!(
        (run.queued("loop"), run.unit("sink").activity),
        (50, Activity::Penalized)
    );
    assert_eq!(run.to(30.2).queued("loop"), 0);
}

#[test]
fn a_penalty_delays_one_flowfile_and_a_yield_the_whole_processor() {
    let delivered = |how| {
        let plant = Plant::new()
            .feed("source", "arrivalRate=50")
            .step("sink", "1 ms")
            .connect("q: source sink", "");
        plant
            .set("sink", &format!("failureRate=0.1; onFailure={how}"))
            .run(600.0)
            .done("sink") as f64
            / 600.0
    };
    assert_near(delivered("rollback"), 50.0, 0.02);
    // Nine pass, on average, between two yields of a second.
    assert_near(delivered("yield"), 9.0, 0.12);
}

fn throttled() -> Plant {
    let plant = Plant::new().feed("source", "arrivalRate=100").add(
        "throttle",
        "ControlRate",
        "Rate Control Criteria=flowfile count; Maximum Rate=600",
    );
    plant.connect("q: source throttle", "")
}

#[test]
fn a_throttle_only_moves_the_backlog_to_the_queue_before_it() {
    // 10,000 and two allowances of 600, at 100 a second.
    assert_near(
        throttled().run(180.0).history.fills()[0].time.nanos() as f64,
        112e9,
        0.01,
    );
}

#[test]
fn a_held_pull_source_leaves_the_backlog_in_the_broker() {
    let mut run = throttled().set("source", "Max Poll Records=100").run(330.0);
    let lag = run.simulation.totals().outside.waiting;
    let later = run.to(630.0).simulation.totals().outside;
    assert_near((later.waiting - lag) as f64, 300.0 * 90.0, 0.01);
    assert_eq!(later.lost, 0);
}

#[test]
fn the_time_that_a_source_spent_blocked_is_known() {
    let plant = Plant::new()
        .feed("source", "")
        .stopped("sink")
        .connect("q: source sink", "objectThreshold=5; backlogCount=5");
    let run = plant
        .start_at(600.0, "sink")
        .set_at(600.0, "q", "objectThreshold=10000")
        .run(900.0);
    assert_near(
        run.unit("source").seconds_in[Activity::Held as usize],
        600.0,
        0.001,
    );
    assert_eq!(run.queue("q").full_nanos, 600 * SECOND);
}

#[test]
fn a_held_listener_loses_what_its_buffer_cannot_hold() {
    let plant = Plant::new()
        .add("listen", "ListenUDP", "arrivalRate=5000")
        .stopped("sink");
    let mut run = plant
        .connect("q: listen sink", "objectThreshold=1; backlogCount=1")
        .run(2.0);
    assert_eq!(
        (
            run.simulation.totals().outside.lost,
            run.to(3.0).simulation.totals().outside.lost
        ),
        (0, 5_000)
    );
}

#[test]
fn wait_holds_its_feeder_only_if_flowfiles_stay_in_the_incoming_queue() {
    let started = |mode| {
        let plant = Plant::new().source("source", 1, "100 ms").add(
            "wait",
            "Wait",
            &format!("signal=job; Wait Mode={mode}"),
        );
        let plant = plant
            .step("job", "10 sec")
            .add("notify", "Notify", "signal=job")
            .connect("q: source wait", "objectThreshold=1");
        let run = plant
            .connect("loop: wait wait wait", "")
            .connect("jobs: source job", "")
            .connect("done: job notify", "")
            .run(5.0);
        run.queued("jobs")
    };
    assert_eq!(started("keep"), 1);
    assert_eq!(started("wait"), 50);
}

#[test]
fn a_batch_larger_than_the_queue_before_the_output_port_never_leaves() {
    let plant = gated(
        1,
        "concurrency=SINGLE_FLOWFILE_PER_NODE; outboundPolicy=BATCH_OUTPUT",
    )
    .set("work", "serviceTime=1 ms; concurrentTasks=1");
    let mut plant = plant
        .add("split", "SplitJson", "parts=15000")
        .connect("parts: split split work", "");
    plant
        .0
        .connection_mut(&"entered".into())
        .unwrap()
        .destination = "split".into();
    plant.0.component_mut(&"split".into()).unwrap().group = "group".into();
    plant.0.connection_mut(&"parts".into()).unwrap().group = "group".into();
    assert_eq!(
        plant.run(600.0).levels(["parts", "leaving", "after"]),
        [5_000, 10_000, 0]
    );
    let cured = plant
        .set("leaving", "objectThreshold=0")
        .set("after", "objectThreshold=0");
    assert_eq!(cured.run(600.0).queued("after"), 15_000);
}

#[test]
fn the_label_adds_up_the_nodes_and_the_bar_shows_the_fullest() {
    let plant = Plant::new()
        .set("root", "nodes=3")
        .source("source", 1_000, "1 sec")
        .stopped("sink")
        .connect("q: source sink", "");
    assert_eq!(plant.run(60.0).queued("q"), 30_000);
    let queue = plant
        .set("source", "execution=PRIMARY")
        .run(60.0)
        .queue("q");
    assert_eq!(
        (queue.queued.count, queue.percent_count),
        (10_000, Some(100))
    );
}

#[test]
fn round_robin_never_skips_a_slow_node_so_the_fast_ones_idle() {
    let plant = Plant::new()
        .set("root", "nodes=3; speed:3=0.1")
        .source("source", 30, "1 sec")
        .set("source", "execution=PRIMARY");
    let mut run = plant
        .step("work", "50 ms")
        .connect(
            "q: source work",
            "objectThreshold=100; loadBalance=ROUND_ROBIN",
        )
        .run(300.0);
    let before = run.done("work");
    // Every node gets what the slow one manages: 2 a second.
    assert_near(
        (run.to(3_300.0).done("work") - before) as f64,
        3_000.0 * 6.0,
        0.02,
    );
    assert!(run.simulation.component(1, Some(1)).seconds_in[Activity::Starved as usize] > 2_800.0);
}

#[test]
fn an_urgent_flowfile_waits_its_turn_among_the_swapped() {
    let plant = Plant::new()
        .batch("bulk", 49_999)
        .batch("urgent", 1)
        .set("urgent", "urgentShare=1; firstRun=1 sec; File Size=1 MB");
    let plant = plant
        .part("join", Kind::Funnel)
        .stopped("sink")
        .connect("a: bulk join", "")
        .connect("b: urgent join", "");
    let plant = plant
        .connect(
            "q: join sink",
            "objectThreshold=100000; prioritizers=PriorityAttributePrioritizer",
        )
        .start_at(2.0, "sink");
    let waits = |run: &Run| run.queue("q").queued.bytes > run.queued("q") * 1024;
    // It comes back with the last swap file, after 19,000 active and 30,000 swapped.
    let mut run = plant.run(50.9);
    assert!(waits(&run) && !waits(run.to(51.1)));
}

#[test]
fn more_threads_help_until_the_cores_set_the_ceiling() {
    let throughput = |threads| {
        let mut plant = Plant::new().set("root", &format!("cores=8; threads={threads}"));
        for chain in 0..6 {
            let [source, work] = ["source", "work"].map(|name| format!("{name}{chain}"));
            plant = plant
                .batch(&source, 10_000)
                .step(&work, "100 ms")
                .set(&work, "cpuBound=true; concurrentTasks=10");
            plant = plant.connect(&format!("q{chain}: {source} {work}"), "");
        }
        plant.run(100.0).simulation.totals().delivered.count as f64 / 100.0
    };
    for (threads, expected) in [(2, 20.0), (8, 80.0), (60, 80.0)] {
        assert_near(throughput(threads), expected, 0.01);
    }
}

#[test]
fn a_burst_fills_the_disk_with_no_red_queue_unless_the_entrance_is_limited() {
    let plant = Plant::new().set("root", "contentDisk=50 MB").add(
        "get",
        "GetFile",
        "outsideBacklog=750; size=100 KB; Batch Size=1",
    );
    let plant = plant
        .add("zip", "CompressContent", "serviceTime=100 ms")
        .connect("q: get zip", "");
    let blocked = |run: &Run| run.unit("get").seconds_in[Activity::DiskFull as usize];
    let run = plant.run(300.0);
    assert!(blocked(&run) > 20.0 && run.history.fills().is_empty());
    let limited = plant.set("q", "sizeThreshold=1 MB").run(300.0);
    assert!(blocked(&limited) == 0.0 && limited.done("zip") >= 750);
}

#[test]
fn one_stopped_step_turns_four_queues_red() {
    let mut plant = Plant::new().source("1", 100, "1 sec");
    for at in 2..=5 {
        plant = plant
            .step(&at.to_string(), "1 ms")
            .connect(&format!("q{at}: {} {at}", at - 1), "objectThreshold=100");
    }
    let run = plant.state("5", RunState::Stopped).run(60.0);
    assert!(
        ["q2", "q3", "q4", "q5"]
            .iter()
            .all(|name| run.queue(name).full)
    );
    assert_eq!(
        ["1", "2", "3", "4"].map(|name| run.unit(name).held_by),
        [0, 1, 2, 3].map(Some)
    );
    assert_eq!(run.unit("5").activity, Activity::Stopped);
}

#[test]
fn with_no_limits_a_queue_grows_without_end() {
    let plant = Plant::new()
        .feed("source", "arrivalRate=11")
        .step("sink", "1 sec")
        .connect("q: source sink", "objectThreshold=0; sizeThreshold=0 B");
    assert_near(plant.run(7_200.0).queued("q") as f64, 72_000.0, 0.001);
}

#[test]
fn two_full_queues_fall_together_before_a_batching_consumer() {
    let plant = Plant::new().batch("x", 10_000).batch("y", 10_000).add(
        "sink",
        "PutSQL",
        "serviceTime=0 ms; taskTime=1 sec",
    );
    assert_eq!(
        plant
            .connect("a: x sink", "")
            .connect("b: y sink", "")
            .run(100.5)
            .levels(["a", "b"]),
        [5_000, 5_000]
    );
}
