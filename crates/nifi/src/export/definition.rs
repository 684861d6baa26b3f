//! The JSON of a flow definition, with the fields that NiFi needs to accept an upload.

use std::collections::BTreeMap;

use headroom_flow::{
    Attribute, Component, Connection, Document, Id, Index, Kind, Point, RunState, Schedule,
    Strategy,
};
use serde_json::{Value, json};

use super::{
    added_id,
    stages::{Chain, Stage},
};

/// NiFi maps it to the version that it has.
const VERSION: &str = "2.8.0";
/// From one stage to the next: a processor's width and a connection's label.
const STAGE_OFFSET: f64 = 640.0;
/// Between stages. It lets pressure through at once, yet outlasts NiFi's 10 ms between polls.
const STAGE_THRESHOLD: u64 = 100;

struct Writer<'a> {
    document: &'a Document,
    index: &'a Index,
    chains: &'a [Option<Chain>],
    /// For each group, its lists. The items are text, which takes a tenth of the memory of values.
    lists: Vec<BTreeMap<&'static str, Vec<String>>>,
}

pub(super) fn write(document: &Document, index: &Index, chains: &[Option<Chain>]) -> String {
    let mut writer = Writer {
        document,
        index,
        chains,
        lists: vec![BTreeMap::new(); document.groups.len()],
    };
    (0..document.components.len()).for_each(|at| writer.component(at));
    (0..document.connections.len()).for_each(|at| writer.connection(at));
    for label in &document.labels {
        let fields = json!({
            "identifier": label.id, "position": label.position, "label": label.text,
            "width": label.width, "height": label.height, "style": style(&label.colour, label.font_size),
        });
        writer.add(&label.group, "labels", "LABEL", fields);
    }
    // The deepest groups come first, so that each is whole when it joins its parent.
    let mut groups: Vec<usize> = (1..document.groups.len())
        .filter(|&at| !document.groups[at].remote)
        .collect();
    groups.sort_by_cached_key(|&at| {
        std::cmp::Reverse(index.ancestry(&document.groups[at].id).count())
    });
    for at in groups {
        let text = writer.group(at);
        if let Some(parent) = index.parents[at] {
            writer.lists[parent]
                .entry("processGroups")
                .or_default()
                .push(text);
        }
    }
    format!(
        "{{\n\"flowEncodingVersion\": \"1.0\",\n\"flowContents\": {}\n}}",
        writer.group(0)
    )
}

