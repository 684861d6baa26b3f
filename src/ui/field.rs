//! The document's fields as form rows.

use headroom_flow::{
    Action, Id, Limit, Origin, Workload,
    fields::{Field, Input, Key, Name, Slider},
};
use leptos::prelude::*;

use super::{
    Checkbox, Flag, Handler, Select, Setter, SliderBar, Source, Text, TextBox, when, words,
};
use crate::{
    app::{Control, app, learning},
    t,
};

/// One field of a component, a connection, a group or a label, as it is at the playhead.
#[component]
pub fn FieldRow(owner: Id, key: Key) -> AnyView {
    view! { <Fields owner=owner pick=move |field: &Field| field.key() == key /> }.into_any()
}

/// The fields of `owner` that `pick` takes. Rows come and go as other values call for them, and
/// those that stay keep their focus.
#[component]
pub fn Fields(owner: Id, #[prop(into)] pick: Pick) -> AnyView {
    let id = owner.clone();
    let fields = Source::from(move || {
        let mut fields = app().configured.get().fields(&id);
        fields.retain(|field| pick.0(field));
        fields
    })
    .settled();
    let all = fields.clone();
    view! {
        <For
            each=move || all.get()
            key=|field| field.key().to_string()
            children=move |field| row(owner.clone(), field, fields.clone())
        />
    }
    .into_any()
}

pub struct Pick(Box<dyn Fn(&Field) -> bool + Send + Sync>);

impl<F: Fn(&Field) -> bool + Send + Sync + 'static> From<F> for Pick {
    fn from(pick: F) -> Self {
        Self(Box::new(pick))
    }
}

fn row(owner: Id, field: Field, fields: Source<Vec<Field>>) -> AnyView {
    let (key, input) = (field.key(), field.input);
    let wide = matches!(input, Input::Text) && field.spec.name != Name::Property;
    let word = |word: fn(&Id, &Field) -> String| {
        let (owner, field) = (owner.clone(), field.clone());
        Text::from(move || word(&owner, &field))
    };
    let label = word(|_, field| words::field_label(app().lang.get(), field));
    let aside = word(aside);
    let help = word(|owner, field| {
        words::field_help(app().lang.get(), &app().document.get(), owner, field)
    });

    let wanted = key.clone();
    let now = Source::from(move || {
        let now = fields.get().into_iter().find(|it| it.key() == wanted);
        now.unwrap_or_else(|| field.clone())
    });
    let shown = now.clone();
    let value = Text::from(move || shown.get().value);
    let control = Control::Field(owner.clone(), key.clone());
    let disabled = Flag::from(move || !app().allows(&control));
    let (target, name) = (owner.clone(), key.clone());
    let on_set = Setter::from(move |value| {
        let field = name.clone();
        // Typed text has been checked, and choices are always good.
        app().change(&target, Action::Set { field, value }).ok();
    });

    match input {
        Input::Flag => {
            let checked = Flag::from(move || value.get() == "true");
            let now = checked.clone();
            let on_toggle = move || on_set.set((!now.get()).to_string());
            view! { <Checkbox label aside help checked disabled on_toggle /> }.into_any()
        }
        Input::Choice(names) => {
            let choices = move || choices(names);
            view! { <Select label aside help value choices disabled on_set wide=true /> }.into_any()
        }
        Input::List(names) => ordered(label, aside, help, names, value, disabled, on_set),
        _ => {
            let beside = slider(&owner, &label, now, &disabled, &on_set);
            let check = move |text: &str| {
                let mut trial = (*app().configured.get_untracked()).clone();
                let Err(error) = trial.set(&owner, &key, text) else {
                    return learning::complaint(&owner, &key, text);
                };
                Some(words::value_error(app().lang.get(), error, input))
            };
            let multiline = input == Input::Lines;
            let placeholder = || t!("field-unset");
            view! {
                <TextBox label aside help value placeholder wide multiline disabled check beside on_set />
            }
            .into_any()
        }
    }
}

