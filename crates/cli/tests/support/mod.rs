//! The recordings of a running NiFi in `HEADROOM_SHARED`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use headroom_flow::Document;
use serde_json::Value;

pub fn plant(name: &str) -> PathBuf {
    headroom_shared::path(&format!("nifi/observed/plants/{name}"))
}

pub fn json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

pub fn flow(plant: &Path) -> Document {
    headroom_nifi::read_flow(&fs::read(plant.join("flow.json")).unwrap())
        .unwrap()
        .document
}
