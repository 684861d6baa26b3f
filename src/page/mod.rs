//! The whole page, put together from all the other modules. None of them uses this one.

mod api;
mod intro;
mod layout;
mod menus;
mod start;

pub use start::root;
