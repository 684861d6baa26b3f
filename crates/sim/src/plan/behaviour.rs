//! What each kind of processor needs to know, read from its NiFi properties.

use std::sync::Arc;

use headroom_flow::{
    Arrivals, Kind, Period, Processor,
    types::{self, Role},
};

use super::Context;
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
    Notify {
        signal: Option<usize>,
    },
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
    pub groups: u64,
    pub urgent_share: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Merge {
    /// MergeRecord: the entries are records, and a bin may pass its maximums.
    pub by_records: bool,
    pub defragment: bool,
    pub grouped: bool,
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
    /// Without it, a FlowFile's `fragment.count`.
    pub target: Option<u64>,
    pub expiration: u64,
    /// The relationship for a FlowFile that must wait, unless it is kept in its queue.
    pub wait: Option<usize>,
    pub success: usize,
    pub expired: usize,
}

/// NiFi reads these two properties in whole seconds.
fn whole_seconds(period: Period) -> u64 {
    period.nanos() / SECOND * SECOND
}

impl Behaviour {
    pub(super) fn new<'a>(
        processor: &'a Processor,
        context: &mut Context<'a>,
        at: usize,
        burst: f64,
    ) -> Self {
        let spec = processor.spec();
        if spec.is_source(context.index.is_fed(at)) {
            return Self::Source(source(processor, context, burst));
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
        match spec.behaviour {
            types::Behaviour::Step | types::Behaviour::Split => Self::Process,
            types::Behaviour::Duplicate => Self::Duplicate {
                copies: count(Role::Copies),
            },
            types::Behaviour::Merge | types::Behaviour::MergeRecords => Self::Merge(Merge {
                by_records: spec.behaviour == types::Behaviour::MergeRecords,
                defragment: is(Role::MergeStrategy, "Defragment"),
                grouped,
                min_entries: count(Role::MinEntries),
                max_entries: count(Role::MaxEntries).max(1),
                min_size: processor.size(Role::MinSize).map_or(0, |size| size.0),
                max_size: processor
                    .size(Role::MaxSize)
                    .map_or(u64::MAX, |size| size.0),
                max_age: processor
                    .period(Role::MaxBinAge)
                    .map_or(FOREVER, whole_seconds),
                max_bins: count(Role::MaxBins) as usize,
            }),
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
                target: processor.count(Role::SignalCount),
                expiration: processor
                    .period(Role::WaitExpiration)
                    .map_or(FOREVER, Period::nanos),
                wait: is(Role::WaitMode, "wait").then(|| relationship("wait")),
                success: relationship("success"),
                expired: relationship("expired"),
            }),
            types::Behaviour::Notify => Self::Notify {
                signal: signal(processor, context),
            },
            types::Behaviour::DebugFlow => {
                match [0, 1, 2, 3, 4, 5].map(|it| count(Role::Iterations(it))) {
                    [_, 0, 0, 0, 0, 0] => Self::Process,
                    iterations => Self::DebugFlow(iterations),
                }
            }
        }
    }
}

fn source(processor: &Processor, context: &mut Context, burst: f64) -> Source {
    let workload = &processor.workload;
    let outside = workload.arrivals.clone().map(|mut arrivals| {
        arrivals.buffer = processor.count(Role::Buffer).or(arrivals.buffer);
        context.outsides += 1;
        (context.outsides - 1, Arc::new(arrivals))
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

fn signal<'a>(processor: &'a Processor, context: &mut Context<'a>) -> Option<usize> {
    let name = Some(processor.workload.signal.as_str()).filter(|name| !name.is_empty())?;
    let known = context.signals.iter().position(|it| *it == name);
    Some(known.unwrap_or_else(|| {
        context.signals.push(name);
        context.signals.len() - 1
    }))
}
