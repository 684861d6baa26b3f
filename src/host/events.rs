//! What the page tells its host. `public/headroom-sim.d.ts` documents each event.

use headroom_flow::Id;
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = headroomPage, js_name = emit)]
    fn emit_object(event: &str, detail: &Object);
}

pub enum Event {
    /// A connection has become full, or has room again.
    BackPressure {
        connection: Id,
        active: bool,
        millis: u64,
    },
    /// `step` counts from 1.
    Step {
        lesson: String,
        step: usize,
        steps: usize,
    },
    /// `goal` is the number of the step that set it.
    Goal { lesson: String, goal: usize },
    /// `score` runs from 0 to 1.
    Finished {
        lesson: String,
        title: String,
        score: f64,
        passed: bool,
    },
    /// All that is needed to resume the lesson. An LMS keeps 4,096 characters.
    Progress(String),
}

pub fn report(event: Event) {
    match event {
        Event::BackPressure {
            connection,
            active,
            millis,
        } => emit(
            "backpressure",
            &[
                ("connection", connection.as_str().into()),
                ("active", active.into()),
                ("millis", (millis as f64).into()),
            ],
        ),
        Event::Step {
            lesson,
            step,
            steps,
        } => emit(
            "step",
            &[
                ("lesson", lesson.into()),
                ("step", step.into()),
                ("steps", steps.into()),
            ],
        ),
        Event::Goal { lesson, goal } => {
            emit("goal", &[("lesson", lesson.into()), ("goal", goal.into())]);
        }
        Event::Finished {
            lesson,
            title,
            score,
            passed,
        } => emit(
            "finished",
            &[
                ("lesson", lesson.into()),
                ("title", title.into()),
                ("score", score.into()),
                ("passed", passed.into()),
            ],
        ),
        Event::Progress(progress) => emit("progress", &[("progress", progress.into())]),
    }
}

fn emit(event: &str, fields: &[(&str, JsValue)]) {
    let detail = Object::new();
    for (name, value) in fields {
        Reflect::set(&detail, &(*name).into(), value).ok();
    }
    emit_object(event, &detail);
}
