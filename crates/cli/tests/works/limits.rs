//! Pools, servers, cores, and the cost of records and bytes.

use headroom_flow::{Action, Bytes, Entry, Incident, LimitKind, Period};
use headroom_sim::{Activity, ComponentStatus, Simulation};

use crate::recording::Recording;

fn status(simulation: &Simulation, name: &str) -> ComponentStatus {
    let mut components = simulation.document().components.iter();
    simulation.component(components.position(|it| it.name == name).unwrap(), None)
}

fn task_millis(status: ComponentStatus) -> f64 {
    status.recent.task_nanos as f64 / status.recent.tasks as f64 / 1e6
}

/// A flow whose processor `call` asks a web service.
fn calling(name: &str) -> Recording {
    let mut recording = Recording::open(name);
    let seconds = recording.truth("millis") / 1e3;
    recording.takes("call", seconds);
    recording
}

fn add_server(recording: &mut Recording, fields: &str) {
    let call = recording.id("call");
    recording
        .document
        .add_limit("server", LimitKind::Server, &[call.as_str()]);
    recording.set("server", fields);
}

#[headroom_shared::test]
fn pool_bound() {
    let mut recording = Recording::open("works/pool-bound");
    let seconds = recording.truth("seconds");
    recording.takes("look up", seconds);

    recording.assert_is_met(&["failed"]);
}

#[headroom_shared::test]
fn pool_shared() {
    let mut recording = Recording::open("works/pool-shared");
    let [store, report] = ["storeSeconds", "reportSeconds"].map(|it| recording.truth(it));
    recording
        .takes("store", store)
        .takes("report", report)
        .assert_is_met(&[]);
}

#[headroom_shared::test]
fn server_bound_and_elastic() {
    for (name, last_task_millis) in [
        ("works/server-bound", 801.0),
        ("works/server-elastic", 202.0),
    ] {
        let mut recording = calling(name);
        let slots = recording.truth("slots");
        add_server(&mut recording, &format!("callsAtOnce={slots}"));
        let millis = task_millis(status(&recording.assert_is_met(&[]), "call"));
        assert!(
            (millis / last_task_millis - 1.0).abs() < 0.02,
            "{name}: {millis}"
        );
    }
}

#[headroom_shared::test]
fn cores_bound() {
    let mut recording = Recording::open("works/cores-bound");

    let seconds = recording.time_on_a_core("compress");
    let compress = status(
        &recording.takes("compress", seconds).assert_is_met(&[]),
        "compress",
    );
    // NiFi's six tasks took 73 ms each, of which 23 were on a core.
    assert!((task_millis(compress) / 73.3 - 1.0).abs() < 0.1);
    let on_core = compress.recent_cpu_nanos as f64 / compress.recent.task_nanos as f64;
    assert!((on_core - 22.7 / 73.3).abs() < 0.05, "{on_core}");
}

#[headroom_shared::test]
fn record_by_record() {
    let mut recording = Recording::open("works/record-by-record");
    let [each, record] = ["millisPerFlowFile", "millisPerRecord"].map(|it| recording.truth(it));
    recording
        .takes("insert", each / 1e3)
        .set("insert", &format!("recordTime={record} ms"));
    // The import counts the lines of the source's text, and the first is a header.
    recording.set("source", "records=500").assert_is_met(&[]);
}

#[headroom_shared::test]
fn merge_then_upload() {
    let mut recording = Recording::open("works/merge-then-upload");
    let seconds = recording.truth("millis") / 1e3;
    let megabyte = Bytes::MB.0 as f64 / recording.truth("bytesPerSecond");
    recording
        .takes("upload", seconds)
        .set("upload", &format!("megabyteTime={megabyte} sec; size=0 B"));
    recording.assert_is_met(&[]);
}

#[headroom_shared::test]
fn flaky_service() {
    let mut recording = calling("works/flaky-service");
    let refuses = recording.truth("refuses");
    recording
        .set("call", &format!("failureRate={refuses}"))
        .assert_is_met(&["exhausted"]);
}

#[headroom_shared::test]
fn rising() {
    let mut recording = calling("works/rising");
    let first = recording.truth("rateAtStart");
    let last = first + 3_600.0 * recording.truth("risePerSecond");
    let ramp =
        format!("arrivalPattern=ramp; arrivalRate={first}; peakRate={last}; patternPeriod=1 hour");
    recording.set("inbox", &ramp).assert_is_met(&[]);
}

#[headroom_shared::test]
fn pulsing() {
    let mut recording = calling("works/pulsing");
    let [low, high, period, length] =
        ["rate", "peakRate", "periodSeconds", "firstSecondsAtPeak"].map(|it| recording.truth(it));
    let pulse = |start: f64| format!("{start},{high}\n{},{low}\n", start + length);
    let table: String = (0..5).map(|it| pulse(f64::from(it) * period)).collect();
    recording
        .set("inbox", &format!("arrivalPattern=table; rateTable={table}"))
        .assert_is_met(&[]);
}

#[headroom_shared::test]
fn hung_thread() {
    let mut recording = Recording::open("faults/hung-thread");
    add_server(&mut recording, "callTimeout=10 hours");
    let action = Action::Incident {
        incident: Incident::Outage,
        lasting: None,
    };
    recording.document.schedule(Entry {
        at: Period::ZERO,
        target: "server".into(),
        action,
    });
    let call = status(&recording.assert_is_met(&[]), "call");
    assert_eq!(
        (call.active_threads, call.total.tasks, call.activity),
        (1, 0, Activity::WaitingForServer)
    );
}

#[headroom_shared::test]
fn poison_row() {
    let mut recording = Recording::open("faults/poison-row");
    // The story does not say which row it is. At this rate one comes within the first minute.
    recording
        .set("insert", "failureRate=0.03; failuresRepeat=true")
        .assert_is_met(&[]);
}
