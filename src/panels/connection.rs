//! The status of a connection: how full it is, on each node, and what is in it.

use headroom_engine::protocol::{ConnectionDetail, ConnectionStatus, Detail, Pressure};
use headroom_flow::{Id, fields::Field};
use headroom_scene::pressure_title;
use leptos::prelude::*;

use super::{
    figures::{
        Fact, amount, count, detail_of, fact, facts, is_cluster, level, node_name, rate, section,
        span,
    },
    forms::{THRESHOLDS, named},
};
use crate::{
    app::{app, lang, text},
    diagnosis::notes_on,
    t,
    ui::{Fields, Note, Reveal, Section, Source, Tone, live},
};

/// The percentage from which NiFi draws a bar in red.
const NEARLY_FULL: u8 = 86;

pub(super) fn detail(id: &Id) -> Option<ConnectionDetail> {
    match detail_of(id)? {
        Detail::Connection(detail) => Some(*detail),
        _ => None,
    }
}

pub(super) fn status(id: Id) -> AnyView {
    let read = |title, read: fn(ConnectionStatus) -> Vec<Fact>| {
        let id = id.clone();
        facts(title, move || {
            read(detail(&id).map(|it| it.status).unwrap_or_default())
        })
    };
    let sections = vec![
        read("status-inside", inside),
        read("status-recent", recent),
        read("status-whole-run", whole_run),
    ];
    let (whole, split, owner) = (id.clone(), id.clone(), id.clone());
    let charted = id.clone();
    let bars = live(move || bars(detail(&whole).map(|it| it.status).unwrap_or_default()));
    let nodes = move || {
        let nodes = detail(&split).map(|it| it.nodes).unwrap_or_default();
        nodes
            .iter()
            .enumerate()
            .map(node)
            .collect::<Vec<_>>()
            .into_any()
    };
    view! {
        <div class="padded stack">{ends(id.clone())} {pressure(id.clone())} {notes_on(id)} {bars}</div>
        <Section title=text("curve-title")>{crate::forecast::level_so_far(charted.clone())}</Section>
        {section("status-nodes", is_cluster.into(), nodes.into())}
        <Section title=text("form-back-pressure")>
            <Fields owner=owner.clone() pick=|field: &Field| named(field, THRESHOLDS) />
        </Section>
        {sections}
    }
    .into_any()
}

/// The way to follow a jam downstream, or up.
fn ends(id: Id) -> AnyView {
    live(move || {
        match app().document.get().connection(&id) {
        Some(it) => view! {
            <p class="ends"><Reveal id=it.source.clone() /> " → " <Reveal id=it.destination.clone() /></p>
        }
        .into_any(),
        None => ().into_any(),
    }
    })
}

fn pressure(id: Id) -> AnyView {
    let state = Source::from(move || {
        let (
            ConnectionDetail {
                status, pressure, ..
            },
            document,
        ) = (detail(&id)?, app().document.get());
        let with_room = |tone, key: &str| (tone, t!(key), t!(&format!("{key}-why")));
        let said = match (pressure, status.percent_count.max(status.percent_bytes)) {
            (Some(pressure), _) => when_full(pressure),
            (_, Some(NEARLY_FULL..)) => with_room(Tone::Warning, "queue-near"),
            (_, Some(_)) => with_room(Tone::Success, "queue-open"),
            (_, None) => with_room(Tone::Warning, "queue-unlimited"),
        };
        Some((said, document.connection(&id)?.source.clone()))
    })
    .settled();
    let note = live(move || {
        let Some(((tone, title, why), source)) = state.get() else {
            return ().into_any();
        };
        view! {
            <Note tone>
                <strong>{title}</strong>
                <p>{why} " " <Reveal id=source /></p>
            </Note>
        }
        .into_any()
    });
    view! { <div class="doing">{note}</div> }.into_any()
}

/// The tone, the title, and a sentence that the name of the source ends.
fn when_full(pressure: Pressure) -> (Tone, String, String) {
    let (tone, why) = match pressure {
        Pressure::Holds => (Tone::Error, t!("queue-full-why")),
        Pressure::OnSomeNodes(_) => (Tone::Error, t!("queue-full-nodes-why")),
        Pressure::OnOtherNodes(_) => (Tone::Warning, t!("queue-full-elsewhere-why")),
        Pressure::Bypassed => (Tone::Warning, t!("queue-full-bypassed-why")),
        Pressure::Loop => (Tone::Warning, t!("queue-full-loop-why")),
    };
    (tone, pressure_title(lang(), pressure), why)
}

fn bar(name: String, figure: String, percent: Option<u8>) -> AnyView {
    let share = percent.map_or_else(|| t!("queue-no-threshold"), |it| lang().percent(it.into()));
    level(name, format!("{figure} · {share}"), percent.unwrap_or(0))
}

fn bars(status: ConnectionStatus) -> AnyView {
    let queued = status.queued;
    view! {
        {bar(t!("queue-count"), lang().count(queued.count), status.percent_count)}
        {bar(t!("queue-size"), lang().size(queued.bytes), status.percent_bytes)}
        {is_cluster().then(|| view! { <p class="help">{t!("queue-fullest-node")}</p> })}
    }
    .into_any()
}

fn node((at, status): (usize, &ConnectionStatus)) -> AnyView {
    let figure = lang().pair(status.queued.count, status.queued.bytes);
    bar(
        node_name(at),
        figure,
        status.percent_count.max(status.percent_bytes),
    )
}

fn inside(status: ConnectionStatus) -> Vec<Fact> {
    let mut facts = vec![
        count("fact-in-flight", status.in_flight),
        count("fact-penalized", status.penalized),
        count("fact-swapped", status.swapped),
    ];
    facts.extend(is_cluster().then(|| count("fact-balancing", status.balancing)));
    facts
}

fn recent(status: ConnectionStatus) -> Vec<Fact> {
    let (input, output) = (status.recent.input, status.recent.output);
    vec![
        amount("fact-in", input),
        amount("fact-out", output),
        rate("fact-rate-in", input.count),
        rate("fact-rate-out", output.count),
    ]
}

fn whole_run(status: ConnectionStatus) -> Vec<Fact> {
    vec![
        amount(
            if is_cluster() {
                "fact-peak-node"
            } else {
                "fact-peak"
            },
            status.peak,
        ),
        fact("fact-time-full", span(status.pressured_nanos)),
        amount("fact-expired", status.expired),
        amount("fact-emptied", status.emptied),
    ]
}
