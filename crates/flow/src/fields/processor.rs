//! The fields of a processor: NiFi's tabs, and then the simulated workload.

use super::{
    Effect::Structure,
    Name, Section, Spec, Visitor,
    flow::NAME,
    shares::{self, Fraction},
    value::{CronText, Member, PropertyText},
};
use crate::{
    Arrivals, Component, Figure, Kind, Pattern, Processor, Strategy,
    types::{Behaviour, Role},
};

const fn workload(name: Name) -> Spec {
    Spec::new(Section::Workload, name)
}

pub(super) fn component(component: &mut Component, fed: bool, to: &mut Visitor) {
    if component.kind != Kind::Funnel {
        to.field(NAME, &mut component.name);
    }
    let Some(processor) = &mut component.processor else {
        return;
    };
    scheduling(processor, to);
    for property in processor.spec().properties {
        let mut spec = Spec::new(Section::Properties, Name::Property);
        if property.role == Role::Outputs {
            spec = spec.effect(Structure).range(1.0, 1_000.0);
        }
        to.item(
            spec,
            property.key,
            &mut PropertyText(&mut processor.properties, property),
        );
    }
    if component.kind == Kind::Processor {
        relationships(processor, to);
    }
    let source = processor.spec().is_source(fed);
    if source {
        outside(processor, to);
    }
    service(processor, to);
    content(processor, source, to);
    routing(processor, source, to);
    attributes(processor, source, to);
}

fn scheduling(processor: &mut Processor, to: &mut Visitor) {
    let kind = processor.spec();
    let spec = |name| Spec::new(Section::Scheduling, name);
    let it = &mut processor.schedule;
    to.field(spec(Name::SchedulingStrategy), &mut it.strategy);
    match it.strategy {
        Strategy::Timer => to.field(spec(Name::RunSchedule), &mut it.period),
        Strategy::Cron => {
            it.cron = it.cron_expression().into();
            to.field(
                spec(Name::Cron),
                &mut CronText(&mut it.cron, it.cron_dialect),
            );
            to.field(spec(Name::CronDialect), &mut it.cron_dialect);
        }
    }
    if !kind.serial {
        to.field(
            spec(Name::ConcurrentTasks).range(1.0, 1_000.0),
            &mut it.concurrent_tasks,
        );
    }
    if kind.batching {
        to.field(
            spec(Name::RunDuration).range(0.0, 2.0),
            &mut it.run_duration,
        );
    }
    to.field(spec(Name::Execution), &mut it.execution);
    to.field(spec(Name::PenaltyDuration), &mut it.penalty_duration);
    to.field(spec(Name::YieldDuration), &mut it.yield_duration);
}

fn relationships(it: &mut Processor, to: &mut Visitor) {
    let spec = |name| Spec::new(Section::Relationships, name);
    for name in &it.relationships {
        to.item(
            spec(Name::Terminate),
            name,
            &mut Member(&mut it.auto_terminated, name),
        );
        to.item(
            spec(Name::Retry),
            name,
            &mut Member(&mut it.retry.relationships, name),
        );
    }
    if !it.retry.relationships.is_empty() {
        to.field(spec(Name::RetryCount), &mut it.retry.attempts);
        to.field(spec(Name::BackoffMechanism), &mut it.retry.backoff);
        to.field(spec(Name::MaxBackoffPeriod), &mut it.retry.max_backoff);
    }
}

fn outside(processor: &mut Processor, to: &mut Visitor) {
    let spec = |name| workload(name).of(Figure::Arrivals);
    let buffer_is_property = processor.text(Role::Buffer).is_some();
    if processor.spec().can_join_messages() {
        to.field(
            workload(Name::JoinsMessages),
            &mut processor.workload.joins_messages,
        );
    }
    let arrivals = &mut processor.workload.arrivals;
    let mut present = arrivals.is_some();
    to.field(spec(Name::Arrivals).effect(Structure), &mut present);
    if present != arrivals.is_some() {
        *arrivals = present.then(Arrivals::default);
    }
    let Some(it) = arrivals else {
        return;
    };

    to.field(spec(Name::ArrivalPattern), &mut it.pattern);
    if it.pattern == Pattern::Table {
        to.field(spec(Name::RateTable), &mut it.table);
    } else {
        to.field(spec(Name::ArrivalRate).range(0.0, 1e9), &mut it.rate);
    }
    if matches!(it.pattern, Pattern::Ramp | Pattern::Bursts | Pattern::Wave) {
        to.field(spec(Name::PeakRate).range(0.0, 1e9), &mut it.peak_rate);
        to.field(spec(Name::PatternPeriod).range(1.0, 1e9), &mut it.period);
    }
    if it.pattern == Pattern::Bursts {
        to.field(spec(Name::BurstLength), &mut it.length);
    }
    if matches!(it.pattern, Pattern::Bursts | Pattern::Wave) {
        to.field(spec(Name::PatternOffset).range(0.0, 1e9), &mut it.offset);
    }
    to.field(spec(Name::RandomArrivals), &mut it.random);
    if !buffer_is_property {
        to.field(workload(Name::Buffer).range(1.0, 1e9), &mut it.buffer);
    }
    to.field(
        workload(Name::OutsideBacklog)
            .effect(Structure)
            .range(0.0, 1e12),
        &mut it.backlog,
    );
}

