//! A diagnosis behind requests and replies, so that it can run in a worker. They travel as postcard.

use headroom_flow::{Document, file};
use serde::{Deserialize, Serialize};

use crate::{Diagnosis, Length, Report};

/// Each is answered by the [`Report`] so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Begins on a document, as JSON, in place of any earlier diagnosis.
    Start(String),
    /// Send it until the stage is [`crate::Stage::Finished`]. To cancel, stop sending it.
    Continue { budget: u64 },
}

impl Request {
    pub fn start(document: &Document) -> Self {
        Self::Start(file::compact(document))
    }

    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every length is known")
    }
}

#[derive(Default)]
pub struct Service(Option<Diagnosis>);

impl Service {
    /// Answers an encoded [`Request`]. [`Report::decode`] reads the answer.
    pub fn handle_bytes(&mut self, request: &[u8]) -> Vec<u8> {
        let report = (postcard::from_bytes(request).ok()).and_then(|it| self.handle(it));
        postcard::to_allocvec(&report).expect("every length is known")
    }

    fn handle(&mut self, request: Request) -> Option<Report> {
        let budget = match request {
            Request::Start(json) => {
                self.0 = Some(Diagnosis::new(file::read(&json).ok()?, Length::Usual));
                0
            }
            Request::Continue { budget } => budget,
        };
        Some(self.0.as_mut()?.work(budget))
    }
}

impl Report {
    /// There is none if the request was refused.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()?
    }
}
