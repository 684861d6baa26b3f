//! A sweep that runs one part of a flow must say of it what whole runs say.

use headroom_engine::{Trial, protocol, whatif::*};
use headroom_flow::{Component, Document, Group, LimitKind, Time};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::support::*;

const UNTIL: Time = Time::from_nanos(5 * MINUTE);
const TASKS: [&str; 3] = ["1", "2", "4"];

/// The first chain needs three tasks, and each of the others is busy for its share of the time.
fn chains(loads: &[f64], machine: &[(&str, &str)]) -> Document {
    let mut document = Document::new("Chains");
    set(&mut document, "root", &[("threads", "99"), ("cores", "99")]);
    set(&mut document, "root", machine);
    for (number, &load) in [2.5].iter().chain(loads).enumerate() {
        chain(&mut document, number, 2.0, load);
        let fields = [("serviceSpread", "exponential"), ("cpuBound", "true")];
        set(&mut document, &format!("sink {number}"), &fields);
    }
    document
}

fn tasks() -> Sweep {
    Sweep {
        owner: "sink 0".into(),
        field: "concurrentTasks".into(),
        values: TASKS.map(Into::into).into(),
        seeds: 2,
        until: UNTIL,
        scope: Scope::default(),
    }
}

fn share(document: &Document, sweep: Sweep, budget: u64) -> SweepProgress {
    let mut page = Page::open(document.clone());
    page.ask(protocol::Request::WhatIf(Request::StartSweep(sweep)));
    match page.ask(protocol::Request::WhatIf(Request::ContinueSweep { budget })) {
        protocol::Reply::WhatIf(Reply::Sweep(progress)) => progress,
        other => panic!("{other:?}"),
    }
}

fn swept(document: &Document, sweep: &Sweep, engines: usize) -> Option<SweepProgress> {
    let shares = sweep.split(engines).into_iter();
    SweepProgress::join(shares.map(|it| share(document, it, u64::MAX)).collect())
}

/// How many components the sweep of the first sink's tasks runs, unless it has to run them all.
fn alone(document: &Document) -> Option<usize> {
    Some(swept(document, &tasks(), 2)?.alone?.components)
}

/// What has reached the end of these chains in a run of the whole flow, and what waits outside them.
fn in_whole_run(document: &Document, tasks: &str, seed: u32, chains: &[usize]) -> (u64, u64) {
    let mut document = document.clone();
    document.seed += seed;
    set(&mut document, "sink 0", &[("concurrentTasks", tasks)]);
    let mut trial = Trial::new(&document);
    trial.advance(UNTIL, &mut { u64::MAX });
    let status = |at| trial.simulation.component(at, None);
    let ended = chains.iter().map(|it| status(2 * it + 1).total.removed);
    let lag = chains.iter().flat_map(|it| status(2 * it).outside);
    (ended.sum(), lag.map(|it| it.waiting).sum())
}

#[test]
fn a_part_is_run_alone_only_while_the_machine_has_room_for_all() {
    // The twelve others always hold a thread and a core each, and 100 KB in their full queues.
    let jammed = |machine| alone(&chains(&[50.0; 12], &[machine]));
    assert_eq!(jammed(("threads", "20")), Some(2));
    assert_eq!(jammed(("cores", "20")), Some(2));
    assert_eq!(jammed(("contentDisk", "2 MB")), Some(2));
    // These are enough for the rest, and for the part, but not for both.
    assert_eq!(jammed(("threads", "15")), None);
    assert_eq!(jammed(("cores", "15")), None);
    assert_eq!(jammed(("contentDisk", "1250 KB")), None);
}

#[test]
fn a_shortage_on_one_node_or_late_in_the_run_counts() {
    let mut document = chains(&[50.0; 12], &[("nodes", "3")]);
    assert_eq!(alone(&document), Some(2));
    let mut late = document.clone();
    late.schedule(timed(4 * MINUTE, "sink 7", "concurrentTasks", "95"));
    assert_eq!(alone(&late), None);
    set(&mut document, "root", &[("threads:3", "12")]);
    assert_eq!(alone(&document), None);
}

#[test]
fn a_group_that_comes_to_work_as_one_ties_its_chains() {
    let mut document = chains(&[0.5; 12], &[]);
    let group = Group::new("group".into(), "Group", Some("root".into()));
    document.groups.push(group.into());
    let inside = |it: &mut std::sync::Arc<Component>| {
        std::sync::Arc::make_mut(it).group = "group".into();
    };
    document.components[..4].iter_mut().for_each(inside);
    for queue in ["queue 0", "queue 1"] {
        document.connection_mut(&queue.into()).unwrap().group = "group".into();
    }
    assert_eq!(alone(&document), Some(2));
    let gate = "SINGLE_FLOWFILE_PER_NODE";
    document.schedule(timed(MINUTE, "group", "concurrency", gate));
    assert_eq!(alone(&document), Some(4));
}

#[test]
fn nothing_is_shown_until_all_of_the_rest_has_been_run() {
    let document = chains(&[0.5; 12], &[]);
    let [first, second] = tasks().split(2).try_into().unwrap();
    let shares = vec![
        share(&document, first, u64::MAX),
        share(&document, second, 1),
    ];
    let progress = SweepProgress::join(shares).unwrap();
    assert!(progress.points.iter().all(|it| it.runs.is_empty()));
}

proptest! {
    #![proptest_config(Config { cases: 20, rng_seed: RngSeed::Fixed(26), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn a_part_alone_does_what_it_does_in_the_whole_flow(
        loads in prop::collection::vec(0.05..1.3, 11..16),
        (threads, cores, disk) in (8..40u32, 8..40u32, 300..3_000u32),
        sharing in prop::option::of((1..11usize, prop::sample::select(vec![LimitKind::Pool, LimitKind::Server]))),
        nodes in 1..3u32,
    ) {
        let mut document = chains(&loads, &[
            ("nodes", &nodes.to_string()),
            ("threads", &threads.to_string()),
            ("cores", &cores.to_string()),
            ("contentDisk", &format!("{disk} KB")),
        ]);
        let mut part = vec![0];
        if let Some((other, kind)) = sharing {
            let limit = document.add_limit("shared", kind, &["sink 0", &format!("sink {other}")]);
            document.set(&limit, &kind.capacity_field().key(), "2").unwrap();
            part.push(other);
        }
        document.schedule(timed(MINUTE, "queue 0", "objectThreshold", "50"));
        document.schedule(timed(MINUTE, "sink 11", "concurrentTasks", "2"));

        let progress = swept(&document, &tasks(), 1);
        prop_assert_eq!(&progress, &swept(&document, &tasks(), 3));
        let progress = progress.unwrap_or_else(|| {
            part = (0..=loads.len()).collect();
            swept(&document, &Sweep { scope: Scope::Whole, ..tasks() }, 2).unwrap()
        });
        for (point, tasks) in progress.points.iter().zip(TASKS) {
            prop_assert_eq!(point.runs.len(), 2);
            for (seed, run) in (0..).zip(&point.runs) {
                let (ended, lag) = in_whole_run(&document, tasks, seed, &part);
                // A wait too brief to be noticed can leave one FlowFile on the other side of the end.
                prop_assert!((run.delivered + run.lost).abs_diff(ended) <= 1 && run.lag.abs_diff(lag) <= 1, "{run:?} {ended} {lag}");
            }
        }
    }
}
