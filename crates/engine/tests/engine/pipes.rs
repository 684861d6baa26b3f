use headroom_engine::protocol::*;
use headroom_flow::{Document, LimitKind};

use crate::support::*;

/// 50 a second into a step that takes 25 a second, with the default threshold of 10,000.
fn twice_too_fast() -> Document {
    let mut document = Document::new("Twice too fast");
    generator(&mut document, "source", 50);
    step(&mut document, "sink", "40 ms");
    document.connect("queue", "source", "success", "sink");
    document
}

fn watch(document: Document) -> Page {
    let mut page = Page::open(document);
    page.view.pipes = Some(Excerpt {
        components: vec![0, 1],
        connections: vec![0],
        is_partial: false,
    });
    page
}

fn assert_near(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() <= expected * 0.1,
        "{found} is not {expected}"
    );
}

#[test]
fn rates_follow_back_pressure_within_half_a_minute() {
    let mut page = watch(twice_too_fast());
    // It gains 25 a second, and so is full after 400.
    for (seconds, entering) in [(5, 50.0), (390, 50.0), (430, 25.0)] {
        let tank = &page.seek(seconds * SECOND).pipes.tanks[0];
        assert_near(tank.entering, entering);
        assert_near(tank.leaving, 25.0);
    }
}

#[test]
fn rare_batches_have_a_steady_rate() {
    let mut document = twice_too_fast();
    set(&mut document, "source", &[("runSchedule", "50 sec")]);
    let mut page = watch(document);
    for seconds in [102, 125, 149, 1_010] {
        assert_near(page.seek(seconds * SECOND).pipes.tanks[0].entering, 1.0);
    }
}

#[test]
fn between_bursts_a_stream_has_its_mean() {
    let mut document = twice_too_fast();
    let batches = [("runSchedule", "1 min"), ("property:Batch Size", "600")];
    set(&mut document, "source", &batches);
    // At 25 a second, each batch leaves in the first 24 seconds of its minute.
    let mut page = watch(document);
    for seconds in [95, 115, 650] {
        let tank = &page.seek(seconds * SECOND).pipes.tanks[0];
        assert_eq!(tank.leaving, 0.0);
        assert_near(tank.lulls[1].unwrap(), 10.0);
    }
    let tank = &page.seek(680 * SECOND).pipes.tanks[0];
    assert_near(tank.leaving, 25.0);
    assert_eq!(tank.lulls, [None, None]);
}

#[test]
fn a_stream_that_has_stopped_has_no_rate() {
    let mut document = twice_too_fast();
    document.components[1] = headroom_flow::Component {
        state: headroom_flow::RunState::Stopped,
        ..(*document.components[1]).clone()
    }
    .into();
    // It is full after 200 seconds.
    let frame = watch(document).seek(210 * SECOND);
    assert_eq!(frame.pipes.tanks[0].entering, 0.0);
    assert_eq!(frame.pipes.tanks[0].lulls, [None, None]);
    assert_eq!(frame.pipes.tasks[0].waits_for, Some(Activity::Held));
}

#[test]
fn a_slot_is_as_full_as_its_task_is_busy() {
    let mut document = twice_too_fast();
    set(&mut document, "sink", &[("concurrentTasks", "4")]);
    // 50 a second at 40 ms each is work for two of the four.
    let tasks = &watch(document).seek(2 * MINUTE).pipes.tasks[1];
    assert_near(tasks.nodes[0].working, 0.5);
    assert_eq!(tasks.waits_for, None);
}

#[test]
fn a_frame_holds_only_the_excerpt() {
    let mut document = twice_too_fast();
    generator(&mut document, "other", 1);
    document.connect("side", "other", "success", "sink");
    let frame = watch(document).seek(SECOND);
    assert_eq!((frame.components.len(), frame.connections.len()), (2, 1));
}

#[test]
fn tasks_beyond_a_pools_connections_wait_in_line() {
    let mut document = twice_too_fast();
    set(
        &mut document,
        "sink",
        &[("concurrentTasks", "4"), ("serviceTime", "100 ms")],
    );
    document.add_limit("pool", LimitKind::Pool, &["sink"]);
    set(&mut document, "pool", &[("maxTotalConnections", "1")]);
    let Frame { pipes, limits, .. } = watch(document).seek(2 * MINUTE);
    assert_near(limits[0].used, 1.0);
    assert_near(limits[0].waiting, 3.0);
    assert_eq!(pipes.tasks[1].waits_for, Some(Activity::WaitingForPool));
    assert_near(pipes.tasks[1].nodes[0].waiting, 0.75);
    // A task keeps its thread while it waits.
    assert_near(pipes.threads.used, 4.0);
}
