//! The whole canvas in small, while some of it is out of sight. Pressing it goes there.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use headroom_scene::{Camera, Insets, Point, Size};
use js_sys::Date;
use leptos::{html, prelude::*};
use web_sys::PointerEvent;

use super::{Surface, stage, twin::put};
use crate::{app::app, ui::Flag};

/// `canvas.css` has the same size.
const SIZE: Size = Size::new(168.0, 112.0);

/// It would cover too much of a canvas smaller than this.
const SMALLEST_SCREEN: Size = Size::new(560.0, 360.0);

/// It waits so long for each box before it shows new figures, to leave the time to the canvas.
const MILLIS_A_BOX: f64 = 1.0;

/// Beyond the scale at which text would be drawn.
const LARGEST_SCALE: f64 = 0.14;

fn overview() -> Camera {
    let bounds = stage().scene.read().bounds;
    let mut camera = Camera {
        screen: SIZE,
        ..Camera::default()
    };
    camera.fit(bounds, Insets::uniform(8.0));
    camera.scale = camera.scale.min(LARGEST_SCALE);
    camera.centre_on(bounds.center());
    camera
}

fn is_useful() -> bool {
    let (camera, scene) = (stage().camera.get(), stage().scene.get());
    let roomy = camera.screen.max(SMALLEST_SCREEN) == camera.screen;
    roomy
        && scene.pipes.is_none()
        && !scene.nodes.is_empty()
        && !camera.visible().contains_rect(scene.bounds)
}

pub(super) fn view() -> AnyView {
    let (canvas, frame) = (NodeRef::<html::Canvas>::new(), NodeRef::<html::Div>::new());
    let (stage, surface) = (stage(), RefCell::new(None));
    let useful = Memo::new(move |_| is_useful());
    // What it was last drawn from, and when.
    let drawn = RefCell::new((Weak::new(), Weak::new(), None, 0.0));
    Effect::new(move || {
        if !useful.get() {
            return;
        }
        let (scene, figures, theme) = (stage.scene.get(), app().figures.get(), Some(stage.theme()));
        let now = (
            Arc::downgrade(&scene),
            figures.as_ref().map_or(Weak::new(), Arc::downgrade),
            theme,
            Date::now(),
        );
        let before = drawn.borrow().clone();
        let waits =
            app().playing.get() && now.3 - before.3 < MILLIS_A_BOX * scene.nodes.len() as f64;
        if now.0.ptr_eq(&before.0) && now.2 == before.2 && (waits || now.1.ptr_eq(&before.1)) {
            return;
        }
        let mut surface = surface.borrow_mut();
        if let Some(canvas) = canvas.get().filter(|_| surface.is_none()) {
            *surface = Surface::new(canvas);
        }
        if let Some(surface) = &mut *surface {
            surface.show(
                &stage.picture(&scene, &figures),
                &overview(),
                window().device_pixel_ratio(),
            );
            drawn.replace(now);
        }
    });
    Effect::new(move || {
        let seen = overview().rect_on_screen(stage.camera.read().visible());
        frame
            .get()
            .inspect(|it| put(it, seen.intersect(SIZE.to_rect()).round()));
    });
    let go = move |event: PointerEvent| {
        if let Some(canvas) = canvas.get_untracked().filter(|_| event.buttons() == 1) {
            canvas.set_pointer_capture(event.pointer_id()).ok();
            let at = untrack(overview)
                .to_flow(Point::new(event.offset_x().into(), event.offset_y().into()));
            stage.steer(&mut |camera| camera.centre_on(at));
        }
    };
    view! {
        <div class="minimap" aria-hidden="true" hidden=Flag::from(move || !useful.get())>
            <canvas node_ref=canvas on:pointerdown=go on:pointermove=go></canvas>
            <div node_ref=frame></div>
        </div>
    }
    .into_any()
}
