//! Requests and replies. They travel as postcard, with documents inside them as JSON.
//!
//! Lengths of time are nanoseconds. Indexes are those of the last document sent.

mod frame;
mod pipes;

use std::sync::Arc;

pub use frame::*;
use headroom_flow::{Document, Id, Period, Time, file};
pub use headroom_sim::{
    Activity, Amount, Availability, BinReason, ComponentStatus, ConnectionStatus, Fill,
    FlowControl, HeapStatus, Latency, LimitStatus, ListedFlowFile, NodeStatus, OutsideStatus,
    RunStatus, SECOND, Totals, Traffic, Waits, Work,
};
pub use pipes::*;
use serde::{Deserialize, Serialize};

pub use crate::{
    refusal::Refusal,
    run::{Change, Stop},
};

/// No run is asked to go further: ten years.
pub const END: Time = Time::from_secs(3_650 * 86_400);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Starts a new run at time 0. See [`Request::load`].
    Load(String),
    /// The same run with an edited document. See [`Request::change`].
    Change(String),
    /// The same run with another script, as JSON.
    Script(String),
    /// Plays, steps, rewinds or just looks. Answered by [`Reply::Frame`].
    Seek(Seek),
    /// NiFi's recursive process-group status reply, as [`Reply::Text`].
    Status,
    /// Replays the lesson from its start, with at most this many events. See [`Reply::Grade`].
    Grade {
        budget: u64,
    },
    WhatIf(crate::whatif::Request),
    Forecasts(crate::forecasts::Request),
}

/// Moves toward a moment, back or ahead. To go on, send it again; to cancel, do not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seek {
    pub to: Time,
    /// The most simulation events to spend on this request.
    pub budget: u64,
    /// Stops early at the first queue to fill after this moment.
    pub fill_after: Option<Time>,
    pub view: View,
}

/// What the next frame should hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The group on the canvas. An unknown id stands for the root.
    pub group: Id,
    /// The component, connection or group in the inspector.
    pub selection: Option<Id>,
    /// Lists the queue of a selected connection.
    pub list_queue: bool,
    /// What the pipes view shows. The frame then holds this, in place of the group's canvas.
    pub pipes: Option<Excerpt>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    /// The run may now stand before the playhead. The next [`Seek`] brings it back.
    Changed(Change),
    Frame(Box<Frame>),
    Text(String),
    /// None if the request must be sent again.
    Grade(Option<Vec<crate::goals::Verdict>>),
    WhatIf(crate::whatif::Reply),
    Forecasts(crate::forecasts::Reply),
    /// Nothing has changed.
    Refused(Refusal),
}

/// When a live edit takes effect, if the run may have reached `now`: at the next millisecond, so
/// that nothing has to be replayed. Before the run has moved, it is 0.
pub fn edit_time(now: Time) -> Period {
    match now {
        Time::ZERO => Period::ZERO,
        _ => Period::from_millis(now.millis() + 1),
    }
}

impl Request {
    pub fn load(document: &Document) -> Self {
        Self::Load(file::compact(document))
    }

    /// The cheapest request that takes an engine which has `before` to `after`.
    pub fn change(before: &Document, after: &Document) -> Self {
        fn shared<T>(one: &[Arc<T>], other: &[Arc<T>]) -> bool {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| Arc::ptr_eq(a, b))
        }
        let only_script = shared(&before.components, &after.components)
            && shared(&before.connections, &after.connections)
            && shared(&before.groups, &after.groups)
            && shared(&before.labels, &after.labels)
            && Document {
                script: after.script.clone(),
                ..before.clone()
            } == *after;
        if only_script {
            Self::Script(serde_json::to_string(&after.script).expect("a script has no maps"))
        } else {
            Self::Change(file::compact(after))
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every length is known")
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Refusal> {
        postcard::from_bytes(bytes).map_err(|error| Refusal::Unreadable(error.to_string()))
    }
}

impl Reply {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every length is known")
    }

    pub fn decode(bytes: &[u8]) -> Self {
        postcard::from_bytes(bytes)
            .unwrap_or_else(|error| Self::Refused(Refusal::Unreadable(error.to_string())))
    }
}
