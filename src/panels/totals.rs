//! The status of a group, and of the whole flow.

use std::time::Duration;

use headroom_engine::protocol::{Amount, Detail, Frame, GroupFrame, HeapStatus};
use headroom_flow::Id;
use leptos::prelude::*;

use super::{
    actions,
    figures::{
        self, Fact, amount, count, detail_of, fact, facts, is_cluster, level, node_name, section,
    },
};
use crate::{
    app::{app, lang},
    files::assumed_note,
    t,
    ui::{Meter, Note, Tone},
};

pub(super) fn of_group(id: Id) -> AnyView {
    let read = |title, read: fn(GroupFrame) -> Vec<Fact>| {
        let id = id.clone();
        facts(title, move || match detail_of(&id) {
            Some(Detail::Group(group)) => read(group),
            _ => read(GroupFrame::default()),
        })
    };
    view! {
        <div class="padded">{actions::of_many(std::slice::from_ref(&id))}</div>
        {read("status-now", now)}
        {read("status-recent", |group| figures::work(group.recent))}
    }
    .into_any()
}

pub(super) fn of_flow(root: Id) -> AnyView {
    let read = |title, read: fn(&Frame) -> Vec<Fact>| {
        facts(title, move || {
            read(&app().figures.get().unwrap_or_default())
        })
    };
    view! {
        <div class="padded stack">{actions::of_many(&[root])} {assumed_note()}</div>
        {read("status-now", |frame| now(frame.whole))}
        {read("status-origins", |frame| account(frame.totals.origins()))}
        {read("status-fates", |frame| account(frame.totals.fates()))}
        {read("status-outside", outside)}
        {read("status-latency", latency)}
        {super::limit::overview(|_| true)}
        {section("status-machines", true.into(), machines.into())}
    }
    .into_any()
}

fn now(group: GroupFrame) -> Vec<Fact> {
    let mut facts = vec![
        amount("fact-queued", group.queued),
        count("fact-full", group.full.into()),
        count("fact-held", group.held.into()),
        count("fact-running", (group.running + group.transmitting).into()),
    ];
    let idle = [
        ("fact-stopped", group.stopped + group.not_transmitting),
        ("fact-invalid", group.invalid),
        ("fact-disabled", group.disabled),
    ];
    let idle = idle.into_iter().filter(|(_, number)| *number > 0);
    facts.extend(idle.map(|(name, number)| count(name, number.into())));
    facts
}

/// The lines, and their sum if there are several.
fn account(lines: Vec<(&str, Amount)>) -> Vec<Fact> {
    let sum = lines
        .iter()
        .fold(Amount::default(), |sum, line| sum + line.1);
    let sum = (lines.len() > 1).then_some(("sum", sum));
    let line = |(code, figure)| amount(&format!("fact-{code}"), figure);
    lines.into_iter().chain(sum).map(line).collect()
}

fn outside(frame: &Frame) -> Vec<Fact> {
    let outside = Some(frame.totals.outside).filter(|it| it.arrived > 0);
    outside.map(figures::outside).unwrap_or_default()
}

fn latency(frame: &Frame) -> Vec<Fact> {
    let time = |name, seconds| {
        let time = Duration::try_from_secs_f64(seconds).ok();
        let time = time.filter(|_| frame.totals.delivered.count > 0);
        fact(name, time.map_or("—".into(), |it| lang().duration(it)))
    };
    let latency = frame.totals.latency;
    vec![
        time("fact-median", latency.median),
        time("fact-mean", latency.mean),
        time("fact-p95", latency.p95),
        time("fact-longest", latency.max),
    ]
}

/// The threads, the content disk and the heap of each node.
fn machines() -> AnyView {
    let (frame, document) = (
        app().figures.get().unwrap_or_default(),
        app().configured.get(),
    );
    let mut bars = Vec::new();
    for (at, (status, node)) in frame.nodes.iter().zip(&document.cluster.nodes).enumerate() {
        let name = |what: String| match is_cluster() {
            true => format!("{} · {what}", node_name(at)),
            false => what,
        };
        let figure = t!(
            "status-threads-used",
            used = status.active_threads,
            all = node.threads,
            waiting = status.waiting_tasks
        );
        let percent = f64::from(status.active_threads) / node.threads as f64 * 100.0;
        bars.push(view! { <Meter name=name(t!("status-threads")) figure percent /> }.into_any());

        let (used, disk) = (
            lang().size(status.content_bytes),
            name(t!("field-contentDisk")),
        );
        bars.push(match document.cluster.content_disk {
            Some(size) => {
                let percent = status.content_bytes as f64 / size.0 as f64 * 100.0;
                level(
                    disk,
                    format!("{used} / {}", lang().size(size.0)),
                    percent as u8,
                )
            }
            None => level(disk, used, 0),
        });

        let HeapStatus {
            bytes,
            peak_bytes,
            capacity,
            ..
        } = status.heap;
        let (all, percent) = (lang().size(capacity), |bytes: u64| {
            bytes as f64 / capacity as f64 * 100.0
        });
        let figure = format!("{} / {all}", lang().size(bytes));
        bars.push(level(name(t!("status-heap")), figure, percent(bytes) as u8));
        if status.heap.is_at_risk() {
            let warning = t!(
                "status-heap-peak",
                peak = lang().size(peak_bytes),
                all = all
            );
            bars.push(view! { <Note tone=Tone::Warning>{warning}</Note> }.into_any());
        }
    }
    bars.into_any()
}
