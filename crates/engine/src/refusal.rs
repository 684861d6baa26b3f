//! Why the engine did not answer a request.

use headroom_flow::{Damage, ValueError};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    /// No document has been loaded, as after the worker was started afresh.
    NothingLoaded,
    /// The message or its JSON could not be read. The text is technical.
    Unreadable(String),
    Damaged(Damage),
    /// The document has no such component, connection or field.
    Unknown(String),
    /// A value of a sweep, and what is wrong with it.
    BadValue(String, ValueError),
    /// A sweep of more than [`crate::whatif::MAX_SWEEP_RUNS`].
    TooManyRuns,
}
