//! `nifi.properties`. The file holds passwords, so nothing but the settings' own keys is kept.

use headroom_engine::forecasts::model_names;
use headroom_flow::fields::{Field, Name, Section};
use headroom_flow::{Document, ValueError};
use headroom_forecast::find_model;
use headroom_text::{Lang, tr};
use serde::{Deserialize, Serialize};

use crate::value_message;

const ENABLED: &str = "nifi.analytics.predict.enabled";
const QUERY_INTERVAL: &str = "nifi.analytics.query.interval";
const MODEL: &str = "nifi.analytics.connection.model.implementation";
const SNAPSHOT_FREQUENCY: &str = "nifi.components.status.snapshot.frequency";

/// The most bytes that are taken for such a file. NiFi's own has about 17,000.
pub const MAX_PROPERTIES: usize = 1 << 20;

/// Every whole `nifi.properties` has this key, and a few typed lines do not.
const WHOLE_FILE_KEY: &str = "nifi.flow.configuration.file";

/// A setting as a file gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Property {
    /// In full, with its `nifi.` prefix.
    pub key: String,
    pub value: String,
    /// From 1. It is 0 for a value that NiFi assumes when the key is missing.
    pub line: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Properties {
    pub kept: Vec<Property>,
    /// The lines that set something else.
    pub ignored: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PropertyError {
    pub line: usize,
    pub key: String,
    pub error: ValueError,
}

/// The settings that are keys of `nifi.properties`, with their values.
pub fn fields(document: &Document) -> Vec<Field> {
    let mut fields = document.fields(&document.root().id);
    fields.retain(|field| {
        matches!(field.spec.section, Section::Analytics | Section::Queues)
            && field.spec.name.is_nifi_property()
    });
    fields
}

fn keys() -> Vec<&'static str> {
    fields(&Document::new(""))
        .iter()
        .map(|field| field.spec.name.name())
        .collect()
}

/// The `nifi.` prefix and letter case make no difference.
fn full_key(keys: &[&'static str], key: &str) -> Option<&'static str> {
    let same = |known: &str| known.eq_ignore_ascii_case(key);
    keys.iter()
        .copied()
        .find(|known| same(known) || known.strip_prefix("nifi.").is_some_and(same))
}

/// Each key and value, with its line, as `java.util.Properties` splits them.
fn pairs(text: &str) -> Vec<(usize, String, String)> {
    let mut pairs = Vec::new();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(str::trim)
        .zip(1..);
    while let Some((first, number)) = lines.next() {
        if first.is_empty() || first.starts_with(['#', '!']) {
            continue;
        }
        let (mut line, mut part) = (first.to_owned(), first);
        while (part.len() - part.trim_end_matches('\\').len()) % 2 == 1 {
            line.pop();
            part = lines.next().map_or("", |(next, _)| next);
            line.push_str(part);
        }
        let end = line.find(|c: char| c == '=' || c == ':' || c.is_whitespace());
        let (key, rest) = line.split_at(end.unwrap_or(line.len()));
        let rest = rest.trim_start();
        let value = rest.strip_prefix(['=', ':']).unwrap_or(rest).trim();
        pairs.push((number, key.to_owned(), value.replace('\\', "")));
    }
    pairs
}

impl PropertyError {
    pub fn message(&self, lang: Lang) -> String {
        let cause = match self.error {
            ValueError::NoSuchField => tr!(lang, "properties-unknown-key"),
            ValueError::NotAChoice if self.key.ends_with("implementation") => {
                tr!(lang, "properties-unknown-model")
            }
            error => value_message(lang, error),
        };
        match self.line {
            0 => format!("{}: {cause}", self.key),
            line => tr!(
                lang,
                "properties-line",
                line = line.to_string(),
                key = &self.key,
                cause = cause
            ),
        }
    }
}

impl Properties {
    pub fn read(text: &str) -> Self {
        let (keys, pairs) = (keys(), pairs(text));
        let whole = pairs.iter().any(|(_, key, _)| key == WHOLE_FILE_KEY);
        let mut read = Self::default();
        for (line, key, value) in pairs {
            match full_key(&keys, &key) {
                // NiFi takes a blank value for a missing key.
                Some(_) if whole && value.is_empty() => {}
                Some(key) => {
                    read.kept.retain(|earlier| earlier.key != key);
                    read.kept.push(Property {
                        key: key.into(),
                        value,
                        line,
                    });
                }
                None => read.ignored.push(line),
            }
        }
        // Without these keys, NiFi's code falls back on other values than those that it ships.
        let has = |read: &Self, key: &str| read.kept.iter().any(|it| it.key == key);
        let fallbacks = [
            (SNAPSHOT_FREQUENCY, "5 mins", whole),
            (QUERY_INTERVAL, "3 mins", whole && has(&read, ENABLED)),
        ];
        for (key, value, applies) in fallbacks {
            if applies && !has(&read, key) {
                read.kept.push(Property {
                    key: key.into(),
                    value: value.into(),
                    line: 0,
                });
            }
        }
        read
    }

    /// Sets them all, or on any error none. `hosted` names the models of a host page.
    pub fn apply(
        &self,
        document: &mut Document,
        hosted: &[String],
    ) -> Result<(), Vec<PropertyError>> {
        let mut changed = document.clone();
        let errors = self
            .kept
            .iter()
            .filter_map(|Property { key, value, line }| {
                let error = set(&mut changed, key, value, hosted).err()?;
                Some(PropertyError {
                    line: *line,
                    key: key.clone(),
                    error,
                })
            });
        let errors: Vec<_> = errors.collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        *document = changed;
        Ok(())
    }
}

/// Sets one key, as `--set` does. A key that is not a setting gives [`ValueError::NoSuchField`].
pub fn set(
    document: &mut Document,
    key: &str,
    value: &str,
    hosted: &[String],
) -> Result<(), ValueError> {
    let key = full_key(&keys(), key.trim()).ok_or(ValueError::NoSuchField)?;
    let root = document.root().id.clone();
    match (key, value.trim()) {
        (_, "") => Err(ValueError::Empty),
        (MODEL, name) => {
            let name = find_model(name).map_or(name, |model| model.name());
            let known = [&model_names(&document.settings), hosted].concat();
            let exact = known.iter().find(|known| *known == name);
            let known =
                exact.or_else(|| known.iter().find(|known| known.eq_ignore_ascii_case(name)));
            document.set(&root, &key.into(), known.ok_or(ValueError::NotAChoice)?)
        }
        (_, value) => document.set(&root, &key.into(), value),
    }
}

/// The lines to paste into NiFi, which wants a model's class name.
pub fn write(document: &Document) -> String {
    let line = |field: Field| {
        let class = find_model(&field.value).and_then(|model| model.nifi_class());
        let value = class
            .filter(|_| field.spec.name == Name::Model)
            .unwrap_or(&field.value);
        // A name from a link must not be able to add a line of its own.
        format!(
            "{}={}\n",
            field.spec.name,
            value.replace(['\n', '\r', '\\'], " ")
        )
    };
    fields(document).into_iter().map(line).collect()
}
