use std::path::Path;

use headroom_flow::{Document, Processor, Time};
use headroom_nifi::read_flow;
use headroom_rest::StatusReply;
use headroom_sim::{History, Progress, Simulation};
use serde_json::{Value, json};

pub fn json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

pub fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut encoder, text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub fn open(flow: &Value) -> Document {
    read_flow(flow.to_string().as_bytes()).unwrap().document
}

pub fn run(document: &Document, seconds: u64) -> Simulation {
    let mut simulation = Simulation::new(document);
    advance(&mut simulation, seconds);
    simulation
}

pub fn advance(simulation: &mut Simulation, seconds: u64) {
    assert_eq!(
        simulation.advance(Time::from_secs(seconds), u64::MAX, &mut History::default()),
        Progress::Reached
    );
}

pub fn status(simulation: &Simulation) -> Value {
    serde_json::from_str(&StatusReply::new(simulation, &|_, _| None).of_group(0)).unwrap()
}

/// Every value under `key`, at any depth.
pub fn find<'a>(value: &'a Value, key: &str) -> Vec<&'a Value> {
    match value {
        Value::Object(map) => map
            .get(key)
            .into_iter()
            .chain(map.values().flat_map(|it| find(it, key)))
            .collect(),
        Value::Array(items) => items.iter().flat_map(|it| find(it, key)).collect(),
        _ => Vec::new(),
    }
}

/// Calls `change` on every object, at any depth.
pub fn each_object(value: &mut Value, change: &mut dyn FnMut(&mut serde_json::Map<String, Value>)) {
    match value {
        Value::Object(map) => {
            change(map);
            map.values_mut().for_each(|it| each_object(it, change));
        }
        Value::Array(items) => items.iter_mut().for_each(|it| each_object(it, change)),
        _ => {}
    }
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures")
            .join(name),
    )
    .unwrap()
}

pub fn processor<'a>(document: &'a Document, id: &str) -> &'a Processor {
    document
        .component(&id.into())
        .unwrap()
        .processor
        .as_ref()
        .unwrap()
}

/// FlowFiles that have entered a connection.
pub fn entered(simulation: &Simulation, id: &str) -> u64 {
    let at = simulation
        .document()
        .connections
        .iter()
        .position(|it| it.id.as_str() == id)
        .unwrap();
    simulation.connection(at, None).total.input.count
}

/// A flow definition of one group, written as NiFi would.
#[derive(Default)]
pub struct Flow {
    processors: Vec<Value>,
    funnels: Vec<Value>,
    connections: Vec<Value>,
}

impl Flow {
    /// `fields` replace the usual ones. `ended` are auto-terminated.
    pub fn step(mut self, id: &str, type_name: &str, ended: &[&str], fields: Value) -> Self {
        let mut processor = json!({
            "identifier": id, "name": id, "type": format!("org.apache.nifi.processors.standard.{type_name}"),
            "bundle": { "group": "org.apache.nifi", "artifact": "nifi-standard-nar", "version": "2.8.0" },
            "schedulingStrategy": "TIMER_DRIVEN", "schedulingPeriod": "0 sec", "autoTerminatedRelationships": ended,
        });
        fields
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| processor[key] = value.clone());
        self.processors.push(processor);
        self
    }

    pub fn funnel(mut self, id: &str) -> Self {
        self.funnels.push(json!({ "identifier": id }));
        self
    }

    /// Its id is `from.relationship`.
    pub fn link(mut self, from: &str, relationship: &str, to: &str) -> Self {
        self.connections.push(json!({
            "identifier": format!("{from}.{relationship}"), "source": { "id": from }, "destination": { "id": to },
            "selectedRelationships": [relationship],
        }));
        self
    }

    pub fn json(&self) -> Value {
        json!({ "flowContents": { "identifier": "root", "name": "Flow", "processors": self.processors, "funnels": self.funnels, "connections": self.connections } })
    }

    pub fn open(&self) -> Document {
        open(&self.json())
    }
}

/// One of the small flows in `fixtures/trouble`.
pub fn trouble(name: &str) -> Document {
    let text = fixture(&format!("trouble/{name}.json"));
    read_flow(text.as_bytes()).unwrap().document
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, share: f64) {
    let is_near = (value - expected).abs() <= share * expected;
    assert!(is_near, "{value} for {expected}");
}
