//! How to make a capture: with the command, or by opening NiFi's addresses in a browser.

use headroom_flow::{Document, Kind};
use headroom_nifi::calls::{Call, api_root, group_in, is_plain_id};
use leptos::prelude::*;

use crate::{
    app::{app, text},
    t,
    ui::{CopyBox, Section, Text, TextBox, live},
};

const EXAMPLE: &str = "https://localhost:8443/nifi";
/// Each has to be saved by hand.
const MOST_QUEUES: usize = 3;

pub(super) fn view() -> AnyView {
    let typed = RwSignal::new(String::new());
    let document = app().document.get_untracked();
    let own =
        Some(document.root().id.to_string()).filter(|id| is_live(&document) && is_plain_id(id));
    let group = Signal::derive(move || {
        let in_address = group_in(&typed.read()).map(String::from);
        in_address.or(own.clone()).unwrap_or("root".into())
    });
    let api = move || {
        api_root(&typed.read())
            .or(api_root(EXAMPLE))
            .unwrap_or_default()
    };
    let command = Text::from(move || {
        let address = api().trim_end_matches("/nifi-api").to_owned();
        format!(
            "headroom capture {address} --group {} --user NAME --out capture.zip",
            group.get()
        )
    });
    let check = |address: &str| {
        (!address.trim().is_empty() && api_root(address).is_none()).then(|| t!("addresses-bad"))
    };
    let links = move || links(&app().document.read_untracked(), &api(), &group.get());
    view! {
        <TextBox label=text("addresses-nifi") help=text("addresses-nifi-help") placeholder=String::from(EXAMPLE)
            value=move || typed.get() check wide=true on_set=move |it| typed.set(it) />
        <CopyBox label=text("addresses-command") text=command rows=1 />
        <Section title=text("addresses-title") folded=true>
            <p class="help">{text("addresses-help")}</p>
            {live(links)}
        </Section>
    }
    .into_any()
}

/// Whether its ids are those that a running NiFi knows. A template's are not.
fn is_live(document: &Document) -> bool {
    use headroom_flow::Format::{Definition, FlowJson, FlowXml};
    (document.source.as_ref())
        .is_some_and(|it| matches!(it.format, Definition | FlowJson | FlowXml))
}

fn links(document: &Document, api: &str, group: &str) -> AnyView {
    // NiFi lists the bulletins of a group, and not of those inside it.
    let mut calls = vec![
        (t!("addresses-definition"), Call::Definition(group)),
        (t!("addresses-status"), Call::Status(group)),
        (t!("addresses-diagnostics"), Call::Diagnostics),
        (t!("addresses-config"), Call::Configuration),
        (t!("addresses-about"), Call::About),
        (t!("addresses-bulletins"), Call::Bulletins(&[])),
    ];
    let mut queues: Vec<_> = document
        .connections
        .iter()
        .filter(|it| it.backlog.count > 0)
        .collect();
    queues.sort_by_key(|it| u64::MAX - it.backlog.count);
    for queue in queues
        .into_iter()
        .filter(|it| is_live(document) && is_plain_id(it.id.as_str()))
        .take(MOST_QUEUES)
    {
        let history = |name: &str| t!("addresses-history", name = name);
        let step = document.component(&queue.destination);
        let name = step.map_or("", |it| it.display_name());
        calls.push((
            t!("addresses-queue-history", name = name),
            Call::ConnectionHistory(queue.id.as_str()),
        ));
        let step = step.filter(|it| it.kind == Kind::Processor && is_plain_id(it.id.as_str()));
        let call = step.map(|it| (history(name), Call::ProcessorHistory(it.id.as_str())));
        calls.extend(call.filter(|it| !calls.contains(it)));
    }
    let item = |(label, call): (String, Call)| {
        let address = call.address(api);
        let href = address.clone();
        view! { <li>{label} <a href=href target="_blank" rel="noreferrer">{address}</a></li> }
            .into_any()
    };
    view! { <ol class="addresses">{Vec::from_iter(calls.into_iter().map(item))}</ol> }.into_any()
}
