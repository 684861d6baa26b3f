//! Runs a sweep on engines of its own, one for each core, so playback goes on beside it.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use headroom_engine::{
    protocol,
    whatif::{Reply, Request, Scope, Sweep, SweepProgress},
};
use headroom_flow::fields::Input;
use leptos::{prelude::*, task::spawn_local};

use super::{BUDGET, results::Results};
use crate::{
    app::{app, lang},
    host::Worker,
    t,
    ui::words,
};

/// How often the results are redrawn, in milliseconds.
const SHOWING_INTERVAL: f64 = 200.0;
/// Each engine holds a whole flow.
const MAX_ENGINES: usize = 6;

struct Sweeper {
    outcome: RwSignal<Results>,
    serial: u32,
    sweep: Sweep,
    load: Rc<protocol::Request>,
    /// The last word of each engine.
    parts: RefCell<Vec<Option<SweepProgress>>>,
    shown: Cell<f64>,
}

pub(super) fn start(sweep: Sweep, outcome: RwSignal<Results>) {
    let load = protocol::Request::load(&app().document.get_untracked());
    start_on(Rc::new(load), sweep, outcome);
}

fn start_on(load: Rc<protocol::Request>, sweep: Sweep, outcome: RwSignal<Results>) {
    let cores = window().navigator().hardware_concurrency() as usize;
    let parts = sweep.split(cores.min(MAX_ENGINES));
    let serial = outcome.read_untracked().serial + 1;
    outcome.set(Results {
        serial,
        sweep: Some(sweep.clone()),
        running: true,
        ..Results::default()
    });
    let sweeper = Rc::new(Sweeper {
        outcome,
        serial,
        sweep,
        load,
        parts: RefCell::new(vec![None; parts.len()]),
        shown: Cell::new(0.0),
    });
    for (place, part) in parts.into_iter().enumerate() {
        let sweeper = sweeper.clone();
        spawn_local(async move {
            if let Err(failure) = sweeper.run(place, part).await
                && sweeper.is_wanted()
            {
                outcome.update(|it| (it.failure, it.running) = (failure, false));
            }
        });
    }
}

impl Sweeper {
    /// Cancelling, running again and closing the dialog all end the work, and with it the workers.
    fn is_wanted(&self) -> bool {
        let wanted = |it: &Results| it.running && it.serial == self.serial;
        self.outcome.try_with_untracked(wanted) == Some(true)
    }

    async fn run(&self, place: usize, part: Sweep) -> Result<(), String> {
        let worker = Worker::engine();
        call(&worker, &self.load).await?;
        let mut request = Request::StartSweep(part);
        while let Some(progress) = call(&worker, &protocol::Request::WhatIf(request)).await?
            && self.is_wanted()
        {
            let finished = progress.finished;
            self.parts.borrow_mut()[place] = Some(progress);
            if finished || js_sys::Date::now() - self.shown.get() > SHOWING_INTERVAL {
                self.show();
            }
            if finished {
                break;
            }
            request = Request::ContinueSweep { budget: 4 * BUDGET };
        }
        Ok(())
    }

    fn show(&self) {
        let parts: Option<Vec<_>> = self.parts.borrow().iter().cloned().collect();
        match parts.map(SweepProgress::join) {
            Some(Some(progress)) => {
                self.shown.set(js_sys::Date::now());
                (self.outcome)
                    .update(|it| (it.running, it.progress) = (!progress.finished, Some(progress)));
            }
            Some(None) => {
                let whole = Sweep {
                    scope: Scope::Whole,
                    ..self.sweep.clone()
                };
                start_on(self.load.clone(), whole, self.outcome);
            }
            None => {}
        }
    }
}

/// The error is a sentence.
async fn call(
    worker: &Worker,
    request: &protocol::Request,
) -> Result<Option<SweepProgress>, String> {
    let reply = worker.call(&request.encode()).await;
    untrack(
        || match reply.map(|bytes| protocol::Reply::decode(&bytes)) {
            Ok(protocol::Reply::WhatIf(Reply::Sweep(progress))) => Ok(Some(progress)),
            Ok(protocol::Reply::Refused(protocol::Refusal::BadValue(text, error))) => {
                let cause = words::value_error(lang(), error, Input::Number);
                Err(t!("open-bad-value", text = text, cause = cause))
            }
            Ok(protocol::Reply::Refused(_)) | Err(_) => Err(t!("sweep-failed")),
            Ok(_) => Ok(None),
        },
    )
}
