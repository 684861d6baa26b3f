//! NiFi's own formats, in and out.

pub mod analytics;
pub mod calls;
mod export;
mod import;
mod read;
pub mod simulated;
pub mod task;

pub use export::{Exported, Omission, Rewritten, changes, export, rewrite};
pub use import::{Counts, Imported, Note, Remark, Report};
pub use read::{
    CaptureReader, Captured, Detail, File, MAX_BYTES, MAX_FILES, ReadError, Skipped, decode,
    is_gzip, is_litter, is_zip, is_zipped_folder, read, read_capture, read_flow, read_status,
    texts, unpack, value_message,
};
