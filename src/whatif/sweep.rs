//! The sweep's dialog.

use headroom_flow::{
    Id, Period, ValueError,
    fields::{Field, Input, Value},
};
use leptos::prelude::*;

use super::{
    plan::{MAX_SEEDS, MAX_STEPS, Plan, sweepable},
    results::{Results, results},
    sweeper::start,
};
use crate::{
    app::{app, lang, text},
    later,
    timeline::{length_complaint, part_choices, parts, read_time},
    ui::{Draft, Select, TextBox, form, words},
};

thread_local! {
    /// The dialog's last plan, with the count of opened documents that it is for.
    static LAST: std::cell::RefCell<Option<(u32, Plan)>> = const { std::cell::RefCell::new(None) };
}

pub(super) fn show() {
    later!(|| app().show_wide_dialog(text("sweep-title"), body));
}

/// The plan last used for this flow, or else one about the step that limits it.
fn first_plan() -> Plan {
    let (app, document) = (app(), app().document.get());
    let last = LAST.with_borrow(Clone::clone);
    let usable = |it: &(u32, Plan)| it.0 == app.opened.get() && it.1.sweep(&document).is_some();
    if let Some((_, plan)) = last.filter(usable) {
        return plan;
    }
    let frame = app.frame.get().unwrap_or_default();
    let fullest =
        (frame.connections.iter()).max_by_key(|it| it.percent_count.max(it.percent_bytes));
    let mut owners = crate::diagnosis::suspects();
    owners.extend(fullest.map(|it| document.connections[it.index].destination.clone()));
    let owner = owners
        .iter()
        .find(|id| !sweepable(&document, id).is_empty());
    let owner = owner.unwrap_or(&document.root().id).clone();
    Plan::new(&document, owner, frame.furthest)
}

fn body() -> AnyView {
    let plan = Draft::new(first_plan(), |plan| {
        LAST.set(Some((app().opened.get(), plan.clone())));
    });
    let outcome = RwSignal::new(Results::default());
    // Results stand beside the form, so they must not outlast the setting that it shows.
    let subject = plan.read(|it| (it.owner.clone(), it.field.clone()));
    Effect::new(move || {
        subject.get();
        outcome.update(Results::clear);
    });
    let owners = plan.read(|it| {
        let document = app().document.get();
        let mut parts = parts(&document, &app().group.get(), &it.owner);
        parts.retain(|id| *id == document.root().id || is_tunable(id));
        part_choices(&document, &parts)
    });
    let settings = plan.read(|it| {
        let choice = |field: &Field| (field.key().to_string(), words::field_label(lang(), field));
        sweepable(&app().document.get(), &it.owner)
            .iter()
            .map(choice)
            .collect()
    });
    let in_range = move |text: &str| {
        let (plan, document) = (plan.get()?, app().document.get());
        let error = plan.magnitude(&document, text).err()?;
        Some(words::value_error(
            lang(),
            error,
            plan.field(&document)?.input,
        ))
    };
    let fields = view! {
        <Select
            wide=true
            label=text("sweep-owner")
            value=plan.read(|it| it.owner.to_string())
            choices=owners
            on_set=plan.change(|it, id| it.choose_owner(&app().document.get(), id.as_str().into()))
        />
        <Select
            wide=true
            label=text("entry-setting")
            value=plan.read(|it| it.field.to_string())
            choices=settings
            on_set=plan.change(|it, key| it.choose_field(&app().document.get(), key.as_str().into()))
        />
        <TextBox
            label=text("sweep-from")
            value=plan.read(|it| it.from.clone())
            check=in_range
            on_set=plan.change(|it, text| it.from = text)
        />
        <TextBox
            label=text("sweep-to")
            value=plan.read(|it| it.to.clone())
            check=in_range
            on_set=plan.change(|it, text| it.to = text)
        />
        <TextBox
            label=text("sweep-steps")
            value=plan.read(|it| it.steps.to_string())
            check=|text: &str| complaint(count(text, 2, MAX_STEPS))
            on_set=plan.change(|it, text| it.steps = count(&text, 2, MAX_STEPS).unwrap_or(it.steps))
        />
        <TextBox
            label=text("sweep-seeds")
            help=text("sweep-seeds-help")
            value=plan.read(|it| it.seeds.to_string())
            check=|text: &str| complaint(count(text, 1, MAX_SEEDS))
            on_set=plan.change(|it, text| it.seeds = count(&text, 1, MAX_SEEDS).unwrap_or(it.seeds))
        />
        <TextBox
            label=text("sweep-length")
            help=text("sweep-length-help")
            value=plan.read(|it| Period::from(it.until).to_string())
            check=length_complaint
            on_set=plan.change(|it, text| it.until = read_time(&text).map_or(it.until, Into::into))
        />
    };
    let run = move || {
        let sweep = untrack(|| plan.get()?.sweep(&app().document.get()));
        sweep.into_iter().for_each(|sweep| start(sweep, outcome));
    };
    view! {
        <div class="sweep">
            {form(fields.into_any(), text("sweep-run"), false.into(), run.into())}
            {results(outcome)}
        </div>
    }
    .into_any()
}

/// Funnels, local ports and inner groups have no numbers to try.
fn is_tunable(id: &Id) -> bool {
    let (document, index) = (app().document.get(), app().index.get());
    let component = index.components.get(id).map(|&at| &document.components[at]);
    component.is_some_and(|it| it.processor.is_some())
        || index.connections.contains_key(id)
        || index.limits.contains_key(id)
}

fn count(text: &str, least: u32, most: u32) -> Result<u32, ValueError> {
    let mut count = 0u64;
    count.read(text)?;
    match count {
        _ if count < least.into() => Err(ValueError::TooSmall(least.into())),
        _ if count > most.into() => Err(ValueError::TooLarge(most.into())),
        _ => Ok(count as u32),
    }
}

fn complaint(count: Result<u32, ValueError>) -> Option<String> {
    Some(words::value_error(lang(), count.err()?, Input::Count))
}
