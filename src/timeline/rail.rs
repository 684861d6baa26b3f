//! The slider that moves the playhead, with what has been played and where queues filled.

use headroom_engine::protocol::{END, Fill};
use headroom_flow::{Action, Time};
use leptos::{html, prelude::*};
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::{Window, entries_within, fills, known_until, window, words};
use crate::{
    app::{app, lang, text},
    ui::{Source, Text, live},
};

/// A press this many pixels from a fill lands on it.
const SNAP: f64 = 5.0;
/// The width of a letter of the scale, in pixels at the usual type size.
const LETTER: f64 = 6.5;
/// The most incidents drawn as stretches.
const MOST_STRETCHES: usize = 100;

pub(super) fn rail(width: RwSignal<f64>) -> AnyView {
    let app = app();
    let element = NodeRef::<html::Div>::new();
    // While the playhead is dragged: whether it was playing before.
    let dragging = RwSignal::new(None::<bool>);
    let hovered = RwSignal::new(None::<Time>);

    let on_move = move |event: PointerEvent| {
        let Some(rail) = element.get_untracked() else {
            return;
        };
        let time = untrack(|| moment_under(&rail, &event));
        hovered.set(Some(time));
        if dragging.get_untracked().is_some() && time != app.time.get_untracked() {
            app.seek(time);
        }
    };
    let on_down = move |event: PointerEvent| {
        if let Some(rail) = element.get_untracked().filter(|_| event.button() == 0) {
            rail.set_pointer_capture(event.pointer_id()).ok();
            untrack(window);
            window::hold(true);
            dragging.set(Some(app.playing.get_untracked()));
            app.pause();
            on_move(event);
        }
    };
    let on_release = move |_: PointerEvent| {
        if let Some(was_playing) = dragging.get_untracked() {
            dragging.set(None);
            hovered.set(None);
            window::hold(false);
            if was_playing {
                app.play();
            }
        }
    };

    let seconds =
        |time: fn() -> Time| Text::from(move || time().whole_secs().to_string()).settled();
    let playhead = Text::from(move || window().place(app.time.get())).settled();
    let played = Text::from(move || {
        let furthest = app
            .frame
            .read()
            .as_ref()
            .map_or(Time::ZERO, |it| it.furthest);
        window().place(furthest)
    });
    let ghost = Text::from(move || {
        window().place(
            app.frame
                .read()
                .as_ref()
                .map_or(Time::ZERO, |it| it.ghost_until),
        )
    });
    let tip = move || match hovered.get() {
        Some(time) => tip(time),
        None => ().into_any(),
    };
    view! {
        <div
            class="timeline-rail"
            role="slider"
            tabindex="0"
            aria-label=text("timeline-title")
            aria-valuemin=seconds(|| window().from)
            aria-valuemax=seconds(|| window().to())
            aria-valuenow=seconds(|| crate::app::app().time.get())
            aria-valuetext=Text::from(move || words::clock(app.time.get())).settled()
            node_ref=element
            on:pointerdown=on_down
            on:pointermove=on_move
            on:lostpointercapture=on_release
            on:pointerleave=move |_| hovered.set(None)
            on:keydown=on_key
        >
            {bar("timeline-ghost", ghost.settled())}
            {bar("timeline-played", played.settled())}
            {bar("timeline-past", playhead.clone())}
            {live(stretches)}
            {fill_marks()}
            {live(move || labels(width.get()))}
            <span class="timeline-thumb" style:left=move || playhead.get()></span>
            {live(tip)}
        </div>
    }
    .into_any()
}

fn bar(class: &'static str, width: Text) -> AnyView {
    view! { <span class=class style:width=move || width.get()></span> }.into_any()
}

/// Something drawn at a moment.
fn placed(class: &'static str, left: String, width: Option<String>, words: String) -> AnyView {
    view! { <span class=class style:left=left style:width=width>{words}</span> }.into_any()
}

fn moment_under(rail: &Element, event: &PointerEvent) -> Time {
    let (window, place) = (window(), rail.get_bounding_client_rect());
    let share = (f64::from(event.client_x()) - place.left()) / place.width();
    let distance = |fill: &Fill| ((window.share(fill.time) - share).abs() * place.width()) as u32;
    let shown = fills().into_iter().filter(|it| window.contains(it.time));
    match shown.min_by_key(distance) {
        Some(fill) if f64::from(distance(&fill)) < SNAP => fill.time,
        _ => window.at(share),
    }
}

