//! The calls of `window.headroom`. `public/api.js` has checked their arguments.

use std::{cell::RefCell, collections::BTreeSet, pin::pin, sync::Arc};

use futures::future::{LocalBoxFuture, select};
use gloo_timers::future::TimeoutFuture;
use headroom_engine::protocol::{Reply, Request};
use headroom_figure::calls;
use headroom_flow::{Action, Document, Id, Time};
use js_sys::{Array, Error, Promise, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::{
    app::{Scenario, app, lang},
    host::{self, Event, options},
    in_part, t,
    ui::{Tone, missing_part},
};

/// The longest that calls wait for the first frame.
const FIRST_FRAME_MILLIS: u32 = 5_000;

type Answer = LocalBoxFuture<'static, Result<(), String>>;

/// What `reset` goes back to.
#[derive(Clone)]
struct Beginning(Arc<Document>, Option<&'static Scenario>, Time);

thread_local! {
    static BEGINNING: RefCell<Option<Beginning>> = const { RefCell::new(None) };
}

fn note_beginning() {
    let app = app();
    let now = untrack(|| Beginning(app.document.get(), app.scenario.get(), app.time.get()));
    BEGINNING.set(Some(now));
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = headroomPage, js_name = ready)]
    fn take_calls(call: JsValue);
}

/// Starts to take calls, once the first flow is on screen.
pub async fn ready() {
    report_back_pressure();
    note_beginning();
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

fn change(id: &str, action: Action) -> Result<(), String> {
    (app().change(&id.into(), action)).map_err(|refusal| t!(&refusal.key()))
}

async fn call(name: &str, first: JsValue, second: JsValue) -> Result<JsValue, String> {
    let app = app();
    let number = first.as_f64().unwrap_or_default();
    let word = first.as_string().unwrap_or_default();
    match name {
        "load" => {
            let bytes = first.unchecked_into::<Uint8Array>().to_vec();
            let opening = in_part!(tools, |bytes: Vec<u8>| -> Answer {
                Box::pin(crate::files::open("", bytes))
            });
            opening.await.map_err(|it| missing_part(&it))?.await?;
            app.reset();
            if second.is_truthy() {
                begin(true);
            }
            note_beginning();
        }
        "showFailure" => app.notify(Tone::Error, t!("site-host-flow-failed", cause = word)),
        "play" => app.play(),
        "pause" => app.pause(),
        "setSpeed" => app.speed.set(number),
        "seek" => app.seek(Time::from_nanos((number * 1e6).round() as u64)),
        "set" => {
            let part = |at| Array::from(&second).get(at).as_string().unwrap_or_default();
            let (field, value) = (part(0), part(1));
            calls::set(
                lang(),
                &app.configured.get_untracked(),
                &word,
                &field,
                &value,
            )?;
            let field = field.as_str().into();
            change(&word, Action::Set { field, value })?;
        }
        "act" => {
            let (document, action) = (app.document.get_untracked(), second.as_string());
            change(
                &word,
                calls::action(lang(), &document, &word, &action.unwrap_or_default())?,
            )?;
        }
        "select" if first.is_null() => {
            app.selection.set(Vec::new());
            crate::canvas::stage().cursor.set(None);
        }
        "select" => {
            let id = calls::known(lang(), &app.document.get_untracked(), &word)?;
            app.reveal(&id);
            app.settled().await;
            crate::canvas::stage().point_at(&id, true);
        }
        "reset" => {
            if let Some(Beginning(document, scenario, time)) = BEGINNING.with_borrow(Clone::clone) {
                app.open((*document).clone());
                app.scenario.set(scenario);
                app.seek(time);
            }
        }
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
