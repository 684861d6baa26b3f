//! FlowFiles that must find each other, or their turn: bins, fragments, enrichments and order.

use headroom_sim::{BinReason, ClosedBins};

use crate::plant::*;

fn closed(run: &Run, reason: BinReason) -> ClosedBins {
    run.flow_control("merge").bins.unwrap().closed[reason as usize]
}

/// Twenty FlowFiles go from `fork` to `merge` at once, and again through `slow`, one every 2 seconds.
fn rejoined(fork: (&str, &str), ways: [&str; 2], merge: (&str, &str), out: &str) -> Plant {
    Plant::new()
        .batch("source", 20)
        .add("fork", fork.0, "")
        .step("slow", "2 sec")
        .add("merge", merge.0, merge.1)
        .stopped("sink")
        .connect("in: source fork", "")
        .connect(&format!("quick: fork {} merge", ways[0]), "")
        .connect(&format!("asked: fork {} slow", ways[1]), "")
        .connect("answered: slow merge", "")
        .connect(&format!("out: merge {out} sink"), "")
        .set("fork", fork.1)
}

fn by_hand(identifier: &str, bins: u64) -> Run {
    let fork = format!("fragmentCount=2; fragmentIdentifier={identifier}");
    let merge = format!("Merge Strategy=Defragment; Maximum Number of Bins={bins}");
    rejoined(
        ("UpdateAttribute", &fork),
        ["success"; 2],
        ("MergeContent", &merge),
        "merged",
    )
    .run(45.0)
}

fn enriched(merge: &str) -> Plant {
    rejoined(
        ("ForkEnrichment", ""),
        ["original", "enrichment"],
        ("JoinEnrichment", merge),
        "joined",
    )
}

#[test]
fn fragments_set_by_hand_rejoin_only_if_there_are_bins_for_all_that_wait() {
    let enough = by_hand("flowFile", 20);
    assert_eq!(
        (enough.queued("out"), closed(&enough, BinReason::Full).bins),
        (20, 20)
    );

    // The first is evicted at once, and each second half then evicts the bin that the next one needs.
    let one_short = by_hand("flowFile", 19);
    assert_eq!(one_short.queued("out"), 0);
    assert_eq!(closed(&one_short, BinReason::Evicted).unfinished, 21);
    assert_eq!(one_short.simulation.totals().discarded.count, 21);

    assert_eq!(by_hand("constant", 5).queued("out"), 20);
}

#[test]
fn a_join_pairs_each_flowfile_with_its_own_enrichment_or_times_out() {
    let mut run = enriched("").run(11.5);
    assert_eq!(run.levels(["quick", "out"]), [15, 5]);
    assert_eq!(
        run.to(45.0).levels(["quick", "answered", "out"]),
        [0, 0, 20]
    );

    // The originals wait from 1 s to 14 s, by when six answers have come. The others time out alone.
    let run = enriched("Timeout=12 sec")
        .set("slow", "serviceTime=2100 ms")
        .run(60.0);
    assert_eq!(
        (run.queued("out"), closed(&run, BinReason::Age).unfinished),
        (6, 28)
    );
}

#[test]
fn a_join_with_too_few_bins_puts_flowfiles_back_and_loses_none() {
    let run = enriched("Maximum Number of Bins=5; runSchedule=10 ms").run(120.0);
    assert!(closed(&run, BinReason::Evicted).unfinished > 0);
    assert_eq!(run.simulation.totals().discarded.count, 0);
    assert_eq!(
        2 * run.queued("out") + run.queued("quick") + run.queued("answered"),
        40
    );
}

#[test]
fn an_enrichment_that_is_split_and_put_together_again_still_finds_its_original() {
    let plant = Plant::new()
        .batch("source", 5)
        .add("fork", "ForkEnrichment", "")
        .add("split", "SplitJson", "parts=4")
        .add("call", "InvokeHTTP", "")
        .add("whole", "MergeRecord", "Merge Strategy=Defragment")
        .add("merge", "JoinEnrichment", "")
        .stopped("sink")
        .connect("in: source fork", "")
        .connect("originals: fork original merge", "")
        .connect("asked: fork enrichment split", "")
        .connect("parts: split split call", "")
        .connect("answers: call Response whole", "")
        .connect("answered: whole merged merge", "")
        .connect("out: merge joined sink", "");
    assert_eq!(
        plant.run(10.0).levels(["originals", "answered", "out"]),
        [0, 0, 5]
    );
}

