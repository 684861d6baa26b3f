//! Learning from captures of a simulation, whose true figures the fit is not given.

use headroom_flow::{
    Document, LimitKind, Origin, Pattern,
    measurement::{Cost, Learnt, Load, Stuck},
};
use headroom_nifi::simulated::SimulatedNifi;
use headroom_workload::{calibrate, compare};
use serde_json::{Value, json};

use crate::{
    simulated::{calling, captured, generating, line, with},
    support::{Flow, advance, assert_near, entered, processor, run},
};

fn learn(flow: &Document, truth: &str, seconds: u64) -> Document {
    calibrate(flow, &captured(flow, &with(flow, truth), seconds)).unwrap()
}

/// Fits `flow` to a capture under each of the `tried` settings, and checks what it then makes of `next`.
fn foresee(flow: &Document, real: &Document, tried: &[&str], next: &str) -> Document {
    let fitted = tried.iter().fold(with(flow, next), |fitted, it| {
        calibrate(&fitted, &captured(&with(flow, it), &with(real, it), 400)).unwrap()
    });
    assert_eq!(compare(&fitted).places, []);
    // A backlog is not what the change is judged by.
    let mut emptied = fitted.clone();
    for connection in &flow.connections {
        emptied.connection_mut(&connection.id).unwrap().backlog = Default::default();
    }
    let [ours, theirs] = [&emptied, &with(real, next)].map(|it| run(it, 300));
    for id in flow.connections.iter().map(|it| it.id.as_str()) {
        assert_near(entered(&ours, id) as f64, entered(&theirs, id) as f64, 0.07);
    }
    fitted
}

fn learnt(flow: &Document, id: &str) -> Learnt {
    flow.measurements
        .last()
        .unwrap()
        .component(&id.into())
        .unwrap()
        .learnt
        .clone()
}

fn load(flow: &Document) -> Option<Load> {
    flow.measurements[0]
        .component(&"source".into())
        .unwrap()
        .load
        .clone()
}

#[test]
fn a_ceiling_is_found_once_more_tasks_have_only_waited() {
    let flow = with(&calling(), "root.threads=40");
    for (calls, time, rate) in [(5, "350 ms", 26), (2, "40 ms", 75)] {
        let mut real = with(
            &flow,
            &format!("source.arrivalRate={rate}; step.serviceTime={time}"),
        );
        real.add_limit("server", LimitKind::Server, &["step"]);
        let real = with(&real, &format!("server.callsAtOnce={calls}"));
        let tried = ["step.concurrentTasks=1", "step.concurrentTasks=8"];
        let fitted = foresee(&flow, &real, &tried, "step.concurrentTasks=20");
        assert_eq!(learnt(&fitted, "step").ceiling, Some(calls));
        foresee(&flow, &real, &tried, "step.concurrentTasks=3");
    }
}

#[test]
fn a_system_that_scales_or_has_only_become_slower_gets_no_ceiling() {
    let flow = calling();
    let real = with(&flow, "source.arrivalRate=30; step.serviceTime=200 ms");
    let tried = ["step.concurrentTasks=2", "step.concurrentTasks=4"];
    let scaling = learnt(
        &foresee(&flow, &real, &tried, "step.concurrentTasks=5"),
        "step",
    );
    assert_eq!((scaling.calls_seen, scaling.ceiling), (Some(4.0), None));

    let flow = with(&flow, "step.concurrentTasks=4");
    let quick = learn(&flow, "source.arrivalRate=10; step.serviceTime=100 ms", 400);
    let slower = with(&flow, "source.arrivalRate=10; step.serviceTime=500 ms");
    let fitted = calibrate(&quick, &captured(&flow, &slower, 400)).unwrap();
    assert_eq!(learnt(&fitted, "step").ceiling, None);
}

#[test]
fn one_history_shows_a_ceiling_that_the_load_has_grown_into() {
    let flow = with(&calling(), "step.concurrentTasks=8");
    let ramp = "source.arrivalPattern=ramp; source.arrivalRate=2; source.peakRate=20; source.patternPeriod=30 mins";
    let mut real = with(&flow, &format!("{ramp}; step.serviceTime=300 ms"));
    real.add_limit("server", LimitKind::Server, &["step"]);
    let fitted = calibrate(
        &flow,
        &captured(&flow, &with(&real, "server.callsAtOnce=4"), 1_700),
    )
    .unwrap();
    // The source reads in lumps, so some calls waited even at the lowest load. Only the ratio is sure.
    let calls = learnt(&fitted, "step").ceiling.unwrap() as f64;
    let each = processor(&fitted, "step").workload.service_time.secs();
    assert_near(calls / each, 4.0 / 0.3, 0.03);
}

