//! What `nifi.properties` and the controller decide.

use serde::{Deserialize, Serialize};

use crate::{
    Bytes, Document, Origin, Period, Regression,
    fields::{Key, Name},
};

pub const MAX_NODES: usize = 32;

/// The keys of `nifi.properties` that matter here. The defaults are NiFi's shipped values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    pub predict_enabled: bool,
    pub predict_interval: Period,
    pub query_interval: Period,
    /// A model's short name, or its class name in NiFi.
    pub model: String,
    pub score_name: String,
    pub score_threshold: f64,
    /// Reproduces the defects of NiFi's models, which are otherwise corrected.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub exact_nifi: bool,
    /// Models of the scenario's own, beside the built-in ones.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub regressions: Vec<Regression>,
    /// Not NiFi's, but that of the monitoring around it.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub alert: Option<Alert>,
    pub snapshot_frequency: Period,
    pub snapshot_buffer_size: u64,
    pub default_object_threshold: u64,
    pub default_size_threshold: Bytes,
    pub swap_threshold: u64,
    pub bored_yield: Period,
    pub administrative_yield: Period,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            predict_enabled: false,
            predict_interval: Period::from_secs(180),
            query_interval: Period::from_secs(300),
            model: "OrdinaryLeastSquares".into(),
            score_name: "rSquared".into(),
            score_threshold: 0.9,
            exact_nifi: false,
            regressions: Vec::new(),
            alert: None,
            snapshot_frequency: Period::from_secs(60),
            snapshot_buffer_size: 1_440,
            default_object_threshold: 10_000,
            default_size_threshold: Bytes::GB,
            swap_threshold: 20_000,
            bored_yield: Period::from_millis(10),
            administrative_yield: Period::from_secs(30),
        }
    }
}

/// A Prometheus rule on a queue's count, which a lesson's checks can judge. Either condition is enough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Alert {
    /// `nifi_percent_used_count` is at least this.
    pub percent: u64,
    /// `nifi_time_to_count_backpressure_prediction` is given, and is less than this.
    pub horizon: Period,
    /// The rule's `for`: how long it must hold without a break before it fires.
    pub pending: Period,
}

/// One machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Node {
    /// Maximum Timer Driven Thread Count.
    pub threads: u64,
    pub cores: u64,
    /// At 0.5, every task takes twice as long.
    pub speed: f64,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub speed_origin: Origin,
    /// `-Xmx` in `bootstrap.conf`.
    pub heap: Bytes,
}

impl Default for Node {
    fn default() -> Self {
        Self {
            threads: 10,
            cores: 8,
            speed: 1.0,
            speed_origin: Origin::Assumed,
            heap: Bytes::GB,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Cluster {
    /// The first is the primary node.
    pub nodes: Vec<Node>,
    /// The content repository of each node. Without it, the disk never fills.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub content_disk: Option<Bytes>,
    /// What one FlowFile takes there, which is mostly its attributes.
    #[serde(rename = "heapPerFlowFile")]
    pub heap_per_flowfile: Bytes,
    /// Read it through [`Document::cluster_origins`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub origins: ClusterOrigins,
}

/// Where the figures of a cluster came from. A flow definition gives none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ClusterOrigins {
    pub nodes: Origin,
    pub threads: Origin,
    pub cores: Origin,
    pub heap: Origin,
}

impl Document {
    /// The cluster of a flow that was not imported is what its author made it.
    pub fn cluster_origins(&self) -> ClusterOrigins {
        let mut origins = self.cluster.origins;
        let ClusterOrigins {
            nodes,
            threads,
            cores,
            heap,
        } = &mut origins;
        for origin in [nodes, threads, cores, heap] {
            if *origin == Origin::Assumed && !self.is_imported() {
                *origin = Origin::Entered;
            }
        }
        origins
    }
}

impl Default for Cluster {
    fn default() -> Self {
        Self {
            nodes: vec![Node::default()],
            content_disk: None,
            heap_per_flowfile: Bytes(2 * Bytes::KB.0),
            origins: ClusterOrigins::default(),
        }
    }
}

impl Cluster {
    /// Marks the figure of a field as the user's, which no measurement then replaces.
    pub(crate) fn mark_entered(&mut self, key: &Key) {
        match key.name {
            Name::Nodes => self.origins.nodes = Origin::Entered,
            Name::Threads => self.origins.threads = Origin::Entered,
            Name::Cores => self.origins.cores = Origin::Entered,
            Name::Heap => self.origins.heap = Origin::Entered,
            Name::Speed => {
                for (node, number) in self.nodes.iter_mut().zip(1u32..) {
                    if key.item.is_empty() || key.item == number.to_string() {
                        node.speed_origin = Origin::Entered;
                    }
                }
            }
            _ => {}
        }
    }

    /// New nodes are like the first.
    pub fn resize(&mut self, nodes: usize) {
        let like = self.nodes.first().cloned().unwrap_or_default();
        self.nodes.resize(nodes.clamp(1, MAX_NODES), like);
    }
}
