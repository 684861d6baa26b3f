//! Large flows, whose parts are tried alone. What is said must hold for the whole flow.

use headroom_engine::Trial;
use headroom_flow::Time;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;

/// Each chain gets one FlowFile a second, and has the tasks that keep it at most half busy. The
/// first has one.
fn chains(loads: &[f64], machine: &[(&str, &str)]) -> Document {
    let mut document = Document::new("Chains");
    set(&mut document, "root", &[("threads", "99"), ("cores", "99")]);
    set(&mut document, "root", machine);
    for (number, &load) in loads.iter().enumerate() {
        chain(&mut document, number, 1.0, load);
        let tasks = if number == 0 {
            1.0
        } else {
            (2.0 * load).ceil()
        };
        let fields = [
            ("concurrentTasks", &*tasks.to_string()),
            ("cpuBound", "true"),
        ];
        set(&mut document, &format!("sink {number}"), &fields);
    }
    document
}

/// The least share of what arrives that a chain delivers, over two hours of the whole flow.
fn least_delivered(document: &Document) -> f64 {
    let mut trial = Trial::new(document);
    trial.advance(Time::from_secs(7_200), &mut { u64::MAX });
    let share = |source: usize| {
        let arrived = trial
            .simulation
            .component(source, None)
            .outside
            .unwrap()
            .arrived;
        trial.simulation.component(source + 1, None).total.removed as f64 / arrived as f64
    };
    let sources = (0..document.components.len()).step_by(2);
    sources.map(share).fold(1.0, f64::min)
}

fn cures(document: &Document) -> Vec<Document> {
    let report = diagnose(document);
    let [finding] = &report.findings[..] else {
        panic!("{report:#?}")
    };
    let cures = (finding.fixes.iter()).filter(|it| matches!(it.outcome, Outcome::Cures(_)));
    let fixed = |fix: &headroom_diagnosis::Fix| {
        let mut fixed = document.clone();
        (fixed.script).extend(fix.settings.iter().map(|it| it.entry(Period::ZERO)));
        fixed
    };
    cures.map(fixed).collect()
}

#[test]
fn tasks_are_no_cure_where_the_rest_of_the_flow_has_the_cores() {
    // The rest keeps 4.8 cores busy, and the jam needs 7.5 more.
    let mut loads = [0.4; 13];
    loads[0] = 7.5;
    assert_eq!(cures(&chains(&loads, &[("cores", "20")])).len(), 1);
    assert_eq!(cures(&chains(&loads, &[("cores", "10")])).len(), 0);
}

#[test]
fn headroom_ends_where_the_busiest_node_runs_short() {
    // Thirteen steps that are each a twentieth busy, and all on the primary node's four threads.
    let mut document = chains(&[0.05; 13], &[("nodes", "3"), ("threads", "4")]);
    for number in 0..13 {
        set(
            &mut document,
            &format!("source {number}"),
            &[("execution", "PRIMARY")],
        );
    }
    let factor = diagnose(&document).headroom.unwrap().factor;
    assert!((factor / (4.0 / 0.65) - 1.0).abs() < 0.08, "{factor}");
}

proptest! {
    #![proptest_config(Config { cases: 10, rng_seed: RngSeed::Fixed(26), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn a_cure_and_the_headroom_hold_in_a_run_of_the_whole_flow(
        first in 1.5..8.0,
        mut loads in prop::collection::vec(0.05..0.45, 12..16),
        (threads, cores) in (8..20u32, 8..20u32),
    ) {
        let machine = [("threads", &*threads.to_string()), ("cores", &*cores.to_string())];
        let most = loads.iter().fold(0.0, |most: f64, &it| most.max(it));
        let room = (1.0 / most).min(f64::from(threads.min(cores)) / loads.iter().sum::<f64>());
        let healthy = chains(&loads, &machine);
        let factor = diagnose(&healthy).headroom.unwrap().factor;
        prop_assert!(factor < room * 1.05, "{factor} {room}");
        for (times, keeps_up) in [(factor * 0.95, true), (factor * 1.15, false)] {
            let mut loaded = healthy.clone();
            for number in 0..loads.len() {
                set(&mut loaded, &format!("source {number}"), &[("arrivalRate", &times.to_string())]);
            }
            prop_assert_eq!(least_delivered(&loaded) > 0.985, keeps_up, "{}", times);
        }

        loads[0] = first;
        let cures = cures(&chains(&loads, &machine));
        prop_assert!(!cures.is_empty() || loads.iter().sum::<f64>() > 0.7 * f64::from(cores));
        for fixed in cures {
            prop_assert!(least_delivered(&fixed) > 0.98);
        }
    }
}
