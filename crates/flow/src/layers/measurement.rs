//! What NiFi said about the flow at one moment, by the flow's own ids. It holds figures and codes,
//! and none of NiFi's text but the names of components.

use serde::{Deserialize, Serialize};

use super::patch::Patch;
use crate::{Arrivals, Document, Id};

/// Declares a part of a measurement. A file leaves out each field that is unset.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$doc:meta])* $visibility:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(default, rename_all = "camelCase", deny_unknown_fields)]
        pub struct $name {
            $(
                $(#[$doc])*
                #[serde(skip_serializing_if = "crate::is_default")]
                $visibility $field: $kind,
            )*
        }
    };
}

/// NiFi sums over the current second and the 300 before it.
pub const WINDOW: f64 = 300.5;

record! {
    /// One capture or status reply.
    Measurement {
        /// On NiFi's own clock.
        pub second_of_day: Option<u32>,
        /// The seconds for which the flow had run, if that is known to be under five minutes.
        pub age: Option<f64>,
        pub gaps: Vec<Gap>,
        /// How far back its histories reach, in seconds.
        pub history: f64,
        /// Unknown for a lone status reply that is not nodewise.
        pub nodes: Option<u64>,
        /// The Maximum Timer Driven Thread Count.
        pub threads: Option<u64>,
        /// One for each node, or none.
        pub machines: Vec<Machine>,
        pub components: Vec<MeasuredComponent>,
        pub connections: Vec<MeasuredConnection>,
        /// The newest of each source, level and cause, oldest first.
        pub bulletins: Vec<Bulletin>,
        /// The components and connections that are not in the reply.
        pub unmatched: Vec<Id>,
        /// The names of the reply's entries that are not in the flow.
        pub extra_entries: Vec<String>,
        /// What NiFi had then, where that differs from what it has now.
        pub settings: EarlierSettings,
    }
}

/// See [`Document::as_measured`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct EarlierSettings(pub(super) Patch);

choice! {
    /// Why a reply shows less than it could, or may mislead.
    Gap {
        /// It is a cluster's, and gives only the sums over the nodes.
        NotNodewise = "not-nodewise",
        /// It lists nothing inside the child groups.
        NotRecursive = "not-recursive",
        /// The flow had run for less than the five minutes that NiFi's figures cover.
        Young = "young",
        /// Neither an id nor the group's name is the flow's, so it may be that of a flow much like it.
        ByNames = "by-names",
    }
}

record! {
    Machine {
        pub cores: Option<u64>,
        pub load_average: Option<f64>,
        /// In bytes.
        pub heap: Option<u64>,
        pub heap_used: Option<u64>,
        /// Of the fullest content repository, from 0 to 1.
        pub content_used: Option<f64>,
    }
}

record! {
    /// FlowFiles, and their content.
    #[derive(Copy)]
    Volume {
        pub count: u64,
        pub bytes: u64,
    }
}

record! {
    /// What a component did in [`Measurement::seconds`].
    #[derive(Copy)]
    Work {
        pub input: Volume,
        pub output: Volume,
        /// Those that ended. A port reports none.
        pub tasks: u64,
        /// The time of those tasks.
        pub seconds: f64,
        /// The part of it that was spent on a core, where NiFi tracks performance.
        pub cpu_seconds: Option<f64>,
        /// Active at the moment of the reply.
        pub threads: u64,
        /// Told to end, and still there.
        pub terminated_threads: u64,
    }
}

choice! {
    MeasuredState {
        Running = "running",
        Stopped = "stopped",
        Invalid = "invalid",
        Disabled = "disabled",
    }
}

record! {
    MeasuredComponent {
        pub id: Id,
        pub state: Option<MeasuredState>,
        /// Over all the nodes.
        pub work: Option<Work>,
        /// Each node's share, if a cluster was asked nodewise.
        pub nodes: Vec<Work>,
        /// For how many seconds its history shows it taking nothing, up to now.
        pub idle: f64,
        /// A few other five minutes of its history, at other loads.
        pub earlier: Vec<Work>,
        pub load: Option<Load>,
        pub learnt: Learnt,
    }
}

record! {
    /// The trend or the cycle that a source's history shows.
    Load {
        /// From this moment on: a ramp, bursts or a wave.
        pub arrivals: Arrivals,
        /// How many were seen. With one, it is only assumed to come again.
        pub peaks: u32,
    }
}

record! {
    /// What the fit made of a component, from this measurement and all before it.
    Learnt {
        /// Back pressure held this source, so its real rate is higher than the one measured.
        pub capped: bool,
        pub stuck: Option<Stuck>,
        /// For a step that waits for another system: the most calls that were served at once.
        pub calls_seen: Option<f64>,
        /// More calls than this only waited. Without it there was no sign of a ceiling.
        pub ceiling: Option<u64>,
        pub cost: Cost,
        /// For a merge: how many values of its correlation attribute would make such bundles.
        pub values: Option<u64>,
    }
}

