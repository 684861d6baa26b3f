//! Where work is kept: the browser's storage, or else this page's memory. Only the user removes any.

use std::cell::RefCell;

use headroom_flow::Document;
use headroom_tab::{Work, autosave::Shelf};
use leptos::prelude::*;

use crate::{
    app::learning,
    host::{options, storage},
};

const PREFIX: &str = "headroom-work-";

/// Why work is only in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trouble {
    Refused,
    Full,
}

thread_local! {
    /// What storage would not take.
    static MEMORY: RefCell<Vec<Work>> = const { RefCell::new(Vec::new()) };
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

/// The shelf, as autosave sees it.
pub(super) struct Browser;

impl Shelf for Browser {
    fn get(&self, key: &str) -> Option<Work> {
        get(key)
    }

    fn all(&self) -> Vec<Work> {
        all()
    }

    fn put(&self, work: Work) {
        put(work);
    }

    fn new_key(&self) -> String {
        let chance = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
        format!("{PREFIX}{:x}{chance:08x}", self.now())
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn name(&self, document: &Document) -> String {
        learning::title_of(document).unwrap_or_else(|| document.root().name.clone())
    }
}

/// Tells whatever shows the shelf to look again.
pub(super) fn touch() {
    CHANGED.with(ArcTrigger::clone).notify();
}

/// An embed is never expected to save, so it has no trouble.
pub(super) fn trouble() -> Option<Trouble> {
    CHANGED.with(ArcTrigger::track);
    let stranded = !options().embed && MEMORY.with_borrow(|it| !it.is_empty());
    stranded.then(|| storage().map_or(Trouble::Refused, |_| Trouble::Full))
}

/// Whether closing the page would lose any work but that which is packed as `except`.
pub(super) fn would_lose(except: &str) -> bool {
    MEMORY.with_borrow(|memory| memory.iter().any(|work| work.packed != except))
}

pub(super) fn put(work: Work) {
    let stored = storage().is_some_and(|it| it.set_item(&work.key, &work.text()).is_ok());
    MEMORY.with_borrow_mut(|memory| {
        memory.retain(|it| it.key != work.key);
        memory.extend((!stored).then_some(work));
    });
    touch();
}

pub(super) fn get(key: &str) -> Option<Work> {
    let remembered = MEMORY.with_borrow(|memory| memory.iter().find(|it| it.key == key).cloned());
    remembered.or_else(|| Work::read(key, &storage()?.get_item(key).ok()??))
}

/// The room that this frees goes to work that did not fit.
pub(super) fn remove(key: &str) {
    storage().map(|storage| storage.remove_item(key));
    let waiting = MEMORY.take().into_iter();
    waiting.filter(|it| it.key != key).for_each(put);
    touch();
}

/// The latest first.
pub(super) fn all() -> Vec<Work> {
    CHANGED.with(ArcTrigger::track);
    let mut keys: Vec<_> = MEMORY.with_borrow(|it| it.iter().map(|it| it.key.clone()).collect());
    if let Some(storage) = storage() {
        let stored = (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?);
        let others: Vec<_> = stored
            .filter(|it| it.starts_with(PREFIX) && !keys.contains(it))
            .collect();
        keys.extend(others);
    }
    let mut all: Vec<Work> = Vec::new();
    for work in keys.iter().filter_map(|key| get(key)) {
        all.insert(all.partition_point(|it| it.changed > work.changed), work);
    }
    all
}
