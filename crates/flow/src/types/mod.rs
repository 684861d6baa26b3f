//! Processor types as data: a few behaviours, and a table that says which one each type has.

mod property;
mod table;

pub use property::{
    FRAGMENT_COUNT, FRAGMENT_IDENTIFIER, IS_SET, Property, PropertyKind, RATE_EXCEEDED,
    ROUTE_EXCESS, Role,
};
pub use table::{all, find};

use crate::{OnFailure, Processor};

/// The type of a port that faces another system.
pub const REMOTE_PORT: &str = "RemotePort";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// Transforms, routes or delivers what it reads. With no input, it is a source.
    Step,
    Split,
    Duplicate,
    Merge,
    MergeRecords,
    /// JoinEnrichment: a merge of each FlowFile with the clone that ForkEnrichment made of it.
    Join,
    EnforceOrder,
    ControlRate,
    DistributeLoad,
    RetryFlowFile,
    Wait,
    Notify,
    DebugFlow,
}

/// NiFi's `@InputRequirement`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputRule {
    Required,
    Allowed,
    Forbidden,
}

/// Where a source gets its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    /// It makes a batch whenever it is triggered.
    None,
    /// What it has not read waits.
    Pull,
    /// It is sent its data, and has a buffer of this size.
    Push(u64),
}

/// What a listener does with a message that it has no room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overflow {
    /// As with UDP, the sender never knows.
    #[default]
    Drop,
    /// As with TCP, the sender waits.
    Hold,
    /// It answers HTTP 503, which it also does whenever back pressure holds it.
    Refuse,
}

/// How a FlowFile's way is chosen among the relationships that are no failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routing {
    /// Its content or attributes decide, so the workload's shares stand for them.
    Shares,
    /// Each of them gets a FlowFile, as each query of QueryRecord does.
    Each,
    /// The first gets every FlowFile.
    First,
}

/// What a property can name that bears on throughput. An import reads it and does not keep its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    ConnectionPool,
    ContextMap,
    /// With this or a demarcator, a source puts many messages in one FlowFile.
    RecordReader,
    Demarcator,
}

/// A row of the table.
#[derive(Debug)]
pub struct ProcessorType {
    /// Empty for the rows that stand in for unknown types.
    pub name: &'static str,
    /// The NAR, between `nifi-` and `-nar`.
    pub artifact: &'static str,
    pub behaviour: Behaviour,
    pub input: InputRule,
    pub outside: Outside,
    pub overflow: Overflow,
    /// A listener that puts the messages of a trigger in one FlowFile.
    pub joins_messages: bool,
    /// The first is where a FlowFile goes when all is well.
    pub relationships: &'static [&'static str],
    pub auto_terminated: &'static [&'static str],
    /// They depend on its version or on a property, so only a file can say which it has.
    pub relationships_vary: bool,
    pub routing: Routing,
    /// Gets the input FlowFile, beside what was made of it.
    pub original: Option<&'static str>,
    /// The first that the processor has is where a failed FlowFile goes.
    pub failures: &'static [&'static str],
    pub on_failure: OnFailure,
    pub properties: &'static [Property],
    /// With the key of the property, once for each key that it has had.
    pub references: &'static [(Reference, &'static str)],
    /// Chooses another row, where a processor's settings change what it does.
    pub variant: Option<fn(&Processor) -> &'static Self>,
    /// `@SupportsBatching`: Run Duration works.
    pub batching: bool,
    /// `@TriggerSerially`: one task only.
    pub serial: bool,
    pub primary_only: bool,
    /// The Run Schedule and the durations that NiFi gives a new processor.
    pub period_millis: u32,
    pub run_duration_millis: u32,
    pub yield_millis: u32,
    pub penalty_millis: u32,
    /// FlowFiles a trigger, and a cap on their bytes if it is not 0.
    pub batch: u64,
    pub batch_bytes: u64,
    /// A consumer that polls again and again, a batch at a time, until it has this many.
    pub polls_until: u32,
    /// How many parts a split is assumed to make.
    pub parts: u32,
    /// A source that yields when it finds nothing.
    pub yields_when_idle: bool,
    /// A source of empty FlowFiles that only name the data.
    pub lists: bool,
    /// Its output is new content from outside, whatever the size of its input.
    pub fetches: bool,
    pub reads: bool,
    pub writes: bool,
    /// Its time is known within a factor of two.
    pub light: bool,
    /// It spends its time computing, and not waiting for another system.
    pub needs_core: bool,
    /// The assumed time for each FlowFile, task, record and megabyte.
    pub service_micros: u64,
    pub task_micros: u64,
    pub record_nanos: u64,
    pub megabyte_micros: u64,
}

impl ProcessorType {
    /// Whether the table has a row of its own for the type.
    pub fn is_known(&self) -> bool {
        !self.name.is_empty()
    }

    /// `fed` says whether it has input from another component.
    pub fn is_source(&self, fed: bool) -> bool {
        !fed && self.input != InputRule::Required
    }

    pub fn is_failure(&self, relationship: &str) -> bool {
        let name = relationship.to_ascii_lowercase();
        self.failures.contains(&relationship) || name.contains("fail") || name.contains("error")
    }

    /// Whether the workload's shares decide where a FlowFile goes.
    pub fn routes(&self) -> bool {
        matches!(self.behaviour, Behaviour::Step | Behaviour::Split)
    }

    pub fn bundle(&self) -> String {
        match self.artifact {
            "" => String::new(),
            artifact => format!("org.apache.nifi - nifi-{artifact}-nar"),
        }
    }

    /// The property that plays `role`, if the type has one.
    pub fn playing(&self, role: Role) -> Option<&'static Property> {
        self.properties.iter().find(|it| it.role == role)
    }

    /// The keys of the properties with which a consumer puts many messages in one FlowFile.
    pub fn joining_keys(&self) -> impl Iterator<Item = &'static str> {
        self.keys_of(Reference::RecordReader)
            .chain(self.keys_of(Reference::Demarcator))
    }

    pub fn can_join_messages(&self) -> bool {
        self.outside == Outside::Pull && self.joining_keys().next().is_some()
    }

    /// The keys of the property that names `what`.
    pub fn keys_of(&self, what: Reference) -> impl Iterator<Item = &'static str> {
        let references = self.references.iter();
        references.filter_map(move |&(it, key)| (it == what).then_some(key))
    }

    /// Finds a property by its key in any version of NiFi.
    pub fn property(&self, key: &str) -> Option<&'static Property> {
        self.properties.iter().find(|property| {
            let mut keys = property.old_keys.iter().chain([&property.key]);
            keys.any(|it| it.eq_ignore_ascii_case(key))
        })
    }
}
