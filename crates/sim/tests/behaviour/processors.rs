use headroom_flow::{Action, types};
use headroom_sim::{Activity, Availability};

use crate::plant::*;

/// `source` makes `count` at the start for `it`, whose `relationship` leads to the queue `out`.
fn through(count: u64, type_name: &str, relationship: &str, settings: &str) -> Plant {
    let plant = Plant::new()
        .batch("source", count)
        .add("it", type_name, "")
        .stopped("sink")
        .connect("in: source it", "");
    plant
        .connect(&format!("out: it {relationship} sink"), "objectThreshold=0")
        .set("it", settings)
}

#[test]
fn the_totals_name_what_was_merged_split_and_copied() {
    let lines = |plant: Plant| -> Vec<(&str, u64)> {
        let totals = plant.run(60.0).simulation.totals();
        let lines = totals.origins().into_iter().chain(totals.fates());
        let counts = lines.map(|(code, amount)| (code, amount.count));
        counts.filter(|line| line.1 > 0).collect()
    };
    let bins = "Minimum Number of Entries=10; Maximum Number of Entries=10";
    assert_eq!(
        lines(through(25, "MergeContent", "merged", bins)),
        [
            ("created", 25),
            ("bundles", 2),
            ("queued", 7),
            ("merged", 20)
        ]
    );
    assert_eq!(
        lines(through(5, "SplitJson", "split", "parts=4")),
        [("created", 5), ("parts", 20), ("queued", 20), ("split", 5)]
    );
    let twice = through(5, "UpdateAttribute", "success", "").connect("again: it success sink", "");
    assert_eq!(
        lines(twice),
        [("created", 5), ("copied", 5), ("queued", 10)]
    );
}

#[test]
fn every_type_with_its_defaults_moves_flowfiles() {
    for row in types::all().filter(|row| !["ControlRate", "JoinEnrichment"].contains(&row.name)) {
        let mut plant = Plant::new().add("it", row.name, "");
        if row.input != types::InputRule::Forbidden {
            plant = plant.set("it", "runSchedule=0 sec");
            plant = plant.batch("source", 5).connect("in: source it", "");
        }
        let totals = plant.run(120.0).simulation.totals();
        assert!(
            totals.delivered.count + totals.replaced.count > 0 && totals.queued.count == 0,
            "{}",
            row.name
        );
    }
}

#[test]
fn an_unknown_type_is_a_generic_step() {
    assert_eq!(
        through(5, "FrobnicateRecord", "done", "")
            .run(1.0)
            .queued("out"),
        5
    );
}

#[test]
fn light_processors_cost_what_was_measured_and_less_with_a_run_duration() {
    for (type_name, duration, micros) in [
        ("LogAttribute", 0, 170.0),
        ("LogAttribute", 25, 40.0),
        ("CompressContent", 0, 110.0),
        ("PutFile", 25, 160.0),
    ] {
        let run = through(
            10_000,
            type_name,
            "success",
            &format!("runDuration={duration} ms"),
        )
        .run(10.0);
        assert_near(run.unit("it").total.task_nanos as f64 / 1e7, micros, 0.01);
    }
}

#[test]
fn get_file_takes_only_what_it_listed_at_its_polling_interval() {
    let mut run = Plant::new()
        .add("get", "GetFile", "arrivalRate=2")
        .stopped("sink")
        .connect("q: get sink", "")
        .run(29.9);
    assert_eq!(
        (
            run.queued("q"),
            run.to(59.0).queued("q"),
            run.unit("get").total.output.count
        ),
        (0, 60, 60)
    );
}

#[test]
fn a_listing_commits_empty_flowfiles_that_a_fetch_then_fills() {
    let plant = Plant::new()
        .add("list", "ListFile", "outsideBacklog=30000")
        .add("fetch", "FetchFile", "size=1 MB")
        .stopped("sink");
    let run = plant
        .connect("names: list fetch", "")
        .connect("files: fetch sink", "")
        .run(30.0);
    assert_eq!(
        (
            run.queue("names").peak.count,
            run.queue("names").peak.bytes,
            run.queued("files")
        ),
        (30_000, 0, 1_024)
    );
}

#[test]
fn a_query_makes_a_flowfile_for_each_so_many_rows() {
    let plant = Plant::new()
        .add(
            "query",
            "QueryDatabaseTable",
            "records=2500; Max Rows Per FlowFile=1000",
        )
        .stopped("sink");
    assert_eq!(plant.connect("q: query sink", "").run(30.0).queued("q"), 3);
}

