//! The scenario file: a [`Document`] as JSON that people can read, edit and diff.

mod error;
mod layout;
mod migrate;
mod retype;
pub(crate) mod typed;

use std::{fmt, sync::Arc};

use error::unreadable;
pub use error::{Fault, OpenError};
use layout::{indent, outside_strings};
pub(crate) use migrate::answers;
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor},
};

use crate::{Damage, Document, FORMAT_VERSION, MAX_COMPONENTS};

/// What a saved scenario's name ends with.
pub const EXTENSION: &str = "headroom.json";

/// A file within the limits has fewer. With [`at_most`], it bounds the memory that a parse can take.
const MAX_COMMAS: usize = 160 * MAX_COMPONENTS;

/// Commas in a name or a table of rates do not count. Telling them apart is slow, so it comes second.
pub(crate) fn has_too_many_values(text: &str) -> bool {
    let mut separators = outside_strings(text).filter(|&(_, char, outside)| outside && char == ',');
    text.bytes().filter(|&it| it == b',').count() > MAX_COMMAS
        && separators.nth(MAX_COMMAS).is_some()
}

/// Whether a text is meant as a scenario, even if it is damaged or from a newer version.
pub fn is_scenario(text: &str) -> bool {
    version(without_mark(text)).is_some()
}

/// Reads a scenario and checks that it hangs together.
pub fn read(text: &str) -> Result<Document, OpenError> {
    let text = without_mark(text);
    let version = version(text).ok_or(OpenError::NotAScenario)?;
    if version > FORMAT_VERSION.into() {
        return Err(OpenError::Newer(version));
    }
    if has_too_many_values(text) {
        return Err(OpenError::Damaged(Damage::TooManyComponents));
    }
    let mut document: Document =
        serde_json::from_str(text).map_err(|error| unreadable(text, &error))?;
    if document.headroom == 0 {
        return Err(OpenError::NotAScenario);
    }
    settle(&mut document);
    document.check().map_err(OpenError::Damaged)?;
    Ok(document)
}

/// Brings a document that was just read, and the one that its lesson began with, into today's form.
fn settle(document: &mut Document) {
    match document.headroom {
        1 => migrate::from_version_1(document),
        _ => typed::mark(document),
    }
    let lesson = document.lesson.as_mut().map(Arc::make_mut);
    if let Some(attempt) = lesson.and_then(|it| it.attempt.as_mut()) {
        settle(Arc::make_mut(&mut attempt.start));
    }
}

/// The file's text.
pub fn write(document: &Document) -> String {
    indent(&compact(document))
}

/// The same on one line, for links and storage. [`read`] takes both.
pub fn compact(document: &Document) -> String {
    serde_json::to_string(document).expect("a document has only string keys")
}

/// The JSON Schema of the file, as the site publishes it.
#[cfg(feature = "schema")]
pub fn schema() -> String {
    let mut schema = schemars::schema_for!(Document);
    schema.insert("title".into(), "Headroom scenario".into());
    schema.insert(
        "description".into(),
        "A NiFi flow with its settings, its workload and its timed script.".into(),
    );
    if let Some(version) = schema.pointer_mut("/properties/headroom") {
        *version = serde_json::json!({ "description": "The format version.", "enum": Vec::from_iter(1..=FORMAT_VERSION) });
    }
    indent(&schema.as_value().to_string())
}

/// Reads a list, but keeps only enough of one that is too long for [`Document::check`] to refuse it.
pub(crate) fn at_most<'de, const MOST: usize, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    struct Items<T>(Vec<T>, usize);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Vec<T>, A::Error> {
            while let Some(item) = items.next_element()? {
                self.0.push(item);
                self.0.truncate(self.1 + 1);
            }
            Ok(self.0)
        }
    }

    input.deserialize_seq(Items(Vec::new(), MOST))
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The value of the top `headroom` key, or 0 if that is no number. Damage after it does not matter.
fn version(text: &str) -> Option<u64> {
    struct Probe<'a>(&'a mut Option<u64>);

    impl<'de> Visitor<'de> for Probe<'_> {
        type Value = ();

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("an object")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
            while let Some(key) = map.next_key::<String>()? {
                if key == "headroom" {
                    *self.0 = Some(map.next_value().unwrap_or(0));
                    break;
                }
                map.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut found = None;
    // The probe stops early, which the parser counts as an error.
    serde_json::Deserializer::from_str(text)
        .deserialize_map(Probe(&mut found))
        .ok();
    found
}
