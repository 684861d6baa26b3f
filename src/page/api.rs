//! The calls of `window.headroom`. `public/api.js` has checked their arguments.

use std::{collections::BTreeSet, pin::pin};

use futures::future::select;
use gloo_timers::future::TimeoutFuture;
use headroom_engine::protocol::{Reply, Request};
use headroom_flow::{Id, Time};
use js_sys::{Error, Promise, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::{
    app::app,
    host::{self, Event, options},
    t,
    ui::Tone,
};

/// The longest that calls wait for the first frame.
const FIRST_FRAME_MILLIS: u32 = 5_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = headroomPage, js_name = ready)]
    fn take_calls(call: JsValue);
}

/// Starts to take calls, once the first flow is on screen.
pub async fn ready() {
    report_back_pressure();
    // A far playhead takes long to reach, and a host must be able to pause or replace it meanwhile.
    select(
        pin!(app().settled()),
        TimeoutFuture::new(FIRST_FRAME_MILLIS),
    )
    .await;
    let call = |name: String, first: JsValue, second: JsValue| {
        future_to_promise(async move {
            let answer = call(&name, first, second).await;
            answer.map_err(|message| Error::new(&message).into())
        })
    };
    take_calls(Closure::<dyn Fn(String, JsValue, JsValue) -> Promise>::new(call).into_js_value());
}

/// Sets the open flow going as the URL asks, or else if it `plays`.
pub fn begin(plays: bool) {
    let app = app();
    if let Some(speed) = options().speed {
        app.speed.set(speed);
    }
    if let Some(start) = options().start {
        app.seek(Time::from_nanos(
            start.as_nanos().try_into().unwrap_or(u64::MAX),
        ));
    }
    // A lesson asks its question before it shows the answer.
    if options().autoplay.unwrap_or(plays) && app.document.read_untracked().lesson.is_none() {
        app.play();
    }
}

/// Reports each connection that differs, in being full, from the frame before.
fn report_back_pressure() {
    let app = app();
    let mut before = BTreeSet::<Id>::new();
    Effect::new(move || {
        let Some(frame) = app.frame.get() else { return };
        let document = app.document.get_untracked();
        let full = frame
            .full
            .iter()
            .filter_map(|index| document.connections.get(*index));
        let now: BTreeSet<Id> = full.map(|connection| connection.id.clone()).collect();
        for id in now.symmetric_difference(&before) {
            host::report(Event::BackPressure {
                connection: id.clone(),
                active: now.contains(id),
                millis: frame.now.millis(),
            });
        }
        before = now;
    });
}

async fn call(name: &str, first: JsValue, second: JsValue) -> Result<JsValue, String> {
    let app = app();
    let number = first.as_f64().unwrap_or_default();
    let word = first.as_string().unwrap_or_default();
    match name {
        "load" => {
            let bytes = first.unchecked_into::<Uint8Array>().to_vec();
            crate::files::open("", bytes).await?;
            app.reset();
            if second.is_truthy() {
                begin(true);
            }
        }
        "showFailure" => app.notify(Tone::Error, t!("site-host-flow-failed", cause = word)),
        "play" => app.play(),
        "pause" => app.pause(),
        "setSpeed" => app.speed.set(number),
        "seek" => app.seek(Time::from_nanos((number * 1e6).round() as u64)),
        "setOffScreen" => app.off_screen.set(first.is_truthy()),
        "status" => {
            return match app.ask(Request::Status).await {
                Reply::Text(json) => Ok(json.into()),
                _ => Err("The engine gave no status".into()),
            };
        }
        "statistics" => return Ok(crate::forecast::statistics(&word).await?.into()),
        "history" => return Ok(crate::forecast::history(&word).await?.into()),
        "registerModel" => crate::forecast::register_model(&word, second.unchecked_into()).await?,
        _ => return Err(format!("There is no call named {name}")),
    }
    app.settled().await;
    Ok(JsValue::UNDEFINED)
}
