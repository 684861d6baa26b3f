mod diagnosis;
mod field_cases;
mod planted;
#[path = "../../../engine/tests/engine/flows.rs"]
mod support;
