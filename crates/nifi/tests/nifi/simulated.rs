//! Small flows, and captures of their simulation.

use headroom_flow::Document;
use headroom_nifi::simulated::SimulatedNifi;
use headroom_workload::capture::Capture;
use serde_json::{Value, json};

use crate::support::Flow;

/// `changes` are such as `call.concurrentTasks=4; root.cores=2`.
pub fn with(flow: &Document, changes: &str) -> Document {
    let mut flow = flow.clone();
    for change in changes.split("; ").filter(|it| !it.is_empty()) {
        let (field, value) = change.split_once('=').unwrap();
        let (owner, key) = field.split_once('.').unwrap();
        (flow.set(&owner.into(), &key.into(), value))
            .unwrap_or_else(|it| panic!("{change}: {it:?}"));
    }
    flow
}

/// Its source is never held, so that its rate can be measured.
pub fn line(middle: &str, ended: &[&str]) -> Document {
    let mut flow = Flow::default()
        .step("source", "ConsumeMQTT", &[], Value::Null)
        .step("step", middle, ended, Value::Null)
        .step("sink", "LogAttribute", &["success"], Value::Null)
        .link("source", "success", "step")
        .link("step", "success", "sink")
        .open();
    std::sync::Arc::make_mut(&mut flow.connections[0]).object_threshold = 100_000;
    flow
}

pub fn calling() -> Document {
    line("PutS3Object", &["failure"])
}

pub fn generating(more: &str) -> Flow {
    let source = json!({ "schedulingPeriod": "2 sec", "properties": { "Batch Size": "10" } });
    Flow::default()
        .step("source", "GenerateFlowFile", &[], source)
        .step(more, "PutMystery", &[], Value::Null)
        .step("sink", "LogAttribute", &["success"], Value::Null)
        .link("source", "success", more)
        .link(more, "success", "sink")
}

pub fn captured(flow: &Document, real: &Document, seconds: u64) -> Capture {
    Capture {
        definition: Some(flow.clone()),
        ..SimulatedNifi::new(real).capture_at(seconds)
    }
}
