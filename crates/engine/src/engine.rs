//! Routes each request to the part that answers it.

use headroom_flow::{
    Document, Time,
    file::{self, OpenError},
};

use crate::{
    Run,
    forecasts::Forecasts,
    frames,
    protocol::{Frame, Refusal, Reply, Request, Seek, Stop},
    whatif::WhatIf,
};

#[derive(Default)]
pub struct Engine {
    loaded: Option<Loaded>,
}

/// All that belongs to one loaded document.
struct Loaded {
    run: Run,
    what_if: WhatIf,
    grading: Option<crate::goals::Grading>,
    forecasts: Forecasts,
}

fn unreadable(error: serde_json::Error) -> Refusal {
    Refusal::Unreadable(error.to_string())
}

pub(crate) fn read(json: &str) -> Result<Document, Refusal> {
    file::read(json).map_err(|error| match error {
        OpenError::Damaged(damage) => Refusal::Damaged(damage),
        _ => Refusal::Unreadable("not a document".into()),
    })
}

impl Engine {
    /// Answers an encoded [`Request`] with an encoded [`Reply`].
    pub fn handle_bytes(&mut self, request: &[u8]) -> Vec<u8> {
        Request::decode(request)
            .map_or_else(Reply::Refused, |request| self.handle(request))
            .encode()
    }

    pub fn handle(&mut self, request: Request) -> Reply {
        let reply = match (request, &mut self.loaded) {
            (Request::Load(json), _) => read(&json).map(|document| {
                self.loaded = Some(Loaded::new(document));
                Reply::Done
            }),
            (request, Some(loaded)) => loaded.handle(request),
            (_, None) => Err(Refusal::NothingLoaded),
        };
        reply.unwrap_or_else(Reply::Refused)
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        self.loaded.as_mut().map(|loaded| &mut loaded.run)
    }

    pub fn run(&self) -> Option<&Run> {
        self.loaded.as_ref().map(|loaded| &loaded.run)
    }
}

impl Loaded {
    fn new(document: Document) -> Self {
        Self {
            run: Run::new(document),
            what_if: WhatIf::default(),
            grading: None,
            forecasts: Forecasts::default(),
        }
    }

    fn handle(&mut self, request: Request) -> Result<Reply, Refusal> {
        Ok(match request {
            Request::Load(_) => unreachable!("`Engine::handle` answers a load"),
            Request::Change(json) => self.change(read(&json)?),
            Request::Script(json) => {
                let document = Document {
                    script: serde_json::from_str(&json).map_err(unreadable)?,
                    ..self.run.document().clone()
                };
                document
                    .check_script(self.run.index())
                    .map_err(Refusal::Damaged)?;
                self.change(document)
            }
            Request::Seek(seek) => Reply::Frame(Box::new(self.seek(&seek))),
            Request::Status => Reply::Text(self.forecasts.status_reply(&self.run, 0)),
            Request::Grade { budget } => Reply::Grade(crate::goals::resume(
                &mut self.grading,
                self.run.document(),
                budget,
            )),
            Request::Forecasts(request) => {
                Reply::Forecasts(self.forecasts.handle(&self.run, request)?)
            }
            Request::WhatIf(request) => Reply::WhatIf(self.what_if.handle(&self.run, request)?),
        })
    }

    fn change(&mut self, document: Document) -> Reply {
        Reply::Changed(self.what_if.branches.change(&mut self.run, document))
    }

    fn seek(&mut self, seek: &Seek) -> Frame {
        let (before, mut budget) = (self.run.now(), seek.budget);
        let stop = match seek.fill_after {
            Some(after) => self.run.seek_fill(after, seek.to, &mut budget),
            None => self.run.seek(seek.to, &mut budget),
        };
        let playhead = match stop {
            Stop::OutOfBudget => seek.to,
            _ => self.run.now(),
        };
        self.what_if.branches.moved(before, playhead, &self.run);
        Frame {
            stop,
            spent: seek.budget - budget,
            ghost_from: self.what_if.branches.from(),
            ghost_until: self
                .what_if
                .branches
                .ghost()
                .map_or(Time::ZERO, Run::furthest),
            ..frames::frame(&self.run, &seek.view, &mut |at| {
                self.forecasts.of(&self.run, at)
            })
        }
    }
}
