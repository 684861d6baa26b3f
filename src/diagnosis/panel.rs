//! The inspector's tab for the flow as a whole.

use std::sync::Arc;

use headroom_diagnosis::{Cause, Finding, Severity, Stage, Words};
use headroom_flow::Id;
use leptos::prelude::*;

use super::{
    Diagnosed, Work, diagnosed,
    finding::{finding, place},
    runner, state,
};
use crate::{
    app::{app, learning::hides_diagnosis, text},
    t,
    ui::{Button, Look, Note, Section, Table, Text, Tone, live, when},
};

/// A section lists no more. A flow with more has to be mended from the top anyway.
const MAX_LISTED: usize = 50;

pub(super) fn panel() -> AnyView {
    let body = || match diagnosed() {
        Some(diagnosed) => report(diagnosed),
        None => ().into_any(),
    };
    let failed = || {
        view! {
            <Note tone=Tone::Error>
                {text("diagnosis-failed")} " "
                <Button look=Look::Link label=text("diagnosis-again") on_press=runner::begin />
            </Note>
        }
        .into_any()
    };
    let is_behind = || state().work.get() == Work::Behind;
    let busy = Text::from(|| (!activity().is_empty()).to_string());
    view! {
        <div class="diagnosis" class:behind=is_behind aria-busy=busy>
            <div class="verdict">
                <strong role="status">{Text::from(verdict).settled()}</strong>
                <span class="help">{Text::from(activity)}</span>
                {when(|| state().work.get() == Work::Failed, failed)}
            </div>
            {live(body)}
        </div>
    }
    .into_any()
}

fn verdict() -> String {
    match diagnosed() {
        _ if hides_diagnosis() => t!("diagnosis-hidden"),
        _ if app().document.read().components.is_empty() => t!("diagnosis-empty"),
        Some(it) if it.report.stage > Stage::Running => it.words().summary(&it.report),
        _ => String::new(),
    }
}

/// What is being worked out, if anything.
fn activity() -> String {
    match (state().work.get(), diagnosed().map(|it| it.report.stage)) {
        _ if hides_diagnosis() => String::new(),
        (Work::Failed, _) | (Work::Current, Some(Stage::Finished)) => String::new(),
        (Work::Current, Some(Stage::TryingFixes)) => t!("diagnosis-trying-fixes"),
        (Work::Current, Some(Stage::OtherSeeds)) => t!("diagnosis-other-seeds"),
        (Work::Current, Some(Stage::AddingLoad)) => t!("diagnosis-adding-load"),
        _ => t!("diagnosis-running"),
    }
}

/// Errors and the warnings that NiFi shows are all in view. Of alike warnings only the first is, and of notes only those from the run.
fn is_prominent(findings: &[Finding], at: usize) -> bool {
    let it = &findings[at];
    match it.severity {
        Severity::Error => true,
        Severity::Warning => {
            it.is_seen() || findings[..at].iter().all(|other| other.cause != it.cause)
        }
        // It explains why the rest of the report sees no load.
        Severity::Info if it.cause == Cause::SourcesStopped => true,
        Severity::Info => findings[0].severity == Severity::Info && at < 2,
    }
}

fn findings(diagnosed: &Diagnosed, prominent: bool) -> Vec<&Finding> {
    let all = &diagnosed.report.findings;
    let chosen = (0..all.len()).filter(|&at| is_prominent(all, at) == prominent);
    chosen.map(|at| &all[at]).collect()
}

fn list(diagnosed: &Diagnosed, prominent: bool) -> AnyView {
    let (words, chosen) = (diagnosed.words(), findings(diagnosed, prominent));
    let listed: Vec<_> = chosen
        .iter()
        .take(MAX_LISTED)
        .map(|it| finding(&words, it))
        .collect();
    let unlisted = chosen.len() - listed.len();
    let unlisted =
        (unlisted > 0).then(|| paragraph("help", t!("diagnosis-unlisted", count = unlisted)));
    view! { <div class="findings">{listed} {unlisted}</div> }.into_any()
}

pub(super) fn paragraph(class: &'static str, text: String) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}

fn section(
    title: String,
    folded: bool,
    diagnosed: &Arc<Diagnosed>,
    body: fn(&Arc<Diagnosed>) -> AnyView,
) -> AnyView {
    let diagnosed = diagnosed.clone();
    view! { <Section title folded>{body(&diagnosed)}</Section> }.into_any()
}

fn report(diagnosed: Arc<Diagnosed>) -> AnyView {
    let (words, report) = (diagnosed.words(), &diagnosed.report);
    if diagnosed.document.components.is_empty() {
        return ().into_any();
    }
    let mut parts = vec![list(&diagnosed, true)];
    let others = findings(&diagnosed, false).len();
    if others > 0 {
        parts.push(section(
            t!("diagnosis-others", count = others),
            true,
            &diagnosed,
            |it| list(it, false),
        ));
    }
    if !report.fillings.is_empty() {
        parts.push(section(
            t!("diagnosis-fillings"),
            false,
            &diagnosed,
            fillings,
        ));
    }
    if report.headroom.is_some() {
        parts.push(section(t!("diagnosis-headroom"), false, &diagnosed, |it| {
            let sentence = it
                .report
                .headroom
                .as_ref()
                .map(|room| it.words().headroom(room));
            paragraph("", sentence.unwrap_or_default())
        }));
    }
    if !report.omitted.is_empty() {
        parts.push(section(t!("diagnosis-omitted"), false, &diagnosed, |it| {
            let (words, omitted) = (it.words(), it.report.omitted.iter());
            let sentences: Vec<_> = omitted
                .map(|it| paragraph("", words.statement(it)))
                .collect();
            view! { <div class="omitted">{sentences}</div> }.into_any()
        }));
    }
    if report.stage > Stage::Running {
        let correct = report.assumed.then(crate::files::correct_button);
        parts.push(
            view! { <p class="help padded">{words.basis(report)} " " {correct}</p> }.into_any(),
        );
    }
    parts.into_any()
}

/// A connection's own name does not say where it is.
fn queue(words: &Words, id: &Id) -> AnyView {
    let connection = &words.document.connections[words.index.connections[id]];
    let (from, to) = (
        words.name(&connection.source),
        words.name(&connection.destination),
    );
    let route =
        (!words.name(id).contains('→')).then(|| paragraph("help", format!("{from} → {to}")));
    view! { {place(words, id)} {route} }.into_any()
}

fn fillings(diagnosed: &Arc<Diagnosed>) -> AnyView {
    let help = paragraph("help", diagnosed.words().fillings_help(&diagnosed.report));
    let diagnosed = diagnosed.clone();
    let rows = move || {
        let (words, report) = (diagnosed.words(), &diagnosed.report);
        let rows = report.fillings.iter().map(|it| {
            vec![
                queue(&words, &it.connection),
                words.filling(it, report).into_any(),
            ]
        });
        rows.collect()
    };
    let columns = vec![text("diagnosis-queue"), text("diagnosis-full-after")];
    view! {
        <Table label=text("diagnosis-fillings") columns rows />
        {help}
    }
    .into_any()
}
