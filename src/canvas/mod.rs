//! The flow on a canvas, with a twin in the DOM for keyboards, screen readers and tests.

mod chrome;
mod minimap;
mod notices;
mod pointer;
mod redraw;
mod stage;
mod tooltip;
mod twin;
mod views;

use headroom_flow::Id;
use headroom_scene::{Rect, Size};
pub(crate) use headroom_surface::Surface;
use leptos::{html, prelude::*};
pub(crate) use stage::stage;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Element, ResizeObserver};

use crate::{
    app::{app, text},
    editor,
    host::options,
    ui::Text,
};

/// The components and connections that a lesson points at. Write it to ring them.
pub fn highlight() -> RwSignal<Vec<Id>> {
    stage().highlighted
}

/// Fits the flow anew, or only these parts of it on a screen too small for all.
pub fn focus_on(parts: Vec<Id>) {
    stage().subject.set(parts);
}

/// Fills its positioned parent.
#[component]
pub fn Canvas() -> AnyView {
    let stage = stage();
    let canvas = NodeRef::<html::Canvas>::new();
    stage.follow_app();
    views::follow_app();
    notices::keep_clear();
    Effect::new(move || {
        if let Some((element, canvas)) = stage.element.get().zip(canvas.get()) {
            untrack(|| {
                follow_size(&element);
                pointer::listen(&element);
                editor::listen(&element);
                twin::keep_up(&element);
                redraw::keep_up(canvas);
            });
        }
    });
    view! {
        <div class="canvas" class:in-page=options().embed class:pipes=app().pipes>
            {chrome::top()}
            <div
                class="canvas-surface"
                role="listbox"
                aria-multiselectable="true"
                aria-describedby="canvas-keys"
                aria-label=text("canvas-flow")
                tabindex="0"
                node_ref=stage.element
            >
                <canvas aria-hidden="true" node_ref=canvas></canvas>
            </div>
            <p id="canvas-keys" class="canvas-keys">{text("canvas-keys")}</p>
            <p class="unseen">{Text::from(twin::gauges)}</p>
            {chrome::bottom()}
        </div>
        {tooltip::view()}
    }
    .into_any()
}

/// Listens for as long as the page lives. One closure type serves every kind of event.
pub(crate) fn on<E: JsCast>(
    target: &web_sys::EventTarget,
    name: &str,
    handle: impl Fn(E) + 'static,
) {
    let listener: Box<dyn Fn(web_sys::Event)> =
        Box::new(move |event| untrack(|| handle(event.unchecked_into())));
    let listener = Closure::wrap(listener).into_js_value();
    target
        .add_event_listener_with_callback(name, listener.unchecked_ref())
        .ok();
}

fn rect_in_window(element: &Element) -> Rect {
    let place = element.get_bounding_client_rect();
    Rect::new(place.left(), place.top(), place.right(), place.bottom())
}

fn follow_size(element: &Element) {
    let measured = element.clone();
    let measure = move |_: web_sys::Event| {
        let size = Size::new(
            measured.client_width().into(),
            measured.client_height().into(),
        );
        untrack(|| stage().resize(size));
    };
    let measure = Closure::<dyn Fn(web_sys::Event)>::new(measure).into_js_value();
    if let Ok(observer) = ResizeObserver::new(measure.unchecked_ref()) {
        observer.observe(element);
        stage().bars.get().inspect(|it| observer.observe(it));
    }
}