#[test]
fn publish_kafka_takes_500_or_a_megabyte_and_at_least_one() {
    for (size, tasks) in [("1 B", 2), ("100 KB", 100), ("2 MB", 1_000)] {
        let plant = through(1_000, "PublishKafka", "success", "")
            .set("source", &format!("File Size={size}"));
        assert_eq!(
            plant
                .set("out", "sizeThreshold=0 B")
                .run(60.0)
                .unit("it")
                .total
                .tasks,
            tasks,
            "{size}"
        );
    }
}

#[test]
fn invoke_http_sends_both_the_original_and_the_response() {
    let run = through(5, "InvokeHTTP", "Response", "size=3 KB")
        .connect("kept: it Original sink", "")
        .run(5.0);
    assert_eq!(
        (
            run.queue("out").queued.bytes,
            run.queue("kept").queued.bytes
        ),
        (15 * 1024, 5 * 1024)
    );
}

#[test]
fn a_split_divides_records_and_size_in_one_commit() {
    let plant =
        through(1, "SplitRecord", "splits", "Records Per Split=30").set("source", "records=100");
    let run = plant.connect("kept: it original sink", "").run(1.0);
    assert_eq!(
        (
            run.levels(["out", "kept"]),
            run.queue("out").queued.bytes,
            run.unit("it").total.tasks
        ),
        ([4, 1], 1024, 1)
    );
}

#[test]
fn retry_flowfile_routes_the_fourth_pass_to_retries_exceeded() {
    let mut run = through(1, "RetryFlowFile", "retries_exceeded", "")
        .connect("loop: it retry it", "")
        .run(89.0);
    assert_eq!(
        (
            run.queued("out"),
            run.to(91.0).queued("out"),
            run.done("it")
        ),
        (0, 1, 4)
    );
}

fn distribute(strategy: &str, weight: u64) -> [u64; 3] {
    let settings =
        format!("Number of Relationships=2; Distribution Strategy={strategy}; weight:2={weight}");
    let plant = through(100, "DistributeLoad", "1", "runDuration=0 ms")
        .set("it", &settings)
        .connect("two: it 2 sink", "");
    plant
        .set("out", "objectThreshold=20")
        .set("two", "objectThreshold=70")
        .run(10.0)
        .levels(["in", "out", "two"])
}

#[test]
fn distribute_load_stops_skips_or_overflows() {
    assert_eq!(distribute("round robin", 1), [61, 20, 19]);
    assert_eq!(distribute("round robin", 3), [23, 20, 57]);
    assert_eq!(distribute("next available", 1), [10, 20, 70]);
    assert_eq!(distribute("overflow", 1), [10, 20, 70]);
}

#[test]
fn control_rate_lets_its_whole_allowance_out_at_once() {
    let mut run = through(
        5_000,
        "ControlRate",
        "success",
        "Rate Control Criteria=flowfile count; Maximum Rate=600",
    )
    .run(0.1);
    assert_eq!(
        (
            run.queued("out"),
            run.to(59.0).queued("out"),
            run.unit("it").activity
        ),
        (600, 600, Activity::Throttled)
    );
    assert_eq!(run.to(61.5).queued("out"), 1_200);
}

#[test]
fn the_flowfile_that_crosses_the_rate_passes_and_is_paid_for_later() {
    // 3 KB pass where 2 KB may: half a Time Duration more.
    let mut run = through(9, "ControlRate", "success", "Maximum Rate=2 KB")
        .set("source", "File Size=1.5 KB")
        .run(89.0);
    assert_eq!((run.queued("out"), run.to(92.0).queued("out")), (2, 4));
}

#[test]
fn a_short_time_duration_passes_less_than_its_rate() {
    for (seconds, yield_duration, share) in [
        (1, "1 sec", 0.6),
        (2, "1 sec", 0.8),
        (5, "1 sec", 1.0),
        (1, "100 ms", 0.98),
    ] {
        let settings = format!(
            "Rate Control Criteria=flowfile count; Maximum Rate={}; Time Duration={seconds} sec; yieldDuration={yield_duration}",
            seconds * 10
        );
        assert_near(
            through(19_000, "ControlRate", "success", &settings)
                .run(1_800.0)
                .queued("out") as f64
                / 18_000.0,
            share,
            0.06,
        );
    }
}

#[test]
fn each_group_has_its_own_throttle_and_the_excess_can_be_routed() {
    let plant = through(
        1_000,
        "ControlRate",
        "success",
        "Rate Control Criteria=flowfile count; Maximum Rate=10",
    );
    assert_eq!(
        plant
            .clone()
            .set("it", "Grouping Attribute=tenant")
            .set("source", "groups=3")
            .run(30.0)
            .queued("out"),
        30
    );
    let routed = plant
        .set("it", "Rate Exceeded Strategy=Route to 'rate exceeded'")
        .connect("excess: it rate~exceeded sink", "");
    assert_eq!(
        routed.run(30.0).levels(["in", "out", "excess"]),
        [0, 10, 990]
    );
}

