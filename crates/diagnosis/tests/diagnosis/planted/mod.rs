//! Random flows whose loads are worked out by hand, with one fault planted or none.

mod capture;
mod from_captures;
mod kinds;

use std::sync::Arc;

use headroom_diagnosis::{Diagnosis, Length, Severity, Stage};
use headroom_flow::{Component, Document, Kind, RunState};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::support::*;

/// What stands before a timed step.
#[derive(Clone, Copy, Debug)]
enum Before {
    Nothing,
    Funnel,
    /// Sends this share on, and the rest to a quick sink.
    Router(f64),
    Split(u32),
    Merge(u32),
}

#[derive(Clone, Debug)]
struct Stretch {
    before: Before,
    /// The share of its time for which the step is busy.
    load: f64,
    tasks: u32,
    random: bool,
    threshold: u64,
}

fn stretches() -> impl Strategy<Value = Vec<Stretch>> {
    let before = prop_oneof![
        Just(Before::Nothing),
        Just(Before::Funnel),
        (0.3..0.9).prop_map(Before::Router),
        (2..4u32).prop_map(Before::Split),
        (2..6u32).prop_map(Before::Merge),
    ];
    let threshold = prop::sample::select(vec![200, 1_000, 10_000]);
    let stretch = (before, 0.05..0.85, 1..4u32, any::<bool>(), threshold).prop_map(
        |(before, load, tasks, random, threshold)| Stretch {
            before,
            load,
            tasks,
            random,
            threshold,
        },
    );
    prop::collection::vec(stretch, 1..5)
}

fn flow(source: u8, batch: u64, stretches: &[Stretch]) -> Document {
    let mut document = Document::new("Planted");
    set(&mut document, "root", &[("threads", "40")]);
    let mut rate = batch as f64;
    let arriving = rate.to_string();
    match source {
        0 => generator(&mut document, "source", batch),
        1 => add(
            &mut document,
            "source",
            "ConsumeKafka_2_6",
            &[
                ("arrivalRate", &arriving),
                ("randomArrivals", "true"),
                ("runSchedule", "1 sec"),
            ],
        ),
        _ => add(
            &mut document,
            "source",
            "ListFile",
            &[("arrivalRate", &arriving)],
        ),
    }
    let mut from = ("source".to_string(), "success");
    for (at, stretch) in stretches.iter().enumerate() {
        let mut connect = |document: &mut Document, to: &str, relationship| {
            let id = document.connect(&format!("to {to}"), &from.0, from.1, to);
            set(
                document,
                id.as_str(),
                &[("objectThreshold", &stretch.threshold.to_string())],
            );
            from = (to.into(), relationship);
        };
        let name = format!("before {at}");
        match stretch.before {
            Before::Nothing => {}
            Before::Funnel => {
                document.components.push(Arc::new(Component::new(
                    name.as_str().into(),
                    "",
                    "root".into(),
                    Kind::Funnel,
                )));
                connect(&mut document, &name, "");
            }
            Before::Router(share) => {
                let side = format!("side {at}");
                add(
                    &mut document,
                    &name,
                    "ExtractText",
                    &[
                        ("share:unmatched", &(1.0 - share).to_string()),
                        ("share:matched", &share.to_string()),
                    ],
                );
                step(&mut document, &side, "1 ms");
                document.connect(&format!("to {side}"), &name, "unmatched", &side);
                connect(&mut document, &name, "matched");
                rate *= share;
            }
            Before::Split(parts) => {
                add(
                    &mut document,
                    &name,
                    "SplitJson",
                    &[("parts", &parts.to_string())],
                );
                connect(&mut document, &name, "split");
                rate *= f64::from(parts);
            }
            Before::Merge(entries) => {
                let entries_text = entries.to_string();
                add(
                    &mut document,
                    &name,
                    "MergeContent",
                    &[
                        ("property:Minimum Number of Entries", &entries_text),
                        ("property:Maximum Number of Entries", &entries_text),
                    ],
                );
                connect(&mut document, &name, "merged");
                rate /= f64::from(entries);
            }
        }
        let name = format!("step {at}");
        step(
            &mut document,
            &name,
            &format!("{:.6} sec", stretch.load * f64::from(stretch.tasks) / rate),
        );
        let spread = if stretch.random {
            "exponential"
        } else {
            "fixed"
        };
        set(
            &mut document,
            &name,
            &[
                ("concurrentTasks", &stretch.tasks.to_string()),
                ("serviceSpread", spread),
            ],
        );
        connect(&mut document, &name, "success");
    }
    document
}

/// The code and the component to fix of each error and warning.
fn faults(document: Document) -> Vec<(&'static str, String)> {
    let mut diagnosis = Diagnosis::new(document, Length::Usual);
    let report =
        std::iter::repeat_with(|| diagnosis.work(20_000)).find(|it| it.stage > Stage::Running);
    let findings = report
        .unwrap()
        .findings
        .into_iter()
        .filter(|it| it.severity != Severity::Info);
    findings
        .map(|it| (it.cause.code(), it.subjects[0].to_string()))
        .collect()
}

proptest! {
    #![proptest_config(Config { cases: 20, rng_seed: RngSeed::Fixed(14), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn the_planted_fault_and_no_other_is_found(
        source in 0..3u8,
        batch in 2..7u64,
        mut stretches in stretches(),
        place in any::<prop::sample::Index>(),
        overload in 1.2..4.0,
    ) {
        let at = place.index(stretches.len());
        let culprit = format!("step {at}");
        let mut document = flow(source, batch, &stretches);
        prop_assert_eq!(faults(document.clone()), []);

        document.set_state(&culprit.as_str().into(), RunState::Stopped);
        prop_assert_eq!(faults(document), [("stopped-step", culprit.clone())]);

        stretches[at].load = overload;
        prop_assert_eq!(faults(flow(source, batch, &stretches)), [("slow-step", culprit)]);
    }
}
