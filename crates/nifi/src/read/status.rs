//! Reading a recursive status reply. Any figure may be missing.

use std::collections::BTreeMap;

use headroom_sim::{Amount, RunStatus};
use headroom_workload::reply::{
    ComponentEntry, ConnectionEntry, GroupEntry, Performance, Reply, Tally,
};

use crate::{
    ReadError,
    import::simple_name,
    read::{Node, tree::EMPTY_LIST},
};

/// More than any NiFi holds, and small enough to add up.
pub(super) const MOST_FLOWFILES: u64 = 1_000_000_000_000;

pub(super) fn reply(status: &Node) -> Result<Reply, ReadError> {
    let total = status.get("aggregateSnapshot");
    let mut reply = snapshot(total.ok_or(ReadError::NotAStatus)?);
    reply.second_of_day = status.text("statsLastRefreshed").and_then(second_of_day);

    // NiFi lists the nodes in any order.
    let mut nodes: Vec<&Node> = status.all("nodeSnapshots").collect();
    nodes.sort_by_cached_key(|node| node_name(node));
    reply.nodes = nodes.len();
    reply.node_names = nodes.iter().map(|node| node_name(node)).collect();
    let shares = nodes.iter().filter_map(|node| node.get("statusSnapshot"));
    let (components, connections): (Vec<_>, Vec<_>) = shares
        .map(snapshot)
        .map(|share| (share.components, share.connections))
        .unzip();
    let mut components = by_id(components, reply.nodes, |it| &it.id);
    for entry in &mut reply.components {
        entry.nodes = components.remove(&entry.id).unwrap_or_default();
    }
    let mut connections = by_id(connections, reply.nodes, |it| &it.id);
    for entry in &mut reply.connections {
        entry.nodes = connections.remove(&entry.id).unwrap_or_default();
    }
    Ok(reply)
}

pub(super) fn node_name(node: &Node) -> String {
    format!("{}:{}", node.verbatim("address"), node.verbatim("apiPort"))
}

/// The entries that each of the nodes lists.
fn by_id<T>(lists: Vec<Vec<T>>, nodes: usize, id: fn(&T) -> &String) -> BTreeMap<String, Vec<T>> {
    let mut entries = BTreeMap::<_, Vec<T>>::new();
    for entry in lists.into_iter().flatten() {
        entries.entry(id(&entry).clone()).or_default().push(entry);
    }
    entries.retain(|_, each| each.len() == nodes);
    entries
}

fn snapshot(group: &Node) -> Reply {
    let mut reply = Reply::default();
    add_group(&mut reply, group, None);
    reply
}

fn add_group(reply: &mut Reply, node: &Node, parent: Option<usize>) {
    use headroom_flow::Kind;
    let group = reply.groups.len();
    let text = |node: &Node, key| node.verbatim(key).to_owned();
    let entries = |list, key| node.all(list).filter_map(move |wrapper| wrapper.get(key));
    reply.groups.push(GroupEntry {
        id: text(node, "id"),
        name: text(node, "name"),
        parent,
        listed: (node.children.iter())
            .any(|it| it.name == EMPTY_LIST || it.name.ends_with("StatusSnapshots")),
        stateless_threads: whole(node, "statelessActiveThreadCount").unwrap_or(0),
    });

    let lists = [
        (
            Kind::Processor,
            "processorStatusSnapshots",
            "processorStatusSnapshot",
        ),
        (
            Kind::InputPort,
            "inputPortStatusSnapshots",
            "portStatusSnapshot",
        ),
        (
            Kind::OutputPort,
            "outputPortStatusSnapshots",
            "portStatusSnapshot",
        ),
    ];
    for (kind, list, key) in lists {
        reply
            .components
            .extend(entries(list, key).map(|it| ComponentEntry {
                id: text(it, "id"),
                name: text(it, "name"),
                group,
                kind,
                type_name: simple_name(it.verbatim("type")).into(),
                status: it.text("runStatus").and_then(run_status),
                threads: whole(it, "activeThreadCount").unwrap_or(0),
                terminated_threads: whole(it, "terminatedThreadCount").unwrap_or(0),
                tally: tally(it),
                performance: performance(it),
                nodes: Vec::new(),
            }));
    }
    reply.connections.extend(
        entries("connectionStatusSnapshots", "connectionStatusSnapshot").map(|it| {
            ConnectionEntry {
                id: text(it, "id"),
                name: text(it, "name"),
                group,
                source: text(it, "sourceName"),
                destination: text(it, "destinationName"),
                input: amount(it, "In"),
                output: amount(it, "Out"),
                queued: amount(it, "Queued"),
                percent: whole(it, "percentUseCount")
                    .max(whole(it, "percentUseBytes"))
                    .unwrap_or(0) as f64,
                penalized: it.text("flowFileAvailability") == Some("HEAD_OF_QUEUE_PENALIZED"),
                nodes: Vec::new(),
            }
        }),
    );
    for child in entries("processGroupStatusSnapshots", "processGroupStatusSnapshot") {
        add_group(reply, child, Some(group));
    }
}

/// NiFi's counts are Java integers, which turn negative when they overflow.
pub(super) fn whole(node: &Node, key: &str) -> Option<u64> {
    node.number(key)
        .filter(|number| *number >= 0.0)
        .map(|number| number.min(1e17) as u64)
}

fn amount(node: &Node, suffix: &str) -> Option<Amount> {
    Some(Amount {
        count: whole(node, &format!("flowFiles{suffix}"))?.min(MOST_FLOWFILES),
        bytes: whole(node, &format!("bytes{suffix}")).unwrap_or(0),
    })
}

fn tally(node: &Node) -> Option<Tally> {
    Some(Tally {
        input: amount(node, "In")?,
        output: amount(node, "Out")?,
        tasks: whole(node, "taskCount")?,
        nanos: whole(node, "tasksDurationNanos")?,
        cpu_nanos: tracked(node).and_then(|it| whole(it, "cpuDuration")),
        bytes_read: whole(node, "bytesRead").unwrap_or(0),
        bytes_written: whole(node, "bytesWritten").unwrap_or(0),
    })
}

/// With tracking off, NiFi sends zeros.
fn tracked<'n, 'a>(node: &'n Node<'a>) -> Option<&'n Node<'a>> {
    node.get("processingPerformanceStatus")
        .filter(|it| whole(it, "cpuDuration") > Some(0))
}

fn performance(node: &Node) -> Option<Performance> {
    let tracked = tracked(node)?;
    let figure = |key| whole(tracked, key).unwrap_or(0);
    Some(Performance {
        content_read: figure("contentReadDuration"),
        content_write: figure("contentWriteDuration"),
        session_commit: figure("sessionCommitDuration"),
        // This one alone is in milliseconds.
        garbage_collection: figure("garbageCollectionDuration").saturating_mul(1_000_000),
    })
}

fn run_status(word: &str) -> Option<RunStatus> {
    match word.to_ascii_lowercase().as_str() {
        "running" => Some(RunStatus::Running),
        "stopped" => Some(RunStatus::Stopped),
        "disabled" => Some(RunStatus::Disabled),
        "invalid" => Some(RunStatus::Invalid),
        _ => None,
    }
}

/// From `08:16:06 UTC`.
pub(super) fn second_of_day(time: &str) -> Option<i64> {
    let mut parts = time
        .get(..8)?
        .split(':')
        .map(|part| part.parse::<u8>().ok().map(i64::from));
    Some((parts.next()?? * 3_600 + parts.next()?? * 60 + parts.next()??) % 86_400)
}
