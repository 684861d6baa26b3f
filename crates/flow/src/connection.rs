//! Connections: the queues between components.

use serde::{Deserialize, Serialize};

use crate::{Attribute, Bytes, Id, Period, Point};

choice! {
    /// The classes of `org.apache.nifi.prioritizer`.
    Prioritizer {
        FirstInFirstOut = "FirstInFirstOutPrioritizer",
        OldestFirst = "OldestFlowFileFirstPrioritizer",
        NewestFirst = "NewestFlowFileFirstPrioritizer",
        PriorityAttribute = "PriorityAttributePrioritizer",
    }
}

choice! {
    /// Which node of a cluster gets each queued FlowFile.
    LoadBalance {
        None = "DO_NOT_LOAD_BALANCE",
        RoundRobin = "ROUND_ROBIN",
        PartitionByAttribute = "PARTITION_BY_ATTRIBUTE",
        SingleNode = "SINGLE_NODE",
    }
}

/// What is already queued when the run starts, over all nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Backlog {
    pub count: u64,
    /// Of them all together.
    pub size: Bytes,
    /// In each. 0 is unknown.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub records: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Connection {
    pub id: Id,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub name: String,
    /// The group on whose canvas it is drawn.
    pub group: Id,
    /// Where its source file has it, from its group. See [`crate::Document::locate`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub locator: Option<String>,
    pub source: Id,
    pub destination: Id,
    /// Empty for a port or a funnel, which sends everything.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub relationships: Vec<String>,
    /// 0 turns it off.
    pub object_threshold: u64,
    /// 0 B turns it off.
    pub size_threshold: Bytes,
    /// 0 sec means never.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub expiration: Period,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub prioritizers: Vec<Prioritizer>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub load_balance: LoadBalance,
    /// What `PARTITION_BY_ATTRIBUTE` reads, unless it is the grouping attribute.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub partitioning_attribute: Option<Attribute>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub backlog: Backlog,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub bends: Vec<Point>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub label_index: u32,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub z_index: u32,
}

impl Connection {
    /// What NiFi calls it: its name, or else its relationships.
    pub fn title(&self) -> String {
        if self.name.is_empty() {
            self.relationships.join(", ")
        } else {
            self.name.clone()
        }
    }

    pub fn carries(&self, relationship: &str) -> bool {
        self.relationships.is_empty() || self.relationships.iter().any(|it| it == relationship)
    }

    pub fn partitions_by(&self) -> Attribute {
        self.partitioning_attribute.unwrap_or(Attribute::Group)
    }

    pub fn is_self_loop(&self) -> bool {
        self.source == self.destination
    }
}
