//! The `controls` attribute: `id.field`, `id.field:least..most` and `id.action`.

use std::time::Duration;

use headroom_engine::Names;
use headroom_flow::{
    Document, Id,
    fields::{Field, Input, Key, Name, Slider},
};
use headroom_scene::field_words::{choice, field_label};
use headroom_text::{Lang, tr};
use serde::Serialize;

use crate::calls::{self, ACTIONS};

pub(crate) struct Control {
    owner: Id,
    form: Form,
}

enum Form {
    Slider(Key, Slider),
    /// A switch or a choice.
    Pick(Key),
    /// One of [`ACTIONS`].
    Button(usize),
}

/// A control as it stands, for the element to build.
#[derive(Debug, Default, Serialize)]
pub struct Shown {
    /// `slider`, `switch`, `choice` or `button`.
    pub kind: &'static str,
    pub id: String,
    /// The field's key, or the action.
    pub key: String,
    /// It is empty for a setting of the whole flow, and for the flow's only queue.
    pub owner: String,
    pub label: String,
    /// A slider's stops or the choices, as `set` takes them. A choice has its label too.
    pub values: Vec<[String; 2]>,
    pub at: usize,
    /// As people read it. There is none for a field that has gone since another was set.
    pub value: Option<String>,
}

/// How the attribute names a field. Spaces part the controls, so a property has `_` for each of its own.
fn written(key: &str) -> String {
    key.replace(' ', "_")
}

/// Each control that something can have, as the attribute names it and with its label.
pub fn offered(lang: Lang, document: &Document, owner: &Id) -> Vec<(String, String)> {
    let fields = document.fields(owner).into_iter();
    let fields = fields.filter(|it| form(it, "").is_some());
    let fields = fields.map(|it| (written(&it.key().to_string()), field_label(lang, &it)));
    let actions = (ACTIONS.iter()).filter(|it| calls::suits(document, owner, &it.1));
    let actions = actions.map(|it| (it.0.to_owned(), lang.text(it.2)));
    let named = |(word, label)| (format!("{owner}.{word}"), label);
    fields.chain(actions).map(named).collect()
}

fn form(field: &Field, range: &str) -> Option<Form> {
    match field.input {
        Input::Flag | Input::Choice(_) if range.is_empty() => Some(Form::Pick(field.key())),
        _ => Some(Form::Slider(field.key(), Slider::within(field, range)?)),
    }
}

impl Control {
    pub fn read(lang: Lang, document: &Document, text: &str) -> Result<Self, String> {
        let (name, range) = match text.rsplit_once(':') {
            Some((name, range)) if range.contains("..") => (name, range),
            _ => (text, ""),
        };
        // Both an id and a key may have dots in them.
        let cuts = name.rmatch_indices('.');
        let mut cuts = cuts.map(|(at, _)| (Id::from(&name[..at]), &name[at + 1..]));
        let (owner, word) = (cuts.find(|it| calls::has(document, &it.0)))
            .ok_or_else(|| tr!(lang, "figure-bad-control", text = text))?;

        if let Some(at) = ACTIONS.iter().position(|it| it.0 == word) {
            calls::action(lang, document, owner.as_str(), word)?;
            let form = Form::Button(at);
            return Ok(Self { owner, form });
        }
        let mut fields = document.fields(&owner).into_iter();
        let field = (fields.find(|it| written(&it.key().to_string()) == word))
            .ok_or_else(|| tr!(lang, "figure-no-field", id = owner.as_str(), field = word))?;
        let form =
            form(&field, range).ok_or_else(|| tr!(lang, "figure-no-control", text = text))?;
        Ok(Self { owner, form })
    }

    pub fn shown(&self, lang: Lang, document: &Document, names: &Names) -> Shown {
        let is_only_queue = matches!(&document.connections[..], [only] if only.id == self.owner);
        let is_setting = self.owner == document.root().id && !matches!(self.form, Form::Button(_));
        let goes_unsaid = is_only_queue || is_setting;
        let mut shown = Shown {
            id: self.owner.to_string(),
            owner: if goes_unsaid {
                String::new()
            } else {
                names.of(&self.owner)
            },
            ..Shown::default()
        };
        let key = match &self.form {
            Form::Slider(key, _) | Form::Pick(key) => key,
            &Form::Button(at) => {
                let (word, _, label) = &ACTIONS[at];
                (shown.kind, shown.key, shown.label) = ("button", (*word).into(), lang.text(label));
                return shown;
            }
        };
        shown.key = key.to_string();
        let Some(field) = document.field(&self.owner, key) else {
            return shown;
        };
        shown.label = field_label(lang, &field);
        if let Form::Slider(_, slider) = &self.form {
            shown.kind = "slider";
            let stop = |at| [slider.value(at).to_owned(), String::new()];
            shown.values = (0..=slider.last()).map(stop).collect();
            shown.at = slider.position(&field);
            shown.value = Some(amount(lang, &field));
        } else if let Input::Choice(names) = field.input {
            shown.kind = "choice";
            shown.values = Vec::from_iter(names.iter().map(|&it| [it.into(), choice(lang, it)]));
            shown.at = names.iter().position(|&it| it == field.value).unwrap_or(0);
            shown.value = Some(choice(lang, &field.value));
        } else {
            (shown.kind, shown.at) = ("switch", usize::from(field.value == "true"));
            shown.value = Some(field.value);
        }
        shown
    }
}

fn amount(lang: Lang, field: &Field) -> String {
    match (field.spec.name, field.input, field.magnitude) {
        (Name::ArrivalRate | Name::PeakRate, _, Some(rate)) => lang.rate(rate),
        (_, Input::Count | Input::Number, Some(number)) => lang.number(number, 4),
        (_, Input::Size, Some(bytes)) => lang.size(bytes as u64),
        (_, Input::Period, Some(secs)) => lang.duration(Duration::from_secs_f64(secs)),
        _ if field.value.is_empty() => lang.text("field-unset"),
        _ => field.value.clone(),
    }
}
