//! What the page says of the bundled scenarios and lessons is true of them.

use std::{collections::BTreeSet, fs, path::PathBuf};

use headroom_engine::{forecasts::Inspection, protocol::*};
use headroom_flow::{Action, Document, Entry, Period, Time, file};
use headroom_forecast::{MODELS, Measure, Pace, Reason};

use crate::support::*;

fn public(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../../public")
        .join(path)
}

fn read(path: PathBuf) -> Document {
    file::read(&fs::read_to_string(path).unwrap()).unwrap()
}

pub fn scenario(name: &str) -> Document {
    read(public(&format!("scenarios/{name}.json")))
}

fn emptying(secs: u64, target: &str) -> Entry {
    Entry {
        at: Period::from_secs(secs),
        target: target.into(),
        action: Action::Empty,
    }
}

/// What is false in a forecast made at a snapshot, if anything is.
fn contradiction(it: &Inspection, bar: u8, measure: Measure) -> Option<&'static str> {
    let outlook = it.explanation.forecast.outlooks[measure];
    let threshold = it.thresholds[measure];
    let [.., before, last] = it.snapshots[..] else {
        return None;
    };
    let (before, level) = (before[measure].queued, last[measure].queued);
    let rose = threshold > 0 && level > before + threshold.max(level) / 50;
    let was = |millis| {
        it.snapshots
            .iter()
            .find(|s| s.timestamp == last.timestamp - millis)
    };
    match outlook.time {
        Err(Reason::AlreadyFull) => (bar <= 33 && level > 1).then_some("it has room"),
        _ if bar == 100 => Some("it is full"),
        Err(Reason::Flat | Reason::Draining { .. } | Reason::NoInput) if rose => Some("it rose"),
        Err(Reason::Draining { .. }) if level >= before || level == 0 => Some("it did not fall"),
        Err(Reason::Rising { by, millis }) => {
            let true_rise = was(millis).is_some_and(|it| it[measure].queued + by == level);
            (!true_rise || by == 0).then_some("it did not rise by that")
        }
        Err(reason) if reason.expects_room() && outlook.level.is_ok_and(|it| it >= threshold) => {
            Some("the model predicts the threshold")
        }
        _ => None,
    }
}

#[test]
fn no_reason_contradicts_the_levels_or_the_other_threshold() {
    let files = ["scenarios", "lessons"].map(|folder| fs::read_dir(public(folder)).unwrap());
    let mut met = BTreeSet::new();
    for path in files
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
    {
        for model in MODELS {
            let mut document = read(path.clone());
            document.settings.predict_enabled = true;
            document.settings.model = model.name().into();
            document.schedule(emptying(12 * 60 + 5, document.root().id.as_str()));
            let mut page = Page::open(document.clone());
            for minute in 1..=24 {
                page.seek(minute * MINUTE);
                for (at, connection) in document.connections.iter().enumerate() {
                    let status = page.engine.run().unwrap().simulation().connection(at, None);
                    let bar = status.percent_count.max(status.percent_bytes).unwrap_or(0);
                    let it = page.inspect(connection.id.as_str(), None);
                    let forecast = it.explanation.forecast;
                    met.extend(forecast.reason().map(|reason| reason.code()));
                    for measure in Measure::ALL {
                        assert_eq!(
                            contradiction(&it, bar, measure),
                            None,
                            "{path:?}, {}, {} at {minute}:00 by {measure:?}: {forecast:?} of {:?}",
                            model.name(),
                            connection.id,
                            it.snapshots
                                .iter()
                                .map(|it| it[measure].queued)
                                .collect::<Vec<_>>(),
                        );
                    }
                }
            }
        }
    }
    for code in ["flat", "draining", "rising", "already-full"] {
        assert!(met.contains(code), "{code} was never put to the test");
    }
}

