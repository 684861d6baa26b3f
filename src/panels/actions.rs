//! What can be done to the selection at the playhead: start, stop, empty, and incidents.

use headroom_flow::{Action, Id, Incident, Kind, RunState, edit::Command};
use leptos::prelude::*;

use super::listing::list_queue;
use crate::{
    app::{Control, app, text},
    t,
    ui::{Button, Icon, Menu, MenuItem, Source, Text, live, when},
};

fn allowed(targets: &[Id], action: &Action) -> bool {
    (targets.iter()).all(|target| app().allows(&Control::of(target, action)))
}

fn button(label: Text, icon: Icon, targets: &[Id], action: Action) -> AnyView {
    let order = (targets.to_vec(), action);
    let (targets, action) = order.clone();
    let disabled = move || !allowed(&order.0, &order.1);
    let on_press = move || {
        let changes = targets.iter().map(|it| (it.clone(), action.clone()));
        app().change_all(changes.collect()).ok();
    };
    view! { <Button label icon disabled on_press /> }.into_any()
}

fn item(label: String, target: &Id, action: Action) -> MenuItem {
    let (target, enabled) = (target.clone(), app().allows(&Control::of(target, &action)));
    MenuItem::new(label, move || _ = app().change(&target, action.clone())).enabled(enabled)
}

pub(super) fn of_component(id: Id) -> AnyView {
    let document = app().document.get_untracked();
    let Some(component) = document.component(&id).filter(|it| it.kind != Kind::Funnel) else {
        return ().into_any();
    };
    let (target, toggled, troubled) = (id.clone(), id.clone(), id.clone());
    let state = move || {
        app()
            .configured
            .read()
            .component(&target)
            .map(|it| it.state)
    };
    let state = Source::from(state).settled();
    let now = state.clone();
    // One button in one place, so that it keeps the focus.
    let toggle = live(move || {
        let (label, icon, next) = match now.get() {
            Some(RunState::Running) => ("act-stop", Icon::STOP, RunState::Stopped),
            Some(RunState::Disabled) => ("act-enable", Icon::BOLT, RunState::Stopped),
            _ => ("act-start", Icon::PLAY, RunState::Running),
        };
        button(
            text(label),
            icon,
            std::slice::from_ref(&toggled),
            Action::State(next),
        )
    });
    let is_processor = component.kind == Kind::Processor;
    let more = move || {
        let mut items = Vec::new();
        if state.get() == Some(RunState::Disabled) {
            return vec![item(
                t!("act-enable"),
                &id,
                Action::State(RunState::Stopped),
            )];
        }
        items.extend(
            is_processor.then(|| item(t!("act-once"), &id, Action::RunOnce).icon(Icon::ONCE)),
        );
        items.push(
            item(t!("act-disable"), &id, Action::State(RunState::Disabled)).icon(Icon::DISABLE),
        );
        items
    };
    let trouble = component
        .processor
        .is_some()
        .then(|| incident_menu(troubled));
    view! {
        {toggle}
        {trouble}
        <Menu label=text("act-more") icon=Icon::MORE icon_only=true items=more />
    }
    .into_any()
}

fn incident_menu(id: Id) -> AnyView {
    let control = Control::Incident(id.clone());
    when(
        move || app().allows(&control),
        move || {
            let id = id.clone();
            view! { <Menu label=text("act-incident") icon=Icon::BOLT items=move || incidents(&id) /> }.into_any()
        },
    )
}

pub(super) fn of_limit(id: Id) -> AnyView {
    let trouble = incident_menu(id.clone());
    let on_press = move || _ = app().edit(Command::Delete(vec![id.clone()]));
    let disabled = || !app().allows(&Control::Edit);
    view! { {trouble} <Button label=text("limit-delete") icon=Icon::DELETE disabled on_press /> }
        .into_any()
}

fn incidents(id: &Id) -> Vec<MenuItem> {
    let document = app().configured.get();
    let processor = document.component(id).and_then(|it| it.processor.as_ref());
    let mut choices = vec![
        Incident::Outage,
        Incident::SlowDown(2.0),
        Incident::SlowDown(10.0),
    ];
    if processor.is_some_and(|it| it.workload.arrivals.is_some()) && !document.is_fed(id) {
        choices.extend([Incident::Burst(2.0), Incident::Burst(10.0)]);
    }
    let start = |incident| {
        let lasting = None;
        item(
            incident_name(incident),
            id,
            Action::Incident { incident, lasting },
        )
    };
    let mut items: Vec<_> = choices.into_iter().map(start).collect();
    if !under_way(id).is_empty() {
        items.push(
            item(t!("act-recover"), id, Action::Recover)
                .icon(Icon::DONE)
                .starts_group(true),
        );
    }
    let target = id.clone();
    let later = move || crate::timeline::schedule_incident(Some(target.clone()));
    items.push(MenuItem::new(t!("act-schedule"), later).starts_group(true));
    items
}

pub(super) fn incident_name(incident: Incident) -> String {
    match incident {
        Incident::Outage => t!("act-outage"),
        Incident::SlowDown(factor) => t!("act-slow-down", factor = factor),
        Incident::Burst(factor) => t!("act-burst", factor = factor),
    }
}

/// The incidents of a processor or a limit that have begun and not ended at the playhead.
pub(super) fn under_way(id: &Id) -> Vec<Incident> {
    let (document, now) = (app().document.get(), app().time.get());
    let mut incidents = Vec::new();
    let past = document.script.iter().take_while(|it| it.time() <= now);
    for entry in past.filter(|entry| entry.target == *id) {
        match entry.action {
            Action::Recover => incidents.clear(),
            Action::Incident { incident, lasting }
                if lasting.is_none_or(|it| now - entry.time() < it.nanos()) =>
            {
                incidents.push(incident);
            }
            _ => {}
        }
    }
    incidents
}

pub(super) fn of_connection(id: Id) -> AnyView {
    let empty = button(
        text("act-empty"),
        Icon::DELETE,
        std::slice::from_ref(&id),
        Action::Empty,
    );
    view! {
        <Button label=text("act-list") icon=Icon::LIST on_press=move || list_queue(&id) />
        {empty}
    }
    .into_any()
}

/// For a group, the whole flow, or several things at once.
pub(super) fn of_many(ids: &[Id]) -> AnyView {
    let index = app().index.get_untracked();
    let among = |own: &std::collections::BTreeMap<Id, usize>| -> Vec<Id> {
        let fits = |id: &&Id| own.contains_key(id) || index.groups.contains_key(id);
        ids.iter().filter(fits).cloned().collect()
    };
    let (runs, queues) = (among(&index.components), among(&index.connections));
    let mut buttons = Vec::new();
    if !runs.is_empty() {
        buttons.push(button(
            text("act-start-all"),
            Icon::PLAY,
            &runs,
            Action::State(RunState::Running),
        ));
        buttons.push(button(
            text("act-stop-all"),
            Icon::STOP,
            &runs,
            Action::State(RunState::Stopped),
        ));
    }
    if !queues.is_empty() {
        buttons.push(button(
            text("act-empty-all"),
            Icon::DELETE,
            &queues,
            Action::Empty,
        ));
    }
    view! { <div class="row">{buttons}</div> }.into_any()
}
