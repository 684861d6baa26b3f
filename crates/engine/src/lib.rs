//! A run, and the plain messages by which the page and the command line use it.
//!
//! The engine has no clock and no transport. Each request carries a budget of simulation events,
//! and whoever sends it decides how long a slice may take and whether to ask for the next.

mod engine;
pub mod forecasts;
mod frames;
pub mod goals;
mod limits;
mod names;
mod pipes;
mod pressure;
pub mod protocol;
mod refusal;
mod run;
pub mod whatif;

pub use engine::Engine;
pub use frames::{frame, shares};
pub use names::Names;
pub use run::{Run, Trial, Usage, difference};
