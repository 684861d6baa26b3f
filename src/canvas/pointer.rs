//! Hands the browser's pointer events to the gestures, and carries out what they ask.

use std::time::Duration;

use headroom_scene::{
    Point, Vec2, Zone,
    gesture::{Gestures, Intent, Pointer, Surroundings},
};
use leptos::prelude::*;
use web_sys::{Event, HtmlElement, MouseEvent, PointerEvent, WheelEvent};

use super::{on, stage};
use crate::{app::app, editor, host::options};

const LONG_PRESS: Duration = Duration::from_millis(550);

fn place(event: &MouseEvent) -> Point {
    Point::new(event.client_x().into(), event.client_y().into()) - stage().corner().to_vec2()
}

fn pointer(event: &PointerEvent) -> Pointer {
    Pointer {
        id: event.pointer_id(),
        at: place(event),
        touch: event.pointer_type() == "touch",
        shift: event.shift_key() || stage().multiple.get(),
        pans: event.button() == 1,
        millis: event.time_stamp(),
    }
}

fn gesture(step: &dyn Fn(&mut Gestures, &mut Surroundings) -> Option<Intent>) {
    let (app, stage) = (app(), stage());
    let (scene, selection, editable) = (stage.scene.get(), app.selection.get(), stage.editable());
    let mut intent = None;
    stage.steer(&mut |camera| {
        let mut around = Surroundings {
            scene: &scene,
            camera,
            selection: &selection,
            editable,
        };
        intent = step(&mut stage.gestures.write(), &mut around);
    });
    match intent {
        Some(Intent::Select(ids)) if ids != selection => app.selection.set(ids),
        Some(Intent::Open(id)) => editor::open(&id),
        Some(Intent::Edit(command)) => drop(app.edit(command)),
        Some(Intent::Connect { from, to }) => editor::connect(&from, &to),
        Some(Intent::Reconnect { connection, to }) => editor::reconnect(&connection, &to),
        Some(Intent::MoveInto { ids, group }) => editor::move_into(ids, &group),
        Some(Intent::Select(_)) | None => {}
    }
}

pub(super) fn listen(element: &HtmlElement) {
    let stage = stage();
    let captor = element.clone();
    on(element, "pointerdown", move |event: PointerEvent| {
        if event.button() > 1 {
            return;
        }
        let pointer = pointer(&event);
        captor.set_pointer_capture(pointer.id).ok();
        stage.cursor.set(None);
        gesture(&|gestures, around| {
            gestures.press(around, pointer);
            None
        });
        // Safari has no context menu event for a long press.
        if pointer.touch {
            let still_held = move || stage.gestures.read_untracked().held_still() == Some(pointer);
            set_timeout(
                move || _ = still_held().then(|| untrack(|| menu(pointer.at, true))),
                LONG_PRESS,
            );
        }
    });
    on(element, "pointermove", |event: PointerEvent| {
        gesture(&|it, around| it.glide(around, pointer(&event)))
    });
    let lifted = StoredValue::new((0, 0));
    on(element, "pointerup", move |event: PointerEvent| {
        lifted.set_value((event.client_x(), event.client_y()));
        gesture(&|it, around| it.release(around, pointer(&event)))
    });
    on(element, "pointercancel", move |_: Event| {
        stage.gestures.write().cancel()
    });
    on(element, "pointerleave", move |event: PointerEvent| {
        if event.pointer_type() != "touch" {
            stage.gestures.write().pointed = None;
        }
    });
    on(element, "touchmove", move |event: Event| {
        if event.cancelable() && stage.gestures.read().needs_fingers() {
            event.prevent_default();
        }
    });
    // A click follows a touch, and would land on the menu or the panel that the touch has opened.
    let canvas = element.clone();
    on(element, "touchend", move |event: Event| {
        let (x, y) = lifted.get_value();
        let beneath = document().element_from_point(x as f32, y as f32);
        if event.cancelable() && !beneath.is_some_and(|it| canvas.contains(Some(&it))) {
            event.prevent_default();
        }
    });
    on(element, "contextmenu", move |event: MouseEvent| {
        event.prevent_default();
        if app().menu.read().is_none() {
            let touch = stage
                .gestures
                .read()
                .held_still()
                .is_some_and(|it| it.touch);
            menu(place(&event), touch);
        }
    });
    on(element, "wheel", wheel);

    let element = element.clone();
    Effect::new(move || {
        let gestures = stage.gestures.read();
        let cursor = match gestures.pointed.as_ref().map(|it| it.zone) {
            Some(Zone::Connector | Zone::End) => "crosshair",
            Some(Zone::Corner) => "nwse-resize",
            Some(Zone::Bend(_)) => "move",
            Some(_) => "pointer",
            None if gestures.is_idle() => "grab",
            None => "grabbing",
        };
        element.style().set_property("cursor", cursor).ok();
    });
}

/// Opens the menu of what is at a point, selecting it first.
fn menu(at: Point, touch: bool) {
    let (app, stage) = (app(), stage());
    stage.gestures.write().cancel();
    let hit = stage
        .scene
        .get()
        .hit(&stage.camera.get(), at, None, touch)
        .map(|it| it.id);
    if hit
        .as_ref()
        .is_none_or(|id| !app.selection.read().contains(id))
    {
        app.selection.set(hit.into_iter().collect());
    }
    editor::show_menu(Some(at));
}

fn wheel(event: WheelEvent) {
    let stage = stage();
    // A pinch on a touchpad comes as a wheel with Ctrl.
    let pinch = event.ctrl_key() || event.meta_key();
    if options().embed && !pinch {
        if !stage.wheel_hint.get() {
            stage.wheel_hint.set(true);
            set_timeout(move || stage.wheel_hint.set(false), Duration::from_secs(2));
        }
        return;
    }
    event.prevent_default();
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL {
        1.0
    } else {
        32.0
    };
    let turn = Vec2::new(event.delta_x(), event.delta_y()) * unit;
    stage.steer(&mut |camera| {
        if app().pipes.get() && !pinch {
            camera.offset -= turn;
        } else if turn.x.abs() > turn.y.abs() {
            camera.offset.x -= turn.x;
        } else {
            let doublings = (-turn.y * if pinch { 0.012 } else { 0.0025 }).clamp(-0.3, 0.3);
            camera.zoom(doublings.exp2(), place(&event));
        }
    });
}
