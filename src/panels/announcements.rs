//! Tells a screen reader when back pressure starts and ends.

use leptos::prelude::*;

use crate::{app::app, t, ui::words};

/// Speech is slower than playback.
const LEAST_GAP_MILLIS: f64 = 3_000.0;

pub fn announce_back_pressure() {
    let app = app();
    let (mut told, mut told_at) = (Vec::<usize>::new(), 0.0);
    Effect::new(move |_| {
        let Some(frame) = app.figures.get() else {
            return told.clear();
        };
        let now = js_sys::Date::now();
        if frame.full == told || app.playing.get_untracked() && now - told_at < LEAST_GAP_MILLIS {
            return;
        }
        let document = app.document.get_untracked();
        let sentence = |key, among: &[usize], without: &[usize]| {
            let mut changed = among.iter().filter(|it| without.binary_search(it).is_err());
            let first = document.connections.get(*changed.next()?)?;
            let name = untrack(|| words::name_of(&first.id));
            Some(untrack(|| t!(key, name = name, others = changed.count())))
        };
        let began = sentence("queue-began", &frame.full, &told);
        let ended = sentence("queue-ended", &told, &frame.full);
        app.announce(began.into_iter().chain(ended).collect::<Vec<_>>().join(" "));
        (told, told_at) = (frame.full.clone(), now);
    });
}
