//! The import report: what was read, what was assumed and what is not modelled.

use headroom_flow::Id;
use headroom_nifi::{Note as Remarked, Remark, Report};
use leptos::prelude::*;

use super::stopped::{start_all, why_idle};
use crate::{
    app::{app, lang, text},
    t,
    ui::{Button, Facts, Look, Note, Section, Text, Tone, when, words},
};

/// How many names a list shows.
const MOST_NAMES: usize = 40;

pub(super) fn view(report: &Report) -> AnyView {
    let (counts, format, version) = (report.counts, report.format, report.version.clone());
    let facts = move || {
        let counts = [
            ("files-processors", counts.processors),
            ("files-connections", counts.connections),
            ("files-groups", counts.groups),
            ("files-remote-groups", counts.remote_groups),
            ("files-ports", counts.ports),
            ("files-funnels", counts.funnels),
            ("files-labels", counts.labels),
        ];
        let mut facts = vec![(t!("files-format"), t!(&format!("format-{}", format.name())))];
        facts.extend(version.clone().map(|it| (t!("files-version"), it)));
        facts.extend(
            counts
                .into_iter()
                .filter(|(_, count)| *count > 0)
                .map(|(key, count)| (t!(key), lang().count(count as u64))),
        );
        facts
    };
    let stopped = || {
        view! {
            <Note tone=Tone::Warning>
                <span>{Text::from(|| why_idle(&app().configured.get()).map(|key| t!(key)).unwrap_or_default())} " " <Button look=Look::Link label=text("files-start-all") on_press=start_all /></span>
            </Note>
        }
        .into_any()
    };
    let states = app()
        .document
        .get_untracked()
        .components
        .iter()
        .any(|it| it.state_assumed);
    view! {
        <div class="stack">
            {when(|| why_idle(&app().configured.get()).is_some(), stopped)}
            <h3>{text("files-read")}</h3>
            <Facts facts />
            <p class="help">{text("files-kept")}</p>
            <h3>{text("files-assumed")}</h3>
            <p>{text("files-rates-assumed")} " " {Text::from(move || if states { t!("files-states-assumed") } else { String::new() })}</p>
            {remarks(report, true)}
            <h3>{text("files-not-modelled")}</h3>
            <p>{text("files-content")}</p>
            {remarks(report, false)}
        </div>
    }
    .into_any()
}

fn remarks(report: &Report, assumptions: bool) -> AnyView {
    let section = |remark: &Remark| {
        let notes: Vec<&Remarked> = report
            .notes
            .iter()
            .filter(|it| it.remark == *remark)
            .collect();
        let (count, key) = (notes.len(), format!("remark-{}", remark.code()));
        let mut named: Vec<(Id, String)> = Vec::new();
        // One example of each unknown type says more than all of the first.
        for note in notes {
            if named.len() <= MOST_NAMES
                && (*remark != Remark::UnknownType || named.iter().all(|it| it.1 != note.detail))
            {
                named.push((note.owner.clone(), note.detail.clone()));
            }
        }
        let title = move || format!("{} ({})", t!(&key), lang().count(count as u64));
        (count > 0)
            .then(|| view! { <Section title folded=true>{places(&named)}</Section> }.into_any())
    };
    let chosen = Remark::ALL
        .iter()
        .filter(|it| it.is_assumption() == assumptions);
    view! { <div class="remarks">{chosen.filter_map(section).collect::<Vec<_>>()}</div> }.into_any()
}

/// A name that leads from the dialog to its place on the canvas.
pub(super) fn place(id: &Id) -> AnyView {
    let (named, target) = (id.clone(), id.clone());
    let label = Text::from(move || words::name_of(&named));
    let reveal = move || {
        app().close_dialog();
        app().reveal(&target);
    };
    view! { <Button look=Look::Link label on_press=reveal /> }.into_any()
}

/// Parts of the flow, each with a word about it. Without an id there is only the word.
pub(super) fn places(named: &[(Id, String)]) -> AnyView {
    let item = |(id, detail): &(Id, String)| {
        view! { <li>{(*id != Id::default()).then(|| place(id))} " " <span class="help">{detail.clone()}</span></li> }.into_any()
    };
    let mut items: Vec<AnyView> = named.iter().take(MOST_NAMES).map(item).collect();
    items.extend((named.len() > MOST_NAMES).then(|| item(&(Id::default(), "…".into()))));
    view! { <ul class="places">{items}</ul> }.into_any()
}
