//! One table in which to correct every assumed figure.

use std::sync::Arc;

use headroom_flow::{Id, edit::Command, fields::Field};
use headroom_nifi::Remark;
use leptos::prelude::*;

use super::{provenance, report::place};
use crate::{
    app::{Control, app, lang, text},
    t,
    ui::{Icon, IconButton, Source, Table, Text, TextBox, when, words},
};

/// Components or connections a page.
const PAGE: usize = 15;
/// The one field that stands for each figure. The inspector has the finer ones.
const MAIN_FIELDS: [&str; 5] = ["serviceTime", "arrivalRate", "size", "share", "parts"];

pub(super) fn view() -> AnyView {
    // The rows are fixed when the table opens, so that one does not vanish as it is corrected.
    let (document, index) = (app().document.get_untracked(), app().index.get_untracked());
    let mut unresolved: Vec<Vec<String>> = vec![Vec::new(); document.components.len()];
    for note in untrack(provenance).report.iter().flat_map(|it| &it.notes) {
        let key = match note.remark {
            Remark::UnresolvedProperty | Remark::AssumedThrottle => {
                format!("property:{}", note.detail)
            }
            Remark::UnresolvedSchedule => "runSchedule".into(),
            _ => continue,
        };
        index
            .components
            .get(&note.owner)
            .into_iter()
            .for_each(|&at| unresolved[at].push(key.clone()));
    }
    let mut owners = Vec::new();
    for (at, (component, keys)) in document.components.iter().zip(unresolved).enumerate() {
        let figures = document.assumed_figures(&index, at);
        if !figures.is_empty() || !keys.is_empty() {
            // Sources decide the most, so they come first.
            let place = if index.is_fed(at) { owners.len() } else { 0 };
            owners.insert(place, (component.clone(), figures, keys));
        }
    }
    if owners.is_empty() {
        return view! { <p>{text("files-no-assumptions")}</p> }.into_any();
    }

    let (owners, filter) = (Arc::new(owners), RwSignal::new(String::new()));
    let all = owners.clone();
    let shown = Source::from(move || {
        let wanted = filter.get().to_lowercase();
        let fits = |&at: &usize| {
            format!("{} {}", all[at].0.name, type_of(&all[at].0))
                .to_lowercase()
                .contains(&wanted)
        };
        (0..all.len()).filter(fits).collect::<Vec<_>>()
    })
    .settled();
    let counted = shown.clone();
    let (range, pager) = pager(Source::from(move || counted.get().len()));
    let rows = move || {
        let mut rows = Vec::new();
        for &at in shown.get().get(range.get()).unwrap_or_default() {
            let (component, figures, keys) = &owners[at];
            let mut fields = document.fields(&component.id);
            fields.retain(|it| {
                keys.contains(&it.key())
                    || (MAIN_FIELDS.contains(&it.spec.name)
                        && it.spec.figure.is_some_and(|it| figures.contains(&it)))
            });
            for (line, field) in fields.into_iter().enumerate() {
                let owner = (line == 0).then(|| view! { {place(&component.id)} " " <span class="help">{type_of(component).to_owned()}</span> }.into_any());
                rows.push(vec![owner.into_any(), entry(&component.id, field)]);
            }
        }
        rows
    };
    view! {
        <div class="stack assumptions">
            <p class="help">{text("files-assumptions-help")}</p>
            <input type="search" placeholder=text("files-filter") aria-label=text("files-filter") on:input=move |event| filter.set(event_target_value(&event)) />
            <Table label=text("files-assumptions") columns=vec![text("files-component"), text("files-figure")] figures_from=2 rows />
            {pager}
        </div>
    }
    .into_any()
}

fn type_of(component: &headroom_flow::Component) -> &str {
    component.processor.as_ref().map_or("", |it| &it.type_name)
}

/// A correction is to the flow as it starts, not a change during the run.
fn entry(owner: &Id, field: Field) -> AnyView {
    let (key, input, figure) = (field.key(), field.input, field.spec.figure);
    let target = StoredValue::new((owner.clone(), key));
    let with = move |read: &dyn Fn(&Id, &str) -> String| {
        target
            .try_with_value(|(owner, key)| read(owner, key))
            .unwrap_or_default()
    };
    let label = move || words::field_label(lang(), &field);
    let value = move || {
        with(&|owner, key| {
            app()
                .document
                .get()
                .field(owner, key)
                .map(|it| it.value)
                .unwrap_or_default()
        })
    };
    let aside = move || {
        with(&|owner, _| {
            let document = app().document.get();
            let origin = document
                .component(owner)
                .and_then(|it| Some(it.processor.as_ref()?.workload.origin(figure?)));
            origin
                .map(|it| t!(&format!("origin-{it}")))
                .unwrap_or_default()
        })
    };
    let check = move |text: &str| {
        let (owner, key) = target.try_get_value()?;
        let error = (*app().document.get_untracked())
            .clone()
            .set(&owner, &key, text)
            .err()?;
        Some(words::value_error(lang(), error, input))
    };
    let on_set = move |text| {
        if let Some((owner, key)) = target.try_get_value() {
            app().edit(Command::Set { owner, key, text }).ok();
        }
    };
    view! { <TextBox label aside value check on_set disabled=|| !app().allows(&Control::Edit) /> }
        .into_any()
}

/// The rows to show out of `count`, and the buttons that turn the page.
pub(super) fn pager(count: Source<usize>) -> (Source<std::ops::Range<usize>>, AnyView) {
    let (page, total) = (RwSignal::new(0_usize), count.clone());
    let range = Source::from(move || {
        let count = total.get();
        let start = page.get().min(count.saturating_sub(1) / PAGE) * PAGE;
        start..count.min(start + PAGE)
    });
    let state = StoredValue::new((range.clone(), count));
    let now = move || {
        state
            .try_with_value(|(range, count)| (range.get(), count.get()))
            .unwrap_or_default()
    };
    let buttons = move || {
        view! {
            <div class="row pager">
                <IconButton icon=Icon::LEFT label=text("files-previous") disabled=move || now().0.start == 0 on_press=move || page.set(now().0.start.saturating_sub(1) / PAGE) />
                <span class="help">{Text::from(move || t!("files-page", first = now().0.start + 1, last = now().0.end, count = now().1))}</span>
                <IconButton icon=Icon::RIGHT label=text("files-next") disabled=move || now().0.end == now().1 on_press=move || page.set(now().0.end / PAGE) />
            </div>
        }
        .into_any()
    };
    (range, when(move || now().1 > PAGE, buttons))
}
