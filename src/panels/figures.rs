//! The small pieces that the status tabs are made of.

use std::time::Duration;

use headroom_engine::protocol::{Amount, Detail, OutsideStatus, SECOND, Work};
use headroom_flow::{Id, Index};
use headroom_scene::Theme;
use leptos::prelude::*;

use crate::{
    app::{app, lang, text},
    t,
    ui::{Facts, Flag, Live, Meter, Section, Source, live, when},
};

pub(super) type Fact = (String, String);

/// The figures of the selection, once a frame has brought those of `id`.
pub(super) fn detail_of(id: &Id) -> Option<Detail> {
    let (frame, index) = (app().figures.get()?, app().index.get());
    let Index {
        components,
        connections,
        groups,
        limits,
        ..
    } = &*index;
    let (list, at) = match frame.detail.as_ref()? {
        Detail::Component(it) => (components, it.index),
        Detail::Connection(it) => (connections, it.index),
        Detail::Limit(it) => (limits, it.index),
        Detail::Group(it) => (groups, it.index),
    };
    frame.detail.clone().filter(|_| list.get(id) == Some(&at))
}

pub(super) fn fact(name: &str, value: String) -> Fact {
    (t!(name), value)
}

pub(super) fn count(name: &str, count: u64) -> Fact {
    fact(name, lang().count(count))
}

pub(super) fn amount(name: &str, amount: Amount) -> Fact {
    fact(name, lang().pair(amount.count, amount.bytes))
}

pub(super) fn span(nanos: u64) -> String {
    lang().duration(Duration::from_nanos(nanos))
}

/// The rate that a five-minute count stands for. Early in a run there are not yet five minutes.
pub(super) fn rate(name: &str, count: u64) -> Fact {
    let now = app().figures.get().map_or(0, |frame| frame.now.nanos());
    let seconds = now.clamp(SECOND, 300 * SECOND) as f64 / 1e9;
    fact(name, lang().rate(count as f64 / seconds))
}

/// The four rows of a box on the canvas.
pub(super) fn work(work: Work) -> Vec<Fact> {
    let time = Duration::from_nanos(work.task_nanos);
    vec![
        amount("fact-in", work.input),
        fact(
            "fact-read-write",
            lang().read_write(work.bytes_read, work.bytes_written),
        ),
        amount("fact-out", work.output),
        fact("fact-tasks-time", lang().tasks_time(work.tasks, time)),
    ]
}

pub(super) fn outside(outside: OutsideStatus) -> Vec<Fact> {
    let mut facts = vec![
        count("fact-arrived", outside.arrived),
        count("fact-waiting", outside.waiting),
        count("fact-lost", outside.lost - outside.refused),
    ];
    facts.extend((outside.refused > 0).then(|| count("fact-refused", outside.refused)));
    facts
}

/// A bar in the colours of back pressure.
pub(super) fn level(name: String, figure: String, percent: u8) -> AnyView {
    let theme = if app().dark.get() {
        &Theme::DARK
    } else {
        &Theme::LIGHT
    };
    let colour = theme.bar(percent).to_string();
    view! { <Meter name figure percent=f64::from(percent) colour /> }.into_any()
}

/// A section of facts. It is left out while there are none.
pub(super) fn facts(title: &'static str, facts: impl Into<Source<Vec<Fact>>>) -> AnyView {
    fn erased(title: &'static str, facts: Source<Vec<Fact>>) -> AnyView {
        let facts = facts.settled();
        let any = facts.clone();
        let body = move || view! { <Facts facts=facts.clone() /> }.into_any();
        section(title, (move || !any.get().is_empty()).into(), body.into())
    }
    erased(title, facts.into())
}

/// A section whose body is built again as its figures change.
pub(super) fn section(title: &'static str, shown: Flag, body: Live) -> AnyView {
    when(shown, move || {
        let body = body.clone();
        view! { <Section title=text(title)>{live(body.clone())}</Section> }.into_any()
    })
}

pub(super) fn is_cluster() -> bool {
    app().document.read().cluster.nodes.len() > 1
}

pub(super) fn node_name(at: usize) -> String {
    t!("status-node", number = at + 1)
}
