//! The Fluent catalogues, and numbers, sizes and durations as people read them.
//!
//! Each area of the product has one file per language, `locales/<language>/<area>.ftl`.
//! Keys are shared by all areas, so each begins with a word of its own area.

mod catalogue;
mod format;
mod lang;

pub use catalogue::{Arg, Catalogue};
pub use lang::Lang;

/// The message for a key: `tr!(lang, "canvas-queued", count = 5, name = &name)`.
#[macro_export]
macro_rules! tr {
    ($lang:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Lang::text_with(
            $lang,
            $key,
            &[$((stringify!($name), $crate::Arg::from($value))),*],
        )
    };
}

/// Whether a character can steer a terminal, or turn round or break the text after it.
pub fn is_steering(letter: char) -> bool {
    let direction = matches!(
        letter,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}'
    );
    // The line and paragraph separators, and then the embeddings and overrides.
    letter.is_control() || direction || ('\u{2028}'..='\u{202e}').contains(&letter)
}

/// Someone's text as a quoted cell of CSV, which a spreadsheet will not run as a formula. One that
/// splits at semicolons begins a cell after each.
pub fn csv_text(text: &str) -> String {
    let guard = |part: &str| match part.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{part}"),
        false => part.into(),
    };
    let text = text.replace(is_steering, " ").replace('"', "\"\"");
    format!(
        "\"{}\"",
        Vec::from_iter(text.split(';').map(guard)).join(";")
    )
}
