//! What fields are called, in the code and in files.

use std::{fmt, str::FromStr};

use crate::ValueError;

choice! {
    /// A field, or a family of fields such as `share` in `share:matched`.
    Name {
        /// No field. A file that was written by hand may ask for one.
        Unknown = "",

        // Of a processor.
        Property = "property",
        SchedulingStrategy = "schedulingStrategy",
        RunSchedule = "runSchedule",
        Cron = "cron",
        CronDialect = "cronDialect",
        ConcurrentTasks = "concurrentTasks",
        RunDuration = "runDuration",
        Execution = "execution",
        PenaltyDuration = "penaltyDuration",
        YieldDuration = "yieldDuration",
        Terminate = "terminate",
        Retry = "retry",
        RetryCount = "retryCount",
        BackoffMechanism = "backoffMechanism",
        MaxBackoffPeriod = "maxBackoffPeriod",
        Arrivals = "arrivals",
        ArrivalPattern = "arrivalPattern",
        RateTable = "rateTable",
        ArrivalRate = "arrivalRate",
        PeakRate = "peakRate",
        PatternPeriod = "patternPeriod",
        PatternOffset = "patternOffset",
        BurstLength = "burstLength",
        RandomArrivals = "randomArrivals",
        JoinsMessages = "joinsMessages",
        Buffer = "buffer",
        OutsideBacklog = "outsideBacklog",
        ServiceTime = "serviceTime",
        ServiceSpread = "serviceSpread",
        TaskTime = "taskTime",
        RecordTime = "recordTime",
        MegabyteTime = "megabyteTime",
        CpuBound = "cpuBound",
        Batch = "batch",
        Size = "size",
        SizeSpread = "sizeSpread",
        Records = "records",
        SizeFactor = "sizeFactor",
        Groups = "groups",
        UrgentShare = "urgentShare",
        FirstRun = "firstRun",
        Parts = "parts",
        Weight = "weight",
        Share = "share",
        Copies = "copies",
        Signal = "signal",
        SignalIdentifier = "signalIdentifier",
        FragmentCount = "fragmentCount",
        FragmentIdentifier = "fragmentIdentifier",
        Numbered = "numbered",
        GapShare = "gapShare",
        FailureRate = "failureRate",
        FailuresRepeat = "failuresRepeat",
        FirstIsBad = "firstIsBad",
        OnFailure = "onFailure",

        // Of a limit.
        MaxTotalConnections = "maxTotalConnections",
        MaxWaitTime = "maxWaitTime",
        CallsAtOnce = "callsAtOnce",
        CallTimeout = "callTimeout",
        Partitions = "partitions",
        MaxOutstandingRequests = "maxOutstandingRequests",
        RequestExpiration = "requestExpiration",

        // Of a connection, a label, a group and the flow as a whole.
        Name = "name",
        ObjectThreshold = "objectThreshold",
        SizeThreshold = "sizeThreshold",
        Expiration = "expiration",
        Prioritizers = "prioritizers",
        LoadBalance = "loadBalance",
        PartitioningAttribute = "partitioningAttribute",
        BacklogCount = "backlogCount",
        BacklogSize = "backlogSize",
        BacklogRecords = "backlogRecords",
        Text = "text",
        FontSize = "fontSize",
        Concurrency = "concurrency",
        OutboundPolicy = "outboundPolicy",
        Stateless = "stateless",
        MaxConcurrentTasks = "maxConcurrentTasks",
        StatelessFlowTimeout = "statelessFlowTimeout",
        DefaultObjectThreshold = "defaultObjectThreshold",
        DefaultSizeThreshold = "defaultSizeThreshold",
        DefaultExpiration = "defaultExpiration",
        Seed = "seed",
        PredictEnabled = "nifi.analytics.predict.enabled",
        PredictInterval = "nifi.analytics.predict.interval",
        QueryInterval = "nifi.analytics.query.interval",
        Model = "nifi.analytics.connection.model.implementation",
        ScoreName = "nifi.analytics.connection.model.score.name",
        ScoreThreshold = "nifi.analytics.connection.model.score.threshold",
        ExactNifi = "exactNifi",
        AlertPercent = "alertPercent",
        AlertHorizon = "alertHorizon",
        AlertPending = "alertPending",
        SnapshotFrequency = "nifi.components.status.snapshot.frequency",
        SnapshotBufferSize = "nifi.components.status.repository.buffer.size",
        BackPressureCount = "nifi.queue.backpressure.count",
        BackPressureSize = "nifi.queue.backpressure.size",
        SwapThreshold = "nifi.queue.swap.threshold",
        BoredYield = "nifi.bored.yield.duration",
        AdministrativeYield = "nifi.administrative.yield.duration",
        Nodes = "nodes",
        Threads = "threads",
        Cores = "cores",
        Speed = "speed",
        Heap = "heap",
        HeapPerFlowFile = "heapPerFlowFile",
        ContentDisk = "contentDisk",
    }
}

impl Name {
    pub fn key(self) -> Key {
        self.of("")
    }

    /// One of a family, by a property's key, a relationship or a node's number.
    pub fn of(self, item: &str) -> Key {
        Key {
            name: self,
            item: item.into(),
        }
    }

    /// Whether it is a key of `nifi.properties`.
    pub fn is_nifi_property(self) -> bool {
        self.name().starts_with("nifi.")
    }
}

/// Names one field of an owner. It is written `name`, or `name:item`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub name: Name,
    /// For an unknown name, all that was written.
    pub item: String,
}

/// For text from a file, a form or a host. Code names a field by its [`Name`].
impl From<&str> for Key {
    fn from(text: &str) -> Self {
        let (name, item) = text.split_once(':').unwrap_or((text, ""));
        match Name::NAMES.iter().position(|it| *it == name) {
            Some(at @ 1..) => Name::ALL[at].of(item),
            _ => Name::Unknown.of(text),
        }
    }
}

impl FromStr for Key {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        Ok(text.into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name, self.item.as_str()) {
            (Name::Unknown, text) => out.write_str(text),
            (name, "") => name.fmt(out),
            (name, item) => write!(out, "{name}:{item}"),
        }
    }
}

stored_as_text!(Key, { "type": "string", "description": "A field, such as \"concurrentTasks\"" });
