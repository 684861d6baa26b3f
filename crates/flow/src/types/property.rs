//! The NiFi properties that decide throughput. No other property is ever kept.

use crate::{Bytes, Period, ValueError, choice::position, fields::read_count};

/// ControlRate's second strategy, and the relationship that it adds.
pub const ROUTE_EXCESS: &str = "Route to 'rate exceeded'";
pub const RATE_EXCEEDED: &str = "rate exceeded";
/// The one expression that is understood, as Wait's Target Signal Count.
pub const FRAGMENT_COUNT: &str = "${fragment.count}";
/// The one name of an attribute that is kept, since NiFi itself sets it.
pub const FRAGMENT_IDENTIFIER: &str = "fragment.identifier";
/// Stands in for the name of an attribute, which is not kept.
pub const IS_SET: &str = "group";

/// What a property means to a behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Batch,
    FileSize,
    Records,
    RecordsPerPart,
    BytesPerPart,
    PollingInterval,
    /// How long a source goes on polling before it commits.
    Linger,
    /// How many messages a listener holds.
    Buffer,
    Protocol,
    /// A query commits its results so many at a time, and so cannot give them `fragment.count`.
    OutputBatch,
    Copies,
    MinEntries,
    MaxEntries,
    MinSize,
    MaxSize,
    MaxBinAge,
    MaxBins,
    MergeStrategy,
    Grouping,
    Criteria,
    MaxRate,
    MaxDataRate,
    MaxCountRate,
    TimeDuration,
    ExceededStrategy,
    Outputs,
    Distribution,
    MaxRetries,
    PenalizeRetries,
    SignalCount,
    WaitMode,
    WaitExpiration,
    WaitPenalty,
    Releasable,
    SignalDelta,
    JoinTimeout,
    OrderTimeout,
    Pause,
    /// How many times in a row DebugFlow gives each of its six responses.
    Iterations(u8),
    WriteIterations,
    ContentSize,
    /// Whether a failed FlowFile stays in its queue. Of its two choices, the second says so.
    RollsBack,
    ResponseAttribute,
    AlwaysResponds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyKind {
    /// A whole number, of at least this.
    Count(u64),
    Size,
    Period,
    Choice(&'static [&'static str]),
    /// The name of an attribute. Only the fact that it is set is kept.
    Attribute,
    CountOrSize,
    CountOrFragments,
}

#[derive(Debug)]
pub struct Property {
    pub key: &'static str,
    pub old_keys: &'static [&'static str],
    pub role: Role,
    pub kind: PropertyKind,
    pub default: Option<&'static str>,
}

impl Property {
    /// Rewrites a value from what was parsed, so that none of the given text is carried over.
    pub fn normalize(&self, text: &str) -> Result<String, ValueError> {
        let count = |least: u64| match read_count(text)? {
            count if count < least => Err(ValueError::TooSmall(least as f64)),
            // NiFi reads these as Java integers.
            count if count > i32::MAX as u64 => Err(ValueError::TooLarge(i32::MAX.into())),
            count => Ok(count.to_string()),
        };
        let size = || text.parse::<Bytes>().map(|it| it.to_string());
        match self.kind {
            PropertyKind::Count(least) => count(least),
            PropertyKind::Size => size(),
            PropertyKind::Period => text.parse::<Period>().map(|it| it.to_string()),
            PropertyKind::Choice(names) => position(names, text).map(|at| names[at].into()),
            PropertyKind::Attribute if text.trim().is_empty() => Err(ValueError::Empty),
            PropertyKind::Attribute if text.trim() == FRAGMENT_IDENTIFIER => {
                Ok(FRAGMENT_IDENTIFIER.into())
            }
            PropertyKind::Attribute => Ok(IS_SET.into()),
            PropertyKind::CountOrSize if text.ends_with(['b', 'B']) => size(),
            PropertyKind::CountOrFragments if text.trim() == FRAGMENT_COUNT => {
                Ok(FRAGMENT_COUNT.into())
            }
            PropertyKind::CountOrSize | PropertyKind::CountOrFragments => count(1),
        }
    }
}

/// One property a line: `role, kind, default, key, old keys...`. An empty default means unset.
macro_rules! properties {
    ($($list:ident: [$(($role:expr, $kind:expr, $default:literal, $key:literal $(, $old:literal)*),)*])*) => {
        $(pub const $list: &[Property] = &[$(Property {
            key: $key,
            old_keys: &[$($old),*],
            role: $role,
            kind: $kind,
            default: if $default.is_empty() { None } else { Some($default) },
        }),*];)*
    };
}

