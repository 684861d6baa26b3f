//! One table in which to correct every assumed figure. Those that were entered stay in it.

use std::sync::Arc;

use headroom_flow::{
    Id, Origin,
    edit::Command,
    fields::{Field, Key, Name},
};
use leptos::prelude::*;

use super::{report::place, show};
use crate::{
    app::{Control, app, lang, text},
    t,
    ui::{Button, Look, Note, Source, Table, TextBox, pager, when, words},
};

/// The one field that stands for each figure. The inspector has the finer ones.
const MAIN_FIELDS: [Name; 5] = [
    Name::ServiceTime,
    Name::ArrivalRate,
    Name::Size,
    Name::Share,
    Name::Parts,
];

/// Says so while results rest on figures that nobody has confirmed.
pub fn assumed_note() -> AnyView {
    when(
        || app().configured.get().assumed_count(&app().index.get()) > 0,
        || {
            view! { <Note>{text("files-rests-on-assumed")} " " {correct_button()}</Note> }
                .into_any()
        },
    )
}

pub fn correct_button() -> AnyView {
    let on_press = || show("assumptions");
    when(
        || app().allows(&Control::Edit),
        move || {
            view! { <Button look=Look::Link label=text("files-correct") on_press /> }.into_any()
        },
    )
}

pub(super) fn view() -> AnyView {
    let (document, index) = (app().document.get_untracked(), app().index.get_untracked());
    let mut unresolved: Vec<Vec<Key>> = vec![Vec::new(); document.components.len()];
    for it in document.source.iter().flat_map(|it| &it.unresolved) {
        if let Some(&at) = index.components.get(&it.owner) {
            unresolved[at].push(it.field.clone());
        }
    }
    let (mut owners, mut fed) = (Vec::new(), Vec::new());
    for (at, (component, keys)) in document.components.iter().zip(unresolved).enumerate() {
        let figures = document.figures(&index, at, &[Origin::Assumed, Origin::Entered]);
        if !figures.is_empty() || !keys.is_empty() {
            let list = if index.is_fed(at) {
                &mut fed
            } else {
                &mut owners
            };
            list.push((component.clone(), figures, keys));
        }
    }
    // Sources decide the most, so they come first.
    owners.append(&mut fed);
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
    let (counted, found) = (shown.clone(), shown.clone());
    let nothing =
        || view! { <p class="help" role="status">{text("editor-nothing-found")}</p> }.into_any();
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
            {when(move || found.get().is_empty(), nothing)}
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
    let with = move |read: &dyn Fn(&Id, &Key) -> String| {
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
        with(&|owner, key| {
            let document = app().document.get();
            let origin = document
                .component(owner)
                .and_then(|it| Some(it.processor.as_ref()?.workload.origin(figure?)));
            origin
                .or_else(|| document.unresolved(owner, key))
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
            app().edit(Command::Correct { owner, key, text }).ok();
        }
    };
    view! { <TextBox label aside value check on_set disabled=|| !app().allows(&Control::Edit) /> }
        .into_any()
}
