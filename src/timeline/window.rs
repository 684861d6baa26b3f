//! Which stretch of the run the timeline and the charts show.

use std::time::Duration;

use headroom_engine::protocol::{END, SECOND};
use headroom_flow::Time;
use leptos::prelude::*;

use crate::{
    app::{app, lang},
    t,
    ui::MenuItem,
};

/// How much of the run a first visit, and a queue's curve at first, show.
pub const SHORTEST_CURVE: Time = Time::from_secs(20 * 60);

const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// A length, the distance between its labels, and what an arrow key moves by.
type Scale = (u64, u64, u64);

const SCALES: [Scale; 14] = [
    (MINUTE, 10 * SECOND, SECOND),
    (10 * MINUTE, 2 * MINUTE, 5 * SECOND),
    (20 * MINUTE, 5 * MINUTE, 10 * SECOND),
    (30 * MINUTE, 5 * MINUTE, 15 * SECOND),
    (HOUR, 10 * MINUTE, 30 * SECOND),
    (2 * HOUR, 30 * MINUTE, MINUTE),
    (4 * HOUR, HOUR, 2 * MINUTE),
    (12 * HOUR, 2 * HOUR, 5 * MINUTE),
    (DAY, 4 * HOUR, 10 * MINUTE),
    (2 * DAY, 12 * HOUR, 30 * MINUTE),
    (7 * DAY, DAY, HOUR),
    (30 * DAY, 5 * DAY, 6 * HOUR),
    (360 * DAY, 60 * DAY, DAY),
    (END.nanos(), 730 * DAY, 30 * DAY),
];

/// The lengths that the menu offers.
const ZOOMS: [u64; 5] = [MINUTE, 10 * MINUTE, HOUR, DAY, 7 * DAY];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub from: Time,
    pub length: u64,
    pub(super) tick: u64,
    pub(super) step: u64,
}

impl Window {
    /// The shortest from time 0 that is at least so long.
    fn holding(length: u64) -> Self {
        let fitting = SCALES.iter().find(|scale| scale.0 >= length);
        let (length, tick, step) = *fitting.unwrap_or(&SCALES[SCALES.len() - 1]);
        Self {
            from: Time::ZERO,
            length,
            tick,
            step,
        }
    }

    pub fn to(self) -> Time {
        self.from + self.length
    }

    pub(super) fn contains(self, time: Time) -> bool {
        (self.from..=self.to()).contains(&time)
    }

    /// From 0 at its start to 1 at its end.
    pub(super) fn share(self, time: Time) -> f64 {
        (time.since(self.from) as f64 / self.length as f64).min(1.0)
    }

    /// The same as a CSS length.
    pub(super) fn place(self, time: Time) -> String {
        format!("{:.2}%", 100.0 * self.share(time))
    }

    /// The moment at a share of its length, rounded to about what a pointer can tell apart.
    pub(super) fn at(self, share: f64) -> Time {
        let grain = (self.step / 5).max(SECOND);
        let time = self.from + (share.clamp(0.0, 1.0) * self.length as f64) as u64;
        (time + grain / 2).floor(grain)
    }
}

#[derive(Clone)]
struct State {
    /// The chosen length. Without one the whole run is shown.
    zoom: ArcRwSignal<Option<u64>>,
    held: ArcRwSignal<bool>,
    /// With the count of opened documents that it is for.
    window: ArcMemo<(u32, Window)>,
}

thread_local! {
    static STATE: State = {
        let (zoom, held) = (ArcRwSignal::new(None), ArcRwSignal::new(false));
        let (chosen, still) = (zoom.clone(), held.clone());
        let window = ArcMemo::new(move |last: Option<&(u32, Window)>| {
            let opened = app().opened.get();
            let last = last.filter(|it| it.0 == opened).map(|it| it.1);
            (opened, match (last, still.get(), chosen.get()) {
                (Some(last), true, _) => last,
                (_, _, Some(length)) => around_playhead(length, last),
                (_, _, None) => whole_run(last),
            })
        });
        State { zoom, held, window }
    };
}

pub fn window() -> Window {
    STATE.with(State::clone).window.get().1
}

/// Keeps the scale from changing under the pointer.
pub(super) fn hold(held: bool) {
    STATE.with(State::clone).held.set(held);
}

fn whole_run(last: Option<Window>) -> Window {
    let app = app();
    let frame = app.figures.get();
    let played = frame
        .as_ref()
        .map_or(Time::ZERO, |it| it.furthest.max(it.ghost_until));
    let scripted = app.document.read().script.last().map(|it| it.time());
    let reach = (app.time.get().max(played))
        .max(scripted.unwrap_or_default())
        .nanos();
    if app.intro.get() && reach <= SHORTEST_CURVE.nanos() + MINUTE {
        return Window::holding(SHORTEST_CURVE.nanos());
    }
    // There is no frame while the engine takes in a change of structure.
    let kept = last.filter(|_| frame.is_none());
    let least = kept.map_or(0, |it| it.length).max(10 * MINUTE);
    Window::holding(reach.saturating_add(reach / 20).max(least))
}

fn around_playhead(length: u64, last: Option<Window>) -> Window {
    let (time, window) = (app().time.get(), Window::holding(length));
    let from = (time - length / 3).floor(window.tick);
    let inside = |it: &Window| (time > it.from || it.from == Time::ZERO) && time < it.to();
    last.filter(|it| it.length == length && inside(it))
        .unwrap_or(Window { from, ..window })
}

pub(super) fn zoom_items() -> Vec<MenuItem> {
    let zoom = STATE.with(State::clone).zoom;
    let item = |label, length: Option<u64>| {
        let (chosen, zoom) = (zoom.get_untracked() == length, zoom.clone());
        MenuItem::new(label, move || zoom.set(length)).checked(chosen)
    };
    let mut items = vec![item(t!("timeline-zoom-whole"), None).starts_group(true)];
    for length in ZOOMS {
        let span = lang().duration(Duration::from_nanos(length));
        items.push(item(t!("timeline-zoom", span = span), Some(length)));
    }
    items
}
