//! What each kind of processor needs to know, read from its NiFi properties.

use std::sync::Arc;

use headroom_flow::{
    Arrivals, Attribute, Kind, Period, Processor,
    types::{self, Overflow, Role},
};

use super::{Context, StatelessGroup};
use crate::{FOREVER, SECOND};

#[derive(Clone, Debug)]
pub(crate) enum Behaviour {
    /// Transforms, routes, splits or delivers.
    Process,
    Source(Source),
    /// A funnel or a local port.
    Handover {
        kind: Kind,
        group: usize,
    },
    Duplicate {
        copies: u64,
    },
    Merge(Merge),
    ControlRate(Throttle),
    /// With its rotation, in which each relationship appears as often as its weight.
    DistributeLoad(Distribution, Vec<usize>),
    RetryFlowFile {
        retries: u64,
        penalize: bool,
        retry: usize,
        exceeded: usize,
    },
    Wait(Wait),
    Notify(Notify),
    EnforceOrder(Order),
    Update(Update),
    /// The runner of a stateless group.
    Stateless(Arc<StatelessGroup>),
    /// How many times in a row it gives each response.
    DebugFlow([u64; 6]),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    /// Its index among the world's outsides.
    pub outside: Option<(usize, Arc<Arrivals>)>,
    pub burst: f64,
    pub yields: bool,
    /// DebugFlow without input, which makes nothing.
    pub makes_nothing: bool,
    pub linger: u64,
    /// It does not linger once it has a whole batch.
    pub stops_when_full: bool,
    /// GetFile takes only what it has listed.
    pub polling_interval: Option<u64>,
    /// The messages of a trigger make one FlowFile.
    pub joins: bool,
    /// A listener that joins goes on reading while messages keep coming.
    pub waits_for_more: bool,
    pub overflow: Overflow,
    pub groups: u64,
    pub urgent_share: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Merger {
    Content,
    /// Its entries are records.
    Record,
    /// JoinEnrichment, with its relationship for a FlowFile whose pair has not come.
    Join {
        timeout: usize,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Merge {
    pub merger: Merger,
    pub defragment: bool,
    /// What a bin's FlowFiles have in common.
    pub correlation: Attribute,
    pub min_entries: u64,
    pub max_entries: u64,
    pub min_size: u64,
    pub max_size: u64,
    pub max_age: u64,
    pub max_bins: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Throttle {
    pub max_count: Option<u64>,
    pub max_bytes: Option<u64>,
    /// The criterion "attribute value", for which a FlowFile's records stand.
    pub by_records: bool,
    pub duration: u64,
    pub grouped: bool,
    /// The relationship for the excess, if it is not held.
    pub exceeded: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Distribution {
    RoundRobin,
    NextAvailable,
    Overflow,
}

#[derive(Clone, Debug)]
pub(crate) struct Wait {
    pub signal: Option<usize>,
    pub identifier: Attribute,
    pub releasable: u64,
    pub penalty: Option<u64>,
    /// Without it, a FlowFile's `fragment.count`.
    pub target: Option<u64>,
    pub expiration: u64,
    /// The relationship for a FlowFile that must wait, unless it is kept in its queue.
    pub wait: Option<usize>,
    pub success: usize,
    pub expired: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Notify {
    pub signal: usize,
    pub identifier: Attribute,
    pub delta: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub timeout: u64,
    pub gap_share: f64,
    pub success: usize,
    pub wait: usize,
    pub overtook: usize,
    pub skipped: usize,
}

/// What UpdateAttribute sets. With 0, each is left as it is.
#[derive(Clone, Debug)]
pub(crate) struct Update {
    pub groups: u64,
    pub fragment_count: u32,
    pub fragment_identifier: Attribute,
}

/// `BinFiles` and ControlRate read their periods in whole seconds.
fn whole_seconds(period: Period) -> u64 {
    period.nanos() / SECOND * SECOND
}

impl Behaviour {
    pub(super) fn new(processor: &Processor, context: &mut Context, at: usize, burst: f64) -> Self {
        let spec = processor.spec();
        if spec.is_source(context.index.is_fed(at)) {
            return Self::Source(source(processor, context, at, burst));
        }
        let names = &processor.relationships;
        let relationship = |name: &str| {
            names
                .iter()
                .position(|it| it == name)
                .unwrap_or(names.len())
        };
        let count = |role| processor.count(role).unwrap_or(0);
        let is = |role, value| processor.text(role) == Some(value);
        let grouped = processor.text(Role::Grouping).is_some();
        let (groups, attributes) = (processor.workload.groups, &processor.workload.attributes);
        match spec.behaviour {
            _ if processor.sets_attributes() && (groups > 1 || attributes.fragment_count > 0) => {
                Self::Update(Update {
                    groups,
                    fragment_count: attributes.fragment_count as u32,
                    fragment_identifier: attributes.fragment_identifier,
                })
            }
            types::Behaviour::EnforceOrder if attributes.numbered => Self::EnforceOrder(Order {
                timeout: processor
                    .period(Role::OrderTimeout)
                    .map_or(FOREVER, Period::nanos),
                gap_share: attributes.gap_share,
                success: relationship("success"),
                wait: relationship("wait"),
                overtook: relationship("overtook"),
                skipped: relationship("skipped"),
            }),
            types::Behaviour::Step | types::Behaviour::Split | types::Behaviour::EnforceOrder => {
                Self::Process
            }
            types::Behaviour::Duplicate => Self::Duplicate {
                copies: count(Role::Copies),
            },
            types::Behaviour::Merge => merge(processor, Merger::Content),
            types::Behaviour::MergeRecords => merge(processor, Merger::Record),
            types::Behaviour::Join => merge(
                processor,
                Merger::Join {
                    timeout: relationship("timeout"),
                },
            ),
            types::Behaviour::ControlRate => {
                let (max_count, max_bytes) = processor.throttle_limits().unwrap_or_default();
                Self::ControlRate(Throttle {
                    max_count,
                    max_bytes,
                    by_records: is(Role::Criteria, "attribute value"),
                    duration: processor
                        .period(Role::TimeDuration)
                        .map_or(0, whole_seconds)
                        .max(SECOND),
                    grouped,
                    exceeded: is(Role::ExceededStrategy, types::ROUTE_EXCESS)
                        .then(|| relationship(types::RATE_EXCEEDED)),
                })
            }
            types::Behaviour::DistributeLoad => distribute_load(processor),
            types::Behaviour::RetryFlowFile => Self::RetryFlowFile {
                retries: count(Role::MaxRetries),
                penalize: is(Role::PenalizeRetries, "true"),
                retry: relationship("retry"),
                exceeded: relationship("retries_exceeded"),
            },
            types::Behaviour::Wait => Self::Wait(Wait {
                signal: signal(processor, context),
                identifier: attributes.signal_identifier,
                releasable: count(Role::Releasable),
                penalty: processor.period(Role::WaitPenalty).map(Period::nanos),
                target: processor.count(Role::SignalCount),
                expiration: processor
                    .period(Role::WaitExpiration)
                    .map_or(FOREVER, Period::nanos),
                wait: is(Role::WaitMode, "wait").then(|| relationship("wait")),
                success: relationship("success"),
                expired: relationship("expired"),
            }),
            types::Behaviour::Notify => {
                signal(processor, context).map_or(Self::Process, |signal| {
                    Self::Notify(Notify {
                        signal,
                        identifier: attributes.signal_identifier,
                        delta: count(Role::SignalDelta),
                    })
                })
            }
            types::Behaviour::DebugFlow => {
                match [0, 1, 2, 3, 4, 5].map(|it| count(Role::Iterations(it))) {
                    [_, 0, 0, 0, 0, 0] => Self::Process,
                    iterations => Self::DebugFlow(iterations),
                }
            }
        }
    }
}

fn source(processor: &Processor, context: &mut Context, at: usize, burst: f64) -> Source {
    let workload = &processor.workload;
    let outside = workload.arrivals.clone().map(|mut arrivals| {
        arrivals.buffer = processor.count(Role::Buffer).or(arrivals.buffer);
        let outsides = &mut context.numbering.outsides;
        let number = outsides.partition_point(|&it| it < at);
        if number == outsides.len() {
            outsides.push(at);
        }
        (number, Arc::new(arrivals))
    });
    Source {
        makes_nothing: processor.spec().behaviour == types::Behaviour::DebugFlow
            && outside.is_none(),
        outside,
        burst,
        yields: processor.spec().yields_when_idle,
        linger: linger(processor),
        stops_when_full: processor.spec().polls_until > 0,
        polling_interval: processor.period(Role::PollingInterval).map(Period::nanos),
        joins: processor.spec().joins_messages || workload.joins_messages,
        waits_for_more: processor.spec().joins_messages,
        overflow: processor.overflow(),
        groups: workload.groups,
        urgent_share: workload.urgent_share,
    }
}

/// How long a consumer goes on polling. Those of NiFi 1.x stop sooner: once they have enough, or
/// at the first poll that finds nothing.
fn linger(consumer: &Processor) -> u64 {
    const POLL_SECS: f64 = 0.01;
    let longest = consumer.period(Role::Linger).map_or(0, Period::nanos);
    let arrivals = consumer.workload.arrivals.as_ref();
    let rate = arrivals.map_or(0.0, |it| it.rate);
    match consumer.spec().polls_until {
        0 => longest,
        _ if rate * POLL_SECS < 1.0 => 0,
        enough => longest.min((f64::from(enough) / rate * SECOND as f64) as u64),
    }
}

fn merge(processor: &Processor, merger: Merger) -> Behaviour {
    let count = |role| processor.count(role).unwrap_or(0);
    let age = processor
        .period(Role::MaxBinAge)
        .or(processor.period(Role::JoinTimeout));
    Behaviour::Merge(Merge {
        merger,
        defragment: processor.defragments(),
        correlation: match merger {
            Merger::Join { .. } => Attribute::FlowFile,
            _ if processor.defragments() => Attribute::Split,
            _ => processor.correlation(),
        },
        min_entries: count(Role::MinEntries),
        max_entries: count(Role::MaxEntries).max(1),
        min_size: processor.size(Role::MinSize).map_or(0, |size| size.0),
        max_size: processor
            .size(Role::MaxSize)
            .map_or(u64::MAX, |size| size.0),
        max_age: age.map_or(
            FOREVER,
            if merger == Merger::Record {
                Period::nanos
            } else {
                whole_seconds
            },
        ),
        max_bins: count(Role::MaxBins) as usize,
    })
}

fn distribute_load(processor: &Processor) -> Behaviour {
    let mut rotation = Vec::new();
    let weights = processor.shares();
    // Whatever order a file lists them in, they take their turns by number.
    for number in 1..=weights.len() {
        let name = number.to_string();
        let weight = weights
            .iter()
            .find(|it| it.0 == name)
            .map_or(0, |it| libm::ceil(it.1) as usize);
        if let Some(relationship) = processor.relationships.iter().position(|it| *it == name) {
            rotation.extend(std::iter::repeat_n(relationship, weight));
        }
    }
    if rotation.is_empty() {
        return Behaviour::Process;
    }
    let strategy = match processor.text(Role::Distribution) {
        Some("next available") => Distribution::NextAvailable,
        Some("overflow") => Distribution::Overflow,
        _ => Distribution::RoundRobin,
    };
    Behaviour::DistributeLoad(strategy, rotation)
}

fn signal(processor: &Processor, context: &mut Context) -> Option<usize> {
    let name = Some(processor.workload.signal.as_str()).filter(|name| !name.is_empty())?;
    let words = &mut context.numbering.signal_words;
    let known = words.iter().position(|it| *it == name);
    Some(known.unwrap_or_else(|| {
        words.push(name.into());
        words.len() - 1
    }))
}
