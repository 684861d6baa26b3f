//! The engine's only caller. One request is in flight, and with nothing to do no timer runs.

use std::{cell::RefCell, collections::VecDeque, sync::Arc};

use futures::channel::oneshot;
use headroom_engine::protocol::{END, Frame, Refusal, Reply, Request, Seek, Stop, View, edit_time};
use headroom_flow::{Document, Period, Time};
use leptos::{prelude::*, task::spawn_local};

use super::{App, app, editing::same_indexes, pace::Pace};
use crate::host::{Failure, Worker};

/// How many times the engine may die before playback gives up.
const ATTEMPTS: u32 = 3;
/// How often `figures` changes during playback, in milliseconds.
const READING_INTERVAL: f64 = 250.0;

struct Client {
    /// Out on loan while a request is in flight.
    worker: Option<Worker>,
    busy: bool,
    /// The document that the engine has.
    sent: Option<Arc<Document>>,
    /// The frame on screen is not that of the playhead, the document and the view.
    stale: bool,
    /// Counts what makes the frame stale, to tell an answer that was overtaken.
    demands: u32,
    /// The search for the next queue to fill began here.
    fill_after: Option<Time>,
    /// Where playback has asked the engine to go, until it answers.
    heading: Option<Time>,
    /// The browser is ready for the next frame of playback.
    due: bool,
    ticking: bool,
    questions: VecDeque<(Request, oneshot::Sender<Reply>)>,
    waiting: Vec<oneshot::Sender<()>>,
    failures: u32,
    figures_shown: f64,
    pace: Pace,
}

thread_local! {
    static CLIENT: RefCell<Client> = const {
        RefCell::new(Client {
            worker: None,
            busy: false,
            sent: None,
            stale: false,
            demands: 0,
            fill_after: None,
            heading: None,
            due: false,
            ticking: false,
            questions: VecDeque::new(),
            waiting: Vec::new(),
            failures: 0,
            figures_shown: 0.0,
            pace: Pace::new(),
        })
    };
}

fn client<T>(work: impl FnOnce(&mut Client) -> T) -> T {
    CLIENT.with_borrow_mut(work)
}

impl App {
    /// Puts a question to the engine, between frames, once it has the document and is at the playhead.
    /// If the engine dies over it, the reply is a refusal.
    pub async fn ask(self, request: Request) -> Reply {
        let (sender, answer) = oneshot::channel();
        client(|it| it.questions.push_back((request, sender)));
        wake();
        (answer.await).unwrap_or(Reply::Refused(Refusal::NothingLoaded))
    }

    /// The first millisecond that the engine cannot have passed, so that a live edit rewrites no past.
    pub fn edit_time(self) -> Period {
        edit_time(client(|it| it.heading).unwrap_or(self.time.get_untracked()))
    }

    /// Waits until `frame` shows all that has been asked for so far.
    pub async fn settled(self) {
        let (sender, done) = oneshot::channel();
        client(|it| it.waiting.push(sender));
        wake();
        done.await.ok();
    }
}

/// Starts the worker ahead of the first document.
pub(super) fn warm_up() {
    client(|it| it.worker = Some(Worker::engine()));
}

/// The next document is another run, not an edit of this one.
pub(super) fn start_afresh() {
    client(|it| (it.sent, it.failures, it.pace) = (None, 0, Pace::new()));
}

/// Asks for a frame at the playhead.
pub(super) fn refresh() {
    client(|it| (it.stale, it.demands) = (true, it.demands.wrapping_add(1)));
    wake();
}

/// The playhead has been put somewhere else, or is to stop at the first queue to fill after a moment.
pub(super) fn redirect(fill_after: Option<Time>) {
    client(|it| {
        (it.fill_after, it.heading) = (fill_after, None);
        it.pace.interrupt();
    });
    refresh();
}

/// Playback has been asked for.
pub(super) fn resume() {
    client(|it| {
        it.failures = 0;
        it.pace.interrupt();
    });
    tick();
}

/// A hidden page gets no animation frames, and so stops by itself.
fn tick() {
    if !client(|it| std::mem::replace(&mut it.ticking, true)) {
        request_animation_frame(|| {
            client(|it| (it.ticking, it.due) = (false, true));
            wake();
        });
    }
}

fn wake() {
    if app().opened.get_untracked() > 0 && !client(|it| std::mem::replace(&mut it.busy, true)) {
        spawn_local(async {
            let worker = client(|it| it.worker.take()).unwrap_or_else(Worker::engine);
            loop {
                match work(&worker).await {
                    Ok(true) => {}
                    Ok(false) => break,
                    Err(failure) => recover(&failure),
                }
            }
            client(|it| (it.worker, it.busy) = (Some(worker), false));
        });
    }
}

