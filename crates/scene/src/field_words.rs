//! Fields, their choices and their errors as people read them.

use std::time::Duration;

use headroom_flow::{
    ValueError,
    fields::{Field, Input, Section},
};
use headroom_text::{Lang, tr};

/// Why a value was refused. `input` gives a limit its unit.
pub fn value_error(lang: Lang, error: ValueError, input: Input) -> String {
    let limit = match (error, input) {
        (ValueError::TooSmall(limit) | ValueError::TooLarge(limit), _) => match input {
            Input::Size => lang.size(limit as u64),
            Input::Period => lang.duration(Duration::try_from_secs_f64(limit).unwrap_or_default()),
            _ => lang.number(limit, 3),
        },
        (ValueError::Line(line) | ValueError::UnclearNumber(line), _) => line.to_string(),
        _ => String::new(),
    };
    tr!(lang, &format!("value-{}", error.code()), limit = limit)
}

/// Any text as a part of a catalogue key.
pub fn slug(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

/// One of a field's choices. NiFi's own words for a property's values stay as they are.
pub fn choice(lang: Lang, name: &str) -> String {
    let words = lang.lookup(&format!("choice-{}", slug(name)), &[]);
    words.unwrap_or_else(|| name.into())
}

/// A property goes by its key in every language, as it does in NiFi.
pub fn field_label(lang: Lang, field: &Field) -> String {
    let key = format!("field-{}", slug(field.spec.name.name()));
    match (field.spec.section, field.item.as_str()) {
        (Section::Properties, item) => item.into(),
        (_, "") => lang.text(&key),
        (_, item) => tr!(lang, &format!("{key}-of"), item = item),
    }
}