#[test]
fn results_committed_in_batches_have_no_fragment_count() {
    let run = |type_name: &str, output_batch: u64| {
        let query = format!(
            "records=100; Max Rows Per FlowFile=25; Output Batch Size={output_batch}; runSchedule=1 day"
        );
        let plant = Plant::new()
            .add("query", "QueryDatabaseTable", &query)
            .add(
                "merge",
                type_name,
                "Merge Strategy=Defragment; Max Bin Age=10 sec",
            )
            .stopped("sink")
            .connect("rows: query merge", "")
            .connect("out: merge merged sink", "")
            .connect("failed: merge failure sink", "");
        [5.0, 15.0].map(|secs| plant.run(secs).levels(["out", "failed"]))
    };
    assert_eq!(run("MergeContent", 0), [[1, 0], [1, 0]]);
    assert_eq!(run("MergeContent", 2), [[0, 0], [0, 4]]);
    assert_eq!(run("MergeRecord", 2), [[0, 4], [0, 4]]);
}

#[test]
fn fragments_meet_on_one_node_if_they_are_partitioned_by_their_identifier() {
    let run = |balance: &str| {
        let plant = Plant::new()
            .set("root", "nodes=3")
            .batch("source", 300)
            .set("source", "execution=PRIMARY")
            .add("split", "SplitJson", "parts=6")
            .add(
                "merge",
                "MergeContent",
                "Merge Strategy=Defragment; Maximum Number of Bins=500",
            )
            .stopped("sink")
            .connect("in: source split", "")
            .connect("parts: split split merge", balance)
            .connect("out: merge merged sink", "");
        plant.run(10.0).by_node("out")
    };
    assert_eq!(run("loadBalance=ROUND_ROBIN"), [0, 0, 0]);
    let spread = run("loadBalance=PARTITION_BY_ATTRIBUTE; partitioningAttribute=split");
    assert_eq!(spread.iter().sum::<u64>(), 300);
    assert!(
        spread.iter().all(|count| (70..130).contains(count)),
        "{spread:?}"
    );
}

fn merging(source: Plant, type_name: &str, merge: &str) -> Plant {
    source
        .add("merge", type_name, merge)
        .stopped("sink")
        .connect("in: source merge", "objectThreshold=0")
        .connect("out: merge merged sink", "")
}

#[test]
fn under_cron_merge_record_takes_all_that_waits_and_merge_content_only_a_few_bins() {
    let run = |type_name: &str, most: &str| {
        let cron = format!(
            "Maximum Number of {most}=100; Maximum Number of Bins=5; schedulingStrategy=CRON_DRIVEN; cron=0 * * * * ?"
        );
        let plant = merging(Plant::new().batch("source", 5_050), type_name, &cron);
        [61.0, 121.0].map(|secs| plant.run(secs).queued("out"))
    };
    // The last 50 meet the minimum, which counts only at a firing that reads nothing.
    assert_eq!(run("MergeRecord", "Records"), [50, 51]);
    assert_eq!(run("MergeContent", "Entries"), [10, 20]);
}

#[test]
fn merge_record_stops_reading_once_its_bundles_fill_a_connection() {
    let settings = "Maximum Number of Records=50; runSchedule=1 hour";
    let plant = merging(Plant::new().batch("source", 5_000), "MergeRecord", settings);
    let plant = plant
        .set("out", "objectThreshold=12")
        .stop_at(0.0, "merge")
        .start_at(1.0, "merge");
    // A read of 250 makes five bundles.
    assert_eq!(plant.run(10.0).levels(["in", "out"]), [4_250, 15]);
}

