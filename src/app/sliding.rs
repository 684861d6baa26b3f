//! The drag of a slider: one moment of the run, and one step of undo.

use headroom_flow::{Id, Period};
use leptos::prelude::*;

use super::App;

#[derive(Clone, Copy)]
pub(super) struct Slide {
    /// When its changes take effect.
    pub at: Period,
    /// It has changed the document, and so has its step of undo.
    pub has_edited: bool,
}

impl App {
    /// The clock waits until [`App::end_slide`].
    pub fn begin_slide(self) {
        let (at, has_edited) = (self.change_time(), false);
        self.slide.set(Some(Slide { at, has_edited }));
    }

    pub fn end_slide(self) {
        self.slide.set(None);
    }

    pub fn is_sliding(self) -> bool {
        self.slide.read().is_some()
    }

    /// Draws the curve of the queue on which a setting of `owner` is likeliest to show. A lesson
    /// chooses its own.
    pub fn show_curve_for(self, owner: &Id) {
        let document = self.document.get_untracked();
        if document.attempt().is_some() {
            return;
        }
        let queues = || document.connections.iter();
        let own = (queues().find(|it| it.id == *owner))
            .or_else(|| queues().find(|it| it.destination == *owner && it.source != *owner));
        let queue = (own.map(|it| it.id.clone())).or_else(|| untrack(|| self.watched_queue()));
        if *self.curve.read_untracked() != queue {
            self.curve.set(queue);
        }
    }

    /// The queue of `curve`, or else the first that has filled, or else the last of the flow.
    pub fn watched_queue(self) -> Option<Id> {
        let document = self.document.get();
        let chosen = (self.curve.get()).filter(|id| document.connection(id).is_some());
        let filled = || {
            let first = self.figures.get_untracked()?.fills.first()?.connection;
            document.connections.get(first)
        };
        chosen.or_else(|| Some(filled().or(document.connections.last())?.id.clone()))
    }
}
