use headroom_engine::{
    goals::grade,
    protocol::{Activity, SECOND},
};

use crate::support::*;

/// By how much a total grows, each second, from one second of the run to another.
fn rate(run: &mut Watch, from: u64, to: u64, total: impl Fn(&Watch) -> u64) -> f64 {
    let before = total(run.at(0, from));
    (total(run.at(0, to)) - before) as f64 / (to - from) as f64
}

#[test]
fn more_tasks() {
    let mut run = Watch::new(&lesson("more-tasks"));
    let compressed = |run: &Watch| run.taken("compress");
    within(rate(&mut run, 5, 30, compressed), 39.5..=40.5);
    within(rate(&mut run, 30, 55, Watch::delivered), 7.8..=8.2);
    within(rate(&mut run, 65, 115, compressed), 39.5..=40.5);
    assert_eq!(run.count("failed"), 0);
    within(rate(&mut run, 125, 175, Watch::delivered), 11.8..=12.2);
    let failed = run.count("failed");
    assert!(failed > 200);
    within(rate(&mut run, 185, 235, Watch::delivered), 23.8..=24.2);
    assert!(run.count("failed") > failed + 200);

    let tasks = |count| ("write", "concurrentTasks", count);
    let pool = |count| ("pool", "maxTotalConnections", count);
    let wrong = [
        &[tasks("6")][..],
        &[pool("6")],
        &[tasks("5"), pool("5")],
        &[tasks("12"), pool("6")],
        &[tasks("12"), pool("12")],
    ];
    only("more-tasks", &[tasks("6"), pool("6")], &wrong);
}

#[test]
fn records() {
    let rows = |count| ("split", "property:Records Per Split", count);
    let four = ("write", "concurrentTasks", "4");
    // FlowFiles times 40 ms and 2 ms a row, over the tasks that get any.
    for (settings, flowfiles, seconds) in [
        (&[][..], 20_000, 420),
        (&[four], 20_000, 210),
        (&[rows("10")], 2_000, 60),
        (&[rows("100")], 200, 24),
        (&[rows("1000")], 20, 20),
        (&[rows("20000"), four], 1, 40),
    ] {
        let mut run = Watch::new(&with(&lesson("records"), settings));
        assert!(run.at(0, seconds - 1).taken("write") < flowfiles);
        assert!(run.at(0, seconds + 1).taken("write") >= flowfiles);
    }
    let wrong = [&[four][..], &[rows("10"), four], &[rows("20000")]];
    only("records", &[rows("1000")], &wrong);
}

#[test]
fn scheduling() {
    let start = lesson("scheduling");
    let logged = |run: &Watch| run.taken("log");
    within(rate(&mut Watch::new(&start), 5, 60, logged), 9.4..=9.6);
    let no_pause = ("log", "runSchedule", "0 sec");
    let mut run = Watch::new(&with(&start, &[no_pause]));
    within(rate(&mut run, 5, 30, logged), 199.0..=201.0);

    let batched = ("log", "runDuration", "25 ms");
    let kept_up = with(&start, &[no_pause, batched]);
    assert!(grade(&kept_up)[0].met);
    let mut run = Watch::new(&kept_up);
    assert!(run.at(4, 30).count("event-queue") >= 10_000);
    assert_eq!(run.0.simulation().node(0).active_threads, 10);
    assert!(run.processor("log").seconds_in[Activity::WaitingForThread as usize] > 60.0);

    let tasks = |target, count| [no_pause, batched, (target, "concurrentTasks", count)];
    let wrong = [
        &tasks("log", "4")[..],
        &tasks("upload", "10"),
        &tasks("upload", "2"),
    ];
    only("scheduling", &tasks("upload", "8"), &wrong);
}

#[test]
fn long_wait() {
    let start = lesson("long-wait");
    let mut run = Watch::new(&start);
    let busy = run.at(55, 0).processor("check").total.task_nanos / SECOND;
    within(busy * 100 / (55 * 60), 87..=93);
    let done = run.at(60, 0).delivered();
    within(run.at(63, 0).count("queue"), 99..=100);
    let before = run.processor("check").total;
    let work = run.at(64, 0).processor("check").total - before;
    within(work.average_lineage_millis(), 99_000..=101_000);
    assert_eq!(run.at(67, 0).lag("read"), 0);
    within(run.queue("queue").peak.count, 13 * 60..=14 * 60);
    assert!(run.at(79, 58).delivered() < done + 1_200);
    assert_eq!(run.at(80, 3).delivered(), done + 1_200);

    // M/M/1 at 90% takes 10 times the work.
    let alone = readings(&start)[0];
    within(alone, 9.0..=11.0);
    let lower = [("queue", "objectThreshold", "2")];
    assert!(readings(&with(&start, &lower))[0] >= 9.0);
    let solved = only("long-wait", &[("check", "concurrentTasks", "2")], &[&lower]);
    within(alone / readings(&solved)[0], 6.5..=7.5);
}

#[test]
fn priorities() {
    let start = lesson("priorities");
    let mut run = Watch::new(&start);
    within(
        rate(&mut run, 15, 75, |run| run.count("queue")),
        30.5..=31.5,
    );
    let idle = (75..85).filter(|&at| rate(&mut run, at, at + 1, Watch::delivered) == 0.0);
    assert!(idle.count() >= 4);

    let by = |name| ("queue", "prioritizers", name);
    let urgent = by("PriorityAttributePrioritizer");
    let ordered = with(&start, &[urgent]);
    assert!(grade(&ordered)[0].met);
    let mut run = Watch::new(&ordered);
    within(run.at(5, 0).filled("queue").unwrap(), 95..=105);
    within(run.queue("from-alarms").peak.count, 45..=60);

    let age = |value| ("queue", "expiration", value);
    let wrong = [
        &[urgent][..],
        &[urgent, ("queue", "objectThreshold", "10000")],
        &[urgent, age("2 sec")],
        &[age("30 sec")],
        &[by("NewestFlowFileFirstPrioritizer"), age("30 sec")],
    ];
    let solved = only("priorities", &[urgent, age("30 sec")], &wrong);
    assert!(Watch::new(&solved).at(10, 0).queue("queue").expired.count > 15_000);
}

#[test]
fn paged_in_time() {
    let start = lesson("paged-in-time");
    let mut run = Watch::new(&start);
    within(run.at(9, 0).count("queue"), 715..=725);
    assert!(run.at(13, 0).outlook().time.is_err());
    within(run.at(22, 0).count("queue"), 715..=725);
    within(run.at(45, 0).count("queue"), 355..=365);
    assert!(run.at(55, 0).count("queue") <= 1);

    // The last 200 places take 200 seconds, and a scrape may see it 15 seconds late.
    assert_eq!(readings(&start)[0], 0.0);
    within(readings(&start)[1], 185.0..=200.0);
    let mut at_half = start.clone();
    at_half.settings.alert.as_mut().unwrap().percent = 50;
    assert_eq!(readings(&at_half)[0], 2.0);
    within(readings(&at_half)[1], 485.0..=500.0);

    let rule = |ahead, hold| {
        [
            ("root", "alertHorizon", ahead),
            ("root", "alertPending", hold),
        ]
    };
    let wrong = [
        &rule("15 mins", "0 sec")[..],
        &rule("8 mins", "3 mins"),
        &rule("30 mins", "3 mins"),
        &rule("15 mins", "8 mins"),
    ];
    only("paged-in-time", &rule("15 mins", "3 mins"), &wrong);
}
