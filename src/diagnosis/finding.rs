//! One finding: what it is, where it is, and the fixes that were tried.

use headroom_diagnosis::{Cause, Finding, Fix, Outcome, Severity, Words};
use headroom_flow::Id;
use leptos::prelude::*;

use super::{Work, apply, diagnosed, panel::paragraph, state};
use crate::{
    app::{app, text},
    t,
    ui::{Button, Icon, Look, Note, Tone, live},
};

/// So many places are linked. Each of the rest has its mark on the canvas.
const MAX_PLACES: usize = 6;

pub(super) fn finding(words: &Words, finding: &Finding) -> AnyView {
    let icon = match finding.severity {
        Severity::Error => Icon::ERROR,
        Severity::Warning => Icon::WARNING,
        Severity::Info => Icon::INFO,
    };
    let places: Vec<_> = places(words, finding).map(|id| place(words, id)).collect();
    let fixes: Vec<_> = finding
        .fixes
        .iter()
        .enumerate()
        .map(|(at, it)| fix(words, it, at == 0))
        .collect();
    let fixes = (!fixes.is_empty()).then(|| {
        view! {
            <h4>{t!("fix-tried")}</h4>
            <ul class="fixes">{fixes}</ul>
        }
        .into_any()
    });
    let seen = finding
        .is_seen()
        .then(|| aside("seen", t!("diagnosis-seen"), vec![words.evidence(finding)]));
    view! {
        <article class=format!("finding {}", finding.severity.code()) data-code=finding.cause.code()>
            <h3>
                {icon.view()}
                <span class="unseen">{format!("{}: ", words.severity(finding.severity))}</span>
                <span>{words.title(finding)}</span>
            </h3>
            {seen}
            <p>{words.explanation(finding)}</p>
            <div class="finding-places">{places}</div>
            {fixes}
        </article>
    }
    .into_any()
}

/// Sentences that are set apart under a label, since they are of another standing than the rest.
fn aside(class: &'static str, label: String, sentences: Vec<String>) -> AnyView {
    let sentences = sentences.into_iter().map(|it| paragraph("", it));
    view! {
        <div class=format!("finding-aside {class}")>
            <strong>{label}</strong>
            {sentences.collect::<Vec<_>>()}
        </div>
    }
    .into_any()
}

/// What the mark on a component or a connection is about, and the way to the whole finding.
pub fn notes_on(id: Id) -> AnyView {
    live(move || {
        let Some(diagnosed) = diagnosed() else {
            return ().into_any();
        };
        let note = |it: &Finding| {
            let tone = match it.severity {
                Severity::Error => Tone::Error,
                _ => Tone::Warning,
            };
            let on_press = || app().show_diagnosis();
            let title = format!("{}. ", diagnosed.words().title(it));
            view! {
                <Note tone>{title} <Button look=Look::Link label=text("diagnosis-see") on_press /></Note>
            }
            .into_any()
        };
        let findings = diagnosed.report.findings.iter();
        let marked = findings.filter(|it| it.marked().contains(&id));
        marked.map(note).collect::<Vec<_>>().into_any()
    })
}

/// The queue that leads back round a loop is the one to change, and is never left out.
fn places<'a>(words: &'a Words, finding: &'a Finding) -> impl Iterator<Item = &'a Id> {
    let back = finding
        .queues
        .last()
        .filter(|_| finding.cause == Cause::LoopCanLock);
    let queues = finding.queues.iter().filter(move |_| back.is_none());
    let all = finding.subjects.iter().chain(queues);
    let all = all.filter(|id| **id != words.document.root().id);
    all.take(MAX_PLACES).chain(back)
}

pub(super) fn place(words: &Words, id: &Id) -> AnyView {
    let target = id.clone();
    view! { <Button look=Look::Link label=words.name(id) on_press=move || app().reveal(&target) /> }
        .into_any()
}

fn fix(words: &Words, fix: &Fix, is_first: bool) -> AnyView {
    let (class, icon) = match fix.outcome {
        Outcome::Meets(_) | Outcome::BuysTime(_) | Outcome::NoHelp => ("", Icon::MINUS),
        _ if fix.assumes.is_empty() => ("works", Icon::CHECK),
        _ => ("may-work", Icon::CHECK),
    };
    let assumes = (!fix.assumes.is_empty()).then(|| {
        let sentences = fix.assumes.iter().map(|it| words.statement(it));
        aside("assumes", t!("diagnosis-assumes"), sentences.collect())
    });
    let changes = !fix.settings.is_empty() || fix.new_merge.is_some();
    let button = (fix.outcome != Outcome::NoHelp && changes).then(|| {
        let look = if is_first && fix.outcome.works() && !fix.discards {
            Look::Primary
        } else {
            Look::Plain
        };
        let (checked, applied) = (fix.clone(), fix.clone());
        let disabled = move || state().work.get() != Work::Current || !apply::is_allowed(&checked);
        let on_press = move || apply::apply(applied.clone());
        view! { <Button label=text("fix-apply") look disabled on_press /> }.into_any()
    });
    view! {
        <li class=class>
            {icon.view()}
            <div>
                <p>{words.change(fix)}</p>
                <p class="help">{words.outcome(fix)}</p>
                {assumes}
                {button}
            </div>
        </li>
    }
    .into_any()
}
