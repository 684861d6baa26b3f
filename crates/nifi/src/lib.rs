//! NiFi's own formats, in and out.

pub mod analytics;
mod assume;
mod calibrate;
mod export;
mod graph;
mod import;
mod read;
mod reply;
pub mod task;

pub use calibrate::{Calibrated, Measured, Reply, calibrate};
pub use export::{Change, Exported, Omission, changes, export, is_imported};
pub use graph::strong_components;
pub use import::{Counts, Format, Imported, Note, Remark, Report};
pub use read::{File, MAX_BYTES, ReadError, decode, read, read_flow, read_status, value_message};
pub use reply::{Predictions, StatusReply, display_name, queue_name, time_of_day};
