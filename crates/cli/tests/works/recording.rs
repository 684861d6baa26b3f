//! Runs a recorded flow through the changes that were made to it, and compares each capture.

use std::{
    collections::BTreeMap,
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use headroom_flow::{
    Action, Difference, Document, Entry, Id, Kind, RunState, Time, What, differences,
};
use headroom_sim::{History, Progress, SECOND, Simulation};
use serde_json::Value;

/// When, after a capture, the flow was stopped for a change. Its sources' timers then start afresh.
const STOP: Range<u64> = SECOND / 2..9 * SECOND / 2;

/// A folder of captures, each named for its minute, with a `story.json`.
pub struct Recording {
    /// The first capture's flow, with the changes of the later ones as its script.
    pub document: Document,
    captures: Vec<(Time, PathBuf)>,
    story: Value,
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn flow(capture: &Path) -> Document {
    headroom_nifi::read_flow(&fs::read(capture.join("flow.json")).unwrap())
        .unwrap()
        .document
}

/// The processors or the connections of a capture's status reply, at any depth, by name.
fn snapshots(capture: &Path, kind: &str) -> BTreeMap<String, Value> {
    let reply = json(&capture.join("status.json"));
    let mut found = BTreeMap::new();
    let mut groups = vec![&reply["processGroupStatus"]["aggregateSnapshot"]];
    while let Some(group) = groups.pop() {
        let list = |kind: &str| {
            let key = format!("{kind}StatusSnapshot");
            let entries = group[format!("{key}s")].as_array().unwrap();
            entries.iter().map(move |entry| &entry[&key])
        };
        found.extend(list(kind).map(|it| (it["name"].as_str().unwrap().into(), it.clone())));
        groups.extend(list("processGroup"));
    }
    found
}

impl Recording {
    /// `name` is such as `works/pool-bound`.
    pub fn open(name: &str) -> Self {
        let folder = format!("nifi/observed/{name}");
        let minute = |path: PathBuf| {
            let minutes: u64 = path
                .file_name()?
                .to_str()?
                .strip_suffix("min")?
                .parse()
                .ok()?;
            Some((Time::from_secs(60 * minutes), path))
        };
        let captures: Vec<_> = headroom_shared::entries(&folder)
            .into_iter()
            .filter_map(minute)
            .collect();
        let story = json(&headroom_shared::path(&folder).join("story.json"));
        let mut document = flow(&captures[0].1);
        let changes = story["changes"].as_array().unwrap().len();
        for pair in captures.windows(2).take(changes) {
            let (root, stopped) = (document.root().id.clone(), pair[0].0 + STOP.start);
            for (after, state) in [
                (STOP.start, RunState::Stopped),
                (STOP.end, RunState::Running),
            ] {
                let (at, target) = ((pair[0].0 + after).into(), root.clone());
                document.schedule(Entry {
                    at,
                    target,
                    action: Action::State(state),
                });
            }
            for Difference {
                owner: target,
                what,
            } in differences(&flow(&pair[0].1), &flow(&pair[1].1))
            {
                if let What::Set { field, .. } = what
                    && field.is_nifis()
                {
                    let (field, value) = (field.key(), field.value);
                    let (at, action) = (stopped.into(), Action::Set { field, value });
                    document.schedule(Entry { at, target, action });
                }
            }
        }

        let machine = &mut document.cluster.nodes[0];
        machine.threads =
            json(&captures[0].1.join("config.json"))["component"]["maxTimerDrivenThreadCount"]
                .as_u64()
                .unwrap();
        machine.cores =
            json(&captures[0].1.join("diagnostics.json"))["systemDiagnostics"]["aggregateSnapshot"]
                ["availableProcessors"]
                .as_u64()
                .unwrap();

        Self {
            document,
            captures,
            story,
        }
    }

    /// A figure of what the other system was really like.
    pub fn truth(&self, key: &str) -> f64 {
        self.story["truth"][key]
            .as_f64()
            .unwrap_or_else(|| panic!("no truth {key}"))
    }

    /// A processor's seconds on a core for each task, where the first capture has all cores busy.
    /// Their time is then shared out by how long each processor's tasks ran.
    pub fn time_on_a_core(&self, name: &str) -> f64 {
        let processors = snapshots(&self.captures[0].1, "processor");
        let ran = |it: &Value| it["tasksDurationNanos"].as_f64().unwrap();
        let share = ran(&processors[name]) / processors.values().map(ran).sum::<f64>();
        share * self.truth("cores") * 300.0 / processors[name]["taskCount"].as_f64().unwrap()
    }

    /// The mean time of a processor's tasks in the first capture, in seconds.
    pub fn first_task_time(&self, name: &str) -> f64 {
        let snapshot = &snapshots(&self.captures[0].1, "processor")[name];
        let figure = |key: &str| snapshot[key].as_f64().unwrap();
        figure("tasksDurationNanos") / figure("taskCount") / 1e9
    }

    /// The id of the processor, connection or limit with this name.
    pub fn id(&self, name: &str) -> Id {
        let document = &self.document;
        let mut all = (document.components.iter().map(|it| (&it.name, &it.id)))
            .chain(document.connections.iter().map(|it| (&it.name, &it.id)))
            .chain(document.limits.iter().map(|it| (&it.name, &it.id)));
        all.find(|it| it.0 == name)
            .unwrap_or_else(|| panic!("no {name}"))
            .1
            .clone()
    }

    /// Sets fields, written `key=value; key=value`.
    pub fn set(&mut self, name: &str, fields: &str) -> &mut Self {
        let id = self.id(name);
        for (key, value) in fields.split(';').map(|it| it.split_once('=').unwrap()) {
            let outcome = self.document.set(&id, &key.trim().into(), value);
            assert_eq!(outcome, Ok(()), "{name} {key}");
        }
        self
    }

    /// Has a processor take just so many seconds for each FlowFile, whatever it holds.
    pub fn takes(&mut self, name: &str, seconds: f64) -> &mut Self {
        self.set(
            name,
            &format!("serviceTime={seconds} sec; recordTime=0 sec; megabyteTime=0 sec"),
        )
    }

    fn enters_stateless(&self, component: &Id) -> bool {
        let it = self.document.component(component).unwrap();
        it.kind == Kind::InputPort && self.document.group(&it.group).unwrap().stateless.is_some()
    }

    /// In every capture, what went into and out of each connection in five minutes must be within
    /// 10% of NiFi's, or for those that carry `failures` within a factor of two.
    pub fn assert_is_met(&self, failures: &[&str]) -> Simulation {
        assert_eq!(self.document.check(), Ok(()));
        let (mut simulation, mut misses) = (Simulation::new(&self.document), Vec::new());
        for (time, capture) in &self.captures {
            let progress = simulation.advance(*time, u64::MAX, &mut History::default());
            assert_eq!(progress, Progress::Reached);
            let recorded = snapshots(capture, "connection");
            for (at, connection) in self.document.connections.iter().enumerate() {
                let (name, recent) = (connection.title(), simulation.connection(at, None).recent);
                // NiFi counts nothing at the input port of a stateless group, so the other end stands in.
                let key = |end: &Id, own, other| {
                    if self.enters_stateless(end) {
                        other
                    } else {
                        own
                    }
                };
                for (key, ours) in [
                    (
                        key(&connection.source, "flowFilesIn", "flowFilesOut"),
                        recent.input,
                    ),
                    (
                        key(&connection.destination, "flowFilesOut", "flowFilesIn"),
                        recent.output,
                    ),
                ] {
                    let (ours, theirs) =
                        (ours.count as f64, recorded[&name][key].as_f64().unwrap());
                    let is_met = match failures.contains(&name.as_str()) {
                        // A handful of rare failures says nothing of their rate.
                        true => ours.max(theirs) <= (2.0 * ours.min(theirs)).max(10.0),
                        false => (ours - theirs).abs() <= 0.1 * theirs,
                    };
                    let line = format!(
                        "{} min, {name} {key}: {ours} for {theirs}",
                        time.secs() / 60.0
                    );
                    println!("{line}");
                    misses.extend((!is_met).then_some(line));
                }
            }
        }
        assert!(misses.is_empty(), "{misses:#?}");
        simulation
    }
}
