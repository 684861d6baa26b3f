use headroom_engine::{Engine, forecasts, protocol::*};
use headroom_flow::{Document, Entry, Time};

pub use crate::flows::*;

/// Talks to an engine as the page does, in bytes.
pub struct Page {
    pub engine: Engine,
    pub document: Document,
    pub view: View,
}

impl Page {
    pub fn open(document: Document) -> Self {
        let mut page = Self {
            engine: Engine::default(),
            document,
            view: View::default(),
        };
        assert_eq!(page.ask(Request::load(&page.document)), Reply::Done);
        page
    }

    pub fn ask(&mut self, request: Request) -> Reply {
        Reply::decode(&self.engine.handle_bytes(&request.encode()))
    }

    pub fn slice(&mut self, to: u64, budget: u64, fill_after: Option<Time>) -> Frame {
        let view = self.view.clone();
        match self.ask(Request::Seek(Seek {
            to: Time::from_nanos(to),
            budget,
            fill_after,
            view,
        })) {
            Reply::Frame(frame) => *frame,
            other => panic!("{other:?}"),
        }
    }

    pub fn seek(&mut self, to: u64) -> Frame {
        self.slice(to, u64::MAX, None)
    }

    pub fn forecasts(&mut self, request: forecasts::Request) -> forecasts::Reply {
        match self.ask(Request::Forecasts(request)) {
            Reply::Forecasts(reply) => reply,
            other => panic!("{other:?}"),
        }
    }

    pub fn inspect(&mut self, connection: &str, future: Option<u64>) -> forecasts::Inspection {
        let connection = connection.into();
        match self.forecasts(forecasts::Request::Inspect { connection, future }) {
            forecasts::Reply::Inspection(inspection) => *inspection,
            other => panic!("{other:?}"),
        }
    }

    pub fn edit(&mut self, edit: impl FnOnce(&mut Document)) -> Change {
        let before = self.document.clone();
        edit(&mut self.document);
        match self.ask(Request::change(&before, &self.document)) {
            Reply::Changed(change) => change,
            other => panic!("{other:?}"),
        }
    }

    pub fn schedule(&mut self, entry: Entry) -> Change {
        self.edit(|document| {
            document.schedule(entry);
        })
    }
}