/// Does the most pressing thing, and says whether there was any.
async fn work(worker: &Worker) -> Result<bool, Failure> {
    let app = app();
    if client(|it| it.stale) {
        send_document(worker).await?;
        show(worker, None).await?;
        return Ok(true);
    }
    for waiting in client(|it| std::mem::take(&mut it.waiting)) {
        waiting.send(()).ok();
    }

    let playing = app.playing.get_untracked() && !app.off_screen.get_untracked();
    let due = client(|it| std::mem::take(&mut it.due)) && playing;
    if due {
        tick();
        let stride = client(|it| it.pace.stride(wall_clock(), app.speed.get_untracked()));
        show(worker, Some(stride)).await?;
    }
    // A question gets its turn after each frame, so neither can starve the other.
    let question = client(|it| (!it.stale).then(|| it.questions.pop_front()).flatten());
    let Some((request, sender)) = question else {
        return Ok(due);
    };
    sender.send(call(worker, &request).await?).ok();
    Ok(true)
}

async fn call(worker: &Worker, request: &Request) -> Result<Reply, Failure> {
    Ok(Reply::decode(&worker.call(&request.encode()).await?))
}

async fn send_document(worker: &Worker) -> Result<(), Failure> {
    let document = app().document.get_untracked();
    let request = match client(|it| it.sent.replace(document.clone())) {
        Some(sent) if Arc::ptr_eq(&sent, &document) => return Ok(()),
        Some(sent) => Request::change(&sent, &document),
        None => Request::load(&document),
    };
    match call(worker, &request).await? {
        Reply::Refused(_) => Err(Failure::Stopped("the document was refused".into())),
        _ => Ok(()),
    }
}

/// Fetches a frame and shows it: that of the playhead, or in playback one a stride further on.
async fn show(worker: &Worker, stride: Option<u64>) -> Result<(), Failure> {
    let app = app();
    let (document, from) = (app.document.get_untracked(), app.time.get_untracked());
    let (budget, fill_after, demands) = client(|it| (it.pace.budget, it.fill_after, it.demands));
    if !client(|it| {
        it.sent
            .as_ref()
            .is_some_and(|it| Arc::ptr_eq(it, &document))
    }) {
        return Ok(());
    }
    let to = match fill_after {
        Some(start) => start + App::FILL_SEARCH,
        None => from + stride.unwrap_or(0),
    };
    let seek = Seek {
        to: to.min(END),
        budget,
        fill_after,
        view: View {
            group: app.group.get_untracked(),
            selection: untrack(|| app.selected()),
            list_queue: app.listing.get_untracked(),
        },
    };
    client(|it| it.heading = stride.map(|_| seek.to));
    let began = wall_clock();
    let Reply::Frame(frame) = call(worker, &Request::Seek(seek)).await? else {
        return Err(Failure::Stopped("no frame came".into()));
    };

    let (wall, unfinished) = (wall_clock(), frame.stop == Stop::OutOfBudget);
    let (heading, overtaken) = client(|it| (it.heading.take(), it.demands != demands));
    if unfinished {
        let components = document.components.len();
        client(|it| {
            it.pace
                .exhausted(wall - began, stride.is_some(), components)
        });
    }
    if let (Some(stride), Some(_)) = (stride, heading) {
        client(|it| it.pace.strode(stride, frame.now.since(from)));
        app.played_to(frame.now, client(|it| it.pace.measure(wall, frame.now)));
    } else if !overtaken {
        client(|it| it.stale = unfinished);
        if !unfinished {
            client(|it| it.fill_after = None);
        }
        app.sought(&frame, fill_after.is_some());
    }
    if client(|it| it.sent.is_some()) && same_indexes(&document, &app.document.get_untracked()) {
        if let Stop::Runaway(connection) = frame.stop
            && frame.now < to
        {
            app.ran_away(connection);
        }
        publish(Arc::from(frame), stride.is_none() && !unfinished, wall);
    }
    Ok(())
}

fn publish(frame: Arc<Frame>, at_once: bool, wall: f64) {
    let app = app();
    let late = client(|it| wall - it.figures_shown >= READING_INTERVAL);
    if at_once || late || !untrack(|| app.is_moving()) {
        client(|it| it.figures_shown = wall);
        app.figures.set(Some(frame.clone()));
    }
    app.frame.set(Some(frame));
}

/// The next call reaches an empty engine. The run comes back from the document.
fn recover(failure: &Failure) {
    let again = client(|it| {
        it.failures += 1;
        (it.sent, it.heading, it.stale) = (None, None, it.failures < ATTEMPTS);
        it.stale
    });
    if !again {
        client(|it| (it.fill_after, it.questions) = (None, VecDeque::new()));
        app().engine_failed(failure);
    }
}

fn wall_clock() -> f64 {
    window().performance().map_or(0.0, |it| it.now())
}
