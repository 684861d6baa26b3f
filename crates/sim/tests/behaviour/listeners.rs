//! What a listener does when it cannot keep up, and how it makes FlowFiles of messages.

use headroom_sim::OutsideStatus;

use crate::plant::*;

fn listening(type_name: &str, settings: &str, queue: &str) -> Plant {
    Plant::new()
        .add("it", type_name, settings)
        .stopped("sink")
        .connect("out: it sink", queue)
}

/// Of 100 messages, after which the queue behind the listener is emptied.
fn behind_a_full_queue(type_name: &str, settings: &str) -> (OutsideStatus, u64) {
    let plant = listening(
        type_name,
        &format!("arrivalRate=1; {settings}"),
        "objectThreshold=10",
    );
    let mut run = plant
        .set_at(100.5, "it", "arrivalRate=0")
        .start_at(101.0, "sink")
        .run(100.5);
    let outside = run.unit("it").outside.unwrap();
    (outside, run.to(110.0).done("sink"))
}

#[test]
fn udp_loses_what_does_not_fit_tcp_holds_its_sender_and_http_answers_503() {
    let status = |waiting, lost, refused| OutsideStatus {
        arrived: 100,
        waiting,
        lost,
        refused,
    };
    let buffer = "Max Size of Message Queue=30";
    assert_eq!(
        behind_a_full_queue("ListenUDP", buffer),
        (status(30, 60, 0), 40)
    );
    assert_eq!(
        behind_a_full_queue("ListenTCP", buffer),
        (status(90, 0, 0), 100)
    );
    assert_eq!(behind_a_full_queue("ListenSyslog", buffer).1, 40);
    assert_eq!(
        behind_a_full_queue("ListenSyslog", &format!("{buffer}; Protocol=TCP")).1,
        100
    );
    for http in ["ListenHTTP", "HandleHttpRequest"] {
        assert_eq!(
            behind_a_full_queue(http, ""),
            (status(0, 90, 90), 10),
            "{http}"
        );
    }
}

#[test]
fn a_trigger_joins_max_batch_size_messages_in_one_flowfile() {
    let queued = |settings: &str| {
        let queued = listening("ListenUDP", settings, "")
            .run(10.05)
            .queue("out")
            .queued;
        (queued.count, queued.bytes / 1_024)
    };
    assert_eq!(queued("arrivalRate=500; Max Batch Size=100"), (50, 5_000));
    // It waits 20 ms for another message, and no longer.
    assert_eq!(queued("arrivalRate=10; Max Batch Size=100"), (100, 100));
    assert_eq!(
        queued("arrivalRate=500; Max Batch Size=100; runSchedule=1 sec"),
        (10, 1_000)
    );
}
