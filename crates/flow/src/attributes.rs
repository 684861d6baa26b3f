//! The few attributes that NiFi's own flow control reads. Only what they stand for is kept.

use serde::{Deserialize, Serialize};

use crate::{
    Processor,
    types::{FRAGMENT_IDENTIFIER, Overflow, Role},
};

choice! {
    /// An attribute, by which FlowFiles have the same value of it.
    Attribute {
        /// All of them.
        Constant = "constant",
        /// The grouping attribute, which takes [`Workload::groups`](crate::Workload::groups) values.
        Group = "group",
        /// A FlowFile, its clones, and what is made of it one for one.
        FlowFile = "flowFile",
        /// `fragment.identifier`: the parts of one split, and their original.
        Split = "split",
    }
}

impl Attribute {
    /// Its name, if it is one that NiFi itself sets.
    pub fn in_nifi(self) -> Option<&'static str> {
        match self {
            Self::FlowFile => Some("uuid"),
            Self::Split => Some(FRAGMENT_IDENTIFIER),
            Self::Constant | Self::Group => None,
        }
    }
}

/// What a processor writes to attributes or reads from them, where no property says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Attributes {
    /// UpdateAttribute sets `fragment.count` to this, unless it is 0.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fragment_count: u64,
    /// What `fragment.identifier` then is.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub fragment_identifier: Attribute,
    /// The Release Signal Identifier of a Wait or a Notify.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub signal_identifier: Attribute,
    /// EnforceOrder goes by the order in which FlowFiles were made or split. Otherwise they come in order.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub numbered: bool,
    /// The share of numbered FlowFiles that follow a number which never comes.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub gap_share: f64,
}

impl Processor {
    /// Whether its workload can set the grouping attribute and `fragment.*` of what passes.
    pub fn sets_attributes(&self) -> bool {
        self.spec().name == "UpdateAttribute"
    }

    /// What a merge bins by.
    pub fn correlation(&self) -> Attribute {
        match self.text(Role::Grouping) {
            None => Attribute::Constant,
            Some(FRAGMENT_IDENTIFIER) => Attribute::Split,
            Some(_) => Attribute::Group,
        }
    }

    pub fn defragments(&self) -> bool {
        self.text(Role::MergeStrategy) == Some("Defragment")
    }

    /// What a listener does with a message that it has no room for.
    pub fn overflow(&self) -> Overflow {
        match self.text(Role::Protocol) {
            Some("TCP") => Overflow::Hold,
            _ => self.spec().overflow,
        }
    }
}
