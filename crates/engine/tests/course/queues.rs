use headroom_engine::protocol::{Activity, SECOND};

use crate::support::*;

#[test]
fn fast_and_slow() {
    let mut run = Watch::new(&lesson("fast-and-slow"));
    within(run.at(1, 0).count("queue"), 595..=605);
    // 3,072 MB at 10 MB a second is 5:07.
    let disk_full = |run: &Watch| run.processor("read").seconds_in[Activity::DiskFull as usize];
    assert_eq!(disk_full(run.at(5, 0)), 0.0);
    assert!(disk_full(run.at(5, 15)) > 0.0);
    within(run.at(6, 0).count("queue"), 3_060..=3_080);

    let threshold = |value| [("queue", "objectThreshold", value)];
    // Neither end of the slider will do.
    let ends = [&threshold("1")[..], &threshold("10000")];
    let solved = only("fast-and-slow", &threshold("1000"), &ends);
    let mut run = Watch::new(&solved);
    assert_eq!(run.at(1, 35).queue("queue").percent_count, Some(95));
    assert_eq!(run.processor("read").last_held, None);
    within(run.at(6, 0).count("queue"), 995..=1_005);
    within(run.processor("upload").recent.input.count, 2_990..=3_020);
    assert!(run.lag("read") > 2_500);

    // The step on the bars runs for four minutes, which fills any queue that meets the goal.
    let largest = only("fast-and-slow", &threshold("2040"), &[&threshold("2050")]);
    assert!(Watch::new(&largest).at(4, 0).filled("queue").is_some());
}

#[test]
fn two_thresholds() {
    let mut run = Watch::new(&lesson("two-thresholds"));
    within(run.at(4, 0).filled("video-queue").unwrap(), 100..=106);
    assert_eq!(run.count("video-queue"), 21);
    within(run.filled("event-queue").unwrap(), 199..=200);
    assert!(run.queue("event-queue").queued.bytes < 10 * MB);

    let count = ("event-queue", "objectThreshold", "20000");
    let size = ("video-queue", "sizeThreshold", "4 GB");
    let defaults = [
        ("root", "nifi.queue.backpressure.count", "20000"),
        ("root", "nifi.queue.backpressure.size", "4 GB"),
    ];
    let counts_only = [count, ("video-queue", "objectThreshold", "20000")];
    let too_large = [count, ("video-queue", "sizeThreshold", "6 GB")];
    let wrong = [&defaults[..], &counts_only, &too_large];
    let solved = only("two-thresholds", &[count, size], &wrong);
    let mut run = Watch::new(&solved);
    within(run.at(5, 0).count("event-queue"), 14_990..=15_000);
    within(run.queue("video-queue").queued.bytes / MB, 2_950..=3_000);
}

#[test]
fn upstream() {
    let mut run = Watch::new(&lesson("upstream"));
    // Each queue gains 50 - 20 a second up to 1,000.
    within(run.at(2, 0).filled("to-lookup").unwrap(), 32..=34);
    within(run.filled("to-parse").unwrap(), 66..=68);
    assert!(run.count("to-write") <= 1);
    within(
        run.processor("lookup").recent.task_nanos / SECOND,
        119..=120,
    );
    within(run.at(5, 0).lag("read"), 6_950..=7_050);
    // The 6,000th order arrived at 2:00.
    within(run.0.simulation().totals().latency.max, 178.0..=182.0);

    let tasks = |target, count| [(target, "concurrentTasks", count)];
    let longer = [("to-lookup", "objectThreshold", "20000")];
    let wrong = [&tasks("parse", "3")[..], &tasks("lookup", "2"), &longer];
    only("upstream", &tasks("lookup", "3"), &wrong);
}

#[test]
fn soft_limit() {
    let mut run = Watch::new(&lesson("soft-limit"));
    assert_eq!(run.at(0, 50).count("batch-queue"), 1_200);
    assert_eq!(run.count("line-queue"), 0);
    assert_eq!(run.at(1, 2).queue("line-queue").peak.count, 50_000);

    let lines = |count| [("chunks", "property:Line Split Count", count)];
    let lower = [("line-queue", "objectThreshold", "100")];
    let solved = only("soft-limit", &lines("1000"), &[&lower, &lines("1")]);
    assert_eq!(Watch::new(&solved).at(5, 0).taken("lines"), 50);
}
