//! Carries the requests of [`Client`] to the engine's worker, and its outcomes to the page's signals.
//! With nothing to do, no timer runs.

use std::{cell::RefCell, mem};

use futures::channel::oneshot::{self, Sender};
use headroom_engine::protocol::{Refusal, Reply, Request, Stop, View, edit_time};
use headroom_flow::{Period, Time};
use headroom_tab::client::{Arrival, Cause, Client, Outcome, Wanted};
use leptos::{prelude::*, task::spawn_local};

use super::{App, app, editing::same_indexes};
use crate::host::{Failure, Worker};

/// How often `figures` changes during playback, in milliseconds.
const READING_INTERVAL: f64 = 250.0;

#[derive(Default)]
struct Driver {
    client: Client<Sender<Reply>>,
    /// Out on loan while there are requests to make.
    worker: Option<Worker>,
    /// An animation frame has been asked for.
    ticking: bool,
    /// The callers of [`App::settled`].
    waiting: Vec<Sender<()>>,
    /// The callers of [`App::answered`].
    waiting_for_answers: Vec<Sender<()>>,
    /// When `figures` last changed.
    figures_shown: f64,
}

thread_local! {
    static DRIVER: RefCell<Driver> = RefCell::default();
    static RESTARTED: ArcTrigger = ArcTrigger::new();
}

fn driver<T>(work: impl FnOnce(&mut Driver) -> T) -> T {
    DRIVER.with_borrow_mut(work)
}

impl App {
    /// Puts a question to the engine, between frames, once it has the document and is at the playhead.
    /// If the engine keeps dying over it, the reply is a refusal.
    pub async fn ask(self, request: Request) -> Reply {
        let (sender, answer) = oneshot::channel();
        driver(|it| it.client.ask(request, sender));
        wake();
        (answer.await).unwrap_or(Reply::Refused(Refusal::NothingLoaded))
    }

    /// Has an effect run again whenever the engine dies, and so loses all but its document.
    pub fn track_restarts(self) {
        RESTARTED.with(ArcTrigger::track);
    }

    /// The playhead, or where playback is about to put it.
    pub fn heading(self) -> Time {
        driver(|it| it.client.heading()).unwrap_or(self.time.get_untracked())
    }

    /// The first millisecond that the engine cannot have passed, so that a live edit rewrites no past.
    pub fn edit_time(self) -> Period {
        edit_time(self.heading())
    }

    /// Waits until `frame` shows all that has been asked for so far.
    pub async fn settled(self) {
        let (sender, done) = oneshot::channel();
        driver(|it| it.waiting.push(sender));
        wake();
        done.await.ok();
    }

    /// The same, and until every question that has been put has its answer.
    pub async fn answered(self) {
        let (sender, done) = oneshot::channel();
        driver(|it| it.waiting_for_answers.push(sender));
        wake();
        done.await.ok();
    }
}

/// Starts the worker ahead of the first document.
pub(super) fn warm_up() {
    driver(|it| it.worker = Some(Worker::engine()));
}

pub(super) fn start_afresh() {
    driver(|it| it.client.start_afresh());
}

pub(super) fn refresh() {
    driver(|it| it.client.refresh());
    wake();
}

pub(super) fn redirect(fill_after: Option<Time>) {
    driver(|it| it.client.redirect(fill_after));
    wake();
}

pub(super) fn resume() {
    driver(|it| it.client.resume());
    tick();
}

/// A hidden page gets no animation frames, and so stops by itself.
fn tick() {
    if !driver(|it| mem::replace(&mut it.ticking, true)) {
        request_animation_frame(|| {
            driver(|it| it.ticking = false);
            if untrack(|| app().is_advancing()) {
                driver(|it| it.client.tick());
                wake();
                tick();
            }
        });
    }
}

fn wake() {
    if app().opened.get_untracked() > 0
        && let Some(worker) = driver(|it| it.worker.take())
    {
        spawn_local(async move {
            while let Some(request) = untrack(next_request) {
                let reply = worker.call(&request.encode()).await;
                if let Err(failure) = reply.and_then(|it| receive(Reply::decode(&it))) {
                    recover(&failure);
                }
            }
            driver(|it| {
                it.worker = Some(worker);
                (it.waiting_for_answers.drain(..)).for_each(|caller| _ = caller.send(()));
            });
        });
    }
}

fn next_request() -> Option<Request> {
    let app = app();
    let wanted = Wanted {
        document: app.document.get(),
        playhead: app.time.get(),
        view: View {
            group: app.group.get(),
            selection: app.selected(),
            list_queue: app.listing.get(),
            pipes: app.excerpt.get(),
        },
        speed: app.is_advancing().then(|| app.speed.get()),
    };
    driver(|it| {
        if it.client.is_settled() {
            it.waiting.drain(..).for_each(|caller| _ = caller.send(()));
        }
        it.client.next_request(&wanted, wall_clock())
    })
}

fn receive(reply: Reply) -> Result<(), Failure> {
    match driver(|it| it.client.receive(reply, wall_clock())) {
        Outcome::Nothing => {}
        Outcome::Answer(asker, reply) => _ = asker.send(reply),
        Outcome::Frame(arrival) => untrack(|| show(arrival)),
        Outcome::Unexpected => return Err(Failure::Stopped("the run was refused".into())),
    }
    Ok(())
}

fn show(arrival: Arrival) {
    let (app, frame, wall) = (app(), arrival.frame, wall_clock());
    // Under a slider, the picture would flicker through the replay.
    if app.is_sliding() && frame.stop == Stop::OutOfBudget {
        return;
    }
    match arrival.cause {
        Cause::Playback(speed) => app.played_to(frame.now, speed),
        Cause::Seek | Cause::Search => app.sought(&frame, arrival.cause == Cause::Search),
        Cause::Overtaken => {}
    }
    if !same_indexes(&arrival.document, &app.document.get()) {
        return;
    }
    arrival.runaway.inspect(|&it| app.ran_away(it));
    let on_its_way = matches!(arrival.cause, Cause::Playback(_)) || frame.stop == Stop::OutOfBudget;
    let late = driver(|it| wall - it.figures_shown >= READING_INTERVAL);
    if late || !(on_its_way && app.is_moving()) {
        driver(|it| it.figures_shown = wall);
        app.figures.set(Some(frame.clone()));
    }
    app.frame.set(Some(frame));
}

fn recover(failure: &Failure) {
    let playhead = app().time.get_untracked();
    if !driver(|it| it.client.engine_died(playhead, wall_clock())) {
        app().engine_failed(failure);
    } else {
        RESTARTED.with(ArcTrigger::notify);
    }
}

fn wall_clock() -> f64 {
    window().performance().map_or(0.0, |it| it.now())
}