#[test]
fn merge_record_evicts_as_it_reads_and_passes_a_maximum_to_meet_a_minimum() {
    let source = || Plant::new().batch("source", 1_000);
    let settings =
        "Minimum Number of Records=1000; Maximum Number of Bins=1; Correlation Attribute Name=key";
    let run = merging(source().set("source", "groups=2"), "MergeRecord", settings).run(5.0);
    // Each change of value evicts the one bin, which is at every second FlowFile on average.
    assert_near(closed(&run, BinReason::Evicted).bins as f64, 500.0, 0.1);

    let settings = "Minimum Number of Records=100; Maximum Bin Size=10 KB";
    assert_eq!(
        merging(source(), "MergeRecord", settings)
            .run(5.0)
            .queued("out"),
        10
    );
}

#[test]
fn update_attribute_gives_the_grouping_attribute_its_values() {
    let plant = Plant::new()
        .batch("start", 1_000)
        .add("source", "UpdateAttribute", "groups=7")
        .connect("raw: start source", "");
    let settings =
        "Minimum Number of Entries=1000; Maximum Number of Bins=10; Correlation Attribute Name=key";
    let bins = merging(plant, "MergeContent", settings)
        .run(5.0)
        .flow_control("merge")
        .bins
        .unwrap();
    assert_eq!((bins.open, bins.flowfiles), (7, 1_000));
}

/// `work` is given 10 FlowFiles a second.
fn ordered(work: (&str, &str), order: &str) -> Plant {
    Plant::new()
        .source("source", 10, "999 ms")
        .add("work", work.0, work.1)
        .add("order", "EnforceOrder", "numbered=true; runSchedule=50 ms")
        .stopped("sink")
        .connect("in: source work", "")
        .connect("worked: work order", "")
        .connect("again: order wait order", "")
        .connect("out: order sink", "prioritizers=FirstInFirstOutPrioritizer")
        .set("order", order)
}

#[test]
fn enforce_order_puts_back_in_order_what_concurrent_tasks_mixed_up() {
    let work = (
        "PutS3Object",
        "serviceTime=200 ms; serviceSpread=exponential; concurrentTasks=5",
    );
    let run = ordered(work, "").stop_at(8.5, "source").run(20.0);
    let keys: Vec<u64> = (run.simulation.list_queue(run.index("out")).iter())
        .map(|it| it.key)
        .collect();
    assert_eq!(keys, (keys[0]..keys[0] + 90).collect::<Vec<_>>());
    let order = run.flow_control("order").order.unwrap();
    assert!(
        order.sent_to_wait > 0 && order.overtook + order.skipped == 0,
        "{order:?}"
    );
}

#[test]
fn all_behind_a_missing_number_waits_for_the_timeout_and_the_latecomer_is_skipped() {
    // The 26th, at 2 s, is rolled back for 50 s.
    let work = (
        "DebugFlow",
        "FlowFile Success Iterations=25; FlowFile Rollback Penalty Iterations=1; penaltyDuration=50 sec",
    );
    let plant = ordered(work, "Wait Timeout=30 sec").set_at(
        3.5,
        "work",
        "FlowFile Rollback Penalty Iterations=0",
    );
    let mut run = plant.run(31.9);
    assert_eq!(run.levels(["again", "out"]), [294, 25]);
    assert_eq!(run.to(34.9).levels(["again", "out"]), [0, 348]);
    let order = run.to(55.0).flow_control("order").order.unwrap();
    assert_eq!((order.overtook, order.skipped), (1, 1));
}

#[test]
fn each_split_is_ordered_by_itself() {
    let plant = Plant::new()
        .batch("source", 3)
        .add("split", "SplitJson", "parts=10")
        .add(
            "work",
            "DebugFlow",
            "FlowFile Success Iterations=14; FlowFile Failure Iterations=1",
        )
        .add("order", "EnforceOrder", "numbered=true; runSchedule=50 ms")
        .stopped("sink")
        .connect("in: source split", "")
        .connect("parts: split split work", "")
        .connect("worked: work order", "")
        .connect("again: order wait order", "")
        .connect("out: order sink", "");
    // The fifth of the second split is lost, and the last of the third.
    assert_eq!(plant.run(5.0).levels(["again", "out"]), [5, 10 + 4 + 9]);
}
