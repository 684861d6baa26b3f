//! Foreseeing each change that was made to a real NiFi, from the captures before it.

use std::path::{Path, PathBuf};

use headroom_flow::{Document, Pattern, measurement::Stuck};
use headroom_nifi::CaptureReader;
use headroom_workload::{calibrate, capture::Capture, compare, follow};

use crate::support::run;

fn capture(folder: &Path) -> Capture {
    let mut reader = CaptureReader::default();
    let files =
        [folder.into(), folder.join("history")].map(|it: PathBuf| std::fs::read_dir(it).unwrap());
    for path in files.into_iter().flatten().map(|it| it.unwrap().path()) {
        if path.is_file() {
            reader
                .add(&path.to_string_lossy(), &std::fs::read(&path).unwrap())
                .unwrap();
        }
    }
    reader.finish().unwrap().capture
}

/// Oldest first. `name` is such as `works/pool-bound`.
fn captures(name: &str) -> Vec<Capture> {
    let entries = headroom_shared::entries(&format!("nifi/observed/{name}"));
    entries
        .iter()
        .filter(|it| it.is_dir())
        .map(|it| capture(it))
        .collect()
}

fn recordings() -> Vec<String> {
    let names = ["works", "faults"].map(|kind| {
        let folders = headroom_shared::entries(&format!("nifi/observed/{kind}"));
        Vec::from_iter(
            folders
                .iter()
                .map(|it| format!("{kind}/{}", it.file_name().unwrap().display())),
        )
    });
    names.concat()
}

/// As `headroom check FILE --capture …` does it, where `FILE` is the definition of `settings`.
fn fitted(settings: &Capture, captures: &[Capture]) -> Document {
    let flow = settings.definition.clone().unwrap();
    captures
        .iter()
        .fold(flow, |flow, it| calibrate(&flow, it).unwrap())
}

fn alone(capture: &Capture) -> Document {
    fitted(capture, std::slice::from_ref(capture))
}

/// Failures are few, so chance moves them much. They must come within a factor of two.
const FAILURES: [&str; 3] = ["failed", "exhausted", "expired"];

