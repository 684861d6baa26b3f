//! The stock processors that stand for one of ours: a head, then a duplicator and routers as needed.

use std::collections::BTreeMap;

use headroom_flow::{
    Bytes, Document, Index, Period, Processor, Retry, Strategy,
    types::{Behaviour, Role},
};

use super::{
    shape::Shape,
    stock::{QUICK, failures, generator, pause, set_group},
};
use headroom_workload::assume::{batch, failure_of};

pub(super) struct Stage {
    /// The type, the schedule, the retry and the relationships.
    pub processor: Processor,
    /// With those that our table does not list.
    pub properties: BTreeMap<String, String>,
    /// The relationship of the stage before it that feeds it.
    pub fed_by: &'static str,
}

#[derive(Default)]
pub(super) struct Chain {
    pub stages: Vec<Stage>,
    /// For each relationship of ours, the stage and the relationship there that take its place.
    pub exits: BTreeMap<String, (usize, String)>,
}

impl Stage {
    fn new(type_name: &str) -> Self {
        let mut processor = Processor::new(type_name);
        processor.schedule.period = Period::ZERO;
        Self {
            processor,
            properties: BTreeMap::new(),
            fed_by: "success",
        }
    }

    /// The same type with the same settings.
    pub fn like(ours: &Processor, type_name: &str) -> Self {
        let mut stage = Self::new(type_name);
        stage.processor.schedule = ours.schedule.clone();
        for property in stage.processor.spec().properties {
            let given = ours
                .spec()
                .playing(property.role)
                .and_then(|it| ours.properties.get(it.key));
            stage
                .properties
                .extend(given.map(|value| (property.key.into(), value.clone())));
        }
        stage.processor.properties = stage.properties.clone();
        stage.processor.follow_properties();
        stage
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        self.properties.insert(key.into(), value.to_string());
    }

    /// NiFi refuses a shorter period for this property.
    fn at_least_a_second(&mut self, role: Role) {
        let period = self.processor.period(role);
        if let Some((property, period)) = self.processor.spec().playing(role).zip(period) {
            self.set(property.key, period.max(Period::from_secs(1)));
        }
    }

    /// Only one of ControlRate's criteria reads the two newer limits. The others need Maximum Rate.
    fn throttle(&mut self, ours: &Processor) {
        self.at_least_a_second(Role::TimeDuration);
        if ours.text(Role::Criteria) == Some("attribute value") {
            self.set("Rate Control Criteria", "flowfile count");
        }
        match ours.throttle_limits() {
            Some((Some(count), None)) => self.set("Maximum Rate", count),
            Some((None, Some(bytes))) => self.set("Maximum Rate", Bytes(bytes)),
            _ => {}
        }
    }
}

/// Funnels and local ports have none.
pub(super) fn chain(document: &Document, index: &Index, at: usize, input: Shape) -> Option<Chain> {
    let ours = document.components[at].processor.as_ref()?;
    let spec = ours.spec();
    let (parts, output) = input.after(ours, index.is_fed(at));
    let mut chain = Chain::default();
    if spec.is_source(index.is_fed(at)) && spec.behaviour != Behaviour::DebugFlow {
        chain.stages.push(generator(document, ours, parts, output));
    } else if spec.routes()
        || matches!(
            spec.behaviour,
            Behaviour::Wait | Behaviour::Notify | Behaviour::EnforceOrder
        )
    {
        chain.step(ours, parts, input, output);
        if ours.sets_attributes() && ours.workload.groups > 1 {
            let mut stage = chain.next(ours, "UpdateAttribute");
            set_group(&mut stage, ours);
            chain.stages.push(stage);
        }
    } else {
        chain.keep(ours, input);
        return Some(chain);
    }
    let connected = |name: &String| {
        index.outputs[at]
            .iter()
            .any(|&it| document.connections[it].carries(name))
    };
    let used: Vec<&String> = ours
        .relationships
        .iter()
        .filter(|name| connected(name))
        .collect();
    chain.route(ours, &used);
    if chain.stages.is_empty() {
        let mut stage = Stage::like(
            ours,
            if used.is_empty() {
                "LogAttribute"
            } else {
                "UpdateAttribute"
            },
        );
        stage.properties.extend(
            used.is_empty()
                .then(|| ("Log Level".into(), "trace".into())),
        );
        chain.stages.push(stage);
    }
    let head = &mut chain.stages[0].processor;
    let retried = ours
        .retry
        .relationships
        .iter()
        .filter_map(|name| chain.exits.get(name))
        .filter(|(stage, _)| *stage == 0);
    head.retry = Retry {
        relationships: retried.map(|(_, name)| name.clone()).collect(),
        ..ours.retry.clone()
    };
    Some(chain)
}