impl Writer<'_> {
    fn add(&mut self, group: &Id, list: &'static str, kind: &str, mut fields: Value) {
        fields["componentType"] = kind.into();
        fields["groupIdentifier"] = group.as_str().into();
        self.lists[self.index.groups[group]]
            .entry(list)
            .or_default()
            .push(format!("{fields:#}"));
    }

    fn group(&mut self, at: usize) -> String {
        let group = &self.document.groups[at];
        let mut fields = json!({
            "identifier": group.id, "name": group.name, "position": group.position, "componentType": "PROCESS_GROUP",
            "flowFileConcurrency": group.concurrency, "flowFileOutboundPolicy": group.outbound_policy,
        });
        if let Some(stateless) = group.stateless {
            fields["executionEngine"] = "STATELESS".into();
            fields["maxConcurrentTasks"] = stateless.max_concurrent_tasks.into();
            fields["statelessFlowTimeout"] = stateless.timeout.to_string().into();
        }
        if let Some(parent) = &group.parent {
            fields["groupIdentifier"] = parent.as_str().into();
        }
        // The lists go in before its closing brace.
        let mut text = format!("{fields:#}");
        text.truncate(text.len() - "\n}".len());
        for list in [
            "processors",
            "connections",
            "funnels",
            "labels",
            "inputPorts",
            "outputPorts",
            "processGroups",
            "remoteProcessGroups",
        ] {
            let items = self.lists[at].remove(list).unwrap_or_default();
            text += &format!(",\n  \"{list}\": [{}]", items.join(", "));
        }
        text + "\n}"
    }

    /// The stand-in for a remote port takes the place of its group.
    fn home<'c>(&'c self, component: &'c Component) -> (Id, Point) {
        let group = &self.document.groups[self.index.groups[&component.group]];
        match group.parent.as_ref().filter(|_| group.remote) {
            Some(parent) => (parent.clone(), group.position),
            None => (group.id.clone(), component.position),
        }
    }

    fn component(&mut self, at: usize) {
        let component = &self.document.components[at];
        let (group, position) = self.home(component);
        let state = if component.state == RunState::Disabled {
            "DISABLED"
        } else {
            "ENABLED"
        };
        let Some(chain) = &self.chains[at] else {
            let mut fields = json!({ "identifier": component.id, "position": position });
            let list = match component.kind {
                Kind::InputPort => "inputPorts",
                Kind::OutputPort => "outputPorts",
                _ => return self.add(&group, "funnels", "FUNNEL", fields),
            };
            fields["name"] = component.name.as_str().into();
            fields["type"] = component.kind.name().into();
            fields["scheduledState"] = state.into();
            fields["concurrentlySchedulableTaskCount"] = 1.into();
            return self.add(&group, list, component.kind.name(), fields);
        };

        for (number, stage) in chain.stages.iter().enumerate() {
            let next = chain.stages.get(number + 1).map(|it| it.fed_by);
            let exits = chain.exits.iter().filter(|(_, exit)| exit.0 == number);
            let mut used: Vec<&str> = exits
                .filter(|(name, _)| {
                    self.index.outputs[at].iter().any(|&it| {
                        let it = &self.document.connections[it];
                        it.carries(name) && !(it.is_self_loop() && chain.generates())
                    })
                })
                .map(|(_, exit)| exit.1.as_str())
                .collect();
            used.extend(next);
            let mut fields = processor(stage, &used);
            fields["identifier"] = added_id(&component.id, number).into();
            fields["name"] = if number == 0 {
                component.name.clone()
            } else {
                format!("{} ({})", component.name, number + 1)
            }
            .into();
            fields["position"] = json!(Point {
                x: position.x + STAGE_OFFSET * number as f64,
                ..position
            });
            fields["scheduledState"] = state.into();
            fields["style"] = style(&component.colour, None);
            self.add(&group, "processors", "PROCESSOR", fields);

            if let Some(relationship) = next {
                let id = format!("{}~{number}~{}", component.id, number + 1);
                let mut link = self.document.new_connection(
                    id.as_str().into(),
                    group.clone(),
                    Id::default(),
                    Id::default(),
                );
                (link.object_threshold, link.expiration) = (STAGE_THRESHOLD, Default::default());
                let fields = connection(
                    &link,
                    [self.end(at, number), self.end(at, number + 1)],
                    &[relationship],
                );
                self.add(&group, "connections", "CONNECTION", fields);
            }
        }
    }

    fn end(&self, at: usize, stage: usize) -> Value {
        let component = &self.document.components[at];
        let kind = if self.chains[at].is_some() {
            Kind::Processor
        } else {
            component.kind
        };
        json!({ "id": added_id(&component.id, stage), "type": kind, "groupId": self.home(component).0 })
    }

    /// One for each stage that its relationships leave from.
    fn connection(&mut self, at: usize) {
        let (ours, (from, to)) = (&self.document.connections[at], self.index.ends[at]);
        // GenerateFlowFile takes no input, not even what it failed on.
        if from == to && self.chains[from].as_ref().is_some_and(Chain::generates) {
            return;
        }
        let mut stages: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        match &self.chains[from] {
            None => drop(stages.insert(0, vec![""])),
            Some(chain) => {
                for (_, (stage, name)) in chain.exits.iter().filter(|(name, _)| ours.carries(name))
                {
                    let names = stages.entry(*stage).or_default();
                    names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
                }
            }
        }
        for (number, (stage, names)) in stages.into_iter().rev().enumerate() {
            let mut fields = connection(ours, [self.end(from, stage), self.end(to, 0)], &names);
            fields["identifier"] = added_id(&ours.id, number).into();
            // It keeps its title, though its relationships may now have other names.
            fields["name"] = if names.join(", ") == ours.title() {
                ours.name.clone()
            } else {
                ours.title()
            }
            .into();
            self.add(&ours.group, "connections", "CONNECTION", fields);
        }
    }
}

