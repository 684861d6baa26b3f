//! Processor types as data: a few behaviours, and a table that says which one each type has.

mod property;
mod table;

pub use property::{
    FRAGMENT_COUNT, IS_SET, Property, PropertyKind, RATE_EXCEEDED, ROUTE_EXCESS, Role,
};
pub use table::TYPES;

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
    /// What does not fit in a buffer of this size is lost.
    Push(u64),
}

/// A row of the table.
#[derive(Debug)]
pub struct ProcessorType {
    /// Empty for the rows that stand in for unknown types.
    pub name: &'static str,
    /// Under `org.apache.nifi`.
    pub package: &'static str,
    /// The NAR, between `nifi-` and `-nar`.
    pub artifact: &'static str,
    pub behaviour: Behaviour,
    pub input: InputRule,
    pub outside: Outside,
    /// The first is where a FlowFile goes when all is well.
    pub relationships: &'static [&'static str],
    pub auto_terminated: &'static [&'static str],
    /// Gets the input FlowFile, beside what was made of it.
    pub original: Option<&'static str>,
    /// The first that the processor has is where a failed FlowFile goes.
    pub failures: &'static [&'static str],
    pub penalizes: bool,
    pub properties: &'static [Property],
    /// `@SupportsBatching`: Run Duration works.
    pub batching: bool,
    /// `@TriggerSerially`: one task only.
    pub serial: bool,
    pub primary_only: bool,
    pub period_secs: u64,
    pub run_duration_millis: u64,
    /// FlowFiles a trigger, and a cap on their bytes if it is not 0.
    pub batch: u64,
    pub batch_bytes: u64,
    /// A source that yields when it finds nothing.
    pub yields_when_idle: bool,
    /// A source of empty FlowFiles that only name the data.
    pub lists: bool,
    /// Its output is new content from outside, whatever the size of its input.
    pub fetches: bool,
    pub reads: bool,
    pub writes: bool,
    /// It works within NiFi, so its time is known within a factor of two and is spent on a core.
    pub light: bool,
    pub service_micros: u64,
    pub task_micros: u64,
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

    /// Finds a property by its key in any version of NiFi.
    pub fn property(&self, key: &str) -> Option<&'static Property> {
        self.properties.iter().find(|property| {
            property.key.eq_ignore_ascii_case(key) || property.old_keys.contains(&key)
        })
    }
}

/// The row for a class name without its package. An unknown type gets one guessed from its verb.
pub fn find(name: &str) -> &'static ProcessorType {
    // `PublishKafka_2_6` and its siblings differ only in their client library.
    let family = name.split('_').next().unwrap_or(name);
    let row = |name: &str| TYPES.iter().find(|row| row.name == name);
    row(name)
        .or_else(|| row(family))
        .unwrap_or_else(|| table::guess(name))
}
