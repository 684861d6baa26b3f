//! Models that a host page has registered. They stay JavaScript functions, and no link holds them.

use std::cell::{Cell, RefCell};

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use headroom_engine::forecasts::{Answer, Question, Reply, Request};
use headroom_forecast::{Both, Sample, find_model};
use js_sys::{Array, Function, JSON, Promise, Reflect};
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::asking::ask;
use crate::{app::app, t, ui::Tone};

/// How long a model may take over a batch.
const TIMEOUT_MILLIS: u32 = 10_000;

struct Model {
    name: String,
    function: Function,
    /// The user has been told that it fails.
    reported: bool,
}

thread_local! {
    static MODELS: RefCell<Vec<Model>> = const { RefCell::new(Vec::new()) };
    /// Fires when a model is registered, or the engine has new answers.
    static CHANGED: ArcTrigger = ArcTrigger::new();
    /// Counts the calls of [`serve`] that an exchange has still to deal with.
    static WANTED: Cell<u32> = const { Cell::new(0) };
}

pub(super) fn track() {
    CHANGED.with(ArcTrigger::track);
}

pub(super) fn names() -> Vec<String> {
    MODELS.with_borrow(|models| models.iter().map(|model| model.name.clone()).collect())
}

pub(super) fn any() -> bool {
    MODELS.with_borrow(|models| !models.is_empty())
}

pub async fn register_model(name: &str, function: Function) -> Result<(), String> {
    let name = name.trim();
    if name.is_empty() || find_model(name).is_some() {
        return Err(t!("forecast-name-taken", name = name));
    }
    if !any() {
        // These last as long as the page.
        let owner = Owner::new();
        owner.with(|| {
            Effect::new(|| {
                app().figures.track();
                serve();
            });
            Effect::new(|| {
                app().opened.track();
                spawn_local(introduce());
            });
        });
        std::mem::forget(owner);
    }
    MODELS.with_borrow_mut(|models| {
        models.retain(|model| model.name != name);
        models.push(Model {
            name: name.into(),
            function,
            reported: false,
        });
    });
    introduce().await;
    Ok(())
}

/// Tells the engine the names, and has it forget what an earlier function of the same name said.
async fn introduce() {
    ask(Request::Host {
        models: names(),
        answers: Vec::new(),
        forget: true,
    })
    .await;
    show();
}

fn show() {
    CHANGED.with(ArcTrigger::notify);
    if !app().playing.get_untracked() {
        app().seek(app().time.get_untracked());
    }
}

/// Sees to the engine's questions in the background.
pub(super) fn serve() {
    if any() && WANTED.replace(WANTED.get() + 1) == 0 {
        spawn_local(async {
            while WANTED.get() > 0 {
                WANTED.set(1);
                exchange().await;
                WANTED.set(WANTED.get() - 1);
            }
        });
    }
}

/// Puts the engine's open questions to the models, until there are none.
pub(super) async fn exchange() {
    let mut answers = Vec::new();
    loop {
        let answered = !answers.is_empty();
        let request = Request::Host {
            models: names(),
            answers: std::mem::take(&mut answers),
            forget: false,
        };
        let reply = ask(request).await;
        if answered {
            show();
        }
        let Some(Reply::Questions(questions)) = reply else {
            return;
        };
        if questions.is_empty() {
            return;
        }
        for batch in questions.chunk_by(|a, b| a.model == b.model) {
            let results = call(batch)
                .await
                .inspect_err(|cause| report(&batch[0].model, cause));
            let result = |at: u32| answer(&results.as_ref().ok()?.get(at));
            answers.extend(
                batch
                    .iter()
                    .zip(0..)
                    .map(|(question, at)| (question.key, result(at))),
            );
        }
    }
}

async fn call(batch: &[Question]) -> Result<Array, String> {
    let thrown = |error: JsValue| {
        let message = Reflect::get(&error, &"message".into())
            .ok()
            .and_then(|it| it.as_string());
        message.or(error.as_string()).unwrap_or_default()
    };
    let function = MODELS.with_borrow(|models| {
        models
            .iter()
            .find(|model| model.name == batch[0].model)
            .map(|model| model.function.clone())
    });
    let argument = JSON::parse(&list(batch.iter().map(question))).map_err(thrown)?;
    let result = function
        .ok_or_else(String::new)?
        .call1(&JsValue::NULL, &argument)
        .map_err(thrown)?;
    match select(
        JsFuture::from(Promise::resolve(&result)),
        TimeoutFuture::new(TIMEOUT_MILLIS),
    )
    .await
    {
        Either::Left((results, _)) => results
            .map_err(thrown)?
            .dyn_into()
            .map_err(|_| t!("forecast-not-a-list")),
        Either::Right(_) => Err(t!("forecast-too-slow")),
    }
}

fn report(name: &str, cause: &str) {
    let first = MODELS.with_borrow_mut(|models| {
        let model = models.iter_mut().find(|model| model.name == name);
        model.is_some_and(|model| !std::mem::replace(&mut model.reported, true))
    });
    if first {
        app().notify(
            Tone::Warning,
            t!("forecast-model-failed", name = name, cause = cause),
        );
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn question(it: &Question) -> String {
    let sample = |Sample {
                      timestamp,
                      count,
                      bytes,
                  }: &Sample| {
        format!(
            r#"{{"timestamp":{timestamp},"queuedCount":{},"inputCount":{},"outputCount":{},"queuedBytes":{},"inputBytes":{},"outputBytes":{}}}"#,
            count.queued, count.input, count.output, bytes.queued, bytes.input, bytes.output
        )
    };
    format!(
        r#"{{"id":{},"predictionIntervalMillis":{},"thresholds":{{"count":{},"bytes":{}}},"current":{},"samples":{}}}"#,
        serde_json::to_string(&it.id).unwrap_or_default(),
        it.interval,
        it.thresholds.count,
        it.thresholds.bytes,
        sample(&it.current),
        list(it.samples.iter().map(sample)),
    )
}

fn answer(result: &JsValue) -> Option<Answer> {
    let number = |key: &str| {
        Reflect::get(result, &key.into())
            .ok()
            .and_then(|it| it.as_f64())
            .unwrap_or(-1.0)
    };
    result.is_object().then(|| Answer {
        level: Both {
            count: number("predictedCountAtNextInterval"),
            bytes: number("predictedBytesAtNextInterval"),
        },
        time: Both {
            count: number("predictedMillisUntilCountBackpressure"),
            bytes: number("predictedMillisUntilBytesBackpressure"),
        },
        count_band: [number("countLow"), number("countHigh")],
    })
}
