use headroom_flow::Time;
use headroom_sim::{SECOND, percent_used};

use crate::plant::*;

#[test]
fn figures_are_sums_over_301_whole_seconds() {
    let mut run = Plant::new()
        .batch("source", 7)
        .stopped("sink")
        .connect("q: source sink", "")
        .run(300.999);
    assert_eq!(
        (
            run.queue("q").recent.input.count,
            run.unit("source").recent.output.bytes
        ),
        (7, 7 * 1024)
    );
    assert_eq!(
        (
            run.to(301.0).queue("q").recent.input.count,
            run.unit("source").recent.tasks,
            run.queued("q")
        ),
        (0, 0, 7)
    );
    assert_eq!(
        run.to(314.0)
            .simulation
            .at_last_refresh(0, 0)
            .recent
            .input
            .count,
        7
    );
}

#[test]
fn a_long_task_shows_only_its_thread_until_it_ends() {
    let plant = Plant::new()
        .batch("source", 2)
        .step("work", "200 sec")
        .set("work", "concurrentTasks=2");
    let mut run = plant.connect("q: source work", "").run(200.0);
    assert_eq!(
        (run.unit("work").recent, run.unit("work").active_threads),
        (Default::default(), 2)
    );
    assert_eq!(run.to(201.0).unit("work").recent.task_nanos, 400 * SECOND);
}

#[test]
fn read_and_write_count_content_and_not_attributes() {
    let plant = Plant::new()
        .batch("source", 4)
        .add("tag", "UpdateAttribute", "")
        .add("zip", "CompressContent", "sizeFactor=0.25");
    let run = plant
        .connect("a: source tag", "")
        .connect("b: tag zip", "")
        .run(1.0);
    let figures = |name| {
        let work = run.unit(name).recent;
        (
            work.input.count,
            work.output.count,
            work.bytes_read,
            work.bytes_written,
        )
    };
    assert_eq!(
        [figures("source"), figures("tag"), figures("zip")],
        [(0, 4, 0, 4096), (4, 4, 0, 0), (4, 0, 4096, 1024)]
    );
}

#[test]
fn percent_use_rounds_half_up_and_stops_at_a_hundred() {
    for (used, percent) in [
        (49, 0),
        (50, 1),
        (6_049, 60),
        (6_050, 61),
        (8_549, 85),
        (8_550, 86),
        (9_949, 99),
        (9_950, 100),
        (25_000, 100),
    ] {
        assert_eq!(percent_used(used, 10_000), Some(percent), "{used}");
    }
}

#[test]
fn snapshots_begin_one_period_after_start_up_and_follow_the_frequency() {
    let plant = Plant::new()
        .source("source", 1, "9999 ms")
        .stopped("sink")
        .connect("q: source sink", "")
        .stop_at(125.0, "source");
    let run = plant
        .set_at(
            130.0,
            "root",
            "nifi.components.status.snapshot.frequency=5 mins",
        )
        .run(730.0);
    let snapshots = run.history.snapshots(0, None, Time::ZERO, Time::NEVER);
    let seen: Vec<_> = snapshots
        .iter()
        .map(|it| (it.time.whole_secs(), it.queued.count, it.recent.input.count))
        .collect();
    assert_eq!(
        seen,
        [(60, 6, 6), (120, 12, 12), (420, 13, 1), (720, 13, 0)]
    );
}

#[test]
fn the_true_level_is_recorded_when_it_changes() {
    let run = Plant::new()
        .source("source", 5, "10 sec")
        .stopped("sink")
        .connect("q: source sink", "objectThreshold=15")
        .run(600.0);
    let levels: Vec<_> = run
        .history
        .levels(0)
        .iter()
        .map(|it| (it.time.whole_secs(), it.queued.count))
        .collect();
    assert_eq!(levels, [(1, 5), (11, 10), (21, 15)]);
}

