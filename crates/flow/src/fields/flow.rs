//! The fields of connections, groups, labels and the flow as a whole.

use super::{
    Effect::{Layout, Structure},
    Name, Section, Spec, Visitor,
    value::Lines,
};
use crate::{
    Attribute, Cluster, Connection, Document, Group, Label, LoadBalance, Node, Settings, Stateless,
};

pub(super) const NAME: Spec = Spec::new(Section::Settings, Name::Name).effect(Layout);

pub(super) fn connection(it: &mut Connection, to: &mut Visitor) {
    let setting = |name| Spec::new(Section::Settings, name);
    let start = |name| Spec::new(Section::Workload, name).effect(Structure);
    to.field(NAME, &mut it.name);
    to.field(setting(Name::ObjectThreshold), &mut it.object_threshold);
    to.field(setting(Name::SizeThreshold), &mut it.size_threshold);
    to.field(setting(Name::Expiration), &mut it.expiration);
    to.field(setting(Name::Prioritizers), &mut it.prioritizers);
    to.field(setting(Name::LoadBalance), &mut it.load_balance);
    if it.load_balance == LoadBalance::PartitionByAttribute {
        let mut attribute = it.partitions_by();
        to.field(setting(Name::PartitioningAttribute), &mut attribute);
        it.partitioning_attribute = Some(attribute).filter(|&it| it != Attribute::Group);
    }
    to.field(
        start(Name::BacklogCount).range(0.0, 1e12),
        &mut it.backlog.count,
    );
    to.field(
        start(Name::BacklogSize).range(0.0, 1e17),
        &mut it.backlog.size,
    );
    if it.backlog.count > 0 {
        to.field(
            start(Name::BacklogRecords).range(0.0, 1e9),
            &mut it.backlog.records,
        );
    }
}

pub(super) fn label(it: &mut Label, to: &mut Visitor) {
    let setting = |name| Spec::new(Section::Settings, name).effect(Layout);
    to.field(setting(Name::Text), &mut Lines(&mut it.text));
    to.field(
        setting(Name::FontSize).range(1.0, 1_000.0),
        &mut it.font_size,
    );
}

pub(super) fn group(it: &mut Group, to: &mut Visitor) {
    let setting = |name| Spec::new(Section::Settings, name);
    to.field(NAME, &mut it.name);
    if it.remote {
        return;
    }
    // The root is stateless only where such a group was downloaded by itself.
    if it.parent.is_some() || it.stateless.is_some() {
        let mut stateless = it.stateless.is_some();
        to.field(setting(Name::Stateless).effect(Structure), &mut stateless);
        it.stateless = stateless.then(|| it.stateless.unwrap_or_default());
    }
    if let Some(Stateless {
        max_concurrent_tasks,
        timeout,
    }) = &mut it.stateless
    {
        to.field(
            setting(Name::MaxConcurrentTasks).range(1.0, 1_000.0),
            max_concurrent_tasks,
        );
        to.field(setting(Name::StatelessFlowTimeout), timeout);
    } else if it.parent.is_some() {
        to.field(setting(Name::Concurrency), &mut it.concurrency);
        to.field(setting(Name::OutboundPolicy), &mut it.outbound_policy);
    }
    // They seed new connections and nothing else.
    let default = |name| setting(name).effect(Layout);
    to.field(
        default(Name::DefaultObjectThreshold),
        &mut it.default_object_threshold,
    );
    to.field(
        default(Name::DefaultSizeThreshold),
        &mut it.default_size_threshold,
    );
    to.field(default(Name::DefaultExpiration), &mut it.default_expiration);
}

/// The settings, the cluster and the seed.
pub(super) type Whole = (Settings, Cluster, u32);

/// Visits a copy of what belongs to the flow as a whole.
pub(super) fn whole(document: &Document, to: &mut Visitor) -> Whole {
    let mut copy = (document.settings.clone(), document.cluster.clone());
    settings(&mut copy.0, to);
    cluster(&mut copy.1, document.most_nodes(), to);
    let mut seed = u64::from(document.seed);
    let spec = Spec::new(Section::Workload, Name::Seed).effect(Structure);
    to.field(spec.range(0.0, u32::MAX.into()), &mut seed);
    (copy.0, copy.1, seed as u32)
}

