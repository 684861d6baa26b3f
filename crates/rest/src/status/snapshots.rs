//! The snapshots of connections, processors and ports.

use std::time::Duration;

use headroom_flow::{Component, Kind, LoadBalance};
use headroom_sim::{Availability, ComponentStatus, RunStatus, Work};
use headroom_text::Lang;

use super::{Object, StatusReply};

impl StatusReply<'_> {
    /// One `connectionStatusSnapshot`, as JSON.
    pub fn connection(&self, at: usize, node: Option<usize>) -> String {
        let (connection, status) = (
            &self.document.connections[at],
            self.simulation.connection(at, node),
        );
        let (source, destination) = self.index.ends[at];
        let mut snapshot = Object::default();
        snapshot
            .text("id", connection.id.as_str())
            .text("groupId", connection.group.as_str())
            .text("name", &connection.title())
            .text(
                "sourceName",
                self.document.components[source].display_name(),
            )
            .text(
                "destinationName",
                self.document.components[destination].display_name(),
            );
        if let Some(it) = (self.predictions)(at, node) {
            let predictions = Object::default()
                .raw(
                    "predictedMillisUntilCountBackpressure",
                    &it.predicted_millis_until_count_backpressure,
                )
                .raw(
                    "predictedMillisUntilBytesBackpressure",
                    &it.predicted_millis_until_bytes_backpressure,
                )
                .raw(
                    "predictionIntervalSeconds",
                    &(it.prediction_interval_millis / 1_000),
                )
                .raw(
                    "predictedCountAtNextInterval",
                    &it.predicted_count_at_next_interval,
                )
                .raw(
                    "predictedBytesAtNextInterval",
                    &it.predicted_bytes_at_next_interval,
                )
                .raw("predictedPercentCount", &it.predicted_percent_count)
                .raw("predictedPercentBytes", &it.predicted_percent_bytes)
                .end();
            snapshot.raw("predictions", &predictions);
        }
        snapshot
            .amount("In", "input", status.recent.input)
            .amount("Out", "output", status.recent.output)
            .queued(status.queued);
        for (key, percent) in [
            ("percentUseCount", status.percent_count),
            ("percentUseBytes", status.percent_bytes),
        ] {
            if let Some(percent) = percent {
                snapshot.raw(key, &percent);
            }
        }
        let availability = match status.availability {
            Availability::ActiveQueueEmpty => "ACTIVE_QUEUE_EMPTY",
            Availability::HeadOfQueuePenalized => "HEAD_OF_QUEUE_PENALIZED",
            Availability::FlowFileAvailable => "FLOWFILE_AVAILABLE",
        };
        let balancing = match (connection.load_balance, status.balancing) {
            (LoadBalance::None, _) => "LOAD_BALANCE_NOT_CONFIGURED",
            (_, 0) => "LOAD_BALANCE_INACTIVE",
            _ => "LOAD_BALANCE_ACTIVE",
        };
        snapshot
            .text("flowFileAvailability", availability)
            .text("loadBalanceStatus", balancing)
            .end()
    }
}

pub(super) fn component(component: &Component, status: &ComponentStatus) -> String {
    let run_status = match status.run_status {
        RunStatus::Running => "Running",
        RunStatus::Stopped => "Stopped",
        RunStatus::Disabled => "Disabled",
        RunStatus::Invalid => "Invalid",
    };
    let work = &status.recent;
    let mut snapshot = Object::default();
    snapshot
        .text("id", component.id.as_str())
        .text("groupId", component.group.as_str())
        .text("name", &component.name)
        .text("runStatus", run_status)
        .amount("In", "input", work.input)
        .amount("Out", "output", work.output);
    let Some(processor) = component
        .processor
        .as_ref()
        .filter(|_| component.kind == Kind::Processor)
    else {
        return snapshot
            .raw("activeThreadCount", &status.active_threads)
            .end();
    };
    let tasks = Lang::En.tasks_time(work.tasks, Duration::from_nanos(work.task_nanos));
    let (count, time) = tasks.split_once(" / ").unwrap_or_default();
    content(&mut snapshot, work)
        .text("type", &processor.type_name)
        .text("executionNode", processor.schedule.execution.name())
        .raw("taskCount", &work.tasks)
        .raw("tasksDurationNanos", &work.task_nanos)
        .text("tasks", count)
        .text("tasksDuration", time);
    threads(
        &mut snapshot,
        component.id.as_str(),
        status.active_threads.into(),
        status.recent_cpu_nanos,
    )
    .end()
}

pub(super) fn content<'o>(snapshot: &'o mut Object, work: &Work) -> &'o mut Object {
    snapshot
        .raw("bytesRead", &work.bytes_read)
        .raw("bytesWritten", &work.bytes_written)
        .text("read", &Lang::En.size(work.bytes_read))
        .text("written", &Lang::En.size(work.bytes_written))
}

pub(super) fn threads<'o>(
    snapshot: &'o mut Object,
    id: &str,
    active: u64,
    cpu_nanos: u64,
) -> &'o mut Object {
    let mut performance = Object::default();
    performance
        .text("identifier", id)
        .raw("cpuDuration", &cpu_nanos);
    // The simulation does not divide a task's time among these.
    for key in [
        "contentReadDuration",
        "contentWriteDuration",
        "sessionCommitDuration",
        "garbageCollectionDuration",
    ] {
        performance.raw(key, &0);
    }
    snapshot
        .raw("activeThreadCount", &active)
        .raw("terminatedThreadCount", &0)
        .raw("processingPerformanceStatus", &performance.end())
}
