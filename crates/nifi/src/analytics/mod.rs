//! NiFi's analytics: its settings and its recorded histories.

mod history;
pub mod properties;
mod table;
mod times;

pub use history::{HistoryError, Recorded, is_history, read_history};
pub(crate) use times::instant;
