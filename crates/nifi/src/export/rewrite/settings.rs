//! Where NiFi's JSON keeps each setting, and how it spells the value.

use headroom_flow::{
    Document, Id, LoadBalance, Period, Prioritizer, Processor, RunState,
    fields::{Field, Name},
    types::{Property, PropertyKind},
};
use serde_json::Value;

use super::{
    Caution, Obstacle,
    splice::{Place, Splicer},
};
use crate::import::{service_keys, simple_name};

pub(super) struct Writer<'a> {
    pub json: Splicer<'a>,
    text: &'a str,
    /// The import of the text.
    flow: &'a Document,
}

type Written = Result<Option<Caution>, Obstacle>;

impl<'a> Writer<'a> {
    pub fn new(text: &'a str, flow: &'a Document) -> Self {
        Self {
            json: Splicer::new(text),
            text,
            flow,
        }
    }

    fn place(&mut self, owner: &Id) -> Result<Place, Obstacle> {
        let path = self.flow.locate(owner).ok_or(Obstacle::NotInFile)?;
        self.json.object(&path).ok_or(Obstacle::NotInFile)
    }

    /// A definition says what is disabled, and not what runs.
    pub fn state(&mut self, owner: &Id, from: RunState, to: RunState) -> Written {
        let state = match (
            to,
            self.flow
                .source
                .as_ref()
                .is_some_and(|it| it.format.is_store()),
        ) {
            (RunState::Disabled, _) => "DISABLED",
            (RunState::Running, true) => "RUNNING",
            (_, true) => "ENABLED",
            _ if from == RunState::Disabled => "ENABLED",
            _ => return Err(Obstacle::NoPlace),
        };
        let place = self.place(owner)?;
        self.json.set(place, "scheduledState", state.into());
        Ok((to == RunState::Running && state != "RUNNING").then_some(Caution::Start))
    }

    /// `attribute` is what the same changes have the owner partition by, if its name is known.
    pub fn field(&mut self, owner: &Id, field: &Field, attribute: Option<&str>) -> Written {
        if self.flow.unresolved(owner, &field.key()).is_some() {
            return Err(Obstacle::Expression);
        }
        let (place, value) = (self.place(owner)?, field.value.as_str());
        let is_on = value == "true";
        let key = match field.spec.name {
            Name::Property => return self.property(place, owner, &field.item, value),
            Name::MaxTotalConnections | Name::MaxOutstandingRequests => {
                return self.service(place, owner, 0, value);
            }
            Name::MaxWaitTime | Name::RequestExpiration => {
                return self.service(place, owner, 1, value);
            }
            Name::Terminate => {
                return self.member(place, "autoTerminatedRelationships", &field.item, is_on);
            }
            Name::Retry => return self.member(place, "retriedRelationships", &field.item, is_on),
            Name::Prioritizers => return self.prioritizers(place, value),
            Name::ConcurrentTasks => {
                return self.number(place, "concurrentlySchedulableTaskCount", value);
            }
            Name::MaxConcurrentTasks => return self.number(place, "maxConcurrentTasks", value),
            Name::RetryCount => return self.number(place, "retryCount", value),
            Name::ObjectThreshold => {
                return self.number(place, "backPressureObjectThreshold", value);
            }
            Name::DefaultObjectThreshold => {
                return self.number(place, "defaultBackPressureObjectThreshold", value);
            }
            Name::RunDuration => {
                let millis = value
                    .parse::<Period>()
                    .map_err(|_| Obstacle::NoPlace)?
                    .millis();
                return self.number(place, "runDurationMillis", &millis.to_string());
            }
            Name::Threads => {
                let (file, key) = (
                    self.json.object("").ok_or(Obstacle::NoPlace)?,
                    "maxTimerDrivenThreadCount",
                );
                return match self.json.get(file, key) {
                    Value::Null => Err(Obstacle::NoPlace),
                    _ => self.number(file, key, value),
                };
            }
            Name::Stateless => {
                return self.text(
                    place,
                    "executionEngine",
                    if is_on { "STATELESS" } else { "STANDARD" },
                );
            }
            Name::PartitioningAttribute => {
                let name = attribute.ok_or(Obstacle::Attribute)?;
                return self.text(place, "partitioningAttribute", name);
            }
            Name::LoadBalance
                if value == LoadBalance::PartitionByAttribute.name()
                    && attribute.is_none()
                    && self
                        .json
                        .get(place, "partitioningAttribute")
                        .as_str()
                        .is_none_or(str::is_empty) =>
            {
                return Err(Obstacle::Attribute);
            }
            Name::LoadBalance => "loadBalanceStrategy",
            Name::Name => "name",
            Name::SchedulingStrategy => "schedulingStrategy",
            Name::RunSchedule | Name::Cron => "schedulingPeriod",
            Name::Execution => "executionNode",
            Name::PenaltyDuration => "penaltyDuration",
            Name::YieldDuration => "yieldDuration",
            Name::BackoffMechanism => "backoffMechanism",
            Name::MaxBackoffPeriod => "maxBackoffPeriod",
            Name::SizeThreshold => "backPressureDataSizeThreshold",
            Name::Expiration => "flowFileExpiration",
            Name::Concurrency => "flowFileConcurrency",
            Name::OutboundPolicy => "flowFileOutboundPolicy",
            Name::DefaultSizeThreshold => "defaultBackPressureDataSizeThreshold",
            Name::DefaultExpiration => "defaultFlowFileExpiration",
            Name::StatelessFlowTimeout => "statelessFlowTimeout",
            _ => return Err(Obstacle::NoPlace),
        };
        self.text(place, key, value)
    }

