//! The page's ties to its surroundings: workers, the site's files, options, storage and events.

mod events;
mod loader;
mod options;
mod parts;
mod storage;

pub use events::{Event, report};
pub use loader::{Failure, Worker, asset, bundled, files};
pub use options::{Options, Panel, Theme, fragment, lms_listens, options, saved_progress};
pub use parts::speak;
pub use storage::{recall, remember, storage, tab_storage};

/// Sends the message of a panic to the console, where WASM would show only "unreachable".
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
    }));
}
