//! NiFi's own formats, in and out.

pub mod analytics;
mod export;
mod import;
mod read;
pub mod task;

pub use export::{Change, Exported, Omission, changes, export, is_imported};
pub use import::{Counts, Format, Imported, Note, Remark, Report};
pub use read::{File, MAX_BYTES, ReadError, decode, read, read_flow, read_status, value_message};
