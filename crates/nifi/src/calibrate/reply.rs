//! Reading a recursive status reply. Any figure may be missing.

use headroom_sim::{Amount, RunStatus};

use crate::{ReadError, import::simple_name, read::Node};

/// What NiFi said about a flow at one moment.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The first is the group that was asked about.
    pub(super) groups: Vec<GroupEntry>,
    pub(super) components: Vec<ComponentEntry>,
    pub(super) connections: Vec<ConnectionEntry>,
    /// 0 unless the reply is nodewise.
    pub(super) nodes: usize,
    /// On NiFi's own clock.
    pub(super) second_of_day: Option<i64>,
}

#[derive(Clone, Debug)]
pub(super) struct GroupEntry {
    pub id: String,
    pub name: String,
    pub parent: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct ComponentEntry {
    pub id: String,
    pub name: String,
    pub group: usize,
    pub kind: headroom_flow::Kind,
    pub type_name: String,
    pub status: Option<RunStatus>,
    pub threads: u64,
    pub tally: Option<Tally>,
}

/// A processor's last five minutes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub input: Amount,
    pub output: Amount,
    pub tasks: u64,
    pub nanos: u64,
}

#[derive(Clone, Debug)]
pub(super) struct ConnectionEntry {
    pub id: String,
    pub name: String,
    pub group: usize,
    pub source: String,
    pub destination: String,
    pub input: Option<Amount>,
    pub output: Option<Amount>,
    pub queued: Option<Amount>,
    /// Of the nearer threshold, on the fullest node.
    pub percent: f64,
    pub penalized: bool,
}

impl Reply {
    pub(crate) fn new(status: &Node) -> Result<Self, ReadError> {
        let mut reply = Self {
            nodes: status.all("nodeSnapshots").count(),
            second_of_day: status.text("statsLastRefreshed").and_then(second_of_day),
            ..Self::default()
        };
        reply.group(
            status
                .get("aggregateSnapshot")
                .ok_or(ReadError::NotAStatus)?,
            None,
        );
        Ok(reply)
    }

    fn group(&mut self, node: &Node, parent: Option<usize>) {
        use headroom_flow::Kind;
        let group = self.groups.len();
        let text = |node: &Node, key| node.verbatim(key).to_owned();
        let entries = |list, key| node.all(list).filter_map(move |wrapper| wrapper.get(key));
        self.groups.push(GroupEntry {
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
            self.components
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
        self.connections.extend(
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
            self.group(child, Some(group));
        }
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
