//! What the file alone shows. Alike findings are told once, to keep the noise low.

use headroom_flow::{
    Bytes, Connection, Document, Figure, Id, Kind, Origin, Processor, RunState,
    types::{Behaviour, Role},
};

use crate::{Cause, Finding, Severity, graph::Graph};

/// Thresholds that add up to this are worth a word even if the disk's size is unknown.
const LARGE_DISK: u64 = 100 * Bytes::GB.0;

pub(crate) fn risks(document: &Document, graph: &Graph) -> Vec<Finding> {
    let file = File { document, graph };
    let mut found = file.loops();
    for (at, component) in document.components.iter().enumerate() {
        if let Some(processor) = &component.processor {
            found.extend(file.starving_merge(at, processor));
            found.extend(file.huge_bin(at, processor));
            found.extend(file.overshoot(at, processor));
        }
    }
    let mut together = |cause, severity, subjects: Vec<Id>| {
        found.extend((!subjects.is_empty()).then(|| Finding::new(cause, severity, subjects)));
    };
    let floods = |at| graph.floods(document, at) && graph.exits(at).next().is_some();
    together(Cause::Flood, Severity::Warning, file.components(&floods));
    together(
        Cause::IdleDeadEnds,
        Severity::Warning,
        file.components(&|at| file.is_dead_end(at)),
    );
    together(
        Cause::SplitMayOvershoot,
        Severity::Info,
        file.components(&|at| file.splits_finely(at)),
    );
    let unlimited = document.connections.iter().filter(|it| is_unlimited(it));
    together(
        Cause::UnlimitedQueues,
        Severity::Warning,
        unlimited.map(|it| it.id.clone()).collect(),
    );
    found.extend(file.disk());
    found.extend(file.nothing_runs());
    found
}

pub(crate) fn is_unlimited(connection: &Connection) -> bool {
    connection.object_threshold == 0 && connection.size_threshold.0 == 0
}

pub(crate) fn expires(connection: &Connection) -> bool {
    connection.expiration.nanos() > 0
}

pub(crate) fn has_bin_age(processor: &Processor) -> bool {
    processor.period(Role::MaxBinAge).is_some()
}

/// The FlowFiles of a bin, if they are more than NiFi would keep of a queue in its heap.
pub(crate) fn huge_bin(document: &Document, merge: &Processor) -> Option<u64> {
    let counts = merge.spec().behaviour == Behaviour::Merge && !merge.defragments();
    (merge.count(Role::MinEntries)).filter(|&it| counts && it > document.settings.swap_threshold)
}

struct File<'a> {
    document: &'a Document,
    graph: &'a Graph,
}

