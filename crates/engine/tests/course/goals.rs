use std::sync::Arc;

use headroom_engine::{
    Engine,
    goals::grade,
    protocol::{Reply, Request, SECOND, Seek, View},
};
use headroom_flow::{
    Alert, Document, Period, Time,
    lesson::{Check, Gauge},
};

use crate::support::*;

/// The first lesson, at a threshold of 1,000, with one check in place of its own.
fn checking(gauge: Gauge, of: &str, from: u64) -> Document {
    let threshold = [("queue", "objectThreshold", "1000")];
    let mut document = with(&lesson("fast-and-slow"), &threshold);
    let lesson = Arc::make_mut(document.lesson.as_mut().unwrap());
    lesson.steps[2].goal.as_mut().unwrap().checks = vec![Check {
        gauge,
        of: of.into(),
        from: Period::from_secs(from),
        to: None,
        min: "0".into(),
        max: String::new(),
    }];
    document
}

#[test]
fn gauges_read_what_ten_minutes_of_twenty_in_and_ten_out_come_to() {
    let mb = MB as f64;
    for (gauge, of, from, expected) in [
        (Gauge::Queued, "queue", 0, 1_000.0),
        (Gauge::QueuedSize, "queue", 600, 1_000.0 * mb),
        (Gauge::Peak, "queue", 0, 1_000.0),
        (Gauge::PeakSize, "queue", 0, 1_000.0 * mb),
        (Gauge::Disk, "", 0, 1_000.0 * mb),
        (Gauge::Entered, "queue", 0, 7_000.0),
        (Gauge::Entered, "queue", 300, 3_000.0),
        (Gauge::Processed, "upload", 300, 3_000.0),
        (Gauge::ProcessedSize, "upload", 0, 6_000.0 * mb),
        (Gauge::Delivered, "", 0, 6_000.0),
        (Gauge::Lag, "read", 0, 5_000.0),
        // The photo that leaves at a moment arrived at half of it.
        (Gauge::Latency, "", 0, 150.0),
        (Gauge::Latency, "", 300, 225.0),
        (Gauge::Tasks, "", 0, 2.0),
        (Gauge::Lost, "", 0, 0.0),
        (Gauge::History, "", 0, 86_400.0),
    ] {
        let reading = grade(&checking(gauge, of, from))[0].readings[0].unwrap();
        within(reading, expected * 0.99..=expected * 1.01);
    }
}

#[test]
fn an_alert_fires_once_it_has_held_and_warns_until_the_queue_fills() {
    // The queue gains 10 a second, and is full at 1:40. It passes 40% at 0:40, which the scrape at 0:45 sees.
    for (pending, from, pages, warning) in [
        (0, 0, 1.0, 55.0),
        (30, 0, 1.0, 25.0),
        (30, 90, 0.0, 25.0),
        (60, 0, 1.0, 0.0),
        (600, 0, 0.0, 0.0),
    ] {
        let read = |gauge| {
            let mut document = checking(gauge, "queue", from);
            document.settings.alert = Some(Alert {
                percent: 40,
                horizon: Period::ZERO,
                pending: Period::from_secs(pending),
            });
            readings(&document)[0]
        };
        assert_eq!(read(Gauge::Pages), pages, "{pending}, {from}");
        within(read(Gauge::Warning), warning..=warning + 1.0);
    }
    let without_alert = checking(Gauge::Warning, "queue", 0);
    assert_eq!(readings(&without_alert), [0.0]);
}

#[test]
fn a_check_that_cannot_be_read_is_not_met() {
    for (of, from) in [("gone", 0), ("queue", 601)] {
        let verdict = &grade(&checking(Gauge::Queued, of, from))[0];
        assert_eq!((verdict.met, verdict.readings[0]), (false, None));
    }
}

#[test]
fn neither_slices_nor_the_playhead_change_a_verdict() {
    let document = with(&lesson("upstream"), &[("lookup", "concurrentTasks", "2")]);
    let mut engine = Engine::default();
    engine.handle(Request::load(&lesson("upstream")));
    assert_eq!(
        engine.handle(Request::Grade { budget: 5_000 }),
        Reply::Grade(None)
    );
    engine.handle(Request::change(&lesson("upstream"), &document));
    for slice in 0.. {
        engine.handle(Request::Seek(Seek {
            to: Time::from_nanos(slice * 37 % 100 * SECOND),
            budget: 1_000,
            fill_after: None,
            view: View::default(),
        }));
        let budget = 7 + slice % 5 * 900;
        if let Reply::Grade(Some(verdicts)) = engine.handle(Request::Grade { budget }) {
            assert!(slice > 10);
            return assert_eq!(verdicts, grade(&document));
        }
    }
}
