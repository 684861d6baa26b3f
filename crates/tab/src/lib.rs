//! What a browser tab decides, as state machines that need no browser.
//!
//! The page tells them what has happened and what time it is, and does what they answer.
//! The wall clock is in milliseconds.

pub mod autosave;
pub mod client;
pub mod options;
mod pace;
pub mod progress;
pub mod scenarios;
mod work;

pub use pace::Pace;
pub use work::Work;
