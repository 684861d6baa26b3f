//! The inspector: which tabs each kind of selection has.

use headroom_flow::{Component, Document, Id, Kind, Limit};
use leptos::prelude::*;

use super::{actions, component, connection, forms, limit, totals};
use crate::{
    app::{app, keep_focus_in_inspector, lang, text},
    later_view, t,
    ui::{Icon, IconButton, Tab, Tabs, Text, live, when, words},
};

fn flow_tabs(root: Id) -> Vec<Tab> {
    vec![
        crate::diagnosis::tab(),
        tab("forecasts", "forecast-flow-tab", &root, |_| {
            with_caveat(crate::forecast::flow_tab())
        }),
        crate::whatif::tab(),
        tab("totals", "inspector-totals", &root, totals::of_flow),
        settings(&root, forms::FLOW),
    ]
}

fn connection_tabs(id: Id) -> Vec<Tab> {
    vec![
        tab("status", "inspector-status", &id, connection::status),
        tab("forecast", "forecast-tab", &id, |id| {
            with_caveat(crate::forecast::connection_tab(id))
        }),
        settings(&id, forms::CONNECTION),
    ]
}

fn component_tabs(id: Id, component: &Component) -> Vec<Tab> {
    let mut tabs = vec![tab("status", "inspector-status", &id, component::status)];
    if component.kind != Kind::Funnel {
        tabs.push(settings(&id, forms::COMPONENT));
    }
    if component.processor.is_some() {
        tabs.push(tab("workload", "inspector-workload", &id, forms::workload));
    }
    tabs
}

fn group_tabs(id: Id) -> Vec<Tab> {
    vec![
        tab("status", "inspector-status", &id, totals::of_group),
        settings(&id, forms::GROUP),
    ]
}

fn limit_tabs(limit: &Limit) -> Vec<Tab> {
    let (id, kind) = (limit.id.clone(), limit.kind);
    let status = move || limit::status(id.clone(), kind);
    vec![
        Tab::new("status", text("inspector-status"), status),
        settings(&limit.id, forms::LIMIT),
    ]
}

fn with_caveat(figures: AnyView) -> AnyView {
    view! { <div class="caveat">{crate::files::assumed_note()}</div> {figures} }.into_any()
}

fn tab(key: &'static str, label: &'static str, id: &Id, body: fn(Id) -> AnyView) -> Tab {
    let id = id.clone();
    Tab::new(key, text(label), move || body(id.clone()))
}

fn settings(id: &Id, blocks: &'static [forms::Block]) -> Tab {
    let id = id.clone();
    Tab::new("settings", text("inspector-settings"), move || {
        forms::form(id.clone(), blocks)
    })
}

fn of_selection() -> AnyView {
    let subject = Memo::new(|_| (app().opened.get(), app().selection.get()));
    live(move || {
        let (_, selection) = subject.get();
        untrack(|| body(&selection))
    })
}

/// The actions and the tabs of a selection.
fn body(selection: &[Id]) -> AnyView {
    let document = app().document.get();
    let (actions, tabs) = match selection {
        [] => (().into_any(), flow_tabs(document.root().id.clone())),
        [id] => match document.component(id) {
            Some(it) => (
                actions::of_component(id.clone()),
                component_tabs(id.clone(), it),
            ),
            None if document.connection(id).is_some() => (
                actions::of_connection(id.clone()),
                connection_tabs(id.clone()),
            ),
            None if document.group(id).is_some() => (().into_any(), group_tabs(id.clone())),
            None => match document.limit(id) {
                Some(it) => (actions::of_limit(id.clone()), limit_tabs(it)),
                None => (().into_any(), vec![settings(id, forms::GROUP)]),
            },
        },
        several => (actions::of_many(several), Vec::new()),
    };
    view! {
        <div class="inspector-actions row">{actions}</div>
        <Tabs tabs current=app().tab />
    }
    .into_any()
}

/// What kind of thing it is.
fn kind(document: &Document, id: &Id) -> String {
    if let Some(component) = document.component(id) {
        match &component.processor {
            Some(processor) if component.kind == Kind::Processor => processor.type_name.clone(),
            _ => words::kind(lang(), component.kind),
        }
    } else if let Some(connection) = document.connection(id) {
        let parts = [t!("kind-connection"), connection.relationships.join(", ")];
        parts.join(" · ").trim_end_matches(" · ").into()
    } else if let Some(limit) = document.limit(id) {
        t!(&format!("limit-{}", limit.kind))
    } else {
        match document.group(id) {
            Some(group) if group.remote => t!("kind-remote-group"),
            Some(_) => t!("kind-group"),
            None => t!("kind-label"),
        }
    }
}

#[component]
pub fn Inspector() -> AnyView {
    let app = app();
    let title = Text::from(move || match &app.selection.get()[..] {
        [] => t!("inspector-flow"),
        [id] => words::name_of(id),
        several => t!("inspector-several", count = several.len()),
    });
    let kind = Text::from(move || match &app.selection.get()[..] {
        [id] => kind(&app.document.get(), id),
        [] => t!("inspector-hint"),
        _ => String::new(),
    });
    let is_open = move || app.inspector_open.get() && app.opened.get() > 0 && !app.intro.get();
    let back = move || {
        let on_press = move || app.selection.set(Vec::new());
        view! { <IconButton icon=Icon::CLOSE label=text("inspector-back") on_press /> }.into_any()
    };
    let toggle = move || app.inspector_open.update(|open| *open = !*open);
    let tooltip = title.clone();
    view! {
        <aside
            class="inspector"
            class:open=app.inspector_open
            aria-label=text("inspector-title")
            on:click=|_| keep_focus_in_inspector()
        >
            <div class="inspector-head">
                <div class="inspector-name">
                    <h2 title=tooltip>{title}</h2>
                    <p class="help">{kind}</p>
                </div>
                {when(move || !app.selection.read().is_empty(), back)}
                <span class="sheet-toggle">
                    <IconButton
                        icon=Icon::UP
                        label=text("inspector-title")
                        pressed=move || app.inspector_open.get()
                        on_press=toggle
                    />
                </span>
            </div>
            {when(is_open, || later_view!(inspector, of_selection))}
        </aside>
    }
    .into_any()
}
