use headroom_flow::{Action, Time};
use headroom_sim::{Activity, Availability, Progress};

use crate::plant::*;

fn into_stopped(batch: u64, thresholds: &str) -> Plant {
    Plant::new()
        .source("source", batch, "1 sec")
        .stopped("sink")
        .connect("q: source sink", thresholds)
}

#[test]
fn a_queue_is_full_at_either_threshold() {
    assert_eq!(
        into_stopped(1, "objectThreshold=7").run(60.0).queued("q"),
        7
    );
    assert_eq!(
        into_stopped(1, "sizeThreshold=4.5 KB")
            .run(60.0)
            .queued("q"),
        5
    );
    assert_eq!(into_stopped(1_000, "").run(60.0).queued("q"), 10_000);
    assert_eq!(
        into_stopped(1, "")
            .set("source", "File Size=256 MB")
            .run(60.0)
            .queued("q"),
        4
    );
}

#[test]
fn a_threshold_of_zero_is_off_and_has_no_percentage() {
    let queue = into_stopped(1_000, "objectThreshold=0; sizeThreshold=0 B")
        .run(59.5)
        .queue("q");
    assert_eq!(
        (
            queue.queued.count,
            queue.full,
            queue.percent_count,
            queue.percent_bytes
        ),
        (60_000, false, None, None)
    );
}

#[test]
fn a_flowfile_in_work_still_counts_in_its_queue() {
    let mut run = Plant::new()
        .batch("source", 3)
        .step("work", "10 sec")
        .connect("q: source work", "")
        .run(5.0);
    assert_eq!((run.queued("q"), run.queue("q").in_flight), (3, 1));
    assert_eq!(run.to(11.0).queued("q"), 2);
}

#[test]
fn the_worst_overshoot_is_a_commit_of_every_task() {
    let plant =
        into_stopped(50, "objectThreshold=100; backlogCount=99").set("source", "concurrentTasks=4");
    assert_eq!(plant.run(10.0).queued("q"), 99 + 4 * 50);
}

#[test]
fn one_flowfile_of_room_is_enough_to_run_again() {
    let plant = Plant::new()
        .source("source", 1, "0 sec")
        .step("work", "1 sec")
        .connect("q: source work", "objectThreshold=10");
    let run = plant.run(30.5);
    assert_eq!(
        (run.queued("q"), run.queue("q").total.input.count),
        (10, 40)
    );
    assert_eq!(run.history.fills().len(), 1);
    // It fills in 10 ms, and has room for a moment every second.
    assert_near(run.queue("q").pressured_nanos as f64, 30.49e9, 1e-4);
    assert!(run.queue("q").full_nanos < run.queue("q").pressured_nanos);
}

#[test]
fn pressure_travels_upstream_one_queue_at_a_time() {
    let plant = Plant::new()
        .source("source", 10, "1 sec")
        .step("middle", "1 ms")
        .stopped("sink");
    let mut run = plant
        .connect("a: source middle", "objectThreshold=50")
        .connect("b: middle sink", "objectThreshold=50")
        .run(4.5);
    assert_eq!(run.levels(["a", "b"]), [0, 50]);
    assert_eq!(run.to(20.0).levels(["a", "b"]), [50, 50]);
    assert_eq!(
        (run.unit("source").activity, run.unit("source").held_by),
        (Activity::Held, Some(0))
    );
    assert_eq!(
        run.history
            .fills()
            .iter()
            .map(|fill| fill.connection)
            .collect::<Vec<_>>(),
        [1, 0]
    );
}

#[test]
fn an_edited_threshold_applies_at_once() {
    let plant = into_stopped(10, "objectThreshold=10").set_at(5.0, "q", "objectThreshold=100");
    let mut run = plant.set_at(5.5, "q", "objectThreshold=5").run(5.02);
    assert_eq!(run.queued("q"), 20);
    assert_eq!(run.to(60.0).queued("q"), 20);
}

/// `early` is made first, but is slow to reach the queue.
fn two_ages(prioritizers: &str) -> Vec<u64> {
    let plant = Plant::new()
        .batch("early", 1)
        .batch("late", 1)
        .set("late", "File Size=2 KB; firstRun=1 sec");
    let plant = plant
        .step("delay", "5 sec")
        .part("join", headroom_flow::Kind::Funnel)
        .stopped("sink");
    let plant = plant
        .connect("a: early delay", "")
        .connect("b: delay join", "")
        .connect("c: late join", "");
    let run = plant.connect("q: join sink", prioritizers).run(10.0);
    run.simulation
        .list_queue(run.index("q"))
        .iter()
        .map(|it| it.size / 1024)
        .collect()
}

