//! The document: a NiFi flow, its settings, its workload and its timed script.
//!
//! A run depends on nothing else. Every editable value is a [`fields`] entry, so that forms,
//! timed changes, sweeps and fixes all name and check a setting in the same way.

#[macro_use]
mod choice;

mod assumed;
mod attributes;
mod build;
pub mod cells;
mod component;
mod connection;
mod cron;
mod differences;
mod document;
pub mod edit;
pub mod fields;
pub mod file;
mod graph;
mod group;
mod integrity;
mod layers;
pub mod lesson;
mod limit;
pub mod link;
mod number;
mod parts;
mod rates;
mod regression;
mod script;
mod settings;
mod sketch;
mod time;
mod translations;
pub mod types;
mod units;
mod validity;
mod workload;

pub use attributes::{Attribute, Attributes};
pub use component::{
    Backoff, Component, Execution, Kind, Processor, Retry, RunState, Schedule, Strategy,
};
pub use connection::{Backlog, Connection, LoadBalance, Prioritizer};
pub use cron::{Cron, CronDialect};
pub use differences::{Difference, What, differences};
pub use document::{Document, FORMAT_VERSION, Id, Index, Point};
pub use graph::strong_components;
pub use group::{Concurrency, Group, Label, OutboundPolicy, Stateless};
pub use integrity::{Damage, MAX_COMPONENTS, MAX_CONNECTIONS, MAX_DEPTH, MAX_LIMITS};
pub use layers::{Format, Source, Unresolved, measurement, measurement::Measurement};
pub use limit::{Limit, LimitKind};
pub use parts::Parts;
pub use rates::RateTable;
pub use regression::{Degree, Feature, Regression, Weighting};
pub use script::{Action, Entry, Incident};
pub use settings::{Alert, Cluster, ClusterOrigins, MAX_NODES, Node, Settings};
pub use time::Time;
pub use units::{Bytes, Period, ValueError};
pub use validity::{Problem, Severity, problems};
pub use workload::{Arrivals, Figure, OnFailure, Origin, Pattern, Spread, Workload};

/// Lets files leave out what is unset.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