fn tip(time: Time) -> AnyView {
    let words = match fills().iter().find(|fill| fill.time == time) {
        Some(fill) => words::timed(time, &words::describe_fill(&app().document.get(), fill)),
        None => words::clock(time),
    };
    let place = window().place(time);
    // It slides from its left edge to its right, and so never leaves the track.
    let shift = format!("-{place}");
    view! { <span class="timeline-tip" style:left=place style:translate=shift>{words}</span> }
        .into_any()
}

fn on_key(event: KeyboardEvent) {
    let app = app();
    let (now, window) = untrack(|| (app.time.get(), window()));
    let to = match event.key().as_str() {
        "Home" => Some(Time::ZERO),
        "End" => app
            .frame
            .get_untracked()
            .map(|it| it.furthest.max(it.ghost_until)),
        "PageUp" => untrack(moments).into_iter().filter(|it| *it > now).min(),
        "PageDown" => untrack(moments).into_iter().filter(|it| *it < now).max(),
        _ => match nudged(&event, now, window) {
            Some(to) => Some(to),
            None => return,
        },
    };
    event.prevent_default();
    app.seek(to.unwrap_or(now));
}

/// Where an arrow key takes a moment: to the next step of the scale, or with Shift the next label.
pub(super) fn nudged(event: &KeyboardEvent, time: Time, window: Window) -> Option<Time> {
    let step = match event.shift_key() {
        true => window.tick,
        false => window.step,
    };
    match event.key().as_str() {
        _ if event.alt_key() || event.meta_key() => None,
        "ArrowRight" | "ArrowUp" => Some(time.next_multiple(step).min(END)),
        "ArrowLeft" | "ArrowDown" => Some((time - 1).floor(step)),
        _ => None,
    }
}

/// The start, and every marked moment.
fn moments() -> Vec<Time> {
    let document = app().document.get();
    let entries = &document.script[entries_within(&document, Time::ZERO, known_until())];
    let mut moments: Vec<_> = entries.iter().map(|it| it.time()).collect();
    moments.extend(fills().iter().map(|it| it.time).chain([Time::ZERO]));
    moments
}

/// How long each incident lasts.
fn stretches() -> AnyView {
    let (document, window, until) = (app().document.get(), window(), known_until());
    let entries = &document.script[entries_within(&document, Time::ZERO, window.to().min(until))];
    let stretch = |(at, entry): (usize, &headroom_flow::Entry)| {
        let Action::Incident { lasting, .. } = entry.action else {
            return None;
        };
        let start = entry.time();
        let mut later = entries[at..].iter();
        let recovery = later.find(|it| it.action == Action::Recover && it.target == entry.target);
        let end = start + lasting.map_or(u64::MAX, |it| it.nanos());
        let end = end.min(recovery.map_or(until, |it| it.time()));
        let width = window.share(end) - window.share(start);
        let width = (width > 0.0).then(|| format!("{:.2}%", 100.0 * width))?;
        let left = window.place(start);
        Some(placed(
            "timeline-incident",
            left,
            Some(width),
            String::new(),
        ))
    };
    let stretches = entries.iter().enumerate().filter_map(stretch);
    (stretches.take(MOST_STRETCHES).collect::<Vec<_>>()).into_any()
}

fn fill_marks() -> AnyView {
    let places = Source::from(|| {
        let (window, fills) = (window(), fills());
        let shown = fills.iter().filter(|it| window.contains(it.time));
        let mut places: Vec<_> = shown.map(|it| window.place(it.time)).collect();
        places.dedup();
        places
    })
    .settled();
    live(move || {
        let mark = |left| placed("timeline-fill", left, None, String::new());
        (places.get().into_iter().map(mark).collect::<Vec<_>>()).into_any()
    })
}

fn labels(width: f64) -> AnyView {
    let window = window();
    let count = window.length / window.tick;
    let moment = |at: u64| window.from + at * window.tick;
    let words = |at: u64| match (moment(at), window.from) {
        (Time::ZERO, _) => "0".into(),
        (time, Time::ZERO) => lang().duration(time.into()),
        (time, _) => words::clock(time),
    };
    // The labels at the ends stand to one side of their moment, and take half as much again.
    let letters = (0..=count).map(|at| words(at).chars().count()).max();
    let room = 1.5 * LETTER * letters.unwrap_or(0) as f64 * app().type_size();
    let every = (room * count as f64 / width.max(1.0)).ceil() as usize;
    let label = |at: u64| {
        let class = match at {
            0 => "timeline-label first",
            _ if at == count => "timeline-label last",
            _ => "timeline-label",
        };
        placed(class, window.place(moment(at)), None, words(at))
    };
    let labels: Vec<_> = (0..=count).step_by(every.max(1)).map(label).collect();
    labels.into_any()
}
