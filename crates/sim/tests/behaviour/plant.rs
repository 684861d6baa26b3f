//! Building and running a flow in an operator's words.

use std::sync::Arc;

use headroom_flow::{
    Action, Component, Document, Entry, Group, Id, Incident, Kind, LimitKind, Period, RunState,
    Time,
};
use headroom_sim::{
    ComponentStatus, ConnectionStatus, FlowControl, History, LimitStatus, Progress, Simulation,
};

#[derive(Clone, Debug)]
pub struct Plant(pub Document);

/// Settings are written `key=value; key=value`. A capital letter marks a NiFi property.
fn settings(text: &str) -> impl Iterator<Item = (String, &str)> {
    text.split(';')
        .filter_map(|pair| pair.split_once('='))
        .map(|(key, value)| match key.trim() {
            key if key.starts_with(char::is_uppercase) => (format!("property:{key}"), value),
            key => (key.to_string(), value),
        })
}

impl Plant {
    pub fn new() -> Self {
        Self(Document::new("plant"))
    }

    pub fn set(mut self, owner: &str, text: &str) -> Self {
        for (key, value) in settings(text) {
            self.0
                .set(&owner.into(), &key.as_str().into(), value)
                .unwrap_or_else(|error| panic!("{owner} {key}: {error:?}"));
        }
        self
    }

    /// Its time does not depend on records or bytes, unless `text` says so.
    pub fn add(mut self, name: &str, type_name: &str, text: &str) -> Self {
        self.0.add_processor(name, type_name);
        self.set(name, "recordTime=0 ms; megabyteTime=0 ms")
            .set(name, text)
    }

    /// Makes `batch` FlowFiles of 1 KB, taking 1 ms, and then waits for `period`.
    pub fn source(self, name: &str, batch: u64, period: &str) -> Self {
        let text =
            format!("Batch Size={batch}; File Size=1 KB; runSchedule={period}; serviceTime=0 ms");
        self.add(name, "GenerateFlowFile", &text)
    }

    /// Makes one batch at the start.
    pub fn batch(self, name: &str, count: u64) -> Self {
        self.source(name, count, "365000 days")
    }

    /// Reads what arrives outside, at once and in any amount.
    pub fn feed(self, name: &str, text: &str) -> Self {
        self.add(name, "ConsumeKafka_2_6", "serviceTime=0 ms; taskTime=0 ms")
            .set(name, "property:Max Uncommitted Time=0 ms")
            .set(name, text)
    }

    /// Takes exactly `time` for each FlowFile.
    pub fn step(self, name: &str, time: &str) -> Self {
        self.add(
            name,
            "PutS3Object",
            &format!("serviceTime={time}; taskTime=0 ms"),
        )
    }

    pub fn limit(mut self, name: &str, kind: LimitKind, users: &str, text: &str) -> Self {
        self.0
            .add_limit(name, kind, &users.split(' ').collect::<Vec<_>>());
        self.set(name, text)
    }

    pub fn stopped(self, name: &str) -> Self {
        self.step(name, "1 ms").state(name, RunState::Stopped)
    }

    pub fn state(mut self, name: &str, state: RunState) -> Self {
        self.0.set_state(&name.into(), state);
        self
    }

    pub fn part(mut self, name: &str, kind: Kind) -> Self {
        self.0.components.push(Arc::new(Component::new(
            name.into(),
            name,
            "root".into(),
            kind,
        )));
        self
    }

    /// `name: source relationship destination`; without a relationship, `success`.
    pub fn connect(mut self, path: &str, text: &str) -> Self {
        let (name, ends) = path.split_once(": ").unwrap();
        match ends.split(' ').collect::<Vec<_>>()[..] {
            [from, to] => self.0.connect(name, from, "success", to),
            [from, relationship, to] => {
                self.0
                    .connect(name, from, &relationship.replace('~', " "), to)
            }
            _ => panic!("{path}"),
        };
        self.set(name, text)
    }

