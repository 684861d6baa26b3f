//! The module that both the page and the engine's worker run. The loader calls one entry or the other.

use std::cell::RefCell;

use headroom_diagnosis::Service;
use headroom_engine::{Engine, Run, frame, protocol::View};
use headroom_flow::{Index, file};
use headroom_scene::{
    Picture, Scene, Theme,
    pipes::{Room, excerpt},
    svg,
};
use headroom_text::{Catalogue, Lang};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {
    Catalogue::WHOLE.install();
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
/// With a width it is the pipes view, and without one NiFi's.
#[wasm_bindgen]
pub fn still_picture(scenario: &str, dark: bool, width: Option<f64>) -> String {
    let document = file::read(scenario).expect("the site's own scenario opens");
    let theme = if dark { &Theme::DARK } else { &Theme::LIGHT };
    let Some(width) = width else {
        return svg(&Picture::still(
            &Scene::of_root(document.into()),
            None,
            Lang::En,
            theme,
        ));
    };
    let (index, root) = (Index::new(&document), document.root().id.clone());
    let shown = excerpt(&document, &index, &root, None);
    let view = View {
        pipes: Some(shown.clone()),
        ..View::default()
    };
    let frame = frame(&Run::new(document.clone()), &view, &mut |_| None);
    let room = Room {
        width,
        height: None,
    };
    let scene = Scene::pipes(document.into(), index.into(), &root, shown, room);
    svg(&Picture::still(&scene, Some(&frame), Lang::En, theme))
}
