//! Looking up a message and filling in its arguments.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell},
};

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::Lang;

type Bundle = FluentBundle<FluentResource>;

/// The most decimals that a number in a message shows.
const DECIMALS: usize = 2;

/// A language's messages.
#[derive(Clone, Copy)]
pub struct Catalogue(Lang, &'static str);

macro_rules! catalogue {
    ($lang:ident, $file:literal) => {
        Catalogue(
            Lang::$lang,
            include_str!(concat!(env!("OUT_DIR"), "/", $file)),
        )
    };
}

thread_local! {
    /// A WASM module starts with none, so that it carries only those that it installs.
    static SOURCES: Cell<[&'static str; Lang::ALL.len()]> = const {
        let whole = [Catalogue::ENGLISH.1, Catalogue::RUSSIAN.1];
        Cell::new(if cfg!(target_arch = "wasm32") { ["", ""] } else { whole })
    };
}

impl Catalogue {
    pub const ENGLISH: Self = catalogue!(En, "en.ftl");
    pub const RUSSIAN: Self = catalogue!(Ru, "ru.ftl");
    /// A quarter of each, as `build.rs` chooses.
    pub const OF_FIGURES: [Self; 2] = [
        catalogue!(En, "en.figures.ftl"),
        catalogue!(Ru, "ru.figures.ftl"),
    ];

    /// Call it before the first message of its language is looked up.
    pub fn install(self) {
        let mut sources = SOURCES.get();
        sources[self.0 as usize] = self.1;
        SOURCES.set(sources);
    }
}

/// An argument of a message. A number picks the plural form and gets the language's separators.
#[derive(Clone, Debug, PartialEq)]
pub enum Arg<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

impl<'a> From<&'a str> for Arg<'a> {
    fn from(text: &'a str) -> Self {
        Arg::Text(text.into())
    }
}

impl<'a> From<&'a String> for Arg<'a> {
    fn from(text: &'a String) -> Self {
        Arg::Text(text.into())
    }
}

impl From<String> for Arg<'_> {
    fn from(text: String) -> Self {
        Arg::Text(text.into())
    }
}

macro_rules! numbers_are_arguments {
    ($($number:ty),*) => {$(
        impl From<$number> for Arg<'_> {
            fn from(number: $number) -> Self {
                Arg::Number(number as f64)
            }
        }
    )*};
}
numbers_are_arguments!(u8, u16, u32, u64, usize, i32, i64, f32, f64);

impl Lang {
    /// The message for a key, or the key itself if there is none.
    pub fn text(self, key: &str) -> String {
        self.text_with(key, &[])
    }

    /// The message for a key with its arguments filled in. [`tr!`](crate::tr) is shorter.
    pub fn text_with(self, key: &str, args: &[(&str, Arg)]) -> String {
        self.lookup(key, args).unwrap_or_else(|| key.to_owned())
    }

    /// The same for arguments that are all text, as a crate that knows no language gives them.
    pub fn text_of(self, key: &str, args: &[(&str, String)]) -> String {
        let args: Vec<_> = args.iter().map(|(name, it)| (*name, it.into())).collect();
        self.text_with(key, &args)
    }

    /// The message for a key that may have none.
    pub fn lookup(self, key: &str, args: &[(&str, Arg)]) -> Option<String> {
        thread_local! {
            static BUNDLES: [OnceCell<Bundle>; Lang::ALL.len()] = Default::default();
        }
        BUNDLES.with(|bundles| {
            let bundle = bundles[self as usize].get_or_init(|| load(self));
            let pattern = bundle.get_message(key)?.value()?;
            let mut values = FluentArgs::new();
            for (name, arg) in args {
                values.set(*name, value_of(self, arg));
            }
            // A missing argument shows in the text as `{$name}`, which says all that its error would.
            let text = bundle.format_pattern(pattern, Some(&values), &mut Vec::new());
            Some(text.into_owned())
        })
    }
}

fn value_of<'a>(lang: Lang, arg: &'a Arg) -> FluentValue<'a> {
    match arg {
        Arg::Text(text) => FluentValue::String(Cow::Borrowed(text)),
        // Rounded first, so that the plural form agrees with the digits shown.
        Arg::Number(number) if number.abs() < u64::MAX as f64 => {
            let scale = f64::from(10_u32.pow(DECIMALS as u32));
            (number.trunc() + (number.fract() * scale).round() / scale).into()
        }
        // Fluent's plural rules panic on anything larger, and on NaN.
        Arg::Number(number) => lang.number(*number, 0).into(),
    }
}

fn load(lang: Lang) -> Bundle {
    let source = SOURCES.get()[lang as usize];
    // The tests reject a catalogue with errors; here the rest of it is still worth having.
    let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(rest, _)| rest);

    let mut bundle = Bundle::new(lang.code().parse().into_iter().collect());
    // Both languages run left to right, and isolation marks would end up in CSV and terminals.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(match lang {
        Lang::En => |value, _| show_number(Lang::En, value),
        Lang::Ru => |value, _| show_number(Lang::Ru, value),
    }));
    bundle.add_resource_overriding(resource);
    bundle
}

fn show_number(lang: Lang, value: &FluentValue) -> Option<String> {
    match value {
        FluentValue::Number(number) => Some(lang.number(number.value, DECIMALS)),
        _ => None,
    }
}