    /// Moves components and connections into a new group.
    pub fn group(mut self, name: &str, members: &str, text: &str) -> Self {
        self.0
            .groups
            .push(Arc::new(Group::new(name.into(), name, Some("root".into()))));
        for member in members.split(' ').map(Id::from) {
            match self.0.component_mut(&member) {
                Some(component) => component.group = name.into(),
                None => self.0.connection_mut(&member).unwrap().group = name.into(),
            }
        }
        self.set(name, text)
    }

    pub fn at(mut self, secs: f64, target: &str, action: Action) -> Self {
        self.0.schedule(Entry {
            at: Time::from_secs_f64(secs).into(),
            target: target.into(),
            action,
        });
        self
    }

    pub fn start_at(self, secs: f64, target: &str) -> Self {
        self.at(secs, target, Action::State(RunState::Running))
    }

    pub fn stop_at(self, secs: f64, target: &str) -> Self {
        self.at(secs, target, Action::State(RunState::Stopped))
    }

    pub fn set_at(self, secs: f64, target: &str, text: &str) -> Self {
        settings(text).fold(self, |plant, (field, value)| {
            plant.at(
                secs,
                target,
                Action::Set {
                    field: field.as_str().into(),
                    value: value.into(),
                },
            )
        })
    }

    pub fn incident(self, secs: f64, target: &str, incident: Incident, lasting: u64) -> Self {
        self.at(
            secs,
            target,
            Action::Incident {
                incident,
                lasting: Some(Period::from_secs(lasting)),
            },
        )
    }

    pub fn start(&self) -> Run {
        assert_eq!(self.0.check(), Ok(()));
        Run {
            simulation: Simulation::new(&self.0),
            history: History::default(),
        }
    }

    pub fn start_without_fast_paths(&self) -> Run {
        Run {
            simulation: Simulation::without_fast_paths(&self.0),
            ..self.start()
        }
    }

    pub fn run(&self, secs: f64) -> Run {
        let mut run = self.start();
        run.to(secs);
        run
    }
}

pub fn nanos(secs: f64) -> u64 {
    (secs * 1e9).round() as u64
}

#[derive(Clone)]
pub struct Run {
    pub simulation: Simulation,
    pub history: History,
}

impl Run {
    pub fn to(&mut self, secs: f64) -> &mut Self {
        assert_eq!(
            self.simulation
                .advance(Time::from_secs_f64(secs), u64::MAX, &mut self.history),
            Progress::Reached
        );
        self
    }

    pub fn index(&self, connection: &str) -> usize {
        self.simulation
            .document()
            .connections
            .iter()
            .position(|it| it.id.as_str() == connection)
            .unwrap()
    }

    pub fn queue(&self, name: &str) -> ConnectionStatus {
        self.simulation.connection(self.index(name), None)
    }

    pub fn queued(&self, name: &str) -> u64 {
        self.queue(name).queued.count
    }

    pub fn levels<const N: usize>(&self, names: [&str; N]) -> [u64; N] {
        names.map(|name| self.queued(name))
    }

    pub fn by_node(&self, name: &str) -> Vec<u64> {
        let nodes = 0..self.simulation.document().cluster.nodes.len();
        nodes
            .map(|node| {
                self.simulation
                    .connection(self.index(name), Some(node))
                    .queued
                    .count
            })
            .collect()
    }

    fn place(&self, name: &str) -> usize {
        let mut components = self.simulation.document().components.iter();
        components.position(|it| it.id.as_str() == name).unwrap()
    }

    pub fn unit(&self, name: &str) -> ComponentStatus {
        self.simulation.component(self.place(name), None)
    }

    pub fn flow_control(&self, name: &str) -> FlowControl {
        self.simulation.flow_control(self.place(name), None)
    }

    pub fn limit(&self, name: &str) -> LimitStatus {
        let limits = &self.simulation.document().limits;
        self.simulation.limit(
            limits.iter().position(|it| it.id.as_str() == name).unwrap(),
            None,
        )
    }

    pub fn done(&self, name: &str) -> u64 {
        self.unit(name).total.input.count
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, share: f64) {
    assert!(
        (value - expected).abs() <= expected * share,
        "{value} is not within {share} of {expected}"
    );
}
