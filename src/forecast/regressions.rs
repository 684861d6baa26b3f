//! The form in which a regression is declared without code.

use headroom_engine::forecasts::model_names;
use headroom_flow::{Degree, Feature, Period, Regression, Weighting, edit::Command, fields::Input};
use leptos::prelude::*;

use crate::{
    app::{Control, app, lang, text},
    t,
    ui::{Button, Checkbox, Flag, Icon, Select, Source, Text, TextBox, live, words::value_error},
};

fn declare(at: usize, regression: Option<Regression>) {
    app().edit(Command::Declare(at, regression)).ok();
}

fn edit_one(at: usize, change: &dyn Fn(&mut Regression)) {
    let known = app()
        .document
        .get_untracked()
        .settings
        .regressions
        .get(at)
        .cloned();
    if let Some(mut regression) = known {
        change(&mut regression);
        declare(at, Some(regression));
    }
}

fn locked() -> Flag {
    Flag::from(|| !app().allows(&Control::Edit))
}

fn is_free(name: &str) -> bool {
    !model_names(&app().document.read_untracked().settings)
        .iter()
        .any(|taken| taken == name)
}

pub(super) fn form() -> AnyView {
    let count = Source::from(|| app().document.read().settings.regressions.len()).settled();
    let add = || {
        let name = (1_u32..)
            .map(|number| t!("regression-default", number = number))
            .find(|name| is_free(name));
        let regression = Regression {
            name: name.unwrap_or_default(),
            features: vec![Feature::Time],
            degree: Degree::Parabola,
            weighting: Weighting::Uniform,
            window: Some(Period::from_secs(600)),
        };
        let count = app().document.read_untracked().settings.regressions.len();
        declare(count, Some(regression));
    };
    view! {
        <p class="help">{text("regression-help")}</p>
        {live(move || (0..count.get()).map(one).collect::<Vec<_>>().into_any())}
        <div><Button icon=Icon::PLUS label=text("regression-add") disabled=locked() on_press=add /></div>
    }
    .into_any()
}

fn one(at: usize) -> AnyView {
    let this = move || app().document.read().settings.regressions.get(at).cloned();
    let value = move |read: fn(Regression) -> String| {
        Text::from(move || this().map(read).unwrap_or_default())
    };
    let word = |name: &str| t!(&format!("regression-{name}"));
    let choices = move |names: &'static [&'static str]| {
        Source::from(move || {
            names
                .iter()
                .map(|&name| (name.to_owned(), word(name)))
                .collect()
        })
    };
    let feature = |&feature: &Feature| {
        let checked = move || this().is_some_and(|it| it.features.contains(&feature));
        let on_toggle = move || {
            edit_one(at, &|it| match it.features.contains(&feature) {
                true => it.features.retain(|&other| other != feature),
                false => it.features.push(feature),
            })
        };
        view! { <Checkbox label=move || word(feature.name()) checked disabled=locked() on_toggle /> }.into_any()
    };
    let check_name = move |name: &str| {
        let (name, own) = (name.trim(), untrack(this).map(|it| it.name));
        (name.is_empty() || !is_free(name) && own.as_deref() != Some(name))
            .then(|| t!("forecast-name-taken", name = name))
    };
    let rename = move |name: String| edit_one(at, &|it| it.name = name.trim().into());
    let check_window = |typed: &str| {
        let error = typed
            .parse::<Period>()
            .err()
            .filter(|_| !typed.trim().is_empty())?;
        Some(value_error(lang(), error, Input::Period))
    };
    let remove = move || declare(at, None);
    view! {
        <div class="stack regression">
            <TextBox label=text("regression-name") value=value(|it| it.name) check=check_name disabled=locked() on_set=rename />
            {Feature::ALL.iter().map(feature).collect::<Vec<_>>()}
            <Select
                label=text("regression-degree")
                value=value(|it| it.degree.to_string())
                choices=choices(Degree::NAMES)
                disabled=locked()
                on_set=move |name: String| edit_one(at, &|it| it.degree = name.parse().unwrap_or_default())
            />
            <Select
                label=text("regression-weighting")
                value=value(|it| it.weighting.to_string())
                choices=choices(Weighting::NAMES)
                disabled=locked()
                on_set=move |name: String| edit_one(at, &|it| it.weighting = name.parse().unwrap_or_default())
            />
            <TextBox
                label=text("regression-window")
                help=text("regression-window-help")
                value=value(|it| it.window.map(|window| window.to_string()).unwrap_or_default())
                check=check_window
                disabled=locked()
                on_set=move |typed: String| edit_one(at, &|it| it.window = typed.parse().ok())
            />
            <div><Button icon=Icon::DELETE label=text("regression-remove") disabled=locked() on_press=remove /></div>
        </div>
    }
    .into_any()
}
