//! Draws when something has changed, at most once a frame, and not at all otherwise.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use headroom_scene::{Marks, Motion, Picture};
use leptos::prelude::*;
use web_sys::{HtmlCanvasElement, MediaQueryList};

use super::{Surface, on, stage};
use crate::app::app;

/// After a longer gap than this, in seconds, movement goes on from where it was.
const LONGEST_STEP: f64 = 0.1;

struct Screen {
    surface: RefCell<Surface>,
    motion: RefCell<Motion>,
    marks: RefCell<Marks>,
    reduced_motion: Option<MediaQueryList>,
    asked: Cell<bool>,
    drawn_millis: Cell<f64>,
}

pub(super) fn keep_up(canvas: HtmlCanvasElement) {
    let Some(surface) = Surface::new(canvas.clone()) else {
        return;
    };
    let (app, stage) = (app(), stage());
    let screen = Rc::new(Screen {
        surface: surface.into(),
        motion: RefCell::default(),
        marks: RefCell::default(),
        reduced_motion: window()
            .match_media("(prefers-reduced-motion: reduce)")
            .ok()
            .flatten(),
        asked: false.into(),
        drawn_millis: 0.0.into(),
    });

    // A mouse changes the gestures with every move, but seldom what is drawn.
    let from_gestures = Memo::new(move |_| {
        let gestures = stage.gestures.read();
        let handles = stage
            .editable()
            .then(|| gestures.handles(&stage.scene.read(), &app.selection.read()));
        (handles.flatten(), gestures.touch, gestures.sketch.clone())
    });
    let it = screen.clone();
    Effect::new(move || {
        let (handles, touch, sketch) = from_gestures.get();
        let (selected, highlighted) = (app.selection.get(), stage.highlighted.get());
        *it.marks.borrow_mut() = Marks {
            selected,
            highlighted,
            cursor: stage.cursor.get(),
            handles,
            touch,
            sketch,
            ..stage.findings()
        };
        it.ask();
    });
    let it = screen.clone();
    Effect::new(move || {
        match &*app.frame.read() {
            Some(frame) => it.motion.borrow_mut().observe(frame),
            None => drop(it.motion.take()),
        }
        it.ask();
    });
    let it = screen.clone();
    Effect::new(move || {
        _ = (
            stage.shown.get(),
            stage.camera.get(),
            stage.theme(),
            app.lang.get(),
            app.is_advancing(),
        );
        it.ask();
    });
    // The density of pixels changes with the browser's zoom, and from one display to another.
    let it = screen.clone();
    on(&window(), "resize", move |_: web_sys::Event| it.ask());
    on(&canvas, "contextrestored", move |_: web_sys::Event| {
        screen.ask()
    });
}

impl Screen {
    fn ask(self: &Rc<Self>) {
        if !self.asked.replace(true) {
            let screen = self.clone();
            request_animation_frame(move || {
                screen.asked.set(false);
                untrack(|| screen.draw());
            });
        }
    }

    fn draw(self: &Rc<Self>) {
        let (app, stage) = (app(), stage());
        let (scene, frame, camera) = (stage.shown.get(), app.frame.get(), stage.camera.get());
        let (mut motion, marks) = (self.motion.borrow_mut(), self.marks.borrow());

        let now = window().performance().map_or(0.0, |it| it.now());
        let passed = ((now - self.drawn_millis.replace(now)) / 1e3).min(LONGEST_STEP);
        let playing = app.is_advancing();
        if playing {
            let still = self
                .reduced_motion
                .as_ref()
                .is_some_and(MediaQueryList::matches);
            motion.pass(passed, still);
            if !still && camera.shows_movement() && motion.is_moving() {
                self.ask();
            }
        }
        if !camera.screen.is_zero_area() {
            // The dots in pipes stay where they are in a pause.
            let motion = (playing || scene.pipes.is_some()).then_some(&*motion);
            let picture = Picture {
                marks: Some(&marks),
                motion,
                ..stage.picture(&scene, &frame)
            };
            self.surface
                .borrow_mut()
                .show(&picture, &camera, window().device_pixel_ratio());
        }
    }
}
