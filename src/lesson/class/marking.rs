//! The class, which lasts as long as the page, and the workers that replay its runs.

use std::cell::{Cell, RefCell};

use futures::future::join_all;
use headroom_class::{Class, Replay};
use headroom_engine::{
    goals::Verdict,
    protocol::{Reply, Request},
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    host::{Failure, Worker},
    lesson::course::{self, COURSE},
    t,
    ui::words,
};

const MOST_WORKERS: usize = 8;
/// Events that a worker spends on one call.
const SLICE: u64 = 1_000_000;

thread_local! {
    static CLASS: ArcRwSignal<Class> = ArcRwSignal::default();
    static IS_MARKING: Cell<bool> = const { Cell::new(false) };
}

/// A view that reads it follows it.
pub fn class<T>(read: impl FnOnce(&Class) -> T) -> T {
    CLASS.with(|it| it.with(read))
}

pub fn change<T>(change: impl FnOnce(&mut Class) -> T) -> T {
    CLASS.with(|it| change(&mut it.write()))
}

pub fn clear() {
    change(|it| *it = Class::default());
}

/// Marks all that has come, and all that comes meanwhile.
pub fn mark() {
    if IS_MARKING.replace(true) {
        return;
    }
    spawn_local(async {
        while untrack(|| class(|it| it.unmarked() > 0)) {
            let replays = RefCell::new(replays().await);
            let cores = window().navigator().hardware_concurrency() as usize;
            let workers = cores.clamp(1, MOST_WORKERS).min(replays.borrow().len());
            join_all((0..workers).map(|_| work(&replays))).await;
        }
        IS_MARKING.set(false);
    });
}

/// First fetches the originals. Without one of them, work would be marked by rules of its own.
async fn replays() -> Vec<Replay> {
    let written = super::written_lesson();
    if let Some(own) = written.filter(|own| untrack(|| class(|it| !it.originals.own.contains(own))))
    {
        change(|it| it.add_own(&own));
    }
    let mut asked = Vec::new();
    while let Some(wanted) = untrack(|| class(|it| next_original(it, &asked))) {
        let original = match wanted {
            (name, Some(edition)) => course::edition(name, edition).await,
            (name, None) => crate::host::bundled("lessons", name).await.ok(),
        };
        change(|it| it.originals.course.extend(original));
        asked.push(wanted);
    }
    change(Class::replays)
}

/// A lesson of the course, in today's edition unless another is given.
type Wanted = (&'static str, Option<u32>);

fn next_original(class: &Class, asked: &[Wanted]) -> Option<Wanted> {
    let held = || (class.originals.course.iter()).filter_map(|it| it.lesson.as_deref());
    let claimed = class.claims().filter_map(|it| {
        let name = COURSE.iter().find(|name| **name == it.id)?;
        Some((*name, Some(it.edition)))
    });
    let mut all = COURSE.iter().map(|name| (*name, None)).chain(claimed);
    all.find(|wanted @ &(name, edition)| {
        let is_held = held().any(|it| it.id == name && edition.is_none_or(|own| own == it.edition));
        !is_held && !asked.contains(wanted)
    })
}

async fn work(replays: &RefCell<Vec<Replay>>) {
    let engine = Worker::engine();
    let next = || replays.borrow_mut().pop();
    while let Some(replay) = next() {
        let outcome = verdicts(&engine, &replay).await;
        let failed = |detail: &str| t!("class-replay-failed", detail = detail);
        let outcome = outcome.map_err(|it| words::failure(&it, &failed));
        change(|it| it.judge(&replay, outcome));
    }
}

async fn verdicts(engine: &Worker, replay: &Replay) -> Result<Vec<Verdict>, Failure> {
    engine
        .call(&Request::load(&replay.document).encode())
        .await?;
    loop {
        let reply = engine
            .call(&Request::Grade { budget: SLICE }.encode())
            .await?;
        match Reply::decode(&reply) {
            Reply::Grade(Some(verdicts)) => return Ok(verdicts),
            Reply::Grade(None) => {}
            _ => return Err(Failure::Stopped("the run was refused".into())),
        }
    }
}
