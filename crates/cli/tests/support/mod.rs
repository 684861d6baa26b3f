//! The recordings of a running NiFi in `HEADROOM_SHARED`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use headroom_flow::Document;
use serde_json::Value;

pub fn plant(name: &str) -> Option<PathBuf> {
    let shared = std::env::var_os("HEADROOM_SHARED");
    if shared.is_none() {
        println!("skipped: HEADROOM_SHARED is not set");
    }
    Some(Path::new(&shared?).join("nifi/observed/plants").join(name))
}

pub fn json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

pub fn flow(plant: &Path) -> Document {
    headroom_nifi::read_flow(&fs::read(plant.join("flow.json")).unwrap())
        .unwrap()
        .document
}
