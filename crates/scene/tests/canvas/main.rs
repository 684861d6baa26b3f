mod arranging;
mod framing;
mod gestures;
mod painting;
mod pipes;
mod placing;

use std::sync::Arc;

use headroom_flow::Document;
use headroom_scene::Scene;

/// Three processors at x = 0 and y = 0, 248 and 496, joined by `ab` and `bc`.
fn line() -> Document {
    let mut flow = Document::new("Line");
    flow.add_processor("a", "GenerateFlowFile");
    flow.add_processor("b", "UpdateAttribute");
    flow.add_processor("c", "PutFile");
    flow.connect("ab", "a", "success", "b");
    flow.connect("bc", "b", "success", "c");
    flow
}

fn scene(flow: &Document) -> Scene {
    Scene::of_root(Arc::new(flow.clone()))
}
