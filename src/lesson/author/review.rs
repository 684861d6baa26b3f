//! What an author should mend before a lesson goes out: its flaws, and what trying it shows.

use std::{cell::RefCell, sync::Arc};

use gloo_timers::future::TimeoutFuture;
use headroom_engine::{
    goals::Tried,
    protocol::{Reply, Request},
};
use headroom_flow::{
    Document,
    lesson::{Flaw, Trial},
};
use leptos::{prelude::*, task::spawn_local};

use crate::{app::lang, host::Worker, t, ui::Source};

/// A trial waits this many milliseconds for the next edit.
const PAUSE: u32 = 400;
/// Events between two looks at whether the trial is still wanted.
const SLICE: u64 = 300_000;

thread_local! {
    /// The last trial, so that editing only the wording, or opening Share, does not repeat it.
    static LAST: RefCell<Option<(Vec<Trial>, Tried)>> = const { RefCell::new(None) };
}

/// Follows a lesson for as long as the view that made it lives.
#[derive(Clone)]
pub struct Review {
    master: Source<Arc<Document>>,
    /// There is none while the trial is under way.
    pub tried: RwSignal<Option<Tried>>,
}

impl Review {
    pub fn of(master: Source<Arc<Document>>) -> Self {
        let (tried, turn, followed) = (RwSignal::new(None), StoredValue::new(0), master.clone());
        Effect::new(move || {
            let (master, own) = (followed.get(), turn.get_value() + 1);
            turn.set_value(own);
            spawn_local(async move {
                let is_wanted = || turn.try_get_value() == Some(own);
                TimeoutFuture::new(PAUSE).await;
                if is_wanted() {
                    let outcome = try_out(master.trials(), tried, &is_wanted).await;
                    is_wanted().then(|| tried.set(outcome));
                }
            });
        });
        Self { master, tried }
    }

    /// The trial of an unfinished lesson says nothing, and is left out.
    pub fn warnings(&self) -> Vec<String> {
        let master = self.master.get();
        let lesson = master.lesson.clone().unwrap_or_default();
        let flaws = lesson.flaws(&master);
        let is_runnable = flaws.iter().all(|it| it.1 == Flaw::Outdated);
        let flaws = flaws.into_iter().map(|(at, flaw)| {
            let flaw = t!(&format!("flaw-{}", flaw.code()));
            match at {
                Some(at) => t!("author-flaw", number = at + 1, flaw = flaw),
                None => t!("author-flaw-whole", flaw = flaw),
            }
        });
        let tried = self.tried.get().filter(|_| is_runnable);
        let defects = tried
            .into_iter()
            .flat_map(|it| it.warnings(lang(), &lesson));
        flaws.chain(defects).collect()
    }
}

async fn try_out(
    trials: Vec<Trial>,
    shown: RwSignal<Option<Tried>>,
    is_wanted: &dyn Fn() -> bool,
) -> Option<Tried> {
    if trials.is_empty() {
        return Some(Tried::default());
    }
    let last = LAST.with_borrow(|it| Some(it.as_ref().filter(|it| it.0 == trials)?.1.clone()));
    if last.is_some() {
        return last;
    }
    shown.set(None);
    let engine = Worker::engine();
    let ask = async |request: Request| {
        let reply = engine.call(&request.encode()).await.ok()?;
        is_wanted().then(|| Reply::decode(&reply))
    };
    let replay = async |document: &Document| {
        ask(Request::load(document)).await?;
        loop {
            match ask(Request::Grade { budget: SLICE }).await? {
                Reply::Grade(None) => {}
                Reply::Grade(verdicts) => return verdicts,
                _ => return None,
            }
        }
    };
    let tried = Tried::of(&trials, replay).await?;
    LAST.set(Some((trials, tried.clone())));
    Some(tried)
}