    fn number(&mut self, place: Place, key: &str, value: &str) -> Written {
        let number = value.parse::<u64>().ok();
        self.json.set(place, key, number.into());
        Ok(None)
    }

    /// An empty value unsets it.
    fn text(&mut self, place: Place, key: &str, value: &str) -> Written {
        let old = self.json.get(place, key);
        let old = old
            .as_str()
            .filter(|_| key != "name")
            .unwrap_or_default()
            .trim();
        if old.contains("${") {
            return Err(Obstacle::Expression);
        }
        let name = old.strip_prefix("#{").and_then(|it| it.strip_suffix('}'));
        let name = name.map(|it| it.trim().trim_matches(['\'', '"']));
        if let Some(name) = name.filter(|_| !value.is_empty())
            && let Some(parameter) = self.own_parameter(name)
        {
            self.json.set(parameter, "value", value.into());
            return Ok(Some(Caution::Parameter(name.into())));
        }
        let is_set = !value.is_empty() || key == "name";
        self.json.set(place, key, is_set.then_some(value).into());
        Ok(old.contains("#{").then(|| Caution::Unlinked(old.into())))
    }

    /// A parameter that the file gives one value, and that nothing else in the file refers to.
    fn own_parameter(&mut self, name: &str) -> Option<Place> {
        let references = self
            .text
            .split("#{")
            .skip(1)
            .filter_map(|it| it.split_once('}'));
        let is_it = |it: &(&str, &str)| it.0.trim().trim_matches(['\'', '"', '\\']) == name;
        if references.filter(is_it).count() != 1 {
            return None;
        }
        let json = &mut self.json;
        let wrappers = ["", "/versionedFlowSnapshot", "/content/flowSnapshot"];
        let contexts = wrappers.into_iter().find_map(|path| {
            let file = json.object(path)?;
            json.inner(file, "parameterContexts")
        })?;
        let mut found = Vec::new();
        for context in json.members(contexts).iter() {
            let context = json.inner(contexts, &context.key)?;
            let Some(list) = json.inner(context, "parameters") else {
                continue;
            };
            for item in json.members(list).iter() {
                let parameter = json.inner(list, &item.key)?;
                found.extend((json.get(parameter, "name") == name).then_some(parameter));
            }
        }
        let [only] = found[..] else { return None };
        let is_plain = json
            .get(only, "value")
            .as_str()
            .is_some_and(|it| !it.contains("#{"));
        (is_plain && json.get(only, "provided") != true).then_some(only)
    }

