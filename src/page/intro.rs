//! A first visit: the first scenario as pipes, told line by line, with two sliders.

use headroom_flow::{
    Action, Id, Period, Time, ValueError,
    fields::{Field, Input, Name, Slider, Value},
};
use leptos::{prelude::*, task::spawn_local};

use crate::{
    app::{SCENARIOS, app, lang, text},
    canvas::{focus_on, stage},
    lesson::{self, COURSE},
    t,
    timeline::SHORTEST_CURVE,
    ui::{Button, Icon, Look, Setter, SliderBar, Source, Text, TextBox, focus_soon, words},
};

const SOURCE: &str = "read";
const WRITER: &str = "write";
/// The last is the first to fill.
const QUEUES: [&str; 2] = ["to-convert", "to-write"];
/// The least and the most of both sliders, in FlowFiles a second.
const RATES: [&str; 2] = ["5", "100"];
/// Before and after the first queue fills. Each line then stands for twelve seconds.
const SPEEDS: [f64; 2] = [50.0, 25.0];

/// What the story says, in the order in which it happens.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Line {
    KeepsUp,
    Grows,
    Full,
    ReachesSource,
}

const LINES: [(Line, &str); 4] = [
    (Line::KeepsUp, "intro-keeps-up"),
    (Line::Grows, "intro-grows"),
    (Line::Full, "intro-full"),
    (Line::ReachesSource, "intro-reaches-source"),
];

/// The first scenario must be open.
pub(super) fn begin() {
    let app = app();
    app.intro.set(true);
    app.pipes.set(true);
    app.curve.set(Some(QUEUES[1].into()));
}

fn leave() {
    let app = app();
    app.intro.set(false);
    app.chart.set(false);
    app.curve.set(None);
    app.speed.set(SCENARIOS[0].speed);
    focus_soon(".canvas-surface".into());
}

pub(super) fn edit_button() -> AnyView {
    let edit = || {
        leave();
        app().pipes.set(false);
    };
    view! { <Button look=Look::Quiet icon=Icon::EDIT label=text("intro-edit") on_press=edit /> }
        .into_any()
}

fn field(owner: &str, name: Name) -> Option<Field> {
    app().document.read().field(&owner.into(), &name.key())
}

fn arrives() -> f64 {
    (field(SOURCE, Name::ArrivalRate).and_then(|it| it.magnitude)).unwrap_or_default()
}

fn writes() -> f64 {
    let seconds = field(WRITER, Name::ServiceTime).and_then(|it| it.magnitude);
    seconds.map_or(0.0, |it| it.recip().round())
}

fn line() -> Line {
    match app().figures.get().map_or(0, |it| it.holding) {
        0 if arrives() <= writes() => Line::KeepsUp,
        0 => Line::Grows,
        1 => Line::Full,
        _ => Line::ReachesSource,
    }
}

pub(super) fn story() -> AnyView {
    let app = app();
    let queues = || Vec::from(QUEUES.map(Id::from));
    focus_on(queues());
    on_cleanup(move || {
        // A lesson that has just opened may already have its own.
        if *stage().subject.read_untracked() == queues() {
            focus_on(Vec::new());
        }
    });
    let now = Memo::new(|_| line());
    Effect::new(move || app.speed.set(SPEEDS[usize::from(now.get() >= Line::Full)]));
    Effect::new(move |before: Option<Time>| {
        let time = app.time.get();
        if time >= SHORTEST_CURVE && before.is_some_and(|it| it < SHORTEST_CURVE) {
            app.pause();
            app.seek(SHORTEST_CURVE);
        }
        time
    });
    // Once there, the way on stays. Sliders that prevent the jam also lead to it.
    let is_over = Memo::new(move |was: Option<&bool>| {
        was == Some(&true)
            || matches!(now.get(), Line::KeepsUp | Line::ReachesSource)
                && app.time.get() > Time::ZERO
            || app.time.get() >= SHORTEST_CURVE
    });

    // All are laid out, so that the flow keeps its size.
    let line = |(line, key): (Line, &'static str)| {
        let state = Text::from(move || if now.get() == line { "now" } else { "" }.to_owned());
        let lead = Text::from(move || t!(&format!("{key}-lead")));
        view! { <p data-line=state><strong>{lead}</strong> " " {text(key)}</p> }.into_any()
    };
    let course = || spawn_local(async { _ = lesson::open(COURSE[0]).await });
    let diagnose = move || {
        leave();
        app.show_diagnosis();
    };
    view! {
        <div class="story">
            <h2>{text("intro-title")}</h2>
            <div class="caption-lines">{Vec::from(LINES.map(line))}</div>
            <div class="story-end" class:reached=is_over>
                <Button look=Look::Primary label=text("intro-course") on_press=course />
                <Button look=Look::Quiet label=text("intro-diagnose") on_press=diagnose />
            </div>
        </div>
    }
    .into_any()
}

/// A rate holds from the start, so that the whole curve shows what it does.
fn set(owner: &str, name: Name, value: String) {
    let (app, field) = (app(), name.key());
    let change = (Id::from(owner), Action::Set { field, value });
    app.change_at(Period::ZERO, vec![change]).ok();
    if app.time.get_untracked() >= SHORTEST_CURVE {
        app.seek(Time::ZERO);
        app.play();
    }
}

pub(super) fn sliders() -> AnyView {
    let arrive = |rate: f64| set(SOURCE, Name::ArrivalRate, rate.to_string());
    let write = |rate: f64| {
        set(
            WRITER,
            Name::ServiceTime,
            Period::about(rate.recip()).to_string(),
        );
    };
    view! {
        <div class="deck-sliders">
            {rate("intro-arrives", arrives, arrive)}
            {rate("intro-writes", writes, write)}
        </div>
    }
    .into_any()
}

fn rate(key: &'static str, get: fn() -> f64, set: fn(f64)) -> AnyView {
    let model = field(SOURCE, Name::ArrivalRate);
    let Some(stops) = model.and_then(|it| Slider::new(&it, RATES[0], RATES[1])) else {
        return ().into_any();
    };
    let read = |text: &str| {
        let mut rate = 0_u64;
        rate.read(text).map(|()| rate as f64)
    };
    let check = move |text: &str| {
        let [least, most] = RATES.map(|it| read(it).unwrap_or_default());
        let error = match read(text) {
            Ok(rate) if rate < least => ValueError::TooSmall(least),
            Ok(rate) if rate > most => ValueError::TooLarge(most),
            other => other.err()?,
        };
        Some(words::value_error(lang(), error, Input::Count))
    };
    let on_set = Setter::from(move |text: String| _ = read(&text).map(set));
    let value = Text::from(move || get().to_string());
    let slider = Source::from(move || stops.clone());
    let all = slider.clone();
    let position = Source::from(move || all.get().nearest(get()));
    let beside = view! {
        <SliderBar label=text(key) slider position value=value.clone() on_set=on_set.clone() />
    }
    .into_any();
    view! { <TextBox label=text(key) aside=text("intro-unit") value check beside on_set /> }
        .into_any()
}