#[test]
fn the_wait_for_a_pool_is_not_taken_for_work_nor_its_timeouts_for_bad_data() {
    let mut flow = line("PutSQL", &["failure", "retry"]);
    flow.add_limit("pool", LimitKind::Pool, &["step"]);
    let flow = with(
        &flow,
        "pool.maxTotalConnections=2; step.property:Batch Size=1",
    );
    let real = with(&flow, "source.arrivalRate=16; step.serviceTime=400 ms");
    let next = "step.concurrentTasks=7; pool.maxTotalConnections=7";
    let fitted = foresee(&flow, &real, &["step.concurrentTasks=7"], next);
    assert_eq!(processor(&fitted, "step").workload.failure_rate, 0.0);
}

#[test]
fn work_is_told_from_waiting_by_its_time_on_a_core() {
    let flow = line("Mystery", &[]);
    for works in [true, false] {
        let truth = format!(
            "root.cores=3; source.arrivalRate=110; step.serviceTime=50 ms; step.cpuBound={works}"
        );
        let fitted = foresee(
            &flow,
            &with(&flow, &truth),
            &["step.concurrentTasks=4"],
            "step.concurrentTasks=5",
        );
        assert_eq!(processor(&fitted, "step").workload.cpu_bound, works);
    }
}

#[test]
fn two_sizes_tell_the_time_for_a_flowfile_from_that_for_its_records_or_bytes() {
    let flow = Flow::default()
        .step("source", "ConsumeMQTT", &[], Value::Null)
        .step(
            "split",
            "SplitRecord",
            &["original", "failure"],
            Value::Null,
        )
        .step(
            "step",
            "PutDatabaseRecord",
            &["failure", "retry"],
            Value::Null,
        )
        .step("sink", "LogAttribute", &["success"], Value::Null)
        .link("source", "success", "split")
        .link("split", "splits", "step")
        .link("step", "success", "sink")
        .open();
    let real = with(
        &flow,
        "source.arrivalRate=0.4; source.records=1200; step.serviceTime=15 ms; step.recordTime=4 ms",
    );
    let each = |records| format!("split.property:Records Per Split={records}");
    let fitted = foresee(&flow, &real, &[&each(2), &each(12)], &each(60));
    assert_eq!(learnt(&fitted, "step").cost, Cost::Records);
    assert_near(
        processor(&fitted, "step").workload.record_time.secs(),
        0.004,
        0.03,
    );

    let flow = calling();
    let sized = |fitted: Document, size| {
        let truth = format!("source.size={size}; step.serviceTime=60 ms; step.megabyteTime=250 ms");
        calibrate(&fitted, &captured(&flow, &with(&flow, &truth), 400)).unwrap()
    };
    let once = sized(flow.clone(), "100 KB");
    assert_eq!(learnt(&once, "step").cost, Cost::OneSize);
    let twice = sized(once, "2 MB");
    let workload = &processor(&twice, "step").workload;
    assert_near(workload.service_time.secs(), 0.06, 0.03);
    assert_near(workload.megabyte_time.secs(), 0.25, 0.03);
}

#[test]
fn a_trend_or_a_cycle_is_carried_on_from_where_it_stands() {
    let flow = calling();
    for (pattern, low, high, period, more, seconds) in [
        (Pattern::Ramp, 3, 25, 7_200, "", 1_530),
        (
            Pattern::Bursts,
            2,
            30,
            660,
            "; source.burstLength=200 sec",
            2_000,
        ),
        (
            Pattern::Bursts,
            1,
            9,
            3_600,
            "; source.burstLength=10 mins",
            13_000,
        ),
        (Pattern::Wave, 2, 12, 2_400, "", 7_000),
    ] {
        let truth = format!(
            "source.arrivalPattern={pattern}; source.arrivalRate={low}; source.peakRate={high}; \
             source.patternPeriod={period} sec; source.randomArrivals=true{more}"
        );
        let mut real = SimulatedNifi::new(&with(&flow, &truth));
        let fitted = calibrate(&flow, &real.capture_at(seconds)).unwrap();
        assert_eq!(
            load(&fitted).map(|it| it.arrivals.pattern),
            Some(pattern),
            "{truth}"
        );
        assert_eq!(compare(&fitted).places, []);

        let (id, mut ours) = (flow.connections[0].id.as_str(), run(&fitted, 0));
        for part in 1..=4 {
            let before = [&ours, &real.simulation].map(|it| entered(it, id));
            let step = period.min(3_600) / 4;
            advance(&mut ours, part * step);
            advance(&mut real.simulation, seconds + part * step);
            let gap = (entered(&ours, id) - before[0])
                .abs_diff(entered(&real.simulation, id) - before[1]);
            assert!(
                gap < high * step / 10,
                "{truth}: {gap} in part {part}, {:?}",
                load(&fitted)
            );
        }
    }
}

