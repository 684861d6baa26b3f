//! A shared limit: its use and who waits for it, and a processor's choice of limits.

use headroom_engine::protocol::{Detail, LimitDetail, LimitLoad, LimitUser};
use headroom_flow::{Id, Limit, LimitKind, edit::Command};
use leptos::prelude::*;

use super::figures::{Fact, count, detail_of, facts, node_name, section, span};
use crate::{
    app::{Control, app, lang, text},
    t,
    ui::{Meter, Note, Reveal, Section, Select, Source, Table, Tone, live, words},
};

/// The value of the choice that makes a new limit.
const NEW: &str = "(new)";

/// Above this share of its capacity, a limit counts as used up.
const USED_UP: f64 = 0.95;

fn detail(id: &Id) -> Option<LimitDetail> {
    match detail_of(id)? {
        Detail::Limit(detail) => Some(*detail),
        _ => None,
    }
}

/// A mean, with a decimal where it has one.
fn mean(value: f64) -> String {
    let tenths = (value * 10.0).round();
    lang().number(
        tenths / 10.0,
        usize::from(tenths % 10.0 != 0.0 && value < 100.0),
    )
}

fn meter(name: String, load: LimitLoad) -> AnyView {
    let (used, all) = (mean(load.used), lang().count(load.capacity));
    let figure = match load.waiting >= 0.05 {
        true => t!(
            "limit-used-waiting",
            used = used,
            all = all,
            waiting = mean(load.waiting)
        ),
        false => t!("limit-used", used = used, all = all),
    };
    let percent = 100.0 * load.used / load.capacity.max(1) as f64;
    view! { <Meter name figure percent /> }.into_any()
}

/// A section with the use of each of these limits, and a way to it.
pub(super) fn overview(chosen: impl Fn(&Limit) -> bool + Send + Sync + 'static) -> AnyView {
    let limits = Source::from(move || {
        let document = app().document.get();
        let all = document.limits.iter().enumerate();
        let listed = all
            .filter(|(_, it)| chosen(it))
            .map(|(at, it)| (at, it.id.clone(), it.kind));
        listed.collect::<Vec<_>>()
    })
    .settled();
    let any = limits.clone();
    let row = |(at, id, kind): (usize, Id, LimitKind)| {
        let bar = live(move || {
            let load = app()
                .figures
                .get()
                .and_then(|it| it.limits.get(at).copied());
            meter(t!(&format!("limit-units-{kind}")), load.unwrap_or_default())
        });
        view! { <div><Reveal id /> {bar}</div> }.into_any()
    };
    let body = move || {
        limits
            .get()
            .into_iter()
            .map(row)
            .collect::<Vec<_>>()
            .into_any()
    };
    section(
        "limits-title",
        (move || !any.get().is_empty()).into(),
        body.into(),
    )
}

pub(super) fn status(id: Id, kind: LimitKind) -> AnyView {
    let read = |title, read: fn(LimitKind, LimitDetail) -> Vec<Fact>| {
        let id = id.clone();
        facts(title, move || {
            detail(&id).map(|it| read(kind, it)).unwrap_or_default()
        })
    };
    let sections = vec![
        read("status-whole-run", whole_run),
        read("status-nodes", nodes),
    ];
    let subject = id.clone();
    let bar = move || {
        let Some(detail) = detail(&subject) else {
            return ().into_any();
        };
        let averaged = kind != LimitKind::Partitions && detail.covers > 0;
        let since = averaged.then(|| t!("limit-mean-since", span = span(detail.covers)));
        view! { {meter(t!(&format!("limit-units-{kind}")), detail.load)} <p class="help">{since}</p> }.into_any()
    };
    view! {
        <div class="padded stack">{verdict(id.clone(), kind)} {super::component::remarks(id.clone())}</div>
        {section("limit-use", true.into(), bar.into())}
        {users(id, kind)}
        {sections}
    }
    .into_any()
}

fn verdict(id: Id, kind: LimitKind) -> AnyView {
    let state = Source::from(move || {
        let LimitDetail { load, users, .. } = detail(&id)?;
        let is_used_up = load.used >= USED_UP * load.capacity as f64;
        Some(match kind {
            _ if users.is_empty() => (Tone::Info, "unused".to_owned()),
            _ if load.capacity == 0 => (Tone::Error, "out".into()),
            LimitKind::Partitions if load.waiting == 0.0 => (Tone::Success, "read".into()),
            LimitKind::Requests if is_used_up => (Tone::Error, format!("short-{kind}")),
            _ if load.waiting >= 1.0 - USED_UP => (Tone::Warning, format!("short-{kind}")),
            _ if is_used_up => (Tone::Info, "used-up".into()),
            _ => (Tone::Success, "room".into()),
        })
    })
    .settled();
    let note = live(move || {
        let Some((tone, code)) = state.get() else {
            return ().into_any();
        };
        let (title, why) = (
            t!(&format!("limit-{code}")),
            t!(&format!("limit-{code}-why")),
        );
        view! { <Note tone><strong>{title}</strong><p>{why}</p></Note> }.into_any()
    });
    view! { <div class="doing">{note}</div> }.into_any()
}

