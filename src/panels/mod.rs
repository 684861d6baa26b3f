//! The panels around the canvas: the controls, the caption and the inspector.

mod actions;
mod announcements;
mod caption;
mod component;
mod connection;
mod controls;
mod figures;
mod flow_control;
mod forms;
mod header;
mod inspector;
mod limit;
mod listing;
mod totals;

pub use announcements::announce_back_pressure;
pub use caption::Caption;
pub use controls::Controls;
pub use header::{FlowName, ViewActions};
pub use inspector::Inspector;
pub use listing::list_queue;
