//! What NiFi said about the flow at one moment.

use serde::{Deserialize, Serialize};

use crate::Id;

/// A status reply, once it has been matched to the flow.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Measurement {
    /// How many components and connections were found in the reply.
    pub matched: usize,
    /// Those that were not.
    pub unmatched: Vec<Id>,
    /// The names of the reply's entries that are not in the flow.
    pub extra_entries: Vec<String>,
    /// Sources that back pressure held, so that their real rate is higher than the one measured.
    pub capped: Vec<Id>,
    pub connections: Vec<Measured>,
}

/// What NiFi reported for a connection. The rates are FlowFiles a second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Measured {
    pub connection: Id,
    pub input: f64,
    pub output: f64,
    pub queued: u64,
}
