//! Runs the reference line once in the named engine, and prints the outcome as JSON.

mod peer;

use std::{env, time::Instant};

use headroom_flow::Document;
use headroom_sim::{History, Simulation, Time};

const SECONDS: u64 = 200;

struct Outcome {
    /// FlowFiles that a stage has finished with, over all stages.
    hops: u64,
    longest_queue: u64,
}

fn headroom() -> Outcome {
    let line = include_str!("../../line.json");
    let document: Document = serde_json::from_str(line).expect("the line is a scenario");
    let mut simulation = Simulation::new(&document);
    simulation.advance(Time::from_secs(SECONDS), u64::MAX, &mut History::default());

    let queues = || (0..document.connections.len()).map(|index| simulation.connection(index, None));
    Outcome {
        hops: queues().map(|queue| queue.total.output.count).sum(),
        longest_queue: queues().map(|queue| queue.queued.count).max().unwrap_or(0),
    }
}

fn main() {
    let run = match env::args().nth(1).as_deref() {
        Some("headroom") => headroom,
        Some("simrs") => peer::run,
        _ => panic!("name an engine: headroom or simrs"),
    };
    let started = Instant::now();
    let Outcome {
        hops,
        longest_queue,
    } = run();
    let millis = started.elapsed().as_secs_f64() * 1e3;
    println!(r#"{{"hops":{hops},"longestQueue":{longest_queue},"millis":{millis}}}"#);
}
