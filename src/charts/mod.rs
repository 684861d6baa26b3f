//! A [`Chart`] in the page: as wide as its place, with values under the pointer, and exports.

use std::sync::Arc;

pub use headroom_scene::chart::{Axis, Chart, Ink, Mark, Series, Unit};
use leptos::{html, prelude::*};
use wasm_bindgen::prelude::*;
use web_sys::{Element, KeyboardEvent, PointerEvent, ResizeObserver};

use crate::{
    app::{app, lang, text},
    t,
    ui::{Button, Facts, Look, Source, Text, download, file_stem, when},
};

/// How far an arrow key moves the cursor, in the chart's pixels.
const KEY_STEP: f64 = 8.0;

/// `height` is that of the plot, in pixels at the usual type size.
#[component]
pub fn ChartView(
    #[prop(into)] chart: Source<Chart>,
    #[prop(default = 150.0)] height: f64,
    /// It takes the height of its place, and the plot at least `height` of that.
    #[prop(optional)]
    fills: bool,
) -> AnyView {
    let chart = Source::from(move || Arc::new(chart.get())).settled();
    let chart = StoredValue::new(chart);
    let chart = move || chart.try_get_value().map(|it| it.get()).unwrap_or_default();
    let plot = NodeRef::<html::Div>::new();
    let (measured, room) = (width_of(plot), length_of(plot, Element::client_height));
    // In projector mode the whole picture grows with the type.
    let zoom = move || app().type_size();
    let least = Memo::new(move |_| {
        let width = (measured.get() / zoom()).floor().max(200.0);
        chart().layout(lang(), width, height)
    });
    let layout = Memo::new(move |_| {
        let least = least.get();
        match fills.then(|| (room.get() / zoom() - least.height).floor()) {
            Some(spare @ 1.0..) => chart().layout(lang(), least.width, height + spare),
            _ => least,
        }
    });

    // The pointer's distance from the left, and the x that it stands for.
    let pointer = RwSignal::new(None::<f64>);
    let x = move || chart().x_at(&layout.read(), pointer.get().unwrap_or_default());
    let share = move || 100.0 * layout.read().left_of(x()) / layout.read().width;
    let follow = move |event: PointerEvent| {
        let left = plot
            .get_untracked()
            .map_or(0.0, |it| it.get_bounding_client_rect().left());
        pointer.set(Some((f64::from(event.client_x()) - left) / untrack(zoom)));
    };
    let leave = move |event: PointerEvent| {
        if event.pointer_type() != "touch" {
            pointer.set(None);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let layout = layout.get_untracked();
        let from = pointer
            .get_untracked()
            .unwrap_or(layout.left.midpoint(layout.right));
        let to = match event.key().as_str() {
            "ArrowLeft" => from - KEY_STEP,
            "ArrowRight" => from + KEY_STEP,
            _ => return,
        };
        event.prevent_default();
        event.stop_propagation();
        pointer.set(Some(to.clamp(layout.left, layout.right)));
    };
    let cursor = move || {
        view! {
            <div
                class="chart-cursor"
                style:left=move || format!("{:.2}%", share())
                style:height=move || format!("{}px", layout.read().bottom * zoom())
            ></div>
            <div class="chart-values" class:right=move || { share() <= 50.0 } role="status">
                <strong>{Text::from(move || chart().x.label(lang(), x()))}</strong>
                <Facts facts=move || chart().values_at(lang(), x()) />
            </div>
        }
        .into_any()
    };

    let save = move |extension: &'static str| {
        let label = move || t!("chart-save", format = extension.to_uppercase());
        let on_press = move || {
            let (chart, dark) = untrack(|| (chart(), app().dark.get()));
            let (mime, content) = match extension {
                "csv" => ("text/csv", chart.csv()),
                _ => ("image/svg+xml", chart.svg_file(lang(), dark)),
            };
            download(
                &format!("{}-chart.{extension}", file_stem()),
                mime,
                content.as_bytes(),
            );
        };
        view! { <Button look=Look::Link label on_press /> }.into_any()
    };
    view! {
        <div class="chart" class:fills=fills>
            <div
                class="chart-plot"
                role="group"
                tabindex="0"
                aria-label=Text::from(move || chart().title.clone())
                aria-roledescription=text("chart-role")
                style=("--least", move || format!("{}px", least.read().height * zoom()))
                node_ref=plot
                on:pointerdown=follow
                on:pointermove=follow
                on:pointerleave=leave
                on:blur=move |_| _ = pointer.try_set(None)
                on:keydown=on_key
            >
                <div aria-hidden="true" inner_html=move || chart().svg(lang(), &layout.read(), app().dark.get())></div>
                {when(move || pointer.read().is_some(), cursor)}
            </div>
            <div class="chart-exports">{save("csv")} {save("svg")}</div>
        </div>
    }
    .into_any()
}

/// Follows the width of an element, in CSS pixels.
pub fn width_of(element: NodeRef<html::Div>) -> RwSignal<f64> {
    length_of(element, Element::client_width)
}

fn length_of(element: NodeRef<html::Div>, read: fn(&Element) -> i32) -> RwSignal<f64> {
    let length = RwSignal::new(320.0);
    let measure = move || {
        let measured = element
            .try_get_untracked()
            .flatten()
            .map(|it| f64::from(read(&it)));
        // Changing the height inside the observer's own callback would be reported as a loop.
        request_animation_frame(move || {
            _ = measured.filter(|&it| it > 0.0).map(|it| length.try_set(it))
        });
    };
    let callback = Closure::<dyn Fn()>::new(measure).into_js_value();
    let observer = StoredValue::new_local(ResizeObserver::new(callback.unchecked_ref()).ok());
    element.on_load(move |element| {
        _ = observer
            .read_value()
            .as_ref()
            .map(|it| it.observe(&element))
    });
    on_cleanup(move || {
        _ = observer.try_with_value(|it| it.as_ref().map(ResizeObserver::disconnect))
    });
    length
}
