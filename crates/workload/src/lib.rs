//! What a flow file does not hold: rates, times and shares. They are assumed for an import, and
//! fitted to what NiFi measured once that is known.

pub mod assume;
mod calibrate;
pub mod capture;
mod compare;
mod measure;
pub mod reply;
mod rerun;
mod squares;

pub use calibrate::{Mismatch, calibrate, follow};
pub use compare::{Compared, Comparing, Comparison, Place, compare};
