//! What to ask the engine next, and what its replies mean. One request is in flight at a time.

use std::{collections::VecDeque, mem, sync::Arc};

use headroom_engine::protocol::{END, Frame, Reply, Request, SECOND, Seek, Stop, View};
use headroom_flow::{Document, Time};

use crate::pace::Pace;

/// How far ahead a search for the next queue to fill looks.
pub const FILL_SEARCH: u64 = 86_400 * SECOND;

/// How many times in a row the engine may die before the client gives up.
const ATTEMPTS: u32 = 3;
/// An engine that lives this long, and gets past the moment at which the last one died, is sound.
const SOUND_AFTER_MILLIS: f64 = 60_000.0;

/// What the page wants to show.
#[derive(Clone)]
pub struct Wanted {
    pub document: Arc<Document>,
    pub playhead: Time,
    pub view: View,
    /// Simulated seconds a second, while playback is on.
    pub speed: Option<f64>,
}

/// What the page is to do about a reply. `A` stands for whoever asked a question.
pub enum Outcome<A> {
    Nothing,
    Answer(A, Reply),
    Frame(Arrival),
    /// The engine refused the document, or sent no frame. Treat it as a death.
    Unexpected,
}

pub struct Arrival {
    pub frame: Arc<Frame>,
    /// The document that the frame's indexes are of.
    pub document: Arc<Document>,
    pub cause: Cause,
    /// The connection that has kept the run from going as far as was asked.
    pub runaway: Option<usize>,
}

/// Why a frame was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The playhead follows it. About once a second, it comes with the speed reached.
    Playback(Option<f64>),
    Seek,
    /// A search for the next queue to fill.
    Search,
    /// Something else has been asked for since, so the playhead stays where it is.
    Overtaken,
}

struct Question<A> {
    request: Request,
    asker: A,
    /// The engine has died over it once.
    repeated: bool,
}

struct FrameRequest {
    from: Time,
    to: Time,
    /// How far playback is to move. There is none for a seek.
    stride: Option<u64>,
    began: f64,
    /// The playhead has been put somewhere else meanwhile.
    redirected: bool,
    /// That, or the document or the view has changed.
    overtaken: bool,
}

enum InFlight<A> {
    Document,
    Frame(FrameRequest),
    Question(Question<A>),
}

#[derive(Clone, Copy, Default)]
struct Deaths {
    count: u32,
    /// When the last was, in the run and on the wall clock.
    playhead: Time,
    wall: f64,
}

pub struct Client<A> {
    in_flight: Option<InFlight<A>>,
    /// The document that the engine has.
    sent: Option<Arc<Document>>,
    /// The frame on screen is not that of the playhead, the document and the view.
    stale: bool,
    /// The search for the next queue to fill began here.
    fill_after: Option<Time>,
    /// The screen is ready for the next frame of playback.
    due: bool,
    /// A question gets a turn after each frame of playback, so neither can starve the other.
    questions_turn: bool,
    questions: VecDeque<Question<A>>,
    deaths: Deaths,
    pace: Pace,
}

impl<A> Default for Client<A> {
    fn default() -> Self {
        Self {
            in_flight: None,
            sent: None,
            stale: false,
            fill_after: None,
            due: false,
            questions_turn: false,
            questions: VecDeque::new(),
            deaths: Deaths::default(),
            pace: Pace::new(),
        }
    }
}

impl<A> Client<A> {
    /// The next document is another run, not an edit of this one.
    pub fn start_afresh(&mut self) {
        (self.sent, self.deaths, self.pace) = (None, Deaths::default(), Pace::new());
        self.redirect(None);
    }

    /// The document or the view has changed.
    pub fn refresh(&mut self) {
        self.stale = true;
        if let Some(InFlight::Frame(request)) = &mut self.in_flight {
            request.overtaken = true;
        }
    }

    /// The playhead has been put somewhere else, or is to stop at the first queue to fill after a moment.
    pub fn redirect(&mut self, fill_after: Option<Time>) {
        self.fill_after = fill_after;
        self.pace.interrupt();
        self.refresh();
        if let Some(InFlight::Frame(request)) = &mut self.in_flight {
            request.redirected = true;
        }
    }

    /// Playback has been asked for.
    pub fn resume(&mut self) {
        self.deaths = Deaths::default();
        self.pace.interrupt();
    }

    /// The screen is ready for another frame of playback.
    pub fn tick(&mut self) {
        self.due = true;
    }

    /// Puts a question to the engine, once it has the document and is at the playhead.
    /// If there is to be no answer, `asker` is dropped.
    pub fn ask(&mut self, request: Request, asker: A) {
        self.questions.push_back(Question {
            request,
            asker,
            repeated: false,
        });
    }