/// The key of a title, and the figure under it.
type Column = (&'static str, fn(&LimitUser) -> f64);

/// The rows stay in place, so that a link can be pressed while the figures move.
fn users(id: Id, kind: LimitKind) -> AnyView {
    let subject = id.clone();
    let ids = Source::from(move || {
        let document = app().document.get();
        let users = document.users(&subject);
        users
            .map(|at| document.components[at].id.clone())
            .collect::<Vec<_>>()
    })
    .settled();
    let any = ids.clone();
    let figures: &[Column] = match kind {
        LimitKind::Pool | LimitKind::Server => &[
            ("limit-holding", |it| it.holding),
            ("limit-waiting", |it| it.waiting),
        ],
        LimitKind::Partitions => &[
            ("limit-reading", |it| it.holding),
            ("limit-idle", |it| it.waiting),
        ],
        LimitKind::Requests => &[],
    };
    let body = move || {
        let (id, ids) = (id.clone(), ids.clone());
        let row = move |(place, user): (usize, Id)| {
            let cell = |&(_, read): &Column| {
                let id = id.clone();
                live(move || {
                    detail(&id)
                        .and_then(|it| it.users.get(place).map(read))
                        .map(mean)
                        .into_any()
                })
            };
            let name = view! { <Reveal id=user /> }.into_any();
            [name].into_iter().chain(figures.iter().map(cell)).collect()
        };
        let rows = move || ids.get().into_iter().enumerate().map(&row).collect();
        let titles = ["limit-user"]
            .into_iter()
            .chain(figures.iter().map(|it| it.0));
        let columns = titles.map(text).collect();
        view! { <Table label=text("limit-users") columns rows /> }.into_any()
    };
    section(
        "limit-users",
        (move || !any.get().is_empty()).into(),
        body.into(),
    )
}

fn whole_run(kind: LimitKind, detail: LimitDetail) -> Vec<Fact> {
    let status = detail.status;
    match kind {
        LimitKind::Partitions => Vec::new(),
        LimitKind::Requests => vec![
            count("limit-answered", status.served),
            count("limit-expired", status.timed_out),
            count("limit-refused", status.refused),
        ],
        LimitKind::Pool | LimitKind::Server => vec![
            count("limit-served", status.served),
            (
                t!("limit-waited"),
                span((status.waited_seconds * 1e9) as u64),
            ),
            count("fact-timed-out", status.timed_out),
        ],
    }
}

fn nodes(_: LimitKind, detail: LimitDetail) -> Vec<Fact> {
    let nodes = detail.nodes.iter().enumerate();
    let used = |it: &headroom_engine::protocol::LimitStatus| {
        t!(
            "status-threads-used",
            used = it.used,
            all = it.capacity,
            waiting = it.waiting
        )
    };
    nodes.map(|(at, it)| (node_name(at), used(it))).collect()
}

/// For each kind of limit that suits a processor, which one it uses.
pub(super) fn choices(owner: Id) -> AnyView {
    let document = app().document.get_untracked();
    let Some(processor) = document
        .component(&owner)
        .and_then(|it| it.processor.as_ref())
    else {
        return ().into_any();
    };
    let kinds = LimitKind::ALL.iter().filter(|it| it.suits(processor));
    let kinds: Vec<_> = kinds.copied().collect();
    if kinds.is_empty() {
        return ().into_any();
    }
    // One that only computes seldom talks to another system.
    let folded = processor.limits.is_empty() && processor.workload.cpu_bound;
    let choices = move || Vec::from_iter(kinds.iter().map(|&kind| choice(owner.clone(), kind)));
    view! { <Section title=text("limits-title") folded>{choices()}</Section> }.into_any()
}

fn choice(owner: Id, kind: LimitKind) -> AnyView {
    let subject = owner.clone();
    let used = Source::from(move || {
        let document = app().document.get();
        let processor = document.component(&subject)?.processor.as_ref()?;
        Some(document.limit_of(processor, kind)?.1.id.clone())
    })
    .settled();
    let choices = move || {
        let document = app().document.get();
        let limits = document.limits.iter().filter(|it| it.kind == kind);
        let mut choices = vec![(String::new(), t!("limit-none"))];
        choices.extend(limits.map(|it| (it.id.to_string(), words::name_of(&it.id))));
        choices.push((NEW.into(), t!("limit-new")));
        choices
    };
    let on_set = move |chosen: String| {
        let (processor, name) = (owner.clone(), t!(&format!("limit-{kind}")));
        let command = match chosen.as_str() {
            NEW => Command::AddLimit {
                kind,
                name,
                users: vec![processor],
            },
            id => Command::Attach {
                processor,
                kind,
                limit: (!id.is_empty()).then(|| id.into()),
            },
        };
        app().edit(command).ok();
    };
    let chosen = used.clone();
    let value = move || chosen.get().map(|it| it.to_string()).unwrap_or_default();
    let figures = live(move || match used.get() {
        Some(id) => super::forms::figures_of_limit(id),
        None => ().into_any(),
    });
    view! {
        <Select
            label=move || t!(&format!("limit-{kind}"))
            help=move || t!(&format!("limit-{kind}-help"))
            value
            choices
            disabled=|| !app().allows(&Control::Edit)
            on_set
        />
        {figures}
    }
    .into_any()
}