#[test]
fn prioritizers_order_by_transfer_or_by_lineage() {
    assert_eq!(two_ages(""), [1, 2]);
    assert_eq!(two_ages("prioritizers=FirstInFirstOutPrioritizer"), [2, 1]);
    assert_eq!(
        two_ages("prioritizers=OldestFlowFileFirstPrioritizer"),
        [1, 2]
    );
    assert_eq!(
        two_ages("prioritizers=NewestFlowFileFirstPrioritizer"),
        [2, 1]
    );
    assert_eq!(
        two_ages("prioritizers=PriorityAttributePrioritizer, FirstInFirstOutPrioritizer"),
        [2, 1]
    );
}

#[test]
fn urgent_flowfiles_go_first_under_the_priority_attribute() {
    let plant = into_stopped(
        50,
        "objectThreshold=100; prioritizers=PriorityAttributePrioritizer",
    );
    let listed = plant
        .set("source", "urgentShare=0.5")
        .run(5.0)
        .simulation
        .list_queue(0);
    assert!(listed[0].urgent && !listed[99].urgent && listed.is_sorted_by_key(|it| !it.urgent));
}

#[test]
fn a_penalised_flowfile_does_not_block_fresh_ones() {
    let plant = Plant::new()
        .source("source", 1, "1 sec")
        .add("work", "DebugFlow", "")
        .connect("q: source work", "");
    let run = plant
        .set(
            "work",
            "FlowFile Success Iterations=3; FlowFile Rollback Penalty Iterations=1",
        )
        .run(11.5);
    assert_eq!((run.done("work"), run.queue("q").penalized), (9, 3));
    assert_eq!(
        run.queue("q").availability,
        Availability::HeadOfQueuePenalized
    );
}

#[test]
fn a_batch_that_reaches_the_swap_threshold_is_swapped_whole() {
    let mut run = into_stopped(7_000, "objectThreshold=30000")
        .start_at(10.0, "sink")
        .stop_at(10.0, "source")
        .run(9.0);
    assert_eq!((run.queued("q"), run.queue("q").swapped), (35_000, 21_000));
    // At 1,000 a second the active part lasts 14 s, and only then does a file of 10,000 come back.
    assert_eq!(run.to(23.9).queue("q").swapped, 21_000);
    assert_eq!(run.to(24.1).queue("q").swapped, 11_000);
}

#[test]
fn expired_flowfiles_count_until_the_sweep() {
    let mut run = Plant::new()
        .batch("source", 5)
        .stopped("sink")
        .connect("q: source sink", "expiration=1 sec")
        .run(29.9);
    assert_eq!(run.queued("q"), 5);
    assert_eq!(
        (
            run.to(30.0).queued("q"),
            run.simulation.totals().expired.count
        ),
        (0, 5)
    );
}

#[test]
fn age_counts_from_creation_and_a_read_drops_what_has_expired() {
    let plant = Plant::new()
        .batch("source", 1)
        .step("slow", "5 sec")
        .step("sink", "1 ms")
        .connect("a: source slow", "expiration=1 sec");
    let run = plant.connect("b: slow sink", "expiration=4 sec").run(6.0);
    assert_eq!(
        (
            run.done("slow"),
            run.done("sink"),
            run.queue("b").expired.count
        ),
        (1, 0, 1)
    );
}

#[test]
fn new_children_start_afresh_but_clones_keep_their_age() {
    let survivors = |splitter: &str, relationship: &str| {
        let plant = Plant::new().batch("source", 1).add("split", splitter, "");
        let plant = plant
            .step("slow", "5 sec")
            .step("sink", "1 ms")
            .connect("a: source slow", "")
            .connect("b: slow split", "");
        plant
            .connect(&format!("c: split {relationship} sink"), "expiration=4 sec")
            .run(6.0)
            .done("sink")
    };
    assert_eq!(survivors("SplitJson", "split"), 10);
    assert_eq!(survivors("SplitText", "splits"), 0);
}

#[test]
fn swapped_flowfiles_do_not_expire_until_they_are_active() {
    let plant = Plant::new()
        .batch("source", 25_000)
        .stopped("sink")
        .connect("q: source sink", "expiration=1 sec");
    assert_eq!(plant.run(61.0).queued("q"), 25_000);
}

#[test]
fn emptying_leaves_what_is_in_work_and_frees_the_source() {
    let plant = Plant::new()
        .source("source", 20, "1 sec")
        .step("work", "1 min")
        .connect("q: source work", "objectThreshold=20");
    let mut run = plant.at(5.0005, "q", Action::Empty).run(5.0005);
    assert_eq!((run.queued("q"), run.queue("q").emptied.count), (1, 19));
    assert_eq!(run.to(5.02).queued("q"), 21);
}

#[test]
fn a_listing_shows_at_most_a_hundred() {
    let listed = into_stopped(500, "").run(0.5).simulation.list_queue(0);
    assert_eq!(
        (listed.len(), listed[99].position, listed[99].age),
        (100, 100, nanos(0.5))
    );
}