    fn list(&mut self, place: Place, key: &str) -> Vec<Value> {
        match self.json.get(place, key) {
            Value::Array(items) => items,
            _ => Vec::new(),
        }
    }

    fn member(&mut self, place: Place, key: &str, name: &str, is_in: bool) -> Written {
        let mut names = self.list(place, key);
        names.retain(|it| it != name);
        names.extend(is_in.then(|| name.into()));
        self.json.set(place, key, names.into());
        Ok(None)
    }

    fn prioritizers(&mut self, place: Place, value: &str) -> Written {
        let is_known = |it: &Value| {
            simple_name(it.as_str().unwrap_or_default())
                .parse::<Prioritizer>()
                .is_ok()
        };
        // Somebody's own prioritizer would be lost.
        if !self.list(place, "prioritizers").iter().all(is_known) {
            return Err(Obstacle::NoPlace);
        }
        let names = value.split(", ").filter(|it| !it.is_empty());
        let classes = names.map(|it| format!("org.apache.nifi.prioritizer.{it}"));
        self.json.set(place, "prioritizers", classes.collect());
        Ok(None)
    }

    /// The one of a property's keys that a map of the component has.
    fn spelling(&mut self, place: Place, map: &str, keys: &[&str]) -> Option<String> {
        let map = self.json.inner(place, map)?;
        let members = self.json.members(map);
        let found = members
            .iter()
            .filter(|it| keys.contains(&&*it.key.replace('\u{a0}', " ")));
        let found = found.max_by_key(|it| !self.json.get(map, &it.key).is_null());
        found.map(|it| it.key.clone())
    }

    /// `otherwise` is the key to use where the file lists no descriptors, if that can be known.
    fn set_property(
        &mut self,
        place: Place,
        keys: &[&str],
        otherwise: Option<&str>,
        value: &str,
    ) -> Written {
        let descriptors = self.json.inner(place, "propertyDescriptors");
        let is_described = descriptors.is_some_and(|it| !self.json.members(it).is_empty());
        let key = (self.spelling(place, "properties", keys))
            .or_else(|| self.spelling(place, "propertyDescriptors", keys))
            .or(otherwise.filter(|_| !is_described).map(String::from));
        let properties = self.json.inner(place, "properties");
        let (properties, key) = properties.zip(key).ok_or(Obstacle::NoKey)?;
        self.text(properties, &key, value)
    }

    fn property(&mut self, place: Place, owner: &Id, key: &str, value: &str) -> Written {
        let processor = self
            .flow
            .component(owner)
            .and_then(|it| it.processor.as_ref());
        let processor = processor.ok_or(Obstacle::NotInFile)?;
        let property = processor.spec().property(key).ok_or(Obstacle::NoKey)?;
        if property.kind == PropertyKind::Attribute && !value.is_empty() {
            return Err(Obstacle::Attribute);
        }
        let keys = [&[property.key], property.old_keys].concat();
        self.set_property(place, &keys, key_in_version(processor, property), value)
    }

    /// `figure` is 0 for the capacity and 1 for the longest wait.
    fn service(&mut self, place: Place, owner: &Id, figure: usize, value: &str) -> Written {
        let keys = service_keys(self.flow.limit(owner).ok_or(Obstacle::NotInFile)?.kind)[figure];
        let class = self.json.get(place, "type");
        let is_hikari = class.as_str().is_some_and(|it| it.contains("Hikari"));
        // Each of the two pools has its own word for waiting without end.
        let endless = if is_hikari { "0 millis" } else { "-1" };
        let value = if value.is_empty() { endless } else { value };
        self.set_property(place, keys, (!is_hikari).then_some(keys[0]), value)
    }
}

/// Most keys were renamed in NiFi 2.7, which takes the old ones too.
fn key_in_version(processor: &Processor, property: &Property) -> Option<&'static str> {
    let mut numbers = processor
        .version
        .split('.')
        .map(|it| it.parse::<u32>().ok());
    let is_new = (numbers.next().flatten(), numbers.next().flatten()) >= (Some(2), Some(7));
    match property.old_keys {
        [] => Some(property.key),
        _ if is_new => Some(property.key),
        [old] => Some(old),
        _ => None,
    }
}
