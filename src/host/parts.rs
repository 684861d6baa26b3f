//! Code that is fetched when it is first needed.
//!
//! The build moves into a part's own file whatever can be reached only through that part's
//! `in_part!` bodies. [Development](../../docs/development.md#size) lists the parts.

use headroom_text::{Catalogue, Lang};

use super::Failure;

/// A future that fetches a part and then runs the body, which is written as a closure. Its
/// arguments are the variables of the same names.
#[macro_export]
macro_rules! in_part {
    ($part:ident, || $($rest:tt)*) => {
        $crate::in_part!($part, | | $($rest)*)
    };
    ($part:ident, |$($name:ident: $kind:ty),*| -> $result:ty { $($body:tt)* }) => {{
        #[wasm_split_helpers::wasm_split($part, fallible)]
        fn enter($($name: $kind),*) -> Result<$result, $crate::host::Failure> {
            Ok(leptos::prelude::untrack(move || -> $result { $($body)* }))
        }
        enter($($name),*)
    }};
    ($part:ident, |$($name:ident: $kind:ty),*| $body:expr) => {
        $crate::in_part!($part, |$($name: $kind),*| -> () { $body })
    };
}

/// Makes sure of a language's messages. English is always there: Russian quotes NiFi's labels.
pub async fn speak(lang: Lang) -> Result<(), Failure> {
    match lang {
        Lang::En => Ok(()),
        Lang::Ru => in_part!(russian, || Catalogue::RUSSIAN.install()).await,
    }
}
