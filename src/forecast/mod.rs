//! Forecasts in the page: the inspector's tabs, the settings, the ranking and real histories.

mod asking;
mod centre;
mod connection;
mod curve;
mod hosted;
mod overview;
mod picker;
mod properties;
mod ranking;
mod regressions;
mod settings;
mod study;
mod words;
mod workings;

pub use asking::{history, statistics};
pub use centre::central_chart;
pub use connection::connection_tab;
pub use curve::{curve_strip, level_so_far};
pub use hosted::register_model;
pub use overview::flow_tab;
pub use study::open_history;
pub use words::advises;