fn style(colour: &Option<String>, font_size: Option<f64>) -> Value {
    let colour = colour.clone().map(|it| ("background-color", it));
    colour
        .into_iter()
        .chain(font_size.map(|it| ("font-size", format!("{it}px"))))
        .collect()
}

fn processor(stage: &Stage, used: &[&str]) -> Value {
    let (it, spec) = (&stage.processor, stage.processor.spec());
    let ended: Vec<&String> = it
        .relationships
        .iter()
        .filter(|name| !used.contains(&name.as_str()))
        .collect();
    // Later versions rename an old key, but earlier ones do not know a new one.
    let oldest = |key: &'_ String| {
        let old = spec.property(key).and_then(|it| it.old_keys.first());
        old.map_or(key.clone(), |it| it.to_string())
    };
    let properties = stage.properties.iter();
    let properties: Value = properties
        .map(|(key, it)| (oldest(key), it.clone()))
        .collect();
    let package = match spec.name {
        "UpdateAttribute" => "attributes",
        _ => "standard",
    };
    json!({
        "type": format!("org.apache.nifi.processors.{package}.{}", spec.name),
        "bundle": { "group": "org.apache.nifi", "artifact": format!("nifi-{}-nar", spec.artifact), "version": VERSION },
        "properties": properties,
        "propertyDescriptors": {},
        "schedulingStrategy": it.schedule.strategy,
        "schedulingPeriod": run_schedule(&it.schedule),
        "executionNode": it.schedule.execution,
        "penaltyDuration": it.schedule.penalty_duration,
        "yieldDuration": it.schedule.yield_duration,
        "bulletinLevel": "WARN",
        "runDurationMillis": if spec.batching { it.schedule.run_duration.millis() } else { 0 },
        "concurrentlySchedulableTaskCount": if spec.serial { 1 } else { it.schedule.concurrent_tasks },
        "autoTerminatedRelationships": ended,
        "retriedRelationships": it.retry.relationships,
        "retryCount": it.retry.attempts.min(i32::MAX as u64),
        "backoffMechanism": it.retry.backoff,
        "maxBackoffPeriod": it.retry.max_backoff,
    })
}

/// An expression that cannot be read leaves the processor invalid there too.
fn run_schedule(schedule: &Schedule) -> String {
    match schedule.strategy {
        Strategy::Timer => schedule.period.to_string(),
        Strategy::Cron => schedule
            .parsed_cron()
            .map_or("?".into(), |it| it.to_spring()),
    }
}

fn connection(it: &Connection, [source, destination]: [Value; 2], relationships: &[&str]) -> Value {
    let prioritizers: Vec<String> = it
        .prioritizers
        .iter()
        .map(|it| format!("org.apache.nifi.prioritizer.{it}"))
        .collect();
    let partitioned = it.load_balance == headroom_flow::LoadBalance::PartitionByAttribute;
    // The stand-in for a split makes copies, which share their name.
    let attribute = match it.partitions_by() {
        Attribute::FlowFile => "uuid",
        Attribute::Split => "filename",
        other => other.name(),
    };
    json!({
        "identifier": it.id,
        "name": it.name,
        "source": source,
        "destination": destination,
        "selectedRelationships": relationships,
        "backPressureObjectThreshold": it.object_threshold,
        "backPressureDataSizeThreshold": it.size_threshold,
        "flowFileExpiration": it.expiration,
        "prioritizers": prioritizers,
        "loadBalanceStrategy": it.load_balance,
        "partitioningAttribute": if partitioned { attribute } else { "" },
        "loadBalanceCompression": "DO_NOT_COMPRESS",
        "bends": it.bends,
        "labelIndex": it.label_index,
        "zIndex": it.z_index,
    })
}
