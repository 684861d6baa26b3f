//! Enums that are one word in a file and a list in a form.

/// Declares such an enum. The first variant is the default.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident {
        $(#[$first_doc:meta])* $first:ident = $first_word:literal,
        $($(#[$rest_doc:meta])* $rest:ident = $word:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $(#[$first_doc])* #[default] $first,
            $($(#[$rest_doc])* $rest,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$rest),*];
            pub const NAMES: &[&str] = &[$first_word, $($word),*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::ValueError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::choice::position(Self::NAMES, text).map(|index| Self::ALL[index])
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(self.name())
            }
        }

        impl $crate::fields::Value for $name {
            fn input(&self) -> $crate::fields::Input {
                $crate::fields::Input::Choice(Self::NAMES)
            }

            fn show(&self) -> String {
                self.name().into()
            }

            fn read(&mut self, text: &str) -> Result<(), $crate::ValueError> {
                text.parse().map(|value| *self = value)
            }
        }

        stored_as_text!($name, { "type": "string", "enum": Self::NAMES });
    };
}

/// Stores a value through its `Display` and `FromStr`.
macro_rules! stored_as_text {
    ($name:ident, $schema:tt) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(&self.to_string())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let text = String::deserialize(input)?;
                text.parse()
                    .map_err(|error| $crate::choice::refuse(&text, error))
            }
        }

        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}

pub(crate) fn position(names: &[&str], text: &str) -> Result<usize, crate::ValueError> {
    names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(text.trim()))
        .ok_or(crate::ValueError::NotAChoice)
}

/// [`crate::file`] reads these words back.
pub(crate) fn refuse<E: serde::de::Error>(text: &str, error: crate::ValueError) -> E {
    E::custom(format_args!(
        "\"{text}\": {} {}",
        error.code(),
        error.limit()
    ))
}
