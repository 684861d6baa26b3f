//! Reading a recursive status reply. Any figure may be missing.

use headroom_sim::{Amount, RunStatus};
use headroom_workload::reply::{ComponentEntry, ConnectionEntry, GroupEntry, Reply, Tally};

use crate::{ReadError, import::simple_name, read::Node};

pub(super) fn reply(status: &Node) -> Result<Reply, ReadError> {
    let mut reply = Reply {
        nodes: status.all("nodeSnapshots").count(),
        second_of_day: status.text("statsLastRefreshed").and_then(second_of_day),
        ..Reply::default()
    };
    add_group(
        &mut reply,
        status
            .get("aggregateSnapshot")
            .ok_or(ReadError::NotAStatus)?,
        None,
    );
    Ok(reply)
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
                tally: tally(it),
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
            }
        }),
    );
    for child in entries("processGroupStatusSnapshots", "processGroupStatusSnapshot") {
        add_group(reply, child, Some(group));
    }
}

/// NiFi's counts are Java integers, which turn negative when they overflow.
fn whole(node: &Node, key: &str) -> Option<u64> {
    node.number(key)
        .filter(|number| *number >= 0.0)
        .map(|number| number.min(1e17) as u64)
}

fn amount(node: &Node, suffix: &str) -> Option<Amount> {
    Some(Amount {
        count: whole(node, &format!("flowFiles{suffix}"))?.min(1_000_000_000_000),
        bytes: whole(node, &format!("bytes{suffix}")).unwrap_or(0),
    })
}

fn tally(node: &Node) -> Option<Tally> {
    Some(Tally {
        input: amount(node, "In")?,
        output: amount(node, "Out")?,
        tasks: whole(node, "taskCount")?,
        nanos: whole(node, "tasksDurationNanos")?,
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
fn second_of_day(time: &str) -> Option<i64> {
    let mut parts = time
        .get(..8)?
        .split(':')
        .map(|part| part.parse::<u8>().ok().map(i64::from));
    Some((parts.next()?? * 3_600 + parts.next()?? * 60 + parts.next()??) % 86_400)
}