fn settings(it: &mut Settings, to: &mut Visitor) {
    let analytics = |name| Spec::new(Section::Analytics, name);
    let queues = |name| Spec::new(Section::Queues, name);
    let a_week = 604_800.0;
    to.field(analytics(Name::PredictEnabled), &mut it.predict_enabled);
    to.field(
        analytics(Name::PredictInterval).range(1.0, a_week),
        &mut it.predict_interval,
    );
    to.field(
        analytics(Name::QueryInterval).range(1.0, a_week),
        &mut it.query_interval,
    );
    to.field(analytics(Name::Model), &mut it.model);
    to.field(analytics(Name::ScoreName), &mut it.score_name);
    to.field(analytics(Name::ScoreThreshold), &mut it.score_threshold);
    to.field(analytics(Name::ExactNifi), &mut it.exact_nifi);
    if let Some(alert) = &mut it.alert {
        let percent = analytics(Name::AlertPercent).range(1.0, 100.0);
        to.field(percent, &mut alert.percent);
        to.field(analytics(Name::AlertHorizon), &mut alert.horizon);
        to.field(analytics(Name::AlertPending), &mut alert.pending);
    }
    to.field(
        analytics(Name::SnapshotFrequency).range(1.0, a_week),
        &mut it.snapshot_frequency,
    );
    to.field(
        analytics(Name::SnapshotBufferSize).range(1.0, 1e6),
        &mut it.snapshot_buffer_size,
    );
    to.field(
        queues(Name::BackPressureCount).effect(Layout),
        &mut it.default_object_threshold,
    );
    to.field(
        queues(Name::BackPressureSize).effect(Layout),
        &mut it.default_size_threshold,
    );
    to.field(
        queues(Name::SwapThreshold).range(1.0, 1e9),
        &mut it.swap_threshold,
    );
    to.field(queues(Name::BoredYield), &mut it.bored_yield);
    to.field(
        queues(Name::AdministrativeYield),
        &mut it.administrative_yield,
    );
}

fn cluster(cluster: &mut Cluster, most_nodes: usize, to: &mut Visitor) {
    let spec = |name| Spec::new(Section::Cluster, name);
    let mut count = cluster.nodes.len() as u64;
    to.field(
        spec(Name::Nodes)
            .effect(Structure)
            .range(1.0, most_nodes as f64),
        &mut count,
    );
    cluster.resize(count as usize);

    let node = |to: &mut Visitor, item: &str, it: &mut Node| {
        to.item(
            spec(Name::Threads).range(1.0, 10_000.0),
            item,
            &mut it.threads,
        );
        to.item(spec(Name::Cores).range(1.0, 10_000.0), item, &mut it.cores);
        to.item(spec(Name::Speed).range(0.001, 1_000.0), item, &mut it.speed);
        to.item(spec(Name::Heap).range(1.0, f64::MAX), item, &mut it.heap);
    };
    // Without a node's number, a field shows the first node and sets them all.
    let before = cluster.nodes[0].clone();
    let mut all = before.clone();
    node(to, "", &mut all);
    to.field(
        spec(Name::ContentDisk).range(1.0, f64::MAX),
        &mut cluster.content_disk,
    );
    to.field(
        spec(Name::HeapPerFlowFile).range(1.0, 1e9),
        &mut cluster.heap_per_flowfile,
    );
    for (it, number) in cluster.nodes.iter_mut().zip(1..) {
        if all.threads != before.threads {
            it.threads = all.threads;
        }
        if all.cores != before.cores {
            it.cores = all.cores;
        }
        if all.speed != before.speed {
            it.speed = all.speed;
        }
        if all.heap != before.heap {
            it.heap = all.heap;
        }
        if count > 1 {
            node(to, &u32::to_string(&number), it);
        }
    }
}
