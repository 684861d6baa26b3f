//! The screen: where each part stands.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::{
    intro,
    menus::{ExportMenu, OpenMenu},
};
use crate::{
    app::{Control, app, text},
    host::{Panel, options},
    panels::{Caption, Controls, FlowName, Inspector, ViewActions, announce_back_pressure},
    ui::{Dialogs, Menus, Notices, Text, is_in_text_field, is_within, when},
};

pub(super) fn page() -> AnyView {
    window_event_listener(ev::keydown, on_key);
    announce_back_pressure();
    let shows = |panel| options().shows(panel);
    let is_intro = || app().intro.get();
    view! {
        <div class="app" class:embed=options().embed class:intro=app().intro class:sliding=|| app().is_sliding()>
            {shows(Panel::Header).then(header)}
            <main class="workspace">
                <div class="lesson-pane">
                    <crate::lesson::LessonPanel />
                </div>
                <div class="stage-column">
                    <crate::lesson::Banner />
                    <Caption />
                    {when(is_intro, intro::story)}
                    <div class="stage" class:charted=app().chart on:pointerdown:capture=|_| leave_field()>
                        {crate::forecast::central_chart()}
                        <crate::canvas::Canvas />
                        <Notices />
                    </div>
                    <div class="deck">{when(is_intro, intro::sliders)} {crate::forecast::curve_strip()}</div>
                    <div class="transport" role="group" aria-label=text("play-controls")>
                        {shows(Panel::Controls).then(Controls)}
                        <div class="timeline-slot" hidden=!shows(Panel::Timeline)>
                            <crate::timeline::Timeline>{crate::whatif::compare_button()}</crate::timeline::Timeline>
                        </div>
                    </div>
                </div>
                {when(move || shows(Panel::Inspector) && !is_intro(), Inspector)}
            </main>
            <crate::files::Drops />
            <Dialogs />
            <Menus />
            <p class="unseen" role="status">{Text::from(|| app().announcement.get())}</p>
        </div>
    }
    .into_any()
}

fn header() -> AnyView {
    view! {
        <header class="header">
            <span class="brand">
                <svg viewBox="0 0 24 24" aria-hidden="true">
                    <path class="green" d="M3 5h8" />
                    <path class="yellow" d="M3 12h13" />
                    <path class="red" d="M3 19h18" />
                </svg>
                <span class="label">"Headroom"</span>
            </span>
            <FlowName />
            <div class="header-actions">
                <span class="header-lessons"><crate::lesson::LessonsButton /></span>
                <span class="header-open"><OpenMenu /></span>
                <span class="header-editing"><crate::keep::KeepActions /> <ExportMenu /></span>
                {when(|| app().intro.get(), intro::edit_button)}
                <ViewActions />
            </div>
        </header>
    }
    .into_any()
}

/// Sets what was typed before a press on the canvas changes the selection and takes the field away.
fn leave_field() {
    if let Ok(Some(field)) = document().query_selector(".inspector :focus") {
        field.unchecked_into::<HtmlElement>().blur().ok();
    }
}

fn on_key(event: KeyboardEvent) {
    let within = |selector| is_within(&event, selector);
    if event.key() == "Escape" && !event.default_prevented() && within(".inspector") {
        return crate::canvas::stage().focus();
    }
    if event.default_prevented() || is_in_text_field(&event) {
        return;
    }
    let app = app();
    let command = (event.ctrl_key() || event.meta_key()) && app.allows(&Control::Edit);
    // By the key's place, so that it also works in a Russian layout.
    match event.code().as_str() {
        "Space" if !within("button, select, input, a, summary") => app.toggle_play(),
        "KeyZ" if command && !event.shift_key() => app.undo(),
        "KeyZ" | "KeyY" if command => app.redo(),
        _ => return,
    }
    event.prevent_default();
}