fn service(processor: &mut Processor, to: &mut Visitor) {
    let spec = |name| workload(name).of(Figure::ServiceTime);
    let own_batch =
        processor.spec().behaviour == Behaviour::Step && processor.text(Role::Batch).is_none();
    let it = &mut processor.workload;
    to.field(spec(Name::ServiceTime), &mut it.service_time);
    to.field(spec(Name::RecordTime), &mut it.record_time);
    to.field(spec(Name::MegabyteTime), &mut it.megabyte_time);
    to.field(spec(Name::ServiceSpread), &mut it.service_spread);
    to.field(spec(Name::TaskTime), &mut it.task_time);
    to.field(workload(Name::CpuBound), &mut it.cpu_bound);
    if own_batch {
        to.field(workload(Name::Batch).range(1.0, 1e9), &mut it.batch);
    }
}

fn content(processor: &mut Processor, source: bool, to: &mut Visitor) {
    let kind = processor.spec();
    let size = |name| workload(name).of(Figure::Size);
    let own_size = processor.text(Role::FileSize).is_none();
    let own_records = processor.text(Role::Records).is_none();
    let it = &mut processor.workload;
    if source || kind.fetches {
        if own_size {
            to.field(size(Name::Size).range(0.0, 1e15), &mut it.size);
        }
        to.field(size(Name::SizeSpread), &mut it.size_spread);
        if own_records {
            to.field(workload(Name::Records).range(0.0, 1e9), &mut it.records);
        }
    } else if kind.writes || !kind.is_known() || it.size_factor != 1.0 {
        to.field(size(Name::SizeFactor).range(0.0, 1e6), &mut it.size_factor);
    }
    if source {
        to.field(
            workload(Name::UrgentShare).range(0.0, 1.0),
            &mut Fraction(&mut it.urgent_share),
        );
        to.field(
            workload(Name::FirstRun).effect(Structure),
            &mut it.first_run,
        );
    }
    if kind.behaviour == Behaviour::Split {
        to.field(
            workload(Name::Parts).of(Figure::Parts).range(0.0, 1e9),
            &mut it.parts,
        );
    }
}

fn routing(processor: &mut Processor, source: bool, to: &mut Visitor) {
    let kind = processor.spec();
    let weighted = kind.behaviour == Behaviour::DistributeLoad;
    let (shares, rolls_back) = (processor.shares(), processor.rolls_back());
    let it = &mut processor.workload;
    if (kind.routes() || weighted) && shares.len() > 1 {
        match weighted {
            true => shares::weights(it, &shares, to),
            false => shares::shares(it, &shares, to),
        }
    }
    if !source && (kind.routes() || kind.behaviour == Behaviour::DebugFlow) {
        to.field(
            workload(Name::FailureRate).range(0.0, 1.0),
            &mut Fraction(&mut it.failure_rate),
        );
        to.field(workload(Name::FailuresRepeat), &mut it.failures_repeat);
        if !rolls_back {
            to.field(workload(Name::OnFailure), &mut it.on_failure);
        }
    }
}

fn attributes(processor: &mut Processor, source: bool, to: &mut Visitor) {
    let (behaviour, sets) = (processor.spec().behaviour, processor.sets_attributes());
    let can_jam =
        processor.spec().routes() || matches!(behaviour, Behaviour::Wait | Behaviour::EnforceOrder);
    let it = &mut processor.workload;
    if source || sets {
        to.field(workload(Name::Groups).range(0.0, 10_000.0), &mut it.groups);
    }
    let attributes = &mut it.attributes;
    if sets {
        to.field(
            workload(Name::FragmentCount).range(0.0, 1e9),
            &mut attributes.fragment_count,
        );
        if attributes.fragment_count > 0 {
            to.field(
                workload(Name::FragmentIdentifier),
                &mut attributes.fragment_identifier,
            );
        }
    }
    if !source && can_jam {
        to.field(
            workload(Name::FirstIsBad).effect(Structure),
            &mut it.first_is_bad,
        );
    }
    if matches!(behaviour, Behaviour::Wait | Behaviour::Notify) {
        to.field(workload(Name::Signal).effect(Structure), &mut it.signal);
        to.field(
            workload(Name::SignalIdentifier).effect(Structure),
            &mut attributes.signal_identifier,
        );
    }
    if behaviour == Behaviour::EnforceOrder {
        to.field(
            workload(Name::Numbered).effect(Structure),
            &mut attributes.numbered,
        );
        if attributes.numbered {
            to.field(
                workload(Name::GapShare).range(0.0, 1.0),
                &mut attributes.gap_share,
            );
        }
    }
}
