//! Process groups and canvas labels.

use serde::{Deserialize, Serialize};

use crate::{Bytes, Document, Id, Index, Period, Point};

choice! {
    /// How much a group's input ports admit at a time.
    Concurrency {
        Unbounded = "UNBOUNDED",
        SingleFlowFile = "SINGLE_FLOWFILE_PER_NODE",
        SingleBatch = "SINGLE_BATCH_PER_NODE",
    }
}

choice! {
    /// When a group's output ports let data out. It is ignored while concurrency is unbounded.
    OutboundPolicy {
        Stream = "STREAM_WHEN_AVAILABLE",
        Batch = "BATCH_OUTPUT",
    }
}

/// The settings of a group that runs on NiFi's stateless engine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Stateless {
    pub max_concurrent_tasks: u64,
    /// A transaction that takes longer is rolled back.
    pub timeout: Period,
}

impl Default for Stateless {
    fn default() -> Self {
        Self {
            max_concurrent_tasks: 1,
            timeout: Period::from_secs(60),
        }
    }
}

/// A process group, or a remote process group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Group {
    pub id: Id,
    pub name: String,
    /// Only the root has none.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub parent: Option<Id>,
    /// Where its source file has it, from its parent. See [`crate::Document::locate`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub locator: Option<String>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub position: Point,
    /// A remote group holds only ports, which stand for the other NiFi.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub remote: bool,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub concurrency: Concurrency,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub outbound_policy: OutboundPolicy,
    /// It holds for the groups inside it too.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub stateless: Option<Stateless>,
    /// The defaults seed new connections. Unset ones come from the parent.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub default_object_threshold: Option<u64>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub default_size_threshold: Option<Bytes>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub default_expiration: Option<Period>,
}

impl Group {
    pub fn new(id: Id, name: &str, parent: Option<Id>) -> Self {
        Self {
            id,
            name: name.into(),
            parent,
            locator: None,
            position: Point::default(),
            remote: false,
            concurrency: Concurrency::default(),
            outbound_policy: OutboundPolicy::default(),
            stateless: None,
            default_object_threshold: None,
            default_size_threshold: None,
            default_expiration: None,
        }
    }
}

impl Document {
    /// The group whose transactions run all that is in `group`: the outermost stateless one.
    pub fn stateless_group(&self, index: &Index, group: &Id) -> Option<usize> {
        let is_stateless = |&at: &usize| self.groups[at].stateless.is_some();
        index.ancestry(group).filter(is_stateless).last()
    }
}

/// A note on the canvas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Label {
    pub id: Id,
    pub group: Id,
    pub position: Point,
    pub width: f64,
    pub height: f64,
    pub text: String,
    /// As `#rrggbb`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub colour: Option<String>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub font_size: Option<f64>,
}
