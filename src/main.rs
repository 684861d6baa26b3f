//! The module that both the page and the engine's worker run. The loader calls one entry or the other.

use std::cell::RefCell;

use headroom_diagnosis::Service;
use headroom_engine::Engine;
use headroom_flow::file;
use headroom_scene::{Picture, Scene, Theme, svg};
use headroom_text::Lang;
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    headroom_app::host::report_panics();
}

/// The page's entry.
#[wasm_bindgen]
pub fn start() {
    headroom_app::mount();
}

/// The worker's entry.
#[wasm_bindgen]
pub fn handle(service: &str, bytes: &[u8]) -> Vec<u8> {
    thread_local! {
        static ENGINE: RefCell<Engine> = RefCell::default();
        static DIAGNOSIS: RefCell<Service> = RefCell::default();
    }
    match service {
        "diagnosis" => DIAGNOSIS.with_borrow_mut(|it| it.handle_bytes(bytes)),
        _ => ENGINE.with_borrow_mut(|it| it.handle_bytes(bytes)),
    }
}

/// The build's entry: a scenario as SVG, for `index.html` to show while this module loads.
#[wasm_bindgen]
pub fn still_picture(scenario: &str, dark: bool) -> String {
    let document = file::read(scenario).expect("the site's own scenario opens");
    let theme = if dark { &Theme::DARK } else { &Theme::LIGHT };
    let scene = Scene::of_root(document.into());
    svg(&Picture::still(&scene, None, Lang::En, theme))
}