pub(super) mod lists {
    use super::{Property, PropertyKind::*, ROUTE_EXCESS, Role::*};

    const MERGE_STRATEGIES: &[&str] = &["Bin-Packing Algorithm", "Defragment"];
    const CRITERIA: &[&str] = &[
        "data rate",
        "flowfile count",
        "attribute value",
        "data rate or flowfile count",
    ];

    const FALSE_OR_TRUE: &[&str] = &["false", "true"];

    properties! {
        GET_REMOTE: [
            (Batch, Count(1), "100", "Max Selects"),
            (PollingInterval, Period, "60 sec", "Polling Interval"),
        ]
        GET_HDFS: [
            (Batch, Count(1), "100", "Batch Size"),
            (PollingInterval, Period, "0 sec", "Polling Interval"),
        ]
        GET_SMB: [
            (Batch, Count(1), "10", "Batch Size"),
            (PollingInterval, Period, "0 sec", "Polling Interval"),
        ]
        KAFKA_PRODUCER: [(RollsBack, Choice(&["Route to Failure", "Rollback"]), "Route to Failure", "Failure Strategy"),]
        PUT_RECORDS: [(RollsBack, Choice(FALSE_OR_TRUE), "false", "Rollback On Failure", "rollback-on-failure"),]
        PUT_HIVE: [
            (Batch, Count(1), "100", "hive-batch-size"),
            (RollsBack, Choice(FALSE_OR_TRUE), "false", "rollback-on-failure"),
        ]
        PUT_KUDU: [
            (Batch, Count(1), "1", "FlowFiles per Batch"),
            (RollsBack, Choice(&["route-to-failure", "rollback"]), "route-to-failure", "Failure Strategy"),
        ]
        INVOKE_HTTP: [
            (ResponseAttribute, Attribute, "", "Response Body Attribute Name", "Put Response Body In Attribute"),
            (AlwaysResponds, Choice(FALSE_OR_TRUE), "false", "Response Generation Required", "Always Output Response"),
        ]
        GENERATE: [
            (Batch, Count(1), "1", "Batch Size"),
            (FileSize, Size, "0 B", "File Size"),
        ]
        GENERATE_RECORD: [(Records, Count(1), "100", "Number of Records", "number-of-records"),]
        GET_FILE: [
            (Batch, Count(1), "10", "Batch Size"),
            (PollingInterval, Period, "30 sec", "Polling Interval"),
        ]
        KAFKA: [(Linger, Period, "100 ms", "Max Uncommitted Time", "max-uncommit-offset-wait"),]
        OLD_KAFKA: [
            (Batch, Count(1), "10000", "Max Poll Records", "max.poll.records"),
            (Linger, Period, "1 sec", "Max Uncommitted Time", "max-uncommit-offset-wait"),
        ]
        LISTENER: [
            (Batch, Count(1), "1", "Max Batch Size"),
            (Buffer, Count(1), "", "Max Size of Message Queue"),
        ]
        RECORD_LISTENER: [
            (Batch, Count(1), "1000", "Batch Size", "batch-size"),
            (Buffer, Count(1), "", "Max Size of Message Queue"),
        ]
        SYSLOG: [
            (Protocol, Choice(&["UDP", "TCP"]), "UDP", "Protocol"),
            (Batch, Count(1), "1", "Max Batch Size"),
            (Buffer, Count(1), "", "Max Size of Message Queue"),
        ]
        HTTP_REQUEST: [(Buffer, Count(1), "", "Container Queue Size", "container-queue-size"),]
        SQL: [(
            RecordsPerPart, Count(0), "0",
            "Max Rows Per FlowFile", "Max Rows Per Flow File", "esql-max-rows", "qdbt-max-rows"
        ), (OutputBatch, Count(0), "0", "Output Batch Size", "esql-output-batch-size", "qdbt-output-batch-size"),]
        PUT_SQL: [
            (Batch, Count(1), "100", "Batch Size"),
            (RollsBack, Choice(FALSE_OR_TRUE), "false", "Rollback On Failure", "rollback-on-failure"),
        ]
        SPLIT_TEXT: [(RecordsPerPart, Count(0), "", "Line Split Count"),]
        SPLIT_RECORD: [(RecordsPerPart, Count(1), "", "Records Per Split"),]
        DUPLICATE: [(Copies, Count(1), "100", "Number of Copies"),]
        MERGE_CONTENT: [
            (MergeStrategy, Choice(MERGE_STRATEGIES), "Bin-Packing Algorithm", "Merge Strategy"),
            (MinEntries, Count(1), "1", "Minimum Number of Entries"),
            (MaxEntries, Count(1), "1000", "Maximum Number of Entries"),
            (MinSize, Size, "0 B", "Minimum Group Size"),
            (MaxSize, Size, "", "Maximum Group Size"),
            (MaxBinAge, Period, "", "Max Bin Age"),
            (MaxBins, Count(1), "5", "Maximum Number of Bins", "Maximum number of Bins"),
            (Grouping, Attribute, "", "Correlation Attribute Name"),
        ]
        MERGE_RECORD: [
            (MergeStrategy, Choice(MERGE_STRATEGIES), "Bin-Packing Algorithm", "Merge Strategy", "merge-strategy"),
            (MinEntries, Count(1), "1", "Minimum Number of Records", "min-records"),
            (MaxEntries, Count(1), "1000", "Maximum Number of Records", "max-records"),
            (MinSize, Size, "0 B", "Minimum Bin Size", "min-bin-size"),
            (MaxSize, Size, "", "Maximum Bin Size", "max-bin-size"),
            (MaxBinAge, Period, "", "Max Bin Age", "max-bin-age"),
            (MaxBins, Count(1), "10", "Maximum Number of Bins", "max.bin.count"),
            (Grouping, Attribute, "", "Correlation Attribute Name", "correlation-attribute-name"),
        ]
        JOIN: [
            (MaxBins, Count(1), "10000", "Maximum Number of Bins"),
            (JoinTimeout, Period, "10 mins", "Timeout"),
        ]
        ENFORCE_ORDER: [
            (Batch, Count(1), "1000", "Batch Count", "batch-count"),
            (OrderTimeout, Period, "10 mins", "Wait Timeout", "wait-timeout"),
        ]
        CONTROL_RATE: [
            (Criteria, Choice(CRITERIA), "data rate", "Rate Control Criteria"),
            (MaxRate, CountOrSize, "", "Maximum Rate"),
            (MaxDataRate, Size, "", "Maximum Data Rate"),
            (MaxCountRate, Count(1), "", "Maximum FlowFile Rate"),
            (TimeDuration, Period, "1 min", "Time Duration"),
            (ExceededStrategy, Choice(&["Hold FlowFile", ROUTE_EXCESS]), "Hold FlowFile", "Rate Exceeded Strategy"),
            (Grouping, Attribute, "", "Grouping Attribute"),
        ]
        DISTRIBUTE_LOAD: [
            (Outputs, Count(1), "1", "Number of Relationships"),
            (Distribution, Choice(&["round robin", "next available", "overflow"]), "round robin", "Distribution Strategy"),
        ]
        RETRY: [
            (MaxRetries, Count(1), "3", "Maximum Retries", "maximum-retries"),
            (PenalizeRetries, Choice(&["true", "false"]), "true", "Penalize Retries", "penalize-retries"),
        ]
        WAIT: [
            (SignalCount, CountOrFragments, "1", "Target Signal Count", "target-signal-count"),
            (Batch, Count(1), "1", "Wait Buffer Count", "wait-buffer-count"),
            (WaitExpiration, Period, "10 mins", "Expiration Duration", "expiration-duration"),
            (WaitMode, Choice(&["wait", "keep"]), "wait", "Wait Mode", "wait-mode"),
            (WaitPenalty, Period, "", "Wait Penalty Duration", "wait-penalty-duration"),
            (Releasable, Count(0), "1", "Releasable FlowFile Count", "releasable-flowfile-count"),
        ]
        NOTIFY: [
            (Batch, Count(1), "1", "Signal Buffer Count", "signal-buffer-count"),
            (SignalDelta, Count(0), "1", "Signal Counter Delta", "signal-counter-delta"),
        ]
        DEBUG_FLOW: [
            (Pause, Period, "0 sec", "OnTrigger Pause Time"),
            (Iterations(0), Count(0), "1", "FlowFile Success Iterations"),
            (Iterations(1), Count(0), "0", "FlowFile Failure Iterations"),
            (Iterations(2), Count(0), "0", "FlowFile Rollback Iterations"),
            (Iterations(3), Count(0), "0", "FlowFile Rollback Yield Iterations"),
            (Iterations(4), Count(0), "0", "FlowFile Rollback Penalty Iterations"),
            (Iterations(5), Count(0), "0", "FlowFile Exception Iterations"),
            (WriteIterations, Count(0), "0", "Write Iterations"),
            (ContentSize, Size, "1 KB", "Content Size"),
        ]
    }
}
