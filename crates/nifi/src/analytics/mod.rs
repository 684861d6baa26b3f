//! NiFi's analytics: its settings and its recorded histories.

mod headings;
mod history;
mod prometheus;
pub mod properties;
mod series;
mod table;
mod times;

pub use history::{HistoryError, Recorded, Scale, read_histories};
pub(crate) use table::is_table;
pub(crate) use times::instant;