#[test]
fn chance_a_change_of_level_and_a_first_rush_are_no_trend_and_no_cycle() {
    let mut flow = calling();
    for seed in 0..12 {
        flow.seed = seed;
        let steady = format!(
            "source.randomArrivals=true; source.arrivalRate={}",
            [0.2, 4.0][seed as usize % 2]
        );
        let seconds = [380, 750, 1_500, 5_000][seed as usize / 3];
        assert_eq!(load(&learn(&flow, &steady, seconds)), None, "seed {seed}");
    }
    for truth in [
        "source.arrivalPattern=table; source.rateTable=0,2\n1500,6",
        "source.arrivalPattern=table; source.rateTable=0,6\n2000,2",
        "source.arrivalRate=2; source.outsideBacklog=5000",
    ] {
        assert_eq!(load(&learn(&flow, truth, 3_000)), None, "{truth}");
    }
}

#[test]
fn a_stuck_step_stays_stuck_until_a_capture_shows_it_moving() {
    let flow = with(
        &line("PutSQL", &["failure", "retry"]),
        "step.property:Rollback On Failure=true",
    );
    for (truth, how) in [
        ("step.serviceTime=9 hours", Stuck::Hung),
        ("step.firstIsBad=true", Stuck::RollsBack),
    ] {
        let stuck = learn(&flow, truth, 500);
        assert_eq!(learnt(&stuck, "step").stuck, Some(how));
        let done = flow.connections[1].id.as_str();
        assert_eq!(entered(&run(&stuck, 3_600), done), 0);
        assert_eq!(compare(&stuck).places, []);

        let moving = calibrate(&stuck, &captured(&flow, &flow, 400)).unwrap();
        assert_eq!(learnt(&moving, "step").stuck, None);
        assert_near(entered(&run(&moving, 300), done) as f64, 300.0, 0.02);
    }
    let cured = with(
        &learn(&flow, "step.firstIsBad=true", 500),
        "step.property:Rollback On Failure=false",
    );
    assert_eq!(run(&cured, 300).totals().discarded.count, 1);
}

#[test]
fn small_bundles_show_more_values_than_bins() {
    let properties = json!({ "Correlation Attribute Name": "tenant", "Minimum Number of Entries": "40", "Maximum Number of Entries": "40", "Maximum Number of Bins": "6" });
    let flow = Flow::default()
        .step("source", "ConsumeMQTT", &[], Value::Null)
        .step(
            "merge",
            "MergeContent",
            &["original", "failure"],
            json!({ "properties": properties }),
        )
        .step("sink", "LogAttribute", &["success"], Value::Null)
        .link("source", "success", "merge")
        .link("merge", "merged", "sink")
        .open();
    let fitted = learn(&flow, "source.arrivalRate=20; source.groups=14", 400);
    assert_near(learnt(&fitted, "merge").values.unwrap() as f64, 14.0, 0.3);
    assert_eq!(compare(&fitted).places, []);
}

#[test]
fn what_the_run_does_not_reproduce_is_placed_where_it_begins() {
    let flow = calling();
    let mut entered = flow.clone();
    let workload = &mut entered
        .component_mut(&"step".into())
        .unwrap()
        .processor
        .as_mut()
        .unwrap()
        .workload;
    workload
        .origins
        .insert(headroom_flow::Figure::ServiceTime, Origin::Entered);
    let real = with(&flow, "source.arrivalRate=10; step.serviceTime=250 ms");
    let places = compare(&calibrate(&entered, &captured(&flow, &real, 400)).unwrap()).places;
    assert_eq!(
        Vec::from_iter(places.iter().map(|it| it.component.as_str())),
        ["step"]
    );
    assert_near(places[0].rates[0], 4.0, 0.02);
}