choice! {
    /// How a running step with FlowFiles before it, and room after it, got nothing done.
    Stuck {
        /// It holds a thread, and no task has ended.
        Hung = "hung",
        /// Its tasks end, and leave the FlowFile in the queue.
        RollsBack = "rolls-back",
        /// A Wait or an EnforceOrder that puts back all that it takes.
        ReleasesNothing = "releases-nothing",
    }
}

choice! {
    /// What a step's time is known to depend on.
    Cost {
        /// All FlowFiles were alike, so what larger or smaller ones would take is not known.
        OneSize = "one-size",
        /// The time for a FlowFile was told from that for each of its records.
        Records = "records",
        /// The time for a FlowFile was told from that for its bytes.
        Bytes = "bytes",
    }
}

record! {
    /// What went through a connection in [`Measurement::seconds`], and what was in it at the end.
    #[derive(Copy)]
    Traffic {
        pub input: Option<Volume>,
        pub output: Option<Volume>,
        pub queued: Option<Volume>,
        /// Of the nearer threshold, on the fullest node.
        pub percent: f64,
    }
}

record! {
    MeasuredConnection {
        pub id: Id,
        pub traffic: Traffic,
        /// Each node's share, if a cluster was asked nodewise.
        pub nodes: Vec<Traffic>,
        /// The FlowFile at its head is penalised.
        pub penalized: bool,
        pub levels: Option<Levels>,
    }
}

record! {
    /// The queued FlowFiles in a connection's history.
    #[derive(Copy)]
    Levels {
        pub lowest: u64,
        pub highest: u64,
        /// FlowFiles a second, over the last five minutes.
        pub slope: f64,
        /// For how many seconds it has not fallen, up to now, if it has grown in that time.
        pub growing: f64,
        /// How often it built up and then drained to a tenth of that.
        pub drained: u32,
    }
}

record! {
    /// A bulletin without its text, which can quote data.
    Bulletin {
        /// A component, a group or a limit. None for anything else.
        pub source: Option<Id>,
        pub level: BulletinLevel,
        pub second_of_day: Option<u32>,
        pub cause: Option<Cause>,
    }
}

choice! {
    BulletinLevel {
        Info = "info",
        Warning = "warning",
        Error = "error",
    }
}

choice! {
    /// What the text of a bulletin was recognised as.
    Cause {
        /// No connection of a pool came free within its Max Wait Time.
        PoolTimeout = "pool-timeout",
        /// A bin of Defragment was closed without all its fragments.
        MissingFragments = "missing-fragments",
        RolledBack = "rolled-back",
        OutOfMemory = "out-of-memory",
        DiskFull = "disk-full",
        /// Another system could not be reached.
        Unreachable = "unreachable",
        /// Another system did not answer in time.
        Timeout = "timeout",
    }
}

impl Measurement {
    /// The time that its counts cover.
    pub fn seconds(&self) -> f64 {
        self.age.map_or(WINDOW, |age| age.clamp(1.0, WINDOW))
    }

    /// FlowFiles a second.
    pub fn rate(&self, volume: Option<Volume>) -> f64 {
        volume.unwrap_or_default().count as f64 / self.seconds()
    }

    /// How many components and connections were found in the reply.
    pub fn matched(&self) -> usize {
        self.components.len() + self.connections.len()
    }

    pub fn component(&self, id: &Id) -> Option<&MeasuredComponent> {
        self.components.iter().find(|it| it.id == *id)
    }

    pub fn connection(&self, id: &Id) -> Option<&MeasuredConnection> {
        self.connections.iter().find(|it| it.id == *id)
    }

    /// Whether it was measured under the settings of [`Document::in_nifi`].
    pub fn has_current_settings(&self) -> bool {
        self.settings == EarlierSettings::default()
    }
}

impl EarlierSettings {
    pub fn between(in_nifi: &Document, then: &Document) -> Self {
        Self(Patch::between(in_nifi, then))
    }
}

impl Document {
    /// The flow under the settings that NiFi had at a measurement, with this document's workload.
    pub fn as_measured(&self, measurement: &Measurement) -> Self {
        let mut flow = self.in_nifi();
        measurement.settings.0.apply(&mut flow);
        flow
    }

    /// Makes here the changes of settings and structure that lead from one flow to another.
    pub fn change_as(&mut self, from: &Self, to: &Self) {
        Patch::between(from, to).apply(self);
    }
}
