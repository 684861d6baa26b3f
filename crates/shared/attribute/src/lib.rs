//! Use it as `headroom_shared::test`.

use proc_macro::TokenStream;

/// `#[test]`, and `#[ignore]` too without `HEADROOM_SHARED`. Cargo rebuilds when that changes.
#[proc_macro_attribute]
pub fn test(_arguments: TokenStream, function: TokenStream) -> TokenStream {
    let attributes = match option_env!("HEADROOM_SHARED") {
        None | Some("") => r#"#[test] #[ignore = "HEADROOM_SHARED is not set"]"#,
        Some(_) => "#[test]",
    };
    let attributes: TokenStream = attributes.parse().expect("both are attributes");
    attributes.into_iter().chain(function).collect()
}
