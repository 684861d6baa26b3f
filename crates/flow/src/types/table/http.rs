//! InvokeHTTP, whose ways out depend on its properties and on who made it.

use super::families::*;
use crate::Processor;

/// Gives the response and the request each a relationship.
pub const HTTP: Row = Row {
    input: InputRule::Allowed,
    relationships: &["Response", "Original", "Retry", "No Retry", "Failure"],
    original: Some("Original"),
    failures: &["Retry", "Failure", "No Retry"],
    batching: true,
    reads: true,
    service_micros: 20_000,
    ..FETCH
};

const NIFI: Row = Row {
    name: "InvokeHTTP",
    artifact: "standard",
    properties: INVOKE_HTTP,
    ..HTTP
};
/// The response goes into an attribute of the request, which is all that comes out.
const NIFI_TO_ATTRIBUTE: Row = Row {
    relationships: &["Original", "Response", "Retry", "No Retry", "Failure"],
    routing: Routing::First,
    original: None,
    fetches: false,
    writes: false,
    ..NIFI
};
const MINIFI: Row = Row {
    relationships: &["response", "success", "retry", "no retry", "failure"],
    original: Some("success"),
    failures: &["retry", "failure", "no retry"],
    ..NIFI
};
const MINIFI_TO_ATTRIBUTE: Row = Row {
    relationships: &["success", "response", "retry", "no retry", "failure"],
    failures: MINIFI.failures,
    ..NIFI_TO_ATTRIBUTE
};

pub fn invoke_http(processor: &Processor) -> &'static Row {
    let value = |role| processor.properties.get(NIFI.playing(role)?.key);
    let to_attribute = value(Role::ResponseAttribute).is_some()
        && value(Role::AlwaysResponds).is_none_or(|it| it != "true");
    let mut names = processor.relationships.iter();
    let minifi = names.any(|name| MINIFI.relationships.contains(&name.as_str()));
    match (minifi, to_attribute) {
        (false, false) => &NIFI,
        (false, true) => &NIFI_TO_ATTRIBUTE,
        (true, false) => &MINIFI,
        (true, true) => &MINIFI_TO_ATTRIBUTE,
    }
}
