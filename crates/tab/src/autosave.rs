//! When the open flow is saved, and under which key.
//!
//! Tabs share one shelf. A tab writes over a piece of work only while that still holds what the tab
//! last saw there. Otherwise its own edits go under a new key, and what it only looked at is let go.

use std::sync::Arc;

use headroom_flow::{Document, Period, Time, link::Link};

use crate::Work;

/// How long after an edit it is saved.
const EDIT_DELAY_MILLIS: u64 = 200;
/// The same for a move of the playhead alone.
const PLAYHEAD_DELAY_MILLIS: u64 = 3_000;
/// A large flow waits at least this many times as long as it takes to save.
const REST: u64 = 5;

/// Where work is kept, and all else that autosave needs of the browser.
pub trait Shelf {
    fn get(&self, key: &str) -> Option<Work>;
    fn all(&self) -> Vec<Work>;
    fn put(&self, work: Work);
    fn new_key(&self) -> String;
    /// Milliseconds since the Unix epoch.
    fn now(&self) -> u64;
    /// What a flow is listed as.
    fn name(&self, document: &Document) -> String;
}

/// What is saved of a run, beside its playhead.
#[derive(Clone, PartialEq)]
pub struct Content {
    pub document: Arc<Document>,
    /// The earlier run that it is compared with.
    pub ghost: Option<Arc<Document>>,
}

impl Content {
    /// Quick enough to ask on every frame.
    fn is(&self, other: &Self) -> bool {
        let ghost = |it: &Self| it.ghost.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.document, &other.document) && ghost(self) == ghost(other)
    }

    fn pack(&self) -> String {
        let link = Link {
            ghost: self.ghost.as_deref().cloned(),
            ..Link::new((*self.document).clone(), Period::ZERO)
        };
        link.fragment()
    }
}

/// Where a flow was opened from.
pub enum Origin {
    /// It can be had again, as an example or a link can, so it is saved only once it is edited.
    Replaceable,
    File,
    Shelf(Work),
}

/// What this tab last wrote or read.
struct Saved {
    work: Work,
    content: Content,
    written_here: bool,
}

struct OpenFlow {
    /// Chosen before there is anything to save, so that the page can point its address there in time.
    key: String,
    /// The document as it was opened.
    first: Arc<Document>,
    replaceable: bool,
    content: Content,
    playhead: Time,
    saved: Option<Saved>,
}

impl OpenFlow {
    /// Beginning a lesson is not yet work.
    fn is_edited(&self) -> bool {
        self.content.document != self.first && *self.content.document != self.first.begun()
    }

    fn save(&mut self, shelf: &dyn Shelf) {
        if self.saved.is_none() && self.replaceable && !self.is_edited() {
            return;
        }
        let stored = shelf.get(&self.key);
        let seen = self.saved.as_ref().map(|it| &it.work.packed);
        let own = stored.as_ref().map(|it| &it.packed) == seen;
        let taken = stored.is_some() && !own;
        let unchanged = |it: &Saved| it.content.is(&self.content) || it.content == self.content;

        let (mut work, written_here) = match &mut self.saved {
            Some(saved) if unchanged(saved) => {
                saved.content = self.content.clone();
                // The user has removed it, or another tab has gone on from what this one only read.
                if !(own || taken && saved.written_here) {
                    return;
                }
                (saved.work.clone(), saved.written_here)
            }
            _ => self.new_work(shelf),
        };
        if taken && written_here {
            work.key = shelf.new_key();
        }
        work.playhead = self.playhead;
        self.key = work.key.clone();
        shelf.put(work.clone());
        self.saved = Some(Saved {
            work,
            content: self.content.clone(),
            written_here,
        });
    }

    /// Also says whether it is this tab's writing. A file that is opened twice is listed once.
    fn new_work(&self, shelf: &dyn Shelf) -> (Work, bool) {
        let packed = self.content.pack();
        if self.saved.is_none()
            && !self.is_edited()
            && let Some(twin) = shelf.all().into_iter().find(|it| it.packed == packed)
        {
            return (twin, false);
        }
        let work = Work {
            key: self.key.clone(),
            changed: shelf.now(),
            playhead: self.playhead,
            name: shelf.name(&self.content.document),
            packed,
        };
        (work, true)
    }
}

#[derive(Default)]
pub struct Autosave {
    flow: Option<OpenFlow>,
    /// When the next save is due.
    due: Option<u64>,
    /// How long the last one took.
    cost: u64,
}

impl Autosave {
    /// Saves the flow that was open, and goes on with another. Returns the work that the user has
    /// just left, if they edited it. A lesson takes its learner back to their attempt by itself.
    pub fn open(&mut self, content: Content, origin: Origin, shelf: &dyn Shelf) -> Option<Work> {
        self.save(shelf);
        let replaceable = matches!(origin, Origin::Replaceable);
        let saved = match origin {
            Origin::Shelf(work) => Some(Saved {
                work,
                content: content.clone(),
                written_here: false,
            }),
            _ => None,
        };
        let work = saved.as_ref().map(|it| &it.work);
        let last = self.flow.replace(OpenFlow {
            key: work.map_or_else(|| shelf.new_key(), |it| it.key.clone()),
            playhead: work.map_or(Time::ZERO, |it| it.playhead),
            first: content.document.clone(),
            replaceable,
            content,
            saved,
        })?;
        let worth_telling = last.is_edited() && last.content.document.attempt().is_none();
        Some(last.saved.filter(|_| worth_telling)?.work)
    }

    /// Takes in what the page now holds. Returns when to save it, if that is sooner than planned.
    pub fn observe(&mut self, content: Content, playhead: Time, now: u64) -> Option<u64> {
        let flow = self.flow.as_mut()?;
        let changed = !content.is(&flow.content);
        (flow.content, flow.playhead) = (content, playhead);
        let delay = match &flow.saved {
            Some(_) if !changed => PLAYHEAD_DELAY_MILLIS,
            None if !changed && flow.replaceable => return None,
            // At once, so that the address has stopped naming a link before any reload can begin.
            None if flow.replaceable => 0,
            _ => EDIT_DELAY_MILLIS,
        };
        let due = now + delay.max(REST * self.cost);
        let sooner = self.due.is_none_or(|planned| due < planned);
        sooner.then(|| *self.due.insert(due))
    }

    /// When the next save is planned for.
    pub fn due(&self) -> Option<u64> {
        self.due
    }

    pub fn save(&mut self, shelf: &dyn Shelf) {
        let began = shelf.now();
        self.flow.iter_mut().for_each(|flow| flow.save(shelf));
        (self.due, self.cost) = (None, shelf.now().saturating_sub(began));
    }

    /// Another tab has written under a key. If that was over this tab's edits, they are kept beside it.
    pub fn notice_write(&mut self, key: &str, shelf: &dyn Shelf) {
        let own = self.work().filter(|it| it.key == key);
        if own.is_some_and(|own| shelf.get(key).is_some_and(|it| it.packed != own.packed)) {
            self.save(shelf);
        }
    }

    /// Where the open flow is saved, or will be.
    pub fn key(&self) -> Option<&str> {
        Some(&self.flow.as_ref()?.key)
    }

    /// The open flow as it was last saved.
    pub fn work(&self) -> Option<&Work> {
        Some(&self.flow.as_ref()?.saved.as_ref()?.work)
    }

    /// The document that was last observed.
    pub fn document(&self) -> Option<&Document> {
        Some(&self.flow.as_ref()?.content.document)
    }
}
