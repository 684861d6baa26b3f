//! What a flow file does not hold: rates, times and shares. They are assumed for an import, and
//! fitted to what NiFi measured once that is known.

pub mod assume;
mod calibrate;
pub mod capture;
mod compare;

pub use calibrate::{Mismatch, calibrate, reply};
pub use compare::compare;