/// There while the field is an amount that may be changed.
fn slider(
    owner: &Id,
    label: &Text,
    now: Source<Field>,
    disabled: &Flag,
    on_set: &Setter,
) -> AnyView {
    let (id, field, disabled) = (owner.clone(), now.clone(), disabled.clone());
    let stops = Memo::new(move |last: Option<&Option<Slider>>| {
        let field = field.get();
        match last.and_then(Option::as_ref) {
            _ if disabled.get() => None,
            _ if app().document.read().attempt().is_some() => learning::slider(&id, &field),
            // Only a value from elsewhere moves the scale, which must hold still under a drag.
            Some(last) if last.value(last.position(&field)) == field.value => Some(last.clone()),
            _ => Slider::within(&field, ""),
        }
    });
    let (owner, label, on_set) = (owner.clone(), label.clone(), on_set.clone());
    let build = move || {
        let Some(first) = stops.get() else {
            return ().into_any();
        };
        let slider =
            Source::from(move || stops.try_get().flatten().unwrap_or_else(|| first.clone()));
        let (all, field, shown, owner) = (slider.clone(), now.clone(), now.clone(), owner.clone());
        let position = Source::from(move || all.get().position(&field.get()));
        let value = Text::from(move || shown.get().value);
        let on_grab = Handler::from(move || app().show_curve_for(&owner));
        view! { <SliderBar label=label.clone() slider position value on_grab on_set=on_set.clone() /> }.into_any()
    };
    when(move || stops.try_get().flatten().is_some(), build)
}

/// NiFi's own name for a translated field, or where a figure of the workload came from.
fn aside(owner: &Id, field: &Field) -> String {
    let document = app().configured.get();
    let is_estimate =
        |it: &&Limit| !it.kind.is_service() && field.spec.name == it.kind.capacity_field();
    if let Some(limit) = document.limit(owner).filter(is_estimate) {
        return t!(&format!("origin-{}", limit.origin));
    }
    let processor = (document.component(owner)).and_then(|it| it.processor.as_ref());
    let Some((processor, figure)) = processor.zip(field.spec.figure) else {
        return words::nifi_name(app().lang.get(), field);
    };
    // All the times share one origin, but one that was left as it came is still a guess.
    let (workload, guess) = (&processor.workload, Workload::assumed(processor.spec()));
    let origin = match field.spec.name {
        Name::RecordTime if workload.record_time == guess.record_time => Origin::Assumed,
        Name::MegabyteTime if workload.megabyte_time == guess.megabyte_time => Origin::Assumed,
        _ => workload.origin(figure),
    };
    t!(&format!("origin-{origin}"))
}

fn choices(names: &[&str]) -> Vec<(String, String)> {
    let choice = |name: &&str| (name.to_string(), words::choice(app().lang.get(), name));
    names.iter().map(choice).collect()
}

/// An ordered list, as one choice for each place and a spare one at the end.
fn ordered(
    label: Text,
    aside: Text,
    help: Text,
    names: &'static [&'static str],
    value: Text,
    disabled: Flag,
    on_set: Setter,
) -> AnyView {
    let list = Source::from(move || {
        let text = value.get();
        text.split_terminator(", ")
            .map(String::from)
            .collect::<Vec<_>>()
    });
    let place = move |at: usize| {
        let (shown, changed, before) = (list.clone(), list.clone(), list.clone());
        let value = Text::from(move || shown.get().get(at).cloned().unwrap_or_default());
        let on_set = on_set.clone();
        let on_set = Setter::from(move |name| {
            let mut list = changed.get();
            list.resize(list.len().max(at + 1), String::new());
            list[at] = name;
            on_set.set(list.join(","));
        });
        let (label, aside, help) = match at {
            0 => (label.clone(), aside.clone(), help.clone()),
            _ => (
                crate::app::text("field-then"),
                Text::default(),
                Text::default(),
            ),
        };
        let choices = Source::from(move || {
            [vec![(String::new(), t!("field-unset"))], choices(names)].concat()
        });
        let disabled = disabled.clone();
        super::when(
            move || before.get().len() >= at,
            move || {
                view! {
                    <Select
                        label=label.clone()
                        aside=aside.clone()
                        help=help.clone()
                        value=value.clone()
                        choices=choices.clone()
                        disabled=disabled.clone()
                        on_set=on_set.clone()
                        wide=true
                    />
                }
                .into_any()
            },
        )
    };
    (0..names.len()).map(place).collect::<Vec<_>>().into_any()
}
