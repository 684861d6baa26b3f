//! Undo and redo, as a stack of documents that share their unchanged parts.

use std::sync::Arc;

use crate::Document;

const MAX_STEPS: usize = 200;

#[derive(Clone, Debug)]
pub struct UndoStack {
    past: Vec<Arc<Document>>,
    present: Arc<Document>,
    future: Vec<Arc<Document>>,
    /// The document from before the drag that is under way.
    before_drag: Option<Arc<Document>>,
}

impl UndoStack {
    pub fn new(document: Arc<Document>) -> Self {
        Self {
            past: Vec::new(),
            present: document,
            future: Vec::new(),
            before_drag: None,
        }
    }

    pub fn present(&self) -> &Arc<Document> {
        &self.present
    }

    /// Makes a document the present one. That is one step, unless it changes nothing or a drag is under way.
    pub fn record(&mut self, document: Arc<Document>) {
        let before = std::mem::replace(&mut self.present, document);
        if self.before_drag.is_none() {
            self.push(before);
        }
    }

    /// The same as a part of the last step, as when a key repeats.
    pub fn amend(&mut self, document: Arc<Document>) {
        self.present = document;
    }

    /// Everything recorded from here to [`Self::end_drag`] is one step.
    pub fn begin_drag(&mut self) {
        self.end_drag();
        self.before_drag = Some(self.present.clone());
    }

    pub fn end_drag(&mut self) {
        if let Some(before) = self.before_drag.take() {
            self.push(before);
        }
    }

    /// Goes back to where the drag began, and leaves no step.
    pub fn cancel_drag(&mut self) {
        if let Some(before) = self.before_drag.take() {
            self.present = before;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Says whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        self.end_drag();
        step(&mut self.past, &mut self.present, &mut self.future)
    }

    pub fn redo(&mut self) -> bool {
        self.end_drag();
        step(&mut self.future, &mut self.present, &mut self.past)
    }

    fn push(&mut self, before: Arc<Document>) {
        if before == self.present {
            return;
        }
        if self.past.len() == MAX_STEPS {
            self.past.remove(0);
        }
        self.past.push(before);
        self.future.clear();
    }
}

fn step(
    from: &mut Vec<Arc<Document>>,
    present: &mut Arc<Document>,
    to: &mut Vec<Arc<Document>>,
) -> bool {
    let Some(document) = from.pop() else {
        return false;
    };
    to.push(std::mem::replace(present, document));
    true
}
