//! The switch between the pipes view, NiFi's and the chart, and what the pipes view shows of a large flow.

use headroom_flow::Id;
use headroom_scene::pipes::jam;
use leptos::prelude::*;

use super::stage;
use crate::{
    app::{app, text},
    host::options,
    ui::{Button, Look, when},
};

pub(super) fn switch() -> AnyView {
    let app = app();
    let button = |label, pipes: bool| {
        let choose = move || {
            app.chart.set(false);
            app.pipes.set(pipes);
            // In NiFi's view it may be on the canvas of another group.
            let is_drawn = |id: &Id| app.document.read().limit(id).is_none();
            untrack(|| app.selected().filter(is_drawn).inspect(|id| app.reveal(id)));
        };
        view! { <Button look=Look::Quiet label=text(label) pressed=move || app.pipes.get() == pipes && !app.chart.get() on_press=choose /> }
    };
    view! {
        <div class="canvas-bar view-switch" role="group" aria-label=text("pipes-view")>
            {button("pipes-view-pipes", true)}
            {button("pipes-view-nifi", false)}
            <Button
                look=Look::Quiet
                label=text("chart-view")
                disabled=move || app.document.read().connections.is_empty()
                pressed=move || app.chart.get()
                on_press=move || app.chart.set(true)
            />
        </div>
    }
    .into_any()
}

/// Says so when the pipes view leaves something out.
pub(super) fn excerpt_note() -> AnyView {
    let is_partial = || {
        let scene = stage().scene.read();
        scene.pipes.as_ref().is_some_and(|it| it.excerpt.is_partial)
    };
    when(is_partial, move || {
        view! { <p class="canvas-note">{text("pipes-excerpt")}</p> }.into_any()
    })
}

/// Whether the pipes view shows something with all that it is joined to.
fn shows_around(id: &Id) -> bool {
    let scene = stage().scene.get_untracked();
    let is_whole = |component| scene.unshown(component) == [0, 0];
    (scene.node(id)).map_or(scene.rect_of(id).is_some(), |it| is_whole(it.index))
}

pub(super) fn follow_app() {
    let (app, stage) = (app(), stage());
    // A flow that was imported, or is still to be built, opens as NiFi draws it.
    Effect::new(move || {
        let document = app.document.get_untracked();
        let is_empty = document.components.is_empty();
        if app.opened.get() > 0 && (document.is_imported() || is_empty) {
            app.pipes.set(options().pipes && !is_empty);
        }
    });
    let jammed = Memo::new(move |_| {
        let frame = app.figures.get().filter(|_| app.pipes.get())?;
        jam(
            &app.document.read(),
            &app.index.read(),
            &app.group.read(),
            &frame,
        )
    });
    // Once the user has chosen something, the view stays there.
    let chosen = StoredValue::new(false);
    Effect::new(move |before: Option<(u32, Id)>| {
        let place = (app.opened.get(), app.group.get());
        if before.as_ref() != Some(&place) {
            chosen.set_value(false);
            app.centre.set(None);
        }
        let choice = app.selected().or(stage.subject.read().first().cloned());
        let follows_jam = !chosen.get_value();
        *chosen.write_value() |= choice.is_some();
        let centre = choice.or_else(|| jammed.get().filter(|_| follows_jam));
        if app.pipes.get() && centre.as_ref().is_some_and(|id| !shows_around(id)) {
            app.centre.set(centre);
        }
        place
    });
}
