//! Play, pause, step, reset, the speed and the clock.

use std::time::Duration;

use leptos::prelude::*;

use crate::{
    app::{app, lang, speed_choices, text},
    t,
    ui::{Icon, IconButton, Select, Text, live},
};

#[component]
pub fn Controls() -> AnyView {
    let app = app();
    let moving = Memo::new(move |_| app.is_moving());
    let label = Text::from(move || {
        t!(if moving.get() {
            "play-pause"
        } else {
            "play-play"
        })
    });
    let title = label.clone();
    let icon = move || {
        if moving.get() {
            Icon::PAUSE
        } else {
            Icon::PLAY
        }
        .view()
    };
    let step = move || {
        let length = lang().duration(Duration::from_nanos(app.step_length()));
        t!("play-step", length = length)
    };
    let clock = move || {
        let frame = app.frame.get().filter(|_| app.catching_up.get());
        let now = frame.map_or(app.time.get(), |frame| frame.now);
        lang().clock(now.into())
    };
    let remark = move || match app.speed_reached.get() {
        _ if app.catching_up.get() => t!("play-catching-up"),
        Some(speed) => t!("play-reached", speed = lang().brief(speed)),
        None => String::new(),
    };
    view! {
        <div class="controls">
            <IconButton icon=Icon::RESET label=text("play-reset") on_press=move || app.reset() />
            <button
                type="button"
                class="button primary icon-only play"
                title=title
                on:click=move |_| app.toggle_play()
            >
                {live(icon)}
                <span class="label">{label}</span>
            </button>
            <IconButton icon=Icon::STEP label=step on_press=move || app.step() />
            <Select
                label=text("play-speed")
                value=move || app.speed.get().to_string()
                choices=|| speed_choices(|it| it.to_string())
                on_set=move |speed: String| {
                    app.speed.set(speed.parse().unwrap_or(1.0));
                    app.speed_reached.set(None);
                }
            />
            <div class="clock">
                <span role="timer" aria-label=text("play-clock")>{Text::from(clock).settled()}</span>
                <small>{Text::from(remark)}</small>
            </div>
        </div>
    }
    .into_any()
}
