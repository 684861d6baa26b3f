//! NiFi's analytics: its settings and histories in, and its statistics and metrics out.

mod history;
mod metrics;
mod models;
pub mod properties;
mod replies;
mod table;
mod times;

pub use history::{HistoryError, Recorded, is_history, read_history};
pub use metrics::metrics;
pub use models::{Chosen, choose_model, model_names, options};
pub use replies::{analytics_off, connection_reply, history_reply, statistics_reply};
