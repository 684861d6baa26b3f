mod autosave;
mod client;
mod progress;

use std::sync::Arc;

use headroom_flow::{Document, file};

/// Its last queue gains 1,000 FlowFiles a minute, and is full at 10,000.
fn slow_database() -> Arc<Document> {
    let text = include_str!("../../../../public/scenarios/slow-database.json");
    Arc::new(file::read(text).unwrap())
}
