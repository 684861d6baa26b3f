//! The parts that every panel is built from. No view is generic, so each is compiled once.

mod asking;
mod button;
mod copy;
mod dialog;
mod download;
mod draft;
mod entry;
mod field;
mod focus;
mod icon;
mod menu;
mod note;
mod pager;
mod props;
mod section;
mod table;
mod tabs;
pub mod words;

pub use asking::keep_asking;
pub use button::{Button, IconButton, Look, Reveal};
pub use copy::CopyBox;
pub use dialog::{Dialog, Dialogs};
pub use download::{download, file_stem};
pub use draft::{Draft, form};
pub use entry::{Check, Checkbox, Select, TextBox, commit_typing};
pub use field::{FieldRow, Fields, Pick};
pub use focus::{focus_soon, is_in_text_field, is_within};
pub use icon::Icon;
pub use menu::{Menu, MenuItem, Menus, Popup, open_menu};
pub use note::{Note, Notice, Notices, Tone};
pub use pager::pager;
pub use props::{Flag, Handler, Live, Setter, Source, Text, live, when};
pub use section::Section;
pub use table::{Facts, Meter, Table};
pub use tabs::{Tab, Tabs};
