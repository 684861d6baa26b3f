//! The replies that a capture adds to a definition and a status. Any figure may be missing.

use headroom_sim::Amount;
use headroom_workload::{
    capture::{
        Bulletin, Capture, ConnectionSnapshot, Diagnostics, History, Level, Machine,
        ProcessorSnapshot, Space,
    },
    reply::Tally,
};

use super::{
    Node,
    status::{MOST_FLOWFILES, node_name, second_of_day, whole},
};
use crate::analytics::instant;

/// Of a bulletin's text, in characters. The rest is mostly a chain of causes.
const LONGEST_MESSAGE: usize = 2_000;

#[derive(Debug)]
pub enum Detail {
    Processor(History<ProcessorSnapshot>),
    Connection(History<ConnectionSnapshot>),
    Diagnostics(Diagnostics),
    Threads(u32),
    Version(String),
    Bulletins(Vec<Bulletin>),
}

impl Detail {
    pub(super) fn of(tree: &Node) -> Option<Self> {
        if let Some(diagnostics) = tree.get("systemDiagnostics") {
            let node = |it: &Node| Some((node_name(it), machine(it.get("snapshot")?)));
            Some(Self::Diagnostics(Diagnostics {
                total: machine(diagnostics.get("aggregateSnapshot")?),
                nodes: diagnostics.all("nodeSnapshots").filter_map(node).collect(),
            }))
        } else if let Some(about) = tree.get("about") {
            Some(Self::Version(version(about.text("version")?)?))
        } else if let Some(board) = tree.get("bulletinBoard") {
            let mut all: Vec<&Node> = board.all("bulletins").collect();
            all.sort_by_key(|it| whole(it, "id"));
            Some(Self::Bulletins(
                all.into_iter().filter_map(bulletin).collect(),
            ))
        } else if let Some(configuration) = tree.get("component") {
            let threads = whole(configuration, "maxTimerDrivenThreadCount")?;
            Some(Self::Threads(threads.try_into().ok()?))
        } else {
            status_history(tree.get("statusHistory").unwrap_or(tree))
        }
    }

    pub(super) fn add_to(self, capture: &mut Capture) {
        match self {
            Self::Processor(history) => capture.processors.push(history),
            Self::Connection(history) => capture.connections.push(history),
            Self::Diagnostics(diagnostics) => capture.diagnostics = Some(diagnostics),
            Self::Threads(threads) => capture.threads = Some(threads),
            Self::Version(version) => capture.version = Some(version),
            Self::Bulletins(bulletins) => capture.bulletins.extend(bulletins),
        }
    }
}

fn version(text: &str) -> Option<String> {
    let plain = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
    (text.len() <= 40 && text.chars().all(plain)).then(|| text.into())
}

fn machine(node: &Node) -> Machine {
    let space = |node: &Node, used, total| {
        Some(Space {
            used: whole(node, used)?,
            total: whole(node, total).filter(|&total| total > 0)?,
        })
    };
    let disk = |node: &Node| space(node, "usedSpaceBytes", "totalSpaceBytes");
    Machine {
        cores: whole(node, "availableProcessors")
            .and_then(|cores| cores.try_into().ok())
            .filter(|&cores| cores > 0),
        // Windows has none, and says -1.
        load_average: node
            .number("processorLoadAverage")
            .filter(|load| *load >= 0.0),
        heap: space(node, "usedHeapBytes", "maxHeapBytes"),
        flowfile_repository: node.get("flowFileRepositoryStorageUsage").and_then(disk),
        content_repositories: node
            .all("contentRepositoryStorageUsage")
            .filter_map(disk)
            .collect(),
        uptime_seconds: node.text("uptime").and_then(seconds),
    }
}

/// From `123:04:05.678`.
fn seconds(uptime: &str) -> Option<u64> {
    let mut parts = uptime
        .split([':', '.'])
        .map(|part| part.parse::<u32>().ok().map(u64::from));
    Some(parts.next()?? * 3_600 + parts.next()?? * 60 + parts.next()??)
}

/// One that the user may not read has no level and no text, and is left out.
fn bulletin(entry: &Node) -> Option<Bulletin> {
    let it = entry.get("bulletin")?;
    Some(Bulletin {
        source_id: it.verbatim("sourceId").into(),
        source_name: it.verbatim("sourceName").into(),
        level: match it.text("level")? {
            "ERROR" => Level::Error,
            "WARN" | "WARNING" => Level::Warning,
            _ => Level::Info,
        },
        second_of_day: it.text("timestamp").and_then(second_of_day),
        message: (it.verbatim("message").chars())
            .take(LONGEST_MESSAGE)
            .collect(),
    })
}

fn status_history(reply: &Node) -> Option<Detail> {
    let details = reply.get("componentDetails")?;
    if details.get("Source Name").is_some() {
        history(reply, |it| {
            Some(ConnectionSnapshot {
                queued: amount(it, "queued")?,
                input: amount(it, "input")?,
                output: amount(it, "output")?,
            })
        })
        .map(Detail::Connection)
    } else {
        details.get("Type")?;
        history(reply, processor_snapshot).map(Detail::Processor)
    }
}

fn history<S>(reply: &Node, snapshot: impl Fn(&Node) -> Option<S>) -> Option<History<S>> {
    let timed = |it: &Node| {
        let time = instant(it.text("timestamp")?)?;
        Some((time, snapshot(it.get("statusMetrics")?)?))
    };
    let mut snapshots: Vec<_> = reply.all("aggregateSnapshots").filter_map(timed).collect();
    snapshots.sort_by_key(|(time, _)| *time);
    snapshots.dedup_by_key(|(time, _)| *time);
    Some(History {
        id: reply.get("componentDetails")?.text("Id")?.into(),
        snapshots,
        nodes: reply.all("nodeSnapshots").count(),
    })
}

fn processor_snapshot(metrics: &Node) -> Option<ProcessorSnapshot> {
    let nanos = |key| whole(metrics, key).map(|millis| millis.saturating_mul(1_000_000));
    Some(ProcessorSnapshot {
        tally: Tally {
            input: amount(metrics, "input")?,
            output: amount(metrics, "output")?,
            tasks: whole(metrics, "taskCount")?,
            nanos: whole(metrics, "taskNanos").or_else(|| nanos("taskMillis"))?,
            cpu_nanos: nanos("cpuTime").filter(|&nanos| nanos > 0),
            bytes_read: whole(metrics, "bytesRead").unwrap_or(0),
            bytes_written: whole(metrics, "bytesWritten").unwrap_or(0),
        },
        removed: whole(metrics, "flowFilesRemoved").unwrap_or(0),
    })
}

fn amount(metrics: &Node, prefix: &str) -> Option<Amount> {
    Some(Amount {
        count: whole(metrics, &format!("{prefix}Count"))?.min(MOST_FLOWFILES),
        bytes: whole(metrics, &format!("{prefix}Bytes")).unwrap_or(0),
    })
}