#[test]
fn the_slow_node_is_the_one_forecast() {
    // It gets 2,400 a minute and takes 1,200, so it holds 10,000 at 08:20.
    for model in MODELS {
        let mut document = scenario("slow-node");
        document.settings.model = model.name().into();
        let mut page = Page::open(document);
        let shown = page.seek(7 * MINUTE).connections[0].forecast.unwrap();
        let it = page.inspect("to-convert", Some(u64::MAX));
        assert_eq!((it.node, it.explanation.forecast), (Some(2), shown));
        let (_, time) = shown.soonest().unwrap();
        assert!(time.abs_diff(80_000) <= 2_000, "{}: {time}", model.name());
        assert!(!it.is_false_alarm());
        assert_eq!(it.nifi.unwrap().soonest(), None);
        let paces = it.explanation.workings.count.rates.into_iter().flatten();
        for (pace, true_rate) in paces.zip([2_400.0, 1_200.0]) {
            let near = matches!(pace, Pace::Steady { per_minute } if (per_minute - true_rate).abs() < 20.0);
            assert!(near, "{pace:?}");
        }
    }
}

#[test]
fn nifi_itself_counts_no_input_on_the_slow_node() {
    let mut document = scenario("slow-node");
    document.settings.exact_nifi = true;
    let mut page = Page::open(document);
    page.seek(7 * MINUTE);
    let it = page.inspect("to-convert", None);
    let reason = it.explanation.forecast.reason();
    assert_eq!((it.node, reason), (Some(2), Some(Reason::NoInput)));
}

#[test]
fn a_full_node_holds_the_source_only_once_the_senders_part_is_full() {
    let mut page = Page::open(scenario("slow-node"));
    let frame = page.seek(12 * MINUTE);
    assert_eq!(
        frame.connections[0].pressure,
        Some(Pressure::OnOtherNodes(1))
    );
    assert_eq!((frame.holding, frame.components[0].held_by), (0, None));
    // From 08:20, 1,200 a minute pile up on the sender, which is full at 16:40.
    assert_eq!(page.seek(16 * MINUTE).holding, 0);
    let later: Vec<Frame> = (0..60)
        .map(|at| page.seek(17 * MINUTE + 2 * at * SECOND))
        .collect();
    assert!(later.iter().all(|frame| frame.holding == 1));
    let holds = |frame: &Frame| frame.connections[0].pressure == Some(Pressure::Holds);
    let is_held = |frame: &Frame| frame.components[0].activity == Activity::Held;
    assert!(later.iter().any(holds) && later.iter().all(|it| holds(it) == is_held(it)));
}

#[test]
fn a_queue_that_grows_again_after_an_emptying_is_said_to_rise() {
    let mut document = scenario("slow-database");
    document.schedule(emptying(12 * 60 + 5, "to-write"));
    let forecast = Page::open(document).seek(14 * MINUTE).connections[1].forecast;
    // 3,000 a minute come and 2,000 go.
    let Some(Reason::Rising { by, millis }) = forecast.unwrap().reason() else {
        panic!("{forecast:?}")
    };
    assert!(
        by.abs_diff(1_000) < 20 && millis == 60_000,
        "{by} in {millis}"
    );
}

#[test]
fn at_the_moment_of_a_fill_the_queue_is_full_and_its_source_held() {
    let mut page = Page::open(scenario("slow-database"));
    let mut after = Time::ZERO;
    for (queue, id) in [(1, "to-write"), (0, "to-convert")] {
        let frame = page.slice(60 * MINUTE, u64::MAX, Some(after));
        after = frame.now;
        assert_eq!(frame.stop, Stop::Filled(queue));
        let source = frame.components[queue];
        assert_eq!(
            (source.activity, source.held_by),
            (Activity::Held, Some(queue))
        );
        let it = page.inspect(id, Some(u64::MAX));
        for forecast in [
            frame.connections[queue].forecast.unwrap(),
            it.explanation.forecast,
        ] {
            assert_eq!(
                (forecast.soonest(), forecast.reason()),
                (None, Some(Reason::AlreadyFull))
            );
        }
        assert!(!it.is_false_alarm());
    }
}

#[test]
fn a_model_that_sees_no_growth_is_called_wrong_only_if_growth_comes() {
    // The lower queue is full at minute 10, and the upper one then gains 1,000 a minute.
    let misses = |flow| {
        let mut page = Page::open(flow);
        page.seek(4 * MINUTE);
        page.inspect("to-convert", Some(u64::MAX)).misses_growth()
    };
    let mut flow = scenario("slow-database");
    assert!(misses(flow.clone()));
    set(&mut flow, "write", &[("serviceTime", "1 ms")]);
    assert!(!misses(flow));
}
