//! From a document's settings to the model and the options that they name.

use std::ops::Deref;

use headroom_flow::{Feature, Period, Regression, Settings, Weighting};
use headroom_forecast::models::declared::Declared;
use headroom_forecast::{MODELS, Millis, Model, Options, Variable, find_model};

fn millis(period: Period) -> Millis {
    period.millis() as Millis
}

pub fn options(settings: &Settings) -> Options {
    Options {
        predict_interval: millis(settings.predict_interval),
        query_interval: millis(settings.query_interval),
        snapshot_interval: millis(settings.snapshot_frequency),
        snapshots_kept: settings.snapshot_buffer_size as usize,
        score_name: settings.score_name.clone(),
        score_threshold: settings.score_threshold,
        exact_nifi: settings.exact_nifi,
    }
}

pub enum Chosen {
    BuiltIn(&'static dyn Model),
    Declared(Declared),
}

impl Deref for Chosen {
    type Target = dyn Model;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::BuiltIn(model) => *model,
            Self::Declared(model) => model,
        }
    }
}

/// The built-in models, then the regressions that the settings declare.
pub fn model_names(settings: &Settings) -> Vec<String> {
    let declared = settings.regressions.iter().map(|it| it.name.as_str());
    let declared = declared.filter(|name| find_model(name).is_none());
    MODELS
        .iter()
        .map(|model| model.name())
        .chain(declared)
        .map(String::from)
        .collect()
}

pub fn choose_model(settings: &Settings, name: &str) -> Option<Chosen> {
    let declared = || settings.regressions.iter().find(|it| it.name == name);
    find_model(name)
        .map(Chosen::BuiltIn)
        .or_else(|| declared().map(declare).map(Chosen::Declared))
}

fn declare(regression: &Regression) -> Declared {
    let mut variables = Vec::new();
    for feature in Feature::ALL
        .iter()
        .filter(|it| regression.features.contains(it))
    {
        match feature {
            Feature::Time => {
                variables.extend((1..=regression.degree as u8 + 1).map(Variable::Time))
            }
            Feature::Ratio => variables.push(Variable::Ratio),
            Feature::Input => variables.push(Variable::Input),
            Feature::Output => variables.push(Variable::Output),
        }
    }
    Declared {
        name: regression.name.clone(),
        variables,
        weight: match regression.weighting {
            Weighting::Uniform => Declared::UNIFORM,
            Weighting::Linear => Declared::LINEAR,
            Weighting::Exponential => Declared::EXPONENTIAL,
        },
        window: regression.window.map(|window| millis(window).max(1)),
    }
}
