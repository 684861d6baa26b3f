//! What records and bytes cost in time, and FlowFiles in heap.

use headroom_sim::SECOND;

use crate::plant::*;

/// One FlowFile of 2 MB and 1,000 records.
fn one_file() -> Plant {
    Plant::new()
        .batch("source", 1)
        .set("source", "File Size=2 MB; records=1000")
}

const COSTS: &str = "taskTime=1 sec; serviceTime=10 sec; recordTime=100 ms; megabyteTime=1000 sec";

fn seconds_taken(plant: Plant) -> f64 {
    plant.run(100_000.0).unit("it").total.task_nanos as f64 / SECOND as f64
}

#[test]
fn work_takes_time_for_each_task_flowfile_record_and_byte() {
    let taken = |type_name, fields| {
        let plant = one_file().add("it", type_name, COSTS).set("it", fields);
        seconds_taken(plant.connect("q: source it", ""))
    };
    assert_eq!(taken("PutS3Object", ""), 1.0 + 10.0 + 100.0 + 2_000.0);
    assert_eq!(
        taken("SplitRecord", "Records Per Split=250"),
        1.0 + 40.0 + 100.0 + 2_000.0
    );
    // A fetch pays for what comes back, and a request for what it sends as well.
    assert_eq!(
        taken("FetchSFTP", "size=3 MB; records=50"),
        1.0 + 10.0 + 5.0 + 3_000.0
    );
    assert_eq!(
        taken("InvokeHTTP", "size=3 MB; records=50"),
        1.0 + 10.0 + 5.0 + 5_000.0
    );
}

#[test]
fn splitting_multiplies_only_the_time_for_tasks_and_flowfiles() {
    let plant = one_file()
        .add("split", "SplitRecord", "Records Per Split=125")
        .add("it", "PutS3Object", COSTS);
    let plant = plant
        .connect("a: source split", "")
        .connect("b: split splits it", "");
    assert_eq!(seconds_taken(plant), 8.0 * 11.0 + 100.0 + 2_000.0);
}

#[test]
fn a_flowfile_whose_failure_repeats_blocks_a_step_that_rolls_back() {
    let done = |repeats| {
        let plant = Plant::new()
            .batch("source", 2_000)
            .step("it", "1 ms")
            .connect("q: source it", "");
        plant
            .set(
                "it",
                &format!("failureRate=0.02; onFailure=yield; failuresRepeat={repeats}"),
            )
            .run(300.0)
            .done("it")
    };
    assert_eq!(done(false), 2_000);
    assert!(done(true) < 500);
}

#[test]
fn the_heap_holds_bins_and_active_queues_but_not_what_is_swapped() {
    let heap = |plant: Plant| {
        let plant = plant
            .source("source", 1_000, "1 sec")
            .connect("q: source it", "objectThreshold=0");
        plant.run(300.5).simulation.node(0).heap
    };
    let queued = heap(Plant::new().stopped("it"));
    assert_eq!((queued.flowfiles, queued.is_at_risk()), (19_000, false));
    let entries = "Minimum Number of Entries=500000; Maximum Number of Entries=500000";
    let binned = heap(Plant::new().add("it", "MergeContent", entries));
    assert_eq!(
        (binned.flowfiles, binned.bytes, binned.is_at_risk()),
        (301_000, 301_000 * 2_048, true)
    );
}

#[test]
fn the_peak_of_the_heap_counts_a_session_that_lasts_a_moment() {
    let plant = one_file()
        .add("it", "SplitJson", "parts=400000; serviceTime=1 ns")
        .stopped("sink");
    let run = plant
        .connect("a: source it", "")
        .connect("b: it split sink", "")
        .run(5.0);
    let heap = run.simulation.node(0).heap;
    assert_eq!(heap.flowfiles, 0);
    assert_near(heap.peak_bytes as f64, 400_000.0 * 2_048.0, 1e-4);
    assert_near(run.unit("it").largest_session as f64, 400_000.0, 1e-4);
}
