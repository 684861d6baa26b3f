use headroom_flow::{Action, Incident};
use headroom_sim::Activity;

use crate::plant::*;

fn arrived(settings: &str, secs: f64) -> f64 {
    Plant::new()
        .feed("source", settings)
        .run(secs)
        .simulation
        .totals()
        .outside
        .arrived as f64
}

#[test]
fn each_pattern_brings_the_area_under_its_rate() {
    assert_eq!(arrived("arrivalRate=2.5", 100.0), 250.0);
    assert_near(
        arrived("arrivalRate=100; randomArrivals=true", 600.0),
        60_000.0,
        0.015,
    );
    let ramp = "arrivalRate=0; arrivalPattern=ramp; peakRate=20; patternPeriod=100 sec";
    assert_near(arrived(ramp, 50.0), 250.0, 0.01);
    assert_near(arrived(ramp, 200.0), 3_000.0, 0.001);
    let bursts = "arrivalRate=1; arrivalPattern=bursts; peakRate=50; patternPeriod=1 min; burstLength=10 sec";
    assert_eq!(
        (arrived(bursts, 50.0), arrived(bursts, 120.0)),
        (50.0, 1_100.0)
    );
    let wave = "arrivalRate=0; arrivalPattern=wave; peakRate=0.2; patternPeriod=1 day";
    assert_near(
        arrived(wave, 21_600.0),
        0.1 * (21_600.0 - 86_400.0 / std::f64::consts::TAU),
        0.005,
    );
    assert_eq!(
        arrived("arrivalPattern=table; rateTable=10,5\n20,0\n30,1", 40.0),
        60.0
    );
}

#[test]
fn arrivals_keep_their_own_clock_whether_or_not_the_source_runs() {
    let plant = Plant::new()
        .feed("source", "arrivalRate=10; randomArrivals=true")
        .set_at(30.0, "source", "arrivalRate=40");
    let (free, stopped) = (
        plant.run(60.0).simulation.totals(),
        plant
            .stop_at(5.0, "source")
            .start_at(50.0, "source")
            .run(60.0)
            .simulation
            .totals(),
    );
    assert_eq!(free.outside.arrived, stopped.outside.arrived);
    assert_near(free.outside.arrived as f64, 1_500.0, 0.08);
    assert!(free.latency.max < 0.02 && stopped.latency.mean > 10.0);
}

#[test]
fn every_spread_keeps_its_mean() {
    for spread in ["uniform", "exponential", "heavyTail"] {
        let plant = Plant::new()
            .source("source", 4_000, "10 sec")
            .step("work", "1 ms")
            .connect("q: source work", "");
        let run = plant
            .set("source", &format!("sizeSpread={spread}"))
            .set("work", &format!("serviceSpread={spread}"))
            .run(199.0);
        let work = run.unit("work").total;
        assert_near(
            work.input.bytes as f64 / work.input.count as f64,
            1024.0,
            0.04,
        );
        assert_near(work.task_nanos as f64 / work.input.count as f64, 1e6, 0.04);
        assert_ne!(work.input.bytes, work.input.count * 1024);
    }
}

fn router(shares: &str) -> Plant {
    let plant = Plant::new()
        .batch("source", 10_000)
        .add("route", "EvaluateJsonPath", "")
        .stopped("sink")
        .connect("in: source route", "");
    let plant = plant
        .connect("yes: route matched sink", "objectThreshold=0")
        .connect("no: route unmatched sink", "objectThreshold=0");
    plant
        .connect("failed: route failure sink", "")
        .set("route", shares)
}

#[test]
fn shares_and_the_failure_rate_divide_the_flowfiles() {
    let levels = router("share:matched=0.75; share:unmatched=0.25; failureRate=0.2")
        .run(5.0)
        .levels(["yes", "no", "failed"]);
    for (level, expected) in levels.into_iter().zip([6_000.0, 2_000.0, 2_000.0]) {
        assert_near(level as f64, expected, 0.06);
    }
    let [yes, no] = router("copies=true; share:matched=1; share:unmatched=0.5")
        .run(5.0)
        .levels(["yes", "no"]);
    assert_eq!(yes, 10_000);
    assert_near(no as f64, 5_000.0, 0.04);
}

#[test]
fn an_edit_elsewhere_leaves_the_draws_alone_and_the_seed_changes_them() {
    let plant = router("share:matched=0.5; share:unmatched=0.5");
    let keys = |plant: Plant| -> Vec<u64> {
        let run = plant.run(30.0);
        run.simulation
            .list_queue(run.index("yes"))
            .iter()
            .map(|it| it.key)
            .collect()
    };
    let edited = plant
        .clone()
        .set("route", "concurrentTasks=3; serviceSpread=exponential")
        .source("other", 1, "1 sec");
    assert_eq!(keys(plant.clone()), keys(edited));
    assert_ne!(keys(plant.clone()), keys(plant.set("root", "seed=2")));
}

#[test]
fn incidents_last_as_long_as_they_say_or_until_a_recovery() {
    let plant = Plant::new()
        .feed("source", "arrivalRate=10")
        .step("work", "50 ms")
        .connect("q: source work", "");
    let slowed = plant
        .clone()
        .incident(10.0, "work", Incident::SlowDown(4.0), 20);
    assert_near(slowed.run(30.0).queued("q") as f64, 100.0, 0.02);
    assert!(slowed.run(41.0).queued("q") <= 1);

    let burst = plant
        .clone()
        .incident(10.0, "source", Incident::Burst(5.0), 60)
        .at(20.0, "source", Action::Recover);
    assert_eq!(burst.run(30.0).simulation.totals().outside.arrived, 700);
    assert_eq!(
        plant
            .clone()
            .incident(10.02, "work", Incident::Outage, 20)
            .run(40.0)
            .simulation
            .totals()
            .discarded
            .count,
        200
    );
    assert_eq!(
        plant
            .incident(10.05, "source", Incident::Outage, 20)
            .run(30.0)
            .simulation
            .totals()
            .outside
            .waiting,
        200
    );
}

#[test]
fn a_full_disk_holds_writers_until_there_is_room() {
    let plant = Plant::new()
        .set("root", "contentDisk=25 KB")
        .source("source", 10, "1 sec")
        .stopped("sink")
        .connect("q: source sink", "");
    let mut run = plant.at(30.0, "q", Action::Empty).run(29.0);
    assert_eq!(
        (run.queued("q"), run.unit("source").activity),
        (30, Activity::DiskFull)
    );
    assert_eq!(run.to(30.5).queued("q"), 10);
}

#[test]
fn cpu_bound_tasks_slow_down_when_they_outnumber_the_cores() {
    let plant = Plant::new()
        .set("root", "cores=2")
        .batch("source", 9_000)
        .step("work", "100 ms")
        .connect("q: source work", "");
    let done = |settings| plant.clone().set("work", settings).run(100.0).done("work") as f64;
    assert_near(done("concurrentTasks=8"), 8_000.0, 0.01);
    assert_near(done("concurrentTasks=8; cpuBound=true"), 2_000.0, 0.01);
}