    /// Whether the last frame shows all that has been asked for.
    pub fn is_settled(&self) -> bool {
        !self.stale
    }

    /// Where playback has asked the engine to go, until it answers.
    pub fn heading(&self) -> Option<Time> {
        match &self.in_flight {
            Some(InFlight::Frame(it)) if it.stride.is_some() && !it.redirected => Some(it.to),
            _ => None,
        }
    }

    /// The most pressing request. Follow it with [`Client::receive`] or [`Client::engine_died`].
    pub fn next_request(&mut self, wanted: &Wanted, wall: f64) -> Option<Request> {
        if self.stale {
            let document = self.send_document(&wanted.document);
            return Some(document.unwrap_or_else(|| self.seek(wanted, None, wall)));
        }
        let question_first = mem::take(&mut self.questions_turn) && !self.questions.is_empty();
        if let Some(speed) = wanted.speed.filter(|_| !question_first)
            && mem::take(&mut self.due)
        {
            self.questions_turn = true;
            let stride = self.pace.stride(wall, speed);
            return Some(self.seek(wanted, Some(stride), wall));
        }
        let question = self.questions.pop_front()?;
        let request = question.request.clone();
        self.in_flight = Some(InFlight::Question(question));
        Some(request)
    }

    fn send_document(&mut self, document: &Arc<Document>) -> Option<Request> {
        let request = match self.sent.replace(document.clone()) {
            Some(sent) if Arc::ptr_eq(&sent, document) => return None,
            Some(sent) => Request::change(&sent, document),
            None => Request::load(document),
        };
        self.in_flight = Some(InFlight::Document);
        Some(request)
    }

    fn seek(&mut self, wanted: &Wanted, stride: Option<u64>, wall: f64) -> Request {
        let to = match self.fill_after {
            Some(start) => start + FILL_SEARCH,
            None => wanted.playhead + stride.unwrap_or(0),
        };
        let to = to.min(END);
        self.in_flight = Some(InFlight::Frame(FrameRequest {
            from: wanted.playhead,
            to,
            stride,
            began: wall,
            redirected: false,
            overtaken: false,
        }));
        Request::Seek(Seek {
            to,
            budget: self.pace.budget,
            fill_after: self.fill_after,
            view: wanted.view.clone(),
        })
    }

    pub fn receive(&mut self, reply: Reply, wall: f64) -> Outcome<A> {
        match (self.in_flight.take(), reply) {
            (Some(InFlight::Question(it)), reply) => Outcome::Answer(it.asker, reply),
            (Some(InFlight::Frame(request)), Reply::Frame(frame)) => {
                (self.arrive(&request, frame.into(), wall)).map_or(Outcome::Nothing, Outcome::Frame)
            }
            (Some(InFlight::Document), Reply::Done | Reply::Changed(_)) => Outcome::Nothing,
            _ => Outcome::Unexpected,
        }
    }

    /// A frame of a run that has since been closed comes to nothing.
    fn arrive(&mut self, request: &FrameRequest, frame: Arc<Frame>, wall: f64) -> Option<Arrival> {
        let document = self.sent.clone()?;
        let unfinished = frame.stop == Stop::OutOfBudget;
        if unfinished {
            let copies = document.components.len() * document.cluster.nodes.len();
            (self.pace).exhausted(wall - request.began, request.stride.is_some(), copies);
        }
        if frame.now > self.deaths.playhead && wall - self.deaths.wall > SOUND_AFTER_MILLIS {
            self.deaths = Deaths::default();
        }
        let cause = match request.stride {
            Some(stride) if !request.redirected => {
                self.pace.strode(stride, frame.now.since(request.from));
                Cause::Playback(self.pace.measure(wall, frame.now))
            }
            _ if request.overtaken => Cause::Overtaken,
            _ => {
                let cause = self.fill_after.map_or(Cause::Seek, |_| Cause::Search);
                self.stale = unfinished;
                self.fill_after.take_if(|_| !unfinished);
                cause
            }
        };
        let runaway = match frame.stop {
            Stop::Runaway(connection) if frame.now < request.to => Some(connection),
            _ => None,
        };
        Some(Arrival {
            frame,
            document,
            cause,
            runaway,
        })
    }

    /// The next request reaches an empty engine. Says whether the run will be brought back.
    pub fn engine_died(&mut self, playhead: Time, wall: f64) -> bool {
        let count = self.deaths.count + 1;
        self.deaths = Deaths {
            count,
            playhead,
            wall,
        };
        (self.sent, self.stale) = (None, count < ATTEMPTS);
        if let Some(InFlight::Question(mut question)) = self.in_flight.take()
            && !mem::replace(&mut question.repeated, true)
        {
            self.questions.push_front(question);
        }
        if !self.stale {
            self.fill_after = None;
            self.questions.clear();
        }
        self.stale
    }
}