impl File<'_> {
    fn id(&self, component: usize) -> Id {
        self.document.components[component].id.clone()
    }

    fn queue(&self, connection: usize) -> &Connection {
        &self.document.connections[connection]
    }

    fn processor(&self, component: usize) -> Option<&Processor> {
        self.document.components[component].processor.as_ref()
    }

    fn components(&self, chosen: &dyn Fn(usize) -> bool) -> Vec<Id> {
        let all = 0..self.document.components.len();
        all.filter(|&at| chosen(at)).map(|at| self.id(at)).collect()
    }

    fn loops(&self) -> Vec<Finding> {
        let ends = &self.graph.index.ends;
        let can_hold = |at: usize| {
            let source = ends[at].0;
            let has_way_round = (self.processor(source)).is_some_and(Processor::skips_full_outputs)
                && self.graph.exits(source).nth(1).is_some();
            !(is_unlimited(self.queue(at)) || expires(self.queue(at)) || has_way_round)
        };
        let finding = |way: Vec<usize>| Finding {
            queues: way.iter().map(|&it| self.queue(it).id.clone()).collect(),
            ..Finding::new(
                Cause::LoopCanLock,
                Severity::Warning,
                self.graph.members(self.document, &way),
            )
        };
        self.graph
            .loops(&can_hold)
            .into_iter()
            .map(finding)
            .collect()
    }

    /// FlowFiles in a bin still count in their queue, so a bin cannot outgrow the thresholds.
    fn starving_merge(&self, at: usize, merge: &Processor) -> Option<Finding> {
        let least = merge.count(Role::MinEntries)?;
        if has_bin_age(merge) || merge.text(Role::MergeStrategy) == Some("Defragment") {
            return None;
        }
        let feeds = self.graph.feeds(at);
        feeds.clone().next()?;
        let sum = |each: &dyn Fn(usize) -> Option<u64>| {
            feeds
                .clone()
                .try_fold(0, |sum: u64, it| Some(sum.saturating_add(each(it)?)))
        };
        let count = sum(&|it| Some(self.queue(it).object_threshold).filter(|&it| it > 0));
        let bytes = sum(&|it| Some(self.queue(it).size_threshold.0).filter(|&it| it > 0));
        let overshoot = sum(&|it| {
            let source = &self.document.components[self.graph.index.ends[it].0];
            Some(self.graph.largest_commit(source)?.saturating_sub(1))
        });
        let least_bytes = merge.size(Role::MinSize)?.0;
        let by_records = merge.spec().behaviour == Behaviour::MergeRecords;
        let bins = merge.text(Role::Grouping).and(merge.count(Role::MaxBins));
        let unfinished = bins.unwrap_or(0).saturating_mul(least - 1);

        let (cause, has, needs) = match (count, bytes) {
            (Some(count), _) if least > count && by_records => {
                (Cause::MergeNeedsRecords, count, least)
            }
            (Some(count), _) if least > count => (Cause::MergeNeedsCount, count, least),
            (_, Some(bytes)) if least_bytes > bytes => (Cause::MergeNeedsSize, bytes, least_bytes),
            (Some(count), _) if unfinished >= count && !by_records => {
                (Cause::MergeManyBins, count, unfinished)
            }
            _ => return None,
        };
        let certain = cause == Cause::MergeNeedsCount
            && overshoot.is_some_and(|extra| needs > has.saturating_add(extra));
        let severity = if certain {
            Severity::Error
        } else {
            Severity::Warning
        };
        Some(Finding {
            queues: feeds.map(|it| self.queue(it).id.clone()).collect(),
            has: has as f64,
            needs: needs as f64,
            ..Finding::new(cause, severity, vec![self.id(at)])
        })
    }

    fn huge_bin(&self, at: usize, merge: &Processor) -> Option<Finding> {
        let entries = huge_bin(self.document, merge)? as f64;
        Some(Finding {
            has: entries,
            needs: entries * self.document.cluster.heap_per_flowfile.0 as f64,
            ..Finding::new(Cause::HugeBin, Severity::Warning, vec![self.id(at)])
        })
    }

    fn overshoot(&self, at: usize, split: &Processor) -> Option<Finding> {
        // Where records and a property decide the parts, only a run can count them.
        let said = split.workload.origin(Figure::Parts) != Origin::Assumed;
        let parts = split.workload.parts;
        let counts = said || parts != headroom_flow::Workload::default().parts;
        overshoot(self.document, self.graph, at, counts.then_some(parts)?)
    }

    /// A first split into single records, whose number nobody has given.
    fn splits_finely(&self, at: usize) -> bool {
        let is_split = |it: &&Processor| it.spec().behaviour == Behaviour::Split;
        let after_split = |it: usize| {
            self.processor(self.graph.index.ends[it].0)
                .filter(is_split)
                .is_some()
        };
        self.processor(at).filter(is_split).is_some_and(|split| {
            self.graph
                .assumed(self.document, at)
                .contains(&Figure::Parts)
                && split.type_name.starts_with("Split")
                && split
                    .count(Role::RecordsPerPart)
                    .is_none_or(|size| size < 100)
                && self.graph.index.is_fed(at)
                && !self.graph.feeds(at).all(after_split)
        })
    }

    /// A queue that expires into a dead end is the usual way to keep a sample of FlowFiles.
    fn is_dead_end(&self, at: usize) -> bool {
        self.processor(at).is_none()
            && self.graph.index.outputs[at].is_empty()
            && self.graph.feeds(at).any(|it| !expires(self.queue(it)))
    }

    fn disk(&self) -> Option<Finding> {
        let queues = self.document.connections.iter();
        let sum = queues.fold(0, |sum: u64, it| sum.saturating_add(it.size_threshold.0));
        let (cause, severity, disk) = match self.document.cluster.content_disk {
            Some(disk) if sum > disk.0 => (Cause::DiskOvercommitted, Severity::Warning, disk.0),
            None if sum >= LARGE_DISK => (Cause::DiskUnknown, Severity::Info, 0),
            _ => return None,
        };
        Some(Finding {
            has: disk as f64,
            needs: sum as f64,
            ..Finding::new(cause, severity, vec![self.document.root().id.clone()])
        })
    }

    fn nothing_runs(&self) -> Option<Finding> {
        let stopped = self.document.stopped_sources(&self.graph.index)?;
        let mut processors = self
            .document
            .components
            .iter()
            .filter(|it| it.kind == Kind::Processor);
        let (cause, subjects) = match processors.any(|it| it.state == RunState::Running) {
            true => (Cause::SourcesStopped, stopped),
            false => (Cause::NothingRuns, vec![self.document.root().id.clone()]),
        };
        Some(Finding::new(cause, Severity::Info, subjects))
    }
}

/// A split commits all the `parts` of a FlowFile at once, whatever the threshold after it.
pub(crate) fn overshoot(
    document: &Document,
    graph: &Graph,
    at: usize,
    parts: f64,
) -> Option<Finding> {
    let component = &document.components[at];
    let split = component.processor.as_ref()?;
    if split.spec().behaviour != Behaviour::Split {
        return None;
    }
    let queue = (graph.exits(at).map(|it| &document.connections[it]))
        .filter(|it| it.object_threshold > 0 && split.outcomes().any(|name| it.carries(name)))
        .min_by_key(|it| it.object_threshold)?;
    (parts > queue.object_threshold as f64).then(|| Finding {
        queues: vec![queue.id.clone()],
        has: queue.object_threshold as f64,
        needs: parts,
        ..Finding::new(
            Cause::SplitOvershoots,
            Severity::Warning,
            vec![component.id.clone()],
        )
    })
}
