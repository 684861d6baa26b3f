//! The canvas as a picture file.

use headroom_scene::Camera;
use js_sys::{Promise, Uint8Array};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlCanvasElement};

use crate::{
    app::app,
    canvas::{Surface, stage},
    later, t,
    ui::{MenuItem, Tone, download, file_stem},
};

/// Safari draws no canvas with more pixels than the first, and no browser one with a longer side.
const SAFE_PIXELS: f64 = 16_000_000.0;
const LONGEST_SIDE: f64 = 16_000.0;
/// A large flow may take so many where the browser allows it, to keep its text at full size.
const MOST_PIXELS: f64 = 64_000_000.0;

pub fn export_items() -> Vec<MenuItem> {
    vec![
        MenuItem::new(t!("editor-export-svg"), svg),
        MenuItem::new(t!("editor-export-png"), png),
    ]
}

pub(super) fn svg() {
    later!(|| {
        let (scene, frame) = (stage().scene.get(), app().frame.get());
        let svg = headroom_scene::svg(&stage().picture(&scene, &frame));
        download(
            &format!("{}.svg", file_stem()),
            "image/svg+xml",
            svg.as_bytes(),
        );
    });
}

pub(super) fn png() {
    later!(|| save_png());
}

fn save_png() {
    let (name, failed) = (format!("{}.png", file_stem()), t!("editor-export-failed"));
    let size = stage().scene.read().sheet().size();
    let within = |pixels: f64| {
        (pixels / size.area())
            .sqrt()
            .min(LONGEST_SIDE / size.max_side())
    };
    let safe = within(SAFE_PIXELS).min(2.0);
    let mut scales = vec![within(MOST_PIXELS).min(1.0).max(safe), safe];
    scales.dedup();
    spawn_local(async move {
        for scale in scales {
            if let Some(bytes) = encoded(untrack(|| drawn(scale))).await {
                return download(&name, "image/png", &bytes);
            }
        }
        app().notify(Tone::Error, failed);
    });
}

fn drawn(scale: f64) -> Option<HtmlCanvasElement> {
    let (scene, frame) = (stage().scene.get(), app().frame.get());
    let sheet = scene.sheet();
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    let camera = Camera::framing(sheet, scale.min(1.0));
    Surface::new(canvas.clone())?.show(&stage().picture(&scene, &frame), &camera, scale.max(1.0));
    Some(canvas)
}

async fn encoded(canvas: Option<HtmlCanvasElement>) -> Option<Vec<u8>> {
    let canvas = canvas?;
    let blob = Promise::new(&mut |resolve, _| _ = canvas.to_blob(&resolve));
    let blob: Blob = JsFuture::from(blob).await.ok()?.dyn_into().ok()?;
    Some(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await.ok()?).to_vec())
}
