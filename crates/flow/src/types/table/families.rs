//! What kinds of processor have in common. A row names one of these, and then what differs.
//!
//! Times of light processors were measured on NiFi with 1 KB FlowFiles. All others are assumed.

pub(super) use super::Row;
pub(super) use crate::{
    OnFailure,
    types::{
        Behaviour, InputRule, Outside, Overflow, Reference, Reference::*, Routing,
        property::lists::*,
    },
};
pub(super) use crate::{OnFailure::*, types::Role};

/// Works on attributes alone.
pub const LIGHT: Row = Row {
    name: "",
    artifact: "",
    behaviour: Behaviour::Step,
    input: InputRule::Required,
    outside: Outside::None,
    overflow: Overflow::Drop,
    joins_messages: false,
    relationships: &["success"],
    auto_terminated: &[],
    relationships_vary: false,
    routing: Routing::Shares,
    original: None,
    failures: &["failure"],
    on_failure: OnFailure::Route,
    properties: &[],
    references: &[],
    variant: None,
    batching: true,
    serial: false,
    primary_only: false,
    period_millis: 0,
    run_duration_millis: 0,
    yield_millis: 1_000,
    penalty_millis: 30_000,
    batch: 1,
    batch_bytes: 0,
    polls_until: 0,
    parts: 10,
    yields_when_idle: false,
    lists: false,
    fetches: false,
    reads: false,
    writes: false,
    light: true,
    needs_core: true,
    service_micros: 40,
    task_micros: 35,
    record_nanos: 0,
    megabyte_micros: 0,
};
pub const QUICK: Row = Row {
    run_duration_millis: 25,
    ..LIGHT
};
pub const LOG: Row = Row {
    task_micros: 130,
    ..QUICK
};
/// Reads the content, and leaves it as it is.
pub const READ: Row = Row {
    reads: true,
    megabyte_micros: 2_000,
    ..LIGHT
};
pub const REWRITE: Row = Row {
    relationships: &["success", "failure"],
    writes: true,
    service_micros: 55,
    task_micros: 55,
    megabyte_micros: 5_000,
    ..READ
};
/// Parses, transforms or runs a script, which takes a time that we cannot know.
pub const COMPUTE: Row = Row {
    service_micros: 500,
    megabyte_micros: 20_000,
    light: false,
    ..REWRITE
};
/// The same, where it leaves the content as it is.
pub const PARSE: Row = Row {
    writes: false,
    ..COMPUTE
};
pub const RECORDS: Row = Row {
    record_nanos: 10_000,
    megabyte_micros: REWRITE.megabyte_micros,
    ..COMPUTE
};
pub const SPLIT: Row = Row {
    behaviour: Behaviour::Split,
    relationships: &["splits", "original", "failure"],
    original: ORIGINAL,
    service_micros: 25,
    ..REWRITE
};
pub const MERGE: Row = Row {
    relationships: &["merged", "original", "failure"],
    original: ORIGINAL,
    batching: false,
    service_micros: 35,
    task_micros: 100,
    ..REWRITE
};
/// Sends content to another system.
pub const CALL: Row = Row {
    relationships: &["success", "failure"],
    failures: &[
        "retry",
        "comms.failure",
        "connection_failure",
        "failure",
        "reject",
        "unprocessed",
        "throttled",
        "rate limited",
    ],
    on_failure: OnFailure::Penalize,
    light: false,
    needs_core: false,
    service_micros: 5_000,
    megabyte_micros: 10_000,
    ..READ
};
/// Talks to another system, and sends it no content.
pub const ASK: Row = Row {
    reads: false,
    megabyte_micros: 0,
    ..CALL
};
pub const PUBLISH_KAFKA: Row = Row {
    on_failure: OnFailure::Route,
    properties: KAFKA_PRODUCER,
    batching: false,
    batch: 500,
    batch_bytes: 1 << 20,
    service_micros: 50,
    task_micros: 5_000,
    ..CALL
};
/// Writes records to a store.
pub const DATABASE: Row = Row {
    relationships: &["success", "retry", "failure"],
    record_nanos: 100_000,
    ..CALL
};
/// Replaces the content with what another system gives.
pub const FETCH: Row = Row {
    fetches: true,
    reads: false,
    writes: true,
    batching: false,
    ..CALL
};
pub const GENERATOR: Row = Row {
    megabyte_micros: 1_200,
    input: InputRule::Forbidden,
    writes: true,
    service_micros: 25,
    task_micros: 1_000,
    ..LIGHT
};
/// A source whose data waits outside until it is read.
pub const PULL: Row = Row {
    outside: Outside::Pull,
    batching: false,
    light: false,
    needs_core: false,
    yields_when_idle: true,
    service_micros: 200,
    ..GENERATOR
};
/// A source that puts all that is new in one FlowFile, so that its schedule sets its rate.
pub const POLL: Row = Row {
    outside: Outside::None,
    service_micros: 5_000,
    ..PULL
};
pub const LIST: Row = Row {
    lists: true,
    serial: true,
    period_millis: 60_000,
    batch: EVERYTHING,
    service_micros: 25,
    ..PULL
};
/// A source that is sent its data.
pub const PUSH: Row = Row {
    outside: Outside::Push(10_000),
    yields_when_idle: false,
    service_micros: 25,
    task_micros: 100,
    batch: 1_000,
    ..PULL
};
/// A listener with a queue of messages, of which a trigger joins Max Batch Size in one FlowFile.
pub const LISTEN: Row = Row {
    properties: LISTENER,
    joins_messages: true,
    batching: true,
    batch: 1,
    ..PUSH
};
/// A source that reads from a broker, and waits there when it has nothing.
pub const CONSUME: Row = Row {
    record_nanos: 5_000,
    yields_when_idle: false,
    service_micros: 25,
    ..PULL
};
/// The Kafka consumers of NiFi 1.x (`ConsumerLease`).
pub const OLD_CONSUME_KAFKA: Row = Row {
    properties: OLD_KAFKA,
    polls_until: 1_000,
    ..CONSUME
};
/// We cannot know an unknown type's relationships or whether it needs input, so it is never invalid for them.
pub const UNKNOWN: Row = Row {
    input: InputRule::Allowed,
    relationships: &[],
    original: ORIGINAL,
    light: false,
    needs_core: false,
    yields_when_idle: true,
    service_micros: 1_000,
    ..LIGHT
};

pub const ORIGINAL: Option<&str> = Some("original");

/// The batch of a trigger that takes all that there is.
pub const EVERYTHING: u64 = 1_000_000_000;

/// The keys under which processors of all versions name a JDBC pool.
pub const POOL: &[(Reference, &str)] = &[
    (ConnectionPool, "Database Connection Pooling Service"),
    (ConnectionPool, "JDBC Connection Pool"),
    (ConnectionPool, "put-db-record-dcbp-service"),
];
