//! What floats over the canvas: the toolbar, the breadcrumb, the zoom buttons and hints.

use leptos::prelude::*;

use super::{minimap, stage, views};
use crate::{
    app::{app, text},
    editor,
    ui::{Button, Icon, IconButton, Look, live, when},
};

pub(super) fn top() -> AnyView {
    view! { <div class="canvas-top" node_ref=stage().bars>{views::switch()} {editor::toolbar()} {live(breadcrumb)} {views::excerpt_note()}</div> }.into_any()
}

fn breadcrumb() -> AnyView {
    let (document, index) = (app().document.get(), app().index.get());
    let mut way: Vec<usize> = index.ancestry(&app().group.read()).collect();
    way.reverse();
    let Some((&here, above)) = way.split_last().filter(|it| !it.1.is_empty()) else {
        return ().into_any();
    };
    let step = |&at: &usize| {
        let group = document.groups[at].clone();
        let name = group.name.clone();
        let enter = move || {
            stage().enter(&group.id);
            stage().focus();
        };
        view! { <Button look=Look::Link label=name on_press=enter /> {Icon::RIGHT.view()} }
            .into_any()
    };
    view! {
        <nav class="canvas-bar breadcrumb" aria-label=text("canvas-breadcrumb")>
            {above.iter().map(step).collect::<Vec<_>>()}
            <span aria-current="location">{document.groups[here].name.clone()}</span>
        </nav>
    }
    .into_any()
}

pub(super) fn bottom() -> AnyView {
    let stage = stage();
    let empty =
        move || stage.scene.read().nodes.is_empty() && app().opened.get() > 0 && stage.editable();
    // The pipes view fits itself, and needs these only once some of it is out of sight.
    let fits = move || {
        let seen = stage.camera.read().visible().inflate(1.0, 1.0);
        app().pipes.get() && seen.contains_rect(stage.scene.read().bounds)
    };
    view! {
        {when(empty, || hint("canvas-empty"))}
        {when(move || stage.wheel_hint.get(), || hint("canvas-wheel-hint"))}
        <div class="canvas-corner" class:needless=fits>
            {minimap::view()}
            <div class="canvas-bar zoom" node_ref=stage.zoom_bar>
                <IconButton icon=Icon::PLUS label=text("canvas-zoom-in") on_press=move || stage.zoom(1) />
                <IconButton icon=Icon::MINUS label=text("canvas-zoom-out") on_press=move || stage.zoom(-1) />
                <IconButton icon=Icon::FIT label=text("canvas-fit") on_press=move || stage.fit() />
            </div>
        </div>
    }
    .into_any()
}

fn hint(key: &'static str) -> AnyView {
    view! { <p class="canvas-hint">{text(key)}</p> }.into_any()
}
