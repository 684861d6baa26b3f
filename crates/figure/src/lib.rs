//! What `<headroom-figure>` decides and draws. It needs no browser.
//!
//! `main.rs` hands a [`Figure`] to `public/figure/live.js`, which has the DOM and the clock.
//! Errors are sentences in the figure's language, since all that a host can do is show them.

pub mod calls;
pub mod controls;
mod figure;
mod options;
mod plot;
mod report;
mod stage;

pub use figure::Figure;
pub use options::{Options, View};
pub use report::Report;