#[test]
fn latency_runs_from_creation_to_delivery() {
    let run = Plant::new()
        .batch("source", 100)
        .step("work", "1 sec")
        .connect("q: source work", "")
        .run(200.0);
    let latency = run.simulation.totals().latency;
    assert_near(latency.mean, 50.51, 0.001);
    assert_near(latency.median, 50.0, 0.07);
    assert_near(latency.p95, 95.0, 0.07);
    assert_near(latency.max, 100.01, 0.001);
}

#[test]
fn checkpoints_keep_the_five_minute_figures_and_share_them() {
    let plant = Plant::new()
        .feed("source", "arrivalRate=100; randomArrivals=true")
        .add(
            "zip",
            "CompressContent",
            "serviceTime=20 ms; sizeFactor=0.5",
        );
    let mut run = plant
        .step("sink", "1 ms")
        .connect("a: source zip", "")
        .connect("b: zip sink", "")
        .run(400.0);
    let checkpoint = run.simulation.checkpoint();
    let later = run.to(401.0).simulation.checkpoint();
    assert!(later.memory(Some(&checkpoint)) * 2 < later.memory(None));
    let mut restored = run.clone();
    restored.simulation.restore(&checkpoint);
    assert_eq!(
        (restored.to(500.0).unit("zip"), restored.queue("b")),
        (run.to(500.0).unit("zip"), run.queue("b"))
    );
}

#[test]
fn a_checkpoint_holds_a_long_queue_in_a_fraction_of_the_memory() {
    let plant = Plant::new().source("source", 1, "10 ms").stopped("sink");
    let run = plant.connect("q: source sink", "").run(60.0);
    assert!(run.simulation.checkpoint().memory(None) * 6 < run.simulation.memory());
}

#[test]
fn a_very_long_history_forgets_its_oldest_snapshots() {
    let mut plant = Plant::new()
        .set("root", "nifi.components.status.snapshot.frequency=1 sec")
        .source("source", 1, "999 ms")
        .stopped("sink");
    for connection in 0..100 {
        plant = plant.connect(&format!("q{connection}: source sink"), "objectThreshold=0");
    }
    let run = plant.run(11_000.0);
    let kept = run.history.snapshots(0, None, Time::ZERO, Time::NEVER);
    assert!(
        kept.len() < 6_000
            && (kept[0].time..Time::from_secs_f64(11_000.0)).contains(&run.history.serves_from())
    );
    assert!(
        kept.iter()
            .all(|it| it.queued.count == it.time.whole_secs())
    );
}

#[test]
fn a_long_history_can_be_read_and_cut_anywhere() {
    let mut history = Plant::new()
        .set("root", "nifi.components.status.snapshot.frequency=1 sec")
        .source("source", 1, "999 ms")
        .stopped("sink")
        .connect("q: source sink", "")
        .run(200.0)
        .history;
    // One FlowFile a second, so the level is the time.
    for end in (1..=200).rev() {
        history.truncate(Time::from_nanos(end * SECOND + 1));
        let start = end.saturating_sub(40).max(1);
        let kept = history.snapshots(0, None, Time::from_secs(start), Time::NEVER);
        assert!(kept.iter().map(|it| it.queued.count).eq(start..=end));
    }
}

#[test]
fn a_refresh_sees_the_queue_as_it_stood_then_however_long_ago_it_changed() {
    let mut run = Plant::new()
        .source("source", 5, "100 sec")
        .stopped("sink")
        .connect("q: source sink", "objectThreshold=15")
        .run(0.0);
    // Five come just after 0, 100 and 200 s.
    for (now, refresh, queued, entered) in [
        (104.0, 90, 5, 5),
        (105.0, 105, 10, 10),
        (314.0, 300, 15, 15),
        (315.0, 315, 15, 10),
        (509.0, 495, 15, 5),
        (5_000.0, 4_995, 15, 0),
    ] {
        let it = run.to(now).simulation.at_last_refresh(0, 0);
        assert_eq!(
            (it.time.whole_secs(), it.queued.count, it.recent.input.count),
            (refresh, queued, entered)
        );
    }
}