#[test]
fn a_million_like_flowfiles_cost_what_one_does() {
    let cost = |count| {
        let run = Plant::new()
            .batch("source", count)
            .stopped("a")
            .stopped("b")
            .connect("x: source a", "")
            .connect("y: source b", "")
            .run(60.0);
        assert_eq!(run.levels(["x", "y"]), [count; 2]);
        (run.simulation.events(), run.simulation.memory())
    };
    assert_eq!(cost(1_000_000), cost(1));
}

/// 50,000 FlowFiles a second, each of its own size, wait before a stopped step.
fn varied_backlog(connection: &str) -> Plant {
    let plant = Plant::new().source("source", 1_000, "19 ms");
    plant
        .set(
            "source",
            "serviceTime=0 ms; taskTime=1 ms; File Size=10 KB; sizeSpread=exponential",
        )
        .stopped("sink")
        .connect("q: source sink", "objectThreshold=0; sizeThreshold=0 B")
        .set("q", connection)
}

#[test]
fn millions_of_unlike_flowfiles_take_little_memory_and_all_come_back() {
    let plant = varied_backlog("expiration=100 sec").stop_at(80.0, "source");
    let mut run = plant.start_at(200.0, "sink").run(81.0);
    let queued = run.queue("q").queued;
    assert_eq!(queued.count, 4_000_000);
    assert!(run.simulation.memory() < 4_000_000);
    assert!(run.simulation.checkpoint().memory(None) < 1_000_000);
    assert_eq!(run.to(201.0).queue("q").expired, queued);
}

#[test]
fn swapping_keeps_unlike_flowfiles_in_their_order() {
    let drained = |threshold: u64| {
        let plant = varied_backlog("").stop_at(1.0, "source");
        let plant = plant.set("root", &format!("nifi.queue.swap.threshold={threshold}"));
        let plant = plant.set("sink", "serviceTime=1 ms; megabyteTime=1 sec");
        let mut run = plant.start_at(2.0, "sink").start();
        [1.5, 50.0, 200.0, 400.0].map(|secs| run.to(secs).queue("q").queued)
    };
    assert_eq!(drained(700), drained(1_000_000));
}

#[test]
fn a_new_strategy_shares_out_millions_of_unlike_flowfiles() {
    let plant = varied_backlog("").set("root", "nodes=2");
    let plant = plant.stop_at(35.0, "source");
    let mut run = plant.set_at(36.0, "q", "loadBalance=SINGLE_NODE").run(36.0);
    let queued = run.queue("q").queued;
    assert!(run.simulation.memory() < 4_000_000);
    assert_eq!(run.to(90.0).by_node("q"), [3_500_000, 0]);
    assert_eq!(run.queue("q").queued, queued);
}

#[test]
fn a_checkpoint_counts_the_swapped_flowfiles_that_only_an_earlier_one_holds() {
    let plant = varied_backlog("").stop_at(10.0, "source");
    let mut run = plant.at(12.0, "q", Action::Empty).start();
    let [half, full, emptied] = [5.0, 11.0, 13.0].map(|it| run.to(it).simulation.checkpoint());
    // No size of this spread fits in a byte.
    assert!(full.memory(Some(&half)) < 250_000);
    assert!(emptied.memory(Some(&full)) > 2 * 480_000);
}

#[test]
fn a_split_inside_a_loop_ends_in_a_runaway_that_names_the_queue() {
    let plant = Plant::new().batch("source", 1).add(
        "copy",
        "DuplicateFlowFile",
        "Number of Copies=1000000000; serviceTime=0 ms",
    );
    let mut run = plant
        .connect("in: source copy", "")
        .connect("loop: copy copy", "")
        .start();
    assert_eq!(
        run.simulation
            .advance(Time::from_secs_f64(3_600.0), u64::MAX, &mut run.history),
        Progress::Runaway(1)
    );
}

#[test]
fn a_task_that_makes_flowfiles_in_no_time_for_seconds_is_a_runaway() {
    let mut run = Plant::new()
        .source("source", 1, "0 sec")
        .set("source", "serviceTime=0 sec; runDuration=2 sec")
        .stopped("sink")
        .connect("q: source sink", "")
        .start();
    assert_eq!(
        run.simulation
            .advance(Time::from_secs_f64(1.0), u64::MAX, &mut run.history),
        Progress::Runaway(0)
    );
}

#[test]
fn a_read_passes_over_any_number_of_expired_swap_files() {
    let plant = Plant::new().batch("source", 2_000_000_003).stopped("sink");
    let plant = plant.connect("q: source sink", "expiration=1 sec");
    let run = plant.start_at(5.0, "sink").run(6.0);
    assert_eq!(
        (
            run.queue("q").expired.count,
            run.queued("q"),
            run.done("sink")
        ),
        (2_000_000_003, 0, 0)
    );
}