/// The largest error in what enters a connection, with its name and the two counts.
fn worst_error(flow: &Document, real: &Capture) -> (f64, String) {
    // The next capture's five minutes began one minute after the change.
    let run = run(flow, 360);
    let errors = real.status.connections.iter().filter_map(|entry| {
        let at = flow
            .connections
            .iter()
            .position(|it| it.name == entry.name)
            .unwrap();
        let (ours, theirs) = (
            run.connection(at, None).recent.input.count,
            entry.input.unwrap().count,
        );
        // NiFi counts each look of a Wait, and nothing from the port of a stateless group.
        let counted = entry.source != entry.destination && entry.source != "in";
        let excused = FAILURES.contains(&entry.name.as_str())
            && ours.max(theirs) <= 2 * ours.min(theirs) + 10;
        let error = ours.abs_diff(theirs) as f64 / theirs.max(50) as f64;
        (counted && !excused).then(|| (error, format!("{}: {ours} for {theirs}", entry.name)))
    });
    errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// Each of these is the second capture of its flow. This is why the first cannot decide it.
const UNDECIDED: [(&str, &str); 5] = [
    (
        "works/merge-then-upload",
        "one size of bundle does not tell a request from its bytes",
    ),
    (
        "works/pool-shared",
        "both steps always waited, so their own times are estimates",
    ),
    ("works/pulsing", "one peak does not give the period"),
    (
        "works/record-by-record",
        "one record in each FlowFile does not tell the two apart",
    ),
    (
        "works/server-bound",
        "two calls at once do not show a ceiling of three",
    ),
];

#[headroom_shared::test]
fn each_change_is_foreseen_where_the_captures_before_it_can_decide() {
    let mut wrong = Vec::new();
    for name in recordings() {
        let all = captures(&name);
        for next in 1..all.len() {
            let minute = 6 * (next + 1);
            let (error, place) = worst_error(&fitted(&all[next], &all[..next]), &all[next]);
            let why = UNDECIDED.iter().find(|it| it.0 == name && next == 1);
            let line = format!(
                "{name:28} {minute} min {:5.1}%  {place:30} {}",
                100.0 * error,
                why.map_or("", |it| it.1)
            );
            println!("{line}");
            if error > 0.1 && why.is_none() {
                wrong.push(line);
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[headroom_shared::test]
fn every_capture_is_reproduced_alone_and_after_those_before_it() {
    let mut wrong = Vec::new();
    for name in recordings() {
        let all = captures(&name);
        for (at, capture) in all.iter().enumerate() {
            for (how, flow) in [
                ("alone", alone(capture)),
                ("with", fitted(capture, &all[..=at])),
            ] {
                assert_eq!(flow.measurements.last().unwrap().gaps, [], "{name}");
                let differing = compare(&flow).rows.into_iter().filter(|it| it.differs);
                wrong.extend(differing.map(|it| {
                    let queue = &flow.connection(&it.connection).unwrap().name;
                    format!(
                        "{name} {at} {how}: {queue} {:.2?} {:.2?} {:?}",
                        it.input, it.output, it.queued
                    )
                }));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[headroom_shared::test]
fn captures_added_one_after_another_give_what_the_command_gives() {
    for name in [
        "works/pool-bound",
        "works/server-bound",
        "works/record-by-record",
        "works/too-few-bins",
        "faults/poison-row",
    ] {
        let all = captures(name);
        let one_by_one = all[1..].iter().fold(alone(&all[0]), |flow, it| {
            let saved = headroom_flow::file::read(&headroom_flow::file::write(&flow)).unwrap();
            follow(&saved, it).unwrap()
        });
        let at_once = fitted(&all[all.len() - 1], &all);
        let [ours, theirs] = [one_by_one, at_once].map(|it| headroom_flow::file::write(&it));
        let unlike = ours.lines().zip(theirs.lines()).find(|(a, b)| a != b);
        assert_eq!(unlike, None, "{name}");
    }
}

#[headroom_shared::test]
fn a_step_that_is_stuck_stays_so_in_the_run() {
    for (name, step, how) in [
        ("faults/hung-thread", "call", Stuck::Hung),
        ("faults/poison-row", "insert", Stuck::RollsBack),
        ("faults/signal-never-comes", "wait", Stuck::ReleasesNothing),
    ] {
        let flow = alone(&captures(name)[0]);
        let stuck = (flow.measurements[0].components.iter())
            .filter_map(|it| Some((flow.component(&it.id)?.name.as_str(), it.learnt.stuck?)));
        assert_eq!(Vec::from_iter(stuck), [(step, how)]);
        let run = run(&flow, 900);
        let done = flow
            .connections
            .iter()
            .position(|it| it.name == "done")
            .unwrap();
        assert_eq!(run.connection(done, None).total.input.count, 0, "{name}");
    }
}

#[headroom_shared::test]
fn a_rise_is_seen_before_any_queue_grows_and_a_pulse_once_it_has_come_twice() {
    let load = |name, at: usize| {
        let flow = alone(&captures(name)[at]);
        flow.measurements[0]
            .components
            .iter()
            .find_map(|it| it.load.clone())
            .unwrap()
    };
    // It began at 9 a second, and gains 0.01 a second.
    let rising = load("works/rising", 0).arrivals;
    let slope = (rising.peak_rate - rising.rate) / rising.period.secs();
    assert_eq!(rising.pattern, Pattern::Ramp);
    assert!(
        (rising.rate - 12.6).abs() < 0.5 && (slope - 0.01).abs() < 0.001,
        "{rising:?}"
    );

    assert_eq!(load("works/pulsing", 0).peaks, 1);
    for at in 1..5 {
        let it = load("works/pulsing", at).arrivals;
        let found = [it.rate, it.peak_rate, it.period.secs(), it.length.secs()];
        let near = found
            .iter()
            .zip([4.0, 45.0, 420.0, 120.0])
            .all(|(ours, truth)| (ours / truth - 1.0).abs() < 0.1);
        assert!(near && it.pattern == Pattern::Bursts, "{it:?}");
    }
}

#[headroom_shared::test]
fn no_recording_is_taken_for_another() {
    // Three flows have the same components by name and type, and so have two others.
    let firsts = Vec::from_iter(recordings().iter().map(|it| captures(it).remove(0)));
    for (at, own) in firsts.iter().enumerate() {
        for other in firsts.iter().skip(at + 1) {
            let reply = other.status.clone().into();
            let outcome = calibrate(own.definition.as_ref().unwrap(), &reply);
            assert_eq!(outcome.err(), Some(headroom_workload::Mismatch::OtherFlow));
        }
    }
}

#[headroom_shared::test]
fn the_time_that_large_flowfiles_take_is_not_put_down_to_the_commit() {
    let flow = alone(&captures("works/cores-bound")[0]);
    let compress = flow.components.iter().find(|it| it.name == "compress");
    let workload = &compress.unwrap().processor.as_ref().unwrap().workload;
    assert!(
        workload.cpu_bound && workload.task_time.secs() < 0.001,
        "{workload:?}"
    );
}
