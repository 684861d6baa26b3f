//! Use these as `headroom_shared::test` and `headroom_shared::nifi_test`.

use proc_macro::TokenStream;

/// `#[test]`, and `#[ignore]` too without `HEADROOM_SHARED`. Cargo rebuilds when that changes.
#[proc_macro_attribute]
pub fn test(_arguments: TokenStream, function: TokenStream) -> TokenStream {
    needing("HEADROOM_SHARED", option_env!("HEADROOM_SHARED"), function)
}

/// The same for a test that needs a running NiFi.
#[proc_macro_attribute]
pub fn nifi_test(_arguments: TokenStream, function: TokenStream) -> TokenStream {
    needing(
        "HEADROOM_NIFI_URL",
        option_env!("HEADROOM_NIFI_URL"),
        function,
    )
}

fn needing(variable: &str, value: Option<&str>, function: TokenStream) -> TokenStream {
    let attributes = match value {
        None | Some("") => format!(r#"#[test] #[ignore = "{variable} is not set"]"#),
        Some(_) => "#[test]".into(),
    };
    let attributes: TokenStream = attributes.parse().expect("both are attributes");
    attributes.into_iter().chain(function).collect()
}
