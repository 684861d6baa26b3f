//! The status of a processor, a port or a funnel: what it is doing, and why.

use std::cmp::Reverse;

use headroom_engine::protocol::{Activity, ComponentDetail, Detail};
use headroom_flow::{Id, Time, problems};
use leptos::prelude::*;

use super::{
    actions::{incident_name, under_way},
    figures::{self, Fact, count, detail_of, facts, node_name, rate, section, span},
    flow_control,
};
use crate::{
    app::{app, lang},
    diagnosis::notes_on,
    t,
    ui::{Meter, Note, Reveal, Source, Tone, live, words},
};

/// How many readings decide the activity that is shown during playback.
const READINGS: usize = 7;

fn detail(id: &Id) -> Option<ComponentDetail> {
    match detail_of(id)? {
        Detail::Component(detail) => Some(*detail),
        _ => None,
    }
}

fn activity_name(activity: Activity) -> String {
    t!(&format!("activity-{}", activity.code()))
}

pub(super) fn status(id: Id) -> AnyView {
    let read = |title, read: fn(ComponentDetail) -> Vec<Fact>| {
        let id = id.clone();
        facts(title, move || detail(&id).map(read).unwrap_or_default())
    };
    let sections = vec![
        read("status-outside", |it| {
            it.status.outside.map(figures::outside).unwrap_or_default()
        }),
        read("status-bins", flow_control::bins),
        read("status-signals", flow_control::signals),
        read("status-order", flow_control::order),
        read("status-transactions", flow_control::transactions),
        read("status-recent", recent),
        read("status-nodes", nodes),
    ];
    let user = id.clone();
    let limits = super::limit::overview(move |limit| {
        let document = app().document.read();
        let processor = document
            .component(&user)
            .and_then(|it| it.processor.as_ref());
        processor.is_some_and(|it| it.limits.contains(&limit.id))
    });
    let shared = id.clone();
    let shares = move || detail(&shared).map_or(().into_any(), shares);
    view! {
        <div class="padded stack">{doing(id.clone())} {notes_on(id.clone())} {remarks(id)}</div>
        {section("status-shares", true.into(), shares.into())}
        {limits}
        {sections}
    }
    .into_any()
}

/// A busy processor changes its activity many times a second, so playback shows the commonest of late.
fn doing(id: Id) -> AnyView {
    type Reading = (Activity, Option<usize>);
    let readings = ArcStoredValue::new(Vec::<Reading>::new());
    let reading = Source::from(move || {
        let status = detail(&id)?.status;
        let mut readings = readings.write_value();
        readings.truncate(if app().playing.get() { READINGS - 1 } else { 0 });
        readings.insert(0, (status.activity, status.held_by));
        let times = |one: &Reading| readings.iter().filter(|it| *it == one).count();
        readings.iter().copied().min_by_key(|it| Reverse(times(it)))
    })
    .settled();
    let note = live(move || {
        let Some((activity, held_by)) = reading.get() else {
            return ().into_any();
        };
        let document = app().document.get_untracked();
        let holder = held_by.and_then(|at| document.connections.get(at));
        let tone = match activity {
            Activity::Working => Tone::Success,
            Activity::Held | Activity::DiskFull | Activity::Invalid => Tone::Error,
            Activity::WaitingForThread
            | Activity::WaitingForPool
            | Activity::WaitingForServer
            | Activity::WaitingForCore
            | Activity::Stopped
            | Activity::Penalized => Tone::Warning,
            _ => Tone::Info,
        };
        let holder = holder.map(|it| view! { <Reveal id=it.id.clone() /> });
        let (name, why) = (
            activity_name(activity),
            t!(&format!("why-{}", activity.code())),
        );
        view! {
            <Note tone>
                <strong>{name}</strong>
                <p>{why} " " {holder}</p>
            </Note>
        }
        .into_any()
    });
    view! { <div class="doing">{note}</div> }.into_any()
}

/// Why it is invalid, the incidents under way, and whether its figures rest on guesses.
pub(super) fn remarks(id: Id) -> AnyView {
    let subject = id.clone();
    let standing = Source::from(move || {
        let (document, index) = (app().configured.get(), app().index.get());
        let Some(&at) = index.components.get(&subject) else {
            return Vec::new();
        };
        let problem = |it| (Tone::Error, words::problem(lang(), it));
        let mut remarks: Vec<_> = problems(&document, &index, at)
            .iter()
            .map(problem)
            .collect();
        if !document.assumed_figures(&index, at).is_empty() {
            remarks.push((Tone::Info, t!("status-assumed")));
        }
        remarks
    })
    .settled();
    let remarks = Source::from(move || {
        let incident = |it| {
            (
                Tone::Warning,
                t!("status-incident", name = incident_name(it)),
            )
        };
        let incidents = under_way(&id).into_iter().map(incident);
        incidents.chain(standing.get()).collect::<Vec<_>>()
    })
    .settled();
    let note = |(tone, words): (Tone, String)| view! { <Note tone>{words}</Note> };
    live(move || {
        remarks
            .get()
            .into_iter()
            .map(note)
            .collect::<Vec<_>>()
            .into_any()
    })
}

fn shares(detail: ComponentDetail) -> AnyView {
    let now = app().figures.get().map_or(Time::ZERO, |frame| frame.now);
    let bar = |(activity, share): (Activity, f32)| {
        let percent = f64::from(share) * 100.0;
        let (name, figure) = (activity_name(activity), lang().percent(percent.round()));
        (percent >= 0.5).then(|| view! { <Meter name figure percent /> })
    };
    let bars: Vec<_> = Activity::ALL
        .into_iter()
        .zip(detail.shares)
        .filter_map(bar)
        .collect();
    let covered = Some(now.since(detail.since)).filter(|&it| it > 0);
    let since = covered.map(|it| t!("status-shares-since", span = span(it)));
    view! {
        {bars}
        <p class="help">{since}</p>
    }
    .into_any()
}

fn recent(detail: ComponentDetail) -> Vec<Fact> {
    let work = detail.status.recent;
    let handled = if work.input.count > 0 {
        work.input
    } else {
        work.output
    };
    let mut facts = vec![rate("fact-rate", handled.count)];
    facts.extend(figures::work(work));
    let timed_out = detail.status.recent_waits.timed_out;
    facts.extend((timed_out > 0).then(|| count("fact-timed-out", timed_out)));
    facts.push(count("fact-threads", detail.status.active_threads.into()));
    facts
}

fn nodes(detail: ComponentDetail) -> Vec<Fact> {
    let nodes = detail.nodes.iter().enumerate();
    nodes
        .map(|(at, node)| (node_name(at), activity_name(node.activity)))
        .collect()
}