#[test]
fn an_entered_machine_outranks_a_measured_one_which_the_fit_still_goes_by() {
    let mut flow = with(&line("Mystery", &[]), "step.concurrentTasks=6");
    let real = with(
        &flow,
        "root.cores=2; root.threads=30; source.arrivalRate=100; step.serviceTime=50 ms; step.cpuBound=true",
    );
    assert_eq!(flow.cluster_origins().threads, Origin::Assumed);
    flow.correct(&"root".into(), &"cores".into(), "4").unwrap();
    let fitted = calibrate(&flow, &captured(&flow, &real, 400)).unwrap();
    let (node, origins) = (&fitted.cluster.nodes[0], fitted.cluster_origins());
    assert_eq!((node.cores, origins.cores), (4, Origin::Entered));
    assert_eq!((node.threads, origins.threads), (30, Origin::Measured));
    assert_eq!(compare(&fitted).places, []);
    let done = entered(&run(&fitted, 100), flow.connections[1].id.as_str());
    assert_near(done as f64, 100.0 * 4.0 / 0.05, 0.05);
}

#[test]
fn a_wait_that_nothing_signals_is_not_cured_by_a_penalty() {
    let flow = with(
        &line("Wait", &["wait", "expired", "failure"]),
        "step.property:Wait Mode=keep; step.runSchedule=100 ms",
    );
    let fitted = learn(&flow, "step.signal=unsent", 400);
    assert_eq!(learnt(&fitted, "step").stuck, Some(Stuck::ReleasesNothing));
    let tried = with(&fitted, "step.property:Wait Penalty Duration=5 sec");
    assert_eq!(
        entered(&run(&tried, 300), flow.connections[1].id.as_str()),
        0
    );
}

#[test]
fn what_the_user_has_said_of_a_machine_outranks_a_capture() {
    let flow = with(&generating("put").open(), "root.nodes=3");
    let real = "root.speed:2=0.4; root.speed:3=0.5; root.cores=4; put.serviceTime=100 ms";
    let capture = captured(&flow, &with(&flow, real), 400);
    let typed = |flow: Document, (field, value): (&str, &str)| {
        let (field, value) = (field.into(), value.into());
        let change = headroom_flow::edit::Command::Change {
            at: Default::default(),
            target: "root".into(),
            action: headroom_flow::Action::Set { field, value },
        };
        flow.edit(&change).unwrap().document
    };
    let speeds = |flow: &Document| Vec::from_iter(flow.cluster.nodes.iter().map(|it| it.speed));

    let entered = [("speed:2", "0.8"), ("cores", "6")]
        .into_iter()
        .fold(flow.clone(), typed);
    let fitted = calibrate(&entered, &capture).unwrap();
    assert_eq!(speeds(&fitted), [1.0, 0.8, 0.5]);
    assert_eq!(fitted.cluster.nodes[0].cores, 6);
    // The capture is still read against the machines that NiFi had.
    assert_near(
        processor(&fitted, "put").workload.service_time.secs(),
        0.1,
        0.01,
    );
    assert_eq!(compare(&fitted).places, []);

    let mended = calibrate(&typed(fitted, ("speed:3", "1")), &capture).unwrap();
    assert_eq!(speeds(&mended), [1.0, 0.8, 1.0]);
    let written = calibrate(&with(&flow, "root.speed:2=0.8"), &capture).unwrap();
    assert_eq!(speeds(&written), [1.0, 0.8, 0.5]);
}

#[test]
fn a_slow_node_is_told_from_a_slow_step() {
    let flow = generating("put").open();
    let fitted = learn(
        &flow,
        "root.nodes=3; root.speed:2=0.4; put.serviceTime=120 ms",
        400,
    );
    let speeds = Vec::from_iter(fitted.cluster.nodes.iter().map(|it| it.speed));
    assert_eq!(speeds, [1.0, 0.4, 1.0]);
    assert_near(
        processor(&fitted, "put").workload.service_time.secs(),
        0.12,
        0.01,
    );
    assert_eq!(compare(&fitted).places, []);
}
