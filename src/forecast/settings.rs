//! The analytics settings, as a form beside the same as `nifi.properties` text.

use headroom_engine::forecasts::{choose_model, model_names, options};
use headroom_flow::{
    Action, Settings,
    fields::Name,
    fields::{Field, Section as Part},
};
use headroom_forecast::{Measure, Reason, Score, find_model, gate_score};
use leptos::prelude::*;

use super::{hosted, properties, regressions, words};
use crate::{
    app::{Control, app, lang, text},
    later, t,
    ui::{Button, Fields, Flag, Icon, Look, Note, Section, Select, Source, Tone, live, when},
};

fn settings() -> Settings {
    app().configured.read().settings.clone()
}

pub(super) fn locked(name: Name) -> bool {
    !app().allows(&Control::Field(
        app().document.read().root().id.clone(),
        name.key(),
    ))
}

pub(super) fn set(name: Name, value: String) {
    let root = app().document.read_untracked().root().id.clone();
    app()
        .change(
            &root,
            Action::Set {
                field: name.key(),
                value,
            },
        )
        .ok();
}

/// Every model that can be chosen, as choices.
pub(super) fn models() -> Vec<(String, String)> {
    hosted::track();
    let mut names = model_names(&settings());
    for name in hosted::names().into_iter().chain([chosen()]) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.into_iter().map(|name| (name.clone(), name)).collect()
}

fn chosen() -> String {
    let name = settings().model;
    find_model(&name).map_or(name, |model| model.name().into())
}

pub(super) fn model_choice() -> AnyView {
    let disabled = Flag::from(|| locked(Name::Model));
    let on_set = |name| set(Name::Model, name);
    view! {
        <div class="forecast-model">
            <Select label=text("ranking-model") value=chosen choices=models disabled on_set />
        </div>
    }
    .into_any()
}

/// A way out, while prediction is off.
pub(super) fn turn_on() -> AnyView {
    when(
        || !settings().predict_enabled,
        || {
            let (disabled, on_press) = (Flag::from(|| locked(Name::PredictEnabled)), || {
                set(Name::PredictEnabled, "true".into())
            });
            view! { <div><Button look=Look::Primary label=text("forecast-turn-on") disabled on_press /></div> }.into_any()
        },
    )
}

pub(super) fn button() -> AnyView {
    view! { <Button icon=Icon::SETTINGS label=text("analytics-title") on_press=show /> }.into_any()
}

fn show() {
    later!(|| {
        app().show_wide_dialog(text("analytics-title"), body);
    });
}

fn body() -> AnyView {
    let owner = app().document.get_untracked().root().id.clone();
    let pick = |field: &Field| {
        let analytics = field.spec.section == Part::Analytics && field.spec.name != Name::Model;
        analytics
            || matches!(
                field.spec.name,
                Name::BackPressureCount | Name::BackPressureSize
            )
    };
    let remarks = Source::from(|| remarks(&settings())).settled();
    let remarks = live(move || {
        let note = |(tone, said): (Tone, String)| view! { <Note tone>{said}</Note> }.into_any();
        remarks
            .get()
            .into_iter()
            .map(note)
            .collect::<Vec<_>>()
            .into_any()
    });
    view! {
        <div class="analytics">
            <div class="stack">{model_choice()} <Fields owner pick /></div>
            <div class="stack">
                <div class="stack analytics-remarks" role="status">{remarks}</div>
                {properties::editor()}
                <Section title=text("regression-title") folded=true>{regressions::form()}</Section>
            </div>
        </div>
    }
    .into_any()
}

/// What keeps these settings from ever predicting, and what NiFi would not accept.
fn remarks(settings: &Settings) -> Vec<(Tone, String)> {
    let never = |reason| {
        (
            Tone::Warning,
            t!(
                "analytics-never",
                why = words::why(lang(), reason, Measure::Count)
            ),
        )
    };
    let mut remarks = Vec::new();
    remarks.extend((!settings.predict_enabled).then(|| never(Reason::AnalyticsOff)));
    let model = choose_model(settings, &settings.model);
    hosted::track();
    if model.is_none() && !hosted::names().contains(&settings.model) {
        remarks.push(never(Reason::UnknownModel));
    } else if model
        .as_ref()
        .is_none_or(|model| model.nifi_class().is_none())
    {
        remarks.push((
            Tone::Info,
            t!("analytics-not-in-nifi", name = &settings.model),
        ));
    }
    let Some(model) = model.filter(|model| !model.scores().is_empty()) else {
        return remarks;
    };

    let options = options(settings);
    let remembers = settings.exact_nifi && model.name() == "SimpleRegression";
    if remembers {
        remarks.push((
            Tone::Warning,
            words::why(lang(), Reason::WrongFormula, Measure::Count),
        ));
    } else {
        remarks.extend(Reason::never_enough(&*model, &options).map(never));
    }
    let names: Vec<_> = model.scores().iter().map(|score| score.name()).collect();
    match gate_score(model.scores(), &options) {
        Err(reason) => remarks.extend([
            never(reason),
            (Tone::Info, t!("analytics-scores", names = names.join(", "))),
        ]),
        Ok(score) if score.name() != settings.score_name => {
            remarks.push((Tone::Info, t!("why-misspelt-score", name = score.name())));
        }
        Ok(Score::RSquared | Score::AdjustedRSquared) if settings.score_threshold > 1.0 => {
            remarks.push((
                Tone::Warning,
                t!("analytics-never", why = t!("analytics-above-one")),
            ));
        }
        Ok(score) if score.is_error() => remarks.push((Tone::Info, t!("analytics-error-score"))),
        Ok(Score::TotalSumOfSquares) => remarks.push((Tone::Info, t!("analytics-total-score"))),
        Ok(_) => {}
    }
    remarks
}