/// The time for one FlowFile, in seconds.
fn time_each(ours: &Processor, parts: f64, input: Shape, output: Shape) -> f64 {
    let spec = ours.spec();
    let worked = if parts > 1.0 || spec.fetches {
        output
    } else {
        input
    };
    let sent = if spec.fetches && spec.reads {
        input.size
    } else {
        0.0
    };
    ours.workload
        .seconds_for(worked.records as f64, worked.size + sent / parts.max(1.0))
        * parts.max(1.0)
        + ours.workload.task_time.secs() / batch(ours)
}

impl Chain {
    pub fn generates(&self) -> bool {
        self.stages[0].processor.type_name == "GenerateFlowFile"
    }

    /// A stock type that needs nothing outside NiFi stays what it is.
    fn keep(&mut self, ours: &Processor, input: Shape) {
        let behaviour = ours.spec().behaviour;
        let merges = matches!(
            behaviour,
            Behaviour::Merge | Behaviour::MergeRecords | Behaviour::Join
        );
        let mut stage = Stage::like(
            ours,
            if merges {
                "MergeContent"
            } else {
                ours.spec().name
            },
        );
        stage.processor.retry = ours.retry.clone();
        let time = time_each(ours, 1.0, input, input);
        match behaviour {
            _ if merges => {
                stage.properties.remove("Merge Strategy");
                stage.set(
                    "Minimum Number of Entries",
                    input.entries(ours, Role::MinEntries),
                );
                stage.set(
                    "Maximum Number of Entries",
                    input.entries(ours, Role::MaxEntries),
                );
                stage.set(
                    "Maximum Number of Bins",
                    ours.count(Role::MaxBins).unwrap_or(1),
                );
                stage.at_least_a_second(Role::MaxBinAge);
            }
            Behaviour::ControlRate => stage.throttle(ours),
            Behaviour::DistributeLoad => ours
                .shares()
                .into_iter()
                .filter(|(_, weight)| *weight > 1.0)
                .for_each(|(name, weight)| stage.set(&name, weight.ceil())),
            Behaviour::DebugFlow => {
                pause(
                    &mut stage,
                    time + ours.period(Role::Pause).unwrap_or_default().secs(),
                );
                failures(&mut stage, ours);
            }
            _ => {}
        }
        if time >= QUICK && behaviour != Behaviour::DebugFlow {
            let mut head = Stage::like(ours, "DebugFlow");
            pause(&mut head, time);
            self.stages.push(head);
            stage.processor.schedule.period = Period::ZERO;
        }
        for name in &ours.relationships {
            let theirs = match name.as_str() {
                "joined" if merges => "merged",
                "timeout" if merges => "failure",
                same => same,
            };
            if stage.processor.relationships.iter().any(|it| it == theirs) {
                self.exits
                    .insert(name.clone(), (self.stages.len(), theirs.into()));
            }
        }
        self.stages.push(stage);
    }

