//! NiFi's scheduler and queues as a discrete-event simulation. `docs/model.md` states the rules.
//!
//! The document is compiled into a `plan`. The `world` is all that changes: a unit for each component
//! on each node, and a queue for each connection on each node. The `scheduler` wakes a unit's tasks,
//! a `trigger` fills a `session`, and the session commits when the task ends.

mod account;
mod agenda;
mod balance;
mod checkpoint;
mod counts;
mod digest;
mod draw;
mod flow_control;
mod flowfiles;
mod heap;
mod history;
mod identity;
mod ledger;
mod limits;
mod meter;
mod outside;
mod pack;
mod plan;
mod queue;
mod rates;
mod recorder;
mod report;
mod scheduler;
mod script;
mod series;
mod session;
mod shelf;
mod signals;
mod simulation;
mod sleep;
mod spool;
mod stateless;
mod status;
mod trigger;
mod world;

pub use checkpoint::Checkpoint;
pub use flow_control::*;
pub use headroom_flow::Time;
pub use history::{Fill, History, Level, Overview, Snapshot};
pub use limits::wakes_late;
pub use rates::Rate;
pub use simulation::Simulation;
pub use status::*;

/// A moment is a [`Time`], and a length of time is in nanoseconds.
pub const SECOND: u64 = 1_000_000_000;

const MILLISECOND: u64 = 1_000_000;

/// The length of what never ends.
const FOREVER: u64 = u64::MAX;
