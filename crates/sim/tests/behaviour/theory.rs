//! Queueing theory. With the bored yield at 0 a task starts the moment work comes, as theory assumes.

use headroom_flow::Time;
use headroom_sim::SECOND;

use crate::plant::*;

const SECONDS: f64 = 20_000.0;

/// The mean time in the system, the mean number in it and the rate, for a service time of 20 ms.
fn measure(rate: u64, servers: u64, spread: &str) -> (f64, f64, f64) {
    let plant = Plant::new()
        .set("root", "nifi.bored.yield.duration=0 ms")
        .feed(
            "source",
            &format!("arrivalRate={rate}; randomArrivals=true"),
        );
    let plant = plant.step("server", "20 ms").set(
        "server",
        &format!("serviceSpread={spread}; concurrentTasks={servers}"),
    );
    let mut run = plant.connect("q: source server", "").start();
    let samples = 100_000;
    let mut queued = 0;
    for sample in 1..=samples {
        run.simulation.advance(
            Time::from_nanos(SECONDS as u64 * SECOND / samples * sample),
            u64::MAX,
            &mut run.history,
        );
        queued += run.queued("q");
    }
    let totals = run.simulation.totals();
    (
        totals.latency.mean,
        queued as f64 / samples as f64,
        totals.delivered.count as f64 / SECONDS,
    )
}

#[test]
fn m_m_1_and_littles_law() {
    let (wait, number, rate) = measure(30, 1, "exponential");
    assert_near(wait, 1.0 / (50.0 - 30.0), 0.02);
    assert_near(number, 0.6 / (1.0 - 0.6), 0.02);
    assert_near(number, rate * wait, 0.02);
}

#[test]
fn m_m_c() {
    // Erlang C for an offered load of 2 on 3 servers is 4/9.
    let (wait, number, rate) = measure(100, 3, "exponential");
    assert_near(wait, 0.02 + 4.0 / 9.0 / (150.0 - 100.0), 0.02);
    assert_near(number, rate * wait, 0.02);
}

#[test]
fn m_d_1() {
    // Pollaczek-Khinchine at a utilisation of 0.7.
    let (wait, number, rate) = measure(35, 1, "fixed");
    assert_near(wait, 0.02 + 0.7 * 0.02 / (2.0 * 0.3), 0.02);
    assert_near(number, rate * wait, 0.02);
}