#[test]
fn full_bins_leave_and_a_rest_below_the_minimum_waits() {
    let run = through(
        1_000,
        "MergeContent",
        "merged",
        "Minimum Number of Entries=150; Maximum Number of Entries=300",
    )
    .run(60.0);
    assert_eq!(
        (run.levels(["in", "out"]), run.unit("it").activity),
        ([100, 3], Activity::Binning)
    );
    assert_eq!(
        through(1_000, "MergeContent", "merged", "Maximum Group Size=300 KB")
            .run(60.0)
            .levels(["in", "out"]),
        [0, 4]
    );
}

#[test]
fn max_bin_age_is_noticed_only_after_a_yield() {
    let plant = through(
        30,
        "MergeContent",
        "merged",
        "Minimum Number of Entries=500; Max Bin Age=20 sec",
    );
    let mut run = plant
        .set("source", "runSchedule=1 sec")
        .set("in", "objectThreshold=200")
        .run(209.5);
    assert_eq!((run.queued("out"), run.to(210.5).queued("out")), (9, 10));
}

#[test]
fn one_bin_too_many_forces_out_the_oldest() {
    let plant = through(
        100,
        "MergeContent",
        "merged",
        "Minimum Number of Entries=500; Correlation Attribute Name=tenant",
    );
    assert_eq!(
        plant
            .clone()
            .set("source", "groups=5")
            .run(60.0)
            .queued("out"),
        0
    );
    assert_eq!(plant.set("source", "groups=7").run(60.0).queued("out"), 2);
}

#[test]
fn defragment_waits_for_every_fragment_and_fails_a_bin_that_is_forced_out() {
    let flow = |step_time| {
        let plant = Plant::new()
            .batch("source", 1)
            .add("split", "SplitJson", "parts=10")
            .step("work", step_time)
            .stopped("sink");
        let plant = plant
            .add(
                "merge",
                "MergeContent",
                "Merge Strategy=Defragment; Max Bin Age=20 sec",
            )
            .connect("a: source split", "");
        let plant = plant
            .connect("b: split split work", "")
            .connect("c: work merge", "")
            .connect("out: merge merged sink", "");
        plant
            .connect("failed: merge failure sink", "")
            .run(200.0)
            .levels(["out", "failed"])
    };
    assert_eq!((flow("1 sec"), flow("5 sec")), ([1, 0], [0, 10]));
}

#[test]
fn merge_record_counts_records_and_never_splits_an_input() {
    let plant = through(
        10,
        "MergeRecord",
        "merged",
        "Minimum Number of Records=1000",
    )
    .set("source", "records=300");
    assert_eq!(plant.run(60.0).levels(["in", "out"]), [2, 2]);
}

#[test]
fn emptying_spares_binned_flowfiles_and_stopping_the_merge_returns_them() {
    let plant = through(
        50,
        "MergeContent",
        "merged",
        "Minimum Number of Entries=500",
    )
    .at(10.0, "in", Action::Empty);
    let mut run = plant
        .stop_at(20.0, "it")
        .at(30.0, "in", Action::Empty)
        .run(15.0);
    assert_eq!(
        (run.queued("in"), run.queue("in").availability),
        (50, Availability::ActiveQueueEmpty)
    );
    assert_eq!(
        run.to(25.0).queue("in").availability,
        Availability::FlowFileAvailable
    );
    assert_eq!(run.to(35.0).queued("in"), 0);
}

#[test]
fn wait_releases_a_flowfile_when_all_its_fragments_have_notified() {
    let plant = Plant::new()
        .batch("source", 1)
        .add("split", "SplitJson", "parts=10")
        .step("work", "1 sec")
        .stopped("sink");
    let plant = plant
        .add(
            "wait",
            "Wait",
            "signal=job; Target Signal Count=${fragment.count}",
        )
        .add("notify", "Notify", "signal=job");
    let plant = plant
        .connect("a: source split", "")
        .connect("b: split split work", "")
        .connect("c: work notify", "")
        .connect("d: split original wait", "");
    let mut run = plant
        .connect("loop: wait wait wait", "")
        .connect("out: wait sink", "")
        .run(9.9);
    assert_eq!(
        (
            run.levels(["loop", "out"]),
            run.to(10.2).levels(["loop", "out"])
        ),
        ([1, 0], [0, 1])
    );
}

#[test]
fn a_flowfile_that_gets_no_signal_expires() {
    let mut run = through(1, "Wait", "expired", "signal=job; Wait Mode=keep").run(599.0);
    assert_eq!(
        (run.queued("in"), run.unit("it").activity),
        (1, Activity::WaitingForSignal)
    );
    assert_eq!(run.to(602.0).queued("out"), 1);
}