    /// DebugFlow gives the time, the failures and a new size, and DuplicateFlowFile the parts.
    fn step(&mut self, ours: &Processor, parts: f64, input: Shape, output: Shape) {
        let size = (output.size != input.size).then_some(output.size);
        let (spec, time) = (ours.spec(), time_each(ours, parts, input, output));
        let original = spec
            .original
            .filter(|name| ours.relationships.iter().any(|it| it == name));
        let fails = ours.workload.failure_rate > 0.0;
        let scheduled =
            ours.schedule.period != Period::ZERO || ours.schedule.strategy == Strategy::Cron;
        if time >= QUICK
            || size.is_some()
            || fails
            || scheduled
            || original.is_some()
            || parts >= 1.5
        {
            let mut head = Stage::like(ours, "DebugFlow");
            // It takes one FlowFile on each trigger.
            head.processor.schedule.period =
                Period::about(ours.schedule.period.secs() / batch(ours));
            pause(&mut head, time);
            failures(&mut head, ours);
            if let Some(size) = size {
                head.set("Write Iterations", 1);
                head.set(
                    "Content Size",
                    Bytes((size + 0.5).clamp(1.0, i32::MAX.into()) as u64),
                );
            }
            self.stages.push(head);
            self.exits
                .extend(failure_of(ours).map(|name| (name.clone(), (0, "failure".into()))));
            self.exits
                .extend(original.map(|name| (name.into(), (0, "success".into()))));
        }
        self.duplicate(ours, parts);
    }

    /// The next stage. The first has the schedule of the processor that they stand for.
    fn next(&self, ours: &Processor, type_name: &str) -> Stage {
        if self.stages.is_empty() {
            Stage::like(ours, type_name)
        } else {
            Stage::new(type_name)
        }
    }

    fn duplicate(&mut self, ours: &Processor, parts: f64) {
        if parts >= 1.5 {
            let mut duplicator = self.next(ours, "DuplicateFlowFile");
            duplicator.set(
                "Number of Copies",
                (parts - 0.5).min(i32::MAX.into()) as u64,
            );
            self.stages.push(duplicator);
        }
    }

    /// Every rule makes a draw of its own, so shares that exclude each other take a router each.
    fn route(&mut self, ours: &Processor, connected: &[&String]) {
        let mut shares = ours.shares();
        shares.retain(|(_, share)| *share > 0.0);
        let mut left: f64 = shares.iter().map(|(_, share)| share).sum();
        let copies = left > 1.0 + 1e-9;
        let last = if copies { None } else { shares.pop() };
        // A share above 1 is a split in all but name.
        let most = shares
            .iter()
            .map(|(_, share)| (share - 1e-9).ceil())
            .fold(1.0, f64::max);
        self.duplicate(ours, most);
        let mut way = "success";
        for (place, (name, share)) in shares.iter().enumerate() {
            if place == 0 || !copies {
                self.router(ours, way);
                way = "unmatched";
            }
            self.rule(name, if copies { share / most } else { share / left });
            left -= share;
        }

        // A connection that nothing takes still needs a relationship to hang on.
        let spare = self
            .stages
            .first()
            .is_some_and(|it| it.processor.type_name == "DebugFlow")
            && ours.workload.failure_rate == 0.0;
        for &name in connected {
            if self.exits.contains_key(name) || last.as_ref().is_some_and(|(last, _)| last == name)
            {
                continue;
            } else if spare {
                self.exits.insert(name.clone(), (0, "failure".into()));
                continue;
            } else if way == "success" {
                self.router(ours, way);
                way = "unmatched";
            }
            self.rule(name, 0.0);
        }
        self.exits.extend(
            last.map(|(name, _)| (name, (self.stages.len().saturating_sub(1), way.into()))),
        );
    }

    fn router(&mut self, ours: &Processor, fed_by: &'static str) {
        self.stages.push(Stage {
            fed_by,
            ..self.next(ours, "RouteOnAttribute")
        });
    }

    /// Adds a rule to the last stage, which is a router.
    fn rule(&mut self, name: &str, chance: f64) {
        let at = self.stages.len() - 1;
        let rule = if matches!(name, "unmatched" | "" | "Routing Strategy") {
            format!("rule {}", self.exits.len() + 1)
        } else {
            name.into()
        };
        let hits = (chance.min(1.0) * 1e4).round() as u64;
        let (modulus, hits) = if hits.is_multiple_of(100) {
            (100, hits / 100)
        } else {
            (10_000, hits)
        };
        self.stages[at].set(&rule, format!("${{random():mod({modulus}):lt({hits})}}"));
        self.stages[at].processor.relationships.push(rule.clone());
        self.exits.insert(name.into(), (at, rule));
    }
}
