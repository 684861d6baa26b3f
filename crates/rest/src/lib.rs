//! What NiFi's REST API would answer about a simulation.

mod metrics;
mod replies;
mod status;

pub use metrics::metrics;
pub use replies::{analytics_off, connection_reply, history_reply, statistics_reply};
pub use status::{Predictions, StatusReply, time_of_day};
