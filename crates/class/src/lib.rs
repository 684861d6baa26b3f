//! A class's hand-ins: read, marked and laid out for a trainer.
//!
//! [`Class`] says which runs it needs. The page replays them in workers and the command in threads.

mod csv;
mod json;
mod marking;
mod originals;
mod read;
mod sheet;
mod work;

pub use marking::{Class, Replay};
pub use originals::Originals;
pub use read::{Cause, MAX_LINKS, Unread, documents};
pub use sheet::{Column, Row, Sheet, Task, WrongAnswer};
pub use work::{Setting, Work};
